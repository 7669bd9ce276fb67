"""The report of nir-verify, in a real browser."""

import re
import shlex

from commands import command
from playwright.sync_api import expect
from traces import TRACE, dump, real_log

from nirkit.cli.trace_page import TracePage
from nirkit.core.text.extract import find_shaders
from nirkit.plugins.host import load_plugins
from nirkit.semantics.verify.steps import Dump, Step, trace_steps
from nirkit.semantics.verify.verdict import Verdict


def sources_in(log):
    return list(find_shaders(log.splitlines(), "app.log"))


def page_of(folder, steps, verdicts=None):
    """`verdicts` are by the number of the later dump. The other steps are given as proved."""
    page = TracePage(folder / "r.html", load_plugins().catalog.operations)
    for step in steps:
        page.add(step, (verdicts or {}).get(step.after.number, Verdict("proved")), in_trace=True)
    page.save()
    return folder / "r.html"


def test_a_trace_opens_on_its_first_difference(report, tmp_path):
    command("nir-verify", "-", "--cases", tmp_path, "--html-report", tmp_path / "r.html", stdin=TRACE)
    report.open(tmp_path / "r.html")
    expect(report.step).to_have_text("3. nir_opt_wrong")
    expect(report.page.locator("#passes .verdict")).to_have_text([re.compile("proved|equal"), "differs"])
    expect(report.details).to_contain_text(re.compile(r"was -?\d.*is now -?\d.*inputs:", re.DOTALL))
    expect(report.page.locator("#code .changed ins")).to_have_text(["ishr"])


def test_the_page_has_the_terminal_s_notes_and_commands(report, tmp_path):
    (tmp_path / "a b.log").write_text(TRACE)
    done = command("nir-verify", tmp_path / "a b.log", "--cases", tmp_path, "--html-report", tmp_path / "r.html")
    report.open(tmp_path / "r.html")
    notes = re.findall(r"(?m)\.log: note: (?:replay \w+ with: )?(.*)", done.stderr)
    assert len(notes) >= 2
    for note in notes:
        expect(report.details).to_contain_text(note)
    replays = [command(*shlex.split(line)) for line in report.details.locator(".command code").all_text_contents()]
    assert [replay.returncode for replay in replays] == [0, 0]
    assert replays[0].stdout != replays[1].stdout


def test_the_cause_leads(report, tmp_path):
    lines = TRACE.splitlines()
    cause = 1 + next(at for at, line in enumerate(lines) if "ishr" in line)
    verdict = Verdict("differs", "the word is wrong", line_after=cause + 1, line_cause=cause, cause="%1 is -8")
    report.open(page_of(tmp_path, trace_steps(sources_in(TRACE)), {3: verdict}))
    expect(report.cursor).to_contain_text("ishr")
    expect(report.page.locator("#code .fault")).to_contain_text(["%1 is -8", "the word is wrong"])
    expect(report.details.locator("p").first).to_have_text(f"Line {cause}: %1 is -8")


def test_an_unreadable_dump_shows_its_error_and_keeps_its_own_work(report, tmp_path):
    broken = dump("nir_breaks", 4, "udiv").replace("(%0, %0)", "(%0,, %0)")
    log = dump("spirv_to_nir") + broken + dump("nir_innocent", 4, "udiv")
    command("nir-verify", "-", "--html-report", tmp_path / "r.html", stdin=log)
    report.open(tmp_path / "r.html")
    expect(report.step).to_have_text("2. nir_breaks")
    expect(report.cursor).to_contain_text("(%0,, %0)")
    expect(report.cursor.locator(".mark")).to_contain_text(str(log[: log.index(",,")].count("\n") + 1))
    expect(report.page.locator("#code [aria-selected] + .fault")).to_contain_text("error: expected")
    expect(report.page.locator("#code ins", has_text="udiv")).to_have_count(1)
    report.choose_pass("nir_innocent")
    expect(report.rows.filter(has_text="udiv")).to_have_class(re.compile("kept"))
    expect(report.details).to_contain_text("the dump before has errors")


def test_the_page_follows_the_tree_of_pipelines_variants_and_links(report, tmp_path):
    stages = ["VERTEX", "FRAGMENT", "VERTEX", "FRAGMENT", "VERTEX", "VERTEX", "COMPUTE", "COMPUTE"]
    log = "".join(dump(f"nir_pass_{n}", n).replace("COMPUTE", stage) for n, stage in enumerate(stages, 1))
    d = {number: Dump(source, number) for number, source in enumerate(sources_in(log), 1)}
    steps = [Step(d[1], d[3]), Step(d[2], d[4])]
    steps += [Step(d[3], d[5], variant=2), Step(d[3], d[6]), Step(d[7], d[8], pipeline=2)]
    link = Verdict("proved", linked=((1, 3), (2, 4)))
    report.open(page_of(tmp_path, steps, {3: link, 4: link}))
    tree = ["app.log, pipeline 1", "vertex scale", "vertex scale variant 2", "fragment scale"]
    expect(report.page.locator("#shaders :is(h3, .title)")).to_have_text(
        [*tree, "app.log, pipeline 2", "compute scale"]
    )
    titles = report.page.locator("#passes .title")
    expect(titles).to_have_text(["1. nir_pass_1", "3. nir_pass_3", "6. nir_pass_6"])
    expect(report.page.locator("#passes a:has(.linked) .title")).to_have_text(["3. nir_pass_3"])
    for relation, title in (("Linked with", "4"), ("Linked with", "3"), ("Also leads to", "5")):
        report.details.locator("p", has_text=relation).get_by_role("button").click()
        expect(report.step).to_contain_text(f"{title}. ")
    expect(titles).to_have_text(["3. nir_pass_3", "5. nir_pass_5"])
    report.press("ArrowLeft")
    report.details.locator("p", has_text="Branches from").get_by_role("button").click()
    expect(titles).to_have_count(3)


def test_a_real_linked_log_is_shown_in_its_own_lines(report, tmp_path):
    log = real_log("linked")
    lines, steps = log.splitlines(), list(trace_steps(sources_in(log)))
    report.open(page_of(tmp_path, steps))
    expect(report.shaders).to_contain_text(["vertex", "fragment"])
    seen, checked = set(), 0
    for shader in report.shaders.all():
        shader.click()
        titles = report.page.locator("#passes .title")
        seen.update(titles.all_text_contents())
        assert titles.evaluate_all("all => all.every((one) => one.scrollWidth <= one.parentElement.clientWidth)")
        for title in titles.all()[1::10]:
            title.click()
            rows = report.page.locator("#code .row:has(.text)").evaluate_all(WITHOUT_ADDITIONS)
            for number, text in rows:
                assert text == lines[int(number.split()[0]) - 1]
            checked += len(rows)
    assert checked > 300
    assert seen >= {f"{step.after.number}. {step.title}" for step in steps}


WITHOUT_ADDITIONS = """rows => rows.map((row) => {
  const copy = row.cloneNode(true);
  copy.querySelectorAll("del, .note").forEach((part) => part.remove());
  return [...copy.children].map((cell) => cell.textContent);
})"""


def test_a_value_of_a_real_log_is_followed_through_inlining(report, tmp_path):
    report.open(page_of(tmp_path, trace_steps(sources_in(real_log("calls"))[:7])))
    report.choose_pass("1. ")
    report.press("/", *"= ixor", "Enter", "Escape")
    expect(report.story).to_contain_text(re.compile(r"in search\(u1;u1;.*Copied by 2. nir_inline_functions.* in main"))
    report.press("ArrowRight")
    expect(report.cursor).to_contain_text(re.compile(r"= ixor .*copy of %55 in search"))
    report.choose_pass("7. ")
    expect(report.cursor).to_contain_text("= ixor")
    expect(report.cursor.locator(".chosen")).to_have_count(1)
    expect(report.story).to_contain_text("It is still there at the end")

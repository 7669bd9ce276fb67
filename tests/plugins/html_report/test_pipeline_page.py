"""The report of nir-opt, in a real browser."""

import re

import awkward
import pytest
from commands import ROOT, command
from playwright.sync_api import expect
from traces import TRACE

SAMPLE = ROOT / "tests/support/calls_and_loops.nir"
FAULTY_PASSES = """
from nirkit import Builder, function_pass, hookimpl

@function_pass("drops")
def drops(func):
    list(func.instructions("ishl"))[-1].remove()

@function_pass("raises")
def raises(func):
    raise ValueError("no good")

@function_pass("slips")
def slips(func):
    for shift in func.instructions("ishl"):
        shift.replace_with(Builder(before=shift).alu("ushr", *shift.sources))

@hookimpl
def nirkit_passes():
    return drops, raises, slips
"""
# As WCAG defines it. The backgrounds are translucent, so they are painted over each other.
CONTRASTS = """elements => elements.map((element) => {
  const canvas = document.createElement("canvas").getContext("2d");
  const paint = (colour) => {
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const linear = (byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map(linear);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  document.documentElement.style.background = "Canvas";
  const layers = [];
  for (let at = element; at; at = at.parentElement) layers.unshift(getComputedStyle(at).backgroundColor);
  const [back, front] = [layers.map(paint).at(-1), paint(getComputedStyle(element).color)];
  return Math.max(back / front, front / back);
})"""


@pytest.fixture(scope="module")
def pipeline(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "passes.html"
    passes = "dce,inline,copy-prop,licm,unroll,constant-fold,cse,dce,algebraic,dce"
    command("nir-opt", SAMPLE, f"--passes={passes}", "--html-report", path, check=True)
    return path


def test_an_instruction_is_followed_out_of_its_function_and_through_a_loop(report, pipeline):
    report.open(pipeline)
    report.choose_pass("input")
    expect(report.page.locator("#legend")).to_contain_text("no change: dce")
    report.choose_line("%doubled = imul")
    expect(report.story).to_contain_text(re.compile(r"input in report.*Copied by inline as .* in main, where it lives"))
    report.story.locator("code", has_text="%doubled").last.click()
    expect(report.story).to_contain_text(re.compile(r"Copied by inline from %doubled.*Copied by unroll as"))
    report.story.locator("li", has_text="Copied by unroll").locator("button").nth(1).click()
    expect(report.story).to_contain_text(re.compile(r"in report.*Copied by inline from.*Copied by unroll from"))
    expect(report.story).to_contain_text(re.compile(r"Removed by algebraic, and replaced by %\d+ = i(shl|add)"))


def test_the_chosen_value_is_followed_into_its_copy_and_its_replacement(report, pipeline):
    report.open(pipeline)
    report.choose_pass("input")
    report.choose_line("%doubled = imul")
    expect(report.story).to_contain_text(re.compile(r"Copied by inline.*Copied by unroll.*Removed by algebraic"))
    report.press("ArrowRight")
    expect(report.cursor).to_contain_text(re.compile(r"%doubled = imul %sum.*copy of"))
    expect(report.cursor.locator(".chosen")).to_have_text("%doubled")
    report.choose_pass("licm")
    expect(report.cursor.locator(".chosen")).to_have_text("%doubled")
    expect(report.story.locator("h3")).to_contain_text("imul %sum")
    report.choose_pass("algebraic")
    expect(report.cursor).to_contain_text(re.compile(r"= i(shl|add)"))
    expect(report.cursor.locator(".chosen")).to_have_count(1)
    report.choose_pass("input")
    expect(report.cursor).to_contain_text("%doubled = imul %value")
    report.press("Escape")
    report.choose_pass("licm")
    expect(report.cursor).to_contain_text("moved here")


def test_a_reload_keeps_the_place_and_a_step_has_a_link(report, pipeline):
    report.open(pipeline)
    report.choose_pass("input")
    report.choose_line("%doubled = imul")
    report.choose_pass("licm")
    report.page.wait_for_url(re.compile(r"step=3&.*follow"))
    line, story = report.cursor.text_content(), report.story.text_content()
    report.page.reload()
    expect(report.cursor).to_have_text(line)
    expect(report.story).to_have_text(story)
    address = report.page.locator("#passes a", has_text="unroll").get_attribute("href")
    for fragment, title in ((address, "unroll"), ("#shader=0&step=99&row=99999", "inline"), ("#shader=x", "inline")):
        report.open(pipeline, fragment)
        expect(report.step).to_have_text(title)


@pytest.mark.parametrize("typed", ["32 %sum=iadd   %same,%i", "%SUM = iadd", "%i "])
def test_find_needs_no_exact_spacing(report, pipeline, typed):
    report.open(pipeline)
    report.choose_pass("input")
    report.page.fill("#find", typed)
    report.press("Enter")
    expect(report.cursor).to_contain_text("%i = phi" if typed == "%i " else "%sum = iadd")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_key_hints_can_be_read(report, pipeline, scheme):
    report.page.emulate_media(color_scheme=scheme)
    report.open(pipeline)
    report.press("Escape")
    contrasts = report.page.locator("kbd:visible").evaluate_all(CONTRASTS)
    assert len(contrasts) > 6
    assert min(contrasts) >= 4.5


def test_a_call_and_a_store_are_chosen_by_keyboard(report, pipeline):
    report.open(pipeline)
    report.choose_pass("input")
    report.press("/", *"call", "Enter", "Escape")
    expect(report.story).to_contain_text(re.compile(r"call report.*Removed by inline, and replaced by .*@store_ssbo"))
    report.press("ArrowRight", "ArrowUp")
    expect(report.step).to_have_text("inline")
    report.press("/", *"@store", "Enter", "Escape")
    expect(report.story.locator("h3")).to_contain_text("@store_ssbo")
    expect(report.story).to_contain_text("Read from the input in report")


def test_a_rewritten_operand_is_one_changed_line_with_its_place_in_the_neighbours(report, pipeline):
    report.open(pipeline)
    report.choose_pass("copy-prop")
    report.choose_line("%sum = iadd")
    expect(report.cursor.locator("del")).to_have_text("%same")
    expect(report.cursor.locator("ins")).to_have_text("%square")
    neighbours = report.page.locator("#neighbours [aria-selected]")
    expect(neighbours).to_contain_text(["%sum = iadd %same", "%sum = iadd %square"])
    report.cursor.locator("ins .value").click()
    expect(report.story).to_contain_text("Moved by licm")
    report.press("ArrowLeft", "s")
    expect(report.cursor.locator(".text")).to_contain_text(["%square = imul", "%square = imul"])


def test_every_pass_and_every_press_of_n_brings_a_change_into_sight(report, pipeline):
    report.open(pipeline)
    for button in report.page.locator("#passes a").all()[1:]:
        expect(button).to_contain_text(re.compile(r"\d"))
        button.click()
        expect(report.cursor).not_to_have_class(re.compile("kept"))
        expect(report.cursor).to_be_in_viewport()
    report.press("Escape")
    report.choose_pass("input")
    seen = []
    while len(seen) < 2 or seen[-1] != seen[-2]:
        report.press("n")
        seen.append((report.step.inner_text(), report.cursor.inner_text()))
        assert "kept" not in report.cursor.get_attribute("class")
    assert {step for step, _ in seen} >= {"inline", "licm", "unroll", "algebraic"}


def test_a_long_shader_is_drawn_only_where_it_is_seen_and_folds_to_its_changes(report, tmp_path):
    uses = "@use (%x)\n" * 3000
    text = f"%x = @load_local_invocation_index\n{uses}%far = ineg %x\n{uses}"
    command("nir-opt", "--passes=dce", "--html-report", tmp_path / "r.html", stdin=text, check=True)
    report.open(tmp_path / "r.html")
    expect(report.cursor).to_contain_text("%far")
    expect(report.cursor).to_be_in_viewport()
    assert report.rows.count() < 100
    report.press("c")
    expect(report.rows.filter(has_text="unchanged lines")).to_have_count(3)
    assert report.rows.count() == 9


def test_names_stay_text_and_workers_write_the_same_page(report, tmp_path):
    for name in ("a", "<b>"):
        (tmp_path / f"{name}.nir").write_text(str(awkward.with_awkward_names()), encoding="utf-8")
    for jobs in (1, 2):
        command("nir-opt", tmp_path, "--passes=dce", f"-j{jobs}", f"--html-report={tmp_path}/{jobs}.html", check=True)
    assert (tmp_path / "1.html").read_bytes() == (tmp_path / "2.html").read_bytes()
    report.open(tmp_path / "1.html")
    expect(report.page.locator("#shaders a").first).to_contain_text("<b>.nir")
    report.choose_pass("input")
    for name in awkward.NAMES:
        report.page.fill("#find", f"&{name} ")
        report.press("Enter")
        expect(report.cursor).to_contain_text(f"&{name} ")
    expect(report.page.locator("b")).to_have_count(0)


def test_an_invalid_shader_shows_its_errors_at_their_lines(report, tmp_path):
    text = SAMPLE.read_text()
    done = command("nir-opt", "--html-report", tmp_path / "r.html", stdin=text + text.replace("%same, %i", "%lost, %i"))
    assert done.returncode == 1
    report.open(tmp_path / "r.html")
    expect(report.cursor).to_contain_text("iadd %lost")
    expect(report.page.locator("#code [aria-selected] + .fault")).to_contain_text("%lost is not defined")


def test_every_error_is_reached_by_key_and_by_click(report, tmp_path):
    text = SAMPLE.read_text()
    first, second = (
        text.replace("%same, %i", "%lost, %i").replace("%slot, %two", "%gone, %two"),
        text.replace("uge", "uge ,"),
    )
    command("nir-opt", "--html-report", tmp_path / "r.html", stdin=first + text + second)
    report.open(tmp_path / "r.html")
    expect(report.cursor).to_contain_text("%gone")
    for key, line in (("e", "%lost"), ("e", "uge ,"), ("e", "%gone"), ("E", "uge ,"), ("E", "%lost")):
        report.press(key)
        expect(report.cursor).to_contain_text(line)
    report.details.locator("p", has_text="%gone").get_by_role("button", name="Line 12").click()
    expect(report.cursor).to_contain_text("%gone")


def test_the_keys_work_after_a_shader_is_picked(report, tmp_path):
    command("nir-opt", "--passes=inline,cse", "--html-report", tmp_path / "r.html", stdin=SAMPLE.read_text() * 2)
    report.open(tmp_path / "r.html")
    report.shaders.last.click()
    report.press("ArrowRight")
    expect(report.step).to_have_text("cse")
    expect(report.shaders.last).to_have_attribute("aria-current", "true")
    report.press("[")
    expect(report.shaders.first).to_have_attribute("aria-current", "true")


def test_under_verify_the_guilty_pass_is_marked(report, tmp_path):
    (tmp_path / "faulty.py").write_text(FAULTY_PASSES)
    flags = ["--load-plugin", tmp_path / "faulty.py", "--html-report", tmp_path / "r.html", "--verify"]
    done = command("nir-opt", SAMPLE, "--passes=inline,slips,cse", *flags, env={"XDG_CACHE_HOME": str(tmp_path)})
    assert "the pass 'slips'" in done.stderr
    report.open(tmp_path / "r.html")
    expect(report.page.locator("#passes .title")).to_have_text(["input", "inline", "slips", "cse"])
    expect(report.page.locator("#passes a:has(.differs) .title")).to_have_text(["slips"])
    expect(report.cursor).to_contain_text(re.compile("ushr|@store_ssbo"))
    expect(report.details).to_contain_text("nir-run")


@pytest.mark.parametrize(
    ("name", "line", "message"), [("drops", "@store_ssbo", "not in this function"), ("raises", "impl main", "no good")]
)
def test_a_failing_pass_shows_what_it_left(report, tmp_path, name, line, message):
    (tmp_path / "faulty.py").write_text(FAULTY_PASSES)
    flags = ["--load-plugin", tmp_path / "faulty.py", "--html-report", tmp_path / "r.html"]
    assert command("nir-opt", SAMPLE, f"--passes=inline,{name}", *flags).returncode == 1
    report.open(tmp_path / "r.html")
    expect(report.step).to_have_text(name)
    expect(report.cursor).to_contain_text(line)
    expect(report.page.locator("#code [aria-selected] + .fault")).to_contain_text(message)
    if name == "drops":  # both copies of the store come from one line of the input
        expect(report.page.locator("#code .removed + [aria-selected]")).to_have_count(1)


@pytest.mark.parametrize("program", ["nir-opt", "nir-verify"])
def test_a_report_replaces_a_report_but_never_a_dump(tmp_path, program):
    dump, page = tmp_path / "dump.nir", tmp_path / "r.html"
    dump.write_text(TRACE)
    inputs = [SAMPLE, SAMPLE]
    done = command(program, *inputs, "--html-report", dump)
    assert (done.returncode, dump.read_text()) == (2, TRACE)
    page.write_text("<!doctype html>")
    command(program, *inputs, "--html-report", page, check=True)
    assert "<script" in page.read_text()

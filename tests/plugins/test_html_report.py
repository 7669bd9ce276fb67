"""The report, in a real browser."""

import re

import awkward
import pytest
from browser import browser_page
from commands import ROOT, command
from playwright.sync_api import expect
from traces import TRACE

SAMPLE = ROOT / "tests/support/calls_and_loops.nir"
FAULTY_PASSES = """
from nirkit import function_pass, hookimpl

@function_pass("drops")
def drops(func):
    list(func.instructions("ishl"))[-1].remove()

@function_pass("raises")
def raises(func):
    raise ValueError("no good")

@hookimpl
def nirkit_passes():
    return drops, raises
"""


class Report:
    def __init__(self, page):
        self.page = page
        self.step, self.story, self.details = (page.locator(f"#{name}") for name in ("step", "story", "details"))
        self.cursor = page.locator("#code [aria-selected]")
        self.rows = page.locator("#code .row")

    def open(self, path):
        self.page.goto(path.as_uri())
        self.cursor.wait_for()

    def choose_pass(self, name):
        self.page.locator("#passes button", has_text=name).first.click()

    def choose_line(self, text):
        self.rows.filter(has_text=text).first.locator(".mark").click()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)


@pytest.fixture(scope="module")
def page():
    with browser_page() as page:
        yield page


@pytest.fixture
def report(page):
    """A page must raise nothing and fetch nothing."""
    trouble = []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: request.is_navigation_request() or trouble.append(request))
    yield Report(page)
    assert not trouble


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
    for button in report.page.locator("#passes button").all()[1:]:
        expect(button).to_contain_text(re.compile(r"\d"))
        button.click()
        expect(report.cursor).not_to_have_class(re.compile("kept"))
        expect(report.cursor).to_be_in_viewport()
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
    expect(report.page.locator("#shaders option").first).to_contain_text("<b>.nir")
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


def test_a_trace_opens_on_its_first_difference(report, tmp_path):
    command("nir-verify", "-", "--cases", tmp_path, "--html-report", tmp_path / "r.html", stdin=TRACE)
    report.open(tmp_path / "r.html")
    expect(report.step).to_have_text("3. nir_opt_wrong")
    expect(report.page.locator("#passes .verdict")).to_have_text([re.compile("proved|equal"), "differs"])
    expect(report.details).to_contain_text(re.compile(r"was -?\d.*is now -?\d.*inputs:", re.DOTALL))
    expect(report.page.locator("#code .changed ins")).to_have_text(["ishr"])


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

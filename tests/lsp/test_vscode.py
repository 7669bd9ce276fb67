"""Each test is one session, since starting VS Code costs more than all that is done in it."""

import json
import re
import zipfile

import pytest
from browser import browser_page
from own_pass import SHADER, write_pass
from playwright.sync_api import expect
from traces import TRACE, real_log
from vscode import Workbench, code_server, package


@pytest.fixture(scope="module")
def vsix(tmp_path_factory):
    return package(tmp_path_factory.mktemp("extension"))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "shaders").mkdir()
    return tmp_path / "shaders"


def spaced(text):
    """The editor draws spaces that do not break."""
    return re.compile(text.replace(" ", r"\s+"))


def test_reading_previewing_and_stepping(tmp_path, folder, vsix, shader):
    assert "extension/node_modules/vscode-languageclient/package.json" in zipfile.ZipFile(vsix).namelist()
    unused = "".join(f"    %unused{number} = ineg %id\n" for number in range(300))
    text = shader.replace("    call put", f"{unused}    call put").replace("iand %id, %three", "iand %id, %thre")
    (folder / "shader.nir").write_text(text.replace(" put", " put(u1;"))
    (folder / "empty.nir").write_text("")
    with code_server(tmp_path / "home", vsix) as address, browser_page() as page:
        bench = Workbench(page, address, folder)
        bench.open("shader.nir")
        fix_the_fault(bench, text)
        expect(page.locator(".view-line", has_text=spaced("impl put")).locator(".bracket-highlighting-0")).to_have_text(
            ["{"]
        )
        expect(page.locator(".unexpected-closing-bracket")).to_have_count(0)
        show_an_analysis(bench)
        preview_one_pass(bench)
        step_through(bench)
        apply_from_far_down(bench)
        start_a_shader(bench)


def test_the_live_loop_with_two_shaders_side_by_side(tmp_path, folder, vsix):
    for name in ("left", "right"):
        (folder / f"{name}.nir").write_text(SHADER.replace("%half", f"%{name}"))
    plugin = write_pass(tmp_path, "ushr")
    with code_server(tmp_path / "home", vsix, plugins=[plugin]) as address, browser_page() as page:
        bench = Workbench(page, address, folder)
        bench.open("left.nir")
        expect(bench.lens("Preview")).to_be_visible()
        bench.command("View: New Editor Group to the Right")
        expect(bench.panes.nth(1)).to_have_class(re.compile(r"\bactive\b"))  # or the file would open on the left
        bench.open("right.nir")
        expect(bench.panes.nth(1).locator(".tab")).to_have_text(["right.nir"])
        bench.panes.nth(1).locator(".codelens-decoration a").first.wait_for()
        bench.panes.nth(1).get_by_text("%right").first.click()
        bench.command("NIR: Preview a Pass")
        expect(bench.pick).to_contain_text("right.nir")
        bench.choose("halve")
        expect(bench.code).to_contain_text(spaced("# proved.* = ushr"))

        plugin.write_text("def broken(")
        expect(bench.code).to_contain_text(spaced("# error: .*SyntaxError"))
        write_pass(tmp_path, "ishr")
        expect(bench.code).to_contain_text(spaced(r"differs.*inputs:.* = ishr.*\^\^\^"))
        expect(bench.panes.nth(2).locator(".squiggly-error").first).to_be_visible()

        bench.command("NIR: Apply a Pass")
        expect(bench.pick).to_contain_text("Apply to right.nir")
        page.keyboard.press("Enter")
        question = page.locator(".notification-toast", has_text="halve changes what right.nir does")
        question.get_by_role("button", name="Apply anyway").click()
        expect(bench.panes.nth(1)).to_contain_text("ishr")
        expect(bench.panes.nth(0)).to_contain_text("udiv")
        expect(page.locator(".tab.dirty")).to_have_text(["right.nir"])


def test_traces(tmp_path, folder, vsix):
    (folder / "trace.nir").write_text(TRACE + "\n" * 200)
    # The last pass of a real log is made wrong. Whether the verifier also accuses earlier ones is not at issue.
    earlier, last = real_log("linked").rsplit("shader: MESA_SHADER_FRAGMENT", 1)
    wrong = f"{earlier}shader: MESA_SHADER_FRAGMENT{last.replace('= fmul', '= fadd')}"
    (folder / "linked.nir").write_text(wrong)
    with code_server(tmp_path / "home", vsix) as address, browser_page() as page:
        bench = Workbench(page, address, folder)
        bench.open("trace.nir")
        page.locator(".pane-header", has_text="Outline").click()
        outline = page.locator(".outline-element")
        expect(outline).to_contain_text(["1. spirv_to_nir", "2. nir_opt_algebraic", "✗ 3. nir_opt_wrong differs"])
        expect(page.locator(".squiggly-error")).to_have_count(1)
        bench.command("NIR: Go to the First Step That Differs")
        expect(page.locator(".statusbar")).to_contain_text(re.compile(r"Ln 3[45],"))
        bench.lens("differs:").click()
        expect(bench.code).to_contain_text("inputs:")
        expect(bench.tab).to_contain_text("nir_opt_wrong-differs")
        bench.command("View: Close All Editors")

        bench.open("linked.nir")
        bench.go_to(wrong[: len(earlier)].count("\n") + 3)
        expect(bench.lens("✗ differs")).to_be_visible()
        expect(page.locator(".monaco-breadcrumbs")).to_contain_text(f"✗ {wrong.count('shader: MESA_SHADER_')}. ")


def test_an_untrusted_workspace_cannot_offer_a_pipeline(tmp_path, folder, vsix):
    (folder / "shader.nir").write_text(SHADER)
    (folder / ".vscode").mkdir()
    (folder / ".vscode/settings.json").write_text(json.dumps({"nir.pipelines": ["algebraic{rules=x.py}"]}))
    settings = {"security.workspace.trust.startupPrompt": "never", "nir.pipelines": ["cse,dce"]}
    with code_server(tmp_path / "home", vsix, asks_for_trust=True, **settings) as address, browser_page() as page:
        bench = Workbench(page, address, folder)
        bench.open("shader.nir")
        expect(bench.lens("Preview cse,dce")).to_be_visible()
        expect(bench.lens("rules=x.py")).to_have_count(0)
        bench.command("Workspaces: Manage Workspace Trust")
        page.get_by_role("button", name="Trust", exact=True).click()
        expect(bench.lens("rules=x.py")).to_have_count(1)


def fix_the_fault(bench, text):
    expect(bench.page.locator(".squiggly-error")).to_have_count(1)
    bench.go_to(text[: text.index("%thre\n")].count("\n") + 1, 24)
    expect(bench.code_actions().first).to_contain_text("Change to '%three'")
    bench.page.keyboard.press("Enter")
    expect(bench.page.locator(".squiggly-error")).to_have_count(0)
    bench.page.keyboard.press("Control+s")


def show_an_analysis(bench):
    bench.command("NIR: Show Analyses as Hints")
    bench.choose("register-pressure")
    bench.pick.get_by_role("button", name="OK").click()
    expect(bench.code).to_contain_text(re.compile(r"\d\slive"))


def preview_one_pass(bench):
    bench.lens("Preview one pass").click()
    expect(bench.pick).to_contain_text("change this function")
    bench.pick.locator("input[type=text]").fill("dce")
    expect(bench.pick.locator(".monaco-list-row").first).to_contain_text(re.compile(r"dce.*[A-Z]\w+ \w+ \w+"))
    bench.choose("dce")
    expect(bench.tab).to_contain_text("dce · shader.nir")
    expect(bench.code).to_contain_text("300 removed")
    bench.page.keyboard.type("zzz")
    expect(bench.page.locator(".monaco-editor-overlaymessage")).to_contain_text("read-only")
    expect(bench.code).not_to_contain_text("zzz")


def step_through(bench):
    bench.command("NIR: Step Through a Pipeline")
    expect(bench.pick).to_contain_text("Step through on shader.nir")
    bench.page.keyboard.press("Control+a")
    bench.page.keyboard.type("inline,constant-fold,dce\n")  # faster than the list can follow
    expect(bench.code).to_contain_text(spaced("step 1 of 3: inline"))
    for key in ("F7", "F7", "Shift+F7", "F7", "F7", "F7", "Shift+F7"):
        bench.page.keyboard.press(key)
    expect(bench.code).to_contain_text(spaced("step 2 of 3: constant-fold"))
    expect(bench.panes).to_have_count(2)
    expect(bench.steps).to_contain_text([re.compile("proved|equal")] * 3)
    bench.steps.filter(has_text=re.compile(r"^dce.*removed")).click()
    expect(bench.code).to_contain_text(spaced("step 3 of 3: dce"))
    bench.command("NIR: Previous Step")
    expect(bench.code).to_contain_text(spaced("after constant-fold"))

    bench.panes.first.locator(".tab", has_text="shader.nir").click(button="middle")
    expect(bench.steps).to_have_count(0)
    expect(bench.page.locator(".tab", has_text="steps")).to_have_count(0)


def apply_from_far_down(bench):
    bench.open("shader.nir")
    bench.go_to(320)
    expect(bench.code).not_to_contain_text("impl main")
    bench.command("NIR: Apply a Pass or Pipeline")
    bench.choose("default")
    expect(bench.code).to_contain_text("impl main")
    expect(bench.code).not_to_contain_text("%unused")


def start_a_shader(bench):
    bench.open("empty.nir")
    bench.code.click()
    bench.page.keyboard.type("sha")
    bench.page.locator(".suggest-widget .monaco-list-row", has_text="FRAGMENT").click()
    expect(bench.code).to_contain_text(spaced("shader: MESA_SHADER_FRAGMENT.*impl main"))

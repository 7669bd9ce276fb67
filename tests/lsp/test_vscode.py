import re
import zipfile

from browser import browser_page
from playwright.sync_api import expect
from traces import TRACE
from vscode import Workbench, code_server, package


def test_the_packaged_extension_in_vs_code(tmp_path, shader):
    """One session, since starting VS Code costs more than all that is done in it."""
    vsix = package(tmp_path)
    assert "extension/node_modules/vscode-languageclient/package.json" in zipfile.ZipFile(vsix).namelist()
    folder = tmp_path / "shaders"
    folder.mkdir()
    unused = "".join(f"    %unused{number} = ineg %id\n" for number in range(300))
    text = shader.replace("    call put", f"{unused}    call put").replace("iand %id, %three", "iand %id, %thre")
    (folder / "shader.nir").write_text(text)
    (folder / "trace.nir").write_text(TRACE)
    with code_server(tmp_path / "home", vsix) as address, browser_page() as page:
        bench = Workbench(page, address, folder)
        bench.open("shader.nir")
        fix_the_fault(bench, text)
        show_an_analysis(bench)
        preview_one_pass(bench)
        step_through(bench)
        apply_from_far_down(bench)
        bench.open("trace.nir")
        read_the_verdict(bench)


def fix_the_fault(bench, text):
    expect(bench.page.locator(".squiggly-error")).to_have_count(1)
    bench.go_to(text[: text.index("%thre\n")].count("\n") + 1, 24)
    expect(bench.code_actions().first).to_contain_text("Change to '%three'")
    bench.page.keyboard.press("Enter")
    expect(bench.page.locator(".squiggly-error")).to_have_count(0)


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
    expect(bench.tab).to_contain_text("dce.diff")
    expect(bench.code).to_contain_text("300 removed")
    bench.page.keyboard.type("zzz")
    expect(bench.page.locator(".monaco-editor-overlaymessage")).to_contain_text("read-only")
    expect(bench.code).not_to_contain_text("zzz")


def step_through(bench):
    bench.command("NIR: Step Through a Pipeline")
    bench.choose("inline,constant-fold,dce")
    expect(bench.tab).to_contain_text("1 of 3, inline")
    bench.page.keyboard.press("F7")
    expect(bench.tab).to_contain_text("2 of 3, constant-fold")
    bench.page.locator(".monaco-list-row", has_text=re.compile(r"^dce.*removed")).click()
    expect(bench.tab).to_contain_text("3 of 3, dce")
    bench.command("NIR: Previous Step")
    expect(bench.code).to_contain_text("after constant-fold")
    bench.command("View: Close Editor")


def apply_from_far_down(bench):
    bench.open("shader.nir")
    bench.go_to(320)
    expect(bench.code).not_to_contain_text("impl main")
    bench.command("NIR: Apply a Pass or Pipeline")
    bench.choose("default")
    expect(bench.code).to_contain_text("impl main")
    expect(bench.code).not_to_contain_text("%unused")


def read_the_verdict(bench):
    bench.lens("nir-verify: differs").click()
    expect(bench.code).to_contain_text("inputs:")
    expect(bench.tab).to_contain_text("nir_opt_wrong-differs.diff")

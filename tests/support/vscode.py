"""Builds the extension, and runs it in a real VS Code: code-server, on the loopback interface."""

import json
import os
import re
import shutil
import signal
import subprocess
import zipfile
from contextlib import contextmanager

import pytest
from commands import ROOT
from editor import SERVER

EXTENSION = ROOT / "lsp/editors/vscode"
_SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "extensions.autoCheckUpdates": False,
    "files.autoSave": "off",
    "git.enabled": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}


def package(folder):
    if not (EXTENSION / "node_modules").is_dir():
        pytest.skip("the extension's packages are not installed; .ci/run runs npm install")
    vsix = folder / "nirkit.vsix"
    subprocess.run(["npm", "run", "package", "--", "--out", vsix], cwd=EXTENSION, check=True, capture_output=True)
    return vsix


@contextmanager
def code_server(home, vsix, *, plugins=(), asks_for_trust=False, **settings):
    """Gives the address of a VS Code that has the extension and nothing else."""
    path = f"{ROOT / '.tools/code-server/bin'}{os.pathsep}{os.environ['PATH']}"
    if not (program := shutil.which("code-server", path=path)):
        pytest.skip("code-server is not installed; .ci/run installs it where micromamba is at hand")
    with zipfile.ZipFile(vsix) as archive:
        archive.extractall(home / "extensions")
    machine = {"nir.serverPath": SERVER, "nir.plugins": list(map(str, plugins))}
    for scope, values in (("User", _SETTINGS | settings), ("Machine", machine)):
        (home / "data" / scope).mkdir(parents=True)
        (home / "data" / scope / "settings.json").write_text(json.dumps(values))
    flags = ["--auth=none", "--bind-addr=127.0.0.1:0", "--disable-telemetry", "--disable-update-check"]
    flags += ["--disable-proxy"] if asks_for_trust else ["--disable-proxy", "--disable-workspace-trust"]
    flags += [f"--user-data-dir={home / 'data'}", f"--extensions-dir={home / 'extensions'}"]
    environment = os.environ | {"PATH": path, "HOME": str(home), "EXTENSIONS_GALLERY": "{}"}
    with subprocess.Popen(
        [program, *flags], env=environment, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"http://127\.0\.0\.1:\d+", line)))
        finally:
            os.killpg(server.pid, signal.SIGTERM)


class Workbench:
    def __init__(self, page, address, folder):
        self.page = page
        self.pick = page.locator(".quick-input-widget")
        self.tab = page.locator(".editor-group-container.active .tab.active")
        self.code = page.locator(".editor-group-container.active .view-lines").first
        self.panes = page.locator(".editor-group-container")
        self.steps = page.locator(".pane", has_text="NIR Steps").locator(".monaco-list-row")
        page.goto(f"{address}/?folder={folder}")

    def open(self, name):
        self.page.locator(".explorer-folders-view").get_by_text(name, exact=True).dblclick()
        self.tab.filter(has_text=name).wait_for()

    def choose(self, typed, label=None):
        self.pick.locator("input[type=text]").fill(typed)
        self.pick.locator(".monaco-list-row .label-name", has_text=label or typed).first.click()

    def command(self, title):
        self.page.keyboard.press("F1")
        self.choose(f">{title}", title)

    def go_to(self, line, column=1):
        self.page.keyboard.press("Control+g")
        self.choose(f":{line}:{column}", f"line {line}")
        self.page.locator(".statusbar", has_text=f"Ln {line},").wait_for()

    def code_actions(self):
        """VS Code asks by itself soon after the cursor moves, which cancels an earlier request. Hence the wait."""
        self.page.locator("[class*=lightbulb]:visible").first.wait_for()
        self.page.keyboard.press("Control+.")
        return self.page.locator(".action-widget .monaco-list-row.action")

    def lens(self, title):
        return self.page.locator(".codelens-decoration a", has_text=title).first

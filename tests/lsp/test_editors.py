import json
import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from editor import SERVER

ROOT = Path(__file__).parents[2]
EDITORS = ROOT / "lsp/editors"


def neovim():
    """The one that .ci/run installs, or else the user's, if it is new enough for the settings."""
    program = shutil.which("nvim", path=ROOT / ".tools/nvim/bin") or shutil.which("nvim")
    version = program and subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    if not version or tuple(map(int, re.findall(r"\d+", version)[:2])) < (0, 11):
        pytest.skip("Neovim 0.11 or later is not installed; .ci/run installs it where micromamba is at hand")
    return program


def test_neovim_with_the_documented_settings(tmp_path, shader):
    file = tmp_path / "shader.nir"
    file.write_text(shader.replace("iand %id, %three", "iand %id, /* 😀 é */ %thre"), encoding="utf-8")
    homes = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("STATE", "DATA")}
    environment = os.environ | homes | {"PATH": f"{Path(SERVER).parent}{os.pathsep}{os.environ['PATH']}"}
    script = Path(__file__).with_name("neovim_session.lua")
    command = [neovim(), "--clean", "--headless", "-l", script, EDITORS / "neovim.lua", file]
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    assert seen["fault"] == "%thre"
    assert "0x00000003" in seen["hover"]
    assert "call put" not in seen["applied"]
    assert "/* 😀 é */" in seen["applied"]
    assert seen["undone"]
    assert re.search(r"^- +call put", seen["diff"], re.MULTILINE)
    assert seen["diff"].startswith(("# proved", "# equal"))
    assert seen["untouched"]


def test_a_workspace_cannot_choose_what_vs_code_runs():
    settings = json.loads((EDITORS / "vscode/package.json").read_text())["contributes"]["configuration"]["properties"]
    assert settings["nir.serverPath"]["scope"] == settings["nir.plugins"]["scope"] == "machine"


def test_helix_settings_name_the_server():
    settings = tomllib.loads((EDITORS / "helix.toml").read_text())
    [server] = settings["language"][0]["language-servers"]
    assert settings["language-server"][server]["command"] == Path(SERVER).name

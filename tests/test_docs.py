"""The examples in the docs work, and the docs name what there is. The plugin tutorial has a test of its own."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from commands import ROOT, command

import nirkit
from nirkit.plugins.host import load_plugins

PAGES = {path.stem: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}
TEXT = {name: path.read_text(encoding="utf-8") for name, path in PAGES.items()}
EXAMPLE = (ROOT / "examples/early-return.nir").read_text()


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", TEXT[page])


def examples(page):
    """Each command of ours on a page, with the output that the page shows for it."""
    lines = [line for block in blocks(page, "sh") for line in block.splitlines() if line.startswith("nir-")]
    found = [(line.split(" | dot")[0], "") for line in lines]
    return found + [pair for block in blocks(page, "console") for pair in re.findall(r"\$ (nir-.*)\n([^$]*)", block)]


@pytest.mark.parametrize("page", [page for page in PAGES if page != "plugins" and examples(page)])
def test_the_commands_work_as_shown(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "shaders").mkdir()
    files = dict.fromkeys(("shader.nir", "new.nir", "shaders/a.nir", "shaders/b.nir"), EXAMPLE)
    files["old.nir"] = (ROOT / "tests/plugins/classic/samples/calls-struct-params.21.2.txt").read_text()
    files["game.log"] = f"compiling\n{nirkit.parse(EXAMPLE)}" * 3
    files["case.json"] = re.search(r"\$ cat case.json\n(.*)", TEXT["running"])[1]
    files["halve.py"] = blocks("rules", "python")[0]
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for line, shown in examples(page):
        done = subprocess.run(line, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == (": error: " in shown), f"{line}\n{done.stderr}"
        printed = [" ".join(text.split()) for text in (done.stdout + done.stderr).splitlines()]
        assert {" ".join(text.split()) for text in shown.splitlines()} - {"..."} <= set(printed), line


def test_the_nir_examples_are_valid():
    shaders = [block for page in PAGES for block in blocks(page, "nir")]
    assert shaders
    for text in shaders:
        assert not nirkit.validate(nirkit.parse(text))


@pytest.mark.parametrize("name", ["nir-opt", "nir-verify", "nir-diff", "nir-reduce", "nir-prove"])
def test_every_flag_is_documented(name):
    flags = set(re.findall(r"(?m)^  (?:-\w(?: \S+)?, )?(--[\w-]+)", command(name, "--help").stdout))
    assert len(flags) > 5
    assert not flags - set(re.findall(r"--[\w-]+", TEXT["commands"] + TEXT["limits"]))


def test_every_bundled_pass_is_documented():
    catalog = load_plugins().catalog
    bundled = {item.name for item in catalog.passes if catalog.owners["pass", item.name] == "standard"}
    assert not bundled - set(re.findall(r"`([\w-]+)`", TEXT["passes"]))


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", TEXT[page])
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        path = PAGES[page].parent / target if target else PAGES[page]
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
            assert anchor in {re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings}

"""The tutorial and the example package, installed into a folder of their own."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from commands import ROOT, command
from editor import running_editor

ACME = ROOT / "examples/nirkit-acme"


@pytest.fixture
def site(tmp_path, monkeypatch):
    settings = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(tmp_path / "site"),
        "PIP_TARGET": str(tmp_path / "site"),
        "PIP_NO_DEPS": "1",
        "PIP_NO_INDEX": "1",
        "PIP_NO_BUILD_ISOLATION": "0",  # which is how pip spells --no-build-isolation
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",  # the others here are slow to import
        "PYTEST_PLUGINS": "nirkit.plugins.pytest_plugin",
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, value)


def test_the_tutorial_works_as_written(site, tmp_path):
    tutorial = (ROOT / "docs/plugins.md").read_text()
    steps = re.findall(r"(?:Save this as `(\S+)`:\n\n```\w+|```console)\n(.*?)```", tutorial, re.DOTALL)
    assert len(steps) >= 8
    for file, text in steps:
        if file:
            (tmp_path / file).parent.mkdir(exist_ok=True)
            (tmp_path / file).write_text(text)
            continue
        for line, expected in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.MULTILINE):
            printed = subprocess.check_output(line, shell=True, cwd=tmp_path, text=True)
            assert doctest.OutputChecker().check_output(expected.rstrip(), printed.rstrip(), doctest.ELLIPSIS), printed


def test_the_lowering_example_passes_its_check_tests(site):
    package = ROOT / "examples/nirkit-gradients"
    command("pip", "install", package, check=True)
    assert "2 passed" in command("pytest", "-q", "-p", "no:cacheprovider", cwd=package).stdout


@pytest.mark.asyncio
async def test_the_example_package_works_in_pytest_nir_opt_and_the_server(site):
    command("pip", "install", ACME, check=True)
    tests = command("pytest", "-q", "-p", "no:cacheprovider", cwd=ACME)
    assert "6 passed" in tests.stdout, tests.stdout
    source = ACME / "tests/pipeline.nir"
    cost = command("nir-opt", source, "--passes=acme", "--emit=acme-cost").stdout
    assert "1 andn_acme\n    1 clamp_acme\n" in cost
    async with running_editor() as editor:
        preview = await editor.execute("nir.previewPipeline", editor.open(source.read_text()).uri, "acme")
    assert "(limit=1000)" in preview["after"]

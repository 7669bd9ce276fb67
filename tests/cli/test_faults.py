"""Small inputs that invite wrong code or a poor message. `faults/index.json` gives the right result of each."""

import json
import re
from pathlib import Path

import pytest
from commands import command

import nirkit

FOLDER = Path(__file__).with_name("faults")
CASES = {case["file"]: case for case in json.loads((FOLDER / "index.json").read_text())}
INVALID = [name for name in CASES if name.startswith("invalid-")]


@pytest.mark.parametrize("name", [name for name in CASES if name not in INVALID[1:]])
def test_the_result_is_right(name):
    case = CASES[name]
    done = command("nir-opt", FOLDER / name, *case["args"])
    assert done.returncode in ((0, 1) if case["status"] is None else (case["status"],)), done.stderr
    assert re.search(case.get("stdout", ""), done.stdout), case["expect"]
    assert re.search(case.get("stderr", ""), done.stderr), case["expect"]
    assert not re.search(f"Traceback|internal fault|{case.get('never', '(?!)')}", done.stdout + done.stderr)


@pytest.mark.parametrize("name", INVALID)
def test_what_only_mesa_rejects_is_read_unless_strict(name):
    shader = nirkit.parse((FOLDER / name).read_text())
    errors = [found for found in nirkit.validate(shader, strict=True) if found.severity == "error"]
    assert errors
    assert all(error.span for error in errors)

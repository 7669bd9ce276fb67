import json
import subprocess
import sys

import pytest
from commands import ROOT, command

EXAMPLE = ROOT / "examples/early-return.nir"


@pytest.fixture
def case(tmp_path):
    path = tmp_path / "case.json"
    path.write_text(json.dumps({"buffers": {"0.0": {"type": "uint32", "data": [0] * 8}}}), encoding="utf-8-sig")
    return path


def test_it_prints_the_buffers_and_traces_one_invocation(case):
    done = command("nir-run", "-", "--input", case, "--invocation", "7", stdin=EXAMPLE.read_text())
    assert json.loads(done.stdout) == {"buffers": {"0.0": {"type": "uint32", "data": [0, 1, 2, 3, 4, 5, 5, 5]}}}
    lines = [" ".join(line.split()) for line in done.stderr.splitlines()]
    assert "13 | %small = ult %x, %five => false" in lines
    assert "24 | %slot = deref_var &clamped => &clamped" in lines


def test_a_missing_buffer_is_shown_at_its_line():
    done = command("nir-run", EXAMPLE)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f'{EXAMPLE}:30:5: error: the case has no buffers["0.0"]')


def test_broken_json_is_shown_at_its_line(case):
    case.write_text('{\n  "buffers": {,}\n}')
    done = command("nir-run", EXAMPLE, "--input", case)
    assert done.returncode == 1
    assert done.stderr.startswith(f"{case}:2:15: error: this is not JSON")


def test_an_invocation_outside_the_dispatch_is_wrong_usage(case):
    done = command("nir-run", EXAMPLE, "--input", case, "--invocation", "8")
    assert done.returncode == 2
    assert "no invocation 8,0,0 in a dispatch of 8 x 1 x 1" in done.stderr


def test_nir_opt_does_not_load_the_interpreter():
    program = "import sys, nirkit.cli.opt; sys.exit('nirkit.semantics.interp.program' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0

import json
import shlex

import pytest
from commands import ROOT, command, write_plugin

from nirkit import NirError
from nirkit.plugins.host import load_plugins
from nirkit.plugins.testing.nir_test import read_test, run_test

EXAMPLE = ROOT / "examples/early-return.nir"
PLANTED = ROOT / "tests/support/planted.py"
WRONG = "inline,miscompile{old=ult,new=uge},default"


def test_a_correct_pipeline_is_equal(tmp_path):
    done = command("nir-opt", EXAMPLE, "--passes=default", "--verify", "--report", tmp_path / "report")
    row = json.loads((tmp_path / "report").read_text())
    assert (done.returncode, row["verify"], row["blocks_run"]) == (0, "equal", 1.0)
    assert done.stderr.endswith("note: verify: equal; proved for all inputs\n")


def test_a_difference_names_the_pass_and_can_be_replayed(tmp_path):
    flags = [EXAMPLE, "--load-plugin", PLANTED, f"--passes={WRONG}"]
    done = command("nir-opt", *flags, "--verify", "--verify-cases", tmp_path, "--report", tmp_path / "report")
    row = json.loads((tmp_path / "report").read_text())
    assert (done.returncode, done.stdout) == (1, "")
    assert (row["status"], row["verify"], row["verify_pass"]) == ("error", "differs", "miscompile")
    assert done.stderr.startswith(f"{EXAMPLE}:30:5: error: the pass 'miscompile'")

    before = command(*shlex.split(done.stderr.partition("replay the original with: ")[2]))
    after = command("nir-run", "-", "--input", row["verify_case"], stdin=command("nir-opt", *flags).stdout)
    ((offset, old),), ((_, new),) = (
        json.loads(run.stdout)["buffers"]["0.0"]["words"].items() for run in (before, after)
    )
    assert f"0.0 at byte {offset} was {old} and is now {new}" in done.stderr


def test_a_nir_test_fails_if_its_pipeline_changes_the_meaning():
    test = read_test(f"// passes: {WRONG}\n{EXAMPLE.read_text()}")
    with pytest.raises(NirError, match=r"'miscompile'.* changed what the shader does"):
        run_test(test, "wrong.nir", load_plugins(str(PLANTED)).catalog)


COUNTING = ("--load-plugin", ROOT / "examples/count_blocks.py", "--load-plugin", PLANTED, "--verify")
HALVING = """
@function_pass("halve")
def halve(func):
    for instr in func.instructions("fmul"):
        b = Builder(before=instr)
        instr.replace_with(b.alu("f2f32", b.alu("fmul", *(b.alu("f2f16", use) for use in instr.sources))))

nirkit_passes = hookimpl(lambda: [halve])
"""
SCALING = """
%0 = load_const (0)
%4 = load_const (4)
%k = load_const (0.7)
32 %x = @load_ssbo (%0, %0) (align_mul=4)
%s = fsat %x
%y = fmul %s, %k
%z = fadd %y, %k
@store_ssbo (%z, %4, %0) (wrmask=x, align_mul=4)
%n = iadd %x, %4
@store_ssbo (%n, %4, %4) (wrmask=x, align_mul=4)
"""


@pytest.mark.parametrize(("name", "status"), [("counters", 0), ("0.7", 0), ("other", 1)])
def test_a_buffer_that_a_pass_adds_can_be_left_out(name, status, tmp_path):
    flags = (f"--verify-ignore={name}", "--verify-cases", tmp_path)
    done = command("nir-opt", ROOT / "examples/center.spv", *COUNTING, "--passes=count-blocks", *flags)
    assert done.returncode == status
    assert (f"but for {name}" if status == 0 else "the pass 'count-blocks' changed") in done.stderr


def test_what_is_left_out_hides_no_other_fault(tmp_path):
    flags = (
        "--passes=count-blocks,miscompile{old=ult,new=uge}",
        "--verify-ignore=counters",
        "--verify-cases",
        tmp_path,
    )
    assert "the pass 'miscompile'" in command("nir-opt", EXAMPLE, *COUNTING, *flags).stderr


def test_a_resource_that_results_depend_on_cannot_be_left_out():
    done = command(
        "nir-opt", ROOT / "examples/trace.log", "--shader=1", "--passes=dce", "--verify", "--verify-ignore=0.0"
    )
    assert done.returncode == 1
    assert "other results depend on it" in done.stderr


@pytest.mark.parametrize(
    ("passes", "tolerance", "culprit"),
    [
        ("halve", "0.01", None),
        ("halve", "1e-7", "halve"),
        ("halve,miscompile{old=fadd,new=fsub}", "0.01", "miscompile"),
        ("halve,miscompile{old=iadd,new=ior}", "0.01", "miscompile"),
    ],
)
def test_a_tolerance_lets_only_floats_be_a_little_off(passes, tolerance, culprit, tmp_path):
    flags = ("--load-plugin", write_plugin(tmp_path, "halving", HALVING), "--verify-cases", tmp_path)
    done = command("nir-opt", *COUNTING, *flags, f"--passes={passes}", f"--verify-tolerance={tolerance}", stdin=SCALING)
    assert (f"the pass '{culprit}'" if culprit else "equal; 100% of the blocks ran; with a tolerance") in done.stderr

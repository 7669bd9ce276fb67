import json
import shlex

import pytest
from commands import ROOT, command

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

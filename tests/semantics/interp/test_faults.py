"""`nir-run` names a race or a broken promise at its line, and so replays what `nir-verify` found."""

import json

import pytest
from commands import command

import nirkit

SHADER = """shader: MESA_SHADER_COMPUTE
workgroup_size: 4, 1, 1
%zero = load_const (0)
%two = load_const (2)
%id = @load_local_invocation_index
%own = ishl %id, %two
@store_shared (%id, %own)
{}
{}
@store_ssbo (%r, %zero, %own)
"""
MEET = "@barrier (execution_scope=WORKGROUP, memory_scope=WORKGROUP, mem_semantics=ACQ|REL, mem_modes=shared)"
FIRST = "32 %r = @load_shared (%zero)"
CASE = {"buffers": {"0.0": {"type": "uint32", "data": [9] * 4}}}
FAULTS = {
    "a race": ("", FIRST, "this load of shared at byte 0 by invocation 1 races with the store at line 7"),
    "an alignment": (MEET, "32 %r = @load_shared (%own) (align_mul=8)", "the offset 4 is not a multiple of 8"),
    "a sum": ("%top = load_const (-2)", "%r = iadd.nuw %id, %top", "'iadd' wraps, though it is marked nuw"),
    "a mark": ("", "con 32 %r = iadd %id, %two", "a value that is marked `con` differs between invocations"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_reported_at_its_line(name, tmp_path):
    *lines, message = FAULTS[name]
    (tmp_path / "case.json").write_text(json.dumps(CASE))
    done = command("nir-run", "-", "--input", tmp_path / "case.json", stdin=SHADER.format(*lines))
    assert done.stderr.startswith("<stdin>:9:") and message in done.stderr
    [fault] = json.loads(done.stdout)["faults"]
    assert fault["line"] == 9 and message in fault["fault"]


def test_a_barrier_ends_the_race():
    assert nirkit.run(SHADER.format(MEET, FIRST), CASE) == {"buffers": {"0.0": {"type": "uint32", "data": [0] * 4}}}


def test_a_barrier_that_only_some_reach_is_a_fault():
    text = SHADER.format(f"%c = ult %id, %two\nif %c {{\n{MEET}\n}}", "%r = mov %id")
    assert nirkit.run(text, CASE)["faults"] == [
        {"fault": "only some invocations of the workgroup reach this barrier", "line": 10}
    ]


def test_the_case_of_a_verdict_replays_its_race():
    before, after = SHADER.format(MEET, FIRST), SHADER.format("", FIRST)
    verdict = nirkit.compare(before, after)
    assert "faults" not in nirkit.run(before, verdict.case)
    assert verdict.reason == "now " + nirkit.run(after, verdict.case)["faults"][0]["fault"]

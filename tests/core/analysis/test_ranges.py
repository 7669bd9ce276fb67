import random

import pytest

import nirkit
from nirkit import Builder, Ranges, Shader
from nirkit.core.analysis.range_arithmetic import exactly, transfer
from nirkit.core.ops.evaluate import evaluate, is_undefined
from nirkit.core.ops.operations import portable_operations
from nirkit.semantics.proofs.sampling import random_value


def facts(text):
    function = nirkit.parse(text).entrypoint
    ranges = function.analysis(Ranges)
    return {instr.name: [str(known) for known in ranges.of(instr)] for instr in function.instructions() if instr.name}


FOLLOWED = [op.name for op in portable_operations().alu if transfer(op, (op.bit_sizes or (32,))[-1])]


@pytest.mark.parametrize("name", FOLLOWED)
def test_a_result_is_always_within_its_range(name):
    op, rng = portable_operations().alu[name], random.Random(name)
    for bits in op.bit_sizes or (32,):
        sizes = [kind.bits or bits for kind in op.inputs]
        for _ in range(30):
            groups = [[random_value(rng, size, False) for _ in range(rng.randint(1, 3))] for size in sizes]
            known = [exactly(n, group[0]).union(*[exactly(n, x) for x in group]) for n, group in zip(sizes, groups)]
            result = transfer(op, bits)(*known)
            for _ in range(3):
                sources = [[rng.choice(group)] for group in groups]
                assert is_undefined(op, bits, sources) or result.allows(evaluate(op, bits, sources)[0]), (
                    known,
                    sources,
                )


def test_bits_and_bounds_follow_components():
    found = facts("""
        %v = @load_workgroup_id
        %k = load_const (15, 2, 8)
        %low = iand %v.x, %k.x
        %scaled = ishl %low, %k.y
        %signed = isub %low, %k.z
        %less = ult %scaled, %v.y
        %all = vec4 %scaled, %signed, %v.z, %k.z
    """)
    assert found["all"] == ["0..60, bits 0…0????00", "-8..7", "unknown", "8"]
    assert found["less"] == ["unknown"]


def test_a_loop_keeps_alignment_and_masks():
    found = facts("""
        block start:
        %k = load_const (4)
        %mask = load_const (255)
        %stop = @elect
        loop {
            %i = phi start: %k, latch: %next
            %j = phi start: %k, latch: %wrapped
            if %stop {
                break
            }
            block latch:
            %next = iadd %i, %k
            %more = iadd %j, %k
            %wrapped = iand %more, %mask
        }
    """)
    assert found["i"] == ["0..4294967292, bits ?…?00"]
    assert found["j"] == ["0..252, bits 0…0??????00"]


def test_a_long_chain_needs_no_recursion():
    function = Shader().add_function("main")
    build = Builder(function)
    value = one = build.const(1)
    for _ in range(5000):
        value = build.alu("iadd", value, one)
    assert function.analysis(Ranges).of(value)[0].constant == 5001

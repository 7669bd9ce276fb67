import itertools
import json
import math
import operator
import random
from fractions import Fraction
from pathlib import Path

import pytest

from nirkit.core.ops.alu import BOOL1, FLOAT, INT, UINT, UINT32, AluOp
from nirkit.core.ops.evaluate import evaluate, is_undefined, scalar_function, vector_function
from nirkit.core.ops.machine_math import float_from_bits, float_to_bits, mask
from nirkit.core.ops.operations import portable_operations
from nirkit.core.registry import Registry

OPCODES = tuple(portable_operations().alu)
OPS = Registry("opcode", OPCODES)
INF, NAN = math.inf, math.nan

# Each line is [opcode, bit size, sources, result], as Mesa 26.2's constant evaluator gave it.
MESA_RESULTS = [json.loads(line) for line in Path(__file__).with_name("mesa_results.jsonl").read_text().splitlines()]


def raw(value, operand, bits):
    bits = operand.bits or bits
    return float_to_bits(value, bits) if operand.base == "float" else value & mask(bits)


def same(op, bits, got, expected):
    """Equal bits, except that NaNs are alike and the host's maths library may be one unit off."""
    if got == expected or op.output.base != "float":
        return got == expected
    nans = [math.isnan(float_from_bits(value, op.output.bits or bits)) for value in (got, expected)]
    return all(nans) or (op.approximate and not any(nans) and abs(got - expected) == 1)


def test_results_are_those_of_mesa():
    wrong = []
    for name, bits, sources, expected in MESA_RESULTS:
        got = evaluate(OPS[name], bits, sources)
        if len(got) != len(expected) or not all(same(OPS[name], bits, *pair) for pair in zip(got, expected)):
            wrong.append((name, bits, sources, got, expected))
    assert wrong == []


def test_mesa_results_cover_every_opcode_with_semantics():
    uncovered = {op.name for op in OPCODES if op.fold and not op.retired} - {row[0] for row in MESA_RESULTS}
    assert uncovered == {"imadsh_mix16"}  # Mesa folds it wrongly; see the test below


def test_mixed_halves_complete_a_32_bit_product():
    a, b = 0xDEADBEEF, 0x87654321
    mix, low = scalar_function(OPS["imadsh_mix16"], 32), scalar_function(OPS["umul_16x16"], 32)
    assert mix(a, b, mix(b, a, low(a, b))) == a * b & mask(32)


@pytest.mark.parametrize(
    ("name", "bits", "inputs", "expected"),
    [
        ("fadd", 32, (-0.0, -0.0), -0.0),
        ("fadd", 16, (65504.0, 16.0), INF),
        ("fadd", 16, (65504.0, 15.0), 65504.0),
        ("fmul", 32, (2.0**-126, 0.5), 2.0**-127),
        ("fmul", 32, (2.0**-149, 0.5), 0.0),
        ("fdiv", 64, (1.0, -0.0), -INF),
        ("fdiv", 32, (0.0, 0.0), NAN),
        ("fsqrt", 32, (-0.0,), -0.0),
        ("fmin", 32, (0.0, -0.0), -0.0),
        ("fmax", 32, (-0.0, 0.0), 0.0),
        ("fmax", 32, (-1.0, NAN), -1.0),
        ("fsat", 32, (NAN,), 0.0),
        ("fceil", 32, (-0.5,), -0.0),
        ("fround_even", 64, (2.5,), 2.0),
        ("fmulz", 32, (-0.0, INF), 0.0),
        ("fpow", 64, (-10.0, 401.0), -INF),
        ("fpow", 32, (-0.0, -1.0), -INF),
        ("ffma", 32, (1 + 2.0**-23, 1 - 2.0**-23, -1.0), -(2.0**-46)),
        ("fmad", 32, (1 + 2.0**-23, 1 - 2.0**-23, -1.0), 0.0),
        ("ffma", 32, (1 + 2.0**-12, 1 + 2.0**-12, 2.0**-100), 1 + 2.0**-11 + 2.0**-23),  # a tie, but for c
        ("ffma", 64, (1e308, 2.0, -1e308), 1e308),
        ("ffma", 64, (1e308, 1e308, -INF), -INF),
        ("ffma", 64, (-1e-300, 1e-300, 0.0), -0.0),
        ("ffma", 64, (-1.0, 1.0, 1.0), 0.0),
        ("f2f16", 64, (1 + 2.0**-11 + 2.0**-40,), 1 + 2.0**-10),
        ("f2f16_rtz", 64, (1e300,), 65504.0),
        ("f2f16_rtz", 32, (-INF,), -INF),
        ("f2f16_ru", 64, (1e-300,), 2.0**-24),
        ("f2f16_rd", 32, (-1e-30,), -(2.0**-24)),
        ("u2f32", 64, (2**63 + 2**39 + 1,), 2.0**63 + 2.0**40),
        ("i2f32", 64, (-(2**62 + 2**38 + 1),), -(2.0**62 + 2.0**39)),
        ("f2i8_sat", 32, (-INF,), -128),
        ("f2u32_sat", 32, (NAN,), 0),
        ("idiv", 32, (-7, 2), -3),
        ("irem", 32, (-7, 2), -1),
        ("imod", 32, (-7, 2), 1),
        ("udiv", 32, (7, 0), 0),
        ("ishl", 8, (1, 9), 2),
        ("iadd", 1, (1, 1), 0),
        ("inot", 1, (1,), 0),
        ("i2i32", 1, (1,), -1),
        ("b2i32", 32, (-1,), 1),
        ("flt32", 32, (1.0, 2.0), -1),
        ("ult8", 32, (1, 2), -1),
        ("fneu", 32, (NAN, NAN), 1),
        ("unpack_half_2x16_split_y", 32, (0x00013C00,), 2.0**-24),
        ("unpack_half_2x16_split_y_flush_to_zero", 32, (0x80013C00,), -0.0),
        ("sad_u8x4", 32, (0x00FF0102, 0x05000201, 100), 362),
    ],
)
def test_edge_case(name, bits, inputs, expected):
    op = OPS[name]
    (got,) = evaluate(op, bits, [[raw(value, operand, bits)] for value, operand in zip(inputs, op.inputs, strict=True)])
    assert same(op, bits, got, raw(expected, op.output, bits))


@pytest.mark.parametrize("bits", [16, 32, 64])
def test_no_float_is_nearer_to_the_exact_result_than_ffma_gives(bits):
    rng = random.Random(bits)
    ffma = scalar_function(OPS["ffma"], bits)
    for _ in range(500):
        sources = [float_to_bits(rng.uniform(1, 2) * 2.0 ** rng.randrange(-6, 4), bits) for _ in range(3)]
        a, b, c = (Fraction(float_from_bits(source, bits)) for source in sources)
        below, error, above = (
            abs(Fraction(float_from_bits(ffma(*sources) + step, bits)) - (a * b + c)) for step in (-1, 0, 1)
        )
        assert error <= min(below, above)


def extremes(operand, bits):
    bits = operand.bits or bits
    if operand.base == "float":
        largest = float_to_bits(INF, bits) - 1
        return [1, largest, largest + 2, *(float_to_bits(value, bits) for value in (-0.0, -1.5, INF, -INF))]
    return [0, 1, mask(bits), mask(bits) >> 1, 1 << bits - 1]


def test_extreme_inputs_give_results_that_fit():
    rng = random.Random(0)
    for op in (op for op in OPCODES if op.fold):
        for bits, _ in itertools.product(op.bit_sizes or (32,), range(25)):
            sources = [rng.choices(extremes(operand, bits), k=operand.components or 1) for operand in op.inputs]
            result = evaluate(op, bits, sources)
            assert len(result) == (op.output.components or 1), op.name
            assert all(type(value) is int and 0 <= value <= mask(op.output.bits or bits) for value in result), op.name


def test_an_undefined_result_is_zero_and_can_be_told_apart():
    sources = [[float_to_bits(3.5, 32), float_to_bits(-1.0, 32)]]
    assert evaluate(OPS["f2u32"], 32, sources) == (3, 0)
    assert is_undefined(OPS["f2u32"], 32, sources)
    assert not is_undefined(OPS["f2i32"], 32, sources)


def test_nothing_comes_of_missing_semantics_or_a_wrong_size():
    assert evaluate(OPS["fddx"], 32, [[0]]) is None
    assert evaluate(OPS["fadd"], 8, [[0], [0]]) is None
    assert scalar_function(OPS["vec2"], 32) is None


def test_vectors():
    one, two = float_to_bits(1.0, 32), float_to_bits(2.0, 32)
    assert vector_function(OPS["bcsel"], 8)((1, 0), (1, 2), (3, 4)) == (1, 4)
    assert evaluate(OPS["fdot2_replicated"], 32, [[one, one], [one, one]], components=3) == (two, two, two)


def test_a_declaration_brings_its_own_semantics():
    below = AluOp("below_acme", (INT, INT), BOOL1, "a < b.", fold=operator.lt)
    width = AluOp("width_acme", (UINT,), UINT32, "The bit size.", fold=lambda bits, a: bits)
    swap = AluOp("swap_acme", (FLOAT.vec(2),), FLOAT.vec(2), "Swaps two floats.", fold=lambda a: a[::-1])
    assert evaluate(below, 8, [[0xFF, 1], [0, 0]]) == (1, 0)
    assert evaluate(width, 16, [[0]]) == (16,)
    assert evaluate(swap, 16, [[0x3C00, 0x4000]]) == (0x4000, 0x3C00)

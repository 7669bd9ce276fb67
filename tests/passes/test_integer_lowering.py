"""`lower-int64` and `divide-by-constants` against the opcodes' own meaning."""

import functools
import random

import pytest
import z3

import nirkit
from nirkit import Builder, Const, Shader, as_signed, evaluate, pattern_of
from nirkit.core.ops.evaluate import is_undefined
from nirkit.passes.divide_by_constants import divide_by_constants
from nirkit.passes.lower_int64 import _LOWERINGS

OPS = nirkit.load_operations().alu
DIVISIONS = ("udiv", "umod", "idiv", "irem", "imod")
WORDS = (0, 1, 2, 31, 32, 33, 63, 64, 0x7FFFFFFF, 0x80000000, 0x80000001, 0xFFFFFFFF, 0x00FFFFFF, 0x01000001)


def operand(rng, base, bits):
    if base == "float":
        number = rng.choice((-1, 1)) * rng.random() * 2.0 ** rng.randrange(-2, 15 if bits == 16 else 64)
        return pattern_of(number, bits)
    low, high = (rng.choice((*WORDS, rng.getrandbits(32))) for _ in range(2))
    return (high * rng.choice((0, 1, 1)) << 32 | low) % (1 << bits)


def wide_sizes(op):
    if op.inputs[0].base == "float":
        return (16, 32, 64)
    if op.inputs[0].base == "bool":
        return (1,)
    return (8, 16, 32, 64) if op.output.bits == 64 and op.output.base != "float" else (64,)


@pytest.mark.parametrize("opcode", sorted(_LOWERINGS))
def test_pairs_of_words_give_the_same_results(opcode):
    op, rng = OPS[opcode], random.Random(opcode)
    shader = Shader()
    shader.set_field("workgroup_size", (1, 1, 1))
    build = Builder(shader.add_function("main"))
    rows = [(bits, [(operand(rng, t.base, t.bits or bits),) for t in op.inputs]) for bits in wide_sizes(op) * 48]
    if opcode in DIVISIONS:
        rows = [*rows[:16], (64, [(1 << 63,), ((1 << 64) - 1,)]), (64, [(5,), (0,)])]
    rows = [(bits, values) for bits, values in rows if not is_undefined(op, bits, values)]
    for number, (bits, values) in enumerate(rows):
        result = build.alu(op, *(build.const(*v, bits=t.bits or bits) for t, v in zip(op.inputs, values)))
        build.store_ssbo(build.b2b32(result) if result.bits == 1 else result, 0, 8 * number)
    lowered = nirkit.optimize(shader, "lower-int64")
    for alu in lowered.entrypoint.instructions_of(nirkit.Alu):
        sizes = [(alu.op.output.base, alu.bits), *((t.base, u.value.bits) for t, u in zip(alu.op.inputs, alu.sources))]
        assert "pack" in alu.opcode or all(base == "float" or bits < 64 for base, bits in sizes), alu
    case = {"buffers": {"0.0": {"type": "uint32", "data": [0] * 2 * len(rows)}}}
    assert nirkit.run(lowered, case) == nirkit.run(shader, case)


def lowered_division(opcode, divisor, bits):
    """The dividend, and what replaces its division."""
    build = Builder(Shader().add_function("main"))
    x = build.undefined(bits)
    user = build.use(build.alu(opcode, x, divisor))
    divide_by_constants(build.function)
    assert not list(build.function.instructions(*DIVISIONS))
    return x, user.sources[0].value


def computed(result, x, given, constant, apply):
    @functools.cache
    def value_of(instr):
        if instr is x:
            return given
        if isinstance(instr, Const):
            return constant(instr.values[0])
        return apply(instr, *(value_of(use.value) for use in instr.sources))

    return value_of(result)


@pytest.mark.parametrize("opcode", DIVISIONS)
def test_every_division_of_bytes(opcode):
    every = tuple(range(256))

    def fold(alu, *sources):
        return evaluate(alu.op, alu.operation_bits, sources, 256)

    for divisor in every:
        x, result = lowered_division(opcode, divisor, 8)
        wanted = evaluate(OPS[opcode], 8, [every, (divisor,) * 256], 256)
        assert tuple(computed(result, x, every, lambda bits: (bits,) * 256, fold)) == tuple(wanted), divisor


def on_integers(alu, a, b=None, c=None):
    """Whole numbers, in which a product with a constant is linear and so easy; as bit vectors it is not."""
    size = 1 << alu.operation_bits

    def signed(value):
        if isinstance(value, int):
            return as_signed(value, alu.operation_bits)
        return z3.If(value < size // 2, value, value - size)

    meanings = {
        "iadd": lambda: a + b,
        "isub": lambda: a - b,
        "ineg": lambda: -a,
        "imul": lambda: a * b,
        "iand": lambda: a % (b + 1),  # always with a run of low bits
        "ushr": lambda: a / (1 << b),
        "ishr": lambda: signed(a) / (1 << b),
        "umul_high": lambda: a * b / size,
        "imul_high": lambda: signed(a) * signed(b) / size,
        "bcsel": lambda: z3.If(a, b, c),
    }
    if alu.bits == 1:
        return a == b if alu.opcode == "ieq" else signed(a) < signed(b)
    return meanings[alu.opcode]() % size


@pytest.mark.parametrize("bits", (16, 32, 64))
@pytest.mark.parametrize("opcode", ("udiv", "idiv"))
def test_the_solver_proves_wider_quotients(opcode, bits):
    size = 1 << bits
    for divisor in (3, 7, 10, 16, 641, size // 2 - 1, size // 2, size - 7, size - 1):
        x, result = lowered_division(opcode, divisor, bits)
        dividend = z3.Int("x")
        wanted = dividend / divisor
        if opcode == "idiv":
            number, by = z3.If(dividend < size // 2, dividend, dividend - size), as_signed(divisor, bits)
            quotient = z3.If(number < 0, -(-number / abs(by)), number / abs(by)) * (1 if by > 0 else -1)
            wanted = z3.If(quotient == size // 2, 0, quotient % size)
        solver = z3.Solver()
        solver.add(dividend >= 0, dividend < size, computed(result, x, dividend, int, on_integers) != wanted)
        assert solver.check() == z3.unsat, divisor

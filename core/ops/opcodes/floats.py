"""Floating-point arithmetic whose result is exact or correctly rounded."""

from __future__ import annotations

import math
import operator
from functools import partial

from nirkit.core.ops.alu import EXACTNESS, FLOAT, FLOAT32, INFINITY, INT32, NAN, SPECIALS, AluOp, Fold
from nirkit.core.ops.formula import (
    Number,
    clamp,
    copysign,
    divide,
    flushed,
    fused_multiply_add,
    maximum,
    minimum,
    rounded,
    select,
    square_root,
    whole,
)
from nirkit.core.ops.machine_math import SMALLEST_NORMAL
from nirkit.core.ops.opcodes.shapes import binary, commutative, same, ternary, unary


def _sign(a: Number) -> Number:
    return select(a != a, 0.0, select(a, copysign(1.0, a), a))


def _multiply_add(bits: int, a: Number, b: Number, c: Number) -> Number:
    return rounded(a * b, bits) + c


def _multiply_zero_wins(a: Number, b: Number) -> Number:
    return select((a == 0) | (b == 0), 0.0, a * b)


def _multiply_add_zero_wins(a: Number, b: Number, c: Number) -> Number:
    return rounded(_multiply_zero_wins(a, b), 32) + c


def _fused_zero_wins(a: Number, b: Number, c: Number) -> Number:
    return select((a == 0) | (b == 0), 0.0 + c, fused_multiply_add(32, a, b, c))


def _scales_too_far(bits: int, a: float, exponent: int) -> bool:
    return not math.isfinite(a) or math.frexp(a)[1] + exponent > {16: 16, 32: 128, 64: 1024}[bits]


def _scale(bits: int, a: float, exponent: int) -> float:
    # Mesa scales halves as singles, so their denormals and overflows are not flushed.
    bits = max(bits, 32)
    try:
        scaled = rounded(math.ldexp(a, exponent), bits)
    except OverflowError:
        scaled = math.inf
    return scaled if SMALLEST_NORMAL[bits] <= abs(scaled) < math.inf else math.copysign(0, a)


def _quantize(a: Number) -> Number:
    return rounded(flushed(a, 16), 16, "even")


def _bound(name: str, doc: str, pick: Fold) -> AluOp:
    return commutative(name, FLOAT, doc, pick, associative=True, widens=True, float_flags=SPECIALS)


FLOATS = (
    unary("fneg", FLOAT, "Flips the sign.", operator.neg, widens=True),
    unary("fabs", FLOAT, "Clears the sign.", abs, widens=True),
    unary(
        "fsign",
        FLOAT,
        "1 or -1 by the sign; a zero stays as it is and NaN gives 0.",
        _sign,
        widens=True,
        unspecified=lambda a: a != a,
    ),
    unary("fcanonicalize", FLOAT, "The same number, flushed if the shader's mode flushes denormals.", same),
    commutative("fadd", FLOAT, "a + b.", operator.add, inexact_associative=True, widens=True),
    binary("fsub", FLOAT, "a - b.", operator.sub, widens=True),
    commutative("fmul", FLOAT, "a * b.", operator.mul, inexact_associative=True, widens=True),
    commutative("fmulz", FLOAT32, "a * b, but +0 if either is zero.", _multiply_zero_wins, inexact_associative=True),
    commutative(
        "fmul_rtz",
        FLOAT32,
        "a * b, rounded toward zero.",
        lambda a, b: rounded(rounded(a, 64) * b, 32, "zero"),
        inexact_associative=True,
    ),
    binary("fdiv", FLOAT, "a / b.", divide, widens=True),
    unary("frcp", FLOAT, "1 / a.", partial(divide, 1.0), widens=True),
    unary("fsqrt", FLOAT, "The square root.", square_root, widens=True),
    ternary("ffma", FLOAT, "a * b + c, rounded once.", fused_multiply_add, commutative=True),
    ternary("fmad", FLOAT, "a * b + c, with the product rounded first.", _multiply_add, commutative=True),
    ternary(
        "ffma_weak",
        FLOAT,
        "a * b + c, fused or not as the driver likes.",
        fused_multiply_add,
        commutative=True,
        approximate=True,
        widens=True,
    ),
    ternary("ffmaz", FLOAT32, "As ffma, but a zero factor makes the product +0.", _fused_zero_wins, commutative=True),
    ternary(
        "fmadz", FLOAT32, "As fmad, but a zero factor makes the product +0.", _multiply_add_zero_wins, commutative=True
    ),
    _bound("fmin", "The smaller; a number beats NaN, and -0 is below +0.", minimum),
    _bound("fmax", "The larger; a number beats NaN, and +0 is above -0.", maximum),
    unary("fsat", FLOAT, "Clamps to [0, 1]; NaN gives 0.", lambda a: clamp(a, 0.0, 1.0), widens=True),
    unary("fsat_signed", FLOAT, "Clamps to [-1, 1]; NaN gives -1.", lambda a: clamp(a, -1.0, 1.0), widens=True),
    unary("fclamp_pos", FLOAT, "Replaces a negative number or NaN with 0.", lambda a: maximum(a, 0.0), widens=True),
    unary("ffloor", FLOAT, "Rounds down to a whole number.", lambda a: whole(a, "down"), widens=True),
    unary("fceil", FLOAT, "Rounds up to a whole number.", lambda a: whole(a, "up"), widens=True),
    unary("ftrunc", FLOAT, "Rounds toward zero to a whole number.", lambda a: whole(a, "zero"), widens=True),
    unary(
        "fround_even",
        FLOAT,
        "Rounds to the nearest whole number, ties to even.",
        lambda a: whole(a, "even"),
        widens=True,
    ),
    unary("ffract", FLOAT, "a - floor(a).", lambda a: a - whole(a, "down"), widens=True),
    unary("fquantize2f16", FLOAT32, "Rounds to what a half can hold, with its denormals flushed.", _quantize),
    AluOp(
        "frexp_sig",
        (FLOAT,),
        FLOAT,
        "The significand, scaled to a magnitude in [0.5, 1).",
        fold=lambda a: math.frexp(a)[0],
    ),
    AluOp(
        "frexp_exp",
        (FLOAT,),
        INT32,
        "The power of two that goes with frexp_sig.",
        fold=lambda a: math.frexp(a)[1],
        float_flags=EXACTNESS | INFINITY | NAN,
    ),
    AluOp(
        "ldexp",
        (FLOAT, INT32),
        FLOAT,
        "a * 2**b; Mesa folds a result that is not normal to zero.",
        fold=_scale,
        unspecified=_scales_too_far,
    ),
)

"""Floating-point functions and formulas whose last bits differ from one GPU to the next.

The semantics are those of Mesa's constant folder, which works in single precision for halves too.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial, reduce

from nirkit.core.ops.alu import FLOAT, FLOAT16, AluOp, AluType, Fold
from nirkit.core.ops.formula import Number, divide, fused_multiply_add, rounded, square_root, whole
from nirkit.core.ops.machine_math import INVALID, Rounding
from nirkit.core.ops.machine_math import rounded as nearest
from nirkit.core.ops.opcodes.shapes import VECTOR_SIZES

_TURN = 6.2831853  # as short as Mesa's


def _step(bits: int, value: Number) -> Number:
    """A value in the precision of intermediate results."""
    return rounded(value, max(bits, 32))


def _periodic(function: Callable[[float], float], bits: int, angle: float) -> float:
    return INVALID if math.isinf(angle) else nearest(function(angle), max(bits, 32))


def _of_turns(function: Callable[[float], float], turns: float) -> float:
    return _periodic(function, 32, nearest(turns * _TURN, 32))


def _exp2(a: float) -> float:
    return math.inf if a >= 128 else nearest(math.exp2(nearest(a, 32)), 32)


def _log2(a: float) -> float:
    a = nearest(a, 32)
    if a == 0:
        return -math.inf
    return math.nan if a < 0 else nearest(math.log2(a), 32)


def _power(bits: int, base: float, exponent: float) -> float:
    try:
        return nearest(math.pow(base, exponent), max(bits, 32))
    except (OverflowError, ValueError):
        if base < 0 and not exponent.is_integer():
            return INVALID
        return math.copysign(math.inf, base if exponent % 2 == 1 else 1)


def _reciprocal_root(bits: int, a: Number) -> Number:
    return divide(1.0, square_root(_step(bits, a)))


def _remainder(toward: Rounding, bits: int, a: Number, b: Number) -> Number:
    a = _step(bits, a)
    return a - _step(bits, b) * whole(rounded(divide(a, b), 32), toward)  # a single even for doubles, as in Mesa


def _blend(bits: int, a: Number, b: Number, weight: Number) -> Number:
    weight = _step(bits, weight)
    return a * (1 - weight) + b * weight


def _sum(bits: int, terms: Sequence[Number]) -> Number:
    return reduce(lambda total, term: _step(bits, total) + term, terms)


def _products(bits: int, a: Sequence[Number], b: Sequence[Number]) -> list[Number]:
    return [_step(bits, x) * y for x, y in zip(a, b)]


def _dot(bits: int, a: Sequence[Number], b: Sequence[Number]) -> Number:
    return _sum(bits, _products(bits, a, b)[::-1])  # Mesa adds from the last component


def _homogeneous_dot(bits: int, a: Sequence[Number], b: Sequence[Number]) -> Number:
    return _sum(bits, [*_products(bits, a, b), b[3]])


def _half_dot_add(a: Sequence[Number], b: Sequence[Number], total: Number) -> Number:
    for x, y in zip(a, b):
        total = fused_multiply_add(32, x, y, total)
    return total


def _function(name: str, arity: int, doc: str, fold: Fold) -> AluOp:
    """One that the primitives cannot express."""
    return AluOp(name, (FLOAT,) * arity, FLOAT, doc, fold=fold, approximate=True, widens=True)


def _formula(name: str, arity: int, doc: str, meaning: Fold) -> AluOp:
    return AluOp(name, (FLOAT,) * arity, FLOAT, doc, meaning=meaning, approximate=True, widens=True)


def _reduction(
    name: str,
    inputs: tuple[AluType, ...],
    doc: str,
    meaning: Fold,
    *,
    commutative: bool = False,
    components: int = 1,
    steps: tuple[str, str] | None = None,
) -> AluOp:
    output = FLOAT.vec(components)
    return AluOp(
        name, inputs, output, doc, commutative, meaning=meaning, approximate=True, widens=bool(steps), reduction=steps
    )


def _dot_products(suffix: str, components: int, note: str) -> tuple[AluOp, ...]:
    declare = partial(_reduction, components=components)
    return (
        *(
            declare(
                f"fdot{n}{suffix}",
                (FLOAT.vec(n),) * 2,
                f"The dot product of two {n}-vectors{note}.",
                _dot,
                commutative=True,
                steps=("fmul", "fadd") if components == 1 else None,
            )
            for n in VECTOR_SIZES
        ),
        declare(f"fdph{suffix}", (FLOAT.vec(3), FLOAT.vec(4)), f"dot(a, b.xyz) + b.w{note}.", _homogeneous_dot),
    )


APPROXIMATIONS = (
    _formula("frsq", 1, "1 / sqrt(a).", _reciprocal_root),
    _function("fexp2", 1, "2**a, in at most single precision.", _exp2),
    _function("flog2", 1, "The logarithm to base 2, in at most single precision.", _log2),
    _function("fpow", 2, "a**b.", _power),
    _function("fsin", 1, "The sine of an angle in radians.", partial(_periodic, math.sin)),
    _function("fcos", 1, "The cosine of an angle in radians.", partial(_periodic, math.cos)),
    _function("fsin_normalized_2_pi", 1, "The sine of an angle in whole turns.", partial(_of_turns, math.sin)),
    _function("fcos_normalized_2_pi", 1, "The cosine of an angle in whole turns.", partial(_of_turns, math.cos)),
    _formula("fmod", 2, "a - b * floor(a / b), which has the sign of b.", partial(_remainder, "down")),
    _formula("frem", 2, "a - b * trunc(a / b), which has the sign of a.", partial(_remainder, "zero")),
    _formula("flrp", 3, "Blends from a to b as c goes from 0 to 1.", _blend),
    *(
        _reduction(f"fsum{n}", (FLOAT.vec(n),), f"The sum of {n} components.", _sum, steps=("", "fadd"))
        for n in (2, 3, 4)
    ),
    *_dot_products("", 1, ""),
    *_dot_products("_replicated", 0, ", in every component"),
    _reduction(
        "f16dot2_fadd",
        (FLOAT16.vec(2), FLOAT16.vec(2), FLOAT.vec(1)),
        "Adds c to the dot product of two pairs of halves.",
        _half_dot_add,
        commutative=True,
    ),
)

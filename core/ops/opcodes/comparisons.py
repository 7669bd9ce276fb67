"""Comparisons, and the selections that act on them."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence
from functools import reduce

from nirkit.core.ops.alu import (
    BOOL1,
    BOOL32,
    FLOAT,
    FLOAT32,
    INFINITY,
    INT,
    INT32,
    NAN,
    SPECIALS,
    UINT,
    UINT32,
    AluOp,
    AluType,
    Fold,
)
from nirkit.core.ops.formula import Number, rounded, select
from nirkit.core.ops.machine_math import SMALLEST_NORMAL
from nirkit.core.ops.opcodes.shapes import VECTOR_SIZES, binary, commutative, ternary


def _unordered(a: Number, b: Number) -> Number:
    return (a != a) | (b != b)


def _less_or_greater(a: Number, b: Number) -> Number:
    return (a < b) | (a > b)


def _not(relation: Fold) -> Fold:
    return lambda a, b: relation(a, b) == 0


def all_equal(a: Sequence[Number], b: Sequence[Number]) -> Number:
    return reduce(operator.and_, map(operator.eq, a, b))


any_unequal = _not(all_equal)


def _select_on(name: str, kind: AluType, when: str, test: Fold) -> AluOp:
    """A selection that tests a number."""
    noun, flags = ("float", SPECIALS) if kind.base == "float" else ("integer", frozenset())
    doc = f"b if the {noun} a is {when}, else c."
    return ternary(name, kind, doc, lambda a, b, c: select(test(a, 0), b, c), selection=True, float_flags=flags)


def _is_normal(bits: int, a: Number) -> Number:
    bits = max(bits, 32)  # Mesa tests a half after widening it
    return (abs(rounded(a, bits)) >= SMALLEST_NORMAL[bits]) & _is_finite(a)


def _is_finite(a: Number) -> Number:
    return abs(a) < math.inf


_RELATIONS: tuple[tuple[str, AluType, str, Fold, bool], ...] = (
    ("flt", FLOAT, "a < b", operator.lt, False),
    ("fge", FLOAT, "a >= b", operator.ge, False),
    ("feq", FLOAT, "a == b", operator.eq, True),
    ("fneu", FLOAT, "a != b, or either is NaN", operator.ne, True),
    ("fltu", FLOAT, "a < b, or either is NaN", _not(operator.ge), False),
    ("fgeu", FLOAT, "a >= b, or either is NaN", _not(operator.lt), False),
    ("fequ", FLOAT, "a == b, or either is NaN", _not(_less_or_greater), True),
    ("fneo", FLOAT, "a != b, and neither is NaN", _less_or_greater, True),
    ("funord", FLOAT, "either is NaN", _unordered, True),
    ("ford", FLOAT, "neither is NaN", _not(_unordered), True),
    ("ilt", INT, "a < b, as signed numbers", operator.lt, False),
    ("ige", INT, "a >= b, as signed numbers", operator.ge, False),
    ("ieq", INT, "a == b", operator.eq, True),
    ("ine", INT, "a != b", operator.ne, True),
    ("ult", UINT, "a < b, as unsigned numbers", operator.lt, False),
    ("uge", UINT, "a >= b, as unsigned numbers", operator.ge, False),
)

_VECTOR_RELATIONS = (
    ("all_fequal", FLOAT, "all {} pairs of floats are equal", all_equal, ("feq", "iand")),
    ("any_fnequal", FLOAT, "any of {} pairs of floats differ", any_unequal, ("fneu", "ior")),
    ("all_iequal", INT, "all {} pairs of integers are equal", all_equal, ("ieq", "iand")),
    ("any_inequal", INT, "any of {} pairs of integers differ", any_unequal, ("ine", "ior")),
)


def _size_in_name(boolean: AluType) -> str:
    return "" if boolean.bits == 1 else str(boolean.bits)


def _whether(claim: str, boolean: AluType) -> str:
    return f"Whether {claim}." if boolean.bits == 1 else f"Whether {claim}: {boolean.bits} ones or zeros."


def _compare(
    name: str,
    kind: AluType,
    boolean: AluType,
    claim: str,
    meaning: Fold,
    symmetric: bool,
    reduction: tuple[str, str] | None = None,
) -> AluOp:
    flags = INFINITY | NAN if kind.base == "float" else None
    return AluOp(
        name,
        (kind, kind),
        boolean,
        _whether(claim, boolean),
        symmetric,
        meaning=meaning,
        float_flags=flags,
        widens=not reduction,
        reduction=reduction,
    )


def boolean_operations(boolean: AluType) -> tuple[AluOp, ...]:
    """The comparisons that give booleans of one size, and the selection that takes them."""
    size = _size_in_name(boolean)
    select_doc = f"b if the {boolean.bits}-bit boolean a is true, else c."
    return (
        *(
            _compare(f"{name}{size}", kind, boolean, claim, meaning, symmetric)
            for name, kind, claim, meaning, symmetric in _RELATIONS
        ),
        *(
            _compare(
                f"b{size}{name}{n}", kind.vec(n), boolean.vec(1), claim.format(n), meaning, True, (each + size, join)
            )
            for name, kind, claim, meaning, (each, join) in _VECTOR_RELATIONS
            for n in VECTOR_SIZES
        ),
        AluOp(f"b{size}csel", (boolean, UINT, UINT), UINT, select_doc, meaning=select, selection=True),
    )


def bit_tests(boolean: AluType) -> tuple[AluOp, ...]:
    size = _size_in_name(boolean)
    is_set, is_clear = (_whether(f"bit b of a is {state}, b taken modulo the size", boolean) for state in "10")
    return (
        AluOp(f"bitnz{size}", (UINT, UINT32), boolean, is_set, meaning=lambda bits, a, b: a >> b % bits & 1),
        AluOp(f"bitz{size}", (UINT, UINT32), boolean, is_clear, meaning=lambda bits, a, b: ~a >> b % bits & 1),
    )


COMPARISONS = (
    *boolean_operations(BOOL1),
    *boolean_operations(BOOL32),
    *bit_tests(BOOL1),
    AluOp("fisnormal", (FLOAT,), BOOL1, "Whether a is finite, and neither zero nor denormal.", meaning=_is_normal),
    AluOp("fisfinite", (FLOAT,), BOOL1, _whether("a is neither infinite nor NaN", BOOL1), meaning=_is_finite),
    AluOp("fisfinite32", (FLOAT,), BOOL32, _whether("a is neither infinite nor NaN", BOOL32), meaning=_is_finite),
    binary("slt", FLOAT, "1.0 if a < b, else 0.0.", operator.lt, float_flags=SPECIALS),
    binary("sge", FLOAT, "1.0 if a >= b, else 0.0.", operator.ge, float_flags=SPECIALS),
    commutative("seq", FLOAT, "1.0 if a == b, else 0.0.", operator.eq, float_flags=SPECIALS),
    commutative("sne", FLOAT, "1.0 if a != b or either is NaN, else 0.0.", operator.ne, float_flags=SPECIALS),
    _select_on("fcsel", FLOAT32, "not zero", operator.ne),
    _select_on("fcsel_gt", FLOAT32, "above zero", operator.gt),
    _select_on("fcsel_ge", FLOAT32, "at least zero", operator.ge),
    _select_on("i32csel_gt", INT32, "above zero", operator.gt),
    _select_on("i32csel_ge", INT32, "at least zero", operator.ge),
    _select_on("icsel_eqz", INT, "zero", operator.eq),
)

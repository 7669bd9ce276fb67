"""Float computations that give the very same number as a shorter one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from nirkit.core.numbers import as_float
from nirkit.core.ops.float_controls import PLAIN
from nirkit.semantics.symbolic.terms import Term

if TYPE_CHECKING:
    from nirkit.semantics.symbolic.arithmetic import Operation

_NEUTRAL = {"fadd": 0.0, "fsub": 0.0, "fmul": 1.0}  # with either sign, this operand leaves the other's size as it is


def is_alu(term: Term, name: str) -> bool:
    return term.kind == "alu" and term.detail.op.name == name


def _is_as_strict(term: Term, user: Operation) -> bool:
    """Whether it keeps all that its user must, so that no freedom goes unseen if it is left out."""
    return term.kind == "alu" and term.detail.flags >= user.flags and term.detail.controls == user.controls == PLAIN


def _of_the_same_size(term: Term) -> Term | None:
    """The operand of a step such as `-x`, `0 - x` or `x * 1`."""
    name = term.detail.op.name
    if name in ("fneg", "fabs"):
        return term.arguments[0]
    if name in _NEUTRAL:
        for constant, other in (term.arguments, term.arguments[::-1]):
            if constant.kind == "constant" and abs(as_float(constant.detail, constant.bits)) == _NEUTRAL[name]:
                return other
    return None


def without_sign(term: Term, user: Operation) -> Term:
    """The simplest term of which `user`, an `fabs`, gives the same."""
    while _is_as_strict(term, user) and (inner := _of_the_same_size(term)):
        term = inner
    return term


def fraction_of(operation: Operation, a: Term, b: Term) -> Term | None:
    """The `x` of `x - floor(x)` or of `x + -floor(x)`."""
    if operation.op.name == "fsub":
        differences = [(a, b)]
    else:
        negations = [(x, y) for x, y in ((a, b), (b, a)) if is_alu(y, "fneg") and _is_as_strict(y, operation)]
        differences = [(x, y.arguments[0]) for x, y in negations]
    for number, floor in differences:
        if is_alu(floor, "ffloor") and floor.arguments[0] is number and _is_as_strict(floor, operation):
            return number
    return None

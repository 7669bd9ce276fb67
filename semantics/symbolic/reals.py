"""Telling that two float computations are one polynomial, which an instruction that is not exact may be rewritten as.

A polynomial is known by its value at a random point, modulo a prime of 128 bits. A second value takes every sign as
positive. Where that agrees too, neither form has terms that cancel and the other lacks, so their errors are alike.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from hashlib import blake2b
from typing import NamedTuple

from nirkit.core.numbers import as_float
from nirkit.core.ops.alu import AluOp
from nirkit.core.ops.definition import definition_of
from nirkit.core.ops.float_controls import PLAIN
from nirkit.core.ops.formula import Formula
from nirkit.semantics.symbolic.terms import Term, reachable

_PRIME = 2**128 - 159


class Real(NamedTuple):
    signed: int
    unsigned: int
    lost: frozenset[int] = frozenset()  # the factors that were multiplied by zero: one that is infinite gives NaN

    def may_become(self, other: Real) -> bool:
        return (self.signed, self.unsigned) == (other.signed, other.unsigned) and other.lost <= self.lost


Polynomial = Callable[[Sequence[Real]], Real]  # of the components of an instruction's sources, in a row


def _sum(a: Real, b: Real) -> Real:
    return Real((a.signed + b.signed) % _PRIME, (a.unsigned + b.unsigned) % _PRIME, a.lost | b.lost)


def _product(a: Real, b: Real) -> Real:
    unsigned, lost = a.unsigned * b.unsigned % _PRIME, a.lost | b.lost
    if not unsigned:
        lost |= {factor.unsigned for factor in (a, b) if factor.unsigned}
    return Real(a.signed * b.signed % _PRIME, unsigned, lost)


def _negated(a: Real) -> Real:
    return Real(-a.signed % _PRIME, a.unsigned, a.lost)


def _unknown(name: object) -> Real:
    number = int.from_bytes(blake2b(repr(name).encode(), digest_size=16).digest(), "little")
    return Real(number, number)


def _function(name: str, a: Real) -> Real:
    """An unknown of its own for each polynomial that it is applied to."""
    return _unknown((name, a.signed, a.unsigned))._replace(lost=a.lost)


def _quotient(a: Real, b: Real) -> Real:
    """Nothing cancels against a divisor, which may be zero."""
    return _product(a, _function("reciprocal", b))


def _number(value: float) -> Real:
    numerator, denominator = value.as_integer_ratio()
    scale = pow(denominator, -1, _PRIME)
    return Real(numerator * scale % _PRIME, abs(numerator) * scale % _PRIME)


_STEPS: dict[str, Callable[..., Real]] = {
    "+": _sum,
    "-": lambda a, b: _sum(a, _negated(b)),
    "*": _product,
    "divide": _quotient,
    "square_root": lambda a: _function("root", a),
    "negate": _negated,
    "fused_multiply_add": lambda a, b, c: _sum(_product(a, b), c),
    "rounded": lambda a: a,
}


def real_of(term: Term) -> Real:
    reals = term.terms.reals
    if term not in reals and is_polynomial(term):
        for part in reachable([term], lambda part: part in reals or not is_polynomial(part)):
            reals[part] = _step(part, reals) if part not in reals and is_polynomial(part) else real_of(part)
    if term not in reals:
        value = as_float(term.detail, term.bits) if term.kind == "constant" else math.nan
        reals[term] = _number(value) if math.isfinite(value) else _unknown(term.number)
    found: Real = reals[term]
    return found


def _step(term: Term, reals: Mapping[Term, Real]) -> Real:
    polynomial = polynomial_of(term.detail.op, term.detail.bits)
    assert polynomial
    return polynomial([reals[argument] for argument in term.arguments])


def is_polynomial(term: Term) -> bool:
    """Whether it is one that may be computed in any other way, since it need keep nothing."""
    if term.kind != "alu" or term.detail.flags or term.detail.controls != PLAIN:
        return False
    return polynomial_of(term.detail.op, term.detail.bits) is not None


def polynomial_parts(root: Term) -> list[Term]:
    """Its steps and its unknowns, each before its users."""
    return reachable([root], lambda term: not is_polynomial(term))


def real_with(parts: Sequence[Term], replacements: Mapping[Term, Term]) -> Real:
    """The polynomial of these parts, with other terms for some of its unknowns."""
    reals: dict[Term, Real] = {}
    for term in parts:
        reals[term] = _step(term, reals) if is_polynomial(term) else real_of(replacements.get(term, term))
    return reals[parts[-1]]


@cache
def polynomial_of(op: AluOp, bits: int) -> Polynomial | None:
    """None unless the opcode only adds, multiplies, divides and takes roots, on floats of one size."""
    size = op.output.bits or bits
    if any((operand.base, operand.bits or bits) != ("float", size) for operand in (op.output, *op.inputs)):
        return None
    definition = definition_of(op, bits)
    if definition is None or len(definition.values) != 1 or definition.values[0].kind == "input":
        return None
    widths = [operand.components or 1 for operand in op.inputs]

    def compiled(formula: Formula) -> Polynomial | None:
        if formula.float_bits < size:
            return None
        if formula.kind == "input":
            position = sum(widths[: formula.detail[0]]) + formula.detail[1]
            return lambda reals: reals[position]
        if formula.kind == "constant" and math.isfinite(formula.detail):
            constant = _number(formula.detail)
            return lambda reals: constant
        step = _STEPS.get(formula.kind)
        parts = [part for part in map(compiled, formula.arguments) if part]
        if step is None or formula.detail is not None or len(parts) < len(formula.arguments):
            return None
        return lambda reals: step(*[part(reals) for part in parts])

    return compiled(definition.values[0])

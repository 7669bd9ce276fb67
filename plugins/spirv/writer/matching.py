"""Matching a formula against instructions, one component at a time, so that swizzles and narrowing hide nothing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from nirkit import Alu, Const, Instr, IntrinsicCall, Undef, as_float, pattern_of
from nirkit.plugins.spirv.writer.emitter import Scalar, traced


class _Product(NamedTuple):
    """One that no instruction computes: the negation of a product with a constant."""

    factors: tuple[Term, Term]


Term: TypeAlias = "Scalar | int | _Product"  # an `int` is the bits of a constant


def term_of(value: Instr, channel: int) -> Scalar | int:
    value, channel = traced(value, channel)
    return value.constant[channel] if value.constant else (value, channel)


def _operands(scalar: Scalar) -> list[list[Scalar | int]]:
    """For each source, the components that this one is computed from."""
    instr, channel = scalar
    if isinstance(instr, Alu):
        is_each = instr.op.per_component
        return [
            [term_of(u.value, at) for at in ([u.channels[channel]] if is_each else u.channels)] for u in instr.sources
        ]
    return [[term_of(use.value, channel)] for use in instr.sources]


@cache
def _depth(pattern: Instr) -> int:
    return 1 + max((_depth(use.value) for use in pattern.sources), default=0)


class Match:
    """A pattern is instructions too, whose undefined values stand for the formula's operands."""

    def __init__(self, root: Instr) -> None:
        self._root = root
        self.bound: dict[Scalar, Term] = {}

    def matches(self, pattern: Scalar | int, term: Term) -> bool:
        """If the match fails, its bindings are undone."""
        if isinstance(pattern, int):
            return pattern == term
        if pattern in self.bound:
            return self.bound[pattern] == term
        instr, count = pattern[0], len(self.bound)
        if isinstance(instr, Undef):
            fits = isinstance(term, int) or (not isinstance(term, _Product) and term[0].bits == instr.bits)
        else:
            fits = any(self._all_match(_operands(pattern), given, count) for given in self._readings(pattern, term))
        if fits:
            self.bound[pattern] = term
        return fits

    def scalar(self, pattern: Scalar) -> Scalar | None:
        """What a part of the pattern has matched. A constant is one that is in no function."""
        term = self.bound.get(pattern)
        if isinstance(term, int):
            return Const(pattern[0].bits, (term,)), 0
        return None if isinstance(term, _Product) else term

    def _all_match(self, patterns: list[list[Scalar | int]], given: Sequence[Sequence[Term]], count: int) -> bool:
        """The deepest first, since a bare operand would match anything."""
        pairs = [pair for ours, theirs in zip(patterns, given) for pair in zip(ours, theirs)]
        pairs.sort(key=lambda pair: 0 if isinstance(pair[0], int) else -_depth(pair[0][0]))
        if all(self.matches(*pair) for pair in pairs):
            return True
        while len(self.bound) > count:
            self.bound.popitem()
        return False

    def _readings(self, pattern: Scalar, term: Term) -> Iterator[Sequence[Sequence[Term]]]:
        """The operands with which the pattern's opcode gives this term. Rules and folding may have respelt it."""
        instr = pattern[0]
        opcode, operands = self._parts(term)
        if opcode == instr.opcode:
            yield operands
            if isinstance(instr, Alu) and instr.op.commutative:
                yield [operands[1], operands[0], *operands[2:]]
        sign = 1 << instr.bits - 1
        last = operands[-1][0] if operands else None
        if instr.opcode == "fneg" and isinstance(term, int):
            yield [[term ^ sign]]
        elif instr.opcode == "fneg" and opcode == "fmul" and isinstance(last, int):
            yield [[_Product((operands[0][0], last ^ sign))]]
        elif instr.opcode == "fsub":
            if opcode == "fadd" and isinstance(last, int):
                yield [operands[0], [last ^ sign]]
            subtrahend = _operands(pattern)[1][0]
            known = subtrahend if isinstance(subtrahend, int) else self.bound.get(subtrahend)
            if isinstance(term, int) and isinstance(known, int):
                yield [[pattern_of(as_float(term, instr.bits) + as_float(known, instr.bits), instr.bits)], [known]]
            yield [[term], [0]]

    def _parts(self, term: Term) -> tuple[str, Sequence[Sequence[Term]]]:
        if isinstance(term, int):
            return "", []
        if isinstance(term, _Product):
            return "fmul", [[factor] for factor in term.factors]
        instr = term[0]
        # A derivative depends on which invocations run it, so it must not move.
        is_slope = isinstance(instr, IntrinsicCall) and instr.op.derivative and instr.block is self._root.block
        return (instr.opcode, _operands(term)) if isinstance(instr, Alu) or is_slope else ("", [])

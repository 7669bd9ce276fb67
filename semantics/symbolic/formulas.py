"""Terms as Z3's formulas."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import NamedTuple

import z3

from nirkit.core.values.alu_flags import AluFlag
from nirkit.semantics.interface.floats import rounds
from nirkit.semantics.symbolic.alu import Expr, alu_terms, as_bits, as_float
from nirkit.semantics.symbolic.terms import MEMORY, PRODUCT, Term

FALSE, TRUE = z3.BoolVal(False), z3.BoolVal(True)
_ONE, _ZERO = z3.BitVecVal(1, 1), z3.BitVecVal(0, 1)


class Formula(NamedTuple):
    value: Expr
    is_free: Expr = FALSE  # where it may surely be anything
    is_vague: Expr = FALSE  # where it may depend on something that is undefined


def any_of(conditions: Iterable[Expr]) -> Expr:
    kept = [condition for condition in conditions if condition is not FALSE]
    return FALSE if not kept else kept[0] if len(kept) == 1 else z3.Or(kept)


def is_costly(term: Term) -> bool:
    """Whether it takes a circuit that rounds floats."""
    return term.kind == "alu" and rounds(term.detail.op, term.detail.bits)


class Formulas:
    """A term that is not among those to open is an unknown, which no proof can be the worse for."""

    def __init__(self, opened: Collection[Term]) -> None:
        self._opened = opened
        self._found: dict[Term, Formula] = {}
        self._names: dict[object, str] = {}

    def __getitem__(self, term: Term) -> Formula:
        if term not in self._found:
            self._found[term] = self._translate(term)
        return self._found[term]

    def bits(self, term: Term) -> Expr:
        return as_bits(self[term].value)

    def holds(self, term: Term) -> Expr:
        return self[term].value == _ONE

    def unknown(self, name: object, bits: int, *arguments: Expr) -> Expr:
        title = self._names.setdefault(name, f"unknown {len(self._names)}")
        sorts = [argument.sort() for argument in arguments]
        return z3.Function(title, *sorts, z3.BitVecSort(bits))(*arguments) if arguments else z3.BitVec(title, bits)

    def _translate(self, term: Term) -> Formula:
        if term.kind == "constant":
            return Formula(z3.BitVecVal(term.detail, term.bits))
        if term.kind == "undefined":
            return Formula(self.unknown(term, term.bits), TRUE, TRUE)
        if term not in self._opened or term.kind in ("sealed", "variable"):
            return Formula(self.unknown(term, term.bits))
        if term.kind in ("choice", "select"):
            return self._choice(*term.arguments)
        inherited = any_of([self[argument].is_vague for argument in term.arguments if argument.bits != MEMORY])
        if term.kind == "alu":
            value, is_free, is_vague = self.operation(term)
            return Formula(value, is_free, any_of([inherited, is_vague]))
        return Formula(self.loaded(term) if term.kind == "load" else self._on_integers(term), FALSE, inherited)

    def _choice(self, condition: Term, yes: Term, no: Term) -> Formula:
        holds, ours, theirs = self.holds(condition), self[yes], self[no]
        is_mixed = isinstance(ours.value, z3.FPRef) != isinstance(theirs.value, z3.FPRef)
        values = map(as_bits, (ours.value, theirs.value)) if is_mixed else (ours.value, theirs.value)
        is_free, is_vague = (a if a is b else z3.If(holds, a, b) for a, b in zip(ours[1:], theirs[1:]))
        return Formula(z3.If(holds, *values), is_free, any_of([self[condition].is_vague, is_vague]))

    def _on_integers(self, term: Term) -> Expr:
        arguments = [self.bits(argument) for argument in term.arguments]
        if term.kind == "equal":
            return z3.If(arguments[0] == arguments[1], _ONE, _ZERO)
        if term.kind == "sum":
            parts = (part if factor == 1 else part * factor for part, factor in zip(arguments, term.detail[1]))
            return sum(parts, term.detail[0])
        if term.detail == PRODUCT:
            return arguments[0] * arguments[1]
        return self.unknown(term.detail, term.bits, *arguments)

    def loaded(self, term: Term) -> Expr:
        memory, region, offset = term.arguments
        return self.unknown(memory, term.bits, self.bits(region), self.bits(offset))

    def operation(self, term: Term) -> Formula:
        if is_costly(term):
            return Formula(self.unknown(term.detail, term.bits, *map(self.bits, term.arguments)))
        value, undefined = self.computed(term)
        keeps_nan = AluFlag.PRESERVE_NAN in term.detail.flags
        nans = [] if keeps_nan else [z3.fpIsNaN(operand) for operand in self.float_operands(term)]
        return Formula(value, any_of([undefined, *nans]), undefined)

    def computed(self, term: Term) -> tuple[Expr, Expr]:
        """What an ALU term gives, and where that is undefined."""
        op, bits, controls, channel, _ = term.detail
        sources = [[self[part].value for part in source] for source in term.detail.sources(term.arguments)]
        values, undefined, _ = alu_terms(op, bits, sources, 1, controls)
        value = z3.Extract(0, 0, as_bits(values[channel])) if term.bits == 1 else values[channel]
        return value, FALSE if z3.is_false(undefined[channel]) else undefined[channel]

    def float_operands(self, term: Term) -> list[Expr]:
        sources = zip(term.detail.op.inputs, term.detail.sources(term.arguments))
        return [as_float(self[part].value) for kind, source in sources if kind.base == "float" for part in source]

    def differ(self, before: Term, after: Term) -> Expr:
        """No float operation promises which NaN it gives, and only some promise the sign of a zero."""
        ours, theirs = self[before].value, self[after].value
        if not isinstance(ours, z3.FPRef):
            return ours != as_bits(theirs)
        theirs = as_float(theirs)
        is_sign_free = before.kind == "alu" and AluFlag.PRESERVE_SIGNED_ZERO not in before.detail.flags
        is_same = ours == theirs
        return z3.Not(z3.Or(is_same, z3.fpEQ(ours, theirs)) if is_sign_free else is_same)

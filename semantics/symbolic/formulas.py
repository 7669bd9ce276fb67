"""Terms as Z3's formulas, each with where it is undefined."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import NamedTuple

import z3

from nirkit.core.ops.alu import AluOp
from nirkit.core.values.alu_flags import AluFlag
from nirkit.semantics.refinement import rounds, same_float, undefined_float, undefined_when
from nirkit.semantics.symbolic.alu import Expr, alu_terms, as_bits
from nirkit.semantics.symbolic.terms import MEMORY, PRODUCT, Term


class Formula(NamedTuple):
    """Each condition is None where it never holds."""

    value: Expr
    is_undefined: Expr | None = None  # where it may surely be anything
    may_be_undefined: Expr | None = None  # where it depends on something that may


def any_of(conditions: Iterable[Expr | None]) -> Expr | None:
    kept = [condition for condition in conditions if condition is not None]
    return None if not kept else kept[0] if len(kept) == 1 else z3.Or(kept)


def is_costly(term: Term) -> bool:
    """Whether it takes a circuit that rounds floats."""
    return term.kind == "alu" and rounds(term.detail.op, term.detail.bits)


def _holds(test: AluOp, bits: int, *sources: list[Expr]) -> Expr:
    return alu_terms(test, bits, sources).value[0] == 1


class Formulas:
    """A term that is not among those to open is an unknown, which no proof can be the worse for."""

    def __init__(self, context: z3.Context, opened: Collection[Term]) -> None:
        self.context, self._opened = context, opened
        self.limits: list[Expr] = []  # what is known of the inputs
        self.true, self.false = z3.BoolVal(True, context), z3.BoolVal(False, context)
        self._found: dict[Term, Formula] = {}
        self._names: dict[object, str] = {}

    def __getitem__(self, term: Term) -> Formula:
        if term not in self._found:
            self._found[term] = self._translate(term)
            if term.kind == "input" and 0 < term.detail.limit < 1 << term.bits:
                self.limits.append(z3.ULT(self._found[term].value, term.detail.limit))
        return self._found[term]

    def bits(self, term: Term) -> Expr:
        return as_bits(self[term].value)

    def holds(self, term: Term) -> Expr:
        return self[term].value == 1

    def unless(self, condition: Expr | None) -> Expr:
        return self.true if condition is None else z3.Not(condition)

    def unknown(self, name: object, bits: int, *arguments: Expr) -> Expr:
        title = self._names.setdefault(name, f"unknown {len(self._names)}")
        if not arguments:
            return z3.BitVec(title, bits, self.context)
        return z3.Function(title, *[each.sort() for each in arguments], z3.BitVecSort(bits, self.context))(*arguments)

    def _translate(self, term: Term) -> Formula:
        if term.kind == "constant":
            return Formula(z3.BitVecVal(term.detail, term.bits, self.context))
        if term.kind == "undefined":
            return Formula(self.unknown(term, term.bits), self.true, self.true)
        sees_memory = term.kind == "function" and any(argument.bits == MEMORY for argument in term.arguments)
        if term not in self._opened or term.kind in ("convergent", "variable") or sees_memory:
            return Formula(self.unknown(term, term.bits))
        if term.kind in ("choice", "select"):
            return self._choice(*term.arguments)
        inherited = any_of([self[each].may_be_undefined for each in term.arguments if each.bits != MEMORY])
        if term.kind == "alu":
            value, undefined = self.operation(term)
            return Formula(value, undefined, any_of([inherited, undefined]))
        return Formula(self.loaded(term) if term.kind == "load" else self.on_integers(term), None, inherited)

    def _choice(self, condition: Term, yes: Term, no: Term) -> Formula:
        holds, ours, theirs = self.holds(condition), self[yes], self[no]
        is_mixed = isinstance(ours.value, z3.FPRef) != isinstance(theirs.value, z3.FPRef)
        values = map(as_bits, (ours.value, theirs.value)) if is_mixed else (ours.value, theirs.value)
        surely, maybe = (
            a if a is b else z3.If(holds, *(self.false if each is None else each for each in (a, b)))
            for a, b in zip(ours[1:], theirs[1:])
        )
        return Formula(z3.If(holds, *values), surely, any_of([self[condition].may_be_undefined, maybe]))

    def on_integers(self, term: Term) -> Expr:
        arguments = [self.bits(argument) for argument in term.arguments]
        if term.kind == "equal":
            return z3.If(arguments[0] == arguments[1], z3.BitVecVal(1, 1, self.context), 0)
        if term.kind == "sum":
            parts = (part if factor == 1 else part * factor for part, factor in zip(arguments, term.detail[1]))
            return sum(parts, term.detail[0])
        if term.detail == PRODUCT:
            return arguments[0] * arguments[1]
        return self.unknown(term.detail, term.bits, *arguments)

    def loaded(self, term: Term) -> Expr:
        memory, region, offset = term.arguments
        return self.unknown(memory, term.bits, self.bits(region), self.bits(offset))

    def operation(self, term: Term) -> tuple[Expr, Expr | None]:
        """What an ALU term gives, and where that is undefined."""
        op, bits, controls, flags, channel = term.detail
        sources = [[self[part].value for part in source] for source in term.detail.sources(term.arguments)]
        values, undefined, _ = alu_terms(op, bits, sources, 1, controls)
        value = z3.Extract(0, 0, as_bits(values[channel])) if term.bits == 1 else values[channel]
        conditions = [None if z3.is_false(undefined[channel]) else undefined[channel]]
        if test := undefined_when(op):
            conditions.append(_holds(test, bits, *sources))
        for kind, parts in zip((*op.inputs, op.output), (*sources, [value])):
            if kind.base == "float" and (test := undefined_float(op, bits, kind.bits or bits, flags, controls)):
                conditions += [_holds(test, 32, [part]) for part in parts]
        return value, any_of(conditions)

    def differ(self, before: Term, after: Term) -> Expr:
        ours, theirs = self[before].value, self[after].value
        if not isinstance(ours, z3.FPRef):
            return ours != as_bits(theirs)
        keeps_signed_zero = before.kind != "alu" or AluFlag.PRESERVE_SIGNED_ZERO in before.detail.flags
        return z3.Not(_holds(same_float(before.bits, keeps_signed_zero), 32, [ours], [theirs]))

"""Looking for the rare inputs on which two shaders part. What is found is only a suspicion until it has been run."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

import z3

from nirkit.core.ops.definition import definition_of
from nirkit.core.values.alu_flags import AluFlag
from nirkit.semantics.interface.places import word_name
from nirkit.semantics.symbolic.alu import Expr, as_bits
from nirkit.semantics.symbolic.flow import Flow
from nirkit.semantics.symbolic.formulas import FALSE, Formula, Formulas, any_of, is_costly
from nirkit.semantics.symbolic.instructions import SEEN, SYSTEM
from nirkit.semantics.symbolic.loops import Claim
from nirkit.semantics.symbolic.matching import Matcher
from nirkit.semantics.symbolic.memories import Space, layer_of, load
from nirkit.semantics.symbolic.places import memory_name
from nirkit.semantics.symbolic.proof import events_by_name, memories_at
from nirkit.semantics.symbolic.solver import Solver, solve
from nirkit.semantics.symbolic.terms import MEMORY, Term, reachable

_EFFORT = 3_000_000  # for all the claims of a comparison together
_MOST_CLAIMS, _MOST_TERMS, _MOST_COSTLY = 24, 400, 3
_LARGEST_INDEX = 1 << 16  # of a workgroup, or into an array of no fixed length


class Suspicion(NamedTuple):
    words: dict[str, int]  # by the name of their place
    system_values: dict[tuple[str, int], int]  # by name and channel


class _Concrete(Formulas):
    """Formulas over the words of the memories that a case can give. Two buffers are taken to lie apart."""

    def __init__(self, opened: Collection[Term]) -> None:
        super().__init__(opened)
        self.words: list[tuple[Space, Expr, Expr, Expr]] = []  # each with its region and its offset
        self.wishes: list[Expr] = []

    def _on_integers(self, term: Term) -> Expr:
        return self.bits(term.arguments[0]) if term.detail == SEEN else super()._on_integers(term)

    def operation(self, term: Term) -> Formula:
        value, undefined = self.computed(term)
        floats = [*self.float_operands(term), *[value] * isinstance(value, z3.FPRef)]
        tests = ((z3.fpIsNaN, AluFlag.PRESERVE_NAN), (z3.fpIsInf, AluFlag.PRESERVE_INF), (z3.fpIsSubnormal, None))
        specials = [test(number) for test, flag in tests if flag not in term.detail.flags for number in floats]
        definition = definition_of(*term.detail[:3])
        if undefined is not FALSE and z3.is_bv(value) and definition and not definition.still_folds:
            value = z3.If(undefined, 0, value)  # as a run has it
        return Formula(value, is_vague=any_of([undefined, *specials]))

    def loaded(self, term: Term) -> Expr:
        memory, region, offset = term.arguments
        self.wishes.append(self.bits(offset) & min(term.bits // 8 or 4, 4) - 1 == 0)
        return self._read(memory, region, offset, term.bits, {})

    def _read(self, memory: Term, region: Term, offset: Term, bits: int, found: dict[Term, Expr]) -> Expr:
        if memory in found:
            return found[memory]
        if memory.kind in ("choice", "select"):
            condition, *arms = memory.arguments
            value = z3.If(self.holds(condition), *(self._read(arm, region, offset, bits, found) for arm in arms))
        elif layer := layer_of(memory):
            value = self._read(layer.below, region, offset, bits, found)
            if (layer.region.bits, layer.anchor.bits) == (region.bits, offset.bits):
                is_here, distance = self.bits(layer.region) == self.bits(region), self.bits(offset - layer.anchor)
                for (start, size), written in layer.cells.items():
                    value = (
                        z3.If(z3.And(is_here, distance == start), self.bits(written), value) if size == bits else value
                    )
        else:
            value = self._unwritten(memory, self.bits(region), self.bits(offset), bits)
        found[memory] = value
        return value

    def _unwritten(self, memory: Term, region: Expr, offset: Expr, bits: int) -> Expr:
        name = memory.detail if isinstance(memory.detail, Space) else memory  # a barrier changes nothing in a run
        words = []
        for start in ((offset & ~3) + 4 * n for n in range(max(bits // 32, 1))):
            words.append(self.unknown(name, 32, region, start))
            self.words += [(name, region, start, words[-1])] if isinstance(name, Space) else []
        if bits >= 32:
            return z3.Concat(*reversed(words)) if bits > 32 else words[0]
        return z3.Extract(bits - 1, 0, z3.LShR(words[0], z3.Extract(31, 0, offset & 3) * 8))


def _cells(space: Space, before: Term, after: Term, guard: Term) -> Iterator[Claim]:
    """The two memories at each address that one of them writes."""
    for memory in reachable((before, after), lambda term: term.bits != MEMORY):
        if layer := layer_of(memory):
            for cell in layer.cells:
                yield Claim(*(load(side, layer.address(cell), cell[1], False) for side in (before, after)), guard)  # type: ignore[call-arg]


def _claims(before: Flow, after: Flow) -> Iterator[Claim]:
    true, false = before.terms.true, before.terms.false
    for our_events, their_events, spaces in events_by_name(before, after):
        for ours, theirs in zip_longest(our_events, their_events):
            yield Claim(ours.guard if ours else false, theirs.guard if theirs else false, true)
            if not (ours and theirs):
                continue
            guard = ours.guard & theirs.guard
            yield from (
                Claim(a, b, guard) for a, b in zip(ours.operands, theirs.operands) if a.bits == b.bits != MEMORY
            )
            for space, a, b in zip(spaces, memories_at(ours, before, spaces), memories_at(theirs, after, spaces)):
                yield from _cells(space, a, b, guard) if a is not b else ()


def _is_system_value(term: Term) -> bool:
    return term.kind == "function" and isinstance(term.detail, tuple) and term.detail[0] == SYSTEM


def _question(claim: Claim, before: Flow, used: set[Term]) -> tuple[Expr, _Concrete]:
    costly = {term for term in used if is_costly(term)}
    formulas = _Concrete(used if len(costly) <= _MOST_COSTLY else used - costly)
    parts = [formulas.differ(claim.before, claim.after), z3.Not(formulas[claim.before].is_vague)]
    parts += [formulas.holds(claim.guard), formulas.holds(before.ends)]
    for guard, index, length in before.indices:
        if index in used and guard in used | {before.terms.true}:
            parts.append(z3.Implies(formulas.holds(guard), z3.ULT(formulas.bits(index), length or _LARGEST_INDEX)))
    for term in sorted(filter(_is_system_value, used), key=lambda term: term.number):
        if bound := before.bounds.get(term, _LARGEST_INDEX * (term.detail[1] == "workgroup_id")):
            parts.append(z3.ULT(formulas.bits(term), bound))
    return z3.And(*parts, *formulas.wishes), formulas


def _is_within_reach(claim: Claim) -> bool:
    """Where floats are only rounded otherwise, the solver would find that and nothing else."""
    ours, theirs = set(reachable([claim.before])), set(reachable([claim.after]))
    if len(ours | theirs) > _MOST_TERMS:
        return False
    costly = [term for term in ours | theirs if is_costly(term)]
    return len(costly) <= _MOST_COSTLY or all(term in ours and term in theirs for term in costly)


def suspicions(before: Flow, after: Flow, matcher: Matcher, asker: Solver) -> Iterator[Suspicion]:
    """The flows have no loops left. What `matcher` shows is not looked into."""
    effort = _EFFORT
    unshown = (claim for claim in dict.fromkeys(_claims(before, after)) if not matcher.refines(*claim))
    for claim in islice(unshown, _MOST_CLAIMS):
        used = set(reachable([*claim, before.ends]))
        if effort <= 0 or len(used) > 2 * _MOST_TERMS or not _is_within_reach(claim):
            continue
        question, formulas = _question(claim, before, used)
        context = asker.context
        spent = _steps(z3.SimpleSolver(context))
        answer, solver = solve(question, effort, context)
        effort -= _steps(solver) - spent
        if answer == z3.sat:
            yield _suspicion(solver.model(), formulas, used, before.shader.stage, context)


def _steps(solver: z3.Solver) -> int:
    """How many its context has taken so far."""
    statistics = solver.statistics()
    return int(statistics.get_key_value("rlimit count")) if "rlimit count" in statistics.keys() else 0  # noqa: SIM118


def _suspicion(model: z3.ModelRef, formulas: _Concrete, used: set[Term], stage: str, context: z3.Context) -> Suspicion:
    def number(value: Expr) -> int:
        found = model.eval(as_bits(value).translate(context), model_completion=True)
        return int(found.as_long()) if z3.is_bv_value(found) else 0

    words = {
        word_name(stage, space.mode, memory_name(space, number(region), region.size()), number(offset)): number(word)
        for space, region, offset, word in formulas.words
    }
    system = sorted(filter(_is_system_value, used), key=lambda term: term.number)
    return Suspicion(words, {term.detail[1:]: number(formulas.bits(term)) for term in system})

"""Looking for the rare inputs on which two shaders part. What is found is only a suspicion until it has been run."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

import z3

from nirkit.core.ops.definition import definition_of
from nirkit.semantics.kernel.ops import PipelineInput
from nirkit.semantics.kernel.spaces import Space, word_name
from nirkit.semantics.lowering.varyings import INTERPOLATE
from nirkit.semantics.symbolic.alu import Expr, as_bits
from nirkit.semantics.symbolic.formulas import Formulas, is_costly
from nirkit.semantics.symbolic.loops import Claim
from nirkit.semantics.symbolic.matching import Matcher
from nirkit.semantics.symbolic.memories import layer_of, load
from nirkit.semantics.symbolic.operations import SEEN
from nirkit.semantics.symbolic.proof import events_by_name, memories_at
from nirkit.semantics.symbolic.solver import Solver, solve
from nirkit.semantics.symbolic.summary import Summary
from nirkit.semantics.symbolic.terms import MEMORY, Term, reachable

_EFFORT = 150_000  # for all the claims of a comparison together
_TRANSLATION = 800  # what it costs to hand over one term, in the same steps
_MOST_CLAIMS, _MOST_TERMS, _MOST_COSTLY = 12, 400, 3
_FARTHEST = 8  # terms of its own that a promise may have, and still be heeded
_MOST_WORKGROUPS = 1 << 31


class Suspicion(NamedTuple):
    words: dict[str, int]  # by the name of their place
    inputs: dict[tuple[str, int], int]  # by name and channel


class _Concrete(Formulas):
    """Formulas over the words of the memories that a case can give. Two buffers are taken to lie apart."""

    def __init__(self, context: z3.Context, opened: Collection[Term]) -> None:
        super().__init__(context, opened)
        self.words: list[tuple[Space, Expr, Expr, Expr]] = []  # each with its region and its offset

    def on_integers(self, term: Term) -> Expr:
        detail = term.detail
        if isinstance(detail, PipelineInput) and detail.origin == "descriptor" and detail.number is not None:
            return detail.in_a_run([self.bits(each) for each in term.arguments]) + z3.BitVecVal(0, 32, self.context)
        if isinstance(detail, PipelineInput) and detail.usual is not None:
            return z3.BitVecVal(detail.usual, term.bits, self.context)
        picked_from = term.arguments[0].detail if term.kind == "function" and isinstance(detail, int) else None
        if isinstance(picked_from, tuple) and picked_from[0] == "layout":
            return z3.BitVecVal(0, term.bits, self.context)
        return self.bits(term.arguments[0]) if detail == SEEN else super().on_integers(term)

    def operation(self, term: Term) -> tuple[Expr, Expr | None]:
        if term.detail.op is INTERPOLATE:  # the case is at the first vertex
            return self.bits(term.arguments[0]), None
        value, undefined = super().operation(term)
        definition = definition_of(*term.detail[:3])
        has_no_result = definition and definition.undefined is not None and not definition.still_folds
        if has_no_result and undefined is not None and z3.is_bv(value):
            value = z3.If(undefined, 0, value)  # as a run has it
        return value, undefined

    def loaded(self, term: Term) -> Expr:
        memory, region, offset = term.arguments
        return self._read(memory, region, offset, term.bits, {})

    def _read(self, memory: Term, region: Term, offset: Term, bits: int, found: dict[Term, Expr]) -> Expr:
        if memory in found:
            return found[memory]
        if memory.kind in ("choice", "select"):
            condition, *arms = memory.arguments
            value = z3.If(self.holds(condition), *(self._read(arm, region, offset, bits, found) for arm in arms))
        elif layer := layer_of(memory):
            value = self._read(layer.below, region, offset, bits, found)
            if layer.anchor.bits == offset.bits:
                is_here, distance = self.bits(layer.region) == self.bits(region), self.bits(offset - layer.anchor)
                for (start, size), written in layer.cells.items():
                    if size == bits:
                        value = z3.If(z3.And(is_here, distance == start), self.bits(written), value)
        else:
            value = self._unwritten(memory, region, offset, bits)
        found[memory] = value
        return value

    def _unwritten(self, memory: Term, region: Term, offset: Term, bits: int) -> Expr:
        name = memory.detail if isinstance(memory.detail, Space) else memory  # a barrier changes nothing in a run
        is_aligned = offset.kind == "constant" and offset.detail % 4 + bits // 8 <= max(bits // 8, 4)
        where, at, words = self.bits(region), self.bits(offset), []
        count = max(bits // 32, 1) + (0 if is_aligned or bits == 8 else 1)
        for start in ((at & ~3) + 4 * n for n in range(count)):
            words.append(self.unknown(name, 32, where, start))
            if isinstance(name, Space):
                self.words.append((name, where, start, words[-1]))
        whole = z3.Concat(*reversed(words)) if len(words) > 1 else words[0]
        return z3.Extract(bits - 1, 0, z3.LShR(whole, z3.ZeroExt(whole.size() - 2, z3.Extract(1, 0, at)) * 8))


def _cells(before: Term, after: Term, guard: Term) -> Iterator[Claim]:
    """The two memories at each address that one of them writes."""
    for memory in reachable((before, after), lambda term: term.bits != MEMORY):
        if layer := layer_of(memory):
            for cell in layer.cells:
                ours, theirs = (load(side, layer.address(cell), cell[1], False) for side in (before, after))
                yield Claim(ours, theirs, guard)


def _claims(before: Summary, after: Summary) -> Iterator[Claim]:
    true, false = before.ends.terms.true, before.ends.terms.false
    for our_events, their_events, spaces in events_by_name(before, after):
        for ours, theirs in zip_longest(our_events, their_events):
            yield Claim(ours.guard if ours else false, theirs.guard if theirs else false, true)
            if not (ours and theirs):
                continue
            guard = ours.guard & theirs.guard
            for a, b in zip(ours.operands, theirs.operands):
                if a.bits == b.bits != MEMORY:
                    yield Claim(a, b, guard)
            for a, b in zip(memories_at(ours, spaces), memories_at(theirs, spaces)):
                if a is not b:
                    yield from _cells(a, b, guard)
    known = {each.operands for each in before.obligations}
    promises = (each for each in after.obligations if each.kind == "promise" and each.is_asked)
    yield from (Claim(true, each.operands[0], each.guard) for each in promises if each.operands not in known)


def _unshown(before: Summary, after: Summary) -> Iterator[Claim]:
    """Each claim that matching does not show, once. They are made one by one, as a large memory has many."""
    matcher, seen = Matcher(before.ends.terms, before.size + after.size), set()
    for claim in _claims(before, after):
        if claim not in seen and not matcher.refines(*claim):
            seen.add(claim)
            yield claim


def _inputs(terms: set[Term]) -> list[Term]:
    return sorted((term for term in terms if term.kind == "input" and not term.arguments), key=lambda term: term.number)


def _question(claim: Claim, before: Summary, used: set[Term], context: z3.Context) -> tuple[list[Expr], _Concrete]:
    costly = {term for term in used if is_costly(term)}
    promises = [each for each in before.obligations if each.kind == "promise"]
    parts = {each: set(reachable([each.guard, *each.operands], used.__contains__)) for each in promises[:_MOST_TERMS]}
    unknowns = {term for term in used if term.kind != "constant"}
    promises = [each for each, terms in parts.items() if terms & unknowns and len(terms - used) < _FARTHEST]
    opened = used.union(*[parts[each] for each in promises])
    formulas = _Concrete(context, opened if len(costly) <= _MOST_COSTLY else opened - costly)
    question = [formulas.differ(claim.before, claim.after), formulas.unless(formulas[claim.before].may_be_undefined)]
    question += [formulas.holds(claim.guard), formulas.holds(before.ends)]
    question += [z3.Implies(formulas.holds(each.guard), formulas.holds(each.operands[0])) for each in promises]
    groups = (term for term in _inputs(used) if term.detail.name == "workgroup_id")
    return [*question, *(z3.ULT(formulas.bits(term), _MOST_WORKGROUPS) for term in groups), *formulas.limits], formulas


def _is_within_reach(claim: Claim) -> bool:
    """Where floats are only rounded otherwise, the solver would find that and nothing else."""
    ours, theirs = set(reachable([claim.before])), set(reachable([claim.after]))
    if len(ours | theirs) > _MOST_TERMS:
        return False
    costly = [term for term in ours | theirs if is_costly(term)]
    return len(costly) <= _MOST_COSTLY or all(term in ours and term in theirs for term in costly)


def suspicions(before: Summary, after: Summary, stage: str, asker: Solver) -> Iterator[Suspicion]:
    """The summaries have no loops left."""
    effort = _EFFORT
    for claim in islice(_unshown(before, after), _MOST_CLAIMS):
        used = set(reachable([*claim, before.ends]))
        if len(used) > 2 * _MOST_TERMS or not _is_within_reach(claim):
            continue
        question, formulas = _question(claim, before, used, asker.context)
        spent = _steps(z3.SimpleSolver(asker.context))
        answer, solver = solve(question, effort)
        effort -= _steps(solver) - spent + _TRANSLATION * len(used)
        if answer == z3.sat:
            yield _suspicion(solver.model(), formulas, used, stage)
        if effort <= 0:
            return


def _steps(solver: z3.Solver) -> int:
    """How many its context has taken so far."""
    statistics = solver.statistics()
    return int(statistics.get_key_value("rlimit count")) if "rlimit count" in statistics.keys() else 0  # noqa: SIM118


def _suspicion(model: z3.ModelRef, formulas: _Concrete, used: set[Term], stage: str) -> Suspicion:
    def number(value: Expr) -> int:
        found = model.eval(as_bits(value), model_completion=True)
        return int(found.as_long()) if z3.is_bv_value(found) else 0

    words = {
        word_name(stage, space, number(region), number(at)): number(word) for space, region, at, word in formulas.words
    }
    return Suspicion(words, {term.detail[:2]: number(formulas.bits(term)) for term in _inputs(used)})

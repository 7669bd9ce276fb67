"""Showing that the result has no undefined behaviour that the original lacks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator

from nirkit.core.values.words import Access, Mode
from nirkit.semantics.kernel.ops import ALIGNMENT_TESTS, Lanes
from nirkit.semantics.kernel.spaces import Space
from nirkit.semantics.lowering.classes import QUALIFIERS
from nirkit.semantics.symbolic.arithmetic import aligned
from nirkit.semantics.symbolic.matching import Matcher
from nirkit.semantics.symbolic.operations import UNIFORM
from nirkit.semantics.symbolic.summary import AccessKind, Obligation, Summary
from nirkit.semantics.symbolic.terms import Term, reachable

_MOST_TRIES = 12  # at what an obligation was before its terms changed
_CANNOT_FAULT = (Access.SPECULATABLE, Access.IN_BOUNDS)
_PROMISES = frozenset(word for word, kind in QUALIFIERS.items() if kind == "promise")


class Obligations:
    """Each of the result's must hold outright, or follow from one of the original's."""

    def __init__(self, before: Summary, after: Summary) -> None:
        self._after, self._known = after, set(before.obligations)
        self._offered: defaultdict[Hashable, list[Obligation]] = defaultdict(list)
        self._by_operands: defaultdict[Hashable, list[Obligation]] = defaultdict(list)
        self._open = [each for each in dict.fromkeys(after.obligations) if each not in self._known]
        self._uniform = [each for each in before.obligations if each.kind == UNIFORM]
        self._written: set[Space] = set()
        self._qualified: set[tuple[str, Space]] = set()  # where no access has a qualifier that matters, none lost it
        if self._open:
            self._gather(before, after)

    def _gather(self, before: Summary, after: Summary) -> None:
        kept = set(after.obligations)
        for given in dict.fromkeys(before.obligations):
            for each in _consequences(given):
                self._by_operands[each.kind, each.operands].append(each)
                if given not in kept:
                    self._offered[each.kind].append(each)
        for each in self._known | kept:
            if isinstance(each.kind, AccessKind):
                if each.kind.action != "read":
                    self._written.add(each.kind.space)
                if each.qualifiers - _PROMISES:
                    self._qualified.add(each.kind[:2])

    def are_met(self, matcher: Matcher) -> bool:
        return all(self._holds(each) or self._follows(each, matcher) for each in self._open)

    def _holds(self, asked: Obligation) -> bool:
        terms = asked.guard.terms
        if asked.guard is terms.false:
            return True
        if isinstance(asked.kind, AccessKind):
            action, space, _ = asked.kind
            promises = asked.qualifiers & _PROMISES
            if not asked.is_asked:
                promises = promises.difference(_CANNOT_FAULT)
            if (action, space) in self._qualified or not self._may_promise(space, promises):
                return False
            if action != "read":  # it shows in the memory, but nothing looks at shared memory after the last barrier
                return space.mode != Mode.SHARED
            return space.regions != "descriptor" or not asked.is_asked
        value = terms.assuming(asked.operands[0], asked.guard)
        if not asked.is_asked:
            return True
        return (
            self._is_uniform(value, asked) if asked.kind == UNIFORM else asked.kind == "promise" and value is terms.true
        )

    def _may_promise(self, space: Space, promises: frozenset[str]) -> bool:
        """They are all true of memory that is only read, but for that an access there cannot fault."""
        may_fault = space.regions == "descriptor" and not promises.isdisjoint(_CANNOT_FAULT)
        return not promises or not (space in self._written or may_fault)

    def _follows(self, asked: Obligation, matcher: Matcher) -> bool:
        same, others = self._by_operands[asked.kind, asked.operands], self._offered[asked.kind]
        if any(self._covers(given, asked, matcher) for given in same):
            return True
        for given in others[:_MOST_TRIES]:
            if matcher.all_refine(given.operands, asked.operands, asked.guard) and self._covers(given, asked, matcher):
                others.remove(given)  # to the end, since they tend to pair in order
                others.append(given)
                return True
        if asked.kind == "promise":
            fact = asked.guard
            for given in same or others[:_MOST_TRIES]:
                if set(asked.iterations) >= set(given.iterations) and not given.guard.varies:
                    fact &= ~given.guard | given.operands[0]
            return matcher.implies(fact, asked.operands[0])
        reached = matcher.terms.false  # two branches may each have had it
        for given in same:
            if asked.kind != UNIFORM and self._covers(given._replace(guard=asked.guard), asked, matcher):
                reached |= given.guard
        return matcher.implies(asked.guard, reached)

    def _covers(self, given: Obligation, asked: Obligation, matcher: Matcher) -> bool:
        true, varies = matcher.terms.true, any(term.varies for term in (given.guard, *given.operands))
        if isinstance(asked.kind, AccessKind):
            gained, lost = asked.qualifiers - given.qualifiers - {Access.COHERENT}, given.qualifiers - asked.qualifiers
            if given.guard is true and given.is_asked and not varies:  # it runs in any case
                gained -= {Access.SPECULATABLE}
            if not lost | gained <= _PROMISES or not self._may_promise(asked.kind.space, gained):
                return False
            if Access.SPECULATABLE in given.qualifiers:
                return True
        # After a loop, a term stands only for the last iteration. And what is uniform in each need not be after them.
        ours, theirs = set(given.iterations), set(asked.iterations)
        if varies and (theirs != ours if asked.kind == UNIFORM else not theirs <= ours):
            return False
        return matcher.refines(given.guard, asked.guard, true) or matcher.implies(asked.guard, given.guard)

    def _is_uniform(self, root: Term, asked: Obligation) -> bool:
        terms = root.terms
        known = {
            given.operands[0]
            for given in self._uniform
            if terms.assuming(given.guard, asked.guard) is terms.true and given.iterations == asked.iterations
        }
        # A loop's variable is uniform if all that it comes from is. After the loop, so must be when that ends.
        behind: dict[Term, list[Term]] = {}
        for loop in self._after.loops:
            ending = [] if loop.variables[0].term in asked.iterations else [loop.repeats]
            behind |= {term: [first, following, *ending] for term, first, following in loop.variables}
        seen: set[Term] = set()
        pending = [root]
        while pending:
            for term in reachable([pending.pop()], lambda term: term in seen or term in known or _is_common(term)):
                if term not in seen and term not in known and not _is_common(term):
                    if not _hands_on_uniformity(term):
                        return False
                    pending += behind.get(term, ())
                seen.add(term)
        return True


def _consequences(given: Obligation) -> Iterator[Obligation]:
    yield given
    first = given.operands[0]
    if isinstance(given.kind, AccessKind) and given.kind.action != "read":  # what may be written may be read
        yield given._replace(kind=given.kind._replace(action="read"))
    if given.kind == "promise" and first.kind == "alu" and (power := ALIGNMENT_TESTS.get(first.detail.op)):
        for halvings in range(1, min(power.bit_length() - 1, 5)):
            yield given._replace(operands=(aligned(first.arguments[0], power >> halvings),))


def _is_common(term: Term) -> bool:
    """Whether it is one value for all who took part, whatever they put in."""
    is_reduction = isinstance(term.detail, Lanes) and term.detail.kind == "reduce" and not term.detail.size
    return is_reduction and not term.varies


def _hands_on_uniformity(term: Term) -> bool:
    if term.kind == "input":
        return bool(term.detail.is_uniform)
    if isinstance(term.detail, Space):
        return term.detail.is_uniform or term.detail.regions == "descriptor" or term.detail.seen_by == "workgroup"
    return term.kind != "convergent" and not (term.kind == "function" and term.detail == "the result of an effect")

"""Proving that one shader does only what another may do."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from nirkit.core.ir.shader import Shader
from nirkit.semantics.interface.accesses import restricted_bindings
from nirkit.semantics.interface.places import Interface
from nirkit.semantics.symbolic.flow import Flow
from nirkit.semantics.symbolic.loops import Claim, Renaming, pair_loops
from nirkit.semantics.symbolic.matching import Ask, Matcher
from nirkit.semantics.symbolic.memories import Space
from nirkit.semantics.symbolic.places import UnknownBuffer
from nirkit.semantics.symbolic.state import Event, Hazard, Risk, initial, seen_spaces
from nirkit.semantics.symbolic.terms import Term, Terms, Unsupported


class _Effect(NamedTuple):
    guard: Term
    values: list[Term]  # its operands, and the memories that it shows to the outside


def memories_at(event: Event, flow: Flow, spaces: list[Space]) -> list[Term]:
    return [event.state.get(space) or initial(flow.places, event.state, space) for space in spaces]


def events_by_name(before: Flow, after: Flow) -> Iterator[tuple[list[Event], list[Event], list[Space]]]:
    """The events of one name in each shader, and the memories that any of them shows."""
    named: defaultdict[Hashable, tuple[list[Event], list[Event]]] = defaultdict(lambda: ([], []))
    for side, flow in enumerate((before, after)):
        for event in flow.events:
            if event.guard is not flow.terms.false:
                named[event.name, len(event.operands)][side].append(event)
    for ours, theirs in named.values():
        yield ours, theirs, list(dict.fromkeys(space for event in ours + theirs for space in seen_spaces(event)))


def _renamed_risks(risks: list[Risk], rename: Renaming) -> dict[Hazard, dict[tuple[Term, ...], Term]]:
    """For each hazard and its operands, when it is met."""
    found: dict[Hazard, dict[tuple[Term, ...], Term]] = {}
    for hazard, guard, given in risks:
        operands = [*map(rename, given)]
        key = tuple(sorted(operands, key=lambda term: term.number) if hazard.commutes else operands)
        guards = found.setdefault(hazard, {})
        guards[key] = guards.get(key, guard.terms.false) | rename(guard)
    return found


class _Goal:
    """All that must be shown of two evaluated shaders. Raises `Unsupported` if their loops or events do not pair."""

    def __init__(self, before: Flow, after: Flow) -> None:
        self.terms = before.terms
        if [loop.depth for loop in before.loops] != [loop.depth for loop in after.loops]:
            raise Unsupported("their loops do not correspond")
        if any(
            not is_coherent and (space, True) in before.stores for space, is_coherent in after.stores - before.stores
        ):
            raise Unsupported("a store is no longer coherent")
        groups: list[list[_Effect]] = []
        for ours, theirs, spaces in events_by_name(before, after):
            if len(ours) != len(theirs):
                raise Unsupported("their side effects do not correspond")
            for events, flow in ((ours, before), (theirs, after)):
                groups.append([_Effect(e.guard, [*e.operands, *memories_at(e, flow, spaces)]) for e in events])
        roots = (term for group in groups for effect in group for term in (effect.guard, *effect.values))
        rename, claims = pair_loops(before.loops, after.loops, roots)
        self._claims: list[Claim] = claims
        groups = [[_Effect(rename(guard), [*map(rename, values)]) for guard, values in group] for group in groups]
        self._effects = list(zip(groups[::2], groups[1::2]))
        self._risks = [_renamed_risks(flow.risks, rename) for flow in (before, after)] if after.risks else [{}, {}]

    def is_shown_by(self, matcher: Matcher) -> bool:
        return (
            all(matcher.refines(*claim) for claim in self._claims)
            and all(self._pair_up(matcher, ours, theirs) for ours, theirs in self._effects)
            and self._takes_no_new_risk(matcher)
        )

    def _takes_no_new_risk(self, matcher: Matcher) -> bool:
        """Those that are not the very same terms pair in order."""
        ours, theirs = self._risks
        for hazard, taken in theirs.items():
            allowed = ours.get(hazard, {})
            rest = (operands for operands in allowed if operands not in taken)
            for operands, guard in taken.items():
                old = operands if operands in allowed else next(rest, None)
                if old is None or not matcher.refines(allowed[old], self.terms.true, guard):
                    return False
                orders = (operands, operands[::-1]) if hazard.commutes else (operands,)
                if not any(matcher.all_refine(old, order, guard) for order in orders):
                    return False
        return True

    def _pair_up(self, matcher: Matcher, ours: list[_Effect], theirs: list[_Effect]) -> bool:
        """The order in the text does not matter, as each has among its operands how many came before it."""
        rest = list(theirs)
        for guard, values in ours:
            candidates = (other for other in rest if matcher.refines(guard, other.guard, self.terms.true))
            other = next(candidates, None)
            if other is None or not matcher.all_refine(values, other.values, guard):
                return False
            rest.remove(other)
        return True


class Proof:
    """Matches the two shaders with their loops summarized, and failing that with the short ones unrolled.

    Between the two, the original's undefined operands are taken to be 0, as a pass that folds them most often does.
    """

    def __init__(self, before: Shader, after: Shader, interface: Interface) -> None:
        self.before, self.after, self.interface = before, after, interface
        self.straight: tuple[Flow, Flow] | None = None  # both shaders, if no loop is left in them
        self._goals: list[_Goal] = []
        self._restricted = restricted_bindings(before)
        self._computes_on_undefined = False

    def flows(self, *, unroll: bool, bound: int = 0, picks_zero: bool = False) -> tuple[Flow, Flow]:
        flow = partial(Flow, Terms(), interface=self.interface, restricted=self._restricted, unroll=unroll, bound=bound)
        try:
            return flow(self.before, picks_zero=picks_zero), flow(self.after)
        except UnknownBuffer:
            self._restricted = frozenset()
            return self.flows(unroll=unroll, bound=bound, picks_zero=picks_zero)

    def by_matching(self) -> bool:
        if self._matches(unroll=False):
            return True
        if self._computes_on_undefined and self._matches(unroll=False, picks_zero=True):
            return True
        has_loops = any(function.loops() for function in self.before.defined_functions())
        return has_loops and not self.straight and self._matches(unroll=True)

    def _matches(self, *, unroll: bool, picks_zero: bool = False) -> bool:
        try:
            flows = self.flows(unroll=unroll, picks_zero=picks_zero)
            self._computes_on_undefined |= flows[0].computes_on_undefined
            if not (picks_zero or any(flow.loops for flow in flows)):
                self.straight = flows
            self._goals.append(goal := _Goal(*flows))
            return any(goal.is_shown_by(Matcher(goal.terms, follows_branches=way)) for way in (False, True))
        except (Unsupported, RecursionError):
            return False

    def by_solving(self, ask: Ask) -> bool:
        """Take up what `by_matching` left."""
        with suppress(Unsupported, RecursionError):
            return any(goal.is_shown_by(Matcher(goal.terms, ask=ask)) for goal in self._goals)
        return False

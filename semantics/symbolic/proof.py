"""Proving that one kernel does only what another may do."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from typing import NamedTuple

from nirkit.core.values.words import Access, Mode
from nirkit.semantics.kernel.ops import Kernel
from nirkit.semantics.kernel.spaces import BUFFERS, BY_ADDRESS, SET_SHIFT, Space
from nirkit.semantics.lowering.interface import resource_name
from nirkit.semantics.symbolic.arithmetic import exact_product
from nirkit.semantics.symbolic.flow import Flow
from nirkit.semantics.symbolic.loops import Claim, pair_loops
from nirkit.semantics.symbolic.matching import Ask, Matcher
from nirkit.semantics.symbolic.normal_forms import in_normal_form
from nirkit.semantics.symbolic.obligations import Obligations
from nirkit.semantics.symbolic.operations import OPERAND, descriptor_of, initial, kept_apart
from nirkit.semantics.symbolic.rewriting import Rewriter
from nirkit.semantics.symbolic.summary import Event, Summary
from nirkit.semantics.symbolic.terms import Term, Terms, Unsupported, reachable

_KEPT_SUMMARIES, _KEPT_TERMS = 12, 150_000


class Shown(NamedTuple):
    regroups: bool  # whether it takes two ways of rounding for one
    guesses: tuple[str, ...] = ()  # what it takes to be so


class Evaluator:
    """Evaluates each kernel once, though it ends one step and starts the next."""

    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        self.terms, self.normal = Terms(), Rewriter(in_normal_form)
        self._summaries: dict[Hashable, Summary | None] = {}

    def tidy(self) -> None:
        """Between two proofs."""
        if len(self.terms.made) > _KEPT_TERMS:
            self._start()

    def summary(self, kernel: Kernel, restricted: frozenset[str | int], *, unroll: bool, bound: int = 0) -> Summary:
        """Raises `Unsupported`."""
        key = (kernel, restricted, (unroll, bound) if kernel.by_kind["loop"] else None)
        if key not in self._summaries:
            if len(self._summaries) >= _KEPT_SUMMARIES:
                del self._summaries[next(iter(self._summaries))]
            self._summaries[key] = None
            flow = Flow(self.terms, kernel, kept_apart(kernel, restricted), unroll=unroll, bound=bound)
            self._summaries[key] = flow.summary()
        if (found := self._summaries[key]) is None:
            raise Unsupported("it could not be evaluated before")
        return found


def restricted_in(kernel: Kernel) -> frozenset[str | int]:
    """The descriptors whose memory no other shares. A dump does not show the set of a binding."""
    shader = kernel.shader
    buffers = [variable for variable in shader.variables if variable.mode == Mode.SSBO]
    shared = [variable for variable in buffers if Access.RESTRICT not in variable.access]
    bindings = {variable.binding or 0 for variable in buffers} - {variable.binding or 0 for variable in shared}
    if not bindings:
        return frozenset()
    names = {resource_name(variable, shader) for variable in buffers if variable not in shared}
    found: set[str | int] = set()
    for region in (op.args[0] for op in kernel.accesses if op.detail.space == BUFFERS):
        if region.kind == "input" and region.detail.number is not None:
            if region.detail.name in names or region.detail.number % (1 << SET_SHIFT) in bindings:
                found.add(region.detail.name)
        elif region.kind == "constant" and region.detail != BY_ADDRESS and not shared:
            found.add(region.detail)
    return frozenset(found)


def memories_at(event: Event, spaces: list[Space]) -> list[Term]:
    return [event.memories.get(space) or initial(event.guard.terms, event.epochs, space) for space in spaces]


def events_by_name(before: Summary, after: Summary) -> Iterator[tuple[list[Event], list[Event], list[Space]]]:
    """The events of one name in each shader, and the memories that any of them shows."""
    named: defaultdict[Hashable, tuple[list[Event], list[Event]]] = defaultdict(lambda: ([], []))
    for side, summary in enumerate((before, after)):
        for event in summary.events:
            if event.guard is not event.guard.terms.false:
                named[event.name, len(event.operands)][side].append(event)
    for ours, theirs in named.values():
        yield ours, theirs, list(dict.fromkeys(space for event in ours + theirs for space in event.memories))


class _Goal:
    """All that must be shown of two evaluated shaders. Raises `Unsupported` if their loops or events do not pair."""

    def __init__(self, before: Summary, after: Summary, guesses: tuple[str, ...] = ()) -> None:
        self.terms, self.size, self.guesses = before.ends.terms, before.size + after.size, guesses
        if [loop.depth for loop in before.loops] != [loop.depth for loop in after.loops]:
            raise Unsupported("their loops do not correspond")
        if any(len(ours) != len(theirs) for ours, theirs, _ in events_by_name(before, after)):
            raise Unsupported("their side effects do not correspond")
        self._claims: list[Claim] = []
        if before.loops:
            rename, self._claims = pair_loops(before.loops, after.loops, [*before.roots(), *after.roots()])
            before, after = before.rewritten(rename), after.rewritten(rename)
        self._events = list(events_by_name(before, after))
        self._before, self._after = before, after

    def shown_by(self, *, follows_branches: bool = False, ask: Ask | None = None) -> Shown | None:
        matcher = Matcher(self.terms, self.size, follows_branches=follows_branches, ask=ask)
        is_shown = (
            all(matcher.refines(*claim) for claim in self._claims)
            and all(_pair_up(matcher, *group) for group in self._events)
            and Obligations(self._before, self._after).are_met(matcher)
        )
        return Shown(matcher.has_regrouped, self.guesses) if is_shown else None


def _pair_up(matcher: Matcher, ours: list[Event], theirs: list[Event], spaces: list[Space]) -> bool:
    """The order in the text does not matter, as each has among its operands how many came before it."""
    rest = list(theirs)
    for event in ours:
        other = next((other for other in rest if matcher.refines(event.guard, other.guard, matcher.terms.true)), None)
        if other is None:
            return False
        old, new = ([*each.operands, *memories_at(each, spaces)] for each in (event, other))
        if not matcher.all_refine(old, new, event.guard):
            return False
        rest.remove(other)
    return not rest


class Proof:
    """Matches the two shaders in one form after another: see `_goals`."""

    def __init__(self, evaluator: Evaluator, before: Kernel, after: Kernel) -> None:
        self.evaluator, self.before, self.after = evaluator, before, after
        self._unmatched: dict[bool, _Goal] = {}  # for the solver: with its loops, and unrolled
        self._restricted = restricted_in(before)
        regions = (op.args[0] for kernel in (before, after) for op in kernel.accesses if op.detail.space == BUFFERS)
        if self._restricted and any(descriptor_of(region) is None for region in regions):
            self._restricted = frozenset()  # one that is picked in an unknown way may be any other

    def summaries(self, *, unroll: bool, bound: int = 0) -> tuple[Summary, Summary]:
        """Raises `Unsupported`."""
        evaluate = self.evaluator.summary
        before, after = (
            evaluate(each, self._restricted, unroll=unroll, bound=bound) for each in (self.before, self.after)
        )
        return before, after

    def _goals(self, *, unroll: bool) -> Iterator[_Goal]:
        """As they are; in normal form; with the choices that the original leaves open; and last with a guess."""
        before, after = self.summaries(unroll=unroll)
        yield _Goal(before, after)
        forms = before.rewritten(self.evaluator.normal), after.rewritten(self.evaluator.normal)
        if forms != (before, after):
            before, after = forms
            yield _Goal(before, after)
        ours, kept = reachable(before.all_roots()), set(reachable(after.all_roots()))
        if any(_chosen(term) is not term for term in ours if term not in kept):
            yield _Goal(before.rewritten(Rewriter(_chosen, kept.__contains__)).rewritten(self.evaluator.normal), after)
        inputs = (term for term in kept.union(ours) if term.kind == "input" and term.detail.usual is not None)
        if usual := {term: term.terms.constant(term.detail.usual, term.bits) for term in inputs}:
            guess = Rewriter(given=usual)
            guesses = sorted({f"the system value {term.detail.name} is as usual" for term in usual})
            before, after = (each.rewritten(guess).rewritten(self.evaluator.normal) for each in (before, after))
            yield _Goal(before, after, tuple(guesses))

    def by_matching(self) -> Shown | None:
        """Loops are summarized, and failing that the short ones are unrolled."""
        shown = self._match(unroll=False)
        if shown is None and (self.before.by_kind["loop"] or self.after.by_kind["loop"]):
            return self._match(unroll=True)
        return shown

    def _match(self, *, unroll: bool) -> Shown | None:
        with suppress(Unsupported, RecursionError):
            for goal in self._goals(unroll=unroll):
                if shown := goal.shown_by() or goal.shown_by(follows_branches=True):
                    return shown
                if not goal.guesses:
                    self._unmatched[unroll] = goal
        return None

    def by_solving(self, ask: Ask) -> Shown | None:
        """Take up what `by_matching` left."""
        with suppress(Unsupported, RecursionError):
            return next(filter(None, (goal.shown_by(ask=ask) for goal in self._unmatched.values())), None)
        return None


def _chosen(term: Term) -> Term:
    """What a pass most often makes of a freedom: 0 of an undefined operand, the other arm of an undefined one, and a
    whole product of `amul`.
    """
    if term.kind == "choice" and "undefined" in (term.yes.kind, term.no.kind):
        return term.no if term.yes.kind == "undefined" else term.yes
    is_operand = term.kind == "undefined" and isinstance(term.detail, tuple) and term.detail[0] == OPERAND
    return term.terms.constant(0, term.bits) if is_operand else exact_product(term)

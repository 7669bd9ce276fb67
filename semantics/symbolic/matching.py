"""Showing that one term is a value that another may have, by their structure as far as that goes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from nirkit.semantics.kernel.ops import EITHER, Lanes
from nirkit.semantics.symbolic.arithmetic import swapped
from nirkit.semantics.symbolic.memories import common_layers, layer_of
from nirkit.semantics.symbolic.reals import is_polynomial, polynomial_parts, real_of, real_with
from nirkit.semantics.symbolic.terms import MEMORY, PRODUCT, Term, Terms

Ask = Callable[[Term, Term, Term], bool]  # whether a solver can show what `Matcher.refines` asks

_DEEPEST = 600
_LEAST_WORK = 500
_MOST_GUESSES = 6  # at what became of one unknown of a polynomial


class Matcher:
    """With `follows_branches`, each arm of a choice is matched knowing its condition, which can cost much more."""

    def __init__(self, terms: Terms, size: int, *, follows_branches: bool = False, ask: Ask | None = None) -> None:
        self.terms, self._follows_branches, self._ask = terms, follows_branches, ask
        self._known: dict[tuple[Term, Term, Term], bool] = {}
        self._work, self._depth = _LEAST_WORK + 4 * size, 0
        self._parts_left = 4 * self._work  # of polynomials, that may yet be walked
        self.has_regrouped = False  # whether it has taken two ways of rounding for one

    def refines(self, before: Term, after: Term, guard: Term) -> bool:
        """Whether, wherever the guard holds, `after` is a value that `before` may have. False if that is not shown."""
        if before is after or guard is self.terms.false:
            return True
        before, after = self.terms.assuming(before, guard), self.terms.assuming(after, guard)
        if before.bits != after.bits:
            return False
        if before is after or (before.kind == "undefined" and (before.bits != MEMORY or after.kind == "undefined")):
            return True
        key = (before, after, guard)
        if key not in self._known:
            self._work -= 1
            if self._work < 0 or self._depth > _DEEPEST:
                return False
            self._depth += 1
            is_shown = self._alike(before, after, guard)
            self._depth -= 1
            self._known[key] = is_shown or bool(self._ask and before.bits != MEMORY and self._ask(*key))
        return self._known[key]

    def all_refine(self, before: Iterable[Term], after: Iterable[Term], guard: Term) -> bool:
        for ours, theirs in zip(before, after, strict=True):  # noqa: SIM110, as a generator would deepen the C stack
            if not self.refines(ours, theirs, guard):
                return False
        return True

    def _alike(self, before: Term, after: Term, guard: Term) -> bool:
        if "choice" in (before.kind, after.kind):
            return self._choices(before, after, guard)
        if before.kind == "alu" and before.detail.op is EITHER:
            is_chosen = any(self.refines(choice, after, guard) for choice in before.arguments)
            return is_chosen or self._same(before, after, guard)
        if before.kind == after.kind == "convergent":
            return self._convergent(before, after)
        if not is_polynomial(before):
            return self._same(before, after, guard) or (before.bits == MEMORY and self._memories(before, after, guard))
        is_regrouped = real_of(before).may_become(real_of(after))
        if not is_regrouped and self._same(before, after, guard):
            return True
        is_regrouped = is_regrouped or self._is_regrouped(before, after, guard)
        self.has_regrouped |= is_regrouped
        return is_regrouped

    def _same(self, before: Term, after: Term, guard: Term) -> bool:
        """Whether they are one function of arguments that match."""
        if before.kind == after.kind and len(before.arguments) == len(after.arguments):
            for arguments in _arrangements(before, after):
                if self.all_refine(before.arguments, arguments, guard):
                    return True
        return False

    def _convergent(self, before: Term, after: Term) -> bool:
        """The same invocations must take part. A derivative is none the worse for more."""
        (ours, *operands), (theirs, *others) = before.arguments, after.arguments
        if before.detail != after.detail or len(operands) != len(others):
            return False
        is_derivative = isinstance(before.detail, Lanes) and before.detail.kind == "derivative"
        takes_part = self.refines(ours, theirs, self.terms.true) or (is_derivative and self.implies(ours, theirs))
        return takes_part and self.all_refine(operands, others, ours)

    def implies(self, fact: Term, claim: Term) -> bool:
        return self.refines(self.terms.true, claim, fact)

    def _is_regrouped(self, before: Term, after: Term, guard: Term) -> bool:
        """Whether they are one polynomial, once each unknown that changed is matched with what became of it."""
        if self._parts_left < 0:
            return False
        ours, theirs = polynomial_parts(before), polynomial_parts(after)
        self._parts_left -= len(ours) + len(theirs)
        old, new = (dict.fromkeys(filter(_is_unknown, parts)) for parts in (ours, theirs))
        unmatched = [term for term in new if term not in old]
        replacements: dict[Term, Term] = {}
        for gone in (term for term in old if term not in new):
            # Two may have become one, so those that are already matched come into question too.
            found = self._successor(gone, dict.fromkeys((*unmatched, *new)), guard)
            if found is None:
                return False
            replacements[gone] = found
            unmatched = [term for term in unmatched if term is not found]
        return bool(replacements) and real_with(ours, replacements).may_become(real_of(after))

    def _successor(self, gone: Term, candidates: Iterable[Term], guard: Term) -> Term | None:
        alike = (term for term in candidates if _head(term) == _head(gone))
        for term in islice(alike, _MOST_GUESSES):
            if self.refines(gone, term, guard):
                return term
        return None

    def _choices(self, before: Term, after: Term, guard: Term) -> bool:
        ours, theirs = (term.atom if term.kind == "choice" else None for term in (before, after))
        if ours and theirs and ours is not theirs and self.refines(ours, theirs, guard):
            return self._arms(theirs, (before.yes, after.yes), (before.no, after.no), guard)
        atom, (taken, left) = self.terms.cases((before, after))
        return self._arms(atom, taken, left, guard)

    def _arms(self, atom: Term, taken: Sequence[Term], left: Sequence[Term], guard: Term) -> bool:
        yes, no = (guard & atom, guard & ~atom) if self._follows_branches else (guard, guard)
        return self.refines(taken[0], taken[1], yes) and self.refines(left[0], left[1], no)

    def _memories(self, before: Term, after: Term, guard: Term) -> bool:
        """A write may go if it leaves what was there, or is undefined. None may come: others could be writing too."""
        layers = common_layers(before, after)
        if layers:
            ours, theirs = layers
            added = (theirs.cells[cell] for cell in theirs.cells.keys() - ours.cells.keys())
            if all(value.kind == ours.below.kind == "undefined" for value in added):
                return self.all_refine(ours.cells.values(), [theirs.value(cell, True) for cell in ours.cells], guard)
        layer = layer_of(before)
        if layer and any(value.kind == "undefined" for value in layer.cells.values()):
            defined = {cell: value for cell, value in layer.cells.items() if value.kind != "undefined"}
            return self.refines(layer._replace(cells=defined).term(), after, guard)
        return False


def _is_unknown(term: Term) -> bool:
    return term.kind != "constant" and not is_polynomial(term)


def _head(term: Term) -> object:
    """What a pass is unlikely to change about a term."""
    return term.detail.op if term.kind == "alu" else (term.kind, term.detail)


def _arrangements(before: Term, after: Term) -> list[Sequence[Term]]:
    """The orders of `after`'s arguments in which it is the same function of them as `before` is of its own."""
    arguments = after.arguments
    if before.kind == "sum":
        return _summands(before, after)
    if before.kind == "alu":
        ours, theirs = before.detail, after.detail
        if ours._replace(flags=theirs.flags) != theirs or not ours.flags <= theirs.flags:
            return []
        return [arguments, swapped(theirs, arguments)] if ours.op.commutative else [arguments]
    if before.kind == "load":  # its detail only says which writes could be skipped to find it
        return [arguments]
    if before.detail != after.detail or not arguments:
        return []
    return [arguments, arguments[::-1]] if before.kind == "equal" or before.detail == PRODUCT else [arguments]


def _summands(before: Term, after: Term) -> list[Sequence[Term]]:
    ours, theirs = (list(before.terms.parts(term)) for term in (before, after))
    rest = [part for part in theirs if part not in ours]
    arranged = []
    for part in ours:
        match = part if part in theirs else next((other for other in rest if other[1] == part[1]), None)
        if match is None or before.detail[0] != after.detail[0]:
            return []
        rest = [other for other in rest if other != match]
        arranged.append(match[0])
    return [arranged]

"""Pairing the loops of two shaders, and the variables of each pair.

The pairing is a guess. It comes with claims that, once shown, make it hold in every iteration by induction.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from nirkit.semantics.symbolic.rewriting import Rewriter, renaming
from nirkit.semantics.symbolic.summary import LoopSummary, LoopVariable
from nirkit.semantics.symbolic.terms import Term


class Claim(NamedTuple):
    """Wherever the guard holds, `after` is a value that `before` may have."""

    before: Term
    after: Term
    guard: Term


class _Member(NamedTuple):
    variable: LoopVariable
    loop: LoopSummary
    is_after: bool


def _live(loops: Iterable[LoopSummary], roots: Iterable[Term]) -> set[Term]:
    """The terms that the roots or the loops' conditions depend on, in any iteration."""
    variables = {variable.term: variable for loop in loops for variable in loop.variables}
    pending = [*roots, *(term for loop in loops for term in (loop.entered, loop.repeats))]
    seen: set[Term] = set()
    while pending:
        term = pending.pop()
        if term.varies and term not in seen:
            seen.add(term)
            pending += variables.get(term) or term.arguments
    return seen


def _split(members: list[_Member], rename: Rewriter) -> Iterator[list[_Member]]:
    """Those that start and go on alike stay together. What is left of the two sides is paired in order."""
    groups: defaultdict[tuple[Term, Term], list[_Member]] = defaultdict(list)
    for member in members:
        groups[_course(member, rename)].append(member)
    ours = {key: group for key, group in groups.items() if not group[-1].is_after}
    theirs = {key: group for key, group in groups.items() if group[0].is_after}
    yield from (group for key, group in groups.items() if key not in ours and key not in theirs)
    for key, group in ours.items():
        other = min(theirs, key=lambda other: (other[0] is not key[0], other[1] is not key[1]), default=None)
        yield group if other is None else group + theirs.pop(other)
    yield from theirs.values()


def _course(member: _Member, rename: Rewriter) -> tuple[Term, Term]:
    (term, first, following), loop = member.variable, member.loop
    assuming = term.terms.assuming
    return assuming(rename(first), rename(loop.entered)), assuming(rename(following), rename(loop.repeats))


def pair_loops(
    before: Sequence[LoopSummary], after: Sequence[LoopSummary], roots: Iterable[Term]
) -> tuple[Rewriter, list[Claim]]:
    """The loops pair in order. Gives one name to the variables that seem to be equal in every iteration."""
    live = _live([*before, *after], roots)
    by_size: defaultdict[tuple[int, int], list[_Member]] = defaultdict(list)
    for is_after, loops in enumerate((before, after)):
        for position, loop in enumerate(loops):
            for variable in (variable for variable in loop.variables if variable.term in live):
                by_size[position, variable.term.bits].append(_Member(variable, loop, bool(is_after)))
    classes = list(by_size.values())
    while True:
        rename = renaming({member.variable.term: group[0].variable.term for group in classes for member in group})
        finer = [part for group in classes for part in _split(group, rename)]
        if len(finer) == len(classes):
            break
        classes = finer
    claims = []
    for ours, theirs in zip(before, after):
        entered = rename(ours.entered)
        claims.append(Claim(entered, rename(theirs.entered), entered.terms.true))
        claims.append(Claim(rename(ours.repeats), rename(theirs.repeats), entered))
    for leader, *others in classes:
        entered = rename(leader.loop.entered)
        guards = (entered, entered & rename(leader.loop.repeats))
        for other in others:
            claims += map(Claim, _course(leader, rename), _course(other, rename), guards)
    return rename, claims

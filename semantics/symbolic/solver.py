"""Asking Z3 about what matching leaves. Its limits are in its own steps, so that load changes no answer."""

from __future__ import annotations

from functools import cached_property

import z3

from nirkit.core.numbers import pattern_of
from nirkit.core.ops.alu import SIGNED_ZERO
from nirkit.semantics.kernel.digest import digest, fraction
from nirkit.semantics.symbolic.alu import Expr
from nirkit.semantics.symbolic.checking import check, new_context
from nirkit.semantics.symbolic.formulas import Formulas, is_costly
from nirkit.semantics.symbolic.rewriting import Rewriter
from nirkit.semantics.symbolic.terms import MEMORY, Term, reachable

_EFFORT = 150_000  # for one claim
_MOST_QUESTIONS, _MOST_FAILURES = 200, 4
_GUESSES = 3
_NEAREST = 40  # how many terms to open on each side


def solve(question: list[Expr], effort: int) -> tuple[z3.CheckSatResult, z3.Solver]:
    solver = z3.SimpleSolver(question[0].ctx)
    solver.set(rlimit=effort)
    solver.add(*question)
    return check(solver), solver


def _is_opaque(term: Term) -> bool:
    return term.kind in ("input", "function", "convergent", "load", "variable") or is_costly(term)


def _nearest(root: Term) -> set[Term]:
    found = [root]
    for term in found:
        if len(found) < _NEAREST and not _is_opaque(term):
            found += [inner for inner in term.arguments if inner.bits != MEMORY and inner not in found]
    return set(found)


def _keeps_demands(ours: set[Term], theirs: set[Term]) -> bool:
    """The solver takes each float operation at its word, so none may have more freedom than those that it replaces."""
    old = [term.detail for term in ours - theirs if term.kind == "alu"]
    demanded = frozenset[str]().union(*(operation.flags for operation in old))
    if old and not any(operation.op.on_floats for operation in old):  # integers keep every bit
        demanded = SIGNED_ZERO
    new = (term.detail for term in theirs - ours if term.kind == "alu")
    return all(demanded & operation.op.allowed_flags <= operation.flags for operation in new)


def _guessed(term: Term, seed: int, position: int) -> Term:
    """As a float it is an ordinary number, on which no operation is undefined."""
    dice = digest(seed, position)
    value = pattern_of(1 + fraction(dice), term.bits) if term.bits >= 16 else dice
    limit = term.detail.limit if term.kind == "input" else 0
    return term.terms.constant(dice % limit if limit else value, term.bits)


def _is_refuted(before: Term, after: Term, guard: Term, opened: set[Term]) -> bool:
    """Most claims are false, as matching also tries terms that are unrelated. A guess shows that sooner than Z3."""
    parts = reachable([before, after, guard], lambda term: term not in opened)
    unknowns = [term for term in parts if term not in opened and term.kind not in ("constant", "undefined")]
    for seed in range(_GUESSES):
        value = Rewriter(given={term: _guessed(term, seed, at) for at, term in enumerate(unknowns)})
        if value(guard) is guard.terms.true and _are_other_numbers(value(before), value(after)):
            return True
    return False


def _are_other_numbers(a: Term, b: Term) -> bool:
    if a is b or a.kind != "constant" or b.kind != "constant":
        return False
    are_zeros = a.bits >= 16 and a.detail | b.detail == 1 << a.bits - 1
    return not are_zeros


class Solver:
    """Answers the questions of one comparison."""

    def __init__(self) -> None:
        self._questions = self._failures = 0

    @cached_property
    def context(self) -> z3.Context:
        """Its own, so that no answer depends on what else was asked. It is slow to make, and many ask nothing."""
        return new_context()

    def shows(self, before: Term, after: Term, guard: Term) -> bool:
        """As `Matcher.refines`."""
        if self._questions >= _MOST_QUESTIONS or self._failures >= _MOST_FAILURES:
            return False
        is_plain = guard is guard.terms.true or before.bits > 1
        if is_plain and all(_is_opaque(term) or term.kind == "constant" for term in (before, after)):
            return False
        ours, theirs = _nearest(before), _nearest(after)
        if not _keeps_demands(ours, theirs):
            return False
        opened = {term for term in ours | theirs | _nearest(guard) if not _is_opaque(term)}
        self._questions += 1
        if _is_refuted(before, after, guard, opened):
            return False
        formulas = Formulas(self.context, opened)
        old, new = formulas[before], formulas[after]
        is_wrong = formulas.differ(before, after)
        if new.may_be_undefined is not None:
            is_wrong = z3.Or(is_wrong, z3.And(new.may_be_undefined, formulas.unless(old.may_be_undefined)))
        answer, _ = solve(
            [formulas.holds(guard), formulas.unless(old.is_undefined), is_wrong, *formulas.limits], _EFFORT
        )
        self._failures += answer != z3.unsat
        if answer == z3.unknown:  # the next question would be about the terms that use these, and harder still
            self._failures = _MOST_FAILURES
        return bool(answer == z3.unsat)

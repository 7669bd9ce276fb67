"""Asking Z3 about what matching leaves. Its limits are in its own steps, so that load changes no answer."""

from __future__ import annotations

from functools import cached_property

import z3

from nirkit.core.ops.alu import SIGNED_ZERO
from nirkit.semantics.symbolic.alu import Expr
from nirkit.semantics.symbolic.checking import check, new_context
from nirkit.semantics.symbolic.formulas import Formulas, is_costly
from nirkit.semantics.symbolic.terms import MEMORY, Term

_EFFORT = 150_000  # for one claim
_MOST_QUESTIONS, _MOST_FAILURES = 200, 4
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
        formulas = Formulas(self.context, {term for term in ours | theirs | _nearest(guard) if not _is_opaque(term)})
        old, new = formulas[before], formulas[after]
        is_wrong = formulas.differ(before, after)
        if new.may_be_undefined is not None:
            is_wrong = z3.Or(is_wrong, z3.And(new.may_be_undefined, formulas.unless(old.may_be_undefined)))
        answer, _ = solve(
            [formulas.holds(guard), formulas.unless(old.is_undefined), is_wrong, *formulas.limits], _EFFORT
        )
        self._questions += 1
        self._failures += answer != z3.unsat
        if answer == z3.unknown:  # the next question would be about the terms that use these, and harder still
            self._failures = _MOST_FAILURES
        return bool(answer == z3.unsat)

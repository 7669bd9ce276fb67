"""Asking Z3 about what matching leaves. Its limits are in its own steps, so that load changes no answer."""

from __future__ import annotations

from functools import cached_property

import z3

from nirkit.semantics.symbolic.alu import Expr
from nirkit.semantics.symbolic.formulas import Formulas, any_of, is_costly
from nirkit.semantics.symbolic.terms import MEMORY, Term

_EFFORT = 150_000  # for one claim
_MOST_QUESTIONS, _MOST_FAILURES = 200, 6
_NEAREST = 40  # how many terms to open on each side


def solve(question: Expr, effort: int, context: z3.Context) -> tuple[z3.CheckSatResult, z3.Solver]:
    """A context of its own keeps the answer independent of what else the process has asked."""
    solver = z3.SimpleSolver(context)
    solver.set(rlimit=effort)
    solver.add(question.translate(context))
    return solver.check(), solver


def _is_opaque(term: Term) -> bool:
    return term.kind in ("function", "sealed", "load", "variable") or is_costly(term)


def _nearest(root: Term) -> set[Term]:
    found = [root]
    for term in found:
        if len(found) < _NEAREST and not _is_opaque(term):
            found += [inner for inner in term.arguments if inner.bits != MEMORY and inner not in found]
    return set(found)


def _keeps_demands(ours: set[Term], theirs: set[Term]) -> bool:
    """The solver takes each float operation at its word, so none may have more freedom than those that it replaces."""
    demanded = frozenset[str]().union(*(term.detail.flags for term in ours - theirs if term.kind == "alu"))
    new = (term.detail for term in theirs - ours if term.kind == "alu")
    return all(demanded & operation.op.allowed_flags <= operation.flags for operation in new)


class Solver:
    """Answers the questions of one comparison."""

    def __init__(self) -> None:
        self._questions = self._failures = 0

    @cached_property
    def context(self) -> z3.Context:
        """Slow to make, and many comparisons ask nothing."""
        return z3.Context()

    def shows(self, before: Term, after: Term, guard: Term) -> bool:
        """As `Matcher.refines`."""
        if self._questions >= _MOST_QUESTIONS or self._failures >= _MOST_FAILURES:
            return False
        if all(_is_opaque(term) or term.kind == "constant" for term in (before, after)):
            return False
        ours, theirs = _nearest(before), _nearest(after)
        if not _keeps_demands(ours, theirs):
            return False
        formulas = Formulas({term for term in ours | theirs | _nearest(guard) if not _is_opaque(term)})
        old, new = formulas[before], formulas[after]
        is_wrong = any_of([formulas.differ(before, after), z3.And(new.is_vague, z3.Not(old.is_vague))])
        answer, _ = solve(z3.And(formulas.holds(guard), z3.Not(old.is_free), is_wrong), _EFFORT, self.context)
        self._questions += 1
        self._failures += answer != z3.unsat
        return bool(answer == z3.unsat)

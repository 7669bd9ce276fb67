"""The verdict on two shaders: match them, then test them, then give the solver what is left."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec

from nirkit.core.ir.shader import Shader
from nirkit.semantics.interface.portable import in_portable_form
from nirkit.semantics.symbolic.matching import Matcher
from nirkit.semantics.symbolic.proof import Proof
from nirkit.semantics.symbolic.terms import Unsupported
from nirkit.semantics.verify.cases import suspected_case
from nirkit.semantics.verify.gaps import gap_between
from nirkit.semantics.verify.relation import Relation, relate
from nirkit.semantics.verify.trials import RUNS, Trials
from nirkit.semantics.verify.verdict import Verdict

_PROVED = Verdict("proved", blocks_run=1.0)
_SEARCHED_ROUNDS = 3  # of a loop that constants do not bound
_WITHOUT_Z3 = "Z3 is not installed, so rare inputs were not looked for; the extra 'prove' has it"


def compare(before: Shader, after: Shader, *, runs: int = RUNS, solve: bool = True) -> Verdict:
    """Whether `after` does only what `before` may do. Neither is changed.

    What matching does not prove is tried on at least `runs` seeded cases, and with `solve` then given to Z3.
    """
    if before.stage != after.stage:
        return Verdict("inconclusive", f"one is a {before.stage} and the other a {after.stage}")
    before, after = in_portable_form(before), in_portable_form(after)
    relation = relate(before, after)
    verdict = _judge(before, after, relation, runs, solve)
    if verdict.status == "differs" and (gap := relation.gap or gap_between(before, after, relation.interface)):
        return Verdict("inconclusive", gap, verdict.line, None, verdict.blocks_run, verdict.line_after)
    return replace(verdict, notes=(*relation.notes, *verdict.notes))


def _judge(before: Shader, after: Shader, relation: Relation, runs: int, solve: bool) -> Verdict:
    proof = Proof(before, after, relation.interface)
    if proof.by_matching() and relation.is_provable:
        return _PROVED
    trials = Trials(before, after)
    verdict = trials.run(relation, runs)
    if verdict.status == "differs" or not solve:
        return verdict
    if find_spec("z3") is None:
        return replace(verdict, notes=(_WITHOUT_Z3,))
    return _solved(proof, relation, trials) or verdict


def _solved(proof: Proof, relation: Relation, trials: Trials) -> Verdict | None:
    from nirkit.semantics.symbolic.search import suspicions  # these import Z3
    from nirkit.semantics.symbolic.solver import Solver

    solver = Solver()
    if proof.by_solving(solver.shows):
        return _PROVED if relation.is_provable else None
    with suppress(Unsupported, RecursionError):
        before, after = proof.straight or proof.flows(unroll=True, bound=_SEARCHED_ROUNDS)
        for suspicion in suspicions(before, after, Matcher(before.terms), solver):
            verdict = trials.on(suspected_case(proof.before, relation, *suspicion))
            if verdict.status == "differs":
                return verdict
    return None

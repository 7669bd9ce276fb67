"""The verdict on two shaders that do not match: test them, then give the solver what is left."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec

from nirkit.semantics.symbolic.matching import Matcher
from nirkit.semantics.symbolic.proof import Proof
from nirkit.semantics.symbolic.terms import Unsupported
from nirkit.semantics.verify.cases import suspected_case
from nirkit.semantics.verify.gaps import gap_between
from nirkit.semantics.verify.relation import Relation
from nirkit.semantics.verify.trials import Trials
from nirkit.semantics.verify.verdict import PROVED, Verdict

_SEARCHED_ROUNDS = 3  # of a loop that constants do not bound
_WITHOUT_Z3 = "Z3 is not installed, so rare inputs were not looked for; the extra 'prove' has it"


def judge_unmatched(proof: Proof, relation: Relation, runs: int, solve: bool) -> Verdict:
    verdict = _tried(proof, relation, runs, solve)
    if verdict.status != "differs":
        return verdict
    gap = relation.gap or gap_between(proof.before, proof.after, relation.interface)
    return Verdict("inconclusive", gap, verdict.line, None, verdict.blocks_run, verdict.line_after) if gap else verdict


def _tried(proof: Proof, relation: Relation, runs: int, solve: bool) -> Verdict:
    trials = Trials(proof.before, proof.after)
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
        return PROVED if relation.is_provable else None
    with suppress(Unsupported, RecursionError):
        before, after = proof.straight or proof.flows(unroll=True, bound=_SEARCHED_ROUNDS)
        for suspicion in suspicions(before, after, Matcher(before.terms), solver):
            verdict = trials.on(suspected_case(proof.before, relation, *suspicion))
            if verdict.status == "differs":
                return verdict
    return None

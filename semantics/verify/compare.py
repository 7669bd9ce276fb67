"""The verdict on two shaders. Most are proved by matching, and need neither a run nor the solver."""

from __future__ import annotations

from dataclasses import replace

from nirkit.core.diagnostics import NirError
from nirkit.core.ir.shader import Shader
from nirkit.semantics.symbolic.proof import Evaluator, Proof, Shown
from nirkit.semantics.verify.relater import Relater
from nirkit.semantics.verify.relation import Relation, with_inputs_bound
from nirkit.semantics.verify.verdict import RUNS, UNSEEN, Status, Verdict

_REGROUPS = "it regroups floats that are not exact"


class Verifier:
    """Lowers and evaluates each shader once, however many steps it takes part in. None may change meanwhile."""

    def __init__(self, *, runs: int = RUNS, solve: bool = True, tolerance: float = 0.0) -> None:
        self.runs, self.solve, self.tolerance = runs, solve, tolerance
        self.relater, self._evaluator = Relater(), Evaluator()

    def compare(
        self,
        before: Shader,
        after: Shader,
        driver: str = "",
        titles: tuple[str, ...] = (),
        *,
        obstacle: str = "",
    ) -> Verdict:
        """`titles` are those that were printed between the two."""
        if before.stage != after.stage:
            return Verdict("inconclusive", f"one is a {before.stage} and the other a {after.stage}")
        try:
            relation = self.relater.relate(before, after, driver, titles)
        except NirError as error:
            fault = error.diagnostics[0]
            if fault.code == "plugin":
                raise
            return Verdict("inconclusive", fault.message)
        relation.obstacle = relation.obstacle or obstacle
        return self.judge(relation)

    def judge(self, relation: Relation) -> Verdict:
        self._evaluator.tidy()
        proof = Proof(self._evaluator, relation.before, relation.after)
        found: Shown | Verdict | None = proof.by_matching()
        if found is None and (bound := with_inputs_bound(relation)):
            relation, proof = bound, Proof(self._evaluator, bound.before, bound.after)
            found = proof.by_matching()
        if found is None and relation.obstacle:
            return Verdict("inconclusive", relation.obstacle)
        if found is None:
            from nirkit.semantics.verify.testing import judge_unmatched  # this imports the interpreter

            found = judge_unmatched(proof, replace(relation, tolerance=self.tolerance), self.runs, self.solve)
        changes = [f"{what} is not the same, {UNSEEN}" for what in relation.changed[:1]]
        if isinstance(found, Shown):
            guesses = [*relation.guesses, *found.guesses]
            notes = [f"proved if {' and '.join(guesses)}"] if guesses and not changes else changes
            status: Status = "equal" if notes else "proved"
            return Verdict(status, blocks_run=1.0, notes=(*notes, _REGROUPS) if found.regroups else tuple(notes))
        if found.status == "differs" and relation.gap:
            return replace(found, status="inconclusive", reason=relation.gap, case=None, notes=(), line_cause=0)
        return replace(found, notes=(*(f"given that {guess}" for guess in relation.guesses), *changes, *found.notes))


def explained(verdict: Verdict, before: Shader, after: Shader) -> Verdict:
    """A difference with its cause."""
    if verdict.status != "differs":
        return verdict
    from nirkit.semantics.verify.cause import with_cause  # this imports the interpreter

    return with_cause(verdict, before, after)


def compare(before: Shader, after: Shader, *, runs: int = RUNS, solve: bool = True) -> Verdict:
    """Whether `after` does only what `before` may do. Neither is changed.

    What matching does not prove is tried on at least `runs` seeded cases, and with `solve` then given to Z3.
    """
    return explained(Verifier(runs=runs, solve=solve).compare(before, after), before, after)

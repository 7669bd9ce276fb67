"""The verdict on two shaders. Most are proved by matching, and need neither a run nor the solver."""

from __future__ import annotations

from dataclasses import replace

from nirkit.core.ir.shader import Shader
from nirkit.semantics.interface.portable import in_portable_form
from nirkit.semantics.symbolic.proof import Proof
from nirkit.semantics.verify.relation import relate
from nirkit.semantics.verify.verdict import PROVED, RUNS, Verdict


def compare(before: Shader, after: Shader, *, runs: int = RUNS, solve: bool = True) -> Verdict:
    """Whether `after` does only what `before` may do. Neither is changed.

    What matching does not prove is tried on at least `runs` seeded cases, and with `solve` then given to Z3.
    """
    if before.stage != after.stage:
        return Verdict("inconclusive", f"one is a {before.stage} and the other a {after.stage}")
    before, after = in_portable_form(before), in_portable_form(after)
    relation = relate(before, after)
    proof = Proof(before, after, relation.interface)
    if proof.by_matching() and relation.is_provable:
        verdict = PROVED
    else:
        from nirkit.semantics.verify.unmatched import judge_unmatched  # this imports the interpreter

        verdict = judge_unmatched(proof, relation, runs, solve)
    return replace(verdict, notes=(*relation.notes, *verdict.notes))

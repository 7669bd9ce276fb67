"""The verdict on two shaders that do not match: test them, then give the solver what is left."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from nirkit.core.values.words import Access, Mode
from nirkit.semantics.interp.program import Program
from nirkit.semantics.symbolic.proof import Proof, Shown
from nirkit.semantics.symbolic.terms import Unsupported
from nirkit.semantics.verify.cases import Cases, with_shared_buffer
from nirkit.semantics.verify.relation import Relation
from nirkit.semantics.verify.steering import steered
from nirkit.semantics.verify.trials import NOTHING_WRITTEN, Source, Trials
from nirkit.semantics.verify.verdict import WITHOUT_Z3, Verdict

if TYPE_CHECKING:
    from nirkit.semantics.symbolic.solver import Solver

_FEW_RUNS = 2  # a second opinion on what the solver proved
_SEARCHED_ITERATIONS = 3  # of a loop that constants do not bound
ENOUGH_WORK = 2_500  # instructions of all runs that count for one case, where many invocations run or a loop is long
_LITTLE_WORK = 250  # below which a shader is so small that more seeds cost nothing
LEAST_RUNS = 4  # however long they take


class Tests:
    def __init__(self, relation: Relation) -> None:
        self.relation = relation
        self.trials = Trials(Program(relation.before), Program(relation.after), relation.unrelated)
        self.trials.tolerance = relation.tolerance
        self.cases = Cases(relation, relation.subgroup_sizes[0])

    def run(self, runs: int) -> Verdict:
        """Where the dumps leave the size of a subgroup to the driver, one that clears the step will do."""
        verdict = self._on_seeds(runs)
        for sizes in self.relation.subgroup_sizes[1:] if verdict.status == "differs" else ():
            first, self.cases = self.cases, Cases(self.relation, sizes)
            if (other := self._on_seeds(runs)).status != "differs":
                return replace(other, notes=(f"with subgroups of {sizes[0]} invocations", *other.notes))
            self.cases = first
        return verdict

    def _on_seeds(self, runs: int) -> Verdict:
        trials, shader = self.trials, self.relation.before.shader
        blocks = sum(len(function.blocks()) for function in shader.defined_functions())
        verdicts: list[Verdict] = []
        endless: list[Source] = []
        for case in self._cases(runs, blocks, endless):
            verdict = trials.judge(case, trials.steps)
            if verdict:
                verdicts.append(verdict)
            else:
                endless.append(case)
            is_blind = len(verdicts) >= LEAST_RUNS and all(each.lacking for each in verdicts)
            if is_blind or (verdict and verdict.status == "differs"):
                break
        verdict = overall(verdicts or [trials.on(endless[0])])
        return replace(verdict, blocks_run=min(len(trials.before.blocks_reached) / max(blocks, 1), 1.0))

    def _cases(self, runs: int, blocks: int, endless: list[Source]) -> Iterator[Source]:
        trials, start = self.trials, self.trials.work
        for seed in range(4 * runs):
            spent, is_covered = trials.work - start, len(trials.before.blocks_reached) >= blocks
            is_enough = seed >= runs and (2 * len(endless) > runs or (is_covered and spent > runs * _LITTLE_WORK))
            if is_enough or (seed >= LEAST_RUNS and spent > runs * ENOUGH_WORK):
                break
            yield self.cases.seeded(seed)
        budget = trials.work + runs * ENOUGH_WORK // 2
        yield from takewhile(lambda _: trials.work < budget, self._special_cases(runs))

    def _special_cases(self, runs: int) -> Iterator[Source]:
        trials = self.trials
        buffers = _may_alias(self.relation, trials.buffers)
        if len(buffers) > 1 and any(trials.buffers[name] for name in buffers):
            yield from (with_shared_buffer(self.cases.seeded(3 * seed), buffers) for seed in range(1 + runs // 4))
        yield from steered(trials, self.cases)

    def search(self, proof: Proof, solver: Solver) -> Verdict | None:
        """A difference on inputs that the solver found."""
        from nirkit.semantics.symbolic.search import suspicions  # this imports Z3

        with suppress(Unsupported, RecursionError):
            summaries = proof.summaries(unroll=True, bound=_SEARCHED_ITERATIONS)
            for suspicion in suspicions(*summaries, proof.before.shader.stage, solver):
                verdict = self.trials.on(self.cases.suspected(*suspicion))
                if verdict.status == "differs" and len(self.relation.subgroup_sizes) == 1:
                    return verdict
        return None


def judge_unmatched(proof: Proof, relation: Relation, runs: int, solve: bool) -> Shown | Verdict:
    tests = Tests(relation)
    if not solve or find_spec("z3") is None:
        verdict = tests.run(runs)
        is_open = solve and verdict.status != "differs" and not verdict.lacking
        return replace(verdict, notes=(*verdict.notes, WITHOUT_Z3)) if is_open else verdict
    from nirkit.semantics.symbolic.solver import Solver  # this imports Z3

    solver = Solver()
    shown = None if tests.trials.unrelated else proof.by_solving(solver.shows)
    verdict = tests.run(min(runs, _FEW_RUNS) if shown else runs)
    if verdict.status == "differs" or verdict.lacking:
        return verdict
    if tests.trials.unrelated:
        shown = proof.by_solving(solver.shows)
    return shown or tests.search(proof, solver) or verdict


def _may_alias(relation: Relation, buffers: dict[str, Any]) -> list[str]:
    """Those of these storage buffers that an application may bind to one memory."""
    kernel, accesses = relation.before, [*relation.before.accesses, *relation.after.accesses]
    promises = (op.detail.qualifiers for op in accesses if op.detail.space.mode == Mode.SSBO)
    declared = (variable.access for variable in kernel.shader.variables if variable.mode == Mode.SSBO)
    if any(Access.RESTRICT in words or Access.REORDERABLE in words for words in (*promises, *declared)):
        return []  # which buffer the promise is about is not followed up
    return [name for name in buffers if name != "global"]


def overall(verdicts: list[Verdict]) -> Verdict:
    """One difference decides, as does anything that could not be related. Otherwise some runs must be equal."""
    decisive = (verdict for verdict in reversed(verdicts) if verdict.status == "differs" or verdict.lacking)
    if found := next(decisive, None):
        return found
    # Where a test guards all that a shader writes, many runs say nothing either way.
    verdicts = [verdict for verdict in verdicts if verdict != NOTHING_WRITTEN] or verdicts
    open_ = Counter((verdict.reason, verdict.line) for verdict in verdicts if verdict.status == "inconclusive")
    if 8 * (len(verdicts) - open_.total()) >= len(verdicts):
        return Verdict("equal")
    return Verdict("inconclusive", *open_.most_common(1)[0][0])

"""Judging the stages of a pipeline together, across a step that changes what passes between them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from nirkit.core.ir.shader import Shader
from nirkit.core.values.words import Mode, Stage
from nirkit.semantics.interp.case import Case
from nirkit.semantics.interp.links import STAGES, read_stages, run_stages
from nirkit.semantics.interp.machine import Effect
from nirkit.semantics.interp.memory import Memory
from nirkit.semantics.interp.program import Program
from nirkit.semantics.kernel.spaces import is_varying
from nirkit.semantics.verify.cases import Cases
from nirkit.semantics.verify.outcomes import Outcome
from nirkit.semantics.verify.relation import Relation
from nirkit.semantics.verify.testing import ENOUGH_WORK, LEAST_RUNS, overall
from nirkit.semantics.verify.trials import Source, Trials
from nirkit.semantics.verify.varyings import captured_outputs, is_needed, slots_of
from nirkit.semantics.verify.verdict import Verdict

_VERTICES = 3  # of a triangle; a geometry shader may take more


class _LinkTrials(Trials):
    """What the outside sees of a stage before the last is all but the varyings that nothing captures."""

    def __init__(self, relations: Sequence[Relation]) -> None:
        befores, afters = ([Program(getattr(each, side)) for each in relations] for side in ("before", "after"))
        unrelated = {key: name for each in relations for key, name in each.unrelated.items()}
        super().__init__(befores[-1], afters[-1], unrelated)
        self.steps = max(Trials(*pair).steps for pair in zip(befores, afters))
        self.rounds = True  # interpolation does
        self._chains = {self.before: befores, self.after: afters}
        self._kept = [{start for kind, start in slots_of(each.after) if kind == "write"} for each in relations]
        self._captured = {
            self.before: [captured_outputs(each.before, each.before) for each in relations],
            self.after: [captured_outputs(each.after, each.before) for each in relations],
        }
        self._cases: list[Case] = []

    def read(self, source: Source) -> Case:
        self._cases = read_stages(source)
        return self._cases[-1]

    def with_values(self, source: Source, values: dict[str, str]) -> Source:
        first, *others = source[STAGES]
        return {STAGES: [super().with_values(first, values), *others]}

    def run(self, program: Program, case: Case, steps: int, **options: Any) -> Outcome:
        settings = self.options(steps, **options)
        *producers, consumer = run_stages(zip(self._chains[program], self._cases), settings)
        outcome = Outcome(consumer)
        for position, machine in reversed([*enumerate(producers)]):
            is_rasterized = position == len(producers) - 1 and consumer.shader.stage == Stage.FRAGMENT
            is_seen = partial(_is_seen, is_rasterized, self._kept[position])
            captured = self._captured[program][position]
            seen = [[_seen_part(each, is_seen, captured) for each in effects] for effects in Outcome(machine).effects]
            outcome.effects = seen + outcome.effects
            self.work += sum(it.steps for it in machine.invocations)
            consumer.faults |= machine.faults
            consumer.doubt = consumer.doubt or machine.doubt
            consumer.is_steered_blindly |= machine.is_steered_blindly
        return outcome


def _seen_part(effect: Effect, is_seen: Callable[[Memory, int], bool], captured: dict[int, int]) -> Effect:
    written = {}
    for name, (memory, words) in effect.written.items():
        seen = {offset: word for offset, word in words.items() if is_seen(memory, offset)}
        if memory.space.mode == Mode.SHADER_OUT:
            seen |= {captured[offset]: word for offset, word in words.items() if offset in captured}
        written[name] = memory, seen
    return effect._replace(written=written)


def _is_seen(is_rasterized: bool, kept: set[int], memory: Memory, offset: int) -> bool:
    """`kept` has the outputs that the result writes."""
    space = memory.space
    if space.mode != Mode.SHADER_OUT or is_needed(memory.stage, space, offset, is_rasterized):
        return True
    return is_rasterized and offset in kept and not is_varying(memory.stage, space, offset)


def judge_link(relations: Sequence[Relation], runs: int) -> Verdict:
    trials, makers = _LinkTrials(relations), [Cases(each, each.subgroup_sizes[0]) for each in relations]
    verdicts = []
    for seed in range(runs):
        if seed >= LEAST_RUNS and trials.work > runs * ENOUGH_WORK:
            break
        cases = [maker.seeded(seed) for maker in makers]
        for case, (producer, consumer) in zip(cases, pairwise(each.before.shader for each in relations)):
            case |= _dispatch(producer, consumer, case)
        if verdict := trials.judge({STAGES: cases}, trials.steps):
            verdicts.append(verdict)
        if verdict and verdict.status == "differs":
            break
    return overall(verdicts) if verdicts else Verdict("inconclusive", "no run of the linked stages ends")


def _dispatch(shader: Shader, consumer: Shader, case: dict[str, Any]) -> dict[str, Any]:
    """A producer runs for all the vertices that its consumer reads."""
    if shader.stage == Stage.GEOMETRY:
        return {}
    case.pop("invocations", None)
    if shader.stage == Stage.MESH:
        return {"workgroups": [1]}
    return {
        "workgroup_size": [shader.fields.get("tcs_vertices_out") or consumer.fields.get("vertices_in") or _VERTICES]
    }

"""Running the stages of a pipeline one after another, each on what the one before it wrote."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from nirkit.core.values.words import Mode, Stage
from nirkit.semantics.interp.case import Case, parse_case, read_case
from nirkit.semantics.interp.dispatch import run_case
from nirkit.semantics.interp.machine import Machine, Options
from nirkit.semantics.interp.memory import Memory
from nirkit.semantics.interp.program import Program
from nirkit.semantics.interp.trace import Tracer
from nirkit.semantics.kernel.spaces import GROUP_OUTPUTS, OUTPUTS

STAGES = "stages"  # the one key of a case for several: a case for each


def parse_stages(text: str, file: str) -> list[Case]:
    """A case for one shader, or for several. Raises `NirError`."""
    with suppress(json.JSONDecodeError):  # which `parse_case` places
        source = json.loads(text)
        if isinstance(source, dict) and [*source] == [STAGES] and isinstance(source[STAGES], list):
            return read_stages(source, file)
    return [parse_case(text, file)]


def read_stages(source: Mapping[str, Any], file: str = "<case>") -> list[Case]:
    """All draw on the first one's model, so that they find the same in their uniforms. Raises `NirError`."""
    cases = [read_case(each, file) for each in source[STAGES]]
    return [replace(case, model=cases[0].model) for case in cases]


def run_stages(
    stages: Iterable[tuple[Program, Case]], options: Options, tracer: Tracer | None = None
) -> Iterator[Machine]:
    for program, case in stages:
        machine = run_case(program, case, options, tracer)
        yield machine
        options = replace(options, vertices=_vertices(machine))


def _vertices(machine: Machine) -> list[Memory]:
    """The outputs, by vertex. Those of a patch or of a primitive lie with the first."""
    stage, held = machine.shader.stage, machine.memories
    nothing = Memory(stage, OUTPUTS, 0, OUTPUTS.name)
    if stage in (Stage.TESS_CTRL, Stage.MESH):
        count = 1 + max((memory.region for memory in held.values() if memory.space == GROUP_OUTPUTS), default=0)
        return [held.get((GROUP_OUTPUTS, vertex, ""), nothing) for vertex in range(min(count, 32))]
    if stage != Stage.GEOMETRY:
        return [held.get((OUTPUTS, 0, it.suffix), nothing) for it in machine.invocations]
    emitted = []
    for effect in machine.invocations[0].effects:
        if effect.op and Mode.SHADER_OUT in effect.op.detail.reads:
            emitted.append(Memory(stage, OUTPUTS, 0, OUTPUTS.name))
            emitted[-1].words = effect.written.get(OUTPUTS.name, (nothing, {}))[1]
    start = machine.model.seed % len(emitted) if emitted and machine.model else 0
    return emitted[start:] + emitted[:start] or [nothing]

"""What a report says about each shader, before and after the pipeline."""

from collections.abc import Callable
from typing import NamedTuple

import nirkit
from nirkit.core.ir.shader import Shader

REPORT_VERSION = 1


class Measure(NamedTuple):
    title: str
    of: Callable[[Shader], int]


def _loops(shader: Shader) -> int:
    return sum(len(function.loops()) for function in shader.functions)


def _pressure(shader: Shader) -> int:
    return max((function.analysis(nirkit.Liveness).max_pressure for function in shader.defined_functions()), default=0)


MEASURES = {
    "instructions": Measure("instructions", Shader.instruction_count),
    "loops": Measure("loops", _loops),
    "pressure": Measure("register pressure", _pressure),
}


def measured(shader: Shader, moment: str) -> dict[str, object]:
    return {f"{name}_{moment}": measure.of(shader) for name, measure in MEASURES.items()}

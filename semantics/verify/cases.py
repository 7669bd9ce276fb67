"""The seeded cases that a shader is tried on."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import count
from typing import Any

from nirkit.core.ir.instructions import Alu, Const
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.value_types import ValueTypes
from nirkit.core.numbers import as_float, as_signed
from nirkit.semantics.interface.digest import digest
from nirkit.semantics.interp.machine import workgroup_size_of
from nirkit.semantics.interp.model import Model

_WORKGROUPS = (4, 2, 2)
_DISPATCHED_STAGES = ("COMPUTE", "KERNEL", "TASK", "MESH")
# Where invocations meet at barriers, a small workgroup runs whole, and a larger one in part.
_SMALL_WORKGROUP, _PART = 32, 8
_MOST_CONSTANTS = 48


def seeded_cases(shader: Shader) -> Iterator[dict[str, Any]]:
    """Cases without end, as the JSON that `nir-run` reads."""
    integers, floats = _constants(shader)
    cooperates = any(i.opcode.endswith("barrier") for function in shader.functions for i in function.instructions())
    for seed in count():
        case: dict[str, Any] = {"model": {"seed": seed, "integers": integers, "floats": floats}}
        if shader.stage.endswith(_DISPATCHED_STAGES):
            invocations = _invocations(shader, Model(seed, integers), cooperates)
            case |= {"workgroups": list(_WORKGROUPS), "invocations": invocations}
        yield case


def _constants(shader: Shader) -> tuple[list[int], list[float]]:
    """The shader's integers and floats. Those that it compares with come first and twice, as they decide branches."""
    found: dict[tuple[bool, float], bool] = {}
    for function in shader.defined_functions():
        types = function.analysis(ValueTypes)
        for const in function.instructions_of(Const):
            is_float = const.bits >= 16 and "float" in types.of(const)
            compared = any(isinstance(use.user, Alu) and use.user.op.output.base == "bool" for use in const.uses)
            for pattern in const.values if const.bits > 1 else ():
                number = as_float(pattern, const.bits) if is_float else as_signed(pattern, const.bits)
                if math.isfinite(number):
                    found[is_float, number] = compared or found.get((is_float, number), False)
    ranked = [*(key for key, compared in found.items() if compared for _ in range(2)), *found]
    integers = [int(number) for is_float, number in ranked if not is_float]
    return integers[:_MOST_CONSTANTS], [number for is_float, number in ranked if is_float][:_MOST_CONSTANTS]


def _invocations(shader: Shader, model: Model, cooperates: bool) -> list[list[int]]:
    size = workgroup_size_of(shader)
    chosen = [model.value(("id", axis), "uint", 32) % (size[axis] * _WORKGROUPS[axis]) for axis in range(3)]
    if digest(model.seed) % 2:  # most shaders think of one row
        chosen[1:] = [0, 0]
    if not cooperates:
        return [chosen]
    corner = [place - place % extent for place, extent in zip(chosen, size)]
    indices = range(math.prod(size) if math.prod(size) <= _SMALL_WORKGROUP else _PART)
    locals_ = [(n % size[0], n // size[0] % size[1], n // size[0] // size[1]) for n in indices]
    members = [[start + place for start, place in zip(corner, local)] for local in locals_]
    return members if chosen in members else [*members, chosen]

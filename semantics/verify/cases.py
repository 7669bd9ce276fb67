"""The seeded cases that a shader is tried on."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Const
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.value_types import ValueTypes
from nirkit.core.numbers import as_float, as_signed
from nirkit.semantics.interface.accesses import synchronizes
from nirkit.semantics.interface.digest import digest
from nirkit.semantics.interp.machine import workgroup_size_of
from nirkit.semantics.interp.model import STYLES, Model
from nirkit.semantics.interp.subgroups import COLLECTIVES, DISPATCHED
from nirkit.semantics.verify.relation import Relation

_WORKGROUPS = (4, 2, 2)
# Where invocations meet at barriers or in subgroups, a small workgroup runs whole, and a larger one in part.
_SMALL_WORKGROUP, _PART = 32, 8
_MOST_CONSTANTS = 48


def seeded_cases(shader: Shader, relation: Relation) -> Iterator[dict[str, Any]]:
    """Cases without end, as the JSON that `nir-run` reads."""
    integers, floats = _constants(shader)
    instructions = (instr for function in shader.functions for instr in function.body.instructions())
    cooperates = any(map(_meets_others, instructions))
    size = relation.dispatch.get("workgroup_size") or workgroup_size_of(shader)
    common = {**relation.dispatch, "interface": relation.interface.as_json()}
    for seed in count():
        case = {"model": {"seed": seed, "style": seed % STYLES, "integers": integers, "floats": floats}, **common}
        if shader.stage in DISPATCHED:
            invocations = _invocations(size, Model(seed, integers), cooperates)
            case |= {"workgroups": list(_WORKGROUPS), "invocations": invocations}
        yield case


def suspected_case(
    shader: Shader, relation: Relation, words: dict[str, int], system_values: dict[tuple[str, int], int]
) -> dict[str, Any]:
    """A case with the inputs that the solver chose."""
    case = next(seeded_cases(shader, relation))
    values = words | {f"{name}[{channel}]": value for (name, channel), value in system_values.items()}
    case["model"]["values"] = {place: hex(value) for place, value in values.items()}
    if shader.stage in DISPATCHED:
        size = case.get("workgroup_size") or workgroup_size_of(shader)
        group, local, groups = (
            [system_values.get((name, axis), 0) for axis in range(3)]
            for name in ("workgroup_id", "local_invocation_id", "num_workgroups")
        )
        case["workgroups"] = [max(count, last + 1) for count, last in zip(groups, group)]
        case["invocations"] = [[start * extent + place % extent for start, extent, place in zip(group, size, local)]]
    return case


def with_shared_buffer(case: Mapping[str, Any], buffers: Sequence[str]) -> dict[str, Any]:
    """The same case, with all these bindings on the first one's buffer."""
    aliases = case["interface"].get("aliases", {}) | {name: [buffers[0], 0] for name in buffers[1:]}
    return {**case, "interface": case["interface"] | {"aliases": aliases}}


def with_inputs(case: Mapping[str, Any], model: Model) -> dict[str, Any]:
    """The same case, with all that was read written out, so that each shader gets the same when it runs alone."""
    values = {place: hex(read.value) for place, read in model.inputs.items()}
    return {**case, "model": case["model"] | {"values": values}}


def _meets_others(instr: Instr) -> bool:
    return isinstance(instr, IntrinsicCall) and (synchronizes(instr) or instr.opcode in COLLECTIVES)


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


def _invocations(size: Sequence[int], model: Model, cooperates: bool) -> list[list[int]]:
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

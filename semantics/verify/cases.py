"""The seeded cases that a shader is tried on."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

from nirkit.core.ir.instructions import Alu, Const
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.value_types import ValueTypes
from nirkit.core.numbers import as_float, as_signed
from nirkit.core.values.words import Stage
from nirkit.semantics.interp.machine import QUAD
from nirkit.semantics.interp.model import STYLES, Model
from nirkit.semantics.kernel.digest import digest
from nirkit.semantics.kernel.ops import Kernel
from nirkit.semantics.lowering.builder import DISPATCHED
from nirkit.semantics.lowering.interface import declared_workgroup_size
from nirkit.semantics.verify.relation import Relation

_WORKGROUPS = (4, 2, 2)
_FAR_WORKGROUPS = (1 << 16) + 7  # in x, one case in eight
_PART, _LARGEST = 8, 256  # invocations of a workgroup that most cases run, and that any does
_MOST_CONSTANTS = 48
_WORK = 60_000  # operations, past which a whole workgroup is too much for one case


class Cases:
    """They are the JSON that `nir-run` reads. Invocations run together only as often as the two shaders need that."""

    def __init__(self, relation: Relation, subgroup_sizes: Sequence[int]) -> None:
        kernels = relation.before, relation.after
        self.shader, self._subgroup_sizes = relation.before.shader, subgroup_sizes
        self._integers, self._floats = _constants(self.shader)
        self._common = {**relation.dispatch, "interface": relation.interface.as_json()}
        self._values = relation.values
        x, y, z = relation.dispatch.get("workgroup_size") or (n or 1 for n in declared_workgroup_size(self.shader))
        self._size = x, y, z
        kinds = {op.detail.kind for kernel in kernels for op in kernel.by_kind["lanes"]}
        self._has_barrier = any(kernel.by_kind["barrier"] for kernel in kernels)
        self._uses_subgroups = bool(kinds - {"uniform", "derivative"}) or any(map(_reads_lane, kernels))
        self._may_meet = bool(kinds) or any(map(_writes_for_others, kernels)) or self.shader.stage == Stage.FRAGMENT
        self._may_part = "derivative" in kinds and any(kernel.by_kind["if"] for kernel in kernels)  # a quad
        self._loses_marks = _uniform_resources(relation.after) > _uniform_resources(relation.before)
        self._most = max(_PART, min(_LARGEST, _WORK // len(relation.before.ops)))

    def seeded(self, seed: int) -> dict[str, Any]:
        model = {"seed": seed, "style": seed % STYLES, "integers": self._integers, "floats": self._floats}
        case = {"model": model | ({"values": self._values} if self._values else {}), **self._common}
        needs_group = self._has_barrier or self._uses_subgroups or self._may_part or self._loses_marks
        is_group = needs_group or (self._may_meet and seed % 3 == 1)
        if self._uses_subgroups or self._has_barrier or len(self._subgroup_sizes) == 1:
            case["subgroup_size"] = self._subgroup_sizes[seed // 2 % len(self._subgroup_sizes)]
        if self.shader.stage in DISPATCHED:
            return case | self._in_workgroup(seed, is_group, case.get("subgroup_size", _PART))
        return case | self._in_draw(seed, case.get("subgroup_size", _PART)) if is_group else case

    def _in_workgroup(self, seed: int, is_group: bool, subgroup: int) -> dict[str, Any]:
        size, model = self._size, Model(seed, self._integers)
        chosen = [model.value(("id", axis), "uint", 32) % (size[axis] * _WORKGROUPS[axis]) for axis in range(3)]
        if digest(seed) % 2:  # most shaders think of one row
            chosen[1:] = [0, 0]
        counts = list(_WORKGROUPS)
        if seed % 8 == 5:
            counts[0] += _FAR_WORKGROUPS
            chosen[0] += _FAR_WORKGROUPS * size[0]
        if not is_group:
            return {"workgroups": counts, "invocations": [chosen]}
        members = math.prod(size)
        # A subgroup is never left in part: a pass may count on all of it being there.
        count = max(_PART, subgroup * self._uses_subgroups)
        count = (
            max(count, self._most // count * count)
            if seed % 4 == 1 or self.shader.fields.get("derivative_group")
            else count
        )
        corner = [place - place % extent for place, extent in zip(chosen, size)]
        local_ids = [(n % size[0], n // size[0] % size[1], n // size[0] // size[1]) for n in range(min(count, members))]
        return {"workgroups": counts, "invocations": [[a + b for a, b in zip(corner, local)] for local in local_ids]}

    def _in_draw(self, seed: int, subgroup: int) -> dict[str, Any]:
        """A patch, or some of a subgroup's vertices or quads."""
        stage, vertices = self.shader.stage, self.shader.fields.get("tcs_vertices_out")
        if stage == Stage.TESS_CTRL:
            return {"workgroup_size": [vertices if isinstance(vertices, int) and vertices else QUAD]}
        if self._loses_marks and seed % 4 != 1:  # only then, as some drivers keep a subgroup to one primitive
            return {"workgroup_size": [QUAD, 2]}
        if not self._uses_subgroups:
            return {"workgroup_size": [QUAD * (1 + (self._may_part and seed % 3 != 1))]}
        unit = QUAD if stage == Stage.FRAGMENT else 1
        starts = sorted(range(0, subgroup, unit), key=lambda start: digest(seed, start))[
            : max(_PART // unit - seed % 3, 2)
        ]
        lanes = range(subgroup) if seed % 4 == 1 else [start + at for start in sorted(starts) for at in range(unit)]
        return {"workgroup_size": [subgroup], "invocations": [[lane] for lane in lanes]}

    def suspected(self, words: dict[str, int], inputs: dict[tuple[str, int], int]) -> dict[str, Any]:
        """A case with the inputs that the solver chose."""
        case = self.seeded(0)
        values = words | {f"{name}[{channel}]": value for (name, channel), value in inputs.items()}
        case = with_values(case, values)
        if self.shader.stage in DISPATCHED:
            group, local, groups = (
                [inputs.get((name, axis), 0) for axis in range(3)]
                for name in ("workgroup_id", "local_invocation_id", "num_workgroups")
            )
            case["workgroups"] = [max(count, last + 1) for count, last in zip(groups, group)]
            members = [
                [at % extent for at, extent in zip(each, self._size)]
                for each in case["invocations"][1:] and case["invocations"]
            ]
            case["invocations"] = [
                [g * n + at % n for g, n, at in zip(group, self._size, each)] for each in [*members, local]
            ]
        return case


def _reads_lane(kernel: Kernel) -> bool:
    return any("subgroup" in op.detail.name for op in kernel.by_kind["input"])


def _uniform_resources(kernel: Kernel) -> int:
    return sum("non-uniform" in op.detail.broken for op in kernel.by_kind["assume"])


def _writes_for_others(kernel: Kernel) -> bool:
    return any(op.kind != "read" and op.detail.space.is_concurrent for op in kernel.accesses)


def with_values(case: Mapping[str, Any], values: Mapping[str, int]) -> dict[str, Any]:
    given = case["model"].get("values", {}) | {place: hex(value) for place, value in values.items()}
    return {**case, "model": case["model"] | {"values": given}}


def with_shared_buffer(case: Mapping[str, Any], buffers: Sequence[str]) -> dict[str, Any]:
    """The same case, with all these bindings on the first one's buffer."""
    aliases = case["interface"].get("aliases", {}) | {name: [buffers[0], 0] for name in buffers[1:]}
    return {**case, "interface": case["interface"] | {"aliases": aliases}}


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

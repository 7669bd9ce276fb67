"""Subgroups, and what is particular to one stage: fragments, geometry, meshes and rays."""

from __future__ import annotations

from functools import partial
from typing import Any

from nirkit import Input, Instr, Scope
from nirkit.plugins.spirv import vocabulary
from nirkit.plugins.spirv.reader import memory
from nirkit.plugins.spirv.reader.arithmetic import regrouped
from nirkit.plugins.spirv.reader.binary import Refusal, named
from nirkit.plugins.spirv.reader.translator import Handler, Translator
from nirkit.plugins.spirv.reader.types import scope_of
from nirkit.plugins.spirv.reader.values import Pointer, SpirvType, Value


def _source(t: Translator, id: int) -> Input:
    value, type = t.typed(id)
    return memory.deref_of(t, value) if isinstance(value, Pointer) else memory.pack(t, value, type)


def _with_result(name: str, t: Translator, type: SpirvType, *ids: int, **indices: Any) -> Instr:
    """Any source after the first is the number of an invocation, which NIR has in 32 bits."""
    if not type.is_numeric:
        raise Refusal(f"{type} is not supported as the result")
    sources = [_source(t, id) for id in ids[:1]] + [t.resized(t.numeric(id), 32) for id in ids[1:]]
    return t.b.intrinsic(name, *sources, bits=type.bits, components=type.components, **indices)


def _plain(name: str, t: Translator, *operands: Any) -> Value | None:
    if t.instruction.type:
        return _with_result(name, t, *operands)
    t.b.intrinsic(name, *(_source(t, id) for id in operands))
    return None


def _halting(name: str, t: Translator) -> None:
    t.b.intrinsic(name)
    t.b.jump("halt")


# Subgroups


def _in_subgroup(handler: Handler, t: Translator, type: SpirvType, scope: int, *operands: int) -> Value | None:
    if scope_of(t.literal(scope)) != Scope.SUBGROUP:
        raise Refusal("only the scope Subgroup is supported")
    return handler(t, type, *operands)


def _all_equal(t: Translator, type: SpirvType, id: int) -> Value:
    return _with_result("vote_feq" if t.type_of(id).base == "float" else "vote_ieq", t, type, id)


def _scan_named(table: dict[str, str], operation: int) -> str:
    name = named("GroupOperation", operation)
    if name not in table:
        raise Refusal(f"the group operation {name} is not supported here")
    return table[name]


def _scan(reduction: str, t: Translator, type: SpirvType, operation: int, id: int, *cluster: int) -> Value:
    size = {"cluster_size": t.literal(cluster[0])} if cluster else {}
    return _with_result(_scan_named(vocabulary.SCANS, operation), t, type, id, reduction_op=reduction, **size)


def _count_ballot(t: Translator, type: SpirvType, operation: int, id: int) -> Value:
    return t.resized(t.b.intrinsic(_scan_named(vocabulary.BALLOT_COUNTS, operation), t.numeric(id)), type.bits)


def _quad_swap(t: Translator, type: SpirvType, id: int, direction: int) -> Value:
    if not 0 <= t.literal(direction) < len(vocabulary.QUAD_SWAPS):
        raise Refusal(f"a quad has no direction {t.literal(direction)}")
    return _with_result(vocabulary.QUAD_SWAPS[t.literal(direction)], t, type, id)


def _rotate(t: Translator, type: SpirvType, id: int, delta: int, *cluster: int) -> Value:
    return _with_result("rotate", t, type, id, delta, cluster_size=t.literal(cluster[0]) if cluster else 0)


def _clock(t: Translator, type: SpirvType, scope: int) -> Value:
    if (type.bits, type.components) not in ((64, 1), (32, 2)):
        raise Refusal("a clock has 64 bits")
    return regrouped(t.b, t.b.intrinsic("shader_clock", memory_scope=scope_of(t.literal(scope))), type.bits)


# Stages


def _in_stream(name: str, t: Translator, *stream: int) -> None:
    t.b.intrinsic(name, stream_id=t.literal(stream[0]) if stream else 0)


def _set_mesh_outputs(t: Translator, vertices: int, primitives: int) -> None:
    t.b.set_vertex_and_primitive_count(t.numeric(vertices), t.numeric(primitives), t.b.undefined())


def _emit_mesh_tasks(t: Translator, x: int, y: int, z: int, *payload: int) -> None:
    workgroups = t.b.vec(*(t.scalar(id, "int") for id in (x, y, z)))
    if payload:
        t.b.launch_mesh_workgroups_with_payload_deref(workgroups, memory.deref_of(t, memory.pointer_at(t, payload[0])))
    else:
        t.b.launch_mesh_workgroups(workgroups)
    t.b.jump("halt")


def _ray_query_value(name: str, t: Translator, type: SpirvType, query: int, *intersection: int) -> Value:
    committed = int(bool(intersection and t.literal(intersection[0])))
    load = partial(_with_result, "rq_load", t, ray_query_value=name, committed=committed)
    if type.kind in ("matrix", "array") and type.length <= 4:
        return [load(type.part(), query, column=column) for column in range(type.length)]
    return load(type, query)


_IN_SUBGROUP: dict[str, Handler] = {
    **{spirv: partial(_with_result, nir) for spirv, nir in vocabulary.SUBGROUP_OPERATIONS.items()},
    **{
        f"OpGroupNonUniform{spirv}": partial(_scan, nir)
        for spirv, nir in (vocabulary.REDUCTIONS | vocabulary.LOGICAL_REDUCTIONS).items()
    },
    "OpGroupNonUniformAllEqual": _all_equal,
    "OpGroupNonUniformBallotBitCount": _count_ballot,
    "OpGroupNonUniformQuadSwap": _quad_swap,
    "OpGroupNonUniformRotateKHR": _rotate,
}
HANDLERS: dict[str, Handler] = {
    **{spirv: partial(_in_subgroup, handler) for spirv, handler in _IN_SUBGROUP.items()},
    **{spirv: partial(_plain, nir) for spirv, nir in vocabulary.PLAIN_INTRINSICS.items()},
    **{spirv: partial(_ray_query_value, nir) for spirv, nir in vocabulary.RAY_QUERY_VALUES.items()},
    "OpIgnoreIntersectionKHR": partial(_halting, "ignore_ray_intersection"),
    "OpTerminateRayKHR": partial(_halting, "terminate_ray"),
    "OpSubgroupBallotKHR": partial(_with_result, "ballot"),
    "OpSubgroupFirstInvocationKHR": partial(_with_result, "read_first_invocation"),
    "OpSubgroupReadInvocationKHR": partial(_with_result, "read_invocation"),
    "OpSubgroupAllKHR": partial(_with_result, "vote_all"),
    "OpSubgroupAnyKHR": partial(_with_result, "vote_any"),
    "OpSubgroupAllEqualKHR": _all_equal,
    "OpReadClockKHR": _clock,
    **dict.fromkeys(("OpEmitVertex", "OpEmitStreamVertex"), partial(_in_stream, "emit_vertex")),
    **dict.fromkeys(("OpEndPrimitive", "OpEndStreamPrimitive"), partial(_in_stream, "end_primitive")),
    "OpSetMeshOutputsEXT": _set_mesh_outputs,
    "OpEmitMeshTasksEXT": _emit_mesh_tasks,
}

"""The intrinsics of particular stages: fragments, geometry, meshes and rays."""

from __future__ import annotations

from functools import partial

from nirkit import IntrinsicCall, Stage, Use, type_named
from nirkit.plugins.spirv import vocabulary
from nirkit.plugins.spirv.writer.addresses import halves_of
from nirkit.plugins.spirv.writer.assembly import ADDRESS, Op, Shape, Unwritable, word
from nirkit.plugins.spirv.writer.emitter import Emitter, Handler
from nirkit.plugins.spirv.writer.heaps import is_in_heap
from nirkit.plugins.spirv.writer.kinds import INTEGER
from nirkit.plugins.spirv.writer.pointers import described, in_heap, non_uniform_if, place_of, pointer_to, whole

_PLAIN = vocabulary.inverted(vocabulary.PLAIN_INTRINSICS)
_RAY_QUERY_VALUES = vocabulary.inverted(vocabulary.RAY_QUERY_VALUES)
_FLOAT_SOURCES = vocabulary.words("origin direction t t_min t_max")
_OF_THE_RAY = vocabulary.words("tmin flags world_ray_origin world_ray_direction intersection_candidate_aabb_opaque")
_FLOAT_VALUES = ("tmin", "origin", "direction", "_t", "barycentrics", "_to_world", "_to_object", "unknown")


def _source(e: Emitter, name: str, use: Use) -> Op:
    if name == "acceleration_structure":
        return _acceleration_structure(e, use)
    if name == "condition":
        return e.truth(use)
    if name in ("payload", "query"):
        return pointer_to(e, place_of(e, use.value))
    return e.value(use, "float" if name in _FLOAT_SOURCES else "uint")


def _plain(e: Emitter, call: IntrinsicCall) -> Op:
    sources = [_source(e, declared.name, use) for declared, use in zip(call.op.sources, call.sources)]
    return e.emit(_PLAIN[call.opcode], e.shape(call) if call.components else None, *sources, is_pure=call.can_eliminate)


def _spec_constant(e: Emitter, call: IntrinsicCall) -> Op:
    return e.types.spec_constant(call.number("spec_id"), call.bits, call.number("spec_default"))


# Fragments


def _terminator(e: Emitter) -> str:
    """OpKill may either end an invocation or demote it, so it is written only where the input had it, or must be."""
    envelope = e.assembly.envelope
    is_available = e.assembly.version >= "1.6" or "SPV_KHR_terminate_invocation" in envelope.extensions
    return "OpTerminateInvocation" if is_available and "OpKill" not in envelope.uses else "OpKill"


def _drop_fragment(e: Emitter, call: IntrinsicCall) -> None:
    inside, after = Op("OpLabel"), Op("OpLabel")
    if call.sources:
        condition = e.truth(call.sources[0])
        e.emit("OpSelectionMerge", None, after, word("SelectionControl"))
        e.end("OpBranchConditional", condition, inside, after)
        e.start(inside)
    if call.op.ends == "terminate":
        e.end(_terminator(e))
    else:
        e.emit("OpDemoteToHelperInvocation", None)
    if call.sources:
        if e.block:
            e.end("OpBranch", after)
        e.start(after)


def _derivative(name: str, e: Emitter, call: IntrinsicCall) -> Op:
    """Vulkan has them only at 32 bits."""
    x = e.value(call.sources[0], "float")
    if call.bits == 32:
        return e.emit(name, x.shape, x, is_pure=True)
    if call.bits == 64:
        raise Unwritable("Vulkan has no derivatives of 64 bits")
    wide = e.pure("OpFConvert", x.shape._replace(bits=32), x)
    return e.pure("OpFConvert", x.shape, e.emit(name, wide.shape, wide, is_pure=True))


def _interpolate(name: str, e: Emitter, call: IntrinsicCall) -> Op:
    place = place_of(e, call.sources[0].value)
    where = [e.value(use, "float" if call.opcode.endswith("offset") else INTEGER) for use in call.sources[1:]]
    made = e.glsl(name, place.type, pointer_to(e, place), *where)
    made.needs.add("InterpolationFunction")
    return made


def _both_resident(e: Emitter, call: IntrinsicCall) -> Op:
    first, second = (e.value(use, e.kinds.of(call)) for use in call.sources)
    return e.select(e.pure("OpImageSparseTexelsResident", Shape("bool", 1), first), second, first)


def _clock(e: Emitter, call: IntrinsicCall) -> Op:
    return e.emit("OpReadClockKHR", e.shape(call, "uint"), e.types.scope(call.index("memory_scope")))


# Geometry and meshes


def _in_stream(plain: str, in_stream: str, e: Emitter, call: IntrinsicCall) -> None:
    if e.has_streams:
        e.emit(in_stream, None, e.types.uint(call.number("stream_id")))
    else:
        e.emit(plain, None)


def _set_mesh_outputs(e: Emitter, call: IntrinsicCall) -> None:
    if e.shader.stage != Stage.MESH:
        raise Unwritable("only a mesh shader counts its own vertices in SPIR-V")
    e.emit("OpSetMeshOutputsEXT", None, *(e.value(use, "uint") for use in call.sources[:2]))


def _emit_mesh_tasks(e: Emitter, call: IntrinsicCall) -> None:
    counts = [e.value(call.sources[0].value.swizzled([axis]), "uint") for axis in range(3)]
    e.end("OpEmitMeshTasksEXT", *counts, *(pointer_to(e, place_of(e, use.value)) for use in call.sources[1:]))


# Rays


def _acceleration_structure(e: Emitter, use: Use) -> Op:
    type, source = e.types.plain("OpTypeAccelerationStructureKHR"), whole(use.value)
    if source.opcode == "load_vulkan_descriptor":
        place = described(e, source, type_named("uint64_t"))
        may_diverge = any(index.constant is None for index in place.indices)  # NIR has no mark for that here
        may_diverge &= not e.assembly.lacks("ShaderNonUniform")
        pointer = pointer_to(e, place, non_uniform=may_diverge)
        return e.pure("OpLoad", type, pointer, decorations=non_uniform_if(may_diverge))
    if source.opcode == "load_deref" and is_in_heap(element := source.sources[0].value):
        return e.pure("OpLoad", type, in_heap(e, element, type))
    address = e.value(use, "uint")
    return e.pure(
        "OpConvertUToAccelerationStructureKHR", type, halves_of(e, address) if address.shape == ADDRESS else address
    )


def _ray_query_value(e: Emitter, call: IntrinsicCall) -> Op:
    name = str(call.index("ray_query_value"))
    if name not in _RAY_QUERY_VALUES:
        raise Unwritable(f"a ray query has no value {name}")
    operands = [pointer_to(e, place_of(e, call.sources[0].value))]
    operands += [] if name in _OF_THE_RAY else [e.types.uint(call.number("committed"))]
    part = type = e.types.numeric(e.shape(call, "float" if name.endswith(_FLOAT_VALUES) else INTEGER))
    if name.endswith(("_to_world", "_to_object")):
        type = e.types.plain("OpTypeMatrix", part, 4)
    elif name == "unknown":
        type = e.types.array(part, 3)
    value = e.emit(_RAY_QUERY_VALUES[name], type, *operands, is_pure=True)
    return value if type is part else e.pure("OpCompositeExtract", part, value, call.number("column"))


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(_PLAIN, _plain),
    **dict.fromkeys(("terminate", "terminate_if", "demote", "demote_if", "discard", "discard_if"), _drop_fragment),
    **{nir: partial(_derivative, spirv) for spirv, nir in vocabulary.DERIVATIVES.items()},
    **{nir: partial(_interpolate, spirv) for spirv, nir in vocabulary.INTERPOLATIONS.items()},
    **dict.fromkeys(("ignore_ray_intersection", "terminate_ray"), lambda e, call: e.end(_PLAIN[call.opcode])),
    "sparse_residency_code_and": _both_resident,
    "shader_clock": _clock,
    "emit_vertex": partial(_in_stream, "OpEmitVertex", "OpEmitStreamVertex"),
    "end_primitive": partial(_in_stream, "OpEndPrimitive", "OpEndStreamPrimitive"),
    "set_vertex_and_primitive_count": _set_mesh_outputs,
    "launch_mesh_workgroups": _emit_mesh_tasks,
    "launch_mesh_workgroups_with_payload_deref": _emit_mesh_tasks,
    "rq_load": _ray_query_value,
    "load_spec_constant": _spec_constant,
    "nop": lambda e, call: None,
}

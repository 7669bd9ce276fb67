"""System values, under one name whether a variable or an intrinsic gives them, and those that follow from others.

The interpreter works out the inputs in `BUILT_IN` from an invocation's place among the others.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from nirkit.core.ir.variable import Variable
from nirkit.core.ops.alu import BaseType
from nirkit.core.ops.operations import portable_operations
from nirkit.core.values.words import Access, Mode, Stage
from nirkit.semantics.kernel.ops import Op, Vector
from nirkit.semantics.kernel.spaces import WORD_BYTES
from nirkit.semantics.lowering.builder import DISPATCHED, KernelBuilder
from nirkit.semantics.lowering.interface import (
    Triple,
    declared_subgroup_size,
    declared_workgroup_size,
    open_axes,
    plain_name,
)
from nirkit.semantics.lowering.meaning import NoMeaning, meaning
from nirkit.semantics.lowering.pointers import Pointer

ANYTHING = "*"  # among the names that a case gives, if it has no model to make up the rest
CHANNELS = 4  # of each column of a system value that has several
_COMPUTED = re.compile(r"workgroup|subgroup|_invocation|global_size|barycentric")  # never asked of a case
_DECORATION = re.compile(r"^gl_|^load_|(ARB|KHR|EXT|NV)$")
# Other names, in lower case and without underscores, which is what all releases and GLSL have in common.
_SYNONYMS = {
    "vertexindex": "vertex_id",
    "instanceindex": "instance_index",
    "deviceindex": "device_index",
    "verticesin": "patch_vertices_in",
    "localgroupsize": "workgroup_size",
    "globalgroupsize": "global_size",
    "subgroupinvocationid": "subgroup_invocation",
    "workgroupidzerobase": "workgroup_id",
    "globalinvocationidzerobase": "global_invocation_id",
    "frontfacing": "front_face",
    "sampleposition": "sample_pos",
    "launchid": "ray_launch_id",
    "launchsize": "ray_launch_size",
}
_ID = 1 << 31
# The inputs that nirkit knows to be no other. A driver may know one of the "state" and put a constant in its place.
_PLAIN: dict[str, dict[str, Any]] = {
    "vertex_id_zero_base": {"is_uniform": False, "limit": _ID},
    "instance_id": {"is_uniform": False, "limit": _ID},
    "primitive_id": {"is_uniform": False, "limit": _ID},
    "first_vertex": {},
    "point_coord": {"is_uniform": False},
    "ray_launch_id": {"is_uniform": False},
    "ray_t_max": {"changes": True},
    "front_face": {"origin": "state", "is_uniform": False},
    "base_instance": {"origin": "state", "limit": _ID},
    "draw_id": {"origin": "state", "limit": _ID},
    "view_index": {"origin": "state", "limit": 32},
    "layer_id": {"origin": "state", "is_uniform": False, "limit": 2048},
    "patch_vertices_in": {"origin": "state", "limit": 33},
    "sample_id": {"origin": "state", "is_uniform": False, "limit": 16},
    "sample_id_no_per_sample": {"origin": "state", "is_uniform": False, "limit": 16, "usual": 0},
    "frag_shading_rate": {"origin": "state", "is_uniform": False, "limit": 16},
    "fully_covered": {"origin": "state", "is_uniform": False},
    "num_workgroups": {"origin": "state"},
    "device_index": {"usual": 0},
    "base_workgroup_id": {"usual": 0},
    "base_global_invocation_id": {"usual": 0},
}


def _squashed(name: str) -> str:
    return _DECORATION.sub("", name).replace("_", "").lower()


@cache
def _names() -> dict[str, str]:
    declared = (op.name for op in portable_operations().intrinsics if op.system_value)
    return {_squashed(name): _DECORATION.sub("", name) for name in declared} | _SYNONYMS


def name_of_variable(variable: Variable) -> str:
    """Older dumps give a system value only its name in GLSL."""
    slot = variable.slot
    given = slot.name if slot and slot.space and slot.name != "UNKNOWN" else plain_name(variable)
    return _names().get(_squashed(given), given.lower() or f"a nameless {variable.type.plain_name}")


def name_of_intrinsic(opcode: str) -> str:
    return _SYNONYMS.get(_squashed(opcode)) or opcode.removeprefix("load_")


def is_unidentified(variable: Variable) -> bool:
    """Whether the dump gives a system value only a name that tells nothing."""
    has_no_slot = variable.slot is None or variable.slot.name == "UNKNOWN"
    return variable.mode == Mode.SYSTEM and has_no_slot and _squashed(plain_name(variable)) not in _names()


def system_value(
    k: KernelBuilder, name: str, count: int = 1, base: BaseType | None = "uint", bits: int = 32, **traits: Any
) -> Vector:
    """Its first channels. A meaning for `load_NAME` gives them at any size; otherwise they are inputs."""
    given, names = k.interface.given, (name, *traits.get("other_names", ()))
    is_given = not _COMPUTED.search(name) and (ANYTHING in given or not given.isdisjoint(names))
    if not is_given and k.find(f"load_{name}"):
        return tuple(k.lower(f"load_{name}", (), k.indices)[:count])
    declared = k.shader.operations.intrinsics.get(f"load_{name}")
    if declared and declared.result and declared.result.type:
        base = declared.result.type
    if name in _PLAIN:
        traits, bits = {**traits, **_PLAIN[name]}, 32
    else:
        traits = {"origin": "unknown", "is_uniform": bool(declared and declared.diverges == "never"), **traits}
    traits |= {"limit": 0} if is_given else {}
    return tuple([k.input(name, at, 1 if base == "bool" else bits, base=base, **traits) for at in range(count)])


def of_system_variable(k: KernelBuilder, pointer: Pointer, count: int, bits: int, is_volatile: bool) -> Vector:
    variable, offset, base = pointer.variable, pointer.place.offset, pointer.type.base
    if variable is None:
        raise NoMeaning
    name, _ = k.interface.resolve(name_of_variable(variable))
    if name == "helper_invocation" and (is_volatile or Access.VOLATILE in variable.access):
        return (k.resize(is_helper(k), bits, "bool"),)
    type = variable.type
    columns = type.length * (1 if type.innermost.kind == "scalar" else CHANNELS) if not type.is_value else 0
    traits: dict[str, Any] = {"other_names": (variable.name,), "changes": is_volatile and name not in _PLAIN}
    if name.endswith("_mask") and name.startswith("subgroup"):
        values = subgroup_mask(k, name, type.components, type.bits)
    else:
        values = system_value(k, name, columns or type.components, base, bits, **traits)
    channels = []
    for channel in range(count):
        if offset.kind == "constant":
            at = offset.detail // WORD_BYTES + channel
            channels.append(values[at] if at < len(values) else k.undefined(bits))
            continue
        chosen = values[channel]
        for at in range(channel + 1, len(values)):
            chosen = k.bcsel(k.ieq(offset, (at - channel) * WORD_BYTES), values[at], chosen)
        channels.append(chosen)
    return tuple([k.resize(value, bits, base) for value in channels])


def _one(k: KernelBuilder, name: str, base: BaseType = "uint") -> Op:
    return system_value(k, name, 1, base)[0]


def _three(k: KernelBuilder, name: str) -> Vector:
    return system_value(k, name, 3)


# A dispatch


def _workgroup_size(k: KernelBuilder) -> Triple:
    if k.stage not in DISPATCHED:
        return 0, 0, 0
    if k.interface.workgroup_size:
        return k.interface.workgroup_size
    sizes = enumerate(declared_workgroup_size(k.shader))
    x, y, z = (0 if axis in open_axes(k.shader) else extent for axis, extent in sizes)
    return x, y, z


@meaning("load_workgroup_size")
def workgroup_size(k: KernelBuilder) -> list[Op]:
    extents = enumerate(_workgroup_size(k))
    origin = "system" if open_axes(k.shader) else "state"
    return [k.const(extent) if extent else k.input("workgroup_size", axis, origin=origin) for axis, extent in extents]


@meaning("load_local_invocation_id")
def local_id(k: KernelBuilder) -> list[Op]:
    extents = enumerate(_workgroup_size(k))
    return [k.input("local_invocation_id", axis, is_uniform=False, limit=size) for axis, size in extents]


@meaning("load_workgroup_id")
def workgroup_id(k: KernelBuilder) -> list[Op]:
    entry = k.shader.entrypoint
    if entry and k.source and k.source.function is entry.preamble:  # which runs once for all workgroups
        return [k.undefined() for _ in range(3)]
    return [k.input("workgroup_id", axis) for axis in range(3)]


def _linear(position: Sequence[Op], extent: Sequence[Op]) -> Op:
    return position[0] + (position[1] + position[2] * extent[1]) * extent[0]


@meaning("load_local_invocation_index")
def local_index(k: KernelBuilder) -> Op:
    if k.stage not in DISPATCHED:  # a driver runs this stage in workgroups of its own
        return k.input("local_invocation_index", origin="unknown", is_uniform=False)
    return _linear(_three(k, "local_invocation_id"), _three(k, "workgroup_size"))


@meaning("load_global_invocation_id")
def global_id(k: KernelBuilder) -> list[Op]:
    parts = zip(_three(k, "workgroup_id"), _three(k, "workgroup_size"), _three(k, "local_invocation_id"))
    return [group * size + local for group, size, local in parts]


@meaning("load_global_size")
def global_size(k: KernelBuilder) -> list[Op]:
    return [count * size for count, size in zip(_three(k, "num_workgroups"), _three(k, "workgroup_size"))]


@meaning("load_global_invocation_index")
def global_index(k: KernelBuilder) -> Op:
    return _linear(_three(k, "global_invocation_id"), _three(k, "global_size"))


@meaning("load_workgroup_index")
def workgroup_index(k: KernelBuilder) -> Op:
    return _linear(_three(k, "workgroup_id"), _three(k, "num_workgroups"))


@meaning("load_subgroup_size")
def subgroup_size(k: KernelBuilder) -> Op:
    size = k.interface.subgroup_size or declared_subgroup_size(k.shader)
    return k.const(size) if size else k.input("subgroup_size", origin="state", limit=129)


@meaning("load_subgroup_invocation")
def lane(k: KernelBuilder) -> Op:
    return k.input(
        "subgroup_invocation",
        is_uniform=False,
        limit=k.interface.subgroup_size or declared_subgroup_size(k.shader) or 128,
    )


@meaning("load_subgroup_id", "load_num_subgroups")
def subgroups(k: KernelBuilder) -> Op:
    return k.input(k.lowering.removeprefix("load_"), origin="state")


def lanes_below(k: KernelBuilder, end: Op, word: int, bits: int) -> Op:
    """One word of the mask of the invocations whose number is below `end`."""
    count = k.umin(k.usub_sat(end, word * bits), bits)
    return k.bcsel(k.ieq(count, bits), k.const(-1, bits), (k.const(1, bits) << count) - 1)


def subgroup_mask(k: KernelBuilder, name: str, count: int, bits: int) -> Vector:
    own, size = _one(k, "subgroup_invocation"), _one(k, "subgroup_size")
    relation = name.split("_")[-2]
    start = {"eq": own, "ge": own, "gt": own + 1}.get(relation, k.zero)
    end = {"eq": own + 1, "le": own + 1, "lt": own}.get(relation, size)
    words = range(count)
    return tuple([lanes_below(k, end, word, bits) & k.inot(lanes_below(k, start, word, bits)) for word in words])


@meaning(*(f"load_subgroup_{relation}_mask" for relation in ("eq", "ge", "gt", "le", "lt")))
def masks(k: KernelBuilder) -> Vector:
    return subgroup_mask(k, k.lowering, k.instr.components, k.instr.bits)


# Vertices and primitives


@meaning("load_vertex_id")
def vertex_id(k: KernelBuilder) -> Op:
    return _one(k, "vertex_id_zero_base") + _one(k, "first_vertex")


@meaning("load_base_vertex")
def base_vertex(k: KernelBuilder) -> Op:
    return _one(k, "is_indexed_draw") & _one(k, "first_vertex")


@meaning("load_is_indexed_draw")
def is_indexed_draw(k: KernelBuilder) -> Op:
    return k.resize(k.input("is_indexed_draw", 0, 1, base="bool", origin="state"), 32, "bool")


@meaning("load_instance_index")
def instance_index(k: KernelBuilder) -> Op:
    return _one(k, "instance_id") + _one(k, "base_instance")


@meaning("load_invocation_id")
def invocation_id(k: KernelBuilder) -> Op:
    count = k.fields.get("tcs_vertices_out" if k.stage == Stage.TESS_CTRL else "invocations")
    limit = count if isinstance(count, int) and count else 32
    return k.input("invocation_id", is_uniform=False, limit=limit)


@meaning("load_tess_coord", "load_tess_coord_xy")
def tess_coord(k: KernelBuilder) -> list[Op]:
    x, y = (k.input("tess_coord", axis, base="float", is_uniform=False) for axis in range(2))
    mode = k.fields.get("primitive_mode")
    if mode in (1, 2, 3):  # triangles, quads or lines
        return [x, y, k.fsub(k.fsub(1.0, x), y) if mode == 1 else k.zero]
    return [x, y, k.input("tess_coord", 2, base="float", is_uniform=False, origin="unknown")]


# Fragments


@meaning("load_pixel_coord")
def pixel_coord(k: KernelBuilder) -> list[Op]:
    return [k.input("pixel_coord", axis, 16, is_uniform=False) for axis in range(2)]


@meaning("load_sample_pos", "load_sample_pos_or_center")
def sample_pos(k: KernelBuilder) -> list[Op]:
    centre = k.const(0.5).detail
    return [k.input("sample_pos", axis, base="float", origin="state", usual=centre) for axis in range(2)]


@meaning("load_sample_pos_from_id")
def sample_pos_from_id(k: KernelBuilder, sample: Op) -> list[Op]:
    return [k.input("sample_pos_from_id", axis, 32, sample, base="float", origin="unknown") for axis in range(2)]


@meaning("load_frag_coord", "load_frag_coord_xy")
def frag_coord(k: KernelBuilder) -> list[Op]:
    position = [k.u2f32(pixel) for pixel in system_value(k, "pixel_coord", 2)]
    if not k.fields.get("pixel_center_integer"):
        position = [k.fadd(pixel, within) for pixel, within in zip(position, system_value(k, "sample_pos", 2))]
    return [*position, *(k.input("frag_coord", channel, base="float", is_uniform=False) for channel in (2, 3))]


@meaning("load_frag_coord_z", "load_frag_coord_w", "load_frag_coord_zw")
def depth(k: KernelBuilder, *, component: int = 0) -> Op:
    return system_value(k, "frag_coord", 4, "float")[component or "xyzw".index(k.lowering[-1])]


@meaning("load_frag_coord_w_rcp")
def frag_coord_w_rcp(k: KernelBuilder) -> Op:
    return k.frcp(system_value(k, "frag_coord", 4, "float")[3])


@meaning("load_front_face_fsign")
def face_sign(k: KernelBuilder) -> Op:
    return k.bcsel(_one(k, "front_face", "bool"), k.const(1.0), k.const(-1.0))


def _starts_as_helper(k: KernelBuilder) -> Op:
    return k.input("helper_invocation", 0, 1, base="bool", is_uniform=False, default=0)


def _is_demoted(k: KernelBuilder) -> Op:
    return k.get(k.register("demoted", 1))


def is_helper(k: KernelBuilder) -> Op:
    return _starts_as_helper(k) | _is_demoted(k)


@meaning("is_helper_invocation")
def is_helper_now(k: KernelBuilder) -> Op:
    return k.resize(is_helper(k), k.instr.bits, "bool")


@meaning("load_helper_invocation")
def helper_invocation(k: KernelBuilder) -> Op:
    """Mesa leaves it undefined after a demotion."""
    return k.bcsel(_is_demoted(k), k.undefined(1), _starts_as_helper(k))


@meaning("load_sample_mask_in")
def sample_mask_in(k: KernelBuilder) -> Op:
    """Only a helper covers no sample."""
    covered = k.input("sample_mask_in", origin="state", is_uniform=False, usual=1)
    return k.bcsel(_starts_as_helper(k), k.zero, covered)

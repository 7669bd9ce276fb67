"""System values, under one name whether a variable or an intrinsic gives them, and those that follow from others."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.variable import Variable
from nirkit.core.ops.operations import portable_operations
from nirkit.core.values.slots import Slot
from nirkit.core.values.words import Mode, Stage
from nirkit.semantics.interface.layout import slot_offset
from nirkit.semantics.interface.places import plain_name

Read = Callable[[str, int], Any]  # one channel of a system value: a number, or a term that stands for one
Triple = tuple[int, int, int]

HELPER = "helper_invocation"
CHANNELS = 4  # of each column of a system value that has several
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
# Some drivers take these as inputs.
_SLOTS = {
    (Stage.FRAGMENT, "frag_coord"): "POS",
    (Stage.FRAGMENT, "front_face"): "FACE",
    (Stage.FRAGMENT, "point_coord"): "PNTC",
    (Stage.FRAGMENT, "primitive_id"): "PRIMITIVE_ID",
    (Stage.FRAGMENT, "layer_id"): "LAYER",
    (Stage.FRAGMENT, "view_index"): "VIEW_INDEX",
    (Stage.GEOMETRY, "primitive_id"): "PRIMITIVE_ID",
    (Stage.TESS_EVAL, "tess_level_outer"): "TESS_LEVEL_OUTER",
    (Stage.TESS_EVAL, "tess_level_inner"): "TESS_LEVEL_INNER",
}
# A driver may know these from the pipeline's state, and put a constant in their place.
FIXED_BY_DRIVERS = frozenset(
    {"view_index", "layer_id", "patch_vertices_in", "num_workgroups", "sample_id", "sample_pos", "sample_mask_in"}
    | {"subgroup_size", "num_subgroups", "subgroup_id", "frag_shading_rate", "base_instance", "draw_id"}
)


def _linear(position: str, extent: str) -> Callable[[Read, int], Any]:
    def index(read: Read, _: int) -> Any:
        return read(position, 0) + read(extent, 0) * (read(position, 1) + read(extent, 1) * read(position, 2))

    return index


def _global_id(read: Read, axis: int) -> Any:
    return read("workgroup_id", axis) * read("workgroup_size", axis) + read("local_invocation_id", axis)


# Each gets the channel that is wanted. A dispatch starts at workgroup 0, on one device.
OF_DISPATCH: dict[str, Callable[[Read, int], Any]] = {
    "global_invocation_id": _global_id,
    "global_size": lambda read, axis: read("num_workgroups", axis) * read("workgroup_size", axis),
    "local_invocation_index": _linear("local_invocation_id", "workgroup_size"),
    "global_invocation_index": _linear("global_invocation_id", "global_size"),
    "workgroup_index": _linear("workgroup_id", "num_workgroups"),
    "base_workgroup_id": lambda read, _: 0,
    "base_global_invocation_id": lambda read, _: 0,
}
DERIVED: dict[str, Callable[[Read, int], Any]] = {
    **OF_DISPATCH,
    "device_index": lambda read, _: 0,
    "instance_index": lambda read, _: read("instance_id", 0) + read("base_instance", 0),
    "vertex_id": lambda read, _: read("vertex_id_zero_base", 0) + read("first_vertex", 0),
    "frag_coord_xy": lambda read, channel: read("frag_coord", channel),
    "frag_coord_z": lambda read, _: read("frag_coord", 2),
}


def inputs_behind(name: str) -> list[str]:
    """The system values that one follows from, or itself."""
    found: list[str] = []

    def read(inner: str, channel: int) -> int:
        found.extend(inputs_behind(inner))
        return 0

    if name not in DERIVED:
        return [name]
    DERIVED[name](read, 0)
    return found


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


def is_unidentified(variable: Variable) -> bool:
    """Whether the dump gives a system value only a name that tells nothing."""
    has_no_slot = variable.slot is None or variable.slot.name == "UNKNOWN"
    return variable.mode == Mode.SYSTEM and has_no_slot and _squashed(plain_name(variable)) not in _names()


def name_of_intrinsic(instr: IntrinsicCall) -> tuple[str, int]:
    """The name and the first channel. Any index but a column makes it another value."""
    name = _SYNONYMS.get(_squashed(instr.opcode)) or _DECORATION.sub("", instr.opcode)
    others = [f"{key}={value}" for key, value in instr.indices.items() if key != "column"]
    return " ".join([name, *others]), instr.number("column") * CHANNELS


def input_offset(stage: str, name: str) -> int | None:
    """Where among the inputs a system value lies, if it is one of them."""
    slot = _SLOTS.get((Stage(stage), name))
    return slot_offset(Slot.named(f"VARYING_SLOT_{slot}")) if slot else None


def declared_workgroup_size(shader: Shader) -> Triple:
    """An extent is 0 if it is left to the dispatch."""
    text = shader.info("workgroup_size") or shader.info("local_size") or ""
    x, y, z, *_ = *map(int, re.findall(r"\d+", text)), 1, 1, 1
    return x, y, z


def declared_subgroup_size(shader: Shader) -> int | None:
    least, most = (shader.fields.get(f"{bound}_subgroup_size") for bound in ("min", "max"))
    size = shader.fields.get("api_subgroup_size") or (least if least == most else None)
    return size if isinstance(size, int) and size in [1 << power for power in range(8)] else None

"""RADV, and the code that it shares with AMD's other driver."""

from __future__ import annotations

from typing import Any

from nirkit import (
    Convention,
    Driver,
    IntrinsicCall,
    IoSemantics,
    KernelBuilder,
    Mode,
    NoMeaning,
    Op,
    Shader,
    Slot,
    Space,
    Stage,
    meaning,
)
from nirkit.plugins.drivers.common import calls_in, gains

Vector = tuple[Op, ...]

_TABLES = Space("the driver's tables", Mode.CONSTANT, is_internal=True)
_VERTEX_BUFFERS = Space("vertex buffers", Mode.SHADER_IN, is_internal=True)
_COLOUR, _DEPTH, _COMPRESSED = Slot.named("FRAG_RESULT_DATA0"), 8, 1  # the targets of exports, and a flag


def _read_all(k: KernelBuilder, space: Space, region: Op, offset: Op) -> list[Op]:
    place, bits = k.in_memory(space, offset, region), k.instr.bits
    return [k.read(place.moved(channel * bits // 8), bits) for channel in range(k.instr.components)]


@meaning("load_smem_amd")
def load_scalar_memory(k: KernelBuilder, address: Op, offset: Op, *, align_mul: int = 4, align_offset: int) -> list[Op]:
    """Each address is a table of its own. Only the offset in it shows whether a load is aligned."""
    values = _read_all(k, _TABLES, k.resource(k.resize(address, 64)), offset)
    k.promise_alignment(offset, min(align_mul, 4), align_offset, values)
    k.promise_uniform(offset, "the offset of a scalar load", values)
    return values


@meaning("load_buffer_amd", "load_typed_buffer_amd")
def fetch_vertex(
    k: KernelBuilder, descriptor: Vector, *where: Op, base: int = 0, memory_modes: frozenset[str] = frozenset()
) -> list[Op]:
    """Only the vertex buffers stay as they are while a shader runs."""
    if k.stage != Stage.VERTEX or memory_modes != {Mode.SHADER_IN} or len(where) != 3:
        raise NoMeaning
    offset, scalar_offset, index = where
    return _read_all(k, _VERTEX_BUFFERS, k.resource([*descriptor, index]), offset + scalar_offset + base)


@meaning("load_global_amd")
def load_global(k: KernelBuilder, address: Op, offset: Op, *, base: int = 0) -> Vector:
    return k.load(k.at_address(address + k.resize(offset, 64) + base))


@meaning("store_global_amd")
def store_global(k: KernelBuilder, value: Vector, address: Op, offset: Op, *, base: int = 0) -> None:
    k.store(k.at_address(address + k.resize(offset, 64) + base), value)


@meaning("global_atomic_amd", "global_atomic_swap_amd")
def global_atomic(k: KernelBuilder, address: Op, *rest: Any, base: int = 0, atomic_op: str) -> Vector:
    *operands, (offset,) = rest
    return k.atomic(k.at_address(address + k.resize(offset, 64) + base), *operands)


@meaning("load_shared2_amd")
def load_two(k: KernelBuilder, offset: Op, *, offset0: int = 0, offset1: int = 0, st64: int) -> list[Op]:
    unit = k.instr.bits // 8 * (64 if st64 else 1)
    return [k.read(k.in_memory(Mode.SHARED, offset + each * unit), k.instr.bits) for each in (offset0, offset1)]


@meaning("store_shared2_amd")
def store_two(k: KernelBuilder, value: Vector, offset: Op, *, offset0: int = 0, offset1: int = 0, st64: int) -> None:
    unit = value[0].bits // 8 * (64 if st64 else 1)
    for each, part in zip((offset0, offset1), value):
        k.write(k.in_memory(Mode.SHARED, offset + each * unit), part)


_CULLING = "any_enabled back_face_enabled front_face_enabled ccw small_lines_enabled small_triangles_enabled"


@meaning(*(f"load_cull_{name}_amd" for name in _CULLING.split()), "load_initial_edgeflags_amd")
def load_setting(k: KernelBuilder) -> Op:
    """These stay as they are, and are pinned only so that no pass moves them out of their branches."""
    return k.input(k.lowering.removeprefix("load_"), 0, k.instr.bits, origin="unknown")


def _lane(k: KernelBuilder) -> Op:
    lane: Op = k.intrinsic("load_subgroup_invocation")[0]
    return lane


@meaning("mbcnt_amd")
def count_lanes_below(k: KernelBuilder, mask: Op, start: Op) -> Op:
    return k.bit_count(mask & (k.const(1, mask.bits) << _lane(k)) - 1) + start


@meaning("is_subgroup_invocation_lt_amd")
def is_lane_below(k: KernelBuilder, word: Op, *, base: int = 0) -> Op:
    return k.ult(_lane(k), word >> base & 0xFF)


@meaning("lane_permute_16_amd")
def permute_in_row(k: KernelBuilder, value: Op, low: Op, high: Op) -> Op:
    """Each of sixteen lanes has four bits that name its source among them."""
    lane = _lane(k)
    source = k.pack_64_2x32_split(low, high) >> ((lane & 15) << 2)
    return k.shuffle(value, lane & ~15 | k.resize(source, 32) & 15)


# A fragment shader's exports


@meaning("export_amd")
def _export_colour(
    k: KernelBuilder, value: Vector, *, base: int = 0, target: int, write_mask: int, enabled_channels: int, flags: int
) -> None:
    mask, target = write_mask or enabled_channels or 0, target or base
    if flags and flags & _COMPRESSED:
        value = (*_unpacked(k, value[0]), *_unpacked(k, value[1]))
    if target == _DEPTH:
        _store_result(k, Slot.named("FRAG_RESULT_DEPTH"), value, mask & 1)
    elif target < _DEPTH:
        _store_result(k, _COLOUR + target, value, mask)


def _as_half(k: KernelBuilder, value: Op) -> Op:
    return k.unpack_half_2x16_split_x(k.pack_half_2x16_rtz_split(value, 0.0))


def _unpacked(k: KernelBuilder, word: Op) -> Vector:
    if word.opcode == "pack_half_2x16_rtz_split":  # each half on its own, so that it matches what was stored
        return _as_half(k, word.args[0]), _as_half(k, word.args[1])
    return k.unpack_half_2x16_split_x(word), k.unpack_half_2x16_split_y(word)


def _store_result(k: KernelBuilder, slot: Slot, value: Vector, mask: int) -> None:
    k.as_usual("store_output", value, k.zero, base=0, component=0, write_mask=mask, io_semantics=IoSemantics(slot))


@meaning("store_output")
def _store_in_format(
    k: KernelBuilder, value: Vector, offset: Op, *, component: int = 0, write_mask: int, io_semantics: IoSemantics
) -> None:
    """The target's format, which no dump shows, may keep only half the bits."""
    words = [k.resize(part, 32, "float") for part in value]
    halves = [_as_half(k, word) for word in words]
    stored = (k.zero,) * component + tuple(map(k.either, words, halves))
    _store_result(k, io_semantics.slot, stored, write_mask << component)


def _calls(shader: Shader, opcode: str) -> list[IntrinsicCall]:
    return [call for call in calls_in(shader) if call.opcode == opcode]


def _exports_each_result(before: Shader, after: Shader, titles: tuple[str, ...]) -> bool:
    """Where a target lacks some channels, holds integers, or has been renumbered, the exports have no meaning."""
    stored: dict[Slot | None, int] = {}
    for call in _calls(before, "store_output"):
        if not str(call.typed_indices.get("src_type")).startswith("float"):
            return False
        slot = call.io_semantics.slot if call.io_semantics else None
        stored[slot] = stored.get(slot, 0) | call.write_mask << call.number("component")
    exported: dict[Slot | None, int] = {}
    for call in _calls(after, "export_amd"):
        target = call.number("target") or call.number("base")
        slot = Slot.named("FRAG_RESULT_DEPTH") if target == _DEPTH else _COLOUR + target
        exported[slot] = call.number("enabled_channels") or call.number("write_mask")
    has_all = stored.keys() == exported.keys() and not any(mask & ~exported[slot] for slot, mask in stored.items())
    return before.stage == Stage.FRAGMENT and bool(stored) and has_all


DRIVER = Driver(
    "RADV",
    r"\bradv_|\bac_nir_",
    conventions=(
        Convention("each export goes to its target", _exports_each_result, (_store_in_format,), (_export_colour,)),
        Convention("a cube's direction becomes a face and a place on it", gains("cube_amd")),
    ),
    subgroup_sizes=(64, 32),
    runs_others=r"ac_nir_lower_ngg",
)

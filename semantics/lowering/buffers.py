"""Accesses without a deref, and the descriptors that lead to them."""

from __future__ import annotations

from collections.abc import Sequence

from nirkit.core.ops.intrinsic import PREAMBLE
from nirkit.core.values.words import Mode, ScalarType
from nirkit.semantics.kernel.ops import DerefPath, Op, Vector
from nirkit.semantics.kernel.spaces import (
    BOUND,
    BUFFERS,
    ELEMENT_SHIFT,
    SLOT_BYTES,
    SPACES,
    UNIFORM_BYTES,
    UNIFORMS,
    binding_number,
    region_name,
)
from nirkit.semantics.lowering.builder import KernelBuilder
from nirkit.semantics.lowering.layout import scalar_bytes
from nirkit.semantics.lowering.meaning import ACCESS, NoMeaning, meaning
from nirkit.semantics.lowering.pointers import BUFFER_MODES, Pointer, descriptor

_OUTSIDE_RANGE = "the offset lies {} past the start of the range that it claims, which is too far"


@meaning(ACCESS)
def by_declaration(
    k: KernelBuilder,
    *sources: Op | Vector,
    base: int = 0,
    offset_shift: int = 0,
    write_mask: int,
    atomic_op: str,
    range_base: int = 0,
    range: int = 0,
) -> Vector | None:
    """A load, store or atomic of bytes, by what its declaration says of its mode and of each source's role."""
    op = k.shader.operations.intrinsics.get(k.lowering)
    shape = op.access_shape if op else None
    if (
        op is None
        or shape is None
        or shape.addressing != "bytes"
        or shape.mode not in SPACES
        or len(sources) != len(op.sources)
    ):
        raise NoMeaning
    by_role = {declared.role: source for declared, source in zip(op.sources, sources)}
    offset = by_role.get("offset", k.zero)
    if "" in by_role or "bound" in by_role or not isinstance(offset, Op) or shape.kind == "copy":
        raise NoMeaning
    if "address" in by_role:
        place = k.at_address(by_role["address"]).moved((k.resize(offset, 64) << offset_shift) + base)
    elif "resource" in by_role and shape.mode in BUFFER_MODES:
        place = k.in_buffer(shape.mode, by_role["resource"], (k.resize(offset, 32) << offset_shift) + base)
    else:
        place = k.in_memory(shape.mode, (k.resize(offset, 32) << offset_shift) + base)
    if shape.kind == "store":
        k.store(place, by_role["value"])
        return None
    if shape.kind == "atomic":
        return k.atomic(place, *[by_role[role] for role in ("expected", "value") if role in by_role])
    values = k.load(place)
    k.promise_below(offset - range_base, range, _OUTSIDE_RANGE, values)
    return values


@meaning("load_ubo_vec4")
def load_ubo_vec4(k: KernelBuilder, buffer: Vector, slot: Op, *, base: int = 0, component: int = 0) -> Vector:
    offset = (slot + base) * SLOT_BYTES + component * scalar_bytes(k.instr.bits)
    return k.load(k.in_buffer(Mode.UBO, buffer, offset))


@meaning("load_uniform")
def load_uniform(k: KernelBuilder, offset: Op, *, base: int = 0, range: int = 0, dest_type: ScalarType) -> Vector:
    place, values = k.in_memory(UNIFORMS, (offset + base) * UNIFORM_BYTES), []
    for channel in _channels(k):
        path = DerefPath(steps=(channel,), start=place.offset)
        access = k.access_to(UNIFORMS, base=dest_type.base if dest_type else None, path=path)
        values.append(k.read(place.moved(channel * scalar_bytes(k.instr.bits)), k.instr.bits, access))
    k.promise_below(offset, range, _OUTSIDE_RANGE, values)
    return tuple(values)


def _channels(k: KernelBuilder) -> range:
    return range(k.instr.components)


@meaning("load_preamble")
def load_preamble(k: KernelBuilder, *, base: int = 0, preamble_class: object) -> Vector:
    return k.load(k.in_memory(PREAMBLE, base * UNIFORM_BYTES, k.const(bool(preamble_class), 32)))


@meaning("store_preamble", "store_preamble_dynamic")
def store_preamble(
    k: KernelBuilder, value: Vector, offset: Op | None = None, *, base: int = 0, preamble_class: object
) -> None:
    """Here every invocation runs the preamble, which is right only if they all find the same."""
    for part in value:
        k.promise_uniform(part, "a value of the preamble", [part])
    k.store(
        k.in_memory(PREAMBLE, ((offset or k.zero) + base) * UNIFORM_BYTES, k.const(bool(preamble_class), 32)), value
    )


# Descriptors


def _packed(k: KernelBuilder, number: Op) -> Vector:
    """A descriptor in the address format that the instruction's size shows."""
    count = k.instr.components
    if k.instr.bits == 64:
        return (_address_of(k, number), *[k.const(0, 64)] * (count - 1))
    if count == 4:
        return (k.zero, (number & 0xFFFFFF) + (BOUND << 24), k.const(-1), k.zero)
    return (k.zero, number, k.zero) if count == 3 else (number, k.zero)[:count]


def _address_of(k: KernelBuilder, number: Op) -> Op:
    return (k.resize(number & 0xFFFFFF, 64) << 32) + (BOUND << 56)


@meaning("vulkan_resource_index")
def resource_index(k: KernelBuilder, index: Op, *, desc_set: int = 0, binding: int = 0, desc_type: str) -> Vector:
    number = binding_number(desc_set, binding)
    name = region_name(BUFFERS, number)
    k.declare(f"the kind of the descriptor {name}", desc_type)
    return _packed(k, descriptor(k, name, number, k.resize(index, 32)))


@meaning("vulkan_resource_reindex")
def reindex(k: KernelBuilder, words: Vector, delta: Op, *, desc_type: str) -> Vector:
    at, bits = int(len(words) > 2), k.instr.bits
    moved = words[at] + (k.resize(delta, bits) << ELEMENT_SHIFT + bits - 32)
    return (*words[:at], moved, *words[at + 1 :])


@meaning("load_vulkan_descriptor")
def load_descriptor(k: KernelBuilder, words: Vector, *, desc_type: str) -> Vector:
    for word in words:
        if word.kind == "input":
            k.declare(f"the kind of the descriptor {word.detail.name}", desc_type)
    if (words[0].bits, len(words)) == (k.instr.bits, k.instr.components):
        return words
    return _packed(k, k.resource(words[:-1] or words))


@meaning("load_buffer_ptr_deref")
def from_heap(k: KernelBuilder, pointer: Pointer) -> Vector:
    space, _, offset = pointer.place
    if space.mode != Mode.RESOURCE_HEAP:
        raise NoMeaning
    return _packed(k, descriptor(k, space.mode, None, k.resize(offset, 32)))


def _picked(words: Sequence[Op]) -> Sequence[Op]:
    """Older releases hand on the offset too."""
    return words[:2] if len(words) == 3 else words


@meaning("get_ssbo_size", "get_buffer_size", "get_ubo_size")
def buffer_size(k: KernelBuilder, buffer: Vector) -> Op:
    place = k.in_buffer(Mode.UBO if "ubo" in k.lowering else Mode.SSBO, _picked(buffer))
    size = k.size_of(place)
    k.promise_place(place, [size])
    return size


@meaning("load_ssbo_address")
def buffer_address(k: KernelBuilder, buffer: Vector, offset: Op | None = None) -> Vector:
    address = _address_of(k, k.resource(buffer)) + k.resize(offset or k.zero, 64)
    return (address,) if k.instr.bits == 64 else k.fitted([address, address >> 32])

"""Descriptor heaps. As in Mesa, a heap is cast to an array of descriptors, and an element to what it describes.

Mesa's types do not say where the array starts or what its stride is. So unless those are the plain ones, the array
is the one member of a struct, and has them as decorations.
"""

from __future__ import annotations

from dataclasses import replace

from nirkit import Access, Deref, Member, Mode, SpecValue, Type, array_type, struct_type
from nirkit.plugins.spirv.reader import memory
from nirkit.plugins.spirv.reader.binary import Refusal
from nirkit.plugins.spirv.reader.images import padded
from nirkit.plugins.spirv.reader.placement import access_of
from nirkit.plugins.spirv.reader.translator import NON_UNIFORM, Handler, Translator
from nirkit.plugins.spirv.reader.types import mode_of
from nirkit.plugins.spirv.reader.values import HeapPointer, Pointer, SpirvType, TexelPointer, Value, as_spec_value
from nirkit.plugins.spirv.vocabulary import DESCRIPTOR_SIZES

_USUAL_SIZE = 32  # only for want of a device


def size_of_descriptor(type: SpirvType, bits: int = 32) -> SpecValue:
    kind = "buffer" if type.kind == "acceleration structure" else type.kind
    if kind not in DESCRIPTOR_SIZES:
        raise Refusal(f"{type} is no descriptor")
    return SpecValue(bits, _USUAL_SIZE, DESCRIPTOR_SIZES[kind])


def _in_heap(t: Translator, id: int) -> HeapPointer | None:
    value = t.typed(id)[0]
    return value if isinstance(value, HeapPointer) else None


def _sum(first: int | SpecValue, second: int | SpecValue) -> int | SpecValue:
    if isinstance(first, int) and isinstance(second, int):
        return first + second
    if 0 in (first, second):
        return first or second
    return SpecValue(opcode="iadd", operands=(as_spec_value(first, 32), as_spec_value(second, 32)))


def _step(t: Translator, place: HeapPointer, id: int) -> HeapPointer:
    type, index = place.type, memory.index_of(t, id)
    position = t.literal(id) if type.kind == "struct" else 0
    part = type.part(position)
    distance = type.placements[position] if type.placements else None
    if distance is None:
        raise Refusal(f"the parts of {type} have no places in a heap")
    if type.stored.members:
        access = place.access | type.stored.members[position].access
        return replace(place, type=part, offset=_sum(place.offset, distance), access=access)
    if place.stride:
        raise Refusal("an array within an array in a heap is not supported")
    return replace(place, type=part, index=index, stride=distance)


def _access_chain(t: Translator, type: SpirvType, base_type: int, base: int, *indices: int) -> Value | None:
    place = _in_heap(t, base)
    if place is None:
        return memory.HANDLERS[t.instruction.name](t, type, base_type, base, *indices)
    place = replace(place, type=t.type(base_type))
    for id in indices:
        place = _step(t, place, id)
    return place


def _view(t: Translator, place: HeapPointer, type: SpirvType) -> Type:
    array, natural = array_type(type.stored, 0), size_of_descriptor(type)
    facts = {"OffsetIdEXT": place.offset, "ArrayStrideIdEXT": place.stride != natural and place.stride}
    decorations = [(name, str(value)) for name, value in facts.items() if value]
    if type.format != "none":
        decorations.append(("Format", type.format))
    member = Member("descriptors", array, access=frozenset(map(Access, place.access)), decorations=tuple(decorations))
    if not (member.access or member.decorations):
        return array
    views = t.context.heap_views
    return views.setdefault(member, struct_type(f"heap_view#{len(views)}", [member], is_block=True))


def _descriptor(t: Translator, place: HeapPointer, type: SpirvType) -> Deref:
    t.context.used.add(place.heap)
    array = t.b.deref_cast(t.b.deref_var(place.heap), place.heap.mode, _view(t, place, type))
    if array.type.members:
        array = t.b.deref_struct(array, "descriptors")
    return t.b.deref_array(array, place.index if isinstance(place.index, int) else t.resized(place.index, 32))


def _handle(t: Translator, place: HeapPointer, type: SpirvType) -> Pointer:
    """An index into a heap may diverge unless it is marked otherwise."""
    handle = memory.unpack(t, _descriptor(t, place, type), type)
    assert isinstance(handle, Pointer)
    return handle.with_access(place.access | NON_UNIFORM)


def _load(t: Translator, type: SpirvType, source: int, *operands: int) -> Value | None:
    place = _in_heap(t, source)
    if place is None:
        return memory.HANDLERS["OpLoad"](t, type, source, *operands)
    if type.kind == "acceleration structure":
        return t.b.load(_descriptor(t, place, type))
    if type.kind not in ("image", "sampler"):
        raise Refusal(f"only a descriptor can be read from a heap, and not {type}")
    return _handle(t, place, type)


def _buffer_pointer(t: Translator, type: SpirvType, source: int) -> Value:
    place = _in_heap(t, source)
    if place is None or type.kind != "pointer" or (mode := mode_of(type, {})) not in (Mode.UBO, Mode.SSBO):
        raise Refusal("this gives no pointer to a buffer in a heap")
    access = access_of(t.decorations) | place.access
    resource = "UBO" if mode == Mode.UBO else "RO-SSBO" if Access.READONLY in access else "RW-SSBO"
    descriptor = _descriptor(t, replace(place, access=frozenset()), SpirvType("buffer", type.stored))
    address = t.b.intrinsic("load_buffer_ptr_deref", descriptor, components=3, access=access, resource_type=resource)
    return Pointer("address", type.part(), mode, index=address, access=access | NON_UNIFORM)


def _texel_pointer(t: Translator, _: SpirvType, image_type: int, source: int, at: int, sample: int) -> Value:
    place, type = _in_heap(t, source), t.type(image_type)
    if place is None or type.kind != "image":
        raise Refusal("only an image in a heap is supported here")
    return TexelPointer(_handle(t, place, type), padded(t, t.resized(t.numeric(at), 32, "int")), t.numeric(sample))


HANDLERS: dict[str, Handler] = {
    "OpUntypedAccessChainKHR": _access_chain,
    "OpUntypedInBoundsAccessChainKHR": _access_chain,
    "OpLoad": _load,
    "OpBufferPointerEXT": _buffer_pointer,
    "OpUntypedImageTexelPointerEXT": _texel_pointer,
}

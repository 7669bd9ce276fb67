"""Descriptors in a heap, from the derefs that `reader/heaps.py` makes."""

from __future__ import annotations

from nirkit import Deref, Instr, Member, SpecValue
from nirkit.plugins.spirv.vocabulary import HEAPS
from nirkit.plugins.spirv.writer import placement
from nirkit.plugins.spirv.writer.assembly import Decoration, Op, Unwritable
from nirkit.plugins.spirv.writer.emitter import Emitter
from nirkit.plugins.spirv.writer.types import UINT


def is_in_heap(value: Instr) -> bool:
    return isinstance(value, Deref) and value.modes[0] in HEAPS.values()


def view_of(element: Instr) -> Member | None:
    """The member that says where the array is, if there is one."""
    array = element.parent if isinstance(element, Deref) else None
    return array.parent.type.member(array.member) if array and array.parent and array.kind == "struct" else None


def descriptor_at(e: Emitter, element: Deref, type: Op, index: Op) -> Op:
    """A pointer to a descriptor of this type."""
    heap = element.path()[0].parent
    if heap is None or heap.variable is None:
        raise Unwritable("its descriptor is no element of an array that a heap is cast to")
    view, declare = view_of(element), e.assembly.declare
    facts = {name: text for name, text in view.decorations if name.endswith("IdEXT")} if view else {}
    try:
        places = {name: e.types.spec_value(SpecValue.read(text)) for name, text in facts.items()}
    except ValueError as error:
        raise Unwritable(str(error)) from None
    stride = places.get("ArrayStrideIdEXT") or declare("OpConstantSizeOfEXT", e.types.numeric(UINT), type)
    base = declare("OpTypeRuntimeArray", None, type, decorations=[Decoration("ArrayStrideIdEXT", (stride,))])
    indices = [index]
    if view:
        offset = Decoration("OffsetIdEXT", (places.get("OffsetIdEXT") or e.types.uint(0),))
        said = [given._replace(member=0) for given in (offset, *placement.of_access(view.access, e.assembly))]
        base = declare("OpTypeStruct", None, base, decorations=[Decoration("Block"), *said])
        indices.insert(0, e.types.uint(0))
    pointer = e.types.untyped_pointer("UniformConstant")
    return e.pure("OpUntypedAccessChainKHR", pointer, base, e.variables.of(heap.variable), *indices)

"""From derefs and descriptors to pointers. A deref is written where it is used, as one access chain."""

from __future__ import annotations

import math

from nirkit import (
    Alu,
    Const,
    Deref,
    ImageDim,
    Instr,
    IntrinsicCall,
    Member,
    Mode,
    Precision,
    Ranges,
    Stage,
    Type,
    Undef,
    Variable,
    struct_type,
)
from nirkit.plugins.spirv.writer import heaps, placement
from nirkit.plugins.spirv.writer.assembly import ADDRESS, Decoration, Op, Shape, Unwritable
from nirkit.plugins.spirv.writer.emitter import Emitter, traced
from nirkit.plugins.spirv.writer.kinds import INTEGER
from nirkit.plugins.spirv.writer.places import Destination, storage_name
from nirkit.plugins.spirv.writer.types import ADDRESSES, UINT, storage_class

_DESCRIPTOR_MODES = {"UBO": Mode.UBO, "SSBO": Mode.SSBO, "accel-struct": Mode.UNIFORM}
_POINT_SIZE: dict[str, str] = {
    Stage.GEOMETRY: "GeometryPointSize",
    Stage.TESS_CTRL: "TessellationPointSize",
    Stage.TESS_EVAL: "TessellationPointSize",
}
_COMPARISONS = {
    "ieq": "OpPtrEqual",
    "ball_iequal3": "OpPtrEqual",
    "ine": "OpPtrNotEqual",
    "bany_inequal3": "OpPtrNotEqual",
}
_LAID_OUT = ("StorageBuffer", "Uniform", "PushConstant", "Workgroup")
_DISTANCES = {"CLIP_DIST0": "ClipDistance", "CULL_DIST0": "CullDistance"}


def non_uniform_if(may_diverge: bool) -> tuple[Decoration, ...]:
    return (Decoration("NonUniform"),) if may_diverge else ()


def _at(pointer: Op, variable: Variable | None = None) -> Destination:
    assert pointer.type
    if variable:
        return Destination(
            pointer, pointer.type.part(), (), variable, variable.access, is_relaxed=_is_relaxed(variable)
        )
    return Destination(pointer, pointer.type if _is_untyped(pointer) else pointer.type.part())


def _is_relaxed(owner: Variable | Member) -> bool:
    return owner.precision in (Precision.MEDIUM, Precision.LOW)


def _is_untyped(pointer: Op) -> bool:
    return pointer.type is not None and pointer.type.name == "OpTypeUntypedPointerKHR"


def pointer_to(e: Emitter, place: Destination, *, non_uniform: bool = False) -> Op:
    if place.view and (place.indices or not _is_untyped(place.base)):
        operands = e.types.untyped_pointer(place.storage), place.view, place.base, *place.indices
        return e.pure("OpUntypedAccessChainKHR", *operands, decorations=non_uniform_if(non_uniform))
    if not place.indices:
        return place.base
    type = e.types.pointer(place.storage, place.type)
    made = e.pure("OpAccessChain", type, place.base, *place.indices, decorations=non_uniform_if(non_uniform))
    if place.variable and place.variable.descriptor_set is not None and place.variable.type.kind == "array":
        made.needs |= _indexing_needs(place.variable, non_uniform, is_dynamic=not place.indices[0].constant)
    return made


def _indexing_needs(variable: Variable, non_uniform: bool, is_dynamic: bool) -> set[str]:
    image = variable.type.innermost.image
    is_storage = variable.mode == Mode.IMAGE
    if image and image.dim in (ImageDim.SUBPASS, ImageDim.SUBPASS_MULTISAMPLE):
        kind = "InputAttachment"
    elif image and image.dim == ImageDim.BUFFER:
        kind = "StorageTexelBuffer" if is_storage else "UniformTexelBuffer"
    else:  # of these, Vulkan 1.0 lets an index be dynamic without a word in the module
        is_dynamic = False
        of_images = "StorageImage" if is_storage else "SampledImage" if image else ""
        kind = {Mode.UBO: "UniformBuffer", Mode.SSBO: "StorageBuffer"}.get(Mode(variable.mode), of_images)
    wanted = {"NonUniform": non_uniform, "Dynamic": is_dynamic}
    return {f"{kind}Array{how}Indexing" for how, is_wanted in wanted.items() if is_wanted and kind}


def place_of(e: Emitter, value: Instr) -> Destination:
    value = whole(value)
    if not isinstance(value, Deref):
        return _chosen(e, value)
    root, *steps = value.path()
    if heaps.is_in_heap(root):
        raise Unwritable("only a descriptor can be read from a heap")
    place = _at(e.variables.of(root.variable), root.variable) if root.variable else _cast(e, root)
    if root.variable and root.variable.slot and not root.type.innermost.members:
        place.base.needs |= _built_in_needs(e, root.variable.slot.name)
    for step in steps:
        alignment = _alignment_after(place.alignment, step)
        place = _step(e, place, step)._replace(alignment=alignment)
    return place


def _alignment_after(alignment: int, step: Deref) -> int:
    if not alignment or step.parent is None:
        return 0
    outer = step.parent.type
    if step.kind == "struct":
        member = outer.member(step.member)
        return math.gcd(alignment, member.offset) if member and member.offset is not None else 0
    if step.kind == "array" and outer.kind != "vector" and outer.stride and not outer.row_major:
        return math.gcd(alignment, outer.stride * (1 if step.constant_index is None else step.constant_index))
    return 0


def whole(value: Instr) -> Instr:
    """A value that moves only hand on."""
    scalars = [traced(value, channel) for channel in range(value.components)]
    first = scalars[0][0]
    return first if scalars == [(first, channel) for channel in range(first.components)] else value


def _built_in_needs(e: Emitter, slot: str) -> set[str]:
    capability = _POINT_SIZE.get(e.shader.stage) if slot == "PSIZ" else _DISTANCES.get(slot)
    return {capability} if capability else set()


def _index(e: Emitter, step: Deref) -> Op:
    number = step.constant_index
    if number is not None:
        bits = 32 if -(1 << 31) <= number < 0 else step.bits
        return e.types.constant(UINT if 0 <= number < 1 << 31 else Shape("int", bits), number)
    assert step.index
    index = step.index
    if index.opcode == "i2i64":  # SPIR-V takes an index of any size as signed
        return e.value(index.sources[0], INTEGER)
    if index.opcode == "u2u64" and e.function.analysis(Ranges).of(index.sources[0])[0].signed_low >= 0:
        return e.value(index.sources[0], INTEGER)
    if e.shape(index, INTEGER) == ADDRESS:
        raise Unwritable("its index has 64 bits")
    return e.value(index, INTEGER)


def _step(e: Emitter, place: Destination, step: Deref) -> Destination:
    assert step.parent
    if step.kind == "struct":
        if step.member not in place.type.members:
            raise Unwritable(f"{step.parent.type} has no member '{step.member}'")
        member = step.parent.type.member(step.member)
        if member and member.location and member.location.slot:
            place.base.needs |= _built_in_needs(e, member.location.slot.name)
        if member:
            place = place._replace(
                access=place.access | member.access, is_relaxed=place.is_relaxed or _is_relaxed(member)
            )
        return place.part(e.types.uint(place.type.members.index(step.member)))
    if step.kind == "array":
        return place.part(_index(e, step))
    if step.kind == "wildcard":
        raise Unwritable("SPIR-V has no pointer to every element of an array")
    return _neighbour(e, place, step)


def _neighbour(e: Emitter, place: Destination, step: Deref) -> Destination:
    assert step.parent
    index, stride = _index(e, step), step.parent.cast[0]
    if place.storage == ADDRESSES and stride:
        strided = e.types.pointer(ADDRESSES, place.type, stride)
        base = _as_pointer(e, pointer_to(e, place), strided)
        return place._replace(base=e.pure("OpPtrAccessChain", strided, base, index), indices=(), holder=None)
    element = step.parent
    while element.kind == "cast" and element.parent:
        element = element.parent
    array = element.parent.type if element.kind == "array" and element.parent else None
    if array and array.kind == "array" and array.stride in (None, stride or array.stride) and place.holder:
        last = place.indices[-1]
        if last.shape.bits == index.shape.bits:
            return place.holder.part(e.pure("OpIAdd", last.shape, last, index))
    if place.view:
        type = e.types.untyped_pointer(place.storage, stride)
        base = e.pure("OpUntypedAccessChainKHR", type, place.view, place.base, *place.indices)
        moved = e.pure("OpUntypedPtrAccessChainKHR", type, place.type, base, index)
        return place._replace(base=as_variable_pointer(e, moved), indices=(), holder=None, view=place.type)
    type = e.types.pointer(place.storage, place.type, stride if place.storage == "StorageBuffer" else 0)
    is_ready = not place.indices and place.base.type is type
    base = place.base if is_ready else e.pure("OpAccessChain", type, place.base, *place.indices)
    moved = as_variable_pointer(e, e.pure("OpPtrAccessChain", type, base, index))
    return place._replace(base=moved, indices=(), holder=None)


def _as_pointer(e: Emitter, address: Op, type: Op) -> Op:
    """From a number, or from another pointer into device memory."""
    is_converted = address.name == "OpConvertPtrToU" and address.shape.bits == 64
    if is_converted or (address.name == "OpBitcast" and address.shape == ADDRESS):
        address = address.values[0]
    if address.type is type:
        return address
    is_number = address.shape.kind in ("int", "uint") and address.shape.components == 1
    return e.pure("OpConvertUToPtr" if is_number else "OpBitcast", type, address)


def address_of(e: Emitter, place: Destination) -> Op:
    if e.assembly.avoids_int64:
        return _as_pointer(e, pointer_to(e, place), e.types.numeric(ADDRESS))
    if place.base.name == "OpConvertUToPtr" and not place.indices:
        return place.base.values[0]
    return e.pure("OpConvertPtrToU", Shape("uint", 64), pointer_to(e, place))


def _has_untyped_pointers(e: Emitter) -> bool:
    return "UntypedPointersKHR" in e.assembly.capabilities


def _cast(e: Emitter, cast: Deref) -> Destination:
    source = whole(cast.sources[0].value)
    if cast.modes == (Mode.GLOBAL,):
        if source.shape != "64":
            raise Unwritable(f"a device address has 64 bits, and this one is a {source.shape}")
        is_same = isinstance(source, Deref) and source.modes == cast.modes and source.type == cast.type
        place = place_of(e, source) if is_same else _at_address(e, e.value(source, INTEGER), cast.type)
        # An access to the whole around it would not have this alignment.
        return place._replace(alignment=math.gcd(*cast.cast[1:]), holder=None) if cast.cast[1] else place
    if heaps.is_in_heap(source) and cast.type.image:
        return _image_in_heap(e, source, cast)
    if isinstance(source, IntrinsicCall) and source.opcode == "load_buffer_ptr_deref":
        return _buffer_in_heap(e, source, cast)
    if source.opcode == "load_vulkan_descriptor":
        place = described(e, source, cast.type)
        return place if place.variable and place.variable.type.innermost == cast.type else _viewed(e, place, cast.type)
    if source.opcode == "load_shader_record_ptr":
        records = [v for v in e.shader.variables if v.mode == Mode.CONSTANT and v.type == cast.type]
        if not records:
            raise Unwritable("the shader record is not declared")
        return _at(e.variables.of(records[0]), records[0])
    if isinstance(source, Const | Undef) and cast.modes in ((Mode.SSBO,), (Mode.SHARED,)):
        return _at(e.types.null(type_of_choice(e, cast)))
    place = place_of(e, source)
    if _has_untyped_pointers(e) and place.storage in _LAID_OUT:
        return _viewed(e, place, cast.type)
    if isinstance(source, Deref) and not (cast.type.matches(source.type) or (cast.type.image and source.type.image)):
        raise Unwritable(f"SPIR-V cannot take a pointer to {source.type} for one to {cast.type}")
    return place


def in_heap(e: Emitter, element: Instr, type: Op) -> Op:
    if not isinstance(element, Deref) or element.kind != "array":
        raise Unwritable("its descriptor is no element of an array that a heap is cast to")
    return heaps.descriptor_at(e, element, type, _index(e, element))


def _image_in_heap(e: Emitter, element: Instr, cast: Deref) -> Destination:
    """With a variable that only tells its type and format."""
    assert cast.type.image
    view, described = heaps.view_of(element), Variable("", cast.type, cast.modes[0])
    described.image_format = dict(view.decorations).get("Format", "") if view else ""
    type = e.types.image(cast.type.image, described.image_format)
    return Destination(in_heap(e, element, type), type, (), described, view.access if view else frozenset())


def _buffer_in_heap(e: Emitter, load: IntrinsicCall, cast: Deref) -> Destination:
    storage = "Uniform" if cast.modes == (Mode.UBO,) else "StorageBuffer"
    descriptor = in_heap(e, load.sources[0].value, e.types.plain("OpTypeBufferEXT", storage_class(storage)))
    decorations = placement.of_access(load.access, e.assembly)
    pointer = e.pure("OpBufferPointerEXT", e.types.untyped_pointer(storage), descriptor, decorations=decorations)
    return _viewed(e, _at(pointer)._replace(access=load.access), cast.type)


def _viewed(e: Emitter, place: Destination, type: Type) -> Destination:
    """Through an untyped pointer, if it holds another type. A void one is only on its way to the next cast."""
    wanted = place.type if type.name == "void" else e.types.data(type, "explicit", "Block" if type.is_block else "")
    if wanted is place.type:
        return place
    return place._replace(base=pointer_to(e, place), type=wanted, indices=(), holder=None, view=wanted)


def _at_address(e: Emitter, address: Op, type: Type) -> Destination:
    """The layout of a matrix is said by the struct around it, and only a block can end in an unsized array."""
    if type.name == "void":
        pointee = e.types.numeric(UINT)
    elif type.kind == "struct":
        pointee = e.types.data(type, "explicit", "Block" if type.is_block else "")
    elif type.is_value:
        pointee = e.types.data(type, "explicit")
    else:
        around = e.types.data(struct_type("block", [Member("field0", type, 0)]), "explicit", "Block")
        return _at(_as_pointer(e, address, e.types.pointer(ADDRESSES, around))).part(e.types.uint(0))
    return _at(_as_pointer(e, address, e.types.pointer(ADDRESSES, pointee)))


def described(e: Emitter, descriptor: Instr, type: Type) -> Destination:
    """The buffer or acceleration structure that a `@load_vulkan_descriptor` names."""
    resource, offsets = whole(descriptor.sources[0].value), []
    while resource.opcode == "vulkan_resource_reindex":
        offsets.append(resource.sources[1].value)
        resource = whole(resource.sources[0].value)
    if not isinstance(resource, IntrinsicCall) or resource.opcode != "vulkan_resource_index":
        raise Unwritable("its binding is chosen at run time, which SPIR-V allows only within one array")
    desc_set, binding = resource.number("desc_set"), resource.number("binding")
    mode = _DESCRIPTOR_MODES.get(resource.index("desc_type"))
    bound = [v for v in e.shader.variables if (v.mode, v.binding) == (mode, binding)]
    fitting = [v for v in bound if v.descriptor_set in (None, desc_set) and v.type.innermost == type]
    if not fitting and _has_untyped_pointers(e):
        fitting = [v for v in bound if v.descriptor_set == desc_set]
    if not fitting:
        raise Unwritable(f"no variable of the type {type} is declared at set {desc_set}, binding {binding}")
    index = e.value(resource.sources[0], INTEGER)
    for offset in offsets:
        index = e.pure("OpIAdd", index.shape, index, e.value(offset, INTEGER))
    variable = next((v for v in fitting if v.type.kind == "array" or index.constant == (0,)), fitting[0])
    place = _at(e.variables.of(variable, desc_set), variable)
    for part in _unflattened(e, index, variable.type):
        place = place.part(part)
    return place


def _unflattened(e: Emitter, index: Op, type: Type) -> list[Op]:
    """NIR numbers an array of arrays of descriptors straight through."""
    lengths = [array.length for array in type.arrays]
    indices = []
    for depth in range(1, len(lengths)):
        index, scale = e.cast(index, "uint"), e.types.uint(math.prod(lengths[depth:]))
        indices.append(e.pure("OpUDiv", UINT, index, scale))
        index = e.pure("OpUMod", UINT, index, scale)
    return [*indices, index] if lengths else []


# Pointers that are chosen at run time


def type_of_choice(e: Emitter, choice: Instr) -> Op:
    """Of a phi or a selection of pointers."""
    example = e.pointers[choice]
    mode = example.modes[0]
    if _has_untyped_pointers(e):
        return as_variable_pointer(e, e.types.untyped_pointer(e.variables.storage_of_mode(mode), _stride_at(example)))
    block = "Block" if mode == Mode.SSBO and example.type.is_block else ""
    pointee = e.types.data(example.type, "explicit" if mode == Mode.SSBO else "none", block)
    stride = _stride_at(example) if mode == Mode.SSBO else 0  # so that pointer arithmetic needs no other type
    return as_variable_pointer(e, e.types.pointer(e.variables.storage_of_mode(mode), pointee, stride))


def compute(e: Emitter, alu: Alu) -> Op:
    """Arithmetic on pointers, of which SPIR-V has selection and comparison."""
    if alu.opcode == "bcsel":
        type, (condition, *options) = type_of_choice(e, alu), alu.sources
        chooser = e.value(condition.value.swizzled(condition.channels[:1]))
        return e.pure("OpSelect", type, chooser, *(pointer_value(e, use.value, type) for use in options))
    if alu.opcode == "isub" and alu.components == 1:
        return _distance(e, alu)
    if alu.opcode not in _COMPARISONS or alu.components > 1:
        raise Unwritable("it takes a pointer for a number, which only a device address can be")
    type = type_of_choice(e, next(use.value for use in alu.sources if use.value in e.pointers))
    return e.pure(_COMPARISONS[alu.opcode], e.shape(alu), *(pointer_value(e, use.value, type) for use in alu.sources))


def _distance(e: Emitter, alu: Alu) -> Op:
    """The difference of the offsets of two elements of one array."""
    ends = [traced(use.value, use.channels[0]) for use in alu.sources]
    derefs = [value for value, channel in ends if isinstance(value, Deref) and channel == value.components - 1]
    strides = {_stride_at(deref) for deref in derefs}
    if len(derefs) != 2 or len(strides) != 1 or not min(strides):
        raise Unwritable("SPIR-V can subtract only pointers to elements of one array")
    place, shape, stride = place_of(e, derefs[0]), e.shape(alu, INTEGER), min(strides)
    type = as_variable_pointer(e, e.types.pointer(place.storage, place.type, stride))
    count = e.pure("OpPtrDiff", shape, *(pointer_value(e, deref, type) for deref in derefs))
    return e.pure("OpIMul", shape, count, e.types.constant(shape, stride))


def _stride_at(deref: Deref) -> int:
    while deref.parent and deref.kind in ("cast", "ptr_as_array") and not deref.cast[0]:
        deref = deref.parent
    return (deref.parent.type.stride or 0) if deref.parent and deref.kind == "array" else deref.cast[0]


def as_variable_pointer(e: Emitter, pointer: Op) -> Op:
    """Of a pointer, or of its type."""
    storage = storage_name(pointer.type or pointer)
    if storage == "Uniform":
        e.assembly.require("1.3", "a pointer that is chosen at run time")
    if storage not in ("StorageBuffer", "Workgroup"):
        raise Unwritable("only a pointer into a storage buffer or shared memory can be chosen at run time")
    pointer.needs.add("VariablePointers" if storage == "Workgroup" else "VariablePointersStorageBuffer")
    return pointer


def pointer_value(e: Emitter, value: Instr, type: Op | None) -> Op:
    """An operand of a phi or selection of pointers. A constant is the null pointer."""
    if isinstance(whole(value), Const | Undef) and type:
        return e.types.null(type)
    place = place_of(e, value)
    if type and type.name == "OpTypeUntypedPointerKHR" and (place.indices or place.base.type is not type):
        root = place
        while root.holder:
            root = root.holder
        return e.pure("OpUntypedAccessChainKHR", type, root.type, place.base, *place.indices)
    pointer = pointer_to(e, place)
    if type and pointer.type is not type:
        if pointer.type is None or pointer.type.operands != type.operands:
            raise Unwritable("it chooses between pointers of different types")
        return e.pure("OpAccessChain", type, place.base, *place.indices)
    return pointer


def _chosen(e: Emitter, value: Instr) -> Destination:
    pointer = None if isinstance(value, Const | Undef) else e.result_of(value)
    if pointer is None or pointer.type is None or pointer.type.name not in ("OpTypePointer", "OpTypeUntypedPointerKHR"):
        raise Unwritable("its pointer cannot be traced to a variable")
    return _at(pointer)

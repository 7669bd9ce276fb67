"""Pointers, loads and stores."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from nirkit import NULL, Access, Deref, Instr, Mode, Stage, Swizzled, Type, as_signed, type_named
from nirkit.plugins.spirv.reader.binary import Refusal, split_mask
from nirkit.plugins.spirv.reader.formulas import expanded
from nirkit.plugins.spirv.reader.translator import Handler, Translator
from nirkit.plugins.spirv.reader.types import mode_of
from nirkit.plugins.spirv.reader.values import (
    Filler,
    Operand,
    Pointer,
    SampledImage,
    SpirvType,
    Value,
    channels_of,
    is_like,
    part_of,
    picked,
    refuse_open_length,
)

# Memory that other invocations see, where one component must be reached without touching the others.
_SHARED_MODES = (Mode.SSBO, Mode.UBO, Mode.GLOBAL, Mode.SHARED, Mode.PUSH_CONST, Mode.CONSTANT, Mode.TASK_PAYLOAD)
_LAID_OUT = frozenset({Mode.SSBO, Mode.UBO, Mode.GLOBAL, Mode.PUSH_CONST, Mode.CONSTANT, Mode.UNIFORM, Mode.IMAGE})
_ACCESS_OPERANDS = {
    "Volatile": Access.VOLATILE,
    "Nontemporal": Access.NON_TEMPORAL,
    "MakePointerAvailable": Access.COHERENT,
    "MakePointerVisible": Access.COHERENT,
}

# Pointers


def pointer_at(t: Translator, id: int) -> Pointer:
    value, type = t.typed(id)
    if type.kind != "pointer":
        raise Refusal(f"%{id} is no pointer")
    if isinstance(value, Filler):
        value = unpack(t, pack(t, value, type), type)
    if not isinstance(value, Pointer):
        raise Refusal(f"%{id} points at a texel or into a heap, which is not supported here")
    return value.with_access(t.non_uniform(id))


def pointer_to(t: Translator, id: int, type: SpirvType) -> Pointer:
    """For an access of a type, which an untyped pointer then takes on."""
    pointer = pointer_at(t, id)
    return retyped(pointer, type) if t.type_of(id).is_untyped else pointer


def retyped(pointer: Pointer, type: SpirvType) -> Pointer:
    if type.kind == "void" or (type.kind, type.stored) == (pointer.type.kind, pointer.type.stored):
        return pointer
    if pointer.kind in ("address", "cast"):
        return replace(pointer, type=type, deref=None)
    return Pointer("cast", type, pointer.mode, None, pointer, access=pointer.access)


def deref_of(t: Translator, pointer: Pointer) -> Deref:
    chain = [pointer]
    while not (chain[-1].deref and chain[-1].deref.block is t.b.block) and chain[-1].parent:
        chain.append(chain[-1].parent)
    for link in reversed(chain):
        if not (link.deref and link.deref.block is t.b.block):
            link.deref = _new_deref(t, link)
    assert pointer.deref
    return pointer.deref


def _new_deref(t: Translator, pointer: Pointer) -> Deref:
    b, parent, index = t.b, pointer.parent.deref if pointer.parent else None, pointer.index
    if pointer.kind == "address":
        return b.deref_cast(b.value(index), pointer.mode, _type_in(pointer.type, pointer.mode), stride=pointer.stride)
    if pointer.kind == "binding":
        if pointer.type.kind != "struct":
            raise Refusal("a pointer to a whole array of descriptors is not supported here")
        return b.deref_cast(_descriptor(t, pointer), pointer.mode, pointer.type.stored)
    if parent is None:
        assert pointer.variable
        t.context.used.add(pointer.variable)
        if pointer.mode == Mode.CONSTANT:
            return b.deref_cast(b.load_shader_record_ptr(), pointer.mode, pointer.type.stored)
        return b.deref_var(pointer.variable)
    if pointer.kind == "cast":
        is_same = pointer.parent is not None and pointer.type is pointer.parent.type  # so a matrix keeps its layout
        return b.deref_cast(
            parent, pointer.mode, parent.type if is_same else pointer.type.stored, align=(pointer.alignment, 0)
        )
    if pointer.kind == "member":
        assert isinstance(index, int) and parent.type.members
        return b.deref_struct(parent, parent.type.members[index].name, parent.type.members[index].type)
    index = index if isinstance(index, int) else t.resized(index, parent.bits, "int")
    if pointer.kind == "element":
        deref = b.deref_array(parent, index)
    else:
        deref = b.deref_ptr_as_array(b.deref_cast(parent, pointer.mode, parent.type, stride=pointer.stride), index)
    deref.in_bounds = pointer.in_bounds
    return deref


def _type_in(type: SpirvType, mode: str) -> Type:
    return type.resource if type.resource and mode in (Mode.UNIFORM, Mode.IMAGE) else type.stored


def _descriptor(t: Translator, pointer: Pointer) -> Instr:
    assert pointer.variable
    t.context.used.add(pointer.variable)
    kind, resource = {Mode.UBO: ("UBO", "UBO"), Mode.SSBO: ("SSBO", "RW-SSBO")}.get(
        Mode(pointer.mode), ("accel-struct",) * 2
    )
    if pointer.mode == Mode.SSBO and Access.READONLY in pointer.variable.access:
        resource = "RO-SSBO"
    bits, components = (64, 1) if pointer.mode == Mode.UNIFORM else (32, 3)
    intrinsic = partial(t.b.intrinsic, bits=bits, components=components, desc_type=kind)
    place = {"desc_set": pointer.variable.descriptor_set, "binding": pointer.variable.binding}
    index = intrinsic("vulkan_resource_index", pointer.index, resource_type=resource, **place)
    return intrinsic("load_vulkan_descriptor", index)


def step(t: Translator, pointer: Pointer, index: Operand | int, *, in_bounds: bool = False) -> Pointer:
    """A pointer to a part."""
    type = pointer.type
    if type.kind == "struct":
        if not isinstance(index, int):
            raise Refusal("the member of a struct must be chosen by a constant")
        part = type.part(index)
        assert type.stored.members
        access = pointer.access | type.stored.members[index].access
        return Pointer("member", part, pointer.mode, None, pointer, index, access=access)
    if type.kind not in ("array", "matrix", "vector", "cooperative matrix"):
        raise Refusal(f"{type} has no parts")
    if pointer.kind == "binding":
        if pointer.index != 0:
            refuse_open_length(type)
        return _other_descriptor(t, replace(pointer, type=type.part(), deref=None), index, type.length)
    return Pointer("element", type.part(), pointer.mode, None, pointer, index, 0, pointer.access, in_bounds)


def _other_descriptor(t: Translator, pointer: Pointer, index: Operand | int, scale: int) -> Pointer:
    """An array of arrays of descriptors is numbered straight through."""
    index = index if isinstance(index, int) else t.resized(index, 32)
    if pointer.index != 0:
        index = t.b.iadd(t.b.imul(t.b.value(pointer.index), scale), index)
    return replace(pointer, index=index, deref=None)


def index_of(t: Translator, id: int) -> Operand | int:
    known = t.known(id)
    return t.numeric(id) if known is None else as_signed(known % (1 << 64), 64)


def _followed(t: Translator, pointer: Pointer, stride: int, indices: Sequence[int]) -> Pointer:
    """The pointer that the current access chain gives."""
    name = t.instruction.name
    in_bounds, access = "InBounds" in name, t.non_uniform(t.instruction.result, *indices)
    if "PtrAccessChain" in name:
        pointer = _neighbour(t, pointer, index_of(t, indices[0]), stride, in_bounds)
        indices = indices[1:]
    for id in indices:
        pointer = step(t, pointer, index_of(t, id), in_bounds=in_bounds)
    return pointer.with_access(access)


def _access_chain(t: Translator, type: SpirvType, base: int, *indices: int) -> Pointer:
    pointer = _followed(t, pointer_at(t, base), t.type_of(base).stride, indices)
    if type.kind != "pointer" or type.storage != t.type_of(base).storage or not is_like(type.part(), pointer.type):
        raise Refusal(f"the indices lead to {pointer.type}, which is not what the result's type points at")
    return pointer


def _untyped_access_chain(t: Translator, type: SpirvType, base_type: int, base: int, *indices: int) -> Pointer:
    if not type.is_untyped or type.storage != t.type_of(base).storage:
        raise Refusal("the result's type is no untyped pointer into the same memory")
    return _followed(t, retyped(pointer_at(t, base), t.type(base_type)), t.type_of(base).stride, indices)


def _neighbour(t: Translator, pointer: Pointer, index: Operand | int, stride: int, in_bounds: bool) -> Pointer:
    if index == 0:
        return pointer
    if pointer.kind == "binding":
        return _other_descriptor(t, pointer, index, 1)
    if not stride and pointer.mode in (Mode.SSBO, Mode.GLOBAL):
        raise Refusal("the pointer's type has no ArrayStride")
    return Pointer("neighbour", pointer.type, pointer.mode, None, pointer, index, stride, pointer.access, in_bounds)


# Anything that is not a composite, as one value of NIR


def pack(t: Translator, value: Value, type: SpirvType) -> Operand:
    """A pointer or an image becomes its address."""
    if isinstance(value, SampledImage):
        return t.b.vec(deref_of(t, value.image), deref_of(t, value.sampler))
    if isinstance(value, Pointer):
        if value.type.kind == "acceleration structure" and value.mode == Mode.UNIFORM:
            return _acceleration_structure(t, value)
        if value.kind == "address" and value.mode == Mode.GLOBAL:
            return t.b.value(value.index)
        if type.kind == "pointer" and value.mode != _mode_of(t, type):
            raise Refusal(f"a pointer into {value.mode} memory cannot be passed on as this type")
        return deref_of(t, value)
    if value is Filler.NULL and type.kind == "pointer" and type.bits == 32:  # zero is a valid offset
        return t.b.const(*[-1] * type.components)
    if not ((type.components and isinstance(value, Instr | Swizzled | Filler)) or type.is_numeric):
        raise Refusal(f"{type} cannot be used here")
    return t.operand(value, type)


def _acceleration_structure(t: Translator, pointer: Pointer) -> Operand:
    return _descriptor(t, pointer) if pointer.kind == "binding" else t.b.value(pointer.index)


def unpack(t: Translator, operand: Operand, type: SpirvType) -> Value:
    if type.kind == "pointer":
        return Pointer("address", type.part(), _mode_of(t, type), index=operand, stride=type.stride)
    if type.kind == "sampled image":
        image, sampler = channels_of(operand)
        sampler_type = SpirvType("sampler", type.part().stored, resource=type_named("sampler"))
        return SampledImage(_handle(image, type.part()), _handle(sampler, sampler_type))
    if type.kind == "cooperative matrix":
        return Pointer("address", type, Mode.FUNCTION_TEMP, index=operand)
    return _handle(operand, type) if type.kind in ("image", "sampler") else operand


def _handle(address: Operand, type: SpirvType) -> Pointer:
    assert type.resource and type.resource.image
    return Pointer("address", type, Mode.IMAGE if type.resource.image.kind == "image" else Mode.UNIFORM, index=address)


def _mode_of(t: Translator, pointer: SpirvType) -> Mode:
    return mode_of(pointer, t.context.module.decorations_of(pointer.part().innermost.id))


def matrix_at(t: Translator, value: Value, type: SpirvType) -> Deref:
    """The temporary that holds a cooperative matrix. A constant one is just the number that fills it."""
    if isinstance(value, Pointer):
        return deref_of(t, value)
    temporary = deref_of(t, t.temporary("cmat_constant", type))
    if value is not Filler.UNDEFINED:
        t.b.cmat_construct(temporary, t.operand(value, type.part()))
    return temporary


# Loads and stores


def _is_component(t: Translator, pointer: Pointer) -> bool:
    """Whether this is a part of something that NIR loads and stores only whole."""
    if pointer.kind != "element" or pointer.parent is None or pointer.parent.type.is_composite:
        return False
    is_shared_output = pointer.mode == Mode.SHADER_OUT and t.context.shader.stage in (Stage.MESH, Stage.TESS_CTRL)
    return pointer.mode not in _SHARED_MODES and not is_shared_output


def component(t: Translator, vector: Operand, index: Operand | int) -> Operand:
    """An index that is out of range gives the nearest component."""
    channels = channels_of(vector)
    if isinstance(index, int):
        return channels[max(0, min(index, len(channels) - 1))]
    return expanded("OpVectorExtractDynamic", t, vector, t.resized(index, 32, "int"))


def with_component(t: Translator, vector: Operand, index: Operand, value: Operand) -> Operand:
    return expanded("OpVectorInsertDynamic", t, vector, value, t.resized(index, 32))


def load(t: Translator, pointer: Pointer) -> Value:
    type, b = pointer.type, t.b
    if type.stored.spec_length:
        copy = t.temporary("array_copy", type)
        _copy_whole(t, copy, pointer)
        return copy
    if type.is_composite:
        _spend_on(t, type)
        return [load(t, step(t, pointer, index)) for index in range(type.length)]
    if pointer.mode in (Mode.UNIFORM, Mode.IMAGE):
        if type.kind == "acceleration structure":
            return _acceleration_structure(t, pointer)
        return SampledImage(replace(pointer, type=type.part()), pointer) if type.kind == "sampled image" else pointer
    if type.kind == "cooperative matrix":
        copy = t.temporary("cmat_ssa", type)
        b.cmat_copy(deref_of(t, copy), deref_of(t, pointer))
        return copy
    if pointer.parent and _is_component(t, pointer):
        if pointer.parent.type.kind == "cooperative matrix":
            return b.intrinsic("cmat_extract", deref_of(t, pointer.parent), pointer.index, bits=type.bits)
        whole = pointer.parent.with_access(pointer.access)
        return component(t, t.operand(load(t, whole), whole.type), pointer.index)
    if not type.components or type.kind == "ray query":
        raise Refusal(f"{type} cannot be loaded")
    return unpack(t, b.intrinsic("load_deref", deref_of(t, pointer), access=pointer.access), type)


def store(t: Translator, pointer: Pointer, value: Value) -> None:
    type, b = pointer.type, t.b
    if pointer.mode in (
        Mode.UNIFORM,
        Mode.IMAGE,
        Mode.UBO,
        Mode.PUSH_CONST,
        Mode.SHADER_IN,
        Mode.SYSTEM,
        Mode.CONSTANT,
    ):
        raise Refusal(f"{pointer.mode} memory cannot be written")
    if type.stored.spec_length:
        if not isinstance(value, Pointer):
            filler, value = value, t.temporary("array_constant", type)
            assert value.variable
            value.variable.initial = NULL if filler is Filler.NULL else None
        _copy_whole(t, pointer, value)
    elif type.is_composite:
        _spend_on(t, type)
        for index in range(type.length):
            store(t, step(t, pointer, index), part_of(value, type, index))
    elif type.kind == "cooperative matrix":
        b.cmat_copy(deref_of(t, pointer), matrix_at(t, value, type))
    elif pointer.parent and _is_component(t, pointer):
        _store_component(t, pointer.parent.with_access(pointer.access), pointer.index, t.operand(value, type))
    else:
        b.intrinsic("store_deref", deref_of(t, pointer), pack(t, value, type), access=pointer.access)


def _copy_whole(t: Translator, target: Pointer, source: Pointer) -> None:
    """An array whose length is open. SPIR-V can move one only between places of one layout."""
    if not _LAID_OUT.isdisjoint((target.mode, source.mode)):
        refuse_open_length(target.type)
    t.b.copy(deref_of(t, target), deref_of(t, source))


def _store_component(t: Translator, whole: Pointer, index: Operand | int, value: Operand) -> None:
    length = whole.type.length
    if whole.type.kind == "cooperative matrix":
        t.b.cmat_insert(deref_of(t, whole), value, deref_of(t, whole), index)
    elif not isinstance(index, int):
        store(t, whole, with_component(t, t.operand(load(t, whole), whole.type), index, value))
    elif 0 <= index < length:
        repeated = picked(value, [0] * length)
        t.b.intrinsic("store_deref", deref_of(t, whole), repeated, write_mask=1 << index, access=whole.access)


def _spend_on(t: Translator, type: SpirvType) -> None:
    if type.kind == "array" and not type.length:
        raise Refusal("an array of unknown length cannot be moved whole")
    t.context.spend(type.length, type.leaves)


def accessed(pointer: Pointer, operands: Sequence[int]) -> tuple[Pointer, Sequence[int]]:
    """A pointer with what the memory operands say, and the words after them."""
    given, rest = split_mask("MemoryAccess", operands)
    alignment = given.get("Aligned", [0])[0]
    if pointer.mode == Mode.GLOBAL and alignment > pointer.type.bits // 8 and alignment.bit_count() == 1:
        pointer = Pointer("cast", pointer.type, pointer.mode, None, pointer, access=pointer.access, alignment=alignment)
    return pointer.with_access(frozenset(_ACCESS_OPERANDS[name] for name in given if name in _ACCESS_OPERANDS)), rest


def _load(t: Translator, type: SpirvType, source: int, *operands: int) -> Value:
    pointer = pointer_to(t, source, type)
    if not is_like(pointer.type, type):
        raise Refusal(f"%{source} points at {pointer.type}, and not at {type}")
    pointer = accessed(pointer, operands)[0] if operands else pointer
    return load(t, pointer.with_access(t.non_uniform(t.instruction.result)) if type.resource else pointer)


def _store(t: Translator, target: int, source: int, *operands: int) -> None:
    pointer = pointer_to(t, target, t.type_of(source))
    store(t, accessed(pointer, operands)[0] if operands else pointer, t.value(source, pointer.type))


def _copy(t: Translator, target_id: int, source_id: int, *operands: int) -> None:
    moved = t.type_of(source_id if t.type_of(target_id).is_untyped else target_id).part()
    target, rest = accessed(pointer_to(t, target_id, moved), operands)
    source, _ = accessed(pointer_to(t, source_id, moved), rest or operands)
    if not is_like(source.type, target.type):
        raise Refusal(f"{source.type} cannot be copied to {target.type}")
    store(t, target, load(t, source))


def _array_length(t: Translator, type: SpirvType, *operands: int) -> Value:
    *block, struct, member = operands  # the untyped form starts with the block's type
    pointer = pointer_at(t, struct)
    array = step(t, retyped(pointer, t.type(block[0])) if block else pointer, member)
    if array.type.kind != "array" or array.type.length:
        raise Refusal(f"the member {member} is no array of unknown length")
    access = array.access & {Access.NON_UNIFORM}
    return t.resized(t.b.intrinsic("deref_buffer_array_length", deref_of(t, array), access=access), type.bits)


def _addresses(t: Translator, *ids: int) -> list[Operand]:
    return [pack(t, pointer_at(t, id), t.type_of(id)) for id in ids]


def _pointers_equal(t: Translator, _: SpirvType, first: int, second: int) -> Value:
    equal = t.b.alu("ball_iequal3" if t.type_of(first).components == 3 else "ieq", *_addresses(t, first, second))
    return equal if t.instruction.name == "OpPtrEqual" else t.b.inot(equal)


def _pointer_difference(t: Translator, type: SpirvType, first: int, second: int) -> Value:
    offsets = [channels_of(address)[-1] for address in _addresses(t, first, second)]
    pointee = t.type_of(first).part().stored
    size = pointee.length * pointee.stride if pointee.stride else pointee.components * pointee.bits // 8
    if not (stride := t.type_of(first).stride or size):
        raise Refusal("the pointer's type has no ArrayStride")
    return t.resized(t.b.idiv(t.b.isub(*offsets), stride), type.bits, "int")


def _to_address(t: Translator, type: SpirvType, id: int) -> Value:
    number = t.numeric(id)
    if (type.bits, type.components) != (64, 1):
        raise Refusal("only a device address can be made from a number")
    return unpack(t, t.b.pack_64_2x32(number) if t.type_of(id).components == 2 else t.resized(number, 64), type)


HANDLERS: dict[str, Handler] = {
    "OpLoad": _load,
    "OpStore": _store,
    "OpCopyMemory": _copy,
    "OpAccessChain": _access_chain,
    "OpInBoundsAccessChain": _access_chain,
    "OpPtrAccessChain": _access_chain,
    "OpInBoundsPtrAccessChain": _access_chain,
    **{f"OpUntyped{kind}AccessChainKHR": _untyped_access_chain for kind in ("", "InBounds", "Ptr", "InBoundsPtr")},
    "OpArrayLength": _array_length,
    "OpUntypedArrayLengthKHR": _array_length,
    "OpPtrEqual": _pointers_equal,
    "OpPtrNotEqual": _pointers_equal,
    "OpPtrDiff": _pointer_difference,
    "OpConvertUToPtr": _to_address,
    "OpConvertUToAccelerationStructureKHR": _to_address,
    "OpConvertPtrToU": lambda t, type, id: t.resized(_addresses(t, id)[0], type.bits),
}

"""Type declarations."""

from __future__ import annotations

import re

from nirkit import (
    Access,
    CooperativeMatrix,
    ImageDim,
    ImageType,
    Member,
    Mode,
    Scope,
    SpecValue,
    Type,
    array_type,
    cooperative_matrix_type,
    current_limits,
    image_type,
    matrix_type,
    over_limit,
    struct_type,
    type_named,
    vector_type,
)
from nirkit.plugins.spirv import vocabulary
from nirkit.plugins.spirv.reader.binary import Instruction, Refusal, named
from nirkit.plugins.spirv.reader.module import Decorations
from nirkit.plugins.spirv.reader.placement import (
    access_of,
    flags_of,
    handed_on,
    interpolation_of,
    member_place,
    precision_of,
)
from nirkit.plugins.spirv.reader.translator import Translator
from nirkit.plugins.spirv.reader.values import Kind, SpirvType

_UINT, _UINT64 = type_named("uint"), type_named("uint64_t")
# A buffer's address is a set, a binding and an offset. Other pointers are one number.
_ADDRESSES = {"ssbo": type_named("uvec3"), "ubo": type_named("uvec3"), "global": _UINT64, "constant": _UINT64}
_NOT_DATA = ("void", "function")


def declare_type(t: Translator, instruction: Instruction) -> None:
    types, operands = t.context.types, instruction.operands
    if instruction.name == "OpTypeForwardPointer":
        types.setdefault(operands[0], _pointer(t, operands[1]))
        return
    type = _type(t, instruction)
    if forward := types.get(instruction.result):
        if (type.kind, type.storage) != ("pointer", forward.storage):
            raise Refusal("this is not the pointer that OpTypeForwardPointer announced")
        forward.element, forward.stride = type.element, type.stride
        return
    type.id = instruction.result
    parts = type.members or ([type.element] if type.element and type.kind != "pointer" else [])
    type.depth = 1 + max((part.depth for part in parts), default=0)
    if type.depth > current_limits().nesting:
        raise Refusal(over_limit("a type is nested more than {} deep", "nesting"))
    if type.is_composite:
        type.leaves = max(sum(part.leaves for part in parts) * (1 if type.kind == "struct" else type.length), 1)
    types[instruction.result] = type


def _type(t: Translator, instruction: Instruction) -> SpirvType:
    operands = instruction.operands
    match instruction.name:
        case "OpTypeVoid":
            return SpirvType("void", type_named("void"))
        case "OpTypeBool":
            return SpirvType("scalar", type_named("bool"))
        case "OpTypeInt" if operands[0] in (8, 16, 32, 64):
            return SpirvType("scalar", vector_type("int" if operands[1] else "uint", operands[0]))
        case "OpTypeFloat" if len(operands) == 1 and operands[0] in vocabulary.FLOAT_SIZES:
            return SpirvType("scalar", vector_type("float", operands[0]))
        case "OpTypeFloat" if len(operands) == 2 and named("FPEncoding", operands[1]) in vocabulary.SMALL_FLOATS:
            name, stem = vocabulary.SMALL_FLOATS[named("FPEncoding", operands[1])]
            return SpirvType("scalar", type_named(name), encoding=stem)
        case "OpTypeInt" | "OpTypeFloat":
            raise Refusal(f"such numbers of {operands[0]} bits are not supported")
        case "OpTypeVector":
            return _vector(_of_kind(t, operands[0], "scalar"), operands[1])
        case "OpTypeMatrix":
            column, columns = _of_kind(t, operands[0], "vector"), operands[1]
            if column.base != "float" or not 2 <= columns <= 4 or column.length > 4:
                raise Refusal("a matrix must have two to four rows and columns of floats")
            return SpirvType("matrix", matrix_type(column.bits, columns, column.length), column, columns)
        case "OpTypeArray" | "OpTypeRuntimeArray":
            return _array(t, *operands)
        case "OpTypeStruct":
            return _struct(t, instruction)
        case "OpTypePointer":
            pointer = _pointer(t, operands[0])
            pointer.element, pointer.stride = t.type(operands[1]), t.decorations.get("ArrayStride", [0])[0]
            return pointer
        case "OpTypeUntypedPointerKHR":
            pointer = _pointer(t, operands[0])
            pointer.element = SpirvType("void", type_named("void"))
            pointer.stride = t.decorations.get("ArrayStride", [0])[0]
            return pointer
        case "OpTypeFunction":
            return SpirvType("function", type_named("void"), members=tuple(map(t.type, operands)))
        case "OpTypeImage":
            return _image(t, *operands[:7])
        case "OpTypeSampler":
            return SpirvType("sampler", _UINT, resource=type_named("sampler"))
        case "OpTypeSampledImage":
            image = _of_kind(t, operands[0], "image")
            assert image.resource and image.resource.image
            combined = image_type(image.resource.image._replace(kind="sampler"))
            return SpirvType("sampled image", type_named("uvec2"), image, resource=combined)
        case "OpTypeAccelerationStructureKHR":
            return SpirvType("acceleration structure", _UINT64, resource=_UINT64)
        case "OpTypeBufferEXT":
            return SpirvType("buffer", _ADDRESSES["ssbo"], storage=named("StorageClass", operands[0]))
        case "OpTypeRayQueryKHR":
            return SpirvType("ray query", _UINT64)
        case "OpTypeCooperativeMatrixKHR":
            element = _of_kind(t, operands[0], "scalar")
            scope, rows, columns, use = map(t.literal, operands[1:])
            use_name = vocabulary.MATRIX_USES[named("CooperativeMatrixUse", use)]
            matrix = CooperativeMatrix(element.stored, scope_of(scope), rows, columns, use_name)
            return SpirvType("cooperative matrix", cooperative_matrix_type(matrix), element)
    raise Refusal("this type is not supported")


def scope_of(number: int) -> Scope:
    name = named("Scope", number)
    if name not in vocabulary.SCOPES:
        raise Refusal(f"the scope {name} is not supported")
    return Scope(vocabulary.SCOPES[name])


def mode_of(pointer: SpirvType, decorations_of_pointee: Decorations) -> Mode:
    """The kind of memory that a pointer of this type points into."""
    pointee = pointer.part().innermost
    if pointer.storage == "Uniform" and "BufferBlock" in decorations_of_pointee:
        return Mode.SSBO
    if pointer.storage == "UniformConstant" and pointee.resource and pointee.resource.image:
        return Mode.IMAGE if pointee.resource.image.kind == "image" else Mode.UNIFORM
    return Mode(vocabulary.MODES[pointer.storage])


def _of_kind(t: Translator, id: int, kind: Kind) -> SpirvType:
    if t.type(id).kind != kind:
        raise Refusal(f"%{id} is no {kind} type")
    return t.type(id)


def _data(t: Translator, id: int) -> SpirvType:
    if t.type(id).kind in _NOT_DATA:
        raise Refusal(f"%{id} is no type of data")
    return t.type(id)


def _vector(scalar: SpirvType, length: int) -> SpirvType:
    if length not in (2, 3, 4, 8, 16):
        raise Refusal(f"vectors of {length} components are not supported")
    assert scalar.base
    stored = vector_type(scalar.base, scalar.bits, length)
    if scalar.encoding:
        stored = type_named(f"{scalar.encoding.replace('bf', 'bf16')}vec{length}")
    return SpirvType("vector", stored, scalar, length, encoding=scalar.encoding)


def _pointer(t: Translator, storage_class: int) -> SpirvType:
    storage = named("StorageClass", storage_class)
    if storage not in vocabulary.MODES:
        raise Refusal(f"the storage class {storage} is not supported")
    return SpirvType("pointer", _ADDRESSES.get(vocabulary.MODES[storage], _UINT), storage=storage)


def _placement(t: Translator, decorations: Decorations, name: str) -> int | SpecValue | None:
    """In a heap, an offset or a stride may follow from the sizes of descriptors."""
    by_id = decorations.get(f"{name}IdEXT")
    return t.extent(by_id[0]) if by_id else decorations.get(name, [None])[0]


def _array(t: Translator, element_id: int, length_id: int | None = None) -> SpirvType:
    element, length = _data(t, element_id), 0 if length_id is None else t.extent(length_id)
    if length_id is not None and isinstance(length, int) and not 0 < length < 1 << 32:
        raise Refusal(f"an array cannot have {length} elements")
    stride = _placement(t, t.decorations, "ArrayStride")
    stored = array_type(element.stored, length, stride=stride if isinstance(stride, int) else None)
    resource = element.resource and array_type(element.resource, length)
    return SpirvType("array", stored, element, stored.length, resource=resource, placements=(stride,))


def _image(
    t: Translator, texel_id: int, dim: int, depth: int, arrayed: int, multi: int, use: int, format: int
) -> SpirvType:
    texel, name = _of_kind(t, texel_id, "scalar"), named("Dim", dim)
    shape = vocabulary.DIMS.get(name, "")
    shape = vocabulary.MULTISAMPLED.get(shape, "") if multi else shape
    if not shape or use not in (1, 2):
        raise Refusal(f"such a {name} image is not supported")
    kind = "texture" if use == 1 else "image"
    resource = image_type(ImageType(kind, ImageDim(shape), bool(arrayed), False, texel.base, texel.bits))
    layout = vocabulary.FORMATS[named("ImageFormat", format)]
    return SpirvType("image", _UINT, texel, resource=resource, format=layout, depth_hint=depth)


def _struct(t: Translator, instruction: Instruction) -> SpirvType:
    context, id = t.context, instruction.result
    parts = tuple(_data(t, part) for part in instruction.operands)
    members: dict[str, Member] = {}
    offsets = []
    for position, part in enumerate(parts):
        decorations = context.module.decorations_of((id, position))
        name = re.sub(r"[()]", "_", context.name_of((id, position))) or f"field{position}"
        while name in members:
            name = f"{name}_{position}"
        location, compact = member_place(decorations, part)
        offsets.append(offset := _placement(t, decorations, "Offset"))
        members[name] = Member(
            name,
            _with_matrix_layout(part.stored, decorations),
            offset if isinstance(offset, int) else None,
            frozenset(map(Access, access_of(decorations))),
            location,
            interpolation_of(decorations),
            flags_of(decorations),
            compact,
            precision_of(decorations),
            handed_on(context.module, decorations),
        )
    is_block = "Block" in t.decorations or "BufferBlock" in t.decorations
    stored = struct_type(_struct_name(t, id, is_block), members.values(), is_block=is_block)
    return SpirvType("struct", stored, length=len(parts), members=parts, placements=tuple(offsets))


def _struct_name(t: Translator, id: int, is_block: bool) -> str:
    """Text tells types apart by name, so each needs its own, and none may look like another kind of type."""
    name = stem = re.sub(r"[()\[\]<>;]", "_", t.context.name_of(id)) or ("block" if is_block else "struct")
    if type_named(stem).kind != "struct":
        name = stem = f"{stem}_"
    if name in t.context.struct_names:
        name = f"{stem}@{id}"
    t.context.struct_names.add(name)
    return name


def _with_matrix_layout(type: Type, decorations: Decorations) -> Type:
    """SPIR-V says this of a member, and NIR of the matrix type inside it."""
    if "MatrixStride" not in decorations or type.element is None:
        return type
    if type.kind == "array":
        return array_type(_with_matrix_layout(type.element, decorations), type.extent, stride=type.stride)
    if type.kind != "matrix":
        return type
    stride, rows = decorations["MatrixStride"][0], type.element.components
    return matrix_type(type.bits, type.length, rows, stride=stride, row_major="RowMajor" in decorations)

"""Types and constants."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal

from nirkit import (
    NULL,
    Constant,
    CooperativeMatrix,
    ImageDim,
    ImageType,
    Member,
    Shader,
    SpecValue,
    Type,
    as_signed,
    constant_patterns,
    element_constant,
    type_named,
    vector_type,
)
from nirkit.plugins.spirv import grammar, vocabulary
from nirkit.plugins.spirv.writer import placement
from nirkit.plugins.spirv.writer.assembly import ADDRESS, Assembly, Decoration, Op, Operand, Shape, Unwritable, word
from nirkit.plugins.spirv.writer.capabilities import shapes_in

# Memory that the application fills has offsets and strides, and any other must have none. An "interface" has
# locations, and offsets for transform feedback.
Layout = Literal["explicit", "interface", "none"]

ADDRESSES = "PhysicalStorageBuffer"
BOOL, UINT, INT = Shape("bool", 1), Shape("uint", 32), Shape("int", 32)
_ENCODINGS = {stem: encoding for encoding, (_, stem) in vocabulary.SMALL_FLOATS.items()}
_SMALL_FLOATS = dict(vocabulary.SMALL_FLOATS.values())
_DIMS = vocabulary.inverted(vocabulary.DIMS)
_SINGLE_SAMPLED = vocabulary.inverted(vocabulary.MULTISAMPLED)
_FORMATS = {nir: spirv for spirv, nir in vocabulary.FORMATS.items() if spirv in grammar.names("ImageFormat").values()}
_DESCRIPTOR_KINDS = {id: kind for kind, id in vocabulary.DESCRIPTOR_SIZES.items()}
_INTEGER_OPERATIONS = vocabulary.inverted(vocabulary.OPCODES) | {"bcsel": "OpSelect"}
_LOGICAL_OPERATIONS = vocabulary.inverted(vocabulary.LOGICAL_OPCODES)
# What OpSpecConstantOp can do in a shader of any version. A division could meet a zero that a branch kept from it.
_SPECIALIZABLE = vocabulary.words("""
    OpSNegate OpNot OpIAdd OpISub OpIMul OpShiftRightLogical OpShiftRightArithmetic OpShiftLeftLogical OpBitwiseOr
    OpBitwiseXor OpBitwiseAnd OpVectorShuffle OpCompositeExtract OpCompositeInsert OpLogicalOr OpLogicalAnd OpLogicalNot
    OpLogicalEqual OpLogicalNotEqual OpSelect OpIEqual OpINotEqual OpULessThan OpSLessThan OpUGreaterThanEqual
    OpSGreaterThanEqual OpSConvert""")
_DIVISIONS = vocabulary.words("OpUDiv OpSDiv OpUMod OpSRem OpSMod")
# For a sampled image, and for a storage image.
_DIM_CAPABILITIES: dict[str, tuple[str, str]] = {
    "1D": ("Sampled1D", "Image1D"),
    "Rect": ("SampledRect", "ImageRect"),
    "Buffer": ("SampledBuffer", "ImageBuffer"),
}


def shape_of(type: Type) -> Shape:
    """Of a scalar or vector."""
    scalar = type.element if type.kind == "vector" and type.element else type
    return Shape(_SMALL_FLOATS.get(scalar.plain_name, str(type.base)), type.bits, type.components)


def words_of(shape: Shape, pattern: int) -> list[int]:
    number = as_signed(pattern, shape.bits) if shape.kind == "int" else pattern
    return [number >> at & 0xFFFFFFFF for at in range(0, shape.bits, 32)]


def storage_class(name: str) -> Operand:
    return word("StorageClass", name)


class Types:
    def __init__(self, assembly: Assembly, shader: Shader) -> None:
        self._assembly, self._shader = assembly, shader
        self._made: dict[tuple[Type, Layout, str], Op] = {}
        self._spec_constants = shader.spec_constants
        self._only_stored: dict[Op, bool] = {}
        self._numeric: dict[Shape, Op] = {}
        # A dump shows only the members that are used, and marks the copies of a struct that differ in layout.
        self._members_seen: dict[str, dict[str, Type]] = {
            name: {member.name: member.type for member in struct.members or ()}
            for name, struct in shader.declared_structs.items()
        }
        for struct, members in shader.struct_members().items():
            self._members_seen.setdefault(struct.plain_name, {}).update(members)

    def plain(self, name: str, *operands: Operand) -> Op:
        return self._assembly.declare(name, None, *operands)

    def numeric(self, shape: Shape) -> Op:
        if shape not in self._numeric:
            self._numeric[shape] = self._new_numeric(shape)
            self._numeric[shape].shape = shape
        return self._numeric[shape]

    def _new_numeric(self, shape: Shape) -> Op:
        kind, bits, components = shape
        if kind == ADDRESS.kind:
            if components > 1:
                raise Unwritable("there are no vectors of pointers")
            return self._assembly.declare("OpTypePointer", None, storage_class(ADDRESSES), self.numeric(UINT))
        if components > 4:
            raise Unwritable(f"Vulkan has no vectors of {components} components")
        if components > 1:
            return self.plain("OpTypeVector", self.numeric(shape.scalar), components)
        if kind == "bool":
            return self.plain("OpTypeBool")
        if bits not in (8, 16, 32, 64) or (kind, bits) == ("float", 8):
            raise Unwritable(f"there is no {kind} of {bits} bits")
        if kind in _ENCODINGS:
            return self.plain("OpTypeFloat", bits, word("FPEncoding", _ENCODINGS[kind]))
        return self.plain("OpTypeFloat", bits) if kind == "float" else self.plain("OpTypeInt", bits, int(kind == "int"))

    def pointer(self, storage: str, pointee: Op, stride: int = 0) -> Op:
        decorations = [Decoration("ArrayStride", (stride,))] if stride else []
        return self._assembly.declare("OpTypePointer", None, storage_class(storage), pointee, decorations=decorations)

    def untyped_pointer(self, storage: str, stride: int = 0) -> Op:
        decorations = [Decoration("ArrayStride", (stride,))] if stride else []
        return self._assembly.declare("OpTypeUntypedPointerKHR", None, storage_class(storage), decorations=decorations)

    def array(self, element: Op, length: int | SpecValue, stride: int | None = None) -> Op:
        decorations = [Decoration("ArrayStride", (stride,))] if stride else []
        if length:
            count = self.uint(length) if isinstance(length, int) else self._spec_value(length)
            return self._assembly.declare("OpTypeArray", None, element, count, decorations=decorations)
        return self._assembly.declare("OpTypeRuntimeArray", None, element, decorations=decorations)

    def arrays_like(self, type: Type, innermost: Op) -> Op:
        """As many of something as `type` has of its own innermost type. Descriptors and blocks have no stride."""
        if type.kind != "array" or type.element is None:
            return innermost
        return self.array(self.arrays_like(type.element, innermost), type.extent)

    def data(self, type: Type, layout: Layout = "none", block: str = "") -> Op:
        """`block` is the decoration of a struct that is the whole of a buffer or interface."""
        if (type, layout, block) not in self._made:
            self._made[type, layout, block] = self._new_data(type, layout, block)
        return self._made[type, layout, block]

    def _new_data(self, type: Type, layout: Layout, block: str) -> Op:
        if type.is_value:
            if type.base == "bool" and layout == "explicit":
                raise Unwritable("a buffer cannot hold a bool")
            is_address = self._assembly.avoids_int64 and type.bits == 64 and type.base != "float"
            return self.numeric(ADDRESS._replace(components=type.components) if is_address else shape_of(type))
        if type.kind == "matrix" and type.element:
            return self.plain("OpTypeMatrix", self.numeric(shape_of(type.element)), type.length)
        if type.kind == "array" and type.element:
            if layout == "explicit" and type.stride is None:
                raise Unwritable(f"the stride of {type} is not known; `// stride=4` after it would give it")
            return self.array(self.data(type.element, layout), type.extent, type.stride if layout == "explicit" else 0)
        if matrix := type.cooperative:
            return self.cooperative_matrix(matrix)
        if type.kind != "struct":
            raise Unwritable(f"a {type} cannot be kept in this kind of memory")
        return self._struct(type, layout, block)

    def is_only_stored(self, type: Op) -> bool:
        """Whether it holds narrow numbers that the input could only load, store and convert, and so never whole."""
        if type not in self._only_stored:
            self._only_stored[type] = any(map(self._assembly.lacks_arithmetic, shapes_in(type)))
        return self._only_stored[type]

    def members(self, type: Type, layout: Layout) -> Sequence[Member]:
        if type.members is not None:
            return type.members
        if layout != "none":
            raise Unwritable(f"the members of {type}, and their places, are not known; a dump must declare the struct")
        return [Member(*member) for member in self._members_seen.get(type.plain_name, {}).items()]

    def _struct(self, type: Type, layout: Layout, block: str) -> Op:
        members = self.members(type, layout)
        decorations = [Decoration(block)] if block else []
        for position, member in enumerate(members):
            said = list(placement.of_any(member))
            if layout != "none":
                said += self._layout_of(member) if layout == "explicit" else placement.of_member(member, self._shader)
            decorations += [decoration._replace(member=position) for decoration in said]
        parts = [self.data(member.type, layout) for member in members]
        names = tuple([member.name for member in members])
        label = "" if type.plain_name in ("block", "struct") else type.plain_name
        return self._assembly.declare("OpTypeStruct", None, *parts, decorations=decorations, label=label, members=names)

    def _layout_of(self, member: Member) -> Iterator[Decoration]:
        if member.offset is None:
            raise Unwritable(f"the offset of '{member.name}' is not known; `// offset=0` after it would give it")
        yield Decoration("Offset", (member.offset,))
        if (matrix := member.type.innermost).kind == "matrix":
            if not matrix.stride:
                raise Unwritable(f"the stride of the matrix '{member.name}' is not known")
            yield Decoration("RowMajor" if matrix.row_major else "ColMajor")
            yield Decoration("MatrixStride", (matrix.stride,))
        yield from placement.of_access(member.access, self._assembly)

    def cooperative_matrix(self, matrix: CooperativeMatrix) -> Op:
        use = grammar.enumerant("CooperativeMatrixUse", vocabulary.inverted(vocabulary.MATRIX_USES)[matrix.use])
        sizes = map(self.uint, (matrix.rows, matrix.columns, use.number))
        made = self.plain("OpTypeCooperativeMatrixKHR", self.data(matrix.element), self.scope(matrix.scope), *sizes)
        if (kind := shape_of(matrix.element).kind) in _ENCODINGS:
            made.needs.add("BFloat16CooperativeMatrixKHR" if kind == "bf" else "Float8CooperativeMatrixEXT")
        return made

    def image(self, image: ImageType, format: str = "", depth: int = 0) -> Op:
        """A sampler, an image, or the two combined."""
        if image.dim is None:
            return self.plain("OpTypeSampler")
        dim = _DIMS.get(_SINGLE_SAMPLED.get(image.dim, image.dim))
        if dim is None or image.base is None or (format or "none") not in _FORMATS:
            raise Unwritable("SPIR-V has no image of this shape, type of texel or format")
        is_storage, is_multisampled = image.kind == "image", image.dim in _SINGLE_SAMPLED
        made = self.plain(
            "OpTypeImage",
            self.numeric(Shape(image.base, image.bits)),
            word("Dim", dim),
            depth or int(image.shadow),
            int(image.arrayed),
            int(is_multisampled),
            1 + is_storage,
            word("ImageFormat", _FORMATS[format or "none"]),
        )
        if dim in _DIM_CAPABILITIES:
            made.needs.add(_DIM_CAPABILITIES[dim][is_storage])
        if dim == "Cube" and image.arrayed:
            made.needs.add("ImageCubeArray" if is_storage else "SampledCubeArray")
        if is_storage and image.dim == ImageDim.MULTISAMPLE:
            made.needs |= {"StorageImageMultisample"}
            if image.arrayed:
                made.needs |= {"ImageMSArray"}
        if image.bits == 64:
            made.needs.add("Int64ImageEXT")
        is_bare_buffer = dim == "Buffer" and self._assembly.version >= "1.6"  # which forbids it a sampler
        return self.plain("OpTypeSampledImage", made) if image.kind == "sampler" and not is_bare_buffer else made

    # Constants

    def constant(self, shape: Shape, *patterns: int) -> Op:
        """One pattern stands for every component."""
        if shape.kind == ADDRESS.kind:
            raise Unwritable("a pointer cannot be a constant")
        type, declare = self.numeric(shape), self._assembly.declare
        patterns = tuple([pattern % (1 << shape.bits) for pattern in patterns]) * (shape.components // len(patterns))
        if shape.components > 1:
            made = declare("OpConstantComposite", type, *(self.constant(shape.scalar, part) for part in patterns))
        elif shape.kind == "bool":
            made = declare("OpConstantTrue" if patterns[0] else "OpConstantFalse", type)
        else:
            made = declare("OpConstant", type, *words_of(shape, patterns[0]))
        made.constant = patterns
        return made

    def uint(self, number: int) -> Op:
        return self.constant(UINT, number)

    def scope(self, scope: str) -> Op:
        name = vocabulary.inverted(vocabulary.SCOPES).get(scope)
        if name is None:
            raise Unwritable(f"SPIR-V has no scope {scope}")
        if name == "QueueFamily" and not self._assembly.has_vulkan_memory_model:
            name = "Device"
        elif name == "Device" and self._assembly.has_vulkan_memory_model:
            if self._assembly.lacks("VulkanMemoryModelDeviceScope"):  # so the input can have had no wider one
                name = "QueueFamily"
            else:
                self._assembly.needs.add("VulkanMemoryModelDeviceScope")
        return self.uint(grammar.enumerant("Scope", name).number)

    def undefined(self, type: Op) -> Op:
        return self._assembly.declare("OpUndef", type)

    def null(self, type: Op) -> Op:
        return self._assembly.declare("OpConstantNull", type)

    def initializer(self, given: Constant | str, type: Type, made: Op) -> Op:
        if ADDRESS in shapes_in(made):
            raise Unwritable("a pointer cannot be a constant")
        if given == NULL:
            return self.null(made)
        if type.is_value:
            if (patterns := constant_patterns(given, type)) is None:
                raise Unwritable("the dump does not show the whole initializer")
            return self.constant(made.shape, *patterns)
        if type.kind == "struct" and type.members is None:
            raise Unwritable(f"the initializer needs the order of the members of {type}, which is not declared")
        if type.kind == "opaque":
            raise Unwritable(f"the dump does not show the initializer of a {type}")
        types = [type.element] * type.length if type.element else [member.type for member in type.members or ()]
        constants = [element_constant(given, type, at) for at in range(len(types))]
        parts = [self.initializer(constants[at], part, made.part(at)) for at, part in enumerate(types)]
        return self._assembly.declare("OpConstantComposite", made, *parts)

    # Specialization constants

    def spec_constant(self, id: int, bits: int, default: int) -> Op:
        """Of the type that the header declares, which is what an application's reflection sees."""
        if id in _DESCRIPTOR_KINDS:
            return self._assembly.declare(
                "OpConstantSizeOfEXT", self.numeric(Shape("uint", bits)), self._descriptor(id)
            )
        declared = self._spec_constants.get(id)
        is_declared = declared is not None and type_named(declared.type).bits == bits
        shape = shape_of(type_named(declared.type) if declared and is_declared else vector_type("uint", bits))
        name, words = "OpSpecConstant", words_of(shape, default % (1 << bits))
        if bits == 1:
            name, words = "OpSpecConstantTrue" if default else "OpSpecConstantFalse", []
        label = declared.name if declared else ""
        return self._assembly.declare(
            name, self.numeric(shape), *words, decorations=[Decoration("SpecId", (id,))], label=label
        )

    def _descriptor(self, id: int) -> Op:
        """Some type of the kind of descriptor whose size has this id."""
        if _DESCRIPTOR_KINDS[id] == "buffer":
            return self.plain("OpTypeBufferEXT", storage_class("StorageBuffer"))
        return self.image(ImageType("texture", ImageDim.D2 if _DESCRIPTOR_KINDS[id] == "image" else None, base="float"))

    def spec_value(self, value: SpecValue) -> Op:
        """As an unsigned integer or a Boolean."""
        made = self._spec_value(value)
        if made.shape.kind != "int":
            return made
        shape = made.shape._replace(kind="uint")
        return self._spec_operation("OpIAdd", self.numeric(shape), made, self.constant(shape, 0))

    def _spec_value(self, value: SpecValue) -> Op:
        shape = Shape("bool" if value.bits == 1 else "uint", value.bits)
        if value.spec_id is not None:
            return self.spec_constant(value.spec_id, value.bits, value.number)
        if not value.opcode:
            return self.constant(shape, value.number)
        is_logical = all(operand.bits == 1 for operand in value.operands) and value.opcode != "bcsel"
        name = (_LOGICAL_OPERATIONS if is_logical else _INTEGER_OPERATIONS).get(value.opcode, "")
        name = {"i2i": "OpSConvert", "u2u": "OpUConvert"}.get(value.opcode[:3], name)
        if name not in _SPECIALIZABLE | _DIVISIONS | {"OpUConvert"}:
            raise Unwritable(f"a constant cannot be made with {value.opcode}; --specialize would fix it")
        return self._spec_operation(name, self.numeric(shape), *map(self.spec_value, value.operands))

    def _spec_operation(self, name: str, type: Op, *operands: Operand) -> Op:
        return self._assembly.declare("OpSpecConstantOp", type, grammar.opcode(name).number, *operands)

    def specialized(self, name: str, type: Op | Shape, operands: Sequence[Operand]) -> Op | None:
        """An instruction as a constant, if its operands are constants and SPIR-V can say that."""
        values = [operand for operand in operands if isinstance(operand, Op)]
        if not all(value.is_constant for value in values):
            return None
        made = self.numeric(type) if isinstance(type, Shape) else type
        is_open = any(value.name.startswith(("OpSpec", "OpConstantSizeOf")) for value in values)
        if name == "OpCompositeConstruct" and len(values) == made.length:
            return self._assembly.declare(
                "OpSpecConstantComposite" if is_open else "OpConstantComposite", made, *values
            )
        is_allowed = name in _SPECIALIZABLE or (name in _DIVISIONS and all(values[1].constant or [0]))
        if is_open and is_allowed and not self._assembly.lacks_arithmetic(made.shape):
            return self._spec_operation(name, made, *operands)
        return None

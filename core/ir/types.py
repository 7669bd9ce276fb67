"""The GLSL types of variables and derefs. Values have none.

A dump gives only a type's name, so there a type is whatever its name tells. Other readers add members and layouts.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from nirkit.core.ops.alu import BaseType
from nirkit.core.registry import ShownByName
from nirkit.core.values.facts import Decorations
from nirkit.core.values.slots import Location
from nirkit.core.values.specialization import SpecValue
from nirkit.core.values.words import Access, ImageDim, Interpolation, Precision, Scope, VariableFlag

TypeKind = Literal["scalar", "vector", "matrix", "array", "opaque", "struct"]

# The scalar's name, the prefix of its vectors and matrices, its base type and its size.
_SCALARS: tuple[tuple[str, str, BaseType, int], ...] = (
    ("float", "", "float", 32),
    ("double", "d", "float", 64),
    ("float16_t", "f16", "float", 16),
    ("bool", "b", "bool", 1),
    ("int", "i", "int", 32),
    ("uint", "u", "uint", 32),
    *((f"int{bits}_t", f"i{bits}", "int", bits) for bits in (8, 16, 64)),
    *((f"uint{bits}_t", f"u{bits}", "uint", bits) for bits in (8, 16, 64)),
    # Mesa moves these about as plain bits.
    ("bfloat16_t", "bf16", "uint", 16),
    ("e4m3fn_t", "e4m3fn", "uint", 8),
    ("e5m2_t", "e5m2", "uint", 8),
)
_BY_NAME = {row[0]: row for row in _SCALARS}
_BY_PREFIX = {row[1]: row for row in _SCALARS}
_ARRAY = re.compile(r"([^\[]*)\[(\d{0,18})\]((?:\[\d*\])*)")
_LAYOUT = r"(?:x(\d{1,9})a\d+B(RM)?)?"  # an explicit stride and alignment, and whether rows lie together
_VECTOR = re.compile(rf"(\w*?)vec(2|3|4|5|8|16){_LAYOUT}")
_MATRIX = re.compile(rf"(|d|f16)mat([234])(?:x([234]))?{_LAYOUT}")
_IMAGE = re.compile(
    r"([iu](?:64)?|v|f16|)(?:(sampler|texture|image)(?=[123]D|Cube|Buffer|External|SubpassInput)|(?=subpassInput))"
    r"(2DRect|2DMS|[123]D|Cube|Buffer|External|[sS]ubpassInput(?:MS)?)(\w*)"
)
_COOPERATIVE = re.compile(r"coopmat<(\w+), SCOPE_(\w+), (\d{1,9}), (\d{1,9}), (\w+)>")
_OTHER_OPAQUE = re.compile(r"coopmat<.*>|atomic_uint|void")
_DIMS = {
    "1D": ImageDim.D1, "2D": ImageDim.D2, "3D": ImageDim.D3, "cube": ImageDim.CUBE, "2DRect": ImageDim.RECT,
    "buffer": ImageDim.BUFFER, "external": ImageDim.EXTERNAL, "2DMS": ImageDim.MULTISAMPLE,
    "subpassInput": ImageDim.SUBPASS, "subpassInputMS": ImageDim.SUBPASS_MULTISAMPLE,
}  # fmt: skip


class ImageType(NamedTuple):
    """A "sampler" that has a `dim` is a texture and a sampler combined. An "image" is a storage image."""

    kind: str  # "sampler", "texture" or "image"
    dim: ImageDim | None = None
    arrayed: bool = False
    shadow: bool = False
    base: BaseType | None = None  # of its texels, where it has a type for them
    bits: int = 32


class CooperativeMatrix(NamedTuple):
    """A matrix whose elements are spread over the invocations of a scope."""

    element: Type
    scope: Scope
    rows: int
    columns: int
    use: str  # "A", "B" or "ACCUMULATOR"


class Member(NamedTuple):
    """One member of a struct. `location` and the next three are for the members of a block of inputs or outputs."""

    name: str
    type: Type
    offset: int | None = None  # in bytes
    access: frozenset[Access] = frozenset()
    location: Location | None = None
    interpolation: Interpolation = Interpolation.NONE
    flags: tuple[VariableFlag, ...] = ()
    compact: bool = False
    precision: Precision | None = None
    decorations: Decorations = ()


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Type(ShownByName):
    """Get one from `type_named`, `vector_type`, `matrix_type`, `array_type` or `struct_type`.

    Types are equal if their names, members and layouts are.
    """

    name: str  # as printed, with the `#3` that tells apart two types of one name
    kind: TypeKind
    base: BaseType | None = None  # of a scalar, vector or matrix
    bits: int = 0
    components: int = 0  # of a scalar or vector
    length: int = 0  # the elements of an array (0 if unsized), columns of a matrix, or components of a vector
    element_name: str | None = None
    image: ImageType | None = None  # of a sampler, texture or image
    members: tuple[Member, ...] | None = None  # of a struct, in order; None if they are not known
    stride: int | None = None  # the bytes from one element to the next; in a matrix, from one column or row
    row_major: bool = False
    is_block: bool = False  # a struct that is the whole of a buffer or of an interface block
    _element: Type | None = field(default=None, repr=False)  # where it has more than its name tells
    # Of an array that a specialization constant sizes. Its `length` is 0, so a pass takes it for one of unknown length.
    spec_length: SpecValue | None = None

    @property
    def element(self) -> Type | None:
        """What indexing gives: an array's element, a matrix's column or a vector's component."""
        return self._element or (None if self.element_name is None else type_named(self.element_name))

    @property
    def innermost(self) -> Type:
        """This type without any arrays around it."""
        type = self
        while type.kind == "array" and type.element:
            type = type.element
        return type

    @property
    def extent(self) -> int | SpecValue:
        """An array's length as `array_type` takes it."""
        return self.spec_length or self.length

    @property
    def arrays(self) -> list[Type]:
        """This type and those in it, outermost first, for as long as they are arrays."""
        found, type = [], self
        while type.kind == "array" and type.element:
            found.append(type)
            type = type.element
        return found

    @property
    def has_spec_length(self) -> bool:
        """Whether a specialization constant sizes any array in it."""
        members = self.innermost.members or ()
        return any(array.spec_length for array in self.arrays) or any(member.type.has_spec_length for member in members)

    @property
    def cooperative(self) -> CooperativeMatrix | None:
        found = _COOPERATIVE.match(self.name) if self.kind == "opaque" else None
        if found is None:
            return None
        return CooperativeMatrix(type_named(found[1]), Scope(found[2]), int(found[3]), int(found[4]), found[5])

    @property
    def plain_name(self) -> str:
        """The name without the marks that tell apart types of one name."""
        name = self.name
        return re.sub(r"[#@]\w+", "", name) if "#" in name or "@" in name else name

    def member(self, name: str) -> Member | None:
        return next((member for member in self.members or () if member.name == name), None)

    @property
    def is_value(self) -> bool:
        """Whether one load or store moves all of it."""
        return self.components > 0

    def matches(self, other: Type) -> bool:
        """Whether the two may be one type but for layout, which a dump does not show."""
        if self is other:
            return True
        if self.kind == "array" and other.kind == "array":
            return self.plain_name == other.plain_name
        if self.base:
            return (self.kind, self.base, self.bits, self.element_name, self.length) == (
                other.kind, other.base, other.bits, other.element_name, other.length,
            )  # fmt: skip
        return self.kind == other.kind and (self.kind == "struct" or self.name == other.name)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Type) and self._key() == other._key())

    def _key(self) -> tuple[object, ...]:
        return self.name, self.members, self.stride, self.row_major, self.is_block, self._element, self.spec_length

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name


@lru_cache(maxsize=4096)
def type_named(name: str) -> Type:
    """The type that Mesa prints as `name`. Whatever is not built in is a struct."""
    name = name or "type"  # up to 25.0 an anonymous struct is printed as nothing at all
    plain = re.sub(r"#\d+$", "", name)
    if found := _ARRAY.fullmatch(plain):
        return Type(name, "array", length=int(found[2] or 0), element_name=found[1] + found[3])
    if plain in _BY_NAME:
        _, _, base, bits = _BY_NAME[plain]
        return Type(name, "scalar", base, bits, components=1)
    if (found := _VECTOR.fullmatch(plain)) and found[1] in _BY_PREFIX:
        scalar, _, base, bits = _BY_PREFIX[found[1]]
        return Type(name, "vector", base, bits, int(found[2]), int(found[2]), scalar, stride=int(found[3] or 0) or None)
    if found := _MATRIX.fullmatch(plain):
        column = f"{found[1]}vec{found[3] or found[2]}"
        matrix = Type(name, "matrix", "float", _BY_PREFIX[found[1]][3], 0, int(found[2]), column)
        return replace(matrix, stride=int(found[4]), row_major=bool(found[5])) if found[4] else matrix
    image = _image_named(plain)
    return Type(name, "opaque" if image or _OTHER_OPAQUE.fullmatch(plain) else "struct", image=image)


def _image_named(name: str) -> ImageType | None:
    if name in ("sampler", "samplerShadow"):
        return ImageType("sampler", shadow=name != "sampler")
    found = _IMAGE.fullmatch("vimageBuffer" if name == "vbuffer" else name)
    if not found:
        return None
    prefix, kind, dim, rest = found.groups()
    base, bits = (None, 32) if prefix == "v" else _BY_PREFIX[prefix][2:]
    return ImageType(kind or "image", _DIMS[dim[0].lower() + dim[1:]], "Array" in rest, "Shadow" in rest, base, bits)


def vector_type(base: BaseType, bits: int, components: int = 1) -> Type:
    """The scalar or vector type that holds a value. One bit is always `bool`."""
    for scalar, prefix, its_base, its_bits in _SCALARS:
        if its_bits == bits and (its_base == base or bits == 1):
            return type_named(scalar if components == 1 else f"{prefix}vec{components}")
    raise ValueError(f"there is no {bits}-bit {base} type")


def matrix_type(bits: int, columns: int, rows: int, *, stride: int | None = None, row_major: bool = False) -> Type:
    prefix = {16: "f16", 32: "", 64: "d"}[bits]
    layout = f"x{stride}a0B{'RM' if row_major else ''}" if stride else ""
    return type_named(f"{prefix}mat{columns}{f'x{rows}' if rows != columns else ''}{layout}")


def array_type(element: Type, length: int | SpecValue, *, stride: int | None = None) -> Type:
    """A `length` of 0 makes it unsized."""
    if isinstance(length, SpecValue):
        return replace(array_type(element, 0, stride=stride), spec_length=length)
    base, bracket, inner = re.sub(r"#\d+$", "", element.name).partition("[")
    array = type_named(f"{base}[{length or ''}]{bracket}{inner}")
    has_more = element != type_named(element.name)
    return replace(array, stride=stride, _element=element) if has_more or stride is not None else array


def image_type(image: ImageType) -> Type:
    if image.dim is None:
        return type_named("samplerShadow" if image.shadow else "sampler")
    prefix = next((prefix for _, prefix, *texel in _SCALARS if texel == [image.base, image.bits]), "v")
    dim = next(name for name, dim in _DIMS.items() if dim == image.dim)
    is_subpass = image.kind == "image" and image.dim in (ImageDim.SUBPASS, ImageDim.SUBPASS_MULTISAMPLE)
    stem = dim if is_subpass else image.kind + dim[0].upper() + dim[1:]
    if image.arrayed:
        stem += "Array"
    if image.shadow:
        stem += "Shadow"
    made = type_named(prefix + stem)
    if made.image is None:
        raise ValueError(f"there is no {image.kind} of {image.bits}-bit {image.base} texels")
    return made


def cooperative_matrix_type(matrix: CooperativeMatrix) -> Type:
    return type_named("coopmat<{}, SCOPE_{}, {}, {}, {}>".format(*matrix))


def struct_type(name: str, members: Iterable[Member], *, is_block: bool = False) -> Type:
    """Text tells structs apart by name, so give each struct of a shader its own."""
    return Type(name or "type", "struct", members=tuple(members), is_block=is_block)

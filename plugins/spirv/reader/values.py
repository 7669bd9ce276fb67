"""What an id can stand for while a module is read. NIR's own values are only scalars and vectors."""

from __future__ import annotations

import enum
from dataclasses import dataclass, replace
from typing import Literal, Self, TypeAlias

from nirkit import Deref, Instr, SpecValue, Swizzled, Type, Variable
from nirkit.plugins.spirv.reader.binary import Refusal

Operand: TypeAlias = Instr | Swizzled
Kind = Literal[
    "void", "scalar", "vector", "matrix", "array", "struct", "pointer", "function", "image", "sampler",
    "sampled image", "acceleration structure", "ray query", "cooperative matrix", "buffer",
]  # fmt: skip


@dataclass(eq=False)
class SpirvType:
    kind: Kind
    stored: Type  # how a variable holds a value of it; a pointer or an image is held as its address
    element: SpirvType | None = None  # also what a pointer points at, and the image of a sampled image
    length: int = 0  # how many parts it has
    members: tuple[SpirvType, ...] = ()  # for a function, the result and then the parameters
    id: int = 0
    leaves: int = 1  # how many loads it takes
    depth: int = 0
    storage: str = ""  # of a pointer
    stride: int = 0  # of a pointer
    placements: tuple[int | SpecValue | None, ...] = ()  # an array's stride or a struct's offsets, for a heap
    resource: Type | None = None  # the type of a descriptor variable of it
    format: str = "none"  # of an image
    depth_hint: int = 0  # of an image: 1 if it is for comparisons, 2 if that is left open
    encoding: str = ""  # of a float that is not IEEE's: the stem of its conversions' names

    def __post_init__(self) -> None:
        self.bits, self.components, self.base = self.stored.bits, self.stored.components, self.stored.base
        self.is_numeric = self.kind in ("scalar", "vector")
        self.is_composite = self.kind in ("matrix", "array", "struct")

    def part(self, index: int = 0) -> SpirvType:
        if self.kind == "struct" and not 0 <= index < self.length:
            raise Refusal(f"the struct {self.stored} has no member {index}")
        part = self.members[index] if self.kind == "struct" else self.element
        if part is None:
            raise Refusal(f"{self} has no parts")
        return part

    @property
    def is_untyped(self) -> bool:
        """Whether it is a pointer that leaves the type to each access."""
        return self.kind == "pointer" and self.element is not None and self.element.kind == "void"

    @property
    def innermost(self) -> SpirvType:
        return self.part().innermost if self.kind == "array" else self

    def __str__(self) -> str:
        return str(self.stored) if self.is_numeric or self.is_composite else f"a value of the kind '{self.kind}'"


@dataclass(frozen=True)
class Constant:
    """A scalar or vector. It becomes an instruction at each use."""

    values: tuple[int | SpecValue, ...]


def as_spec_value(scalar: int | SpecValue, bits: int) -> SpecValue:
    return SpecValue(bits, scalar) if isinstance(scalar, int) else scalar


def cannot_stay_open(what: str, *scalars: int | SpecValue) -> Refusal:
    ids = sorted({id for scalar in scalars if isinstance(scalar, SpecValue) for id in scalar.spec_ids})
    flags = " ".join(f"--specialize {id}=VALUE" for id in ids)
    return Refusal(
        f"{what} depends on a specialization constant that cannot stay open; use {flags} or --specialize=defaults"
    )


def refuse_open_length(type: SpirvType) -> None:
    """For what would go through an array's elements one by one."""
    if length := type.stored.spec_length:
        raise cannot_stay_open("the length of an array that is taken apart here", length)


class Filler(enum.Enum):
    """A value of any type and size, which costs nothing until it is taken apart."""

    NULL = enum.auto()
    UNDEFINED = enum.auto()


@dataclass(eq=False)
class Pointer:
    """A way to some memory. Its derefs are made where it is used, as Mesa wants them in the block that uses them.

    An image or a sampler is the pointer to its descriptor. A cooperative matrix, or an array whose length is open,
    points at a temporary of its own.
    """

    kind: Literal["variable", "binding", "address", "member", "element", "neighbour", "cast"]
    type: SpirvType  # of what it points at
    mode: str
    variable: Variable | None = None  # of a "variable" or "binding"
    parent: Pointer | None = None
    index: Operand | int = 0  # of a step; for a binding, the descriptor; for an address, that address
    stride: int = 0  # from it to its neighbours
    access: frozenset[str] = frozenset()
    in_bounds: bool = False
    alignment: int = 0  # that a cast promises
    deref: Deref | None = None  # the last that was made

    def with_access(self, access: frozenset[str]) -> Self:
        return self if access <= self.access else replace(self, access=self.access | access)


@dataclass(frozen=True)
class SampledImage:
    image: Pointer
    sampler: Pointer


@dataclass(frozen=True)
class TexelPointer:
    image: Pointer
    coordinate: Operand
    sample: Operand


@dataclass(frozen=True)
class HeapPointer:
    """A place in a descriptor heap: `offset + index * stride` bytes from its start."""

    heap: Variable
    type: SpirvType
    offset: int | SpecValue = 0
    index: Operand | int = 0
    stride: int | SpecValue = 0  # 0 until an array has been indexed
    access: frozenset[str] = frozenset()


# A list holds the parts of a matrix, array or struct. It is shared, so it is never changed.
Value: TypeAlias = "Operand | Constant | Filler | Pointer | SampledImage | TexelPointer | HeapPointer | list[Value]"


def channels_of(operand: Operand) -> list[Swizzled]:
    """Each component by itself."""
    if isinstance(operand, Swizzled):
        return [Swizzled(operand.value, (channel,)) for channel in operand.channels]
    return [Swizzled(operand, (channel,)) for channel in range(operand.components)]


def picked(operand: Operand, positions: range | list[int]) -> Swizzled:
    value, channels = operand if isinstance(operand, Swizzled) else (operand, range(operand.components))
    if max(positions, default=len(channels)) >= len(channels):
        raise Refusal(f"an operand has only {len(channels)} components")
    return Swizzled(value, tuple([channels[position] for position in positions]))


def bits_of(operand: Operand) -> int:
    return operand.value.bits if isinstance(operand, Swizzled) else operand.bits


def width_of(operand: Operand) -> int:
    return len(operand.channels) if isinstance(operand, Swizzled) else operand.components


def part_of(value: Value, type: SpirvType, index: int) -> Value:
    """A member, element, column or component."""
    refuse_open_length(type)
    if not (type.is_composite or type.kind == "vector") or not 0 <= index < type.length:
        raise Refusal(f"{type} has no part {index}")
    if isinstance(value, Filler):
        return value
    if isinstance(value, Constant):
        return Constant(value.values[index : index + 1])
    if isinstance(value, list):
        return value[index]
    assert isinstance(value, Instr | Swizzled)
    return picked(value, [index])


def is_like(first: SpirvType, second: SpirvType) -> bool:
    """Whether a value of one can stand for a value of the other. Signs and layouts are no part of a value."""
    if first is second:
        return True
    if (first.kind, first.length, first.leaves) != (second.kind, second.length, second.leaves):
        return False
    if first.is_composite:
        pairs = zip(first.members, second.members) if first.kind == "struct" else [(first.part(), second.part())]
        return all(is_like(*pair) for pair in pairs)
    if first.kind == "pointer":
        return first.storage == second.storage
    return (first.bits, first.components, first.resource) == (second.bits, second.components, second.resource)


def can_point_at(pointer: SpirvType, pointee: SpirvType) -> bool:
    return pointer.is_untyped or is_like(pointee, pointer.part())

"""How much room a type takes: bytes in a buffer, or slots among a stage's inputs and outputs."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from nirkit.core.ir.types import Type, array_type, matrix_type
from nirkit.core.ir.variable import Variable
from nirkit.core.values.slots import Slot
from nirkit.core.values.words import Mode, Stage, VariableFlag

Layout = Literal["std140", "std430", "scalar"]

_GENERAL, _PATCH = 32, 64  # the numbers of VARYING_SLOT_VAR0 and VARYING_SLOT_PATCH0


def _round_up(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment


def _members(type: Type) -> list[Type]:
    if type.members is None:
        what = "has no size" if type.kind == "opaque" else "is a struct whose members are not known"
        raise ValueError(f"'{type}' {what}")
    return [member.type for member in type.members]


def _need_fixed_length(type: Type) -> None:
    if type.spec_length:
        raise ValueError(f"the length of '{type}' is {type.spec_length}, which only --specialize can fix")


def _runs(matrix: Type) -> tuple[int, int]:
    """How many vectors a matrix is stored as, and how many components each has."""
    assert matrix.element
    columns, rows = matrix.length, matrix.element.components
    return (rows, columns) if matrix.row_major else (columns, rows)


def _scalar_size(type: Type) -> int:
    return 4 if type.base == "bool" else type.bits // 8


def alignment_of(type: Type, layout: Layout = "std430") -> int:
    """In bytes. Raises ValueError for a struct whose members are not known."""
    if type.base:
        components = type.components or _runs(type)[1]
        own = _scalar_size(type) * (1 if layout == "scalar" else 1 << (components - 1).bit_length())
    else:
        parts = [type.element] if type.element else _members(type)
        own = max((alignment_of(part, layout) for part in parts), default=1)
    return max(own, 16) if layout == "std140" and not type.is_value else own


def _stride(type: Type, layout: Layout) -> int:
    if type.stride is not None:
        return type.stride
    assert type.element
    size = _scalar_size(type) * _runs(type)[1] if type.kind == "matrix" else size_of(type.element, layout)
    return _round_up(size, alignment_of(type, layout))


def _offsets(type: Type, layout: Layout) -> tuple[list[int], int]:
    """Where each member starts, and where the struct's data ends."""
    offsets, end = [], 0
    for member, part in zip(type.members or (), _members(type)):
        offsets.append(_round_up(end, alignment_of(part, layout)) if member.offset is None else member.offset)
        end = max(end, offsets[-1] + size_of(part, layout))
    return offsets, end


def size_of(type: Type, layout: Layout = "std430") -> int:
    """In bytes, with any padding at the end. The type's own offsets and strides hold, and `layout` gives the rest.

    An unsized array takes none. Raises ValueError for a struct whose members are not known.
    """
    if type.is_value:
        return _scalar_size(type) * type.components
    if type.element:
        _need_fixed_length(type)
        return _stride(type, layout) * (_runs(type)[0] if type.kind == "matrix" else type.length)
    _members(type)
    return _round_up(_offsets(type, layout)[1], alignment_of(type, layout))


def with_layout(type: Type, layout: Layout = "std430") -> Type:
    """The type with every offset and stride that it lacks filled in."""
    if type.is_value:
        return type
    if type.kind == "matrix" and type.element:
        rows = type.element.components
        return matrix_type(type.bits, type.length, rows, stride=_stride(type, layout), row_major=type.row_major)
    if type.element:
        return array_type(with_layout(type.element, layout), type.extent, stride=_stride(type, layout))
    _members(type)
    placed = zip(type.members or (), _offsets(type, layout)[0])
    members = [member._replace(type=with_layout(member.type, layout), offset=offset) for member, offset in placed]
    return replace(type, members=tuple(members))


def element_strides(type: Type) -> tuple[int | None, int | None]:
    """The bytes between the elements, and in a matrix between a column's components. None where it has no layout."""
    if type.kind != "matrix" or not type.stride:
        return type.stride, None
    scalar = _scalar_size(type)
    return (scalar, type.stride) if type.row_major else (type.stride, scalar)


def member_slot(type: Type, name: str, first: int | None, *, is_patch: bool) -> tuple[int, int] | None:
    """The slot's number and the component of a member of a block at the slot `first`. None if they are not known.

    A member with a location starts afresh there, and one without follows the one before it.
    """
    if type.members is None:
        slot = Slot.of_member(name)
        return (slot.number, 0) if slot and slot.number is not None else None
    for member in type.members:
        location = member.location
        if location and location.slot:
            first = location.slot.number
            if is_patch and first is not None and _GENERAL <= first < _PATCH:  # it counts the slots for patches
                first += _PATCH - _GENERAL
        if member.name == name:
            return None if first is None else (first, location.component if location else 0)
        try:
            first = None if first is None else first + (1 if member.compact else slot_count(member.type))
        except ValueError:
            first = None
    return None


def slot_count(type: Type) -> int:
    """How many slots of four 32-bit components it takes. Raises ValueError for a struct whose members are not known."""
    if type.is_value:
        return 2 if type.bits == 64 and type.components > 2 else 1
    if type.element:
        _need_fixed_length(type)
        return type.length * slot_count(type.element)
    return 1 if type.kind == "opaque" else sum(map(slot_count, _members(type)))


def is_arrayed_io(variable: Variable, stage: str) -> bool:
    """Whether an input's or output's outermost array counts vertices, primitives or views, and so takes no slots."""
    if variable.type.kind != "array" or VariableFlag.PATCH in variable.flags:
        return False
    if VariableFlag.PER_VIEW in variable.flags:
        return True
    if variable.mode == Mode.SHADER_IN:
        per_vertex = VariableFlag.PER_VERTEX in variable.flags
        return per_vertex or stage in (Stage.TESS_CTRL, Stage.TESS_EVAL, Stage.GEOMETRY)
    if stage == Stage.MESH and variable.slot and variable.slot.name == "PRIMITIVE_INDICES":
        return VariableFlag.PER_PRIMITIVE in variable.flags
    return variable.mode == Mode.SHADER_OUT and stage in (Stage.TESS_CTRL, Stage.MESH)

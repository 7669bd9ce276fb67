"""Following a deref into an input or output, to the slot and component that it means."""

from __future__ import annotations

from dataclasses import dataclass, replace

from nirkit import (
    Deref,
    Instr,
    Interpolation,
    Member,
    Slot,
    SlotSpace,
    Type,
    Variable,
    VariableFlag,
    is_arrayed_io,
    slot_count,
)
from nirkit.core.ir.layout import member_slot


@dataclass(frozen=True)
class IoPlace:
    """A part of an input or output. It lies `offset` slots past `first`, plus each computed index times its stride."""

    variable: Variable
    type: Type
    first: Slot | None  # of the variable or member; None while that is not known
    slots: int  # that the indices may range over
    component: int
    flags: frozenset[str]
    interpolation: str
    compact: bool
    vertex: Deref | None = None  # the step that picks a vertex, primitive or view
    offset: int = 0
    indices: tuple[tuple[Instr, int], ...] = ()
    pick: Deref | None = None  # the step, if any, that picks a scalar from a vector or a compact array


def place_of(deref: Deref) -> IoPlace | None:
    """None where the shader does not tell: the members of a struct, or the slot of an undeclared variable."""
    root, *steps = deref.path()
    variable, stage = root.variable, deref.function.shader.stage
    if variable is None or any(step.kind not in ("array", "struct") for step in steps):
        return None
    vertex = steps.pop(0) if steps and is_arrayed_io(variable, stage) else None
    type = vertex.type if vertex else variable.type
    first = variable.slot and variable.slot.resolved(stage, variable.mode)
    flags = frozenset(variable.flags)
    place = IoPlace(variable, type, first, 0, variable.component, flags, variable.interpolation, variable.compact)
    try:
        place = replace(place, vertex=vertex, slots=0 if type.kind == "struct" else _slots_of(place))
        for step in steps:
            place = _member(place, step) if step.kind == "struct" else _element(place, step)
    except ValueError:
        return None
    return place if place.first and place.first.number is not None else None


def _slots_of(place: IoPlace) -> int:
    return (place.component + place.type.length + 3) // 4 if place.compact else slot_count(place.type)


def _element(place: IoPlace, step: Deref) -> IoPlace:
    if place.compact or place.type.is_value:
        return replace(place, pick=step)
    stride, constant = slot_count(step.type), step.constant_index
    if constant is not None:
        return replace(place, type=step.type, offset=place.offset + constant * stride)
    assert step.index
    return replace(place, type=step.type, indices=(*place.indices, (step.index, stride)))


def _member(place: IoPlace, step: Deref) -> IoPlace:
    first = place.first.number if place.first else None
    found = member_slot(place.type, step.member, first, is_patch=VariableFlag.PATCH in place.flags)
    member = place.type.member(step.member) or Member(step.member, step.type, compact=step.type.kind == "array")
    if found is None:
        raise ValueError(f"the slot of the member '{step.member}' is not known")
    is_in_array = place.indices or place.offset
    has_own_slots = place.type.members is None or any(other.location for other in place.type.members)
    if is_in_array and has_own_slots:
        raise ValueError("the elements of this array of blocks have no slots of their own")
    number, component = found
    place = replace(
        place,
        type=member.type,
        component=component,
        flags=place.flags | set(member.flags),
        interpolation=place.interpolation if member.interpolation is Interpolation.NONE else member.interpolation,
        compact=member.compact,
    )
    if is_in_array and first is not None:  # the range stays that of the array
        return replace(place, offset=place.offset + number - first)
    start = Slot.numbered(SlotSpace.VARYING, number)
    return replace(place, first=start, slots=0 if member.type.kind == "struct" else _slots_of(place))

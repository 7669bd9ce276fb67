"""Following a deref into an input or output, to the slot and component that it means."""

from __future__ import annotations

from dataclasses import dataclass, replace

from nirkit import (
    Deref,
    Instr,
    Interpolation,
    Location,
    Member,
    Slot,
    Type,
    Variable,
    VariableFlag,
    is_arrayed_io,
    slot_count,
)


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
    """A member with a location starts afresh there, and one without follows the one before it."""
    start = place.first
    for member in place.type.members or [_built_in(step)]:
        if member.location and member.location.slot:
            if place.indices or place.offset:
                raise ValueError("the elements of this array of blocks have no slots of their own")
            start = _slot_of(member.location.slot, place)
        if member.name == step.member:
            break
        start = start and start + (1 if member.compact else slot_count(member.type))
    if start is None or start.number is None:
        return replace(place, first=None)
    place = replace(
        place,
        type=member.type,
        component=member.location.component if member.location else 0,
        flags=place.flags | set(member.flags),
        interpolation=place.interpolation if member.interpolation is Interpolation.NONE else member.interpolation,
        compact=member.compact,
    )
    if place.indices or place.offset:  # inside an array, the range stays that of the array
        assert place.first and place.first.number is not None
        return replace(place, offset=place.offset + start.number - place.first.number)
    return replace(place, first=start, slots=0 if member.type.kind == "struct" else _slots_of(place))


def _slot_of(slot: Slot, place: IoPlace) -> Slot:
    """A member's location is a number, which in a block of patch variables counts the slots for those."""
    general, patch = Slot.named("VARYING_SLOT_VAR0"), Slot.named("VARYING_SLOT_PATCH0")
    assert general.number and patch.number
    if VariableFlag.PATCH in place.flags and slot.number and general.number <= slot.number < patch.number:
        return patch + (slot.number - general.number)
    return slot


def _built_in(step: Deref) -> Member:
    if not (slot := Slot.of_member(step.member)):
        raise ValueError(f"the slot of the member '{step.member}' is not known")
    location = Location(slot)
    return Member(step.member, step.type, location=location, compact=step.type.kind == "array")

"""Putting what the comments of declarations say into types and variables."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from nirkit.core.ir.types import Member, Type, array_type
from nirkit.core.ir.variable import Feedback, Variable
from nirkit.core.values.facts import Facts
from nirkit.core.values.words import Access, Interpolation, Precision, VariableFlag


def completed(type: Type, structs: Mapping[str, Type], facts: Facts) -> Type:
    """A type that is known by its name, with the members of any struct in it and what is said of its arrays."""
    if type.kind != "array" or type.element is None:
        return structs.get(type.name, type)
    element = completed(type.element, structs, Facts(strides=facts.strides[1:], lengths=facts.lengths[1:]))
    length = next(iter(facts.lengths), None) or type.length
    array = array_type(element, length, stride=next(iter(facts.strides), None))
    return array if array.name == type.name else replace(array, name=type.name)


def member_with(name: str, type: Type, facts: Facts) -> Member:
    access = frozenset(Access(word) for word in facts.words if Access(word).known)
    modes = [Interpolation(word) for word in facts.words if Interpolation(word).known]
    flags = tuple([VariableFlag(word) for word in facts.words if VariableFlag(word).known])
    interpolation = modes[0] if modes else Interpolation.NONE
    precision = next((Precision(word) for word in facts.words if Precision(word).known), None)
    place = (facts.location, interpolation, flags, "compact" in facts.words)
    return Member(name, type, facts.offset, access, *place, precision, facts.decorations)


def describe_variable(variable: Variable, facts: Facts) -> None:
    variable.descriptor_set, variable.attachment = facts.set, facts.attachment
    variable.blend_index, variable.stream = facts.blend_index, facts.stream
    variable.decorations = facts.decorations
    if facts.xfb_buffer is not None:
        variable.feedback = Feedback(facts.xfb_buffer, facts.xfb_stride, facts.offset)

"""Taking initializers apart, and putting them together."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from nirkit.core.ir.instructions import Deref
from nirkit.core.ir.types import Type
from nirkit.core.ir.variable import NULL, Constant, Variable
from nirkit.core.numbers import as_float, pattern_of
from nirkit.core.values.literals import Hex, Scalar, read_scalar


def element_constant(constant: Constant | str, type: Type, index: int) -> Constant | str:
    """The part of an initializer that belongs to one element, column, component or member."""
    if isinstance(constant, str):
        return constant
    if type.kind in ("matrix", "vector") and type.element:  # these are flat
        size = type.element.components
        return constant[index * size : (index + 1) * size]
    part = constant[index] if index < len(constant) else ()
    return part if isinstance(part, tuple) else (part,)


def constant_patterns(constant: Constant | str, type: Type) -> tuple[int, ...] | None:
    """The bits of a scalar or vector initializer, or None if it does not give them all.

    Mesa prints only the first component of a 64-bit integer vector.
    """
    if constant == NULL:
        return (0,) * type.components
    patterns = [_pattern(number, type) for number in constant]
    known = tuple([pattern for pattern in patterns if pattern is not None])
    return known if len(known) == len(patterns) == type.components else None


def _pattern(number: Scalar | Constant, type: Type) -> int | None:
    number = read_scalar(number) if isinstance(number, str) else number
    if not isinstance(number, int | float) or (isinstance(number, float) and type.base != "float"):
        return None
    if type.base == "float" and not isinstance(number, Hex | bool):
        number = float(number)
    return int(number != 0) if type.base == "bool" else pattern_of(number, type.bits)


def initial_value(deref: Deref) -> tuple[int, ...] | None:
    """The bits that a scalar or vector starts with, if its variable's initializer tells.

    Unless all is zero, it tells of a struct's member only if the members' order is known, which a dump leaves out.
    """
    root, *steps = deref.path()
    constant = root.variable.initial if root.variable else None
    if not constant or isinstance(constant, Variable):
        return None
    type = root.type
    if constant != NULL:
        for step in steps:
            names = [member.name for member in type.members or ()]
            index = names.index(step.member) if step.member in names else step.constant_index
            if step.kind == "ptr_as_array" or index is None or not 0 <= index < (type.length or len(names)):
                return None
            constant, type = element_constant(constant, type, index), step.type
    return constant_patterns(constant, deref.type)


def initializer_of(type: Type, values: Mapping[tuple[int, ...], Sequence[int]]) -> Constant:
    """An initializer from the bits of each scalar or vector, by its indices. What is left out is zero."""

    def part(type: Type, at: tuple[int, ...]) -> Constant:
        if type.members is not None:
            return tuple([part(member.type, (*at, index)) for index, member in enumerate(type.members)])
        if type.is_value or type.element is None:
            return tuple([_number(bits, type) for bits in values.get(at, (0,) * type.components)])
        parts = [part(type.element, (*at, index)) for index in range(type.length)]
        return tuple([number for column in parts for number in column] if type.kind == "matrix" else parts)

    return part(type, ())


def _number(bits: int, type: Type) -> Scalar:
    """The float with the fewest digits that has these bits, and otherwise the bits themselves."""
    if type.base == "bool":
        return bool(bits)
    if type.base == "float" and math.isfinite(exact := as_float(bits, type.bits)):
        candidates = (float(f"{exact:f}"), float(f"{exact:.9g}"), exact)
        return next(number for number in candidates if pattern_of(number, type.bits) == bits)
    return Hex(bits, min(type.bits // 4, 8))

"""What a running shader computes with: tuples of unsigned bit patterns, some of which know more about themselves."""

from __future__ import annotations

import math
from hashlib import blake2b
from typing import TYPE_CHECKING

from nirkit.core.numbers import as_float, as_signed, pattern_of
from nirkit.core.ops.alu import BaseType

if TYPE_CHECKING:
    from nirkit.core.ir.types import Type
    from nirkit.semantics.interp.memory import Memory

Value = tuple[int, ...]
Path = tuple[int | str, ...]  # array indices and member names, and last the component of a vector


class Trap(Exception):
    """The shader cannot go on. Whoever knows the instruction adds its place."""


class Undefined(int):
    """Bits that could as well be any others. Moving them about keeps the mark."""

    __slots__ = ()


class Pointer(int):
    """The first component of a deref's value. As a number it is made up, but the same for the same place."""

    memory: Memory
    path: Path
    type: Type
    fault: str  # why it must not be followed, if it must not

    def __str__(self) -> str:
        return self.memory.place(self.path)


def pointer(number: int, memory: Memory, path: Path, type: Type, fault: str = "") -> Pointer:
    made = Pointer(number)
    made.memory, made.path, made.type, made.fault = memory, path, type, fault
    return made


def digest(*parts: object) -> int:
    """64 bits that depend on numbers, strings and tuples of them, and on neither the process nor the machine."""
    return int.from_bytes(blake2b(ascii(parts).encode(), digest_size=8).digest(), "little")


def any_undefined(*values: Value) -> bool:
    return any(Undefined in map(type, value) for value in values)


def marked_undefined(value: Value) -> Value:
    return tuple(map(Undefined, value))


def decode(pattern: int, base: BaseType | None, bits: int) -> float:
    """The number that some bits stand for."""
    if base == "bool" or bits == 1:
        return pattern != 0
    if base == "float" and bits >= 16:
        return as_float(pattern, bits)
    return as_signed(pattern, bits) if base == "int" else int(pattern)


def to_json(pattern: int, base: BaseType | None, bits: int) -> float | str:
    """JSON has no NaN or infinity, so they become the strings `nan`, `inf` and `-inf`."""
    number = decode(pattern, base, bits)
    return number if math.isfinite(number) else str(number)


def from_json(item: object, base: BaseType | None, bits: int) -> int:
    """The bits of a number in a case. A string such as `0x7fc00001` gives them directly. Raises `ValueError`."""
    if isinstance(item, str) and item.startswith("0x"):
        item, base = int(item, 16), "uint"
    elif isinstance(item, str) and item in ("nan", "inf", "-inf"):
        item = float(item)
    if not isinstance(item, int | float):
        raise ValueError("not a number")
    if base == "bool" or bits == 1:
        return pattern_of(-bool(item), bits)
    if base == "float" or (base is None and isinstance(item, float)):
        return pattern_of(float(str(+item)), bits)  # by way of text, a huge integer becomes infinity
    if not (-(1 << bits - 1) <= item < 1 << bits and item == int(item)):
        raise ValueError("not an integer of this size")
    return pattern_of(int(item), bits)

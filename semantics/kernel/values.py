"""What a running shader computes with: unsigned bit patterns, some of which are marked undefined."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import repeat

from nirkit.core.numbers import as_float, as_signed, pattern_of
from nirkit.core.ops.alu import BaseType

Path = tuple[int | str, ...]  # array indices and member names, and last the component of a vector


class Trap(Exception):
    """The shader cannot go on. Whoever knows the instruction adds its place."""


class Undefined(int):
    """Bits that could as well be any others. Moving them about keeps the mark."""

    __slots__ = ()


class Excused(Undefined):
    """Bits that neither shader answers for: a float overflowed, or their writer did not run."""

    __slots__ = ()


class Unrelated(Undefined):
    """Bits that come from something which the other shader lacks, and for which nirkit has no meaning."""

    __slots__ = ()


def any_undefined(values: Iterable[int]) -> bool:
    return any(map(isinstance, values, repeat(Undefined)))  # a generator would cost more than most operations


def marked_as(value: int, sources: Iterable[int]) -> int:
    """The value as an undefined one, with the strongest mark among the sources."""
    marks = set(map(type, sources))
    return (Unrelated if Unrelated in marks else Excused if Excused in marks else Undefined)(value)


def spelled(steps: Iterable[object]) -> str:
    """A path as source code would spell it."""
    return "".join(f".{step}" if isinstance(step, str) else f"[{step}]" for step in steps)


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

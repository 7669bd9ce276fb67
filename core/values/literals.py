"""Numbers as they are written: in constants, initializers, indices and the header."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Self, TypeAlias

from nirkit.core.numbers import as_float, as_signed, pattern_of

DECIMAL = re.compile(r"0|-?[1-9]\d{0,19}")
_INTEGER = re.compile(r"[-+]?\d{1,20}|(0[xX][0-9a-fA-F]{1,64})")
_FLOAT = re.compile(r"[-+]?((\d+\.\d*|\.\d+|\d+(?=[eE]))([eE][-+]?\d+)?|inf|nan)")

# One number of an initializer. A `Hex` gives the bits, whatever the type. Text is what nirkit cannot read.
Scalar: TypeAlias = bool | int | float | str


class Misspelt(ValueError):
    """A fault in one token, which is `text`."""

    def __init__(self, message: str, text: str) -> None:
        super().__init__(message)
        self.text = text


class Hex(int):
    """An integer that prints in hexadecimal, with at least this many digits."""

    digits: int

    def __new__(cls, value: int, digits: int = 1) -> Self:
        self = super().__new__(cls, value)
        self.digits = digits
        return self

    def __str__(self) -> str:
        return f"0x{self:0{self.digits}x}"

    __repr__ = __str__

    def __getnewargs__(self) -> Any:
        return int(self), self.digits


def read_integer(text: str) -> int:
    """Decimal or hexadecimal. Raises ValueError."""
    found = _INTEGER.fullmatch(text)
    if not found:
        raise ValueError(f"'{text}' is not an integer")
    return Hex(int(text, 16), len(text) - 2) if found[1] else int(text)


def read_scalar(text: str) -> Scalar:
    if text in ("true", "false"):
        return text == "true"
    if _INTEGER.fullmatch(text):
        return read_integer(text)
    return float(text) if _FLOAT.fullmatch(text) else text


def write_scalar(value: Scalar) -> str:
    """As Mesa prints it, but a float gets more digits where six would lose some."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if not isinstance(value, float):
        return str(value)
    if math.isnan(value):
        return "-nan" if math.copysign(1, value) < 0 else "nan"
    return f"{value:f}" if float(f"{value:f}") == value else repr(value)


def read_literals(words: list[str], bits: int) -> tuple[int, tuple[int, ...]]:
    """The size and bits of a constant. Without `bits`, booleans have 1 and numbers 32, or 64 if they need that."""
    numbers = [_number(word) for word in words]
    if any(isinstance(number, float) for number in numbers):  # `(1.5, 2)` is two floats
        numbers = [float(word) if DECIMAL.fullmatch(word) else number for word, number in zip(words, numbers)]
    if not bits:
        wide = any(isinstance(number, int) and not -(2**31) <= number < 2**32 for number in numbers)
        bits = 1 if all(isinstance(number, bool) for number in numbers) else 64 if wide else 32
    for word, number in zip(words, numbers):
        if isinstance(number, float) and bits < 16:
            raise Misspelt(f"a float needs 16, 32 or 64 bits, but this constant has {bits}", word)
        if isinstance(number, int) and not -(1 << (bits - 1)) <= number < 1 << bits:
            raise Misspelt(f"{word} does not fit in {bits} bits", word)
    return bits, tuple([pattern_of(-1 if number is True else number, bits) for number in numbers])


def _number(word: str) -> float:
    if word in ("true", "false"):
        return word == "true"
    if word[1:2] in ("x", "X"):
        return int(word, 16)
    if not word.lstrip("+-").isdecimal():
        return float(word)
    if len(word) > 40:
        raise Misspelt("this number does not fit in 64 bits", word)
    return int(word)


def write_float(pattern: int, bits: int) -> str:
    number = as_float(pattern, bits)
    if number != number:
        return "-nan" if pattern >> (bits - 1) else "nan"
    return f"{number:e}" if abs(number) >= 1e6 else f"{number:f}"


def write_booleans(values: Iterable[int]) -> str:
    return f"({', '.join('true' if value else 'false' for value in values)})"


@lru_cache(maxsize=4096)
def write_readings(values: tuple[int, ...], bits: int, *, as_floats: bool, as_integers: bool) -> str:
    """A constant where it is defined: its bits, then each reading that tells more."""
    if bits == 1:
        return write_booleans(values)
    readings = [[f"0x{value:0{bits // 4}x}" for value in values]]
    if as_floats and bits > 8:
        readings.append([write_float(value, bits) for value in values])
    if as_integers and max(values) >> (bits - 1):
        readings.append([f"{as_signed(value, bits):+}" for value in values])
    if as_integers and max(values) >= 10:
        readings.append([str(value) for value in values])
    return f"({(') = (' if len(values) > 1 else ' = ').join(map(', '.join, readings))})"

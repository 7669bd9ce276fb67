"""Arithmetic as hardware does it: integers of a fixed size, and floats that are rounded once.

Floats of every size are held as Python's doubles. A double has more than twice the digits of the smaller formats,
so a sum, product, quotient or square root is still correctly rounded after being rounded twice. Other results are
first "rounded to odd", which keeps in the last digit the fact that something was dropped.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from struct import Struct
from typing import Literal

Rounding = Literal["even", "zero", "up", "down"]

_FLOATS = {16: Struct("<e"), 32: Struct("<f"), 64: Struct("<d")}
_WORDS = {16: Struct("<H"), 32: Struct("<I"), 64: Struct("<Q")}
_FRACTION_BITS = {16: 10, 32: 23, 64: 52}

_LIMITS = {"zero": 0, "up": math.inf, "down": -math.inf}
_TO_INTEGER: dict[Rounding, Callable[[float], int]] = {
    "even": round,
    "zero": math.trunc,
    "up": math.ceil,
    "down": math.floor,
}

INVALID = math.copysign(math.nan, -1)  # the NaN that an x86 makes, and so the one in most dumps
SMALLEST_NORMAL = {16: 2.0**-14, 32: 2.0**-126, 64: 2.0**-1022}


def mask(bits: int) -> int:
    """The number whose low `bits` bits are set."""
    return (1 << bits) - 1


def signed(value: int, bits: int) -> int:
    """The low `bits` bits of `value`, read as two's complement."""
    sign = 1 << bits - 1
    return (value & (2 * sign - 1) ^ sign) - sign


def modulo(a: int, b: int) -> int:
    """The remainder with the sign of b; 0 if b is 0."""
    return a % b if b else 0


def remainder(a: int, b: int) -> int:
    """The remainder with the sign of a; 0 if b is 0."""
    return modulo(a, abs(b) if a >= 0 else -abs(b))


def quotient(a: int, b: int) -> int:
    """a / b, rounded toward zero; 0 if b is 0."""
    return (a - remainder(a, b)) // b if b else 0


def _decoder(bits: int) -> Callable[[int], float]:
    pack, unpack = _WORDS[bits].pack, _FLOATS[bits].unpack

    def decode(raw: int) -> float:
        value: float = unpack(pack(raw))[0]
        if value != value and bits == 16:  # `struct` drops the payload of a half NaN
            return FLOAT_DECODERS[32](raw >> 15 << 31 | 0x7FC00000 | (raw & 0x3FF) << 13)
        return value

    return decode


def _encoder(bits: int) -> Callable[[float], int]:
    pack, unpack = _FLOATS[bits].pack, _WORDS[bits].unpack

    def encode(value: float) -> int:
        if bits == 16 and value != value:
            single = FLOAT_ENCODERS[32](value)
            return single >> 31 << 15 | 0x7E00 | single >> 13 & 0x3FF
        try:
            raw: int = unpack(pack(value))[0]
        except OverflowError:
            raw = unpack(pack(math.copysign(math.inf, value)))[0]
        return raw

    return encode


FLOAT_DECODERS: dict[int, Callable[[int], float]] = {bits: _decoder(bits) for bits in _FLOATS}
FLOAT_ENCODERS: dict[int, Callable[[float], int]] = {bits: _encoder(bits) for bits in _FLOATS}


def float_from_bits(raw: int, bits: int) -> float:
    return FLOAT_DECODERS[bits](raw)


def float_to_bits(value: float, bits: int) -> int:
    """The pattern of the nearest float of that size, ties to even."""
    return FLOAT_ENCODERS[bits](value)


def rounded(value: float, bits: int) -> float:
    """The nearest float of that size, ties to even."""
    return FLOAT_DECODERS[bits](FLOAT_ENCODERS[bits](value))


def rounded_toward(value: float, bits: int, toward: Rounding) -> float:
    """An integer or a double as a float of that size."""
    raw = float_to_bits(integer_to_float(value, bits) if isinstance(value, int) else value, bits)
    nearest = float_from_bits(raw, bits)
    if toward == "even":
        return nearest
    limit = _LIMITS[toward]
    if limit <= value < nearest or nearest < value <= limit:
        # Patterns are ordered by magnitude.
        return float_from_bits(raw - 1 if abs(nearest) > abs(value) else raw + 1, bits)
    return nearest


def integer_to_float(value: int, bits: int) -> float:
    """A double that rounds to `bits` as the integer itself would."""
    excess = abs(value).bit_length() - _FRACTION_BITS[64] - 1
    if bits < 64 and excess > 0 and value & mask(excess):
        value = (value >> excess | 1) << excess
    return float(value)


def fused_multiply_add(bits: int, a: float, b: float, c: float) -> float:
    """A double that rounds to `bits` as the exact a * b + c would."""
    if not (math.isfinite(a) and math.isfinite(b)) or not a or not b:
        return a * b + c
    if not math.isfinite(c):
        return c
    if bits == 64:
        return _exact_multiply_add(a, b, c)
    product = a * b  # exact, as the factors are short
    total = product + c
    dropped = math.fsum((product, c, -total))
    if dropped and not float_to_bits(total, 64) & 1:
        return math.nextafter(total, math.copysign(math.inf, dropped))
    return total


def _as_ratio(a: float, b: float, c: float) -> tuple[int, int]:
    """The exact a * b + c, as a numerator and a positive denominator."""
    (a_top, a_bottom), (b_top, b_bottom), (c_top, c_bottom) = map(float.as_integer_ratio, (a, b, c))
    return a_top * b_top * c_bottom + c_top * a_bottom * b_bottom, a_bottom * b_bottom * c_bottom


def _exact_multiply_add(a: float, b: float, c: float) -> float:
    top, bottom = _as_ratio(a, b, c)
    try:
        return top / bottom  # Python rounds a quotient of integers correctly
    except OverflowError:
        return math.inf if top > 0 else -math.inf


def multiply_add_toward_zero(bits: int, a: float, b: float, c: float) -> float:
    """The exact a * b + c, rounded toward zero."""
    raw = float_to_bits(fused_multiply_add(bits, a, b, c), bits)
    if all(map(math.isfinite, (a, b, c))):
        top, bottom = _as_ratio(a, b, c)
        nearest = float_from_bits(raw, bits)
        if math.isinf(nearest):
            return float_from_bits(raw - 1, bits)
        nearest_top, nearest_bottom = nearest.as_integer_ratio()
        if abs(nearest_top) * bottom > abs(top) * nearest_bottom:
            raw -= 1
    return float_from_bits(raw, bits)


def square_root(a: float) -> float:
    """The square root; NaN below zero."""
    return INVALID if a < 0 else math.sqrt(a)


def divide(a: float, b: float) -> float:
    """a / b as IEEE 754 has it: a zero divisor gives an infinity or NaN."""
    return a / b if b else a * math.copysign(math.inf, b)


def minimum(a: float, b: float) -> float:
    """The smaller number, where NaN always loses and -0 is below +0."""
    return a if a < b or b != b or (a == b and math.copysign(1, a) < 0) else b


def maximum(a: float, b: float) -> float:
    """The larger number, where NaN always loses and +0 is above -0."""
    return a if a > b or b != b or (a == b and math.copysign(1, a) > 0) else b


def whole(value: float, toward: Rounding) -> float:
    return math.copysign(_TO_INTEGER[toward](value), value) if math.isfinite(value) else value


def truncated(value: float, bits: int) -> int:
    return int(value) if abs(value) < 1 << bits else 0

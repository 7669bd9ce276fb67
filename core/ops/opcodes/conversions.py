"""Conversions between types and sizes."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial

from nirkit.core.ops.alu import (
    BIT_SIZES,
    BOOL,
    EXACTNESS,
    FLOAT,
    FLOAT16,
    FLOAT32,
    INFINITY,
    INT,
    INT16,
    INT32,
    NAN,
    SIGNED_ZERO,
    UINT,
    UINT16,
    UINT32,
    AluOp,
    AluType,
    Fold,
)
from nirkit.core.ops.formula import Number, bounds_of, rounded, select, truncated, undefined_if, whole
from nirkit.core.ops.opcodes.shapes import same

_OUT_OF_RANGE = "a is NaN or outside the range of the result"
_NOUNS = {"float": "float", "int": "signed integer", "uint": "unsigned integer", "bool": "boolean"}


def _to_integer(target: AluType, bits: int, a: Number) -> Number:
    low, high = bounds_of(target.bits, target.base == "int")
    wide = rounded(a, max(bits, 32))  # which holds the bounds
    return undefined_if(((low <= wide) & (wide < high + 1)) == 0, truncated(a, target.bits))


def _to_saturated(target: AluType, bits: int, a: Number) -> Number:
    low, high = bounds_of(target.bits, target.base == "int")
    wide = rounded(a, max(bits, 32))
    return select(wide < low, low, select(wide >= high + 1, high, truncated(a, target.bits)))


def _to_nearest_int32(a: Number) -> Number:
    return select(abs(a) < 2**31, truncated(whole(a, "even"), 32), -(2**31))  # what Mesa's folder gives on an x86


def _to_nearest_uint32(a: Number) -> Number:
    return undefined_if((abs(a) < math.inf) == 0, truncated(whole(a, "even"), 64))


def _flags(source: AluType, target: AluType, undefined: str) -> frozenset[str] | None:
    """Mesa allows a flag only where it could matter to the result."""
    if source.base == "float" and target.base != "float":
        return EXACTNESS if undefined else EXACTNESS | INFINITY | NAN
    if target.base == "float" and source.base != "float":
        return SIGNED_ZERO if source.base == "bool" else EXACTNESS | SIGNED_ZERO | INFINITY
    return None


def convert(
    source: AluType, target: AluType, how: str = "", meaning: Fold = same, suffix: str = "", undefined: str = ""
) -> AluOp:
    name = f"{source.base[0]}2{target.base[0]}{target.bits}{suffix}"
    doc = f"From {_NOUNS[source.base]} to {target.bits}-bit {_NOUNS[target.base]}{how}."
    flags = _flags(source, target, undefined)
    return AluOp(name, (source,), target, doc, meaning=meaning, undefined=undefined, float_flags=flags)


def _truncation(source: AluType, target: AluType) -> AluOp:
    return convert(source, target, ", rounding toward zero", partial(_to_integer, target), undefined=_OUT_OF_RANGE)


def _to_floats(target: AluType) -> tuple[AluOp, ...]:
    return (*(convert(source, target) for source in (FLOAT, INT, UINT)), convert(BOOL, target, ": 1.0 or 0.0"))


def _to_integers(bits: int) -> tuple[AluOp, ...]:
    targets = signed, unsigned = AluType("int", bits), AluType("uint", bits)
    saturating = targets if bits in (8, 16, 32) else ()
    return (
        convert(INT, signed, ", cut short or sign-extended"),
        convert(UINT, unsigned, ", cut short or zero-extended"),
        convert(BOOL, signed, ": 1 or 0"),
        *(_truncation(FLOAT, to) for to in targets),
        *(convert(FLOAT, to, ", saturating; NaN gives 0", partial(_to_saturated, to), "_sat") for to in saturating),
    )


def _medium_precision(exact: AluOp) -> AluOp:
    stem = exact.name.removesuffix("16")
    return replace(exact, name=f"{stem}mp", doc=f"As {stem}16, but may be skipped if the result is only widened again.")


CONVERSIONS = (
    *(op for bits in BIT_SIZES["float"] for op in _to_floats(AluType("float", bits))),
    *(op for bits in BIT_SIZES["int"] for op in _to_integers(bits)),
    *(convert(BOOL, AluType("bool", bits)) for bits in (1, 32)),
    convert(FLOAT, FLOAT16, ", rounding to nearest even", lambda a: rounded(a, 16, "even"), "_rtne"),
    convert(FLOAT, FLOAT16, ", rounding toward zero", lambda a: rounded(a, 16, "zero"), "_rtz"),
    convert(FLOAT, FLOAT16, ", rounding up", lambda a: rounded(a, 16, "up"), "_ru"),
    convert(FLOAT, FLOAT16, ", rounding down", lambda a: rounded(a, 16, "down"), "_rd"),
    convert(FLOAT32, INT32, ", rounding to nearest even", _to_nearest_int32, "_rtne", _OUT_OF_RANGE),
    convert(FLOAT32, UINT32, ", rounding to nearest even", _to_nearest_uint32, "_rtne", _OUT_OF_RANGE),
    _medium_precision(convert(FLOAT32, FLOAT16)),
    # If it is skipped, the result may be widened again with a sign or without.
    replace(_medium_precision(convert(INT32, INT16)), unspecified=lambda a: (a < 0) | (a >= 1 << 15)),
    _medium_precision(convert(INT32, FLOAT16)),
    _medium_precision(convert(UINT32, FLOAT16)),
    _medium_precision(_truncation(FLOAT32, INT16)),
    _medium_precision(_truncation(FLOAT32, UINT16)),
)

"""Packing several numbers into one. The first component takes the lowest bits."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from dataclasses import replace
from functools import partial, reduce

from nirkit.core.ops.alu import (
    EXACTNESS,
    FLOAT,
    FLOAT32,
    INFINITY,
    INT32,
    NAN,
    SIGNED_ZERO,
    UINT32,
    AluOp,
    AluType,
    Fold,
)
from nirkit.core.ops.formula import (
    Number,
    clamp,
    divide,
    float_from_bits,
    float_to_bits,
    maximum,
    rounded,
    signed,
    truncated,
    whole,
)
from nirkit.core.ops.machine_math import mask
from nirkit.core.ops.opcodes.integers import clamp_signed, clamp_unsigned
from nirkit.core.ops.opcodes.shapes import same

_WORD = UINT32.vec(1)


def _join(width: int, lanes: Iterable[Number]) -> Number:
    return reduce(operator.or_, [(lane & mask(width)) << at * width for at, lane in enumerate(lanes)])


def _split(width: int, count: int, word: Number) -> tuple[Number, ...]:
    return tuple(word >> at * width & mask(width) for at in range(count))


def _pack(name: str, source: AluType, doc: str, narrow: Fold, output: AluType = _WORD) -> AluOp:
    width = 32 // source.components
    return AluOp(name, (source,), output, doc, meaning=lambda values: _join(width, map(narrow, values)))


def unpack_floats(name: str, count: int, doc: str, widen: Fold) -> AluOp:
    def meaning(word: Number) -> tuple[Number, ...]:
        return tuple(map(widen, _split(32 // count, count, word)))

    return AluOp(name, (_WORD,), FLOAT32.vec(count), doc, meaning=meaning)


def _pack_halves(name: str, doc: str, narrow: Fold) -> AluOp:
    return AluOp(name, (FLOAT32.vec(1),) * 2, _WORD, doc, meaning=lambda a, b: narrow(a) | narrow(b) << 16)


def _to_half(value: Number) -> Number:
    return float_to_bits(value, 16)


def _to_half_toward_zero(value: Number) -> Number:
    return _to_half(rounded(value, 16, "zero"))


def from_half(lane: Number) -> Number:
    return float_from_bits(lane, 16)


def _bit_casts(count: int, width: int, *, split: bool) -> tuple[AluOp, ...]:
    """The moves between a vector of narrow integers and one wide one. `split` adds those with separate scalars."""
    lane, whole = AluType("uint", width), AluType("uint", count * width)
    name = f"pack_{whole.bits}_{count}x{width}"
    joins = f"Joins {count} {width}-bit values, lowest first."
    cuts = f"Cuts a value into {count} of {width} bits, lowest first."
    vectors = (
        AluOp(name, (lane.vec(count),), whole.vec(1), joins, meaning=partial(_join, width)),
        AluOp(f"un{name}", (whole.vec(1),), lane.vec(count), cuts, meaning=partial(_split, width, count)),
    )
    joined = AluOp(f"{name}_split", (lane,) * count, whole, joins, meaning=lambda *lanes: _join(width, lanes))
    halves = (
        AluOp(f"un{name}_split_x", (whole,), lane, f"The low {width} bits.", meaning=same),
        AluOp(f"un{name}_split_y", (whole,), lane, f"The high {width} bits.", meaning=lambda a: a >> width),
    )
    return (*vectors, *((joined,) if split else ()), *(halves if count == 2 else ()))


def _normalized(kind: str, count: int, source: AluType) -> tuple[AluOp, ...]:
    """Fixed-point fractions: "unorm" spans [0, 1] and "snorm" spans [-1, 1]."""
    width = 32 // count
    low, one = (-1, mask(width - 1)) if kind == "snorm" else (0, mask(width))

    def narrow(value: Number) -> Number:
        return truncated(whole(rounded(clamp(rounded(value, 32), low, 1) * one, 32), "even"), width)

    def widen(lane: Number) -> Number:
        return maximum(divide(rounded(signed(lane, width) if low else lane, 32), one), low)

    name, lanes = f"pack_{kind}_{count}x{width}", f"{width}-bit fractions in [{low}, 1]"
    pack = _pack(name, source.vec(count), f"Clamps {count} floats and packs them as {lanes}.", narrow)
    unpack = unpack_floats(f"un{name}", count, f"Turns {count} packed {lanes} into floats.", widen)
    return replace(pack, float_flags=EXACTNESS | INFINITY | NAN), replace(unpack, float_flags=EXACTNESS | SIGNED_ZERO)


PACKING = (
    *_bit_casts(4, 8, split=True),
    *_bit_casts(2, 16, split=True),
    *_bit_casts(2, 32, split=True),
    *_bit_casts(4, 16, split=False),
    *(op for kind in ("snorm", "unorm") for op in (*_normalized(kind, 2, FLOAT), *_normalized(kind, 4, FLOAT32))),
    _pack("pack_half_2x16", FLOAT32.vec(2), "Rounds two floats to halves and packs them.", _to_half),
    _pack_halves("pack_half_2x16_split", "As pack_half_2x16, from two scalars.", _to_half),
    _pack_halves("pack_half_2x16_rtz_split", "Packs two scalars as halves, rounded toward zero.", _to_half_toward_zero),
    unpack_floats("unpack_half_2x16", 2, "Widens two packed halves.", from_half),
    _pack("pack_uvec2_to_uint", UINT32.vec(2), "Packs the low 16 bits of two integers.", same),
    _pack("pack_uvec4_to_uint", UINT32.vec(4), "Packs the low 8 bits of four integers.", same),
    _pack("pack_uint_2x16", UINT32.vec(2), "Packs two unsigned integers, saturated.", lambda a: clamp_unsigned(a, 16)),
    _pack(
        "pack_sint_2x16",
        INT32.vec(2),
        "Packs two signed integers, saturated.",
        partial(clamp_signed, bits=16),
        INT32.vec(1),
    ),
)

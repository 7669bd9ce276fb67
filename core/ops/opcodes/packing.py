"""Building vectors, and packing several numbers into one. The first component takes the lowest bits."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from nirkit.core.ops.alu import FLOAT, FLOAT32, INT32, UINT, UINT32, AluOp, AluType
from nirkit.core.ops.machine_math import (
    clamp,
    clamp_signed,
    clamp_unsigned,
    float_from_bits,
    float_to_bits,
    mask,
    rounded,
    rounded_toward,
    signed,
)
from nirkit.core.ops.opcodes.shapes import VECTOR_SIZES, unary

T = TypeVar("T")

_WORD = UINT32.vec(1)


def _join(width: int, lanes: Iterable[int]) -> int:
    return sum((lane & mask(width)) << at * width for at, lane in enumerate(lanes))


def _split(width: int, count: int, word: int) -> tuple[int, ...]:
    return tuple(word >> at * width & mask(width) for at in range(count))


def _pack(name: str, source: AluType, doc: str, narrow: Callable[[T], int], output: AluType = _WORD) -> AluOp:
    def fold(values: Sequence[T]) -> int:
        return _join(32 // source.components, map(narrow, values))

    return AluOp(name, (source,), output, doc, fold=fold)


def unpack_floats(name: str, count: int, doc: str, widen: Callable[[int], float]) -> AluOp:
    def fold(word: int) -> tuple[float, ...]:
        return tuple(map(widen, _split(32 // count, count, word)))

    return AluOp(name, (_WORD,), FLOAT32.vec(count), doc, fold=fold)


def _pack_halves(name: str, doc: str, narrow: Callable[[float], int]) -> AluOp:
    return AluOp(name, (FLOAT32.vec(1),) * 2, _WORD, doc, fold=lambda a, b: narrow(a) | narrow(b) << 16)


def _to_half(value: float) -> int:
    return float_to_bits(value, 16)


def _to_half_toward_zero(value: float) -> int:
    return _to_half(rounded_toward(value, 16, 0))


def from_half(lane: int) -> float:
    return float_from_bits(lane, 16)


def _bit_casts(count: int, width: int, *, split: bool) -> tuple[AluOp, ...]:
    """The moves between a vector of narrow integers and one wide one. `split` adds those with separate scalars."""
    lane, whole = AluType("uint", width), AluType("uint", count * width)
    name = f"pack_{whole.bits}_{count}x{width}"
    joins = f"Joins {count} {width}-bit values, lowest first."
    cuts = f"Cuts a value into {count} of {width} bits, lowest first."
    vectors = (
        AluOp(name, (lane.vec(count),), whole.vec(1), joins, fold=partial(_join, width)),
        AluOp(f"un{name}", (whole.vec(1),), lane.vec(count), cuts, fold=partial(_split, width, count)),
    )
    joined = AluOp(f"{name}_split", (lane,) * count, whole, joins, fold=lambda *lanes: _join(width, lanes))
    halves = (
        AluOp(f"un{name}_split_x", (whole,), lane, f"The low {width} bits.", fold=int),
        AluOp(f"un{name}_split_y", (whole,), lane, f"The high {width} bits.", fold=lambda a: a >> width),
    )
    return (*vectors, *((joined,) if split else ()), *(halves if count == 2 else ()))


def _normalized(kind: str, count: int, source: AluType) -> tuple[AluOp, ...]:
    """Fixed-point fractions: "unorm" spans [0, 1] and "snorm" spans [-1, 1]."""
    width = 32 // count
    low, one = (-1, mask(width - 1)) if kind == "snorm" else (0, mask(width))

    def narrow(value: float) -> int:
        return round(rounded(clamp(rounded(value, 32), low, 1) * one, 32))

    def widen(lane: int) -> float:
        return max((signed(lane, width) if low else lane) / one, low)

    name, lanes = f"pack_{kind}_{count}x{width}", f"{width}-bit fractions in [{low}, 1]"
    return (
        _pack(name, source.vec(count), f"Clamps {count} floats and packs them as {lanes}.", narrow),
        unpack_floats(f"un{name}", count, f"Turns {count} packed {lanes} into floats.", widen),
    )


PACKING = (
    unary("mov", UINT, "Copies a value, usually to swizzle it.", int, is_move=True),
    *(
        AluOp(
            f"vec{n}",
            (UINT.vec(1),) * n,
            UINT.vec(n),
            f"A vector of {n} scalars.",
            fold=lambda *scalars: scalars,
            is_move=True,
        )
        for n in VECTOR_SIZES
    ),
    *_bit_casts(4, 8, split=True),
    *_bit_casts(2, 16, split=True),
    *_bit_casts(2, 32, split=True),
    *_bit_casts(4, 16, split=False),
    *(op for kind in ("snorm", "unorm") for op in (*_normalized(kind, 2, FLOAT), *_normalized(kind, 4, FLOAT32))),
    _pack("pack_half_2x16", FLOAT32.vec(2), "Rounds two floats to halves and packs them.", _to_half),
    _pack_halves("pack_half_2x16_split", "As pack_half_2x16, from two scalars.", _to_half),
    _pack_halves("pack_half_2x16_rtz_split", "Packs two scalars as halves, rounded toward zero.", _to_half_toward_zero),
    unpack_floats("unpack_half_2x16", 2, "Widens two packed halves.", from_half),
    _pack("pack_uvec2_to_uint", UINT32.vec(2), "Packs the low 16 bits of two integers.", int),
    _pack("pack_uvec4_to_uint", UINT32.vec(4), "Packs the low 8 bits of four integers.", int),
    _pack("pack_uint_2x16", UINT32.vec(2), "Packs two unsigned integers, saturated.", partial(clamp_unsigned, bits=16)),
    _pack(
        "pack_sint_2x16",
        INT32.vec(2),
        "Packs two signed integers, saturated.",
        partial(clamp_signed, bits=16),
        INT32.vec(1),
    ),
)

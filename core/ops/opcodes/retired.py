"""Opcodes that releases since 23.3 printed and Mesa 26.2 no longer has."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from nirkit.core.ops.alu import BOOL, BOOL8, BOOL16, BOOL32, FLOAT, FLOAT32, UINT, UINT32, AluOp, Fold
from nirkit.core.ops.formula import Number, flushed
from nirkit.core.ops.opcodes.comparisons import all_equal, any_unequal, bit_tests, boolean_operations
from nirkit.core.ops.opcodes.conversions import convert
from nirkit.core.ops.opcodes.integers import byte_differences, multiply_16
from nirkit.core.ops.opcodes.packing import from_half, unpack_floats
from nirkit.core.ops.opcodes.shapes import VECTOR_SIZES, commutative, unary


def _from_flushed_half(lane: Number) -> Number:
    return flushed(from_half(lane), 16)


def _half_unpackers(suffix: str, note: str, widen: Fold) -> tuple[AluOp, ...]:
    stem = "unpack_half_2x16_split"
    return (
        AluOp(
            f"{stem}_x{suffix}", (UINT32,), FLOAT32, f"Widens the low half{note}.", meaning=lambda a: widen(a & 0xFFFF)
        ),
        AluOp(
            f"{stem}_y{suffix}", (UINT32,), FLOAT32, f"Widens the high half{note}.", meaning=lambda a: widen(a >> 16)
        ),
    )


_FLOAT_RELATIONS = (
    ("fall_equal", "1.0 if all {} pairs are equal, else 0.0.", all_equal),
    ("fany_nequal", "1.0 if any of {} pairs differ, else 0.0.", any_unequal),
)

_OPCODES = (
    *(
        unary(
            f"fdd{axis}{grain}",
            FLOAT,
            f"The rate of change along screen {axis}; now @dd{axis}{grain}.",
            None,
            convergent=True,
        )
        for axis in "xy"
        for grain in ("", "_fine", "_coarse")
    ),
    *(op for boolean in (BOOL8, BOOL16) for op in (*boolean_operations(boolean), convert(BOOL, boolean))),
    *(op for boolean in (BOOL8, BOOL16, BOOL32) for op in bit_tests(boolean)),
    *(
        AluOp(f"{name}{n}", (FLOAT32.vec(n),) * 2, FLOAT32.vec(1), doc.format(n), commutative=True, meaning=meaning)
        for name, doc, meaning in _FLOAT_RELATIONS
        for n in VECTOR_SIZES
    ),
    *_half_unpackers("", "", from_half),
    *_half_unpackers("_flush_to_zero", ", flushing a denormal", _from_flushed_half),
    unpack_floats("unpack_half_2x16_flush_to_zero", 2, "Widens two halves, flushing denormals.", _from_flushed_half),
    commutative("umul_low", UINT32, "The product of the low halves; now umul_16x16.", multiply_16),
    AluOp(
        "sad_u8x4",
        (UINT.vec(1),) * 3,
        UINT.vec(1),
        "Adds to c the distances between the four bytes of a and b.",
        meaning=partial(byte_differences, masked=False),
    ),
)

RETIRED = tuple(replace(op, retired=True) for op in _OPCODES)

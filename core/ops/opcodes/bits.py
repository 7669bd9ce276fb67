"""Logic, shifts, bit counts and bitfields."""

from __future__ import annotations

import operator
from collections.abc import Callable

from nirkit.core.ops.alu import INT, INT32, UINT, UINT32, AluOp, AluType, Fold
from nirkit.core.ops.formula import Number, maximum, select, signed, undefined_if
from nirkit.core.ops.machine_math import mask
from nirkit.core.ops.opcodes.shapes import binary, commutative, ternary, unary

_FIELD_OUTSIDE = "the field has a negative offset or width, or ends past the value"
_LANE_OUTSIDE = "the lane starts past the value"


def _shift_left(bits: int, a: Number, count: Number) -> Number:
    return a << count % bits


def _shift_right(bits: int, a: Number, count: Number) -> Number:
    return a >> count % bits


def _rotate_left(bits: int, a: Number, count: Number) -> Number:
    return a << count % bits | a >> -count % bits


def _reverse(bits: int, a: Number) -> Number:
    """Swaps neighbouring bits, then pairs of bits, and so on."""
    for width in (1 << step for step in range(bits.bit_length() - 1)):
        lower = mask(bits) // (mask(width) + 2)
        a = (a & lower) << width | a >> width & lower
    return a


def _lowest_set(bits: int, a: Number) -> Number:
    return (a & -a & mask(bits)).bit_length() - 1


def _highest_set(a: Number) -> Number:
    return a.bit_length() - 1


def _unlike_sign(a: Number) -> Number:
    return maximum(a, ~a) & mask(31)


def _highest_set_from_top(bits: int, a: Number) -> Number:
    # Mesa counts from bit 31 at every size, and gives up after `bits` steps.
    zeros = 32 - (a & mask(32)).bit_length()
    return select(zeros < min(bits, 32), zeros, -1)


def _interleave(a: Number, b: Number) -> Number:
    return sum((a >> at & 1 | (b >> at & 1) << 1) << 2 * at for at in range(16))


def _blend(chosen: Number, a: Number, b: Number) -> Number:
    return a & chosen | b & ~chosen


def _insert_under_mask(chosen: Number, field: Number, base: Number) -> Number:
    return _blend(chosen, field << _lowest_set(32, chosen) % 32, base)


def _wrapped_unsigned_field(a: Number, offset: Number, width: Number) -> Number:
    return a >> offset % 32 & mask(width % 32)


def _wrapped_signed_field(a: Number, offset: Number, width: Number) -> Number:
    return select(width % 32, signed(a >> offset % 32 << -width % 32, 32) >> -width % 32, 0)


# The next functions follow Mesa's folder where it strays from the idea: it sees only the low 32 bits of a 64-bit
# value, and its bounds checks wrap around, so that a few absurd positions get a result, though none is promised.


def _in_bounds(offset: Number, width: Number, bits: int, result: Number) -> Number:
    def is_outside(end: Number) -> Number:
        return (width != 0) & ((offset < 0) | (width < 0) | (end > bits))

    folded = select(is_outside(signed(offset + width, 32)), 0, result)
    return undefined_if(is_outside(offset + width), folded, still_folds=True)


def _is_far_outside(*sources: Number) -> Number:
    """Mesa's folder lets the end of such a field wrap around."""
    offset, width = sources[-2:]
    return (width != 0) & ((offset > 64) | (width > 64))


def _inserts_outside(bits: int, base: Number, field: Number, offset: Number, width: Number) -> Number:
    """Mesa's folder lets a field end at bit 31 of a shorter value too."""
    return _is_far_outside(offset, width) | (width != 0) & (offset + width > bits)


def _unsigned_field(bits: int, a: Number, offset: Number, width: Number) -> Number:
    return _in_bounds(offset, width, bits, (a & mask(32)) >> offset % 32 & mask(width % 64))


def _signed_field(bits: int, a: Number, offset: Number, width: Number) -> Number:
    field = signed(a << -(offset + width) % 32, 32) >> -width % 32
    return _in_bounds(offset, width, bits, select(width, field, 0))


def _insert_field(base: Number, field: Number, offset: Number, width: Number) -> Number:
    inserted = _blend(mask(width % 64) << offset % 64, field << offset % 32, base) & mask(32)
    return _in_bounds(offset, width, 32, inserted)


def _lane_operations(width: int, lane: str) -> tuple[AluOp, ...]:
    def on_lane(compute: Callable[[Number, Number], Number]) -> Fold:
        def meaning(bits: int, a: Number, index: Number) -> Number:
            start = index * width & mask(max(bits, 32))
            return undefined_if(start >= bits, compute(a, start % bits))

        return meaning

    def is_far_outside(a: Number, index: Number) -> Number:
        """Mesa's folder lets the start of such a lane wrap around."""
        return (index < 0) | (index > 7)

    def on_lanes(name: str, kind: AluType, doc: str, meaning: Fold) -> AluOp:
        return binary(name, kind, doc, meaning, undefined=_LANE_OUTSIDE, unspecified=is_far_outside)

    unsigned_lane = on_lane(lambda a, start: a >> start & mask(width))
    signed_lane = on_lane(lambda a, start: signed(a >> start, width))
    insert = on_lane(lambda a, start: (a & mask(width)) << start)
    return (
        on_lanes(f"extract_u{width}", UINT, f"The b-th {lane} of a, zero-extended.", unsigned_lane),
        on_lanes(f"extract_i{width}", INT, f"The b-th {lane} of a, sign-extended.", signed_lane),
        on_lanes(f"insert_u{width}", UINT, f"Zeros, with a as the b-th {lane}.", insert),
    )


BITS = (
    unary("inot", INT, "Flips every bit; the logical not of a boolean.", operator.invert, widens=True),
    commutative(
        "iand", UINT, "Bitwise and; the logical and of booleans.", operator.and_, associative=True, widens=True
    ),
    commutative("ior", UINT, "Bitwise or; the logical or of booleans.", operator.or_, associative=True, widens=True),
    commutative("ixor", UINT, "Bitwise exclusive or.", operator.xor, associative=True, widens=True),
    AluOp("ishl", (INT, UINT32), INT, "Shifts left by b modulo the bit size.", meaning=_shift_left),
    AluOp("ishr", (INT, UINT32), INT, "Shifts right by b modulo the bit size, keeping the sign.", meaning=_shift_right),
    AluOp("ushr", (UINT, UINT32), UINT, "Shifts right by b modulo the bit size, filling with 0.", meaning=_shift_right),
    AluOp("urol", (UINT, UINT32), UINT, "Rotates left by b.", meaning=_rotate_left),
    AluOp("uror", (UINT, UINT32), UINT, "Rotates right by b.", meaning=lambda bits, a, b: _rotate_left(bits, a, -b)),
    ternary("shfr", UINT32, "The low word of a:b shifted right by c mod 32.", lambda a, b, c: (a << 32 | b) >> c % 32),
    unary("bitfield_reverse", UINT, "The bits in reverse order.", _reverse),
    AluOp("interleave", (UINT, UINT), UINT32, "Alternates the low 16 bits of a and b, a's first.", meaning=_interleave),
    AluOp("bit_count", (UINT,), UINT32, "The number of set bits.", meaning=lambda a: a.bit_count(), widens=True),
    AluOp("find_lsb", (INT,), INT32, "The position of the lowest set bit, or -1.", meaning=_lowest_set, widens=True),
    AluOp(
        "ufind_msb",
        (UINT,),
        INT32,
        "The position of the highest set bit, or -1.",
        meaning=_highest_set,
        strict_sizes=(32, 64),
        widens=True,
    ),
    unary(
        "ifind_msb",
        INT32,
        "The position of the highest bit unlike the sign, or -1.",
        lambda a: _highest_set(_unlike_sign(a)),
        widens=True,
    ),
    AluOp(
        "ufind_msb_rev",
        (UINT,),
        INT32,
        "As ufind_msb, counting down from bit 31.",
        meaning=_highest_set_from_top,
        strict_sizes=(32, 64),
    ),
    unary(
        "ifind_msb_rev",
        INT32,
        "As ifind_msb, counting down from bit 31.",
        lambda a: _highest_set_from_top(32, _unlike_sign(a)),
    ),
    unary("uclz", UINT32, "The number of leading zeros.", lambda a: 32 - a.bit_length()),
    AluOp(
        "bfm",
        (INT32, INT32),
        UINT32,
        "A run of a ones that starts at bit b, both modulo 32.",
        meaning=lambda a, b: mask(a % 32) << b % 32,
    ),
    ternary("bfi", UINT32, "c, with b moved into the bits that mask a selects.", _insert_under_mask),
    ternary("bitfield_select", UINT, "Bits of b where a is set, and of c elsewhere.", _blend, widens=True),
    ternary("ubfe", UINT32, "The unsigned field of a at offset b with width c, both mod 32.", _wrapped_unsigned_field),
    AluOp("ibfe", (INT32, UINT32, UINT32), INT32, "As ubfe, but sign-extended.", meaning=_wrapped_signed_field),
    AluOp(
        "ubitfield_extract",
        (UINT, INT32, INT32),
        UINT,
        "The field of a at offset b with width c, zero-extended.",
        meaning=_unsigned_field,
        unspecified=_is_far_outside,
        undefined=_FIELD_OUTSIDE,
    ),
    AluOp(
        "ibitfield_extract",
        (INT, INT32, INT32),
        INT,
        "The field of a at offset b with width c, sign-extended.",
        meaning=_signed_field,
        unspecified=_is_far_outside,
        undefined=_FIELD_OUTSIDE,
    ),
    AluOp(
        "bitfield_insert",
        (UINT, UINT, INT32, INT32),
        UINT,
        "a, with b written into the field at offset c with width d.",
        meaning=_insert_field,
        unspecified=_inserts_outside,
        undefined="the field has a negative offset or width, or ends past bit 31",
    ),
    *_lane_operations(8, "byte"),
    *_lane_operations(16, "16-bit word"),
)

"""Integer arithmetic. Results wrap unless the name says that they saturate."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import replace

from nirkit.core.ops.alu import INT, INT32, INT64, UINT, UINT32, UINT64, AluOp, Fold
from nirkit.core.ops.formula import (
    Number,
    bounds_of,
    clamp,
    maximum,
    minimum,
    modulo,
    quotient,
    remainder,
    select,
    signed,
    undefined_if,
)
from nirkit.core.ops.machine_math import mask
from nirkit.core.ops.opcodes.shapes import binary, commutative, ternary, unary

_WORD = UINT32.vec(1)
_WIDE_FACTOR = "a factor does not fit in 24 bits"


def clamp_signed(value: Number, bits: int) -> Number:
    return clamp(value, *bounds_of(bits, True))


def clamp_unsigned(value: Number, bits: int) -> Number:
    return minimum(value, mask(bits))


def _signed_quotient(bits: int, a: Number, b: Number) -> Number:
    return select((b == -1) & (a == -(1 << bits - 1)), 0, quotient(a, b))


def _multiply_high(bits: int, a: Number, b: Number) -> Number:
    return a * b >> bits


def _distance(a: Number, b: Number) -> Number:
    return abs(a - b)


def _average_down(a: Number, b: Number) -> Number:
    return a + b >> 1


def _average_up(a: Number, b: Number) -> Number:
    return a + b + 1 >> 1


def multiply_16(a: Number, b: Number) -> Number:
    return (a & 0xFFFF) * (b & 0xFFFF)


def _multiply_24(a: Number, b: Number, c: Number = 0) -> Number:
    return (a & mask(24)) * (b & mask(24)) + c


def _multiply_unsigned_short(a: Number, b: Number, c: Number = 0) -> Number:
    return undefined_if((a | b) >> 24, a * b + c)


def _multiply_signed_short(a: Number, b: Number) -> Number:
    return undefined_if((a != signed(a, 24)) | (b != signed(b, 24)), a * b)


def _mixed_halves(a: Number, b: Number, c: Number) -> Number:
    # This is what the hardware does. Mesa 26.2's folder overflows and loses the product.
    return (signed(a, 16) * (b >> 16) << 16) + c


def _add_to_words(low: Number, high: Number, addend: Number) -> tuple[Number, Number]:
    total = (high << 32 | low) + addend
    return total, total >> 32


def _lanes(word: Number, width: int, is_signed: bool = False) -> list[Number]:
    return [signed(word >> at, width) if is_signed else word >> at & mask(width) for at in range(0, 32, width)]


def _packed_dot(signs: str, width: int, *, saturate: bool) -> AluOp:
    """`signs` is "s" or "u" for both inputs, or "su" for one each."""
    is_signed = signs != "u"
    overflows = saturate and not is_signed and width == 16

    def meaning(a: Number, b: Number, c: Number) -> Number:
        dot = sum(map(operator.mul, _lanes(a, width, is_signed), _lanes(b, width, signs == "s")))
        total = (clamp_signed if is_signed else clamp_unsigned)(dot + c, 32) if saturate else dot + c
        return undefined_if(dot >> 32, total) if overflows else total

    name = f"{signs}dot_{32 // width}x{width}_{'i' if is_signed else 'u'}add{'_sat' if saturate else ''}"
    kinds = {"s": "signed", "u": "unsigned", "su": "signed by unsigned"}[signs]
    addend = INT32 if is_signed else UINT32
    return AluOp(
        name,
        (UINT32, UINT32, addend),
        INT32 if name == "udot_4x8_uadd_sat" else addend,  # an oddity of Mesa's table
        f"Adds c to the dot product of packed {width}-bit lanes, {kinds}{', and saturates' if saturate else ''}.",
        commutative=signs != "su",
        meaning=meaning,
        undefined="the dot product alone overflows" if overflows else "",
    )


def byte_differences(a: Number, b: Number, total: Number, *, masked: bool = True) -> Number:
    return total + sum(select(x if masked else 1, abs(x - y), 0) for x, y in zip(_lanes(a, 8), _lanes(b, 8)))


def _sliding_byte_differences(a: Number, b: Sequence[Number], totals: Sequence[Number]) -> tuple[Number, ...]:
    window = b[1] << 32 | b[0]
    return tuple(byte_differences(a, window >> 8 * at, total) for at, total in enumerate(totals))


def _is_no_address(bits: int, a: Number, b: Number) -> Number:
    return (a < 0) | (b < 0) | (a >= 1 << 23) | (b >= 1 << 23) | (a * b >= 1 << bits - 1)


def _monoid(name: str, doc: str, meaning: Fold) -> AluOp:
    return commutative(name, UINT if name[0] == "u" else INT, doc, meaning, associative=True, widens=True)


INTEGERS = (
    unary("ineg", INT, "-a.", operator.neg, widens=True),
    unary("iabs", INT, "The magnitude; the most negative number stays as it is.", abs, widens=True),
    unary("isign", INT, "1, 0 or -1 by the sign.", lambda a: (a > 0) - (a < 0), widens=True),
    _monoid("iadd", "a + b.", operator.add),
    binary("isub", INT, "a - b.", operator.sub, widens=True),
    ternary("iadd3", INT, "a + b + c.", lambda a, b, c: a + b + c, commutative=True),
    commutative("iadd_sat", INT, "a + b, held in the signed range.", lambda bits, a, b: clamp_signed(a + b, bits)),
    commutative("uadd_sat", UINT, "a + b, held in the unsigned range.", lambda bits, a, b: clamp_unsigned(a + b, bits)),
    binary("isub_sat", INT, "a - b, held in the signed range.", lambda bits, a, b: clamp_signed(a - b, bits)),
    binary("usub_sat", UINT, "a - b, or 0 if b is larger.", lambda a, b: select(a < b, 0, a - b), widens=True),
    commutative("uadd_carry", UINT, "1 if a + b overflows, else 0.", lambda bits, a, b: a + b >> bits),
    binary("usub_borrow", UINT, "1 if a - b underflows, else 0.", operator.lt, widens=True),
    AluOp("uabs_isub", (INT, INT), UINT, "The distance between two signed numbers.", meaning=_distance, widens=True),
    binary("uabs_usub", UINT, "The distance between two unsigned numbers.", _distance, widens=True),
    commutative("ihadd", INT, "The signed average, rounded down.", _average_down, widens=True),
    commutative("uhadd", UINT, "The unsigned average, rounded down.", _average_down, widens=True),
    commutative("irhadd", INT, "The signed average, rounded up.", _average_up, widens=True),
    commutative("urhadd", UINT, "The unsigned average, rounded up.", _average_up, widens=True),
    _monoid("imin", "The smaller, as signed numbers.", minimum),
    _monoid("imax", "The larger, as signed numbers.", maximum),
    _monoid("umin", "The smaller, as unsigned numbers.", minimum),
    _monoid("umax", "The larger, as unsigned numbers.", maximum),
    _monoid("imul", "a * b.", operator.mul),
    replace(
        _monoid("amul", "a * b for an address, which a driver may compute in fewer bits.", operator.mul),
        unspecified=_is_no_address,
    ),
    ternary("imad", INT, "a * b + c.", lambda a, b, c: a * b + c, commutative=True),
    commutative("imul_high", INT, "The upper half of the signed double-width product.", _multiply_high),
    commutative("umul_high", UINT, "The upper half of the unsigned double-width product.", _multiply_high),
    AluOp("imul_2x32_64", (INT32, INT32), INT64, "The full signed product.", commutative=True, meaning=operator.mul),
    AluOp(
        "umul_2x32_64", (UINT32, UINT32), UINT64, "The full unsigned product.", commutative=True, meaning=operator.mul
    ),
    binary("imul_32x16", INT32, "a times the signed low half of b.", lambda a, b: a * signed(b, 16)),
    binary("umul_32x16", UINT32, "a times the unsigned low half of b.", lambda a, b: a * (b & 0xFFFF)),
    commutative("umul_16x16", UINT32, "The product of the unsigned low halves.", multiply_16),
    ternary("imadsh_mix16", INT32, "The low half of a times the high half of b, moved up 16, plus c.", _mixed_halves),
    commutative("imul24", INT32, "The product of the signed low 24 bits.", lambda a, b: signed(a, 24) * signed(b, 24)),
    commutative("umul24", INT32, "The product of the unsigned low 24 bits.", _multiply_24),
    ternary("umad24", UINT32, "The product of the unsigned low 24 bits, plus c.", _multiply_24, commutative=True),
    commutative(
        "imul24_relaxed", INT32, "a * b, both signed and short.", _multiply_signed_short, undefined=_WIDE_FACTOR
    ),
    commutative("umul24_relaxed", UINT32, "a * b, both short.", _multiply_unsigned_short, undefined=_WIDE_FACTOR),
    ternary(
        "umad24_relaxed",
        UINT32,
        "a * b + c, with short factors.",
        _multiply_unsigned_short,
        commutative=True,
        undefined=_WIDE_FACTOR,
    ),
    AluOp(
        "uadd64_32",
        (_WORD,) * 3,
        UINT32.vec(2),
        "Adds c to the 64-bit number with low word a and high word b.",
        meaning=_add_to_words,
    ),
    AluOp(
        "umad64_32",
        (_WORD,) * 4,
        UINT32.vec(2),
        "Adds a * b to the 64-bit number with low word c and high word d.",
        meaning=lambda a, b, low, high: _add_to_words(low, high, a * b),
    ),
    binary(
        "idiv",
        INT,
        "a / b, rounded toward zero; 0 if b is 0 or the quotient overflows.",
        _signed_quotient,
        divides=True,
    ),
    binary("udiv", UINT, "a / b, rounded down; 0 if b is 0.", quotient, widens=True, divides=True),
    unary(
        "udiv_aligned_4", UINT, "a / 4.", lambda a: undefined_if(a % 4, a >> 2), undefined="a is not a multiple of 4"
    ),
    binary("irem", INT, "The remainder with the sign of a; 0 if b is 0.", remainder, widens=True, divides=True),
    binary("imod", INT, "The remainder with the sign of b; 0 if b is 0.", modulo, widens=True, divides=True),
    binary("umod", UINT, "The unsigned remainder; 0 if b is 0.", remainder, widens=True, divides=True),
    *(
        _packed_dot(signs, width, saturate=saturate)
        for signs, width in (("s", 8), ("u", 8), ("su", 8), ("s", 16), ("u", 16))
        for saturate in (False, True)
    ),
    ternary("msad_4x8", UINT32, "Adds to c the distances between bytes, skipping a's zero bytes.", byte_differences),
    AluOp(
        "mqsad_4x8",
        (_WORD, UINT32.vec(2), UINT32.vec(4)),
        UINT32.vec(4),
        "Four msad_4x8, each starting one byte further into b.",
        meaning=_sliding_byte_differences,
    ),
)

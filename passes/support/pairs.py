"""Arithmetic on 64-bit integers that are held as two 32-bit words. Each component of a vector is one such number."""

from __future__ import annotations

from typing import NamedTuple

from nirkit import Builder, Input, Instr, Operand


class Pair(NamedTuple):
    low: Instr
    high: Instr


def unpack(b: Builder, value: Operand) -> Pair:
    return Pair(b.unpack_64_2x32_split_x(value), b.unpack_64_2x32_split_y(value))


def extend(b: Builder, word: Instr, *, signed: bool = False) -> Pair:
    """From 32 bits or fewer."""
    low = b.resize(word, 32, signed=signed)
    return Pair(low, b.ishr(low, 31) if signed else b.const(*[0] * low.components))


def filled(b: Builder, like: Pair, number: int) -> Pair:
    """A constant with as many components as another pair."""
    return Pair(*(b.const(*[word] * like.low.components) for word in (number, number >> 32)))


def bitwise(b: Builder, opcode: str, *operands: Pair) -> Pair:
    return Pair(b.alu(opcode, *(x.low for x in operands)), b.alu(opcode, *(x.high for x in operands)))


def select(b: Builder, condition: Input, x: Pair, y: Pair) -> Pair:
    return Pair(b.bcsel(condition, x.low, y.low), b.bcsel(condition, x.high, y.high))


def equal(b: Builder, x: Pair, y: Pair) -> Instr:
    return b.iand(b.ieq(x.low, y.low), b.ieq(x.high, y.high))


def less(b: Builder, x: Pair, y: Pair, *, signed: bool = False) -> Instr:
    by_high = b.ilt(x.high, y.high) if signed else b.ult(x.high, y.high)
    return b.bcsel(b.ieq(x.high, y.high), b.ult(x.low, y.low), by_high)


def is_zero(b: Builder, x: Pair) -> Instr:
    return b.ieq(b.ior(x.low, x.high), 0)


def is_negative(b: Builder, x: Pair) -> Instr:
    return b.ilt(x.high, 0)


def add(b: Builder, x: Pair, y: Pair) -> Pair:
    return Pair(b.iadd(x.low, y.low), b.iadd(b.iadd(x.high, y.high), b.uadd_carry(x.low, y.low)))


def subtract(b: Builder, x: Pair, y: Pair) -> Pair:
    return Pair(b.isub(x.low, y.low), b.isub(b.isub(x.high, y.high), b.usub_borrow(x.low, y.low)))


def negate(b: Builder, x: Pair) -> Pair:
    return subtract(b, filled(b, x, 0), x)


def negate_if(b: Builder, condition: Instr, x: Pair) -> Pair:
    return select(b, condition, negate(b, x), x)


def magnitude(b: Builder, x: Pair) -> Pair:
    return negate_if(b, is_negative(b, x), x)


def widening_product(b: Builder, x: Instr, y: Instr, *, signed: bool = False) -> Pair:
    return Pair(b.imul(x, y), b.imul_high(x, y) if signed else b.umul_high(x, y))


def multiply(b: Builder, x: Pair, y: Pair) -> Pair:
    low, high = widening_product(b, x.low, y.low)
    return Pair(low, b.iadd(high, b.iadd(b.imul(x.low, y.high), b.imul(x.high, y.low))))


def multiply_high(b: Builder, x: Pair, y: Pair, *, signed: bool = False) -> Pair:
    """Long multiplication. A product of two words has room for two more words to be added."""
    first = add(b, widening_product(b, x.high, y.low), extend(b, b.umul_high(x.low, y.low)))
    second = add(b, widening_product(b, x.low, y.high), extend(b, first.low))
    result = add(b, add(b, widening_product(b, x.high, y.high), extend(b, first.high)), extend(b, second.high))
    if signed:  # read as unsigned, a negative factor is too large by 2**64
        for one, other in ((x, y), (y, x)):
            result = select(b, is_negative(b, one), subtract(b, result, other), result)
    return result


# NIR takes a count modulo the size. So one shift of a word serves counts below 32 and above, and `~count` is
# `31 - count`, which after a shift by one moves the bits that cross between the words, even when there are none.


def shift_left(b: Builder, x: Pair, count: Instr) -> Pair:
    low = b.ishl(x.low, count)
    high = b.ior(b.ishl(x.high, count), b.ushr(b.ushr(x.low, 1), b.inot(count)))
    is_far = b.ine(b.iand(count, 32), 0)
    return Pair(b.bcsel(is_far, 0, low), b.bcsel(is_far, low, high))


def shift_right(b: Builder, x: Pair, count: Instr, *, signed: bool = False) -> Pair:
    high = b.ishr(x.high, count) if signed else b.ushr(x.high, count)
    low = b.ior(b.ushr(x.low, count), b.ishl(b.ishl(x.high, 1), b.inot(count)))
    is_far = b.ine(b.iand(count, 32), 0)
    return Pair(b.bcsel(is_far, high, low), b.bcsel(is_far, b.ishr(x.high, 31) if signed else 0, high))


def highest_bit(b: Builder, x: Pair) -> Instr:
    return b.bcsel(b.ieq(x.high, 0), b.ufind_msb(x.low), b.iadd(b.ufind_msb(x.high), 32))


def lowest_bit(b: Builder, x: Pair) -> Instr:
    # Where there is none, -1 is the largest as an unsigned number, and `ior` leaves it so.
    return b.umin(b.find_lsb(x.low), b.ior(b.find_lsb(x.high), 32))


def divide(b: Builder, x: Pair, y: Pair) -> tuple[Pair, Pair]:
    """The unsigned quotient and remainder, one bit to each turn of a loop. Both are 0 if y is, as in NIR."""
    zero, turns = filled(b, x, 0), b.const(64)
    with b.loop() as loop:
        # The dividend leaves `bits` at the top as the quotient comes in at the bottom.
        phis = [b.phi({loop.before: start}) for start in (*x, *zero, turns)]
        bits, rest, left = Pair(*phis[:2]), Pair(*phis[2:4]), phis[4]
        with b.if_(b.ieq(left, 0)):
            b.jump("break")
        wider = _shift_in(b, rest, b.ushr(bits.high, 31))
        fits = b.inot(less(b, wider, y))
        following = (*_shift_in(b, bits, b.b2i32(fits)), *select(b, fits, subtract(b, wider, y), wider))
        for phi, value in zip(phis, (*following, b.isub(left, 1))):
            phi.set_source(b.block, value)
    by_zero = is_zero(b, y)
    return select(b, by_zero, zero, bits), select(b, by_zero, zero, rest)


def _shift_in(b: Builder, x: Pair, bit: Instr) -> Pair:
    return Pair(b.ior(b.ishl(x.low, 1), bit), b.ior(b.ishl(x.high, 1), b.ushr(x.low, 31)))


def to_float(b: Builder, x: Pair, bits: int, *, signed: bool = False) -> Instr:
    """It rounds only once, so that the result is right in every rounding mode that NIR has."""
    if bits == 64:
        return b.fadd(b.fmul(b.i2f64(x.high) if signed else b.u2f64(x.high), 2.0**32), b.u2f64(x.low))
    if signed:
        size = to_float(b, magnitude(b, x), bits)
        return b.bcsel(is_negative(b, x), b.fneg(size), size)
    if bits == 16:  # all that a word cannot hold is too large anyway
        return b.u2f16(b.bcsel(b.ieq(x.high, 0), x.low, -1))
    # Keep the top 32 bits, and let the lowest of them tell whether anything was dropped.
    excess = b.iadd(b.ufind_msb(x.high), 1)
    kept = shift_right(b, x, excess)
    is_inexact = b.inot(equal(b, shift_left(b, kept, excess), x))
    power_of_two = b.ishl(b.iadd(excess, 127), 23)
    return b.fmul(b.u2f32(b.ior(kept.low, b.b2i32(is_inexact))), power_of_two)


def from_float(b: Builder, value: Instr, *, signed: bool = False) -> Pair:
    if value.bits == 16:
        value = b.f2f32(value)
    size = b.fabs(value)
    high = b.ftrunc(b.fmul(size, 2.0**-32))
    words = Pair(b.f2u32(b.fsub(size, b.fmul(high, 2.0**32))), b.f2u32(high))
    return negate_if(b, b.flt(value, 0.0), words) if signed else words

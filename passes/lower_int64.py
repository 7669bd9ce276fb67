"""Lower 64-bit integer arithmetic for hardware whose integers have 32 bits."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from nirkit import Alu, Builder, Function, Instr, function_pass
from nirkit.passes.support import pairs
from nirkit.passes.support.pairs import Pair

# It gets a builder and the sources: a pair for each 64-bit integer, and any other as it is.
_Lowering = Callable[..., Pair | Instr]


@function_pass("lower-int64")
def lower_int64(func: Function) -> None:
    """Do 64-bit integer arithmetic, shifts, comparisons and conversions on pairs of 32-bit words.

                                        %low = iadd %a.low, %b.low
        64 %c = iadd %a, %b     =>      %high = iadd (iadd %a.high, %b.high), (uadd_carry %a.low, %b.low)
                                        64 %c = pack_64_2x32_split %low, %high

    A division becomes a loop, so run `divide-by-constants` first. Moves, selections, phis and memory accesses keep
    their size, and `algebraic` removes a packing that is at once undone.
    """
    for alu in func.instructions_of(Alu):
        sizes = [(type.base, use.value.bits) for type, use in zip(alu.op.inputs, alu.sources)]
        are_wide = [base != "float" and bits == 64 for base, bits in sizes]
        gives_wide = alu.op.output.base != "float" and alu.bits == 64
        if alu.opcode not in _LOWERINGS or not (gives_wide or any(are_wide)):
            continue
        b = Builder(before=alu)
        sources = [pairs.unpack(b, use) if is_wide else b.value(use) for use, is_wide in zip(alu.sources, are_wide)]
        result = _LOWERINGS[alu.opcode](b, *sources)
        alu.replace_with(b.pack_64_2x32_split(*result) if isinstance(result, Pair) else result)


def _signed_division(b: Builder, x: Pair, y: Pair) -> tuple[Pair, Pair]:
    quotient, remainder = pairs.divide(b, pairs.magnitude(b, x), pairs.magnitude(b, y))
    signs_differ = b.ilt(b.ixor(x.high, y.high), 0)
    # The one quotient that overflows is 0 in NIR.
    in_range = pairs.select(b, pairs.is_negative(b, quotient), pairs.filled(b, x, 0), quotient)
    quotient = pairs.select(b, signs_differ, pairs.negate(b, quotient), in_range)
    return quotient, pairs.negate_if(b, pairs.is_negative(b, x), remainder)


def _modulo(b: Builder, x: Pair, y: Pair) -> Pair:
    _, remainder = _signed_division(b, x, y)
    has_other_sign = b.iand(b.ilt(b.ixor(x.high, y.high), 0), b.inot(pairs.is_zero(b, remainder)))
    return pairs.select(b, has_other_sign, pairs.add(b, remainder, y), remainder)


def _sign(b: Builder, x: Pair) -> Pair:
    high = b.ishr(x.high, 31)
    return Pair(b.ior(high, b.b2i32(b.inot(pairs.is_zero(b, x)))), high)


def _saturated(b: Builder, x: Pair, result: Pair, can_overflow: Instr) -> Pair:
    """A signed sum or difference has overflowed if it could, and has lost the sign of x."""
    overflows = b.iand(can_overflow, b.ilt(b.ixor(x.high, result.high), 0))
    sign = b.ishr(x.high, 31)
    return pairs.select(b, overflows, Pair(b.inot(sign), b.ixor(sign, 0x7FFFFFFF)), result)


def _carries(b: Builder, x: Pair, y: Pair) -> Instr:
    return pairs.less(b, pairs.add(b, x, y), x)


def _bitwise(opcode: str) -> _Lowering:
    return lambda b, *operands: pairs.bitwise(b, opcode, *operands)


def _resized(bits: int, signed: bool) -> _Lowering:
    if bits < 64:
        return lambda b, x: b.resize(x.low, bits)
    return lambda b, x: x if isinstance(x, Pair) else pairs.extend(b, x, signed=signed)


def _by_sign(letter: str, signed: bool) -> dict[str, _Lowering]:
    """The opcodes that come in a signed and an unsigned form."""
    less = partial(pairs.less, signed=signed)
    return {
        f"{letter}lt": less,
        f"{letter}ge": lambda b, x, y: b.inot(less(b, x, y)),
        f"{letter}min": lambda b, x, y: pairs.select(b, less(b, x, y), x, y),
        f"{letter}max": lambda b, x, y: pairs.select(b, less(b, x, y), y, x),
        f"{letter}shr": partial(pairs.shift_right, signed=signed),
        f"{letter}mul_high": partial(pairs.multiply_high, signed=signed),
        f"{letter}mul_2x32_64": partial(pairs.widening_product, signed=signed),
        f"f2{letter}64": partial(pairs.from_float, signed=signed),
        **{f"{letter}2f{bits}": partial(pairs.to_float, bits=bits, signed=signed) for bits in (16, 32, 64)},
        **{f"{letter}2{letter}{bits}": _resized(bits, signed) for bits in (8, 16, 32, 64)},
    }


_LOWERINGS: dict[str, _Lowering] = {
    "iadd": pairs.add,
    "isub": pairs.subtract,
    "ineg": pairs.negate,
    "iabs": pairs.magnitude,
    "isign": _sign,
    "imul": pairs.multiply,
    "amul": pairs.multiply,
    "iadd3": lambda b, x, y, z: pairs.add(b, pairs.add(b, x, y), z),
    "imad": lambda b, x, y, z: pairs.add(b, pairs.multiply(b, x, y), z),
    "udiv": lambda b, x, y: pairs.divide(b, x, y)[0],
    "umod": lambda b, x, y: pairs.divide(b, x, y)[1],
    "idiv": lambda b, x, y: _signed_division(b, x, y)[0],
    "irem": lambda b, x, y: _signed_division(b, x, y)[1],
    "imod": _modulo,
    "uadd_carry": lambda b, x, y: pairs.extend(b, b.b2i32(_carries(b, x, y))),
    "usub_borrow": lambda b, x, y: pairs.extend(b, b.b2i32(pairs.less(b, x, y))),
    "uadd_sat": lambda b, x, y: pairs.select(b, _carries(b, x, y), pairs.filled(b, x, -1), pairs.add(b, x, y)),
    "usub_sat": lambda b, x, y: pairs.select(b, pairs.less(b, x, y), pairs.filled(b, x, 0), pairs.subtract(b, x, y)),
    "iadd_sat": lambda b, x, y: _saturated(b, x, pairs.add(b, x, y), b.ige(b.ixor(x.high, y.high), 0)),
    "isub_sat": lambda b, x, y: _saturated(b, x, pairs.subtract(b, x, y), b.ilt(b.ixor(x.high, y.high), 0)),
    **{opcode: _bitwise(opcode) for opcode in ("inot", "iand", "ior", "ixor", "bitfield_select")},
    "ishl": pairs.shift_left,
    "urol": lambda b, x, n: pairs.bitwise(b, "ior", pairs.shift_left(b, x, n), pairs.shift_right(b, x, b.ineg(n))),
    "uror": lambda b, x, n: pairs.bitwise(b, "ior", pairs.shift_right(b, x, n), pairs.shift_left(b, x, b.ineg(n))),
    "bitfield_reverse": lambda b, x: Pair(b.bitfield_reverse(x.high), b.bitfield_reverse(x.low)),
    "bit_count": lambda b, x: b.iadd(b.bit_count(x.low), b.bit_count(x.high)),
    "find_lsb": pairs.lowest_bit,
    "ufind_msb": pairs.highest_bit,
    "ieq": pairs.equal,
    "ine": lambda b, x, y: b.inot(pairs.equal(b, x, y)),
    "b2i64": lambda b, x: pairs.extend(b, b.b2i32(x)),
    **_by_sign("i", signed=True),
    **_by_sign("u", signed=False),
}

"""What is known of one integer, and how each primitive carries that from its sources to its result."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from nirkit.core.numbers import as_signed
from nirkit.core.ops.alu import AluOp
from nirkit.core.ops.definition import definition_of
from nirkit.core.ops.machine_math import mask
from nirkit.core.ops.words import Word, word_of


class Range(NamedTuple):
    """Every value that an integer can have meets all of these. The bounds are inclusive."""

    bits: int
    zeros: int  # the bits known to be 0
    ones: int  # the bits known to be 1
    low: int  # as an unsigned number
    high: int
    signed_low: int
    signed_high: int

    @property
    def constant(self) -> int | None:
        """The bits, if all are known."""
        return self.low if self.low == self.high else None

    @property
    def is_unknown(self) -> bool:
        return self == unknown(self.bits)

    def allows(self, pattern: int) -> bool:
        within = self.low <= pattern <= self.high
        within_signed = self.signed_low <= as_signed(pattern, self.bits) <= self.signed_high
        return within and within_signed and not pattern & self.zeros and not ~pattern & self.ones

    def union(self, *others: Range) -> Range:
        """A range that allows whatever one of these does."""
        bits, zeros, ones, low, high, signed_low, signed_high = self
        for other in others:
            zeros, ones = zeros & other.zeros, ones & other.ones
            low, high = min(low, other.low), max(high, other.high)
            signed_low, signed_high = min(signed_low, other.signed_low), max(signed_high, other.signed_high)
        return Range(bits, zeros, ones, low, high, signed_low, signed_high)

    def low_bits(self) -> Range:
        """Only the run of known bits at the bottom, which is what lasts as a counter grows."""
        kept = mask(_known_run(self))
        return _range(self.bits, self.zeros & kept, self.ones & kept)

    def __str__(self) -> str:
        """As in `0..60, bits 0…0????00`."""
        if self.is_unknown:
            return "unknown"
        if self.low == self.high:
            return str(self.low if self.bits == 1 else self.signed_low)
        is_signed = self.signed_high - self.signed_low < self.high - self.low
        bounds = f"{self.signed_low}..{self.signed_high}" if is_signed else f"{self.low}..{self.high}"
        digits = "".join("?01"[(self.zeros >> at & 1) + 2 * (self.ones >> at & 1)] for at in range(self.bits))[::-1]
        rest = digits.lstrip(digits[0])
        digits = f"{digits[0]}…{digits[0]}{rest}" if len(digits) - len(rest) > 3 else digits
        return f"{bounds}, bits {digits}" if self.zeros | self.ones else bounds


@cache
def unknown(bits: int) -> Range:
    return Range(bits, 0, 0, 0, mask(bits), -(1 << bits - 1), mask(bits - 1))


def exactly(bits: int, pattern: int) -> Range:
    number = as_signed(pattern, bits)
    return Range(bits, pattern ^ mask(bits), pattern, pattern, pattern, number, number)


def unsigned_between(bits: int, low: int, high: int) -> Range:
    return _range(bits, 0, 0, (low, high))


def _range(
    bits: int,
    zeros: int = 0,
    ones: int = 0,
    unsigned: tuple[int, int] | None = None,
    signed: tuple[int, int] | None = None,
) -> Range:
    """A range in which each kind of fact has sharpened the others. Bounds are those of the result before it wraps."""
    full, sign = (1 << bits) - 1, 1 << bits - 1
    zeros, ones = zeros & full, ones & full
    low, high = ones, full ^ zeros
    signed_low, signed_high = (ones & ~sign) - (high & sign), (high & ~sign) - (ones & sign)
    if unsigned and unsigned[0] >> bits == unsigned[1] >> bits:
        low, high = max(low, unsigned[0] & full), min(high, unsigned[1] & full)
    if signed and -sign <= signed[0] and signed[1] < sign:
        signed_low, signed_high = max(signed_low, signed[0]), min(signed_high, signed[1])
    if signed_low >= 0 or signed_high < 0:
        low, high = max(low, signed_low & full), min(high, signed_high & full)
    if high < sign or low >= sign:
        signed_low, signed_high = max(signed_low, as_signed(low, bits)), min(signed_high, as_signed(high, bits))
    shared = full ^ mask((low ^ high).bit_length())  # the leading bits on which the bounds agree
    return Range(bits, zeros | shared & ~low, ones | shared & low, low, high, signed_low, signed_high)


def _trailing_ones(pattern: int) -> int:
    return (pattern ^ pattern + 1).bit_length() - 1


def _known_run(a: Range) -> int:
    return _trailing_ones(a.zeros | a.ones)


def _not(bits: int, a: Range) -> Range:
    return Range(bits, a.ones, a.zeros, a.high ^ mask(bits), a.low ^ mask(bits), ~a.signed_high, ~a.signed_low)


def _and(bits: int, a: Range, b: Range) -> Range:
    return _range(bits, a.zeros | b.zeros, a.ones & b.ones, (0, min(a.high, b.high)))


def _or(bits: int, a: Range, b: Range) -> Range:
    return _range(bits, a.zeros & b.zeros, a.ones | b.ones, (max(a.low, b.low), mask(bits)))


def _xor(bits: int, a: Range, b: Range) -> Range:
    return _range(bits, a.zeros & b.zeros | a.ones & b.ones, a.zeros & b.ones | a.ones & b.zeros)


def _add(bits: int, a: Range, b: Range, carry: int = 0) -> Range:
    # A carry is known where it is the same with every unknown bit clear as with every one set.
    least, most = a.ones + b.ones + carry, ~a.zeros + ~b.zeros + carry
    known = (a.zeros | a.ones) & (b.zeros | b.ones) & ~(least ^ most)
    unsigned = a.low + b.low + carry, a.high + b.high + carry
    signed = a.signed_low + b.signed_low + carry, a.signed_high + b.signed_high + carry
    return _range(bits, known & ~least, known & least, unsigned, signed)


def _subtract(bits: int, a: Range, b: Range) -> Range:
    return _add(bits, a, _not(bits, b), 1)


def _multiply(bits: int, a: Range, b: Range) -> Range:
    known, product = mask(min(_known_run(a), _known_run(b))), a.ones * b.ones
    zeros = known & ~product | mask(_trailing_ones(a.zeros) + _trailing_ones(b.zeros))
    corners = [x * y for x in (a.signed_low, a.signed_high) for y in (b.signed_low, b.signed_high)]
    return _range(bits, zeros, known & product, (a.low * b.low, a.high * b.high), (min(corners), max(corners)))


def _counts(bits: int, count: Range) -> tuple[int, int]:
    """The least and the most that a shift can move by."""
    return min(count.low, bits), min(count.high, bits)


def _shift_left(bits: int, a: Range, count: Range) -> Range:
    least, most = _counts(bits, count)
    zeros, ones = (~(~a.zeros << least), a.ones << least) if least == most else (0, 0)
    signed = min(a.signed_low << least, a.signed_low << most), max(a.signed_high << least, a.signed_high << most)
    return _range(bits, zeros | mask(_trailing_ones(a.zeros) + least), ones, (a.low << least, a.high << most), signed)


def _shift_right(bits: int, a: Range, count: Range) -> Range:
    least, most = _counts(bits, count)
    zeros, ones = (a.zeros >> least, a.ones >> least) if least == most else (0, 0)
    return _range(bits, zeros, ones, (a.low >> most, a.high >> least))


def _shift_right_signed(bits: int, a: Range, count: Range) -> Range:
    least, most = _counts(bits, count)
    zeros, ones = (as_signed(a.zeros, bits) >> least, as_signed(a.ones, bits) >> least) if least == most else (0, 0)
    signed = min(a.signed_low >> least, a.signed_low >> most), max(a.signed_high >> least, a.signed_high >> most)
    return _range(bits, zeros, ones, None, signed)


def _divide(bits: int, a: Range, b: Range) -> Range:
    return unsigned_between(bits, a.low // b.high if b.low else 0, a.high // max(b.low, 1))


def _divide_signed(bits: int, a: Range, b: Range) -> Range:
    return _divide(bits, a, b) if a.signed_low >= 0 and b.signed_low >= 0 else unknown(bits)


def _modulo(bits: int, a: Range, b: Range) -> Range:
    return unsigned_between(bits, 0, min(a.high, max(b.high - 1, 0)))


def _modulo_signed(bits: int, a: Range, b: Range) -> Range:
    return _range(bits, signed=(min(b.signed_low + 1, 0), max(b.signed_high - 1, 0)))


def _remainder(bits: int, a: Range, b: Range) -> Range:
    most = max(-b.signed_low, b.signed_high, 1) - 1
    return _range(bits, signed=(max(-most, min(a.signed_low, 0)), min(most, max(a.signed_high, 0))))


def _magnitude(bits: int, a: Range) -> Range:
    return unsigned_between(bits, max(a.signed_low, -a.signed_high, 0), max(-a.signed_low, a.signed_high))


def _extreme(pick: Callable[[int, int], int], bits: int, a: Range, b: Range) -> Range:
    return _range(bits, a.zeros & b.zeros, a.ones & b.ones, (pick(a.low, b.low), pick(a.high, b.high)))


def _extreme_signed(pick: Callable[[int, int], int], bits: int, a: Range, b: Range) -> Range:
    signed = pick(a.signed_low, b.signed_low), pick(a.signed_high, b.signed_high)
    return _range(bits, a.zeros & b.zeros, a.ones & b.ones, None, signed)


def _zero_extend(bits: int, a: Range) -> Range:
    return _range(bits, a.zeros, a.ones, (a.low, a.high))


def _sign_extend(bits: int, a: Range) -> Range:
    return _range(bits, as_signed(a.zeros, a.bits), as_signed(a.ones, a.bits), None, (a.signed_low, a.signed_high))


def _select(bits: int, condition: Range, a: Range, b: Range) -> Range:
    return a if condition.low else a.union(b) if condition.high else b


def _truth(always: bool, never: bool) -> Range:
    return exactly(1, always) if always or never else unknown(1)


def _less(bits: int, a: Range, b: Range) -> Range:
    return _truth(a.high < b.low, a.low >= b.high)


def _less_signed(bits: int, a: Range, b: Range) -> Range:
    return _truth(a.signed_high < b.signed_low, a.signed_low >= b.signed_high)


def _equal(bits: int, a: Range, b: Range) -> Range:
    apart = a.high < b.low or b.high < a.low or a.signed_high < b.signed_low or b.signed_high < a.signed_low
    return _truth(a.low == a.high == b.low == b.high, apart or bool(a.ones & b.zeros | a.zeros & b.ones))


def _negated(test: Callable[[int, Range, Range], Range], *, swapped: bool = False) -> Callable[..., Range]:
    return lambda bits, a, b: _not(1, test(1, b, a) if swapped else test(1, a, b))


# Each takes the size of the result, then a range for each argument.
_PRIMITIVES: dict[str, Callable[..., Range]] = {
    "select": _select,
    "~": _not,
    "&": _and,
    "|": _or,
    "^": _xor,
    "+": _add,
    "-": _subtract,
    "*": _multiply,
    "<<": _shift_left,
    ">>": _shift_right,
    "signed >>": _shift_right_signed,
    "quotient": _divide,
    "signed quotient": _divide_signed,
    "modulo": _modulo,
    "signed modulo": _modulo_signed,
    "remainder": _modulo,
    "signed remainder": _remainder,
    "abs": lambda bits, a: a,
    "signed abs": _magnitude,
    "minimum": partial(_extreme, min),
    "maximum": partial(_extreme, max),
    "signed minimum": partial(_extreme_signed, min),
    "signed maximum": partial(_extreme_signed, max),
    "<": _less,
    "<=": _negated(_less, swapped=True),
    "signed <": _less_signed,
    "signed <=": _negated(_less_signed, swapped=True),
    "==": _equal,
    "!=": _negated(_equal),
    "bit_count": lambda bits, a: unsigned_between(bits, a.ones.bit_count(), a.bits - a.zeros.bit_count()),
    "bit_length": lambda bits, a: unsigned_between(bits, a.low.bit_length(), a.high.bit_length()),
    "resize": _zero_extend,
    "signed resize": _sign_extend,
}


def _result_word(op: AluOp, bits: int) -> Word | None:
    definition = definition_of(op, bits) if op.per_component and not op.on_floats else None
    return None if definition is None else word_of(definition.values[0], op.output.bits or bits)


@cache
def transfer(op: AluOp, bits: int) -> Callable[..., Range] | None:
    """A function from a range for each source to one for the result, if the opcode's meaning gives one."""
    root = _result_word(op, bits)
    if root is None:
        return None

    @lru_cache(maxsize=1024)  # most sources are unknown, or one of a few constants
    def result(*sources: Range) -> Range:
        return _range_of(root, sources, {})

    return result


def _range_of(word: Word, sources: Sequence[Range], found: dict[Word, Range]) -> Range:
    if word.kind == "input":
        position: int = word.detail[0]
        return sources[position]
    if word.kind == "constant":
        return exactly(word.bits, word.detail)
    if word.kind not in _PRIMITIVES:  # it comes from a float
        return unknown(word.bits)
    if word not in found:
        found[word] = _PRIMITIVES[word.kind](word.bits, *[_range_of(each, sources, found) for each in word.arguments])
    return found[word]


@cache
def is_mixing(op: AluOp, bits: int) -> bool:
    """Whether the result can be anything if the first source can."""
    root = _result_word(op, bits)
    if root is None or root.kind not in ("+", "-", "^"):
        return False
    return [(each.kind, each.detail) for each in root.arguments] == [("input", (0, 0)), ("input", (1, 0))]

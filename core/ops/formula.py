"""The primitives that opcodes are defined over.

An opcode's `meaning` is a plain function of its inputs. Called on `Formula`s, it records what it computes, and the
evaluator, the prover and the range analysis all work from that record. Each primitive takes plain numbers too.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from nirkit.core.ops import machine_math
from nirkit.core.ops.machine_math import Rounding, mask

Number: TypeAlias = Any  # a Formula or a plain number, which the primitives do not tell apart

_LONGEST_SHIFT = 1024


def _operator(kind: str, *, swapped: bool = False) -> Callable[[Formula, Number], Formula]:
    return lambda a, b: _apply(kind, b, a) if swapped else _apply(kind, a, b)


class Formula:
    """A number that is not known yet.

    An integer is exact, as Python's are, and a comparison is the integer 1 or 0. A float has a size, to which each
    operation on it rounds. The operators are `+ - * & | ^ ~ << >> %`, `abs` and the comparisons; `a % 0` is 0.
    """

    __slots__ = ("arguments", "detail", "float_bits", "high", "kind", "low")

    def __init__(
        self,
        kind: str,
        arguments: tuple[Formula, ...] = (),
        detail: Any = None,  # a constant's value, an input's position, or a way to round
        *,
        float_bits: int = 0,
        bounds: tuple[int, int] = (0, 0),  # of an integer, inclusive
    ) -> None:
        self.kind, self.arguments, self.detail, self.float_bits = kind, arguments, detail, float_bits
        self.low, self.high = bounds

    __add__, __radd__ = _operator("+"), _operator("+", swapped=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", swapped=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", swapped=True)
    __lshift__, __rlshift__ = _operator("<<"), _operator("<<", swapped=True)
    __rshift__, __rrshift__ = _operator(">>"), _operator(">>", swapped=True)
    __lt__, __gt__ = _operator("<"), _operator("<", swapped=True)
    __le__, __ge__ = _operator("<="), _operator("<=", swapped=True)
    __and__ = __rand__ = _operator("&")
    __or__ = __ror__ = _operator("|")
    __xor__ = __rxor__ = _operator("^")
    __eq__, __ne__ = _operator("=="), _operator("!=")  # type: ignore[assignment]
    __hash__ = object.__hash__

    def __mod__(self, divisor: Number) -> Formula:
        is_power_of_two = isinstance(divisor, int) and divisor > 0 and divisor.bit_count() == 1
        return _apply("&", self, divisor - 1) if is_power_of_two else _apply("modulo", self, divisor)

    def __neg__(self) -> Formula:
        return _apply("negate", self) if self.float_bits else _apply("-", 0, self)

    def __invert__(self) -> Formula:
        return _apply("~", self)

    def __abs__(self) -> Formula:
        return _apply("abs", self)

    def bit_length(self) -> Formula:
        return _apply("bit_length", abs(self) if self.low < 0 else self)

    def bit_count(self) -> Formula:
        return _apply("bit_count", abs(self) if self.low < 0 else self)

    def __bool__(self) -> bool:
        raise TypeError("a meaning cannot branch on its inputs: use primitives.select, & and |")


def width_of(*integers: Formula) -> tuple[int, bool]:
    """The fewest bits that hold each of these, and whether they need a sign."""
    low, high = min(each.low for each in integers), max(each.high for each in integers)
    return (max(~low, high).bit_length() + 1, True) if low < 0 else (max(high.bit_length(), 1), False)


def bounds_of(bits: int, is_signed: bool) -> tuple[int, int]:
    return (-(1 << bits - 1), mask(bits - 1)) if is_signed else (0, mask(bits))


def _corners(compute: Callable[[int, int], int]) -> Callable[[Formula, Formula], tuple[int, int]]:
    def bounds(a: Formula, b: Formula) -> tuple[int, int]:
        corners = [compute(x, y) for x in (a.low, a.high) for y in (b.low, b.high)]
        return min(corners), max(corners)

    return bounds


def _any_bits(a: Formula, b: Formula) -> tuple[int, int]:
    return bounds_of(*width_of(a, b))


def _common_bits(a: Formula, b: Formula) -> tuple[int, int]:
    masks = [each.high for each in (a, b) if each.low >= 0]
    return (0, min(masks)) if masks else _any_bits(a, b)


def _no_larger(a: Formula, b: Formula) -> tuple[int, int]:
    most = max(-a.low, a.high)
    return -most if a.low < 0 or b.low < 0 else 0, most


_BOUNDS: dict[str, Callable[..., tuple[int, int]]] = {
    "+": _corners(operator.add),
    "-": _corners(operator.sub),
    "*": _corners(operator.mul),
    "<<": _corners(operator.lshift),
    ">>": _corners(operator.rshift),
    "minimum": _corners(min),
    "maximum": _corners(max),
    "&": _common_bits,
    "|": _any_bits,
    "^": _any_bits,
    "~": lambda a: (~a.high, ~a.low),
    "modulo": lambda a, b: (min(b.low + 1, 0), max(b.high - 1, 0)),
    "quotient": _no_larger,
    "remainder": lambda a, b: (min(a.low, 0), max(a.high, 0)),
    "abs": lambda a: (0, max(-a.low, a.high)),
    "bit_length": lambda a: (0, a.high.bit_length()),
    "bit_count": lambda a: (0, a.high.bit_length()),
}
COMPARISONS = frozenset({"<", "<=", "==", "!="})
ROUNDED = frozenset({"+", "-", "*", "divide", "fused_multiply_add", "square_root", "rounded"})
_ON_FLOATS = ROUNDED | {"minimum", "maximum", "abs", "negate", "copysign", "whole"}


def as_formula(value: Number, float_bits: int = 0) -> Formula:
    """With `float_bits`, a float of that size."""
    if isinstance(value, Formula):
        return value if not float_bits or value.float_bits == float_bits else rounded(value, float_bits)
    if not isinstance(value, int | float):
        raise TypeError(f"expected a number, found {value!r}")
    if float_bits or isinstance(value, float):
        float_bits = float_bits or next((n for n in (16, 32) if machine_math.rounded(value, n) == value), 64)
        return Formula("constant", (), machine_math.rounded(value, float_bits), float_bits=float_bits)
    return Formula("constant", (), int(value), bounds=(int(value), int(value)))


def _alike(*values: Number) -> tuple[Formula, ...]:
    """All integers, or all floats of the largest size among them. A plain number takes the size of the others."""
    sizes = [value.float_bits for value in values if isinstance(value, Formula)]
    float_bits = max(sizes, default=0) or max(as_formula(value).float_bits for value in values)
    return tuple(as_formula(value, float_bits) for value in values)


def _apply(kind: str, *values: Number, detail: object = None) -> Formula:
    arguments = _alike(*values)
    float_bits = arguments[0].float_bits
    if kind in COMPARISONS:
        return Formula(kind, arguments, bounds=(0, 1))
    if kind not in (_ON_FLOATS if float_bits else _BOUNDS):
        raise TypeError(f"'{kind}' does not take {'floats' if float_bits else 'integers'}")
    if float_bits:
        return Formula(kind, arguments, detail, float_bits=float_bits)
    if kind in ("<<", ">>") and not (arguments[1].low >= 0 and arguments[1].high <= _LONGEST_SHIFT):
        raise ValueError("the count of a shift needs bounds, as in `a << count % bits`")
    low, high = _BOUNDS[kind](*arguments)
    return as_formula(low) if low == high else Formula(kind, arguments, bounds=(low, high))


def _primitive(plain: Callable[..., Number]) -> Callable[..., Number]:
    def primitive(*values: Number) -> Number:
        is_plain = not any(isinstance(value, Formula) for value in values)
        return plain(*values) if is_plain else _apply(plain.__name__, *values)

    primitive.__doc__ = plain.__doc__
    return primitive


minimum = _primitive(machine_math.minimum)
maximum = _primitive(machine_math.maximum)
modulo = _primitive(machine_math.modulo)
quotient = _primitive(machine_math.quotient)
remainder = _primitive(machine_math.remainder)
divide = _primitive(machine_math.divide)
square_root = _primitive(machine_math.square_root)
copysign = _primitive(math.copysign)


def truth(value: Number) -> Formula:
    """1 if the value is not zero, else 0."""
    value = as_formula(value)
    return value if not value.float_bits and value.low >= 0 and value.high <= 1 else _apply("!=", value, 0)


def select(condition: Number, a: Number, b: Number) -> Number:
    """`a` if the condition is not zero, else `b`."""
    if not isinstance(condition, Formula):
        return a if condition else b
    a, b = _alike(a, b)
    bounds = min(a.low, b.low), max(a.high, b.high)
    return Formula("select", (truth(condition), a, b), float_bits=a.float_bits, bounds=bounds)


def signed(value: Number, bits: int) -> Number:
    """The low `bits` bits of an integer, read as two's complement."""
    if not isinstance(value, Formula):
        return machine_math.signed(value, bits)
    return Formula("signed", (value,), bits, bounds=bounds_of(bits, True))


def fused_multiply_add(bits: int, a: Number, b: Number, c: Number) -> Number:
    """a * b + c, rounded once to `bits`."""
    if not any(isinstance(value, Formula) for value in (a, b, c)):
        return machine_math.fused_multiply_add(bits, a, b, c)
    return _apply("fused_multiply_add", *(as_formula(value, bits) for value in (a, b, c)))


def rounded(value: Number, bits: int, toward: Rounding | None = None) -> Number:
    """An integer or a float as a float of this size. Without `toward`, it is rounded as the shader's mode says."""
    if not isinstance(value, Formula):
        return machine_math.rounded_toward(value, bits, toward or "even")
    return value if value.float_bits == bits else Formula("rounded", (value,), toward, float_bits=bits)


def whole(value: Number, toward: Rounding) -> Number:
    """A float rounded to a whole number, which keeps infinities, NaN and the sign of zero."""
    return _apply("whole", value, detail=toward) if isinstance(value, Formula) else machine_math.whole(value, toward)


def truncated(value: Number, bits: int) -> Number:
    """A float without its fraction, as an integer; 0 unless its magnitude is below 2**bits."""
    if not isinstance(value, Formula):
        return machine_math.truncated(value, bits)
    return Formula("truncated", (value,), bits, bounds=(-mask(bits), mask(bits)))


def float_to_bits(value: Number, bits: int) -> Number:
    """The pattern of the nearest float of that size."""
    if not isinstance(value, Formula):
        return machine_math.float_to_bits(value, bits)
    return Formula("float_to_bits", (rounded(value, bits, "even"),), bits, bounds=(0, mask(bits)))


def float_from_bits(pattern: Number, bits: int) -> Number:
    """The float that the low `bits` bits of an integer stand for."""
    if not isinstance(pattern, Formula):
        return machine_math.float_from_bits(pattern & mask(bits), bits)
    return Formula("float_from_bits", (pattern & mask(bits),), bits, float_bits=bits)


def undefined_if(condition: Number, result: Number, *, still_folds: bool = False) -> Number:
    """What a meaning returns if some inputs have no defined result. They fold to 0, unless it `still_folds`."""
    if not isinstance(condition, Formula):
        return None if condition and not still_folds else result
    if isinstance(result, Formula) and result.kind == "undefined_if":
        return undefined_if(truth(condition) | result.arguments[0], result.detail[0])
    return Formula("undefined_if", (truth(condition),), (result, still_folds))


def clamp(value: Number, low: Number, high: Number) -> Number:
    """`value` held within bounds. NaN becomes `low`."""
    return minimum(maximum(value, low), high)


def flushed(value: Number, bits: int) -> Number:
    """A zero of the same sign in place of what would be denormal at that size."""
    return select(abs(value) < machine_math.SMALLEST_NORMAL[bits], copysign(0.0, value), value)


class primitives:
    """What a `meaning` may call, besides the operators of `Formula`."""

    select = staticmethod(select)
    minimum = staticmethod(minimum)
    maximum = staticmethod(maximum)
    clamp = staticmethod(clamp)
    signed = staticmethod(signed)
    quotient = staticmethod(quotient)
    remainder = staticmethod(remainder)
    divide = staticmethod(divide)
    square_root = staticmethod(square_root)
    fused_multiply_add = staticmethod(fused_multiply_add)
    copysign = staticmethod(copysign)
    rounded = staticmethod(rounded)
    whole = staticmethod(whole)
    truncated = staticmethod(truncated)
    float_to_bits = staticmethod(float_to_bits)
    float_from_bits = staticmethod(float_from_bits)
    undefined_if = staticmethod(undefined_if)

"""What opcodes mean, in Z3's terms. The tests hold each of these to the interpreter's meaning.

A component is a bit vector, or a float where an opcode takes or gives one. Z3 has a single NaN, so nothing here
speaks of a NaN's sign or payload. Booleans are bit vectors too.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any, TypeAlias

import z3

from nirkit.core.numbers import BIT_SIZES
from nirkit.core.ops.alu import AluOp, AluType

Expr: TypeAlias = Any  # Z3 has no type annotations

_SORTS = {16: z3.Float16(), 32: z3.Float32(), 64: z3.Float64()}
_NEAREST = z3.RNE()


def as_float(value: Expr) -> Expr:
    return value if z3.is_fp(value) else z3.fpBVToFP(value, _SORTS[value.size()])


def as_bits(value: Expr) -> Expr:
    return z3.fpToIEEEBV(value) if z3.is_fp(value) else value


def _float(number: float, like: Expr) -> Expr:
    return z3.FPVal(number, like.sort())


def _resize(bits: int, a: Expr, extend: Callable[[int, Expr], Expr] = z3.ZeroExt) -> Expr:
    return z3.Extract(bits - 1, 0, a) if bits <= a.size() else extend(bits - a.size(), a)


def _flag(bits: int, condition: Expr) -> Expr:
    return z3.If(condition, z3.BitVecVal(1, bits), z3.BitVecVal(0, bits))


def _shift(move: Callable[[Expr, Expr], Expr]) -> Callable[[Expr, Expr], Expr]:
    return lambda a, count: move(a, _resize(a.size(), count & a.size() - 1))


def _unless_zero(divide: Callable[[Expr, Expr], Expr]) -> Callable[[Expr, Expr], Expr]:
    return lambda a, b: z3.If(b == 0, b, divide(a, b))


def _signed_quotient(a: Expr, b: Expr) -> Expr:
    return z3.If(z3.Or(b == 0, z3.And(b == -1, a == 1 << a.size() - 1)), 0, a / b)


def _upper_half(compute: Callable[[Expr, Expr], Expr], extend: Callable[[int, Expr], Expr], a: Expr, b: Expr) -> Expr:
    bits = a.size()
    return z3.Extract(2 * bits - 1, bits, compute(extend(bits, a), extend(bits, b)))


def _saturated(compute: Callable[[Expr, Expr], Expr], a: Expr, b: Expr) -> Expr:
    exact, most = compute(z3.SignExt(1, a), z3.SignExt(1, b)), (1 << a.size() - 1) - 1
    return _resize(a.size(), z3.If(exact > most, most, z3.If(exact < ~most, ~most, exact)))


def _position(order: Callable[[range], Any], a: Expr) -> Expr:
    """That of the last set bit in this order, or -1."""
    found = z3.BitVecVal(-1, 32)
    for at in order(range(a.size())):
        found = z3.If(z3.Extract(at, at, a) == 1, z3.BitVecVal(at, 32), found)
    return found


def _each_bit(a: Expr) -> list[Expr]:
    return [z3.Extract(at, at, a) for at in range(a.size())]


def _join(*lanes: Expr) -> Expr:
    return z3.Concat(*lanes[::-1]) if len(lanes) > 1 else lanes[0]


def _split(width: int, a: Expr) -> list[Expr]:
    return [z3.Extract(at + width - 1, at, a) for at in range(0, a.size(), width)]


def _lane_start(width: int, index: Expr, extend: Callable[[int, Expr], Expr]) -> Expr:
    return _resize(max(index.size(), 32), index, extend) * width


def _lane(width: int, extend: Callable[[int, Expr], Expr], a: Expr, index: Expr) -> Expr:
    start = _lane_start(width, index, extend)
    return _resize(a.size(), _resize(width, _resize(start.size(), a, extend) >> start), extend)


def _lane_is_outside(width: int, extend: Callable[[int, Expr], Expr], a: Expr, index: Expr) -> Expr:
    return z3.UGE(_lane_start(width, index, extend), a.size())


def _unsigned_field(a: Expr, offset: Expr, width: Expr) -> Expr:
    ones = _resize(32, (1 << z3.ZeroExt(32, width & 63)) - 1)
    return _resize(a.size(), z3.LShR(_resize(32, a), offset & 31) & ones)


def _signed_field(a: Expr, offset: Expr, width: Expr) -> Expr:
    field = _resize(32, a, z3.SignExt) << (-(offset + width) & 31) >> (-width & 31)
    return _resize(a.size(), z3.If(width == 0, width, field), z3.SignExt)


def _field_is_outside(a: Expr, offset: Expr, width: Expr) -> Expr:
    return z3.And(width != 0, z3.Not(z3.And(offset >= 0, width > 0, offset + width <= a.size())))


def _minimum(a: Expr, b: Expr) -> Expr:
    return z3.If(z3.Or(z3.fpLT(a, b), z3.fpIsNaN(b), z3.And(z3.fpEQ(a, b), z3.fpIsNegative(a))), a, b)


def _maximum(a: Expr, b: Expr) -> Expr:
    return z3.If(z3.Or(z3.fpGT(a, b), z3.fpIsNaN(b), z3.And(z3.fpEQ(a, b), z3.fpIsPositive(a))), a, b)


def _sign(a: Expr) -> Expr:
    unit = z3.If(z3.fpIsNegative(a), _float(-1, a), _float(1, a))
    return z3.If(z3.fpIsNaN(a), _float(0, a), z3.If(z3.fpIsZero(a), a, unit))


def _out_of_range(low: int, end: int, a: Expr) -> Expr:
    wide = a if a.sort() != _SORTS[16] else z3.fpFPToFP(_NEAREST, a, _SORTS[32])  # which holds the bounds
    return z3.Not(z3.And(z3.fpGEQ(wide, _float(low, wide)), z3.fpLT(wide, _float(end, wide))))


def _select(condition: Expr, a: Expr, b: Expr) -> Expr:
    return z3.If(condition, a, b) if a.sort() == b.sort() else z3.If(condition, as_float(a), as_float(b))


def _vector_equal(equal: Callable[[Expr, Expr], Expr], a: Sequence[Expr], b: Sequence[Expr]) -> Expr:
    return z3.And(*map(equal, a, b))


def _negated(test: Callable[..., Expr]) -> Callable[..., Expr]:
    return lambda *sources: z3.Not(test(*sources))


def _to_floats(bits: int) -> dict[str, Callable[..., Expr]]:
    sort = _SORTS[bits]
    return {
        f"f2f{bits}": lambda a: z3.fpFPToFP(_NEAREST, a, sort),
        f"i2f{bits}": lambda a: z3.fpSignedToFP(_NEAREST, z3.SignExt(1, a), sort),
        f"u2f{bits}": lambda a: z3.fpUnsignedToFP(_NEAREST, z3.ZeroExt(1, a), sort),
        f"b2f{bits}": lambda a: z3.If(a, z3.FPVal(1, sort), z3.FPVal(0, sort)),
    }


def _to_integers(bits: int) -> dict[str, Callable[..., Expr]]:
    return {
        f"u2u{bits}": partial(_resize, bits),
        f"i2i{bits}": partial(_resize, bits, extend=z3.SignExt),
        f"b2i{bits}": partial(_flag, bits),
        f"f2i{bits}": lambda a: _resize(bits, z3.fpToSBV(z3.RTZ(), a, z3.BitVecSort(max(bits, 8)))),
        f"f2u{bits}": lambda a: _resize(bits, z3.fpToUBV(z3.RTZ(), a, z3.BitVecSort(max(bits, 8)))),
    }


def _bit_casts(count: int, width: int) -> dict[str, Callable[..., Expr]]:
    name = f"pack_{count * width}_{count}x{width}"
    return {
        name: lambda lanes: _join(*lanes),
        f"{name}_split": _join,
        f"un{name}": partial(_split, width),
        f"un{name}_split_x": lambda a: _split(width, a)[0],
        f"un{name}_split_y": lambda a: _split(width, a)[1],
    }


def _to_half(a: Expr) -> Expr:
    return as_bits(z3.fpFPToFP(_NEAREST, a, _SORTS[16]))


_LANES = [(f"extract_{s}{n}", n, extend) for s, extend in (("u", z3.ZeroExt), ("i", z3.SignExt)) for n in (8, 16)]
_add, _subtract, _multiply = (partial(compute, _NEAREST) for compute in (z3.fpAdd, z3.fpSub, z3.fpMul))
_floor = partial(z3.fpRoundToIntegral, z3.RTN())
_EQUALITIES = {
    f"{kind}equal{n}": partial(_vector_equal, equal)
    for n in (2, 3, 4)
    for kind, equal in (("i", operator.eq), ("f", z3.fpEQ))
}

# As with a fold, a boolean is given and may be returned as a condition, and a fixed vector is a list.
MODELS: dict[str, Callable[..., Expr]] = {
    "mov": lambda a: a,
    **{f"vec{n}": lambda *scalars: list(scalars) for n in (2, 3, 4)},
    "bcsel": _select,
    "b32csel": _select,
    "b2b1": lambda a: a,
    "b2b32": lambda a: a,
    "inot": operator.invert,
    "iand": operator.and_,
    "ior": operator.or_,
    "ixor": operator.xor,
    "ineg": operator.neg,
    "iadd": operator.add,
    "isub": operator.sub,
    "imul": operator.mul,
    "iadd3": lambda a, b, c: a + b + c,
    "imad": lambda a, b, c: a * b + c,
    "iabs": lambda a: z3.If(a < 0, -a, a),
    "isign": lambda a: z3.If(a < 0, -1, _flag(a.size(), a != 0)),
    "imin": lambda a, b: z3.If(a < b, a, b),
    "imax": lambda a, b: z3.If(a < b, b, a),
    "umin": lambda a, b: z3.If(z3.ULT(a, b), a, b),
    "umax": lambda a, b: z3.If(z3.ULT(a, b), b, a),
    "idiv": _signed_quotient,
    "udiv": _unless_zero(z3.UDiv),
    "umod": _unless_zero(z3.URem),
    "irem": _unless_zero(z3.SRem),
    "imod": _unless_zero(operator.mod),
    "imul_high": partial(_upper_half, operator.mul, z3.SignExt),
    "umul_high": partial(_upper_half, operator.mul, z3.ZeroExt),
    "uadd_carry": partial(_upper_half, operator.add, z3.ZeroExt),
    "usub_borrow": lambda a, b: _flag(a.size(), z3.ULT(a, b)),
    "iadd_sat": partial(_saturated, operator.add),
    "isub_sat": partial(_saturated, operator.sub),
    "uadd_sat": lambda a, b: z3.If(z3.ULT(a + b, a), -1, a + b),
    "usub_sat": lambda a, b: z3.If(z3.ULT(a, b), 0, a - b),
    "ishl": _shift(operator.lshift),
    "ishr": _shift(operator.rshift),
    "ushr": _shift(z3.LShR),
    "urol": lambda a, b: _shift(operator.lshift)(a, b) | _shift(z3.LShR)(a, -b),
    "uror": lambda a, b: _shift(operator.lshift)(a, -b) | _shift(z3.LShR)(a, b),
    "bit_count": lambda a: _resize(32, reduce(operator.add, [z3.ZeroExt(6, bit) for bit in _each_bit(a)])),
    "find_lsb": partial(_position, reversed),
    "ufind_msb": partial(_position, iter),
    "ifind_msb": lambda a: _position(iter, a ^ a >> 31),
    "uclz": lambda a: 31 - _position(iter, a),
    "bitfield_reverse": lambda a: _join(*_each_bit(a)[::-1]),
    "bitfield_select": lambda chosen, a, b: a & chosen | b & ~chosen,
    "ubitfield_extract": _unsigned_field,
    "ibitfield_extract": _signed_field,
    "ubfe": lambda a, offset, width: _unsigned_field(a, offset, width & 31),
    **{name: partial(_lane, width, extend) for name, width, extend in _LANES},
    "ieq": operator.eq,
    "ine": operator.ne,
    "ilt": operator.lt,
    "ige": operator.ge,
    "ult": z3.ULT,
    "uge": z3.UGE,
    "flt": z3.fpLT,
    "fge": z3.fpGEQ,
    "feq": z3.fpEQ,
    "fneu": z3.fpNEQ,
    "fltu": _negated(z3.fpGEQ),
    "fgeu": _negated(z3.fpLT),
    "fneo": lambda a, b: z3.Or(z3.fpLT(a, b), z3.fpGT(a, b)),
    "fisfinite": lambda a: z3.Not(z3.Or(z3.fpIsNaN(a), z3.fpIsInf(a))),
    **{f"ball_{name}": test for name, test in _EQUALITIES.items()},
    **{f"bany_{name[0]}n{name[1:]}": _negated(test) for name, test in _EQUALITIES.items()},
    "fneg": z3.fpNeg,
    "fabs": z3.fpAbs,
    "fsign": _sign,
    "fadd": _add,
    "fsub": _subtract,
    "fmul": _multiply,
    "fdiv": partial(z3.fpDiv, _NEAREST),
    "frcp": lambda a: z3.fpDiv(_NEAREST, _float(1, a), a),
    "fsqrt": partial(z3.fpSqrt, _NEAREST),
    "ffma": partial(z3.fpFMA, _NEAREST),
    "ffma_weak": partial(z3.fpFMA, _NEAREST),
    "fmad": lambda a, b, c: _add(_multiply(a, b), c),
    "fmin": _minimum,
    "fmax": _maximum,
    "fsat": lambda a: _minimum(_maximum(a, _float(0, a)), _float(1, a)),
    "ffloor": _floor,
    "fceil": partial(z3.fpRoundToIntegral, z3.RTP()),
    "ftrunc": partial(z3.fpRoundToIntegral, z3.RTZ()),
    "fround_even": partial(z3.fpRoundToIntegral, _NEAREST),
    "ffract": lambda a: _subtract(a, _floor(a)),
    **{name: model for bits in _SORTS for name, model in _to_floats(bits).items()},
    **{name: model for bits in BIT_SIZES for name, model in _to_integers(bits).items()},
    **{name: model for cast in ((4, 8), (2, 16), (2, 32), (4, 16)) for name, model in _bit_casts(*cast).items()},
    "pack_half_2x16": lambda pair: _join(*map(_to_half, pair)),
    "pack_half_2x16_split": lambda *pair: _join(*map(_to_half, pair)),
}

_UNDEFINED_IF: dict[str, Callable[..., Expr]] = {
    **{f"f2i{bits}": partial(_out_of_range, -(1 << bits - 1), 1 << bits - 1) for bits in BIT_SIZES},
    **{f"f2u{bits}": partial(_out_of_range, 0, 1 << bits) for bits in BIT_SIZES},
    **{name: partial(_lane_is_outside, width, extend) for name, width, extend in _LANES},
    "ubitfield_extract": _field_is_outside,
    "ibitfield_extract": _field_is_outside,
}


def apply(op: AluOp, bits: int, sources: Sequence[Sequence[Expr]], *, opaque: bool = False) -> tuple[list[Expr], Expr]:
    """The result's components and the condition for it to be undefined, which is False itself if it never is.

    A source with no fixed width has one component. An `opaque` opcode, or one with no model, is any function at all.
    """
    result_bits = op.output.bits or bits
    if opaque or op.name not in MODELS:
        flat = [as_float(x) if kind.base == "float" else as_bits(x) for kind, xs in zip(op.inputs, sources) for x in xs]
        sort = _SORTS[result_bits] if op.output.base == "float" else z3.BitVecSort(result_bits)

        def anything(name: object, result: Expr) -> Expr:
            return z3.Function(f"{op.name}.{name}", *[x.sort() for x in flat], result)(*flat)

        undefined = anything("undefined", z3.BoolSort()) if op.undefined else False
        return [anything(at, sort) for at in range(op.output.components or 1)], undefined
    passes_on = op.selection or op.name == "mov"
    arguments = [_argument(kind, source, passes_on) for kind, source in zip(op.inputs, sources)]
    result = MODELS[op.name](*arguments)
    if op.output.base == "bool":
        result = z3.If(result, z3.BitVecVal(-1, result_bits), z3.BitVecVal(0, result_bits))
    undefined = _UNDEFINED_IF[op.name](*arguments) if op.undefined else False
    return result if isinstance(result, list) else [result], undefined


def _argument(kind: AluType, source: Sequence[Expr], passes_on: bool) -> Expr:
    if kind.base == "bool":
        return as_bits(source[0]) != 0
    values = [as_float(x) if kind.base == "float" else x if passes_on else as_bits(x) for x in source]
    return values if kind.components > 1 else values[0]

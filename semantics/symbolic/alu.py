"""What an ALU operation means, in Z3's terms. This follows from the opcode's `meaning`, as its folding does.

A component is a bit vector, or a float where an opcode gives one. Booleans are bit vectors too. Z3 has a single NaN,
so nothing here speaks of a NaN's sign or payload.

Each term is built in the context of its sources. Z3's Python functions fall back on a global context, which threads
cannot share, so every call that would do so is given one.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, NamedTuple, TypeAlias

import z3

from nirkit.core.ops.alu import AluOp
from nirkit.core.ops.definition import definition_of
from nirkit.core.ops.float_controls import PLAIN, FloatControls
from nirkit.core.ops.machine_math import float_to_bits
from nirkit.core.ops.words import Word, word_of

Expr: TypeAlias = Any  # Z3 has no type annotations

_SORTS = {16: z3.Float16, 32: z3.Float32, 64: z3.Float64}
_MODES = {None: z3.RNE, "even": z3.RNE, "zero": z3.RTZ, "up": z3.RTP, "down": z3.RTN}


class AluTerms(NamedTuple):
    value: list[Expr]  # for each component
    undefined: list[Expr]  # for each component, the condition under which Mesa promises no result
    is_modelled: bool  # if not, it is an unknown function: a proof still holds, but a model may be false


def alu_terms(
    op: AluOp,
    bits: int,
    sources: Sequence[Sequence[Expr]],
    components: int = 1,
    controls: FloatControls = PLAIN,
    *,
    opaque: bool = False,
) -> AluTerms:
    """As `evaluate`, on terms. An `opaque` opcode is any function at all, which spares the solver its circuit."""
    definition = None if opaque else definition_of(op, bits, controls)
    widths = (len(source) for kind, source in zip(op.inputs, sources) if not kind.components)
    value: list[Expr] = []
    undefined: list[Expr] = []
    for at in range(1 if op.output.components else next(widths, components)):
        parts = [source if kind.components else [source[at]] for kind, source in zip(op.inputs, sources)]
        if definition:
            found: dict[Word, Expr] = {}
            result = [_term(word_of(each, op.output.bits or bits), parts, found) for each in definition.values]
            condition = definition.undefined
            never = z3.BoolVal(False, parts[0][0].ctx)
            is_undefined = never if condition is None else _term(word_of(condition, 1), parts, found)
        else:
            result, is_undefined = _anything(op, bits, parts, controls)
        value += [_flag(each) for each in result]
        undefined += [_holds(is_undefined)] * len(result)
    return AluTerms(value, undefined, definition is not None)


def as_float(value: Expr) -> Expr:
    return value if isinstance(value, z3.FPRef) else z3.fpBVToFP(value, _SORTS[value.size()](value.ctx), value.ctx)


def as_bits(value: Expr) -> Expr:
    return z3.fpToIEEEBV(value, value.ctx) if isinstance(value, z3.FPRef) else value


def _anything(op: AluOp, bits: int, parts: list[Sequence[Expr]], controls: FloatControls) -> tuple[list[Expr], Expr]:
    flat = [as_float(x) if kind.base == "float" else as_bits(x) for kind, xs in zip(op.inputs, parts) for x in xs]
    result_bits, context = op.output.bits or bits, flat[0].ctx
    sort = _SORTS[result_bits](context) if op.output.base == "float" else z3.BitVecSort(result_bits, context)
    mode = [sorted(sizes) for sizes in controls[:2]]

    def function(name: object, result: Expr) -> Expr:
        return z3.Function(f"{op.name}.{name}{mode}", *[x.sort() for x in flat], result)(*flat)

    undefined = function("undefined", z3.BoolSort(context)) if op.undefined else z3.BoolVal(False, context)
    return [function(at, sort) for at in range(op.output.components or 1)], undefined


def _flag(value: Expr) -> Expr:
    """A comparison is kept as a condition until something wants it as a bit."""
    return z3.If(value, z3.BitVecVal(1, 1, value.ctx), 0) if isinstance(value, z3.BoolRef) else value


def _holds(value: Expr) -> Expr:
    return value if isinstance(value, z3.BoolRef) else value == 1


def _term(word: Word, sources: Sequence[Sequence[Expr]], found: dict[Word, Expr]) -> Expr:
    if word in found:
        return found[word]
    kind, arguments = word.kind, [_term(argument, sources, found) for argument in word.arguments]
    if kind in ("input", "float input"):
        source = sources[word.detail[0]][word.detail[1]]
        term = source if kind == "input" else as_float(source)  # so a move or a selection hands a float on as it is
    elif kind == "constant":
        term = z3.BitVecVal(word.detail, word.bits, sources[0][0].ctx)
    elif kind == "float constant":
        term = _float(word.detail, word.bits, sources[0][0].ctx)
    elif kind in ("select", "float select"):
        term = _select(_holds(arguments[0]), *map(_flag, arguments[1:]))
    elif kind in _ON_FLOATS:
        term = _ON_FLOATS[kind](word, *map(_flag, arguments))
    else:
        term = _ON_INTEGERS[kind](word, *[as_bits(_flag(argument)) for argument in arguments])
    found[word] = term
    return term


def _select(condition: Expr, a: Expr, b: Expr) -> Expr:
    if isinstance(a, z3.FPRef) == isinstance(b, z3.FPRef):
        return z3.If(condition, a, b)
    pattern = b if isinstance(a, z3.FPRef) else a
    keeps_its_bits = z3.is_bv_value(pattern) and z3.is_false(z3.simplify(z3.fpIsNaN(as_float(pattern), a.ctx)))
    return z3.If(condition, *map(as_float if keeps_its_bits else as_bits, (a, b)))


def _resize(bits: int, a: Expr) -> Expr:
    return z3.Extract(bits - 1, 0, a) if bits <= a.size() else z3.ZeroExt(bits - a.size(), a)


def _bit_length(word: Word, a: Expr) -> Expr:
    length = z3.BitVecVal(0, word.bits, a.ctx)
    for at in range(a.size()):
        length = z3.If(z3.Extract(at, at, a) == 1, z3.BitVecVal(at + 1, word.bits, a.ctx), length)
    return length


def _bit_count(word: Word, a: Expr) -> Expr:
    return _resize(word.bits, reduce(operator.add, [z3.ZeroExt(7, z3.Extract(at, at, a)) for at in range(a.size())]))


def _equal(word: Word, a: Expr, b: Expr) -> Expr:
    """Two floats have the same bits just if they are the same float, which is the easier question for Z3."""
    are_floats = all(z3.is_app_of(each, z3.Z3_OP_FPA_TO_IEEE_BV) for each in (a, b))
    return a.arg(0) == b.arg(0) if are_floats else a == b


def _plain(compute: Callable[..., Expr]) -> Callable[..., Expr]:
    return lambda word, *arguments: compute(*arguments)


def _unless_zero(divide: Callable[[Expr, Expr], Expr]) -> Callable[..., Expr]:
    return lambda word, a, b: z3.If(b == 0, b, divide(a, b))


def _exact(compute: Callable[..., Expr]) -> Callable[..., Expr]:
    return lambda word, a, *others: compute(a, *others, a.ctx)


def _rounding(compute: Callable[..., Expr]) -> Callable[..., Expr]:
    return lambda word, a, *others: compute(_MODES[word.detail](a.ctx), a, *others, a.ctx)


def _converting(compute: Callable[..., Expr], extend: Callable[[int, Expr], Expr] | None = None) -> Callable[..., Expr]:
    """An integer gets one more bit, as Z3 converts none of a single bit."""

    def convert(word: Word, a: Expr) -> Expr:
        source = extend(1, as_bits(a)) if extend else a
        return compute(_MODES[word.detail](a.ctx), source, _SORTS[word.bits](a.ctx), a.ctx)

    return convert


def _minimum(word: Word, a: Expr, b: Expr) -> Expr:
    is_lesser_zero = z3.And(z3.fpEQ(a, b, a.ctx), z3.fpIsNegative(a, a.ctx))
    return z3.If(z3.Or(z3.fpLT(a, b, a.ctx), z3.fpIsNaN(b, a.ctx), is_lesser_zero), a, b)


def _maximum(word: Word, a: Expr, b: Expr) -> Expr:
    is_greater_zero = z3.And(z3.fpEQ(a, b, a.ctx), z3.fpIsPositive(a, a.ctx))
    return z3.If(z3.Or(z3.fpGT(a, b, a.ctx), z3.fpIsNaN(b, a.ctx), is_greater_zero), a, b)


def _copysign(word: Word, a: Expr, b: Expr) -> Expr:
    magnitude = z3.fpAbs(a, a.ctx)
    return z3.If(z3.fpIsNegative(b, a.ctx), z3.fpNeg(magnitude, a.ctx), magnitude)


def _float(number: float, bits: int, context: z3.Context) -> Expr:
    return z3.simplify(as_float(z3.BitVecVal(float_to_bits(number, bits), bits, context)))


def _truncated(word: Word, a: Expr) -> Expr:
    context = a.ctx
    fits = z3.fpLT(z3.fpAbs(a, context), _float(2.0**word.detail, word.arguments[0].bits, context), context)
    whole = z3.fpToSBV(z3.RTZ(context), a, z3.BitVecSort(max(word.bits, 8), context), context)
    return z3.If(fits, _resize(word.bits, whole), 0)


_ON_INTEGERS: dict[str, Callable[..., Expr]] = {
    "resize": lambda word, a: _resize(word.bits, a),
    "signed resize": lambda word, a: z3.SignExt(word.bits - a.size(), a),
    "+": _plain(operator.add),
    "-": _plain(operator.sub),
    "*": _plain(operator.mul),
    "&": _plain(operator.and_),
    "|": _plain(operator.or_),
    "^": _plain(operator.xor),
    "~": _plain(operator.invert),
    "<<": _plain(operator.lshift),
    ">>": _plain(z3.LShR),
    "signed >>": _plain(operator.rshift),
    "quotient": _unless_zero(z3.UDiv),
    "signed quotient": _unless_zero(operator.truediv),
    "modulo": _unless_zero(z3.URem),
    "signed modulo": _unless_zero(operator.mod),
    "remainder": _unless_zero(z3.URem),
    "signed remainder": _unless_zero(z3.SRem),
    "abs": lambda word, a: a,
    "signed abs": lambda word, a: z3.If(a < 0, -a, a),
    "minimum": lambda word, a, b: z3.If(z3.ULT(a, b), a, b),
    "maximum": lambda word, a, b: z3.If(z3.ULT(a, b), b, a),
    "signed minimum": lambda word, a, b: z3.If(a < b, a, b),
    "signed maximum": lambda word, a, b: z3.If(a < b, b, a),
    "<": _plain(z3.ULT),
    "<=": _plain(z3.ULE),
    "signed <": _plain(operator.lt),
    "signed <=": _plain(operator.le),
    "==": _equal,
    "!=": _plain(operator.ne),
    "bit_count": _bit_count,
    "bit_length": _bit_length,
}
_ON_FLOATS: dict[str, Callable[..., Expr]] = {
    "float +": _rounding(z3.fpAdd),
    "float -": _rounding(z3.fpSub),
    "float *": _rounding(z3.fpMul),
    "float divide": _rounding(z3.fpDiv),
    "float square_root": _rounding(z3.fpSqrt),
    "float fused_multiply_add": _rounding(z3.fpFMA),
    "float whole": _rounding(z3.fpRoundToIntegral),
    "float rounded": _converting(z3.fpFPToFP),
    "float from signed": _converting(z3.fpSignedToFP, z3.SignExt),
    "float from unsigned": _converting(z3.fpUnsignedToFP, z3.ZeroExt),
    "float negate": _exact(z3.fpNeg),
    "float abs": _exact(z3.fpAbs),
    "float copysign": _copysign,
    "float minimum": _minimum,
    "float maximum": _maximum,
    "float <": _exact(z3.fpLT),
    "float <=": _exact(z3.fpLEQ),
    "float ==": _exact(z3.fpEQ),
    "float !=": lambda word, a, b: z3.Not(z3.fpEQ(a, b, a.ctx)),
    "float truncated": _truncated,
    "float float_to_bits": _plain(as_bits),
    "float float_from_bits": _plain(as_float),
}

"""Numbers of 8 and 16 bits that the input could only load, store and convert.

Passes fold such a conversion into a constant, and move selections across it. SPIR-V would want the capability for
arithmetic even to make a constant or take a vector apart, so those are done in 32 bits, which changes no value.
"""

from __future__ import annotations

from nirkit import as_float, as_signed, pattern_of
from nirkit.plugins.spirv.vocabulary import words
from nirkit.plugins.spirv.writer.assembly import Op
from nirkit.plugins.spirv.writer.emitter import Emitter

_MOVES = words("OpCompositeExtract OpCompositeInsert OpCompositeConstruct OpVectorShuffle OpSelect OpPhi")
_CONVERSIONS = {"float": "OpFConvert", "int": "OpSConvert", "uint": "OpUConvert"}
_FROM_INTEGERS = {"OpConvertSToF": "int", "OpConvertUToF": "uint"}


def without_narrow_moves(e: Emitter, code: list[Op]) -> list[Op]:
    narrow = {op: op.type for user in code for op in (user, *user.values) if op.type and _is_narrow(e, op)}
    if not narrow:
        return code
    widened = dict.fromkeys(op for op in code if op in narrow and _is_move(op))
    for op in widened:
        op.shape = op.shape._replace(bits=32)
        op.type = e.types.numeric(op.shape)
    # A load or a conversion is widened just after it, since a phi may be what needs that.
    others = [op for op in narrow if op not in widened]
    wide = {op: _wide_constant(e, op) if _is_declared(op) else _resized(e, op, op.shape.kind) for op in others}
    result = []
    for op in code:
        for position, operand in enumerate(op.operands):
            if not isinstance(operand, Op) or operand not in narrow:
                continue
            if op in widened:
                op.operands[position] = wide.get(operand, operand)
                continue
            if operand in widened or _is_declared(operand):
                name = _CONVERSIONS[operand.shape.kind]
                result.append(Op(name, narrow[operand], [wide.get(operand, operand)], position=op.position))
                op.operands[position] = operand = result[-1]
            if op.name in _FROM_INTEGERS:
                result.append(_resized(e, operand, _FROM_INTEGERS[op.name]))
                op.operands[position] = result[-1]
        result += [op, wide[op]] if op in wide else [op]
    return result


def _is_narrow(e: Emitter, op: Op) -> bool:
    return op.shape.bits in (8, 16) and not op.name.startswith("OpSpec") and e.assembly.lacks_arithmetic(op.shape)


def _is_declared(op: Op) -> bool:
    return op.is_constant or op.name == "OpUndef"


def _is_move(op: Op) -> bool:
    if op.name == "OpBitcast":
        source = op.values[0].shape
        return source.bits == op.shape.bits and {source.kind, op.shape.kind} == {"int", "uint"}
    return op.name in _MOVES


def _resized(e: Emitter, op: Op, kind: str) -> Op:
    type = e.types.numeric(op.shape._replace(kind=kind, bits=32))
    return Op(_CONVERSIONS[kind], type, [op], is_pure=True, position=op.position)


def _wide_constant(e: Emitter, op: Op) -> Op:
    kind, bits, _ = op.shape
    numbers = op.constant or (0,)
    if kind == "float":
        numbers = tuple([pattern_of(as_float(number, bits), 32) for number in numbers])
    elif kind == "int":
        numbers = tuple([as_signed(number, bits) for number in numbers])
    return e.types.constant(op.shape._replace(bits=32), *numbers)

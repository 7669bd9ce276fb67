"""Arithmetic, comparisons and conversions of scalars and vectors."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial, reduce

from nirkit import Alu, Builder, Instr
from nirkit.plugins.spirv import vocabulary
from nirkit.plugins.spirv.reader import memory
from nirkit.plugins.spirv.reader.binary import Refusal, named
from nirkit.plugins.spirv.reader.formulas import FORMULAS, dot, expanded
from nirkit.plugins.spirv.reader.translator import SEES_NAN, Handler, Translator
from nirkit.plugins.spirv.reader.values import Operand, SpirvType, Value, bits_of, channels_of, width_of

_WRAP_FLAGS = {"NoSignedWrap": "nsw", "NoUnsignedWrap": "nuw"}
_BY_COUNT = vocabulary.words("ishl ishr ushr bitfield_insert ibitfield_extract ubitfield_extract")
_REVERSED = {
    "OpSGreaterThan": "ilt",
    "OpSLessThanEqual": "ige",
    "OpUGreaterThan": "ult",
    "OpULessThanEqual": "uge",
    "OpFOrdGreaterThan": "flt",
    "OpFOrdLessThanEqual": "fge",
}


def opcode(name: str, t: Translator, type: SpirvType, *ids: int) -> Value:
    """One opcode. SPIR-V lets a count, an exponent or a bit's position have any size, and NIR does not."""
    op = t.context.shader.operations.alu[name]
    if len(ids) != len(op.inputs):
        raise Refusal(f"expected {len(op.inputs)} operands")
    operands = []
    for expected, id in zip(op.inputs, ids):
        operand, given = t.numeric(id), t.type_of(id)
        if (expected.base == "float") != (given.base == "float"):
            raise Refusal(f"%{id} is {given}, where {'a float' if expected.base == 'float' else 'no float'} is needed")
        is_count = expected.bits and not expected.components
        operands.append(
            t.resized(operand, expected.bits, "int" if name == "ldexp" else "uint") if is_count else operand
        )
    t.follow_float_controls(bits_of(operands[0]), SEES_NAN if op.output.base == "bool" else frozenset())
    wraps = [flag for decoration, flag in _WRAP_FLAGS.items() if decoration in t.decorations]
    result = t.b.alu(op, *operands, flags=wraps or None)
    if _says_less(result):
        t.mark_origin(t.instruction.name if t.instruction.name != "OpExtInst" else f"F{name[1:].title()}")
    return t.resized(result, type.bits, op.output.base) if op.output.bits > 1 and op.per_component else result


def _says_less(alu: Alu) -> bool:
    """Whether SPIR-V's instruction leaves undefined what the opcode defines, so that the writer need not define it."""
    if alu.opcode in ("fmin", "fmax"):
        return "preserve:nan" in alu.flags
    if alu.opcode in ("irem", "imod"):  # of negative numbers
        return True
    return (alu.op.divides or alu.opcode in _BY_COUNT) and not all(use.constant for use in alu.sources[1:])


def formula(function: Callable[..., Value], *flags: frozenset[str]) -> Handler:
    """A handler from a function of the builder and the operands."""

    def handler(t: Translator, _: SpirvType, *ids: int) -> Value:
        operands = [t.numeric(id) for id in ids]
        t.follow_float_controls(bits_of(operands[0]), *flags)
        return function(t.b, *operands)

    return handler


def by_formula(name: str, t: Translator, _: SpirvType, *ids: int) -> Value:
    return expanded(name, t, *map(t.numeric, ids))


def _dot(t: Translator, type: SpirvType, x: int, y: int) -> Value:
    if t.type_of(x).encoding:
        return t.b.alu(f"bfdot{t.type_of(x).components}", t.numeric(x), t.numeric(y))
    t.follow_float_controls(type.bits)
    return dot(t.b, t.numeric(x), t.numeric(y))


def _convert(letters: str, t: Translator, type: SpirvType, id: int) -> Value:
    source, operand = t.type_of(id), t.numeric(id)
    t.follow_float_controls(source.bits if letters[0] == "f" else type.bits)
    if source.encoding:
        operand = t.b.alu(f"{source.encoding}2f", operand)
    name = f"{letters[0]}2{letters[1]}{32 if type.encoding else type.bits}"
    if "FPRoundingMode" in t.decorations and not type.encoding:
        rounding = named("FPRoundingMode", t.decorations["FPRoundingMode"][0])
        if name != "f2f16":
            raise Refusal("a rounding mode is supported only on a conversion to 16-bit floats")
        name = vocabulary.ROUNDED_TO_HALF[rounding]
    result = operand if name == f"{letters[0]}2{letters[0]}{bits_of(operand)}" else t.b.alu(name, operand)
    saturates = "SaturatedToLargestFloat8NormalConversionEXT" in t.decorations
    return t.b.alu(f"f2{type.encoding}{'_sat' if saturates else ''}", result) if type.encoding else result


def regrouped(b: Builder, operand: Operand, bits: int) -> Operand:
    """The same bits, in components of another size. The first component has the lowest."""
    given = bits_of(operand)
    if given == bits:
        return operand
    if {given, bits} in ({8, 16}, {8, 64}):  # NIR has no opcode for these
        return _regrouped_bytes(b, operand, bits)
    channels, count = channels_of(operand), max(given, bits) // min(given, bits)
    if given > bits:
        parts = [b.alu(f"unpack_{given}_{count}x{bits}", channel) for channel in channels]
    else:
        groups = [b.vec(*channels[at : at + count]) for at in range(0, len(channels), count)]
        parts = [b.alu(f"pack_{bits}_{count}x{given}", group) for group in groups]
    return parts[0] if len(parts) == 1 else b.vec(*parts)


def _regrouped_bytes(b: Builder, operand: Operand, bits: int) -> Operand:
    channels = channels_of(operand)
    if 64 in (bits, bits_of(operand)):
        return regrouped(b, regrouped(b, operand, 32), bits)
    if bits == 8:
        return b.vec(*(b.u2u8(half) for channel in channels for half in (channel, b.ushr(channel, 8))))
    return b.vec(*(b.ior(b.u2u16(low), b.ishl(b.u2u16(high), 8)) for low, high in zip(channels[::2], channels[1::2])))


def _bitcast(t: Translator, type: SpirvType, id: int) -> Value:
    value, source = t.typed(id)
    if source.kind == type.kind == "pointer" and source.storage == type.storage != "PhysicalStorageBuffer":
        return memory.retyped(memory.pointer_at(t, id), type.part())
    for side in (source, type):
        if not (side.is_numeric and side.bits > 1) and side.storage != "PhysicalStorageBuffer":
            raise Refusal(f"the bits of {side} cannot be reinterpreted")
    if source.bits * source.components != type.bits * type.components:
        raise Refusal(f"{source} and {type} differ in size")
    return memory.unpack(t, regrouped(t.b, memory.pack(t, value, source), type.bits), type)


def _wide_product(sign: str, b: Builder, x: Operand, y: Operand) -> Value:
    return [b.imul(x, y), b.alu(f"{sign}mul_high", x, y)]


def _pair(function: Callable[..., Value]) -> Handler:
    def handler(t: Translator, type: SpirvType, x: int, y: int) -> Value:
        operands = [t.operand(t.value(id, type.part(position)), t.type_of(id)) for position, id in enumerate((x, y))]
        return function(t.b, *operands)

    return handler


def _integer_dot(signs: str, accumulates: bool, t: Translator, type: SpirvType, x: int, y: int, *rest: int) -> Value:
    """A scalar operand holds four bytes."""
    b, factors = t.b, []
    for sign, id in zip(signs, (x, y)):
        vector = t.numeric(id) if t.type_of(id).kind == "vector" else regrouped(b, t.numeric(id), 8)
        factors.append(t.resized(vector, type.bits, sign))
    products: list[Operand] = [*channels_of(b.imul(*factors))]
    total = reduce(b.iadd, products)
    return b.alu("uadd_sat" if signs == "uu" else "iadd_sat", total, t.numeric(rest[0])) if accumulates else total


def _derivative(name: str, b: Builder, x: Operand) -> Instr:
    return b.intrinsic(name, x)


def _reversed(name: str, t: Translator, type: SpirvType, x: int, y: int) -> Value:
    return opcode(name, t, type, y, x)


_OPCODES = vocabulary.OPCODES | vocabulary.LOGICAL_OPCODES | vocabulary.INTEL_OPCODES
HANDLERS: dict[str, Handler] = {
    **{spirv: partial(opcode, nir) for spirv, nir in _OPCODES.items()},
    **{spirv: partial(_reversed, nir) for spirv, nir in _REVERSED.items()},
    **{spirv: partial(_convert, letters) for spirv, letters in vocabulary.CONVERSIONS.items()},
    **{spirv: formula(partial(_derivative, nir)) for spirv, nir in vocabulary.DERIVATIVES.items()},
    **{name: partial(by_formula, name) for name in FORMULAS if name.startswith("OpF")},
    "OpBitcast": _bitcast,
    "OpDot": _dot,
    "OpVectorTimesScalar": partial(opcode, "fmul"),
    "OpAny": formula(lambda b, x: b.alu(f"bany_inequal{width_of(x)}", x, False)),
    "OpAll": formula(lambda b, x: b.alu(f"ball_iequal{width_of(x)}", x, True)),
    "OpIsNan": formula(lambda b, x: b.fneu(x, x), SEES_NAN),
    "OpIsInf": formula(lambda b, x: b.feq(b.fabs(x), math.inf), SEES_NAN),
    "OpIAddCarry": _pair(lambda b, x, y: [b.iadd(x, y), b.uadd_carry(x, y)]),
    "OpISubBorrow": _pair(lambda b, x, y: [b.isub(x, y), b.usub_borrow(x, y)]),
    "OpUMulExtended": _pair(partial(_wide_product, "u")),
    "OpSMulExtended": _pair(partial(_wide_product, "i")),
    "OpUCountTrailingZerosINTEL": formula(lambda b, x: b.umin(b.find_lsb(x), bits_of(x))),
    "OpSDot": partial(_integer_dot, "ii", False),
    "OpUDot": partial(_integer_dot, "uu", False),
    "OpSUDot": partial(_integer_dot, "iu", False),
    "OpSDotAccSat": partial(_integer_dot, "ii", True),
    "OpUDotAccSat": partial(_integer_dot, "uu", True),
    "OpSUDotAccSat": partial(_integer_dot, "iu", True),
}

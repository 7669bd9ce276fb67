"""Constants, and specialization constants, which stay open unless the user fixes them."""

from __future__ import annotations

from typing import cast

from nirkit import Alu, Const, Instr, IntrinsicCall, SpecConstant, SpecValue, Swizzled, Undef, evaluate, pattern_of
from nirkit.plugins.spirv import grammar
from nirkit.plugins.spirv.reader import composites, heaps
from nirkit.plugins.spirv.reader.binary import Instruction, Refusal
from nirkit.plugins.spirv.reader.instructions import translate
from nirkit.plugins.spirv.reader.translator import Translator
from nirkit.plugins.spirv.reader.values import (
    Constant,
    Filler,
    SpirvType,
    Value,
    as_spec_value,
    cannot_stay_open,
    channels_of,
)

_MOST_STEPS = 1000  # of one value, which is printed as a tree


def declare_constant(t: Translator, instruction: Instruction) -> None:
    type, operands = t.type(instruction.type), instruction.operands
    value: Value
    match instruction.name.replace("OpSpec", "Op"):
        case "OpConstant" | "OpConstantTrue" | "OpConstantFalse" as name:
            is_boolean = name != "OpConstant"
            words = [name == "OpConstantTrue"] if is_boolean else operands
            if type.kind != "scalar" or is_boolean != (type.bits == 1) or len(words) != (type.bits + 31) // 32:
                raise Refusal(f"this is no constant of the type {type}")
            pattern = sum(word << 32 * position for position, word in enumerate(words)) % (1 << type.bits)
            value = Constant((_settable(t, type, pattern) if "SpecId" in t.decorations else pattern,))
        case "OpConstantNull":
            value = Filler.NULL
        case "OpUndef":
            value = Filler.UNDEFINED
        case "OpConstantComposite":
            value = composites.construct(t, type, *operands)
        case "OpConstantCompositeReplicateEXT":
            value = composites.replicate(t, type, *operands)
        case "OpConstantSizeOfEXT":
            value = Constant((heaps.size_of_descriptor(t.type(operands[0]), type.bits),))
        case "OpConstantOp":
            value = _computed(t, instruction)
        case _:
            raise Refusal("this instruction is not supported outside a function")
    t.define(instruction, value)


def _settable(t: Translator, type: SpirvType, default: int) -> int | SpecValue:
    context, id = t.context, t.decorations["SpecId"][0]
    if id in context.chosen:
        return _specialized(id, context.chosen[id], type)
    if context.fixes_defaults:
        return default
    context.spec_constants.setdefault(
        id, SpecConstant(type.stored.name, default, context.name_of(t.instruction.result))
    )
    return SpecValue(type.bits, default, id)


def _specialized(number: int, text: str, type: SpirvType) -> int:
    """Hexadecimal gives the bits, whatever the type."""
    try:
        if type.bits == 1:
            return {"true": 1, "false": 0, "1": 1, "0": 0}[text.lower()]
        if type.base == "float" and not text.lower().startswith("0x"):
            return pattern_of(float(text), type.bits)
        if -(1 << type.bits - 1) <= int(text, 0) < 1 << type.bits:
            return int(text, 0) % (1 << type.bits)
    except (KeyError, ValueError):
        pass
    raise Refusal(f"the specialization constant {number} is of the type {type}, which cannot be {text!r}")


def _computed(t: Translator, instruction: Instruction) -> Value:
    """The operation is built as any other is, in a function that is thrown away, and then folded."""
    number, *operands = instruction.operands
    name = grammar.names("Op").get(number)
    op = grammar.opcode(name) if name else None
    if op is None or not op.has_type or not op.fewest <= len(operands) + 2 <= op.most:
        raise Refusal("this is no operation that a constant can be made with")
    if op.name == "OpCooperativeMatrixLengthKHR":
        raise Refusal("the length of a cooperative matrix is known only to the driver, so no constant can hold it")
    if op.name in ("OpFunctionCall", "OpVariable"):
        raise Refusal(f"a constant cannot be made with {op.name}")
    translate(t, instruction._replace(name=op.name, operands=tuple(operands)))
    return _folded(t.typed(instruction.result)[0])


def _folded(value: Value) -> Value:
    if isinstance(value, list):
        return [_folded(part) for part in value]
    if isinstance(value, Constant | Filler):
        return value
    if not isinstance(value, Instr | Swizzled):
        raise Refusal("only numbers can be computed as constants")
    known: dict[Instr, tuple[int | SpecValue, ...]] = {}
    return Constant(tuple([_scalars(part.value, known)[part.channels[0]] for part in channels_of(value)]))


def _scalars(instr: Instr, known: dict[Instr, tuple[int | SpecValue, ...]]) -> tuple[int | SpecValue, ...]:
    if isinstance(instr, Const | Undef):
        return instr.constant or (0,) * instr.components
    if isinstance(instr, IntrinsicCall) and instr.opcode == "load_spec_constant":
        return (SpecValue(instr.bits, instr.number("spec_default"), instr.number("spec_id")),)
    if not isinstance(instr, Alu):
        raise Refusal("this operation cannot be computed as a constant")
    if instr not in known:
        sources = [[_scalars(use.value, known)[channel] for channel in use.channels] for use in instr.sources]
        known[instr] = _result(instr, sources)
    return known[instr]


def _result(alu: Alu, sources: list[list[int | SpecValue]]) -> tuple[int | SpecValue, ...]:
    scalars = [scalar for source in sources for scalar in source]
    if alu.is_move:
        return tuple(scalars)
    if all(isinstance(scalar, int) for scalar in scalars):
        return _evaluated(alu, cast("list[list[int]]", sources), alu.components)
    if not alu.op.per_component:
        raise cannot_stay_open("this operation", *scalars)
    return tuple([_component(alu, operands) for operands in zip(*sources)])


def _component(alu: Alu, operands: tuple[int | SpecValue, ...]) -> int | SpecValue:
    if all(isinstance(operand, int) for operand in operands):
        return _evaluated(alu, [[cast(int, operand)] for operand in operands], 1)[0]
    if alu.opcode == "iadd" and 0 in operands:  # which is how a constant changes its sign
        return operands[operands[0] == 0]
    values = tuple([as_spec_value(operand, use.value.bits) for operand, use in zip(operands, alu.sources)])
    value = SpecValue(alu.bits, opcode=alu.opcode, operands=values)
    if sum(1 for _ in value.walk()) > _MOST_STEPS:
        raise cannot_stay_open(f"this value, which takes more than {_MOST_STEPS} steps,", value)
    return value


def _evaluated(alu: Alu, sources: list[list[int]], components: int) -> tuple[int, ...]:
    if alu.opcode == "bf2f":  # which nirkit has no semantics for
        return tuple([pattern << 16 for pattern in sources[0]])
    result = evaluate(alu.op, alu.operation_bits, sources, components)
    if result is None:
        raise Refusal("this operation cannot be computed as a constant")
    return result

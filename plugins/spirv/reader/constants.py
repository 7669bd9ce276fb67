"""Constants, and the values that the user gives to specialization constants."""

from __future__ import annotations

from collections.abc import Mapping

from nirkit import Alu, Const, Instr, Swizzled, Undef, evaluate, pattern_of
from nirkit.plugins.spirv import grammar
from nirkit.plugins.spirv.reader import composites
from nirkit.plugins.spirv.reader.binary import Instruction, Refusal
from nirkit.plugins.spirv.reader.instructions import translate
from nirkit.plugins.spirv.reader.translator import Translator
from nirkit.plugins.spirv.reader.values import Constant, Filler, SpirvType, Value


def declare_constant(t: Translator, instruction: Instruction, chosen: Mapping[int, str]) -> None:
    type, operands = t.type(instruction.type), instruction.operands
    value: Value
    match instruction.name.replace("OpSpec", "Op"):
        case "OpConstant" | "OpConstantTrue" | "OpConstantFalse" as name:
            is_boolean = name != "OpConstant"
            words = [name == "OpConstantTrue"] if is_boolean else operands
            if type.kind != "scalar" or is_boolean != (type.bits == 1) or len(words) != (type.bits + 31) // 32:
                raise Refusal(f"this is no constant of the type {type}")
            pattern = sum(word << 32 * position for position, word in enumerate(words)) % (1 << type.bits)
            number = t.decorations.get("SpecId", [-1])[0]
            value = Constant((_specialized(number, chosen[number], type) if number in chosen else pattern,))
        case "OpConstantNull":
            value = Filler.NULL
        case "OpUndef":
            value = Filler.UNDEFINED
        case "OpConstantComposite":
            value = composites.construct(t, type, *operands)
        case "OpConstantCompositeReplicateEXT":
            value = composites.replicate(t, type, *operands)
        case "OpConstantOp":
            value = _computed(t, instruction)
        case _:
            raise Refusal("this instruction is not supported outside a function")
    t.define(instruction, value)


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
    if isinstance(value, Swizzled):
        return Constant(tuple([_bits(value.value)[channel] for channel in value.channels]))
    if not isinstance(value, Instr):
        raise Refusal("only numbers can be computed as constants")
    return Constant(_bits(value))


def _bits(instr: Instr) -> tuple[int, ...]:
    if isinstance(instr, Const | Undef):
        return instr.constant or (0,) * instr.components
    if isinstance(instr, Alu):
        sources = [[_bits(use.value)[channel] for channel in use.channels] for use in instr.sources]
        if instr.opcode == "bf2f":  # which nirkit has no semantics for
            return tuple([pattern << 16 for pattern in sources[0]])
        if (result := evaluate(instr.op, instr.operation_bits, sources, instr.components)) is not None:
            return result
    raise Refusal("this operation cannot be computed as a constant")

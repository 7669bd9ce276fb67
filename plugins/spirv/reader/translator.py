"""The state of a reading: what each id stands for, and the builder."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TypeAlias, cast

from nirkit import (
    Access,
    Alu,
    Builder,
    DebugInfo,
    Function,
    Instr,
    Member,
    Mode,
    Shader,
    SpecConstant,
    SpecValue,
    Swizzled,
    Type,
    Variable,
    as_signed,
    current_limits,
    over_limit,
)
from nirkit.core.values.alu_flags import ORIGIN
from nirkit.plugins.spirv.reader.binary import Instruction, Refusal, named_bits
from nirkit.plugins.spirv.reader.module import Decorations, Module
from nirkit.plugins.spirv.reader.values import (
    Constant,
    Filler,
    Operand,
    Pointer,
    SpirvType,
    Value,
    as_spec_value,
    bits_of,
    cannot_stay_open,
    is_like,
    part_of,
    refuse_open_length,
    width_of,
)
from nirkit.plugins.spirv.specialization import build_spec_value

# Called with the translator, the result's type if the instruction has one, and the operand words.
Handler: TypeAlias = Callable[..., "Value | None"]

NON_UNIFORM = frozenset({Access.NON_UNIFORM})
PRESERVE_ALL = frozenset({"preserve:sz", "preserve:inf", "preserve:nan"})
SEES_NAN = frozenset({"preserve:inf", "preserve:nan"})
_EVERYWHERE = 1  # the bit of what is defined outside any block
_UNPRINTABLE = re.compile(r"[^\w.@$<>:;()\[\]-]")


class Context:
    """What the functions of one entry point share."""

    def __init__(self, module: Module, shader: Shader) -> None:
        self.module, self.shader = module, shader
        self.types: dict[int, SpirvType] = {}
        self.definitions: dict[int, tuple[Value, SpirvType, int]] = {}  # with the bit of the defining block
        self.functions: dict[int, Function] = {}
        self.unbuilt: list[int] = []  # functions that have been called
        self.unusable: dict[int, Refusal] = {}
        self.used: set[Variable] = set()
        self.struct_names: set[str] = set()
        self.float_defaults: dict[int, frozenset[str]] = {}  # by bit size
        self.chosen: dict[int, str] = {}  # the values that the user gives to specialization constants
        self.fixes_defaults = False
        self.spec_constants: dict[int, SpecConstant] = {}  # those that stay open
        self.open_initializers: list[tuple[Pointer, Value]] = []  # of global variables; the entry point stores them
        self.heap_views: dict[Member, Type] = {}
        self.precise: list[Instr] = []
        self.unkept = set(module.unkept)
        self.offset = 0  # of the instruction at hand
        self._parts = 0

    def name_of(self, target: int | tuple[int, int]) -> str:
        """NIR's text has no quotes, so what it could not read back becomes `_`."""
        return _UNPRINTABLE.sub("_", self.module.names.get(target, ""))

    def spend(self, parts: int, in_all: int = 0) -> None:
        """Account for an aggregate before it is taken apart, since a few words can ask for a huge one.

        `in_all` counts the parts of its parts too, which will be spent in their turn.
        """
        self._parts += parts
        if (
            max(self._parts, in_all) * 4 > current_limits().instructions
        ):  # each takes some derefs, and a load or a store
            raise Refusal(over_limit("moving arrays whole would take more than {} instructions", "instructions"))


def fast_math_flags(mask: int) -> frozenset[str]:
    """SPIR-V says what is allowed, and NIR what is not."""
    allowed = set(named_bits("FPFastMathMode", mask))
    if "Fast" in allowed:
        return frozenset()
    flags = {"NSZ": "preserve:sz", "NotInf": "preserve:inf", "NotNaN": "preserve:nan"}
    flags |= dict.fromkeys(("AllowRecip", "AllowContract", "AllowReassoc", "AllowTransform"), "exact")
    return frozenset(flag for name, flag in flags.items() if name not in allowed)


class Translator:
    """Builds one function. Its methods turn an operand word into what the instruction needs, or refuse it."""

    def __init__(self, context: Context, function: Function, result_type: SpirvType | None = None) -> None:
        self.context = context
        self.b = Builder(function)
        self.result_type = result_type  # unless that is void
        self.definitions = dict(context.definitions) if function in context.shader.functions else context.definitions
        self.block_bit = self.dominators = _EVERYWHERE
        self.instruction = Instruction("", 0, 0, 0, ())
        self.decorations: Decorations = {}

    def start(self, instruction: Instruction) -> None:
        self.instruction = instruction
        self.context.offset = self.b.line = instruction.offset
        self.decorations = self.context.module.decorations_of(instruction.result)
        position = self.context.module.lines.positions.get(instruction.offset)
        self.b.debug = DebugInfo(position=f"{4 * instruction.offset:#x} {position}") if position else None

    def arithmetic_made(self) -> list[Alu]:
        """For the instruction at hand so far, without moves."""
        found, instr = [], self.b.cursor.prev
        while instr and instr.line == self.instruction.offset:
            if isinstance(instr, Alu) and not instr.is_move:
                found.append(instr)
            instr = instr.prev
        return found

    def mark_origin(self, name: str) -> None:
        """Tell the writer that the arithmetic just made is this one operation of SPIR-V's."""
        for alu in self.arithmetic_made():
            if not alu.origins:
                alu.set_flags(alu.flags | {ORIGIN + name})

    def define(self, instruction: Instruction, value: Value) -> None:
        type = self.type(instruction.type)
        if isinstance(value, Instr | Swizzled):
            if type.is_composite or (bits_of(value), width_of(value)) != (type.bits, type.components):
                raise Refusal(f"the operands give {width_of(value)} x {bits_of(value)} bits, but the type is {type}")
        elif isinstance(value, list) and not (type.is_composite and len(value) == type.length):
            raise Refusal(f"the operands give {len(value)} parts, but the type is {type}")
        self.definitions[instruction.result] = (value, type, self.block_bit)

    def follow_float_controls(self, bits: int, *more: frozenset[str]) -> None:
        """Give the floating-point instructions from here on the flags that the instruction at hand asks for."""
        flags = self.context.float_defaults.get(bits, frozenset())
        if "FPFastMathMode" in self.decorations:
            flags = fast_math_flags(self.decorations["FPFastMathMode"][0])
        if "NoContraction" in self.decorations:
            flags |= {"exact"}
        self.b.float_flags = flags.union(*more) if more else flags

    # Operands

    def type(self, id: int) -> SpirvType:
        if id not in self.context.types:
            raise Refusal(f"%{id} is no type")
        return self.context.types[id]

    def typed(self, id: int) -> tuple[Value, SpirvType]:
        if id not in self.definitions:
            raise self.context.unusable.get(id) or Refusal(f"%{id} is no value, or is not defined before this")
        value, type, block_bit = self.definitions[id]
        if not block_bit & self.dominators:
            raise Refusal(f"%{id} is not defined on every path to this")
        return value, type

    def type_of(self, id: int) -> SpirvType:
        return self.typed(id)[1]

    def value(self, id: int, expected: SpirvType) -> Value:
        value, type = self.typed(id)
        if not is_like(type, expected):
            raise Refusal(f"%{id} is {type}, where {expected} is needed")
        return value

    def numeric(self, id: int) -> Operand:
        value, type = self.typed(id)
        if not type.is_numeric:
            raise Refusal(f"%{id} is {type}, where a scalar or vector is needed")
        return value if isinstance(value, Instr | Swizzled) else self.operand(value, type)

    def scalar(self, id: int, base: str) -> Operand:
        type = self.type_of(id)
        if type.kind != "scalar" or (type.base or "").removeprefix("u") != base:
            raise Refusal(f"%{id} is {type}, where a scalar {base} is needed")
        return self.numeric(id)

    def known(self, id: int) -> int | None:
        """The value of an integer, if it is a constant."""
        value, type = self.typed(id)
        if type.kind != "scalar" or type.base == "float":
            raise Refusal(f"%{id} is {type}, where an integer is needed")
        if isinstance(value, Constant) and isinstance(number := value.values[0], int):
            return as_signed(number, type.bits) if type.base == "int" else number
        return 0 if value is Filler.NULL else None

    def literal(self, id: int) -> int:
        if (number := self.known(id)) is None:
            value = self.typed(id)[0]
            if isinstance(value, Constant):
                raise cannot_stay_open("this operand", *value.values)
            raise Refusal(f"%{id} must be a constant")
        return number

    def extent(self, id: int) -> int | SpecValue:
        """An integer that a specialization constant may give."""
        value = self.typed(id)[0]
        if self.known(id) is None and isinstance(value, Constant):
            return value.values[0]
        return self.literal(id)

    def non_uniform(self, *ids: int) -> frozenset[str]:
        """The access for something that depends on these."""
        decorations_of = self.context.module.decorations_of
        return NON_UNIFORM if any("NonUniform" in decorations_of(id) for id in ids) else frozenset()

    # Values

    def operand(self, value: Value, type: SpirvType) -> Operand:
        """A scalar or vector as an operand of NIR."""
        if isinstance(value, Instr | Swizzled):
            return value
        if value is Filler.UNDEFINED:
            return self.b.undefined(type.bits, type.components)
        scalars = value.values if isinstance(value, Constant) else (0,) * type.components
        if all(isinstance(scalar, int) for scalar in scalars):
            return self.b.const(*cast("tuple[int, ...]", scalars), bits=type.bits)
        return self.b.vec(*(build_spec_value(self.b, as_spec_value(scalar, type.bits)) for scalar in scalars))

    def parts(self, value: Value, type: SpirvType) -> list[Value]:
        refuse_open_length(type)
        if isinstance(value, Filler):
            self.context.spend(type.length)
        return value if isinstance(value, list) else [part_of(value, type, index) for index in range(type.length)]

    def resized(self, operand: Operand, bits: int, base: str | None = "uint") -> Operand:
        letter = (base or "u")[0]
        return operand if bits_of(operand) == bits else self.b.alu(f"{letter}2{letter}{bits}", operand)

    def temporary(self, name: str, type: SpirvType) -> Pointer:
        return Pointer("variable", type, Mode.FUNCTION_TEMP, self.b.function.add_local(name, type.stored))

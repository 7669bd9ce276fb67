"""One instruction of a function, given to its handler."""

from __future__ import annotations

from nirkit import Alu, AluFlag, Const, DebugInfo, Instr
from nirkit.plugins.spirv.reader import (
    arithmetic,
    calls,
    composites,
    cooperative,
    extended,
    heaps,
    images,
    intrinsics,
    matrices,
    memory,
    synchronization,
    variables,
)
from nirkit.plugins.spirv.reader.binary import Instruction, Refusal
from nirkit.plugins.spirv.reader.translator import Handler, Translator

HANDLERS: dict[str, Handler] = {
    **arithmetic.HANDLERS,
    **calls.HANDLERS,
    **composites.HANDLERS,
    **cooperative.HANDLERS,
    **extended.HANDLERS,
    **images.HANDLERS,
    **intrinsics.HANDLERS,
    **matrices.HANDLERS,
    **memory.HANDLERS,
    **heaps.HANDLERS,  # which hand on to those before what is not in a heap
    **synchronization.HANDLERS,
    "OpVariable": variables.variable,
    "OpUntypedVariableKHR": variables.untyped_variable,
}


def translate(t: Translator, instruction: Instruction) -> None:
    t.start(instruction)
    handler = HANDLERS.get(instruction.name)
    if handler is None:
        raise Refusal("this instruction is not supported here")
    if not instruction.result:
        handler(t, *instruction.operands)
        return
    type = t.type(instruction.type)
    if type.kind == "cooperative matrix" and instruction.name in cooperative.ELEMENTWISE:
        handler = cooperative.elementwise
    value = handler(t, type, *instruction.operands)
    assert value is not None
    t.define(instruction, value)
    if "RelaxedPrecision" in t.decorations:
        _relax(t.arithmetic_made())
    if "NoContraction" in t.decorations:
        t.context.precise += t.arithmetic_made()
    if instruction.result in t.context.module.names and isinstance(value, Instr) and not isinstance(value, Const):
        _name(value, t.context.name_of(instruction.result))


def _relax(made: list[Alu]) -> None:
    """Of several steps only those on floats, since the others may work on a float's bits."""
    for alu in made:
        if alu.bits == 32 and (alu.op.on_floats or alu.op.selection or len(made) == 1):
            alu.set_flags(alu.flags | {AluFlag.RELAXED_PRECISION})


def _name(value: Instr, name: str) -> None:
    """The name is printed where a swizzle is, so one that would read as a swizzle gets an underscore."""
    if name.isidentifier() and not (value.debug and value.debug.variable):
        is_like_swizzle = not name.strip("xyzw") or not name.strip("abcdefghijklmnop")
        value.debug = (value.debug or DebugInfo())._replace(variable=f"{name}_" if is_like_swizzle else name)

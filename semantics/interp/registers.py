"""The registers of `@decl_reg`."""

from __future__ import annotations

from collections.abc import Callable

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ops.evaluate import scalar_function
from nirkit.core.ops.machine_math import mask
from nirkit.semantics.interp.machine import Frame, Step
from nirkit.semantics.interp.values import Undefined, Value


def _element(instr: IntrinsicCall) -> Callable[[Frame], tuple[Instr, int] | None]:
    """Finds the element that an access names, or None if there is none such."""
    register, base, indirect = instr.source("register").value, instr.number("base"), instr.source_for("offset")
    if indirect is None:
        return lambda frame: (register, base)
    offset = indirect.value
    length = max(register.number("num_array_elems"), 1) if isinstance(register, IntrinsicCall) else 1

    def find(frame: Frame) -> tuple[Instr, int] | None:
        index = base + frame[offset][0] & mask(offset.bits)
        if index >= length:
            frame.machine.refuse(f"the index {index} is outside this register, which has {length} elements")
        unknown = frame.machine.model and type(frame[offset][0]) is Undefined
        return None if index >= length or unknown else (register, index)

    return find


def _modified(instr: IntrinsicCall, bits: int, *opcodes: str) -> Callable[[Value], Value]:
    """Applies those of the float modifiers that a register access has."""
    alu = instr.function.shader.operations.alu
    wanted = [name for name in opcodes if instr.index(f"legacy_{name}")]
    functions = [function for name in wanted if (function := scalar_function(alu[name], bits))]

    def apply(value: Value) -> Value:
        for function in functions:
            value = tuple([type(number)(function(number)) for number in value])
        return value

    return apply


def compile_register_access(instr: IntrinsicCall) -> Step:
    return _load(instr) if instr.components else _store(instr)


def _load(instr: IntrinsicCall) -> Step:
    find, modify = _element(instr), _modified(instr, instr.bits, "fabs", "fneg")

    def step(frame: Frame) -> Value:
        element = find(frame)
        value = element and frame.registers.get(element)
        return modify(value) if value else frame.machine.undefined(instr.bits, instr.components)

    return step


def _store(instr: IntrinsicCall) -> Step:
    value = instr.moved
    find, modify = _element(instr), _modified(instr, value.bits, "fsat")
    written = [instr.write_mask >> channel & 1 for channel in range(value.components)]

    def step(frame: Frame) -> Value:
        element, new = find(frame), modify(frame[value])
        if element is None:
            frame.machine.note_doubt("writes outside a register", instr.line)
        else:
            old = frame.registers.get(element) or frame.machine.undefined(value.bits, value.components)
            frame.registers[element] = tuple([a if chosen else b for chosen, a, b in zip(written, new, old)])
        return ()

    return step

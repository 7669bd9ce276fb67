"""System values: those that follow from an invocation's place in the dispatch, and those that a case gives."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from functools import partial

from nirkit.core.ir.instructions import Deref
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ops.alu import BaseType
from nirkit.core.ops.machine_math import mask
from nirkit.core.values.words import Mode
from nirkit.semantics.interface.layout import WORD_BYTES
from nirkit.semantics.interface.places import MEMORY_NAMES
from nirkit.semantics.interface.system_values import (
    CHANNELS,
    DERIVED,
    HELPER,
    OF_DISPATCH,
    input_offset,
    name_of_intrinsic,
    name_of_variable,
)
from nirkit.semantics.interp.machine import Frame, Invocation, Step
from nirkit.semantics.interp.opaque import compile_opaque
from nirkit.semantics.interp.pointers import Pointer
from nirkit.semantics.interp.values import Value


def _lanes(relation: Callable[[int, int], bool], invocation: Invocation) -> Value:
    bits = sum(relation(lane, invocation.lane) << lane for lane in range(invocation.machine.case.subgroup_size))
    return tuple(bits >> shift for shift in range(0, 128, 32))  # the reader cuts each to its size


_BUILT_IN: dict[str, Callable[[Invocation], Value]] = {
    "local_invocation_id": lambda it: it.local,
    "workgroup_id": lambda it: it.workgroup,
    "num_workgroups": lambda it: it.machine.case.workgroups,
    "workgroup_size": lambda it: it.machine.workgroup_size,
    "subgroup_size": lambda it: (it.machine.case.subgroup_size,),
    "subgroup_id": lambda it: (it.subgroup,),
    "subgroup_invocation": lambda it: (it.lane,),
    "num_subgroups": lambda it: (-(-math.prod(it.machine.workgroup_size) // it.machine.case.subgroup_size),),
    **{f"subgroup_{name}_mask": partial(_lanes, getattr(operator, name)) for name in ("eq", "ge", "gt", "le", "lt")},
}


def _channel(invocation: Invocation, base: BaseType | None, bits: int, name: str, channel: int) -> int:
    if built_in := _BUILT_IN.get(name):
        return (*built_in(invocation), 0, 0, 0)[channel]
    if derive := DERIVED.get(name):
        return int(derive(partial(_channel, invocation, base, bits), channel))
    machine, size = invocation.machine, 1 if base == "bool" else bits
    if name == HELPER:
        value = int(machine.discarded)
    elif (offset := input_offset(machine.shader.stage, name)) is not None:
        inputs = machine.buffer(MEMORY_NAMES[Mode.SHADER_IN], Mode.SHADER_IN)
        value = inputs.load(offset + channel * WORD_BYTES, size, base)
    else:
        value = machine.outside(Mode.SYSTEM, [name]).read((channel,), base, size)
    return -value if base == "bool" else value


def _value(instr: IntrinsicCall, frame: Frame, name: str, first: int, base: BaseType | None) -> Value:
    channels, ones = range(first, first + instr.components), mask(instr.bits)
    return tuple([_channel(frame.invocation, base, instr.bits, name, channel) & ones for channel in channels])


def is_computed(name: str) -> bool:
    return name in _BUILT_IN or name in OF_DISPATCH or name == HELPER


def compile_system_variable(instr: IntrinsicCall, by_name: Step) -> Step:
    """`by_name` reads the variable as the case gives it."""
    deref = instr.sources[0].value
    variable = deref.root_variable if isinstance(deref, Deref) else None
    known = variable and name_of_variable(variable)

    def step(frame: Frame) -> Value:
        place = frame[deref][0]
        if not isinstance(place, Pointer) or place.fault:
            return by_name(frame)
        name, _ = frame.machine.interface.resolve(known or frame.machine.system_names.get(place.memory, ""))
        if not (is_computed(name) or frame.machine.lays_out(name, place.memory.name)):
            return by_name(frame)
        first = 0
        for index in place.path:
            first = first * CHANNELS + (index if isinstance(index, int) else 0)
        return _value(instr, frame, name, first * (CHANNELS if place.type.components > 1 else 1), place.type.base)

    return step


def compile_system_value(instr: IntrinsicCall) -> Step:
    """A case gives one by the name of its intrinsic, without `load_`."""
    name, first = name_of_intrinsic(instr)
    base = instr.op.result.type if instr.op.result else None
    given_name = name.partition(" ")[0]
    prefix = tuple(value for value in instr.indices.values() if isinstance(value, int))
    opaque = compile_opaque(instr)

    def step(frame: Frame) -> Value:
        machine = frame.machine
        if is_computed(name) or machine.lays_out(given_name):
            return _value(instr, frame, name, first, base)
        if given_name not in machine.case.named and (instr.typed_indices or machine.environment):
            return opaque(frame)
        memory = machine.outside(Mode.SYSTEM, [given_name])
        return tuple(memory.read((*prefix, channel), base, instr.bits) for channel in range(instr.components))

    return step

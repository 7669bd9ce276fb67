"""Accesses without a deref, and the descriptors and addresses that lead to them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import cast

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.value_types import ValueTypes, type_written
from nirkit.core.ops.alu import BaseType
from nirkit.core.ops.intrinsic import PREAMBLE, SCRATCH, STACK
from nirkit.core.ops.machine_math import mask
from nirkit.core.values.words import Mode
from nirkit.semantics.interface.descriptors import (
    ELEMENT_SHIFT,
    SET_SHIFT,
    TABLE_SHIFT,
    address_of,
    buffer_of,
    descriptor_of,
    element_name,
    handle_of,
)
from nirkit.semantics.interface.places import Lowered
from nirkit.semantics.interp.atomics import atomic_operands, atomic_update
from nirkit.semantics.interp.byte_memory import ByteMemory
from nirkit.semantics.interp.machine import Frame, Step
from nirkit.semantics.interp.values import Undefined, Value, any_undefined, marked_undefined

_OWN_MODES = (Mode.SHARED, SCRATCH, STACK, PREAMBLE)


def used_as(instr: Instr) -> BaseType | None:
    """What kind of number to make up for a load."""
    types = instr.function.analysis(ValueTypes).of(instr)
    if "float" in types:
        return "float" if len(types) == 1 or type_written(instr) == "float" else None
    return "uint" if types else None


def _resource_index(instr: IntrinsicCall) -> Step:
    handle = (instr.number("desc_set") << SET_SHIFT) + instr.number("binding")

    def step(frame: Frame) -> Value:
        element = frame[instr.sources[0].value]
        descriptor = descriptor_of(handle + (element[0] << ELEMENT_SHIFT), instr.bits, instr.components)
        return marked_undefined(descriptor) if any_undefined(element) else descriptor

    return step


def _reindex(instr: IntrinsicCall) -> Step:
    channel, shift = int(instr.components > 2), ELEMENT_SHIFT + 32 * (instr.bits == 64)

    def step(frame: Frame) -> Value:
        old, delta = frame.sources(instr)
        new = (*old[:channel], old[channel] + (delta[0] << shift) & mask(instr.bits), *old[channel + 1 :])
        return marked_undefined(new) if any_undefined(old, delta) else new

    return step


def _load_descriptor(instr: IntrinsicCall) -> Step:
    index = instr.sources[0].value
    if index.shape == instr.shape:
        return lambda frame: frame[index]
    return lambda frame: descriptor_of(handle_of(frame[index][:-1] or frame[index]), instr.bits, instr.components)


def _descriptor_table(instr: IntrinsicCall) -> Step:
    return lambda frame: (frame[instr.sources[0].value][0] << TABLE_SHIFT,)


def _locator(access: Lowered) -> Callable[[Frame], tuple[ByteMemory, int, bool]]:
    """Finds the memory and the offset, and whether they are defined."""
    mode, name, resource, address, vertex, offset, scale, start, _ = access
    place = [value for value in (resource, address, vertex, offset) if value]

    def locate(frame: Frame) -> tuple[ByteMemory, int, bool]:
        machine = frame.machine
        is_defined = not any_undefined(*[frame[value] for value in place])
        distance = start + frame[offset][0] * scale if offset else start
        if address:
            words = sum(word << 32 * n for n, word in enumerate(frame[address]))
            return *machine.at_address(words + distance & mask(64)), is_defined
        if resource:
            memory, shift = machine.bound(buffer_of(frame[resource], resource.bits), mode)
        elif mode in _OWN_MODES:
            memories = frame.invocation.shared if mode == Mode.SHARED else frame.invocation.private
            if name not in memories:
                memories[name] = ByteMemory(name, mode, machine.unwritten)
            memory, shift = cast(ByteMemory, memories[name]), 0
        else:
            memory, shift = machine.buffer(element_name(name, frame[vertex][0]) if vertex else name, mode), 0
        return memory, distance + shift & mask(32), is_defined

    return locate


def _may_write(instr: IntrinsicCall, frame: Frame, memory: ByteMemory, is_defined: bool) -> bool:
    if not is_defined:
        frame.machine.note_doubt("writes to an undefined address", instr.line)
    return not (frame.machine.discarded and memory.observed)


def _load(instr: IntrinsicCall, access: Lowered) -> Step:
    locate, bits, hint = _locator(access), instr.bits, used_as(instr)
    offsets = [channel * access.spacing for channel in range(instr.components)]
    is_flag = type_written(instr) == "bool"

    def step(frame: Frame) -> Value:
        memory, start, is_defined = locate(frame)
        value = tuple([memory.load(start + offset, 1 if is_flag else bits, hint) for offset in offsets])
        if is_flag:
            value = tuple([type(flag)(flag * mask(bits)) for flag in value])
        return value if is_defined else marked_undefined(value)

    return step


def _store(instr: IntrinsicCall, access: Lowered) -> Step:
    locate, value, kind = _locator(access), instr.moved, instr.typed_indices.get("src_type")
    channels = [channel for channel in range(value.components) if instr.write_mask >> channel & 1]
    base = getattr(kind, "base", None) or type_written(value)

    def step(frame: Frame) -> Value:
        memory, start, is_defined = locate(frame)
        if _may_write(instr, frame, memory, is_defined):
            for channel in channels:
                memory.store(start + channel * access.spacing, frame[value][channel], value.bits, instr.line, base)
        return ()

    return step


def _atomic(instr: IntrinsicCall, access: Lowered) -> Step:
    locate, update, operands = _locator(access), atomic_update(instr), atomic_operands(instr)
    offsets = [channel * access.spacing for channel in range(instr.components)]
    hint: BaseType = "float" if instr.index("atomic_op").on_floats else "uint"

    def step(frame: Frame) -> Value:
        memory, start, is_defined = locate(frame)
        old = tuple([memory.load(start + offset, instr.bits, hint) for offset in offsets])
        if _may_write(instr, frame, memory, is_defined):
            for offset, *numbers in zip(offsets, old, *[frame[operand] for operand in operands]):
                memory.store(start + offset, update(*numbers), instr.bits, instr.line, hint)
        return old

    return step


def compile_access(instr: IntrinsicCall, access: Lowered) -> Step:
    assert instr.access_shape
    return {"load": _load, "store": _store, "atomic": _atomic}[instr.access_shape.kind](instr, access)


def _size(mode: str, instr: IntrinsicCall) -> Step:
    index = instr.sources[0].value

    def step(frame: Frame) -> Value:
        size = frame.machine.size_of(frame.machine.bound(buffer_of(frame[index], index.bits), mode)[0])
        return (Undefined(size) if any_undefined(frame[index]) else size,)

    return step


def _buffer_address(instr: IntrinsicCall) -> Step:
    def step(frame: Frame) -> Value:
        descriptor, *offset = frame.sources(instr)
        address = address_of(handle_of(descriptor)) + (offset[0][0] if offset else 0)
        return (address,) if instr.bits == 64 else (address & mask(32), address >> 32)[: instr.components]

    return step


DESCRIPTORS: dict[str, Callable[[IntrinsicCall], Step]] = {
    "vulkan_resource_index": _resource_index,
    "vulkan_resource_reindex": _reindex,
    "load_vulkan_descriptor": _load_descriptor,
    "load_const_buf_base_addr_lvp": _descriptor_table,
    "get_ssbo_size": partial(_size, Mode.SSBO),
    "get_buffer_size": partial(_size, Mode.SSBO),
    "get_ubo_size": partial(_size, Mode.UBO),
    "load_ssbo_address": _buffer_address,
}

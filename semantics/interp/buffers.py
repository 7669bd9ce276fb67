"""Memory that is addressed in bytes, and the descriptors and addresses that lead to it.

A binding is packed into one word, its handle, in which a plain number N means binding N of set 0.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import cast

from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ops.machine_math import mask
from nirkit.semantics.interp.atomics import atomic_update, operand_count
from nirkit.semantics.interp.machine import Frame, Machine, Step
from nirkit.semantics.interp.memory import ByteMemory
from nirkit.semantics.interp.values import Trap, Value, any_undefined, digest, marked_undefined

_SET_SHIFT, _ELEMENT_SHIFT = 12, 18
_BOUND = 0x4B << 56  # the top byte of the address of a bound buffer; its handle and an offset follow

# From the sources that say where, to the memory and the offset.
Locate = Callable[[IntrinsicCall, Frame, list[Value]], tuple[ByteMemory, int]]


def _binding_name(handle: int) -> str:
    element, rest = divmod(handle, 1 << _ELEMENT_SHIFT)
    return "{}.{}".format(*divmod(rest, 1 << _SET_SHIFT)) + (f"[{element}]" if element else "")


def _handle(descriptor: Value) -> int:
    return (descriptor[0] << _SET_SHIFT) + descriptor[1] if len(descriptor) > 1 else descriptor[0]


def _address(handle: int) -> int:
    return _BOUND | (handle & mask(24)) << 32


def buffer_name(value: Value, bits: int, mode: str) -> str:
    """What a case calls the memory that a cast of this descriptor or address points at."""
    if bits == 64 or len(value) == 4:
        address = value[0] if bits == 64 else (value[0] | value[1] << 32) + value[3]
        if address >> 56 != _BOUND >> 56:
            return f"{address:#x}"
        handle, offset = address >> 32 & mask(24), address & mask(32)
    elif mode in ("ssbo", "ubo"):
        handle, offset = _handle(value[:-1] or value), value[-1] * (len(value) > 1)
    else:
        return f"{mode} {value[0]:#x}"
    return _binding_name(handle) + (f"+{offset}" if offset else "")


def _descriptor(instr: IntrinsicCall, handle: int) -> Value:
    """A descriptor in whichever of Mesa's address formats has the instruction's shape."""
    if instr.bits == 64:
        return (_address(handle), 0, 0, 0)[: instr.components]
    if instr.components == 3:
        desc_set = handle >> _SET_SHIFT & mask(_ELEMENT_SHIFT - _SET_SHIFT)
        return (desc_set, handle - (desc_set << _SET_SHIFT) & mask(32), 0)
    if instr.components == 4:
        return (0, _address(handle) >> 32, mask(32), 0)
    return (handle & mask(32), 0)[: instr.components]


def _resource_index(instr: IntrinsicCall) -> Step:
    handle = (instr.number("desc_set") << _SET_SHIFT) + instr.number("binding")

    def step(frame: Frame) -> Value:
        element = frame[instr.sources[0].value]
        descriptor = _descriptor(instr, handle + (element[0] << _ELEMENT_SHIFT))
        return marked_undefined(descriptor) if any_undefined(element) else descriptor

    return step


def _reindex(instr: IntrinsicCall) -> Step:
    channel, shift = int(instr.components > 2), _ELEMENT_SHIFT + 32 * (instr.bits == 64)

    def step(frame: Frame) -> Value:
        old, delta = frame.sources(instr)
        new = (*old[:channel], old[channel] + (delta[0] << shift) & mask(instr.bits), *old[channel + 1 :])
        return marked_undefined(new) if any_undefined(old, delta) else new

    return step


def _load_descriptor(instr: IntrinsicCall) -> Step:
    index = instr.sources[0].value
    if index.shape == instr.shape:
        return lambda frame: frame[index]
    return lambda frame: _descriptor(instr, _handle(frame[index][:-1] or frame[index]))


def _bound(machine: Machine, descriptor: Value, mode: str) -> ByteMemory:
    name = _binding_name(_handle(descriptor))
    # OpenGL numbers its uniform buffers apart from its storage buffers.
    own = f"ubo {name}"
    if mode == "ubo" and (own in machine.case.buffers or (machine.model and name not in machine.case.buffers)):
        name = own
    return machine.buffer(name, mode)


def _in_buffer(mode: str, instr: IntrinsicCall, frame: Frame, place: list[Value]) -> tuple[ByteMemory, int]:
    offset = place[1][0] << instr.number("offset_shift")
    if instr.opcode == "load_ubo_vec4":
        offset = (offset + instr.number("base")) * 16 + instr.number("component") * instr.bits // 8
    return _bound(frame.machine, place[0], mode), offset


def _in_block(name: str, mode: str, instr: IntrinsicCall, frame: Frame, place: list[Value]) -> tuple[ByteMemory, int]:
    return frame.machine.buffer(name, mode), place[0][0] + instr.number("base") & mask(32)


def _in_own(name: str, instr: IntrinsicCall, frame: Frame, place: list[Value]) -> tuple[ByteMemory, int]:
    memories = frame.invocation.shared if name == "shared" else frame.invocation.private
    if name not in memories:
        memories[name] = ByteMemory(name, name, frame.machine.unwritten)
    offset = place[0][0] if place else 0
    return cast(ByteMemory, memories[name]), offset + instr.number("base") & mask(32)


def _in_preamble(instr: IntrinsicCall, frame: Frame, place: list[Value]) -> tuple[ByteMemory, int]:
    """Drivers count these slots in different units, so each gets room for the widest value."""
    memory, slot = _in_own("preamble", instr, frame, place)
    return memory, slot * 128


def _at_address(instr: IntrinsicCall, frame: Frame, place: list[Value]) -> tuple[ByteMemory, int]:
    machine = frame.machine
    address = sum(word << 32 * n for n, word in enumerate(place[0])) + instr.number("base")
    address = address + (place[1][0] << instr.number("offset_shift") if len(place) > 1 else 0) & mask(64)
    for name, given in machine.case.buffers.items():
        if given.address is not None and 0 <= address - given.address < len(given.data):
            return machine.buffer(name, "global"), address - given.address
    if address >> 56 == _BOUND >> 56:
        return machine.buffer(_binding_name(address >> 32 & mask(24)), "global"), address & mask(32)
    if machine.model is None:
        raise Trap(f'no buffer of the case has an "address" and a size that take in {address:#x}')
    return machine.buffer("global", "global"), address


def _stride(bits: int) -> int:
    return bits // 8 or 4


def _load(locate: Locate, instr: IntrinsicCall) -> Step:
    offsets = [channel * _stride(instr.bits) for channel in range(instr.components)]

    def step(frame: Frame) -> Value:
        place = frame.sources(instr)
        memory, start = locate(instr, frame, place)
        value = tuple([memory.load(start + offset, instr.bits) for offset in offsets])
        return marked_undefined(value) if any_undefined(*place) else value

    return step


def _may_write(instr: IntrinsicCall, machine: Machine, memory: ByteMemory, place: list[Value]) -> bool:
    if any_undefined(*place):
        machine.note_doubt("writes to an undefined address", instr.line)
    return not (machine.discarded and memory.observed)


def _store(locate: Locate, instr: IntrinsicCall) -> Step:
    bits, channels = instr.sources[0].value.bits, range(instr.sources[0].value.components)
    offsets = [(channel, channel * _stride(bits)) for channel in channels if instr.write_mask >> channel & 1]

    def step(frame: Frame) -> Value:
        value, *place = frame.sources(instr)
        memory, start = locate(instr, frame, place)
        if _may_write(instr, frame.machine, memory, place):
            for channel, offset in offsets:
                memory.store(start + offset, value[channel], bits, instr.line)
        return ()

    return step


def _atomic(locate: Locate, instr: IntrinsicCall) -> Step:
    update, count, stride = atomic_update(instr), operand_count(instr), _stride(instr.bits)

    def step(frame: Frame) -> Value:
        sources = frame.sources(instr)
        memory, start = locate(instr, frame, sources[:-count])
        old = tuple([memory.load(start + channel * stride, instr.bits) for channel in range(instr.components)])
        if _may_write(instr, frame.machine, memory, sources[:-count]):
            for channel, operands in enumerate(zip(old, *sources[-count:])):
                memory.store(start + channel * stride, update(*operands), instr.bits, instr.line)
        return old

    return step


def _size(mode: str, instr: IntrinsicCall) -> Step:
    def step(frame: Frame) -> Value:
        memory, model = _bound(frame.machine, frame[instr.sources[0].value], mode), frame.machine.model
        return (16 * (1 + digest(model.seed, memory.name) % 16) if memory.size is None and model else memory.size or 0,)

    return step


def _buffer_address(instr: IntrinsicCall) -> Step:
    def step(frame: Frame) -> Value:
        descriptor, *offset = frame.sources(instr)
        address = _address(_handle(descriptor)) + (offset[0][0] if offset else 0)
        return (address,) if instr.bits == 64 else (address & mask(32), address >> 32)[: instr.components]

    return step


def _accesses(space: str, locate: Locate, suffix: str = "") -> dict[str, Callable[[IntrinsicCall], Step]]:
    return {
        f"load_{space}{suffix}": partial(_load, locate),
        f"store_{space}{suffix}": partial(_store, locate),
        f"{space}_atomic{suffix}": partial(_atomic, locate),
        f"{space}_atomic_swap{suffix}": partial(_atomic, locate),
    }


BUFFERS: dict[str, Callable[[IntrinsicCall], Step]] = {
    "vulkan_resource_index": _resource_index,
    "vulkan_resource_reindex": _reindex,
    "load_vulkan_descriptor": _load_descriptor,
    "get_ssbo_size": partial(_size, "ssbo"),
    "get_buffer_size": partial(_size, "ssbo"),
    "get_ubo_size": partial(_size, "ubo"),
    "load_ssbo_address": _buffer_address,
    "load_ubo": partial(_load, partial(_in_buffer, "ubo")),
    "load_ubo_vec4": partial(_load, partial(_in_buffer, "ubo")),
    "load_push_constant": partial(_load, partial(_in_block, "push_constants", "push_const")),
    "load_kernel_input": partial(_load, partial(_in_block, "kernel_input", "uniform")),
    "load_constant": partial(_load, partial(_in_block, "constant_data", "constant")),
    **_accesses("ssbo", partial(_in_buffer, "ssbo")),
    **_accesses("task_payload", partial(_in_block, "task_payload", "task_payload")),
    **_accesses("shared", partial(_in_own, "shared")),
    **_accesses("scratch", partial(_in_own, "scratch")),
    **_accesses("stack", partial(_in_own, "stack")),
    **_accesses("preamble", _in_preamble),
    **_accesses("global", _at_address),
    **_accesses("global", _at_address, "_2x32"),
    **_accesses("global", _at_address, "_offset"),
    **{f"load_global_{kind}": partial(_load, _at_address) for kind in ("constant", "constant_offset")},
}

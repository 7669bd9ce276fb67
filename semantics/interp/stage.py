"""What belongs to a stage of the pipeline: inputs and outputs by slot, interpolation, discards and emitted vertices."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.value_types import type_written
from nirkit.core.numbers import as_float, pattern_of
from nirkit.core.ops.intrinsic import COVERAGE
from nirkit.core.ops.machine_math import mask
from nirkit.core.values.slots import IoFlag
from nirkit.core.values.words import Mode
from nirkit.semantics.interface.descriptors import element_name
from nirkit.semantics.interface.places import MEMORY_NAMES, PER_VERTEX, Lowered
from nirkit.semantics.interp.buffers import compile_access
from nirkit.semantics.interp.machine import Effect, Frame, Step
from nirkit.semantics.interp.memory import Memory, Write
from nirkit.semantics.interp.opaque import compile_opaque
from nirkit.semantics.interp.pointers import LaidOut
from nirkit.semantics.interp.system_values import compile_system_value
from nirkit.semantics.interp.values import Path, Undefined, Value, any_undefined, marked_undefined
from nirkit.semantics.interp.variables import compile_load, pointer_in

_VARIANTS = (IoFlag.DUAL_SOURCE, IoFlag.HIGH_16BITS, IoFlag.HIGH_DVEC2)


class Halt(Exception):
    """Ends the invocation."""


def _slot_name(instr: IntrinsicCall, mode: str, offset: int) -> str:
    semantics = instr.io_semantics
    if semantics is None:
        return f"{'uniform' if mode == Mode.UNIFORM else 'slot'} {instr.number('base') + offset}"
    slot = semantics.slot
    name = f"{slot}+{offset}" if offset and slot.number is None else str(slot + offset)
    return " ".join([name, *(flag for flag in _VARIANTS if flag in semantics.flags)])


def _named_slot(instr: IntrinsicCall, access: Lowered, frame: Frame) -> tuple[Memory, Path, bool]:
    """The memory of an input or output that goes by its slot's name, the path of any vertex, and if it is defined."""
    machine, mode = frame.machine, access.mode
    *vertex, offset = (frame[value][0] for value in (access.vertex, access.offset) if value)
    names = [_slot_name(instr, mode, offset), *([instr.comment] if instr.comment and not offset else [])]
    memory = machine.outside(mode, names, machine.unwritten if mode == Mode.SHADER_OUT else None)
    return memory, tuple(vertex), not any_undefined((*vertex, offset))


def _load_named(instr: IntrinsicCall, access: Lowered, frame: Frame) -> Value:
    base, first = type_written(instr), instr.number("component")
    memory, path, is_defined = _named_slot(instr, access, frame)
    value = tuple(memory.read((*path, first + n), base, instr.bits) for n in range(instr.components))
    return value if is_defined else marked_undefined(value)


def _store_named(instr: IntrinsicCall, access: Lowered, frame: Frame) -> Value:
    base, first = getattr(instr.index("src_type"), "base", None), instr.number("component")
    memory, path, is_defined = _named_slot(instr, access, frame)
    if not is_defined:
        frame.machine.note_doubt("writes to an undefined output", instr.line)
    for channel, pattern in enumerate(frame[instr.moved]):
        if instr.write_mask >> channel & 1:
            memory.write((*path, first + channel), pattern, base, instr.moved.bits, instr.line)
    return ()


def compile_slot_access(instr: IntrinsicCall, access: Lowered) -> Step:
    """An input, an output or a uniform that is in no block."""
    by_name = partial(_load_named if instr.components else _store_named, instr, access)
    if access.mode == Mode.UNIFORM:
        return by_name
    by_place, weights = compile_access(instr, access), instr.source_for("barycentrics")
    name = _slot_name(instr, access.mode, 0)

    def step(frame: Frame) -> Value:
        if not frame.machine.lays_out(name, instr.comment):
            return by_name(frame)
        return _shifted(by_place(frame), frame[weights.value], instr.bits) if weights else by_place(frame)

    return step


# A case gives an input one value for the whole primitive. In a comparison it varies with an offset from the centre.


def _shifted(value: Value, offset: Value, bits: int) -> Value:
    change = sum(as_float(pattern, 32) * slope for pattern, slope in zip(offset, (0.25, 0.125)))
    return tuple([type(old)(pattern_of(as_float(old, bits) + change, bits)) for old in value]) if change else value


def _sample_offset(sample: Value) -> Value:
    return (pattern_of(sample[0] % 16 / 32, 32), 0)


_OFFSETS: dict[str, Callable[..., Value]] = {"offset": lambda offset: offset, "sample": _sample_offset}


def _weights(where: str, instr: IntrinsicCall) -> Step:
    made_up = compile_opaque(instr) if instr.sources else compile_system_value(instr)

    def step(frame: Frame) -> Value:
        machine = frame.machine
        if not machine.case.interface and (machine.model or machine.environment or machine.case.named.get(where)):
            return made_up(frame)
        return _OFFSETS[instr.op.sources[0].name](*frame.sources(instr)) if instr.sources else (0, 0)

    return step


def _interpolate(where: str, instr: IntrinsicCall) -> Step:
    load, opaque = compile_load(instr), compile_opaque(instr)

    def step(frame: Frame) -> Value:
        machine, place = frame.machine, pointer_in(frame, instr.sources[0].value)
        if not isinstance(place, LaidOut) or place.fault:
            return opaque(frame) if machine.model else load(frame)
        if where == "vertex":
            name = element_name(PER_VERTEX + MEMORY_NAMES[Mode.SHADER_IN], frame.sources(instr)[1][0])
            memory = machine.buffer(name, Mode.SHADER_IN)
            offsets = (place.offset + n * place.shape.spacing for n in range(instr.components))
            return tuple([memory.load(offset, instr.bits, place.type.base) for offset in offsets])
        offset = _OFFSETS[where](frame.sources(instr)[1]) if where in _OFFSETS else ()
        return _shifted(load(frame), offset, instr.bits)

    return step


def compile_discard(instr: IntrinsicCall) -> Step:
    def step(frame: Frame) -> Value:
        machine, condition = frame.machine, frame[instr.sources[0].value] if instr.sources else (1,)
        if any_undefined(condition):
            machine.note_doubt("discards on an undefined condition", instr.line)
        if not condition[0]:
            return ()
        if not machine.discarded:
            machine.effects.append(Effect("discard", instr.line, {}))
            machine.epochs[COVERAGE] += 1
        machine.discarded = True
        if instr.op.ends == "terminate":
            raise Halt
        return ()

    return step


def _emit(name: str, instr: IntrinsicCall) -> Step:
    """A vertex takes the outputs as they are, and leaves them undefined."""
    stream = instr.number("stream_id")
    title = f"@{name}" + f" (stream_id={stream})" * (stream > 0)
    operands = instr.sources if name == instr.opcode else []  # a counter only repeats what the effects so far tell

    def step(frame: Frame) -> Value:
        values = {
            f"source {n}": Write(frame[use.value][0], Undefined(), None, use.value.bits, instr.line)
            for n, use in enumerate(operands)
        }
        for memory in frame.machine.outputs() if name == "emit_vertex" else ():
            values |= memory.take_all()
        frame.machine.effects.append(Effect(title, instr.line, values))
        return ()

    return step


STAGE: dict[str, Callable[[IntrinsicCall], Step]] = {
    **{
        f"{name}{form}": partial(_emit, name)
        for name in ("emit_vertex", "end_primitive")
        for form in ("", "_with_counter")
    },
    "set_vertex_and_primitive_count": partial(_emit, "set_vertex_and_primitive_count"),
    **{
        f"interp_deref_at_{where}": partial(_interpolate, where) for where in ("centroid", "sample", "offset", "vertex")
    },
    **{
        f"load_barycentric_{where}": partial(_weights, f"barycentric_{where}")
        for where in ("pixel", "centroid", "sample", "at_sample", "at_offset")
    },
    "is_helper_invocation": lambda instr: lambda frame: (mask(instr.bits) * frame.machine.discarded,),
    "nop": lambda instr: lambda frame: (),
}

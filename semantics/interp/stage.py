"""How a shader meets the pipeline: system values, inputs and outputs by slot, discards and emitted vertices."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from functools import partial

from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.value_types import type_written
from nirkit.core.ir.variable import Variable
from nirkit.core.ops.alu import BaseType
from nirkit.core.ops.intrinsic import COVERAGE
from nirkit.core.ops.machine_math import mask
from nirkit.semantics.interp.machine import Effect, Frame, Invocation, Step, is_output
from nirkit.semantics.interp.memory import Memory, Write
from nirkit.semantics.interp.opaque import compile_opaque
from nirkit.semantics.interp.values import Path, Undefined, Value, any_undefined, marked_undefined

Builtin = Callable[[Invocation], Value]


class Halt(Exception):
    """Ends the invocation."""


def _linear(position: Value, extent: Value) -> Value:
    return (position[0] + extent[0] * (position[1] + extent[1] * position[2]),)


def _global_size(invocation: Invocation) -> Value:
    machine = invocation.machine
    return tuple(count * size for count, size in zip(machine.case.workgroups, machine.workgroup_size))


def _lanes(relation: Callable[[int, int], bool], invocation: Invocation) -> Value:
    bits = sum(relation(lane, invocation.lane) << lane for lane in range(invocation.machine.case.subgroup_size))
    return tuple(bits >> shift for shift in range(0, 128, 32))  # the reader cuts each to its size


# By name in lower case without underscores, which is what all releases and GLSL have in common.
_BUILTINS: dict[str, Builtin] = {
    "localinvocationid": lambda it: it.local,
    "localinvocationindex": lambda it: (it.index,),
    "globalinvocationid": lambda it: it.id,
    "globalinvocationidzerobase": lambda it: it.id,
    "globalinvocationindex": lambda it: _linear(it.id, _global_size(it)),
    "workgroupid": lambda it: it.workgroup,
    "workgroupidzerobase": lambda it: it.workgroup,
    "workgroupindex": lambda it: _linear(it.workgroup, it.machine.case.workgroups),
    "baseworkgroupid": lambda it: (0, 0, 0),
    "baseglobalinvocationid": lambda it: (0, 0, 0),
    "numworkgroups": lambda it: it.machine.case.workgroups,
    "workgroupsize": lambda it: it.machine.workgroup_size,
    "localgroupsize": lambda it: it.machine.workgroup_size,
    "globalsize": _global_size,
    "globalgroupsize": _global_size,
    "subgroupsize": lambda it: (it.machine.case.subgroup_size,),
    "subgroupid": lambda it: (it.subgroup,),
    "subgroupinvocation": lambda it: (it.lane,),
    "subgroupinvocationid": lambda it: (it.lane,),
    "numsubgroups": lambda it: (-(-math.prod(it.machine.workgroup_size) // it.machine.case.subgroup_size),),
    **{f"subgroup{name}mask": partial(_lanes, getattr(int, f"__{name}__")) for name in ("eq", "ge", "gt", "le", "lt")},
}
_PREFIX = re.compile(r"^(SYSTEM_VALUE_|gl_|load_)|(ARB|KHR)$")
_FLOAT_VALUES = re.compile(
    r"coord(?!$)|(frag|point|line|tess)_coord|_pos|level|color|viewport|ray_(t_|obj|world)|width"
)
_SLOT = re.compile(r"location=(\S+)")
_SLOT_VARIANT = re.compile(r"high_16bits|high_dvec2|dualsrc")


def _builtin(name: str) -> Builtin | None:
    return _BUILTINS.get(_PREFIX.sub("", name).replace("_", "").lower())


def builtin_variable(variable: Variable) -> Builtin | None:
    """How to compute a variable that follows from an invocation's place in the dispatch."""
    return _builtin(variable.location or "") or _builtin(variable.name) if variable.mode == "system" else None


def compile_system_value(instr: IntrinsicCall) -> Step:
    """One that does not follow from the dispatch is an input, named as its intrinsic is without `load_`."""
    ones, name = mask(instr.bits), instr.opcode.removeprefix("load_")
    if builtin := _builtin(instr.opcode):
        return lambda frame: tuple([number & ones for number in builtin(frame.invocation)[: instr.components]])
    base: BaseType | None = "float" if _FLOAT_VALUES.search(name) and name != "pixel_coord" else None
    base = "bool" if instr.op.result and 1 in instr.op.result.bits else base
    prefix = tuple(value for value in instr.indices.values() if isinstance(value, int))
    opaque = compile_opaque(instr)

    def step(frame: Frame) -> Value:
        machine = frame.machine
        if name not in machine.case.named:
            if name.startswith("barycentric") and not machine.model:  # inputs are the same all over a primitive
                return (0,) * instr.components
            if instr.indices or machine.environment:
                return opaque(frame)
        memory = machine.outside("system", [name])
        return tuple(memory.read((*prefix, channel), base, instr.bits) for channel in range(instr.components))

    return step


def _slot(instr: IntrinsicCall, mode: str) -> Callable[[Frame, list[Value]], tuple[Memory, Path]]:
    """Finds an input or output, from the sources that give a vertex, if any, and an offset in slots."""
    semantics = str(instr.indices.get("io_semantics", ""))
    found = _SLOT.search(semantics)
    stem = found[1] if found else f"{'uniform' if mode == 'uniform' else 'slot'} {instr.number('base')}"
    variant = "".join(f" {word}" for word in _SLOT_VARIANT.findall(semantics))
    letters = stem.rstrip("0123456789")

    def find(frame: Frame, place: list[Value]) -> tuple[Memory, Path]:
        *vertex, offset = (source[0] for source in place)
        name = (
            f"{letters}{int(stem[len(letters) :]) + offset}" if letters != stem else stem + f"+{offset}" * (offset > 0)
        )
        machine = frame.machine
        names = [name + variant, *([instr.comment] if instr.comment and not offset else [])]
        return machine.outside(mode, names, machine.unwritten if is_output(mode) else None), tuple(vertex)

    return find


def _load_slot(mode: str, instr: IntrinsicCall) -> Step:
    find, base, first = _slot(instr, mode), type_written(instr), instr.number("component")
    interpolated = instr.opcode == "load_interpolated_input"

    def step(frame: Frame) -> Value:
        place = frame.sources(instr)[interpolated:]
        memory, path = find(frame, place)
        value = tuple(memory.read((*path, first + n), base, instr.bits) for n in range(instr.components))
        return marked_undefined(value) if any_undefined(*place) else value

    return step


def _store_slot(instr: IntrinsicCall) -> Step:
    find, first, bits = _slot(instr, "shader_out"), instr.number("component"), instr.sources[0].value.bits
    kinds: tuple[BaseType, ...] = ("float", "int", "bool")
    base = next((kind for kind in kinds if str(instr.indices.get("src_type")).startswith(kind)), None)

    def step(frame: Frame) -> Value:
        value, *place = frame.sources(instr)
        if any_undefined(*place):
            frame.machine.note_doubt("writes to an undefined output", instr.line)
        memory, path = find(frame, place)
        for channel, pattern in enumerate(value):
            if instr.write_mask >> channel & 1:
                memory.write((*path, first + channel), pattern, base, bits, instr.line)
        return ()

    return step


def _discard(instr: IntrinsicCall) -> Step:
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
        if not instr.opcode.startswith("demote"):
            raise Halt
        return ()

    return step


def _is_helper(instr: IntrinsicCall) -> Step:
    return lambda frame: (mask(instr.bits) * frame.machine.discarded,)


def _emit(instr: IntrinsicCall) -> Step:
    """A vertex takes the outputs as they are, and leaves them undefined."""
    stream = instr.number("stream_id")
    name = f"@{instr.opcode}" + f" (stream_id={stream})" * (stream > 0)
    emits = instr.opcode.startswith("emit_vertex")

    def step(frame: Frame) -> Value:
        values = {
            f"source {n}": Write(frame[use.value][0], Undefined(), None, use.value.bits, instr.line)
            for n, use in enumerate(instr.sources)
        }
        for memory in frame.machine.outputs() if emits else ():
            memory.unseen = {}
            for path, write in memory.writes.items():
                values[memory.place(path)] = write._replace(value=memory.cells[path], prior=Undefined())
                memory.cells[path] = Undefined(memory.cells[path])
        frame.machine.effects.append(Effect(name, instr.line, values))
        return ()

    return step


_INPUTS = ("input", "per_vertex_input", "per_primitive_input", "input_vertex", "interpolated_input")
_OUTPUTS = ("output", "per_vertex_output", "per_view_output", "per_primitive_output")
_EMISSIONS = ("emit_vertex", "end_primitive")

STAGE: dict[str, Callable[[IntrinsicCall], Step]] = {
    **{f"load_{name}": partial(_load_slot, "shader_in") for name in _INPUTS},
    **{f"load_{name}": partial(_load_slot, "shader_out") for name in _OUTPUTS},
    **{f"store_{name}": _store_slot for name in _OUTPUTS},
    "load_uniform": partial(_load_slot, "uniform"),
    **{f"{name}{suffix}": _discard for name in ("discard", "terminate", "demote") for suffix in ("", "_if")},
    **{f"{name}{suffix}": _emit for name in _EMISSIONS for suffix in ("", "_with_counter")},
    "set_vertex_and_primitive_count": _emit,
    "is_helper_invocation": _is_helper,
    "load_helper_invocation": _is_helper,
    "nop": lambda instr: lambda frame: (),
}

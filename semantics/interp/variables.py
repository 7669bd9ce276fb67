"""Derefs and what goes through them, and parameters."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Deref
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.types import Type, type_named
from nirkit.core.numbers import as_signed
from nirkit.core.ops.machine_math import mask
from nirkit.core.values.words import Mode
from nirkit.semantics.interface.descriptors import target_of
from nirkit.semantics.interface.layout import Measure
from nirkit.semantics.interface.places import BUFFER_MODES, GLOBAL, in_mode
from nirkit.semantics.interp.atomics import atomic_operands, atomic_update
from nirkit.semantics.interp.buffers import used_as
from nirkit.semantics.interp.machine import PRIVATE_MODES, Frame, Machine, Step
from nirkit.semantics.interp.memory import Memory, Structs, json_at, members_of, missing_origin, modelled_origin
from nirkit.semantics.interp.opaque import compile_opaque
from nirkit.semantics.interp.pointers import LaidOut, Pointer, laid_out, pointer
from nirkit.semantics.interp.system_values import compile_system_variable
from nirkit.semantics.interp.values import Undefined, Value, marked_undefined

_UNKNOWN_PART = ("*", type_named("uint"))  # stands for the members of a struct that no deref names


def compile_deref(instr: Deref) -> Step:
    padding, ones = (0,) * (instr.components - 1), mask(instr.bits)
    if variable := instr.variable:
        return lambda frame: (frame.variable(variable, instr.bits), *padding)
    if instr.kind == "cast":
        return lambda frame: _cast(instr, frame[instr.sources[0].value], frame.machine)
    parent, index = instr.sources[0].value, instr.index
    fixed: int | str = instr.member or instr.literal or 0
    if any(step.kind == "wildcard" for step in instr.path()):  # only a copy follows one, and finds its own way
        return lambda frame: frame[parent]

    def step(frame: Frame) -> Value:
        outer, rest = pointer_in(frame, parent), frame[parent][1:]
        inner = _inner(instr, outer, frame[index][0] if index else fixed, frame.machine)
        if instr.bits == 64 and not (isinstance(inner, LaidOut) and inner.is_address):
            frame.machine.addresses[inner & ones] = inner
        if rest and isinstance(inner, LaidOut) and isinstance(outer, LaidOut):  # the last component is the offset
            rest = (*rest[:-1], rest[-1] + inner.offset - outer.offset & ones)
        return (inner, *rest)

    return step


def _inner(instr: Deref, outer: Pointer, key: int | str, machine: Machine) -> Pointer:
    fault, ones = outer.fault, mask(instr.bits)
    if isinstance(key, str):
        return outer.step(key, instr.type, ones, fault)
    if type(key) is Undefined and machine.model:
        fault = f"the index into '{outer}' is undefined"
    key = as_signed(key, instr.index.bits) if instr.index else key
    if instr.kind == "ptr_as_array":
        return outer.neighbour(key, ones, fault)
    is_in_bytes = isinstance(outer, LaidOut) and outer.memory.mode in BUFFER_MODES and not outer.elements
    if (key < 0 or 0 < outer.type.length <= key) and not (is_in_bytes and machine.reads_past_arrays):
        fault = f"the index {key} is outside '{outer}', which is a {outer.type}"
    return outer.step(key, instr.type, ones, fault)


def _cast(instr: Deref, source: Value, machine: Machine) -> Value:
    first, rest, mode = source[0], source[1:], instr.modes[0] if instr.modes else Mode.GLOBAL
    old = first if isinstance(first, Pointer) else machine.addresses.get(first)
    if old is not None:
        is_reinterpreted = not _same_cells(old.type, instr.type) and instr.type.kind != "opaque"
        if is_reinterpreted and not isinstance(old, LaidOut):
            # The members of the one type lie over those of the other, in a layout that the dump does not show.
            machine.note_doubt(f"reads '{old}', which is a {old.type}, as a {instr.type}", instr.line)
        return (old.cast(instr.type, instr.cast[0]), *rest)
    if mode in PRIVATE_MODES or (machine.model and Undefined in map(type, source)):
        nowhere = Memory(f"{first:#x}", mode, machine.unwritten)
        return (pointer(first, nowhere, (), instr.type, "this pointer does not come from a variable"), *rest)
    buffer, offset = target_of(source, instr.bits, mode)
    is_address = instr.bits == 64 or len(source) == 4
    name = f"{buffer}+{offset}" if buffer and offset else buffer or f"{'' if is_address else f'{mode} '}{offset:#x}"
    if buffer and machine.lays_out(buffer, name):
        memory, shift = machine.bound(buffer, mode)
        root = in_mode(buffer, mode)
    elif not buffer and (is_address or mode in BUFFER_MODES) and machine.lays_out(name, address=offset):
        memory, inside = machine.at_address(offset)
        shift, root = inside - offset, GLOBAL
    else:
        return (pointer(first, _by_path(instr, name, mode, machine), (0,), instr.type), *rest)
    shape = machine.interface.shape_at(root, instr.type, instr.cast[0])
    made = laid_out(first, memory, Measure(offset + shift), shape, name)
    made.is_address = instr.bits == 64 and not rest
    return (made, *rest)


def _by_path(instr: Deref, name: str, mode: str, machine: Machine) -> Memory:
    """The first step counts elements from the address, for `deref_ptr_as_array`. A case may leave it out."""
    if (mode, name) not in machine.memories:
        memory = machine.outside(mode, [name])
        _, given = machine.case.named.get(name, ("", None))
        is_stepped = any(isinstance(use.user, Deref) and use.user.kind == "ptr_as_array" for use in instr.uses)
        if not (is_stepped and isinstance(given, list)):
            elsewhere = missing_origin(
                lambda path: f'give buffers["{name}"].value as a list, to read element {path[0]}'
            )
            memory.origins[0,] = memory.origins[()]
            memory.origins[()] = modelled_origin(machine.model, f"past {name}") if machine.model else elsewhere
            memory.hidden_steps = 1
    return machine.memories[mode, name]


def _same_cells(old: Type, new: Type) -> bool:
    if old.is_value:
        return (old.kind, old.bits) == (new.kind, new.bits)
    return old.kind == new.kind and (not old.element or not new.element or _same_cells(old.element, new.element))


def pointer_in(frame: Frame, value: Instr) -> Pointer:
    first = frame[value][0]
    if isinstance(first, Pointer):
        return first
    nowhere = Memory("nothing", Mode.FUNCTION_TEMP, frame.machine.unwritten)
    return pointer(first, nowhere, (), Type("void", "opaque"), "this is not a pointer")


def _writable(machine: Machine, place: Pointer, line: int) -> bool:
    if place.fault:
        machine.refuse(place.fault)
        machine.note_doubt(f"writes through a bad pointer: {place.fault}", line)
    return not place.fault and not (machine.discarded and place.memory.observed)


def compile_load(instr: IntrinsicCall) -> Step:
    deref, bits, components = instr.sources[0].value, instr.bits, instr.components
    is_private = isinstance(deref, Deref) and PRIVATE_MODES.issuperset(deref.modes)
    hint = None if is_private else used_as(instr)

    def step(frame: Frame) -> Value:
        place = pointer_in(frame, deref)
        if place.fault:
            frame.machine.refuse(place.fault)
            return frame.machine.undefined(bits, components)
        return place.load(components, bits, hint)

    return compile_system_variable(instr, step) if isinstance(deref, Deref) and Mode.SYSTEM in deref.modes else step


def _store(instr: IntrinsicCall) -> Step:
    deref, value = (use.value for use in instr.sources)
    channels = [channel for channel in range(value.components) if instr.write_mask >> channel & 1]

    def step(frame: Frame) -> Value:
        place, patterns = pointer_in(frame, deref), frame[value]
        if _writable(frame.machine, place, instr.line):
            for channel in channels:
                place.store(channel, patterns[channel], value.bits, instr.line)
        return ()

    return step


def _atomic(instr: IntrinsicCall) -> Step:
    load, update, operands = compile_load(instr), atomic_update(instr), atomic_operands(instr)

    def step(frame: Frame) -> Value:
        place, old = pointer_in(frame, instr.sources[0].value), load(frame)
        if _writable(frame.machine, place, instr.line):
            for channel, numbers in enumerate(zip(old, *[frame[operand] for operand in operands])):
                place.store(channel, update(*numbers), instr.bits, instr.line)
        return old

    return step


def _expanded(frame: Frame, value: Instr) -> Iterator[Pointer]:
    """Every place that a deref with wildcards stands for."""
    if not isinstance(value, Deref) or not any(step.kind == "wildcard" for step in value.path()):
        yield pointer_in(frame, value)
        return
    for outer in _expanded(frame, value.sources[0].value):
        key = value.member or value.literal or 0
        if value.kind == "wildcard":
            yield from (outer.step(n, value.type, mask(value.bits), outer.fault) for n in range(outer.type.length))
        else:
            yield _inner(value, outer, frame[value.index][0] if value.index else key, frame.machine)


def copy(target: Pointer, source: Pointer, structs: Structs, line: int) -> None:
    type = target.type
    if type.is_value:
        # A Boolean that is already there may be 32 bits wide.
        is_wide = type.base == "bool" and not isinstance(source, LaidOut) and _holds_wide_flags(source)
        bits = 32 if is_wide else type.bits
        for channel, pattern in enumerate(source.load(type.components, bits, type.base)):
            target.store(channel, pattern, bits, line)
        return
    is_laid_out = isinstance(target, LaidOut) or isinstance(source, LaidOut)
    parts: list[tuple[int | str, Type, Type]] = []
    if type.element:
        parts = [(index, type.element, source.type.element or type.element) for index in range(type.length)]
    elif type.members or is_laid_out:
        ours = members_of(type, structs) or members_of(source.type, structs) or [_UNKNOWN_PART]
        theirs = dict(members_of(source.type, structs))
        parts = [(name, inner, theirs.get(name, inner)) for name, inner in ours]
    if not parts and not is_laid_out:
        target.memory.replace_part(target.path, *source.memory.part(source.path), line)
    for key, ours_type, theirs_type in parts:
        copy(target.step(key, ours_type, -1, ""), source.step(key, theirs_type, -1, ""), structs, line)


def _holds_wide_flags(place: Pointer) -> bool:
    cells = place.memory.cells
    return any(cells.get(path, 0) > 1 for path in (place.path, *((*place.path, n) for n in range(4))))


def _copy(instr: IntrinsicCall) -> Step:
    whole = instr.deref
    arrays = [step.parent.type for step in whole.path() if step.kind == "wildcard" and step.parent] if whole else []

    def step(frame: Frame) -> Value:
        machine = frame.machine
        if whole:
            frame.invocation.charge(whole.type, math.prod(array.length for array in arrays))
        for target, source in zip(*(_expanded(frame, use.value) for use in instr.sources)):
            if source.fault:
                machine.refuse(source.fault)
                source = pointer(0, Memory("nothing", Mode.FUNCTION_TEMP, machine.unwritten), (), source.type)
            if _writable(machine, target, instr.line):
                copy(target, source, machine.structs, instr.line)
        return ()

    return step


def compile_deref_access(instr: IntrinsicCall) -> Step:
    assert instr.access_shape
    return {"load": compile_load, "store": _store, "atomic": _atomic, "copy": _copy}[instr.access_shape.kind](instr)


def _array_length(instr: IntrinsicCall) -> Step:
    opaque = compile_opaque(instr)

    def step(frame: Frame) -> Value:
        machine, place = frame.machine, pointer_in(frame, instr.sources[0].value)
        if isinstance(place, LaidOut) and place.type.element:
            stride = place.shape.element(place.type.element)[1]
            if place.is_made_up or stride.key:
                return (machine.size_of(place.memory) // 16,)
            return (max(machine.size_of(place.memory) - place.offset, 0) // max(stride.size, 1),)
        _, given = machine.case.named.get(place.memory.name, ("", None))
        array = json_at(given, place.path[place.memory.hidden_steps :])
        return (len(array),) if isinstance(array, list) else opaque(frame)

    return step


def _mode_is(instr: IntrinsicCall) -> Step:
    modes, true = instr.words("memory_modes"), mask(instr.bits)
    return lambda frame: (true * (pointer_in(frame, instr.sources[0].value).memory.mode in modes),)


def _parameter(instr: IntrinsicCall) -> Step:
    position, parameters = instr.number("param_idx"), instr.function.parameters
    names = [*filter(None, [parameters[position].name]), f"parameter {position}"]

    def step(frame: Frame) -> Value:
        if frame.caller:
            return frame.arguments[position]
        given = frame.machine.outside(Mode.SHADER_IN, names)  # a kernel's own arguments
        return tuple(given.read((channel,), None, instr.bits) for channel in range(instr.components))

    return step


VARIABLES: dict[str, Callable[[IntrinsicCall], Step]] = {
    "deref_buffer_array_length": _array_length,
    "deref_mode_is": _mode_is,
    "deref_texture_src": lambda instr: lambda frame: frame[instr.sources[0].value],
    "decl_reg": lambda instr: lambda frame: marked_undefined((0,)),
    "load_param": _parameter,
}

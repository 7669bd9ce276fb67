"""Derefs and what goes through them, registers and parameters."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Deref
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.types import Type
from nirkit.core.numbers import as_signed
from nirkit.core.ops.evaluate import scalar_function
from nirkit.core.ops.machine_math import mask
from nirkit.semantics.interp.atomics import atomic_update
from nirkit.semantics.interp.buffers import buffer_name
from nirkit.semantics.interp.machine import PRIVATE_MODES, Frame, Machine, Step
from nirkit.semantics.interp.memory import Memory, json_at, leaves, missing_origin, modelled_origin
from nirkit.semantics.interp.opaque import compile_opaque
from nirkit.semantics.interp.stage import builtin_variable
from nirkit.semantics.interp.values import Path, Pointer, Undefined, Value, digest, marked_undefined, pointer

_WILDCARD = "[*]"
_SCATTER = 0x9E3779B97F4A7C15  # any large odd number keeps the numbers of different paths apart


def compile_deref(instr: Deref) -> Step:
    padding, ones = (0,) * (instr.components - 1), mask(instr.bits)
    if variable := instr.variable:
        return lambda frame: (frame.variable(variable, instr.bits), *padding)
    if instr.kind == "cast":
        return lambda frame: _cast(instr, frame[instr.sources[0].value], frame.machine)
    parent, index = instr.sources[0].value, instr.index
    fixed: int | str = _WILDCARD if instr.kind == "wildcard" else instr.member or instr.literal or 0
    salt = digest(fixed) if isinstance(fixed, str) else 0

    def step(frame: Frame) -> Value:
        outer = _pointer(frame, parent)
        key, fault, path, number = fixed, outer.fault, outer.path, int(outer)
        if index:
            key = as_signed(frame[index][0], index.bits)
            if type(frame[index][0]) is Undefined and frame.machine.model:
                fault = f"the index into '{outer}' is undefined"
        if isinstance(key, str):
            path, number = (*path, key), number * _SCATTER + salt
        elif instr.kind == "array":
            if key < 0 or 0 < outer.type.length <= key:
                fault = f"the index {key} is outside '{outer}', which is a {outer.type}"
            path, number = (*path, key), number * _SCATTER + key + 1
        elif path and isinstance(path[-1], int):
            path, number = (*path[:-1], path[-1] + key), number + key
        elif key:
            fault = f"'{outer}' is not an element of an array"
        inner = pointer(number & ones, outer.memory, path, instr.type, fault)
        if instr.bits == 64:
            frame.machine.addresses[inner] = inner
        return (inner, *frame[parent][1:])

    return step


def _cast(instr: Deref, source: Value, machine: Machine) -> Value:
    first, rest, mode = source[0], source[1:], instr.modes[0] if instr.modes else "global"
    old = first if isinstance(first, Pointer) else machine.addresses.get(first)
    if old is not None:
        if not _same_cells(old.type, instr.type) and instr.type.kind != "opaque":
            # The members of the one type lie over those of the other, in a layout that the dump does not show.
            machine.note_doubt(f"reads '{old}', which is a {old.type}, as a {instr.type}", instr.line)
        return (pointer(first, old.memory, old.path, instr.type, old.fault), *rest)
    if mode in PRIVATE_MODES or (machine.model and Undefined in map(type, source)):
        nowhere = Memory(f"{first:#x}", mode, machine.unwritten)
        return (pointer(first, nowhere, (), instr.type, "this pointer does not come from a variable"), *rest)
    name = buffer_name(source, instr.bits, mode)
    if (mode, name) not in machine.memories:
        # The first step counts elements from the address, for `deref_ptr_as_array`. A case may leave it out.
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
    return (pointer(first, machine.memories[mode, name], (0,), instr.type), *rest)


def _same_cells(old: Type, new: Type) -> bool:
    if old.is_value:
        return (old.kind, old.bits) == (new.kind, new.bits)
    return old.kind == new.kind and (not old.element or not new.element or _same_cells(old.element, new.element))


def _pointer(frame: Frame, value: Instr) -> Pointer:
    first = frame[value][0]
    if isinstance(first, Pointer):
        return first
    nowhere = Memory("nothing", "function_temp", frame.machine.unwritten)
    return pointer(first, nowhere, (), Type("void", "opaque"), "this is not a pointer")


def _cells(place: Pointer, components: int) -> list[Path]:
    return (
        [place.path] if components == 1 and place.type.components < 2 else [(*place.path, n) for n in range(components)]
    )


def _writable(frame: Frame, place: Pointer, line: int) -> bool:
    machine = frame.machine
    if place.fault:
        machine.refuse(place.fault)
        machine.note_doubt(f"writes through a bad pointer: {place.fault}", line)
    return not place.fault and not (machine.discarded and place.memory.observed)


def _load(instr: IntrinsicCall) -> Step:
    deref, bits, components = instr.sources[0].value, instr.bits, instr.components

    def step(frame: Frame) -> Value:
        place = _pointer(frame, deref)
        if place.fault:
            frame.machine.refuse(place.fault)
            return frame.machine.undefined(bits, components)
        read, base = place.memory.read, place.type.base
        value = tuple([read(path, base, bits) for path in _cells(place, components)])
        if base == "bool" and bits > 1:  # it may have been stored as one bit
            return tuple([type(cell)(mask(bits)) if cell == 1 else cell for cell in value])
        return value

    return step


def _load_maybe_builtin(instr: IntrinsicCall) -> Step:
    deref = instr.sources[0].value
    variable = deref.root_variable if isinstance(deref, Deref) else None
    builtin, load = variable and builtin_variable(variable), _load(instr)
    if not builtin:
        return load

    def step(frame: Frame) -> Value:
        place = _pointer(frame, deref)
        if place.fault:
            return load(frame)
        numbers = (*builtin(frame.invocation), 0, 0, 0)[int(place.path[0]) if place.path else 0 :]
        return tuple([number & mask(instr.bits) for number in numbers[: instr.components]])

    return step


def _store(instr: IntrinsicCall) -> Step:
    deref, value = (use.value for use in instr.sources)
    channels = [channel for channel in range(value.components) if instr.write_mask >> channel & 1]

    def step(frame: Frame) -> Value:
        place = _pointer(frame, deref)
        if _writable(frame, place, instr.line):
            paths, patterns = _cells(place, value.components), frame[value]
            for channel in channels:
                place.memory.write(paths[channel], patterns[channel], place.type.base, value.bits, instr.line)
        return ()

    return step


def _atomic(instr: IntrinsicCall) -> Step:
    load, update = _load(instr), atomic_update(instr)

    def step(frame: Frame) -> Value:
        place, old = _pointer(frame, instr.sources[0].value), load(frame)
        if _writable(frame, place, instr.line):
            for path, *operands in zip(_cells(place, len(old)), old, *frame.sources(instr)[1:]):
                place.memory.write(path, update(*operands), place.type.base, instr.bits, instr.line)
        return old

    return step


def _wildcard_lengths(deref: Instr) -> list[int]:
    steps = deref.path() if isinstance(deref, Deref) else []
    return [outer.type.length for outer, inner in pairwise(steps) if inner.kind == "wildcard"]


def _expanded(path: Path, lengths: list[int]) -> Iterator[Path]:
    if _WILDCARD not in path:
        yield path
        return
    at = path.index(_WILDCARD)
    for index in range(lengths[0]):
        yield from _expanded((*path[:at], index, *path[at + 1 :]), lengths[1:])


def _copy(instr: IntrinsicCall) -> Step:
    lengths = [_wildcard_lengths(use.value) for use in instr.sources]

    def step(frame: Frame) -> Value:
        machine = frame.machine
        target, source = (_pointer(frame, use.value) for use in instr.sources)
        memory = source.memory
        if source.fault:
            machine.refuse(source.fault)
            memory = Memory(memory.name, memory.mode, machine.unwritten)
        if not _writable(frame, target, instr.line):
            return ()
        for to, start in zip(_expanded(target.path, lengths[0]), _expanded(source.path, lengths[1])):
            for path, type in leaves(target.type, machine.shader.structs):
                if type.is_value:
                    # A Boolean that is already there may be 32 bits wide.
                    bits = 32 if memory.cells.get(start + path, 0) >> type.bits else type.bits
                    target.memory.write(
                        to + path, memory.read(start + path, type.base, bits), type.base, bits, instr.line
                    )
                else:
                    target.memory.replace_part(to + path, *memory.part(start + path), instr.line)
        return ()

    return step


def _array_length(instr: IntrinsicCall) -> Step:
    opaque = compile_opaque(instr)

    def step(frame: Frame) -> Value:
        place = _pointer(frame, instr.sources[0].value)
        _, given = frame.machine.case.named.get(place.memory.name, ("", None))
        array = json_at(given, place.path[place.memory.hidden_steps :])
        return (len(array),) if isinstance(array, list) else opaque(frame)

    return step


def _mode_is(instr: IntrinsicCall) -> Step:
    modes, true = instr.words("memory_modes"), mask(instr.bits)
    return lambda frame: (true * (_pointer(frame, instr.sources[0].value).memory.mode in modes),)


def _interpolate(instr: IntrinsicCall) -> Step:
    """A case gives an input one value for the whole primitive. A model lets it vary."""
    load, opaque = _load(instr), compile_opaque(instr)
    return lambda frame: opaque(frame) if frame.machine.model else load(frame)


def _register_element(instr: IntrinsicCall, position: int) -> Callable[[Frame], tuple[Instr, int] | None]:
    """Finds the element that an access names, or None if there is none such."""
    register, base = instr.sources[position].value, instr.number("base")
    if not instr.opcode.endswith("_indirect"):
        return lambda frame: (register, base)
    offset = instr.sources[position + 1].value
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
    wanted = [name for name in opcodes if instr.indices.get(f"legacy_{name}") not in (None, 0, "false")]
    functions = [function for name in wanted if (function := scalar_function(alu[name], bits))]

    def apply(value: Value) -> Value:
        for function in functions:
            value = tuple(map(function, value))
        return value

    return apply


def _load_register(instr: IntrinsicCall) -> Step:
    find, modify = _register_element(instr, 0), _modified(instr, instr.bits, "fabs", "fneg")

    def step(frame: Frame) -> Value:
        element = find(frame)
        value = element and frame.registers.get(element)
        return modify(value) if value else frame.machine.undefined(instr.bits, instr.components)

    return step


def _store_register(instr: IntrinsicCall) -> Step:
    value = instr.sources[0].value
    find, modify = _register_element(instr, 1), _modified(instr, value.bits, "fsat")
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


def _parameter(instr: IntrinsicCall) -> Step:
    position, parameters = instr.number("param_idx"), instr.function.parameters
    names = [*filter(None, [parameters[position].name]), f"parameter {position}"]

    def step(frame: Frame) -> Value:
        if frame.caller:
            return frame.arguments[position]
        given = frame.machine.outside("shader_in", names)  # a kernel's own arguments
        return tuple(given.read((channel,), None, instr.bits) for channel in range(instr.components))

    return step


VARIABLES: dict[str, Callable[[IntrinsicCall], Step]] = {
    "load_deref": _load_maybe_builtin,
    "store_deref": _store,
    "copy_deref": _copy,
    "deref_atomic": _atomic,
    "deref_atomic_swap": _atomic,
    "deref_buffer_array_length": _array_length,
    "deref_mode_is": _mode_is,
    "deref_texture_src": lambda instr: lambda frame: frame[instr.sources[0].value],
    **{f"interp_deref_at_{place}": _interpolate for place in ("centroid", "sample", "offset", "vertex")},
    "decl_reg": lambda instr: lambda frame: marked_undefined((0,)),
    "load_reg": _load_register,
    "load_reg_indirect": _load_register,
    "store_reg": _store_register,
    "store_reg_indirect": _store_register,
    "load_param": _parameter,
}

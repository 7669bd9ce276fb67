"""Reads, writes and atomics, and what memory holds at the start."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import partial

from nirkit.core.ir.value_types import ValueTypes
from nirkit.core.ops.alu import BaseType
from nirkit.core.ops.evaluate import scalar_function
from nirkit.core.ops.machine_math import mask
from nirkit.core.values.words import Access, Mode
from nirkit.semantics.interp.machine import Fault, Invocation, Machine, Registers, Run
from nirkit.semantics.interp.memory import WHOLE, Memory
from nirkit.semantics.interp.races import History, Stamp, kind_of
from nirkit.semantics.kernel.ops import DerefPath, MemoryAccess, Op
from nirkit.semantics.kernel.spaces import (
    BY_ADDRESS,
    INPUTS,
    SLOT_BYTES,
    UNIFORM_BYTES,
    UNIFORMS,
    WORD_BYTES,
    is_varying,
    slot_at,
)
from nirkit.semantics.kernel.values import (
    Excused,
    Path,
    Trap,
    Undefined,
    Unrelated,
    any_undefined,
    from_json,
    marked_as,
    spelled,
)

_NULL_PAGE = 4096


def _reach(r: Registers, op: Op) -> tuple[Memory, int]:
    it: Invocation = r[-1]
    space, region, offset = op.detail.space, r[op.args[0].number], r[op.args[1].number]
    if region == BY_ADDRESS and op.args[1].bits == 64:
        if offset < _NULL_PAGE and it.machine.model and it.machine.case.interface:
            it.machine.faults.setdefault(op, Fault(f"the address {offset:#x} is a null pointer's", op))
        return it.machine.at_address(it, offset)
    found = it.memories.get((space, region))
    if found is None:
        found = it.memories[space, region] = it.machine.memory(it, space, region)
    return found[0], offset + found[1]


def _where(r: Registers, op: Op) -> list[int]:
    return [r[op.args[0].number], r[op.args[1].number]]


def steps_of(r: Registers, path: DerefPath | None) -> Path:
    return tuple([r[step.number] if isinstance(step, Op) else step for step in path.steps]) if path else ()


def _check(memory: Memory, offset: int, bits: int, path: DerefPath | None) -> None:
    if memory.data is not None and (end := offset + bits // 8) > len(memory.data):
        if path and path.is_made_up:
            advice = 'a dump shows no byte layout, so give the buffer a "value" in place of "type" and "data"'
            raise Trap(f"the buffer '{memory.name}' is read through derefs; {advice}")
        raise Trap(f"bytes {offset} to {end - 1} are outside '{memory.name}', which has {len(memory.data)}")


# By name


def names_of(r: Registers, op: Op, memory: Memory, path: DerefPath) -> list[str]:
    """What a case may call the variable or the buffer of an access. The first is what a result calls it."""
    space = memory.space
    if path.start is None:
        return [*path.names]
    start = r[path.start.number]
    if space == UNIFORMS:
        return [f"uniform {start // UNIFORM_BYTES}"]
    if space.mode in (Mode.SHADER_IN, Mode.SHADER_OUT):
        return [str(slot_at(memory.stage, space, start) or f"slot {start // SLOT_BYTES}"), *filter(None, path.names)]
    if space.regions == "descriptor" and path.start.bits < 64:
        return [name + (f"+{start}" if start else "") for name in (memory.name.removeprefix("ubo "), memory.name)]
    return [f"{start:#x}" if path.start.bits == 64 else f"{space.mode} {start:#x}"]


def _by_name(r: Registers, op: Op, memory: Memory) -> tuple[str, Path] | None:
    """The name and the path, unless the access goes by its place."""
    case, path = r[-1].machine.case, op.detail.path
    if path is None or (case.interface and not case.named) or not (names := names_of(r, op, memory, path)):
        return None
    name = next((name for name in names if name in case.named), None)
    if name is None and (case.interface or memory.data is not None):
        return None
    return name or names[0], steps_of(r, path)


def _section(mode: str) -> str:
    if mode in (Mode.SSBO, Mode.UBO):
        return "buffers"
    return "uniforms" if mode in (Mode.UNIFORM, Mode.PUSH_CONST) else "inputs"


def json_at(item: object, path: Path) -> object:
    """The part of some JSON that a path leads to, or None. An array may be an object keyed by index."""
    for step in path:
        if isinstance(item, Mapping) and (step != 0 or "0" in item or all(str(key).isdecimal() for key in item)):
            item = item.get(str(step))
        elif isinstance(item, list | tuple):
            item = item[step] if isinstance(step, int) and 0 <= step < len(item) else None
        elif step != 0:  # a lone item will do for a first element
            return None
    return item


def given_at(machine: Machine, name: str, path: Path, base: BaseType | None, bits: int) -> int | None:
    """What the case gives by name. Raises `Trap` if it is no such number."""
    key, given = machine.case.named.get(name, ("", None))
    item = json_at(given, path)
    try:
        return None if item is None else from_json(item, base, bits)
    except ValueError:
        found = json.dumps(item, default=repr)[:60]
        raise Trap(f"{key}{spelled(path)}: expected a {bits}-bit {base or 'number'}, found {found}") from None


def lacking(machine: Machine, section: str, name: str, path: Path) -> Trap:
    if name in machine.case.named:
        return machine.missing(machine.case.named[name][0] + spelled(path))
    return machine.missing(f'{section}["{name}"], to read {name}{spelled(path)} from')


# At the start


def _initial(r: Registers, op: Op, base: str | None, memory: Memory, offset: int) -> int:
    machine: Machine = r[-1].machine
    access: MemoryAccess = op.detail
    space, bits, path = access.space, op.bits, access.path
    if space.initial is not None and (offset, bits) in space.initial:
        return space.initial[offset, bits]
    if space.starts == "zero":
        return 0
    if space.starts == "undefined":
        is_left_out = space.seen_by == "workgroup" and not machine.is_whole  # one that does not run may write it
        return Excused(machine.undefined(bits)) if is_left_out else machine.undefined(bits)
    if (vertices := machine.options.vertices) and space == INPUTS:
        stage, producer = machine.shader.stage, vertices[memory.region % len(vertices)]
        if offset & -WORD_BYTES in producer.words or is_varying(stage, space, offset):
            return producer.read(offset, bits, partial(machine.undefined, bits))
    named = _by_name(r, op, memory)
    value = given_at(machine, *named, access.base, bits) if named else None
    if value is None and named and path and path.default and not machine.case.interface:
        value = path.default(named[1])
    if value is not None:
        return value
    if machine.model is None and memory.data is None:
        raise lacking(machine, _section(space.mode), *named) if named else _no_bytes(machine, memory, offset)
    if machine.model and path and path.names and space.owner and not machine.model.gives(memory.place(offset)):
        value = machine.model.input(space.name + spelled(steps_of(r, path)), access.base, bits)
        if memory.is_observed and bits == 32:  # for a shader that leaves the word as it is
            machine.model.note(memory.place(offset), value)
    else:
        value = _initial_bits(machine, memory, offset, bits, base)
    unrelated = machine.options.unrelated
    return Unrelated(value) if unrelated and space in unrelated else value


def _no_bytes(machine: Machine, memory: Memory, offset: int) -> Trap:
    if memory.region == BY_ADDRESS:
        return Trap(f'no buffer of the case has an "address" and a size that take in {offset:#x}')
    known = f"; it has {', '.join(machine.case.buffers)}" if machine.case.buffers else ""
    return machine.missing(f'buffers["{memory.name.removeprefix("ubo ")}"] with a "type" and "data"{known}')


def _initial_bits(machine: Machine, memory: Memory, offset: int, bits: int, base: str | None) -> int:
    start, words = offset & -WORD_BYTES, 0
    whole = memory.place(start) if bits == 64 else ""
    for at in range(start, offset + bits // 8, WORD_BYTES):
        words |= initial_word(machine, memory, at, base, bits, whole) << 8 * (at - start)
    return words >> 8 * (offset - start) & mask(bits)


def initial_word(
    machine: Machine, memory: Memory, offset: int, base: str | None, bits: int = 32, whole: str = ""
) -> int:
    if memory.data is not None:
        return int.from_bytes(memory.data[offset : offset + WORD_BYTES], "little")
    if memory.space.starts != "input" or machine.model is None:
        return machine.undefined(32)
    changes = f", after change {machine.changes}" if machine.changes and memory.space.is_concurrent else ""
    return machine.model.word(memory.place(offset) + changes, base, bits, whole and whole + changes)


def _used_as(op: Op) -> str | None:
    """Where a load has no type, what is done with its value may tell what numbers are worth trying."""
    access: MemoryAccess = op.detail
    if access.base or access.space.starts != "input":
        return access.base
    if op in op.emitter.kernel.addresses:
        return "address"
    instr = op.instr
    types = instr.function.analysis(ValueTypes).of(instr) if instr and instr.bits == op.bits else ()
    return next(iter(types)) if len(types) == 1 else None


# Operations


def _track(r: Registers, op: Op, memory: Memory, offset: int, bits: int, value: int | None) -> bool:
    """Whether the access races."""
    it: Invocation = r[-1]
    machine, kind, is_racing = it.machine, kind_of(op), False
    stamp = Stamp(it.clock, it.clock.time, op, value)
    for at in range(offset, offset + bits // 8, machine.kernel.grain):
        history = it.histories.get((memory, at)) or it.histories.setdefault((memory, at), History())
        if rival := history.rival(kind, stamp, memory.space.mode):
            is_racing = True
            if rival.value is not None and value is not None:
                memory.racing.setdefault(at & -WORD_BYTES, []).extend((rival.value, value))
            if op not in machine.faults:
                message = (
                    f"this {_noun(op)} of {memory.place(offset)} by invocation {it.index} races with the "
                    f"{_noun(rival.op)} at line {rival.op.line} by invocation {rival.clock.invocation}"
                )
                machine.faults[op] = Fault(message, op, op.kind == "read", rival.op)
        if op.kind == "update" and _order_matters(history.stamps["atomic write"], stamp):
            machine.note_doubt("has atomics whose order is open", op)
        history.add(kind, stamp)
    return is_racing


def _order_matters(earlier: dict[int, Stamp], stamp: Stamp) -> bool:
    """It does not if each invocation runs the same atomic once."""
    rival = next((each for each in reversed(earlier.values()) if each.clock is not stamp.clock), None)
    return rival is not None and (rival.op is not stamp.op or stamp.clock.invocation in earlier)


def _noun(op: Op) -> str:
    return {"read": "load", "write": "store"}.get(op.kind, "atomic")


def _not_constant(machine: Machine, read: Op, write: Op) -> bool:
    message = f"this load is marked reorderable, though line {write.line} writes what it reads"
    machine.faults.setdefault(read, Fault(message, read))
    return True


def compile_read(op: Op) -> Run:
    number, bits, is_shared = op.number, op.bits, op.detail.space.is_concurrent
    region, place, base = op.args[0].number, op.args[1].number, _used_as(op)
    is_constant = is_shared and Access.REORDERABLE in op.detail.qualifiers

    def read(r: Registers) -> None:
        memory, offset = _reach(r, op)
        word = memory.words.get(offset)
        if word and bits == 32 and word.written == WHOLE:
            value = word.value
        elif memory.known and not memory.words and (offset, bits) in memory.known:
            value = memory.known[offset, bits]
        else:
            _check(memory, offset, bits, op.detail.path)
            value = memory.read(offset, bits, partial(_initial, r, op, base, memory, offset))
            if memory.known is not None and not memory.words:
                memory.known[offset, bits] = value
        is_spoiled = is_shared and len(r[-1].machine.invocations) > 1 and _track(r, op, memory, offset, bits, None)
        if is_constant:
            memory.constant[offset & -WORD_BYTES] = op
            is_spoiled |= bool(word) and _not_constant(r[-1].machine, op, word.op if word else op)
        if is_spoiled:
            value = Undefined(value ^ mask(bits) >> 2 if r[-1].machine.options.spoils else value)
        if isinstance(r[region], Undefined) or isinstance(r[place], Undefined):
            value = marked_as(value, _where(r, op))
        r[number] = value

    return read


def _write(r: Registers, op: Op, memory: Memory, offset: int, value: int) -> None:
    it: Invocation = r[-1]
    machine, access, bits = it.machine, op.detail, op.args[-1].bits
    for part in _where(r, op):
        if isinstance(part, Undefined):
            machine.note_doubt("writes to an undefined place", op, part)
    if access.space.is_private:
        memory.write(offset, bits, value, op)
        return
    if it.is_helper and access.space.seen_by == "device" and Access.INCLUDE_HELPERS not in access.qualifiers:
        return
    _check(memory, offset, bits, access.path)
    if bits >= 32 and offset in memory.constant:
        _not_constant(machine, memory.constant[offset], op)
    if memory.is_observed and (named := _by_name(r, op, memory)):
        machine.named.setdefault((named[0], memory), {})[named[1]] = (value, op)
        memory.is_named = True
    elif machine.model is None and memory.data is None and access.space.regions == "descriptor":
        raise _no_bytes(machine, memory, offset)
    if access.space.is_concurrent and len(machine.invocations) > 1 and op.kind == "write":
        _track(r, op, memory, offset, bits, value)
    memory.write(offset, bits, value, op, steps_of(r, access.path))


def compile_write(op: Op) -> Run:
    value = op.args[2].number
    return lambda r: _write(r, op, *_reach(r, op), r[value])


def compile_update(op: Op) -> Run:
    update, operands = scalar_function(op.detail.update, op.bits), [arg.number for arg in op.args[2:]]
    base = _used_as(op)

    def run(r: Registers) -> None:
        it, (memory, offset) = r[-1], _reach(r, op)
        if it.is_helper or update is None:
            r[op.number] = it.machine.undefined(op.bits)
            return
        _check(memory, offset, op.bits, op.detail.path)
        old = memory.read(offset, op.bits, partial(_initial, r, op, base, memory, offset))
        given = [old, *[r[operand] for operand in operands]]
        new = update(*given)
        if any_undefined(given[op.detail.update.name == "xchg" :]):
            new = marked_as(new, given)
        if len(it.machine.invocations) > 1 and op.detail.space.is_concurrent:
            _track(r, op, memory, offset, op.bits, None)
        if new != old or type(new) is not type(old):  # so that a lock that it waits for can change
            _write(r, op, memory, offset, new)
        r[op.number] = old

    return run


def compile_clear(op: Op) -> Run:
    def clear(r: Registers) -> None:
        for (space, _), (memory, _) in r[-1].memories.items():
            if space == op.detail:
                memory.words = {}

    return clear

"""What a run leaves behind, as the JSON that `nir-run` prints."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from nirkit.core.values.words import Mode
from nirkit.semantics.interp.case import Buffer
from nirkit.semantics.interp.machine import Effect, Fault, Machine
from nirkit.semantics.interp.memory import WHOLE, Memory, Word
from nirkit.semantics.kernel.ops import Op
from nirkit.semantics.kernel.values import Path, spelled, to_json

_MOST_GAPS = 16  # an array with more unwritten elements than this is shown as an object


def result_of(machine: Machine) -> dict[str, Any]:
    case = machine.case
    buffers = {name: _row(given, machine.memories.get(name)) for name, given in case.buffers.items()}
    buffers |= {name: {"value": given} for name, (key, given) in case.named.items() if key.startswith("buffers")}
    outputs: dict[str, object] = {}
    lost = [it.suffix for it in machine.invocations if not machine.has_outputs(it)]
    for memory in machine.memories.values():
        if memory.is_named or memory.data is not None or not memory.words:
            continue
        words = sorted(memory.words.items())
        if memory.space.mode != Mode.SHADER_OUT:
            buffers[memory.name] = {"words": {deref_of(word) or str(offset): _number(word) for offset, word in words}}
        elif memory.suffix not in lost:
            outputs |= {deref_of(word) or memory.place(offset): _number(word) for offset, word in words}
    for (name, memory), writes in machine.named.items():
        if memory.space.regions == "descriptor" or name in buffers:
            buffers[name] = {"value": _nested(writes, buffers.get(name, {}).get("value"))}
        elif memory.space.mode != Mode.SHADER_OUT or memory.suffix not in lost:
            outputs[name + memory.suffix] = _nested(writes, outputs.get(name + memory.suffix))
    parts = {
        "outputs": outputs,
        "effects": [*map(_effect, machine.effects)],
        "faults": [*map(_fault, faults_of(machine))],
    }
    return {"buffers": buffers} | {key: part for key, part in parts.items() if part}


def faults_of(machine: Machine) -> list[Fault]:
    """One for each line, and none for a promise that the shader does not state."""
    stated = (fault for op, fault in machine.faults.items() if op.kind != "assume" or op.detail.strength != "implied")
    return list({fault.op.line: fault for fault in reversed(list(stated))}.values())[::-1]


def _fault(fault: Fault) -> dict[str, Any]:
    return {"fault": fault.message, "line": fault.op.line}


def deref_of(word: Word, *, always: bool = False) -> str:
    """The deref through which it was written, if its offset is made up and so would tell a reader nothing."""
    path = word.op.detail.path
    if path is None or not (always or path.is_made_up or word.op.detail.space.owner):
        return ""
    return "".join(path.names[:1]) + spelled(word.steps)


def _number(word: Word) -> float | str:
    return to_json(word.value, word.base, 32) if word.bits == 32 else to_json(word.value, None, 32)


def _effect(effect: Effect) -> dict[str, Any]:
    assert effect.op
    operands = zip(effect.op.detail.labels, effect.op.args, effect.operands)
    values = {label: to_json(value, base, arg.bits) for (label, base), arg, value in operands}
    for memory, words in effect.written.values():
        for offset, word in sorted(words.items()):
            values[deref_of(word, always=memory.is_named) or memory.place(offset)] = _number(word)
    return {"effect": effect.title, "line": effect.op.line} | ({"values": values} if values else {})


def _row(given: Buffer, memory: Memory | None) -> dict[str, Any]:
    data = bytearray(given.data + bytes(3))
    for offset, word in memory.words.items() if memory else ():
        kept = int.from_bytes(data[offset : offset + 4], "little") & (WHOLE ^ word.written)
        data[offset : offset + 4] = (kept | word.value).to_bytes(4, "little")
    size = given.bits // 8
    patterns = (int.from_bytes(data[start : start + size], "little") for start in range(0, len(given.data), size))
    return {"type": f"{given.base}{given.bits}", "data": [to_json(p, given.base, given.bits) for p in patterns]}


def _nested(writes: Mapping[Path, tuple[int, Op]], given: object) -> object:
    """The written scalars as nested JSON, over what the case gave."""
    root: dict[Any, Any] = {0: _as_tree(given)}
    for path, (value, op) in writes.items():
        node = root
        *steps, last = 0, *path
        for step in steps:
            if not isinstance(node.get(step), dict):
                node[step] = {}
            node = node[step]
        node[last] = to_json(value, op.detail.base, op.args[-1].bits)
    return _as_json(root[0])


def _as_tree(item: object) -> object:
    if isinstance(item, Mapping):
        return {int(key) if str(key).isdecimal() else key: _as_tree(inner) for key, inner in item.items()}
    return {index: _as_tree(inner) for index, inner in enumerate(item)} if isinstance(item, list | tuple) else item


def _as_json(node: object) -> object:
    if not isinstance(node, dict):
        return node
    if all(isinstance(key, int) and 0 <= key < len(node) + _MOST_GAPS for key in node):
        return [_as_json(node.get(index)) for index in range(max(node, default=-1) + 1)]
    return {str(key): _as_json(inner) for key, inner in node.items()}

"""What a run leaves behind, as the JSON that `nir-run` prints."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from nirkit.core.ops.intrinsic import ANY_MODE
from nirkit.core.values.words import Mode, Stage
from nirkit.semantics.interp.byte_memory import ByteMemory
from nirkit.semantics.interp.case import Buffer
from nirkit.semantics.interp.machine import Effect, Machine
from nirkit.semantics.interp.memory import Memory, Write
from nirkit.semantics.interp.values import Path, to_json

_MOST_GAPS = 16  # an array with more unwritten elements than this is shown as an object


def final_writes(machine: Machine) -> dict[str, Write]:
    """What the end of a run makes visible. Outputs count for nothing after a discard, or unless they are emitted."""
    if not _has_outputs(machine):
        for memory in machine.outputs():
            memory.unseen = {}
    return machine.publish({ANY_MODE})


def _has_outputs(machine: Machine) -> bool:
    return not machine.discarded and machine.shader.stage != Stage.GEOMETRY


def result_of(machine: Machine) -> dict[str, Any]:
    case = machine.case
    buffers = {name: _row(given, machine.memories.get(name)) for name, given in case.buffers.items()}
    buffers |= {name: {"value": given} for name, (key, given) in case.named.items() if key.startswith("buffers")}
    outputs: dict[str, object] = {}
    for memory in machine.memories.values():
        if not memory.writes or (isinstance(memory, ByteMemory) and memory.name in case.buffers):
            continue
        if isinstance(memory, ByteMemory) and memory.mode == Mode.SHADER_OUT:
            writes = sorted(memory.writes.items()) if _has_outputs(machine) else ()
            outputs |= {title(memory.place(path), write): _number(write) for path, write in writes}
        elif isinstance(memory, ByteMemory):
            writes = sorted(memory.writes.items())
            words = {title(str(int(path[0]) * 4), write): _number(write) for path, write in writes}
            buffers[memory.name] = {"words": words}
        elif memory.hidden_steps or memory.name in buffers:
            buffers[memory.name] = {"value": _nested(memory, buffers.get(memory.name, {}).get("value"))}
        elif _has_outputs(machine) or memory.mode != Mode.SHADER_OUT:
            outputs[memory.name] = _nested(memory, None)
    effects = [_effect(effect) for effect in machine.effects]
    return {"buffers": buffers} | {key: found for key, found in (("outputs", outputs), ("effects", effects)) if found}


def title(place: str, write: Write) -> str:
    """An offset that is made up would tell a reader nothing."""
    return str(write.via) if write.via and write.via.is_made_up else place


def _number(write: Write) -> float | str:
    return to_json(write.value, write.base, write.bits)


def _effect(effect: Effect) -> dict[str, Any]:
    values = {title(place, write): _number(write) for place, write in effect.values.items()}
    return {"effect": effect.name, "line": effect.line} | ({"values": values} if values else {})


def _row(given: Buffer, memory: Memory | None) -> dict[str, Any]:
    data = bytearray(given.data + bytes(3))
    for (word,), value in memory.cells.items() if memory else ():
        data[int(word) * 4 : int(word) * 4 + 4] = value.to_bytes(4, "little")
    size = given.bits // 8
    patterns = (int.from_bytes(data[start : start + size], "little") for start in range(0, len(given.data), size))
    return {"type": f"{given.base}{given.bits}", "data": [to_json(p, given.base, given.bits) for p in patterns]}


def _nested(memory: Memory, given: object) -> object:
    """The written cells as nested JSON, over what the case gave."""
    root: dict[Any, Any] = {0: _as_tree(given)}
    for path, write in memory.writes.items():
        node = root
        *steps, last = _from_root(path, memory.hidden_steps)
        for step in steps:
            if not isinstance(node.get(step), dict):
                node[step] = {}
            node = node[step]
        node[last] = _number(write)
    return _as_json(root[0])


def _from_root(path: Path, hidden_steps: int) -> Path:
    if not hidden_steps:
        return (0, *path)
    return path if path[0] == 0 else (0, f"{path[0]:+}", *path[1:])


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

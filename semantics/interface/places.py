"""The place that a variable stands for, and the one that a lowered access reaches."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.types import Type
from nirkit.core.ir.variable import Variable
from nirkit.core.values.slots import IoFlag, Slot, SlotSpace
from nirkit.core.values.words import Mode, Stage, VariableFlag
from nirkit.semantics.interface.descriptors import SET_SHIFT, binding_name
from nirkit.semantics.interface.layout import (
    SLOT_BYTES,
    WORD_BYTES,
    Measure,
    Packing,
    Shape,
    made_up_offset,
    scalar_bytes,
    slot_offset,
)

BUFFER_MODES = frozenset({Mode.SSBO, Mode.UBO})
SLOT_MODES = frozenset({Mode.SHADER_IN, Mode.SHADER_OUT})
GLOBAL = "global"
# The memories of which there is one for each mode.
MEMORY_NAMES: dict[str, str] = {
    Mode.SHADER_IN: "inputs",
    Mode.SHADER_OUT: "outputs",
    Mode.PUSH_CONST: "push_constants",
    Mode.TASK_PAYLOAD: "task_payload",
    Mode.CONSTANT: "constant_data",
    Mode.UNIFORM: "kernel_input",
    Mode.GLOBAL: GLOBAL,
}
PER_VERTEX = "per-vertex "
_ARRAYED = {
    Mode.SHADER_IN: (Stage.TESS_CTRL, Stage.TESS_EVAL, Stage.GEOMETRY),
    Mode.SHADER_OUT: (Stage.TESS_CTRL, Stage.MESH),
}
_ARRAYED_FLAGS = frozenset({VariableFlag.PER_VERTEX, VariableFlag.PER_VIEW})
_MARK = re.compile(r"[#@]\d+$|^\(null\)$")
_ELEMENT_BYTES = 128  # drivers count some slots in different units, so each gets room for the widest value


class Root(NamedTuple):
    """Where a variable starts. If it is `arrayed`, its first index picks a vertex or a buffer, and not an offset."""

    memory: str
    offset: Measure
    shape: Shape  # of one element, if it is arrayed
    arrayed: bool = False


@dataclass
class Interface:
    """What two shaders need to agree on beyond their text. A case holds it as JSON: see docs/running.md."""

    layouts: Mapping[str, int] = field(default_factory=dict)
    aliases: Mapping[str, tuple[str, int]] = field(default_factory=dict)  # a buffer's name: another, and an offset
    structs: Mapping[str, list[tuple[str, Type]]] = field(default_factory=dict)
    non_uniform: frozenset[str] = frozenset()  # resources whose index differs between invocations
    _roots: dict[object, Any] = field(default_factory=dict, compare=False, repr=False)

    def as_json(self) -> dict[str, Any]:
        parts = {
            "layouts": dict(self.layouts),
            "aliases": {name: list(target) for name, target in self.aliases.items()},
            "structs": {name: {member: type.name for member, type in of} for name, of in self.structs.items()},
            "non_uniform": sorted(self.non_uniform),
        }
        return {key: part for key, part in parts.items() if part}

    def resolve(self, name: str) -> tuple[str, int]:
        """The memory that a name stands for, and the offset into it. `0.1[*]` stands for every element."""
        shift = 0
        for _ in range(2):  # a driver's name for a binding, which in turn shares its buffer
            alias = self.aliases.get(name) or self.aliases.get(f"{name.partition('[')[0]}[*]")
            if alias is None or alias[0] == name:
                break
            name, shift = alias[0], shift + alias[1]
        return name, shift

    def shape_at(self, memory: str, type: Type, stride: int = 0) -> Shape:
        """What a cast of a descriptor or of an address points at."""
        root = memory.partition("[")[0]
        if (root, type, stride) not in self._roots:
            shape = Shape(self.layouts, root, type, "addresses" if memory == GLOBAL else "bytes")
            shape.stride = Measure(stride)
            self._roots[root, type, stride] = shape
        found: Shape = self._roots[root, type, stride]
        return found

    def root_of(self, variable: Variable, shader: Shader) -> Root | None:
        """None for a variable that has no place in a buffer or among the slots."""
        if variable not in self._roots:
            find = self._slot_root if variable.mode in SLOT_MODES else self._block_root
            self._roots[variable] = find(variable, shader)
        found: Root | None = self._roots[variable]
        return found

    def _slot_root(self, variable: Variable, shader: Shader) -> Root:
        type, memory = variable.type, MEMORY_NAMES[variable.mode]
        by_stage = shader.stage in _ARRAYED[Mode(variable.mode)] and VariableFlag.PATCH not in variable.flags
        arrayed = type.kind == "array" and (by_stage or not _ARRAYED_FLAGS.isdisjoint(variable.flags))
        type, memory = (type.element or type, PER_VERTEX + memory) if arrayed else (type, memory)
        if variable.slot:
            slot = variable.slot.resolved(shader.stage, variable.mode)
            second_source = made_up_offset(str(IoFlag.DUAL_SOURCE)) if variable.blend_index else 0
            offset = Measure(slot_offset(slot, variable.component) + second_source)
            root = f"{memory} {slot.number}"
        else:
            root = f"{memory} {plain_name(variable)}"
            offset = self._named_offset(root)
        packing: Packing = "compact" if variable.compact else "slots"
        return Root(memory, offset, Shape(self.layouts, root, type, packing, offset.size), arrayed)

    def _block_root(self, variable: Variable, shader: Shader) -> Root | None:
        type, mode = variable.type, variable.mode
        if mode not in (*BUFFER_MODES, Mode.PUSH_CONST, Mode.TASK_PAYLOAD) or variable.initial is not None:
            return None
        memory = buffer_name(variable) if mode in BUFFER_MODES else MEMORY_NAMES[mode]
        arrayed = mode in BUFFER_MODES and type.kind == "array" and type.innermost.kind == "struct"
        type = type.element or type if arrayed else type
        if type.kind == "struct":
            return Root(memory, Measure(0), self.shape_at(memory, type), arrayed)
        root = f"{memory} {plain_name(variable)}"  # OpenGL makes a variable of each member of a nameless block
        return Root(memory, self._named_offset(root), Shape(self.layouts, root, type, "bytes"), arrayed)

    def _named_offset(self, key: str) -> Measure:
        return Measure(self.layouts[key]) if key in self.layouts else Measure(made_up_offset(key), key)


def plain_name(variable: Variable) -> str:
    """The name without the number that Mesa adds to tell variables apart. It is empty for a nameless one."""
    return _MARK.sub("", variable.name)


def in_mode(name: str, mode: str) -> str:
    """OpenGL numbers its uniform buffers apart from its storage buffers."""
    return f"ubo {name}" if mode == Mode.UBO else name


def buffer_name(variable: Variable) -> str:
    """A dump does not show a variable's set, which is then taken to be 0."""
    handle = ((variable.descriptor_set or 0) << SET_SHIFT) + (variable.binding or 0)
    return in_mode(binding_name(handle), variable.mode)


def resource_name(variable: Variable, shader: Shader) -> str:
    """What a variable that has no root is known by: its binding if that tells it from the others, else its name."""
    peers = [other for other in shader.variables if other.mode == variable.mode]
    name = plain_name(variable) or f"{variable.type.plain_name} at binding {variable.binding or 0}"
    twins = [other for other in peers if _likeness(other) == _likeness(variable)]
    return f"{name}#{twins.index(variable)}" if variable in twins[1:] else name


def _likeness(variable: Variable) -> tuple[object, ...]:
    name = plain_name(variable)
    return (name,) if name else (variable.type.plain_name, variable.binding or 0)


class Lowered(NamedTuple):
    """A load, store or atomic without a deref. Its place is `offset * scale + start`, past any `address`."""

    mode: str
    memory: str  # unless it has a `resource`
    resource: Instr | None
    address: Instr | None
    vertex: Instr | None
    offset: Instr | None
    scale: int
    start: int
    spacing: int  # from one component to the next


def lowered_access(instr: IntrinsicCall) -> Lowered | None:
    """None for any other instruction, and for an access whose place is not understood."""
    shape = instr.access_shape
    if shape is None or not shape.mode or shape.addressing == "texel" or instr.source_for("bound"):
        return None
    resource, address, vertex, offset = (
        use.value if (use := instr.source_for(role)) else None for role in ("resource", "address", "vertex", "offset")
    )
    mode, bits, base = shape.mode, instr.moved.bits, instr.number("base")
    memory = MEMORY_NAMES.get(mode, mode)
    scale, start, spacing = 1 << instr.number("offset_shift"), base, scalar_bytes(bits, "bytes")
    if shape.addressing == "elements":
        memory, scale, start = mode, _ELEMENT_BYTES, base * _ELEMENT_BYTES
    elif shape.addressing == "slots" and resource:
        scale, start = SLOT_BYTES, base * SLOT_BYTES + instr.number("component") * spacing
    elif shape.addressing == "slots":
        scale, start, spacing = SLOT_BYTES, _slot_start(instr, mode), scalar_bytes(bits, "slots")
        memory = PER_VERTEX + memory if vertex else memory
    return Lowered(mode, memory, resource, address, vertex, offset, scale, start, spacing)


def _slot_start(instr: IntrinsicCall, mode: str) -> int:
    semantics, component = instr.io_semantics, instr.number("component")
    if semantics is None:  # an old dump has only the driver's own number
        return made_up_offset("base") + instr.number("base") * SLOT_BYTES + component * WORD_BYTES
    start = slot_offset(semantics.slot.resolved(instr.function.shader.stage, mode), component)
    start += SLOT_BYTES * (IoFlag.HIGH_DVEC2 in semantics.flags)
    halves = semantics.flags & {IoFlag.DUAL_SOURCE, IoFlag.HIGH_16BITS}
    return start + sum(made_up_offset(str(flag)) for flag in halves)


@lru_cache(maxsize=4096)
def word_name(stage: str, mode: str, memory: str, offset: int) -> str:
    """What a case and a message call a word of memory: `VARYING_SLOT_VAR0.y`, or `0.1 at byte 8`."""
    number, rest = divmod(offset, SLOT_BYTES)
    slot = Slot.numbered(SlotSpace.NONE, number).resolved(stage, mode) if mode in SLOT_MODES else None
    if not (slot and slot.name):
        return f"{memory} at byte {offset}"
    name = f"{slot}.{'xyzw'[rest // WORD_BYTES]}"
    return f"{name} of vertex {memory.partition('[')[2].rstrip(']') or 0}" if PER_VERTEX in memory else name

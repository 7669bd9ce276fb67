"""The state of a run: that of the whole dispatch, of an invocation, and of a function call."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple, cast

from nirkit.core.ir.control import Loop
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.variable import Variable
from nirkit.core.ops.intrinsic import ANY_MODE
from nirkit.core.ops.machine_math import mask
from nirkit.core.values.words import TEMPORARY_MODES
from nirkit.semantics.interp.case import Case, Triple
from nirkit.semantics.interp.environment import Environment
from nirkit.semantics.interp.memory import (
    ByteMemory,
    Memory,
    Origin,
    Write,
    bytes_origin,
    initializer_origin,
    json_origin,
    missing_origin,
    modelled_origin,
    spelled,
    undefined_origin,
)
from nirkit.semantics.interp.values import Pointer, Trap, Undefined, Value, digest, pointer

PRIVATE_MODES = TEMPORARY_MODES | {"shared"}  # what the outside never sees
_BUFFER_MODES = frozenset({"ssbo", "global"})  # one buffer can be reached in both ways
_ANONYMOUS = re.compile(r"[#@]\d+|\(null\)|")


class Effect(NamedTuple):
    """Something that a shader does to the outside, with the operands and memory writes that it makes visible."""

    name: str
    line: int
    values: dict[str, Write]


class Machine:
    """One run of a shader on a case."""

    def __init__(self, shader: Shader, case: Case, environment: Environment | None, steps: int) -> None:
        self.shader, self.case, self.environment, self.model = shader, case, environment, case.model
        self.steps = steps  # the most that one invocation may take
        self.workgroup_size = case.workgroup_size or declared_workgroup_size(shader)
        self.fill = self.model.undefined if self.model else 0
        self.unwritten = undefined_origin(self.fill)
        self.memories: dict[object, Memory] = {}  # all that outlasts a workgroup
        self.addresses: dict[int, Pointer] = {}  # to find a pointer again after arithmetic has hidden it
        self.effects: list[Effect] = []
        self.epochs: Counter[str] = Counter()  # by mode: how many effects may have changed it
        self.discarded = False
        self.doubt: tuple[str, int] | None = None  # the first thing done that has no defined outcome, and its line

    def undefined(self, bits: int, components: int) -> Value:
        return (Undefined(self.fill & mask(bits)),) * components

    def note_doubt(self, message: str, line: int) -> None:
        self.doubt = self.doubt or (message, line)

    def refuse(self, message: str) -> None:
        """Stop at a fault of the shader's, unless its inputs are made up and so may be to blame."""
        if self.model is None:
            raise Trap(message)

    def outside(self, mode: str, names: Collection[str], otherwise: Origin | None = None) -> Memory:
        """The memory that a case may give by any of these names. The first is its own."""
        name = next(iter(names))
        if (mode, name) not in self.memories:
            if otherwise is None and self.model:
                otherwise = modelled_origin(self.model, name)
            given = next((self.case.named[alias] for alias in names if alias in self.case.named), None)
            origin = json_origin(*given, otherwise) if given else otherwise or self._missing(mode, name)
            self.memories[mode, name] = Memory(name, mode, origin, observed=True)
        return self.memories[mode, name]

    def _missing(self, mode: str, name: str) -> Origin:
        if name in self.case.buffers:
            advice = 'a dump shows no byte layout, so give the buffer a "value" in place of "type" and "data"'
            return missing_origin(lambda path: f"the buffer '{name}' is read through derefs; {advice}")
        section = "buffers" if mode in ("ssbo", "ubo", "global") else "inputs"
        section = "uniforms" if mode in ("uniform", "push_const") else section
        return missing_origin(lambda path: f'the case has no {section}["{name}"], to read {name}{spelled(path)} from')

    def buffer(self, name: str, mode: str) -> ByteMemory:
        """Memory that is addressed in bytes."""
        if name not in self.memories:
            if given := self.case.buffers.get(name):
                memory = ByteMemory(name, mode, bytes_origin(given.data), observed=True)
                memory.size, memory.base = len(given.data), given.base if given.bits == 32 else None
            elif self.model:
                memory = ByteMemory(name, mode, modelled_origin(self.model, name), observed=True)
            else:
                known = f"; it has {', '.join(self.case.buffers)}" if self.case.buffers else ""
                raise Trap(f'the case has no buffers["{name}"] with a "type" and "data"{known}')
            self.memories[name] = memory
        return cast(ByteMemory, self.memories[name])

    def publish(self, modes: Collection[str]) -> dict[str, Write]:
        """The writes to these modes that no effect has made visible yet."""
        wanted = {*modes, *(() if _BUFFER_MODES.isdisjoint(modes) else _BUFFER_MODES)}
        found: dict[str, Write] = {}
        for memory in self.memories.values():
            if memory.unseen and (ANY_MODE in wanted or memory.mode in wanted):
                found |= memory.publish()
        return found

    def outputs(self) -> Iterator[Memory]:
        return (memory for memory in self.memories.values() if memory.mode == "shader_out")


class Invocation:
    def __init__(self, machine: Machine, workgroup: Triple, local: Triple, shared: dict[object, Memory]) -> None:
        self.machine, self.workgroup, self.local = machine, workgroup, local
        width, height, _ = size = machine.workgroup_size
        self.index = local[0] + width * (local[1] + height * local[2])
        self.id = tuple(group * extent + place for group, extent, place in zip(workgroup, size, local))
        self.subgroup, self.lane = divmod(self.index, machine.case.subgroup_size)
        self.shared = shared  # the memory of its workgroup
        self.private: dict[object, Memory] = {}
        self.steps = 0
        self.trace: Callable[[Instr, Value, Frame], None] | None = None


class Frame(dict[Instr, Value]):
    """A function call, and the latest value of each of its instructions."""

    __slots__ = ("arguments", "caller", "depth", "invocation", "machine", "registers", "rounds", "variables")

    def __init__(self, invocation: Invocation, arguments: list[Value], caller: tuple[Frame, Instr] | None) -> None:
        self.invocation, self.machine = invocation, invocation.machine
        self.arguments, self.caller = arguments, caller
        self.depth: int = caller[0].depth + 1 if caller else 0
        self.variables: dict[Variable, Pointer] = {}
        self.registers: dict[tuple[Instr, int], Value] = {}
        self.rounds: dict[Loop, int] = {}  # how often each loop has come round since it was entered

    def __missing__(self, instr: Instr) -> Value:
        """Only broken SSA reads a value that has not been computed."""
        return self.machine.undefined(instr.bits, instr.components)

    def sources(self, instr: Instr) -> list[Value]:
        return [self[use.value] for use in instr.sources]

    def variable(self, variable: Variable, bits: int) -> Pointer:
        """A pointer to a variable, which comes into being when it is first named."""
        if variable not in self.variables:
            memory = self._memory(variable)
            self.variables[variable] = pointer(digest(memory.name) & mask(bits), memory, (), variable.type)
        return self.variables[variable]

    def _memory(self, variable: Variable) -> Memory:
        machine, mode, initializer = self.machine, variable.mode, variable.initial
        origin = None
        if isinstance(initializer, Variable):
            origin = Origin(digest(initializer.name), lambda path, base, bits: self.variable(initializer, bits))
        elif initializer is not None:
            origin = initializer_origin(initializer, variable.type, machine.shader.structs, machine.model)
        if mode not in PRIVATE_MODES:
            return machine.outside(mode, names_of(variable), origin or (machine.unwritten if is_output(mode) else None))
        memory = Memory(variable.name, mode, origin or machine.unwritten)
        if mode == "function_temp":
            return memory
        return (self.invocation.shared if mode == "shared" else self.invocation.private).setdefault(variable, memory)


Step = Callable[[Frame], Value]  # runs one instruction


def is_output(mode: str) -> bool:
    return mode == "shader_out"


def names_of(variable: Variable) -> list[str]:
    """What a case may call a variable: by its name, or by its slot if it has one."""
    slot = (variable.location or "").partition(",")[0]
    if not slot[:1].isupper() or slot.startswith("UNKNOWN"):
        return [variable.name]
    bare, _, components = slot.partition(".")
    slot = bare if components[:1] in ("", "x") else slot
    return [slot, variable.name] if _ANONYMOUS.fullmatch(variable.name) else [variable.name, slot]


def declared_workgroup_size(shader: Shader) -> Triple:
    text = shader.info("workgroup_size") or shader.info("local_size") or ""
    x, y, z, *_ = *(int(number) or 1 for number in re.findall(r"\d+", text)), 1, 1, 1
    return x, y, z

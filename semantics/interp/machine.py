"""The state of a run: that of the whole dispatch, of an invocation, and of a function call."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple, cast

from nirkit.core.ir.control import Loop
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.types import Type
from nirkit.core.ir.variable import Variable
from nirkit.core.limits import over_limit
from nirkit.core.ops.intrinsic import ANY_MODE
from nirkit.core.ops.machine_math import mask
from nirkit.core.values.words import TEMPORARY_MODES, Mode
from nirkit.semantics.interface.descriptors import bound_at, element_name
from nirkit.semantics.interface.digest import digest
from nirkit.semantics.interface.places import (
    GLOBAL,
    SLOT_MODES,
    Interface,
    Root,
    in_mode,
    plain_name,
    resource_name,
    word_name,
)
from nirkit.semantics.interface.system_values import declared_workgroup_size, name_of_variable
from nirkit.semantics.interp.byte_memory import ByteMemory, bytes_origin
from nirkit.semantics.interp.case import Case, Triple
from nirkit.semantics.interp.environment import Environment
from nirkit.semantics.interp.memory import (
    Memory,
    Origin,
    Structs,
    Write,
    initializer_origin,
    input_origin,
    json_origin,
    leaf_count,
    missing_origin,
    modelled_origin,
    spelled,
    undefined_origin,
)
from nirkit.semantics.interp.pointers import Pointer, laid_out, pointer
from nirkit.semantics.interp.values import TooMuchWork, Trap, Undefined, Value

PRIVATE_MODES = TEMPORARY_MODES | {Mode.SHARED}  # what the outside never sees
_BUFFER_MODES = frozenset({Mode.SSBO, Mode.GLOBAL})  # one buffer can be reached in both ways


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
        self.workgroup_size = case.workgroup_size or workgroup_size_of(shader)
        self.interface = case.interface or Interface()
        self.structs: Structs = {**self.interface.structs, **shader.structs}
        self.fill = self.model.undefined if self.model else 0
        self.unwritten = undefined_origin(self.fill)
        self.memories: dict[object, Memory] = {}  # all that outlasts a workgroup
        self.addresses: dict[int, Pointer] = {}  # to find a pointer again after arithmetic has hidden it
        self.effects: list[Effect] = []
        self.epochs: Counter[object] = Counter()  # by mode or by resource: how many effects may have changed it
        self.system_names: dict[Memory, str] = {}
        self.meetings = 0  # how often an invocation has waited for its subgroup
        self.changes = 0  # how often another invocation has changed the buffers
        self.discarded = False
        # As its lowered form would. Only the run that looks for what is undefined minds an array's end in a buffer.
        self.reads_past_arrays = bool(case.model and case.interface)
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
                otherwise = (input_origin if self.case.interface else modelled_origin)(self.model, name)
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

    def lays_out(self, *names: str, address: int | None = None) -> bool:
        """Whether what has these names goes by its place. If not, it goes by its name and the path into it."""
        case = self.case
        if case.named and any(name in case.named for name in names):
            return False
        if case.interface or any(name in case.buffers for name in names):
            return True
        return address is not None and self._given_at(address) is not None

    def buffer(self, name: str, mode: str) -> ByteMemory:
        """Memory that is addressed in bytes."""
        if name not in self.memories:
            if given := self.case.buffers.get(name):
                memory = ByteMemory(name, mode, bytes_origin(given.data), observed=True)
                memory.size, memory.base = len(given.data), given.base if given.bits == 32 else None
            elif mode == Mode.SHADER_OUT:
                memory = ByteMemory(name, mode, self.unwritten, observed=True)
            elif self.model:
                origin = self.model if self.case.interface else modelled_origin(self.model, name)
                memory = ByteMemory(name, mode, origin, observed=True)
            else:
                known = f"; it has {', '.join(self.case.buffers)}" if self.case.buffers else ""
                raise Trap(f'the case has no buffers["{name}"] with a "type" and "data"{known}')
            if mode in SLOT_MODES:
                memory.slot_name = partial(word_name, self.shader.stage, mode, name)
            self.memories[name] = memory
        return cast(ByteMemory, self.memories[name])

    def bound(self, name: str, mode: str) -> tuple[ByteMemory, int]:
        """The buffer behind a binding, and where in it the binding starts."""
        own, given = in_mode(name, mode), self.case.buffers
        name, shift = self.interface.resolve(own if own in given or (self.model and name not in given) else name)
        return self.buffer(name, mode), shift

    def at_address(self, address: int) -> tuple[ByteMemory, int]:
        if given := self._given_at(address):
            return self.buffer(given[0], Mode.GLOBAL), given[1]
        if binding := bound_at(address):
            memory, shift = self.bound(binding[0], Mode.GLOBAL)
            return memory, binding[1] + shift
        if self.model is None:
            raise Trap(f'no buffer of the case has an "address" and a size that take in {address:#x}')
        return self.buffer(GLOBAL, Mode.GLOBAL), address

    def _given_at(self, address: int) -> tuple[str, int] | None:
        for name, given in self.case.buffers.items():
            if given.address is not None and 0 <= address - given.address < len(given.data):
                return name, address - given.address
        return None

    def size_of(self, memory: ByteMemory) -> int:
        if memory.size is None and self.model:
            return 16 * (1 + digest(self.model.seed, memory.name) % 16)
        return memory.size or 0

    def element_of(self, root: Root, mode: str, element: int) -> tuple[ByteMemory, int]:
        name = element_name(root.memory, element)
        return self.bound(name.removeprefix(in_mode("", mode)), mode)

    def let_others_write(self) -> None:
        """Stands for another invocation, for which this one is waiting."""
        self.changes += 1
        self.epochs[ANY_MODE] += 1
        for memory in self.memories.values():
            if isinstance(memory, ByteMemory) and memory.mode in _BUFFER_MODES:
                memory.change(self.changes)

    def publish(self, modes: Collection[str]) -> dict[str, Write]:
        """The writes to these modes that no effect has made visible yet."""
        wanted = {*modes, *(() if _BUFFER_MODES.isdisjoint(modes) else _BUFFER_MODES)}
        found: dict[str, Write] = {}
        for memory in self.memories.values():
            if memory.unseen and (ANY_MODE in wanted or memory.mode in wanted):
                found |= memory.publish()
        return found

    def outputs(self) -> Iterator[Memory]:
        return (memory for memory in self.memories.values() if memory.mode == Mode.SHADER_OUT)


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

    def charge(self, type: Type, times: int = 1) -> None:
        """Going through a whole array or struct takes a step for each of its scalars."""
        count = times * leaf_count(type, self.machine.structs)
        self.steps += count
        if self.steps > self.machine.steps:
            raise TooMuchWork(over_limit(f"its {count:,} scalars take an invocation past {{}} steps", "steps"))


class Frame(dict[Instr, Value]):
    """A function call, and the latest value of each of its instructions."""

    __slots__ = (
        "arguments",
        "caller",
        "depth",
        "invocation",
        "machine",
        "registers",
        "rounds",
        "standstills",
        "variables",
    )

    def __init__(self, invocation: Invocation, arguments: list[Value], caller: tuple[Frame, Instr] | None) -> None:
        self.invocation, self.machine = invocation, invocation.machine
        self.arguments, self.caller = arguments, caller
        self.depth: int = caller[0].depth + 1 if caller else 0
        self.variables: dict[Variable, Pointer] = {}
        self.registers: dict[tuple[Instr, int], Value] = {}
        self.rounds: dict[Loop, int] = {}  # how often each loop has come round since it was entered
        self.standstills: dict[Loop, list[Value | None]] = {}  # what a loop that may be waiting last computed

    def __missing__(self, instr: Instr) -> Value:
        """Only broken SSA reads a value that has not been computed."""
        return self.machine.undefined(instr.bits, instr.components)

    def sources(self, instr: Instr) -> list[Value]:
        return [self[use.value] for use in instr.sources]

    def variable(self, variable: Variable, bits: int) -> Pointer:
        """A pointer to a variable, which comes into being when it is first named."""
        if variable not in self.variables:
            found = self._laid_out(variable, bits)
            self.variables[variable] = self._by_path(variable, bits) if found is None else found
        return self.variables[variable]

    def _laid_out(self, variable: Variable, bits: int) -> Pointer | None:
        machine = self.machine
        root = None if variable.mode in PRIVATE_MODES else machine.interface.root_of(variable, machine.shader)
        if root is None or not machine.lays_out(
            root.memory.removeprefix(in_mode("", variable.mode)), root.memory, *names_of(variable)
        ):
            return None
        elements = partial(machine.element_of, root, variable.mode)
        memory, shift = (ByteMemory(root.memory, variable.mode, machine.unwritten), 0) if root.arrayed else elements(0)
        offset = root.offset._replace(size=root.offset.size + shift)
        made = laid_out(digest(root.memory, offset.size) & mask(bits), memory, offset, root.shape, variable.name)
        if root.arrayed:
            made.type, made.elements = variable.type, elements
        return made

    def _by_path(self, variable: Variable, bits: int) -> Pointer:
        memory = self._memory(variable)
        return pointer(digest(memory.name) & mask(bits), memory, (), variable.type)

    def _memory(self, variable: Variable) -> Memory:
        machine, mode, initializer = self.machine, variable.mode, variable.initial
        origin = None
        if isinstance(initializer, Variable):
            origin = Origin(digest(initializer.name), lambda path, base, bits: self.variable(initializer, bits))
        elif initializer is not None:
            origin = initializer_origin(initializer, variable.type, machine.shader.structs, machine.model)
        if mode in PRIVATE_MODES:
            memory = Memory(variable.name, mode, origin or machine.unwritten)
            owner = self.invocation.shared if mode == Mode.SHARED else self.invocation.private
            return memory if mode == Mode.FUNCTION_TEMP else owner.setdefault(variable, memory)
        names = names_of(variable)
        if machine.lays_out(*names):
            names = [machine.interface.resolve(resource_name(variable, machine.shader))[0]]
        memory = machine.outside(mode, names, origin or (machine.unwritten if mode == Mode.SHADER_OUT else None))
        if mode == Mode.SYSTEM:
            machine.system_names[memory] = name_of_variable(variable)
        return memory


Step = Callable[[Frame], Value]  # runs one instruction


def names_of(variable: Variable) -> list[str]:
    """What a case may call a variable: by its name, or by its slot if it has one."""
    slot, placement = variable.slot, variable.placement
    if not (slot and placement and slot.space) or slot.name.startswith("UNKNOWN"):
        return [variable.name]
    letters = "xyzw"[placement.component : placement.component + placement.components]
    place = f"{slot}.{letters}" if placement.component else str(slot)
    return [variable.name, place] if plain_name(variable) else [place, variable.name]


def workgroup_size_of(shader: Shader) -> Triple:
    x, y, z = (extent or 1 for extent in declared_workgroup_size(shader))
    return x, y, z

"""The state of a run: that of the whole dispatch, and that of an invocation."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from nirkit.core.ops.intrinsic import ANY_MODE
from nirkit.core.ops.machine_math import mask
from nirkit.core.values.words import Mode, Stage
from nirkit.semantics.interp.case import Case
from nirkit.semantics.interp.environment import Environment
from nirkit.semantics.interp.memory import Memory, Word
from nirkit.semantics.interp.races import Clock, History
from nirkit.semantics.kernel.ops import Kernel, Op
from nirkit.semantics.kernel.spaces import BOUND, BUFFERS, BY_ADDRESS, INPUTS, Space, region_name
from nirkit.semantics.kernel.values import Path, Trap, Undefined, Unrelated
from nirkit.semantics.lowering.builder import DISPATCHED
from nirkit.semantics.lowering.interface import Interface, Triple, declared_subgroup_size, declared_workgroup_size

Registers = list[Any]  # the value of each operation, then of each local, and last the invocation
Run = Callable[[Registers], None]  # runs one operation
Written = dict[str, tuple[Memory, dict[int, Word]]]  # by a memory's name: it, and its words at some time

QUAD = 4
_IN_QUADS = 1  # the header's `derivative_group`, where a quad is two by two


class Effect(NamedTuple):
    """Something that an invocation does to the outside, with its operands and the memory that it lets be seen."""

    title: str
    op: Op | None
    operands: list[int]
    written: Written


class Fault(NamedTuple):
    """A broken promise, a race, or a barrier that not all reach."""

    message: str
    op: Op
    is_contained: bool = False  # it only makes some values undefined
    other: Op | None = None  # the earlier access of a race
    is_certain: bool = False  # a promise that is false whatever the inputs

    @property
    def has_bounds(self) -> bool:
        """Whether all else goes on as it would have. Of two stores that race, one wins."""
        return self.is_contained or bool(self.other and self.other.kind == self.op.kind == "write")


@dataclass
class Options:
    """How a comparison runs a shader. `nir-run` leaves all but the first two as they are."""

    environment: Environment | None = None
    steps: int = 0  # the most that one invocation may take
    is_lenient: bool = False  # marks whatever depends on something undefined
    nudges: int = 0  # which of the ways to round otherwise. They come in pairs that go in opposite directions.
    kept: Collection[Hashable] = ()  # the other shader's `Machine.rounded`, which is not nudged
    spoils: bool = False  # a value that a broken promise leaves undefined gets other bits
    overlooks: bool = False  # a promise that is false whatever the inputs spoils nothing
    remembers: bool = True  # a place that never changes is looked up in the model only once
    unrelated: Collection[Hashable] = ()  # the operations, inputs and spaces that the other shader lacks
    vertices: Sequence[Memory] = ()  # the outputs of the previous stage, if that has run


@dataclass(eq=False)
class Invocation:
    machine: Machine
    workgroup: Triple
    local: Triple
    shared: dict[object, Memory]  # the memory of its workgroup
    histories: dict[tuple[Memory, int], History]  # of its workgroup's accesses
    memories: dict[tuple[Space, int], tuple[Memory, int]] = field(default_factory=dict)  # those reached, with shifts
    effects: list[Effect] = field(default_factory=list)
    steps: int = 0
    is_helper: bool = False  # from the start, or since a discard
    show: Callable[[Op, Registers], None] | None = None

    def __post_init__(self) -> None:
        (x, y, z), (width, height, _) = self.local, self.machine.workgroup_size
        self.index = x + width * (y + height * z)
        self.clock = Clock(self.index)
        position = self.index
        if self.machine.shader.fields.get("derivative_group") == _IN_QUADS:
            position = (y // 2 + height // 2 * z) * width * 2 + x // 2 * QUAD + y % 2 * 2 + x % 2
        self.subgroup, self.lane = divmod(position, self.machine.subgroup_size)
        # Tells its own inputs and outputs from those of the first.
        is_drawn = self.machine.shader.stage not in DISPATCHED
        self.suffix = f" of invocation {self.index}" if self.index and is_drawn else ""
        self.primitive = f" of primitive {y}" if y and is_drawn else ""  # in a draw, each row is another

    @property
    def id(self) -> tuple[int, ...]:
        places = zip(self.workgroup, self.machine.workgroup_size, self.local)
        return tuple(group * size + at for group, size, at in places)


class Machine:
    """One run of a shader on a case."""

    def __init__(self, kernel: Kernel, case: Case, options: Options) -> None:
        self.kernel, self.shader, self.case, self.options, self.model = kernel, kernel.shader, case, options, case.model
        x, y, z = case.workgroup_size or (extent or 1 for extent in declared_workgroup_size(self.shader))
        self.workgroup_size = x, y, z
        self.subgroup_size = case.subgroup_size or declared_subgroup_size(self.shader) or 32
        self.interface = case.interface or Interface()
        self.fill = self.model.undefined if self.model else 0
        self.memories: dict[object, Memory] = {}  # all that outlasts a workgroup
        self.named: dict[tuple[str, Memory], dict[Path, tuple[int, Op]]] = {}  # what was written by name
        self.invocations: list[Invocation] = []  # of the workgroup that is running
        self.is_whole = True  # whether those are all of it
        self.effects: list[Effect] = []
        self.faults: dict[Op, Fault] = {}
        self.doubt: tuple[str, int] | None = None  # the first thing done that has no one outcome, and its line
        self.is_steered_blindly = False  # by a value that is `Unrelated`
        self.changes = 0  # how often another invocation has changed the buffers
        self.rounded: set[Hashable] = set()  # in a lenient run: each opcode that may stray, with its operands
        self.random = Random((options.nudges + 1) // 2)

    def undefined(self, bits: int) -> int:
        return Undefined(self.fill & mask(bits))

    def note_doubt(self, message: str, op: Op, value: int = 0) -> None:
        self.doubt = self.doubt or (message, op.line)
        self.is_steered_blindly |= isinstance(value, Unrelated)

    def memory(self, it: Invocation, space: Space, region: int) -> tuple[Memory, int]:
        """Also where in it the region starts."""
        stage, name, shift = self.shader.stage, region_name(space, region), 0
        if space.is_private:
            return Memory(stage, space, region, name), 0
        if space.regions == "descriptor":
            plain, given = name.removeprefix("ubo "), self.case.buffers
            name, shift = self.interface.resolve(plain if plain in given and name not in given else name)
        suffix = it.suffix if space.per_invocation or space.seen_by == "next stage" else ""
        suffix = it.primitive if space == INPUTS else suffix
        holder = it.shared if space.mode == Mode.SHARED else self.memories
        key = name if space.regions == "descriptor" else (space, region, suffix)
        if key not in holder:
            holder[key] = Memory(stage, space, region, name, suffix)
            holder[key].data = self.case.buffers[name].data if name in self.case.buffers else None
            if self.model and self.options.remembers and self._is_all_made_up(space):
                holder[key].known = self.model.known[stage, key]
        return holder[key], shift

    def _is_all_made_up(self, space: Space) -> bool:
        """Whether what is read in it depends on nothing but the model and the offset."""
        if space in self.options.unrelated or (space == INPUTS and self.options.vertices):
            return False
        is_by_place = bool(self.case.interface) and not (self.case.named or self.case.buffers or space.owner)
        return is_by_place and space.seen_by == "readers" and space.starts == "input" and space.initial is None

    def at_address(self, it: Invocation, address: int) -> tuple[Memory, int]:
        for name, given in self.case.buffers.items():
            if given.address is not None and 0 <= address - given.address < len(given.data):
                memory = self.memories.setdefault(name, Memory(self.shader.stage, BUFFERS, BY_ADDRESS, name))
                memory.data = given.data
                return memory, address - given.address
        if address >> 56 == BOUND:
            memory, shift = self.memory(it, BUFFERS, address >> 32 & mask(24))
            return memory, (address & mask(32)) + shift
        return self.memory(it, BUFFERS, BY_ADDRESS)[0], address

    def written(self, it: Invocation | None, modes: Collection[object]) -> Written:
        """What is in the memories of these modes that an invocation has to itself, or with None in the others."""
        found: Written = {}
        for memory in self.memories.values():
            is_own = memory.space.seen_by == "next stage"
            is_wanted = (is_own and memory.suffix == it.suffix) if it else not is_own
            if is_wanted and memory.words and (ANY_MODE in modes or memory.space.mode in modes):
                found[memory.name + memory.suffix] = (memory, dict(memory.words))
        return found

    def has_outputs(self, it: Invocation) -> bool:
        """They count for nothing after a discard, or unless they are emitted."""
        return not it.is_helper and self.shader.stage != Stage.GEOMETRY

    def missing(self, what: str) -> Trap:
        return Trap(f"the case has no {what}")

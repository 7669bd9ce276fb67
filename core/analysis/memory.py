"""What may read or write a place between two points of a function."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterator
from itertools import count

from nirkit.core.analysis.aliasing import Aliasing, Place, as_signal
from nirkit.core.ir.control import Block, Body, Construct, If, Loop, Node
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Const, Deref, Phi
from nirkit.core.ops.intrinsic import ANY_MODE
from nirkit.core.values.words import Mode, Stage

# A search gives up after this many accesses that turn out to be elsewhere, which keeps passes linear.
_PATIENCE = 96
_INERT = frozenset({Const, Deref, Phi})


class Timeline:
    """Instructions numbered in program order. The `extent` of a node or body is the range of numbers in it."""

    def __init__(self, function: Function) -> None:
        self.position: dict[Instr, int] = {}
        self.extent: dict[Node | Body, range] = {}
        self.loop: dict[Node, Loop | None] = {}  # the innermost one around each node
        self.outermost_loop: dict[Node, Loop | None] = {}
        nodes = function.body.walk()
        for node in nodes:
            owner = node.parent.owner
            self.loop[node] = owner if owner is None or isinstance(owner, Loop) else self.loop[owner]
            self.outermost_loop[node] = (self.outermost_loop[owner] or self.loop[node]) if owner else None
            if isinstance(node, Block):
                start = len(self.position)
                self.position.update(zip(node.snapshot(), count(start)))
                self.extent[node] = range(start, len(self.position))
        for node in nodes:
            if isinstance(node, Construct):
                self.extent[node] = range(self.extent[node.before].stop, self.extent[node.after].start)
            elif node.prev is None:
                self.extent[node.parent] = range(self.extent[node].start, self.extent[node.parent.last].stop)


class AccessLog:
    """The reads, or the writes, of a function, filed by where they go."""

    def __init__(self) -> None:
        self._files: dict[Hashable, tuple[list[int], list[tuple[Instr, Place]]]] = {}
        self._unfiled: list[tuple[int, Instr, Place]] = []  # most logs are never searched

    def add(self, position: int, instr: Instr, place: Place) -> None:
        self._unfiled.append((position, instr, place))

    def _file(self) -> None:
        for position, instr, place in self._unfiled:
            keys: list[Hashable] = [(space, place.owner) for space in place.spaces]
            for key in keys if place.is_confined else (*keys, *place.spaces, None):
                positions, entries = self._files.setdefault(key, ([], []))
                positions.append(position)
                entries.append((instr, place))
        self._unfiled = []

    def touching(self, place: Place, after: int, before: int) -> Iterator[Instr]:
        """The instructions strictly between two positions that may touch a place, and are still there."""
        if self._unfiled:
            self._file()
        for key in _files_for(place):
            if key not in self._files:
                continue
            positions, entries = self._files[key]
            start = bisect_right(positions, after)
            for index in range(start, bisect_left(positions, before)):
                instr, other = entries[index]
                if index - start > _PATIENCE or (not instr.removed and place.overlaps(other)):
                    yield instr

    def touches(self, place: Place, after: int, before: int) -> bool:
        return next(self.touching(place, after, before), None) is not None


def _files_for(place: Place) -> list[Hashable]:
    if place.is_confined:
        return [(place.owner, place.owner)]
    if ANY_MODE in place.spaces:
        return [None]
    if place.owner is None:
        return [ANY_MODE, *place.spaces]
    return [ANY_MODE, *[(space, owner) for space in place.spaces for owner in (place.owner, None)]]


class MemoryAccesses:
    """Every read and write of a function. It stays usable while accesses are only removed or narrowed.

    Barriers, calls and unknown operations touch everything but the locals whose address stays in the function.
    A load that a loop may be waiting on counts as a volatile one does.
    """

    def __init__(self, function: Function) -> None:
        self.aliasing = function.analysis(Aliasing)
        self.timeline = function.analysis(Timeline)
        self.reads, self.writes = AccessLog(), AccessLog()
        self._is_steered: dict[Loop, bool] = {}  # whether what it reads decides any branch in a loop
        shares_outputs = function.shader.stage in (Stage.TESS_CTRL, Stage.MESH)
        self._shared_spaces = {ANY_MODE, "device", Mode.SHARED, Mode.TASK_PAYLOAD}
        if shares_outputs:
            self._shared_spaces.add(Mode.SHADER_OUT)
        self.targets: dict[Instr, Place] = {}  # of the plain loads and stores, in program order
        for instr, position in self.timeline.position.items():
            if type(instr) in _INERT or (type(instr) is Alu and instr.op.known):  # most, and they touch nothing
                continue
            target = self.aliasing.target(instr)
            reads, writes = self.aliasing._effects_at(instr, target)
            loop = self.timeline.loop[instr.block]
            is_awaited = bool(loop and reads and not writes and self._is_awaited(instr, reads, loop))
            if is_awaited:
                reads = writes = as_signal(reads)
            for place in reads:
                self.reads.add(position, instr, place)
            for place in writes:
                self.writes.add(position, instr, place)
            if (reads or writes) and not is_awaited and target:
                self.targets[instr] = target

    def _is_awaited(self, load: Instr, places: list[Place], loop: Loop) -> bool:
        """Whether a loop may go round until another invocation changes what this load reads."""
        if load.can_reorder or not any(self._shared_spaces.intersection(place.spaces) for place in places):
            return False
        outermost = self.timeline.outermost_loop[load.block] or loop
        if outermost not in self._is_steered:
            conditions = [node.condition.value for body in outermost.bodies for node in body.walk() if type(node) is If]
            inputs = self._inputs(conditions, outermost)
            self._is_steered[outermost] = any(
                self.aliasing.effects(value)[0] and not value.can_reorder for value in inputs
            )
        # An address that each iteration computes anew is no one place to wait on.
        return self._is_steered[outermost] and not any(
            type(value) is Phi and value.block is loop.header for value in self._inputs([load], loop)
        )

    def _inputs(self, values: list[Instr], loop: Loop) -> Iterator[Instr]:
        """These values, and all that they are computed from, as far as they are in the loop."""
        position, extent = self.timeline.position, self.timeline.extent[loop]
        seen, pending = set(), list(values)
        while pending:
            value = pending.pop()
            if value not in seen and position.get(value, -1) in extent:
                seen.add(value)
                yield value
                pending += [use.value for use in value.sources]

    def may_change(self, place: Place, first: Instr, second: Instr) -> bool:
        """Whether a place may be written on the way from one instruction to another, which it dominates."""
        timeline = self.timeline
        start, end = timeline.position[first], timeline.position[second]
        # A loop that holds only the second can run all of its body before coming back to it.
        loop, stop = timeline.loop[second.block], end
        while loop and start not in timeline.extent[loop]:
            stop = timeline.extent[loop].stop
            loop = timeline.loop[loop]
        for seen, write in enumerate(self.writes.touching(place, start, stop)):
            if stop != end or seen > _PATIENCE or not self._is_bypassed(write, start, end):
                return True
        return False

    def _is_bypassed(self, instr: Instr, start: int, end: int) -> bool:
        """Whether an instruction is in one arm of an `if` that comes after `start`, and `end` is in the other."""
        extent, owner = self.timeline.extent, instr.block.parent.owner
        body = instr.block.parent
        while owner and end not in extent[owner]:
            body, owner = owner.parent, owner.parent.owner
        return bool(owner) and not isinstance(owner, Loop) and end not in extent[body] and start < extent[body].start

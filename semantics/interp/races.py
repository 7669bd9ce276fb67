"""Which accesses of a workgroup's invocations happen before which.

A write is ordered before another's access if the writer releases its mode, both then pass a control barrier or an
atomic, and the other acquires. Barriers with no access between them count as one. A read needs only the
control barrier.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nirkit.core.values.words import Access, Ordering, Scope
from nirkit.semantics.kernel.ops import Barrier, Op

Times = dict[int, int]  # for each invocation, the time before which its accesses are known. Never changed.
Level = tuple[str, bool]  # a mode, and whether for the whole workgroup or only the subgroup

_EXECUTION = "execution"  # a mode that every control barrier releases and acquires
_NONE: Times = {}
_ATOMIC = (Access.ATOMIC, Access.VOLATILE)
_NARROW = (Scope.NONE, Scope.INVOCATION)


class Clock:
    """What one invocation knows of the others."""

    def __init__(self, invocation: int) -> None:
        self.invocation, self.time = invocation, 0
        self.known: dict[str, Times] = {}
        self.released: dict[Level, int] = {}
        self.offered: dict[Level, Times] = {}  # what the next acquire will make known
        self.acquired: set[Level] = set()  # since its last access

    def fence(self, barrier: Barrier) -> None:
        self.time += 1
        reaches = () if barrier.memory in _NARROW else (False,) if barrier.memory == Scope.SUBGROUP else (False, True)
        semantics = barrier.semantics
        for level in [(mode, reach) for mode in barrier.modes for reach in reaches]:
            if Ordering.RELEASE in semantics or "REL" in semantics:
                self.released[level] = self.time
            if Ordering.ACQUIRE in semantics or "ACQ" in semantics:
                self.acquired.add(level)
                self.offer(level, self.offered.get(level, _NONE))
        for level in ((_EXECUTION, False), (_EXECUTION, True)):
            self.released[level] = self.time
            self.acquired.add(level)

    def offer(self, level: Level, times: Times, *, has_all: bool = False) -> None:
        """With `has_all`, the times already hold all that it knows."""
        self.offered[level] = times
        if level in self.acquired:
            self.known[level[0]] = times if has_all else _merged([self.known.get(level[0], _NONE), times])


def _merged(parts: Iterable[Times]) -> Times:
    first, *others = {id(part): part for part in parts if part}.values() or [_NONE]
    merged = dict(first) if others else first
    for other in others:
        merged.update({whose: time for whose, time in other.items() if time > merged.get(whose, 0)})
    return merged


def meet(clocks: Sequence[Clock], *, as_workgroup: bool) -> None:
    """These invocations have all come to a control barrier."""
    for level in {level for clock in clocks for level in clock.released if level[1] == as_workgroup}:
        own = {clock.invocation: clock.released.get(level, 0) for clock in clocks}
        times = _merged([*(clock.known.get(level[0], _NONE) for clock in clocks), own])
        for clock in clocks:
            clock.offer(level, times, has_all=True)


class Stamp(NamedTuple):
    clock: Clock
    time: int
    op: Op
    value: int | None  # that was written


class History:
    """The accesses to one byte range that a later one may race with."""

    def __init__(self) -> None:
        self.stamps: defaultdict[str, dict[int, Stamp]] = defaultdict(dict)  # by kind: each invocation's last
        self.levels: dict[Level, Times] = {}  # what was released before a coherent write, for a read to learn

    def rival(self, kind: str, new: Stamp, mode: str) -> Stamp | None:
        """An earlier access that conflicts with this one, and is not ordered before it. Equal stores do not."""
        known = new.clock.known
        for other in _CONFLICTS[kind]:
            if other not in self.stamps:
                continue
            acquired = known.get(mode, _NONE)
            passed = known.get(_EXECUTION, _NONE) if other.endswith("read") else _NONE
            for whose, stamp in self.stamps[other].items():
                is_ordered = stamp.clock is new.clock or stamp.time < max(acquired.get(whose, 0), passed.get(whose, 0))
                if not is_ordered and (new.value is None or new.value != stamp.value):
                    return stamp
        return None

    def add(self, kind: str, stamp: Stamp) -> None:
        if kind == "write":
            self.stamps.clear()
        clock = stamp.clock
        self.stamps[kind][clock.invocation] = stamp
        clock.acquired.clear()
        if stamp.op.kind == "update" or (stamp.op.detail.qualifiers and stamp.op.detail.is_coherent):
            self._pass_on(clock, stamp.op.kind)

    def _pass_on(self, clock: Clock, kind: str) -> None:
        if kind != "write":
            for level, times in self.levels.items():
                clock.offer(level, _merged([clock.offered.get(level, _NONE), times]))
        if kind == "read":
            return
        for level, time in clock.released.items():
            if level[0] != _EXECUTION:
                parts = [self.levels.get(level, _NONE), clock.known.get(level[0], _NONE), {clock.invocation: time}]
                self.levels[level] = _merged(parts)


_CONFLICTS = {
    "read": ("write", "atomic write"),
    "write": ("write", "atomic write", "read", "atomic read"),
    "atomic read": ("write",),
    "atomic write": ("write", "read"),
}


def kind_of(op: Op) -> str:
    if op.kind == "update":
        return "atomic write"
    qualifiers = op.detail.qualifiers
    return f"atomic {op.kind}" if qualifiers and not qualifiers.isdisjoint(_ATOMIC) else op.kind

"""Remove writes that nothing can see."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Hashable

from nirkit import (
    CONTROL_FLOW,
    Function,
    Instr,
    IntrinsicCall,
    Jump,
    Loop,
    MemoryAccesses,
    Place,
    Timeline,
    function_pass,
    is_ordered,
)


@function_pass("dead-writes", preserves=CONTROL_FLOW)
def dead_writes(func: Function) -> None:
    """Remove a store that is always overwritten before it is read, and a write to a local that is never read again.

        @store_deref (&out, %a) (wrmask=xy)          @store_deref (&out, %a) (wrmask=x)
        @store_deref (&out, %b) (wrmask=yz)    =>    @store_deref (&out, %b) (wrmask=yz)

    Barriers, calls, emitted vertices, unknown operations and the end of an invocation all count as reads.
    Volatile and coherent stores stay.
    """
    memory = func.analysis(MemoryAccesses)
    _remove_unread(func, memory)
    _remove_overwritten(memory, _Exits(func, memory.timeline))


def _remove_unread(func: Function, memory: MemoryAccesses) -> None:
    if not func.locals:
        return
    timeline = memory.timeline
    for instr in reversed(list(func.instructions_of(IntrinsicCall))):
        if instr.components or instr.op.writes != {0} or not instr.sources:
            continue
        if not memory.aliasing.pointee(instr.sources[0].value).is_confined or is_ordered(instr):
            continue
        (place,) = memory.aliasing.effects(instr)[1]
        loop = timeline.outermost_loop[instr.block]
        since = timeline.extent[loop].start - 1 if loop else timeline.position[instr]
        if not memory.reads.touches(place, since, len(timeline.position)):
            instr.remove()


def _remove_overwritten(memory: MemoryAccesses, exits: _Exits) -> None:
    timeline = memory.timeline
    # For each place, later stores with the components that are sure to be written from there on, unread.
    history: dict[Hashable, list[tuple[Instr, int]]] = {}

    def covered(store: Instr, place: Place, size: tuple[int, int]) -> int:
        position, later = timeline.position[store], history.get((place, size), [])
        while later and position not in timeline.extent[later[-1][0].block.parent]:
            later.pop()
        if not later or not exits.always_reaches(store, later[-1][0]):
            return 0
        return 0 if memory.reads.touches(place, position, timeline.position[later[-1][0]]) else later[-1][1]

    for store, place in reversed(memory.targets.items()):
        if store.components or store.removed or not isinstance(store, IntrinsicCall):
            continue
        value, mask, pointer = store.moved, store.write_mask, store.deref
        hidden = covered(store, place, (value.bits, value.components))
        vector = pointer.parent if pointer and pointer.kind == "array" else None
        if vector and (width := vector.type.components):  # one component of it
            hidden |= covered(store, memory.aliasing.pointee(vector), (value.bits, width)) == (1 << width) - 1
        history.setdefault((place, (value.bits, value.components)), []).append((store, mask | hidden))
        if not mask & ~hidden:
            store.remove()
        elif mask & hidden:
            store.set_index("write_mask", mask & ~hidden)


class _Exits:
    """The positions of jumps, by the loop that they belong to. Those that leave the function have none."""

    def __init__(self, func: Function, timeline: Timeline) -> None:
        self._timeline = timeline
        self._jumps: dict[Loop | None, list[int]] = {}
        for jump in func.instructions_of(Jump):
            loop = timeline.loop[jump.block] if jump.opcode in ("break", "continue") else None
            self._jumps.setdefault(loop, []).append(timeline.position[jump])

    def always_reaches(self, first: Instr, second: Instr) -> bool:
        """Whether `second`, which is later and in a body around `first`, runs next without a loop going round."""
        timeline = self._timeline
        loop, start, end = timeline.loop[first.block], timeline.position[first], timeline.position[second]
        if timeline.loop[second.block] is not loop:
            return False
        lists = (self._jumps.get(owner, []) for owner in (loop, None))
        return all(bisect_right(jumps, start) == bisect_right(jumps, end) for jumps in lists)

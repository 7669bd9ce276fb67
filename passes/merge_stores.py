"""Combine stores to parts of one vector."""

from __future__ import annotations

from collections.abc import Hashable

from nirkit import CONTROL_FLOW, Builder, Function, IntrinsicCall, MemoryAccesses, function_pass, gather
from nirkit.passes.support.components import stored_scalars


@function_pass("merge-stores", preserves=CONTROL_FLOW)
def merge_stores(func: Function) -> None:
    """Make one store of those in a block that write different components of the same vector.

        @store_deref (&out, %a) (wrmask=x)    =>    %c = vec2 %a.x, %b.y
        @store_deref (&out, %b) (wrmask=y)          @store_deref (&out, %c) (wrmask=xy)

    Nothing that may read or write the vector can lie between them.
    """
    memory = func.analysis(MemoryAccesses)
    position = memory.timeline.position
    latest: dict[Hashable, IntrinsicCall] = {}
    for store, place in memory.targets.items():
        if store.components or not isinstance(store, IntrinsicCall):
            continue
        key = (place, store.block, store.moved.shape, store.access, store.op)
        earlier, latest[key] = latest.get(key), store
        if earlier is None or not earlier.write_mask & ~store.write_mask:
            continue
        if any(log.touches(place, position[earlier], position[store]) for log in (memory.reads, memory.writes)):
            continue
        build = Builder(before=store)
        scalars = [new or old for new, old in zip(stored_scalars(store), stored_scalars(earlier))]
        stored = store.source_for("value")
        assert stored
        stored.set(build.value(gather(build, scalars)))
        store.set_index("write_mask", store.write_mask | earlier.write_mask)
        earlier.remove()

"""Combine stores to parts of one vector."""

from __future__ import annotations

from collections.abc import Hashable

from nirkit.core.analysis.memory import MemoryAccesses
from nirkit.core.ir.builder import Builder
from nirkit.core.ir.function import Function
from nirkit.core.ir.graph import CONTROL_FLOW
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.pipeline.declare import function_pass
from nirkit.passes.support.components import gather, stored_scalars, stored_use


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
        key = (place, store.block, stored_use(store).value.shape, store.access)
        earlier, latest[key] = latest.get(key), store
        if earlier is None or not earlier.write_mask & ~store.write_mask:
            continue
        if any(log.touches(place, position[earlier], position[store]) for log in (memory.reads, memory.writes)):
            continue
        build = Builder(before=store)
        scalars = [new or old for new, old in zip(stored_scalars(store), stored_scalars(earlier))]
        stored_use(store).set(build.value(gather(build, scalars)))
        store.set_index("write_mask", store.write_mask | earlier.write_mask)
        earlier.remove()

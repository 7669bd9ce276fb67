"""Reuse values that are known to be in memory."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from nirkit import (
    CONTROL_FLOW,
    Builder,
    Dominance,
    Function,
    Instr,
    IntrinsicCall,
    MemoryAccesses,
    channels_read,
    function_pass,
    gather,
)
from nirkit.passes.support.components import Scalar, stored_scalars


class _Known(NamedTuple):
    """What a place held once `access` had run."""

    access: Instr
    scalars: list[Scalar | None]


@function_pass("forward-memory", preserves=CONTROL_FLOW)
def forward_memory(func: Function) -> None:
    """Replace a load by what was last stored to or loaded from its place, and drop a store of what is there already.

        @store_deref (&out, %a)            @store_deref (&out, %a)
        %b = @load_deref (&out)      =>    %c = fneg %a
        %c = fneg %b

    This covers derefs, and buffer, shared, global and scratch memory addressed in bytes. Nothing is carried past a
    write that may alias, a barrier, a call or an unknown operation. Volatile and coherent accesses stay.
    """
    memory, dominance = func.analysis(MemoryAccesses), func.analysis(Dominance)
    history: dict[Hashable, list[_Known]] = {}
    for access, place in memory.targets.items():
        assert isinstance(access, IntrinsicCall)
        if not dominance.is_reachable(access.block):
            continue
        moved = access.moved
        earlier = history.setdefault((place, moved.bits, moved.components), [])
        while earlier and not dominance.dominates(earlier[-1].access.block, access.block):
            earlier.pop()
        held: list[Scalar | None] = [None] * moved.components
        if earlier and not memory.may_change(place, earlier[-1].access, access):
            held = earlier[-1].scalars
        if access.components:
            earlier.append(_Known(access, _load(access, held)))
            continue
        stored = [new or old for new, old in zip(stored_scalars(access), held)]
        loaded = [channel for channel, old in enumerate(held) if old and memory.targets.get(old[0]) == place]
        # An output that is read before it is written gives the framebuffer, which is not yet the shader's result.
        if not (loaded and "shader_out" in place.spaces):
            put_back = sum(1 << channel for channel in loaded if stored[channel] == held[channel])
            if stored == held:
                access.remove()
            elif put_back & access.write_mask and access.deref:
                access.set_index("write_mask", access.write_mask & ~put_back)
        earlier.append(_Known(access, stored))


def _load(load: IntrinsicCall, held: list[Scalar | None]) -> list[Scalar | None]:
    if any(held) and all(held[channel] for channel in channels_read(load)):
        load.replace_with(gather(Builder(before=load), held))
        return held
    return [(load, channel) for channel in range(load.components)]

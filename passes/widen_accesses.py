"""Load and store vectors, not their components."""

from __future__ import annotations

from nirkit import (
    CONTROL_FLOW,
    Builder,
    Function,
    IntrinsicCall,
    Mode,
    Swizzled,
    function_pass,
    gather,
    is_ordered,
    origin,
)
from nirkit.passes.support.components import is_plain_access

# A buffer can end within a vector, and robust access may then make zeros of all of it.
_BOUNDED = frozenset({Mode.SSBO, Mode.GLOBAL, Mode.GENERIC})


@function_pass("widen-accesses", preserves=CONTROL_FLOW)
def widen_accesses(func: Function) -> None:
    """Turn a load or store of one fixed component into one of its vector, so that neighbours can be merged.

        %y = @load_deref (&v[1])         =>    %w = @load_deref (&v)
        @store_deref (&out[2], %y)             @store_deref (&out, %w.xyyw) (wrmask=z)

    Storage buffers and global memory are left alone, as are volatile and coherent accesses.
    """
    for access in func.instructions_of(IntrinsicCall):
        deref = access.deref if is_plain_access(access) else None
        if deref is None or deref.kind != "array" or not (vector := deref.parent):
            continue
        component, width = deref.constant_index, vector.type.components
        if (
            component is None
            or not 0 <= component < width
            or not _BOUNDED.isdisjoint(deref.modes)
            or is_ordered(access)
        ):
            continue
        build = Builder(before=access)
        if access.components:
            whole = build.intrinsic("load_deref", vector, bits=access.bits)
            whole.typed_indices = access.typed_indices
            access.replace_with(Swizzled(whole, (component,)))
        else:
            scalar = origin(access.sources[1].value, 0)
            value = gather(build, [scalar if channel == component else None for channel in range(width)])
            access.set_index("write_mask", access.write_mask << component)
            access.set_sources([vector, build.value(value)])

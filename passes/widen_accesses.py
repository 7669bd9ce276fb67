"""Load and store vectors, not their components."""

from __future__ import annotations

from nirkit.core.analysis.aliasing import is_ordered
from nirkit.core.ir.builder import Builder
from nirkit.core.ir.function import Function
from nirkit.core.ir.graph import CONTROL_FLOW
from nirkit.core.ir.instr import Swizzled
from nirkit.core.ir.instructions import Deref
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.pipeline.declare import function_pass
from nirkit.passes.support.components import gather, origin

# A buffer can end within a vector, and robust access may then make zeros of all of it.
_BOUNDED = frozenset({"ssbo", "global", "generic"})


@function_pass("widen-accesses", preserves=CONTROL_FLOW)
def widen_accesses(func: Function) -> None:
    """Turn a load or store of one fixed component into one of its vector, so that neighbours can be merged.

        %y = @load_deref (&v[1])         =>    %w = @load_deref (&v)
        @store_deref (&out[2], %y)             @store_deref (&out, %w.xyyw) (wrmask=z)

    Storage buffers and global memory are left alone, as are volatile and coherent accesses.
    """
    for access in func.instructions("load_deref", "store_deref"):
        deref = access.sources[0].value
        if not isinstance(deref, Deref) or deref.kind != "array" or not (vector := deref.parent):
            continue
        assert isinstance(access, IntrinsicCall)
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
            whole.indices = access.indices
            access.replace_with(Swizzled(whole, (component,)))
        else:
            scalar = origin(access.sources[1].value, 0)
            value = gather(build, [scalar if channel == component else None for channel in range(width)])
            access.set_index("write_mask", access.write_mask << component)
            access.set_sources([vector, build.value(value)])

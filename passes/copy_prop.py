"""Read values where they come from, not through copies."""

from __future__ import annotations

from nirkit import CONTROL_FLOW, Alu, Builder, Function, Instr, Swizzled, function_pass
from nirkit.passes.support.components import VECTOR_WIDTHS


@function_pass("copy-prop", preserves=CONTROL_FLOW)
def copy_prop(func: Function) -> None:
    """Make users of a `mov` or a `vec` read its sources, and remove the copies that this leaves unused.

        %b = vec2 %a.z, %a.x
        %c = fneg %b.yx         =>    %c = fneg %a.xz

    Only ALU instructions can swizzle, so other users get past a copy only if it is of a whole value.
    """
    for copy in func.instructions_of(Alu):
        if not copy.op.is_move:
            continue
        origins = [(use.value, channel) for use in copy.sources for channel in use.channels]
        for use in list(copy.uses):
            read = [origins[channel] for channel in use.channels]
            value, channels = read[0][0], tuple([channel for _, channel in read])
            if any(other is not value for other, _ in read):
                if isinstance(use.user, Alu) and use.user.is_move and len(use.user.sources) == 1:
                    _regather(use.user, read)
            elif use.swizzle is not None:
                use.set(value, channels)
            elif channels == tuple(range(value.components)):
                use.set(value)
        if not copy.uses:
            copy.remove()


def _regather(move: Alu, parts: list[tuple[Instr, int]]) -> None:
    """A `mov` of several values' components is a `vec` of them."""
    if len(parts) in VECTOR_WIDTHS:
        move.replace_with(Builder(before=move).vec(*(Swizzled(value, (channel,)) for value, channel in parts)))

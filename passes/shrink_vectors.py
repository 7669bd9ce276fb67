"""Stop computing components that nothing reads."""

from __future__ import annotations

from nirkit import CONTROL_FLOW, Alu, AluFlag, Builder, Function, Instr, Swizzled, channels_read, function_pass, gather
from nirkit.passes.support.components import VECTOR_WIDTHS, is_vec


@function_pass("shrink-vectors", preserves=CONTROL_FLOW)
def shrink_vectors(func: Function) -> None:
    """Narrow arithmetic and `vec`s to the components that are read, which can leave their sources unused.

        %v = fadd %a, %b             =>    %v = fadd %a.yw, %b.yw
        %r = fmul %v.y, %v.w               %r = fmul %v.x, %v.y

    Only ALU users can be given another swizzle. A `vec` for a masked store keeps its width, and loses its
    sources for the masked components.
    """
    # Going backwards narrows a whole chain in one sweep.
    for alu in reversed(list(func.instructions_of(Alu))):
        if alu.components == 1 or not alu.op.known or not (alu.op.per_component or is_vec(alu)):
            continue
        read = sorted(channels_read(alu))
        if not read or len(read) == alu.components or AluFlag.NO_REWRITE in alu.flags:
            continue
        if all(use.swizzle for use in alu.uses):
            if len(read) in (1, *VECTOR_WIDTHS):
                _narrow(alu, read)
        elif is_vec(alu):
            _drop_unread_sources(alu, read)


def _narrow(alu: Alu, read: list[int]) -> None:
    build = Builder(before=alu)
    narrow: Instr
    if is_vec(alu):
        narrow = build.vec(*[alu.sources[channel] for channel in read])
    else:
        sources = [Swizzled(use.value, tuple([use.channels[channel] for channel in read])) for use in alu.sources]
        narrow = build.insert(Alu(alu.op, alu.bits, len(read), sources, alu.flags))
        narrow.name, narrow.debug = alu.name, alu.debug
    for use in list(alu.uses):
        use.set(narrow, tuple(map(read.index, use.channels)))
    alu.remove()


def _drop_unread_sources(vec: Alu, read: list[int]) -> None:
    needed = {vec.sources[channel].value for channel in read}
    if len(needed) == 1 or any(use.value not in needed for use in vec.sources):
        scalars = [(use.value, use.channels[0]) if channel in read else None for channel, use in enumerate(vec.sources)]
        vec.replace_with(gather(Builder(before=vec), scalars))

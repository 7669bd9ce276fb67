"""Lower vector arithmetic for hardware whose lanes are scalar."""

from __future__ import annotations

from functools import reduce

from nirkit import CONTROL_FLOW, Alu, Block, Builder, Cursor, Function, Instr, Swizzled, Use, function_pass, origin
from nirkit.passes.support.components import VECTOR_WIDTHS, is_vec


@function_pass("scalarize", preserves=CONTROL_FLOW)
def scalarize(func: Function, *, phis: bool = True) -> None:
    """Split vector ALU instructions, and phis unless `phis` is false, into one for each component.

                                  %x = fadd %a.x, %b.y
        %c = fadd %a, %b.yx  =>   %y = fadd %a.y, %b.x
                                  %c = vec2 %x, %y

    Dot products and all/any comparisons become chains. Packing, which is about vectors, stays.
    """
    if phis:
        for block in func.blocks():
            _split_phis(block)
    for alu in func.instructions_of(Alu):
        op = alu.op
        if op.reduction:
            _unroll_reduction(alu, *op.reduction)
        elif op.known and op.per_component and alu.components in VECTOR_WIDTHS and not op.is_move:
            build = Builder(before=alu)
            parts = [
                build.alu(op, *(_component(use, channel) for use in alu.sources), flags=alu.flags)
                for channel in range(alu.components)
            ]
            if parts[0].bits != alu.bits:  # an older release's signature
                for part in parts:
                    part.bits = alu.bits
            alu.replace_with(build.vec(*parts))


def _component(use: Use, position: int) -> Swizzled:
    """One component of an operand, taken from before the `vec` that gathered it, if one did."""
    value, channel = use.value, use.channels[position]
    value, channel = origin(value, channel) if is_vec(value) else (value, channel)
    return Swizzled(value, (channel,))


def _unroll_reduction(alu: Alu, each: str, join: str) -> None:
    build = Builder(before=alu)
    columns = [[_component(use, channel) for use in alu.sources] for channel in range(len(alu.sources[0].channels))]
    terms: list[Instr | Swizzled] = [build.alu(each, *column) if each else column[0] for column in columns]
    alu.replace_with(reduce(lambda total, term: build.alu(join, total, term), terms))


def _split_phis(block: Block) -> None:
    vectors = [phi for phi in block.phis() if phi.components in VECTOR_WIDTHS]
    if not vectors:
        return
    build = Builder(at=Cursor.start_of(block))
    scalars = {phi: [build.phi(bits=phi.bits) for _ in range(phi.components)] for phi in vectors}
    for phi, parts in scalars.items():
        for source in phi.sources:
            at_end = Builder(at=Cursor.before_jump(source.block))
            for channel, part in enumerate(parts):
                part.set_source(source.block, at_end.value(_component(source, channel)))
    for phi, parts in scalars.items():
        phi.replace_with(build.vec(*parts))

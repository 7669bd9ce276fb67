"""Common subexpression elimination."""

from __future__ import annotations

from collections.abc import Hashable

from nirkit import (
    CONTROL_FLOW,
    Alu,
    AluFlag,
    Block,
    Dominance,
    Function,
    Instr,
    IntrinsicCall,
    Phi,
    Tex,
    function_pass,
)
from nirkit.core.values.alu_flags import merged_flags


@function_pass("cse", requires=(Dominance,), preserves=CONTROL_FLOW)
def cse(func: Function, *, loads: bool = True) -> None:
    """Reuse the result of an equal instruction that has always run already.

        %a = iadd %x, %y
        %b = iadd %y, %x
        %c = imul %a, %b      =>    %c = imul %a, %a

    Loads take part if nothing can change what they read, unless `loads` is false.
    Derivatives merge only within a block, where the same invocations run both, and a texture that takes
    its own is not reused after its loop.
    """
    dominance = func.analysis(Dominance)
    # In a walk of the dominator tree, a twin that does not dominate this block dominates no later one either.
    latest: dict[Hashable, Instr] = {}
    for block in dominance.preorder:
        for instr in block.snapshot():
            is_slope = type(instr) is IntrinsicCall and instr.op.derivative
            if (
                not (instr.can_reorder or type(instr) is Phi or is_slope)
                or not instr.components
                or (not loads and instr.is_load)
            ):
                continue
            key: Hashable = (block, instr.value_key()) if is_slope else instr.value_key()
            if type(instr) is Alu and AluFlag.NO_REWRITE in instr.flags:  # whose flags must stay as they are too
                key = (key, instr.flags)
            twin = latest.get(key)
            if twin is None or not (twin.block is block or _reaches(twin, block, dominance)):
                latest[key] = instr
                continue
            if isinstance(twin, Alu) and isinstance(instr, Alu) and twin.flags != instr.flags:
                twin.set_flags(merged_flags(twin.flags, instr.flags))
            instr.replace_with(twin)


def _reaches(twin: Instr, block: Block, dominance: Dominance) -> bool:
    if not dominance.dominates(twin.block, block):
        return False
    if not (isinstance(twin, Tex) and twin.uses_derivatives):
        return True
    # In its last iteration an invocation may have lacked neighbours that are back after the loop.
    home, loop = twin.block.enclosing_loop, block.enclosing_loop
    while loop and loop is not home:
        loop = loop.enclosing_loop
    return loop is home

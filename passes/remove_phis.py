"""Remove phis that choose nothing."""

from __future__ import annotations

from nirkit import (
    CONTROL_FLOW,
    Alu,
    Builder,
    Const,
    Cursor,
    Dominance,
    Function,
    Instr,
    Phi,
    Undef,
    clone_instr,
    function_pass,
)


@function_pass("remove-phis", requires=(Dominance,), preserves=CONTROL_FLOW)
def remove_phis(func: Function) -> None:
    """Replace each phi whose sources all agree, leaving aside itself and undefined values.

        %b = phi b0: %a, b3: %b, b4: %undefined
        @use (%b)                                   =>    @use (%a)

    Equal constants and equal arithmetic agree too: they are computed once, above the branch.
    """
    dominance = func.analysis(Dominance)
    pending = [phi for block in func.blocks() for phi in block.phis()][::-1]
    while pending:
        phi = pending.pop()
        if not phi.removed and (value := _only_value(phi, dominance)):
            pending += [use.user for use in phi.uses if isinstance(use.user, Phi)]
            phi.replace_with(value)


def _only_value(phi: Phi, dominance: Dominance) -> Instr | None:
    values = (source.value for source in phi.sources if source.value is not phi and type(source.value) is not Undef)
    first = next(values, None)
    if first is None:
        return phi.function.undefined(phi.bits, phi.components)
    if not all(value is first or _are_twins(value, first) for value in values):
        return None
    if first.block is not phi.block and dominance.dominates(first.block, phi.block):
        return first
    above = dominance.immediate_dominator(phi.block)
    if above and _is_movable(first) and all(dominance.dominates(use.value.block, above) for use in first.sources):
        # Arithmetic that only one path needs is not worth doing on all of them.
        is_shared = not any(type(source.value) is Undef for source in phi.sources)
        if is_shared or isinstance(first, Const):
            return Builder(at=Cursor.before_jump(above)).insert(clone_instr(first))
    return None


def _is_movable(instr: Instr) -> bool:
    return isinstance(instr, Const) or (isinstance(instr, Alu) and instr.op.known and not instr.op.convergent)


def _are_twins(one: Instr, other: Instr) -> bool:
    same_flags = not isinstance(one, Alu) or (isinstance(other, Alu) and one.flags == other.flags)
    return _is_movable(one) and same_flags and one.value_key() == other.value_key()

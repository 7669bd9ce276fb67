"""Make every definition dominate its uses."""

from __future__ import annotations

import nirkit  # whose names load when they are used: most runs of this pass build nothing
from nirkit import (
    CONTROL_FLOW,
    Const,
    Cursor,
    Deref,
    Dominance,
    Function,
    Instr,
    Phi,
    Undef,
    Use,
    clone_instr,
    function_pass,
)


@function_pass("repair-ssa", requires=(Dominance,), preserves=CONTROL_FLOW, repairs_ssa=True)
def repair_ssa(func: Function) -> None:
    """Give phis to uses that their definition does not dominate. On the other paths the value is undefined.

        if %c { %x = fneg %a }          if %c { %x = fneg %a }
        @use (%x)                  =>   %y = phi b1: %x, b2: %undefined
                                        @use (%y)

    A deref is repeated at its use, since a phi would hide which variable it points into.
    """
    dominance = func.analysis(Dominance)
    for register in func.instructions("decl_reg"):
        if _stranded_uses(register, dominance) and register.block is not func.entry:
            Cursor.start_of(func.entry).move_here(register)
    for deref in func.instructions_of(Deref):
        for use in _stranded_uses(deref, dominance):
            _repeat_chain(use, deref, dominance)

    # All are found before any is changed: new phis disturb the order within blocks, and add uses of their own.
    values = [value for value in func.instructions() if value.opcode != "decl_reg"]
    stranded = {value: uses for value in values if (uses := _stranded_uses(value, dominance))}
    if not stranded:
        return
    phis = nirkit.PhiBuilder(func)
    for value, uses in stranded.items():
        tracked = phis.track(value.bits, value.components, [value.block])
        for use in uses:
            if use.block is value.block:  # it comes before the definition, and so sees the last iteration's
                use.set(tracked.current(use.block))
        tracked.define(value.block, value)
        for use in uses:
            if use.block is not value.block:
                use.set(tracked.current(use.block))
    phis.finish()


def _stranded_uses(value: Instr, dominance: Dominance) -> list[Use]:
    """Everything dominates an unreachable block, but a use there must not keep a value alive."""
    keeps_alive = not isinstance(value, Undef | Const | Deref)
    return [
        use
        for use in value.uses
        if not dominance.reaches(value, use)
        or (keeps_alive and use.block is not value.block and not dominance.is_reachable(use.block))
    ]


def _repeat_chain(use: Use, deref: Deref, dominance: Dominance) -> None:
    """Copy, just before the use, the part of the chain that does not reach it."""
    user = use.user
    is_in_block = isinstance(user, Instr) and not isinstance(user, Phi)
    build = nirkit.Builder(at=Cursor.before(user) if is_in_block else Cursor.before_jump(use.block))
    chain: dict[Deref, None] = {}
    link: Deref | None = deref
    while link and link not in chain and not dominance.reaches(link, use):
        chain[link] = None
        link = link.parent
    copies: dict[Instr, Instr] = {}
    for link in reversed(chain):
        for source in link.sources:
            if isinstance(source.value, Const):
                copies[source.value] = build.insert(clone_instr(source.value))
            elif not isinstance(source.value, Deref) and link.block.enclosing_loop:
                # The index may have moved on since the deref last ran, so its value is captured there.
                copies[source.value] = nirkit.Builder(before=link).alu("mov", source.value)
        copies[link] = build.insert(clone_instr(link, lambda value: copies.get(value, value)))
    use.set(copies[deref])

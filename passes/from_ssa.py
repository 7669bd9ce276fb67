"""Replace phis by registers."""

from __future__ import annotations

from dataclasses import dataclass

from nirkit import CONTROL_FLOW, Builder, Cursor, Function, Instr, Liveness, Phi, Undef, function_pass


@dataclass(eq=False)
class _Web:
    """Phis that share a register. The two sets are in `Liveness`'s bits."""

    phis: list[Phi]
    members: int
    conflicts: int  # what is live when one of the phis is written


@function_pass("from-ssa", preserves=CONTROL_FLOW)
def from_ssa(func: Function, *, coalesce: bool = True) -> None:
    """Replace phis by registers, which are stored in the predecessors and loaded at each use.

                                           b1: @store_reg (%a, %r)
        %c = phi b1: %a, b2: %b      =>    b2: @store_reg (%b, %r)
        @use (%c)                          @use (@load_reg (%r))

    Phis that feed each other and are never live together share a register, which saves the copy between them.
    Other values stay in SSA form, as in Mesa since 23.3.
    """
    # The block before an `if` has two successors, so a store in it would run for both. Their phis need no store.
    for block in func.blocks():
        for phi in block.phis():
            if len(phi.sources) == 1 and phi.sources[0].value is not phi:
                phi.replace_with(phi.sources[0])
    phis = [phi for block in func.blocks() for phi in block.phis()]
    if not phis:
        return
    registers = _declare_registers(func, _webs(func, phis, coalesce))
    for block in func.blocks():
        # Every load comes before any store, so phis that swap their values need nothing special.
        build = Builder(at=Cursor.before_jump(block))
        copies = [
            (build.intrinsic("load_reg", registers[value]) if value in registers else value, registers[phi])
            for phi, value in [(phi, source.value) for phi, source in block.outgoing.items()]
            if not isinstance(value, Undef) and registers.get(value) is not registers[phi]
        ]
        for value, register in copies:
            build.intrinsic("store_reg", value, register)
    for phi in phis:
        phi.remove()
    for phi in phis:
        _load_at_uses(phi, registers[phi])


def _webs(func: Function, phis: list[Phi], coalesce: bool) -> dict[Instr, _Web]:
    liveness = func.analysis(Liveness)
    written_together = {block: liveness.bits_of(block.phis()) for block in {phi.block for phi in phis}}
    webs: dict[Instr, _Web] = {}
    for phi in phis:
        own = liveness.bits_of([phi])
        webs[phi] = _Web([phi], own, (liveness.live_in_bits[phi.block] | written_together[phi.block]) & ~own)
    if not coalesce:
        return webs
    for phi in phis:
        for source in phi.sources:
            large, small = webs[phi], webs.get(source.value)
            if small is None or small is large or large.members & small.conflicts or small.members & large.conflicts:
                continue
            if func.shows_divergence and phi.divergent != source.value.divergent:
                continue
            if len(small.phis) > len(large.phis):
                large, small = small, large
            large.phis += small.phis
            large.members |= small.members
            large.conflicts |= small.conflicts
            webs |= dict.fromkeys(small.phis, large)
    return webs


def _declare_registers(func: Function, webs: dict[Instr, _Web]) -> dict[Instr, Instr]:
    build = Builder(at=Cursor.start_of(func.body))
    declared: dict[_Web, Instr] = {}
    for phi, web in webs.items():
        if web not in declared:
            divergent = int(phi.divergent or not func.shows_divergence)
            declared[web] = build.intrinsic(
                "decl_reg", num_components=phi.components, bit_size=phi.bits, divergent=divergent
            )
    return {phi: declared[web] for phi, web in webs.items()}


def _load_at_uses(phi: Phi, register: Instr) -> None:
    loads: dict[object, Instr] = {}
    for use in list(phi.uses):
        if use.user not in loads:
            loads[use.user] = Builder(before=use.user).intrinsic("load_reg", register)
        use.set(loads[use.user])

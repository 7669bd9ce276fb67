"""Replace registers by SSA values."""

from __future__ import annotations

from collections import defaultdict

from nirkit import (
    CONTROL_FLOW,
    Block,
    Builder,
    Dominance,
    Function,
    Instr,
    IntrinsicCall,
    PhiBuilder,
    Tracked,
    Undef,
    Use,
    function_pass,
)


@function_pass("regs-to-ssa", requires=(Dominance,), preserves=CONTROL_FLOW)
def regs_to_ssa(func: Function) -> None:
    """Replace registers by values and phis. An array that is indexed by a value stays.

    @store_reg (%a, %r) (wrmask=xy)
    @store_reg (%b, %r) (wrmask=y)
    @use (@load_reg (%r))               =>    @use (vec2 %a.x, %b.y)
    """
    declarations = [instr for instr in func.instructions_of(IntrinsicCall) if instr.opcode == "decl_reg"]
    sizes: dict[Instr, tuple[int, int]] = {}
    for register in declarations:
        size = (register.number("bit_size", 32), register.number("num_components", 1))
        if all(_is_direct_access(use, size) for use in register.uses):
            sizes[register] = size
    if not sizes:
        return
    accesses = [
        (instr, (instr.sources[-1].value, instr.number("base")))
        for instr in func.instructions_of(IntrinsicCall)
        if _is_direct(instr) and instr.sources[-1].value in sizes
    ]
    stored_in: defaultdict[tuple[Instr, int], list[Block]] = defaultdict(list)
    for access, element in accesses:
        stored_in[element] += [] if access.components else [access.block]
    phis = PhiBuilder(func)
    tracked = {element: phis.track(*sizes[element[0]], blocks) for element, blocks in stored_in.items()}
    for access, element in accesses:
        (_load if access.components else _store)(access, tracked[element])
    phis.finish()
    for declaration in sizes:
        declaration.remove()


def _is_direct(instr: IntrinsicCall) -> bool:
    return bool(instr.access_shape and instr.source_for("register") and not instr.source_for("offset"))


def _is_direct_access(use: Use, size: tuple[int, int]) -> bool:
    user = use.user
    if not isinstance(user, IntrinsicCall) or not _is_direct(user):
        return False
    return use is user.source_for("register") and (user.moved.bits, user.moved.components) == size


def _load(load: IntrinsicCall, register: Tracked) -> None:
    value = register.current(load.block)
    for modifier in ("fabs", "fneg"):
        if load.number(f"legacy_{modifier}"):
            value = Builder(before=load).alu(modifier, value)
    load.replace_with(value)


def _store(store: IntrinsicCall, register: Tracked) -> None:
    value, mask = store.sources[0].value, store.write_mask
    if store.number("legacy_fsat"):
        value = Builder(before=store).alu("fsat", value)
    if mask != (1 << value.components) - 1 and not isinstance(old := register.current(store.block), Undef):
        parts = [(value if mask >> channel & 1 else old).swizzled([channel]) for channel in range(value.components)]
        value = Builder(before=store).vec(*parts)
    register.define(store.block, value)
    store.remove()

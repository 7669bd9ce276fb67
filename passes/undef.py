"""Choose undefined values so that code goes away."""

from __future__ import annotations

from nirkit import CONTROL_FLOW, Access, Alu, Builder, Function, IntrinsicCall, Undef, function_pass
from nirkit.passes.support.components import is_vec


@function_pass("undef", preserves=CONTROL_FLOW)
def undef(func: Function) -> None:
    """Simplify what reads an undefined value, which may be taken to be anything.

        %b = bcsel %c, %a, %undefined
        @store_deref (%p, %b)              =>    @store_deref (%p, %a)
        @store_deref (%q, %undefined)

    Arithmetic gets a zero in its place. The result cannot be called undefined: `iand %undefined, 1` is 0 or 1.
    """
    if not any(func.instructions_of(Undef)):
        return
    for instr in func.instructions():
        if isinstance(instr, Alu) and instr.op.known:
            if any(type(use.value) is Undef for use in instr.sources):
                _fold_alu(instr)
        elif isinstance(instr, IntrinsicCall) and "write_mask" in instr.typed_indices:
            _trim_store(instr)


def _fold_alu(alu: Alu) -> None:
    undefined = [use for use in alu.sources if type(use.value) is Undef]
    if alu.op.is_boolean_select:
        _, when_true, when_false = alu.sources
        alu.replace_with(when_false if when_true in undefined else when_true)
    elif not alu.op.is_move:
        for use in undefined:
            use.set(Builder(before=alu).const(0, bits=use.value.bits), (0,) * len(use.channels))
    elif len(undefined) == len(alu.sources):
        alu.replace_with(Builder(before=alu).undefined(alu.bits, alu.components))


def _trim_store(store: IntrinsicCall) -> None:
    """Mask off a store's undefined components, since the old contents of memory will do for them."""
    shape, value = store.access_shape, store.moved
    if shape is None or shape.kind != "store" or Access.VOLATILE in store.access:
        return
    parts = [use.value for use in value.sources] if is_vec(value) else [value] * value.components
    mask = store.write_mask & sum(1 << channel for channel, part in enumerate(parts) if type(part) is not Undef)
    if not mask:
        store.remove()
    elif mask != store.write_mask:
        store.set_index("write_mask", mask)

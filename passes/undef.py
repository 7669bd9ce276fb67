"""Choose undefined values so that code goes away."""

from __future__ import annotations

from nirkit.core.ir.builder import Builder
from nirkit.core.ir.function import Function
from nirkit.core.ir.graph import CONTROL_FLOW
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Undef
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.pipeline.declare import function_pass

_SELECTS = ("bcsel", "b32csel")


@function_pass("undef", preserves=CONTROL_FLOW)
def undef(func: Function) -> None:
    """Simplify what reads an undefined value, which may be taken to be anything.

        %b = bcsel %c, %a, %undefined
        @store_deref (%p, %b)              =>    @store_deref (%p, %a)
        @store_deref (%q, %undefined)

    Arithmetic gets a zero in its place. The result cannot be called undefined: `iand %undefined, 1` is 0 or 1.
    """
    for instr in func.instructions():
        if isinstance(instr, Alu) and instr.op.known:
            if any(type(use.value) is Undef for use in instr.sources):
                _fold_alu(instr)
        elif isinstance(instr, IntrinsicCall) and "write_mask" in instr.indices and instr.op.known:
            _trim_store(instr)


def _gathers(instr: Instr) -> bool:
    return isinstance(instr, Alu) and instr.opcode.removeprefix("vec").isdecimal()


def _fold_alu(alu: Alu) -> None:
    undefined = [use for use in alu.sources if type(use.value) is Undef]
    if alu.opcode in _SELECTS:
        _, when_true, when_false = alu.sources
        alu.replace_with(when_false if when_true in undefined else when_true)
    elif alu.opcode != "mov" and not _gathers(alu):
        for use in undefined:
            use.set(Builder(before=alu).const(0, bits=use.value.bits), (0,) * len(use.channels))
    elif len(undefined) == len(alu.sources):
        alu.replace_with(Builder(before=alu).undefined(alu.bits, alu.components))


def _trim_store(store: IntrinsicCall) -> None:
    """What was in memory before will do for the components that are undefined."""
    names = [source.name for source in store.op.sources]
    if "value" not in names or len(names) != len(store.sources) or store.components or "volatile" in store.access:
        return
    value = store.source("value").value
    parts = [use.value for use in value.sources] if _gathers(value) else [value] * value.components
    mask = store.write_mask & sum(1 << channel for channel, part in enumerate(parts) if type(part) is not Undef)
    if not mask:
        store.remove()
    elif mask != store.write_mask:
        store.set_index("write_mask", mask)

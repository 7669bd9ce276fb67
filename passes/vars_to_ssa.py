"""Turn local variables into SSA values."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from nirkit.core.analysis.aliasing import Step, confined_variables, is_ordered, step_of
from nirkit.core.ir.builder import Builder
from nirkit.core.ir.cursor import Cursor
from nirkit.core.ir.function import Function
from nirkit.core.ir.graph import CONTROL_FLOW
from nirkit.core.ir.initializers import initial_value
from nirkit.core.ir.instr import Instr, Swizzled
from nirkit.core.ir.instructions import Deref
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.phi_builder import PhiBuilder, Tracked
from nirkit.core.ir.variable import Variable
from nirkit.core.pipeline.declare import function_pass
from nirkit.passes.support.components import Scalar, gather, origin

Path = tuple[Step, ...]


@dataclass(eq=False)
class _Slot:
    """One scalar or vector within a variable."""

    deref: Deref
    accesses: dict[IntrinsicCall, int | None] = field(default_factory=dict)  # the component, if only one is named
    initial: tuple[int, ...] | None = None

    def sizes(self) -> set[tuple[int, int]]:
        moved = [(access if access.components else access.sources[1].value, c) for access, c in self.accesses.items()]
        return {(value.bits, value.components if c is None else self.deref.type.components) for value, c in moved}


@function_pass("vars-to-ssa", preserves=CONTROL_FLOW)
def vars_to_ssa(func: Function) -> None:
    """Replace the loads and stores of locals by the values themselves, with phis where paths meet.

        @store_deref (&x, %a)
        if %c { @store_deref (&x, %b) }    =>    if %c { }
        %v = @load_deref (&x)                    %v = phi b1: %b, b2: %a

    Each member and each element with a constant index is taken by itself. What a computed index, a copy or a
    volatile access can reach stays in memory, as does all of a variable whose address is passed on.
    """
    promote(func, func.locals)


def promote(func: Function, variables: Iterable[Variable]) -> None:
    if not (variables := list(variables)):
        return
    confined = func.analysis(confined_variables)
    slots = [slot for variable in variables for slot in _promotable(variable, confined.get(variable, []))]
    if not slots:
        return
    phis = PhiBuilder(func)
    work: dict[Instr, tuple[Tracked, int | None]] = {}
    for slot in slots:
        stores = [access.block for access in slot.accesses if not access.components]
        tracked = phis.track(*slot.sizes().pop(), [func.entry, *stores])
        if slot.initial:
            build = Builder(at=Cursor.start_of(func.entry))
            tracked.define(func.entry, build.const(*slot.initial, bits=tracked.size[0]))
        work |= {access: (tracked, component) for access, component in slot.accesses.items()}
    pointers = []
    for instr in func.instructions_of(IntrinsicCall):
        if instr in work:
            pointers.append(instr.sources[0].value)
            _rewrite(instr, *work[instr])
    phis.finish()
    for pointer in pointers:
        while isinstance(pointer, Deref) and not pointer.uses and not pointer.removed:
            pointer.remove()
            pointer = pointer.parent or pointer


def _promotable(variable: Variable, derefs: list[Deref]) -> list[_Slot]:
    paths: dict[Deref | None, Path] = {}
    slots: dict[Path, _Slot] = {}
    pinned: set[Path] = set()  # what must stay in memory, with None for any index
    for deref in derefs:
        parent, step = deref.parent, step_of(deref)
        path = paths[deref] = (*paths[parent], None if isinstance(step, Instr) else step) if parent else ()
        whole, component, is_fixed = deref, None, None not in path
        if parent and parent.type.is_value:
            whole, path = parent, path[:-1]
            component = step if isinstance(step, int) else -1
            is_fixed &= 0 <= component < parent.type.components
        for use in deref.uses:
            if not isinstance(user := use.user, IntrinsicCall):
                continue
            if is_fixed and user.opcode in ("load_deref", "store_deref") and not is_ordered(user):
                slots.setdefault(path, _Slot(whole)).accesses[user] = component
            else:
                pinned.add(path if user.opcode.endswith(("_deref", "_atomic", "_swap")) else ())
    masks = {tuple([step is None for step in path]) for path in pinned}
    return [
        slot
        for path, slot in slots.items()
        if not any(tuple([None if wild else step for step, wild in zip(path, mask)]) in pinned for mask in masks)
        and len(slot.sizes()) == 1
        and _find_initial(slot, variable)
    ]


def _find_initial(slot: _Slot, variable: Variable) -> bool:
    """False if the slot starts with a value that the dump does not tell."""
    if variable.initializer is None:
        return True
    slot.initial = initial_value(slot.deref)
    return slot.initial is not None and slot.sizes() == {(slot.deref.type.bits, len(slot.initial))}


def _rewrite(access: IntrinsicCall, tracked: Tracked, component: int | None) -> None:
    block, width = access.block, tracked.size[1]
    if access.components:
        value = tracked.current(block)
        access.replace_with(value if component is None else Swizzled(value, (component,)))
        return
    value, mask = access.sources[1].value, access.write_mask << (component or 0)
    if mask != (1 << width) - 1:
        old = tracked.current(block)
        parts: list[Scalar] = [
            origin(value, channel - (component or 0)) if mask >> channel & 1 else origin(old, channel)
            for channel in range(width)
        ]
        build = Builder(before=access)
        value = build.value(gather(build, parts))
    tracked.define(block, value)
    access.remove()

"""Turn local variables into SSA values."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from nirkit import (
    CONTROL_FLOW,
    Builder,
    Cursor,
    Deref,
    Function,
    Instr,
    IntrinsicCall,
    PhiBuilder,
    Swizzled,
    Tracked,
    Variable,
    confined_variables,
    function_pass,
    gather,
    initial_value,
    is_ordered,
    origin,
)
from nirkit.passes.support.components import Scalar, is_plain_access

# Members and constant indices, with None for an index that is computed or a wildcard.
Path = tuple[str | int | None, ...]


class _Pattern(NamedTuple):
    """The form of a pinned path. There are few forms, so a slot is looked up once for each, not compared with all."""

    length: int
    any_index_at: frozenset[int]

    def of(self, path: Path) -> Path:
        """The path of this form that covers a slot's."""
        return tuple([None if at in self.any_index_at else step for at, step in enumerate(path[: self.length])])


@dataclass(eq=False)
class _Slot:
    """One scalar or vector within a variable."""

    deref: Deref
    accesses: dict[IntrinsicCall, int | None] = field(default_factory=dict)  # the component, if only one is named
    initial: tuple[int, ...] | None = None

    def sizes(self) -> set[tuple[int, int]]:
        moved = [(access.moved, c) for access, c in self.accesses.items()]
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
    pinned: set[Path] = set()  # what must stay in memory
    for deref in derefs:
        parent, step = deref.parent, deref.step
        path = paths[deref] = (*paths[parent], None if isinstance(step, Instr) else step) if parent else ()
        whole, component, is_fixed = deref, None, None not in path
        if parent and parent.type.is_value:
            whole, path = parent, path[:-1]
            component = step if isinstance(step, int) else -1
            is_fixed &= 0 <= component < parent.type.components
        for use in deref.uses:
            if not isinstance(user := use.user, IntrinsicCall):
                continue
            if is_fixed and is_plain_access(user) and not is_ordered(user):
                slots.setdefault(path, _Slot(whole)).accesses[user] = component
            else:
                # Any other operation, such as one on a cooperative matrix, may run on past the part that it is given.
                is_exact = user.access_shape is not None and user.access_shape.addressing == "deref"
                pinned.add(path if is_exact else ())
    patterns = {_Pattern(len(path), frozenset(at for at, step in enumerate(path) if step is None)) for path in pinned}
    free = [slot for path, slot in slots.items() if not any(pattern.of(path) in pinned for pattern in patterns)]
    return [slot for slot in free if len(slot.sizes()) == 1 and _find_initial(slot, variable)]


def _find_initial(slot: _Slot, variable: Variable) -> bool:
    """False if the slot starts with a value that the dump does not tell."""
    if variable.initial is None:
        return True
    slot.initial = initial_value(slot.deref)
    return slot.initial is not None and slot.sizes() == {(slot.deref.type.bits, len(slot.initial))}


def _rewrite(access: IntrinsicCall, tracked: Tracked, component: int | None) -> None:
    block, width = access.block, tracked.size[1]
    if access.components:
        value = tracked.current(block)
        access.replace_with(value if component is None else Swizzled(value, (component,)))
        return
    value, mask = access.moved, access.write_mask << (component or 0)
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

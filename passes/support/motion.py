"""What may be moved across control flow."""

from __future__ import annotations

from nirkit import Access, Alu, Const, Deref, Instr, IntrinsicCall, Mode, Undef
from nirkit.passes.support.components import is_plain_access

# These have no descriptor that could be unbound.
_ALWAYS_BACKED = frozenset({Mode.SHADER_IN, Mode.SYSTEM, Mode.UNIFORM, Mode.PUSH_CONST})


def can_move(instr: Instr) -> bool:
    """Whether it gives the same result anywhere that it would have run anyway."""
    return instr.can_reorder and not instr.is_convergent


def can_speculate(instr: Instr) -> bool:
    """Whether it is harmless to run where it would not have: it cannot fault, whatever its sources hold."""
    if not can_move(instr):
        return False
    if isinstance(instr, Alu) and instr.op.divides and instr.origins:  # SPIR-V's own division must not meet a zero
        return all(instr.sources[1].constant or [0])
    if not isinstance(instr, IntrinsicCall):
        return isinstance(instr, Alu | Const | Undef | Deref)
    if instr.op.system_value or Access.SPECULATABLE in instr.access:
        return True
    if is_plain_access(instr) and instr.deref:
        root, *steps = instr.deref.path()
        return root.kind == "var" and _ALWAYS_BACKED.issuperset(root.modes) and all(map(_stays_inside, steps))
    if instr.op.access_shape is None:
        return instr.op.speculatable
    offset = instr.source_for("offset")
    return instr.op.speculatable and offset is not None and offset.constant is not None


def _stays_inside(step: Deref) -> bool:
    index, parent = step.constant_index, step.parent
    if step.kind != "array" or parent is None:
        return step.kind == "struct"
    return index is not None and 0 <= index < parent.type.length

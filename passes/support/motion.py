"""What may be moved across control flow."""

from __future__ import annotations

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Const, Deref, Undef
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.tex import Tex

_ALWAYS_BACKED = frozenset({"shader_in", "system", "uniform", "push_const"})  # no descriptor that could be unbound
_ADDRESSING = frozenset({"vulkan_resource_index", "vulkan_resource_reindex"})
_LOWERED_INPUTS = frozenset({"load_input", "load_interpolated_input", "load_uniform", "load_push_constant"})


def is_convergent(instr: Instr) -> bool:
    """Whether the result depends on which other invocations run it, as with derivatives and subgroup operations."""
    if isinstance(instr, Alu | IntrinsicCall):
        return instr.op.convergent or instr.opcode.endswith(("_at_offset", "_at_sample"))
    return isinstance(instr, Tex) and instr.uses_derivatives


def can_move(instr: Instr) -> bool:
    """Whether it gives the same result anywhere that it would have run anyway."""
    return instr.can_reorder and not is_convergent(instr)


def can_speculate(instr: Instr) -> bool:
    """Whether it is harmless to run where it would not have: it cannot fault, whatever its sources hold."""
    if not can_move(instr):
        return False
    if not isinstance(instr, IntrinsicCall):
        return isinstance(instr, Alu | Const | Undef | Deref)
    if instr.op.system_value or instr.opcode in _ADDRESSING or "speculatable" in instr.access:
        return True
    pointer = instr.sources[-1].value if instr.sources else None
    if instr.opcode == "load_deref" and isinstance(pointer, Deref):
        root, *steps = pointer.path()
        return root.kind == "var" and _ALWAYS_BACKED.issuperset(root.modes) and all(map(_stays_inside, steps))
    return instr.opcode in _LOWERED_INPUTS and isinstance(pointer, Const)


def _stays_inside(step: Deref) -> bool:
    index, parent = step.constant_index, step.parent
    if step.kind != "array" or parent is None:
        return step.kind == "struct"
    return index is not None and 0 <= index < parent.type.length

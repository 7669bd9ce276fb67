"""What an access or a barrier promises to other invocations."""

from __future__ import annotations

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.values.words import Access, Scope

# Indices that hold promises and hints, which a pass may refine without changing what is done.
HINTS = frozenset({"access", "align_mul", "align_offset", "range", "range_base", "fp_math_ctrl", "divergent"})
_SHARED_WITH_OTHERS = frozenset({Access.COHERENT, Access.VOLATILE, Access.ATOMIC})


def access_of(instr: IntrinsicCall) -> frozenset[Access]:
    """Its own qualifiers, and those of the variable that it reaches."""
    variable = instr.deref and instr.deref.root_variable
    return instr.access | variable.access if variable and variable.access else instr.access


def is_coherent(instr: IntrinsicCall) -> bool:
    return not _SHARED_WITH_OTHERS.isdisjoint(access_of(instr))


def polls(instr: Instr) -> bool:
    """Whether it reads memory in a way that must see what other invocations write meanwhile."""
    if not isinstance(instr, IntrinsicCall) or not (shape := instr.op.access_shape):
        return False
    return shape.kind == "atomic" or (shape.kind == "load" and is_coherent(instr))


def is_barrier(instr: Instr | None) -> bool:
    """A barrier that says what it orders."""
    return isinstance(instr, IntrinsicCall) and instr.op.barrier and bool(instr.op.indices)


def synchronizes(instr: Instr) -> bool:
    """Whether it is a barrier at which invocations wait for each other."""
    return (
        isinstance(instr, IntrinsicCall)
        and is_barrier(instr)
        and instr.typed_indices.get("execution_scope") != Scope.NONE
    )

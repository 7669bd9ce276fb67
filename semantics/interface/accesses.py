"""What an access or a barrier promises to other invocations."""

from __future__ import annotations

from collections.abc import Iterable

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.variable import Variable
from nirkit.core.values.words import Access, Mode, Scope

# Indices that hold promises and hints, which a pass may refine without changing what is done.
HINTS = frozenset({"access", "align_mul", "align_offset", "range", "range_base", "fp_math_ctrl", "divergent"})
_SHARED_WITH_OTHERS = frozenset({Access.COHERENT, Access.VOLATILE, Access.ATOMIC})


def access_of(instr: IntrinsicCall) -> frozenset[Access]:
    """Its own qualifiers, and those of the variable that it reaches."""
    variable = instr.deref and instr.deref.root_variable
    return instr.access | variable.access if variable and variable.access else instr.access


def is_coherent(instr: IntrinsicCall) -> bool:
    return not _SHARED_WITH_OTHERS.isdisjoint(access_of(instr))


def is_coherent_variable(variable: Variable) -> bool:
    return not _SHARED_WITH_OTHERS.isdisjoint(variable.access)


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


def restricted_bindings(shader: Shader) -> frozenset[int]:
    """The numbers of the bindings that share their memory with no other. A dump does not show their sets."""
    buffers = [variable for variable in shader.variables if variable.mode == Mode.SSBO]
    shared = {variable.binding or 0 for variable in buffers if Access.RESTRICT not in variable.access}
    return frozenset({variable.binding or 0 for variable in buffers} - shared)


def may_alias(shader: Shader, buffers: Iterable[str]) -> list[str]:
    """Those of these storage buffers that an application may bind to one memory."""
    for instr in (instr for function in shader.functions for instr in function.body.instructions()):
        if isinstance(instr, IntrinsicCall) and (shape := instr.op.access_shape):
            modes = instr.deref.modes if instr.deref else (shape.mode,)
            if Mode.SSBO in modes and not instr.access.isdisjoint((Access.RESTRICT, Access.REORDERABLE)):
                return []  # which buffer the promise is about is not followed up
    restricted = {str(binding) for binding in restricted_bindings(shader)}
    return [name for name in buffers if name.partition("[")[0].partition(".")[2] not in restricted]

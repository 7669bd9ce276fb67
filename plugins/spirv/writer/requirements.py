"""The form that the backend needs, in the order in which the manager provides it."""

from __future__ import annotations

from nirkit import TEMPORARY_MODES, Alu, Call, Deref, Function, IntrinsicCall, Requirement
from nirkit.plugins.spirv.lowering import memory, opcodes
from nirkit.plugins.spirv.writer.emitter import pointer_choices


def _has_no_calls(function: Function) -> bool:
    return not any(call.is_direct and call.callee and call.callee.has_body for call in function.instructions_of(Call))


def _stores_no_pointers(function: Function) -> bool:
    pointers = pointer_choices(function)
    for store in function.instructions_of(IntrinsicCall):
        is_local = store.deref is not None and TEMPORARY_MODES.issuperset(store.deref.modes)
        if store.opcode == "store_deref" and is_local and store.moved in pointers:
            return False
    return True


def _has_only_plain_copies(function: Function) -> bool:
    """A struct whose members are not known, or an array of open length, cannot be taken apart."""
    for copy in function.instructions("copy_deref"):
        ends = [use.value for use in copy.sources if isinstance(use.value, Deref)]
        if any(step.kind == "wildcard" for end in ends for step in end.path()):
            return False
        are_known = all(end.type.innermost.kind != "struct" or end.type.innermost.members is not None for end in ends)
        is_open = any(end.type.has_spec_length for end in ends)
        if are_known and not is_open and not all(TEMPORARY_MODES.issuperset(end.modes) for end in ends):
            return False
    return True


def _has_narrow_vectors(function: Function) -> bool:
    return all(alu.components <= 4 or alu.is_move or not alu.op.per_component for alu in function.instructions_of(Alu))


REQUIREMENTS = (
    Requirement("a shader without calls", _has_no_calls, "dead-functions,inline"),
    Requirement("memory that is reached through derefs", memory.is_done, "regs-to-ssa,copy-prop,spirv-memory,dce"),
    Requirement(
        "variables that hold no pointers",
        _stores_no_pointers,
        "globals-to-locals,fixpoint(simplify-derefs,vars-to-ssa,copy-prop,remove-phis,dce)",
    ),
    Requirement("copies only between temporaries, and without wildcards", _has_only_plain_copies, "lower-var-copies"),
    Requirement("vectors of at most four components", _has_narrow_vectors, "scalarize,copy-prop,dce"),
    Requirement("opcodes that SPIR-V has", opcodes.is_done, "spirv-opcodes"),
)

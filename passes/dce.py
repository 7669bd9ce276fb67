"""Dead code elimination."""

from __future__ import annotations

from nirkit import CONTROL_FLOW, Function, function_pass


@function_pass("dce", preserves=CONTROL_FLOW)
def dce(func: Function) -> None:
    """Remove the instructions that no effect and no `if` depends on.

        %i = phi b0: %zero, b1: %next
        %next = iadd %i, %one            =>    (nothing)

    Marking what is needed, rather than counting uses, also catches values that only keep each other alive.
    """
    instructions = list(func.instructions())
    pending = [instr for instr in instructions if not instr.can_eliminate]
    pending += [node.condition.value for node in func.ifs()]
    needed = set(pending)
    while pending:
        for use in pending.pop().sources:
            if use.value not in needed:
                needed.add(use.value)
                pending.append(use.value)
    for instr in instructions:
        if instr not in needed:
            instr.remove()

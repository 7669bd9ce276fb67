"""Remove temporaries that nothing reads."""

from __future__ import annotations

from nirkit import (
    CONTROL_FLOW,
    TEMPORARY_MODES,
    Deref,
    Instr,
    IntrinsicCall,
    Shader,
    Use,
    Variable,
    derefs_by_variable,
    is_ordered,
    pointer_targets,
    shader_pass,
)


@shader_pass("dead-variables", preserves=CONTROL_FLOW)
def dead_variables(shader: Shader) -> None:
    """Remove each local or global temporary that is never read, with the stores to it.

        decl_var uint unread
        @store_deref (&unread, %a)    =>    (nothing)

    Inputs, outputs, uniforms, buffers and shared variables are part of the shader's interface, and stay.
    """
    functions = shader.defined_functions()
    declared = [*shader.variables, *[variable for function in functions for variable in function.locals]]
    kept = pointer_targets(declared)
    derefs: dict[Variable, list[Deref]] = {v: [] for v in declared if v.mode in TEMPORARY_MODES and v not in kept}
    if derefs:
        for function in functions:
            for variable, found in function.analysis(derefs_by_variable).items():
                derefs.get(variable, []).extend(found)
    dead = set()
    for variable, found in derefs.items():
        family = set(found)
        uses = [use for deref in found for use in deref.uses if use.user not in family]
        if all(map(_only_writes, uses)):
            dead.add(variable)
            for instr in (*[use.user for use in uses], *found):
                assert isinstance(instr, Instr)
                instr.remove()
    shader.remove_variables(dead.intersection(shader.variables))
    for function in functions:
        function.remove_locals(dead.intersection(function.locals))


def _only_writes(use: Use) -> bool:
    user = use.user
    if not isinstance(user, IntrinsicCall) or not user.access_shape or user.components:
        return False
    return user.access_shape.addressing == "deref" and use is user.source_for("deref") and not is_ordered(user)

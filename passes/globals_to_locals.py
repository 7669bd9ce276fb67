"""Move global temporaries into the entry point."""

from __future__ import annotations

from nirkit import CONTROL_FLOW, Mode, Shader, confined_variables, derefs_by_variable, shader_pass


@shader_pass("globals-to-locals", preserves=CONTROL_FLOW)
def globals_to_locals(shader: Shader) -> None:
    """Make a local of each global temporary that only the entry point uses, so that `vars-to-ssa` can take it.

        decl_var shader_temp uint n        impl main {
        impl main { ... }            =>        decl_var uint n
                                               ...

    A global that another function uses stays, as it keeps its value from one call to the next.
    """
    if not any(variable.mode == Mode.SHADER_TEMP for variable in shader.variables) or not (entry := shader.entrypoint):
        return
    functions = shader.defined_functions()
    if any(entry in function.callees() for function in functions):
        return
    elsewhere = {v for function in functions if function is not entry for v in function.analysis(derefs_by_variable)}
    moved = {
        variable: derefs
        for variable, derefs in entry.analysis(confined_variables).items()
        if variable.mode == Mode.SHADER_TEMP and variable not in elsewhere
    }
    for variable, derefs in moved.items():
        variable.mode = Mode.FUNCTION_TEMP
        for deref in derefs:
            deref.modes = (variable.mode,)
        entry.locals.append(variable)
        entry.touch()
    shader.remove_variables(moved)

"""Remove functions that can never run."""

from __future__ import annotations

from nirkit import CONTROL_FLOW, Shader, shader_pass


@shader_pass("dead-functions", preserves=CONTROL_FLOW)
def dead_functions(shader: Shader) -> None:
    """Remove the functions that no entry point or exported function leads to.

        decl_function unused ()
        decl_function main () (entrypoint)    =>    decl_function main () (entrypoint)

    A library, which has no function marked as an entry point or called `main`, keeps them all.
    So does a shader with an indirect call, which could go to any of them.
    """
    live = [function for function in shader.functions if "entrypoint" in function.attributes]
    live = live or [function for function in shader.functions if function.name == "main"]
    if not any(function.has_body for function in live) or len(live) == len(shader.functions):
        return
    live += [function for function in shader.functions if {"exported", "subroutine"} & set(function.attributes)]
    seen = set(live)
    for function in live:
        if any(getattr(call, "indirect", False) for call in function.instructions("call")):
            return
        fresh = [callee for callee in function.callees() if callee not in seen]
        seen.update(fresh)
        live += fresh
    shader.remove_functions([function for function in shader.functions if function not in seen])

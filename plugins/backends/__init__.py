"""The bundled backends. Their modules and Mako would add two thirds to a short run, so each is imported when used."""

from __future__ import annotations

from typing import Literal

from nirkit import Backend, Catalog, Shader, backend, hookimpl


@backend("python", suffix=".py")
def emit_python(shader: Shader, *, catalog: Catalog) -> str:
    """A Python program that builds the shader with nirkit's builder, and prints it when run."""
    from nirkit.plugins.backends.python import python_program

    return python_program(shader, catalog)


@backend("c-builder", suffix=".cpp")
def emit_c_builder(
    shader: Shader,
    *,
    name: str = "build_shader",
    helpers: Literal["needed", "true", "false", "1", "0"] = "needed",
    test: str = "",
    pass_: str = "",
    mesa: Literal["25.2", "26.2"] = "26.2",
) -> str:
    """C++ that builds the shader with Mesa's nir_builder.h: a function, or one of Mesa's unit tests.

    `name` is the function's name. With `test`, it writes a TEST_F of that name, which calls the Mesa pass `pass`.
    `helpers` says which of the small functions that such code calls come with it: those needed, all or none.
    """
    from nirkit.plugins.backends.c_builder import c_source

    wanted = None if helpers == "needed" else str(helpers).lower() in ("true", "1")
    return c_source(shader, name=name, helpers=wanted, test=test, mesa_pass=pass_, mesa=mesa)


@backend("dot", suffix=".dot")
def emit_dot(shader: Shader, *, dominators: bool = False, instructions: bool = True) -> str:
    """The control-flow graph, for Graphviz.

    `dominators` adds the dominator tree as dashed edges. Without `instructions`, a block shows only its label.
    """
    from nirkit.plugins.backends.dot import dot_graph

    return dot_graph(shader, dominators, instructions)


@backend("json", suffix=".json")
def emit_json(shader: Shader, *, indent: int = 0) -> str:
    """The IR as JSON, for other tools: one line for each shader, unless `indent` is given."""
    from nirkit.plugins.backends.json_ir import json_text

    return json_text(shader, indent)


@hookimpl
def nirkit_backends() -> tuple[Backend, ...]:
    return (emit_python, emit_c_builder, emit_dot, emit_json)

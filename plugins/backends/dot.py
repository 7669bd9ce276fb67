"""The `dot` backend: a cluster for each function, and a node for each block."""

from __future__ import annotations

from pathlib import Path

from nirkit import FunctionPrinter, Shader, render_template


def escaped(text: str) -> str:
    """Text for the inside of a quoted label, in which Graphviz would read backslashes and HTML entities."""
    printable = "".join(character if character.isprintable() else "\ufffd" for character in text)
    return printable.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")


def dot_graph(shader: Shader, dominators: bool, instructions: bool) -> str:
    return render_template(
        Path(__file__).with_name("graph.dot.mako"),
        title=str(shader.fields.get("name") or shader.stage),
        printers=[FunctionPrinter(function) for function in shader.defined_functions()],
        dominators=dominators,
        instructions=instructions,
        escaped=escaped,
    )

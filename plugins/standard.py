"""The bundled passes and the text backend, offered through the same hooks as anyone's."""

from __future__ import annotations

import importlib
from dataclasses import replace
from functools import partial
from pathlib import Path

import nirkit
from nirkit import Backend, Catalog, Deferred, Instr, NamedPipeline, Pass, Shader, backend, hookimpl, print_shader
from nirkit.passes import pipelines


@backend("nir", suffix=".nir")
def emit_nir(
    shader: Shader, *, keep_names: bool = False, divergence: bool = False, annotate: str = "", catalog: Catalog
) -> str:
    """NIR as Mesa 26.2 prints it.

    With keep-names, values and blocks are not renumbered. With divergence, each is marked `con` or `div`.
    annotate names analyses, joined by `+`, whose results are printed beside each instruction.
    """
    notes: dict[Instr, str] = {}
    for function in shader.defined_functions():
        if divergence:
            function.analysis(nirkit.Divergence).mark()
        for name in filter(None, annotate.split("+")):
            for instr, note in catalog.analyses[name].notes(function).items():
                notes[instr] = f"{notes[instr]}; {note}" if instr in notes else note
    return print_shader(shader, keep_names=keep_names, notes=notes)


@hookimpl
def nirkit_passes() -> list[Deferred[Pass]]:
    """`passes/dead_cf.py` holds the pass `dead-cf`, so a new pass needs nothing but its file.

    Importing them all would add a fifth to a short run.
    """
    modules = sorted(path.stem for path in Path(pipelines.__file__).parent.glob("[a-z]*.py"))
    return [Deferred(name.replace("_", "-"), Pass, partial(_pass_in, name)) for name in modules if name != "pipelines"]


def _pass_in(module: str) -> Pass:
    members = vars(importlib.import_module(f"nirkit.passes.{module}")).values()
    passes = {member.name: member for member in members if isinstance(member, Pass)}
    return replace(passes[module.replace("_", "-")], _is_bundled=True)


@hookimpl
def nirkit_rules() -> tuple[nirkit.Rule, ...]:
    from nirkit.passes.rules import RULES  # would add a sixth to a short run

    return RULES


@hookimpl
def nirkit_pipelines() -> tuple[NamedPipeline, ...]:
    return pipelines.PIPELINES


@hookimpl
def nirkit_backends() -> tuple[Backend, ...]:
    return (emit_nir,)

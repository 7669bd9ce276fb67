"""The few calls that make nirkit a library."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Literal

from nirkit.core.analysis import validator
from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.ir.clone import clone_shader
from nirkit.core.ir.shader import Shader
from nirkit.core.ops.operations import Operations
from nirkit.core.pipeline.catalog import Catalog
from nirkit.core.pipeline.emit import run_backend
from nirkit.core.pipeline.manager import PassManager
from nirkit.core.pipeline.options import UsageError
from nirkit.core.pipeline.plan import parse_backend, parse_pipeline
from nirkit.core.source import Choices
from nirkit.core.text.reader import find_sources, read_shader, read_text
from nirkit.plugins.host import load_plugins

PluginFiles = Iterable[str | Path]


def catalog_of(plugins: PluginFiles, *, strict: bool = False) -> Catalog:
    """With `strict`, its checks include the rules of Mesa's validator."""
    catalog = load_plugins(*map(str, plugins)).catalog
    return _made_strict(catalog) if strict else catalog


@cache
def _made_strict(catalog: Catalog) -> Catalog:
    from nirkit.plugins.strict import MesaRules  # see "Start-up" in docs/architecture.md

    return replace(catalog, checks=(MesaRules(), *catalog.checks))


def load_operations(*, plugins: PluginFiles = ()) -> Operations:
    """Every opcode and intrinsic, for `Shader(stage, operations)`. By itself a new shader has only portable ones."""
    return catalog_of(plugins).operations


def parse_all(
    text: str | bytes,
    *,
    file: str = "<string>",
    plugins: PluginFiles = (),
    broken_ssa: bool = False,
    entry_point: str | None = None,
    specialize: Mapping[int, float | str] | Literal["defaults"] | None = None,
) -> list[Shader]:
    """Every shader in a text, or in the bytes of a file of any format that a plugin reads.

    Raises `NirError` with all the errors; `broken_ssa` lets pass those of dominance.
    """
    catalog = catalog_of(plugins)
    if isinstance(text, str):
        readings = list(read_text(text, file, catalog.operations, catalog.checks, catalog.readers))
    else:
        values = {} if specialize is None or isinstance(specialize, str) else specialize
        given = tuple((number, str(value)) for number, value in values.items())
        choices = Choices(entry_point, given, specialize == "defaults")
        sources = find_sources(io.BufferedReader(io.BytesIO(text)), file, catalog.readers, choices)
        readings = [read_shader(source, catalog.operations, catalog.checks) for source in sources]
    errors = [error for reading in readings for error in reading.errors]
    if errors := [error for error in errors if not (broken_ssa and error.code == "dominance")]:
        raise NirError(*errors)
    return [reading.shader for reading in readings]


def parse(
    text: str | bytes,
    *,
    file: str = "<string>",
    plugins: PluginFiles = (),
    broken_ssa: bool = False,
    entry_point: str | None = None,
    specialize: Mapping[int, float | str] | Literal["defaults"] | None = None,
) -> Shader:
    """The one shader in a text or in a file's bytes. See `parse_all`."""
    first, *others = parse_all(
        text, file=file, plugins=plugins, broken_ssa=broken_ssa, entry_point=entry_point, specialize=specialize
    )
    if others:
        source = others[0].source
        message = f"expected one shader, found {len(others) + 1}; parse_all returns them all"
        raise NirError(source.diagnostic(message, source.whole(source.first_line)))
    return first


def validate(shader: Shader, *, plugins: PluginFiles = (), strict: bool = False) -> list[Diagnostic]:
    """The errors and warnings in a shader, those of plugins' checks included. `strict` is as `--strict`."""
    return validator.validate(shader, catalog_of(plugins, strict=strict).checks)


def optimize(shader: Shader | str | bytes, passes: str = "default", *, plugins: PluginFiles = ()) -> Shader:
    """A copy of a shader, after a pipeline. Raises `UsageError` for a faulty pipeline, otherwise `NirError`."""
    files = list(plugins)
    catalog = catalog_of(files)
    manager = PassManager(parse_pipeline(passes, catalog), catalog)
    if isinstance(shader, Shader):
        copy = partial(clone_shader, shader)
    else:
        copy = partial(parse, shader, plugins=files, broken_ssa=True)
    result = copy()
    manager.run(result, validator.validate(result, catalog.checks), again=copy)
    return result


def emit(shaders: Shader | Sequence[Shader], backend: str = "nir", *, plugins: PluginFiles = ()) -> str | bytes:
    """What `--emit` would write, for a backend's name with any options. The shaders stay as they are.

    Only a backend that writes a whole file, as `spirv` does, takes several. Raises `UsageError` or `NirError`.
    """
    catalog = catalog_of(plugins)
    chosen, options = parse_backend(backend, catalog)
    copies = [clone_shader(shader) for shader in ([shaders] if isinstance(shaders, Shader) else shaders)]
    if not copies or (len(copies) > 1 and chosen.scope != "file"):
        raise UsageError(f"the backend '{chosen.name}' cannot write {len(copies)} shaders at once")
    return run_backend(
        chosen, options, copies, PassManager((), catalog), lambda found: warnings.warn(str(found), stacklevel=4)
    )

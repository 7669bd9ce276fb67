"""Running a backend, and whose fault a failure is."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from nirkit.core.diagnostics import Diagnostic, NirError, describe_raise
from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline.declare import Backend, Written
from nirkit.core.pipeline.manager import PassManager
from nirkit.core.pipeline.options import CATALOG_PARAMETER, keyword_parameters


def run_backend(
    backend: Backend,
    options: Mapping[str, object],
    shaders: Sequence[Shader],
    manager: PassManager,
    warn: Callable[[Diagnostic], object],
) -> str | bytes:
    """Bring the shaders into the form that the backend needs, and write them. Only a file backend takes several."""
    catalog = manager.catalog
    warnings: Sequence[Diagnostic] = ()
    if CATALOG_PARAMETER in keyword_parameters(backend.run):
        options = {**options, CATALOG_PARAMETER: catalog}
    try:
        if backend.requires:
            for shader in shaders:
                manager.provide(backend.requires, f"the backend '{backend.name}'", shader)
        output = backend.run(list(shaders) if backend.scope == "file" else shaders[0], **options)
        if isinstance(output, Written):
            output, warnings = output
        if not isinstance(output, str | bytes):
            raise TypeError(f"it returned {type(output).__name__}, not text or bytes")
    except NirError:
        raise
    except Exception as error:
        owner = catalog.owners["backend", backend.name]
        message = f"the backend '{backend.name}' of the plugin '{owner}' {describe_raise(error, backend.run)}"
        raise NirError(Diagnostic(message, file=shaders[0].source.file)) from error
    for warning in warnings:
        warn(warning)
    return output

"""The library's calls that run and compare shaders. They stand apart, so that the commands need not load all this."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline.options import UsageError
from nirkit.plugins.library import PluginFiles, parse
from nirkit.semantics.interp.case import read_case
from nirkit.semantics.interp.dispatch import run_shader
from nirkit.semantics.interp.environment import Environment
from nirkit.semantics.interp.machine import Options
from nirkit.semantics.interp.results import result_of
from nirkit.semantics.interp.trace import writing_lines
from nirkit.semantics.verify import compare as verifier
from nirkit.semantics.verify.verdict import Verdict


def run(
    shader: Shader | str | bytes,
    case: Mapping[str, Any] | None = None,
    *,
    environment: Environment | None = None,
    trace: Callable[[str], object] | None = None,
    invocation: Sequence[int] = (0, 0, 0),
    plugins: PluginFiles = (),
) -> dict[str, Any]:
    """Run a shader on a case, and return what `nir-run` would print. Raises `NirError`.

    `trace` is called with a line of text for each instruction of the invocation whose global id is `invocation`.
    """
    shader = shader if isinstance(shader, Shader) else parse(shader, plugins=plugins)
    x, y, z, *_ = *invocation, 0, 0
    tracer = writing_lines((x, y, z), trace) if trace else None
    return result_of(run_shader(shader, read_case({} if case is None else case), Options(environment), tracer))


def compare(
    before: Shader | str | bytes,
    after: Shader | str | bytes,
    *,
    runs: int = 16,
    solve: bool = True,
    plugins: PluginFiles = (),
) -> Verdict:
    """What `nir-verify` would say: whether `after` does only what `before` may do. Neither is changed.

    What matching does not prove is tried on at least `runs` seeded cases, and with `solve` then given to Z3.
    """
    if runs < 1:
        raise UsageError(f"runs must be 1 or more, not {runs}")
    files = list(plugins)
    old, new = (shader if isinstance(shader, Shader) else parse(shader, plugins=files) for shader in (before, after))
    return verifier.compare(old, new, runs=runs, solve=solve)

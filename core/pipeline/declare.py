"""Passes, pipelines and backends as immutable values. Making one registers nothing."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Concatenate, Literal, NamedTuple, ParamSpec

from nirkit.core.diagnostics import Diagnostic, NirError, describe_raise
from nirkit.core.ir.function import Analysis, Function
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.shader import Shader
from nirkit.core.ops.operations import Operations
from nirkit.core.pipeline.options import Option, options_of
from nirkit.core.registry import ShownByName

if TYPE_CHECKING:
    from nirkit.core.rules.files import RuleFile

Options = ParamSpec("Options")


class _Described(ShownByName):
    run: Callable[..., Any]

    @property
    def doc(self) -> str:
        return inspect.getdoc(self.run) or ""

    @property
    def summary(self) -> str:
        return " ".join(self.doc.split("\n\n")[0].split())


@dataclass(frozen=True, eq=False, repr=False)
class Pass(_Described):
    """A transformation. Calling it runs it bare, without the manager's requirements and checks."""

    name: str
    run: Callable[..., Any]
    options: tuple[Option, ...]
    scope: Literal["function", "shader"]
    requires: tuple[Analysis | Requirement, ...]
    preserves: tuple[Analysis, ...]
    repairs_ssa: bool
    _is_bundled: bool = False  # and so tested enough for validation to wait

    def __call__(self, target: Function | Shader, /, **options: object) -> None:
        self.run(target, **options)


class Requirement(NamedTuple):
    """A form that a function must have. If it has not, the manager runs `provider`, or stops if there is none."""

    description: str  # completes "the pass needs ...": "a function without returns"
    holds: Callable[[Function], bool]
    provider: Pass | str | None = None  # a pass, or the text of a pipeline


@dataclass(frozen=True, eq=False, repr=False)
class Backend(_Described):
    """Writes a shader out as text or bytes. Under `--output-dir` its files end in `suffix`."""

    name: str
    run: Callable[..., Any]
    options: tuple[Option, ...]
    suffix: str
    requires: tuple[Requirement, ...] = ()
    scope: Literal["shader", "file"] = "shader"


class Written(NamedTuple):
    """What a backend returns if it has warnings to give."""

    output: str | bytes
    warnings: Sequence[Diagnostic]


@dataclass(frozen=True, eq=False, repr=False)
class Annotator(_Described):
    """Shows what an analysis found, as a few words for each instruction that it has something to say about."""

    name: str
    run: Callable[[Function], Mapping[Instr, str]]

    def notes(self, function: Function) -> dict[Instr, str]:
        """Raises a `NirError` that names the analysis, if it fails."""
        try:
            return {instr: str(note) for instr, note in self.run(function).items() if note}
        except Exception as exception:
            message = f"the analysis '{self.name}' {describe_raise(exception, self.run)}"
            shader = function.shader
            raise NirError(shader.source.diagnostic(message, shader.span(function), code="plugin")) from exception


class NamedPipeline(NamedTuple):
    name: str
    passes: str  # in the syntax of `--passes`
    summary: str = ""


def function_pass(
    name: str,
    *,
    requires: Iterable[Analysis | Requirement] = (),
    preserves: Iterable[Analysis] = (),
    repairs_ssa: bool = False,
) -> Callable[[Callable[Concatenate[Function, Options], None]], Pass]:
    """Make a pass of a function that edits one NIR function. Its keyword-only parameters are its options.

    The manager sees for itself whether anything changed. `repairs_ssa` marks a pass that makes every definition
    dominate its uses, so that a pipeline which holds it accepts input where some do not.
    """
    return lambda run: Pass(name, run, options_of(run), "function", tuple(requires), tuple(preserves), repairs_ssa)


def shader_pass(
    name: str, *, requires: Iterable[Analysis | Requirement] = (), preserves: Iterable[Analysis] = ()
) -> Callable[[Callable[Concatenate[Shader, Options], None]], Pass]:
    """As `function_pass`, for a pass that needs the whole shader."""
    return lambda run: Pass(name, run, options_of(run), "shader", tuple(requires), tuple(preserves), False)


def backend(
    name: str, *, suffix: str, requires: Iterable[Requirement] = ()
) -> Callable[[Callable[Concatenate[Shader, Options], str | bytes | Written]], Backend]:
    """Make a backend of a function from a shader to text or bytes. Its keyword-only parameters are its options."""
    return lambda run: Backend(name, run, options_of(run), suffix, tuple(requires))


def file_backend(
    name: str, *, suffix: str, requires: Iterable[Requirement] = ()
) -> Callable[[Callable[Concatenate[Sequence[Shader], Options], str | bytes | Written]], Backend]:
    """As `backend`, for a format that holds all the shaders of a file in one whole, and so gets them at once."""
    return lambda run: Backend(name, run, options_of(run), suffix, tuple(requires), "file")


def annotator(name: str) -> Callable[[Callable[[Function], Mapping[Instr, str]]], Annotator]:
    """Offer an analysis to `--annotate` and to editors, as a function from a NIR function to its notes."""
    return lambda run: Annotator(name, run)


class RuleReader(NamedTuple):
    """`read` takes a path, and gives None for a file that is not in its language."""

    name: str
    read: Callable[[str, Operations], RuleFile | None]

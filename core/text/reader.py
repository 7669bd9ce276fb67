"""From a file or a text to shaders and their diagnostics."""

from __future__ import annotations

import io
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, TextIO

from nirkit.core.analysis.validator import Check, validate
from nirkit.core.diagnostics import Diagnostic, NirError, Span, describe_raise, errors_in
from nirkit.core.ir.shader import Shader
from nirkit.core.limits import current_limits, over_limit
from nirkit.core.ops.operations import Operations, portable_operations
from nirkit.core.readers import Dialect, Draft, Reader
from nirkit.core.source import Choices, SourceText
from nirkit.core.text import syntax
from nirkit.core.text.assembler import Assembler
from nirkit.core.text.context import Context
from nirkit.core.text.extract import find_shaders
from nirkit.core.text.parser import parse_line

_NO_SHADER = (
    "there is no shader here: read as UTF-8, this has no line of NIR as Mesa prints it. UTF-16 must be converted, "
    "and GLSL compiled to SPIR-V or by a driver first; see docs/getting-nir.md"
)


class Reading(NamedTuple):
    """A shader, as much of it as could be read, and everything that is wrong with it, in the order of the text."""

    shader: Shader
    diagnostics: list[Diagnostic]

    @property
    def errors(self) -> list[Diagnostic]:
        return errors_in(self.diagnostics)


def read_shader(
    source: SourceText,
    operations: Operations | None = None,
    checks: Sequence[Check] = (),
    *,
    parsed: Iterable[syntax.Line] | None = None,
) -> Reading:
    """Read and validate one shader. A caller that has parsed its lines already can hand them over."""
    limit = current_limits().lines
    if len(source.lines) > limit:
        message = over_limit("the shader has more than {} lines", "lines")
        fault = source.diagnostic(message, source.whole(source.first_line + limit), code="limit")
        return _refused(source, operations, fault)
    if source.is_empty:
        fault = source.diagnostic(_NO_SHADER, source.whole(source.first_line), code="no-shader")
        return _refused(source, operations, fault)
    if source.reader is None:
        lines = map(parse_line, source.lines) if parsed is None else parsed
        draft = draft_of(Assembler(Context(source), operations), lines)
        if (source.choices.specialize or source.choices.specialize_defaults) and draft.shader.spec_constants:
            message = "--specialize works on a module as it is read, and not on text; --emit=spirv writes one"
            return _refused(source, operations, source.diagnostic(message, source.whole(source.first_line)))
        return _validated(draft, source, checks)
    try:
        made = source.reader.read(source, operations or portable_operations())
        if not isinstance(made, Shader | Draft):
            raise TypeError(f"it returned {type(made).__name__}, not a shader")
    except NirError as error:
        return _refused(source, operations, *error.diagnostics)
    except Exception as error:
        message = f"the reader '{source.reader.name}' {describe_raise(error, source.reader.read)}"
        raise NirError(source.diagnostic(message, None)) from error
    draft = made if isinstance(made, Draft) else Draft(made)
    draft.shader.source = source
    return _validated(draft, source, checks)


def _refused(source: SourceText, operations: Operations | None, *faults: Diagnostic) -> Reading:
    shader = Shader(operations=operations)
    shader.source = source
    return Reading(shader, list(faults))


def draft_of(assembler: Assembler, lines: Iterable[syntax.Line]) -> Draft:
    is_whole = assembler.assemble(lines)
    shader, context = assembler.shader, assembler.context
    source, found = context.source, context.diagnostics
    if not (found or shader.functions or shader.variables or shader.fields):
        found.append(source.diagnostic("there is no shader here", source.whole(source.first_line)))
    return Draft(shader, found, is_whole, context.unsure_of_flow, context.guessed, assembler.respell)


def _validated(draft: Draft, source: SourceText, checks: Sequence[Check]) -> Reading:
    found = list(draft.diagnostics)
    if not draft.is_whole:
        return Reading(draft.shader, found)
    faulty_lines = {error.span.line for error in errors_in(found) if error.span}
    invalid = validate(draft.shader, checks, unsure_of_flow=draft.unsure_of_flow, guessed=draft.guessed)
    found += [fault for fault in invalid if not fault.span or fault.span.line not in faulty_lines]
    found += [source.diagnostic(message, source.whole(line), "warning") for line, message in source.complaints]
    if draft.stops_at_first_error:
        found = errors_in(found)[:1] or found
    respelt = map(draft.respell, found) if draft.respell else found
    return Reading(draft.shader, sorted(respelt, key=lambda fault: fault.span or (0,)))


def dialects_in(readers: Iterable[Reader | Dialect]) -> tuple[Dialect, ...]:
    return tuple(reader for reader in readers if isinstance(reader, Dialect))


def find_sources(
    stream: io.BufferedReader[Any], file: str, readers: Collection[Reader | Dialect], choices: Choices
) -> Iterator[SourceText]:
    """The shaders in a file of any format, one at a time. Its first bytes tell the format, or else its name."""
    formats = [reader for reader in readers if isinstance(reader, Reader)]
    start = stream.peek()
    claimants = [reader for reader in formats if start.startswith(reader.magic)]
    claimants += [reader for reader in formats if file.endswith(reader.suffix)]
    if claimants:
        reader = claimants[0]
        whole = SourceText(file, [], reader=reader, data=stream.read(), choices=choices)
        yield from reader.split(whole) if reader.split else [whole]
    else:
        # Bytes that are not UTF-8 pass through unchanged, since Mesa prints names as they come.
        with io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape") as text:
            found = find_shaders(_bounded_lines(text, file), file, dialects_in(readers))
            yield from (source._replace(choices=choices) for source in found)


def _bounded_lines(text: TextIO, file: str) -> Iterator[str]:
    limit = current_limits().columns
    for number, line in enumerate(iter(partial(text.readline, limit + 1), ""), 1):
        if len(line) > limit and not line.endswith("\n"):
            message = over_limit("this line has more than {} characters", "columns")
            raise NirError(Diagnostic(message, Span(number, 0, 0), code="limit", file=file))
        yield line


def read_text(
    text: str,
    file: str = "<string>",
    operations: Operations | None = None,
    checks: Sequence[Check] = (),
    readers: Iterable[Reader | Dialect] = (),
) -> Iterator[Reading]:
    """Read each shader of a text."""
    for source in find_shaders(io.StringIO(text.removeprefix("\ufeff"), newline=None), file, dialects_in(readers)):
        yield read_shader(source, operations, checks)

"""From text to a shader and its diagnostics."""

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from nirkit.core.analysis.validator import Check, validate
from nirkit.core.diagnostics import Diagnostic, errors_in
from nirkit.core.ir.shader import Shader
from nirkit.core.limits import current_limits, over_limit
from nirkit.core.ops.operations import Operations
from nirkit.core.source import SourceText
from nirkit.core.text import syntax
from nirkit.core.text.assembler import Assembler
from nirkit.core.text.extract import find_shaders
from nirkit.core.text.parser import parse_line

_NO_SHADER = (
    "there is no shader here: read as UTF-8, this has no line of NIR as Mesa prints it. UTF-16 must be converted, "
    "and SPIR-V or GLSL compiled by a driver first; see docs/getting-nir.md"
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
    assembler = _assembler(source, operations)
    shader, limit = assembler.shader, current_limits().lines
    if len(source.lines) > limit:
        message = over_limit("the shader has more than {} lines", "lines")
        return Reading(shader, [source.diagnostic(message, source.whole(source.first_line + limit), code="limit")])
    if not source.lines:
        return Reading(shader, [source.diagnostic(_NO_SHADER, source.whole(source.first_line), code="no-shader")])
    if not assembler.assemble(map(parse_line, source.lines) if parsed is None else parsed):
        return Reading(shader, assembler.diagnostics)
    found = assembler.diagnostics
    if not (found or shader.functions or shader.variables or shader.header):
        found.append(source.diagnostic("there is no shader here", source.whole(source.first_line)))
    faulty_lines = {error.span.line for error in errors_in(found) if error.span}
    invalid = validate(shader, checks, unsure_of_flow=assembler.unsure_of_flow, guessed=assembler.guessed)
    found += [fault for fault in invalid if not fault.span or fault.span.line not in faulty_lines]
    found += [source.diagnostic(message, source.whole(line), "warning") for line, message in source.complaints]
    return Reading(shader, sorted(map(assembler.respell, found), key=lambda fault: fault.span or (0,)))


def _assembler(source: SourceText, operations: Operations | None) -> Assembler:
    if not source.is_classic:
        return Assembler(source, operations)
    from nirkit.plugins.classic.assembler import ClassicAssembler  # with a grammar that takes time to load

    return ClassicAssembler(source, operations)


def read_text(
    text: str, file: str = "<string>", operations: Operations | None = None, checks: Sequence[Check] = ()
) -> Iterator[Reading]:
    """Read each shader of a text."""
    for source in find_shaders(io.StringIO(text.removeprefix("\ufeff"), newline=None), file):
        yield read_shader(source, operations, checks)

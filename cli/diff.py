"""`nir-diff`: compare two dumps, or the steps of a pass trace."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from nirkit.cli.common import add_limit_flags, command_parser, run_command, show
from nirkit.cli.files import Intake, add_intake_flags, intake_from, read_sources
from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.ir.shader import Shader
from nirkit.core.text.compare import compare_shaders
from nirkit.core.text.reader import read_shader
from nirkit.plugins.host import load_plugins

SAME, DIFFERENT, TROUBLE = 0, 1, 2
# With only these faults a shader is still read whole, and the step that broke it is the one worth seeing.
_TOLERATED = ("dominance", "bit-size")
_EXAMPLES = """examples:
  nir-diff before.nir after.nir
  nir-diff --ignore-header mesa-23.0.nir mesa-26.2.nir
  NIR_DEBUG=print app | nir-diff -

exit status: 0 no difference, 1 differences, 2 trouble"""


def _parser() -> argparse.ArgumentParser:
    description = "Compare NIR dumps, ignoring value numbers, block numbers and layout."
    parser = command_parser("nir-diff", description, _EXAMPLES)
    parser.add_argument("first", metavar="A", help="a dump, or by itself a pass trace; - for standard input")
    parser.add_argument("second", metavar="B", nargs="?", help="the dump to compare it with, shader by shader")
    parser.add_argument("--ignore-header", action="store_true", help="compare only variables and functions")
    parser.add_argument("-q", "--brief", action="store_true", help="say only which shaders differ")
    add_intake_flags(parser)
    add_limit_flags(parser, "lines", "nesting")
    return parser


def _shaders(path: str, intake: Intake) -> Iterator[Shader]:
    operations = load_plugins(*intake.plugins).catalog.operations
    for source in read_sources(path, intake):
        reading = read_shader(source, operations)
        if any(error.code not in _TOLERATED for error in reading.errors):
            raise NirError(*reading.errors)
        yield reading.shader


def _steps(trace: Iterator[Shader]) -> Iterator[tuple[Shader, Shader]]:
    """Each dump with the previous one of the same shader, since a trace can interleave several."""
    latest: dict[tuple[str | None, ...], Shader] = {}
    has_steps = False
    for shader in trace:
        identity = (shader.stage, *map(shader.info, ("name", "source_blake3", "source_sha1")))
        if identity in latest:
            has_steps = True
            yield latest[identity], shader
        latest[identity] = shader
    if not has_steps:
        message = "no shader is dumped twice here, so this is no pass trace; name a second file to compare it with"
        raise NirError(Diagnostic(message, file=shader.source.file))


def _title(shader: Shader) -> str:
    source = shader.source
    return f"{source.file}:{source.first_line}" + (f"\t{source.label}" if source.label else "")


def _diff(arguments: argparse.Namespace) -> int:
    intake = intake_from(arguments)
    first = _shaders(arguments.first, intake)
    pairs = zip_longest(first, _shaders(arguments.second, intake)) if arguments.second else _steps(first)
    status = SAME
    for old, new in pairs:
        if old is None or new is None:
            text = f"Only at {_title(old or new)}: a shader with no counterpart\n"
        else:
            text = compare_shaders(old, new, (_title(old), _title(new)), header=not arguments.ignore_header)
            text = f"{_title(old)} and {_title(new)} differ\n" if text and arguments.brief else text
        show(text, sys.stdout)
        status = DIFFERENT if text else status
    return status


def main(argv: Sequence[str] | None = None) -> int:
    return run_command(_parser(), _diff, argv, fault=TROUBLE)

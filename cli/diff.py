"""`nir-diff`: compare two dumps, or the steps of a pass trace."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from nirkit.cli.common import add_limit_flags, command_parser, run_command, show
from nirkit.cli.files import InputFile, Intake, add_intake_flags, intake_from, read_sources
from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.ir.shader import Shader
from nirkit.core.source import SourceText
from nirkit.core.text.compare import compare_shaders
from nirkit.core.text.reader import read_shader
from nirkit.plugins.host import load_plugins
from nirkit.semantics.verify.steps import trace_steps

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


def _shader(source: SourceText, intake: Intake) -> Shader:
    reading = read_shader(source, load_plugins(*intake.plugins).catalog.operations)
    if any(error.code not in _TOLERATED for error in reading.errors):
        raise NirError(*reading.errors)
    return reading.shader


def _shaders(path: str, intake: Intake) -> Iterator[Shader]:
    return (_shader(source, intake) for source in read_sources(path, intake))


def _steps(path: str, intake: Intake) -> Iterator[tuple[Shader, Shader]]:
    latest: dict[int, Shader] = {}  # by the number of the dump
    for before, after, *_ in trace_steps(read_sources(path, intake)):
        old = latest.pop(before.number, None) or _shader(before.source, intake)
        latest[after.number] = _shader(after.source, intake)
        yield old, latest[after.number]
    if not latest:
        message = "no shader is dumped twice here, so this is no pass trace; name a second file to compare it with"
        raise NirError(Diagnostic(message, file=InputFile(path, Path()).shown))


def _title(shader: Shader) -> str:
    source = shader.source
    return f"{source.file}:{source.first_line}" + (f"\t{source.label}" if source.label else "")


def _diff(arguments: argparse.Namespace) -> int:
    intake = intake_from(arguments)
    paths = (arguments.first, arguments.second)
    pairs = zip_longest(*(_shaders(path, intake) for path in paths)) if arguments.second else _steps(paths[0], intake)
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

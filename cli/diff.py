"""`nir-diff`: compare two dumps, or the steps of a pass trace."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from nirkit.cli.common import add_limit_flags, command_parser, describe, run_command, show
from nirkit.cli.files import InputFile, Intake, add_intake_flags, find_inputs, intake_from, read_sources
from nirkit.cli.outputs import STANDARD_OUTPUT, check_outputs
from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.ir.shader import Shader
from nirkit.core.source import SourceText
from nirkit.core.text.compare import compare_shaders, is_whole
from nirkit.core.text.reader import read_shader
from nirkit.plugins.host import load_plugins
from nirkit.semantics.verify.steps import trace_steps

SAME, DIFFERENT, TROUBLE = 0, 1, 2
_EXAMPLES = """examples:
  nir-diff before.nir after.nir
  nir-diff --ignore-header mesa-23.0.nir mesa-26.2.nir
  nir-diff -q before/ after/
  NIR_DEBUG=print app | nir-diff -

exit status: 0 no difference, 1 differences, 2 trouble"""


def _parser() -> argparse.ArgumentParser:
    description = "Compare NIR dumps, ignoring value numbers, block numbers and layout."
    parser = command_parser("nir-diff", description, _EXAMPLES)
    parser.add_argument("first", metavar="A", help="a dump, or by itself a pass trace; a folder of them, or -")
    parser.add_argument(
        "second", metavar="B", nargs="?", help="the dump or folder to compare it with, shader by shader"
    )
    parser.add_argument("--ignore-header", action="store_true", help="compare only variables and functions")
    parser.add_argument("-q", "--brief", action="store_true", help="say only which shaders differ")
    add_intake_flags(parser)
    add_limit_flags(parser, "lines", "nesting")
    return parser


def _shader(source: SourceText, intake: Intake) -> Shader:
    reading = read_shader(source, load_plugins(*intake.plugins).catalog.operations)
    if not is_whole(reading):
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


def _file_pairs(first: str, second: str | None, intake: Intake) -> Iterator[tuple[str | None, str | None]]:
    """Files of two folders pair by name. As with `diff`, a folder beside a file stands for its file of that name."""
    if second is None:
        yield from ((file.path, None) for file in find_inputs([first], intake))
    elif Path(first).is_dir() and Path(second).is_dir():
        old, new = ({file.relative: file.path for file in find_inputs([path], intake)} for path in (first, second))
        yield from ((old.get(name), new.get(name)) for name in sorted(old.keys() | new.keys()))
    elif Path(first).is_dir():
        yield str(Path(first, Path(second).name)), second
    else:
        yield first, str(Path(second, Path(first).name)) if Path(second).is_dir() else second


def _differences(first: str | None, second: str | None, arguments: argparse.Namespace) -> Iterator[str]:
    intake = intake_from(arguments)
    if first is None or (arguments.second and second is None):
        yield f"Only at {first or second}: a file with no counterpart\n"
        return
    pairs = zip_longest(_shaders(first, intake), _shaders(second, intake)) if second else _steps(first, intake)
    for old, new in pairs:
        if old is None or new is None:
            yield f"Only at {_title(old or new)}: a shader with no counterpart\n"
        elif text := compare_shaders(old, new, (_title(old), _title(new)), header=not arguments.ignore_header):
            yield f"{_title(old)} and {_title(new)} differ\n" if arguments.brief else text


def _diff(arguments: argparse.Namespace) -> int:
    status = SAME
    pairs = list(_file_pairs(arguments.first, arguments.second, intake_from(arguments)))
    check_outputs(arguments, [path for pair in pairs for path in pair], [STANDARD_OUTPUT])
    for first, second in pairs:
        try:
            for text in _differences(first, second, arguments):
                show(text, sys.stdout)
                status = max(status, DIFFERENT)
        except (NirError, FileNotFoundError, PermissionError) as error:  # one file at fault stops no other
            show(describe(error, "nir-diff"))
            status = TROUBLE
    return status


def main(argv: Sequence[str] | None = None) -> int:
    return run_command(_parser(), _diff, argv, fault=TROUBLE)

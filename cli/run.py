"""`nir-run`: run a shader on a case, and print what it leaves."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterable, Sequence
from itertools import tee

from nirkit.cli.common import SUCCESS, add_limit_flags, command_parser, positive, run_command, show
from nirkit.cli.files import STANDARD_STREAM, add_intake_flags, intake_from, open_text, read_sources
from nirkit.cli.outputs import STANDARD_OUTPUT, check_outputs
from nirkit.cli.shader_list import pick_shader
from nirkit.core.diagnostics import NirError, errors_in
from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline.options import UsageError
from nirkit.core.source import SourceText
from nirkit.core.text.reader import read_shader
from nirkit.plugins.host import load_plugins
from nirkit.semantics.interp.case import Case
from nirkit.semantics.interp.dispatch import program_for
from nirkit.semantics.interp.links import STAGES, parse_stages, run_stages
from nirkit.semantics.interp.machine import Options
from nirkit.semantics.interp.results import faults_of, result_of
from nirkit.semantics.interp.trace import writing_lines
from nirkit.semantics.lowering.interface import Triple

_EXAMPLES = """examples:
  nir-run shader.nir --input case.json
  nir-run shader.nir --input case.json --trace --invocation 5
  nir-opt --passes=default shader.nir | nir-run - --input case.json

a case: {"workgroups": [2, 1, 1], "buffers": {"0.0": {"type": "uint32", "data": [1, 2, 3]}}}

exit status: 0 success, 1 a fault in the shader or the case, 2 wrong usage"""


def _invocation(text: str) -> Triple:
    parts = text.split(",")
    if len(parts) > 3 or not all(part.isdecimal() for part in parts):
        raise argparse.ArgumentTypeError(f"expected X, X,Y or X,Y,Z, found '{text}'")
    x, y, z, *_ = *map(int, parts), 0, 0
    return x, y, z


def _parser() -> argparse.ArgumentParser:
    parser = command_parser("nir-run", "Run a NIR shader, and print its buffers and outputs as JSON.", _EXAMPLES)
    add = parser.add_argument
    add("file", metavar="FILE", help="the shader, or - for standard input")
    add("--input", metavar="CASE.json", help="the buffers, inputs and size of the dispatch")
    add(
        "--shader",
        type=positive,
        action="append",
        metavar="N",
        help="run the Nth shader of the file (default 1); repeat it for the stages of a link",
    )
    add("--trace", action="store_true", help="show each value that one invocation computes, on standard error")
    add("--invocation", type=_invocation, metavar="X[,Y[,Z]]", help="trace the invocation with this global id")
    add_intake_flags(parser)
    add_limit_flags(parser, "lines", "nesting", "instructions", "steps", "invocations", "workgroup")
    return parser


def _shader(arguments: argparse.Namespace, sources: Iterable[SourceText], number: int) -> Shader:
    catalog = load_plugins(*arguments.load_plugin).catalog
    source = next(pick_shader(sources, number, arguments.file))
    shader, diagnostics = read_shader(source, catalog.operations, catalog.checks)
    show("".join(f"{found}\n" for found in (*catalog.warnings, *diagnostics) if found.severity == "warning"))
    if errors := errors_in(diagnostics):
        raise NirError(*errors)
    return shader


def _layout(item: object, levels: int = 2, depth: int = 0) -> str:
    """JSON with a line for each buffer, output and effect."""
    if depth == levels or not item or not isinstance(item, dict | list):
        return json.dumps(item)
    if isinstance(item, dict):
        brackets, lines = (
            "{}",
            [f"{json.dumps(key)}: {_layout(inner, levels, depth + 1)}" for key, inner in item.items()],
        )
    else:
        brackets, lines = "[]", [_layout(inner, levels, depth + 1) for inner in item]
    indent = "\n" + "  " * depth
    return brackets[0] + ",".join(f"{indent}  {line}" for line in lines) + indent + brackets[1]


def _run(arguments: argparse.Namespace) -> int:
    if arguments.file == arguments.input == STANDARD_STREAM:
        raise UsageError("the shader and the case cannot both come from standard input")
    check_outputs(arguments, [arguments.file, arguments.input], [STANDARD_OUTPUT])
    numbers = arguments.shader or [1]
    readers = tee(read_sources(arguments.file, intake_from(arguments)), len(numbers))
    shaders = [_shader(arguments, sources, number) for sources, number in zip(readers, numbers)]
    cases = [Case() for _ in shaders]
    if arguments.input:
        with open_text(arguments.input) as stream:
            cases = parse_stages(stream.read(), arguments.input)
    if len(cases) != len(shaders):
        raise UsageError(f"the case needs a stage for each --shader, and has {len(cases)} for {len(shaders)}")
    tracer = None
    if arguments.trace or arguments.invocation:
        tracer = writing_lines(arguments.invocation or (cases[-1].invocations or [(0, 0, 0)])[0], sys.stderr.write)
    programs = [program_for(shader, case, shows=bool(tracer)) for shader, case in zip(shaders, cases)]
    results = []
    for shader, machine in zip(shaders, run_stages(zip(programs, cases), Options(), tracer)):
        for fault in faults_of(machine):
            span = shader.span(fault.op.instr) if fault.op.instr else None
            show(f"{shader.source.diagnostic(fault.message, span, severity='warning', code='fault')}\n")
        results.append(result_of(machine))
    print(_layout(results[0]) if len(results) == 1 else _layout({STAGES: results}, 4))
    return SUCCESS


def main(argv: Sequence[str] | None = None) -> int:
    return run_command(_parser(), _run, argv)

"""`nir-reduce`: shrink a shader while it still shows a fault."""

from __future__ import annotations

import argparse
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from nirkit.cli.common import INTERRUPTED, SUCCESS, add_limit_flags, command_parser, positive, run_command, show
from nirkit.cli.files import STANDARD_STREAM, Intake, add_intake_flags, intake_from, read_sources, replacing
from nirkit.cli.outputs import Output, add_force_flag, check_outputs
from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline.catalog import Catalog
from nirkit.core.pipeline.manager import PassManager
from nirkit.core.pipeline.plan import parse_pipeline
from nirkit.core.stopping import tidying
from nirkit.core.text.reader import read_shader
from nirkit.passes.dce import dce
from nirkit.passes.repair_ssa import repair_ssa
from nirkit.plugins.host import load_plugins
from nirkit.semantics.reduce.oracles import Failure, PipelineOracle, command_failure
from nirkit.semantics.reduce.search import Reducer

# The fault may be in one of these very passes. Then what it makes is just not kept.
_SHORTCUTS = ("default", "inline", "inline,simplify-derefs,vars-to-ssa,copy-prop", "copy-prop,remove-phis,cse")
_EXAMPLES = """examples:
  nir-reduce big.nir --passes=default,my-pass --load-plugin my_pass.py -o small.nir
  nir-reduce big.nir --test './crashes-my-driver.sh {}' -o small.nir

Ctrl-C stops the search and keeps the best so far.
exit status: 0 success, 1 the shader is faulty or shows no fault, 2 wrong usage, 130 interrupted"""


def _parser() -> argparse.ArgumentParser:
    parser = command_parser("nir-reduce", "Shrink a shader while it still shows a fault.", _EXAMPLES)
    parser.add_argument("input", metavar="FILE", help="the shader, or - for standard input")
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("--passes", metavar="PIPELINE", help="keep what makes this crash, hang, leave invalid IR or miscompile")
    add("--test", metavar="COMMAND", help="keep what makes this succeed; {} is the file, and no shell is involved")
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", help="write the result here, and not to standard output")
    add("--shader", type=positive, default=1, metavar="N", help="take the Nth shader of the file")
    add("--timeout", type=positive, default=30, metavar="SECONDS", help="for each attempt (default 30)")
    add_force_flag(parser)
    add_intake_flags(parser)
    add_limit_flags(parser, "lines", "nesting", "instructions", "rounds", "steps")
    return parser


def _read(path: str, number: int, intake: Intake, catalog: Catalog) -> Shader:
    source = next(islice(read_sources(path, intake), number - 1, None), None)
    if source is None:
        raise NirError(Diagnostic(f"there is no shader {number} here", file=path))
    reading = read_shader(source, catalog.operations)
    if reading.errors:
        raise NirError(*reading.errors)
    return reading.shader


def _shrink(shader: Shader, failure_of: Callable[[Shader], Failure | None], catalog: Catalog) -> tuple[Shader, int]:
    """The smallest shader found, and the exit status."""
    original = failure_of(shader)
    if original is None:
        message = "there is nothing to reduce: the pipeline handles this shader well, or the command fails on it"
        raise NirError(Diagnostic(message, file=shader.source.file))
    show(f"reducing while {original.description}\n")

    def is_interesting(candidate: Shader) -> bool:
        found = failure_of(candidate)
        return found is not None and found.kind == original.kind

    def report(edit: str) -> None:
        bar.set_description_str(f"{reducer.best.instruction_count()} instructions; {edit}", refresh=False)
        bar.update()

    shortcuts = [PassManager(parse_pipeline(passes, catalog), catalog).run for passes in _SHORTCUTS]
    reducer = Reducer(shader, is_interesting, tidy=(repair_ssa, dce), shortcuts=shortcuts, on_attempt=report)
    status = SUCCESS
    with tqdm(unit=" attempts", leave=False, disable=not sys.stderr.isatty()) as bar:
        try:
            reducer.run()
        except KeyboardInterrupt:
            status = INTERRUPTED
    before, after = shader.instruction_count(), reducer.best.instruction_count()
    ending = "; interrupted, so this is the best so far" if status else ""
    show(f"{before} instructions reduced to {after} in {reducer.attempts} attempts{ending}\n")
    return reducer.best, status


def _reduce(arguments: argparse.Namespace) -> int:
    catalog = load_plugins(*arguments.load_plugin).catalog
    output = arguments.output or STANDARD_STREAM
    flag = "-o" if arguments.output else "standard output"
    check_outputs(arguments, [arguments.input], [Output(flag, output, ".nir", takes_one=True)])
    shader = _read(arguments.input, arguments.shader, intake_from(arguments), catalog)
    failure_of: Callable[[Shader], Failure | None]
    folder = tempfile.TemporaryDirectory(prefix="nir-reduce-")
    with tidying(folder.cleanup), replacing(output) as stream:  # opened first, so that a bad path costs no search
        if arguments.test is None:
            failure_of = PipelineOracle(parse_pipeline(arguments.passes, catalog), catalog, arguments.timeout)
        else:
            failure_of = partial(command_failure, arguments.test, Path(folder.name, "candidate.nir"), arguments.timeout)
        best, status = _shrink(shader, failure_of, catalog)
        stream.write(str(best))
    return status


def main(argv: Sequence[str] | None = None) -> int:
    return run_command(_parser(), _reduce, argv)

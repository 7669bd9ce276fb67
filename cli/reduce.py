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
from nirkit.cli.outputs import Output, add_force_flag, check_outputs, files_named_in
from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline.catalog import Catalog
from nirkit.core.pipeline.manager import PassManager
from nirkit.core.pipeline.options import UsageError
from nirkit.core.pipeline.plan import parse_pipeline
from nirkit.core.source import SourceText
from nirkit.core.stopping import tidying
from nirkit.core.text.reader import read_shader
from nirkit.passes.dce import dce
from nirkit.passes.repair_ssa import repair_ssa
from nirkit.plugins.host import load_plugins
from nirkit.semantics.reduce.oracles import Failure, PipelineOracle, command_failure
from nirkit.semantics.reduce.pairs import PairOracle, as_trace
from nirkit.semantics.reduce.search import Reducer, Transform
from nirkit.semantics.verify.steps import trace_steps

# The fault may be in one of these very passes. Then what it makes is just not kept.
_SHORTCUTS = ("default", "inline", "inline,simplify-derefs,vars-to-ssa,copy-prop", "copy-prop,remove-phis,cse")
_EXAMPLES = """examples:
  nir-reduce big.nir --passes=default,my-pass --load-plugin my_pass.py -o small.nir
  nir-reduce big.nir --test './crashes-my-driver.sh {}' -o small.nir
  nir-reduce trace.log --step 10 -o small.log
  nir-reduce before.nir after.nir -o small.log

Ctrl-C stops the search and keeps the best so far.
exit status: 0 success, 1 the shader is faulty or shows no fault, 2 wrong usage, 130 interrupted"""


def _parser() -> argparse.ArgumentParser:
    parser = command_parser("nir-reduce", "Shrink a shader while it still shows a fault.", _EXAMPLES)
    parser.add_argument("input", metavar="FILE", help="the shader, or - for standard input")
    parser.add_argument("after", metavar="AFTER", nargs="?", help="shrink FILE and this together, while they differ")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--step", type=positive, metavar="N", help="do that with the two sides of this step of a trace")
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


def _source(path: str, number: int, intake: Intake) -> SourceText:
    source = next(islice(read_sources(path, intake), number - 1, None), None)
    if source is None:
        raise NirError(Diagnostic(f"there is no shader {number} here", file=path))
    return source


def _sources(arguments: argparse.Namespace) -> list[SourceText]:
    """Of the one shader, or of the two sides."""
    intake, path, number = intake_from(arguments), arguments.input, arguments.step
    if number is None:
        return [_source(path, arguments.shader, intake) for path in filter(None, (path, arguments.after))]
    for step in trace_steps(islice(read_sources(path, intake), number)):
        if step.after.number == number:
            return [step.before.source, step.after.source]
    raise NirError(Diagnostic(f"there is no step {number} here; nir-verify lists them", file=path))


def _read(source: SourceText, catalog: Catalog) -> Shader:
    reading = read_shader(source, catalog.operations)
    if reading.errors:
        raise NirError(*reading.errors)
    return reading.shader


def _same_failure(shader: Shader, failure_of: Callable[[Shader], Failure | None]) -> Callable[[Shader], bool]:
    original = failure_of(shader)
    if original is None:
        message = "there is nothing to reduce: the pipeline handles this shader well, or the command fails on it"
        raise NirError(Diagnostic(message, file=shader.source.file))
    show(f"reducing while {original.description}\n")

    def is_interesting(candidate: Shader) -> bool:
        found = failure_of(candidate)
        return found is not None and found.kind == original.kind

    return is_interesting


def _same_difference(before: Shader, after: Shader) -> PairOracle:
    oracle = PairOracle(before, after)
    if oracle.verdict.status != "differs":
        message = f"there is nothing to reduce: the verdict on the two is '{oracle.verdict.status}'"
        raise NirError(Diagnostic(message, file=after.source.file))
    show(f"reducing while {oracle.verdict.reason}\n")
    return oracle


def _shrink(
    shaders: list[Shader], is_interesting: Callable[..., bool], shortcuts: Sequence[Transform] = ()
) -> tuple[list[Shader], int]:
    """The smallest that were found, and the exit status."""

    def size(shaders: list[Shader]) -> int:
        return sum(shader.instruction_count() for shader in shaders)

    def report(edit: str) -> None:
        bar.set_description_str(f"{size(reducer.best)} instructions; {edit}", refresh=False)
        bar.update()

    reducer = Reducer(shaders, is_interesting, tidy=(repair_ssa, dce), shortcuts=shortcuts, on_attempt=report)
    status = SUCCESS
    with tqdm(unit=" attempts", leave=False, disable=not sys.stderr.isatty()) as bar:
        try:
            reducer.run()
        except KeyboardInterrupt:
            status = INTERRUPTED
    ending = "; interrupted, so this is the best so far" if status else ""
    show(f"{size(shaders)} instructions reduced to {size(reducer.best)} in {reducer.attempts} attempts{ending}\n")
    return reducer.best, status


def _reduce(arguments: argparse.Namespace) -> int:
    if sum(way is not None for way in (arguments.after, arguments.step, arguments.passes, arguments.test)) != 1:
        raise UsageError("say what to keep with one of --passes, --test, --step or a second file")
    catalog = load_plugins(*arguments.load_plugin).catalog
    output = arguments.output or STANDARD_STREAM
    flag = "-o" if arguments.output else "standard output"
    plan = parse_pipeline(arguments.passes or "", catalog)
    if arguments.after or arguments.step:
        written = Output(flag, output, ".log")
    else:
        written = Output(flag, output, ".nir", arguments.input, takes_one=True)
    check_outputs(arguments, [arguments.input, arguments.after, *files_named_in(plan)], [written])
    sources = _sources(arguments)
    shaders = [_read(source, catalog) for source in sources]
    failure_of: Callable[[Shader], Failure | None]
    folder = tempfile.TemporaryDirectory(prefix="nir-reduce-")
    with tidying(folder.cleanup), replacing(output) as stream:  # opened first, so that a bad path costs no search
        if len(shaders) == 2:
            (before, after), status = _shrink(shaders, _same_difference(*shaders))
            stream.write(as_trace(before, after, (arguments.step and sources[1].label) or "after"))
            return status
        if arguments.test is None:
            failure_of = PipelineOracle(plan, catalog, arguments.timeout)
        else:
            failure_of = partial(command_failure, arguments.test, Path(folder.name, "candidate.nir"), arguments.timeout)
        shortcuts = [PassManager(parse_pipeline(passes, catalog), catalog).run for passes in _SHORTCUTS]
        (best,), status = _shrink(shaders, _same_failure(shaders[0], failure_of), shortcuts)
        stream.write(str(best))
    return status


def main(argv: Sequence[str] | None = None) -> int:
    return run_command(_parser(), _reduce, argv)

"""`nir-reduce`: shrink a shader while it still shows a fault."""

from __future__ import annotations

import argparse
import re
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from tqdm import tqdm

from nirkit.cli.common import INTERRUPTED, SUCCESS, add_limit_flags, command_parser, positive, run_command, show
from nirkit.cli.files import STANDARD_STREAM, Intake, add_intake_flags, intake_from, read_sources, replacing
from nirkit.cli.outputs import Output, add_force_flag, check_outputs, files_named_in
from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline.catalog import Catalog
from nirkit.core.pipeline.manager import PassManager
from nirkit.core.pipeline.options import UsageError
from nirkit.core.pipeline.plan import Plan, parse_pipeline
from nirkit.core.source import SourceText
from nirkit.core.stopping import tidying
from nirkit.core.text.reader import read_shader
from nirkit.passes.dce import dce
from nirkit.passes.repair_ssa import repair_ssa
from nirkit.plugins.host import load_plugins
from nirkit.semantics.lowering.instructions import driver_of
from nirkit.semantics.reduce.oracles import Failure, PipelineOracle, command_failure
from nirkit.semantics.reduce.pairs import Witness, as_trace, pair_moves
from nirkit.semantics.reduce.search import Move, Reducer, moves_for_one
from nirkit.semantics.verify.compare import Verifier
from nirkit.semantics.verify.judge import judge_steps
from nirkit.semantics.verify.steps import Dump, Step, trace_steps
from nirkit.semantics.verify.verdict import Verdict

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


def _step(arguments: argparse.Namespace) -> Step:
    intake = intake_from(arguments)
    if arguments.after:
        before, after = (_source(path, arguments.shader, intake) for path in (arguments.input, arguments.after))
        return Step(Dump(before, 1), Dump(after, 2))
    for step in trace_steps(read_sources(arguments.input, intake)):
        if step.after.number == arguments.step:
            return step
    raise NirError(Diagnostic(f"there is no step {arguments.step} here; nir-verify lists them", file=arguments.input))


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


def _case_of(step: Step, catalog: Catalog) -> Mapping[str, Any]:
    """One on which its two dumps differ. Only those shrink, though the other stages may be what makes it wrong."""
    read = partial(read_shader, operations=catalog.operations)
    [(_, verdict, *_)] = judge_steps([step], read)
    if verdict.status == "differs" and verdict.linked:
        show("this stage shrinks without the others of its link, which may explain a difference in its varyings\n")
        [(_, verdict, *_)] = judge_steps([step._replace(links=(), variant=1)], read)
    if verdict.case is None:
        message = f"there is nothing to reduce: the verdict on the two is '{verdict.status}'"
        raise NirError(Diagnostic(message, file=step.after.source.file))
    show(f"reducing while {verdict.reason}\n")
    return verdict.case


def _shrink(shaders: list[Shader], is_interesting: Callable[..., bool], moves: list[Move]) -> tuple[list[Shader], int]:
    """The smallest that were found, and the exit status."""

    def size(shaders: list[Shader]) -> int:
        return sum(shader.instruction_count() for shader in shaders)

    def report(edit: str) -> None:
        bar.set_description_str(f"{size(reducer.best)} instructions; {edit}", refresh=False)
        bar.update()

    reducer = Reducer(shaders, is_interesting, moves, tidy=(repair_ssa, dce), on_attempt=report)
    status = SUCCESS
    with tqdm(unit=" attempts", leave=False, disable=not sys.stderr.isatty()) as bar:
        try:
            reducer.run()
        except KeyboardInterrupt:
            status = INTERRUPTED
    ending = "; interrupted, so this is the best so far" if status else ""
    show(f"{size(shaders)} instructions reduced to {size(reducer.best)} in {reducer.attempts} attempts{ending}\n")
    return reducer.best, status


def _reduce_step(arguments: argparse.Namespace, catalog: Catalog) -> tuple[str, int]:
    step = _step(arguments)
    shaders = [_read(dump.source, catalog) for dump in (step.before, step.after)]
    driver = driver_of(shaders[1], step.signs)

    def judge(before: Shader, after: Shader) -> Verdict:
        return Verifier().compare(before, after, driver.name if driver else "", step.after.titles)

    witness = Witness(shaders[0], shaders[1], _case_of(step, catalog), judge)
    (before, after), status = _shrink(shaders, witness.holds, pair_moves(witness))
    signs = [title for title in step.signs.split() if driver and re.search(driver.signs, title)]
    return as_trace(before, after, signs[:1], step.after.titles if arguments.step and step.title else ["after"]), status


def _reduce_shader(arguments: argparse.Namespace, catalog: Catalog, plan: Plan) -> tuple[str, int]:
    shader = _read(_source(arguments.input, arguments.shader, intake_from(arguments)), catalog)
    shortcuts = [PassManager(parse_pipeline(passes, catalog), catalog).run for passes in _SHORTCUTS]
    folder = tempfile.TemporaryDirectory(prefix="nir-reduce-")
    with tidying(folder.cleanup):
        failure_of: Callable[[Shader], Failure | None] = PipelineOracle(plan, catalog, arguments.timeout)
        if arguments.test is not None:
            failure_of = partial(command_failure, arguments.test, Path(folder.name, "candidate.nir"), arguments.timeout)
        [best], status = _shrink([shader], _same_failure(shader, failure_of), moves_for_one(shortcuts))
    return str(best), status


def _reduce(arguments: argparse.Namespace) -> int:
    if sum(way is not None for way in (arguments.after, arguments.step, arguments.passes, arguments.test)) != 1:
        raise UsageError("say what to keep with one of --passes, --test, --step or a second file")
    catalog = load_plugins(*arguments.load_plugin).catalog
    output = arguments.output or STANDARD_STREAM
    flag = "-o" if arguments.output else "standard output"
    plan = parse_pipeline(arguments.passes or "", catalog)
    is_step = bool(arguments.after or arguments.step)
    written = Output(flag, output, ".log") if is_step else Output(flag, output, ".nir", arguments.input, takes_one=True)
    check_outputs(arguments, [arguments.input, arguments.after, *files_named_in(plan)], [written])
    with replacing(output) as stream:  # opened first, so that a bad path costs no search
        text, status = _reduce_step(arguments, catalog) if is_step else _reduce_shader(arguments, catalog, plan)
        stream.write(text)
    return status


def main(argv: Sequence[str] | None = None) -> int:
    return run_command(_parser(), _reduce, argv)

"""`nir-verify`: say of each step of a pass trace, or of two shaders, whether the meaning was kept."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing

from nirkit.cli.common import (
    FAULT,
    SUCCESS,
    add_limit_flags,
    command_parser,
    limits_from,
    positive,
    run_command,
    show,
    with_progress,
)
from nirkit.cli.files import add_intake_flags, intake_from, replacing
from nirkit.cli.outputs import STANDARD_OUTPUT, Output, add_force_flag, check_outputs
from nirkit.cli.verify_files import Inputs, find_traces_or_pairs
from nirkit.cli.verify_flow import findings
from nirkit.cli.verify_job import Settings
from nirkit.cli.verify_modules import Modules
from nirkit.cli.verify_steps import Fault, Stream, chosen, in_flat_memory, steps_of_files, steps_of_program
from nirkit.cli.verify_store import VerdictStore
from nirkit.cli.verify_tally import StepTally, Telling
from nirkit.core.pipeline.options import UsageError
from nirkit.plugins.host import load_plugins
from nirkit.semantics.verify.verdict import RUNS

_EXAMPLES = """examples:
  nir-verify --exec 'fossilize-replay --num-threads 1 game.foz'
  NIR_DEBUG=print app > trace.log; nir-verify trace.log --pass nir_opt_algebraic
  nir-verify traces/ -j8 --cache verdicts/ --report steps.jsonl
  nir-verify before.nir after.nir --require proved
  nir-verify mesa-25.0/ mesa-26.2/

verdicts: proved for all inputs, equal on those tried, differs on a saved case, or inconclusive with the reason

exit status: 0 all input was read, something was judged and nothing differs; 1 otherwise; 2 wrong usage"""


def _parser() -> argparse.ArgumentParser:
    parser = command_parser("nir-verify", "Name the pass that changed what a shader does.", _EXAMPLES)
    parser.usage = "%(prog)s TRACE... | BEFORE AFTER | --exec COMMAND  [options]"
    add = parser.add_argument
    add("inputs", nargs="*", metavar="INPUT", help="pass traces, folders of them or -; or two shaders, or two folders")
    add("--exec", metavar="COMMAND", help="run this with NIR_DEBUG=print, and judge what it prints; there is no shell")
    add("--require", choices=("proved", "equal"), help="also fail on a step with a weaker verdict")
    add("-j", "--jobs", type=positive, default=1, metavar="N", help="judge N steps at a time")
    add("--scheduler", metavar="ADDRESS", help="judge the steps on the Dask cluster at this address")

    add = parser.add_argument_group("what to judge, and how").add_argument
    add("--step", type=positive, action="append", default=[], metavar="N", help="only the step to the Nth dump")
    add("--pass", dest="passes", action="append", default=[], metavar="NAME", help="only the steps of this pass")
    add("--module", action="append", default=[], metavar="FILE.spv", help="judge from this module on, with its layouts")
    add("--cache", metavar="DIR", help="keep verdicts here, and do not judge again what has not changed")
    add("--runs", type=positive, default=RUNS, metavar="N", help=f"try at least N seeded cases (default {RUNS})")
    add("--no-solver", action="store_true", help="match and test, but do not ask Z3")

    add = parser.add_argument_group("what to write").add_argument
    add("-q", "--quiet", action="store_true", help="leave out the line for each step")
    add("--report", metavar="FILE.jsonl", help="write a line of JSON for each step")
    add("--html-report", metavar="FILE.html", help="write a page with each step's changes and its verdict")
    add("--cases", metavar="DIR", help="save each case that shows a difference here, not in the user's cache")
    add_force_flag(parser)
    add_intake_flags(parser)
    add_limit_flags(parser, "lines", "nesting", "instructions", "steps", "invocations", "workgroup")
    return parser


def _steps(arguments: argparse.Namespace, inputs: Inputs, stack: ExitStack) -> Stream:
    intake = intake_from(arguments)
    stream = steps_of_files(inputs, intake) if arguments.exec is None else steps_of_program(arguments.exec, intake)
    stream = in_flat_memory(stack.enter_context(closing(stream)))
    if arguments.module:
        stream = Modules(arguments.module, intake).added_to(stream)
    if not (arguments.step or arguments.passes):
        return stream
    # Whether each module was used shows only at the end.
    return chosen(stream, arguments.step, arguments.passes, is_one_log=len(inputs.traces) == 1 and not arguments.module)


def _verify(arguments: argparse.Namespace) -> int:
    if bool(arguments.inputs) == (arguments.exec is not None):
        raise UsageError("give traces, or BEFORE and AFTER, or --exec COMMAND")
    intake = intake_from(arguments)
    catalog = load_plugins(*intake.plugins).catalog
    show("".join(f"{warning}\n" for warning in catalog.warnings))
    settings = Settings(
        intake.plugins, limits_from(arguments), arguments.runs, not arguments.no_solver, arguments.debug
    )
    inputs = find_traces_or_pairs(arguments.inputs, intake)
    if inputs.pairs and arguments.module:
        raise UsageError("--module goes with a trace; a module can itself be BEFORE or AFTER")
    outputs = STANDARD_OUTPUT, Output("--report", arguments.report), Output("--html-report", arguments.html_report)
    check_outputs(arguments, [*inputs.paths, *arguments.module], outputs)
    with ExitStack() as stack:
        store = stack.enter_context(closing(VerdictStore(settings, arguments.cache)))
        report = stack.enter_context(replacing(arguments.report, is_report=True)) if arguments.report else None
        page = None
        if arguments.html_report:
            from nirkit.cli.trace_page import TracePage  # which brings in Mako

            page = TracePage(arguments.html_report, catalog.operations)
        how = Telling(not inputs.pairs, arguments.quiet, arguments.require, arguments.cases, intake)
        tally = StepTally(how, report, page)
        found = findings(_steps(arguments, inputs, stack), settings, store, arguments.jobs, arguments.scheduler)
        stack.enter_context(closing(found))
        if sys.stderr.isatty() and (arguments.quiet or not sys.stdout.isatty()):
            found = stack.enter_context(closing(with_progress(found, " steps")))
        for item in found:
            if isinstance(item, Fault):
                tally.tell_fault(item)
            else:
                tally.tell(item.step, item.finding)
    if page:
        page.save()
    tally.sum_up()
    return FAULT if tally.failed else SUCCESS


def main(argv: Sequence[str] | None = None) -> int:
    return run_command(_parser(), _verify, argv)

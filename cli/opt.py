"""`nir-opt`: read NIR, run passes on it, and write it out."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from nirkit.cli import tables
from nirkit.cli.common import FAULT, SUCCESS, add_limit_flags, command_parser, limits_from, positive, run_command, show
from nirkit.cli.files import STANDARD_STREAM, InputFile, add_intake_flags, find_inputs, intake_from
from nirkit.cli.opt_batch import run_batch, targets_in
from nirkit.cli.opt_job import Job
from nirkit.cli.opt_settings import Settings
from nirkit.cli.outputs import STANDARD_OUTPUT, Output, add_force_flag, check_outputs, files_named_in
from nirkit.cli.plugin_lists import backend_list, pass_help, plugin_list
from nirkit.cli.shader_list import list_shaders
from nirkit.core.pipeline.options import UsageError
from nirkit.plugins.host import load_plugins

_EXAMPLES = """examples:
  nir-opt --passes=inline,repair-ssa shader.nir
  nir-opt --passes='inline,fixpoint(copy-prop,cse,dce)' --print-changed shader.nir
  nir-opt --passes=default dumps/ --output-dir optimized/ -j4 --report run.jsonl

exit status: 0 success, 1 a fault in the input, a pass or a plugin, 2 wrong usage"""


def _names(text: str) -> list[str]:
    return text.split(",")


def _share(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < 1:
            return float(text)
    raise argparse.ArgumentTypeError(f"expected a number between 0 and 1, found '{text}'")


def _parser() -> argparse.ArgumentParser:
    parser = command_parser("nir-opt", "Read NIR as Mesa prints it, run passes on it, and write it out.", _EXAMPLES)
    parser.usage = "%(prog)s [INPUT ...] [--passes PIPELINE] [--emit BACKEND] [-o FILE | --output-dir DIR] [options]"
    add = parser.add_argument
    add("inputs", nargs="*", metavar="INPUT", help="a file, a folder of *.nir, or - for standard input (the default)")
    add("--shader", type=positive, metavar="N", help="take only the Nth shader of each input, counting from 1")
    add("--passes", default="", metavar="PIPELINE", help="the passes to run: a,b{option=value},fixpoint(c,d)")
    add("--emit", default="nir", metavar="BACKEND", help="what to write: nir (the default) or name{option=value}")
    add(
        "--annotate",
        type=_names,
        action="extend",
        default=[],
        metavar="NAMES",
        help="print these analyses' results too",
    )
    add("--strict", action="store_true", help="make an error of whatever Mesa's validator rejects")
    add("-j", "--jobs", type=positive, default=1, metavar="N", help="process N files at once")
    add("--scheduler", metavar="ADDRESS", help="process the files on the Dask cluster at this address")
    add("--report", metavar="FILE.jsonl", help="write a line of JSON for each shader")
    add("--timeout", type=positive, metavar="SECONDS", help="give up on a shader that takes longer than this")
    add_force_flag(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("-o", "--output", metavar="FILE", help="write to this file, unless anything fails")
    add("--output-dir", metavar="DIR", help="write each input under this folder, by the same name")

    add = parser.add_argument_group("watching the passes (on standard error)").add_argument
    add("--print-before", type=_names, action="extend", default=[], metavar="PASSES", help="print the IR before these")
    add("--print-after", type=_names, action="extend", default=[], metavar="PASSES", help="print the IR after these")
    add("--print-after-all", action="store_true", help="print the IR after every pass")
    add("--print-changed", action="store_true", help="print a diff for each pass that changes something")
    add("--time-passes", action="store_true", help="show the time that each pass took")
    add("--stats", action="store_true", help="show how often each pass changed something, and by how much")
    add(
        "--html-report",
        metavar="FILE.html",
        help="write a page with each pass's changes and each instruction's history",
    )

    add = parser.add_argument_group("checking the passes").add_argument
    add("--reproducer", metavar="FILE.nir", help="if a pass fails, save the IR before it and the command to replay it")
    add("--verify", action="store_true", help="compare each shader before and after the passes")
    add("--verify-runs", type=positive, default=16, metavar="N", help="try at least N seeded cases (default 16)")
    add(
        "--verify-ignore",
        type=_names,
        action="extend",
        default=[],
        metavar="NAMES",
        help="do not compare these buffers, images or outputs; each is a variable's name or SET.BINDING",
    )
    add("--verify-tolerance", type=_share, default=0.0, metavar="X", help="let floats be off by this share, as in 0.01")
    add("--verify-cases", metavar="DIR", help="save each case that shows a difference here, not in the user's cache")
    add("--no-validate-each", action="store_true", help="do not validate after each pass")
    add("--check-analyses", action="store_true", help="recompute the analyses that a pass claims to preserve")

    add = parser.add_argument_group("listing").add_argument
    add("--list-shaders", action="store_true", help="list the shaders in the inputs, with line, stage and label")
    add("--list-passes", action="store_true", help="list the passes and named pipelines")
    add("--list-backends", action="store_true", help="list what --emit can write")
    add("--list-plugins", action="store_true", help="list the plugins, where each is from and what it provides")
    add("--help-pass", metavar="NAME", help="explain a pass, a named pipeline or a backend, with its options")
    add_intake_flags(parser)
    add_limit_flags(parser, "lines", "nesting", "instructions", "rounds", "steps")
    return parser


def _settings(arguments: argparse.Namespace) -> Settings:
    return Settings(
        passes=arguments.passes,
        emit=arguments.emit,
        annotate=tuple(arguments.annotate),
        strict=arguments.strict,
        shader=arguments.shader,
        plugins=tuple(arguments.load_plugin),
        choices=intake_from(arguments).choices,
        limits=limits_from(arguments),
        validate_each=not arguments.no_validate_each,
        check_analyses=arguments.check_analyses,
        verify_runs=arguments.verify_runs if arguments.verify else 0,
        verify_cases=arguments.verify_cases,
        verify_ignore=tuple(arguments.verify_ignore),
        verify_tolerance=arguments.verify_tolerance,
        print_before=tuple(arguments.print_before),
        print_after=tuple(arguments.print_after),
        print_after_all=arguments.print_after_all,
        print_changed=arguments.print_changed,
        tally=arguments.time_passes or arguments.stats,
        report=bool(arguments.report),
        reproducer=arguments.reproducer,
        html_report=arguments.html_report,
        timeout=arguments.timeout,
        debug=arguments.debug,
    )


def _outputs(
    arguments: argparse.Namespace, suffix: str, files: list[InputFile], targets: dict[InputFile, Path]
) -> Iterator[Output]:
    takes_one = bool(arguments.shader or arguments.entry_point)
    for file, target in targets.items():
        yield Output("--output-dir", str(target), suffix, file.path, takes_one)
    if not targets:
        source = files[0].path if len(files) == 1 else None
        yield Output("-o", arguments.output, suffix, source, takes_one) if arguments.output else STANDARD_OUTPUT
    yield Output("--report", arguments.report)
    yield Output("--html-report", arguments.html_report)
    yield Output("--reproducer", arguments.reproducer)


def _listing(arguments: argparse.Namespace) -> str:
    """Of what is loaded. It is empty unless one is asked for."""
    host = load_plugins(*arguments.load_plugin)
    if arguments.list_passes:
        return tables.pass_list(host.catalog)
    if arguments.help_pass:
        return pass_help(host, arguments.help_pass)
    if arguments.list_plugins:
        return plugin_list(host)
    return backend_list(host) if arguments.list_backends else ""


def _opt(arguments: argparse.Namespace) -> int:
    catalog = load_plugins(*arguments.load_plugin).catalog
    show("".join(f"{warning}\n" for warning in catalog.warnings))
    if listing := _listing(arguments):
        sys.stdout.write(listing)
        return SUCCESS
    intake = intake_from(arguments)
    files = find_inputs(arguments.inputs or [STANDARD_STREAM], intake)
    if arguments.list_shaders:
        check_outputs(arguments, [file.path for file in files], [STANDARD_OUTPUT])
        return list_shaders(files, intake)
    if arguments.output_dir == STANDARD_STREAM:
        raise UsageError("--output-dir takes a folder; without it, the results go to standard output")
    if (arguments.verify_ignore or arguments.verify_tolerance) and not arguments.verify:
        raise UsageError("--verify-ignore and --verify-tolerance need --verify")
    job = Job(_settings(arguments))
    if arguments.verify and not job.plan:
        advice = "to judge the steps of a trace, or to compare two files, use nir-verify"
        show(f"nir-opt: warning: with no --passes, --verify compares each shader with itself; {advice}\n")
    targets = targets_in(arguments.output_dir, job, files) if arguments.output_dir else {}
    read = [*(file.path for file in files), *files_named_in(job.plan)]
    check_outputs(arguments, read, _outputs(arguments, job.backend.suffix, files, targets))
    outcome = run_batch(
        job,
        files,
        output=arguments.output or STANDARD_STREAM,
        targets=targets,
        report=arguments.report,
        workers=arguments.jobs,
        scheduler=arguments.scheduler,
    )
    if arguments.time_passes:
        sys.stderr.write(tables.timing(outcome.passes))
    if arguments.stats:
        sys.stderr.write(tables.statistics(outcome.passes))
    return FAULT if outcome.failed else SUCCESS


def main(argv: Sequence[str] | None = None) -> int:
    return run_command(_parser(), _opt, argv)

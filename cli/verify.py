"""`nir-verify`: say of each step of a pass trace, or of two shaders, whether the meaning was kept."""

from __future__ import annotations

import argparse
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path
from typing import TextIO

from nirkit.cli.common import (
    FAULT,
    SUCCESS,
    add_limit_flags,
    command_parser,
    describe,
    limits_from,
    positive,
    run_command,
    show,
)
from nirkit.cli.files import (
    STANDARD_STREAM,
    InputFile,
    add_intake_flags,
    find_inputs,
    intake_from,
    read_sources,
    replacing,
)
from nirkit.cli.outputs import STANDARD_OUTPUT, Output, add_force_flag, check_outputs
from nirkit.cli.saved_cases import replay_command, save_case
from nirkit.cli.verify_job import Finding, Settings, diagnostics, judge_batch
from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.pipeline.options import UsageError
from nirkit.plugins.host import load_plugins
from nirkit.semantics.verify.steps import Dump, Step, trace_steps
from nirkit.semantics.verify.verdict import RUNS, STATUSES, Verdict

_BATCH = 12  # steps for one task: more would read fewer dumps twice, and share the work less evenly
_TRACE_SUFFIXES = (".log", ".nir")
_EXAMPLES = """examples:
  NIR_DEBUG=print app > trace.log; nir-verify trace.log
  nir-verify traces/ -j8 --report steps.jsonl
  nir-verify before.nir after.nir
  nir-verify mesa-25.0/ mesa-26.2/

verdicts: proved for all inputs, equal on those tried, differs on a saved case, or inconclusive with the reason

exit status: 0 nothing differs, 1 a step differs or an input is at fault, 2 wrong usage"""


def _parser() -> argparse.ArgumentParser:
    parser = command_parser("nir-verify", "Name the pass that changed what a shader does.", _EXAMPLES)
    add = parser.add_argument
    add("first", metavar="TRACE|BEFORE", help="a pass trace, a folder of them or -; or the original shader or folder")
    add("second", metavar="AFTER", nargs="?", help="the shader or folder to compare with it")
    add("-j", "--jobs", type=positive, default=1, metavar="N", help="judge N steps at a time")
    add("--scheduler", metavar="ADDRESS", help="judge the steps on the Dask cluster at this address")
    add("--report", metavar="FILE.jsonl", help="write a line of JSON for each step")
    add("--html-report", metavar="FILE.html", help="write a page with each step's changes and its verdict")
    add("-q", "--quiet", action="store_true", help="leave out the line for each step")
    add("--cases", metavar="DIR", help="save each case that shows a difference here, not in the user's cache")
    add("--runs", type=positive, default=RUNS, metavar="N", help=f"try at least N seeded cases (default {RUNS})")
    add("--no-solver", action="store_true", help="match and test, but do not ask Z3")
    add_force_flag(parser)
    add_intake_flags(parser)
    add_limit_flags(parser, "lines", "nesting", "steps")
    return parser


def _first_inputs(arguments: argparse.Namespace) -> list[InputFile]:
    """A folder of traces holds logs, and any modules beside them are no traces."""
    folder = Path(arguments.first)
    if arguments.second or arguments.first == STANDARD_STREAM or not folder.is_dir():
        return find_inputs([arguments.first], intake_from(arguments))
    logs = sorted(file for file in folder.rglob("*") if file.suffix in _TRACE_SUFFIXES and not file.is_dir())
    if not logs:
        raise NirError(Diagnostic(f"this folder holds no {' or '.join(_TRACE_SUFFIXES)} file", file=arguments.first))
    return [InputFile(str(file), file.relative_to(folder)) for file in logs]


class _Session:
    """Finds the steps, and tells what became of them."""

    def __init__(self, arguments: argparse.Namespace, report: TextIO | None) -> None:
        self.arguments, self.report = arguments, report
        self.intake = intake_from(arguments)
        self.in_trace = arguments.second is None
        self.failed = False
        self.tally: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.page = None
        if arguments.html_report:
            from nirkit.cli.trace_page import TracePage

            self.page = TracePage(arguments.html_report, load_plugins(*self.intake.plugins).catalog.operations)

    def steps(self) -> Iterator[Step]:
        """A file that is at fault stops no other."""
        first = _first_inputs(self.arguments)
        for steps, file in self._traces(first) if self.in_trace else self._pairs(first):
            try:
                yield from steps
            except (OSError, NirError) as error:
                show(describe(error, file.shown))
                if self.page:
                    self.page.add_fault(error, file.shown)
                self.failed = True

    def _traces(self, files: list[InputFile]) -> Iterator[tuple[Iterator[Step], InputFile]]:
        return ((self._trace(file), file) for file in files)

    def _trace(self, file: InputFile) -> Iterator[Step]:
        step = None
        for step in trace_steps(read_sources(file.path, self.intake)):
            yield step
        if step is None:
            message = "no shader is dumped twice here, so this is no pass trace; name a second file to compare it with"
            raise NirError(Diagnostic(message, file=file.shown))

    def _pairs(self, first: list[InputFile]) -> Iterator[tuple[Iterator[Step], InputFile]]:
        second = find_inputs([self.arguments.second], self.intake)
        if not Path(self.arguments.first).is_dir():
            yield self._pair(first[0], second[0]), second[0]
            return
        originals, results = map(_by_stem, (first, second))
        for stem in sorted(originals.keys() | results.keys()):
            if stem in originals and stem in results:
                yield self._pair(originals[stem], results[stem]), results[stem]
            else:
                show(f"{(originals.get(stem) or results[stem]).shown}: warning: the other folder has no such file\n")
        self.failed |= originals.keys().isdisjoint(results)

    def _pair(self, before: InputFile, after: InputFile) -> Iterator[Step]:
        sources = zip_longest(read_sources(before.path, self.intake), read_sources(after.path, self.intake))
        for number, (old, new) in enumerate(sources, 1):
            if old is None or new is None:
                message = f"shader {number} of this file has no counterpart in the other"
                raise NirError((old or new).diagnostic(message, None))
            if empty := next((source for source in (old, new) if source.is_empty), None):
                raise NirError(empty.diagnostic("there is no shader here", None))
            yield Step(Dump(old, number), Dump(new, number))

    def tell(self, step: Step, finding: Finding) -> None:
        verdict, source = finding.verdict, step.after.source
        self.failed |= verdict.status == "differs" or bool(finding.fault)
        self.tally[step.title or "(no title)" if self.in_trace else ""][verdict.status] += 1
        if not self.arguments.quiet:
            title = f"step {step.after.number}, {step.title or 'untitled'}: " if self.in_trace else ""
            notes = f" ({'; '.join(verdict.notes)})" if verdict.notes and verdict.status != "differs" else ""
            print(f"{source.file}:{source.first_line}: {title}{verdict.status}{notes}", flush=True)
        show(finding.fault or "".join(f"{found}\n" for found in diagnostics(step, verdict, in_trace=self.in_trace)))
        row, replays = _row(step, verdict), {}
        if verdict.case is not None:
            row["case"] = path = save_case(verdict.case, source.file, self.arguments.cases)
            for which, dump in (("before", step.before), ("after", step.after)):
                replays[which] = command = replay_command(dump.source.file, dump.number, path, self.intake.plugins)
                show(f"{dump.source.file}: note: replay {which} with: {command}\n")
        if self.page:
            told = diagnostics(step, verdict, in_trace=self.in_trace)
            remarks = [finding.fault, *(note.message for note in told if note.severity == "note" and not note.span)]
            self.page.add(step, verdict, in_trace=self.in_trace, notes=remarks, replays=replays)
        if self.report:
            self.report.write(f"{json.dumps(row)}\n")


def _by_stem(files: list[InputFile]) -> dict[Path, InputFile]:
    found: dict[Path, InputFile] = {}
    for file in files:
        if (other := found.setdefault(file.relative.with_suffix(""), file)) is not file:
            raise UsageError(f"{other.path} and {file.path} would both pair with the same file")
    return found


def _row(step: Step, verdict: Verdict) -> dict[str, object]:
    details = {
        "reason": verdict.reason,
        "place": verdict.place,
        "value_before": verdict.value_before,
        "value_after": verdict.value_after,
        "line_before": verdict.line,
        "line_after": verdict.line_after,
        "notes": verdict.notes,
    }
    row = {"file": step.after.source.file, "step": step.after.number, "pass": step.title, "verdict": verdict.status}
    origin = {"file_before": step.before.source.file, "step_before": step.before.number}
    return row | origin | {key: value for key, value in details.items() if value}


def _table(tally: dict[str, Counter[str]]) -> str:
    """Passes with a difference come first, then those that could not be judged, then the busiest."""
    order = sorted(
        tally, key=lambda name: (-tally[name]["differs"], -tally[name]["inconclusive"], -tally[name].total())
    )
    rows = [(name, tally[name]) for name in order if name]
    rows.append(("all", sum(tally.values(), Counter())))
    width = max(4, *(len(name) for name, _ in rows))
    lines = [f"{'pass' if len(rows) > 1 else '':<{width}}  {'  '.join(STATUSES)}"]
    for name, counts in rows:
        lines.append(f"{name:<{width}}  " + "  ".join(f"{counts[s] or '.':>{len(s)}}" for s in STATUSES))
    return "".join(f"{line}\n" for line in lines)


def _batches(steps: Iterator[Step], size: int) -> Iterator[list[Step]]:
    return iter(lambda: list(islice(steps, size)), [])


def _findings(arguments: argparse.Namespace, steps: Iterator[Step], stack: ExitStack) -> Iterator[tuple[Step, Finding]]:
    plugins, limits = tuple(arguments.load_plugin), limits_from(arguments)
    judge = partial(judge_batch, Settings(plugins, limits, arguments.runs, not arguments.no_solver, arguments.debug))
    batches = _batches(steps, _BATCH)
    results: Iterable[tuple[list[Step], list[Finding] | None]] = ((batch, judge(batch)) for batch in batches)
    if arguments.scheduler or arguments.jobs > 1:
        from nirkit.cli import executors  # slow to import

        start = partial(executors.local_workers, arguments.jobs)
        start = partial(executors.cluster_workers, arguments.scheduler) if arguments.scheduler else start
        results = stack.enter_context(closing(executors.map_in_order(start, judge, batches)))
    for batch, findings in results:
        lost = Verdict("inconclusive", "the worker that judged it died")
        yield from zip(
            batch, findings or [Finding(lost, f"{s.after.source.file}: error: {lost.reason}\n") for s in batch]
        )


def _verify(arguments: argparse.Namespace) -> int:
    if arguments.first == arguments.second == STANDARD_STREAM:
        raise UsageError("the two shaders cannot both come from standard input")
    if arguments.second and Path(arguments.first).is_dir() != Path(arguments.second).is_dir():
        raise UsageError("BEFORE and AFTER must be two files or two folders")
    show("".join(f"{warning}\n" for warning in load_plugins(*arguments.load_plugin).catalog.warnings))
    inputs = _first_inputs(arguments) + find_inputs(filter(None, [arguments.second]), intake_from(arguments))
    outputs = STANDARD_OUTPUT, Output("--report", arguments.report), Output("--html-report", arguments.html_report)
    check_outputs(arguments, [file.path for file in inputs], outputs)
    with ExitStack() as stack:
        report = stack.enter_context(replacing(arguments.report, is_report=True)) if arguments.report else None
        session = _Session(arguments, report)
        findings: Iterable[tuple[Step, Finding]] = _findings(arguments, session.steps(), stack)
        if sys.stderr.isatty() and (arguments.quiet or not sys.stdout.isatty()):
            from tqdm import tqdm  # slow to import

            findings = stack.enter_context(tqdm(findings, unit=" steps", leave=False))
        for step, finding in findings:
            session.tell(step, finding)
    if session.page:
        session.page.save()
    if sum(counts.total() for counts in session.tally.values()) > 1 or (arguments.quiet and session.tally):
        sys.stdout.write(("" if arguments.quiet else "\n") + _table(session.tally))
    return FAULT if session.failed else SUCCESS


def main(argv: Sequence[str] | None = None) -> int:
    return run_command(_parser(), _verify, argv)

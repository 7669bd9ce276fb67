"""The steps that `nir-verify` is to judge, and in their midst the faults of the files that they come from."""

from __future__ import annotations

import gc
import math
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import takewhile, zip_longest
from typing import NamedTuple

from nirkit.cli.files import InputFile, Intake, read_sources
from nirkit.cli.verify_files import Inputs
from nirkit.cli.verify_job import faults_of
from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.registry import did_you_mean, nearest
from nirkit.core.source import SourceText
from nirkit.core.text.reader import read_shader
from nirkit.plugins.host import load_plugins
from nirkit.semantics.verify.steps import Dump, Step, trace_steps

_LINES_BETWEEN_COLLECTIONS = 300_000
_PATIENCE = 500  # dumps after which one is taken to have no successor
_NO_TRACE = "no shader is dumped twice here, so this is no pass trace; name a second file to compare it with"


class Fault(NamedTuple):
    """A file that is at fault stops no other."""

    error: NirError | OSError
    file: str


Stream = Generator[Step | Fault]


def steps_of_files(inputs: Inputs, intake: Intake) -> Stream:
    for file in inputs.traces:
        yield from steps_of_trace(read_sources(file.path, intake, file.content), file.shown, intake)
    for before, after in inputs.pairs:
        if before and after:
            yield from _or_fault(_steps_of_pair(before, after, intake), after.shown)
        elif alone := before or after:
            yield Fault(NirError(Diagnostic("the other folder has no such file", file=alone.shown)), alone.shown)


def steps_of_program(command: str, intake: Intake) -> Stream:
    from nirkit.cli.verify_exec import NAME, Program  # which needs a system with pseudo-terminals

    program = Program(command)
    with closing(program.sources(intake)) as sources:
        yield from steps_of_trace(sources, NAME, intake)
    if failure := program.failure:
        yield Fault(failure, NAME)


def steps_of_trace(sources: Iterable[SourceText], file: str, intake: Intake) -> Iterator[Step | Fault]:
    unread: dict[int, SourceText] = {}  # the dumps that no step has had so far, by number
    problem: NirError | OSError | None = None

    def readable() -> Iterator[SourceText]:
        """Ends quietly, so that the steps which wait for the end of their pipeline still come."""
        nonlocal problem
        try:
            for number, source in enumerate(sources, 1):
                unread[number] = source
                yield source
        except (NirError, OSError) as error:
            problem = error

    def faults_up_to(last: float) -> Iterator[Fault]:
        """A shader that is dumped only once is in no step, but it too may be invalid or cut off."""
        for number in list(takewhile(lambda number: number <= last, unread)):
            reading = read_shader(unread.pop(number), load_plugins(*intake.plugins).catalog.operations)
            if errors := faults_of(reading):
                yield Fault(NirError(*errors), file)

    step = None
    for step in trace_steps(readable()):
        unread.pop(step.before.number, None)
        unread.pop(step.after.number, None)
        yield from faults_up_to(step.after.number - _PATIENCE)
        yield step
    yield from faults_up_to(math.inf)
    if problem:
        yield Fault(problem, file)
    elif step is None:
        yield Fault(NirError(Diagnostic(_NO_TRACE, file=file)), file)


def _steps_of_pair(before: InputFile, after: InputFile, intake: Intake) -> Iterator[Step]:
    originals, results = (read_sources(file.path, intake, file.content) for file in (before, after))
    for number, (old, new) in enumerate(zip_longest(originals, results), 1):
        if old is None or new is None:
            message = f"shader {number} of this file has no counterpart in the other"
            raise NirError((old or new).diagnostic(message, None))
        yield Step(Dump(old, number), Dump(new, number))


def _or_fault(steps: Iterator[Step], file: str) -> Iterator[Step | Fault]:
    try:
        yield from steps
    except (NirError, OSError) as error:
        yield Fault(error, file)


def in_flat_memory(stream: Iterable[Step | Fault]) -> Stream:
    """Past pipelines are cyclic garbage. The collector counts objects and not their text, and would keep much."""
    lines = 0
    for item in stream:
        yield item
        lines += len(item.after.source.lines) if isinstance(item, Step) else 0
        if lines > _LINES_BETWEEN_COLLECTIONS:
            lines = 0
            gc.collect()


def chosen(
    stream: Iterable[Step | Fault], numbers: Sequence[int], passes: Sequence[str], *, is_one_log: bool
) -> Stream:
    """For `--step` and `--pass`. One that selects nothing is a fault. A log is read no further than is needed."""
    found_numbers, found_passes, titles = set(), set(), set()
    for item in stream:
        if isinstance(item, Fault):
            yield item
            continue
        name = _pass_of(item.title)
        titles.add(name)
        if item.after.number in numbers or name in passes:
            found_numbers.add(item.after.number)
            found_passes.add(name)
            yield item
        if is_one_log and not passes and found_numbers.issuperset(numbers):
            return
    missing = [f"there is no step {number}" for number in numbers if number not in found_numbers]
    for name in passes:
        if name not in found_passes:
            missing.append(f"no step is by the pass '{name}'{did_you_mean(nearest(name, titles))}")
    for message in missing:
        yield Fault(NirError(Diagnostic(message, file="nir-verify")), "nir-verify")


def _pass_of(title: str) -> str:
    """`nir-opt` titles a dump `after cse{loads=false}`."""
    return title.removeprefix("after ").removesuffix(" (no change)").partition("{")[0]

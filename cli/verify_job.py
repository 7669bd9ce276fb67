"""Judging a run of steps, here or in a worker."""

from __future__ import annotations

import re
import traceback
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from nirkit.cli.common import describe
from nirkit.core.diagnostics import Diagnostic
from nirkit.core.limits import Limits, using_limits
from nirkit.core.text.reader import Reading, read_shader
from nirkit.plugins.host import load_plugins
from nirkit.semantics.verify.judge import Judgement, judge_steps
from nirkit.semantics.verify.steps import Step
from nirkit.semantics.verify.verdict import Verdict

_ADVISES_LIMIT = re.compile(r"--max-\w+ raises the limit")


class Settings(NamedTuple):
    plugins: tuple[str, ...]
    limits: Limits
    runs: int
    solve: bool
    debug: bool


class Finding(NamedTuple):
    verdict: Verdict
    faults: tuple[str, ...] = ()  # the errors that left it unjudged: of a dump, a limit, a plugin or nirkit


def judge_batch(settings: Settings, steps: Sequence[Step]) -> list[Finding]:
    with using_limits(settings.limits):
        return [finding for _, finding in judge_run(settings, steps)]


def judge_run(settings: Settings, steps: Iterable[Step]) -> Iterator[tuple[Step, Finding]]:
    """A failure in one step stops no other."""
    catalog = load_plugins(*settings.plugins).catalog
    read = partial(read_shader, operations=catalog.operations, checks=catalog.checks)
    waiting = iter(steps)
    begun: deque[Step] = deque()

    def taking() -> Iterator[Step]:
        for step in waiting:
            begun.append(step)
            yield step

    while True:
        try:
            for judged in judge_steps(chain(list(begun), taking()), read, runs=settings.runs, solve=settings.solve):
                finding = _finding(judged)
                yield begun.popleft(), finding
            return
        except Exception as error:
            if not begun:
                raise
            source = begun[0].after.source
            message = describe(error, f"{source.file}:{source.first_line}:1")
            if settings.debug:
                message += "".join(traceback.format_exception(error))
        yield begun.popleft(), Finding(Verdict("inconclusive", "judging it failed"), (message,))


def _finding(judged: Judgement) -> Finding:
    verdict, source = judged.verdict, judged.step.after.source
    faults = [*faults_of(judged.before), *faults_of(judged.after)]
    if not faults and verdict.status == "inconclusive" and _ADVISES_LIMIT.search(verdict.reason):
        faults.append(source.diagnostic("a limit kept this from being judged", source.whole(source.first_line)))
    if faults and verdict.status != "inconclusive":
        verdict = Verdict("inconclusive", f"a dump is at fault: {faults[0].message}")
    return Finding(verdict, tuple(f"{fault}\n" for fault in faults))


def faults_of(reading: Reading) -> list[Diagnostic]:
    """A dump that is cut off before its functions is valid NIR, but it is not all there."""
    shader, source = reading.shader, reading.shader.source
    if reading.errors or shader.defined_functions():
        return reading.errors
    return [source.diagnostic("this dump has no function; is it cut off?", source.whole(source.first_line))]

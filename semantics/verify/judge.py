"""The verdict on each step of a trace, or on each of several pairs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from nirkit.core.diagnostics import Diagnostic
from nirkit.core.source import SourceText
from nirkit.core.text.reader import Reading
from nirkit.semantics.verify.compare import Verifier
from nirkit.semantics.verify.steps import Dump, Step
from nirkit.semantics.verify.verdict import RUNS, Verdict

_KEPT_READINGS = 8  # the stages of one pipeline alternate while they are linked


class Judgement(NamedTuple):
    step: Step
    verdict: Verdict
    before: Reading
    after: Reading


def judge_steps(
    steps: Iterable[Step], read: Callable[[SourceText], Reading], *, runs: int = RUNS, solve: bool = True
) -> Iterator[Judgement]:
    """A dump is read once, though it ends one step and starts the next. One that cannot be read spoils only those."""
    readings: dict[tuple[str, int], Reading] = {}
    verifier = Verifier(runs=runs, solve=solve)

    def reading_of(dump: Dump) -> Reading:
        key = (dump.source.file, dump.number)
        readings[key] = readings.pop(key) if key in readings else read(dump.source)
        if len(readings) > _KEPT_READINGS:
            del readings[next(iter(readings))]
        return readings[key]

    for step in steps:
        before, after = reading_of(step.before), reading_of(step.after)
        if before.errors:
            verdict = Verdict("inconclusive", _unreadable("earlier", before.errors[0]), _line_of(before.errors[0]))
        elif after.errors:
            fault = after.errors[0]
            verdict = Verdict("inconclusive", _unreadable("later", fault), line_after=_line_of(fault))
        else:
            verdict = verifier.compare(before.shader, after.shader)
        if verdict.status == "differs" and step.is_guess:
            reason = f"these may be two shaders: they have other names and no source hash, and {verdict.reason}"
            verdict = replace(verdict, status="inconclusive", reason=reason, case=None)
        guesses = [found for found in (*before.diagnostics, *after.diagnostics) if found.code == "namesakes"]
        if verdict.status == "differs" and guesses:
            reason = f"the dump does not say which of several functions of one name is called, and {verdict.reason}"
            verdict = replace(verdict, status="inconclusive", reason=reason, case=None)
        yield Judgement(step, verdict, before, after)


def _unreadable(which: str, fault: Diagnostic) -> str:
    return f"the {which} dump cannot be read: {fault.message}"


def _line_of(fault: Diagnostic) -> int:
    return fault.span.line if fault.span else 0

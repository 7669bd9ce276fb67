"""What `nir-verify` does with a few steps, here or in a worker: judge them, and word what it finds."""

from __future__ import annotations

import traceback
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from nirkit.cli.common import describe
from nirkit.core.diagnostics import Diagnostic, Severity
from nirkit.core.limits import Limits, using_limits
from nirkit.core.source import SourceText
from nirkit.core.text.reader import read_shader
from nirkit.plugins.host import load_plugins
from nirkit.semantics.verify.judge import judge_steps
from nirkit.semantics.verify.steps import Step
from nirkit.semantics.verify.verdict import Verdict

_SHOWN_TITLES = 6


class Settings(NamedTuple):
    plugins: tuple[str, ...]
    limits: Limits
    runs: int
    solve: bool
    debug: bool


class Finding(NamedTuple):
    verdict: Verdict
    fault: str = ""  # the message for a failure of nirkit or of a plugin, which leaves the step unjudged


def judge_batch(settings: Settings, steps: Sequence[Step]) -> list[Finding]:
    """A failure in one step stops no other."""
    catalog = load_plugins(*settings.plugins).catalog
    read = partial(read_shader, operations=catalog.operations, checks=catalog.checks)
    findings: list[Finding] = []
    with using_limits(settings.limits):
        while len(findings) < len(steps):
            try:
                for judged in judge_steps(steps[len(findings) :], read, runs=settings.runs, solve=settings.solve):
                    findings.append(Finding(judged.verdict))
            except Exception as error:
                source = steps[len(findings)].after.source
                message = describe(error, f"{source.file}:{source.first_line}:1")
                message += "".join(traceback.format_exception(error)) if settings.debug else ""
                findings.append(Finding(Verdict("inconclusive", "judging it failed"), message))
    return findings


def _at(source: SourceText, line: int, message: str, severity: Severity) -> Diagnostic:
    return source.diagnostic(message, source.whole(line or source.first_line) if source.lines else None, severity)


def diagnostics(step: Step, verdict: Verdict, *, in_trace: bool) -> Iterator[Diagnostic]:
    """The error for a difference, or the warning for a step that cannot be judged."""
    before, after = step.before.source, step.after.source
    subject = f"step {step.after.number}, {step.title or 'which has no title'}," if in_trace else "this shader"
    if verdict.status == "inconclusive":
        source, line = (before, verdict.line) if verdict.line else (after, verdict.line_after)
        yield _at(source, line, f"{subject} is inconclusive, as {verdict.reason}", "warning")
    if verdict.status != "differs":
        return
    claim = "changed what the shader does" if in_trace else f"does not do what {before.file} does"
    yield _at(after, verdict.line_after, f"{subject} {claim}: {verdict.reason}", "error")
    if verdict.line:
        yield _at(before, verdict.line, f"{'before the step' if in_trace else 'there'}, this line decides it", "note")
    for note in (*verdict.notes, *([_other_suspects(step)] if in_trace else [])):
        yield Diagnostic(note, severity="note", file=after.file)


def _other_suspects(step: Step) -> str:
    note = "a change made outside any pass, or by a pass that runs others, falls to the next title"
    if not step.open_titles:
        return note
    more = ", ..." if len(step.open_titles) > _SHOWN_TITLES else ""
    return f"{note}; these began earlier and printed no dump: {', '.join(step.open_titles[:_SHOWN_TITLES])}{more}"

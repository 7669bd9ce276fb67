"""Gathering what `--html-report` shows: the steps of a pipeline, or the faults that stopped it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import count

from nirkit.cli.common import describe
from nirkit.cli.files import replacing
from nirkit.core.analysis.validator import Check, validate
from nirkit.core.diagnostics import Diagnostic, NirError, errors_in
from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline import plan
from nirkit.core.pipeline.observers import FollowChanges
from nirkit.core.source import SourceText
from nirkit.core.text.diff import Change
from nirkit.core.text.rows import NameKeeper
from nirkit.plugins.html_report import History, Step, html_page, script_of


def save_page(path: str, histories: Sequence[History], title: str) -> None:
    with replacing(path) as stream:
        stream.write(html_page(histories, title))


def title_of(source: SourceText) -> str:
    return f"{source.file}:{source.first_line}" if source.first_line > 1 else source.file


def row_at(changes: Sequence[Change], line: int) -> int | None:
    """The row that shows what was read from a line."""
    rows = (row for row, change in enumerate(changes) if change.line == line and change.after is not None)
    return next(rows, None) if line else None


def _located(faults: Iterable[Diagnostic], row_of: Callable[[int], int | None]) -> list[tuple[int, str]]:
    rows = [(fault.span and row_of(fault.span.line), f"{fault.severity}: {fault.message}") for fault in faults]
    return [(row, message) for row, message in rows if isinstance(row, int)]


def refusal(error: Exception, file: str, source: SourceText | None) -> History:
    """The text as it came, with each error at its line."""
    lines = [Change("kept", 0, line, line) for line in (source and source.lines) or [""]]
    step = Step("input", script_of(lines, is_first=True), verdict="invalid", details=describe(error, file))
    if source and source.lines and isinstance(error, NirError):
        rows = dict(zip(count(source.first_line), range(len(lines))))
        step.faults = _located(error.diagnostics, rows.get)
        step.details = "\n".join(f"{fault.place}: {fault.severity}: {fault.message}" for fault in error.diagnostics)
    return History(title_of(source) if source else file, [step])


class Recorder(FollowChanges):
    """Fills a `History` while passes run."""

    def __init__(self, shader: Shader) -> None:
        super().__init__(shader, self._record)
        self._shader = shader
        self._running: plan.Step | None = None
        self.history = History(title_of(shader.source), [Step("input", script_of(self.tracker.changes, is_first=True))])

    def before_pass(self, step: plan.Step, shader: Shader) -> None:
        self._running = step

    def _record(self, step: plan.Step, changes: list[Change] | None) -> None:
        self._running = None
        if changes:
            self.history.steps.append(Step(str(step), script_of(changes)))
        else:
            self.history.steps[-1].idle.append(str(step))

    def fail(self, error: NirError, checks: Sequence[Check]) -> None:
        """Add a last step, with the shader as the failure left it."""
        unchanged: list[object] = [self.tracker.text.count("\n")]
        step = Step(str(self._running or "the end"), unchanged, verdict="failed", details=str(error))
        self.history.steps.append(step)
        with suppress(Exception):  # a pass can leave IR that cannot even be printed
            changes = self.tracker.update()
            step.script = script_of(changes)
            step.faults = _located(error.diagnostics, lambda line: row_at(changes, line))
            step.faults = _invalid_rows(self._shader, changes, checks) or step.faults


def _invalid_rows(shader: Shader, changes: Sequence[Change], checks: Sequence[Check]) -> list[tuple[int, str]]:
    """Errors name lines of the input, which copies share. So the shader, now of no other use, is renumbered."""
    rows = NameKeeper().rows(shader)
    for line, row in enumerate(rows, 1):
        if row.subject and not row.part:
            row.subject.line = line
    shader.source = SourceText(shader.source.file, [row.text for row in rows])
    printed = [at for at, change in enumerate(changes) if change.after is not None]
    return _located(errors_in(validate(shader, checks)), lambda line: printed[line - 1])

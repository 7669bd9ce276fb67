"""Gathering what `--html-report` shows: the steps of a pipeline, or the faults that stopped it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from nirkit.cli.common import describe
from nirkit.cli.files import replacing
from nirkit.cli.opt_settings import Settings
from nirkit.core.analysis.validator import Check, validate
from nirkit.core.diagnostics import Diagnostic, NirError, errors_in
from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline import plan
from nirkit.core.pipeline.following import FollowChanges
from nirkit.core.source import SourceText
from nirkit.core.text.diff import Change
from nirkit.core.text.reader import read_shader
from nirkit.core.text.rows import NameKeeper
from nirkit.plugins.html_report import History, Revision, html_page, script_of
from nirkit.semantics.verify.exemptions import Exemptions
from nirkit.semantics.verify.verdict import Verdict
from nirkit.semantics.verify.wording import describe_verdict


def save_page(path: str, histories: Sequence[History], title: str) -> None:
    with replacing(path) as stream:
        stream.write(html_page(histories, title))


def title_of(source: SourceText) -> str:
    return f"{source.file}:{source.first_line}" if source.first_line > 1 else source.file


def rows_by_line(changes: Sequence[Change]) -> dict[int, int]:
    """The first row that shows what was read from each line."""
    shown = [(change.line, row) for row, change in enumerate(changes) if change.line and change.after is not None]
    return dict(reversed(shown))


def show_verdict(step: Revision, verdict: Verdict, earlier_rows: Mapping[int, int], rows: Mapping[int, int]) -> None:
    """Given the step's rows by the lines before and after it. The cause is marked first, so the page opens there."""
    step.verdict, step.details = verdict.status, describe_verdict(replace(verdict, cause=""))
    if verdict.line_cause in rows:
        step.faults.append((rows[verdict.line_cause], verdict.cause or "the first instruction that goes wrong"))
    elif verdict.cause:
        step.details = f"{verdict.cause}\n{step.details}"
    if verdict.line_after in rows:
        step.faults.append((rows[verdict.line_after], verdict.reason))
    if verdict.line in earlier_rows and earlier_rows[verdict.line] not in dict(step.faults):
        message = "before the step, this line decides it" if verdict.status == "differs" else verdict.reason
        step.faults.append((earlier_rows[verdict.line], message))


def located(faults: Iterable[Diagnostic], row_of: Callable[[int], int | None]) -> list[tuple[int, str]]:
    rows = [(fault.span and row_of(fault.span.line), f"{fault.severity}: {fault.message}") for fault in faults]
    return [(row, message) for row, message in rows if isinstance(row, int)]


def refusal(error: Exception, file: str, source: SourceText | None) -> History:
    """The text as it came, with each error at its line."""
    lines = [Change("kept", 0, line, line) for line in (source and source.lines) or [""]]
    step = Revision("input", script_of(lines, is_first=True), verdict="invalid", details=describe(error, file))
    if source and source.lines and isinstance(error, NirError):
        rows = dict(zip(count(source.first_line), range(len(lines))))
        step.faults, step.first_line = located(error.diagnostics, rows.get), source.first_line
        elsewhere = [fault for fault in error.diagnostics if not fault.span or fault.span.line not in rows]
        step.details = "\n".join(f"{fault.place}: {fault.severity}: {fault.message}" for fault in elsewhere)
    return History(title_of(source) if source else file, [step])


class Recorder(FollowChanges):
    """Fills a `History` while passes run."""

    def __init__(self, shader: Shader, settings: Settings) -> None:
        super().__init__(shader, self._record)
        self._settings = settings
        self._states = [self.tracker.changes]  # under --verify, one for each step of the history
        self._shader = shader
        self._running: plan.Step | None = None
        self.history = History(
            title_of(shader.source), [Revision("input", script_of(self.tracker.changes, is_first=True))]
        )

    def before_pass(self, step: plan.Step, shader: Shader) -> None:
        self._running = step

    def _record(self, step: plan.Step, changes: list[Change] | None) -> None:
        self._running = None
        if changes:
            self.history.steps.append(Revision(str(step), script_of(changes)))
            if self._settings.verify_runs:
                self._states.append(changes)
        else:
            self.history.steps[-1].idle.append(str(step))

    def fail(self, error: NirError, checks: Sequence[Check]) -> None:
        """Mark the pass that changed the meaning, or else add a last step with the shader as the failure left it."""
        if error.diagnostics[0].code == "verify" and self._mark_wrong_step(error):
            return
        unchanged: list[object] = [self.tracker.text.count("\n")]
        step = Revision(str(self._running or "the end"), unchanged, verdict="failed", details=str(error))
        self.history.steps.append(step)
        with suppress(Exception):  # a pass can leave IR that cannot even be printed
            changes = self.tracker.update()
            step.script = script_of(changes)
            step.faults = located(error.diagnostics, rows_by_line(changes).get)
            step.faults = _invalid_rows(self._shader, changes, checks) or step.faults

    def _mark_wrong_step(self, error: NirError) -> bool:
        """Each state is judged as the page prints it, so that the verdict's lines are the page's."""
        exemptions, runs = (
            Exemptions(self._settings.verify_ignore, self._settings.verify_tolerance),
            self._settings.verify_runs,
        )
        earlier, suspect = None, None
        for step, changes in zip(self.history.steps, self._states):
            lines = [change.after for change in changes if change.after is not None]
            reading = read_shader(SourceText(self._shader.source.file, lines), self._shader.operations)
            suspect = suspect or step
            if reading.errors:  # a pass that breaks SSA is judged together with the repair
                continue
            if earlier and (verdict := exemptions.compare(earlier, reading.shader, runs)).status == "differs":
                own = list(enumerate(changes)) if suspect is step else []
                before = dict(enumerate((row for row, change in own if change.before is not None), 1))
                after = dict(enumerate((row for row, change in own if change.after is not None), 1))
                show_verdict(suspect, verdict, before, after)
                suspect.details += "".join(f"\nnote: {note.message}" for note in error.diagnostics[1:])
                return True
            earlier, suspect = reading.shader, None
        return False


def _invalid_rows(shader: Shader, changes: Sequence[Change], checks: Sequence[Check]) -> list[tuple[int, str]]:
    """Errors name lines of the input, which copies share. So the shader, now of no other use, is renumbered."""
    rows = NameKeeper().rows(shader)
    for line, row in enumerate(rows, 1):
        if row.subject and not row.part:
            row.subject.line = line
    shader.source = SourceText(shader.source.file, [row.text for row in rows])
    printed = [at for at, change in enumerate(changes) if change.after is not None]
    return located(errors_in(validate(shader, checks)), lambda line: printed[line - 1])

"""What `nir-verify --html-report` shows: each shader's dumps in a row, with the verdict on each step."""

from __future__ import annotations

from dataclasses import dataclass

from nirkit.cli.histories import refusal, row_at, save_page, title_of
from nirkit.core.ir.shader import Shader
from nirkit.core.ops.operations import Operations
from nirkit.core.source import SourceText
from nirkit.core.text.compare import DumpTracker, is_whole
from nirkit.core.text.reader import read_shader
from nirkit.plugins.html_report import History, Step, script_of
from nirkit.semantics.verify import steps
from nirkit.semantics.verify.verdict import Verdict
from nirkit.semantics.verify.wording import describe_verdict


@dataclass
class _Chain:
    """One shader, as far as the trace has come."""

    history: History
    tracker: DumpTracker


class TracePage:
    def __init__(self, path: str, operations: Operations) -> None:
        self._path = path
        self.histories: list[History] = []
        self._operations = operations
        self._chains: dict[tuple[str, int], _Chain] = {}  # by the file and number of their latest dump

    def add(self, step: steps.Step, verdict: Verdict, *, in_trace: bool) -> None:
        before, after = step.before, step.after
        chain = self._chains.pop((before.source.file, before.number), None) or self._start(before, in_trace)
        if in_trace:
            self._chains[after.source.file, after.number] = chain
        lines = [change for change in chain.tracker.changes if change.after is not None]
        shown = Step(_title(after) if in_trace else "the second shader", [len(lines)], verdict=verdict.status)
        shown.details = f"{after.source.file}:{after.source.first_line}: {describe_verdict(verdict)}"
        chain.history.steps.append(shown)
        if (shader := self._read(after.source)) is None:
            shown.details += "\nnote: the text below is that of the last dump that could be read"
            return
        changes = chain.tracker.follow(shader)
        shown.script = script_of(changes)
        if (row := row_at(changes, verdict.line_after)) is not None:
            shown.faults.append((row, verdict.reason))
        if (decisive := row_at(lines, verdict.line)) is not None:
            earlier = [at for at, change in enumerate(changes) if change.before is not None][decisive]
            if earlier != row:
                shown.faults.append((earlier, "before the step, this line decides it"))

    def add_fault(self, error: Exception, file: str) -> None:
        self.histories.append(refusal(error, file, None))

    def save(self) -> None:
        save_page(self._path, self.histories, "nir-verify")

    def _start(self, dump: steps.Dump, in_trace: bool) -> _Chain:
        shader = self._read(dump.source)
        tracker = DumpTracker(shader or Shader())
        first = Step(_title(dump) if in_trace else "the first shader", script_of(tracker.changes, is_first=True))
        first.details = "" if shader else "This dump cannot be read; the next step says why."
        names = [title_of(dump.source), *([shader.stage, shader.info("name")] if shader else [])]
        self.histories.append(History(" ".join(filter(None, names)), [first]))
        return _Chain(self.histories[-1], tracker)

    def _read(self, source: SourceText) -> Shader | None:
        reading = read_shader(source, self._operations)
        return reading.shader if is_whole(reading) else None


def _title(dump: steps.Dump) -> str:
    return f"{dump.number}. {dump.source.label or 'untitled'}"

"""What `nir-verify --html-report` shows: a log's tree of shaders, in its own lines, with the verdict on each step."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from nirkit.cli.histories import located, refusal, rows_by_line, save_page, show_verdict, title_of
from nirkit.core.ops.operations import Operations
from nirkit.core.text.diff import Change
from nirkit.core.text.log_changes import LogTracker
from nirkit.core.text.reader import Reading, read_shader
from nirkit.plugins.html_report import History, Revision, script_of
from nirkit.semantics.verify.steps import Dump, Step
from nirkit.semantics.verify.verdict import Verdict

_AFTER_ERRORS = "the dump before has errors, so some of the changes shown may only undo those"


@dataclass
class _Chain:
    """One variant of a shader, as far as the trace has come."""

    history: History
    tracker: LogTracker
    has_errors: bool  # its latest dump


class TracePage:
    def __init__(self, path: str, operations: Operations) -> None:
        self._path = path
        self._operations = operations
        self._files: dict[str, dict[int, list[History]]] = {}  # by file and pipeline; 0 is for what is in none
        self._chains: dict[tuple[str, int, int], _Chain] = {}  # by their latest dump, pipeline and variant
        self._shown: dict[str, Revision] = {}  # by key

    def add(
        self,
        step: Step,
        verdict: Verdict,
        *,
        in_trace: bool,
        notes: Iterable[str] = (),
        replays: Mapping[str, str] | None = None,
    ) -> None:
        """`notes` come on top of the verdict's own. `replays` has the commands for `before` and `after`."""
        chain = self._chains.pop((_key(step.before), step.pipeline, step.variant), None) or self._start(step, in_trace)
        if in_trace:
            self._chains[_key(step.after), step.pipeline, step.variant] = chain
        all_notes = [*verdict.notes, *filter(None, notes)]
        if chain.has_errors:
            all_notes.append(_AFTER_ERRORS)
        earlier = [change.line for change in chain.tracker.changes if change.after is not None]
        reading = read_shader(step.after.source, self._operations)
        changes, chain.has_errors = chain.tracker.follow(reading.shader), bool(reading.errors)

        shown = self._step(step.after, script_of(changes), "" if in_trace else "the second shader")
        chain.history.steps.append(shown)
        earlier_rows = dict(zip(earlier, (row for row, change in enumerate(changes) if change.before is not None)))
        earlier_rows.pop(0, None)  # the rows that were read from no line
        verdict = replace(verdict, notes=tuple(dict.fromkeys(all_notes)))
        show_verdict(shown, verdict, earlier_rows, rows_by_line(changes))
        if reading.errors:
            _show_errors(shown, changes, reading)
        shown.commands = [(f"Replay {which}", command) for which, command in (replays or {}).items()]
        shown.links += [
            ("Linked with", f"{step.after.source.file}#{n}") for _, n in verdict.linked if n != step.after.number
        ]
        shown.is_link = bool(verdict.linked)

    def add_fault(self, error: Exception, file: str) -> None:
        self._files.setdefault(file, {}).setdefault(0, []).append(refusal(error, file, None))

    def save(self) -> None:
        histories = []
        for file, pipelines in self._files.items():
            for pipeline, members in sorted(pipelines.items()):
                heading = f"{file}, pipeline {pipeline}" if max(pipelines) > 1 else file
                histories += [replace(history, group=heading if pipeline else "") for history in members]
        save_page(self._path, histories, "nir-verify")

    def _start(self, step: Step, in_trace: bool) -> _Chain:
        """A chain starts at a shader's first dump, or at the dump of another chain from which it branches."""
        dump, key = step.before, _key(step.before)
        reading = read_shader(dump.source, self._operations)
        tracker, trunk = LogTracker(reading.shader), self._shown.get(key)
        first = self._step(dump, script_of(tracker.changes, is_first=True), "" if in_trace else "the first shader")
        if reading.errors:
            _show_errors(first, tracker.changes, reading)
        if trunk:
            first.links.append(("Branches from", key))
            trunk.links.append(("Also leads to", _key(step.after)))

        words = [reading.shader.stage.removeprefix("MESA_SHADER_").lower(), str(reading.shader.fields.get("name", ""))]
        if step.variant > 1:
            words.append(f"variant {step.variant}")
        title = " ".join(filter(None, words)) if in_trace else title_of(dump.source)
        history = History(title, [first], is_variant=step.variant > 1)
        members = self._files.setdefault(dump.source.file, {}).setdefault(step.pipeline if in_trace else 0, [])
        members.insert(_place_among(members, trunk), history)
        return _Chain(history, tracker, bool(reading.errors))

    def _step(self, dump: Dump, script: list[object], title: str) -> Revision:
        """Without a title, it is a step of a trace."""
        source = dump.source
        step = Revision(title or f"{dump.number}. {source.label or 'untitled'}", script)
        step.first_line = source.first_line if source.lines else 0
        if not title and self._shown.setdefault(_key(dump), step) is step:
            step.key = _key(dump)
        return step


def _key(dump: Dump) -> str:
    return f"{dump.source.file}#{dump.number}"


def _place_among(members: list[History], trunk: Revision | None) -> int:
    """A variant stands under the shader that it branches from, after the earlier ones."""
    holders = (at for at, member in enumerate(members) if any(step is trunk for step in member.steps))
    place = next(holders, len(members)) + 1
    while place < len(members) and members[place].is_variant:
        place += 1
    return place


def _show_errors(step: Revision, changes: Sequence[Change], reading: Reading) -> None:
    step.verdict = "invalid"
    step.details = step.details or f"this dump cannot be read: {reading.errors[0].message}"
    step.faults = located(reading.errors, rows_by_line(changes).get)

"""What `nir-verify` says of each step, and of them all."""

from __future__ import annotations

import json
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple, TextIO

from nirkit.cli.common import describe, printable, show
from nirkit.cli.files import Intake
from nirkit.cli.replay import replay_command, save_case
from nirkit.cli.verify_job import Finding
from nirkit.cli.verify_steps import Fault
from nirkit.core.diagnostics import Diagnostic, Severity
from nirkit.core.source import SourceText
from nirkit.semantics.verify.steps import Dump, Step
from nirkit.semantics.verify.verdict import STATUSES, UNSEEN, WITHOUT_Z3, Verdict

if TYPE_CHECKING:
    from nirkit.cli.trace_page import TracePage

_SHOWN_TITLES = 6
_ENOUGH = {None: ("proved", "equal", "inconclusive"), "equal": ("proved", "equal"), "proved": ("proved",)}


class Telling(NamedTuple):
    in_trace: bool
    quiet: bool
    require: str | None
    cases: str | None  # the folder
    intake: Intake


class StepTally:
    def __init__(self, how: Telling, report: TextIO | None, page: TracePage | None) -> None:
        self.how, self.report, self.page = how, report, page
        self.failed = False
        self._by_pass: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._lacking: Counter[str] = Counter()
        self._lacks_z3 = False
        self._recent_faults: deque[str] = deque(maxlen=1000)  # a dump's fault spoils both of its steps

    def tell_fault(self, fault: Fault) -> None:
        self.failed = True
        show(describe(fault.error, fault.file))
        if self.page:
            self.page.add_fault(fault.error, fault.file)

    def tell(self, step: Step, finding: Finding) -> None:
        how, verdict = self.how, finding.verdict
        self.failed |= bool(finding.faults) or verdict.status not in _ENOUGH[how.require]
        self._by_pass[step.title or "(no title)" if how.in_trace else ""][verdict.status] += 1
        self._lacking.update(set(verdict.lacking))
        self._lacks_z3 |= WITHOUT_Z3 in verdict.notes
        if not how.quiet:
            print(printable(_line(step, verdict, in_trace=how.in_trace)), flush=True)
        for fault in finding.faults:
            if fault not in self._recent_faults:
                self._recent_faults.append(fault)
                show(fault)
        show("".join(f"{found}\n" for found in _diagnostics(step, finding, how)))
        row = _row(step, verdict)
        replays = self._save_case(step, verdict, row)
        if self.report:
            self.report.write(f"{json.dumps(row)}\n")
        if self.page:
            notes = []
            if verdict.status == "differs" and how.in_trace:
                notes.append(_other_suspects(step))
            self.page.add(step, verdict, in_trace=how.in_trace, notes=notes, replays=replays)

    def _save_case(self, step: Step, verdict: Verdict, row: dict[str, object]) -> dict[str, str]:
        """Returns the commands that replay each side. The report is worth more, so a fault does not end the run."""
        if verdict.case is None:
            return {}
        folder, file, replays = self.how.cases, step.after.source.file, {}
        try:
            row["case"] = case = save_case(verdict.case, file, folder)
            for which, dumps in zip(("before", "after"), zip(*_stages(step, verdict))):
                replays[which] = replay_command(dumps, case, self.how.intake, folder)
                show(f"{dumps[0].source.file}: note: replay {which} with: {replays[which]}\n")
        except OSError as error:
            show(f"{error.filename or file}: error: the case cannot be saved: {error.strerror}; see --cases\n")
        return replays

    def sum_up(self) -> None:
        total = sum(self._by_pass.values(), Counter())
        if total.total() > 1 or (total and self.how.quiet):
            print(("" if self.how.quiet else "\n") + printable(_table(self._by_pass, total)), flush=True)
        if self._lacking:
            print("\nsteps  could not be judged for lack of a meaning for")
            for name, count in sorted(self._lacking.items(), key=lambda item: (-item[1], item[0])):
                print(printable(f"{count:5}  {name}"), flush=True)
        if self._lacks_z3 and self.how.quiet:
            show(f"nir-verify: warning: {WITHOUT_Z3}\n")
        if total["inconclusive"] == total.total() and not self.failed:
            show("nir-verify: error: nothing could be judged\n")
            self.failed = True


def _stages(step: Step, verdict: Verdict) -> list[tuple[Dump, Dump]]:
    """Before and after of each stage that was judged, producer first."""
    dumps = {dump.number: dump for link in step.links for stage in link.stages for dump in stage}
    return [(dumps[old], dumps[new]) for old, new in verdict.linked] or [(step.before, step.after)]


def _line(step: Step, verdict: Verdict, *, in_trace: bool) -> str:
    source = step.after.source
    title = f"step {step.after.number}, {step.title or 'untitled'}: " if in_trace else ""
    notes = f" ({'; '.join(verdict.notes)})" if verdict.notes and verdict.status != "differs" else ""
    return f"{source.file}:{source.first_line}: {title}{verdict.status}{notes}"


def _at(source: SourceText, line: int, message: str, severity: Severity) -> Diagnostic:
    return source.diagnostic(message, source.whole(line or source.first_line) if source.lines else None, severity)


def _diagnostics(step: Step, finding: Finding, how: Telling) -> Iterator[Diagnostic]:
    before, after, verdict = step.before.source, step.after.source, finding.verdict
    title = step.title or "which has no title"
    if step.before is step.module:
        title = f"from the module through {title}"
    subject = f"step {step.after.number}, {title}," if how.in_trace else "this shader"
    falls_short = verdict.status not in _ENOUGH[how.require]
    if finding.faults:  # which have been shown
        yield Diagnostic(f"{subject} is not judged, as {verdict.reason}", severity="note", file=after.file)
    elif verdict.status == "differs":
        yield from _difference(step, verdict, subject, in_trace=how.in_trace)
    elif verdict.status == "inconclusive":
        source, line = (before, verdict.line) if verdict.line else (after, verdict.line_after)
        yield _at(
            source, line, f"{subject} is inconclusive, as {verdict.reason}", "error" if falls_short else "warning"
        )
    elif falls_short:
        yield _at(after, 0, "; ".join([f"{subject} is equal, but not proved", *verdict.notes]), "error")
    elif how.quiet:  # which leaves out the line that has the notes
        yield from (_at(after, 0, f"in {subject} {note}", "warning") for note in verdict.notes if UNSEEN in note)


def _difference(step: Step, verdict: Verdict, subject: str, *, in_trace: bool) -> Iterator[Diagnostic]:
    """The instruction that first goes wrong leads, and then comes where that shows."""
    before, after = step.before.source, step.after.source
    claim = "changed what the shader does" if in_trace else f"does not do what {before.file} does"
    if verdict.cause:
        yield _at(after, verdict.line_cause, f"{subject} {claim}: {verdict.cause}", "error")
        yield _at(after, verdict.line_after, f"as a result, {verdict.reason}", "note")
    else:
        yield _at(after, verdict.line_after, f"{subject} {claim}: {verdict.reason}", "error")
    if verdict.line:
        yield _at(before, verdict.line, f"{'before the step' if in_trace else 'there'}, this line decides it", "note")
    for note in verdict.notes:
        yield Diagnostic(note, severity="note", file=after.file)
    if in_trace:
        yield Diagnostic(_other_suspects(step), severity="note", file=after.file)


def _other_suspects(step: Step) -> str:
    note = "a change made outside any pass, or by a pass that runs others, falls to the next title"
    if not step.open_titles:
        return note
    more = ", ..." if len(step.open_titles) > _SHOWN_TITLES else ""
    return f"{note}; these began earlier and printed no dump: {', '.join(step.open_titles[:_SHOWN_TITLES])}{more}"


def _row(step: Step, verdict: Verdict) -> dict[str, object]:
    details = {
        "reason": verdict.reason,
        "line_cause": verdict.line_cause,
        "cause": verdict.cause,
        "place": verdict.place,
        "value_before": verdict.value_before,
        "value_after": verdict.value_after,
        "line_before": verdict.line,
        "line_after": verdict.line_after,
        "notes": verdict.notes,
        "lacking": verdict.lacking,
        "linked": verdict.linked,
    }
    row = {"file": step.after.source.file, "step": step.after.number, "pass": step.title, "verdict": verdict.status}
    before = 0 if step.before is step.module else step.before.number
    origin = {"file_before": step.before.source.file, "step_before": before}
    return row | origin | {key: value for key, value in details.items() if value}


def _table(by_pass: dict[str, Counter[str]], total: Counter[str]) -> str:
    """Passes with a difference come first, then those that could not be judged, then the busiest."""
    rows = [(name, counts) for name, counts in by_pass.items() if name]
    rows.sort(key=lambda row: (-row[1]["differs"], -row[1]["inconclusive"], -row[1].total()))
    rows.append(("all", total))
    width = max(4, *(len(name) for name, _ in rows))
    lines = [f"{'pass' if len(rows) > 1 else '':<{width}}  {'  '.join(STATUSES)}"]
    for name, counts in rows:
        cells = [f"{counts[status] or '.':>{len(status)}}" for status in STATUSES]
        lines.append(f"{name:<{width}}  {'  '.join(cells)}")
    return "\n".join(lines)

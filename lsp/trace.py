"""The steps of a pass trace in one version of a document, their verdicts so far, and the marks that those leave."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from lsprotocol import types as lsp

from nirkit.core.source import SourceText
from nirkit.lsp.document import View
from nirkit.lsp.pages import guilty_line
from nirkit.lsp.text import Text
from nirkit.semantics.verify.steps import Step, trace_steps
from nirkit.semantics.verify.verdict import Verdict

SHOW_CHANGES = "nir.showChanges"
SHOW_VERDICT = "nir.showVerdict"
FIRST_DIFFERENCE = "nir.firstDifference"
_PASS_TITLE = re.compile(r"\w+_\w+|after .+")  # as Mesa and nir-opt write one


@dataclass(eq=False)
class Trace:
    """Both are by the first line of the later dump."""

    steps: dict[int, Step]
    verdicts: dict[int, Verdict] = field(default_factory=dict)

    @property
    def names_passes(self) -> bool:
        """If not, these may be unrelated shaders under comments, and it is no fault that they differ."""
        return any(_PASS_TITLE.fullmatch(step.title) for step in self.steps.values())

    def differs(self, line: int) -> bool:
        return line in self.verdicts and self.verdicts[line].status == "differs"


_traces: WeakKeyDictionary[Text, Trace] = WeakKeyDictionary()


def trace_in(view: View) -> Trace:
    """Without titles, the shaders of a file have no steps."""
    if view.text not in _traces:
        sources = [listing.source for listing in view.listings] if len(view.listings) > 1 else []
        _traces[view.text] = Trace({step.after.source.first_line: step for step in trace_steps(sources) if step.title})
    return _traces[view.text]


def first_difference(uri: str) -> lsp.Command:
    return lsp.Command("Go to the first step that differs", FIRST_DIFFERENCE, arguments=[uri])


def trace_lenses(view: View) -> Iterator[lsp.CodeLens]:
    """A verdict takes time, so its lens is left for the editor to resolve once it is in sight."""
    trace = trace_in(view)
    if trace.steps:
        first = view.listings[0].source
        yield lsp.CodeLens(view.text.range(first.whole(first.first_line)), first_difference(view.uri))
    for line, step in trace.steps.items():
        place, arguments = view.text.range(step.after.source.whole(line)), [view.uri, line - 1]
        title = f"Changes since dump {step.before.number}"
        yield lsp.CodeLens(place, lsp.Command(title, SHOW_CHANGES, arguments=arguments))
        yield lsp.CodeLens(place, data=arguments)


def differences(view: View) -> list[lsp.Diagnostic]:
    """An error for each step that is known by now to differ."""
    trace = _traces.get(view.text)
    if not (trace and trace.names_passes):
        return []
    return [_difference(view, step, trace.verdicts[line]) for line, step in trace.steps.items() if trace.differs(line)]


def _difference(view: View, step: Step, verdict: Verdict) -> lsp.Diagnostic:
    def note(source: SourceText, line: int, message: str) -> lsp.DiagnosticRelatedInformation:
        return lsp.DiagnosticRelatedInformation(lsp.Location(view.uri, view.text.range(source.whole(line))), message)

    before, after = step.before.source, step.after.source
    notes = [note(after, after.first_line, "the step's dump starts here")]
    if verdict.line_cause and verdict.line_after:
        notes.append(note(after, verdict.line_after, verdict.reason))
    if verdict.line:
        notes.append(note(before, verdict.line, "before the step, this line decides it"))
    return lsp.Diagnostic(
        view.text.range(after.whole(guilty_line(verdict) or after.first_line)),
        f"step {step.after.number}, {step.title}, changed what the shader does: {verdict.cause or verdict.reason}",
        lsp.DiagnosticSeverity.Error,
        code="differs",
        source="nir-verify",
        related_information=notes,
    )

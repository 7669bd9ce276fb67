"""Faults and warnings, each with its place in the text."""

import traceback
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "note"]


class Span(NamedTuple):
    """Part of one line. Lines count from 1; columns count characters from 0, and `end` is exclusive."""

    line: int
    start: int
    end: int


class Note(NamedTuple):
    """Another place that helps to understand a diagnostic."""

    message: str
    span: Span


@dataclass(frozen=True)
class Diagnostic:
    """A message with its place. `str` gives it as the commands print it."""

    message: str
    span: Span | None = None
    severity: Severity = "error"
    code: str = ""  # the kind of fault, for programs that react to it: "dominance", "bit-size", ...
    notes: tuple[Note, ...] = ()
    replacement: str | None = None  # what the text at `span` was probably meant to be
    file: str = "<input>"
    text: str = ""  # the line that `span` is in
    alternatives: tuple[str, ...] = ()  # as near to the text as `replacement` is

    @property
    def place(self) -> str:
        return f"{self.file}:{self.span.line}:{self.span.start + 1}" if self.span else self.file

    def excerpt(self) -> list[str]:
        """The faulty line with a caret under it, cut down if it is very long."""
        if self.span is None or not self.text.strip():
            return []
        skipped = max(0, self.span.start - 120)
        shown = "".join(c if c.isprintable() else " " for c in self.text[skipped : skipped + 240])
        start = self.span.start - skipped
        width = min(self.span.end - skipped, len(shown)) - start
        return [shown.rstrip(), " " * start + "^" + "~" * (width - 1)]

    def __str__(self) -> str:
        notes = [f"{self.file}:{note.span.line}:{note.span.start + 1}: note: {note.message}" for note in self.notes]
        return "\n".join([f"{self.place}: {self.severity}: {self.message}", *self.excerpt(), *notes])


def errors_in(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return [diagnostic for diagnostic in diagnostics if diagnostic.severity == "error"]


def describe_raise(exception: BaseException, function: object) -> str:
    """Completes "the pass ...": what a function raised, and at which line of its own file."""
    file = getattr(getattr(function, "__code__", None), "co_filename", None)
    lines = [frame.lineno for frame in traceback.extract_tb(exception.__traceback__) if frame.filename == file]
    return f"raised {type(exception).__name__}: {exception}" + (f" (at {file}:{lines[-1]})" if lines else "")


class NirError(Exception):
    """A fault in the input, a pass or a plugin, as diagnostics that are fit to show."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))

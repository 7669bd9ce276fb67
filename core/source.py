"""The text that a shader was read from, and how to find a place in it.

Instructions remember only their line. Columns are worked out here, on the rare occasion that one is wanted.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from nirkit.core.diagnostics import Diagnostic, Note, Severity, Span
from nirkit.core.readers import Dialect, Reader

# A `%` that is part of a longer name, as in a variable called `a%b`, starts no value.
VALUE_NAME = re.compile(r"%(?<![^\s(\[*&),:]%)(\w+)")


@lru_cache(maxsize=8)  # one very long line can hold very many faults
def _mentions(value_name: re.Pattern[str], line: str) -> dict[str | None, list[tuple[int, int]]]:
    mentions: dict[str | None, list[tuple[int, int]]] = {}
    for found in value_name.finditer(line):
        mentions.setdefault(found[1], []).append(found.span())
    return mentions


class Choices(NamedTuple):
    """The entry point and the specialization constants that the user chose. They do not apply to NIR text."""

    entry_point: str | None = None
    specialize: tuple[tuple[int, str], ...] = ()  # the id of a constant, and its value as the user wrote it
    specialize_defaults: bool = False  # every other constant is fixed at its default, and none stays open


class SourceText(NamedTuple):
    """Where one shader comes from: its lines, or the data of a file that a `Reader` takes.

    Text around the lines, such as a logger's prefix, is blanked so that columns hold.
    """

    file: str
    lines: list[str]
    first_line: int = 1
    label: str = ""  # the line before the shader, such as the name of the pass that printed it
    reader: Reader | Dialect | None = None  # none for today's text
    complaints: tuple[tuple[int, str], ...] = ()  # warnings by line: what Mesa's validator said, and what was skipped
    data: bytes = b""
    choices: Choices = Choices()
    part: int = 0  # which of the shaders in `data` this is, as its reader counts
    stage: str = ""  # for listings, where there are no lines to tell it
    titles: tuple[str, ...] = ()  # the names of passes that a log has between the previous shader and this one

    @property
    def dialect(self) -> Dialect | None:
        """The syntax of the lines, unless it is today's. Only today's text may be patched or rewritten."""
        return self.reader if isinstance(self.reader, Dialect) else None

    @property
    def value_name(self) -> re.Pattern[str]:
        """Matches a mention of a value; group 1 is its name."""
        return self.dialect.value_name if self.dialect else VALUE_NAME

    @property
    def is_empty(self) -> bool:
        """Whether this stands for a file in which no shader was found."""
        return not (self.lines or self.reader)

    def line(self, number: int) -> str:
        index = number - self.first_line
        return self.lines[index] if 0 <= index < len(self.lines) else ""

    def whole(self, number: int) -> Span:
        """A line without its indentation."""
        text = self.line(number).rstrip()
        return Span(number, len(text) - len(text.lstrip()), len(text))

    def word(self, number: int, word: str) -> Span:
        """The first mention of `word` on a line, or else the whole line."""
        found = word and re.search(rf"(?<![\w%]){re.escape(word)}(?!\w)", self.line(number))
        return Span(number, *found.span()) if found else self.whole(number)

    def value(self, number: int, name: str | None, occurrence: int = 0) -> Span:
        """A mention of the value called `name` on a line, or else the whole line."""
        mentions = _mentions(self.value_name, self.line(number)).get(name)
        return Span(number, *mentions[min(occurrence, len(mentions) - 1)]) if mentions else self.whole(number)

    def diagnostic(
        self,
        message: str,
        span: Span | None,
        severity: Severity = "error",
        *,
        code: str = "",
        notes: tuple[Note, ...] = (),
        replacement: str | None = None,
        meant: Sequence[str] = (),
    ) -> Diagnostic:
        """`meant` gives several replacements, the likeliest first."""
        if span and isinstance(self.reader, Reader) and self.reader.place:
            message, span, notes = f"{self.reader.place(self, span.line)}: {message}", None, ()
        text = self.line(span.line) if span else ""
        likeliest = meant[0] if meant else replacement
        return Diagnostic(message, span, severity, code, notes, likeliest, self.file, text, tuple(meant[1:]))

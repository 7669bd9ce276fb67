"""The names and the faults found so far in one shader's text, shared by its declarations and its bodies."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from nirkit.core.diagnostics import Diagnostic, Note, Span
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Call
from nirkit.core.ir.types import Type, type_named
from nirkit.core.ir.variable import Variable
from nirkit.core.limits import current_limits, over_limit
from nirkit.core.registry import all_nearest, did_you_mean
from nirkit.core.source import SourceText
from nirkit.core.text.layouts import completed
from nirkit.core.values.facts import Facts


class GaveUp(Exception):
    """A limit was passed."""


class Context:
    def __init__(self, source: SourceText) -> None:
        self.source = source
        self.diagnostics: list[Diagnostic] = []
        self.variables: dict[str, Variable] = {}  # those outside functions
        self.structs: dict[str, Type] = {}
        self.calls: list[tuple[Call, str]] = []  # each with its callee's name
        self.has_layouts = False  # some array has a stride or a length that its name does not tell
        # What the faults so far have made doubtful, so that each gives one message.
        self.unsure_of_flow: set[Function] = set()
        self.guessed: set[Instr] = set()
        self.unread_words: set[str] = set()

    def error(
        self, message: str, span: Span, *, code: str = "", notes: tuple[Note, ...] = (), meant: Sequence[str] = ()
    ) -> None:
        self.diagnostics.append(self.source.diagnostic(message, span, code=code, notes=notes, meant=meant))

    def warn(self, message: str, line: int, word: str, replacement: str | None = None, *, code: str = "") -> None:
        span = self.source.word(line, word)
        self.diagnostics.append(self.source.diagnostic(message, span, "warning", code=code, replacement=replacement))

    def give_up(self, message: str, line: int) -> None:
        self.diagnostics.append(self.source.diagnostic(message, self.source.whole(line), code="limit"))
        raise GaveUp

    def may_be_unread(self, name: str) -> bool:
        """Whether a line that could not be read may have declared this name."""
        return name in self.unread_words

    def unknown_function(self, name: str, line: int, known: Iterable[str]) -> None:
        if not self.may_be_unread(name):
            meant = all_nearest(name, known)
            message = f"the function '{name}' is not declared{did_you_mean(*meant)}"
            self.error(message, self.source.word(line, name), meant=meant)

    def type_named(self, name: str, line: int, facts: Facts | None = None) -> Type:
        if "[" in name and name.count("[") > current_limits().nesting:
            self.give_up(over_limit("a type is nested more than {} deep", "nesting"), line)
        type = type_named(name)
        if facts and (facts.strides or facts.lengths):
            self.has_layouts = True
            return completed(type, self.structs, facts)
        is_declared = self.structs and type.innermost.name in self.structs
        return completed(type, self.structs, Facts()) if is_declared else type

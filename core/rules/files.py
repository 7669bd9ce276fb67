"""What a `RuleReader` makes of a file of rules in another language."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from nirkit.core.diagnostics import Diagnostic
from nirkit.core.rules.rule import Rule
from nirkit.core.rules.terms import RuleError


class UnsupportedRule(RuleError):
    """A rule that may well be right, but says something that the reader does not know."""


class WrittenRule(NamedTuple):
    """A rule as its file has it. It is translated only when it is wanted, since most runs want few."""

    text: str  # in its own language, on one line; two rules with the same text are the same
    table: str  # the list that it is in
    place: Diagnostic  # its file, span and line, with no message
    # Its readings, each with what a counterexample to it should note. The last matches all that the others do.
    translate: Callable[[], Sequence[tuple[Rule, str]]]  # may raise `RuleError`
    is_enabled: Callable[[Collection[str]], bool]  # given the driver options that are set
    is_expected_wrong: bool = False
    earlier: Callable[[], Sequence[Rule]] = tuple  # those that are tried first, whichever options enable this one

    def diagnostic(self, message: str) -> Diagnostic:
        return replace(self.place, message=message)


class RuleFile(NamedTuple):
    rules: Sequence[WrittenRule]
    diagnostics: Sequence[Diagnostic] = ()  # the faults that kept other rules from being read
    options: Collection[str] | None = None  # all that its rules ask about, if the reader knows

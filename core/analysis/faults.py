"""From a fault in the IR to a diagnostic in the text."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from nirkit.core.diagnostics import Diagnostic, Note, Severity
from nirkit.core.ir.instr import Instr, Use
from nirkit.core.ir.instructions import Unreadable
from nirkit.core.ir.shader import Located, Shader
from nirkit.core.ir.variable import Variable
from nirkit.core.registry import did_you_mean

# The codes of warnings that are errors under --strict, and when a pass brings them about.
DOUBTS = frozenset({"member-type", "texture"})
_OPERATIONS = ("opcode", "intrinsic", "texture operation")


class Fault(NamedTuple):
    """What a validation check found, and at which instruction, operand, block, variable or function."""

    message: str
    at: Located
    severity: Severity = "error"


def hardened(diagnostic: Diagnostic) -> Diagnostic:
    """One of the `DOUBTS` as an error, and any other as it is."""
    return replace(diagnostic, severity="error") if diagnostic.code in DOUBTS else diagnostic


def called(value: Instr) -> str:
    """How a message refers to a value."""
    return f"%{value.name}" if value.name else f"the {value.opcode}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


class Reporter:
    def __init__(self, shader: Shader, guessed: Collection[Instr]) -> None:
        self.shader = shader
        self.diagnostics: list[Diagnostic] = []
        self.has_doubts = False  # whether the shader has met a line that could not be read
        self.objections = 0  # also those that were not reported, as repeats or as mere consequences
        self._guessed = guessed
        self._warned: set[str] = set()

    def add(self, fault: Fault) -> None:
        self.diagnostics.append(
            self.shader.source.diagnostic(fault.message, self.shader.span(fault.at), fault.severity)
        )

    def error(self, message: str, at: Located, code: str = "", related: tuple[str, Located] | None = None) -> None:
        """Report an error, unless it may only follow from a line that could not be read."""
        self.objections += 1
        instr = at.user if isinstance(at, Use) else at
        involved = [use.value for use in instr.sources] if isinstance(instr, Instr) else []
        if isinstance(at, Use):
            involved.append(at.value)
        if any(isinstance(value, Unreadable) or value in self._guessed for value in involved):
            return
        other = related and self.shader.span(related[1])
        notes = (Note(related[0], other),) if related and other else ()
        self.diagnostics.append(self.shader.source.diagnostic(message, self.shader.span(at), code=code, notes=notes))

    def doubt(self, message: str, at: Located, code: str) -> None:
        """Report what is wrong, as a warning if it stands in a text, since such text has always been read."""
        known = len(self.diagnostics)
        self.error(message, at, code)
        if (at.user if isinstance(at, Use) else at).line:
            self.diagnostics[known:] = [replace(found, severity="warning") for found in self.diagnostics[known:]]

    def is_new(self, kind: str, name: str) -> bool:
        """True the first time that it is asked about an unknown name, so that each gets one warning."""
        self.objections += 1
        known = len(self._warned)
        self._warned.add(f"{kind} {name}")
        return len(self._warned) > known

    def misspelt_type(self, variable: Variable, meant: str) -> None:
        name, source = variable.type.innermost.name, self.shader.source
        if self.is_new("type", f"{name} at {variable.line}"):
            message = f"unknown type '{name}'{did_you_mean(meant)}"
            self.diagnostics.append(source.diagnostic(message, source.word(variable.line, name), replacement=meant))

    def unknown(self, kind: str, name: str, at: Instr, meant: Sequence[str], code: str = "unknown") -> None:
        source = self.shader.source
        kept = "it is kept, and taken to have side effects" if kind in _OPERATIONS else "it is kept as it is"
        message = f"unknown {kind} '{name}'{did_you_mean(*meant) or f'; {kept}'}"
        span = source.word(at.line, name) if at.line else None
        self.diagnostics.append(source.diagnostic(message, span, "warning", code=code, meant=meant))

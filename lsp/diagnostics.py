"""The reader's faults, the steps of a trace that differ, and the values that nothing uses."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from lsprotocol import types as lsp

from nirkit.core.diagnostics import Diagnostic, errors_in
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Const, Deref, Unreadable
from nirkit.lsp.document import View
from nirkit.lsp.header import is_blank
from nirkit.lsp.listing import Listing
from nirkit.lsp.trace import differences

_SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "note": lsp.DiagnosticSeverity.Information,
}
# Of a whole document. An editor draws every one again after each edit.
_MOST_FAULTS, _MOST_DIMMED = 100, 500


def diagnostics(view: View) -> list[lsp.Diagnostic | dict[str, object]]:
    if is_blank(view):
        message = "there is no shader here yet: paste one, or let a quick fix or completion start one"
        return [to_lsp(view, view.listings[0], Diagnostic(message, severity="note", code="no-shader"))]
    faults = [(listing, fault) for listing in view.listings for fault in listing.diagnostics]
    if len(faults) > _MOST_FAULTS:
        faults.sort(key=lambda pair: pair[1].severity != "error")
        listing, first = faults[_MOST_FAULTS]
        message = f"this and {len(faults) - _MOST_FAULTS - 1:,} more faults are not shown; nir-opt lists them all"
        faults[_MOST_FAULTS:] = [(listing, Diagnostic(message, first.span, "note"))]
    unused = islice(((listing, value) for listing in view.listings for value in _unused_values(listing)), _MOST_DIMMED)
    shown = [to_lsp(view, *fault) for fault in faults]
    return [*differences(view), *shown, *(_dimmed(view, *value) for value in unused)]


def _dimmed(view: View, listing: Listing, value: Instr) -> dict[str, object]:
    """As plain JSON: a dump can have thousands, and lsprotocol's classes would take most of an edit's time."""
    line, start, end = listing.source.value(value.line, value.name)
    text, units = view.text.line(line), view.text.units
    return {
        "range": {
            "start": {"line": line - 1, "character": units(text[:start])},
            "end": {"line": line - 1, "character": units(text[:end])},
        },
        "message": f"{listing.source.line(line)[start:end]} is never used",
        "severity": lsp.DiagnosticSeverity.Hint,
        "source": "nirkit",
        "tags": [lsp.DiagnosticTag.Unnecessary],
    }


def to_lsp(view: View, listing: Listing, fault: Diagnostic) -> lsp.Diagnostic:
    related = [
        lsp.DiagnosticRelatedInformation(lsp.Location(view.uri, view.text.range(note.span)), note.message)
        for note in fault.notes
    ]
    return lsp.Diagnostic(
        view.text.range(fault.span or listing.source.whole(listing.source.first_line)),
        fault.message,
        _SEVERITIES[fault.severity],
        code=fault.code or None,
        source="nirkit",
        related_information=related or None,
    )


def _unused_values(listing: Listing) -> Iterator[Instr]:
    source = listing.source
    faults = [fault for fault in errors_in(listing.diagnostics) if fault.span]
    for function in listing.bodies:
        first, last = function.body_lines
        own_faults = [fault for fault in faults if fault.span and first <= fault.span.line <= last]
        if any(fault.code in ("limit", "cut-off") for fault in own_faults):
            continue  # the uses may be in the part that is missing
        instructions = function.body.instructions()
        # A line that could not be read uses what it mentions, and so does a misspelt name.
        doubtful = [source.line(instr.line) for instr in instructions if type(instr) is Unreadable]
        doubtful += [f"{fault.text} {fault.replacement or ''} {' '.join(fault.alternatives)}" for fault in own_faults]
        mentioned = {found[1] for text in doubtful for found in source.value_name.finditer(text)}
        # A dump prints a constant array index without naming the value that it came from.
        indices = {(instr.literal,) for instr in instructions if type(instr) is Deref}
        for value in instructions:
            if not value.uses and value.name and value.name not in mentioned:  # noqa: SIM102
                if not (isinstance(value, Unreadable) or (isinstance(value, Const) and value.values in indices)):
                    yield value

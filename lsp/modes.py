"""Blaming a misspelt mode on the word itself.

Mesa keeps adding modes, so the reader takes any word for one, and finds fault only where two lines disagree.
"""

from __future__ import annotations

from collections.abc import Callable

from nirkit.core.diagnostics import Span
from nirkit.core.ir.instructions import Deref
from nirkit.core.ir.variable import Variable
from nirkit.core.registry import all_nearest, did_you_mean
from nirkit.core.source import SourceText
from nirkit.core.text.reader import Reading
from nirkit.core.values.words import Mode
from nirkit.lsp.listing import items_of
from nirkit.lsp.sizes import respelt


def with_mode_blamed(reading: Reading, read: Callable[[SourceText], Reading]) -> Reading | None:
    """If spelling the first unknown mode as a known one ends some errors, one fault on that word takes their place."""
    source = reading.shader.source
    span, meant = _first_misspelt(reading)
    if not (span and meant):
        return None
    trial = read(respelt(source, span, meant[0]))
    if len(trial.errors) >= len(reading.errors):
        return None
    message = f"unknown mode '{source.line(span.line)[span.start : span.end]}'{did_you_mean(*meant)}"
    return Reading(reading.shader, [source.diagnostic(message, span, meant=meant), *trial.diagnostics])


def _first_misspelt(reading: Reading) -> tuple[Span | None, list[str]]:
    for item in items_of(reading.shader):
        modes = item.modes if isinstance(item, Deref) else (item.mode,) if isinstance(item, Variable) else ()
        for mode in map(Mode, modes):
            if item.line and not mode.known:
                return reading.shader.source.word(item.line, mode), all_nearest(mode, map(str, Mode))
    return None, []

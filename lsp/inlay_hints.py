"""Inlay hints: the sizes, types, source names and constants that a line leaves unsaid, and the results of analyses."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from lsprotocol import types as lsp

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Const, Deref, Unreadable
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.tex import Tex
from nirkit.core.ir.value_types import ValueTypes, type_written
from nirkit.core.numbers import as_signed
from nirkit.lsp.analyses import note_on
from nirkit.lsp.document import View
from nirkit.lsp.explain import shortest_float
from nirkit.lsp.listing import Listing
from nirkit.lsp.mentions import mentions

_TYPE, _PARAMETER = lsp.InlayHintKind.Type, lsp.InlayHintKind.Parameter


def inlay_hints(view: View, params: lsp.InlayHintParams, analyses: Sequence[str]) -> list[lsp.InlayHint]:
    hints = []
    for listing, line in view.lines(params.range):
        instr = listing.instruction(line)
        if instr is None or isinstance(instr, Unreadable):
            continue
        found = _hints(listing, instr)
        hints += [lsp.InlayHint(view.text.position(line, column), label, kind) for column, label, kind in found]
        end = view.text.position(line, len(view.text.line(line)))
        for name in analyses:
            if note := note_on(listing, instr, view.catalog, name):
                hints.append(lsp.InlayHint(end, note, tooltip=name, padding_left=True))
    return hints


def _hints(listing: Listing, instr: Instr) -> Iterator[tuple[int, str, lsp.InlayHintKind | None]]:
    text = listing.source.line(instr.line)
    end_of_code = len(text.partition("//")[0])
    found = [mention for mention in mentions(listing, instr.line) if mention.span.start < end_of_code]
    operands = [(span, value) for span, value, defines in found if isinstance(value, Instr) and not defines]
    for span in [mention.span for mention in found if mention.target is instr and mention.defines]:
        if not listing.source.dialect and not re.search(r"\d\s*$", text[: span.start]):
            yield span.start, f"{instr.shape} ", _TYPE
        if (type := _hidden_type(instr)) and text[span.end : span.end + 1] != ".":
            yield span.end, f": {type}", _TYPE
    if isinstance(instr, IntrinsicCall) and 1 < len(operands) == len(instr.op.sources):
        for (span, _), source in zip(operands, instr.op.sources):
            if not re.fullmatch(r"src\d+", source.name):
                yield span.start, f"{source.name}: ", _PARAMETER
    for span, value in operands:
        is_bare = not text[span.end :].lstrip().startswith(("(", "."))
        if isinstance(value, Const) and value.components == 1 and is_bare:
            yield span.end, f" ({_number(value)})", None


def _hidden_type(instr: Instr) -> str:
    """The type of a value whose own line does not show it: the one it is written as, or else those it is used as."""
    if isinstance(instr, Const | Deref | Tex) or (isinstance(instr, Alu) and type_written(instr)) or instr.bits == 1:
        return ""
    return type_written(instr) or "|".join(sorted(instr.function.analysis(ValueTypes).of(instr)))


def _number(constant: Const) -> str:
    pattern, bits = constant.values[0], constant.bits
    if bits == 1:
        return "true" if pattern else "false"
    is_float = bits > 8 and constant.function.analysis(ValueTypes).of(constant) == {"float"}
    return shortest_float(pattern, bits) if is_float else str(as_signed(pattern, bits))

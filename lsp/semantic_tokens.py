"""Semantic tokens. They cover the whole line, since most editors have no grammar for NIR."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from lsprotocol import types as lsp

from nirkit.core.ir.control import Block
from nirkit.core.ir.function import Function
from nirkit.core.ir.instructions import Const
from nirkit.core.ir.variable import Variable
from nirkit.lsp.document import View
from nirkit.lsp.documents import Documents
from nirkit.lsp.listing import Listing
from nirkit.lsp.mentions import Target, mentions, operation_in

_TYPES = ("variable", "parameter", "namespace", "function", "macro", "property", "keyword", "type", "number", "comment")
_DECLARATION, _READONLY, _DEFAULT_LIBRARY, _DEPRECATED = 1, 2, 4, 8
_LINES_AT_ONCE = 200
LEGEND = lsp.SemanticTokensLegend(_TYPES, ("declaration", "readonly", "defaultLibrary", "deprecated"))

_WORDS = re.compile(
    r"""(?P<comment> //.*?(?=\s*\{?$) | /\*.*?\*/ )
      | (?P<type> \b(?:vec\d+\ +)?\d+(?:x\d+)?(?=\ +(?:con\ |div\ )?(?:%|ssa_)\S+\ =) )
      | (?P<keyword> \b(?:decl_\w+|impl|block|if|else|loop|break|continue|return|halt|goto|call|con|div|intrinsic)\b )
      | (?P<property> \b[a-z_]\w*(?==) | ^[a-z][\w-]*(?=:) )
      | (?P<number> (?<![\w%.\#])[-+]?(?:0x[0-9a-fA-F]+|\d+\.?\d*(?:e[-+]?\d+)?|true|false)\b )""",
    re.VERBOSE,
)


async def all_semantic_tokens(documents: Documents, params: lsp.SemanticTokensParams) -> lsp.SemanticTokens:
    """A long log takes seconds, so it is done in parts, between which other questions have their turn."""
    document = documents[params.text_document.uri]
    text, last_line = document.text, 0
    data: list[int] = []
    for start in range(0, len(text.lines), _LINES_AT_ONCE):
        lines = lsp.Range(lsp.Position(start, 0), lsp.Position(start + _LINES_AT_ONCE - 1, 0))
        question = partial(semantic_tokens, params=lsp.SemanticTokensRangeParams(params.text_document, lines))
        part = list((await documents.ask(document.uri, question, droppable=True, text=text)).data)
        if part:
            part[0] -= last_line  # each token's line is given from the one before
            last_line += sum(part[::5])
            data += part
    return lsp.SemanticTokens(data)


def semantic_tokens(view: View, params: lsp.SemanticTokensRangeParams) -> lsp.SemanticTokens:
    data: list[int] = []
    previous_line = 1
    for listing, line in view.lines(params.range):
        text, previous_start, free = view.text.line(line), 0, 0
        for start, _, end, kind, modifiers in sorted(_tokens(listing, line)):
            if start >= free:  # tokens must not overlap
                offset, length = view.text.units(text[:start]), view.text.units(text[start:end])
                data += (line - previous_line, offset - previous_start, length, _TYPES.index(kind), modifiers)
                previous_line, previous_start, free = line, offset, end
    return lsp.SemanticTokens(data)


def _tokens(listing: Listing, line: int) -> Iterator[tuple[int, int, int, str, int]]:
    """Start, precedence, end, type and modifiers."""
    text = listing.source.line(line)
    for span, target, defines in mentions(listing, line):
        modifiers = _DECLARATION if defines else 0
        if isinstance(target, Const):
            modifiers |= _READONLY
        yield span.start, 0, span.end, _kind(target), modifiers
    if found := operation_in(text, line, listing.shader.operations):
        span, _, op = found
        is_intrinsic = text[span.start - 1] == "@"
        modifiers = _DEFAULT_LIBRARY | _DEPRECATED * op.retired if op else 0
        yield span.start - is_intrinsic, 1, span.end, "macro" if is_intrinsic else "function", modifiers
    for word in _WORDS.finditer(text):
        yield word.start(), 2, word.end(), word.lastgroup or "", 0


def _kind(target: Target) -> str:
    if isinstance(target, Block | Function):
        return "namespace" if isinstance(target, Block) else "function"
    return "parameter" if isinstance(target, Variable) else "variable"

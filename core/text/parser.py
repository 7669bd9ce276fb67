"""Parsing one line. Shaders repeat a few shapes of line, so Lark is shown each shape once."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from nirkit.core.ir.printer import NOTE_MARK
from nirkit.core.source import VALUE_NAME
from nirkit.core.text import syntax
from nirkit.core.text.blanks import BLANKS
from nirkit.core.text.shape_store import ShapeStore

if TYPE_CHECKING:
    from lark import Lark

_BLOCK_COMMENTS = re.compile(r"(/\*((?!\*/).)*\*/\s*)+(//.*)?")
_JOINED_LINE = re.compile(r"(?:\s|\\n)(decl_(?:var|reg|function|overload)|impl(?= \S+ \{)|block \w+:)\s")
_BLANK: syntax.Line = (syntax.Blank(), [])
_PLACEHOLDER = "%_"  # for the name of a value
# A value's name, with any constant that is repeated after it.
_MENTION = re.compile(VALUE_NAME.pattern + r"(?: \((?:-?\d|(?=true[,)]|false[,)]))[-+.,\w ]*\))?")


_store = cache(ShapeStore)


@cache
def _parser() -> Lark:
    from nirkit.core.text import grammar  # only when needed, here and below: see `shape_store`

    return grammar.load_grammar(grammar.ToSyntax(), grammar.GRAMMAR)


def parse_line(text: str, parser: Callable[[], Lark] = _parser, mention: re.Pattern[str] = _MENTION) -> syntax.Line:
    """A line's statement and the value names in it. A fault gives a `Malformed` statement.

    The statement is shared by all lines of one shape, such as `32 %_ = iadd %_, %_`, and so is immutable.
    """
    text = text.partition(NOTE_MARK)[0]
    stripped = text.strip()
    if not stripped or stripped[0] == "/":
        if stripped.startswith("// 0x"):
            return syntax.Position(stripped[3:]), []
        if not stripped or stripped[1:2] == "/" or _BLOCK_COMMENTS.fullmatch(stripped):
            return _BLANK
    if stripped.startswith("decl_var") and (joined := _JOINED_LINE.search(text, text.index("decl_var"))):
        message = f"expected a line break before '{joined[1]}'; has this text lost its line breaks?"
        return syntax.Malformed(message, *joined.span(1)), []
    if "  // &" in stripped and "= deref_" in stripped and "pass_flags" not in stripped:
        stripped = stripped.partition("  // &")[0]  # the whole path, which follows from the rest
    parts = mention.split(stripped)
    if len(parts) > 1 and parts[0][-2:] == "  ":  # the padding between a size and a name
        parts[0] = parts[0].rstrip() + " "
    shape, names = _PLACEHOLDER.join(parts[::2]), parts[1::2]
    if statement := _parse_shape(shape, parser):
        return statement, names
    from nirkit.core.text.grammar import parse_as_written

    return parse_as_written(text, parser()), names


@lru_cache(maxsize=1 << 14)
def _parse_shape(shape: str, parser: Callable[[], Lark]) -> syntax.Statement | None:
    """None if the line itself is needed."""
    for blank in BLANKS:
        if blank.hint in shape and (found := blank.pattern.fullmatch(shape)):
            model = _parse_with_lark(blank.blanked(found), parser)
            if filled := model and blank.fill(model, found):
                return filled
    return _parse_with_lark(shape, parser)


@lru_cache(maxsize=1 << 16)
def _parse_with_lark(shape: str, parser: Callable[[], Lark]) -> syntax.Statement | None:
    """None for a fault, which only the line itself can place, and where some other name looks like a value's."""
    store = _store() if parser is _parser else None
    if store and (known := store.get(shape)):
        return known
    from nirkit.core.text.grammar import parse_or_none

    statement = parse_or_none(shape, parser())
    has_free_text = not isinstance(statement, syntax.Alu | syntax.Const | syntax.Phi | syntax.Block)
    if statement is None or (has_free_text and _PLACEHOLDER in shape and _PLACEHOLDER in repr(statement)):
        return None
    if store:
        store.add(shape, statement)
    return statement

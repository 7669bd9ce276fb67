"""Carrying people's comments over to a shader that passes have changed."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator

from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.shader import Shader
from nirkit.core.source import SourceText
from nirkit.core.text import syntax
from nirkit.core.text.parser import parse_line
from nirkit.core.text.reader import read_shader
from nirkit.lsp.listing import items_of

_COMMENT = re.compile(r"//.*|/\*.*?\*/")
_PRINTED = re.compile(
    r"//\| .*|//\s*((preds|succs):[\w ,:]*|&\S+( .*\].*| \*\).*)?)\s*"
)  # notes, edges and deref chains


def with_comments(printed: str, shader: Shader) -> list[str]:
    """The lines of `printed`, which is `shader`, with the comments of the text that it was read from.

    Each goes on a line of its own, before the first thing at or after its old place that is still there.
    """
    lines = printed.split("\n")[:-1]
    comments = list(_comments(shader.source))
    if not comments:
        return lines
    moved = _new_lines(shader, read_shader(SourceText("", lines), shader.operations).shader)
    survivors, start = sorted(moved), min(_first_code(shader.source), *moved) if moved else 0
    before: dict[int, list[str]] = {}
    for line, comment in comments:
        at = bisect_left(survivors, line)
        place = 1 if line < start else moved[survivors[at]] if at < len(survivors) else len(lines)
        before.setdefault(place, []).append(comment)
    result = []
    for number, text in enumerate(lines, 1):
        indent = text[: len(text) - len(text.lstrip())]
        result += [*(indent + comment for comment in before.get(number, ())), text]
    return result


def _first_code(source: SourceText) -> int:
    lines = enumerate(source.lines, source.first_line)
    return next((number for number, text in lines if not isinstance(parse_line(text)[0], syntax.Blank)), 0)


def _comments(source: SourceText) -> Iterator[tuple[int, str]]:
    """The comments that formatting would lose: the IR does not hold them, and the printer does not write them."""
    for number, text in enumerate(source.lines, source.first_line):
        for found in _COMMENT.finditer(text):
            without = text[: found.start()] + text[found.end() :]
            if not _PRINTED.fullmatch(found[0]) and parse_line(without)[0] == parse_line(text)[0]:
                yield number, found[0].rstrip()


def _new_lines(shader: Shader, reread: Shader) -> dict[int, int]:
    """For each old line, the new one. An instruction that was inlined counts only if its original has gone."""
    moved: dict[int, int] = {}
    copies: dict[int, int] = {}
    for old, new in zip(items_of(shader), items_of(reread)):
        first, last = old.function.body_lines if isinstance(old, Instr) else (0, old.line)
        (moved if first <= old.line <= last else copies).setdefault(old.line, new.line)
        if isinstance(old, Function) and isinstance(new, Function):
            moved |= zip(old.body_lines, new.body_lines)
    return {line: new for line, new in (copies | moved).items() if line}

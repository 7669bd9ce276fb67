"""Help with a shader's header: a start for an empty file, and completion of the stage and the common fields."""

from __future__ import annotations

import re
from collections.abc import Iterator

from lsprotocol import types as lsp

from nirkit.core.diagnostics import Span
from nirkit.core.values.words import Stage
from nirkit.lsp.document import View
from nirkit.lsp.listing import Listing

_STARTED = (Stage.COMPUTE, Stage.VERTEX, Stage.FRAGMENT)
_FIELDS = {"name": "my_shader", "workgroup_size": "64, 1, 1", "shared_size": "0", "subgroup_size": "32"}


def is_blank(view: View) -> bool:
    """Whether the document holds nothing but comments."""
    return view.listings[0].source.is_empty and all(re.match(r"[\s\ufeff]*($|//)", line) for line in view.text.lines)


def _start_of(stage: Stage) -> tuple[str, str]:
    """Its title, and the smallest shader of a stage."""
    size = f"workgroup_size: {_FIELDS['workgroup_size']}\n" if stage == Stage.COMPUTE else ""
    text = f"shader: {stage}\n{size}decl_function main () (entrypoint)\n\nimpl main {{\n    \n}}\n"
    return f"Start a {stage.removeprefix('MESA_SHADER_').lower()} shader", text


def starting_actions(view: View) -> Iterator[lsp.CodeAction]:
    last = view.text.lines[-1]
    end = Span(len(view.text.lines), len(last), len(last))
    for title, text in map(_start_of, _STARTED):
        edit = view.text.edit(end, f"\n{text}" if last.strip("\ufeff") else text)
        yield lsp.CodeAction(title, lsp.CodeActionKind.QuickFix, edit=lsp.WorkspaceEdit(changes={view.uri: [edit]}))


def header_completions(view: View, listing: Listing, line: int, typed: str) -> list[lsp.CompletionItem]:
    """Completions for `typed`, the start of a line, if that line is or could be in the header."""

    def item(label: str, text: str, start: int, detail: str | None = None) -> lsp.CompletionItem:
        edit = view.text.edit(Span(line, start, len(typed)), text)
        return lsp.CompletionItem(label, kind=lsp.CompletionItemKind.Property, detail=detail, text_edit=edit)

    if lead := re.fullmatch(r"(shader: +)\w*", typed):
        return [item(stage, stage, lead.end(1)) for stage in Stage]
    if not re.fullmatch(r"\w*", typed):
        return []
    if listing.source.is_empty:
        starts = zip(_STARTED, map(_start_of, _STARTED))
        return [item(f"shader: {stage}", text, 0, title) for stage, (title, text) in starts]
    if any(number < line for number in listing.items):
        return []
    if not any(text.lstrip().startswith("shader:") for text in listing.source.lines):
        return [item(f"shader: {stage}", f"shader: {stage}", 0) for stage in Stage]
    unset = [key for key in _FIELDS if key not in listing.shader.fields]
    return [item(key, f"{key}: {_FIELDS[key]}", 0) for key in unset]

"""Renaming a value, block, variable or function."""

from __future__ import annotations

import re
from collections.abc import Collection

from lsprotocol import types as lsp

from nirkit.core.diagnostics import Span
from nirkit.core.ir.control import Block
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr
from nirkit.lsp.document import View
from nirkit.lsp.listing import Listing
from nirkit.lsp.mentions import Mention, Target, mention_at, name_of, occurrences
from nirkit.lsp.refusal import Refusal


def _renamable(view: View, position: lsp.Position) -> tuple[Listing, Mention | None]:
    listing, line, column = view.locate(position)
    mention = mention_at(listing, line, column)
    if mention and listing.source.dialect:
        raise Refusal(f"names cannot be changed in {listing.source.dialect.description}; nir-opt converts it")
    return listing, mention


def _name_span(mention: Mention) -> Span:
    return mention.span._replace(start=mention.span.end - len(name_of(mention.target)))


def _names_beside(listing: Listing, target: Target) -> Collection[str]:
    if isinstance(target, Instr):
        return listing.values[target.function]
    if isinstance(target, Block):
        return listing.blocks[target.function]
    shader = listing.shader
    if isinstance(target, Function):
        return {function.name for function in shader.functions}
    # A local hides a global of the same name.
    owners = [function for function in shader.functions if target in function.locals] or shader.functions
    return {variable.name for variable in (*shader.variables, *(v for function in owners for v in function.locals))}


def prepare_rename(view: View, params: lsp.PrepareRenameParams) -> lsp.Range | None:
    _, mention = _renamable(view, params.position)
    return view.text.range(_name_span(mention)) if mention else None


def rename(view: View, params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    listing, mention = _renamable(view, params.position)
    if mention is None:
        return None
    target = mention.target
    name = params.new_name.removeprefix("%") if isinstance(target, Instr) else params.new_name
    if not re.fullmatch(r"\w+", name):
        raise Refusal(f"expected a name of letters, digits and underscores, found '{params.new_name}'")
    if name != name_of(target) and name in _names_beside(listing, target):
        raise Refusal(f"the name '{name}' is taken")
    edits = [view.text.edit(_name_span(found), name) for found in occurrences(listing, target)]
    return lsp.WorkspaceEdit(changes={view.uri: edits})

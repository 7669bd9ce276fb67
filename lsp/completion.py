"""Completion: opcodes, intrinsics, indices, variables, functions, and the values that dominate the cursor."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from lsprotocol import types as lsp

from nirkit.core.diagnostics import Span
from nirkit.core.ir.control import Block
from nirkit.core.ir.function import Function
from nirkit.core.ir.graph import Dominance
from nirkit.core.ir.printer import declare_function
from nirkit.core.ops.alu import AluOp
from nirkit.core.ops.intrinsic import Intrinsic
from nirkit.lsp import explain
from nirkit.lsp.document import View
from nirkit.lsp.header import header_completions
from nirkit.lsp.listing import Listing
from nirkit.lsp.mentions import operation_in
from nirkit.lsp.signature_help import slot_in

Kind = lsp.CompletionItemKind
_NEAREST = 200  # values offered at once; typing more of a name brings others
_IN_A_BODY = ("if", "loop", "break", "continue", "return", "halt", "call", "block", "decl_var")
_OUTSIDE = ("decl_var", "decl_function", "impl")


class _Choice(NamedTuple):
    text: str
    kind: lsp.CompletionItemKind
    detail: str = ""
    doc: str = ""


def completion(view: View, params: lsp.CompletionParams) -> lsp.CompletionList | None:
    listing, line, column = view.locate(params.position)
    typed = (listing.source.line(line) or view.text.line(line))[:column]
    if "//" in typed or listing.source.dialect:
        return None
    before = re.sub(r"[%@]?\w*$", "", typed)
    choices = list(_choices(listing, line, before, typed[len(before) :]))
    replaced = view.text.range(Span(line, len(before), column))
    items = [
        lsp.CompletionItem(
            choice.text,
            kind=choice.kind,
            detail=choice.detail or None,
            documentation=choice.doc or None,
            sort_text=f"{rank:04}",
            text_edit=lsp.TextEdit(replaced, choice.text),
        )
        for rank, choice in enumerate(choices)
    ]
    return lsp.CompletionList(len(items) == _NEAREST, [*header_completions(view, listing, line, typed), *items])


def _choices(listing: Listing, line: int, before: str, word: str) -> Iterable[_Choice]:
    shader, function = listing.shader, listing.function_at(line)
    operations, lead = shader.operations, before.strip()
    found = operation_in(before, line, operations)
    if word.startswith("@"):
        return _operations(op for op in operations.intrinsics if bool(op.result) == lead.endswith("="))
    if found is None and lead.endswith("="):
        built_in = [_Choice(name, Kind.Keyword, doc=doc) for name, doc in explain.BUILT_IN.items()]
        return [*built_in, *_operations(operations.alu)]
    if not lead:
        keywords = _IN_A_BODY if function else _OUTSIDE
        return [] if word.startswith("%") else [_Choice(keyword, Kind.Keyword) for keyword in keywords]
    if lead == "call":
        return [_Choice(callee.name, Kind.Function, declare_function(callee)) for callee in shader.functions]
    if found and found.name == "deref_var":
        variables = [*(function.locals if function else ()), *shader.variables] if lead.endswith("&") else []
        return [_Choice(variable.name, Kind.Field, f"{variable.mode} {variable.type}") for variable in variables]
    if found and isinstance(found.op, Intrinsic):
        slot = slot_in(found.op, before[found.span.end :])
        if slot is None or slot.is_index:
            spelt = {explain.index_spelling(index): index for index in found.op.indices if slot and not slot.item}
            unset = [spelling for spelling in spelt if not re.search(rf"\b{re.escape(spelling)}", before)]
            return [_Choice(spelling, Kind.Property, doc=spelt[spelling].doc) for spelling in unset]
    reads_values = found.name != "load_const" if found else lead.startswith(("if", "call", "goto"))
    return islice(_values(listing, function, line, before, word), _NEAREST) if function and reads_values else []


def _operations(declared: Iterable[AluOp | Intrinsic]) -> Iterator[_Choice]:
    for op in sorted(declared, key=lambda op: op.name):
        if not op.retired:
            name = op.name if isinstance(op, AluOp) else f"@{op.name}"
            yield _Choice(name, Kind.Function, explain.signature(op), op.doc)


def _values(listing: Listing, function: Function, line: int, before: str, word: str) -> Iterator[_Choice]:
    """The nearest first. A phi reads its source at the end of the predecessor that it names."""
    label = re.search(r"\bphi\b.*\b(\w+)\s*:\s*$", before)
    predecessor = listing.blocks[function].get(label[1]) if label else None
    start = predecessor or listing.block_at(function, line)
    dominance = function.analysis(Dominance)
    block: Block | None = start
    while block:
        for value in reversed(block.snapshot()):
            is_computed = predecessor or block is not start or value.line < line
            if value.name and is_computed and value.name.startswith(word.lstrip("%")):
                yield _Choice(f"%{value.name}", Kind.Variable, " ".join(listing.source.line(value.line).split()))
        block = dominance.immediate_dominator(block)

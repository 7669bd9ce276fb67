"""Symbols and folding."""

from __future__ import annotations

from lsprotocol import types as lsp

from nirkit.core.ir.function import Function
from nirkit.core.ir.variable import Variable
from nirkit.lsp.document import View
from nirkit.lsp.listing import Listing, braces
from nirkit.lsp.mentions import Target, mentions, name_of
from nirkit.lsp.trace import trace_in


def symbols(view: View, params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    """Variables and functions, under their shader where there are several. For a trace, just its passes."""
    if len(view.listings) == 1:
        return _members(view, view.listings[0])
    trace = trace_in(view)
    steps = trace.steps
    sizes = {listing.source.first_line: listing.shader.instruction_count() for listing in view.listings}
    found = []
    for number, listing in enumerate(view.listings, 1):
        source, stage = listing.source, listing.shader.stage
        detail = f"{sizes[source.first_line]:,} instructions"
        if step := steps.get(source.first_line):
            detail += f" ({sizes[source.first_line] - sizes[step.before.source.first_line]:+,})"
        name = source.label.strip() or stage or "shader"
        name = f"{number}. {name}" if steps else name
        differs = trace.differs(source.first_line)
        found.append(
            lsp.DocumentSymbol(
                name=f"✗ {name} differs" if differs else name,
                detail=f"{detail}, {stage}",
                kind=lsp.SymbolKind.Event if differs else lsp.SymbolKind.Module,
                range=view.text.range_of_lines(listing.line_numbers[0], listing.line_numbers[-1]),
                selection_range=view.text.range(source.whole(source.first_line)),
                children=None if steps else _members(view, listing),
            )
        )
    return found


def _members(view: View, listing: Listing) -> list[lsp.DocumentSymbol]:
    def symbol(target: Target, kind: lsp.SymbolKind, detail: str, first: int, last: int) -> lsp.DocumentSymbol:
        spans = [found.span for found in mentions(listing, first) if found.target is target]
        selection = view.text.range(spans[0] if spans else listing.source.whole(first))
        name = name_of(target).strip() or "(unnamed)"
        return lsp.DocumentSymbol(name, kind, view.text.range_of_lines(first, last), selection, detail)

    def variable(item: Variable) -> lsp.DocumentSymbol:
        return symbol(item, lsp.SymbolKind.Variable, f"{item.mode} {item.type}", item.line, item.line)

    def function(item: Function) -> lsp.DocumentSymbol:
        first, last = item.body_lines if item.has_body else (item.line, item.line)
        found = symbol(item, lsp.SymbolKind.Function, " ".join(item.attributes), first, last)
        blocks = [
            symbol(block, lsp.SymbolKind.Key, "", block.line, max(block.line, (block.last or block).line))
            for block in listing.blocks.get(item, {}).values()
            if block.line
        ]
        found.children = [*(variable(local) for local in item.locals if first <= local.line <= last), *blocks]
        return found

    shader = listing.shader
    return [*(variable(v) for v in shader.variables if v.line), *(function(f) for f in shader.functions if f.line)]


def folding(view: View, params: lsp.FoldingRangeParams) -> list[lsp.FoldingRange]:
    """Braces, blocks, headers, and whole shaders where there are several. A closing brace stays in sight."""
    spans: list[tuple[int, int]] = []
    for listing in view.listings:
        numbers = listing.line_numbers
        opened: list[int] = []
        for line in numbers:
            closes, opens = braces(listing.source.line(line))
            if closes and opened:
                spans.append((opened.pop(), line - 1))
            if opens:
                opened.append(line)
        spans += [(line, numbers.stop - 1) for line in opened]
        blocks = [block for labelled in listing.blocks.values() for block in labelled.values()]
        spans += [(block.line, block.last.line) for block in blocks if block.line and block.last]
        header_end = min(listing.items, default=numbers.stop) - 1 if listing.shader.fields else 0
        spans.append((numbers.start, numbers.stop - 1 if len(view.listings) > 1 else header_end))
    return [lsp.FoldingRange(first - 1, last - 1) for first, last in sorted(spans) if last > first]

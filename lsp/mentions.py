"""What the names on a line refer to. They are found in the text, so a line with a fault still has them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from nirkit.core.diagnostics import Span
from nirkit.core.ir.control import Block
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Call, Deref
from nirkit.core.ir.variable import Variable
from nirkit.core.ops.alu import AluOp
from nirkit.core.ops.intrinsic import Intrinsic
from nirkit.core.ops.operations import Operations
from nirkit.lsp.listing import Listing

Target = Instr | Block | Variable | Function

_LABELS = re.compile(r"\bblock (\w+)|\b(?:preds|succs):([\w ]*)|\bgoto (\w+)|\belse (\w+)|(\w+)\s*:\s*(?:%|ssa_)")
_OPERATION = re.compile(r"(?:@|\bintrinsic )(?P<intrinsic>\w+)|= +(?:\(\w+\))?(?!intrinsic )(?P<opcode>[a-z]\w*)")


class Mention(NamedTuple):
    span: Span  # a value's includes the `%`
    target: Target
    defines: bool = False


class NamedOperation(NamedTuple):
    span: Span
    name: str
    op: AluOp | Intrinsic | None  # None for `phi` and the like, and for what nothing declares


def name_of(target: Target) -> str:
    return (target.label if isinstance(target, Block) else target.name) or ""


def operation_in(text: str, line: int, operations: Operations) -> NamedOperation | None:
    found = _OPERATION.search(text.partition("//")[0])
    if found is None or text.lstrip().startswith("decl_"):
        return None
    kind = "opcode" if found["opcode"] else "intrinsic"
    registry = operations.alu if found["opcode"] else operations.intrinsics
    return NamedOperation(Span(line, *found.span(kind)), found[kind], registry.get(found[kind]))


def mentions(listing: Listing, line: int) -> list[Mention]:
    function = listing.function_at(line)
    found = list(_declared_names(listing, line, function))
    if function:
        found += [*_values(listing, line, function), *_labels(listing, line, function)]
    return sorted({mention.span: mention for mention in reversed(found)}.values(), key=lambda mention: mention.span)


def mention_at(listing: Listing, line: int, column: int) -> Mention | None:
    return next((found for found in mentions(listing, line) if found.span.start <= column <= found.span.end), None)


def occurrences(listing: Listing, target: Target) -> list[Mention]:
    lines, name = listing.line_numbers, name_of(target)
    if isinstance(target, Instr | Block):
        lines = range(target.function.body_lines[0], target.function.body_lines[1] + 1)
    candidates = [line for line in lines if name in listing.source.line(line)]
    return [found for line in candidates for found in mentions(listing, line) if found.target is target]


def _values(listing: Listing, line: int, function: Function) -> Iterator[Mention]:
    values = listing.values[function]
    defined = {item.name: item for item in listing.items.get(line, ()) if isinstance(item, Instr)}
    for found in listing.source.value_name.finditer(listing.source.line(line)):
        if value := defined.pop(found[1], None):
            yield Mention(Span(line, *found.span()), value, defines=True)
        elif value := values.get(found[1]):
            yield Mention(Span(line, *found.span()), value)


def _labels(listing: Listing, line: int, function: Function) -> Iterator[Mention]:
    text = listing.source.line(line)
    if ":" not in text and "goto" not in text:
        return
    for place in _LABELS.finditer(text):
        for word in re.compile(r"\w+").finditer(text, *place.span(place.lastindex or 0)):
            if block := listing.blocks[function].get(word[0]):
                yield Mention(Span(line, *word.span()), block, place.lastindex == 1 and block.line == line)


def _declared_names(listing: Listing, line: int, function: Function | None) -> Iterator[Mention]:
    """Variables and functions. Their names are not escaped, so each is looked for where the IR says it is."""
    text = listing.source.line(line)

    def after(lead: str, target: Variable | Function, defines: bool = False) -> Iterator[Mention]:
        pattern = re.compile(rf"{lead}({re.escape(target.name)})(?!\w)")
        if target.name and (found := pattern.search(text)):
            yield Mention(Span(line, *found.span(1)), target, defines)

    for item in listing.items.get(line, ()):
        if isinstance(item, Variable):
            yield from after(rf"{re.escape(item.type.name)}\s+", item, defines=True)
            if isinstance(item.initial, Variable):
                yield from after("= *&", item.initial)
        elif isinstance(item, Function):
            yield from after(r"(?:decl_function|impl)\s+", item, defines=True)
        elif isinstance(item, Call) and item.callee:
            yield from after(r"call\w*\s+", item.callee)
        elif isinstance(item, Deref) and (variable := _root_variable(item)):
            # Also in the comment that spells out a chain. Another syntax need not mark a variable with `&`.
            yield from after(r"(?<=[&( ])" if listing.source.dialect else "&", variable)
    if function and line == function.body_lines[0]:
        yield from after(r"impl\s+", function, defines=True)
    elif function and function.preamble:
        yield from after(r"preamble\s+", function.preamble)


def _root_variable(deref: Deref) -> Variable | None:
    """As `Deref.root_variable`, but in faulty text a chain can be a cycle."""
    seen = set()
    while deref not in seen and deref.kind != "cast" and (parent := deref.parent):
        seen.add(deref)
        deref = parent
    return deref.variable

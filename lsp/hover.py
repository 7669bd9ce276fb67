"""Hover: what a value, operation, index, constant, block, variable or function is."""

from __future__ import annotations

import re
from collections.abc import Sequence

from lsprotocol import types as lsp

from nirkit.core.analysis.liveness import Liveness
from nirkit.core.diagnostics import Span, errors_in
from nirkit.core.ir.control import Block
from nirkit.core.ir.function import Function
from nirkit.core.ir.graph import ControlFlow, Dominance
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Call, Const, Deref, Unreadable
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.printer import declare_function
from nirkit.core.ir.tex import Tex
from nirkit.core.ir.value_types import ValueTypes, type_read, type_written
from nirkit.core.ir.variable import Variable
from nirkit.core.ops.intrinsic import Intrinsic
from nirkit.lsp import explain
from nirkit.lsp.analyses import note_on
from nirkit.lsp.document import View
from nirkit.lsp.explain import code, code_block, counted
from nirkit.lsp.known_values import describe_contents
from nirkit.lsp.listing import Listing
from nirkit.lsp.mentions import Target, mention_at, mentions, operation_in

_LISTED = 24  # names, before the rest is only counted
_ECHO = re.compile(r" *\([-+\w., ]+\)")  # a constant, repeated where it is used


def hover(view: View, params: lsp.HoverParams) -> lsp.Hover | None:
    listing, line, column = view.locate(params.position)
    if mention := mention_at(listing, line, column):
        span, paragraphs = mention.span, _describe(view, listing, mention.target)
    elif found := _operation(listing, line, column) or _constant(listing, line, column):
        span, paragraphs = found
    else:
        return None
    return lsp.Hover(explain.markdown(paragraphs), view.text.range(span))


def _describe(view: View, listing: Listing, target: Target) -> list[str]:
    if isinstance(target, Instr):
        return _value(view, listing, target)
    if isinstance(target, Block):
        return _block(listing, target)
    return _variable(listing, target) if isinstance(target, Variable) else _function(listing, target)


def _quoted(listing: Listing, line: int) -> str:
    return code_block(" ".join(listing.source.line(line).split()))


def _listed(names: Sequence[str]) -> str:
    rest = f" and {len(names) - _LISTED:,} more" if len(names) > _LISTED else ""
    return ", ".join(map(code, names[:_LISTED])) + rest or "none"


def _spelling(listing: Listing, value: Instr) -> str:
    """A value's name as this text writes it."""
    span = listing.source.value(value.line, value.name)
    return listing.source.line(span.line)[span.start : span.end]


def _value(view: View, listing: Listing, value: Instr) -> list[str]:
    place = f"Defined on line {value.line}" + (f" in {code(value.block.label)}" if value.block.label else "")
    usage = f"{place}; {counted(len(value.uses), 'use') if value.uses else 'never used'}."
    if isinstance(value, Unreadable):
        return [_quoted(listing, value.line), "Its definition could not be read.", usage]
    if isinstance(value, IntrinsicCall) and value.opcode == "decl_reg":
        size = f"{counted(value.number('bit_size'), 'bit')}, {counted(value.number('num_components'), 'component')}"
        return [_quoted(listing, value.line), f"A register of {size}", usage]
    facts = [counted(value.bits, "bit"), counted(value.components, "component"), _type(value)]
    paragraphs = [_quoted(listing, value.line), ", ".join(filter(None, facts)), usage]
    return [*paragraphs, _divergence(view, listing, value), describe_contents(listing, value)]


def _divergence(view: View, listing: Listing, value: Instr) -> str:
    """A driver may know more than the analysis does, or less, so the dump's own mark is given if it differs."""
    found = note_on(listing, value, view.catalog, "divergence")
    said = "" if errors_in(listing.faults) else f"It is {explain.prose(found) or 'uniform'}."
    if value.function.shows_divergence and (not said or value.divergent != bool(found)):
        return f"{said} The dump marks it {'divergent' if value.divergent else 'uniform'}.".lstrip()
    return said


def _type(value: Instr) -> str:
    if isinstance(value, Deref):
        return f"a pointer to {code(value.type)} in {code('|'.join(value.modes))}"
    written = type_written(value)
    if written is None:
        implied = sorted(value.function.analysis(ValueTypes).of(value))
        return f"used as {' and '.join(f'**{type}**' for type in implied)}" if implied else ""
    read = {type_read(use) for use in value.uses if not _is_untyped(use.user)}
    others = sorted(type for type in read if type and type != written)
    return f"**{written}**" + (f", also read as {' and '.join(others)}" if others else "")


def _is_untyped(user: object) -> bool:
    """Moves are declared on integers, but take any bits."""
    return isinstance(user, Alu) and type_written(user) is None


def _block(listing: Listing, block: Block) -> list[str]:
    function = block.function
    flow, dominance, liveness = (
        function.analysis(ControlFlow),
        function.analysis(Dominance),
        function.analysis(Liveness),
    )

    def labels(blocks: Sequence[Block]) -> str:
        return _listed([other.label or f"b{flow.position[other]}" for other in blocks])

    def names(values: Sequence[Instr]) -> str:
        return _listed([_spelling(listing, value) for value in values if value.name])

    dominator = dominance.immediate_dominator(block)
    no_dominator = "none, as the entry" if block is function.entry else "none, as nothing reaches this block"
    facts = [
        f"Predecessors: {labels(flow.predecessors[block])}",
        f"Successors: {labels(flow.successors[block])}",
        f"Immediate dominator: {labels([dominator]) if dominator else no_dominator}",
        f"Live in: {names(liveness.live_in(block))}",
        f"Live out: {names(liveness.live_out(block))}",
        f"Pressure: {counted(liveness.pressure(block), 'register')} of 32 bits",
    ]
    size = "The function's end." if block is function.end else f"{counted(len(block.snapshot()), 'instruction')}."
    return [code_block(f"block {block.label}"), size, "\n".join(f"- {fact}" for fact in facts)]


def _variable(listing: Listing, variable: Variable) -> list[str]:
    derefs = sum(deref.variable is variable for f in listing.bodies for deref in f.instructions_of(Deref))
    declaration = _quoted(listing, variable.line) if variable.line else "The dump does not declare it."
    return [declaration, f"{code(variable.type)} in {code(variable.mode)}; named by {counted(derefs, 'deref')}."]


def _function(listing: Listing, function: Function) -> list[str]:
    callers = [f.name for f in listing.bodies if any(call.callee is function for call in f.instructions_of(Call))]
    paragraphs = [code_block(declare_function(function)), "It has no body."]
    if function.has_body:
        sizes = {"instruction": len(function.body.instructions()), "block": len(function.blocks())}
        pressure = counted(function.analysis(Liveness).max_pressure, "register")
        paragraphs[1] = f"{', '.join(counted(size, noun) for noun, size in sizes.items())}; {pressure} at most."
    callees = [callee.name for callee in function.callees()]
    return [*paragraphs, f"- Calls: {_listed(callees)}\n- Called by: {_listed(callers)}"]


def _operation(listing: Listing, line: int, column: int) -> tuple[Span, list[str]] | None:
    """The opcode or intrinsic, or one of its indices."""
    text, instr = listing.source.line(line), listing.instruction(line)
    found = operation_in(text, line, listing.shader.operations)
    if found is None:
        return None
    span, name, op = found
    if span.start - 1 <= column <= span.end:
        if op:
            return span, explain.explain_operation(op, instr)
        if isinstance(instr, Tex):
            return span, explain.explain_texture(instr)
        if renamed := listing.source.dialect and _renamed(listing, line, name):
            return span, [f"{code(name)} is read as:", *explain.explain_operation(renamed.op, renamed)]
        return span, [code_block(name), explain.BUILT_IN.get(name, "No loaded plugin declares this.")]
    if isinstance(op, Intrinsic):
        for index in op.indices:
            word = explain.index_spelling(index)
            for item in re.finditer(rf"(?<=[( ]){re.escape(word)}[^,)]*", text):
                if item.start() <= column <= item.end():
                    return Span(line, *item.span()), [code_block(item[0]), explain.prose(index.doc)]
    return None


def _renamed(listing: Listing, line: int, name: str) -> Alu | IntrinsicCall | None:
    """The instruction that a dialect's operation was translated to."""
    todays_names = listing.source.dialect and listing.source.dialect.todays_names
    made = [item for item in listing.items.get(line, ()) if isinstance(item, Alu | IntrinsicCall) and item.op.known]
    exact = [instr for instr in made if todays_names and instr.opcode in todays_names(name, instr.bits)]
    return next(iter(exact or [instr for instr in made if instr.name]), None)


def _constant(listing: Listing, line: int, column: int) -> tuple[Span, list[str]] | None:
    """The numbers of a `load_const`, or their repetition at a use."""
    text = listing.source.line(line)
    for span, value, defines in mentions(listing, line):
        if isinstance(value, Const):
            numbers = re.compile(r"\(.*\)").search(text, span.end) if defines else _ECHO.match(text, span.end)
            if numbers and numbers.start() <= column <= numbers.end():
                return Span(line, *numbers.span()), [explain.constant_table(value.values, value.bits)]
    return None

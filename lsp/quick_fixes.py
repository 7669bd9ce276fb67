"""Quick fixes: the near name, a missing conversion, and repairing SSA."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count

from lsprotocol import types as lsp

from nirkit.core.diagnostics import Span
from nirkit.core.ir.instr import Instr, Use
from nirkit.core.ir.instructions import Alu, Call
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.sizes import declared_size
from nirkit.core.ir.value_types import type_read, type_written
from nirkit.core.numbers import shape_text
from nirkit.lsp.diagnostics import to_lsp
from nirkit.lsp.document import View
from nirkit.lsp.listing import Listing
from nirkit.lsp.offers import APPLY

_LETTERS = {"float": "f", "int": "i", "uint": "u", "bool": "b"}


def quick_fixes(view: View, within: lsp.Range, takes_edits: bool) -> Iterator[lsp.CodeAction]:
    for listing in view.listings:
        for fault in listing.diagnostics:
            span = fault.span
            if span is None or not within.start.line < span.line <= within.end.line + 1:
                continue
            fixes: dict[str, list[lsp.TextEdit]] = {}
            for word in filter(None, (fault.replacement, *fault.alternatives)):
                fixes[f"Change to '{word}'"] = [view.text.edit(span, word)]
            if fault.code == "bit-size" and not listing.source.dialect:
                fixes |= _conversion(view, listing, span)
            kind, mended = lsp.CodeActionKind.QuickFix, [to_lsp(view, listing, fault)]
            for title, edits in fixes.items():
                edit = lsp.WorkspaceEdit(changes={view.uri: edits})
                yield lsp.CodeAction(title, kind, mended, is_preferred=not fault.alternatives, edit=edit)
            if fault.code == "dominance" and takes_edits and view.can_rewrite(listing):
                command = lsp.Command("Repair SSA", APPLY, arguments=[view.uri, "repair-ssa", span.line - 1])
                yield lsp.CodeAction(command.title, kind, mended, True, command=command)


def _wanted_bits(user: Instr, use: Use) -> int | None:
    position = user.sources.index(use)
    if isinstance(user, Alu):
        return user.op.inputs[position].bits or user.operation_bits
    if isinstance(user, Call) and user.callee:
        return user.callee.parameters[position].bits
    if isinstance(user, IntrinsicCall):
        size = declared_size(user.op, [source.value for source in user.sources], user.typed_indices, user.function)
        return size[0] if size else None
    return None


def _conversion(view: View, listing: Listing, span: Span) -> dict[str, list[lsp.TextEdit]]:
    """Convert the operand at `span`, and any other of the wrong size, on new lines before their user."""
    user = listing.instruction(span.line)
    if not (user and view.can_rewrite(listing)) or span not in map(listing.shader.span, user.sources):
        return {}
    uses = user.sources if isinstance(user, Alu | Call) else [u for u in user.sources if listing.shader.span(u) == span]
    names: dict[tuple[Instr, str], str] = {}
    added, edits = "", []
    for use in uses:
        value, bits, place = use.value, _wanted_bits(user, use), listing.shader.span(use)
        if not (bits and place) or bits == value.bits:
            continue
        if (opcode := _converter(use, bits)) not in listing.shader.operations.alu:
            return {}
        if (value, opcode) not in names:
            name = names[value, opcode] = _new_name(value, opcode, {*listing.values[user.function], *names.values()})
            added += f"{_line_start(listing, user, value, bits)}%{name} = {opcode} %{value.name}\n"
        edits.append(view.text.edit(_with_extras(listing, place, value), f"%{names[value, opcode]}"))
    title = "Convert " + " and ".join(f"%{value.name} with {opcode}" for value, opcode in names)
    return {title: [view.text.edit(Span(span.line, 0, 0), added), *edits]} if names else {}


def _converter(use: Use, bits: int) -> str:
    value = use.value
    wanted = type_read(use) or type_written(value) or "uint"
    # A value keeps its own sign when it is widened.
    given = "bool" if value.bits == 1 else type_written(value) or wanted
    target = wanted if "float" in (given, wanted) or wanted == "bool" else "int" if given == "bool" else given
    return f"{_LETTERS[given]}2{_LETTERS[target]}{bits}"


def _new_name(value: Instr, opcode: str, taken: set[str]) -> str:
    numbers = count(1 + max((int(name) for name in taken if name.isdecimal() and len(name) < 19), default=0))
    stem = f"{value.name}_{opcode.partition('2')[2]}"
    names = map(str, numbers) if str(value.name).isdecimal() else (stem + "_" * more for more in count())
    return next(name for name in names if name not in taken)


def _line_start(listing: Listing, user: Instr, value: Instr, bits: int) -> str:
    """Indentation, and a size if the text writes sizes."""
    definition = listing.source.line(value.line)
    model = definition if not user.name and value.block is user.block else listing.source.line(user.line)
    size = f"{shape_text(bits, value.components):<5} " if re.search(r"\d +%\S+ =", definition) else ""
    return re.sub(r"\S.*", "", model) + size


def _with_extras(listing: Listing, operand: Span, value: Instr) -> Span:
    """The source-level name and the repeated constant belong to the old value; the swizzle stays."""
    own = re.escape(f".{value.debug.variable}") if value.debug and value.debug.variable else ""
    extras = re.match(rf"({own})?( *\([^()]*\))?", listing.source.line(operand.line)[operand.end :])
    return operand._replace(end=operand.end + (extras.end() if extras else 0))

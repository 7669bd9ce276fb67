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


def quick_fixes(view: View, within: lsp.Range) -> Iterator[lsp.CodeAction]:
    for listing in view.listings:
        for fault in listing.diagnostics:
            span = fault.span
            if span is None or not within.start.line < span.line <= within.end.line + 1:
                continue
            fixes: dict[str, list[lsp.TextEdit]] = {}
            if fault.replacement:
                fixes[f"Change to '{fault.replacement}'"] = [view.text.edit(span, fault.replacement)]
            if fault.code == "bit-size" and not listing.source.dialect:
                fixes |= _conversion(view, listing, span)
            kind, mended = lsp.CodeActionKind.QuickFix, [to_lsp(view, listing, fault)]
            for title, edits in fixes.items():
                yield lsp.CodeAction(title, kind, mended, True, edit=lsp.WorkspaceEdit(changes={view.uri: edits}))
            if fault.code == "dominance" and view.can_rewrite(listing):
                command = lsp.Command("Repair SSA", APPLY, arguments=[view.uri, "repair-ssa", span.line - 1])
                yield lsp.CodeAction(command.title, kind, mended, True, command=command)


def _wanted_bits(user: Instr, use: Use) -> int | None:
    position = user.sources.index(use)
    if isinstance(user, Alu):
        return user.op.inputs[position].bits or user.operation_bits
    if isinstance(user, Call) and user.callee:
        return user.callee.parameters[position].bits
    if isinstance(user, IntrinsicCall):
        size = declared_size(user.op, [source.value for source in user.sources], user.indices, user.function)
        return size[0] if size else None
    return None


def _conversion(view: View, listing: Listing, span: Span) -> dict[str, list[lsp.TextEdit]]:
    """Convert the operand at `span`, on a new line before its user."""
    user = listing.instruction(span.line)
    use = user and next((use for use in user.sources if listing.shader.span(use) == span), None)
    bits = user and use and _wanted_bits(user, use)
    if not (user and use and bits) or bits == use.value.bits or not view.can_rewrite(listing):
        return {}
    value, text = use.value, listing.source.line(span.line)
    wanted = type_read(use) or type_written(value) or "uint"
    # A value keeps its own sign when it is widened.
    given = "bool" if value.bits == 1 else type_written(value) or wanted
    target = wanted if "float" in (given, wanted) or wanted == "bool" else "int" if given == "bool" else given
    opcode = f"{_LETTERS[given]}2{_LETTERS[target]}{bits}"
    if opcode not in listing.shader.operations.alu:
        return {}
    taken = listing.values[user.function]
    numbers = count(1 + max((int(name) for name in taken if name.isdecimal() and len(name) < 19), default=0))
    stem = f"{value.name}_{_LETTERS[target]}{bits}"
    names = map(str, numbers) if str(value.name).isdecimal() else (stem + "_" * more for more in count())
    name = next(name for name in names if name not in taken)
    size = (
        f"{shape_text(bits, value.components):<5} " if re.search(r"\d +%\S+ =", listing.source.line(value.line)) else ""
    )
    indent = re.sub(
        r"\S.*", "", listing.source.line(value.line if not user.name and value.block is user.block else span.line)
    )
    # The source-level name and the repeated constant belong to the old value; the swizzle stays.
    own = re.escape(f".{value.debug.variable}") if value.debug and value.debug.variable else ""
    extras = re.match(rf"({own})?( *\([^()]*\))?", text[span.end :])
    operand = span._replace(end=span.end + (extras.end() if extras else 0))
    added = view.text.edit(Span(span.line, 0, 0), f"{indent}{size}%{name} = {opcode} %{value.name}\n")
    return {f"Convert %{value.name} with {opcode}": [added, view.text.edit(operand, f"%{name}")]}

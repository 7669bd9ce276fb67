"""Code actions: the quick fixes for the faults in a range, and the pipelines for the function there."""

from __future__ import annotations

from collections.abc import Sequence

from lsprotocol import types as lsp

from nirkit.core.diagnostics import errors_in
from nirkit.lsp.document import View
from nirkit.lsp.header import is_blank, starting_actions
from nirkit.lsp.offers import APPLY_KIND, PREVIEW_KIND, function_at, pipeline_actions
from nirkit.lsp.quick_fixes import quick_fixes
from nirkit.lsp.trace import first_difference, trace_in

KINDS = (lsp.CodeActionKind.QuickFix, PREVIEW_KIND, APPLY_KIND)


def code_actions(
    view: View, params: lsp.CodeActionParams, pipelines: Sequence[str], *, takes_edits: bool
) -> list[lsp.CodeAction]:
    line, only = params.range.start.line + 1, params.context.only

    def is_wanted(kind: str | None) -> bool:
        return not only or any((kind or "").split(".")[: wanted.count(".") + 1] == wanted.split(".") for wanted in only)

    listing = view.listing_at(line)
    actions = list(starting_actions(view) if is_blank(view) else quick_fixes(view, params.range, takes_edits))
    if trace_in(view).steps:
        command = first_difference(view.uri)
        actions.append(lsp.CodeAction(command.title, PREVIEW_KIND, command=command))
    if function_at(view, line) and all(fault.code == "dominance" for fault in errors_in(listing.diagnostics)):
        actions += pipeline_actions(view.uri, line, pipelines, can_apply=takes_edits and view.can_rewrite(listing))
    return [action for action in actions if is_wanted(action.kind)]

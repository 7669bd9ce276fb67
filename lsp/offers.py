"""The code lenses and code actions that offer pipelines."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from lsprotocol import types as lsp

from nirkit.core.ir.function import Function
from nirkit.lsp.document import View

PREVIEW = "nir.previewPipeline"
SHOW = "nir.showPipeline"
SHOW_STEPS = "nir.showSteps"
APPLY = "nir.applyPipeline"
CHOOSE_PASS = "nir.choosePass"
LIST_PASSES = "nir.listPasses"
CHANGING_PASSES = "nir.changingPasses"
STEPS = "nir.pipelineSteps"
PREVIEWED_LINE, CLOSE_PREVIEW = "nir.previewedLine", "nir.closePreview"  # for the extension alone
# These return something, or fail the request.
FOR_PROGRAMS = (PREVIEW, LIST_PASSES, CHANGING_PASSES, STEPS, PREVIEWED_LINE)

STANDARD_PIPELINES = ("inline,repair-ssa", "default")
# VS Code sorts its menu by the first two parts of a kind. Sharing those keeps the harmless previews first.
PREVIEW_KIND, APPLY_KIND = "refactor.rewrite.preview", "refactor.rewrite.apply"


def function_at(view: View, line: int) -> Function | None:
    """The function that a line declares or is in, if it has a body."""
    listing = view.listing_at(line)
    return listing.function_at(line) or next((function for function in listing.bodies if function.line == line), None)


def code_lenses(view: View, pipelines: Sequence[str]) -> list[lsp.CodeLens]:
    lenses = []
    for listing in view.listings:
        for line in [function.body_lines[0] for function in listing.bodies]:
            offered = [(f"Preview {pipeline}", SHOW, pipeline) for pipeline in pipelines]
            offered.append(("Step through default", SHOW_STEPS, "default"))
            commands = [lsp.Command(title, name, arguments=[view.uri, what, line - 1]) for title, name, what in offered]
            commands.append(lsp.Command("Preview one pass…", CHOOSE_PASS, arguments=[view.uri, line - 1]))
            lenses += [lsp.CodeLens(view.text.range(listing.source.whole(line)), command) for command in commands]
    return lenses


def pipeline_actions(uri: str, line: int, pipelines: Sequence[str], *, can_apply: bool) -> Iterator[lsp.CodeAction]:
    """A short menu that runs nothing. Single passes are a question away."""

    def action(title: str, kind: str, name: str, *arguments: object) -> lsp.CodeAction:
        return lsp.CodeAction(title, kind, command=lsp.Command(title, name, arguments=[uri, *arguments]))

    yield from (action(f"Preview {what}", PREVIEW_KIND, SHOW, what, line - 1) for what in pipelines)
    yield action("Preview one pass…", PREVIEW_KIND, CHOOSE_PASS, line - 1)
    stepped = [what for what in pipelines if what != STANDARD_PIPELINES[0]]
    yield from (action(f"Step through {what}", PREVIEW_KIND, SHOW_STEPS, what, line - 1) for what in stepped)
    if can_apply:
        yield from (action(f"Apply {what}", APPLY_KIND, APPLY, what, line - 1) for what in pipelines)
        yield action("Apply one pass…", APPLY_KIND, CHOOSE_PASS, line - 1, "apply")

"""The notes of plugins' analyses, for inlay hints and hover."""

from __future__ import annotations

from collections.abc import Sequence

from nirkit.core.diagnostics import NirError, errors_in
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr
from nirkit.core.pipeline.catalog import Catalog
from nirkit.lsp.listing import Listing

LIST_ANALYSES = "nir.listAnalyses"


def list_analyses(catalog: Catalog, shown: Sequence[str]) -> list[dict[str, object]]:
    return [{"name": one.name, "summary": one.summary, "shown": one.name in shown} for one in catalog.analyses]


def note_on(listing: Listing, instr: Instr, catalog: Catalog, analysis: str) -> str:
    """Nothing in a shader with errors, since analyses expect valid IR."""
    key = (analysis, instr.function)
    if key not in listing.notes:
        listing.notes[key] = {} if errors_in(listing.faults) else _notes(instr.function, catalog, analysis)
    return listing.notes[key].get(instr, "")


def _notes(function: Function, catalog: Catalog, analysis: str) -> dict[Instr, str]:
    annotator = catalog.analyses.get(analysis)
    try:
        return annotator.notes(function) if annotator else {}
    except NirError as error:
        return dict.fromkeys(function.body.instructions()[:1], error.diagnostics[0].message)

"""What `nir-opt --verify` does with one shader, once the pipeline has run."""

from __future__ import annotations

from collections.abc import Callable

from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline.catalog import Catalog
from nirkit.core.pipeline.plan import Plan
from nirkit.semantics.verify.compare import compare


def verify_shader(
    before: Shader,
    after: Shader,
    plan: Plan,
    catalog: Catalog,
    *,
    runs: int,
    folder: str | None,
    row: dict[str, object],
    log: Callable[[str], object],
) -> None:
    """Put the verdict in the report's row and in the log. A difference raises `NirError`."""
    verdict, source = compare(before, after, runs=runs), before.source
    row |= {
        "verify": "equal" if verdict.status == "proved" else verdict.status,
        "blocks_run": round(verdict.blocks_run, 3),
    }
    reached = f"{int(verdict.blocks_run * 100)}% of the blocks ran"
    if verdict.status in ("proved", "equal"):
        grounds = "; ".join(["proved for all inputs" if verdict.status == "proved" else reached, *verdict.notes])
        log(f"{source.file}:{source.first_line}:1: note: verify: equal; {grounds}\n")
    elif verdict.status == "inconclusive":
        row["verify_reason"] = verdict.reason
        message = f"verify: inconclusive, as {verdict.reason}; {reached}"
        log(f"{source.diagnostic(message, source.whole(verdict.line or source.first_line), 'warning')}\n")
    else:
        from nirkit.cli.saved_cases import replay_command, save_case
        from nirkit.semantics.verify.blame import explain  # this imports the interpreter

        error, row["verify_pass"] = explain(before, verdict, plan, catalog)
        row["verify_reason"] = error.message
        row["verify_case"] = path = save_case(verdict.case or {}, source.file, folder)
        command = replay_command(source.file, int(str(row.get("shader", 1))), path)
        raise NirError(error, Diagnostic(f"replay the original with: {command}", severity="note", file=source.file))

"""What `nir-opt --verify` does with one shader, once the pipeline has run."""

from __future__ import annotations

from collections.abc import Callable

from nirkit.cli.opt_settings import Settings
from nirkit.cli.replay import replay_command, save_case
from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline.catalog import Catalog
from nirkit.core.pipeline.plan import Plan
from nirkit.core.source import SourceText
from nirkit.semantics.verify.exemptions import Exemptions
from nirkit.semantics.verify.steps import Dump
from nirkit.semantics.verify.verdict import Verdict


def verify_shader(
    before: Shader,
    after: Shader,
    plan: Plan,
    catalog: Catalog,
    settings: Settings,
    row: dict[str, object],
    log: Callable[[str], object],
) -> None:
    """Put the verdict in the report's row and in the log. A difference raises `NirError`."""
    exemptions = Exemptions(settings.verify_ignore, settings.verify_tolerance)
    verdict, source = exemptions.compare(before, after, settings.verify_runs), before.source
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
        from nirkit.semantics.verify.blame import explain  # this imports the interpreter, which a proof does without

        error, row["verify_pass"] = explain(before, verdict, plan, catalog, exemptions)
        row["verify_reason"] = error.message
        raise NirError(error, _how_to_replay(verdict, source, settings, row))


def _how_to_replay(verdict: Verdict, source: SourceText, settings: Settings, row: dict[str, object]) -> Diagnostic:
    dump, folder = Dump(source, int(str(row["shader"]))), settings.verify_cases
    try:
        row["verify_case"] = case = save_case(verdict.case or {}, source.file, folder)
        message = f"replay the original with: {replay_command([dump], case, settings.intake, folder)}"
    except OSError as error:
        message = f"the case could not be saved in {error.filename}: {error.strerror}"
    return Diagnostic(message, severity="note", file=source.file)

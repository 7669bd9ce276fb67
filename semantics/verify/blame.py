"""Finding the pass of a pipeline that first changed what a shader does."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from nirkit.core.analysis.validator import validate
from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.ir.clone import clone_shader
from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline.catalog import Catalog
from nirkit.core.pipeline.manager import Observer, PassManager
from nirkit.core.pipeline.plan import Plan, Step
from nirkit.semantics.verify.exemptions import Exemptions
from nirkit.semantics.verify.trials import Trials
from nirkit.semantics.verify.verdict import Verdict

_NONE = Exemptions()


class Blame(NamedTuple):
    step: Step
    number: int  # of the step, among those that changed something
    verdict: Verdict  # right after it


class _Watch(Observer):
    def __init__(self, original: Shader, case: Mapping[str, Any], exemptions: Exemptions) -> None:
        self.original, self.case, self.exemptions = exemptions.applied_to(original), case, exemptions
        self.changes = 0
        self.blame: Blame | None = None

    def after_pass(self, step: Step, shader: Shader, changed: bool, seconds: float) -> None:
        self.changes += changed
        if not changed:
            return
        trials = Trials.replaying(self.original, self.exemptions.applied_to(shader), self.case)
        trials.tolerance = self.exemptions.tolerance
        if (verdict := trials.on(self.case)).status == "differs":
            self.blame = Blame(step, self.changes, verdict)
            raise NirError


def first_at_fault(
    original: Shader, case: Mapping[str, Any], plan: Plan, catalog: Catalog, exemptions: Exemptions
) -> Blame | None:
    """Run the pipeline again, trying the case after each pass. None if the difference does not come back."""
    shader, watch = clone_shader(original), _Watch(original, case, exemptions)
    with suppress(NirError):
        PassManager(plan, catalog, [watch]).run(shader, validate(shader))
    return watch.blame


def explain(
    original: Shader, verdict: Verdict, plan: Plan, catalog: Catalog, exemptions: Exemptions = _NONE
) -> tuple[Diagnostic, str | None]:
    """The error for a difference that a pipeline made, and the name of the pass at fault."""
    blame = first_at_fault(original, verdict.case or {}, plan, catalog, exemptions)
    culprit, name = "the pipeline", None
    if blame:
        name, verdict = blame.step.pass_.name, blame.verdict
        culprit = f"the pass '{name}'" + (f", in change {blame.number} of the pipeline," if blame.number > 1 else "")
    source = original.source
    message = f"{culprit} changed what the shader does: {verdict.reason}"
    return source.diagnostic(message, source.whole(verdict.line or source.first_line), code="verify"), name

"""Running a pipeline: requirements, analyses, validation, and whose fault a failure is."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import NamedTuple

from nirkit.core.analysis.faults import DOUBTS, hardened
from nirkit.core.analysis.validator import validate
from nirkit.core.diagnostics import Diagnostic, NirError, describe_raise, errors_in
from nirkit.core.ir.function import Analysis, Function
from nirkit.core.ir.graph import CONTROL_FLOW
from nirkit.core.ir.shader import Shader
from nirkit.core.limits import current_limits, over_limit
from nirkit.core.pipeline.catalog import Catalog
from nirkit.core.pipeline.declare import Pass, Requirement
from nirkit.core.pipeline.options import CATALOG_PARAMETER, keyword_parameters
from nirkit.core.pipeline.plan import Fixpoint, Plan, Step, parse_pipeline, steps_of

_STRUCTURED = Requirement("structured control flow, without goto", lambda function: function.structured)


class Observer:
    """Is told of each pass that runs. Raising `NirError` stops the pipeline."""

    def before_pass(self, step: Step, shader: Shader) -> None:
        pass

    def after_pass(self, step: Step, shader: Shader, changed: bool, seconds: float) -> None:
        """The shader has been validated by now."""


class PassError(NirError):
    """A pass raised an exception, left invalid IR or broke a promise. `step` is that pass."""

    step: Step


def blocking_errors(diagnostics: Sequence[Diagnostic], plan: Plan) -> list[Diagnostic]:
    """The errors in an input, or none if the plan repairs them all."""
    errors = errors_in(diagnostics)
    # Passes go by a member's type, so they cannot run where it has two.
    errors += [replace(found, severity="error") for found in diagnostics if plan and found.code == "member-type"]
    return [] if _repair_step(plan) and all(error.code == "dominance" for error in errors) else errors


@lru_cache(maxsize=16)
def _repair_step(plan: Plan) -> Step | None:
    return next((step for step in steps_of(plan) if step.pass_.repairs_ssa), None)


@cache
def _has_requirements(pass_: Pass) -> bool:
    """An analysis is no such thing: it is computed when the pass asks for it."""
    return any(isinstance(need, Requirement) for need in pass_.requires)


@cache
def _takes_catalog(pass_: Pass) -> bool:
    return CATALOG_PARAMETER in keyword_parameters(pass_.run)


class _Survey(NamedTuple):
    """A shader as of one revision."""

    shader: Shader
    revision: int
    stamps: dict[Function, tuple[int, int]]  # each defined function's revision, and that of its shape
    is_structured: bool


class PassManager:
    """Runs a plan on shaders.

    Every pass sees valid SSA. If the plan holds a pass that repairs SSA, that one also runs early, as soon as the
    input or another pass has left a use that its definition does not dominate.
    With `check_analyses`, what a pass claims to preserve is computed again and compared.
    """

    def __init__(
        self,
        plan: Plan,
        catalog: Catalog,
        observers: Sequence[Observer] = (),
        *,
        validate_each: bool = True,
        check_analyses: bool = False,
    ) -> None:
        self.plan = plan
        self.catalog = catalog
        self.observers = observers
        self.validate_each = validate_each
        self.check_analyses = check_analyses
        self._repair = _repair_step(plan)
        self._idle_at: dict[object, int] = {}  # the shader's revision when each step last found nothing to do
        self._last_survey: _Survey | None = None
        self._input_has_doubts = False
        self._validation_can_wait = False
        self._unvalidated: Step | None = None  # the last to change the shader, if it has not been validated since

    def run(
        self, shader: Shader, diagnostics: Sequence[Diagnostic] = (), *, again: Callable[[], Shader] | None = None
    ) -> None:
        """Transform a shader in place, given the faults that it was read with. Raises `NirError`.

        `again` gives the input once more. With it, bundled passes in a row are validated only after the last, which
        saves a third of the time of `default`. If anything then fails, a second run validates each, and names the one.
        """
        if errors := blocking_errors(diagnostics, self.plan):
            raise NirError(*errors)
        current_limits()  # which makes room on the stack for the nesting
        is_watched = self.observers or self.catalog.checks or self.check_analyses or self._repair
        try:
            self._run_whole(shader, diagnostics, validation_can_wait=bool(again and not is_watched))
        except NirError:
            if again and self._unvalidated:
                self._run_whole(again(), diagnostics, validation_can_wait=False)
            raise

    def _run_whole(self, shader: Shader, diagnostics: Sequence[Diagnostic], *, validation_can_wait: bool) -> None:
        self._validation_can_wait = validation_can_wait
        self._idle_at.clear()
        self._last_survey = None
        self._unvalidated = None
        self._input_has_doubts = any(found.code in DOUBTS for found in diagnostics)
        if errors_in(diagnostics) and self._repair:
            self._run_step(self._repair, shader)
        self._run_plan(self.plan, shader)
        self._catch_up(shader)

    def _run_plan(self, plan: Plan, shader: Shader) -> list[Step]:
        """Returns the steps that changed something."""
        changers, revision = [], shader.revision
        for item in plan:
            if isinstance(item, Fixpoint):
                changers += self._run_to_fixpoint(item, shader)
            elif self._idle_at.get(item._key) == revision:
                continue
            elif self._run_step(item, shader):
                changers.append(item)
            revision = shader.revision
        return changers

    def _run_to_fixpoint(self, group: Fixpoint, shader: Shader) -> list[Step]:
        changers: list[Step] = []
        for rounds in range(1, current_limits().rounds + 1):
            if not (latest := self._run_plan(group.plan, shader)):
                return changers
            changers = latest
            if rounds == group.at_most:
                return changers
        names = ", ".join(dict.fromkeys(step.pass_.name for step in changers))
        message = over_limit(f"a fixpoint group is still changing after {{}} rounds, through {names}", "rounds")
        raise NirError(shader.source.diagnostic(message, shader.source.whole(shader.source.first_line), code="limit"))

    def _run_step(self, step: Step, shader: Shader) -> bool:
        if _has_requirements(step.pass_) or not self._survey(shader).is_structured:
            self.provide(step.pass_.requires, self._title(step), shader, partial(self._holds, step))
        can_wait = self._validation_can_wait and step.pass_._is_bundled
        if not can_wait:
            self._catch_up(shader)
        for observer in self.observers:
            observer.before_pass(step, shader)
        before, started = self._survey(shader), time.perf_counter()
        changed_functions = self._apply(step, shader, before)
        seconds, changed = time.perf_counter() - started, changed_functions is not None
        needs_repair = False
        if changed_functions is None:
            self._idle_at[step._key] = before.revision
        elif self.validate_each and can_wait:
            self._unvalidated = step
        elif self.validate_each:
            # A function that did not change can still have lost a variable or a callee.
            suspects = changed_functions if step.pass_.scope == "function" else shader.defined_functions()
            needs_repair = self._validate(step, shader, suspects)
        for observer in self.observers:
            observer.after_pass(step, shader, changed, seconds)
        if needs_repair and self._repair:
            self._run_step(self._repair, shader)
        return changed

    def provide(
        self,
        needs: Sequence[Analysis | Requirement],
        user: str,
        shader: Shader,
        holds: Callable[[Requirement, Function], bool] = lambda need, function: need.holds(function),
    ) -> None:
        """Bring every function into the form that a pass or a backend needs, or say which lacks what."""

        def lacking(need: Requirement) -> Function | None:
            return next((function for function in shader.defined_functions() if not holds(need, function)), None)

        for need in (_STRUCTURED, *needs):
            if not (isinstance(need, Requirement) and lacking(need)):
                continue
            if isinstance(need.provider, str):
                self._run_plan(parse_pipeline(need.provider, self.catalog), shader)
            elif need.provider:
                self._run_step(Step(need.provider), shader)
            if function := lacking(need):
                message = f"{user} needs {need.description}, which '{function.name}' does not meet"
                raise NirError(shader.source.diagnostic(message, shader.span(function)))
            self._catch_up(shader)

    def _holds(self, step: Step, need: Requirement, function: Function) -> bool:
        try:
            return need.holds(function)
        except Exception as exception:
            failure = f"has a requirement that {describe_raise(exception, need.holds)}"
            raise self._failure(step, function.shader, function, failure) from exception

    def _survey(self, shader: Shader) -> _Survey:
        """Nine passes in ten change nothing, and so can share one."""
        last, revision = self._last_survey, shader.revision
        if last is None or last.revision != revision or last.shader is not shader:
            stamps = {function: (function.revision, function.shape_revision) for function in shader.defined_functions()}
            is_structured = all(function.structured for function in stamps)
            last = self._last_survey = _Survey(shader, revision, stamps, is_structured)
        return last

    def _apply(self, step: Step, shader: Shader, before: _Survey) -> list[Function] | None:
        """Run the pass, and return the functions that it changed. None if it changed nothing at all."""
        pass_, options = step.pass_, step.options
        if _takes_catalog(pass_):
            options = {**options, CATALOG_PARAMETER: self.catalog}
        results = {}
        if pass_.preserves not in ((), CONTROL_FLOW):
            results = {function: function.current_analyses() for function in before.stamps}
        targets: Iterable[Function | Shader] = before.stamps if pass_.scope == "function" else [shader]
        for target in targets:
            try:
                pass_.run(target, **options)
            except NirError:
                raise
            except (Exception, SystemExit) as exception:
                raise self._failure(step, shader, target, describe_raise(exception, pass_.run)) from exception
        if shader.revision == before.revision:
            return None
        stamps = before.stamps
        changed = [f for f in shader.defined_functions() if f not in stamps or f.revision != stamps[f][0]]
        for function in changed:
            function.shows_divergence &= any(getattr(kept, "keeps_marks", False) for kept in pass_.preserves)
            if function in stamps:
                self._keep_promises(step, function, stamps[function][1], results.get(function, {}))
        return changed

    def _keep_promises(
        self, step: Step, function: Function, shape_revision: int, results: dict[Analysis, object]
    ) -> None:
        for analysis in step.pass_.preserves:
            if analysis in CONTROL_FLOW:
                if function.shape_revision != shape_revision:
                    raise self._failure(
                        step, function.shader, function, "changed the control flow that it should preserve"
                    )
            elif analysis in results:
                kept = results[analysis]
                comparable = type(kept).__eq__ is not object.__eq__
                if self.check_analyses and comparable and analysis(function) != kept:
                    name = getattr(analysis, "__name__", "an analysis")
                    raise self._failure(step, function.shader, function, f"did not preserve {name}, as it claims to")
                function.keep_analysis(analysis, kept)

    def _catch_up(self, shader: Shader) -> None:
        if self._unvalidated:
            self._validate(self._unvalidated, shader, shader.defined_functions())
            self._unvalidated = None

    def _validate(self, step: Step, shader: Shader, functions: list[Function]) -> bool:
        """Raises for invalid IR, but returns True where all it needs is the plan's own SSA repair."""
        needs_repair = False
        for function in functions:
            try:
                found = validate(shader, functions=[function])
                errors = errors_in(found if self._input_has_doubts else map(hardened, found))
            except Exception as exception:
                failure = f"left IR that cannot even be checked ({type(exception).__name__}: {exception})"
                raise self._failure(step, shader, function, failure) from exception
            if errors and (step.pass_.repairs_ssa or blocking_errors(errors, self.plan)):
                raise self._failure(step, shader, function, "left invalid IR", errors)
            needs_repair |= bool(errors)
        checks = () if needs_repair else self.catalog.checks
        if checks and (errors := errors_in(validate(shader, checks, functions=()))):
            raise self._failure(step, shader, shader, "left invalid IR", errors)
        return needs_repair

    def _title(self, step: Step) -> str:
        owner = self.catalog.owners.get(("pass", step.pass_.name))
        return f"the pass '{step.pass_.name}'" + (f" of the plugin '{owner}'" if owner else "")

    def _failure(
        self, step: Step, shader: Shader, target: Function | Shader, what: str, errors: Sequence[Diagnostic] = ()
    ) -> PassError:
        where = f" in the function '{target.name}'" if isinstance(target, Function) else ""
        span = shader.span(target) if isinstance(target, Function) else None
        heading = shader.source.diagnostic(f"{self._title(step)}{where} {what}", span, code="pass")
        details = [replace(error, message=f"after {step.pass_.name}: {error.message}") for error in errors]
        failure = PassError(heading, *details)
        failure.step = step
        return failure

"""What `nir-opt` does with one file. It runs the same in this process and in a worker."""

import io
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from nirkit.cli.common import describe
from nirkit.cli.deadline import Deadline
from nirkit.cli.evidence import Evidence
from nirkit.cli.files import InputFile, Intake, read_sources
from nirkit.cli.measures import REPORT_VERSION, measured
from nirkit.cli.shader_list import pick_shader
from nirkit.core.diagnostics import NirError
from nirkit.core.ir.shader import Shader
from nirkit.core.limits import Limits, using_limits
from nirkit.core.pipeline.emit import run_backend
from nirkit.core.pipeline.manager import Observer, PassManager, blocking_errors
from nirkit.core.pipeline.observers import PassTally, PrintIr, Tally, print_changes
from nirkit.core.pipeline.options import UsageError
from nirkit.core.pipeline.plan import look_up, parse_backend, parse_pipeline, steps_of
from nirkit.core.source import Choices, SourceText
from nirkit.core.text.reader import read_shader
from nirkit.plugins.library import catalog_of

Write = Callable[[str], object]
Deliver = Callable[[str | bytes], object]
Row = dict[str, object]


class Settings(NamedTuple):
    """The flags that a worker needs, as plain data."""

    passes: str = ""
    emit: str = "nir"
    annotate: tuple[str, ...] = ()
    strict: bool = False
    shader: int | None = None  # the only one to take from each file
    plugins: tuple[str, ...] = ()
    choices: Choices = Choices()
    limits: Limits = Limits()
    validate_each: bool = True
    check_analyses: bool = False
    verify_runs: int = 0  # none without --verify
    verify_cases: str | None = None
    print_before: tuple[str, ...] = ()
    print_after: tuple[str, ...] = ()
    print_after_all: bool = False
    print_changed: bool = False
    tally: bool = False
    report: bool = False
    reproducer: str | None = None
    html_report: str | None = None
    timeout: int | None = None
    debug: bool = False


@dataclass(eq=False, repr=False)
class Outcome:
    """What came of one file, or of them all."""

    failed: bool = False
    rows: list[Row] = field(default_factory=list)  # for the report
    passes: dict[str, PassTally] = field(default_factory=dict)
    evidence: Evidence = field(default_factory=Evidence)
    # These two are filled only by a worker, which cannot write them itself.
    output: list[str | bytes] = field(default_factory=list)
    log: str = ""


def _copy_of(shader: Shader) -> Shader:
    from nirkit.core.ir.clone import clone_shader  # a plain run needs none of the editing tools

    return clone_shader(shader)


def _new_row(file: InputFile, shader: int) -> Row:
    row: Row = {"version": REPORT_VERSION, "file": file.shown, "shader": shader}
    return row | {"status": "ok", "instructions_before": None, "instructions_after": None}


def worker_died(file: InputFile, settings: Settings) -> Outcome:
    hang = " or would not stop at --timeout" if settings.timeout else ""
    message = f"{file.shown}: error: the worker died on this file; a plugin crashed{hang}, or memory ran out"
    return Outcome(failed=True, rows=[_new_row(file, 1) | {"status": "error", "error": message}], log=f"{message}\n")


class Job:
    """The settings, resolved against the plugins. Making one raises `UsageError` if they do not fit."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.catalog = catalog_of(settings.plugins, strict=settings.strict)
        self.plan = parse_pipeline(settings.passes, self.catalog)
        self.backend, self._backend_options = parse_backend(settings.emit, self.catalog)
        if settings.annotate:
            if self.backend.name != "nir":
                raise UsageError(f"--annotate writes comments in NIR, so it cannot go with --emit={self.backend.name}")
            self._backend_options["annotate"] = "+".join(settings.annotate)
        if self.backend.name == "nir":
            for name in filter(None, str(self._backend_options.get("annotate", "")).split("+")):
                look_up(self.catalog.analyses, name, self.catalog)
        self._print_before = self._pass_names(settings.print_before)
        every_pass = set(self.catalog.passes.names())
        self._print_after = every_pass if settings.print_after_all else self._pass_names(settings.print_after)

    def _pass_names(self, names: Iterable[str]) -> set[str]:
        """A pipeline's name stands for its passes."""
        plans = [parse_pipeline(look_up(self.catalog.passes, name, self.catalog).name, self.catalog) for name in names]
        return {step.pass_.name for plan in plans for step in steps_of(plan)}

    def run(self, file: InputFile, write: Deliver, log: Write) -> Outcome:
        """Process each shader of a file. One that fails stops no other."""
        outcome = Outcome()
        sources = read_sources(file.path, Intake(self.settings.plugins, self.settings.choices), file.content)
        if self.settings.shader:
            sources = pick_shader(sources, self.settings.shader, file.shown)
        waiting: list[Shader] = []  # for a backend that takes them all at once
        while True:
            row = _new_row(file, self.settings.shader or len(outcome.rows) + 1)
            source = None
            try:
                if (source := next(sources, None)) is None:
                    break
                shader, deadline = self._process(source, row, outcome, log)
                output = None if self.backend.scope == "file" else self._emit([shader], deadline, outcome, log)
            except Exception as error:
                self._failed(error, file, source, [row], outcome, log)
            else:
                if output is None:
                    waiting.append(shader)
                else:
                    write(output)
            outcome.rows.append(row)
        if waiting and not outcome.failed:
            try:
                output = self._emit(waiting, deadline, outcome, log)
            except Exception as error:
                self._failed(error, file, waiting[0].source, outcome.rows, outcome, log)
            else:
                write(output)
        return outcome

    def _failed(
        self,
        error: Exception,
        file: InputFile,
        source: SourceText | None,
        rows: list[Row],
        outcome: Outcome,
        log: Write,
    ) -> None:
        import traceback  # slow to import

        message = describe(error, file.shown)
        log(message + ("".join(traceback.format_exception(error)) if self.settings.debug else ""))
        for row in rows:
            row |= {"status": "error", "error": message.partition("\n")[0]}
        outcome.failed = True
        outcome.evidence.failed(error, file.shown, source, self.settings)

    def _process(self, source: SourceText, row: Row, outcome: Outcome, log: Write) -> tuple[Shader, Deadline]:
        settings = self.settings
        deadline = Deadline(settings.timeout, source)
        with deadline.enforced():
            shader, diagnostics = read_shader(source, self.catalog.operations, self.catalog.checks)
        row |= {"line": source.first_line, "stage": shader.stage}
        log("".join(f"{found}\n" for found in diagnostics if found.severity == "warning"))
        if errors := blocking_errors(diagnostics, self.plan):
            raise NirError(*errors)
        if settings.report:
            row |= measured(shader, "before")
        original = _copy_of(shader) if settings.verify_runs else None
        with outcome.evidence.watching(shader, settings) as recorders, deadline.enforced():
            PassManager(
                self.plan,
                self.catalog,
                [*self._observers(shader, outcome, log), *recorders, *[deadline] * bool(settings.timeout)],
                validate_each=settings.validate_each,
                check_analyses=settings.check_analyses,
            ).run(shader, diagnostics)
            if settings.report:
                row |= measured(shader, "after")
            if original:
                from nirkit.cli.opt_verify import verify_shader  # slow to import

                runs, folder = settings.verify_runs, settings.verify_cases
                verify_shader(original, shader, self.plan, self.catalog, runs=runs, folder=folder, row=row, log=log)
        return shader, deadline

    def _observers(self, shader: Shader, outcome: Outcome, log: Write) -> list[Observer]:
        observers: list[Observer] = []
        if self._print_before or self._print_after:
            observers.append(PrintIr(log, self._print_before, self._print_after))
        if self.settings.print_changed:
            observers.append(print_changes(shader, log))
        if self.settings.tally:
            observers.append(Tally(outcome.passes))
        return observers

    def _emit(self, shaders: list[Shader], deadline: Deadline, outcome: Outcome, log: Write) -> str | bytes:
        observers = [PrintIr(log, self._print_before, self._print_after), Tally(outcome.passes), deadline]
        manager = PassManager((), self.catalog, observers, validate_each=self.settings.validate_each)
        with deadline.enforced():
            return run_backend(self.backend, self._backend_options, shaders, manager, lambda found: log(f"{found}\n"))


_job_for = cache(Job)


def run_in_worker(settings: Settings, file: InputFile) -> Outcome:
    output: list[str | bytes] = []
    log = io.StringIO()
    with using_limits(settings.limits):
        outcome = _job_for(settings).run(file, output.append, log.write)
    outcome.output, outcome.log = output, log.getvalue()
    return outcome

"""What `nir-opt` does with one file. It runs the same in this process and in a worker."""

import traceback
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from nirkit.cli.common import describe
from nirkit.cli.deadline import Deadline
from nirkit.cli.evidence import Evidence
from nirkit.cli.files import InputFile, read_sources
from nirkit.cli.measures import REPORT_VERSION, measured
from nirkit.cli.opt_settings import Settings
from nirkit.cli.shader_list import pick_shader
from nirkit.core.diagnostics import NirError
from nirkit.core.ir.clone import clone_shader
from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline.emit import run_backend
from nirkit.core.pipeline.manager import Observer, PassManager, blocking_errors
from nirkit.core.pipeline.observers import PassTally, PrintIr, Tally
from nirkit.core.pipeline.options import UsageError
from nirkit.core.pipeline.plan import look_up, parse_backend, parse_pipeline, steps_of
from nirkit.core.source import SourceText
from nirkit.core.text.reader import read_shader
from nirkit.plugins.library import catalog_of

Write = Callable[[str], object]
Deliver = Callable[[str | bytes], object]
Row = dict[str, object]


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

    def add(self, later: "Outcome") -> None:
        """All but the rows, the output and the log, which are written as they come."""
        self.failed |= later.failed
        self.evidence.add(later.evidence)
        for name, tally in later.passes.items():
            self.passes.setdefault(name, PassTally()).add(tally)

    def deliver(self, write: Deliver, log: Write) -> None:
        log(self.log)
        for output in self.output:
            write(output)


def _new_row(file: InputFile, shader: int) -> Row:
    row: Row = {"version": REPORT_VERSION, "file": file.shown, "shader": shader}
    return row | {"status": "ok", "instructions_before": None, "instructions_after": None}


def lost(file: InputFile, shader: int, message: str) -> Outcome:
    """In place of what a worker should have sent."""
    row = _new_row(file, shader) | {"status": "error", "error": message.partition("\n")[0]}
    return Outcome(failed=True, rows=[row], log=f"{message}\n")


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

    def sources(self, file: InputFile) -> Iterator[SourceText]:
        sources = read_sources(file.path, self.settings.intake, file.content)
        return pick_shader(sources, self.settings.shader, file.shown) if self.settings.shader else sources

    def run(self, file: InputFile, sources: Iterator[SourceText], write: Deliver, log: Write, done: int = 0) -> Outcome:
        """Process shaders of a file, which follow the `done` first ones. One that fails stops no other."""
        outcome = Outcome()
        waiting: list[Shader] = []  # for a backend that takes them all at once
        while True:
            row = _new_row(file, self.settings.shader or done + len(outcome.rows) + 1)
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
        original = clone_shader(shader) if settings.verify_runs else None
        with outcome.evidence.watching(shader, settings) as recorders, deadline.enforced():
            observers = [*self._observers(shader, outcome, log), *recorders]
            if settings.timeout:
                observers.append(deadline)
            PassManager(
                self.plan,
                self.catalog,
                observers,
                validate_each=settings.validate_each,
                check_analyses=settings.check_analyses,
            ).run(shader, diagnostics, again=lambda: read_shader(source, self.catalog.operations).shader)
            if settings.report:
                row |= measured(shader, "after")
            if original:
                from nirkit.cli.opt_verify import verify_shader  # slow to import

                verify_shader(original, shader, self.plan, self.catalog, settings, row, log)
        return shader, deadline

    def _observers(self, shader: Shader, outcome: Outcome, log: Write) -> list[Observer]:
        observers: list[Observer] = []
        if self._print_before or self._print_after:
            observers.append(PrintIr(log, self._print_before, self._print_after))
        if self.settings.print_changed:
            from nirkit.core.pipeline.following import print_changes  # see "Start-up" in docs/architecture.md

            observers.append(print_changes(shader, log))
        if self.settings.tally:
            observers.append(Tally(outcome.passes))
        return observers

    def _emit(self, shaders: list[Shader], deadline: Deadline, outcome: Outcome, log: Write) -> str | bytes:
        observers = [PrintIr(log, self._print_before, self._print_after), Tally(outcome.passes), deadline]
        manager = PassManager((), self.catalog, observers, validate_each=self.settings.validate_each)
        with deadline.enforced():
            return run_backend(self.backend, self._backend_options, shaders, manager, lambda found: log(f"{found}\n"))

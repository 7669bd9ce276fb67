"""The jobs that run in worker processes. A job is one of these functions, with all its arguments but the last."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from nirkit.core.diagnostics import NirError
from nirkit.core.ir.clone import clone_shader
from nirkit.core.ir.shader import Shader
from nirkit.core.limits import Limits
from nirkit.core.pipeline import plan
from nirkit.core.pipeline.catalog import Catalog
from nirkit.core.pipeline.declare import Pass
from nirkit.core.pipeline.following import FollowChanges
from nirkit.core.pipeline.manager import Observer, PassManager, blocking_errors
from nirkit.core.pipeline.options import UsageError
from nirkit.core.pipeline.plan import parse_pipeline
from nirkit.core.source import SourceText
from nirkit.core.text.changes import ChangeTracker
from nirkit.core.text.compare import compare_shaders, is_whole
from nirkit.core.text.diff import Change, summary, unified_diff
from nirkit.core.text.reader import Reading, read_shader
from nirkit.lsp.comments import with_comments
from nirkit.semantics.verify.steps import Dump, Step
from nirkit.semantics.verify.verdict import Verdict


class Setup(NamedTuple):
    plugins: tuple[str, ...]
    limits: Limits


class Bench(Observer):
    """A job's catalog and its way to read shaders. As an observer, it reports the pass that runs."""

    def __init__(self, catalog: Catalog, report: Callable[[str], None]) -> None:
        self.catalog, self._report = catalog, report

    def before_pass(self, step: plan.Step, shader: Shader) -> None:
        self._report(step.pass_.name)

    def read(self, source: SourceText) -> Reading:
        return read_shader(source, self.catalog.operations, self.catalog.checks)


class Diff(NamedTuple):
    """What a pass or a pipeline did to one shader."""

    title: str
    summary: str
    text: str  # empty if nothing changed
    before: str  # the whole shader, as the diff numbers its lines
    after: str


def run_pipeline(sources: Sequence[SourceText], pipeline: str, bench: Bench) -> list[Diff]:
    return [_run(source, _name_of(source, sources), pipeline, bench)[0] for source in sources]


def rewrite(sources: Sequence[SourceText], pipeline: str, bench: Bench) -> list[tuple[Diff, list[str]]]:
    """Each diff, with the lines that are to replace its shader's."""
    results = (_run(source, _name_of(source, sources), pipeline, bench) for source in sources)
    return [(diff, with_comments(diff.after, shader)) for diff, shader in results]


def run_steps(sources: Sequence[SourceText], pipeline: str, bench: Bench) -> list[Diff]:
    """A diff for each pass that changes something."""
    return [diff for source in sources for diff in _steps(source, _name_of(source, sources), pipeline, bench)]


def _name_of(source: SourceText, sources: Sequence[SourceText]) -> str:
    return f"{source.file}:{source.first_line}" if len(sources) > 1 else source.file


def _prepare(source: SourceText, pipeline: str, bench: Bench) -> tuple[plan.Plan, Reading]:
    steps, reading = parse_pipeline(pipeline, bench.catalog), bench.read(source)
    if errors := blocking_errors(reading.diagnostics, steps):
        raise NirError(*errors)
    return steps, reading


def _run(source: SourceText, name: str, pipeline: str, bench: Bench) -> tuple[Diff, Shader]:
    steps, (shader, faults) = _prepare(source, pipeline, bench)
    tracker = ChangeTracker(shader)
    before = tracker.text
    PassManager(steps, bench.catalog, [bench]).run(shader, faults)
    changes = tracker.update()
    text = unified_diff(changes, name, f"{name} after {pipeline}")
    return Diff(pipeline, summary(changes), text, before, tracker.text), shader


def _steps(source: SourceText, name: str, pipeline: str, bench: Bench) -> list[Diff]:
    steps, (shader, faults) = _prepare(source, pipeline, bench)
    diffs: list[Diff] = []

    def add(step: plan.Step, changes: list[Change] | None) -> None:
        if not changes:
            return
        after = follower.tracker.text
        if text := unified_diff(changes, f"{name} before {step}", f"after {step}"):
            diffs.append(Diff(str(step), summary(changes), text, texts[-1], after))
        texts.append(after)

    follower = FollowChanges(shader, add)
    texts = [follower.tracker.text]
    PassManager(steps, bench.catalog, [bench, follower]).run(shader, faults)
    return diffs


def probe(source: SourceText, bench: Bench) -> dict[int, list[str]]:
    """The passes that change each function, by its first line. One that fails, or needs options, is left out."""
    catalog, (original, faults) = bench.catalog, bench.read(source)
    found: dict[int, list[str]] = {function.body_lines[0]: [] for function in original.defined_functions()}
    shader = None
    for name in sorted(item.name for item in catalog.passes if isinstance(item, Pass)):
        with contextlib.suppress(NirError, UsageError, SystemExit):
            steps = parse_pipeline(name, catalog)
            if blocking_errors(faults, steps):
                continue
            trial, shader = shader or clone_shader(original), None
            revision, functions = trial.revision, {f: f.revision for f in trial.defined_functions()}
            PassManager(steps, catalog, [bench], validate_each=False).run(trial, faults)
            for line, (function, before) in zip(found, functions.items()):
                if function.revision != before or function not in trial.functions:
                    found[line].append(name)
            shader = trial if trial.revision == revision else None
    return found


def diff_step(step: Step, bench: Bench) -> str:
    sources = step.before.source, step.after.source
    readings = [read_shader(source, bench.catalog.operations) for source in sources]
    if broken := next((reading for reading in readings if not is_whole(reading)), None):
        raise NirError(*broken.errors)
    old, new = (f"{source.file}:{source.first_line}\t{source.label}" for source in sources)
    return compare_shaders(readings[0].shader, readings[1].shader, (old, new))


def judge_step(step: Step, bench: Bench) -> Verdict:
    from nirkit.semantics.verify.judge import judge_steps  # would hold up a worker's first preview

    [judged] = judge_steps([step], bench.read)
    return judged.verdict


def judge_texts(before: str, after: str, bench: Bench) -> Verdict:
    old, new = (SourceText("preview", text.split("\n")) for text in (before, after))
    return judge_step(Step(Dump(old, 1), Dump(new, 2)), bench)

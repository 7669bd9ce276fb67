"""The process that runs passes for the server, so that a slow one can be stopped and a crash harms nothing.

It reads pickled `Job`s. For each it writes lines of JSON: any number with `progress`, then one with `result` or
`error`.
"""

from __future__ import annotations

import contextlib
import gc
import json
import os
import pickle
import sys
from collections.abc import Callable
from typing import Any, BinaryIO, Literal, NamedTuple

from nirkit.core.diagnostics import NirError
from nirkit.core.ir.clone import clone_shader
from nirkit.core.ir.shader import Shader
from nirkit.core.limits import Limits, using_limits
from nirkit.core.pipeline.catalog import Catalog
from nirkit.core.pipeline.declare import Pass
from nirkit.core.pipeline.manager import Observer, PassManager, blocking_errors
from nirkit.core.pipeline.observers import FollowChanges
from nirkit.core.pipeline.options import UsageError
from nirkit.core.pipeline.plan import Step, parse_pipeline
from nirkit.core.source import SourceText
from nirkit.core.text.changes import ChangeTracker
from nirkit.core.text.compare import compare_shaders, is_whole
from nirkit.core.text.diff import Change, summary, unified_diff
from nirkit.core.text.reader import read_shader
from nirkit.lsp.comments import with_comments
from nirkit.plugins.host import load_plugins


class Job(NamedTuple):
    """`diff` gives `after` and `diff`; `steps` those of each pass that changes something; `apply` the new lines;
    `probe` the passes that change each function, by its first line. The last two take a step of a trace
    as their sources: `changes` gives its diff, and `verdict` what nir-verify says of it."""

    kind: Literal["diff", "steps", "apply", "probe", "changes", "verdict"]
    sources: list[SourceText]
    pipeline: str = ""
    plugins: tuple[str, ...] = ()
    limits: Limits = Limits()
    is_guess: bool = False  # of the step


def claim_stdout() -> BinaryIO:
    """Standard output for the caller alone. Whatever a plugin prints goes to standard error from now on."""
    stream = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return stream


class _Progress(Observer):
    def __init__(self, tell: Callable[[str], None]) -> None:
        self.tell = tell

    def before_pass(self, step: Step, shader: Shader) -> None:
        self.tell(step.pass_.name)


def _transform(job: Job, source: SourceText, catalog: Catalog, progress: _Progress) -> dict[str, Any]:
    plan = parse_pipeline(job.pipeline, catalog)
    shader, faults = read_shader(source, catalog.operations, catalog.checks)
    if errors := blocking_errors(faults, plan):
        raise NirError(*errors)
    name = f"{source.file}:{source.first_line}" if len(job.sources) > 1 else source.file
    steps: list[dict[str, str]] = []

    def add_step(step: Step, changes: list[Change] | None) -> None:
        if changes and (diff := unified_diff(changes, f"{name} before {step}", f"after {step}")):
            steps.append({"pass": str(step), "summary": summary(changes), "diff": diff})

    if job.kind == "steps":
        PassManager(plan, catalog, [progress, FollowChanges(shader, add_step)]).run(shader, faults)
        return {"steps": steps}
    tracker = ChangeTracker(shader)
    before = tracker.text
    PassManager(plan, catalog, [progress]).run(shader, faults)
    changes = tracker.update()
    if job.kind == "apply":
        return {"lines": with_comments(tracker.text, shader) if tracker.text != before else None}
    return {"after": tracker.text, "diff": unified_diff(changes, name, f"{name} after {job.pipeline}")}


def _probe(source: SourceText, catalog: Catalog, progress: _Progress) -> dict[int, list[str]]:
    """A pass that fails, or that needs options, is left out."""
    original, faults = read_shader(source, catalog.operations, catalog.checks)
    found: dict[int, list[str]] = {function.body_lines[0]: [] for function in original.defined_functions()}
    shader = None
    for name in sorted(item.name for item in catalog.passes if isinstance(item, Pass)):
        with contextlib.suppress(NirError, UsageError, SystemExit):
            plan = parse_pipeline(name, catalog)
            if blocking_errors(faults, plan):
                continue
            trial, shader = shader or clone_shader(original), None
            revision, functions = trial.revision, {f: f.revision for f in trial.defined_functions()}
            PassManager(plan, catalog, [progress], validate_each=False).run(trial, faults)
            for line, (function, before) in zip(found, functions.items()):
                if function.revision != before or function not in trial.functions:
                    found[line].append(name)
            shader = trial if trial.revision == revision else None
    return found


def _compare(job: Job, catalog: Catalog) -> str:
    readings = [read_shader(source, catalog.operations) for source in job.sources]
    if broken := next((reading for reading in readings if not is_whole(reading)), None):
        raise NirError(*broken.errors)
    old, new = (f"{source.file}:{source.first_line}\t{source.label}" for source in job.sources)
    return compare_shaders(readings[0].shader, readings[1].shader, (old, new))


def _judge(job: Job, catalog: Catalog) -> dict[str, str]:
    from nirkit.semantics.verify import judge, steps, wording  # slow to import

    before, after = job.sources
    step = steps.Step(steps.Dump(before, 1), steps.Dump(after, 2), job.is_guess)
    [judged] = judge.judge_steps([step], lambda source: read_shader(source, catalog.operations, catalog.checks))
    return {"status": judged.verdict.status, "text": wording.describe_verdict(judged.verdict)}


def _answer(job: Job, progress: _Progress) -> dict[str, object]:
    try:
        with using_limits(job.limits):
            catalog = load_plugins(*job.plugins).catalog
            if job.kind in ("changes", "verdict"):
                return {"result": [(_compare if job.kind == "changes" else _judge)(job, catalog)]}
            if job.kind == "probe":
                return {"result": [_probe(source, catalog, progress) for source in job.sources]}
            return {"result": [_transform(job, source, catalog, progress) for source in job.sources]}
    except UsageError as error:
        return {"error": str(error)}
    except NirError as error:
        first, *others = error.diagnostics
        more = f" (and {len(others)} more)" if others else ""
        cause = f": {others[0].message}" if others and first.code == "pass" else more
        return {"error": f"{first.place}: {first.message}{cause}"}


def main() -> None:
    output = claim_stdout()

    def send(message: dict[str, object]) -> None:
        output.write(json.dumps(message).encode() + b"\n")
        output.flush()

    gc.set_threshold(200_000, 10, 10)
    with contextlib.suppress(EOFError):
        while True:
            send(_answer(Job(*pickle.load(sys.stdin.buffer)), _Progress(lambda name: send({"progress": name}))))
            gc.collect()


if __name__ == "__main__":
    main()

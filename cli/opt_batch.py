"""Running `nir-opt` over many files, here or in workers, with the same output either way."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TextIO

from nirkit.cli.common import describe, show, with_progress
from nirkit.cli.files import Discard, InputFile, replacing
from nirkit.cli.opt_job import Deliver, Job, Outcome
from nirkit.core.pipeline.options import UsageError
from nirkit.core.readers import Reader

# Called with where its output goes, it finishes one file.
Task = Callable[[Deliver], Outcome]
Tasks = Iterator[tuple[InputFile, Task]]


def _tasks(job: Job, files: list[InputFile], workers: int, scheduler: str | None, stack: ExitStack) -> Tasks:
    """A task for each file, in order. Only a worker can be stopped whatever it does, so a time limit needs one."""
    settings = job.settings
    if not (scheduler or settings.timeout) and (workers == 1 or len(files) == 1):
        return ((file, partial(job.run, file, job.sources(file), log=show)) for file in files)
    from nirkit.cli.opt_workers import outcomes_of  # Pebble is slow to import

    outcomes = stack.enter_context(closing(outcomes_of(settings, files, workers, scheduler)))
    return ((file, partial(_deliver, outcome)) for file, outcome in outcomes)


def _deliver(outcome: Outcome, write: Deliver) -> Outcome:
    outcome.deliver(write, show)
    return outcome


class _Sink:
    """Writes a backend's output to a stream. Texts can follow one another, and binaries cannot."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._has_binary = stream, False

    def __call__(self, output: str | bytes) -> None:
        if isinstance(output, str):
            self._stream.write(output)
            return
        if self._stream.isatty():
            raise UsageError("binary output is not written to a terminal; use -o FILE, or a pipe")
        if self._has_binary:
            raise UsageError("one file cannot hold two binary outputs; use --output-dir, or --shader to pick one")
        self._has_binary = True
        self._stream.flush()
        self._stream.buffer.write(output)


def targets_in(folder: str, job: Job, files: list[InputFile]) -> dict[InputFile, Path]:
    """NIR text keeps its name when it is written as NIR text, whatever its suffix.

    A module beside a dump of the same name keeps its suffix too: `a.nir` and `a.spv` give `a.nir` and `a.spv.nir`.
    """
    suffix = job.backend.suffix
    foreign = tuple(reader.suffix for reader in job.catalog.readers if isinstance(reader, Reader))
    targets: dict[InputFile, Path] = {}
    names = {file.relative for file in files}
    for file in files:
        if file in targets:
            raise UsageError(f"{file.shown} is named twice, and would be written twice to {targets[file]}")
        name, is_foreign = file.relative, file.relative.name.endswith(foreign)
        if is_foreign and name.with_suffix(".nir") in names:
            name = name.with_name(name.name + suffix)
        elif is_foreign or suffix != ".nir":
            name = name.with_suffix(suffix)
        targets[file] = Path(folder, name)
    return targets


def _write_whole(task: Task, target: Path) -> Outcome:
    """A file that fails, or cannot be written, leaves nothing behind and stops no other."""
    outcome = Outcome()
    try:
        with replacing(target) as stream:
            outcome = task(_Sink(stream))
            if outcome.failed:
                raise Discard
    except OSError as error:
        show(describe(error, str(target)))
        outcome.failed = True
    return outcome


def run_batch(
    job: Job,
    files: list[InputFile],
    *,
    output: str,
    targets: dict[InputFile, Path],
    report: str | None,
    workers: int,
    scheduler: str | None,
) -> Outcome:
    """Process the files and write the results. The outcome is that of them all, without their rows."""
    total = Outcome()
    with ExitStack() as stack:
        rows = stack.enter_context(replacing(report, is_report=True)) if report else None
        with replacing(output) as stream:
            tasks = _tasks(job, files, workers, scheduler, stack)
            if len(files) > 1 and sys.stderr.isatty() and (targets or not stream.isatty()):
                tasks = stack.enter_context(closing(with_progress(tasks, "file", len(files))))
            sink = _Sink(stream)
            for file, task in tasks:
                outcome = _write_whole(task, targets[file]) if targets else task(sink)
                total.add(outcome)
                if rows:
                    rows.writelines(f"{json.dumps(row)}\n" for row in outcome.rows)
            if total.failed:
                raise Discard
    total.evidence.save(job.settings)
    return total

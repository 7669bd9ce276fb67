"""Running `nir-opt` over many files, here or in workers, with the same output either way."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, nullcontext
from functools import partial
from pathlib import Path

from nirkit.cli.common import describe, show
from nirkit.cli.files import STANDARD_STREAM, Discard, InputFile, replacing
from nirkit.cli.opt_job import Job, Outcome, Write, run_in_worker, worker_died
from nirkit.core.pipeline.observers import PassTally
from nirkit.core.pipeline.options import UsageError
from nirkit.core.readers import Reader

# Called with where its output goes, it finishes one file.
Task = Callable[[Write], Outcome]


def _tasks(job: Job, files: list[InputFile], workers: int, scheduler: str | None, stack: ExitStack) -> Iterator[Task]:
    """A task for each file, in order."""
    if not scheduler and (workers == 1 or len(files) == 1):
        return (partial(job.run, file, log=show) for file in files)
    from nirkit.cli import executors  # slow to import

    start = partial(executors.cluster_workers, scheduler) if scheduler else partial(executors.local_workers, workers)
    # A cluster need not share this machine's disk, and no worker shares its standard input.
    items = (file.loaded() if scheduler or file.path == STANDARD_STREAM else file for file in files)
    results = stack.enter_context(closing(executors.map_in_order(start, partial(run_in_worker, job.settings), items)))
    return (partial(_deliver, outcome or worker_died(file)) for file, outcome in results)


def _with_progress(tasks: Iterator[Task], total: int, stack: ExitStack) -> Iterator[Task]:
    from tqdm import tqdm  # slow to import

    bar = stack.enter_context(tqdm(total=total, unit="file", leave=False))
    for task in tasks:
        yield task
        bar.update()


def _deliver(outcome: Outcome, write: Write) -> Outcome:
    show(outcome.log)
    write(outcome.output)
    return outcome


def _targets(job: Job, files: list[InputFile], folder: str) -> list[Path]:
    """NIR text keeps its name when it is written as NIR text, whatever its suffix."""
    suffix = job.backend.suffix
    foreign = tuple(reader.suffix for reader in job.catalog.readers if isinstance(reader, Reader))
    targets = []
    for file in files:
        keeps_name = suffix == ".nir" and not file.relative.name.endswith(foreign)
        targets.append(Path(folder, file.relative if keeps_name else file.relative.with_suffix(suffix)))
    if repeated := [target for target, count in Counter(targets).items() if count > 1]:
        raise UsageError(f"two inputs would both be written to {repeated[0]}")
    return targets


def _write_whole(task: Task, target: Path) -> Outcome:
    """A file that fails, or cannot be written, leaves nothing behind and stops no other."""
    outcome = Outcome()
    try:
        with replacing(target) as stream:
            outcome = task(stream.write)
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
    output: str | None,
    folder: str | None,
    report: str | None,
    workers: int,
    scheduler: str | None,
) -> Outcome:
    """Process the files and write the results. The outcome is that of them all, without their rows."""
    total = Outcome()
    targets = _targets(job, files, folder) if folder else None
    with ExitStack() as stack:
        rows = stack.enter_context(replacing(report)) if report else None
        with replacing(output) if output and output != STANDARD_STREAM else nullcontext(sys.stdout) as stream:
            tasks = _tasks(job, files, workers, scheduler, stack)
            if len(files) > 1 and sys.stderr.isatty() and (folder or not stream.isatty()):
                tasks = _with_progress(tasks, len(files), stack)
            for position, task in enumerate(tasks):
                outcome = _write_whole(task, targets[position]) if targets else task(stream.write)
                total.failed |= outcome.failed
                total.evidence.add(outcome.evidence)
                for name, tally in outcome.passes.items():
                    total.passes.setdefault(name, PassTally()).add(tally)
                if rows:
                    import json  # slow to import

                    rows.writelines(f"{json.dumps(row)}\n" for row in outcome.rows)
            if total.failed and stream is not sys.stdout:
                raise Discard
    total.evidence.save(job.settings)
    return total

"""Running `nir-opt`'s job in other processes: a file at a time under `-j`, and a shader at a time under `--timeout`."""

from __future__ import annotations

import io
import threading
from collections.abc import Callable, Generator
from contextlib import closing
from functools import cache, partial
from itertools import islice

from nirkit.cli.common import describe
from nirkit.cli.executors import map_in_order
from nirkit.cli.files import STANDARD_STREAM, InputFile
from nirkit.cli.opt_job import Deliver, Job, Outcome, Write, lost
from nirkit.cli.opt_settings import Settings
from nirkit.core.diagnostics import NirError
from nirkit.core.limits import using_limits
from nirkit.core.source import SourceText
from nirkit.core.workers import DEATHS, Worker
from nirkit.plugins.host import load_plugins

_GRACE = 2  # seconds after which a worker that has not heeded `--timeout` is ended
_DIED = "the worker died on this {}; a plugin crashed, or memory ran out"
_job_for = cache(Job)
_this_thread = threading.local()  # a Dask worker has several


def outcomes_of(
    settings: Settings, files: list[InputFile], jobs: int, scheduler: str | None
) -> Generator[tuple[InputFile, Outcome]]:
    # A cluster need not share this machine's disk, and no worker shares its standard input.
    items = (file.loaded() if scheduler or file.path == STANDARD_STREAM else file for file in files)
    with closing(map_in_order(partial(_run_file, settings), items, jobs, scheduler)) as results:
        for file, outcome in results:
            outcome = outcome or lost(file, 1, f"{file.shown}: error: {_DIED.format('file')}")
            yield file._replace(content=None), outcome


def _run_file(settings: Settings, file: InputFile) -> Outcome:
    def run(job: Job, write: Deliver, log: Write) -> Outcome:
        if settings.timeout:
            return _run_with_timeout(job, settings.timeout, file, write, log)
        return job.run(file, job.sources(file), write, log)

    return _gathered(settings, run)


def _run_shaders(settings: Settings, file: InputFile, sources: list[SourceText], done: int) -> Outcome:
    return _gathered(settings, lambda job, write, log: job.run(file, iter(sources), write, log, done))


def _gathered(settings: Settings, run: Callable[[Job, Deliver, Write], Outcome]) -> Outcome:
    """With what the job writes, for the main process to deliver."""
    output: list[str | bytes] = []
    log = io.StringIO()
    with using_limits(settings.limits):
        outcome = run(_job_for(settings), output.append, log.write)
    outcome.output, outcome.log = output, log.getvalue()
    return outcome


def _run_with_timeout(job: Job, seconds: int, file: InputFile, write: Deliver, log: Write) -> Outcome:
    """Only another process can be stopped whatever it does."""
    total, sources = Outcome(), job.sources(file)
    at_once = None if job.backend.scope == "file" else 1
    while True:
        done = len(total.rows)
        try:
            if not (shaders := list(islice(sources, at_once))):
                return total
            outcome = _within(seconds, job.settings, file._replace(content=None), shaders, done)
        except (NirError, OSError) as error:
            outcome = lost(file, job.settings.shader or done + 1, describe(error, file.shown).rstrip())
            outcome.evidence.failed(error, file.shown, None, job.settings)
        outcome.deliver(write, log)
        total.add(outcome)
        total.rows += outcome.rows


def _within(seconds: int, settings: Settings, file: InputFile, shaders: list[SourceText], done: int) -> Outcome:
    if getattr(_this_thread, "plugins", None) != settings.plugins:
        _this_thread.plugins = settings.plugins
        _this_thread.worker = Worker(partial(load_plugins, *settings.plugins))
    worker: Worker = _this_thread.worker
    try:
        job = partial(_run_shaders, settings, file, shaders, done)
        return worker.submit(job, seconds * len(shaders) + _GRACE).result()
    except TimeoutError:
        message = f"this shader took more than {seconds} s, and would not stop; --timeout raises the limit"
    except DEATHS:
        message = _DIED.format("shader")
    worker.close()
    raise NirError(shaders[0].diagnostic(message, shaders[0].whole(shaders[0].first_line)))

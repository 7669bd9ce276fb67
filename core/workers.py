"""The one way to run Python in another process, for the commands and the language server."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager
from multiprocessing.process import BaseProcess
from types import SimpleNamespace
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from nirkit.core.stopping import owning_group

T = TypeVar("T")

DEATHS = (ProcessExpired, BrokenProcessPool)  # what a job's future raises if its process has died
_starting = threading.Lock()


class Worker:
    """A process that runs one job at a time. Closing it ends the process, and all that its jobs started.

    Each has a Pebble pool to itself: a shared pool can wait for ever on a task whose process died as it took it.
    `prepare` runs in the process first. A `fresh` process shares no modules with this one.
    """

    def __init__(self, prepare: Callable[[], object] | None = None, *, fresh: bool = False) -> None:
        self._prepare = prepare
        is_threaded = threading.current_thread() is not threading.main_thread()  # a fork would copy others' locks
        self._context = multiprocessing.get_context("spawn" if fresh or is_threaded else _usual_start())
        self._process: BaseProcess | None = None
        self._cleanup = ExitStack()

    @property
    def is_alive(self) -> bool:
        return self._process is not None and self._process.is_alive() and self._pool.active

    def submit(self, job: Callable[[], T], seconds: float | None = None) -> Future[T]:
        """Starts a process if there is none. After `seconds` that is ended, and the future raises `TimeoutError`."""
        if not self.is_alive:
            self._start()
        future: Future[T] = self._pool.schedule(_run, [job], timeout=seconds)
        self._latest: Future[Any] = future
        return future

    def close(self) -> int | None:
        """Returns the exit status. A job that is running is cancelled."""
        process, self._process = self._process, None
        if process is None:
            return None
        self._latest.cancel()
        self._pool.stop()
        process.kill()  # it may not have made its group yet
        self._cleanup.close()
        process.join()
        threading.Thread(target=self._pool.join, daemon=True).start()  # its threads are slow to notice
        return process.exitcode

    def _start(self) -> None:
        self.close()
        context: Any = self._context
        made: list[BaseProcess] = []

        def only_process(**arguments: Any) -> BaseProcess:
            if made:
                raise OSError("Pebble may not replace the process, since nothing would own the new one's group")
            made.append(context.Process(**arguments))
            return made[0]

        once = SimpleNamespace(Process=only_process, Pipe=context.Pipe, RLock=context.RLock)
        self._pool = ProcessPool(1, initializer=_begin, initargs=[self._prepare], context=once)
        with _starting_safely():
            self._latest = self._pool.schedule(int)  # a pool starts with its first job
        [self._process] = made
        assert self._process.pid
        self._cleanup.enter_context(owning_group(self._process.pid))


def _usual_start() -> str:
    """Never Python 3.14's fork server, which leaves a folder behind when a signal ends the command."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    return "fork" if sys.platform == "linux" and chosen != "spawn" else "spawn"


@contextmanager
def _starting_safely() -> Iterator[None]:
    """A new Python must not import from the current folder, which may be a stranger's."""
    with _starting:
        multiprocessing.current_process().daemon = False  # as Dask's workers are, which forbids children
        given = os.environ.get("PYTHONSAFEPATH")
        os.environ["PYTHONSAFEPATH"] = given or "nirkit"
        try:
            yield
        finally:
            _forget_safe_path()


def _forget_safe_path() -> None:
    """The user's own programs are started as the user would start them."""
    if os.environ.get("PYTHONSAFEPATH") == "nirkit":
        del os.environ["PYTHONSAFEPATH"]


def _begin(prepare: Callable[[], object] | None) -> None:
    global _starting
    _starting = threading.Lock()  # a fork has copied it as held
    _forget_safe_path()
    if sys.platform != "win32":
        os.setpgid(0, 0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for number in (signal.SIGINT, signal.SIGTERM):  # a handler would not run during a call into C
        signal.signal(number, signal.SIG_DFL)
    if prepare:
        prepare()


def _run(job: Callable[[], T]) -> T:
    try:
        return job()
    finally:
        sys.stdout.flush()  # what a plugin printed

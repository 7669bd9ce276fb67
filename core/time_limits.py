"""Bounding the time that a block of code may take."""

from __future__ import annotations

import faulthandler
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager


class OutOfTime(BaseException):
    """Not an `Exception`, so that a pass does not swallow it."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise `OutOfTime` inside a block that takes longer. A call into C that ignores signals is waited for."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    with (_alarm if on_main_thread and sys.platform != "win32" else _timer)(max(seconds, 0.001)):
        yield


def cpu_time_limit(seconds: float) -> AbstractContextManager[None]:
    """As `time_limit`, but counting only this process's own work. For the main thread."""
    return _alarm(seconds, counts_cpu=True)


@contextmanager
def _alarm(seconds: float, *, counts_cpu: bool = False) -> Iterator[None]:
    number, clock = (signal.SIGPROF, signal.ITIMER_PROF) if counts_cpu else (signal.SIGALRM, signal.ITIMER_REAL)

    def interrupt(*_: object) -> None:
        raise OutOfTime

    previous = signal.signal(number, interrupt)
    signal.setitimer(clock, seconds, 1)  # again each second, as Python drops what a finalizer raises
    try:
        yield
    finally:
        signal.setitimer(clock, 0)
        signal.signal(number, previous)


@contextmanager
def _timer(seconds: float) -> Iterator[None]:
    """For a thread that gets no signals, such as that of a Dask worker."""
    import ctypes

    arguments = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(OutOfTime)
    timer = threading.Timer(seconds, ctypes.pythonapi.PyThreadState_SetAsyncExc, arguments)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()


@contextmanager
def ending_worker_after(seconds: float) -> Iterator[None]:
    """This watchdog needs no turn in the interpreter. A cluster's worker, which uses threads, is left alive."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            faulthandler.dump_traceback_later(seconds, exit=True, file=stack.enter_context(open(os.devnull, "w")))
            stack.callback(faulthandler.cancel_dump_traceback_later)
        yield

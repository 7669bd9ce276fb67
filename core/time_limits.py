"""Bounding the time that a block of code may take."""

from __future__ import annotations

import signal
from collections.abc import Iterator
from contextlib import contextmanager


class OutOfTime(BaseException):
    """Not an `Exception`, so that a pass does not swallow it."""


@contextmanager
def time_limit(seconds: float, *, counts_cpu: bool = False) -> Iterator[None]:
    """Raise `OutOfTime` inside a block that takes longer, on the clock or in this process's own work.

    For the main thread. A call into C that ignores signals is waited for: only a `Worker` can end that.
    """
    if not hasattr(signal, "setitimer"):  # on Windows
        yield
        return
    number, clock = (signal.SIGPROF, signal.ITIMER_PROF) if counts_cpu else (signal.SIGALRM, signal.ITIMER_REAL)

    def interrupt(*_: object) -> None:
        raise OutOfTime

    previous = signal.signal(number, interrupt)
    signal.setitimer(clock, max(seconds, 0.001), 1)  # again each second, as Python drops what a finalizer raises
    try:
        yield
    finally:
        signal.setitimer(clock, 0)
        signal.signal(number, previous)

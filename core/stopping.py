"""Stopping cleanly: tidying that is done however the process ends."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

if sys.platform == "linux":
    import fcntl

_chores: list[Callable[[], object]] = []
_lifelines: set[int] = set()  # pipes that only this process may hold, since their closing tells of its death


def _forget_parent() -> None:
    _chores.clear()
    while _lifelines:
        os.close(_lifelines.pop())


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_parent)


@contextmanager
def tidying(chore: Callable[[], object]) -> Iterator[None]:
    """Do a chore when the block ends, or when a signal ends the process before that."""
    _chores.append(chore)
    try:
        yield
    finally:
        chore()
        _chores.remove(chore)


def tidy_on_signals() -> None:
    """Make TERM and HUP do the chores before they end the process. An exception could be swallowed by a pass."""

    def end(number: int, frame: object) -> None:
        for chore in reversed(_chores):
            with suppress(OSError):
                chore()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    for number in (known for known in signal.Signals if known.name in ("SIGTERM", "SIGHUP")):
        if signal.getsignal(number) == signal.SIG_DFL:  # `nohup` has chosen otherwise
            signal.signal(number, end)


@contextmanager
def owning_group(leader: int) -> Iterator[None]:
    """End a child that leads a process group, and all that it started, when the block ends or this process does."""

    def kill() -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                os.kill(leader, signal.SIGTERM)
            else:
                os.killpg(leader, signal.SIGKILL)

    with _lifeline(leader), tidying(kill):
        yield


@contextmanager
def _lifeline(group: int) -> Iterator[None]:
    """Nothing here runs after KILL, and the group may be too busy to notice. So Linux is asked to kill it.

    It closes a dead process's files, and as either end of this pipe closes, it signals the owner of the other.
    """
    ends = os.pipe()
    _lifelines.update(ends)
    try:
        if sys.platform == "linux":
            for end in ends:
                with suppress(ProcessLookupError):
                    fcntl.fcntl(end, fcntl.F_SETOWN, -group)
                fcntl.fcntl(end, fcntl.F_SETSIG, signal.SIGKILL)
                fcntl.fcntl(end, fcntl.F_SETFL, os.O_ASYNC)
        yield
    finally:
        for end in ends:
            _lifelines.remove(end)
            os.close(end)

"""Limits on the size of the input and of the work, past which nirkit stops with a message."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

# Passes and templates may recurse over nested control flow, with a few frames to a level.
_FRAMES_PER_LEVEL = 12


@dataclass(frozen=True)
class Limits:
    """Each field is raised by the flag of the same name: `nesting` by `--max-nesting`."""

    lines: int = 2_000_000  # in one shader
    nesting: int = 1_000  # of control flow, or of a type
    instructions: int = 2_000_000  # that inlining or unrolling may produce
    rounds: int = 100  # of a fixpoint group
    steps: int = 10_000_000  # instructions that one interpreted invocation executes
    invocations: int = 1 << 24  # in one interpreted dispatch
    workgroup: int = 1 << 16  # invocations in one interpreted workgroup, which are all in memory at once
    columns: int = 50_000_000  # characters in one line of a file


_current: ContextVar[Limits | None] = ContextVar("limits", default=None)
_DEFAULT = Limits()


def current_limits() -> Limits:
    """The limits in force. Python's stack is made deep enough for them."""
    limits = _current.get() or _DEFAULT
    frames = 1000 + _FRAMES_PER_LEVEL * limits.nesting
    if sys.getrecursionlimit() < frames:
        sys.setrecursionlimit(frames)
    return limits


@contextmanager
def using_limits(limits: Limits) -> Iterator[None]:
    """Put other limits in force for the length of a `with` block."""
    token = _current.set(limits)
    try:
        yield
    finally:
        _current.reset(token)


def over_limit(what: str, field: str) -> str:
    """The message for passing a limit: `what` has a `{}` where the limit goes."""
    return f"{what.format(f'{getattr(current_limits(), field):,}')}; --max-{field} raises the limit"

"""Running a command that the user gave. No shell is involved."""

from __future__ import annotations

import shlex
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from nirkit.core.pipeline.options import UsageError
from nirkit.core.stopping import owning_group


def words_of(command: str) -> list[str]:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise UsageError(f"the command cannot be split into words: {error}") from None
    if not words:
        raise UsageError("the command is empty")
    return words


@contextmanager
def running(words: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """The program ends with the block, and so does all that it started. The options are those of `Popen`."""
    with subprocess.Popen(words, stdin=subprocess.DEVNULL, process_group=0, **options) as process:  # noqa: SIM117
        with owning_group(process.pid):
            yield process

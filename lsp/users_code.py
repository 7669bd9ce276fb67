"""Knowing which of the user's Python files have run, so that a change to one is noticed.

Those are plugin files, what they import, plugins that are installed as editable, and files of rules.
"""

from __future__ import annotations

import os
import sys
import sysconfig
from collections.abc import Callable
from types import CodeType
from typing import TypeAlias

import nirkit

Stamp: TypeAlias = tuple[int, int] | None  # a file's time and size, if it is there

_NOT_THE_USERS = tuple(os.path.join(folder, "") for folder in (sysconfig.get_path("stdlib"), *nirkit.__path__))


def stamp_of(file: str) -> Stamp:
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def report_users_code(report: Callable[[str], object]) -> None:
    """From now on, report each such file as Python compiles or runs it."""

    def hook(event: str, arguments: tuple[object, ...]) -> None:
        match event, arguments:
            case ("compile", (_, str(file))) | ("exec", (CodeType(co_filename=file),)) if file.endswith(".py"):
                if not (file.startswith(_NOT_THE_USERS) or f"-packages{os.sep}" in file):
                    report(os.path.abspath(file))

    sys.addaudithook(hook)

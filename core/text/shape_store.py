"""A cache on disk of the statement that Lark made of each shape of line.

A run that meets no new shape never loads Lark, which would add a third to a short one.
"""

from __future__ import annotations

import atexit
import marshal
import os
import pickle
import zlib
from itertools import islice
from pathlib import Path

from nirkit.core.cache import cache_folder, read_checked, write_checked
from nirkit.core.text.syntax import Statement

_MOST_SHAPES = 4000  # a thousand real shaders have about half as many
_LONGEST_SHAPE = 400
_SOURCES = ("text", "values", "ir")  # the parts of the core whose code makes statements, or whose classes they hold


def _version() -> int:
    """Changes with any file that could change a statement, as Python's own cache does."""
    core = Path(__file__).parents[1]
    files = [entry for part in _SOURCES for entry in os.scandir(core / part) if entry.is_file()]
    stamps = sorted((entry.path, entry.stat().st_mtime_ns, entry.stat().st_size) for entry in files)
    return zlib.crc32(repr(stamps).encode())


class ShapeStore:
    """Each statement stays pickled until it is wanted, so a large store is as quick to open as a small one."""

    def __init__(self) -> None:
        folder = cache_folder()
        # One file for each installation, or two would overwrite each other's on every run.
        self._path = folder and folder / f"shapes-{zlib.crc32(os.fsencode(__file__)):08x}"
        self._version = _version()
        self._stored: dict[str, bytes] = {}
        self._used: dict[str, bytes] = {}
        if self._path and (data := read_checked(self._path, self._version)):
            self._stored = marshal.loads(data)
        atexit.register(self.save)

    def get(self, shape: str) -> Statement | None:
        if shape not in self._stored:
            return None
        self._used[shape] = self._stored[shape]
        statement: Statement = pickle.loads(self._stored[shape])
        return statement

    def add(self, shape: str, statement: Statement) -> None:
        if len(shape) <= _LONGEST_SHAPE and len(self._used) < _MOST_SHAPES:
            self._used[shape] = pickle.dumps(statement)

    def save(self) -> None:
        """This run's shapes go first, and push out those that have gone unused longest."""
        if self._path is None or self._used.keys() <= self._stored.keys():
            return
        data = marshal.dumps(dict(islice((self._used | self._stored).items(), _MOST_SHAPES)))
        write_checked(self._path, data, self._version)

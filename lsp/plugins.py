"""The server's plugins, which are loaded again when one of their files changes."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.lsp.users_code import Stamp, report_users_code, stamp_of
from nirkit.plugins.host import PluginHost


class Plugins:
    """Plugin files come from the command line alone: a workspace can have a say in what a client sends."""

    def __init__(self, files: Sequence[str]) -> None:
        self._wanted = tuple(dict.fromkeys(map(os.path.abspath, files)))
        self._stamps: dict[str, Stamp] = {}  # of each file, as it was when it ran
        self._modules: list[str] = []  # the user's, which loading imported
        report_users_code(self.watch)
        self.load()

    def watch(self, file: str, stamp: Stamp = None) -> None:
        self._stamps.setdefault(file, stamp or stamp_of(file))

    def changed_files(self) -> list[str]:
        return [file for file, stamp in self._stamps.copy().items() if stamp_of(file) != stamp]

    def load(self) -> None:
        """A file that fails is left out, and is among the `complaints`: editors hide what a server says as it dies."""
        for name in self._modules:
            sys.modules.pop(name, None)
        known = set(sys.modules)
        self._stamps = {file: stamp_of(file) for file in self._wanted}
        files: list[str] = list(self._wanted)
        failures: list[Diagnostic] = []
        # Python's bytecode cache would miss an edit that keeps the size, within a second of the last.
        writes_none, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        while True:
            try:
                catalog = PluginHost(files).catalog
                break
            except NirError as error:
                failures += error.diagnostics
                files.remove(str(Path(error.diagnostics[0].file)))
        sys.dont_write_bytecode = writes_none
        imported = {name: getattr(sys.modules[name], "__file__", None) for name in sys.modules.keys() - known}
        self._modules = [name for name, file in imported.items() if file and os.path.abspath(file) in self._stamps]
        self.catalog, self.files, self.complaints = catalog, tuple(files), (*failures, *catalog.warnings)

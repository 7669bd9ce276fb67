"""A `.nir` file and its test, as pytest sees them."""

from __future__ import annotations

import difflib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from nirkit.core.diagnostics import NirError
from nirkit.core.pipeline.options import UsageError
from nirkit.plugins.library import catalog_of
from nirkit.plugins.testing.nir_test import NirTest, read_test, run_test


class NirFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        if test := read_test(self.path.read_text(encoding="utf-8-sig", errors="surrogateescape")):
            yield NirItem.from_parent(self, name=test.pipeline or "read", test=test)


class NirItem(pytest.Item):
    def __init__(self, *, test: NirTest, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.test = test
        self.funcargs: dict[str, object] = {}  # other plugins, pytest-lsp among them, fail on an item without this

    def runtest(self) -> None:
        try:
            catalog = catalog_of(self.config.getini("nir_plugins"))
            # An installed plugin that did not load is the likely reason for an unknown pass.
            self.add_report_section("call", "nirkit", "\n".join(map(str, catalog.warnings)))
            found = run_test(self.test, self.path.name, catalog, strict=self.config.getini("nir_strict"))
        except (NirError, UsageError) as fault:
            raise pytest.fail.Exception(str(fault), pytrace=False) from fault
        if found == self.test.expected or (self.test.has_check_lines and not self.test.expected):
            return
        if self.config.getoption("--update-nir"):
            self.path.write_text(self.test.with_expected(found), encoding="utf-8", errors="surrogateescape")
            return
        diff = "\n".join(difflib.unified_diff(self.test.expected, found, "expected", "found", lineterm=""))
        pytest.fail(f"{diff}\n\nIf that is right, --update-nir writes it into the file.", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.name}: {self.name}"

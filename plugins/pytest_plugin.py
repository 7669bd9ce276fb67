"""Lets pytest collect `.nir` files as tests. `testing/nir_test.py` has their format."""

from __future__ import annotations

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--update-nir", action="store_true", help="rewrite the expected output in .nir tests")
    parser.addini("nir_plugins", "nirkit plugin files to load for .nir tests", type="paths")
    parser.addini("nir_strict", "fail a .nir test whose passes turn strictly valid NIR into any other", type="bool")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    if file_path.suffix != ".nir":
        return None
    # pytest loads this module in every project that has nirkit installed, and the rest would double its start.
    from nirkit.plugins.testing.items import NirFile

    return NirFile.from_parent(parent, path=file_path)

"""Parsed shapes are kept between runs, and the store never changes a result."""

import os
import subprocess
import sys

import pytest
from commands import ROOT

PROGRAM = "import sys, nirkit; print(nirkit.parse(open(sys.argv[1]).read()), 'lark' in sys.modules)"


def read(cache):
    """The printed example, and whether Lark was loaded for it."""
    command = [sys.executable, "-c", PROGRAM, ROOT / "examples/early-return.nir"]
    environment = os.environ | {"XDG_CACHE_HOME": str(cache)}
    text, _, used_lark = subprocess.check_output(command, env=environment, text=True).rpartition(" ")
    return text, used_lark.strip() == "True"


def test_a_second_run_reads_the_same_without_lark(tmp_path):
    text, used_lark = read(tmp_path)
    assert used_lark
    assert read(tmp_path) == (text, False)


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-40], lambda data: data.replace(b"deref", b"DEREF")]
)
def test_a_damaged_store_is_made_again(tmp_path, damage):
    text, _ = read(tmp_path)
    (store,) = (tmp_path / "nirkit").glob("shapes-*")
    store.write_bytes(damage(store.read_bytes()))
    assert read(tmp_path) == (text, True)
    assert read(tmp_path) == (text, False)


def test_larks_tables_are_made_again_if_they_are_damaged(tmp_path):
    text, _ = read(tmp_path)
    folder = tmp_path / "nirkit"
    (tables,) = folder.glob("*.tables*")
    # The pickle still loads, but has a rule that the grammar lacks.
    damaged = tables.read_bytes().replace(b"constant", b"bonstant")
    tables.write_bytes(damaged)
    next(folder.glob("shapes-*")).unlink()
    assert read(tmp_path) == (text, True)
    assert b"bonstant" in damaged
    assert b"bonstant" not in tables.read_bytes()

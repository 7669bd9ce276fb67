"""The hook for readers, tried with the example in the manual."""

import json
import re

import pytest
from commands import ROOT, command

import nirkit

EXAMPLE = re.search(r"### Readers.*?```python\n(.*?)```", (ROOT / "docs/plugins.md").read_text(), re.DOTALL)[1]


@pytest.fixture
def plugin(tmp_path):
    path = tmp_path / "sums.py"
    path.write_text(f"from nirkit import *\n{EXAMPLE}")
    return path


def test_a_format_is_known_by_its_first_bytes(plugin, tmp_path):
    (tmp_path / "case.json").write_text('{"buffers": {"0.0": {"type": "uint32", "data": [0]}}}')
    done = command("nir-run", "-", "--load-plugin", plugin, "--input", tmp_path / "case.json", stdin="sum 1 2 3")
    assert json.loads(done.stdout)["buffers"]["0.0"]["data"] == [6]


def test_a_folder_gives_its_files_of_that_format_and_a_faulty_one_stops_no_other(plugin, tmp_path):
    (tmp_path / "good.sum").write_text("sum 4 5")
    (tmp_path / "bad.sum").write_text("sum four")
    done = command("nir-opt", tmp_path, "--load-plugin", plugin, "--output-dir", tmp_path / "out")
    assert (done.returncode, done.stderr) == (1, f"{tmp_path}/bad.sum: error: expected a number, found b'four'\n")
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["good.nir"]


def test_the_library_takes_bytes_of_any_format(plugin):
    shader = nirkit.parse(b"sum 4 5", plugins=[plugin])
    assert str(nirkit.parse(str(shader).encode())) == str(shader)


def test_a_reader_that_breaks_is_named(plugin):
    plugin.write_text(plugin.read_text().replace("return shader", "return 1 / 0"))
    with pytest.raises(nirkit.NirError, match="the reader 'sum' raised ZeroDivisionError"):
        nirkit.parse(b"sum 1", plugins=[plugin])

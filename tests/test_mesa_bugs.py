"""Each shader of docs/mesa-bugs.md is valid, and nirkit computes what the page calls right."""

import json
import re
import struct

import pytest
from commands import ROOT
from modules import assert_valid, tool

import nirkit

ROWS = re.findall(r"(?m)^\| (\d+) \|.*\| `(\S+)` \| `\S+` \| [^|]+ \|$", (ROOT / "docs/mesa-bugs.md").read_text())
SHADER = ROOT / "examples/mesa_bugs.comp"


def test_the_page_has_a_row_for_each_shader():
    assert {number for number, _ in ROWS} == set(re.findall(r"BUG == (\d+)", SHADER.read_text()))


@pytest.mark.parametrize(("number", "right"), ROWS)
def test_the_right_result(number, right):
    module = tool("glslangValidator", "--quiet", "--target-env", "vulkan1.2", f"-DBUG={number}", SHADER)
    assert_valid(module)
    result = nirkit.run(nirkit.parse(module), json.loads(SHADER.with_suffix(".json").read_text()))
    bits = struct.unpack("I", struct.pack("f", float(right)))[0] if "." in right else int(right, 0) % 2**32
    assert result["buffers"]["0.0"]["data"] == [bits]

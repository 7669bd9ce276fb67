import os
import pty
import re
import subprocess

import pytest
from commands import ROOT, argv_of
from modules import NAMES, assert_valid, compiled, disassembled

import nirkit

INTERFACE = r"\b(?:DescriptorSet|Binding|Location|Offset|ArrayStride|MatrixStride) \d+|RowMajor|Flat|Centroid|Patch"


@pytest.mark.parametrize("passes", ["", "default"])
@pytest.mark.parametrize("name", NAMES)
def test_every_stage_is_valid_and_means_the_same(name, passes):
    module = nirkit.emit(nirkit.optimize(compiled(name), passes), "spirv")
    assert_valid(module)
    verdict = nirkit.compare(compiled(name), module, runs=4, solve=False)
    assert verdict.status in ("proved", "equal"), verdict.reason


@pytest.mark.parametrize("name", NAMES)
def test_the_interface_and_the_execution_modes_stay(name):
    old = disassembled(compiled(name))
    new = disassembled(nirkit.emit(nirkit.optimize(compiled(name)), "spirv"))
    for pattern in (INTERFACE, r"OpExecutionMode %\w+ (.*)", r'OpEntryPoint (\w+) %\w+ (".*")'):
        assert set(re.findall(pattern, new)) == set(re.findall(pattern, old))


@pytest.mark.parametrize(
    ("name", "word"), [("skin.vert", "NoContraction"), ("shade.frag", "NonUniform"), ("shade.frag", "Coherent")]
)
def test_a_mark_survives(name, word):
    assert re.search(rf"Decorate %\w+ {word}\n", disassembled(nirkit.emit(nirkit.optimize(compiled(name)), "spirv")))


def test_the_version_is_the_oldest_that_will_do_unless_one_is_chosen():
    shader = nirkit.parse((ROOT / "examples/center.spv").read_bytes())
    module = nirkit.emit(shader, "spirv")
    assert_valid(module, "vulkan1.0")
    assert re.findall(r"OpCapability (\w+)", disassembled(module)) == ["Shader"]
    assert "Version: 1.5" in disassembled(nirkit.emit(shader, "spirv{version=1.5}"))
    with pytest.raises(nirkit.NirError, match=r"needs version 1\.4, not 1\.0"):
        nirkit.emit(nirkit.parse(compiled("quad.mesh")), "spirv{version=1.0}")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("32 %b = @load_shared (%a) (align_mul=4)\n@store_ssbo (%b, %a, %a)", "does not give the size of this memory"),
        ("@novelty (%a)", "novelty"),
    ],
)
def test_what_cannot_be_said_is_refused_at_its_instruction(line, cause):
    shader = nirkit.parse(f"shader: MESA_SHADER_COMPUTE\nworkgroup_size: 1, 1, 1\n%a = load_const (0)\n{line}")
    with pytest.raises(nirkit.NirError, match=rf"(?s):4:\d+: error: .*{cause}"):
        nirkit.emit(shader, "spirv")


def test_a_terminal_gets_no_bytes():
    leader, follower = pty.openpty()
    argv = argv_of("nir-opt", ROOT / "examples/center.spv", "--emit=spirv")
    done = subprocess.run(argv, stdout=follower, stderr=subprocess.PIPE, text=True)
    os.close(leader)
    os.close(follower)
    assert done.returncode != 0
    assert "terminal" in done.stderr

import json
import random
import re
import struct
import subprocess

import pytest
from commands import ROOT, argv_of, command
from modules import NAMES, assembled, compiled, glsl, tool

import nirkit

CENTER = ROOT / "examples/center.spv"
WORDS = {"buffers": {"0.0": {"type": "uint32", "data": list(range(8))}}}


@pytest.mark.parametrize("name", NAMES)
def test_a_module_reads_as_valid_nir_that_keeps_its_facts_as_text(name):
    shader = nirkit.parse(compiled(name))
    assert not nirkit.validate(shader, strict=True)
    again = nirkit.parse(str(shader))
    assert str(again) == str(shader)
    assert nirkit.emit(again, "spirv") == nirkit.emit(shader, "spirv")


@pytest.mark.parametrize("name", NAMES)
def test_debug_information_and_spirv_opt_change_no_meaning(name):
    shader = nirkit.parse(compiled(name))
    for other in (compiled(name, "-g"), tool("spirv-opt", "-O", "-", given=compiled(name))):
        verdict = nirkit.compare(shader, other, runs=4, solve=False)
        assert verdict.status in ("proved", "equal"), verdict.reason


def test_names_and_layouts_are_kept():
    scene = next(v for v in nirkit.parse(compiled("skin.vert")).variables if v.name == "scene")
    assert (scene.descriptor_set, scene.binding) == (1, 2)
    view, time, bones = scene.type.members
    assert (view.type.row_major, view.type.stride, time.offset, bones.offset, bones.type.stride) == (
        True,
        16,
        64,
        80,
        80,
    )


def classify(x, step):
    """flow.comp's function, in Python. It gives the result and what is added to `calls`."""
    total = 0
    for i in range(6):
        kind = (x + i) % 5
        if kind == 4 and total > 20:
            return total + 1000, 2 * i
        total = {0: (total + 1) * 3, 3: total * 3, 1: total}.get(kind, total + step)
        if kind != 1 and total % 7 == 6:
            return total, 2 * i
    return total, 12


@pytest.mark.parametrize(("flags", "step"), [((), 5), (("--specialize", "3=11"), 11)])
def test_switches_fall_through_and_leave_loops(flags, step, tmp_path):
    (tmp_path / "flow.spv").write_bytes(compiled("flow.comp"))
    (tmp_path / "case.json").write_text(json.dumps(WORDS))
    done = command("nir-run", "flow.spv", "--input", "case.json", *flags, cwd=tmp_path)
    results, calls = zip(*(classify(x, step) for x in range(8)))
    assert json.loads(done.stdout)["buffers"]["0.0"]["data"] == [n + (sum(calls) << 16) for n in reversed(results)]


def test_either_byte_order_and_standard_input():
    data = CENTER.read_bytes()
    words = struct.unpack(f"<{len(data) // 4}I", data)
    swapped = struct.pack(f">{len(words)}I", *words)
    assert subprocess.check_output(argv_of("nir-opt"), input=swapped).decode() == str(nirkit.parse(data))


TWO_ENTRY_POINTS = """OpCapability Shader
    {capability}
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %first "first"
    OpEntryPoint Vertex %second "second"
    OpExecutionMode %first LocalSize 2 3 4
    %void = OpTypeVoid
    %signature = OpTypeFunction %void
    %first = OpFunction %void None %signature
    %1 = OpLabel
    OpReturn
    OpFunctionEnd
    %second = OpFunction %void None %signature
    %2 = OpLabel
    OpReturn
    OpFunctionEnd"""


def test_each_entry_point_is_a_shader(tmp_path):
    module = assembled(TWO_ENTRY_POINTS.format(capability=""))
    assert [shader.stage for shader in nirkit.parse_all(module)] == ["MESA_SHADER_COMPUTE", "MESA_SHADER_VERTEX"]
    (tmp_path / "two.spv").write_bytes(module)
    assert "COMPUTE" not in command("nir-opt", tmp_path / "two.spv", "--entry-point=second").stdout
    assert "['first', 'second']" in command("nir-opt", tmp_path / "two.spv", "--entry-point=third").stderr


def test_an_unsupported_capability_is_named_with_its_word():
    with pytest.raises(nirkit.NirError, match=r"word 7, OpCapability: .*OpenCL kernels"):
        nirkit.parse(assembled(TWO_ENTRY_POINTS.format(capability="OpCapability Kernel")))


def test_a_module_that_is_cut_anywhere_gets_one_message():
    data = CENTER.read_bytes()
    for length in range(4, len(data), 6):
        with pytest.raises(nirkit.NirError, match=r"word \d+") as raised:
            nirkit.parse(data[:length])
        assert len(raised.value.diagnostics) == 1


def test_a_huge_id_bound_costs_nothing():
    data = CENTER.read_bytes()
    assert str(nirkit.parse(data[:12] + b"\xff" * 4 + data[16:])) == str(nirkit.parse(data))


def mutated(data, rng):
    words = list(struct.unpack(f"<{len(data) // 4}I", data))
    for _ in range(rng.choice((1, 1, 2))):
        at = rng.randrange(5, len(words))
        choices = (words[at] + 1, words[at] - 1, words[at] ^ 1 << rng.randrange(32), rng.choice(words), 0, -1)
        words[at] = rng.choice((*choices, *[rng.randrange(words[3])] * 4)) % (1 << 32)
    return struct.pack(f"<{len(words)}I", *words)


@pytest.mark.parametrize("name", NAMES)
def test_a_damaged_module_is_refused_or_is_valid(name, request):
    rng, refused = random.Random(name), 0
    for _ in range(4000 if request.config.getoption("hypothesis_profile") == "long" else 60):
        try:
            shaders = nirkit.parse_all(mutated(compiled(name), rng))
        except nirkit.NirError as error:
            assert "internal fault" not in str(error)
            refused += 1
            continue
        for shader in shaders:
            nirkit.parse(str(shader))
    assert refused > 10


def test_a_block_that_a_dump_shows_at_slot_0_has_the_slot_that_the_module_gives():
    source = """layout(location = 3) out Block { vec4 colour; } block;
        void main() { gl_Position = vec4(1); block.colour = vec4(2); }"""
    module = nirkit.parse(glsl("vert", source))
    as_mesa = re.sub(r"(?ms)^struct .*?^}\n", "", str(module)).replace("VARYING_SLOT_VAR3", "VARYING_SLOT_POS")
    assert nirkit.compare(as_mesa, module).status == "equal"
    assert nirkit.compare(as_mesa, glsl("vert", source.replace("2", "3"))).status == "differs"

import os
import pty
import re
import subprocess

import pytest
from commands import ROOT, argv_of
from modules import NAMES, assert_valid, compiled, disassembled, glsl, on_driver, through

import nirkit

INTERFACE = r"\b(?:DescriptorSet|Binding|Location|Offset|ArrayStride|MatrixStride) \d+|RowMajor|Flat|Centroid|Patch"
ENVELOPE = r"(?:Version:|OpCapability|OpExtension|OpMemoryModel|SpecId) .*"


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
    for pattern in (INTERFACE, r"OpExecutionMode %\w+ (.*)", r'OpEntryPoint (\w+) %\w+ (".*")', ENVELOPE):
        assert set(re.findall(pattern, new)) == set(re.findall(pattern, old))


@pytest.mark.parametrize(
    ("name", "word"), [("skin.vert", "NoContraction"), ("shade.frag", "NonUniform"), ("shade.frag", "Coherent")]
)
def test_a_mark_survives(name, word):
    assert re.search(rf"Decorate %\w+ {word}\n", disassembled(nirkit.emit(nirkit.optimize(compiled(name)), "spirv")))


def rewritten(stage, extensions, source, backend="spirv"):
    return disassembled(through(glsl(stage, source, extensions=tuple(extensions)), backend=backend))


def test_an_access_that_barriers_order_does_not_become_private():
    source = """#pragma use_vulkan_memory_model
        layout(binding = 0) nonprivate buffer Data { uint data; };
        layout(binding = 1, r32ui) nonprivate uniform uimage2D image;
        void main() { imageStore(image, ivec2(0), uvec4(data++)); }"""
    text = rewritten("comp", ["KHR_memory_scope_semantics"], source)
    assert (text.count("NonPrivatePointer"), text.count("NonPrivateTexel")) == (2, 1)


def test_a_texel_buffer_has_no_sampler_in_the_newest_version():
    source = """layout(binding = 0) uniform samplerBuffer texels;
        void main() { gl_Position = texelFetch(texels, textureSize(texels) - 1); }"""
    assert "OpImageFetch" in rewritten("vert", [], source, "spirv{version=1.6}")


def test_a_divergent_choice_of_acceleration_structure_stays_marked():
    source = """layout(binding = 0) uniform accelerationStructureEXT worlds[4];
        layout(location = 0) rayPayloadEXT vec4 light;
        void main() {
            traceRayEXT(worlds[nonuniformEXT(gl_LaunchIDEXT.x)], 0, 1, 0, 1, 0, vec3(0), 0.5, vec3(1), 9.0, 0);
        }"""
    text = rewritten("rgen", ["EXT_ray_tracing", "EXT_nonuniform_qualifier"], source)
    world = re.search(r"OpTraceRayKHR (%\w+)", text)[1]
    assert f"OpDecorate {world} NonUniform" in text


@pytest.mark.parametrize(("semantics", "is_coherent"), [("AVAILABLE", True), ("VISIBLE", True), ("ACQ|VISIBLE", False)])
def test_a_barrier_that_stands_for_coherence_is_not_lost(semantics, is_coherent):
    shader = nirkit.parse(f"""shader: MESA_SHADER_COMPUTE
        workgroup_size: 1, 1, 1
        %zero = load_const (0)
        @store_ssbo (%zero, %zero, %zero) (wrmask=x, align_mul=4)
        @barrier (execution_scope=NONE, memory_scope=DEVICE, mem_semantics={semantics}, mem_modes=ssbo)""")
    module = nirkit.emit(shader, "spirv")
    assert_valid(module)
    assert ("Coherent" in disassembled(module)) == is_coherent


def test_a_vote_may_be_a_wide_boolean():
    shader = nirkit.parse("""shader: MESA_SHADER_COMPUTE
        workgroup_size: 1, 1, 1
        %zero = load_const (0)
        32 %first = @elect
        32 %any = @vote_any (%zero)
        32 %same = @vote_ieq (%zero)
        %all = vec3 %first, %any, %same
        @store_ssbo (%all, %zero, %zero) (wrmask=xyz, align_mul=4)""")
    module = nirkit.emit(shader, "spirv")
    assert_valid(module)
    case = {"workgroups": [1, 1, 1], "buffers": {"0.0": {"type": "int32", "data": [7, 7, 7]}}}
    assert on_driver(module, case)["buffers"]["0.0"]["data"] == [-1, 0, -1]


def test_the_version_is_the_inputs_unless_one_is_chosen():
    shader = nirkit.parse(compiled("flow.comp"))
    assert "Version: 1.5" in disassembled(nirkit.emit(shader, "spirv"))
    module = nirkit.emit(shader, "spirv{version=oldest}")
    assert_valid(module, "vulkan1.0")
    assert re.findall(r"OpCapability (\w+)", disassembled(module)) == ["Shader"]
    assert "Version: 1.4" in disassembled(nirkit.emit(shader, "spirv{version=1.4}"))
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

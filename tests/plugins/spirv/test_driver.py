"""Real Vulkan drivers compute with what nirkit writes what its interpreter does, and draw what the input draws.

lavapipe expands operations just as nirkit's reader does, so only SwiftShader shows where one was not put back.
"""

import subprocess

import pytest
from commands import ROOT
from generate import case
from hypothesis import given, note
from hypothesis import strategies as st
from modules import DRIVERS, ENVIRONMENT, assert_valid, compiled, drawn, glsl, need_tools, on_driver, through
from strategies import numeric_shaders, seeded

import nirkit
from nirkit.plugins.standard import nirkit_passes

# Without variables, shared memory cannot hold the generator's initializers.
NAMES = sorted(item.name for item in nirkit_passes() if item.name != "lower-explicit-io")
pipelines = st.tuples(st.sampled_from(("", "inline", "default")), st.lists(st.sampled_from(NAMES), max_size=6))


@seeded(30)
@given(shader=numeric_shaders, pipeline=pipelines)
def test_generated_programs_after_random_pipelines(shader, pipeline):
    opening, names = pipeline
    module = nirkit.emit(nirkit.optimize(shader, ",".join(filter(None, [opening, *names]))), "spirv")
    note(str(shader))
    assert_valid(module)
    assert on_driver(module, case(0)) == nirkit.run(shader, case(0))


@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize("passes", ["", "default", "default,lower-explicit-io,scalarize,from-ssa"])
def test_invocations_that_meet_at_barriers(passes, driver):
    original = compiled("flow.comp")
    inputs = {"buffers": {"0.0": {"type": "uint32", "data": [0, 1, 2, 3, 4, 77, 1000, 4000000000]}}}
    expected = on_driver(original, inputs, driver)
    assert nirkit.run(nirkit.parse(original), inputs) == expected
    assert on_driver(nirkit.emit(nirkit.optimize(original, passes), "spirv"), inputs, driver) == expected


def test_the_example_goes_from_glsl_to_the_driver():
    need_tools()
    printed = subprocess.check_output(["sh", ROOT / "examples/glsl_to_driver.sh"], env=ENVIRONMENT, text=True)
    assert "[-2.0, -1.0, 0.0, 3.0, -10.0, -10.0, 0.0, 20.0]" in printed


def test_the_example_says_what_is_missing(tmp_path):
    need_tools()
    (tmp_path / "vulkan.py").write_text("raise ImportError")
    lacks = {"pip install vulkan": {"PYTHONPATH": str(tmp_path)}, "no Vulkan driver": {"VK_DRIVER_FILES": "none.json"}}
    for advice, settings in lacks.items():
        argv = ["sh", ROOT / "examples/glsl_to_driver.sh"]
        done = subprocess.run(argv, env=ENVIRONMENT | settings, capture_output=True, text=True)
        assert (done.returncode, advice in done.stderr, "Traceback" in done.stderr) == (1, True, False)


def test_the_block_counter_counts_on_a_driver():
    source = """layout(local_size_x = 8) in;
        layout(binding = 0) buffer B { uint v[]; };
        void main() { if (v[gl_LocalInvocationIndex] > 2) v[gl_LocalInvocationIndex] = 0; }"""
    plugins = [str(ROOT / "examples/count_blocks.py")]
    counting = nirkit.optimize(glsl("comp", source), "default,count-blocks", plugins=plugins)
    module = nirkit.emit(counting, "spirv")
    assert_valid(module)
    inputs = {"buffers": {"0.0": {"type": "uint32", "data": [*range(8)]}, "0.7": {"type": "uint32", "data": [0] * 4}}}
    assert on_driver(module, inputs)["buffers"]["0.7"]["data"] == [8, 5, 3, 8]
    assert nirkit.run(counting, inputs) == on_driver(module, inputs)


# Drawing

VERTEX = """layout(binding = 0) uniform U { mat4 a, b; layout(row_major) mat4 c; vec4 k; };
    layout(location = 0) in vec4 p;
    layout(location = 1) in vec2 uv;
    layout(location = 0) out vec2 at;
    vec4 bend(vec4 v, out float lift) { lift = smoothstep(0.0, 3.0, length(v.xy - k.zw)); return a * v; }
    """
COORDINATES = """layout(location = 0) in vec2 at;
    layout(location = 0) out vec4 o;
    void main() { o = vec4(at, gl_FragCoord.zw); }"""
POSITIONS = [
    "gl_Position = a * p;",
    "gl_Position = a * b * c * vec4(p.xy, 0.5, 1.0);",
    "gl_Position = p * c + vec4(inverse(mat3(a)) * p.xyz, 0.0) * 0.01;",
    "float lift; vec4 v = bend(p, lift); v.z = v.z * 0.3 * 1.7 + lift * 0.1 + atan(k.x, 3.0) * 0.1; gl_Position = v;",
    "vec3 n = normalize(k.xyz); gl_Position = transpose(b) * (p + 0.05 * vec4(reflect(-p.xyz, -n) * acos(-k.w), 0));",
]


@pytest.mark.parametrize("position", POSITIONS)
def test_an_invariant_position_is_the_same_bit_for_bit(position):
    old = glsl("vert", f"invariant gl_Position; {VERTEX} void main() {{ at = uv; {position} }}")
    fragment = glsl("frag", COORDINATES)
    for seed in "123":
        assert drawn((old, fragment), (through(old), fragment), "SwiftShader", "-s", seed) == "same"


def test_a_product_that_is_taken_apart_is_not_the_same():
    """So the test above can fail."""
    old = glsl("vert", f"invariant gl_Position; {VERTEX} void main() {{ at = uv; {POSITIONS[0]} }}")
    apart = nirkit.emit(nirkit.parse(str(nirkit.optimize(old)).replace("from:", "other:")), "spirv")
    fragment = glsl("frag", COORDINATES)
    assert drawn((old, fragment), (apart, fragment), "SwiftShader") == "close"


LIT = """layout(constant_id = 0) const int MODE = 0;
    layout(constant_id = 1) const float GAIN = 1.0;
    layout(constant_id = 2) const int TAPS = 2;
    layout(binding = 1) uniform sampler2D image;
    layout(binding = 2) uniform L { mat3 turn; vec3 light; };
    layout(location = 0) in vec2 at;
    layout(location = 0) out vec4 o;
    void main() {
        float weights[TAPS + 1];
        for (int i = 0; i <= TAPS; i++) weights[i] = 1.0 / float(i + 2);
        vec3 n = normalize(turn * vec3(at, 1.0)), sum = vec3(0);
        for (int i = 0; i < weights.length(); i++) sum += weights[i] * texture(image, at + 0.1 * i).rgb;
        switch (MODE + int(at.x * 2.0)) {
        case 0: sum *= smoothstep(0.2, 0.9, dot(n, light)); break;
        case 1: sum += cross(n, light);
        case 2: sum = refract(sum, n, 0.7); break;
        default: sum = clamp(sum, light.x * 0.1, 2.0);
        }
        o = vec4(sum * GAIN, acos(at.y));
    }"""


@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize("constants", [[], ["0=1", "1=0x40200000"], ["0=2", "2=5"]])
def test_a_picture_stays_whatever_the_application_sets(constants, driver):
    old = glsl("vert", f"{VERTEX} void main() {{ at = uv; {POSITIONS[1]} }}"), glsl("frag", LIT)
    flags = [word for constant in constants for word in ("-c", constant)]
    assert drawn(old, [through(module) for module in old], driver, *flags) in ("same", "close")


def test_a_picture_changes_if_the_constants_are_fixed_too_early():
    old = glsl("vert", f"{VERTEX} void main() {{ at = uv; {POSITIONS[0]} }}"), glsl("frag", LIT)
    fixed = [through(module, specialize="defaults") for module in old]
    assert drawn(old, fixed, "SwiftShader", "-c", "0=1") == "differs"

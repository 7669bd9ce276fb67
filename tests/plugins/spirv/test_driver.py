"""A real Vulkan driver, Mesa's lavapipe, computes with what nirkit writes what nirkit's interpreter does."""

import subprocess

import pytest
from commands import ROOT
from generate import case
from hypothesis import given, note
from hypothesis import strategies as st
from modules import ENVIRONMENT, assert_valid, compiled, need_tools, on_driver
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


@pytest.mark.parametrize("passes", ["", "default", "default,lower-explicit-io,scalarize,from-ssa"])
def test_invocations_that_meet_at_barriers(passes):
    original = compiled("flow.comp")
    inputs = {"buffers": {"0.0": {"type": "uint32", "data": [0, 1, 2, 3, 4, 77, 1000, 4000000000]}}}
    expected = on_driver(original, inputs)
    assert nirkit.run(nirkit.parse(original), inputs) == expected
    assert on_driver(nirkit.emit(nirkit.optimize(original, passes), "spirv"), inputs) == expected


def test_the_example_goes_from_glsl_to_the_driver():
    need_tools()
    printed = subprocess.check_output(["sh", ROOT / "examples/glsl_to_driver.sh"], env=ENVIRONMENT, text=True)
    assert "[-2.0, -1.0, 0.0, 3.0, -10.0, -10.0, 0.0, 20.0]" in printed

"""Shaders as several releases of Mesa print them, against the buffers that Mesa's Vulkan driver computed."""

import json
from pathlib import Path

import pytest
from generate import case, generate

import nirkit

RECORDED = sorted(Path(__file__).with_name("recorded").glob("*.nir"))


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.stem)
def test_the_result_is_the_drivers(path):
    inputs, expected = (json.loads(path.with_suffix(suffix).read_text()) for suffix in (".json", ".expected.json"))
    found = nirkit.run(path.read_text(), inputs)["buffers"]
    assert {name: found[name] for name in expected["buffers"]} == expected["buffers"]


@pytest.mark.parametrize("passes", ["inline,repair-ssa", "lower-returns", "lower-initializers"])
@pytest.mark.parametrize("seed", range(10, 22))
def test_lowering_keeps_the_results_of_generated_programs(seed, passes):
    shader, inputs = generate(seed), case(seed)
    before = nirkit.run(shader, inputs)
    assert before["buffers"]["0.1"] != inputs["buffers"]["0.1"]
    assert nirkit.run(nirkit.optimize(shader, passes), inputs) == before

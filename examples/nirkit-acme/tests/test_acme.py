import subprocess
from pathlib import Path

import nirkit

HERE = Path(__file__).parent


def test_the_new_operations_run():
    shader = nirkit.optimize((HERE / "pipeline.nir").read_text(), "acme")
    for data, expected in (([0b1110, 0b0100], 0b1010), ([5000, 0], 1000)):
        result = nirkit.run(shader, {"buffers": {"0.0": {"type": "uint32", "data": data}}})
        assert result["buffers"]["0.0"]["data"][0] == expected


def test_the_pipeline_is_proved():
    before = (HERE / "pipeline.nir").read_text()
    assert nirkit.compare(before, nirkit.optimize(before, "acme")).status == "proved"


def test_the_builder_is_up_to_date():
    subprocess.run(["nir-gen", "builder", "--check", "-o", HERE.parent / "nirkit_acme" / "builder.py"], check=True)

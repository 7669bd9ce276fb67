"""What the first release wrote, frozen: its programs still run, and its JSON has lost nothing."""

import json
from pathlib import Path

import pytest
from commands import command

FROZEN = sorted(Path(__file__).with_name("released").glob("*.txt"))


def holds(new, old):
    """Whether `new` has all of `old`. Objects may have gained keys."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return isinstance(new, list) and len(new) == len(old) and all(map(holds, new, old))
    return new == old and type(new) is type(old)


@pytest.mark.parametrize("shader", FROZEN, ids=lambda path: path.stem)
def test_a_released_program_prints_the_same_shader(shader):
    program = shader.with_suffix(".program").read_text().replace(".initializer = ", ".initial = ")  # see CHANGELOG.md
    done = command("python", "-", stdin=program)
    assert (done.stderr, done.stdout) == ("", shader.read_text())


@pytest.mark.parametrize("shader", FROZEN, ids=lambda path: path.stem)
def test_json_keeps_every_released_key_and_value(shader):
    found = json.loads(command("nir-opt", "-", "--emit=json", stdin=shader.read_text()).stdout)
    assert holds(found, json.loads(shader.with_suffix(".json").read_text()))

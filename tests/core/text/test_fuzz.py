"""Damaged text gives diagnostics or a shader, and never an exception."""

import random

import pytest
from commands import ROOT
from mutate import mutate

import nirkit
from nirkit.core.text.reader import read_text
from nirkit.plugins.classic import CLASSIC

SAMPLES = sorted(path for path in (ROOT / "tests").rglob("*.nir") if path.stat().st_size < 6000)
SAMPLES += sorted((ROOT / "tests/core/text/pasted").glob("*.txt")) * 3


@pytest.mark.parametrize("seed", range(12))
def test_a_damaged_shader_is_refused_in_place_or_survives_the_passes(seed):
    rng, outcomes = random.Random(seed), set()
    for _ in range(60):
        text = mutate(rng.choice(SAMPLES).read_text(encoding="utf-8").split("\n//>")[0], rng)
        for reading in read_text(text, readers=[CLASSIC]):
            outcomes.add(bool(reading.errors))
            for error in reading.errors:
                assert 1 <= error.span.line <= text.count("\n") + 1, str(error)
            if not reading.errors:
                assert str(nirkit.parse(str(reading.shader))) == str(reading.shader), text
                try:
                    str(nirkit.optimize(reading.shader))
                except nirkit.NirError as refusal:
                    assert refusal.diagnostics[0].code != "pass", f"{refusal}\n{text}"
    assert outcomes == {True, False}

"""Wherever the interpreter finds a difference, the prover must not say `proved`."""

import random
from collections import Counter

import pytest
from commands import ROOT
from generate_fragment import build_fragment
from generate_memory import build_memory
from mutants import mutant, verdicts

import nirkit

SOURCES = {
    "trace": lambda rng: rng.choice(nirkit.parse_all((ROOT / "examples/trace.log").read_text())),
    "module": lambda rng: nirkit.parse((ROOT / "examples/center.spv").read_bytes()),
    "fragment": lambda rng: build_fragment(rng, functions=0, statements=3),
    "memory": lambda rng: build_memory(rng, functions=0, statements=3),
}


@pytest.mark.parametrize("name", SOURCES)
def test_no_mutant_that_runs_differently_is_proved(name, request):
    rng, seen = random.Random(name), Counter()
    for _ in range(200 if request.config.getoption("hypothesis_profile") == "long" else 4):
        shader = nirkit.optimize(SOURCES[name](rng), rng.choice(("", "default")))
        for changed in filter(None, [shader, *(mutant(shader, rng) for _ in range(12))]):
            # Optimized, the two sides no longer match line by line.
            status, tested = verdicts(shader, nirkit.optimize(changed, rng.choice(("", "default"))))
            assert not tested or tested.status != "differs", f"{tested.reason}\n{shader}\n{changed}"
            seen[status] += 1
    assert seen["differs"] and seen["proved"], seen

"""Testing a rule on edge values and random ones."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from functools import cache
from itertools import islice, product

from nirkit.core.analysis.range_arithmetic import exactly
from nirkit.core.numbers import pattern_of
from nirkit.core.ops.machine_math import SMALLEST_NORMAL, mask
from nirkit.core.rules.rule import Node, Rule, Sizes
from nirkit.semantics.proofs.cases import Case, inputs_of

_WANTED, _ATTEMPTS = 200, 3000  # cases that count, and tries to find them, at each choice of sizes


@cache
def edge_values(bits: int, is_float: bool) -> tuple[int, ...]:
    if not is_float:
        sign = 1 << bits - 1
        numbers = (0, 1, -1, 2, sign, sign - 1, sign + 1, -2, 3, 8, bits - 1, bits, 255, 1 << bits // 2)
        return tuple(dict.fromkeys(number & mask(bits) for number in numbers))
    plain = [pattern_of(x, bits) for x in (0.0, 1.0, math.inf, 2.0, 0.5, 1.5, 2.5, SMALLEST_NORMAL[bits])]
    neighbours = [1, plain[1] + 1, plain[2] - 1]  # the least denormal, the float after 1, and the largest
    signed = [pattern | sign for pattern in (*plain, *neighbours) for sign in (0, 1 << bits - 1)]
    return (pattern_of(math.nan, bits), *signed)


def random_value(rng: random.Random, bits: int, is_float: bool) -> int:
    """Evenly spread bits would seldom be small, a power of two or of ordinary magnitude."""
    match rng.randrange(4):
        case 0:
            return rng.choice(edge_values(bits, is_float))
        case 1:
            return rng.getrandbits(bits)
        case _ if is_float:
            return pattern_of(rng.uniform(-2, 2) * 2 ** rng.randint(-3, 6), bits)
        case 2:
            return 1 << rng.randrange(bits)
    return rng.choice((1, 1, -1)) * rng.getrandbits(rng.randint(1, bits)) & mask(bits)


def sample(rule: Rule, sizes: Sizes) -> Iterator[Case]:
    """Cases in which the rule promises something; the same ones on every run."""
    return islice((case for case in _attempts(rule, sizes) if case.counts), _WANTED)


def _attempts(rule: Rule, sizes: Sizes) -> Iterator[Case]:
    rng, inputs = random.Random(0), inputs_of(rule)
    floats = {n.term.name for side in (rule.pattern, rule.replacement) for n in side.walk() if n.base == "float"}
    variables = {name: node for name, node in inputs.items() if name == node.term.name}
    kinds = [(node.bits(sizes), name in floats) for name, node in variables.items()]
    edges = list(islice(product(*[edge_values(*kind) for kind in kinds]), _ATTEMPTS))
    rng.shuffle(edges)
    for attempt in range(_ATTEMPTS):
        corner = edges.pop() if edges and attempt % 2 else None
        values: dict[str, tuple[int, ...]] = {}
        for at, (name, node) in enumerate(variables.items()):
            first = corner[at] if corner else random_value(rng, *kinds[at])
            values[name] = (first, *[random_value(rng, *kinds[at]) for _ in range(node.width - 1)])
        for name, node in inputs.items():
            if name not in values:
                fact = name.rpartition(".")[2]
                values[name] = tuple(_fact(rng, node, sizes, fact, pattern) for pattern in values[node.term.name])
        yield Case(rule, sizes, values)


def _fact(rng: random.Random, variable: Node, sizes: Sizes, name: str, pattern: int) -> int:
    """Something true of this value, though not always the whole truth."""
    bits = variable.bits(sizes)
    known = exactly(bits, pattern)
    if variable.term.kind == "variable" and rng.randrange(2):
        known = known.union(exactly(bits, random_value(rng, bits, False)))
    fact: int = getattr(known, name)
    return fact & mask(bits)

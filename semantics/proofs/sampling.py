"""Testing a rule on edge values and random ones."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from functools import cache
from itertools import islice

from nirkit.core.analysis.range_arithmetic import exactly
from nirkit.core.numbers import pattern_of
from nirkit.core.ops.machine_math import SMALLEST_NORMAL, mask
from nirkit.semantics.proofs.cases import Components, RuleCase, unmet_condition
from nirkit.semantics.proofs.instance import Subterm
from nirkit.semantics.proofs.obligations import Obligations

_ATTEMPTS = 15  # tries for each case that is wanted, since not all count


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
    """Evenly spread bits would seldom be small, a run of ones or of ordinary magnitude."""
    match rng.randrange(4):
        case 0:
            return rng.choice(edge_values(bits, is_float))
        case 1:
            return rng.getrandbits(bits)
        case _ if is_float:
            return pattern_of(rng.uniform(-2, 2) * 2 ** rng.randint(-3, 6), bits)
        case 2:
            return mask(rng.choice((1, rng.randint(1, bits)))) << rng.randrange(bits) & mask(bits)
    return rng.choice((1, 1, -1)) * rng.getrandbits(rng.randint(1, bits)) & mask(bits)


def sample(obligations: Obligations, wanted: int) -> Iterator[RuleCase]:
    """Cases in which the rule promises something; the same ones on every run."""
    attempts = islice(_Sampler(obligations), wanted * _ATTEMPTS)
    return islice((case for case in attempts if case and case.counts), wanted)


class _Sampler:
    def __init__(self, obligations: Obligations) -> None:
        self.obligations, self.instance, self.rng = obligations, obligations.instance, random.Random(0)
        self.variables = [subterm for name, subterm in self.instance.inputs.items() if "." not in name]
        self.values: dict[str, Components] = {}
        self.is_tame = self.is_simple = False

    def __iter__(self) -> Iterator[RuleCase | None]:
        """None for each attempt that misses a condition. Then only the variables of that one are drawn again."""
        stale = self.variables
        while True:
            if stale is self.variables:
                self.values = {}
                # Where rounding may differ, most other values would show nothing.
                self.is_tame = self.instance.may_round_differently and self.rng.random() < 0.6
                self.is_simple = self.rng.random() < 0.4
            for subterm in stale:
                self.values[subterm.name] = tuple(self._draw(subterm) for _ in range(subterm.width))
            inputs = self.values | {name: self._fact(name) for name in self.instance.inputs if "." in name}
            unmet = unmet_condition(self.instance, inputs)
            yield None if unmet else RuleCase(self.obligations, inputs)
            names = {subterm.name.partition(".")[0] for subterm in unmet.subterms} if unmet else set()
            stale = [subterm for subterm in self.variables if subterm.name in names] or self.variables

    def _draw(self, subterm: Subterm) -> int:
        rng, bits, is_float = self.rng, subterm.bits, subterm in self.instance.float_inputs
        if subterm.name in self.instance.booleans:
            return rng.choice((0, mask(bits)))
        if rng.random() < 0.2:  # rules go wrong where values meet each other, or the rule's own numbers
            near = [each.pattern for each in self.instance.subterms if each.bits == bits and not (each.op or each.name)]
            near += [self.values[v.name][0] for v in self.variables if v.bits == bits and v.name in self.values]
            if near:
                return rng.choice(near) + (0 if self.is_tame else rng.choice((0, 0, 1, -1))) & mask(bits)
        if self.is_tame:
            small = rng.randint(-8, 8) / rng.choice((1, 2, 4)) if rng.randrange(3) else rng.uniform(-4, 4)
            return pattern_of(small if is_float else int(small), bits)
        if self.is_simple:  # many faults need several such values at once
            return rng.choice(edge_values(bits, is_float)[:7])
        return random_value(rng, bits, is_float)

    def _fact(self, name: str) -> Components:
        """Something true of a variable, though not always the whole truth."""
        variable, _, kind = name.partition(".")
        bits, facts = self.instance.inputs[variable].bits, []
        for pattern in self.values[variable]:
            known = exactly(bits, pattern)
            if variable not in self.instance.constants and self.rng.randrange(2):
                known = known.union(exactly(bits, random_value(self.rng, bits, False)))
            facts.append(getattr(known, kind) & mask(bits))
        return tuple(facts)

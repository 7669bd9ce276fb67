"""Running both sides of a rule on given values with the bit-exact evaluator, and judging what comes out."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from random import Random
from typing import TypeAlias

from nirkit.core.numbers import as_float, pattern_of
from nirkit.core.ops.evaluate import evaluate
from nirkit.semantics.proofs.instance import Instance, Picked, Side, Subterm
from nirkit.semantics.proofs.obligations import Obligations

Components: TypeAlias = tuple[int, ...]
Inputs: TypeAlias = Mapping[str, Components]  # by the names of an instance's inputs
HARMFUL = "on ordinary values"

# How far apart the sides of a rule that may round differently can be, as a share of the largest value on the way.
# Doubles get no less than singles, since Mesa's folder computes some of their functions in single precision.
_TOLERANCE = {16: 2.0**-6, 32: 2.0**-16, 64: 2.0**-16}
_APPROXIMATION = 2.0**-8  # Mesa's own sine is off by a thousandth
_SMALL = {16: 2.0**-7, 32: 2.0**-40, 64: 2.0**-40}  # products of smaller numbers may vanish
# Sums, products, quotients and roots of floats with so few digits, and so near to 1, are short only if they are exact.
_SHORT = {16: (4, 3), 32: (8, 7), 64: (8, 7)}
_LARGE = 2.0**10  # with larger inputs, an opcode such as flrp can lose every digit inside
_VARIANTS = 16


class _Evaluation(dict[Subterm, Components]):
    """Values, as they are wanted. `disturb` may change each, to show what another compiler or GPU could have got."""

    def __init__(self, inputs: Inputs, disturb: Callable[[Subterm, int], int] | None = None) -> None:
        self.inputs, self.disturb = inputs, disturb

    def __missing__(self, subterm: Subterm) -> Components:
        if subterm.undefined and self.holds(subterm.undefined[0]):
            value = self[subterm.undefined[1]]
        elif subterm.op:
            sources = [self.read(source) for source in subterm.sources]
            value = evaluate(subterm.op, subterm.operand_bits, sources, subterm.width, subterm.controls) or ()
        else:
            value = self.inputs[subterm.name] if subterm.name else (subterm.pattern,)
        self[subterm] = tuple([self.disturb(subterm, each) for each in value]) if self.disturb else value
        return self[subterm]

    def read(self, picked: Picked) -> Components:
        value = self[picked.subterm]
        return tuple([value[channel] for channel in picked.channels])

    def holds(self, boolean: Picked) -> bool:
        return all(self.read(boolean))

    def floats(self, subterms: Iterable[Subterm]) -> list[tuple[float, int]]:
        return [(as_float(pattern, each.bits), each.bits) for each in subterms for pattern in self[each]]


def unmet_condition(instance: Instance, inputs: Inputs) -> Side | None:
    values = _Evaluation(inputs)
    return next((condition for condition in instance.conditions if not values.holds(condition.result)), None)


class RuleCase:
    """A rule at one choice of sizes, on one choice of values that meet its conditions."""

    def __init__(self, obligations: Obligations, inputs: Inputs) -> None:
        self.obligations, self.instance, self.inputs = obligations, obligations.instance, inputs
        self._values = _Evaluation(inputs)
        self.holds = self._values.holds
        self.before, self.after = map(self._values.read, (self.instance.before.result, self.instance.after.result))
        self.is_identical = not self.holds(obligations.differs)
        self._may_be_rounded = self.instance.may_round_differently and not self._is_exact()

    def _is_exact(self) -> bool:
        """Whether it is sure that nothing on the way was rounded."""
        has_unknown = any(each.is_approximate and not each.primitives for each in self.instance.subterms)
        return not has_unknown and all(_is_short(*each) for each in self._values.floats(self.instance.floats))

    @property
    def counts(self) -> bool:
        """Whether the rule promises anything here."""
        if self.holds(self.obligations.is_excused):
            return False
        if self.instance.may_round_differently and self.holds(self.obligations.meets_lost):
            return False
        return self.is_identical or (self._is_moderate() if self._may_be_rounded else not self._shows_a_nan())

    def _is_moderate(self) -> bool:
        """Whether rounding can have moved each float only a little, and no float is read as bits."""
        floats = self._values.floats(self.instance.floats)
        small = max(_SMALL[bits] for _, bits in floats)
        inputs = self._values.floats(each for each in self.instance.floats if each.name)
        return (
            all(x == 0 or small <= abs(x) < math.inf for x, _ in floats)
            and all(abs(x) <= _LARGE for x, _ in inputs)
            and next(self._floats_read_as_bits(), None) is None
        )

    def _shows_a_nan(self) -> bool:
        """Whether the bits of a NaN are read as an integer. No opcode promises which NaN it gives."""
        return any(math.isnan(x) for x, _ in self._values.floats(self._floats_read_as_bits()))

    def _floats_read_as_bits(self) -> Iterator[Subterm]:
        for each in self.instance.subterms:
            if each.op and not each.op.is_move and not each.op.selection:
                for kind, (source, _) in zip(each.op.inputs, each.sources):
                    if "float_to_bits" in each.primitives if kind.base == "float" else source.gives_float:
                        yield source

    @cached_property
    def fault(self) -> str:
        """What sort of difference there is, beyond what the rule may change. Empty if none."""
        obligations, instance = self.obligations, self.instance
        gains_freedom = self.holds(obligations.wraps) or self.holds(obligations.frees_float)
        if not gains_freedom:
            if self.is_identical or self._can_agree(rounds=self._may_be_rounded):
                return ""
            if not self.holds(obligations.differs_beyond_zeros):
                return "the sign of a zero"
        if self.holds(obligations.is_extreme) or (instance.before.floats and self.holds(obligations.frees_float)):
            floats = self._values.floats(each for each in instance.before.floats if each.op or each.name)
            if any(math.isinf(x) for x, _ in floats):
                return "on an infinity"
            return "on a NaN" if any(math.isnan(x) for x, _ in floats) else "on a huge or tiny float"
        if self.holds(obligations.is_shadowed):
            return "in a vector only: an earlier rule takes the same constant in all components"
        rounds = any(each.may_round for each in instance.subterms) and not self._is_exact()
        return "in rounding" if rounds and not gains_freedom and self._can_agree(rounds=True) else HARMFUL

    def _can_agree(self, *, rounds: bool) -> bool:
        """Whether other rounding, or other signs of zeros on the way, could explain the difference."""
        if not rounds and "sz" not in self.instance.rule.loses:
            return False
        variants = [self._variant(seed, rounds=rounds) for seed in range(_VARIANTS)]
        befores, afters = zip((self.before, self.after), *variants)
        if rounds:
            return all(map(self._overlap, zip(*befores), zip(*afters)))
        return all(after in before for before, after in zip(zip(*befores), self.after))

    def _overlap(self, befores: Components, afters: Components) -> bool:
        if not self.instance.is_float:  # it could be rounding, unless no change moves either side
            return len({*befores}) > 1 or len({*afters}) > 1 or befores == afters
        xs, ys = ([as_float(pattern, self.instance.bits) for pattern in side] for side in (befores, afters))
        if not all(map(math.isfinite, (*xs, *ys))):
            return math.isfinite(xs[0]) == math.isfinite(ys[0])
        floats = self._values.floats(self.instance.floats)
        share = max(
            _APPROXIMATION * any(each.is_approximate for each in self.instance.subterms),
            *(_TOLERANCE[bits] for _, bits in floats),
        )
        return max(min(xs) - max(ys), min(ys) - max(xs)) <= share * max(abs(x) for x, _ in floats)

    def _variant(self, seed: int, *, rounds: bool) -> tuple[Components, Components]:
        """With zeros of the other sign, and results that are rounded another way."""
        rng, instance = Random(seed), self.instance

        def varied(subterm: Subterm, pattern: int) -> int:
            if subterm not in instance.floats:
                return pattern
            number = as_float(pattern, subterm.bits)
            if number == 0:
                return pattern ^ rng.getrandbits(1) << subterm.bits - 1
            if rounds and (subterm.may_round or (subterm.name and not instance.is_float)):
                share = max(_TOLERANCE[each.bits] for each in instance.floats) / 8
                return pattern_of(number * (1 + rng.choice((-1, 1)) * share), subterm.bits)
            return pattern

        values = _Evaluation(self.inputs, varied)
        return values.read(instance.before.result), values.read(instance.after.result)


def _is_short(number: float, bits: int) -> bool:
    if number == 0 or not math.isfinite(number):
        return True
    (digits, reach), (fraction, exponent) = _SHORT[bits], math.frexp(number)
    return (fraction * 2**digits).is_integer() and -reach < exponent <= reach + 1

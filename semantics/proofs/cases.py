"""Running both sides of a rule on given values with the bit-exact evaluator, and judging what comes out."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from random import Random
from typing import TypeAlias

from nirkit.core.numbers import as_float, as_signed, pattern_of
from nirkit.core.ops.evaluate import evaluate, is_undefined
from nirkit.semantics.proofs.instance import Instance, Operand, Side, Step

Value: TypeAlias = tuple[int, ...]
Inputs: TypeAlias = Mapping[str, Value]  # by the names of an instance's inputs

# How far apart the sides of a rule that may round differently can be, as a share of the largest value on the way.
# Doubles get no less than singles, since Mesa's folder computes some of their functions in single precision.
_TOLERANCE = {16: 2.0**-6, 32: 2.0**-16, 64: 2.0**-16}
_APPROXIMATION = 2.0**-8  # Mesa's own sine is off by a thousandth
_SMALL = {16: 2.0**-7, 32: 2.0**-40, 64: 2.0**-40}  # products of smaller numbers may vanish
# Sums, products, quotients and roots of floats with so few digits, and so near to 1, are short only if they are exact.
_SHORT = {16: (4, 3), 32: (8, 7), 64: (8, 7)}
_LARGE = 2.0**10  # with larger inputs, an opcode such as flrp can lose every digit inside
_VARIANTS = 16


class _Run:
    """Values of steps. `disturb` may change each, to show what another compiler or GPU could have got."""

    def __init__(
        self, instance: Instance, inputs: Inputs, disturb: Callable[[Step, Value], Value] | None = None
    ) -> None:
        self.controls, self.inputs, self.disturb = instance.rule.controls, inputs, disturb
        self.values: dict[Step, Value] = {}
        self.undefined: set[Step] = set()  # by its own sources
        self.tainted: set[Step] = set()  # computed from something undefined
        self.wrapped: set[Step] = set()  # although flagged not to

    def result(self, side: Side) -> Value:
        for step in side.steps:
            if step not in self.values:
                value = self._apply(step) if step.op else self.inputs[step.name] if step.name else (step.pattern,)
                self.values[step] = self.disturb(step, value) if self.disturb else value
        return self.read(side.result)

    def read(self, operand: Operand) -> Value:
        value = self.values[operand.step]
        return tuple([value[channel] for channel in operand.channels])

    def floats(self, steps: Iterable[Step]) -> list[tuple[float, int]]:
        return [(as_float(pattern, step.bits), step.bits) for step in steps for pattern in self.values[step]]

    def _apply(self, step: Step) -> Value:
        op, bits, sources = step.op, step.operand_bits, [self.read(source) for source in step.sources]
        assert op and op.fold
        value = evaluate(op, bits, sources, step.width, self.controls)
        assert value is not None
        for flag in step.wrap_flags:
            for patterns in zip(*sources, value):
                *operands, result = (as_signed(each, bits) if flag == "nsw" else each for each in patterns)
                self.wrapped |= {step} if op.fold(*operands) != result else set()
        if op.undefined and is_undefined(op, bits, sources, self.controls):
            self.undefined.add(step)
        if self.undefined:
            read = step.sources
            if op.is_boolean_select and step.width == 1:
                read = (read[0], read[1 if sources[0][0] else 2])
            if step in self.undefined or any(source.step in self.tainted for source in read):
                self.tainted.add(step)
        return value


def unmet_condition(instance: Instance, inputs: Inputs) -> Side | None:
    run = _Run(instance, inputs)
    return next((condition for condition in instance.conditions if not all(run.result(condition))), None)


class Case:
    """A rule at one choice of sizes, on one choice of values that meet its conditions."""

    def __init__(self, instance: Instance, inputs: Inputs) -> None:
        self.instance, self.inputs, self.loses = instance, inputs, instance.rule.loses
        self._run = _Run(instance, inputs)
        self.before, self.after = self._run.result(instance.before), self._run.result(instance.after)
        self._may_be_rounded = instance.may_round_differently and not self._is_exact()

    def _is_exact(self) -> bool:
        """Whether it is sure that nothing on the way was rounded."""
        floats = self._run.floats(self.instance.floats)
        return not self.instance.has_unknown_floats and all(_is_short(*each) for each in floats)

    @property
    def counts(self) -> bool:
        """Whether the rule promises anything here."""
        instance, run = self.instance, self._run
        if instance.before.result.step in run.tainted or not run.wrapped.isdisjoint(instance.before.steps):
            return False
        lost = [test for loss, test in (("nan", math.isnan), ("inf", math.isinf)) if loss in self.loses]
        steps = instance.floats if instance.may_round_differently else instance.before.floats
        if lost and any(test(x) for x, _ in run.floats(steps) for test in lost):
            return False
        return self.is_identical or (self._is_ordinary() if self._may_be_rounded else not self._shows_a_nan())

    def _is_ordinary(self) -> bool:
        """Whether rounding can have moved each float only a little, and no float is read as bits."""
        instance, floats = self.instance, self._run.floats(self.instance.floats)
        small = max(_SMALL[bits] for _, bits in floats)
        inputs = self._run.floats(step for step in instance.floats if step.name)
        return (
            all(x == 0 or small <= abs(x) < math.inf for x, _ in floats)
            and all(abs(x) <= _LARGE for x, _ in inputs)
            and next(self._floats_read_as_bits(), None) is None
        )

    def _shows_a_nan(self) -> bool:
        """Whether the bits of a NaN are read as an integer. No opcode promises which NaN it gives."""
        return any(math.isnan(x) for x, _ in self._run.floats(self._floats_read_as_bits()))

    def _floats_read_as_bits(self) -> Iterator[Step]:
        for step in self.instance.steps:
            if step.op and not step.op.is_move and not step.op.selection:
                for kind, (source, _) in zip(step.op.inputs, step.sources):
                    if "float_to_bits" in step.primitives if kind.base == "float" else source.gives_float:
                        yield source

    @property
    def is_undefined(self) -> bool:
        """Whether the replacement is. The evaluator's result for it may still be the right one."""
        return self.instance.after.result.step in self._run.tainted

    @property
    def is_identical(self) -> bool:
        return all(map(self._same, self.before, self.after))

    @property
    def agrees(self) -> bool:
        """Whether the sides differ in no more than the rule may change."""
        if self._run.wrapped:
            return False
        if self.is_identical:
            return True
        if not self._may_be_rounded and "sz" not in self.loses:
            return False
        befores, afters = zip((self.before, self.after), *map(self._variant, range(_VARIANTS)))
        if self._may_be_rounded:
            return all(map(self._overlap, zip(*befores), zip(*afters)))
        return all(any(self._same(each, after) for each in before) for before, after in zip(zip(*befores), self.after))

    def _same(self, before: int, after: int) -> bool:
        if before == after or not self.instance.is_float:
            return before == after
        x, y = (as_float(pattern, self.instance.bits) for pattern in (before, after))
        return (math.isnan(x) and math.isnan(y)) or ("sz" in self.loses and x == y)

    def _overlap(self, befores: Value, afters: Value) -> bool:
        if not self.instance.is_float:  # it could be rounding, unless no change moves either side
            return len({*befores}) > 1 or len({*afters}) > 1 or befores == afters
        xs, ys = ([as_float(pattern, self.instance.bits) for pattern in side] for side in (befores, afters))
        if not all(map(math.isfinite, (*xs, *ys))):
            return True
        floats = self._run.floats(self.instance.floats)
        share = max(
            _APPROXIMATION * any(step.is_approximate for step in self.instance.steps),
            *(_TOLERANCE[bits] for _, bits in floats),
        )
        return max(min(xs) - max(ys), min(ys) - max(xs)) <= share * max(abs(x) for x, _ in floats)

    def _variant(self, seed: int) -> tuple[Value, Value]:
        rng = Random(seed)
        run = _Run(self.instance, self.inputs, lambda step, value: tuple([self._varied(rng, step, x) for x in value]))
        return run.result(self.instance.before), run.result(self.instance.after)

    def _varied(self, rng: Random, step: Step, pattern: int) -> int:
        """A zero of the other sign, or a result that is rounded another way."""
        if step not in self.instance.floats:
            return pattern
        number = as_float(pattern, step.bits)
        if number == 0:
            return pattern ^ rng.getrandbits(1) << step.bits - 1
        if self._may_be_rounded and (step.may_round or (step.name and not self.instance.is_float)):
            share = max(_TOLERANCE[each.bits] for each in self.instance.floats) / 8
            return pattern_of(number * (1 + rng.choice((-1, 1)) * share), step.bits)
        return pattern

    def __str__(self) -> str:
        instance = self.instance
        lines = [f"{name} = {self.spell(name)}" for name in instance.inputs]
        before, after = (_spell(value, instance.bits, instance.is_float) for value in (self.before, self.after))
        if self._run.wrapped:
            after += ", but wraps where it is flagged not to"
        elif self.is_undefined:
            after = f"an undefined value, which Mesa folds to {after}"
        return "\n".join([*lines, f"the pattern gives {before}", f"the replacement gives {after}"])

    def spell(self, name: str) -> str:
        step = self.instance.inputs[name]
        return _spell(self.inputs[name], step.bits, step in self.instance.float_inputs)


def _is_short(number: float, bits: int) -> bool:
    if number == 0 or not math.isfinite(number):
        return True
    (digits, reach), (fraction, exponent) = _SHORT[bits], math.frexp(number)
    return (fraction * 2**digits).is_integer() and -reach < exponent <= reach + 1


def _spell(value: Value, bits: int, is_float: bool) -> str:
    if bits == 1:
        return ", ".join("true" if pattern else "false" for pattern in value)
    read = as_float if is_float else as_signed
    return ", ".join(f"{read(pattern, bits)} ({pattern:#0{bits // 4 + 2}x})" for pattern in value) + f" at {bits} bits"

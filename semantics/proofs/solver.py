"""Asking Z3 for values on which a rule is wrong."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import product
from typing import Literal, TypeAlias

import z3

from nirkit.semantics.proofs.cases import Inputs
from nirkit.semantics.proofs.instance import Instance, Operand, Side, Step
from nirkit.semantics.symbolic.alu import Expr, alu_terms, as_bits, as_float

_FACTS: dict[str, Callable[[Expr, Expr], Expr]] = {
    "zeros": lambda fact, value: fact & value == 0,
    "ones": lambda fact, value: fact & ~value == 0,
    "low": z3.ULE,
    "high": z3.UGE,
    "signed_low": lambda fact, value: fact <= value,
    "signed_high": lambda fact, value: fact >= value,
}
_SHIFTS = frozenset({"<<", ">>"})
_PRODUCTS = frozenset({"*", "quotient", "remainder", "modulo"})
_LONGEST_WAIT = 10_000  # milliseconds for each unit of effort, for the parts of Z3 that do not count their steps
_STEPS = 1_200_000  # for each unit of effort
# Z3's usual solver settles the easy questions at once. For the rest, one circuit of gates is several times quicker.
_SHARE_OF_USUAL = 20
_TO_GATES = ("simplify", "fpa2bv", "propagate-values", "simplify", "ackermannize_bv", "bit-blast", "aig", "sat")
_Split: TypeAlias = tuple[tuple[Expr, Expr], ...]  # what to put in place of some inputs


def is_costly(step: Step) -> bool:
    """Many rules only move such steps about. Hiding what they compute spares the solver their circuits."""
    return step.may_round or not _PRODUCTS.isdisjoint(step.primitives)


class _Terms:
    """The steps as Z3's terms. This mirrors the run in `cases`, which confirms each counterexample."""

    def __init__(self, instance: Instance, *, hide: bool) -> None:
        self.controls = instance.rule.controls
        self.hidden = {step.op.name for step in instance.before.steps if hide and step.op and is_costly(step)}
        self.inputs = {
            name: [z3.BitVec(f"{name}.{at}", step.bits) for at in range(step.width)]
            for name, step in instance.inputs.items()
        }
        self.values: dict[Step, list[Expr]] = {step: self.inputs[name] for name, step in instance.inputs.items()}
        self.taints: dict[Step, Expr] = {}  # when it is computed from something undefined
        self.wraps: dict[Step, Expr] = {}
        self.axioms: list[Expr] = []

    def result(self, side: Side) -> list[Expr]:
        for step in side.steps:
            if step not in self.values:
                self.values[step] = self._apply(step) if step.op else [z3.BitVecVal(step.pattern, step.bits)]
        return self._read(side.result)

    def _read(self, operand: Operand) -> list[Expr]:
        return [self.values[operand.step][channel] for channel in operand.channels]

    def _apply(self, step: Step) -> list[Expr]:
        op, bits, sources = step.op, step.operand_bits, [self._read(source) for source in step.sources]
        assert op
        value, undefined, is_modelled = alu_terms(
            op, bits, sources, step.width, self.controls, opaque=op.name in self.hidden
        )
        if op.commutative and not is_modelled:
            swapped = alu_terms(
                op, bits, [sources[1], sources[0], *sources[2:]], step.width, self.controls, opaque=True
            )
            self.axioms += [one == other for one, other in zip(value, swapped.value)]
        wraps = []
        for flag, patterns in product(step.wrap_flags, zip(*sources, value)):
            *operands, result = ((z3.SignExt if flag == "nsw" else z3.ZeroExt)(bits, as_bits(x)) for x in patterns)
            assert op.fold
            wraps.append(op.fold(*operands) != result)
        if wraps:
            self.wraps[step] = z3.Or(wraps)
        inherited = [self.taints.get(source.step, False) for source in step.sources]
        if op.is_boolean_select and step.width == 1 and any(each is not False for each in inherited):
            inherited[1:] = [z3.If(as_bits(sources[0][0]) != 0, *inherited[1:])]
        taints = [each for each in (*inherited, *undefined) if each is not False and not z3.is_false(each)]
        if taints:
            self.taints[step] = z3.Or(taints)
        for at, condition in enumerate(undefined):
            if not z3.is_false(condition):
                value[at] = z3.If(
                    condition, z3.Const(f"undefined {len(self.values)}.{at}", value[at].sort()), value[at]
                )
        return value


class Solver:
    """Each rule has a context of its own, so that its outcome does not depend on the rules before it.

    `effort` bounds each question in Z3's own steps which, unlike seconds, are the same on every machine.
    """

    def __init__(self, effort: int) -> None:
        self.effort = effort
        self._context = z3.Context()

    def refute(self, instance: Instance, *, hide: bool = False) -> Inputs | Literal["holds", "unknown"]:
        """Inputs that look like a counterexample. Where a step is hidden or has no meaning, they may not be."""
        terms = _Terms(instance, hide=hide)
        wrong = _wrong(instance, terms).translate(self._context)
        for split in self._splits(instance, terms):
            pairs = [(x.translate(self._context), value.translate(self._context)) for x, value in split]
            question = z3.simplify(z3.substitute(wrong, *pairs))
            if z3.is_false(question):
                continue
            found = self._solve(question)
            if isinstance(found, z3.ModelRef):
                return {name: tuple(self._read(found, x, split) for x in xs) for name, xs in terms.inputs.items()}
            if found == "unknown":
                return "unknown"
        return "holds"

    def _solve(self, question: Expr) -> z3.ModelRef | Literal["never", "unknown"]:
        usual, on_gates = z3.SimpleSolver(self._context), z3.Then(*_TO_GATES, ctx=self._context).solver()
        for solver, steps in ((usual, _STEPS // _SHARE_OF_USUAL), (on_gates, _STEPS)):
            solver.set(rlimit=steps * self.effort, timeout=_LONGEST_WAIT * self.effort)
            solver.add(question)
            if (outcome := solver.check()) != z3.unknown:
                return solver.model() if outcome == z3.sat else "never"
        return "unknown"

    def _read(self, found: z3.ModelRef, variable: Expr, split: _Split) -> int:
        value = z3.substitute(variable, *split).translate(self._context)
        return int(found.eval(value, model_completion=True).as_long())

    def _splits(self, instance: Instance, terms: _Terms) -> Iterator[_Split]:
        """Cases that cover all inputs. A selection, shift or division by something fixed is far easier to reason on."""
        booleans = [x for value in terms.inputs.values() for x in value if x.size() == 1][:2]
        splits = [[(x, z3.BitVecVal(bit, 1)) for bit in (0, 1)] for x in booleans]
        last = [(step, step.sources[-1].step) for step in instance.before.steps if len(step.sources) == 2]
        named = [(step, source) for step, source in last if source.name and step.bits > 8]
        counts = {source: step.bits for step, source in named if step.primitives & _SHIFTS and not is_costly(step)}
        factors = [terms.values[source][0] for step, source in named if step.primitives & _PRODUCTS]
        if len(counts) == 1:
            ((source, bits),) = counts.items()
            x, low = terms.values[source][0], (bits - 1).bit_length()
            splits.append([(x, z3.Concat(z3.Extract(x.size() - 1, low, x), z3.BitVecVal(n, low))) for n in range(bits)])
        elif factors and instance.conditions:
            x = factors[0]
            powers = [z3.BitVecVal(sign << n, x.size()) for sign in (1, -1) for n in range(x.size())]
            other = z3.And(*_conditions(instance, terms), *[x != power for power in powers])
            if self._solve(other.translate(self._context)) == "never":
                splits.append([(x, power) for power in powers])
        return product(*splits)


def _conditions(instance: Instance, terms: _Terms) -> list[Expr]:
    return [holds == 1 for condition in instance.conditions for holds in terms.result(condition)]


def _wrong(instance: Instance, terms: _Terms) -> Expr:
    """The rule promises something, and does not keep to it."""
    before, after, loses = terms.result(instance.before), terms.result(instance.after), instance.rule.loses
    given = [*_conditions(instance, terms), *terms.axioms, z3.Not(terms.taints.get(instance.before.result.step, False))]
    given += [z3.Not(wraps) for step, wraps in terms.wraps.items() if step in instance.before.steps]
    for name, values in terms.inputs.items():
        variable, _, kind = name.partition(".")
        given += [z3.Or(x == 0, x == -1) for x in values if name in instance.booleans]
        for fact, value in zip(values, terms.inputs[variable]) if kind else ():
            is_exact = variable in instance.constants
            given.append(fact == (~value if kind == "zeros" else value) if is_exact else _FACTS[kind](fact, value))
    for loss, test in (("nan", z3.fpIsNaN), ("inf", z3.fpIsInf)):
        if loss in loses:
            given += [z3.Not(test(as_float(x))) for step in instance.before.floats for x in terms.values[step]]
    differs = [_differ(instance, one, other) for one, other in zip(before, after)]
    return z3.And(*given, z3.Or(*differs, *terms.wraps.values()))


def _differ(instance: Instance, before: Expr, after: Expr) -> Expr:
    if not instance.is_float:
        return as_bits(before) != as_bits(after)
    before, after = as_float(before), as_float(after)
    differ = z3.Not(before == after)  # as values: NaN is itself, and the zeros are not each other
    return z3.And(differ, z3.fpNEQ(before, after)) if "sz" in instance.rule.loses else differ

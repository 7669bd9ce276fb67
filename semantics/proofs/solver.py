"""Asking Z3 for values on which something holds of a rule."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import Literal, TypeAlias

import z3

from nirkit.semantics.proofs.cases import Inputs
from nirkit.semantics.proofs.instance import Instance, Picked, Subterm
from nirkit.semantics.symbolic.alu import Expr, alu_terms, as_bits, as_float
from nirkit.semantics.symbolic.checking import check, new_context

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
_STEPS = 1_200_000  # for each unit of effort
# Z3's usual solver settles the easy questions at once. For the rest, one circuit of gates is several times quicker.
_SHARE_OF_USUAL = 20
_TO_GATES = ("simplify", "fpa2bv", "propagate-values", "simplify", "ackermannize_bv", "bit-blast", "aig", "sat")
_Split: TypeAlias = tuple[tuple[Expr, Expr], ...]  # what to put in place of some inputs


def is_costly(subterm: Subterm) -> bool:
    """Many rules only move such subterms about. Hiding what they compute spares the solver their circuits."""
    return subterm.may_round or not _PRODUCTS.isdisjoint(subterm.primitives)


class _Formulas(dict[Subterm, list[Expr]]):
    """Subterms as Z3's terms, as they are wanted."""

    def __init__(self, instance: Instance, context: z3.Context, *, hide: bool) -> None:
        self.context = context
        self.hidden = {each.op for each in instance.before.subterms if hide and is_costly(each)}
        self.inputs = {
            name: [z3.BitVec(f"{name}.{at}", each.bits, context) for at in range(each.width)]
            for name, each in instance.inputs.items()
        }
        self.given = [*self._facts(instance)]
        self.given += [holds for condition in instance.conditions for holds in self.holds(condition.result)]

    def _facts(self, instance: Instance) -> Iterator[Expr]:
        for name, values in self.inputs.items():
            variable, _, kind = name.partition(".")
            if name in instance.booleans:
                yield from (z3.Or(x == 0, x == -1) for x in values)
            if kind:
                for fact, value in zip(values, self.inputs[variable]):
                    is_exact = variable in instance.constants
                    yield fact == (~value if kind == "zeros" else value) if is_exact else _FACTS[kind](fact, value)

    def __missing__(self, subterm: Subterm) -> list[Expr]:
        op, bits, sources = subterm.op, subterm.operand_bits, [self.read(source) for source in subterm.sources]
        if op is None:
            return self.inputs.get(subterm.name) or [z3.BitVecVal(subterm.pattern, subterm.bits, self.context)]
        terms = partial(alu_terms, op, bits, components=subterm.width, controls=subterm.controls)
        value, _, is_modelled = terms(sources, opaque=op in self.hidden)
        if op.commutative and not is_modelled:
            swapped = terms([sources[1], sources[0], *sources[2:]], opaque=True)
            self.given += [one == other for one, other in zip(value, swapped.value)]
        if subterm.undefined:
            (when,), convert = self.holds(subterm.undefined[0]), as_float if subterm.gives_float else as_bits
            value = [z3.If(when, convert(x), convert(y)) for x, y in zip(self[subterm.undefined[1]], value)]
        return self.setdefault(subterm, value)

    def read(self, picked: Picked) -> list[Expr]:
        return [self[picked.subterm][channel] for channel in picked.channels]

    def holds(self, booleans: Picked) -> list[Expr]:
        return [each == 1 for each in self.read(booleans)]


class RuleSolver:
    """Each rule has a context of its own, so that its outcome does not depend on the rules before it.

    `effort` bounds each question in Z3's own steps which, unlike seconds, are the same on every machine.
    """

    def __init__(self, effort: int) -> None:
        self.effort = effort
        self._context = new_context()

    def find(
        self, instance: Instance, some: Sequence[Picked], none: Sequence[Picked], *, hide: bool = False
    ) -> Inputs | Literal["never", "unknown"]:
        """Inputs on which one of `some` holds, and `none` of the others. Where an opcode is unknown, they may not."""
        if all(each == instance.constant(0, 1) for each in some):
            return "never"
        formulas = _Formulas(instance, self._context, hide=hide)
        wanted, unwanted = (z3.Or([x for each in group for x in formulas.holds(each)]) for group in (some, none))
        whole = z3.And(*formulas.given, wanted, z3.Not(unwanted))
        for split in self._splits(instance, formulas):
            question = z3.simplify(z3.substitute(whole, *split))
            found = "never" if z3.is_false(question) else self._solve(question)
            if isinstance(found, z3.ModelRef):
                return {name: tuple(_read(found, x, split) for x in xs) for name, xs in formulas.inputs.items()}
            if found == "unknown":
                return "unknown"
        return "never"

    def _solve(self, question: Expr) -> z3.ModelRef | Literal["never", "unknown"]:
        usual, on_gates = z3.SimpleSolver(self._context), z3.Then(*_TO_GATES, ctx=self._context).solver()
        for solver, steps in ((usual, _STEPS // _SHARE_OF_USUAL), (on_gates, _STEPS)):
            solver.set(rlimit=steps * self.effort)
            solver.add(question)
            if (outcome := check(solver)) != z3.unknown:
                return solver.model() if outcome == z3.sat else "never"
        return "unknown"

    def _splits(self, instance: Instance, formulas: _Formulas) -> Iterator[_Split]:
        """Cases that cover all inputs. A selection, shift or division by something fixed is far easier to reason on."""
        context = self._context
        booleans = [x for value in formulas.inputs.values() for x in value if x.size() == 1][:2]
        splits = [[(x, z3.BitVecVal(bit, 1, context)) for bit in (0, 1)] for x in booleans]
        last = [(each, each.sources[-1].subterm) for each in instance.before.subterms if len(each.sources) == 2]
        named = [(each, source) for each, source in last if source.name and each.bits > 8]
        counts = {source: each.bits for each, source in named if each.primitives & _SHIFTS and not is_costly(each)}
        factors = [formulas[source][0] for each, source in named if each.primitives & _PRODUCTS]
        if len(counts) == 1:
            ((source, bits),) = counts.items()
            x, low = formulas[source][0], (bits - 1).bit_length()
            high = z3.Extract(x.size() - 1, low, x)
            splits.append([(x, z3.Concat(high, z3.BitVecVal(n, low, context))) for n in range(bits)])
        elif factors and instance.conditions:
            x = factors[0]
            powers = [z3.BitVecVal(sign << n, x.size(), context) for sign in (1, -1) for n in range(x.size())]
            conditions = [holds for condition in instance.conditions for holds in formulas.holds(condition.result)]
            if self._solve(z3.And(*conditions, *[x != power for power in powers])) == "never":
                splits.append([(x, power) for power in powers])
        return product(*splits)


def _read(found: z3.ModelRef, variable: Expr, split: _Split) -> int:
    return int(found.eval(z3.substitute(variable, *split), model_completion=True).as_long())

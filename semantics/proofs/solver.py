"""Asking Z3 for values on which a rule is wrong."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from itertools import product
from typing import Literal, TypeAlias

import z3

from nirkit.core.rules.rule import Node, Rule, Sizes
from nirkit.semantics.proofs.cases import WRAPPING, Inputs, inputs_of
from nirkit.semantics.symbolic.alu import Expr, alu_terms, as_bits, as_float

_FACTS: dict[str, Callable[[Expr, Expr], Expr]] = {
    "zeros": lambda fact, value: fact & value == 0,
    "ones": lambda fact, value: fact & ~value == 0,
    "low": z3.ULE,
    "high": z3.UGE,
    "signed_low": lambda fact, value: fact <= value,
    "signed_high": lambda fact, value: fact >= value,
}
_SHIFTS = frozenset({"ishl", "ishr", "ushr", "urol", "uror"})
_PRODUCTS = frozenset({"imul", "udiv", "idiv", "umod", "imod", "irem"})
_Case: TypeAlias = tuple[tuple[Expr, Expr], ...]  # what to put in place of some inputs


class _Side:
    """An expression as a formula. This mirrors the one in `cases`, which confirms each counterexample."""

    def __init__(self, root: Node, sizes: Sizes, inputs: dict[str, list[Expr]], opaque: Collection[str]) -> None:
        self.sizes, self.inputs, self.opaque = sizes, inputs, opaque
        self.floats: list[Expr] = []
        self.wraps: list[Expr] = []
        self.value, self.undefined = self._translate(root)

    def _translate(self, node: Node) -> tuple[list[Expr], list[Expr]]:
        """The components, and conditions of which any makes them undefined."""
        term, bits = node.term, node.bits(self.sizes)
        undefined: list[Expr] = []
        if term.kind == "apply":
            value, undefined = self._apply(node)
        elif term.kind == "number":
            value = [z3.BitVecVal(node.pattern(bits), bits)]
        elif term.kind == "fact" and term.name == "bits":
            value = [z3.BitVecVal(node.arguments[0].bits(self.sizes), bits)]
        else:
            value = self.inputs[str(term)]
        if node.base == "float" or node.is_float:
            self.floats += value
        return value * ((node.width or 1) // len(value)), undefined

    def _apply(self, node: Node) -> tuple[list[Expr], list[Expr]]:
        op, bits = node.term.opcode.at(node.bits(self.sizes)), node.operand_bits(self.sizes)
        sources, inherited = zip(*map(self._translate, node.arguments))
        undefined = [condition for conditions in inherited for condition in conditions]
        if op.name == "bcsel" and undefined:
            undefined = [*inherited[0], z3.If(sources[0][0] == 1, z3.Or(inherited[1]), z3.Or(inherited[2]))]
        value = []
        for at in range(1 if op.output.components else node.width or 1):
            parts = [source if kind.components else [source[at]] for kind, source in zip(op.inputs, sources)]
            result, conditions, _ = alu_terms(op, bits, parts, opaque=node.term.name in self.opaque)
            value += result
            undefined += [condition for condition in conditions if not z3.is_false(condition)]
            for flag in node.term.flags or ():
                extend = z3.SignExt if flag == "nsw" else z3.ZeroExt
                a, b, wrapped = (extend(bits, as_bits(x[0])) for x in (*parts, result))
                self.wraps.append(WRAPPING[op.name](a, b) != wrapped)
        return value, undefined


class Solver:
    """Each rule has a context of its own, so that its outcome does not depend on the rules before it.

    `effort` bounds each question in Z3's own steps which, unlike seconds, are the same on every machine.
    """

    def __init__(self, rule: Rule, effort: int) -> None:
        self.rule, self.effort = rule, effort
        self._context = z3.Context()

    def refute(self, sizes: Sizes, opaque: Collection[str] = ()) -> Inputs | Literal["holds", "unknown"]:
        """Inputs that look like a counterexample. Where an opcode is opaque or has no model, they may not be."""
        inputs = {
            name: [z3.BitVec(f"{name}.{at}", node.bits(sizes)) for at in range(node.width or 1)]
            for name, node in inputs_of(self.rule).items()
        }
        wrong = self._wrong(sizes, inputs, opaque).translate(self._context)
        for case in self._cases(sizes, inputs):
            pairs = [(x.translate(self._context), value.translate(self._context)) for x, value in case]
            question = z3.simplify(z3.substitute(wrong, *pairs))
            if z3.is_false(question):
                continue
            solver = z3.SimpleSolver(self._context)
            solver.set(rlimit=self.effort)
            solver.add(question)
            outcome = solver.check()
            if outcome == z3.sat:
                found = solver.model()
                return {name: tuple(self._read(found, x, case) for x in value) for name, value in inputs.items()}
            if outcome != z3.unsat:
                return "unknown"
        return "holds"

    def _read(self, found: z3.ModelRef, variable: Expr, case: _Case) -> int:
        value = z3.substitute(variable, *case).translate(self._context)
        return int(found.eval(value, model_completion=True).as_long())

    def _cases(self, sizes: Sizes, inputs: dict[str, list[Expr]]) -> Iterator[_Case]:
        """Cases that cover all inputs. A selection, shift or division by something fixed is far easier to reason on."""
        booleans = [x for value in inputs.values() for x in value if x.size() == 1][:2]
        splits = [[(x, z3.BitVecVal(bit, 1)) for bit in (0, 1)] for x in booleans]
        operands = [(node, node.arguments[-1].term.name) for node in self.rule.pattern.walk() if node.arguments]
        named = [(node, inputs[name][0]) for node, name in operands if name in inputs and node.bits(sizes) > 8]
        counts = {x.get_id(): (x, node.bits(sizes)) for node, x in named if node.term.name in _SHIFTS}
        factors = [x for node, x in named if node.term.name in _PRODUCTS]
        if len(counts) == 1:
            ((x, bits),) = counts.values()
            low = (bits - 1).bit_length()
            splits.append([(x, z3.Concat(z3.Extract(31, low, x), z3.BitVecVal(n, low))) for n in range(bits)])
        elif factors and self._only_powers_of_two(factors[0], sizes, inputs):
            x = factors[0]
            splits.append([(x, z3.BitVecVal(1 << n, x.size())) for n in range(x.size())])
        return product(*splits)

    def _only_powers_of_two(self, x: Expr, sizes: Sizes, inputs: dict[str, list[Expr]]) -> bool:
        if self.rule.guard is None:
            return False
        solver = z3.SimpleSolver(self._context)
        solver.set(rlimit=self.effort * x.size())
        others = [x != 1 << n for n in range(x.size())]
        solver.add(z3.And(self._guard(self.rule.guard, sizes, inputs), *others).translate(self._context))
        return bool(solver.check() == z3.unsat)

    def _guard(self, guard: Node, sizes: Sizes, inputs: dict[str, list[Expr]]) -> Expr:
        """Where a guard is undefined, the pass goes by the folder's result, which could be either."""
        side = _Side(guard, sizes, inputs, ())
        return z3.Or(z3.And([holds == 1 for holds in side.value]), *side.undefined)

    def _wrong(self, sizes: Sizes, inputs: dict[str, list[Expr]], opaque: Collection[str]) -> Expr:
        """The rule promises something, and does not keep to it."""
        rule = self.rule
        before, after = (_Side(side, sizes, inputs, opaque) for side in (rule.pattern, rule.replacement))
        given = [z3.Not(condition) for condition in (*before.undefined, *before.wraps)]
        for name, node in inputs_of(rule).items():
            if name != node.term.name:
                kind = name.rpartition(".")[2]
                for fact, value in zip(inputs[name], inputs[node.term.name]):
                    exact = node.term.kind == "constant"
                    given.append(fact == (~value if kind == "zeros" else value) if exact else _FACTS[kind](fact, value))
        if rule.guard:
            given.append(self._guard(rule.guard, sizes, inputs))
        for loss, test in (("nan", z3.fpIsNaN), ("inf", z3.fpIsInf)):
            if loss in rule.loses:
                given += [z3.Not(test(as_float(value))) for value in before.floats]
        differs = map(self._differ, before.value, after.value)
        return z3.And(*given, z3.Or(*differs, *after.undefined, *after.wraps))

    def _differ(self, before: Expr, after: Expr) -> Expr:
        if not (self.rule.pattern.is_float or self.rule.replacement.is_float):
            return as_bits(before) != as_bits(after)
        before, after = as_float(before), as_float(after)
        differ = z3.Not(before == after)  # as values: NaN is itself, and the zeros are not each other
        return z3.And(differ, z3.fpNEQ(before, after)) if "sz" in self.rule.loses else differ

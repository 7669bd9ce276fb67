"""Running both sides of a rule on given values, with the interpreter's semantics."""

from __future__ import annotations

import math
import operator
from collections.abc import Mapping
from typing import TypeAlias

from nirkit.core.numbers import as_float, as_signed
from nirkit.core.ops.evaluate import evaluate, is_undefined
from nirkit.core.rules.rule import Node, Rule, Sizes

# The components of each variable, and of each fact about one, by its spelling: `a`, `a.high`.
Inputs: TypeAlias = Mapping[str, tuple[int, ...]]

WRAPPING = {"iadd": operator.add, "isub": operator.sub, "imul": operator.mul}
# How far apart the sides of an inexact rule may be, as a share of the largest value on the way.
# Doubles get no less than singles, since Mesa's folder computes some of their functions in single precision.
_TOLERANCE = {16: 2.0**-6, 32: 2.0**-16, 64: 2.0**-16}
_SMALL = {16: 2.0**-14, 32: 2.0**-126, 64: 2.0**-126}


class NoSemantics(Exception):
    """An opcode of the rule was declared without a fold."""


def inputs_of(rule: Rule) -> dict[str, Node]:
    """The variables, then the facts about them that the rule reads."""
    variables = {node.term.name: node for node in rule.pattern.walk() if node.term.kind in ("variable", "constant")}
    others = [node for side in (rule.replacement, rule.guard) if side for node in side.walk()]
    facts = [node.term for node in others if node.term.kind == "fact" and node.term.name != "bits"]
    return variables | {str(fact): variables[fact.arguments[0].name] for fact in facts}


class _Side:
    """An expression, evaluated."""

    def __init__(self, root: Node, sizes: Sizes, inputs: Inputs) -> None:
        self.sizes, self.inputs = sizes, inputs
        self.floats: list[float] = []  # every one on the way
        self.wraps = False  # although flagged not to
        self.value, self.undefined = self._evaluate(root)

    def _evaluate(self, node: Node) -> tuple[tuple[int, ...], bool]:
        term, bits, undefined = node.term, node.bits(self.sizes), False
        if term.kind == "apply":
            value, undefined = self._apply(node)
        elif term.kind == "number":
            value = (node.pattern(bits),)
        elif term.kind == "fact" and term.name == "bits":
            value = (node.arguments[0].bits(self.sizes),)
        else:
            value = self.inputs[str(term)]
        if node.base == "float" or node.is_float:
            self.floats += [as_float(pattern, bits) for pattern in value]
        return value * ((node.width or 1) // len(value)), undefined

    def _apply(self, node: Node) -> tuple[tuple[int, ...], bool]:
        op, bits = node.term.opcode.at(node.bits(self.sizes)), node.operand_bits(self.sizes)
        sources, undefined = zip(*map(self._evaluate, node.arguments))
        value = evaluate(op, bits, sources)
        if value is None:
            raise NoSemantics(op.name)
        for flag in node.term.flags or ():
            a, b, result = (as_signed(x[0], bits) if flag == "nsw" else x[0] for x in (*sources, value))
            self.wraps |= WRAPPING[op.name](a, b) != result
        if op.name == "bcsel":
            undefined = (undefined[0], undefined[1 if sources[0][0] else 2])
        return value, any(undefined) or is_undefined(op, bits, sources)


class Case:
    """A rule at one choice of sizes, on one choice of values."""

    def __init__(self, rule: Rule, sizes: Sizes, inputs: Inputs) -> None:
        self.rule, self.sizes, self.inputs = rule, sizes, inputs
        self.bits = rule.pattern.bits(sizes)
        self.is_float = rule.pattern.is_float or rule.replacement.is_float
        self.guard_holds = rule.guard is None or all(_Side(rule.guard, sizes, inputs).value)
        if self.guard_holds:
            self.before, self.after = _Side(rule.pattern, sizes, inputs), _Side(rule.replacement, sizes, inputs)

    @property
    def counts(self) -> bool:
        """Whether the rule promises anything here."""
        if not self.guard_holds or self.before.undefined or self.before.wraps:
            return False
        floats, loses = self.before.floats, self.rule.loses
        if self.rule.inexact and self.is_float and any(0 < abs(x) < _SMALL[self.bits] for x in floats):
            return False  # a denormal on the way has few digits left to compare
        return not (
            ("nan" in loses and any(map(math.isnan, floats))) or ("inf" in loses and any(map(math.isinf, floats)))
        )

    @property
    def agrees(self) -> bool:
        return (
            not self.after.undefined
            and not self.after.wraps
            and all(map(self._same, self.before.value, self.after.value))
        )

    def _same(self, before: int, after: int) -> bool:
        if before == after or not self.is_float:
            return before == after
        x, y = as_float(before, self.bits), as_float(after, self.bits)
        if self.rule.inexact:
            return abs(x - y) <= _TOLERANCE[self.bits] * max(_SMALL[self.bits], *map(abs, self.before.floats))
        return (math.isnan(x) and math.isnan(y)) or ("sz" in self.rule.loses and x == y)

    def __str__(self) -> str:
        floats = {node.term.name for node in self.rule.pattern.walk() if node.base == "float"}
        lines = [
            f"{name} = {_spell(self.inputs[name], node.bits(self.sizes), name in floats)}"
            for name, node in inputs_of(self.rule).items()
        ]
        after = _spell(self.after.value, self.bits, self.is_float)
        after = "an undefined value" if self.after.undefined else after
        after += ", but wraps where it is flagged not to" * self.after.wraps
        before = _spell(self.before.value, self.bits, self.is_float)
        return "\n".join([*lines, f"the pattern gives {before}", f"the replacement gives {after}"])


def _spell(value: tuple[int, ...], bits: int, is_float: bool) -> str:
    if bits == 1:
        return ", ".join("true" if pattern else "false" for pattern in value)
    read = as_float if is_float else as_signed
    return ", ".join(f"{read(pattern, bits)} ({pattern:#0{bits // 4 + 2}x})" for pattern in value) + f" at {bits} bits"

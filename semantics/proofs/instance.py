"""A rule at one choice of sizes, as a list of steps that the evaluator, the solver and the printer all walk."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from nirkit.core.ops.alu import AluOp
from nirkit.core.ops.definition import definition_of
from nirkit.core.ops.formula import ROUNDED
from nirkit.core.rules.rule import Node, Rule, Sizes
from nirkit.core.values.alu_flags import NO_FLAGS, WRAP_FLAGS

_ROUNDING = frozenset(f"float {kind}" for kind in ROUNDED)


@cache
def _primitives_in(op: AluOp, bits: int) -> frozenset[str]:
    """The kinds of formula that its result is made of, with "float " before those that give a float."""
    definition = definition_of(op, bits)
    seen, pending = set(), list(definition.values if definition else ())
    while pending:
        if (formula := pending.pop()) not in seen:
            seen.add(formula)
            pending += formula.arguments
    return frozenset(f"float {formula.kind}" if formula.float_bits else formula.kind for formula in seen)


@dataclass(eq=False)
class Step:
    """An input if it has a `name`, an operation if it has an `op`, and otherwise the constant `pattern`."""

    bits: int
    width: int
    name: str = ""  # a variable, or a fact about one: `a`, `a.high`
    pattern: int = 0
    op: AluOp | None = None
    operand_bits: int = 0
    sources: tuple[Operand, ...] = ()
    wrap_flags: frozenset[str] = NO_FLAGS

    @property
    def gives_float(self) -> bool:
        return self.op is not None and self.op.output.base == "float"

    @cached_property
    def primitives(self) -> frozenset[str]:
        return _primitives_in(self.op, self.operand_bits) if self.op else frozenset()

    @property
    def is_approximate(self) -> bool:
        """Whether its floats may be off by more than one rounding, or nothing says that they are not."""
        return self.op is not None and (self.op.approximate or (self.op.on_floats and not self.primitives))

    @property
    def may_round(self) -> bool:
        return self.is_approximate or not _ROUNDING.isdisjoint(self.primitives)


class Operand(NamedTuple):
    step: Step
    channels: tuple[int, ...]


class Side(NamedTuple):
    """An expression: all the steps that it needs, sources first."""

    result: Operand
    steps: list[Step]
    floats: list[Step]  # those that are made or read as floats


class Instance:
    """What two expressions have in common is one step."""

    def __init__(self, rule: Rule, sizes: Sizes) -> None:
        self.rule, self.sizes = rule, sizes
        self.inputs: dict[str, Step] = {}
        self._steps: dict[Hashable, Step] = {}
        self.before, self.after = self._side(rule.pattern), self._side(rule.replacement)
        self.conditions = [self._side(node) for node in (*rule.guards, *rule.assumptions)]
        self.bits = rule.pattern.bits(sizes)
        self.is_float = rule.pattern.is_float or rule.replacement.is_float
        self.floats = list(dict.fromkeys((*self.before.floats, *self.after.floats)))
        self.float_inputs = {step for side in self.conditions for step in side.floats} | set(self.floats)
        self.steps = list(dict.fromkeys((*self.before.steps, *self.after.steps)))
        self.has_unknown_floats = any(step.is_approximate and not step.primitives for step in self.steps)
        rounding = self.steps if rule.inexact else self.before.steps if "rounding" in rule.loses else ()
        self.may_round_differently = any(step.may_round for step in rounding)
        # NIR keeps a boolean of any size all zeros or all ones.
        booleans = {node.size for node in rule.pattern.walk() if node.base == "bool"}
        variables = [node for node in rule.pattern.walk() if node.term.kind in ("variable", "constant")]
        self.booleans = {node.term.name for node in variables if node.size in booleans}
        self.constants = {node.term.name for node in variables if node.term.kind == "constant"}

    def __str__(self) -> str:
        """Its sizes, as in `16/32`."""
        fixed = self.bits if self.bits > 1 else max((step.bits for step in self.inputs.values()), default=1)
        return "/".join(map(str, self.sizes.values())) or str(fixed)

    def _side(self, root: Node) -> Side:
        steps: dict[Step, None] = {}
        floats: dict[Step, None] = {}

        def visit(node: Node) -> Operand:
            step = self._step(node, tuple(map(visit, node.arguments if node.term.kind == "apply" else ())))
            steps[step] = None
            if node.base == "float" or node.is_float:
                floats[step] = None
            channels = node.term.channels or tuple(range(step.width))
            return Operand(step, channels * ((node.width or 1) // len(channels)))

        return Side(visit(root), list(steps), list(floats))

    def _step(self, node: Node, sources: tuple[Operand, ...]) -> Step:
        term, bits, width = node.term, node.bits(self.sizes), node.width or 1
        if term.kind == "apply":
            op, flags = term.opcode.at(bits), (term.flags or NO_FLAGS) & WRAP_FLAGS
            width = op.output.components or width
            step = Step(
                bits, width, op=op, operand_bits=node.operand_bits(self.sizes), sources=sources, wrap_flags=flags
            )
            return self._steps.setdefault((op, bits, width, sources, flags), step)
        if term.kind == "number" or (term.kind == "fact" and term.name == "bits"):
            pattern = node.pattern(bits) if term.kind == "number" else node.arguments[0].bits(self.sizes)
            return self._steps.setdefault((bits, pattern), Step(bits, 1, pattern=pattern))
        if term.kind == "fact":
            name, width = str(term), self.inputs[term.arguments[0].name].width
        else:
            name = term.name
        return self.inputs.setdefault(name, Step(bits, width, name))

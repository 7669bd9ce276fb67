"""A rule at one choice of sizes, as a graph of subterms that the evaluator, the solver and the printer all walk."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from typing import NamedTuple

from nirkit.core.ops.alu import AluOp
from nirkit.core.ops.definition import definition_of
from nirkit.core.ops.float_controls import PLAIN, FloatControls
from nirkit.core.ops.formula import ROUNDED
from nirkit.core.ops.operations import portable_operations
from nirkit.core.rules.rule import Node, Rule, Sizes
from nirkit.core.values.alu_flags import NO_FLAGS
from nirkit.semantics.refinement import undefined_tests

STAND_IN = "#"  # starts the name of an input that stands for an undefined result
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
class Subterm:
    """An input if it has a `name`, an operation if it has an `op`, and otherwise the constant `pattern`."""

    bits: int
    width: int
    name: str = ""  # a variable, or a fact about one: `a`, `a.high`
    pattern: int = 0
    op: AluOp | None = None
    operand_bits: int = 0
    sources: tuple[Picked, ...] = ()
    flags: frozenset[str] = NO_FLAGS
    controls: FloatControls = PLAIN
    undefined: tuple[Picked, Subterm] | None = None  # when its result may be anything, and the input that it is then

    @property
    def whole(self) -> Picked:
        return Picked(self, tuple(range(self.width)))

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


class Picked(NamedTuple):
    subterm: Subterm
    channels: tuple[int, ...]


class Side(NamedTuple):
    """An expression: all its subterms, sources first."""

    result: Picked
    subterms: list[Subterm]
    floats: list[Subterm]  # those that are made or read as floats


class Instance:
    """What two expressions have in common is one subterm."""

    def __init__(self, rule: Rule, sizes: Sizes) -> None:
        self.rule, self.sizes = rule, sizes
        self.inputs: dict[str, Subterm] = {}
        self._known: dict[Hashable, Subterm] = {}
        self.before, self.after = self.side(rule.pattern, {}), self.side(rule.replacement, {})
        self.conditions = [self.side(node, {}) for node in (*rule.guards, *rule.assumptions)]
        self.bits = rule.pattern.bits(sizes)
        self.is_float = rule.pattern.is_float or rule.replacement.is_float or rule.as_float
        self.floats = list(dict.fromkeys((*self.before.floats, *self.after.floats)))
        self.float_inputs = {each for side in self.conditions for each in side.floats} | set(self.floats)
        self.subterms = list(dict.fromkeys((*self.before.subterms, *self.after.subterms)))
        rounding = self.before.subterms if "rounding" in rule.loses else []
        if rule.inexact:
            rounding = self.subterms
        self.may_round_differently = any(each.may_round for each in rounding)
        # NIR keeps a boolean of any size all zeros or all ones.
        booleans = {node.size for node in rule.pattern.walk() if node.base == "bool"}
        variables = [node for node in rule.pattern.walk() if node.term.kind in ("variable", "constant")]
        self.booleans = {node.term.name for node in variables if node.size in booleans}
        self.constants = {node.term.name for node in variables if node.term.kind == "constant"}

    def __str__(self) -> str:
        """Its sizes, as in `16/32`."""
        fixed = self.bits if self.bits > 1 else max((each.bits for each in self.inputs.values()), default=1)
        return "/".join(map(str, self.sizes.values())) or str(fixed)

    def constant(self, pattern: int, bits: int, width: int = 1) -> Picked:
        return Picked(self._known.setdefault((bits, pattern), Subterm(bits, 1, pattern=pattern)), (0,) * width)

    def apply(self, op: AluOp | str, bits: int, *sources: Picked, controls: FloatControls = PLAIN) -> Picked:
        """An opcode that gives booleans, on sources of this size."""
        op = portable_operations().alu[op] if isinstance(op, str) else op
        width = next((len(source.channels) for kind, source in zip(op.inputs, sources) if not kind.components), 1)
        made = Subterm(1, width, op=op, operand_bits=bits, sources=sources, controls=controls)
        return self._known.setdefault((op, sources, controls), made).whole

    def any(self, booleans: Iterable[Picked]) -> Picked:
        """Whether any component of any of these is true."""
        never = self.constant(0, 1)
        scalars = dict.fromkeys(Picked(each, (at,)) for each, channels in booleans for at in channels)
        scalars.pop(never, None)
        return reduce(lambda one, other: self.apply("ior", 1, one, other), scalars or [never])

    def side(self, root: Node, numbers: Mapping[str, int | Subterm]) -> Side:
        """With these numbers in place of some variables."""
        subterms: dict[Subterm, None] = {}
        floats: dict[Subterm, None] = {}

        def visit(node: Node) -> Picked:
            sources = tuple(map(visit, node.arguments if node.term.kind == "apply" else ()))
            subterm = self._subterm(node, sources, numbers)
            subterms[subterm] = None
            if node.base == "float" or node.is_float:
                floats[subterm] = None
            channels = node.term.channels or tuple(range(subterm.width))
            return Picked(subterm, channels * ((node.width or 1) // len(channels)))

        return Side(visit(root), list(subterms), list(floats))

    def _subterm(self, node: Node, sources: tuple[Picked, ...], numbers: Mapping[str, int | Subterm]) -> Subterm:
        term, bits, width = node.term, node.bits(self.sizes), node.width or 1
        if term.kind == "apply":
            op, flags, operand_bits = term.opcode.at(bits), term.flags or NO_FLAGS, node.operand_bits(self.sizes)
            width, controls = op.output.components or width, self.rule.controls
            made = Subterm(
                bits, width, op=op, operand_bits=operand_bits, sources=sources, flags=flags, controls=controls
            )
            if self._known.setdefault((op, bits, width, sources, flags), made) is made and undefined_tests(op):
                name = f"{STAND_IN}{len(self._known)}"
                when = self.any(
                    self.apply(test, operand_bits, *sources, controls=controls) for test in undefined_tests(op)
                )
                made.undefined = when, self.inputs.setdefault(name, Subterm(bits, width, name))
            return self._known[op, bits, width, sources, flags]
        if term.kind == "number":
            return self.constant(node.pattern(bits), bits).subterm
        if (chosen := numbers.get(term.name)) is not None:
            return chosen if isinstance(chosen, Subterm) else self.constant(chosen, bits).subterm
        if term.kind == "fact" and term.name == "bits":
            return self.constant(node.arguments[0].bits(self.sizes), bits).subterm
        if term.kind == "fact":
            name, width = str(term), self.inputs[term.arguments[0].name].width
        else:
            name = term.name
        return self.inputs.setdefault(name, Subterm(bits, width, name))

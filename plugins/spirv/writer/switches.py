"""Finding a switch again in the nested `if`s that the reader made of it."""

from __future__ import annotations

from typing import NamedTuple

from nirkit import Alu, Block, Body, Const, Hint, If, Instr, Phi, Undef, can_speculate
from nirkit.plugins.spirv.writer.emitter import Scalar, traced


class _Values(NamedTuple):
    """Some values of the selector, or all but those."""

    literals: frozenset[int]
    is_rest: bool = False

    def others(self) -> _Values:
        return _Values(self.literals, not self.is_rest)

    def common(self, other: _Values) -> _Values:
        if self.is_rest and other.is_rest:
            return _Values(self.literals | other.literals, is_rest=True)
        if self.is_rest:
            return other.common(self)
        return _Values(self.literals - other.literals if other.is_rest else self.literals & other.literals)


class Case(NamedTuple):
    body: Body
    literals: list[int] | None  # None for the default
    exits: list[Block]  # the last blocks of the arms that it is in, from the outermost


class Switch(NamedTuple):
    selector: Scalar
    cases: list[Case]
    between: list[Instr]  # from between the `if`s, and harmless to run before them all


def switch_at(node: If) -> Switch | None:
    test = _test(traced(node.condition.value, 0)) if node.hint == Hint.CASE else None
    if test is None:
        return None
    switch = Switch(test[0], [], [])
    _add_cases(switch, node, test[1], _Values(frozenset(), is_rest=True), [])
    return switch if all(case.literals != [] for case in switch.cases) else None


def _add_cases(switch: Switch, node: If, taken: _Values, reaching: _Values, exits: list[Block]) -> None:
    for arm, values in zip(node.bodies, (reaching.common(taken), reaching.common(taken.others()))):
        inner = _only_if(arm)
        test = inner and _test(traced(inner.condition.value, 0))
        if inner and test and test[0] == switch.selector:
            switch.between.extend(arm.first)
            _add_cases(switch, inner, test[1], values, [*exits, arm.last])
        else:
            switch.cases.append(Case(arm, None if values.is_rest else sorted(values.literals), [*exits, arm.last]))


def _only_if(arm: Body) -> If | None:
    """The next `if` of a switch, if an arm does nothing but that."""
    node = arm.first.next
    if not isinstance(node, If) or node.hint != Hint.CASE or node.after is not arm.last:
        return None
    is_bare = all(map(can_speculate, arm.first)) and all(isinstance(instr, Phi | Const | Undef) for instr in arm.last)
    return node if is_bare else None


def _test(condition: Scalar) -> tuple[Scalar, _Values] | None:
    """What a condition compares with constants, and the values for which it holds."""
    selector, literals, is_rest = None, set[int](), None
    pending = [(condition, True)]
    while pending:
        (value, channel), holds = pending.pop()
        if not isinstance(value, Alu) or value.bits != 1 or not value.op.per_component:
            return None
        sources = [traced(use.value, use.channels[channel]) for use in value.sources]
        if value.opcode == "inot":
            pending.append((sources[0], not holds))
            continue
        # Either any of several equalities holds, or none does.
        negates = (value.opcode in ("iand", "ine")) == holds
        if value.opcode not in ("ior", "iand", "ieq", "ine") or is_rest not in (None, negates):
            return None
        is_rest = negates
        if value.opcode in ("ior", "iand"):
            pending += [(source, holds) for source in sources]
            continue
        tested, (number, at) = sorted(sources, key=lambda source: bool(source[0].constant))
        if not number.constant or tested[0].bits == 1 or selector not in (None, tested):
            return None
        selector = tested
        literals.add(number.constant[at])
    return (selector, _Values(frozenset(literals), bool(is_rest))) if selector else None

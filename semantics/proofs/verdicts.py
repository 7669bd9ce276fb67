"""Deciding whether a rule is right: by proof where the solver manages, and otherwise by testing."""

from __future__ import annotations

from itertools import product
from typing import Literal, NamedTuple

from nirkit.core.rules.rule import Rule, Sizes
from nirkit.semantics.proofs.cases import Case, NoSemantics
from nirkit.semantics.proofs.sampling import sample
from nirkit.semantics.proofs.solver import Solver

EFFORT = 300_000
# Many rules only move these about. Hiding what they compute spares the solver their circuits.
_COSTLY = frozenset({"fadd", "fsub", "fmul", "fdiv", "i2f", "u2f", "f2f", "imul"})


class Verdict(NamedTuple):
    status: Literal["proved", "tested", "wrong", "unchecked"]  # `proved` means at every size
    detail: str = ""  # the counterexample, or why there is no proof
    proved_sizes: int = 0
    tested_sizes: int = 0


def size_choices(rule: Rule) -> list[Sizes]:
    """Smallest first, where proofs are quickest and counterexamples easiest to read."""
    choices = sorted(product(*[size.options() for size in rule.open_sizes]), key=sum)
    return [dict(zip(rule.open_sizes, choice)) for choice in choices]


def check_rule(rule: Rule, effort: int = EFFORT) -> Verdict:
    try:
        return _check(rule, effort)
    except NoSemantics as missing:
        return Verdict("unchecked", f"the opcode '{missing}' has no fold to test with")


def _check(rule: Rule, effort: int) -> Verdict:
    choices = size_choices(rule)
    solver, proved = Solver(rule, effort), 0
    opaque = _COSTLY & {node.term.name for node in rule.pattern.walk()} - rule.introduced_opcodes()
    reason = "inexact"
    for sizes in () if rule.inexact else choices:
        if not opaque or solver.refute(sizes, opaque) != "holds":
            opaque = frozenset()
            outcome = solver.refute(sizes)
            if outcome == "unknown":
                reason = "the solver gave up"  # as it would at the larger sizes
                break
            if outcome != "holds":
                case = Case(rule, sizes, outcome)
                if case.counts and not case.agrees:
                    return Verdict("wrong", str(case))
                reason = "the solver has no full model of it"
                break
        proved += 1
    else:
        if not rule.inexact:
            return Verdict("proved", proved_sizes=proved)
    count = 0
    for sizes in choices[proved:]:
        for case in sample(rule, sizes):
            count += 1
            if not case.agrees:
                return Verdict("wrong", str(case))
    if not count:
        return Verdict("unchecked", f"{reason}, and no test value met its conditions")
    detail = f"{reason}; {count} cases at {_spell(rule, choices[proved:])} bits"
    detail += f", and proved at {_spell(rule, choices[:proved])}" if proved else ""
    return Verdict("tested", detail, proved, len(choices) - proved)


def _spell(rule: Rule, choices: list[Sizes]) -> str:
    return ", ".join("/".join(map(str, sizes.values())) or str(rule.pattern.operand_bits(sizes)) for sizes in choices)

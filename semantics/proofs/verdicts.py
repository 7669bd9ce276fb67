"""Deciding whether a rule is right: by proof where the solver manages, and otherwise by testing."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

from nirkit.core.rules.rule import Rule
from nirkit.semantics.proofs.cases import Case, unmet_condition
from nirkit.semantics.proofs.counterexample import Counterexample, counterexample_of
from nirkit.semantics.proofs.instance import Instance
from nirkit.semantics.proofs.sampling import sample
from nirkit.semantics.proofs.solver import Solver, is_costly

Status: TypeAlias = Literal["proved", "tested", "unchecked", "wrong"]
STATUSES: tuple[Status, ...] = ("proved", "tested", "unchecked", "wrong")  # a rule's is the last that any size has
_FIRST_CASES, _CASES = 12, 400  # before the solver is asked, and in place of its proof
_PATIENCE = 2  # sizes at which the solver may give up, before it is spared the larger ones
_ROUNDS, _GAVE_UP = "it may round differently", "the solver gave up"


class Verdict(NamedTuple):
    status: Status
    reason: str = ""  # why there is no proof, or what kind of difference there is
    sizes: Sequence[tuple[str, Status]] = ()  # the verdict at each choice of sizes
    cases: int = 0  # that were tested in place of a proof
    counterexample: Counterexample | None = None
    note: str = ""  # what a reader of the counterexample might not expect

    @property
    def detail(self) -> str:
        if self.counterexample:
            return self.counterexample.text + (f"\nnote: {self.note}" if self.note else "")
        return f"{self.reason}; {self.cases} cases" if self.cases else self.reason


def instances_of(rule: Rule) -> list[Instance]:
    """Smallest first, where proofs are quickest and counterexamples easiest to read."""
    choices = sorted(product(*[size.options() for size in rule.open_sizes]), key=sum)
    return [Instance(rule, dict(zip(rule.open_sizes, choice))) for choice in choices]


def check_rule(rule: Rule, effort: int = 1) -> Verdict:
    solver, verdicts = Solver(effort), list[Verdict]()
    for instance in instances_of(rule):
        gives_up = sum(verdict.reason == _GAVE_UP for verdict in verdicts) >= _PATIENCE
        verdict = _check(instance, None if gives_up else solver)
        verdicts.append(verdict._replace(sizes=[(str(instance), verdict.status)]))
    return _worst(verdicts)


def check_readings(readings: Iterable[tuple[Rule, str]], effort: int = 1) -> Verdict:
    """One verdict on several readings of a rule. Unless one is wrong, it is that of the last and widest."""
    verdict = Verdict("unchecked")
    for rule, note in readings:
        if (verdict := check_rule(rule, effort)).status == "wrong":
            return verdict._replace(reason=note or verdict.reason, note=note)
    return verdict


def _worst(verdicts: list[Verdict]) -> Verdict:
    worst = max(verdicts, key=lambda verdict: STATUSES.index(verdict.status))
    sizes = [size for verdict in verdicts for size in verdict.sizes]
    return worst._replace(sizes=sizes, cases=sum(verdict.cases for verdict in verdicts))


def _check(instance: Instance, solver: Solver | None) -> Verdict:
    sides = (instance.before, instance.after, *instance.conditions)
    if meaningless := [step.op for side in sides for step in side.steps if step.op and not step.op.fold]:
        if solver and not any(op.convergent for op in meaningless) and solver.refute(instance) == "holds":
            return Verdict("proved")
        return Verdict("unchecked", f"the opcode '{meaningless[0].name}' has no fold to test with")
    reason = _GAVE_UP
    for case in sample(instance, _FIRST_CASES):
        if not case.agrees:
            return _wrong(case)
        if instance.may_round_differently and not case.is_identical:
            solver, reason = None, _ROUNDS
    if solver:
        if any(map(is_costly, instance.before.steps)) and solver.refute(instance, hide=True) == "holds":
            return Verdict("proved")
        outcome = solver.refute(instance)
        if outcome == "holds":
            return Verdict("proved")
        if outcome != "unknown":
            case = Case(instance, outcome)
            if not unmet_condition(instance, outcome) and case.counts and not case.agrees:
                return _wrong(case)
            reason = _ROUNDS if instance.may_round_differently else "the solver has no full model of it"
            if case.is_undefined:
                reason = "the replacement can be undefined where the pattern is not"
    count = 0
    for count, case in enumerate(sample(instance, _CASES), 1):  # noqa: B007
        if not case.agrees:
            return _wrong(case)
    return Verdict("tested", reason, cases=count) if count else Verdict("unchecked", "no test value met its conditions")


def _wrong(case: Case) -> Verdict:
    found = counterexample_of(case)
    return Verdict("wrong", found.kind, counterexample=found)

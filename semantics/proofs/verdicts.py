"""Deciding whether a rule is right: by proof where the solver manages, and otherwise by testing."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

from nirkit.core.rules.rule import Rule
from nirkit.core.rules.shadowing import shadow
from nirkit.semantics.proofs.cases import HARMFUL, Inputs, RuleCase, unmet_condition
from nirkit.semantics.proofs.counterexample import Counterexample, counterexample_of
from nirkit.semantics.proofs.instance import Instance
from nirkit.semantics.proofs.obligations import Obligations
from nirkit.semantics.proofs.sampling import sample
from nirkit.semantics.proofs.solver import RuleSolver, is_costly

Status: TypeAlias = Literal["proved", "tested", "unchecked", "wrong"]
STATUSES: tuple[Status, ...] = ("proved", "tested", "unchecked", "wrong")  # a rule's is the last that any size has
_FIRST_CASES, _CASES = 12, 400  # before the solver is asked, and in place of its proof
_PATIENCE = 2  # sizes at which the solver may give up, before it is spared the larger ones
_ROUNDS, _GAVE_UP = "it may round differently", "the solver gave up"
_NO_CASES = "no test value met its conditions"
_EMPTY = "its proof is empty: wherever its conditions hold, the pattern is undefined"
_SHADOWED = "it is wrong only where an earlier rule always comes first"


class RuleVerdict(NamedTuple):
    status: Status
    reason: str = ""  # why there is no proof, or what kind of difference there is
    sizes: Sequence[tuple[str, Status]] = ()  # the verdict at each choice of sizes
    cases: int = 0  # that were tested in place of a proof
    counterexample: Counterexample | None = None
    note: str = ""  # what a reader of the counterexample might not expect

    @property
    def is_harmful(self) -> bool:
        return self.counterexample is not None and self.counterexample.kind == HARMFUL

    @property
    def detail(self) -> str:
        if self.counterexample:
            return self.counterexample.text + (f"\nnote: {self.note}" if self.note else "")
        return f"{self.reason}; {self.cases} cases" if self.cases else self.reason


def check_rule(rule: Rule, effort: int = 1, earlier: Sequence[Rule] = ()) -> RuleVerdict:
    """`earlier` are rules that are tried first. Small sizes come first, being quick to prove and easy to read."""
    solver, verdicts = RuleSolver(effort), list[RuleVerdict]()
    for choice in sorted(product(*[size.options() for size in rule.open_sizes]), key=sum):
        instance = Instance(rule, dict(zip(rule.open_sizes, choice)))
        shadows = [found for other in earlier if (found := shadow(other, rule, instance.sizes)) is not None]
        gives_up = sum(verdict.reason == _GAVE_UP for verdict in verdicts) >= _PATIENCE
        verdict = _check(Obligations(instance, shadows), solver, gives_up=gives_up)
        if verdict.status == "wrong" and {} in shadows:
            verdict = RuleVerdict("unchecked", _SHADOWED)
        verdicts.append(verdict._replace(sizes=[(str(instance), verdict.status)]))
    verdicts = [verdict for verdict in verdicts if verdict.reason not in (_EMPTY, _SHADOWED)] or verdicts
    sizes = [size for verdict in verdicts for size in verdict.sizes]
    worst = max(verdicts, key=lambda verdict: (STATUSES.index(verdict.status), verdict.is_harmful))
    return worst._replace(sizes=sizes, cases=sum(verdict.cases for verdict in verdicts))


def check_readings(readings: Iterable[tuple[Rule, str]], effort: int = 1, earlier: Sequence[Rule] = ()) -> RuleVerdict:
    """One verdict on several readings of a rule. Unless one is wrong, it is that of the last and widest."""
    verdicts = [(check_rule(rule, effort, earlier), note) for rule, note in readings]
    wrong = [verdict._replace(note=note) for verdict, note in verdicts if verdict.status == "wrong"]
    return max(wrong, key=lambda verdict: verdict.is_harmful) if wrong else verdicts[-1][0]


def _check(obligations: Obligations, solver: RuleSolver, *, gives_up: bool) -> RuleVerdict:
    instance, reason = obligations.instance, _GAVE_UP
    subterms = [*instance.subterms, *(each for side in instance.conditions for each in side.subterms)]
    meaningless = [each.op for each in subterms if each.op and not each.op.fold]
    first = [] if meaningless else list(sample(obligations, _FIRST_CASES))
    if wrong := next((case for case in first if case.fault), None):
        return _wrong(wrong, solver)
    if instance.may_round_differently and not all(case.is_identical for case in first):
        reason = _ROUNDS
    elif not gives_up and not any(op.convergent for op in meaningless):
        outcome = _refute(obligations, solver)
        if outcome == "never":
            anything = instance.constant(1, 1)
            is_empty = not first and solver.find(instance, [anything], [obligations.is_excused]) == "never"
            return RuleVerdict("unchecked", _EMPTY) if is_empty else RuleVerdict("proved")
        if outcome != "unknown" and not meaningless:
            if wrong := next(_confirmed(obligations, outcome), None):
                return _wrong(wrong, solver)
            reason = _ROUNDS if instance.may_round_differently else "the solver has no full model of it"
    if meaningless:
        return RuleVerdict("unchecked", f"the opcode '{meaningless[0].name}' has no fold to test with")
    cases = list(sample(obligations, _CASES))
    if wrong := next((case for case in cases if case.fault), None):
        return _wrong(wrong, solver)
    return RuleVerdict("tested", reason, cases=len(cases)) if cases else RuleVerdict("unchecked", _NO_CASES)


def _refute(obligations: Obligations, solver: RuleSolver) -> Inputs | Literal["never", "unknown"]:
    instance, excuses = obligations.instance, [obligations.is_excused]
    may_hide = any(map(is_costly, instance.before.subterms))
    for faults in ([obligations.frees_float], [obligations.differs, obligations.wraps]):
        if may_hide and solver.find(instance, faults, excuses, hide=True) == "never":
            continue
        if (outcome := solver.find(instance, faults, excuses)) != "never":
            return outcome
    return "never"


def _confirmed(obligations: Obligations, inputs: Inputs | str) -> Iterator[RuleCase]:
    """The solver's inputs, if the evaluator finds the rule wrong on them too."""
    if not isinstance(inputs, str) and not unmet_condition(obligations.instance, inputs):
        case = RuleCase(obligations, inputs)
        if case.counts and case.fault:
            yield case


def _wrong(case: RuleCase, solver: RuleSolver) -> RuleVerdict:
    """A difference on ordinary values is what a reader wants most, so it is looked for before any other is shown."""
    obligations = case.obligations

    def candidates() -> Iterator[RuleCase]:
        yield case
        yield from sample(obligations, _CASES)
        faults = [obligations.differs_beyond_zeros, obligations.wraps]
        excuses = [obligations.is_excused, obligations.is_extreme, obligations.is_shadowed]
        yield from _confirmed(obligations, solver.find(case.instance, faults, excuses))

    found = counterexample_of(next((each for each in candidates() if each.fault == HARMFUL), case))
    return RuleVerdict("wrong", found.kind, counterexample=found)

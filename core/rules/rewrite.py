"""Applying a set of rules to a whole function, in one sweep."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence

from nirkit.core.analysis.ranges import Ranges
from nirkit.core.diagnostics import NirError
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Const
from nirkit.core.ops.evaluate import evaluate
from nirkit.core.ops.float_controls import PLAIN
from nirkit.core.rules.index import ANYTHING, RuleIndex
from nirkit.core.rules.match import Candidate, Match
from nirkit.core.rules.rule import Rule
from nirkit.core.values.alu_flags import AluFlag

_SPARE_REWRITES = 1000  # of one instruction, beyond the one for each link that a chain could need


class RuleSet:
    """Rules, indexed once for any number of functions. Where several apply to an instruction, the first wins."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._index = RuleIndex(rules)

    def apply(self, func: Function) -> None:
        """Rewrite a function in one sweep, folding what is constant on the way."""
        _sweep(func, self._index)

    def applies_to(self, func: Function) -> bool:
        """Whether any rule matches somewhere. Nothing is changed."""
        rewriter = _Rewriter(func, self._index)
        alus = (instr for instr in func.instructions_of(Alu) if instr.uses)
        return any(rewriter.first_match(instr, rewriter.candidates(instr)) for instr in alus)


def _sweep(func: Function, index: RuleIndex) -> None:
    """Sources come before their users, so each pattern is tried on values that are already simplified."""
    instrs = list(func.instructions_of(Alu))
    rewriter = _Rewriter(func, index)
    for instr in instrs:
        pending = rewriter.visit(instr)
        budget = len(instrs) + _SPARE_REWRITES
        while pending:
            if fresh := rewriter.visit(pending.pop()):
                pending += fresh
                budget -= 1
            if not budget:
                rules = "; ".join(dict.fromkeys(map(str, rewriter.applied)))
                message = f"algebraic rules rewrite this instruction without end: {rules}"
                raise NirError(func.shader.source.diagnostic(message, func.shader.span(instr), code="pass"))


class _Rewriter:
    def __init__(self, func: Function, index: RuleIndex) -> None:
        self.index = index
        self.states: dict[Instr, int] = {}
        self.ranges = Ranges(func)  # which outlives the edits, as none of them changes a value
        self.applied: deque[Rule] = deque(maxlen=8)
        self.controls = func.shader.float_controls

    def visit(self, instr: Instr) -> list[Instr] | None:
        """Rewrite an instruction if a rule applies, and return the new ones, last first."""
        if not isinstance(instr, Alu) or not instr.uses:
            return None
        candidates = self.candidates(instr)
        for use in instr.sources:
            if type(use.value) is not Const:
                break
        else:
            if AluFlag.NO_REWRITE not in instr.flags and (folded := self._fold(instr)):
                return folded
        match = self.first_match(instr, candidates) if candidates else None
        return match.rewrite()[::-1] if match else None

    def candidates(self, instr: Alu) -> Sequence[Candidate]:
        """Ask for an instruction's sources first."""
        states, sources = self.states, []
        for use in instr.sources:
            value = use.value
            if type(value) is Const and value not in states:
                states[value] = self.index.constant_state(value)
            sources.append(states.get(value, ANYTHING))
        states[instr], candidates = self.index.steps.get((instr.op, *sources)) or self.index.step(instr.op, *sources)
        return candidates

    def first_match(self, instr: Alu, candidates: Sequence[Candidate]) -> Match | None:
        for candidate in candidates:
            match = candidate.match(instr, self.ranges)
            if match and (self.controls == PLAIN == candidate.rule.controls or match.suits(self.controls)):
                self.applied.append(candidate.rule)
                return match
        return None

    def _fold(self, instr: Alu) -> list[Instr] | None:
        """Rules would only shuffle constants, and could do so for ever."""
        sources = [use.constant or () for use in instr.sources]
        values = evaluate(instr.op, instr.operation_bits, sources, instr.components, self.controls)
        if values is None or instr.op.output.bits not in (0, instr.bits):  # an older release's signature
            return None
        constant = instr.block.insert(Const(instr.bits, values), instr)
        constant.line = instr.line
        instr.replace_with(constant)
        return [constant]

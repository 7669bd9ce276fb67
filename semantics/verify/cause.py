"""Naming the instruction at which a shader first goes wrong, from all the values that both compute on one case."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from nirkit.core.diagnostics import NirError
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Const
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.value_types import ValueTypes
from nirkit.core.numbers import as_float
from nirkit.core.ops.alu import AluOp
from nirkit.core.ops.evaluate import scalar_function
from nirkit.semantics.interp.case import read_case
from nirkit.semantics.interp.dispatch import program_for, run_case
from nirkit.semantics.interp.machine import Options, Registers
from nirkit.semantics.interp.trace import Tracer, shown
from nirkit.semantics.kernel.ops import Op
from nirkit.semantics.kernel.values import Undefined
from nirkit.semantics.verify.verdict import Verdict

_STEPS = 100_000  # of one invocation
_ROUNDING = 1e-4  # the share by which two floats may differ and still be one value
_SAME_NAMES = 0.8  # the share of names that keep their opcode, unless the values were numbered afresh
_KEPT_BITS = 13  # of a float's mantissa, by which it is looked for among others

Values = tuple[int, ...]


class _Result(NamedTuple):
    """One execution of an instruction."""

    instr: Instr
    turn: tuple[object, ...]  # its invocation and its name, and how often that had run before
    values: Values
    operands: tuple[Values, ...]


def _results(shader: Shader, source: Mapping[str, Any]) -> list[_Result]:
    results: list[_Result] = []
    latest: dict[tuple[object, Instr], Values] = {}
    turns: Counter[object] = Counter()

    def note(op: Op, r: Registers) -> None:
        instr, who = op.instr, r[-1].id
        assert instr
        known = ((use, latest.get((who, use.value), ())) for use in instr.sources)
        operands = tuple(tuple(values[at] for at in use.channels) if values else () for use, values in known)
        values = latest[who, instr] = tuple(r[arg.number] for arg in op.args)
        key = (who, instr.function.name, instr.name)
        results.append(_Result(instr, (*key, turns[key]), values, operands))
        turns[key] += 1

    case = read_case(source)
    with suppress(NirError):  # what ran until then still tells
        run_case(program_for(shader, case, shows=True), case, Options(steps=_STEPS), Tracer(None, note))
    return results


def _is_float(pattern: int, bits: int) -> bool:
    """Whether it would be a normal one. Small integers would not."""
    exponent = (pattern >> 23) & 0xFF
    return bits == 32 and 0 < exponent < 0xFF


def _key(pattern: int, bits: int) -> int:
    """Floats that are nearly equal mostly share one, and no integer has it."""
    if _is_float(pattern, bits):
        return (1 << 64) + (pattern >> (23 - _KEPT_BITS))
    return int(pattern)


def _are_alike(ours: Values, theirs: Values, bits: int) -> bool:
    def is_alike(a: int, b: int) -> bool:
        if a == b or isinstance(a, Undefined):
            return True
        are_floats = _is_float(a, bits) and _is_float(b, bits)
        return are_floats and math.isclose(as_float(a, bits), as_float(b, bits), rel_tol=_ROUNDING)

    return all(map(is_alike, ours, theirs))


def _computes(result: _Result) -> bool:
    return isinstance(result.instr, Alu) and not result.instr.op.is_move and len(result.operands) > 1


def _given(result: _Result) -> tuple[Values, ...]:
    return tuple(sorted(result.operands))


class _Runs:
    def __init__(self, before: list[_Result], after: list[_Result]) -> None:
        self.before, self.after = before, after
        self._twins = {each.turn: each for each in before if each.instr.name}
        self._old = {_key(value, each.instr.bits): value for each in before for value in each.values}
        self._origins: dict[int, tuple[_Result, int]] = {}  # of each value: what first gave it, and in which channel
        for each in after:
            for channel, value in enumerate(each.values):
                self._origins.setdefault(_key(value, each.instr.bits), (each, channel))
        paired = [(twin, each) for each in after if (twin := self._twins.get(each.turn))]
        same_opcodes = sum(old.instr.opcode == new.instr.opcode for old, new in paired)
        if same_opcodes < _SAME_NAMES * (len(paired) - 1):
            self._twins = {}  # the pass has numbered the values afresh

    def replaced(self) -> Iterator[tuple[_Result, _Result]]:
        """Arithmetic that only the original does, and what the result does with the same operands in its place."""
        ours, theirs = ([each for each in run if _computes(each)] for run in (self.before, self.after))
        done_before, done_after = ({(each.instr.opcode, _given(each)) for each in run} for run in (ours, theirs))
        lost = {_given(old): old for old in reversed(ours) if (old.instr.opcode, _given(old)) not in done_after}
        for new in theirs:
            old = lost.get(_given(new))
            is_new = old and (new.instr.opcode, _given(new)) not in done_before and old.instr.bits == new.instr.bits
            if old and is_new and not _are_alike(old.values, new.values, new.instr.bits):
                yield old, new

    def parted(self) -> Iterator[tuple[_Result, _Result]]:
        """The values that have kept their names and shapes, but not their results."""
        for new in self.after:
            old = self._twins.get(new.turn)
            is_comparable = old and (old.instr.bits, len(old.values)) == (new.instr.bits, len(new.values))
            if old and is_comparable and not _are_alike(old.values, new.values, new.instr.bits):
                yield old, new

    def new_operand_of(self, old: _Result, new: _Result) -> tuple[_Result, Values] | None:
        """The instruction that the pass has put in place of one of its operands, if that gives another value."""
        earlier = self.after[: self.after.index(new)]
        for use, wanted, found in zip(new.instr.sources, old.operands, new.operands):
            if len(wanted) == len(found) and not _are_alike(wanted, found, use.value.bits):
                result = next((each for each in reversed(earlier) if each.instr is use.value), None)
                if result and len(found) == len(result.values):
                    return result, wanted
        return None

    def behind(self, last: _Result) -> list[tuple[_Result, int]]:
        """Where the values came about that lead to it and that the original never has. The earliest is first."""
        found: dict[int, tuple[_Result, int]] = {}
        pending = [(last, channel) for channel in range(max(len(last.values), 1))]
        while pending:
            for key in self.new_operands(*pending.pop()):
                if key not in found and key in self._origins:
                    found[key] = self._origins[key]
                    pending.append(found[key])
        return [origin for key, origin in self._origins.items() if key in found]

    def new_operands(self, result: _Result, channel: int) -> list[int]:
        instr = result.instr
        is_by_channel = isinstance(instr, Alu) and instr.op.per_component
        parts = zip(instr.sources, result.operands)
        keys = (
            _key(value, use.value.bits) for use, values in parts for value in _picked(values, channel, is_by_channel)
        )
        return [key for key in keys if key not in self._old]

    def lost_value(self, result: _Result, channel: int) -> int | None:
        """One that only the original has, and that some opcode makes of these very operands."""
        instr = result.instr
        if len(result.operands) < 2:  # too many opcodes make some such value of one operand
            return None
        if not (isinstance(instr, Alu) and instr.op.per_component and _is_plain(instr.op) and all(result.operands)):
            return None
        for op in instr.function.shader.operations.alu:
            is_alike = op.per_component and len(op.inputs) == len(instr.op.inputs) and _is_plain(op)
            function = scalar_function(op, instr.bits) if is_alike and instr.bits in (16, 32, 64) else None
            key = _key(function(*(each[channel] for each in result.operands)), instr.bits) if function else None
            if key in self._old and key not in self._origins:
                return self._old[key]
        return None


def _is_plain(op: AluOp) -> bool:
    return not (op.output.bits or op.convergent or op.inputs[0].bits)


def _picked(values: Values, channel: int, is_by_channel: bool) -> Values:
    return values[channel : channel + 1] if is_by_channel else values


def _culprit(runs: _Runs, line: int) -> tuple[_Result, Values] | None:
    """With what the original has in its place, if that is known."""
    if replaced := next(runs.replaced(), None):
        return replaced[1], replaced[0].values
    parted = list(runs.parted())
    for old, new in parted:
        sizes = (use.value.bits for use in new.instr.sources)
        has_same_operands = all(map(_are_alike, old.operands, new.operands, sizes))
        if isinstance(new.instr, Alu) and (old.instr.opcode != new.instr.opcode or has_same_operands):
            return new, old.values
    ends = [new for _, new in parted[:1]] + [each for each in runs.after if each.instr.line == line]
    suspects = [origin for end in ends for origin in runs.behind(end)]
    for result, channel in suspects:
        if (lost := runs.lost_value(result, channel)) is not None:
            return result._replace(values=result.values[channel : channel + 1]), (lost,)
    if parted and (new_operand := runs.new_operand_of(*parted[0])):
        return new_operand
    computed = (each for each in suspects if not isinstance(each[0].instr, Const))
    if first := next(computed, None):
        return first[0], ()
    return (parted[0][1], parted[0][0].values) if parted else None


def _spelled(instr: Instr, values: Values) -> str:
    types = instr.function.analysis(ValueTypes).of(instr)
    parts = [shown(value, next(iter(types)) if len(types) == 1 else None, instr.bits) for value in values]
    return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"


def with_cause(verdict: Verdict, before: Shader, after: Shader) -> Verdict:
    """Where no value tells, the cause is the instruction at which the difference shows."""
    if verdict.status != "differs":
        return verdict
    found = None
    if verdict.case and not verdict.linked:
        found = _culprit(_Runs(_results(before, verdict.case), _results(after, verdict.case)), verdict.line_after)
    # A broken promise or a race is its own cause, unless some value is plainly wrong.
    if found is None or (verdict.line_cause and not found[1]):
        return replace(verdict, line_cause=verdict.line_cause or verdict.line_after)
    (instr, _, values, operands), wanted = found
    given = [_spelled(use.value, each) for use, each in zip(instr.sources, operands) if each]
    subject = f"'{instr.opcode}' of {' and '.join(given)}" if given else f"'{instr.opcode}'"
    cause = f"{subject} gives {_spelled(instr, values)}"
    cause += f", where the original has {_spelled(instr, wanted)}" if wanted else ", which the original never computes"
    return replace(verdict, line_cause=instr.line, cause=cause)

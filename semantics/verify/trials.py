"""Running two shaders in the same made-up surroundings, and comparing what the outside sees."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from nirkit.core.diagnostics import NirError
from nirkit.core.ir.shader import Shader
from nirkit.core.limits import current_limits
from nirkit.core.values.words import Mode
from nirkit.semantics.interface.accesses import may_alias
from nirkit.semantics.interface.places import Interface
from nirkit.semantics.interp.case import Case, read_case
from nirkit.semantics.interp.dispatch import run_case
from nirkit.semantics.interp.machine import Effect
from nirkit.semantics.interp.memory import Write
from nirkit.semantics.interp.program import Program, StepLimit
from nirkit.semantics.interp.results import final_writes
from nirkit.semantics.interp.trace import shown
from nirkit.semantics.interp.values import Undefined
from nirkit.semantics.verify.cases import seeded_cases, with_inputs, with_shared_buffer
from nirkit.semantics.verify.leeway import Leeway
from nirkit.semantics.verify.relation import Relation
from nirkit.semantics.verify.tolerance import judge_value
from nirkit.semantics.verify.verdict import Verdict

_STEPS = 10_000  # made-up inputs often ask for billions of rounds, and another seed is cheaper than waiting
_PATIENCE = 50  # how many times that to allow when no run ends, and to the transformed shader
_NUDGED_RUNS = 10
_END = "the end of the shader"


class _Run(NamedTuple):
    effects: list[Effect]  # the last is the end of the shader
    doubt: tuple[str, int] | None
    buffers: Sequence[tuple[str, bool]] = ()  # the storage buffers that it used, and whether it wrote to each


class _Mismatch(NamedTuple):
    position: int  # among the effects
    place: str | None  # None if the effects are not of one kind


class Trials:
    """Runs two shaders on the same cases. Neither may change meanwhile."""

    def __init__(self, before: Shader, after: Shader) -> None:
        self._before, self._after = Program(before), Program(after)
        self._leeway = Leeway()
        self._lenient = Program(before, self._leeway)
        self._steps = _STEPS + 4 * before.instruction_count()
        self._buffers: dict[str, bool] = {}  # those that the original has used, and whether it wrote to them
        self._interface: tuple[object, Interface | None] = (None, None)  # of the last case, as JSON and as read

    def run(self, relation: Relation, runs: int) -> Verdict:
        shader = self._before.shader
        blocks = sum(len(function.blocks()) for function in shader.defined_functions())
        verdicts: list[Verdict] = []
        endless: list[Mapping[str, Any]] = []
        for case in self._cases(
            relation, runs, lambda: self._before.blocks_reached == blocks or 2 * len(endless) > runs
        ):
            verdict = self._judge(case, self._steps)
            if verdict is None:
                endless.append(case)
                continue
            verdicts.append(verdict)
            if verdict.status == "differs":
                break
        verdict = _overall(verdicts or [self.on(endless[0])])
        return replace(verdict, blocks_run=self._before.blocks_reached / max(blocks, 1))

    def _cases(self, relation: Relation, runs: int, is_enough: Callable[[], bool]) -> Iterator[Mapping[str, Any]]:
        shader = self._before.shader
        for tried, case in enumerate(islice(seeded_cases(shader, relation), 3 * runs)):
            if tried >= runs and is_enough():
                break
            yield case
        buffers = may_alias(shader, self._buffers)
        if len(buffers) > 1 and any(self._buffers[name] for name in buffers):
            for case in islice(seeded_cases(shader, relation), 1 + runs // 4):
                yield with_shared_buffer(case, buffers)

    def on(self, case: Mapping[str, Any]) -> Verdict:
        """Try one case only, such as that of an earlier verdict."""
        steps = min(self._steps * _PATIENCE, current_limits().steps)
        return self._judge(case, steps) or Verdict("inconclusive", f"it does not end within {steps:,} instructions")

    def differences(self, source: Mapping[str, Any]) -> set[tuple[object, object]]:
        """Each value of the original with the other that stands in its place, wherever that is."""
        case, steps = self._read(source), current_limits().steps
        runs = []
        for program in (self._before, self._after):
            try:
                runs.append(_run(program, case, steps))
            except NirError:
                return {(_END, "no end")} if runs else set()
        found: set[tuple[object, object]] = set()
        for position, place in _mismatches(*runs):
            ours, theirs = (run.effects[position] for run in runs)
            if place is None:
                found.add((ours.name, theirs.name))
            else:
                write = ours.values.get(place) or theirs.values[place]
                found.add((_seen(ours, place, write), _seen(theirs, place, write)))
        return found

    def _read(self, source: Mapping[str, Any]) -> Case:
        """Most cases have one interface, which is read once and then remembers the places that it has found."""
        if source.get("interface") != self._interface[0]:
            self._interface = (source.get("interface"), read_case(source).interface)
        case = read_case({key: part for key, part in source.items() if key != "interface"})
        case.interface = self._interface[1]
        return case

    def _judge(self, source: Mapping[str, Any], steps: int) -> Verdict | None:
        """None if the original does not end."""
        case = self._read(source)
        verdict = self._judge_case(case, min(steps, current_limits().steps))
        if verdict and verdict.status == "differs":
            return replace(verdict, case=with_inputs(source, case.model) if case.model else source)
        return verdict

    def _judge_case(self, case: Case, steps: int) -> Verdict | None:
        try:
            wanted = _run(self._before, case, steps)
        except StepLimit:
            return None
        except NirError as error:
            fault = error.diagnostics[0]
            return Verdict("inconclusive", fault.message, fault.span.line if fault.span else 0)
        self._buffers |= {name: written or self._buffers.get(name, False) for name, written in wanted.buffers}
        try:
            found = _run(self._after, case, _PATIENCE * min(steps, self._steps) + 4 * steps)
        except NirError as error:
            fault = error.diagnostics[0]
            what = "does not end" if isinstance(error, StepLimit) else f"stops: {fault.message}"
            failure = Verdict("differs", f"it {what}", line_after=fault.span.line if fault.span else 0)
            return _in_doubt(self._lenient_runs(case, steps), len(wanted.effects)) or failure
        if not any(_mismatches(wanted, found)):
            return Verdict("equal")
        return _weigh(self._lenient_runs(case, steps), found)

    def _lenient_runs(self, case: Case, steps: int) -> Iterator[_Run]:
        """First one that only marks what is undefined, then those that nudge floats."""
        for trial in range(1 + _NUDGED_RUNS):
            self._leeway.start(trial)
            try:
                yield _run(self._lenient, case, 2 * steps)
            except NirError:
                yield _Run([], ("ends or not as rounding decides", 0))
            if not self._leeway.has_floats:
                return


def _run(program: Program, case: Case, steps: int) -> _Run:
    machine = run_case(program, case, steps=steps)
    buffers = [(memory.name, bool(memory.writes)) for memory in machine.memories.values() if memory.mode == Mode.SSBO]
    return _Run([*machine.effects, Effect(_END, 0, final_writes(machine))], machine.doubt, buffers)


def _seen(effect: Effect, place: str, other: Write) -> int:
    """What is at a place that some run writes. If this one does not, the place keeps what it had."""
    return effect.values[place].value if place in effect.values else other.prior


def _mismatches(wanted: _Run, found: _Run) -> Iterator[_Mismatch]:
    for position, (ours, theirs) in enumerate(zip(wanted.effects, found.effects)):
        if ours.name != theirs.name:
            yield _Mismatch(position, None)
            return
        for place, write in (ours.values | theirs.values).items():
            expected, actual = _seen(ours, place, write), _seen(theirs, place, write)
            lost = place not in theirs.values and type(actual) is Undefined
            if type(expected) is not Undefined and (expected != actual or lost):
                yield _Mismatch(position, place)


def _in_doubt(runs: Iterator[_Run] | list[_Run], effects: int) -> Verdict | None:
    """Why the original cannot be held to one outcome, if it cannot."""
    names = None
    for run in runs:
        if run.doubt:
            return Verdict("inconclusive", f"the original {run.doubt[0]}", run.doubt[1])
        names = names or [effect.name for effect in run.effects[:effects]]
        if names != [effect.name for effect in run.effects[:effects]]:
            return Verdict("inconclusive", "rounding decides which side effects the original has")
    return None


def _weigh(runs: Iterator[_Run], found: _Run) -> Verdict:
    """Decide whether the ways in which a run differs are all ones that the original allows."""
    wanted = next(runs)
    mismatches = list(_mismatches(wanted, found))
    if not mismatches and not wanted.doubt:
        writes = [write for effect in wanted.effects for write in effect.values.values()]
        if writes and all(type(write.value) is Undefined for write in writes):
            reason = "all that the original writes comes from undefined values, NaN or infinity"
            return Verdict("inconclusive", reason, writes[0].line)
        return Verdict("equal")
    seen = [wanted]
    # One pair of nudged runs is often enough to allow a value. Nothing is held against the result until all have run.
    for count in (2, _NUDGED_RUNS):
        seen += [] if wanted.doubt else islice(runs, count)
        doubt = _in_doubt(seen, mismatches[-1].position + 1 if mismatches else 0)
        verdict = doubt or _worst(_judge_mismatch(mismatch, seen, found) for mismatch in mismatches)
        if verdict.status == "equal":
            break
    return verdict


def _worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=lambda verdict: ("equal", "inconclusive", "differs").index(verdict.status))


def _judge_mismatch(mismatch: _Mismatch, runs: list[_Run], found: _Run) -> Verdict:
    position, place = mismatch
    ours, theirs = runs[0].effects[position], found.effects[position]
    if place is None:
        reason = f"side effect {position + 1} was {ours.name} and is now {theirs.name}"
        return Verdict(
            "differs",
            reason,
            ours.line,
            line_after=theirs.line,
            place=f"side effect {position + 1}",
            value_before=ours.name,
            value_after=theirs.name,
        )
    write = ours.values.get(place) or theirs.values[place]
    effects = [theirs, *(run.effects[position] for run in runs)]
    words = [_seen(effect, place, write) for effect in effects]
    if Undefined in map(type, words[1:]):
        return Verdict("equal")
    is_lost = place not in theirs.values and type(words[0]) is Undefined
    writes = [effect.values.get(place) for effect in effects]
    if all(each and each.width == 64 for each in writes):
        status = judge_value(*_apart([each.whole for each in writes if each]), 64)
    elif write.width == 16:
        halves = (judge_value(*_apart([word >> shift & 0xFFFF for word in words]), 16) for shift in (0, 16))
        status = _worst(Verdict(half) for half in halves).status  # type: ignore[assignment]
    else:
        status = judge_value(*_apart(words), write.bits)
    if status == "equal" and not is_lost:
        return Verdict("equal")
    name = _title(place, write)
    subject = name if ours.name == _END else f"{name}, at {ours.name},"
    if status == "inconclusive" and not is_lost:
        return Verdict(status, f"{subject} depends too much on rounding to be compared", write.line)
    old, new = (_described(effect, place, write) for effect in (ours, theirs))
    line, line_after = (effect.values[place].line if place in effect.values else 0 for effect in (ours, theirs))
    reason = f"{subject} was {old} and is now {new}"
    return Verdict("differs", reason, line, line_after=line_after, place=name, value_before=old, value_after=new)


def _apart(values: list[int]) -> tuple[int, int, list[int]]:
    """What the result gave, what the original gave, and what it gave when nudged."""
    return values[0], values[1], values[2:]


def _title(place: str, write: Write) -> str:
    if write.via is None:
        return place
    return str(write.via) if write.via.is_made_up else f"{write.via} ({place})"


def _described(effect: Effect, place: str, write: Write) -> str:
    value = _seen(effect, place, write)
    if place in effect.values:
        return shown(value, write.base, write.bits)
    return "not written" if type(value) is Undefined else f"left at {shown(value, write.base, write.bits)}"


def _overall(verdicts: list[Verdict]) -> Verdict:
    """One difference decides. Short of that, most runs must have been judged equal."""
    if verdicts[-1].status == "differs":
        return verdicts[-1]
    open_ = Counter((verdict.reason, verdict.line) for verdict in verdicts if verdict.status == "inconclusive")
    if 2 * open_.total() < len(verdicts):
        return Verdict("equal")
    return Verdict("inconclusive", *open_.most_common(1)[0][0])

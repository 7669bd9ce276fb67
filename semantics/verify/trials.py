"""Running two shaders in the same made-up surroundings, and weighing what the outside sees."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from nirkit.core.diagnostics import NirError
from nirkit.core.ir.shader import Shader
from nirkit.core.limits import current_limits
from nirkit.semantics.interp.case import Case, read_case
from nirkit.semantics.interp.dispatch import StepLimit, program_for, run_case
from nirkit.semantics.interp.machine import Fault, Machine, Options
from nirkit.semantics.interp.program import Program
from nirkit.semantics.kernel.values import Excused, Undefined, Unrelated
from nirkit.semantics.verify.outcomes import END, Outcome, Seen, Spot, mismatches
from nirkit.semantics.verify.tolerance import Status, is_tolerated, judge_halves, judge_value
from nirkit.semantics.verify.unrelated import hides_writes, unrelated_in
from nirkit.semantics.verify.verdict import Verdict

Source = Mapping[str, Any]  # a case as JSON

_STEPS = 10_000  # made-up inputs often ask for billions of iterations, and another seed is cheaper than waiting
_PATIENCE = 50  # how many times that to allow when no run ends, and to the transformed shader
_NUDGED_RUNS = 10
NOTHING_WRITTEN = Verdict("inconclusive", "the original writes nothing that is defined")
_EQUAL = Verdict("equal")
_ORDER = ("equal", "inconclusive", "differs")


class Trials:
    """Runs two programs on the same cases."""

    def __init__(self, before: Program, after: Program, unrelated: dict[Hashable, str] | None = None) -> None:
        self.before, self.after = before, after
        self.unrelated = unrelated_in(before.kernel, after.kernel) if unrelated is None else unrelated
        self.steps = _STEPS + 4 * len(before.kernel.ops)
        self.work = 0  # the instructions that have run
        self.buffers: dict[str, bool] = {}  # those that the original has used, and whether it wrote to them
        self.tolerance = 0.0
        self.rounds = before.kernel.has_floats
        self._overlooks = False
        self._hidden = [hides_writes(program.kernel, self.unrelated) for program in (before, after)]

    @classmethod
    def replaying(cls, before: Shader, after: Shader, source: Source) -> Trials:
        """Each shader as `nir-run` would take it for this case."""
        case = read_case(source)
        return cls(
            program_for(before, case), program_for(after, case), {} if case.model and case.model.has_values else None
        )

    def on(self, source: Source) -> Verdict:
        """Try one case only, such as that of an earlier verdict."""
        steps = min(self.steps * _PATIENCE, current_limits().steps)
        return self.judge(source, steps) or Verdict("inconclusive", f"it does not end within {steps:,} instructions")

    def differences(self, source: Source) -> set[tuple[object, object]]:
        """Each value of the original with the other that stands in its place, wherever that is."""
        case, runs = read_case(source), []
        for program in (self.before, self.after):
            try:
                runs.append(self.run(program, case, current_limits().steps))
            except NirError:
                return {(END, "no end")} if runs else set()
        found: set[tuple[object, object]] = {("a fault", fault.op.kind) for fault in _new_faults(*runs)}
        for spot in mismatches(*runs):
            old, new = (run.effect(spot).title if spot.offset is None else run.at(spot).value for run in runs)
            found.add((old, new))
        return found

    def read(self, source: Source) -> Case:
        return read_case(source)

    def with_values(self, source: Source, values: dict[str, str]) -> Source:
        return {**source, "model": source["model"] | {"values": source["model"].get("values", {}) | values}}

    def options(self, steps: int, **others: Any) -> Options:
        return Options(steps=steps, unrelated=self.unrelated, overlooks=self._overlooks, **others)

    def run(self, program: Program, case: Case, steps: int, **options: Any) -> Outcome:
        machine = run_case(program, case, self.options(steps, **options))
        self.work += sum(it.steps for it in machine.invocations)
        return Outcome(machine)

    def judge(self, source: Source, steps: int) -> Verdict | None:
        """None if the original does not end."""
        case = self.read(source)
        verdict = self._judge(case, min(steps, current_limits().steps))
        if not (verdict and verdict.status == "differs"):
            return verdict
        if case.model:  # all that was read is written out, so that each shader gets the same when it runs alone
            values = {place: hex(value) for place, value in case.model.inputs.items()}
            source = self.with_values(source, values)
        return replace(verdict, case=source)

    def _judge(self, case: Case, steps: int) -> Verdict | None:
        try:
            wanted = self.run(self.before, case, steps)
        except StepLimit:
            self.work += steps
            return None
        except NirError as error:
            fault = error.diagnostics[0]
            return Verdict("inconclusive", fault.message, fault.span.line if fault.span else 0)
        self._note(wanted.machine)
        patience = _PATIENCE * min(steps, self.steps) // len(wanted.machine.invocations) + 4 * steps
        try:
            found = self.run(self.after, case, patience)
        except NirError as error:
            fault = error.diagnostics[0]
            what = "does not end" if isinstance(error, StepLimit) else f"stops: {fault.message}"
            failure = Verdict("differs", f"it {what}", line_after=fault.span.line if fault.span else 0)
            return self._in_doubt(list(self._lenient_runs(case, steps))) or (
                self._lacking() if self.unrelated else failure
            )
        faults = _new_faults(wanted, found)
        if not faults and not any(mismatches(wanted, found)):
            is_empty = all(isinstance(value, Undefined) for value in wanted.values())
            return NOTHING_WRITTEN if is_empty else _EQUAL
        try:
            found = self.run(self.after, case, patience, is_lenient=True, spoils=True)
        except NirError:  # on the garbage that a broken promise gave it
            return _faulty(faults[0]) if faults else self._lacking()
        return self._weigh(self._lenient_runs(case, steps, found.machine.rounded), found)

    def _note(self, machine: Machine) -> None:
        # An earlier pass answers for such a promise. Counting on it would clear whatever this one does to the value.
        self._overlooks |= any(fault.is_certain for fault in machine.faults.values())
        for memory in machine.memories.values():
            if memory.space.regions == "descriptor" and memory.space.mode == "ssbo":
                self.buffers[memory.name] = bool(memory.words) or self.buffers.get(memory.name, False)

    def _lenient_runs(self, case: Case, steps: int, kept: Collection[Hashable] = ()) -> Iterator[Outcome | None]:
        """First one that only marks what is undefined, then those that nudge floats. None for one that does not end."""
        for nudges in range(1 + _NUDGED_RUNS * self.rounds):
            try:
                yield self.run(self.before, case, 2 * steps, is_lenient=True, nudges=nudges, kept=kept)
            except NirError:
                yield None

    def _lacking(self, line: int = 0) -> Verdict:
        names = list(dict.fromkeys(self.unrelated.values()))
        reason = f"nirkit cannot relate {' or '.join(names[:2]) or 'it'} to anything in the other shader"
        return Verdict("inconclusive", reason, line_after=line, lacking=tuple(names))

    def _in_doubt(self, runs: list[Outcome | None]) -> Verdict | None:
        """Why the original cannot be held to one outcome, if it cannot."""
        for run in runs:
            if run is None or runs[0] is None:
                return Verdict("inconclusive", "the original ends or not as rounding decides")
            machine = run.machine
            if machine.is_steered_blindly:
                return self._lacking()
            if fault := next((fault for fault in machine.faults.values() if not fault.has_bounds), None):
                return Verdict("inconclusive", f"in the original {fault.message}", fault.op.line)
            if machine.doubt:
                return Verdict("inconclusive", f"the original {machine.doubt[0]}", machine.doubt[1])
            if run.titles != runs[0].titles:
                return Verdict("inconclusive", "rounding decides which side effects the original has")
        return None

    def _weigh(self, runs: Iterator[Outcome | None], found: Outcome) -> Verdict:
        """Decide whether the ways in which a run differs are all ones that the original allows."""
        seen = [next(runs)]
        if doubt := self._in_doubt(seen):
            return doubt
        wanted = seen[0]
        assert wanted
        if found.machine.is_steered_blindly:
            return self._lacking()
        faults, spots = _new_faults(wanted, found), list(mismatches(wanted, found))
        if faults and self._hidden[0]:  # the original may have them too, in what has no meaning
            return self._lacking()
        hard = next((fault for fault in faults if not fault.is_contained and not wanted.machine.faults), None)
        values = list(wanted.values())
        verdict = self._lacking() if any(isinstance(value, Unrelated) for value in values) else _EQUAL
        if not spots and not hard:
            if verdict is _EQUAL and all(isinstance(value, Undefined) for value in values):
                return Verdict(
                    "inconclusive", "all that the original writes comes from undefined values, NaN or infinity"
                )
            return verdict
        # One or two nudged runs often allow a value. Nothing is held against the result until all have run.
        for count in (1, 1, 2, _NUDGED_RUNS):
            seen += islice(runs, count)
            judged = self._in_doubt(seen) or _worst(
                self._judge_spot(spot, [*filter(None, seen)], found) for spot in spots
            )
            if judged.status == "equal":
                break
        if faults and (judged.status == "differs" or (hard and not self._in_doubt(seen))):
            return _faulty(hard or faults[0])
        return _worst([judged, verdict])

    def _judge_spot(self, spot: Spot, runs: list[Outcome], found: Outcome) -> Verdict:
        ours, theirs = runs[0].effect(spot), found.effect(spot)
        if spot.offset is None:
            if any(self._hidden):
                return self._lacking()
            place, lines = f"side effect {spot.effect + 1}", [each.op.line if each.op else 0 for each in (ours, theirs)]
            return _difference(place, place, (ours.title, theirs.title), lines)
        new, old, *nudged = (run.at(spot) for run in (found, *runs))
        if any(isinstance(each.value, Unrelated) for each in (new, *nudged)) or (not new.op and self._hidden[1]):
            return self._lacking(new.op.line if new.op else 0)
        if (not old.op and self._hidden[0]) or (spot.memory and spot.memory.space in self.unrelated):
            return self._lacking()
        if isinstance(new.value, Excused) or any(each.defined != old.defined for each in nudged):
            return _EQUAL
        if self.tolerance and is_tolerated(new, old, self.tolerance):
            return _EQUAL
        racing = spot.memory.racing.get(spot.offset, ()) if spot.memory and old.op else ()
        if (
            racing
            and (self.before.kernel.has_floats or new.number in racing or Undefined in map(type, racing))
            and not found.machine.faults.keys() - {new.op}
        ):
            return (
                _EQUAL
                if new.number in racing
                else Verdict("inconclusive", "the original has stores that race", old.op.line if old.op else 0)
            )
        status = _status(new, old, nudged) if new.op or new.defined else "differs"
        name = old.title if old.op else new.title
        subject = name if ours.title == END else f"{name}, at {ours.title},"
        if status != "differs":
            reason = f"{subject} depends too much on rounding to be compared"
            return _EQUAL if status == "equal" else Verdict(status, reason, old.op.line if old.op else 0)
        old, new = (
            old._replace(base=old.base or new.base),
            new._replace(base=new.base or old.base, value=int(new.value)),
        )
        return _difference(subject, name, (str(old), str(new)), [each.op.line if each.op else 0 for each in (old, new)])


def _status(new: Seen, old: Seen, nudged: list[Seen]) -> Status:
    def judged(judge: Callable[..., Status], part: Callable[[Seen], int], bits: int) -> Status:
        return judge(part(new), part(old), [*map(part, nudged)], bits)

    if all(each.bits == 64 for each in (new, old, *nudged)):
        return judged(judge_value, lambda each: each.number, 64)
    stored = old.op.args[-1] if old.op and old.op.kind == "write" else None
    is_packed = stored is not None and stored.kind == "alu" and stored.detail.op.name.startswith("pack_half")
    is_halved = (old.bits == 16 and stored is not None) or is_packed
    return judged(
        judge_halves if is_halved else judge_value,
        lambda each: each.value & old.defined,
        old.bits if stored is None else 32,
    )


def _difference(subject: str, place: str, values: tuple[str, str], lines: list[int]) -> Verdict:
    reason = f"{subject} was {values[0]} and is now {values[1]}"
    return Verdict(
        "differs", reason, lines[0], line_after=lines[1], place=place, value_before=values[0], value_after=values[1]
    )


def _new_faults(wanted: Outcome, found: Outcome) -> list[Fault]:
    """Those that the result answers for. Where the original has one of a kind, the two cannot be told apart."""
    known = {fault.other is None for fault in wanted.machine.faults.values()}
    faults = (
        fault for op, fault in found.machine.faults.items() if op.kind != "assume" or op.detail.strength == "binding"
    )
    return [fault for fault in faults if (fault.other is None) not in known]


def _faulty(fault: Fault) -> Verdict:
    return Verdict("differs", f"now {fault.message}", line_after=fault.op.line, line_cause=fault.op.line)


def _worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=lambda verdict: (_ORDER.index(verdict.status), bool(verdict.lacking)), default=_EQUAL)

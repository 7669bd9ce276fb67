"""Running two shaders in the same made-up surroundings, and comparing what the outside sees."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from nirkit.core.diagnostics import NirError
from nirkit.core.ir.shader import Shader
from nirkit.core.limits import current_limits
from nirkit.semantics.interp.case import Case, read_case
from nirkit.semantics.interp.dispatch import run_case
from nirkit.semantics.interp.machine import Effect
from nirkit.semantics.interp.memory import Write
from nirkit.semantics.interp.program import Program, StepLimit
from nirkit.semantics.interp.results import final_writes
from nirkit.semantics.interp.trace import shown
from nirkit.semantics.interp.values import Undefined
from nirkit.semantics.verify.cases import seeded_cases
from nirkit.semantics.verify.leeway import Leeway
from nirkit.semantics.verify.tolerance import judge_value
from nirkit.semantics.verify.verdict import Verdict

RUNS = 16  # at least; three times as many while blocks remain that have not run
_STEPS = 10_000  # made-up inputs often ask for billions of rounds, and another seed is cheaper than waiting
_PATIENCE = 50  # how many times that to allow when no run ends, and to the transformed shader
_NUDGED_RUNS = 10
_END = "the end of the shader"


class _Run(NamedTuple):
    effects: list[Effect]  # the last is the end of the shader
    doubt: tuple[str, int] | None


class _Mismatch(NamedTuple):
    position: int  # among the effects
    place: str | None  # None if the effects are not of one kind


def compare(before: Shader, after: Shader, *, runs: int = RUNS, solve: bool = True) -> Verdict:
    """Test whether `after` does only what `before` may do. Neither is changed."""
    return Reference(before).compare(after, runs=runs)


class Reference:
    """A shader to compare others with. It must not change meanwhile."""

    def __init__(self, shader: Shader) -> None:
        self.shader = shader
        self._program = Program(shader)
        self._leeway = Leeway()
        self._lenient = Program(shader, self._leeway)
        self._steps = _STEPS + 4 * shader.instruction_count()

    def compare(self, other: Shader, *, runs: int = RUNS) -> Verdict:
        program, blocks = Program(other), sum(len(function.blocks()) for function in self.shader.defined_functions())
        verdicts: list[Verdict] = []
        endless: list[Mapping[str, Any]] = []
        for tried, case in enumerate(islice(seeded_cases(self.shader), 3 * runs)):
            if tried >= runs and (self._program.blocks_reached == blocks or len(endless) > runs // 2):
                break
            verdict = self._judge(program, case, self._steps)
            if verdict is None:
                endless.append(case)
                continue
            verdicts.append(verdict)
            if verdict.status == "differs":
                break
        if not verdicts:
            verdicts = [self._judge_patiently(program, endless[0])]
        verdict = _overall(verdicts)
        share = self._program.blocks_reached / max(blocks, 1)
        return Verdict(verdict.status, verdict.reason, verdict.line, verdict.case, share)

    def compare_on(self, other: Shader, case: Mapping[str, Any]) -> Verdict:
        """Try one case only, such as that of an earlier verdict."""
        return self._judge_patiently(Program(other), case)

    def _judge_patiently(self, program: Program, case: Mapping[str, Any]) -> Verdict:
        steps = min(self._steps * _PATIENCE, current_limits().steps)
        endless = Verdict("inconclusive", f"it does not end within {steps:,} instructions")
        return self._judge(program, case, steps) or endless

    def _judge(self, program: Program, source: Mapping[str, Any], steps: int) -> Verdict | None:
        """None if the original does not end."""
        case, steps = read_case(source), min(steps, current_limits().steps)
        try:
            wanted = _run(self._program, case, steps)
        except StepLimit:
            return None
        except NirError as error:
            fault = error.diagnostics[0]
            return Verdict("inconclusive", fault.message, fault.span.line if fault.span else 0)
        try:
            found = _run(program, case, _PATIENCE * min(steps, self._steps) + 4 * steps)
        except NirError as error:
            fault = error.diagnostics[0]
            what = "does not end" if isinstance(error, StepLimit) else f"stops: {fault.message}"
            failure = Verdict("differs", f"it {what}", fault.span.line if fault.span else 0, source)
            return _in_doubt(self._lenient_runs(case, steps), len(wanted.effects)) or failure
        if not any(_mismatches(wanted, found)):
            return Verdict("equal")
        return _weigh(self._lenient_runs(case, steps), found, source)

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
    return _Run([*machine.effects, Effect(_END, 0, final_writes(machine))], machine.doubt)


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


def _weigh(runs: Iterator[_Run], found: _Run, case: Mapping[str, Any]) -> Verdict:
    """Decide whether the ways in which a run differs are all ones that the original allows."""
    wanted = next(runs)
    mismatches = list(_mismatches(wanted, found))
    if not mismatches and not wanted.doubt:
        writes = [write for effect in wanted.effects for write in effect.values.values()]
        if writes and all(type(write.value) is Undefined for write in writes):
            reason = "all that the original writes comes from undefined values, NaN or infinity"
            return Verdict("inconclusive", reason, writes[0].line)
        return Verdict("equal")
    nudged = [] if wanted.doubt else list(runs)
    if doubt := _in_doubt([wanted, *nudged], mismatches[-1].position + 1 if mismatches else 0):
        return doubt
    verdict = Verdict("equal")
    for position, place in mismatches:
        ours, theirs = wanted.effects[position], found.effects[position]
        if place is None:
            reason = f"side effect {position + 1} was {ours.name} and is now {theirs.name}"
            return Verdict("differs", reason, ours.line or theirs.line, case)
        write = ours.values.get(place) or theirs.values[place]
        expected, actual = _seen(ours, place, write), _seen(theirs, place, write)
        others = [_seen(run.effects[position], place, write) for run in nudged]
        if Undefined in map(type, others):
            continue
        is_lost = place not in theirs.values and type(actual) is Undefined
        status = "differs" if is_lost else judge_value(actual, expected, others, write.bits)
        subject = place if ours.name == _END else f"{place}, at {ours.name},"
        if status == "differs":
            old, new = (_described(effect, place, write) for effect in (ours, theirs))
            return Verdict(
                "differs",
                f"{subject} was {old} and is now {new}",
                write.line,
                case,
                0,
                theirs.values.get(place, write._replace(line=0)).line,
                place,
                old,
                new,
            )
        if status == "inconclusive":
            verdict = Verdict(status, f"{subject} depends too much on rounding to be compared", write.line)
    return verdict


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

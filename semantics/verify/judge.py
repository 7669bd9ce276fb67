"""The verdict on each step of a trace, or on each of several pairs."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from nirkit.core.diagnostics import Diagnostic
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.source import SourceText
from nirkit.core.text.reader import Reading
from nirkit.semantics.lowering.instructions import driver_of
from nirkit.semantics.verify.compare import Verifier, explained
from nirkit.semantics.verify.steps import Dump, Step
from nirkit.semantics.verify.verdict import RUNS, SOUND, Verdict

_KEPT_READINGS = 12  # the stages of one pipeline alternate while they are linked
_KEPT_VERDICTS = 100


class Judgement(NamedTuple):
    step: Step
    verdict: Verdict
    before: Reading
    after: Reading


def judge_steps(
    steps: Iterable[Step], read: Callable[[SourceText], Reading], *, runs: int = RUNS, solve: bool = True
) -> Iterator[Judgement]:
    """A dump is read once, though it ends one step and starts the next. One that cannot be read spoils only those."""
    judge = _Judge(read, Verifier(runs=runs, solve=solve))
    for step in steps:
        before, after = judge.reading(step.before), judge.reading(step.after)
        if before.errors:
            verdict = Verdict("inconclusive", _unreadable("earlier", before.errors[0]), _line_of(before.errors[0]))
        elif after.errors:
            fault = after.errors[0]
            verdict = Verdict("inconclusive", _unreadable("later", fault), line_after=_line_of(fault))
        else:
            verdict = judge.verdict(step, before.shader, after.shader)
        if step.is_guess:
            verdict = _doubted(verdict, "these may be two shaders: they have other names and no source hash")
        if any(found.code == "namesakes" for found in (*before.diagnostics, *after.diagnostics)):
            verdict = _doubted(verdict, "the dump does not say which of several functions of one name is called")
        if step.before is step.module and (freedom := _front_ends_freedom(before.shader, after.shader, verdict)):
            verdict = _doubted(verdict, freedom)
        yield Judgement(step, explained(verdict, before.shader, after.shader), before, after)


class _Judge:
    def __init__(self, read: Callable[[SourceText], Reading], verifier: Verifier) -> None:
        self._read, self._verifier = read, verifier
        self._readings: dict[tuple[str, int], Reading] = {}
        self._verdicts: dict[Hashable, Verdict] = {}

    def reading(self, dump: Dump) -> Reading:
        key, readings = _key(dump), self._readings
        readings[key] = readings.pop(key) if key in readings else self._read(dump.source)
        if len(readings) > _KEPT_READINGS:
            del readings[next(iter(readings))]
        return readings[key]

    def verdict(self, step: Step, before: Shader, after: Shader) -> Verdict:
        driver = driver_of(after, step.signs) if step.signs else None
        name = driver.name if driver else ""
        self._verifier.relater.module = self.reading(step.module).shader if step.module else None
        if driver and driver.runs_others and step.enclosing and re.search(driver.runs_others, step.enclosing[0]):
            title, entry = step.enclosing
            if entry == step.before or _has_new_intrinsics(before, after):
                return self._from_entry(entry, title, after, name)
        verdict = self.alone(step.before, step.after, name)
        if verdict.status in SOUND:
            return replace(verdict, is_alone=True)
        if (verdict.status == "differs" or verdict.value_after) and (step.links or step.variant > 1):
            from nirkit.semantics.verify.neighbours import Neighbours  # this imports the interpreter

            return Neighbours(step, self.reading, self.alone, self._verifier, name).verdict(verdict)
        return verdict

    def alone(self, old: Dump, new: Dump, driver: str) -> Verdict:
        """Each stage of a link asks this of the others too."""
        key, verdicts = (_key(old), _key(new), driver, self._verifier.relater.module), self._verdicts
        if key not in verdicts:
            before, after = self.reading(old).shader, self.reading(new).shader
            verdicts[key] = self._verifier.compare(before, after, driver, new.titles)
        if len(verdicts) > _KEPT_VERDICTS:
            del verdicts[next(iter(verdicts))]
        return verdicts[key]

    def _from_entry(self, entry: Dump, title: str, after: Shader, driver: str) -> Verdict:
        """A pass that runs others has gone on with its own work. Only at its exit is the shader whole again."""
        reading, obstacle = self.reading(entry), f"{title} is still running, and may have left the shader half built"
        if reading.errors:
            return Verdict("inconclusive", obstacle)
        whole = self._verifier.compare(reading.shader, after, driver, (title,), obstacle=obstacle)
        return replace(whole, notes=(f"judged from dump {entry.number}, before {title}", *whole.notes))


def _key(dump: Dump) -> tuple[str, int]:
    return dump.source.file, dump.number


def _has_new_intrinsics(before: Shader, after: Shader) -> bool:
    old, new = (
        Counter(call.opcode for f in shader.defined_functions() for call in f.instructions_of(IntrinsicCall))
        for shader in (before, after)
    )
    return bool(new - old)


def _front_ends_freedom(module: Shader, dump: Shader, verdict: Verdict) -> str:
    """Why a first dump may rightly differ from its module."""
    if module.spec_constants:
        return "the application set the module's specialization constants, whose values --specialize can give"
    if any(any(function.instructions("f2fmp", "i2imp")) for function in dump.defined_functions()):
        return "the driver computes in 16 bits what the module leaves to it"
    is_inferred = any("as inferred" in note for note in verdict.notes)
    return "the dump does not show where the members of a block of varyings lie" if is_inferred else ""


def _doubted(verdict: Verdict, why: str) -> Verdict:
    if verdict.status != "differs":
        return verdict
    reason = f"{why}, and {verdict.reason}"
    return replace(verdict, status="inconclusive", reason=reason, case=None, line_cause=0, cause="")


def _unreadable(which: str, fault: Diagnostic) -> str:
    return f"the {which} dump cannot be read: {fault.message}"


def _line_of(fault: Diagnostic) -> int:
    return fault.span.line if fault.span else 0

"""The verdict on each step of a trace, or on each of several pairs."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.source import SourceText
from nirkit.core.text.reader import Reading
from nirkit.core.values.words import Mode, Stage
from nirkit.semantics.lowering.instructions import driver_of
from nirkit.semantics.verify.compare import Verifier, explained
from nirkit.semantics.verify.relation import Relation
from nirkit.semantics.verify.steps import Dump, Link, Step
from nirkit.semantics.verify.verdict import RUNS, Verdict

_KEPT_READINGS = 12  # the stages of one pipeline alternate while they are linked
_SOUND = ("proved", "equal")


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

    def reading(self, dump: Dump) -> Reading:
        key, readings = (dump.source.file, dump.number), self._readings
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
        verdict = self._verifier.compare(before, after, name, step.titles)
        if verdict.status in _SOUND:
            return replace(verdict, is_alone=True)
        if (verdict.status == "differs" or verdict.value_after) and (step.links or step.variant > 1):
            return self._with_neighbours(step, before, after, name, verdict)
        return verdict

    def _from_entry(self, entry: Dump, title: str, after: Shader, driver: str) -> Verdict:
        """A pass that runs others has gone on with its own work. Only at its exit is the shader whole again."""
        reading, obstacle = self.reading(entry), f"{title} is still running, and may have left the shader half built"
        if reading.errors:
            return Verdict("inconclusive", obstacle)
        whole = self._verifier.compare(reading.shader, after, driver, (title,), obstacle=obstacle)
        return replace(whole, notes=(f"judged from dump {entry.number}, before {title}", *whole.notes))

    def _with_neighbours(self, step: Step, before: Shader, after: Shader, driver: str, alone: Verdict) -> Verdict:
        """A stage may change what it takes from its producer or leaves to its consumer, if the two agree."""
        from nirkit.semantics.verify.links import judge_link, moves_varyings, writes_varyings  # with the interpreter

        kept = alone
        if after.stage != Stage.FRAGMENT:
            kept = self._verifier.compare(before, after, driver, step.titles, drops_varyings=True)
        worst, relation = alone, self._verifier.relater.relate(before, after, driver, step.titles)
        may_be_unlinked = step.variant > 1 and kept.status in _SOUND
        unlinked = replace(kept, status="equal", notes=("given that this variant feeds no other stage", *kept.notes))
        if may_be_unlinked and not writes_varyings(relation.after):  # as one for binning does not
            return unlinked
        for link, relations in _best_fitting(self._chains(step, driver, may_widen=moves_varyings(relation))):
            others = [each for position, each in enumerate(relations) if position != link.own]
            # If its consumer is as it was, it may only have dropped outputs.
            if link.own == 0 and kept.status == "differs" and all(map(self._verifier.matches, others)):
                continue
            verdict, numbers = judge_link(relations, self._verifier.runs), link.numbers
            partners = " and ".join(f"dump {new}" for at, (_, new) in enumerate(numbers) if at != link.own)
            verdict = replace(_in_own_lines(verdict, step), linked=numbers)
            verdict = replace(verdict, notes=(f"judged together with {partners}", *verdict.notes))
            if verdict.status == "equal":
                return verdict
            # A step that leaves all varyings where they were is best shown alone, with its cause.
            if worst is alone and alone.status == verdict.status and moves_varyings(relations[link.own]):
                worst = verdict
        return unlinked if may_be_unlinked else worst

    def _chains(self, step: Step, driver: str, *, may_widen: bool) -> Iterator[tuple[Link, list[Relation]]]:
        """The step with the next stage, with the previous one, and with all."""
        from nirkit.semantics.verify.links import can_be_linked

        chains: dict[tuple[tuple[int, int], ...], Link] = {}
        for whole in (link for link in step.links if may_widen or not link.is_wide):
            for link in (whole.part(whole.own, whole.own + 2), whole.part(whole.own - 1, whole.own + 1), whole):
                chains.setdefault(link.numbers, link)
        for link in (link for link in chains.values() if len(link.stages) > 1):
            readings = [(self.reading(old), self.reading(new)) for old, new in link.stages]
            if any(old.errors or new.errors for old, new in readings):
                continue
            with suppress(NirError):
                relate = self._verifier.relater.relate
                relations = [
                    relate(old.shader, new.shader, driver, (new.shader.source.label,)) for old, new in readings
                ]
                ends = [(each, Mode.SHADER_OUT) for each in relations[:-1]]
                ends += [(each, Mode.SHADER_IN) for each in relations[1:]]
                is_open = not any(each.obstacle for each in relations)
                if is_open and all(
                    can_be_linked(side, mode) for each, mode in ends for side in (each.before, each.after)
                ):
                    yield link, relations


def _has_new_intrinsics(before: Shader, after: Shader) -> bool:
    old, new = (
        Counter(call.opcode for f in shader.defined_functions() for call in f.instructions_of(IntrinsicCall))
        for shader in (before, after)
    )
    return bool(new - old)


def _best_fitting(chains: Iterable[tuple[Link, list[Relation]]]) -> Iterator[tuple[Link, list[Relation]]]:
    """A consumer that reads what was never written may give anything, which would clear any step."""
    from nirkit.semantics.verify.links import unwritten_inputs

    least: dict[tuple[int, int], int] = {}  # among the chains of the same stages
    others = []
    for link, relations in chains:
        count, shape = unwritten_inputs(relations), (link.own, len(relations))
        least[shape] = min(count, least.get(shape, count))
        if count:
            others.append((count, shape, link, relations))
        else:
            yield link, relations
    yield from ((link, relations) for count, shape, link, relations in others if count == least[shape])


def _in_own_lines(verdict: Verdict, step: Step) -> Verdict:
    """Without the lines that lie in another stage's dump."""
    line = verdict.line if step.before.source.line(verdict.line) else 0
    line_after, line_cause = (n if step.after.source.line(n) else 0 for n in (verdict.line_after, verdict.line_cause))
    return replace(verdict, line=line, line_after=line_after, line_cause=line_cause)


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

"""Finding the link that explains a step which differs alone. A log does not say when its stages were linked."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from nirkit.core.diagnostics import NirError
from nirkit.core.text.reader import Reading
from nirkit.core.values.words import Mode, Stage
from nirkit.semantics.verify.compare import Verifier
from nirkit.semantics.verify.links import judge_link
from nirkit.semantics.verify.relation import Relation, with_inputs_bound
from nirkit.semantics.verify.steps import Dump, Link, Step
from nirkit.semantics.verify.varyings import (
    can_be_linked,
    slots_of,
    unwritten_inputs,
    without_dropped_varyings,
    writes_varyings,
)
from nirkit.semantics.verify.verdict import SOUND, Verdict

Chain = tuple[Link, list[Relation]]


class Neighbours:
    def __init__(
        self,
        step: Step,
        reading: Callable[[Dump], Reading],
        alone: Callable[[Dump, Dump, str], Verdict],
        verifier: Verifier,
        driver: str,
    ) -> None:
        self._step, self._reading, self._alone, self._verifier, self._driver = step, reading, alone, verifier, driver
        self._relations: dict[tuple[int, int], Relation] = {}
        self._own = self._relation(step.before, step.after)
        self._moves = slots_of(self._own.before) != slots_of(self._own.after)

    def _relation(self, old: Dump, new: Dump) -> Relation:
        """Raises `NirError`."""
        if (old.number, new.number) not in self._relations:
            before, after = self._reading(old), self._reading(new)
            if errors := [*before.errors, *after.errors]:
                raise NirError(*errors)
            titles = (new.source.label,) if old.number != new.number else ()
            relation = self._verifier.relater.relate(before.shader, after.shader, self._driver, titles)
            self._relations[old.number, new.number] = relation
        return self._relations[old.number, new.number]

    def verdict(self, alone: Verdict) -> Verdict:
        step, best = self._step, alone
        rest = self._apart_from_dropped_varyings() or alone
        only_drops = rest.status in SOUND
        if step.variant > 1 and only_drops:
            best = replace(rest, status="equal", notes=("given that this variant feeds no stage", *rest.notes))
            if not writes_varyings(self._own.after):  # as one for binning does not
                return best
        for link, relations in _best_fitting(self._chains(only_drops=only_drops)):
            verdict = self._on(link, relations)
            first, last = link.numbers[link.own]
            ends_here = last == step.after.number
            if verdict.status == "equal" and ends_here:
                return verdict
            if verdict.status == "equal" and best.status == "differs":
                reason = f"it stops halfway through a link, which from dump {first} to {last} is right"
                best = Verdict("inconclusive", reason, notes=verdict.notes, linked=link.numbers)
            elif verdict.status == alone.status == "differs" and best is alone and ends_here and self._moves:
                best = verdict  # a step that leaves all varyings where they were is best shown alone
        return best

    def _apart_from_dropped_varyings(self) -> Verdict | None:
        if not self._moves or self._own.after.shader.stage == Stage.FRAGMENT:
            return None
        later_stages = max((len(link.stages) - link.own - 1 for link in self._step.links), default=0)
        is_rasterized = later_stages < 2  # no stage but a fragment shader follows
        return self._verifier.judge(without_dropped_varyings(self._own, is_rasterized=is_rasterized))

    def _on(self, link: Link, relations: list[Relation]) -> Verdict:
        """Without the lines that lie in another dump."""
        relations = [with_inputs_bound(each) or each for each in relations]
        verdict, before, after = judge_link(relations, self._verifier.runs), self._step.before, self._step.after
        partners = " and ".join(f"dump {new}" for at, (_, new) in enumerate(link.numbers) if at != link.own)
        return replace(
            verdict,
            line=verdict.line if before.source.line(verdict.line) else 0,
            line_after=verdict.line_after if after.source.line(verdict.line_after) else 0,
            line_cause=verdict.line_cause if after.source.line(verdict.line_cause) else 0,
            notes=(f"judged together with {partners}", *verdict.notes),
            linked=link.numbers,
        )

    def _chains(self, *, only_drops: bool) -> Iterator[Chain]:
        """The step with the next stage, with the previous one, and with all."""
        links: dict[tuple[tuple[int, int], ...], Link] = {}
        for whole in self._step.links:
            for link in (whole.part(whole.own, whole.own + 2), whole.part(whole.own - 1, whole.own + 1), whole):
                links.setdefault(link.numbers, link)
        for link in (link for link in links.values() if len(link.stages) > 1):
            with suppress(NirError):
                relations = [self._relation(*pair) for pair in link.stages]
                if _fit_together(relations) and self._may_explain(link, relations, only_drops):
                    yield link, relations

    def _may_explain(self, link: Link, relations: list[Relation], only_drops: bool) -> bool:
        """A neighbour that happens to feed or to ignore the right values must not hide a wrong step."""
        first, last = link.numbers[link.own]
        start, end = self._step.before.number, self._step.after.number
        if last != end and slots_of(relations[link.own].after) == slots_of(self._own.after):
            return False  # the link would go on past this step, yet it moves nothing there
        has_producer = link.own > 0
        if (first, last) == (start, end) and self._moves and (only_drops or has_producer):
            return True
        others = (pair for at, pair in enumerate(link.stages) if at != link.own)
        changed = ((old, new) for old, new in others if old.number != new.number)
        return any(self._alone(old, new, self._driver).status not in SOUND for old, new in changed)


def _fit_together(relations: list[Relation]) -> bool:
    ends = [(each, Mode.SHADER_OUT) for each in relations[:-1]] + [(each, Mode.SHADER_IN) for each in relations[1:]]
    by_slots = all(can_be_linked(side, mode) for each, mode in ends for side in (each.before, each.after))
    return by_slots and not any(each.obstacle for each in relations)


def _best_fitting(chains: Iterable[Chain]) -> Iterator[Chain]:
    """A consumer that reads what was never written may give anything, which would clear any step."""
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

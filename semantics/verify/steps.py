"""The steps of a log: its dumps as a tree of pipelines, each step with all that it takes to judge it alone."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from nirkit.core.diagnostics import NirError
from nirkit.core.source import SourceText
from nirkit.semantics.verify.lineage import History, Lineage, Node

_MOST_TITLES = 200
_MOST_WAITING = 2000  # dumps that wait for the end of their pipeline
_LINKS_AT_EACH_END = 3  # of the time between a step's dumps


class Dump(NamedTuple):
    source: SourceText
    number: int  # in its file, from 1

    @property
    def titles(self) -> tuple[str, ...]:
        """Those that were printed since the previous dump. The last is its own."""
        own = self.source.label
        return tuple(dict.fromkeys([*(each for each in self.source.titles if each != own), own]))


class Link(NamedTuple):
    """The stages of a pipeline in order, each before and after they may have been linked."""

    stages: tuple[tuple[Dump, Dump], ...]
    own: int  # which of them the step belongs to

    @property
    def numbers(self) -> tuple[tuple[int, int], ...]:
        return tuple((before.number, after.number) for before, after in self.stages)

    def part(self, start: int, end: int) -> Link:
        return self._replace(stages=self.stages[max(start, 0) : end], own=self.own - max(start, 0))


class Step(NamedTuple):
    before: Dump
    after: Dump
    is_guess: bool = False  # nothing but their likeness says that the two are one shader
    open_titles: tuple[str, ...] = ()  # passes that began earlier and printed no dump: idle, or still running
    pipeline: int = 1  # which of the log's, from 1
    variant: int = 1  # which copy of the shader: a binning variant or a second compile branches from an earlier dump
    links: tuple[Link, ...] = ()  # for each moment between its dumps at which the stages may have been linked
    signs: str = ""  # the titles of its pipeline, which tell the driver
    enclosing: tuple[str, Dump] | None = None  # a driver's pass that may still be running, and the dump before it
    module: Dump | None = None  # the SPIR-V that its shader was made from, which knows the true layouts

    @property
    def title(self) -> str:
        return self.after.source.label


def _links(step: Step, own: History) -> Iterator[Link]:
    """Linking prints nothing, and shows in the next dump of each stage. It may also go on across several dumps."""
    start, end = step.before.number, step.after.number
    histories = [each for each in own.pipeline.in_order() if each.nodes[0].number < end]
    if len(histories) < 2:
        return
    position = histories.index(own)
    others = [[node for node in each.nodes if node.variant == 1] for each in histories if each is not own]

    def link(pair: tuple[Dump, Dump], partners: list[tuple[Dump, Dump]]) -> Link:
        return Link((*partners[:position], pair, *partners[position:]), position)

    pair = step.before, step.after
    # At one moment, of those at which another stage was dumped.
    moments = sorted([start, *(node.number for nodes in others for node in nodes if start < node.number < end)])
    chosen = [*moments[::-1][:_LINKS_AT_EACH_END], *moments[:_LINKS_AT_EACH_END]]
    for moment in dict.fromkeys(chosen):
        yield link(pair, [_around(nodes, moment, moment) for nodes in others])
    # Across all of those moments.
    spans = [_around(nodes, start, moments[-1]) for nodes in others]
    if len(moments) > 1:
        yield link(pair, spans)
    # With other stages that stand still.
    yield link(pair, [(old, old) for old, _ in spans])
    yield link(pair, [(new, new) for _, new in spans])
    # Across several of this stage's own steps.
    earliest = min(start, *(old.number for old, _ in spans))
    latest = max(end, *(new.number for _, new in spans))
    nodes = [node for node in own.nodes if node.variant == step.variant]
    inside = [_dump(node) for node in nodes if earliest <= node.number <= latest] or [*pair]
    for first in (inside[0], _around(nodes, earliest, latest)[0]):
        for last in (step.after, inside[-1]):
            yield link((first, last), spans)


def _dump(node: Node) -> Dump:
    return Dump(node.source, node.number)


def _around(nodes: list[Node], first: int, last: int) -> tuple[Dump, Dump]:
    """A shader as it was at the first moment, and as it next shows after the last."""
    start, end = (bisect(nodes, moment, key=lambda node: node.number) for moment in (first, last))
    return _dump(nodes[max(start - 1, 0)]), _dump(nodes[min(end, len(nodes) - 1)])


def _enclosing(node: Node) -> tuple[str, Dump] | None:
    """The last of the driver's own passes to begin, unless that has printed its dump."""
    while node.parent and (node.source.label.startswith("nir_") or not node.source.label):
        if own := [title for title in node.source.titles if not title.startswith("nir_")]:
            return own[-1], _dump(node.parent)
        node = node.parent
    return None


def trace_steps(sources: Iterable[SourceText]) -> Iterator[Step]:
    """In the log's order. The steps of a pipeline come when the next one starts, and older ones are forgotten."""
    lineage = Lineage()
    waiting: list[tuple[Step, History]] = []
    open_titles: list[str] = []
    try:
        for number, source in enumerate(sources, 1):
            node = Node(source, number)
            history = lineage.add(node)
            is_new = node.parent is None and len(history.pipeline.stages) == 1
            if is_new or len(waiting) > _MOST_WAITING:
                yield from _completed(waiting)
            open_titles = [*open_titles[-_MOST_TITLES:], *(title for title in source.titles if title != source.label)]
            if node.parent:
                idle = tuple(dict.fromkeys(reversed(open_titles)))
                step = Step(_dump(node.parent), _dump(node), node.is_guess, idle, history.pipeline.number, node.variant)
                waiting.append((step._replace(enclosing=_enclosing(node)), history))
    except NirError:  # what was read before the fault is still judged
        yield from _completed(waiting)
        raise
    yield from _completed(waiting)


def _completed(waiting: list[tuple[Step, History]]) -> Iterator[Step]:
    """Empties the list."""
    for pipeline, members in groupby(waiting, lambda item: item[1].pipeline):
        signs = " ".join(sorted(title for title in pipeline.titles if not title.startswith("nir_opt_")))
        yield from (step._replace(links=tuple(_links(step, history)), signs=signs) for step, history in members)
    waiting.clear()

"""From the stream of steps to their findings, in order: known ones are looked up, and the rest are judged."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import groupby
from typing import NamedTuple

from nirkit.cli.verify_job import Finding, Settings, judge_batch, judge_run
from nirkit.cli.verify_steps import Fault
from nirkit.cli.verify_store import VerdictStore
from nirkit.semantics.verify.steps import Step
from nirkit.semantics.verify.verdict import Verdict

# The steps of one task share their work, but longer tasks would be spread less evenly, and take more memory.
_BATCH_STEPS, _BATCH_LINES = 48, 40_000


class Judged(NamedTuple):
    step: Step
    finding: Finding


Entry = Judged | Fault | Step  # the last has yet to be judged


def findings(
    stream: Iterable[Step | Fault], settings: Settings, store: VerdictStore, jobs: int, scheduler: str | None
) -> Generator[Judged | Fault]:
    entries = (item if isinstance(item, Fault) else _look_up(item, store) for item in stream)
    if jobs == 1 and not scheduler:
        yield from _here(entries, settings, store)
    else:
        yield from _in_workers(entries, settings, store, jobs, scheduler)


def _look_up(step: Step, store: VerdictStore) -> Entry:
    known = store.get(step)
    return Judged(step, known) if known else step


def _here(entries: Iterable[Entry], settings: Settings, store: VerdictStore) -> Iterator[Judged | Fault]:
    """Each step is told as soon as it has come and been judged."""
    for kind, run in groupby(entries, type):
        if kind is not Step:
            yield from (entry for entry in run if not isinstance(entry, Step))
            continue
        for step, finding in judge_run(settings, (entry for entry in run if isinstance(entry, Step))):
            store.put(step, finding)
            yield Judged(step, finding)


def _in_workers(
    entries: Iterable[Entry], settings: Settings, store: VerdictStore, jobs: int, scheduler: str | None
) -> Iterator[Judged | Fault]:
    from nirkit.cli.executors import map_in_order  # Pebble is slow to import

    judge = partial(judge_batch, settings)
    batches: deque[list[Entry]] = deque()

    def tasks() -> Iterator[list[Step]]:
        for batch in _batches(entries):
            batches.append(batch)
            yield [entry for entry in batch if isinstance(entry, Step)]

    def one_by_one(steps: list[Step]) -> list[Finding]:
        """After a worker has died, to find the step that kills it."""
        results = map_in_order(judge, [[step] for step in steps], 1, scheduler)
        return [found[0] if found else _lost(step) for [step], found in results]

    with closing(map_in_order(judge, tasks(), jobs, scheduler)) as results:
        for steps, found in results:
            answers = iter(found or one_by_one(steps))
            for entry in batches.popleft():
                if isinstance(entry, Step):
                    finding = next(answers)
                    store.put(entry, finding)
                    yield Judged(entry, finding)
                else:
                    yield entry


def _batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    batch: list[Entry] = []
    lines = 0
    for entry in entries:
        batch.append(entry)
        if isinstance(entry, Step):
            lines += len(entry.after.source.lines)
        if len(batch) == _BATCH_STEPS or lines >= _BATCH_LINES:
            yield batch
            batch, lines = [], 0
    if batch:
        yield batch


def _lost(step: Step) -> Finding:
    reason, source = "the worker that judged it died", step.after.source
    return Finding(Verdict("inconclusive", reason), (f"{source.file}:{source.first_line}:1: error: {reason}\n",))

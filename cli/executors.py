"""Where the items of a long run are processed: in worker processes here, or on a Dask cluster."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice
from typing import TypeVar

from nirkit.cli.cluster import Cluster
from nirkit.core.workers import DEATHS, Worker

Item = TypeVar("Item")
Result = TypeVar("Result")
_AHEAD_PER_WORKER = 16  # results wait in memory for their turn, so only so many are asked for


def map_in_order(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int, scheduler: str | None = None
) -> Generator[tuple[Item, Result | None], None, None]:
    """Each item with its result, or with None if working on it kills a worker. Closing this ends the workers."""
    if scheduler:
        with closing(Cluster(scheduler)) as cluster:
            yield from cluster.map_in_order(work, items, _AHEAD_PER_WORKER)
        return
    waiting = iter(items)
    tasks: deque[tuple[Item, Future[Result]]] = deque()
    busy: dict[Future[Result], Worker] = {}
    with ExitStack() as stack:
        idle = [stack.enter_context(closing(Worker())) for _ in range(jobs)]
        while True:
            for future in [future for future in busy if future.done()]:
                idle.append(busy.pop(future))
            room = min(len(idle), jobs * _AHEAD_PER_WORKER - len(tasks))
            for item in islice(waiting, room):
                worker = idle.pop()
                future = worker.submit(partial(work, item))
                busy[future] = worker
                tasks.append((item, future))
            if not tasks:
                return
            item, future = tasks[0]
            if future in busy:
                wait(busy, return_when=FIRST_COMPLETED)
                continue
            tasks.popleft()
            yield item, None if isinstance(future.exception(), DEATHS) else future.result()

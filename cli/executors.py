"""Where the items of a long run are processed: in worker processes here, or on a Dask cluster."""

from __future__ import annotations

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from multiprocessing import Pipe, Process
from multiprocessing.connection import Connection, wait
from typing import Any, TypeAlias, TypeVar

from nirkit.core.stopping import owning_group

Item = TypeVar("Item")
Result = TypeVar("Result")
Results: TypeAlias = Generator[tuple[Item, Result | None], None, None]
Workers: TypeAlias = Callable[[Callable[[Any], Any], Iterable[Any]], Results[Any, Any]]
AHEAD_PER_WORKER = 16  # results wait in memory for their turn, so only so many are asked for


def map_in_order(workers: Workers, work: Callable[[Item], Result], items: Iterable[Item]) -> Results[Item, Result]:
    """Each item with its result, or with None if working on it kills a worker. Closing this ends the workers."""
    return workers(work, items)


def cluster_workers(address: str, work: Callable[[Item], Result], items: Iterable[Item]) -> Results[Item, Result]:
    from nirkit.cli.cluster import map_on_cluster

    return map_on_cluster(address, work, items)


@dataclass
class _Task:
    item: Any
    is_done: bool = False
    result: Any = None
    error: Exception | None = None


def local_workers(count: int, work: Callable[[Item], Result], items: Iterable[Item]) -> Results[Item, Result]:
    """Each worker has a pipe of its own. In the library's pools, one that is killed takes the others' tasks with it."""
    waiting: Iterator[_Task] = map(_Task, items)
    tasks: deque[_Task] = deque()
    idle: list[_Worker] = []
    busy: dict[Any, tuple[_Worker, _Task]] = {}  # by the worker's pipe
    with ExitStack() as stack:
        while True:
            while len(busy) < count and len(tasks) < count * AHEAD_PER_WORKER and (task := next(waiting, None)):
                worker = idle.pop() if idle else stack.enter_context(_Worker(work))
                worker.begin(task)
                busy[worker.pipe] = worker, task
                tasks.append(task)
            if not tasks:
                return
            answered = wait(busy, timeout=0 if tasks[0].is_done else None)
            for worker, task in map(busy.pop, answered):
                if worker.finish(task):
                    idle.append(worker)
            if not answered:  # so every worker has been given its next task
                task = tasks.popleft()
                if task.error:
                    raise task.error
                yield task.item, task.result


class _Worker(ExitStack):
    """A process that lives until this is closed."""

    def __init__(self, work: Callable[[Any], Any]) -> None:
        super().__init__()
        self.pipe, theirs = Pipe()
        process = Process(target=_serve, args=(work, theirs, self.pipe))
        with theirs:
            process.start()
        assert process.pid
        self.callback(process.join)
        self.enter_context(self.pipe)
        self.enter_context(owning_group(process.pid))
        self.callback(process.kill)  # it may not have made its group yet

    def begin(self, task: _Task) -> None:
        with suppress(OSError):  # `finish` finds it dead
            self.pipe.send(task.item)

    def finish(self, task: _Task) -> bool:
        """False if the worker has died."""
        task.is_done = True
        try:
            task.result, task.error = self.pipe.recv()
        except (EOFError, OSError):
            self.close()
            return False
        return True


def _serve(work: Callable[[Any], Any], pipe: Connection[Any, Any], other_end: Connection[Any, Any]) -> None:
    other_end.close()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        os.setpgid(0, 0)
    with suppress(EOFError, OSError):  # the command has ended
        while True:
            item = pipe.recv()
            answer: tuple[Any, Exception | None]
            try:
                answer = work(item), None
            except Exception as error:
                answer = None, error
            sys.stdout.flush()  # what a plugin printed
            pipe.send(answer)

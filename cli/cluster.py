"""Processing items on a Dask cluster, and noticing when it is gone."""

from __future__ import annotations

import logging
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

from nirkit.cli.files import CutShort
from nirkit.core.diagnostics import Diagnostic, NirError

Item = TypeVar("Item")
Result = TypeVar("Result")
PATIENCE = 10  # seconds, for an answer from the scheduler, and for a worker to join or restart


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client, KilledWorker
        except ImportError:
            message = "--scheduler needs Dask, which the 'cluster' extra installs: pip install distributed"
            raise NirError(Diagnostic(message, file=address)) from None
        self._address, self._death = address, KilledWorker
        # Dask logs its recoveries, which vary from run to run, and a traceback for each task of a lost scheduler.
        logging.disable(logging.CRITICAL)
        try:
            self._client: Any = Client(address, set_as_default=False, timeout=PATIENCE)
        except (OSError, ValueError) as error:
            raise NirError(Diagnostic(f"cannot reach a Dask scheduler here: {error}", file=address)) from error

    def close(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=1)

    def map_in_order(
        self, work: Callable[[Item], Result], items: Iterable[Item], ahead_per_thread: int
    ) -> Iterator[tuple[Item, Result | None]]:
        """Dask itself gives a dead worker's tasks to another, and gives up on one that kills several."""
        executor, waiting = self._client.get_executor(pure=False), iter(items)
        running: deque[tuple[Item, Future[Result]]] = deque()
        try:
            ahead = max(self._threads(), 1) * ahead_per_thread
            while True:
                for item in islice(waiting, ahead - len(running)):
                    if self._client.status != "running":
                        raise self._lost()
                    running.append((item, executor.submit(work, item)))
                if not running:
                    return
                self._wait_for(running[0][1])
                item, future = running.popleft()
                yield item, self._result(future)
        except CutShort:
            for item, future in running:
                if future.done() and not future.cancelled():
                    yield item, self._result(future)
            raise

    def _lost(self) -> CutShort:
        return CutShort(Diagnostic("the connection to the Dask scheduler was lost", file=self._address))

    def _threads(self) -> int:
        with suppress(OSError):
            if self._client.status == "running":
                return sum(self._client.nthreads(callback_timeout=PATIENCE).values())
        raise self._lost()

    def _wait_for(self, future: Future[Result]) -> None:
        last_worker_seen = time.monotonic()
        while not wait([future], timeout=1).done:
            if self._threads():
                last_worker_seen = time.monotonic()
            elif time.monotonic() > last_worker_seen + PATIENCE:
                message = f"this Dask cluster has had no workers for {PATIENCE} s"
                raise CutShort(Diagnostic(message, file=self._address))
        if future.cancelled():
            raise self._lost()

    def _result(self, future: Future[Result]) -> Result | None:
        return None if isinstance(future.exception(), self._death) else future.result()

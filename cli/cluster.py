"""Processing items on a Dask cluster, and noticing when it is gone."""

from __future__ import annotations

import logging
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from contextlib import suppress
from itertools import islice
from typing import Any

from nirkit.cli.executors import AHEAD_PER_WORKER, Item, Result, Results
from nirkit.cli.files import CutShort
from nirkit.core.diagnostics import Diagnostic, NirError

PATIENCE = 10  # seconds, for an answer from the scheduler, and for a worker to join or restart
_LOST = "the connection to the Dask scheduler was lost"


def map_on_cluster(address: str, work: Callable[[Item], Result], items: Iterable[Item]) -> Results[Item, Result]:
    """Dask itself gives a dead worker's tasks to another, and gives up on one that kills several."""
    client = _connect(address)
    executor, waiting = client.get_executor(pure=False), iter(items)
    running: deque[tuple[Item, Future[Result]]] = deque()
    try:
        ahead = max(_threads(client, address), 1) * AHEAD_PER_WORKER
        while True:
            for item in islice(waiting, ahead - len(running)):
                if client.status != "running":
                    raise CutShort(Diagnostic(_LOST, file=address))
                running.append((item, executor.submit(work, item)))
            if not running:
                return
            _wait_for(running[0][1], client, address)
            item, future = running.popleft()
            yield item, _result(future)
    except CutShort:
        yield from [(item, _result(future)) for item, future in running if future.done() and not future.cancelled()]
        raise
    finally:
        with suppress(OSError):
            client.close(timeout=1)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        message = "--scheduler needs Dask, which the 'cluster' extra installs: pip install distributed"
        raise NirError(Diagnostic(message, file=address)) from None
    # Dask logs its recoveries, which vary from run to run, and a traceback for each task of a lost scheduler.
    logging.disable(logging.CRITICAL)
    try:
        return Client(address, set_as_default=False, timeout=PATIENCE)
    except (OSError, ValueError) as error:
        raise NirError(Diagnostic(f"cannot reach a Dask scheduler here: {error}", file=address)) from error


def _threads(client: Any, address: str) -> int:
    with suppress(OSError):
        if client.status == "running":
            return sum(client.nthreads(callback_timeout=PATIENCE).values())
    raise CutShort(Diagnostic(_LOST, file=address))


def _wait_for(future: Future[Result], client: Any, address: str) -> None:
    last_worker_seen = time.monotonic()
    while not wait([future], timeout=1).done:
        if _threads(client, address):
            last_worker_seen = time.monotonic()
        elif time.monotonic() > last_worker_seen + PATIENCE:
            raise CutShort(Diagnostic(f"this Dask cluster has had no workers for {PATIENCE} s", file=address))
    if future.cancelled():
        raise CutShort(Diagnostic(_LOST, file=address))


def _result(future: Future[Result]) -> Result | None:
    from distributed import KilledWorker

    return None if isinstance(future.exception(), KilledWorker) else future.result()

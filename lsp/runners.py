"""The few workers that run jobs for the server. Each is kept for the next job, unless it had to be stopped."""

from __future__ import annotations

import asyncio
import pickle
from collections.abc import Callable
from functools import partial
from multiprocessing import Pipe
from typing import Any, TypeVar, cast

from nirkit.core.limits import current_limits
from nirkit.core.workers import DEATHS, Worker
from nirkit.lsp import runner
from nirkit.lsp.jobs import Bench, Setup
from nirkit.lsp.plugins import Plugins
from nirkit.lsp.refusal import Refusal

T = TypeVar("T")
_MOST = 2  # so that one slow job holds up no other


class _Runner:
    def __init__(self, plugins: Plugins) -> None:
        self._plugins = plugins
        self._notes, theirs = Pipe(duplex=False)
        self.worker = Worker(partial(runner.prepare, theirs), fresh=True)

    async def answer(self, job: object, report: Callable[[str], None]) -> tuple[str, Any] | None:
        """None if the worker was closed meanwhile."""
        doing = ""

        def take_notes() -> None:
            nonlocal doing
            while self._notes.poll():
                kind, content = self._notes.recv()
                if kind == "code":
                    self._plugins.watch(*content)
                else:
                    doing = f" while in the pass '{content}'"
                    report(content)

        setup, loop = Setup(self._plugins.files, current_limits()), asyncio.get_running_loop()
        future = asyncio.wrap_future(self.worker.submit(partial(runner.answer, setup, pickle.dumps(job))))
        loop.add_reader(self._notes.fileno(), take_notes)
        try:
            await asyncio.wait([future])
        finally:
            loop.remove_reader(self._notes.fileno())
        take_notes()
        if future.cancelled():
            return None
        if isinstance(future.exception(), DEATHS):
            return "error", f"the process that runs passes and verdicts ended with status {self.worker.close()}{doing}"
        return future.result()


class Runners:
    def __init__(self, plugins: Plugins) -> None:
        self._plugins = plugins
        self._slots = asyncio.Semaphore(_MOST)
        self._idle: list[_Runner] = []
        self._all: set[_Runner] = set()

    async def run(self, job: Callable[[Bench], T], report: Callable[[str], None] = lambda name: None) -> T:
        """Cancelling this stops the runner. After `stop`, the job starts again in a new one."""
        async with self._slots:
            while True:
                chosen = self._idle.pop() if self._idle else _Runner(self._plugins)
                self._all.add(chosen)
                try:
                    answer = await chosen.answer(job, report)
                except BaseException:
                    self._all.discard(chosen)
                    chosen.worker.close()
                    raise
                if answer and chosen in self._all:
                    break
            self._idle.append(chosen)
        kind, content = answer
        if kind != "result":
            raise Refusal(content)
        return cast(T, content)

    def stop(self) -> None:
        self._idle = []
        while self._all:
            self._all.pop().worker.close()

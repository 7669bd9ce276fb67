"""The few processes that run jobs for the server. Each is kept for the next job, unless it had to be stopped."""

from __future__ import annotations

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, TypeVar, cast

from nirkit.core.limits import current_limits
from nirkit.core.stopping import owning_group
from nirkit.lsp import runner
from nirkit.lsp.jobs import Bench, Setup
from nirkit.lsp.plugins import Plugins
from nirkit.lsp.refusal import Refusal

T = TypeVar("T")
_MOST = 2  # so that one slow job holds up no other


class Runners:
    def __init__(self, plugins: Plugins) -> None:
        self._plugins = plugins
        self._slots = asyncio.Semaphore(_MOST)
        self._idle: list[Process] = []
        self._alive: dict[Process, ExitStack] = {}  # with what ends it, and all that its passes started

    async def run(self, job: Callable[[Bench], T], report: Callable[[str], None] = lambda name: None) -> T:
        """Cancelling this stops the runner. After `stop`, the job starts again in a new one."""
        async with self._slots:
            while True:
                self._idle = [process for process in self._idle if process.returncode is None]
                process = self._idle.pop() if self._idle else await self._start()
                try:
                    kind, content = await self._exchange(process, job, report)
                except BaseException:
                    self._alive.pop(process, ExitStack()).close()
                    await process.wait()
                    raise
                if process in self._alive:
                    break
            if kind == "death":
                self._alive.pop(process).close()
            else:
                self._idle.append(process)
        if kind != "result":
            raise Refusal(content)
        return cast(T, content)

    def stop(self) -> None:
        self._idle = []
        while self._alive:
            self._alive.popitem()[1].close()

    async def _start(self) -> Process:
        # Without -P, Python would import from the current folder, which is the workspace.
        command = (sys.executable, "-P", "-m", runner.__name__)
        process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, start_new_session=True)
        self._alive[process] = ExitStack()
        self._alive[process].enter_context(owning_group(process.pid))
        assert process.stdin
        process.stdin.write(pickle.dumps(Setup(self._plugins.files, current_limits())))
        return process

    async def _exchange(self, process: Process, job: object, report: Callable[[str], None]) -> tuple[str, Any]:
        assert process.stdin and process.stdout
        process.stdin.write(pickle.dumps(pickle.dumps(job)))
        doing = ""
        with suppress(asyncio.IncompleteReadError):
            while True:
                [length] = runner.LENGTH.unpack(await process.stdout.readexactly(runner.LENGTH.size))
                kind, content = pickle.loads(await process.stdout.readexactly(length))
                if kind == "code":
                    self._plugins.watch(*content)
                elif kind == "progress":
                    doing = f" while in the pass '{content}'"
                    report(content)
                else:
                    return kind, content
        return "death", f"the process that runs passes and verdicts ended with status {await process.wait()}{doing}"

"""The few processes that run passes for the server. Each is kept for the next job, unless it had to be stopped."""

from __future__ import annotations

import asyncio
import json
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from nirkit.core.stopping import owning_group
from nirkit.lsp import runner
from nirkit.lsp.refusal import Refusal

_MOST = 2  # so that one slow job holds up no other
_LONGEST_REPLY = 1 << 32


class Runners:
    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(_MOST)
        self._idle: list[Process] = []
        self._alive: dict[Process, ExitStack] = {}  # with what ends it, and all that its passes started

    async def run(self, job: runner.Job, report: Callable[[str], None]) -> list[Any]:
        """The job's results. Cancelling this stops the runner."""
        async with self._slots:
            self._idle = [process for process in self._idle if process.returncode is None]
            process = self._idle.pop() if self._idle else await self._start()
            try:
                reply = await _exchange(process, job, report)
            except BaseException:
                self._alive.pop(process, ExitStack()).close()
                await process.wait()
                raise
            self._idle.append(process)
        if "error" in reply:
            raise Refusal(reply["error"])
        return list(reply["result"])

    async def _start(self) -> Process:
        # Without -P, Python would import from the current folder, which is the workspace.
        command = (sys.executable, "-P", "-m", runner.__name__)
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, limit=_LONGEST_REPLY, start_new_session=True
        )
        self._alive[process] = ExitStack()
        self._alive[process].enter_context(owning_group(process.pid))
        return process

    def close(self) -> None:
        while self._alive:
            self._alive.popitem()[1].close()


async def _exchange(process: Process, job: runner.Job, report: Callable[[str], None]) -> dict[str, Any]:
    assert process.stdin and process.stdout
    process.stdin.write(pickle.dumps(tuple(job)))
    doing = "starting"
    async for line in process.stdout:
        reply: dict[str, Any] = json.loads(line)
        if "progress" not in reply:
            return reply
        doing = f"in the pass '{reply['progress']}'"
        report(reply["progress"])
    raise Refusal(f"the process that runs passes ended with status {await process.wait()} while {doing}")

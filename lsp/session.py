"""What the server's commands share: the editor, its documents, the plugins, and the processes that run jobs."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from functools import partial
from hashlib import blake2b
from typing import Any, TypeAlias, TypeVar

from lsprotocol import types as lsp

from nirkit.core.source import SourceText
from nirkit.lsp.client import Client
from nirkit.lsp.documents import Documents
from nirkit.lsp.jobs import Bench
from nirkit.lsp.offers import STANDARD_PIPELINES
from nirkit.lsp.plugins import Plugins
from nirkit.lsp.refusal import Refusal
from nirkit.lsp.runners import Runners
from nirkit.semantics.verify.verdict import Verdict

T = TypeVar("T")
Commands: TypeAlias = dict[str, Callable[..., Awaitable[Any]]]
_KEPT_VERDICTS = 2000


class Session:
    def __init__(self, client: Client, plugin_files: Sequence[str]) -> None:
        self.client = client
        self.plugins = Plugins(plugin_files)
        self.documents = Documents(client, self.plugins.catalog)
        self.pipelines = list(STANDARD_PIPELINES)
        self.analyses: list[str] = []  # those to show as hints
        # Verdicts that nobody waits for have processes of their own, so that they never delay a diff.
        self._runners, self._judges = Runners(self.plugins), Runners(self.plugins)
        self._verdicts: dict[bytes, Verdict] = {}

    def stop_runners(self) -> None:
        """Stop the workers. Their jobs start again, with the plugins as they are now."""
        self._runners.stop()
        self._judges.stop()
        self._verdicts.clear()

    def in_background(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        def report(task: asyncio.Task[None]) -> None:
            if not task.cancelled() and (error := task.exception()):
                self.client.tell(f"nir-lsp failed with {type(error).__name__}: {error}", lsp.MessageType.Error)

        task = asyncio.create_task(work)
        task.add_done_callback(report)
        return task

    async def sources(self, uri: str, line: int | None) -> list[SourceText]:
        """The shader at a line, counted from 0, or else all those of the file."""
        return await self.documents.ask(uri, lambda view: [listing.source for listing in view.listings_at(line)])

    async def run(self, job: Callable[[Bench], T], title: str) -> T:
        """Run a job that the user waits for."""
        try:
            async with self.client.progress(title) as report:
                return await self._runners.run(job, report)
        except Refusal as refusal:  # a pass may be unknown because its plugin is broken
            raise Refusal("; ".join([refusal.message, *self.complaints])) from None

    @property
    def complaints(self) -> list[str]:
        return [f"{complaint.place}: {complaint.message}" for complaint in self.plugins.complaints]

    async def judge(self, job: partial[Verdict], title: str = "") -> Verdict:
        """In the background, unless there is a title for the progress."""
        key = blake2b(ascii(job.args).encode()).digest()
        if key in self._verdicts:
            return self._verdicts[key]
        try:
            verdict = await (self.run(job, title) if title else self._judges.run(job))
        except Refusal as refusal:
            return Verdict("inconclusive", refusal.message)
        if len(self._verdicts) == _KEPT_VERDICTS:
            del self._verdicts[next(iter(self._verdicts))]
        self._verdicts[key] = verdict
        return verdict

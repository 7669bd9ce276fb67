"""Judging the steps of open traces in the background, and the commands that show what was found."""

from __future__ import annotations

import asyncio
from collections import Counter
from contextlib import suppress
from functools import partial

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from nirkit.lsp import jobs
from nirkit.lsp.document import Document, View
from nirkit.lsp.pages import commented, gist, guilty_line, in_full
from nirkit.lsp.previews import Previews
from nirkit.lsp.refusal import Refusal
from nirkit.lsp.session import Commands, Session
from nirkit.lsp.trace import FIRST_DIFFERENCE, SHOW_CHANGES, SHOW_VERDICT, Trace, trace_in
from nirkit.semantics.verify.verdict import Verdict

_TITLE_LENGTH = 120
_PAUSE = 0.3  # seconds without an edit, before a trace is judged again
_SIGNS = {"proved": "✓", "equal": "✓", "differs": "✗", "inconclusive": "?"}


class TraceJudge:
    def __init__(self, session: Session, previews: Previews) -> None:
        self._session, self._previews = session, previews
        self.commands: Commands = {
            SHOW_CHANGES: self.show_changes,
            SHOW_VERDICT: self.show_verdict,
            FIRST_DIFFERENCE: self.first_difference,
        }
        self._tasks: dict[str, asyncio.Task[None]] = {}
        # One step at a time leaves a runner for previews. As turns go in order, a lens in sight waits for one step.
        self._turn = asyncio.Lock()

    def start(self, document: Document) -> None:
        """Call this for each new version of a document."""
        self.stop(document)
        self._tasks[document.uri] = self._session.in_background(self._judge_all(document))

    def stop(self, document: Document) -> None:
        if task := self._tasks.pop(document.uri, None):
            task.cancel()

    async def resolve(self, lens: lsp.CodeLens) -> lsp.CodeLens:
        match lens.data:
            case [str(uri), int(line)]:
                try:
                    verdict = await self._verdict(*await self._step(uri, line))
                    said = f"{_SIGNS[verdict.status]} {gist(verdict)}"
                except Refusal as refusal:
                    said = f"no verdict: {refusal.message}"
                title = said if len(said) <= _TITLE_LENGTH else f"{said[:_TITLE_LENGTH]}…"
                lens.command = lsp.Command(title, SHOW_VERDICT, arguments=[uri, line])
        return lens

    async def show_changes(self, uri: str, line: int) -> None:
        _, trace, start = await self._step(uri, line)
        step = trace.steps[start]
        if diff := await self._session.run(partial(jobs.diff_step, step), "Comparing the dumps"):
            await self._previews.show_text(uri, line, step.title, diff)
        else:
            self._session.client.tell(f"{step.title} changes nothing here")

    async def show_verdict(self, uri: str, line: int) -> None:
        document, trace, start = await self._step(uri, line)
        step, verdict, diff = trace.steps[start], await self._verdict(document, trace, start), ""
        with suppress(Refusal):  # the verdict says which dump cannot be read
            diff = await self._session.run(partial(jobs.diff_step, step), "Comparing the dumps")
        text = "\n".join([*commented(in_full(verdict, step.after.source)), diff])
        await self._previews.show_text(uri, line, f"{step.title}-{verdict.status}", text)

    async def first_difference(self, uri: str) -> None:
        client, document = self._session.client, self._session.documents[uri]
        text, trace = document.text, await self._session.documents.ask(uri, trace_in)
        if not trace.steps:
            raise Refusal("no shader is dumped twice under a title here, so this is no pass trace")
        async with client.progress("Looking for a step that differs") as report:
            for start, step in trace.steps.items():
                if start not in trace.verdicts:
                    report(f"{step.after.number}. {step.title}")
                verdict = await self._verdict(document, trace, start)
                if document.text is not text:
                    raise Refusal("the text has changed")
                if verdict.status == "differs":
                    break
        if verdict.status != "differs":
            counts = Counter(verdict.status for verdict in trace.verdicts.values())
            client.tell(f"no step differs: {', '.join(f'{count} {status}' for status, count in counts.items())}")
        elif not await client.show(uri, (line := guilty_line(verdict) or start) - 1):
            client.tell(f"the first step that differs is {step.after.number}, {step.title}, at line {line}")

    async def _judge_all(self, document: Document) -> None:
        await asyncio.sleep(_PAUSE)
        try:
            trace = await self._session.documents.ask(document.uri, trace_in, droppable=True)
        except JsonRpcException:  # a newer version has its own task
            return
        if trace.names_passes:
            for start in trace.steps:
                await self._verdict(document, trace, start)

    async def _step(self, uri: str, line: int) -> tuple[Document, Trace, int]:
        """The last is the step's key in the trace."""

        def find(view: View) -> tuple[Trace, int]:
            return trace_in(view), view.listing_at(line + 1).source.first_line

        document = self._session.documents[uri]
        trace, start = await self._session.documents.ask(uri, find)
        if start not in trace.steps:
            raise Refusal("no earlier dump of this shader is in the file")
        return document, trace, start

    async def _verdict(self, document: Document, trace: Trace, start: int) -> Verdict:
        if start in trace.verdicts:
            return trace.verdicts[start]
        async with self._turn:
            if start not in trace.verdicts:
                trace.verdicts[start] = await self._session.judge(partial(jobs.judge_step, trace.steps[start]))
                if trace.differs(start) and document in self._session.documents:
                    self._session.documents.diagnose(document)
        return trace.verdicts[start]

"""Previews of pipelines, whole or step by step. An open one is judged in the background, and kept up to date."""

from __future__ import annotations

from collections.abc import Coroutine
from functools import partial
from itertools import count
from typing import Any

from nirkit.core.source import SourceText
from nirkit.lsp import jobs, offers
from nirkit.lsp.displays import Display, Files, Preview
from nirkit.lsp.document import View
from nirkit.lsp.jobs import Diff
from nirkit.lsp.listing import Listing
from nirkit.lsp.pages import Page, commented, page_of
from nirkit.lsp.refusal import Refusal
from nirkit.lsp.session import Commands, Session


class Previews:
    """In each command, `line` counts from 0 and picks one shader. Without it, all those of the file are taken."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.display: Display = Files(session.client)
        self.commands: Commands = {
            offers.PREVIEW: self.preview,
            offers.STEPS: self.steps,
            offers.SHOW: self.show,
            offers.SHOW_STEPS: self.show_steps,
            offers.PREVIEWED_LINE: self.previewed_line,
            offers.CLOSE_PREVIEW: self.close,
        }
        self._open: dict[int, Preview] = {}
        self._numbers = count(1)

    async def preview(self, uri: str, pipeline: str, line: int | None = None) -> dict[str, str]:
        diffs = await self._run(await self._session.sources(uri, line), pipeline, has_steps=False)
        return {"after": "".join(diff.after for diff in diffs), "diff": "".join(diff.text for diff in diffs)}

    async def steps(self, uri: str, pipeline: str, line: int | None = None) -> list[dict[str, str]]:
        diffs = await self._run(await self._session.sources(uri, line), pipeline, has_steps=True)
        return [{"pass": diff.title, "summary": diff.summary, "diff": diff.text} for diff in diffs]

    async def show(self, uri: str, pipeline: str, line: int | None = None) -> None:
        await self._show(uri, pipeline, line, has_steps=False)

    async def show_steps(self, uri: str, pipeline: str, line: int | None = None) -> None:
        await self._show(uri, pipeline, line, has_steps=True)

    async def show_text(self, uri: str, line: int, title: str, text: str) -> None:
        """Show something about the shader at a line, as it is."""
        shader, function = await self._session.documents.ask(uri, partial(_place_of, line))
        await self._add(Preview(uri, title, shader, function, pages=[Page(title, text)]))

    async def previewed_line(self, number: int) -> int:
        """Where a preview's function, or else its shader, stands now."""
        if not (preview := self._open.get(number)):
            raise Refusal("this preview has ended")

        def find(view: View) -> int:
            listing = _listings(preview, view)[0]
            lines = (function.body_lines[0] for function in listing.bodies if function.name == preview.function)
            return next(lines, listing.source.first_line) - 1

        return await self._session.documents.ask(preview.uri, find)

    async def close(self, number: int) -> None:
        if preview := self._open.get(number):
            self._end(preview)

    def end_those_of(self, uri: str) -> None:
        for preview in self._those_of(uri):
            self._end(preview)

    def renew(self, uri: str) -> None:
        """Run the pipelines of a document's previews again."""
        for preview in self._those_of(uri):
            if preview.pipeline:
                self._start(preview, self._renew(preview))

    def _those_of(self, uri: str) -> list[Preview]:
        own = self._session.documents[uri].uri
        return [preview for preview in self._open.values() if preview.uri == own]

    async def _run(self, sources: list[SourceText], pipeline: str, *, has_steps: bool) -> list[Diff]:
        job = partial(jobs.run_steps if has_steps else jobs.run_pipeline, sources, pipeline)
        return await self._session.run(job, f"Running {pipeline}")

    async def _show(self, uri: str, pipeline: str, line: int | None, *, has_steps: bool) -> None:
        shader, function = await self._session.documents.ask(uri, partial(_place_of, line))
        preview = Preview(uri, pipeline, shader, function, pipeline, has_steps)
        if not (diffs := await self._make(preview)):
            return self._session.client.tell(f"{pipeline} changes nothing here")
        await self._add(preview)
        if preview.number in self._open and not preview.task:  # or else it was closed or renewed meanwhile
            self._start(preview, self._judge(preview, diffs))
        return None

    async def _add(self, preview: Preview) -> None:
        preview.uri, preview.number = self._session.documents[preview.uri].uri, next(self._numbers)
        self._open[preview.number] = preview
        if self.display.most and len(self._open) > self.display.most:
            self._end(next(iter(self._open.values())))
        await self.display.show(preview)

    def _end(self, preview: Preview) -> None:
        del self._open[preview.number]
        if preview.task:
            preview.task.cancel()
        self.display.end(preview)

    def _start(self, preview: Preview, work: Coroutine[Any, Any, None]) -> None:
        if preview.task:
            preview.task.cancel()
        preview.task = self._session.in_background(work)

    async def _make(self, preview: Preview) -> list[Diff]:
        ask = self._session.documents.ask
        sources = await ask(preview.uri, lambda view: [listing.source for listing in _listings(preview, view)])
        diffs = await self._run(sources, preview.pipeline, has_steps=preview.has_steps)
        diffs = [diff for diff in diffs if diff.text]
        preview.pages = [page_of(diff, preview.function, None, self._session.complaints) for diff in diffs]
        return diffs

    async def _renew(self, preview: Preview) -> None:
        try:
            diffs, remarks = await self._make(preview), [*self._session.complaints, "nothing changes"]
        except Refusal as refusal:
            diffs, remarks = [], [f"error: {refusal.message}"]
        if not diffs:
            preview.pages = [Page(preview.pipeline, "\n".join([*commented(remarks), ""]))]
        self.display.renew(preview)
        await self._judge(preview, diffs)

    async def _judge(self, preview: Preview, diffs: list[Diff]) -> None:
        for index, diff in enumerate(diffs):
            verdict = await self._session.judge(partial(jobs.judge_texts, diff.before, diff.after))
            preview.pages[index] = page_of(diff, preview.function, verdict, self._session.complaints)
            self.display.judged(preview, index)


def _place_of(line: int | None, view: View) -> tuple[int | None, str]:
    """The index of a shader and the name of a function, which outlast edits as a line does not."""
    if line is None:
        return None, ""
    function = offers.function_at(view, line + 1)
    return view.listings.index(view.listing_at(line + 1)), function.name if function else ""


def _listings(preview: Preview, view: View) -> list[Listing]:
    if preview.shader is None:
        return view.listings
    if preview.shader >= len(view.listings):
        raise Refusal("the shader of this preview is no longer in its file")
    return [view.listings[preview.shader]]

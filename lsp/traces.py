"""A pass trace in the editor: above each dump, its changes and what nir-verify says of them."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from typing import TYPE_CHECKING, Any

from lsprotocol import types as lsp

from nirkit.lsp.document import View
from nirkit.lsp.refusal import Refusal
from nirkit.lsp.runner import Job
from nirkit.semantics.verify.steps import Step, trace_steps

if TYPE_CHECKING:
    from nirkit.lsp.server import Server

SHOW_CHANGES = "nir.showChanges"
SHOW_VERDICT = "nir.showVerdict"
_TITLE_LENGTH = 120
_KEPT_VERDICTS = 1000


def steps_in(view: View) -> dict[int, Step]:
    """By the first line of the later dump. Without titles, the shaders of a file are no trace."""
    sources = [listing.source for listing in view.listings] if len(view.listings) > 1 else []
    return {step.after.source.first_line: step for step in trace_steps(sources) if step.title}


def trace_lenses(view: View) -> Iterator[lsp.CodeLens]:
    """A verdict takes time, so its lens is left for the editor to resolve once it is in sight."""
    for line, step in steps_in(view).items():
        place, arguments = view.text.range(step.after.source.whole(line)), [view.uri, line - 1]
        yield lsp.CodeLens(
            place, lsp.Command(f"Changes since dump {step.before.number}", SHOW_CHANGES, None, arguments)
        )
        yield lsp.CodeLens(place, data=arguments)


class Traces:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.commands: dict[str, Callable[..., Awaitable[Any]]] = {
            SHOW_CHANGES: self.show_changes,
            SHOW_VERDICT: self.show_verdict,
        }
        self._turn = asyncio.Lock()  # verdicts that nobody waits for must leave a runner free
        self._verdicts: dict[object, dict[str, str]] = {}

    async def resolve(self, lens: lsp.CodeLens) -> lsp.CodeLens:
        match lens.data:
            case [str(uri), int(line)]:
                try:
                    said = (await self._verdict(uri, line))["text"].partition("\n")[0]
                except Refusal as refusal:
                    said = f"no verdict: {refusal.message}"
                title = f"nir-verify: {said[:_TITLE_LENGTH]}{'…' * (len(said) > _TITLE_LENGTH)}"
                lens.command = lsp.Command(title, SHOW_VERDICT, arguments=[uri, line])
        return lens

    async def show_changes(self, uri: str, line: int) -> None:
        step = await self._step(uri, line)
        await self.server.previews.open(await self._diff(step), step.title)

    async def show_verdict(self, uri: str, line: int) -> None:
        step, verdict = await self._step(uri, line), await self._verdict(uri, line)
        heading = "".join(f"# {text}\n" for text in verdict["text"].split("\n"))
        try:
            diff = await self._diff(step)
        except Refusal:  # the verdict says which dump cannot be read
            diff = ""
        await self.server.previews.open(heading + diff, step.title, f"-{verdict['status']}")

    async def _step(self, uri: str, line: int) -> Step:
        step = await self.server.ask(uri, lambda view: steps_in(view).get(view.listing_at(line + 1).source.first_line))
        if step is None:
            raise Refusal("no earlier dump of this shader is in the file")
        return step

    async def _diff(self, step: Step) -> str:
        job = Job("changes", [step.before.source, step.after.source])
        return str((await self.server.previews.run(job, quietly=True))[0])

    async def _verdict(self, uri: str, line: int) -> dict[str, str]:
        document = self.server.document(uri)
        text = document.text
        async with self._turn:
            if document.text is not text:
                raise Refusal("the text has changed")
            step = await self._step(uri, line)
            sources = [step.before.source, step.after.source]
            key = (step.is_guess, *((source.first_line, *source.lines) for source in sources))
            if key not in self._verdicts:
                if len(self._verdicts) == _KEPT_VERDICTS:
                    self._verdicts.clear()
                job = Job("verdict", sources, is_guess=step.is_guess)
                [self._verdicts[key]] = await self.server.previews.run(job, quietly=True)
            return self._verdicts[key]

"""Choosing a pass: the list of them all, and those that would change a function."""

from __future__ import annotations

from functools import partial
from weakref import WeakKeyDictionary

from lsprotocol import types as lsp

from nirkit.core.pipeline.declare import Pass
from nirkit.core.source import SourceText
from nirkit.lsp import jobs, offers
from nirkit.lsp.applying import apply
from nirkit.lsp.document import Document, View
from nirkit.lsp.previews import Previews
from nirkit.lsp.session import Commands, Session


class Chooser:
    def __init__(self, session: Session, previews: Previews) -> None:
        self._session, self._previews = session, previews
        self.commands: Commands = {
            offers.LIST_PASSES: self.list_passes,
            offers.CHANGING_PASSES: self.changing_passes,
            offers.CHOOSE_PASS: self.choose_pass,
        }
        # The last shader that was tried in each document. New plugins make new documents.
        self._probed: WeakKeyDictionary[Document, tuple[SourceText, dict[int, list[str]]]] = WeakKeyDictionary()

    async def list_passes(self) -> list[dict[str, str]]:
        """The pipelines on offer, then every other pass and named pipeline."""
        passes = self._session.plugins.catalog.passes
        declared = {item.name: item for item in sorted(passes, key=lambda item: item.name)}
        return [
            {
                "name": name,
                "kind": "pass" if isinstance(declared.get(name), Pass) else "pipeline",
                "summary": declared[name].summary if name in declared else "",
            }
            for name in dict.fromkeys([*self._session.pipelines, *declared])
        ]

    async def changing_passes(self, uri: str, line: int) -> list[str]:
        """The single passes that would change the function at a line."""

        def find(view: View) -> tuple[SourceText, int]:
            function = offers.function_at(view, line + 1)
            return view.listing_at(line + 1).source, function.body_lines[0] if function else 0

        document = self._session.documents[uri]
        source, first_line = await self._session.documents.ask(uri, find)
        if document not in self._probed or self._probed[document][0] != source:
            self._probed[document] = source, await self._session.run(partial(jobs.probe, source), "Trying each pass")
        return self._probed[document][1].get(first_line, [])

    async def choose_pass(self, uri: str, line: int, then: str = "preview") -> None:
        """For editors that show a question as a menu. The extension for VS Code has a quick pick instead."""
        client, passes = self._session.client, await self.changing_passes(uri, line)
        if not passes:
            return client.tell("no single pass changes this function, or the shader has errors")
        chosen = await client.ask("These passes change the function:", passes, lsp.MessageType.Info)
        if chosen and then == "apply":
            await apply(self._session, self._previews, uri, chosen, line)
        elif chosen:
            await self._previews.show(uri, chosen, line)
        return None

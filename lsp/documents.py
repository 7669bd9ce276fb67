"""The open documents, and the thread that reads them.

The event loop only takes in text. Reading it and answering questions happen in order on one other thread, so the IR
needs no locks, and a new edit can drop the work for an old one.
"""

from __future__ import annotations

import asyncio
import contextvars
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any, TypeVar
from urllib.parse import unquote

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from nirkit.core.pipeline.catalog import Catalog
from nirkit.lsp.client import Client
from nirkit.lsp.diagnostics import diagnostics
from nirkit.lsp.document import Document, Stale, View
from nirkit.lsp.refusal import Refusal
from nirkit.lsp.text import Text

T = TypeVar("T")


class Documents:
    def __init__(self, client: Client, catalog: Catalog) -> None:
        self._client, self._catalog = client, catalog
        self._open: dict[str, Document] = {}
        self._reader = ThreadPoolExecutor(1)

    def __getitem__(self, uri: str) -> Document:
        if unquote(uri) not in self._open:
            raise Refusal(f"{uri} is not open")
        return self._open[unquote(uri)]

    def __iter__(self) -> Iterator[Document]:
        return iter(list(self._open.values()))

    def open(self, uri: str, text: Text) -> Document:
        self._open[unquote(uri)] = document = Document(uri, unquote(uri).rpartition("/")[2], text, self._catalog)
        self.diagnose(document)
        return document

    def change(self, params: lsp.DidChangeTextDocumentParams) -> Document:
        document = self[params.text_document.uri]
        for change in params.content_changes:
            document.text = document.text.changed(change, params.text_document.version)
        self.diagnose(document)
        return document

    def close(self, uri: str) -> None:
        self[uri].text = Text.of("")  # which makes any work on it stale
        del self._open[unquote(uri)]
        self._client.publish(uri, [])

    def read_again(self, catalog: Catalog) -> None:
        self._catalog = catalog
        for document in self:
            text, document.text = document.text, Text.of("")
            self.open(document.uri, replace(text))

    def in_turn(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.wrap_future(self._reader.submit(contextvars.copy_context().run, work))

    def ask(
        self, uri: str, question: Callable[[View], T], *, droppable: bool = False, text: Text | None = None
    ) -> asyncio.Future[T]:
        """Put a question to the document as it is now, or to a version of its text."""
        document = self[uri]
        version = text or document.text

        def work() -> T:
            try:
                return question(document.view(version, droppable=droppable))
            except Stale:
                raise JsonRpcException("the text has changed", lsp.LSPErrorCodes.ContentModified) from None

        return self.in_turn(work)

    def diagnose(self, document: Document) -> None:
        text = document.text

        def publish(found: asyncio.Future[list[Any]]) -> None:
            error = found.cancelled() or found.exception()
            if document.text is not text or found.cancelled():
                return
            if error:
                message = f"{document.name} could not be checked: {type(error).__name__}: {error}"
                self._client.tell(message, lsp.MessageType.Error)
            self._client.publish(document.uri, [] if error else found.result(), text.version)

        self.ask(document.uri, diagnostics, droppable=True).add_done_callback(publish)

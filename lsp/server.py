"""The server: it keeps the documents, and hands each request to its feature.

The event loop only takes in text. Reading it and answering questions happen in order on one other thread, so the IR
needs no locks, and a new edit can drop the work for an old one. Passes run in processes of their own.
"""

from __future__ import annotations

import asyncio
import contextvars
import importlib.metadata
import inspect
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, cast
from urllib.parse import unquote

from lsprotocol import types as lsp
from pygls.capabilities import get_capability  # type: ignore[attr-defined]
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from nirkit.core.diagnostics import NirError
from nirkit.core.registry import did_you_mean
from nirkit.lsp import navigation, outline, rename
from nirkit.lsp.analyses import LIST_ANALYSES, list_analyses
from nirkit.lsp.code_actions import KINDS, code_actions
from nirkit.lsp.completion import completion
from nirkit.lsp.diagnostics import diagnostics
from nirkit.lsp.document import Document, Stale, View
from nirkit.lsp.formatting import formatting
from nirkit.lsp.hover import hover
from nirkit.lsp.inlay_hints import inlay_hints
from nirkit.lsp.offers import FOR_PROGRAMS, STANDARD_PIPELINES, code_lenses
from nirkit.lsp.previews import Previews
from nirkit.lsp.refusal import Refusal
from nirkit.lsp.semantic_tokens import LEGEND, semantic_tokens
from nirkit.lsp.signature_help import signature_help
from nirkit.lsp.text import Text
from nirkit.lsp.traces import Traces, trace_lenses
from nirkit.plugins.host import load_plugins

T = TypeVar("T")
Feature = Callable[[View, Any], Any]

# What would change the text is always answered.
_ORDERS: dict[str, Feature] = {
    lsp.TEXT_DOCUMENT_RENAME: rename.rename,
    lsp.TEXT_DOCUMENT_FORMATTING: formatting,
}
# An edit drops these. To answer for an older text, the server would have to read that text too.
_QUESTIONS: dict[str, Feature] = {
    lsp.TEXT_DOCUMENT_HOVER: hover,
    lsp.TEXT_DOCUMENT_DEFINITION: navigation.definition,
    lsp.TEXT_DOCUMENT_REFERENCES: navigation.references,
    lsp.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT: navigation.highlights,
    lsp.TEXT_DOCUMENT_PREPARE_RENAME: rename.prepare_rename,
    lsp.TEXT_DOCUMENT_COMPLETION: completion,
    lsp.TEXT_DOCUMENT_SIGNATURE_HELP: signature_help,
    lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL: outline.symbols,
    lsp.TEXT_DOCUMENT_FOLDING_RANGE: outline.folding,
    lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL: semantic_tokens,
    lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE: semantic_tokens,
}
_OPTIONS = {
    lsp.TEXT_DOCUMENT_COMPLETION: lsp.CompletionOptions(trigger_characters=["%", "@", "&", "("]),
    lsp.TEXT_DOCUMENT_SIGNATURE_HELP: lsp.SignatureHelpOptions(trigger_characters=["(", ",", " "]),
    lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL: LEGEND,
    lsp.TEXT_DOCUMENT_CODE_LENS: lsp.CodeLensOptions(resolve_provider=True),
    lsp.TEXT_DOCUMENT_CODE_ACTION: lsp.CodeActionOptions(code_action_kinds=KINDS),
}


class _Protocol(LanguageServerProtocol):
    """Replaces pygls's own handling of text (see `text`), and of commands, which it cannot cancel once begun."""

    _server: Server

    @lsp_method(lsp.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: lsp.DidOpenTextDocumentParams) -> None:
        self._server.open(params.text_document)

    @lsp_method(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: lsp.DidChangeTextDocumentParams) -> None:
        self._server.change(params)

    @lsp_method(lsp.TEXT_DOCUMENT_DID_CLOSE)
    def lsp_text_document__did_close(self, params: lsp.DidCloseTextDocumentParams) -> None:
        self._server.close(params.text_document.uri)

    @lsp_method(lsp.WORKSPACE_EXECUTE_COMMAND)
    async def lsp_workspace__execute_command(self, params: lsp.ExecuteCommandParams) -> Any:  # type: ignore[override]
        return await self._server.execute(params.command, params.arguments or ())

    def publish(self, uri: str, version: int, found: Sequence[object]) -> None:
        """Unlike pygls's own method, this takes diagnostics that are JSON already."""
        params = {"uri": uri, "version": version, "diagnostics": found}
        self._send_data({"jsonrpc": self.VERSION, "method": lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, "params": params})


class Server(LanguageServer):
    """Plugin files come from the command line alone: a workspace can have a say in what a client sends."""

    def __init__(self, plugins: Sequence[str] = ()) -> None:
        super().__init__("nir-lsp", importlib.metadata.version("nirkit"), protocol_cls=_Protocol)
        self.plugins = tuple(plugins)
        self.previews = Previews(self)
        self.traces = Traces(self)
        self._commands = self.previews.commands | self.traces.commands | {LIST_ANALYSES: self._list_analyses}
        self.analyses: list[str] = []  # those to show as hints
        self.pipelines = list(STANDARD_PIPELINES)
        self._documents: dict[str, Document] = {}
        self._reader = ThreadPoolExecutor(1)
        try:
            self.catalog = load_plugins(*self.plugins).catalog
            self._complaints = self.catalog.warnings
        except NirError as error:  # editors hide what a server says as it dies
            self.plugins, self.catalog, self._complaints = (), load_plugins().catalog, error.diagnostics
        self._register()

    def _register(self) -> None:
        def answer(feature: Feature, droppable: bool) -> Callable[[Any], Any]:
            async def handler(params: Any) -> Any:
                return await self.ask(params.text_document.uri, lambda view: feature(view, params), droppable=droppable)

            return handler

        def lenses(view: View, params: lsp.CodeLensParams) -> list[lsp.CodeLens]:
            return [*trace_lenses(view), *code_lenses(view, self.pipelines)]

        async def resolve(lens: lsp.CodeLens) -> lsp.CodeLens:
            return await self.traces.resolve(lens)

        handlers = {method: answer(feature, False) for method, feature in _ORDERS.items()}
        handlers |= {method: answer(feature, True) for method, feature in _QUESTIONS.items()}
        handlers |= {
            lsp.TEXT_DOCUMENT_CODE_LENS: answer(lenses, True),
            lsp.TEXT_DOCUMENT_INLAY_HINT: answer(lambda view, asked: inlay_hints(view, asked, self.analyses), True),
            lsp.CODE_LENS_RESOLVE: resolve,
            lsp.TEXT_DOCUMENT_CODE_ACTION: answer(lambda view, asked: code_actions(view, asked, self.pipelines), True),
            lsp.INITIALIZE: lambda params: self._configure(params.initialization_options),
            lsp.INITIALIZED: lambda params: self._complain(),
            lsp.WORKSPACE_DID_CHANGE_CONFIGURATION: lambda params: self._reconfigure(params.settings),
        }
        for method, handler in handlers.items():
            self.feature(method, _OPTIONS.get(method))(handler)
        for name in self._commands:
            self.command(name)(lambda: None)  # which advertises it; `execute` runs it

    def _configure(self, settings: object) -> None:
        match settings:
            case {"nir": nested}:
                self._configure(nested)
            case {"pipelines": [*pipelines]}:
                self.pipelines = list(dict.fromkeys([*STANDARD_PIPELINES, *map(str, pipelines)]))
        match settings:
            case {"analyses": [*analyses]}:
                self.analyses = list(dict.fromkeys(map(str, analyses)))

    def _reconfigure(self, settings: object) -> None:
        self._configure(settings)
        self._check_analyses()
        if self.client_has("workspace.code_lens.refresh_support"):
            self.workspace_code_lens_refresh(None)
        if self.client_has("workspace.inlay_hint.refresh_support"):
            self.workspace_inlay_hint_refresh(None)

    async def _list_analyses(self) -> list[dict[str, object]]:
        return list_analyses(self.catalog, self.analyses)

    def _check_analyses(self) -> None:
        known = self.catalog.analyses
        for name in self.analyses:
            if name not in known:
                self.tell(f"unknown analysis '{name}'{did_you_mean(known.nearest(name))}", lsp.MessageType.Warning)

    def _complain(self) -> None:
        self._check_analyses()
        for complaint in self._complaints:
            self.tell(f"{complaint.place}: {complaint.message}", lsp.MessageType.Warning)

    def client_has(self, capability: str) -> bool:
        return bool(get_capability(self.client_capabilities, capability, False))

    def tell(self, message: str, type: lsp.MessageType = lsp.MessageType.Info) -> None:
        self.window_show_message(lsp.ShowMessageParams(type, message))

    def document(self, uri: str) -> Document:
        if unquote(uri) not in self._documents:
            raise Refusal(f"{uri} is not open")
        return self._documents[unquote(uri)]

    def open(self, item: lsp.TextDocumentItem) -> None:
        encoding = lsp.PositionEncodingKind(self.workspace.position_encoding or "utf-16").value
        text, name = Text.of(item.text, item.version, encoding), unquote(item.uri).rpartition("/")[2]
        self._documents[unquote(item.uri)] = document = Document(item.uri, name, text, self.catalog)
        self._diagnose(document)

    def change(self, params: lsp.DidChangeTextDocumentParams) -> None:
        document = self.document(params.text_document.uri)
        for change in params.content_changes:
            document.text = document.text.changed(change, params.text_document.version)
        self._diagnose(document)

    def close(self, uri: str) -> None:
        self.document(uri).text = Text.of("")  # which makes any work on it stale
        del self._documents[unquote(uri)]
        self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, []))

    def ask(self, uri: str, question: Callable[[View], T], *, droppable: bool = False) -> asyncio.Future[T]:
        """Put a question to the document as it is now."""
        document = self.document(uri)
        text = document.text

        def work() -> T:
            try:
                return question(document.view(text, droppable=droppable))
            except Stale:
                raise JsonRpcException("the text has changed", lsp.LSPErrorCodes.ContentModified) from None

        return asyncio.wrap_future(self._reader.submit(contextvars.copy_context().run, work))

    def _diagnose(self, document: Document) -> None:
        text = document.text

        def publish(found: asyncio.Future[list[Any]]) -> None:
            error = found.cancelled() or found.exception()
            if document.text is not text or found.cancelled():
                return
            if error:
                self.tell(
                    f"{document.name} could not be checked: {type(error).__name__}: {error}", lsp.MessageType.Error
                )
            cast(_Protocol, self.protocol).publish(document.uri, text.version, [] if error else found.result())

        self.ask(document.uri, diagnostics, droppable=True).add_done_callback(publish)

    async def execute(self, name: str, arguments: Sequence[Any]) -> Any:
        """A command that a person chose reports a failure as a message. One for programs fails the request."""
        command = self._commands.get(name)
        if command is None:
            raise JsonRpcInvalidParams(f"unknown command '{name}'")
        parameters = inspect.signature(command).parameters
        kinds = [int if parameter == "line" else str for parameter in parameters]
        required = sum(parameter.default is parameter.empty for parameter in parameters.values())
        if not (required <= len(arguments) <= len(kinds) and all(map(isinstance, arguments, kinds))):
            raise JsonRpcInvalidParams(f"{name} takes the arguments [{', '.join(parameters)}]")
        try:
            return await command(*arguments)
        except Refusal as refusal:
            if name in FOR_PROGRAMS:
                raise
            return self.tell(refusal.message, lsp.MessageType.Error)

"""The server: it hands each request to its feature."""

from __future__ import annotations

import importlib.metadata
import inspect
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from nirkit.core.registry import did_you_mean
from nirkit.lsp import navigation, outline, rename
from nirkit.lsp.analyses import LIST_ANALYSES, list_analyses
from nirkit.lsp.applying import apply
from nirkit.lsp.choosing import Chooser
from nirkit.lsp.client import Client
from nirkit.lsp.code_actions import KINDS, code_actions
from nirkit.lsp.completion import completion
from nirkit.lsp.displays import Extension
from nirkit.lsp.document import View
from nirkit.lsp.formatting import formatting
from nirkit.lsp.hover import hover
from nirkit.lsp.inlay_hints import inlay_hints
from nirkit.lsp.offers import APPLY, FOR_PROGRAMS, STANDARD_PIPELINES, code_lenses
from nirkit.lsp.previews import Previews
from nirkit.lsp.refusal import Refusal
from nirkit.lsp.reloading import Reloader
from nirkit.lsp.semantic_tokens import LEGEND, all_semantic_tokens, semantic_tokens
from nirkit.lsp.session import Commands, Session
from nirkit.lsp.signature_help import signature_help
from nirkit.lsp.text import Text
from nirkit.lsp.trace import trace_lenses
from nirkit.lsp.trace_judging import TraceJudge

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
        self._server.traces.start(self._server.session.documents.change(params))

    @lsp_method(lsp.TEXT_DOCUMENT_DID_CLOSE)
    def lsp_text_document__did_close(self, params: lsp.DidCloseTextDocumentParams) -> None:
        self._server.close(params.text_document.uri)

    @lsp_method(lsp.WORKSPACE_EXECUTE_COMMAND)
    async def lsp_workspace__execute_command(self, params: lsp.ExecuteCommandParams) -> Any:  # type: ignore[override]
        return await self._server.execute(params.command, params.arguments or ())


class Server(LanguageServer):
    def __init__(self, plugins: Sequence[str] = ()) -> None:
        super().__init__("nir-lsp", importlib.metadata.version("nirkit"), protocol_cls=_Protocol)
        self.session = session = Session(Client(self), plugins)
        self.previews = Previews(session)
        self.traces = TraceJudge(session, self.previews)
        self.was_shut_down = False
        self._reloader = Reloader(session, self.previews, self.traces)
        self._commands: Commands = {
            **self.previews.commands,
            **self.traces.commands,
            **Chooser(session, self.previews).commands,
            APPLY: partial(apply, session, self.previews),
            LIST_ANALYSES: self._list_analyses,
        }
        self._register()

    def tidy(self) -> None:
        """Leave no process and no file behind."""
        self.session.stop_runners()
        self.previews.display.tidy()

    def _register(self) -> None:
        session = self.session

        def answer(feature: Feature, droppable: bool) -> Callable[[Any], Any]:
            async def handler(params: Any) -> Any:
                uri = params.text_document.uri
                return await session.documents.ask(uri, lambda view: feature(view, params), droppable=droppable)

            return handler

        def lenses(view: View, params: lsp.CodeLensParams) -> list[lsp.CodeLens]:
            return [*trace_lenses(view), *code_lenses(view, session.pipelines)]

        def actions(view: View, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
            return code_actions(view, params, session.pipelines, takes_edits=session.client.has("workspace.apply_edit"))

        async def resolve(lens: lsp.CodeLens) -> lsp.CodeLens:
            return await self.traces.resolve(lens)

        async def tokens(params: lsp.SemanticTokensParams) -> lsp.SemanticTokens:
            return await all_semantic_tokens(session.documents, params)

        handlers = {method: answer(feature, False) for method, feature in _ORDERS.items()}
        handlers |= {method: answer(feature, True) for method, feature in _QUESTIONS.items()}
        handlers |= {
            lsp.TEXT_DOCUMENT_CODE_LENS: answer(lenses, True),
            lsp.TEXT_DOCUMENT_INLAY_HINT: answer(lambda view, asked: inlay_hints(view, asked, session.analyses), True),
            lsp.CODE_LENS_RESOLVE: resolve,
            lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL: tokens,
            lsp.TEXT_DOCUMENT_CODE_ACTION: answer(actions, True),
            lsp.TEXT_DOCUMENT_DID_SAVE: lambda params: self.previews.renew(params.text_document.uri),
            lsp.INITIALIZE: lambda params: self._initialize(params),
            lsp.INITIALIZED: lambda params: self._begin(),
            lsp.SHUTDOWN: lambda params: self._note_shutdown(),
            lsp.WORKSPACE_DID_CHANGE_CONFIGURATION: lambda params: self._reconfigure(params.settings),
        }
        for method, handler in handlers.items():
            self.feature(method, _OPTIONS.get(method))(handler)
        for name in self._commands:
            self.command(name)(lambda: None)  # which advertises it; `execute` runs it

    def _initialize(self, params: lsp.InitializeParams) -> None:
        self._configure(params.initialization_options)
        match params.initialization_options:
            case {"drawsPreviews": True}:
                self.previews.display = Extension(self.session.client)

    def _begin(self) -> None:
        self._check_analyses()
        self._reloader.begin()

    def _note_shutdown(self) -> None:
        self.was_shut_down = True

    def _configure(self, settings: object) -> None:
        match settings:
            case {"nir": nested}:
                self._configure(nested)
            case {"pipelines": [*pipelines]}:
                self.session.pipelines = list(dict.fromkeys([*STANDARD_PIPELINES, *map(str, pipelines)]))
        match settings:
            case {"analyses": [*analyses]}:
                self.session.analyses = list(dict.fromkeys(map(str, analyses)))

    def _reconfigure(self, settings: object) -> None:
        self._configure(settings)
        self._check_analyses()
        self.session.client.refresh()

    async def _list_analyses(self) -> list[dict[str, object]]:
        return list_analyses(self.session.plugins.catalog, self.session.analyses)

    def _check_analyses(self) -> None:
        known = self.session.plugins.catalog.analyses
        for name in self.session.analyses:
            if name not in known:
                message = f"unknown analysis '{name}'{did_you_mean(known.nearest(name))}"
                self.session.client.tell(message, lsp.MessageType.Warning)

    def open(self, item: lsp.TextDocumentItem) -> None:
        text = Text.of(item.text, item.version, self.session.client.encoding)
        self.traces.start(self.session.documents.open(item.uri, text))

    def close(self, uri: str) -> None:
        self.previews.end_those_of(uri)
        self.traces.stop(self.session.documents[uri])
        self.session.documents.close(uri)

    async def execute(self, name: str, arguments: Sequence[Any]) -> Any:
        """A command that a person chose reports a failure as a message. One for programs fails the request."""
        command = self._commands.get(name)
        if command is None:
            raise JsonRpcInvalidParams(f"unknown command '{name}'")
        parameters = inspect.signature(command).parameters
        kinds = [int if parameter in ("line", "number") else str for parameter in parameters]
        required = sum(parameter.default is parameter.empty for parameter in parameters.values())
        if not (required <= len(arguments) <= len(kinds) and all(map(isinstance, arguments, kinds))):
            raise JsonRpcInvalidParams(f"{name} takes the arguments [{', '.join(parameters)}]")
        await self._reloader.catch_up()
        try:
            return await command(*arguments)
        except Refusal as refusal:
            if name in FOR_PROGRAMS:
                raise
            return self.session.client.tell(refusal.message, lsp.MessageType.Error)

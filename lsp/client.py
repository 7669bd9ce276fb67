"""The notifications and requests that the server sends to the editor."""

from __future__ import annotations

import asyncio
import uuid
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress

from lsprotocol import types as lsp
from pygls.capabilities import get_capability  # type: ignore[attr-defined]
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer


class Client:
    def __init__(self, connection: LanguageServer) -> None:
        self._connection = connection

    @property
    def encoding(self) -> str:
        return lsp.PositionEncodingKind(self._connection.workspace.position_encoding or "utf-16").value

    def has(self, capability: str) -> bool:
        return bool(get_capability(self._connection.client_capabilities, capability, False))

    def tell(self, message: str, type: lsp.MessageType = lsp.MessageType.Info) -> None:
        self._connection.window_show_message(lsp.ShowMessageParams(type, message))

    def notify(self, method: str, params: dict[str, object]) -> None:
        """Unlike pygls's own methods, this takes parameters that are JSON already, in whole or in part."""
        self._connection.protocol._send_data({"jsonrpc": "2.0", "method": method, "params": params})

    def publish(self, uri: str, found: Sequence[object], version: int | None = None) -> None:
        versioned = {} if version is None else {"version": version}
        self.notify(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, {"uri": uri, "diagnostics": found, **versioned})

    def refresh(self) -> None:
        """Have the editor ask again for what depends on settings and plugins."""
        if self.has("workspace.code_lens.refresh_support"):
            self._connection.workspace_code_lens_refresh(None)
        if self.has("workspace.inlay_hint.refresh_support"):
            self._connection.workspace_inlay_hint_refresh(None)
        if self.has("workspace.semantic_tokens.refresh_support"):
            self._connection.workspace_semantic_tokens_refresh(None)

    async def ask(self, question: str, choices: Sequence[str], type: lsp.MessageType) -> str | None:
        """None if the user dismisses the question. An editor that cannot ask shows it as a message."""
        params = lsp.ShowMessageRequestParams(type, question, [lsp.MessageActionItem(choice) for choice in choices])
        try:
            chosen = await self._connection.window_show_message_request_async(params)
        except JsonRpcException:
            self.tell(question, type)
            return None
        return chosen.title if chosen else None

    async def edit(self, uri: str, version: int, edits: Sequence[lsp.TextEdit], label: str) -> bool:
        edit = lsp.WorkspaceEdit(changes={uri: edits})
        if self.has("workspace.workspace_edit.document_changes"):
            versioned = lsp.OptionalVersionedTextDocumentIdentifier(uri, version)
            edit = lsp.WorkspaceEdit(document_changes=[lsp.TextDocumentEdit(versioned, edits)])
        done = await self._connection.workspace_apply_edit_async(lsp.ApplyWorkspaceEditParams(edit, label))
        return bool(done and done.applied)

    async def show(self, uri: str, line: int) -> bool:
        """Put the cursor on a line of a document, counted from 0."""
        cursor = lsp.Position(line, 0)
        params = lsp.ShowDocumentParams(uri, take_focus=True, selection=lsp.Range(cursor, cursor))
        with suppress(JsonRpcException):
            shown = await self._connection.window_show_document_async(params)
            return bool(shown and shown.success)
        return False

    @asynccontextmanager
    async def progress(self, title: str) -> AsyncIterator[Callable[[str], None]]:
        """Show progress in the editor, whose cancel button cancels the current task."""
        if not self.has("window.work_done_progress"):
            yield lambda message: None
            return
        progress, token, task = self._connection.work_done_progress, str(uuid.uuid4()), asyncio.current_task()
        await progress.create_async(token)
        progress.tokens[token].add_done_callback(lambda _: task and task.cancel())
        progress.begin(token, lsp.WorkDoneProgressBegin(title, cancellable=True))
        try:
            yield lambda message: progress.report(token, lsp.WorkDoneProgressReport(message=message))
        finally:
            progress.end(token, lsp.WorkDoneProgressEnd())

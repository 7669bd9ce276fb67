"""The live loop: when the user saves code, the plugins load again, and all that came of them is renewed."""

from __future__ import annotations

import asyncio
from pathlib import Path

from lsprotocol import types as lsp

from nirkit.lsp.previews import Previews
from nirkit.lsp.session import Session
from nirkit.lsp.trace_judging import TraceJudge

_INTERVAL = 0.2  # seconds between looks. Few editors report on a file outside the workspace, so the server looks.
_WRITING = 0.05  # seconds for a save to finish


class Reloader:
    def __init__(self, session: Session, previews: Previews, traces: TraceJudge) -> None:
        self._session, self._previews, self._traces = session, previews, traces
        self._turn = asyncio.Lock()
        self._marked: set[str] = set()  # the plugin files that have a diagnostic

    def begin(self) -> None:
        self._complain()
        self._task = self._session.in_background(self._watch())

    async def catch_up(self) -> None:
        """A command waits for this, so that it never runs a pass that has been saved over."""
        await asyncio.shield(self._reload_if_changed())

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_INTERVAL)
            await self._reload_if_changed()

    async def _reload_if_changed(self) -> None:
        session = self._session
        async with self._turn:
            if not (changed := session.plugins.changed_files()):
                return
            await asyncio.sleep(_WRITING)
            had_failed = bool(session.complaints)
            await session.documents.in_turn(session.plugins.load)
            session.stop_runners()
            session.documents.read_again(session.plugins.catalog)
            for document in session.documents:
                self._previews.renew(document.uri)
                self._traces.start(document)
            session.client.refresh()
            self._complain()
            if had_failed and not session.complaints:
                session.client.tell(f"{Path(changed[0]).name} has loaded now")

    def _complain(self) -> None:
        """Each failure is a message, and an error at its line if it has one."""
        client = self._session.client
        for complaint in self._session.complaints:
            client.tell(complaint, lsp.MessageType.Warning)
        errors: dict[str, list[lsp.Diagnostic]] = {uri: [] for uri in self._marked}
        for fault in self._session.plugins.complaints:
            if fault.span:
                place = lsp.Range(lsp.Position(fault.span.line - 1, 0), lsp.Position(fault.span.line, 0))
                error = lsp.Diagnostic(place, fault.message, lsp.DiagnosticSeverity.Error, source="nirkit")
                errors.setdefault(Path(fault.file).absolute().as_uri(), []).append(error)
        for uri, found in errors.items():
            client.publish(uri, found)
        self._marked = {uri for uri, found in errors.items() if found}

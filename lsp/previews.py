"""The commands that run pipelines: previewing them, stepping through them, and applying them."""

from __future__ import annotations

import asyncio
import re
import tempfile
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from nirkit.core.limits import current_limits
from nirkit.core.pipeline.declare import Pass
from nirkit.core.source import SourceText
from nirkit.lsp import offers
from nirkit.lsp.document import View
from nirkit.lsp.refusal import Refusal
from nirkit.lsp.runner import Job
from nirkit.lsp.runners import Runners
from nirkit.lsp.text import differing

if TYPE_CHECKING:
    from nirkit.lsp.server import Server


class Previews:
    """In each command, `line` counts from 0 and picks one shader. Without it, all those of the file are taken."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.commands: dict[str, Callable[..., Awaitable[Any]]] = {
            offers.PREVIEW: self.preview,
            offers.LIST_PASSES: self.list_passes,
            offers.CHANGING_PASSES: self.changing_passes,
            offers.STEPS: self.steps,
            offers.SHOW: self.show,
            offers.SHOW_STEPS: self.show_steps,
            offers.APPLY: self.apply,
            offers.CHOOSE_PASS: self.choose_pass,
        }
        self._runners = Runners()
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self._probed: tuple[SourceText, dict[str, list[str]]] | None = None

    def close(self) -> None:
        """Leave no process and no file behind."""
        self._runners.close()
        if self._folder:
            self._folder.cleanup()

    async def list_passes(self) -> list[dict[str, str]]:
        """The pipelines on offer, then every other pass and named pipeline."""
        declared = {item.name: item for item in sorted(self.server.catalog.passes, key=lambda item: item.name)}
        return [
            {
                "name": name,
                "kind": "pass" if isinstance(declared.get(name), Pass) else "pipeline",
                "summary": declared[name].summary if name in declared else "",
            }
            for name in dict.fromkeys([*self.server.pipelines, *declared])
        ]

    async def preview(self, uri: str, pipeline: str, line: int | None = None) -> dict[str, str]:
        results = await self.run(Job("diff", await self._sources(uri, line), pipeline))
        return {key: "".join(result[key] for result in results) for key in ("after", "diff")}

    async def show(self, uri: str, pipeline: str, line: int | None = None) -> None:
        await self.open((await self.preview(uri, pipeline, line))["diff"], pipeline)

    async def steps(self, uri: str, pipeline: str, line: int | None = None) -> list[dict[str, str]]:
        results = await self.run(Job("steps", await self._sources(uri, line), pipeline))
        return [step for result in results for step in result["steps"]]

    async def show_steps(self, uri: str, pipeline: str, line: int | None = None) -> None:
        await self.open(_with_contents(await self.steps(uri, pipeline, line)), pipeline, "-steps")

    async def apply(self, uri: str, pipeline: str, line: int | None = None) -> None:
        def rewritable(view: View) -> list[SourceText]:
            listings = view.listings if line is None else [view.listing_at(line + 1)]
            if not all(map(view.can_rewrite, listings)):
                raise Refusal("a shader in a log, or in another syntax than today's, can only be previewed")
            return [listing.source for listing in listings]

        document = self.server.document(uri)
        text, sources = document.text, await self.server.ask(uri, rewritable)
        edits, focus = [], None
        for source, result in zip(sources, await self.run(Job("apply", sources, pipeline))):
            if (lines := result["lines"]) is not None:
                start, old_end, new_end = differing(source.lines, lines)
                first = source.first_line - 1
                replaced = lsp.Range(lsp.Position(first + start, 0), lsp.Position(first + old_end, 0))
                edits.append(lsp.TextEdit(replaced, "".join(new + text.newline for new in lines[start:new_end])))
                if focus is None:
                    focus = first + _line_to_show(source, lines, line or 0)
        if document.text is not text:
            raise Refusal(f"the text changed while {pipeline} ran, so nothing was applied")
        if not edits:
            return self.server.tell(f"{pipeline} changes nothing here")
        edit = lsp.WorkspaceEdit(changes={uri: edits})
        if self.server.client_has("workspace.workspace_edit.document_changes"):
            versioned = lsp.OptionalVersionedTextDocumentIdentifier(uri, text.version)
            edit = lsp.WorkspaceEdit(document_changes=[lsp.TextDocumentEdit(versioned, edits)])
        done = await self.server.workspace_apply_edit_async(lsp.ApplyWorkspaceEditParams(edit, f"Apply {pipeline}"))
        if done and done.applied and self.server.client_has("window.show_document.support"):
            # The text is shorter now, so the place where the editor was looking may be past its end.
            cursor = lsp.Position(focus or 0, 0)
            await self._show_document(lsp.ShowDocumentParams(uri, take_focus=True, selection=lsp.Range(cursor, cursor)))
        return None

    async def choose_pass(self, uri: str, line: int, then: str = "preview") -> None:
        """For editors that show a question as a menu. The extension for VS Code has a quick pick instead."""
        passes = await self.changing_passes(uri, line)
        if not passes:
            return self.server.tell("no single pass changes this function, or the shader has errors")
        choices = [lsp.MessageActionItem(name) for name in passes]
        question = lsp.ShowMessageRequestParams(lsp.MessageType.Info, "These passes change the function:", choices)
        if chosen := await self.server.window_show_message_request_async(question):
            await (self.apply if then == "apply" else self.show)(uri, chosen.title, line)
        return None

    async def changing_passes(self, uri: str, line: int) -> list[str]:
        """The single passes that would change the function at a line."""

        def find(view: View) -> tuple[SourceText, int]:
            function = offers.function_at(view, line + 1)
            return view.listing_at(line + 1).source, function.body_lines[0] if function else 0

        source, first_line = await self.server.ask(uri, find)
        if self._probed is None or self._probed[0] != source:
            self._probed = source, (await self.run(Job("probe", [source])))[0]
        return self._probed[1].get(str(first_line), [])

    async def _sources(self, uri: str, line: int | None) -> list[SourceText]:
        return await self.server.ask(
            uri, lambda view: [one.source for one in (view.listings if line is None else [view.listing_at(line + 1)])]
        )

    async def run(self, job: Job, *, quietly: bool = False) -> list[Any]:
        job = job._replace(plugins=self.server.plugins, limits=current_limits())
        if quietly:
            return await self._runners.run(job, lambda name: None)
        async with self._progress(f"Running {job.pipeline}" if job.pipeline else "Trying each pass") as report:
            return await self._runners.run(job, report)

    @asynccontextmanager
    async def _progress(self, title: str) -> AsyncIterator[Callable[[str], None]]:
        """Show progress in the editor, whose cancel button cancels the current task."""
        if not self.server.client_has("window.work_done_progress"):
            yield lambda message: None
            return
        progress, token, task = self.server.work_done_progress, str(uuid.uuid4()), asyncio.current_task()
        await progress.create_async(token)
        progress.tokens[token].add_done_callback(lambda _: task and task.cancel())
        progress.begin(token, lsp.WorkDoneProgressBegin(title, cancellable=True))
        try:
            yield lambda message: progress.report(token, lsp.WorkDoneProgressReport(message=message))
        finally:
            progress.end(token, lsp.WorkDoneProgressEnd())

    async def open(self, diff: str, pipeline: str, suffix: str = "") -> None:
        """A read-only file is the one kind of document that every editor can be asked to show."""
        if not diff:
            return self.server.tell(f"{pipeline} changes nothing here")
        name = re.sub(r"[^A-Za-z0-9_-]+", "+", pipeline)[:60]
        self._folder = self._folder or tempfile.TemporaryDirectory(prefix="nir-lsp-")
        path = Path(tempfile.mkdtemp(dir=self._folder.name), f"{name}{suffix}.diff")
        path.write_text(diff, encoding="utf-8", errors="replace")
        path.chmod(0o444)
        # Helix shows documents without declaring that it can, so every client is asked.
        if not await self._show_document(lsp.ShowDocumentParams(path.as_uri(), take_focus=True)):
            self.server.tell(f"the diff is in {path}")
        return None

    async def _show_document(self, params: lsp.ShowDocumentParams) -> bool:
        with suppress(JsonRpcException):
            shown = await self.server.window_show_document_async(params)
            return bool(shown and shown.success)
        return False


def _line_to_show(source: SourceText, lines: list[str], asked_at: int) -> int:
    """Among a shader's new lines, the start of the function that the user was in, or else of the first."""
    starts = {text.strip(): at for at, text in reversed(list(enumerate(lines))) if text.startswith("impl ")}
    above = (source.line(number).strip() for number in range(asked_at + 1, source.first_line - 1, -1))
    own = next((text for text in above if text.startswith("impl ")), "")
    return starts.get(own, min(starts.values(), default=0))


def _with_contents(steps: list[dict[str, str]]) -> str:
    """The diffs as one text, after a list that gives the line of each."""
    contents, line = [], len(steps) + 2
    for step in steps:
        contents.append(f"# line {line:<6} {step['pass']:<24} {step['summary']}".rstrip() + "\n")
        line += step["diff"].count("\n")
    return "".join([*contents, "\n", *(step["diff"] for step in steps)]) if steps else ""

"""Applying a pipeline to the buffer, once it is known not to change what the shader does, or the user insists."""

from __future__ import annotations

from functools import partial

from lsprotocol import types as lsp

from nirkit.core.source import SourceText
from nirkit.lsp import jobs
from nirkit.lsp.document import View
from nirkit.lsp.pages import gist
from nirkit.lsp.previews import Previews
from nirkit.lsp.refusal import Refusal
from nirkit.lsp.session import Session
from nirkit.lsp.text import Text, differing

_ANYWAY, _SHOW = "Apply anyway", "Show the diff"


async def apply(session: Session, previews: Previews, uri: str, pipeline: str, line: int | None = None) -> None:
    def rewritable(view: View) -> list[SourceText]:
        if not all(map(view.can_rewrite, view.listings_at(line))):
            raise Refusal("a shader in a log, or in another syntax than today's, can only be previewed")
        return [listing.source for listing in view.listings_at(line)]

    client, document = session.client, session.documents[uri]
    if not client.has("workspace.apply_edit"):
        raise Refusal("this editor takes no edits from a server, so a pipeline can only be previewed")
    text, sources = document.text, await session.documents.ask(uri, rewritable)
    results = await session.run(partial(jobs.rewrite, sources, pipeline), f"Running {pipeline}")
    changed = [(source, diff, lines) for source, (diff, lines) in zip(sources, results) if diff.before != diff.after]
    if not changed:
        return client.tell(f"{pipeline} changes nothing here")
    for _, diff, _ in changed:
        verdict = await session.judge(partial(jobs.judge_texts, diff.before, diff.after), f"Checking {pipeline}")
        if verdict.status != "differs":
            continue
        question = f"{pipeline} changes what {document.name} does. It {gist(verdict)}"
        answer = await client.ask(question, [_SHOW, _ANYWAY], lsp.MessageType.Warning)
        if answer != _ANYWAY:
            return await previews.show(uri, pipeline, line) if answer else None
    if document.text is not text:
        raise Refusal(f"the text or a plugin changed after {pipeline} began, so nothing was applied")
    edits = [_edit(text, source, lines) for source, _, lines in changed]
    if await client.edit(uri, text.version, edits, f"Apply {pipeline}") and client.has("window.show_document.support"):
        # The text is shorter now, so the place where the editor was looking may be past its end.
        source, _, lines = changed[0]
        await client.show(uri, source.first_line - 1 + _line_to_show(source, lines, line or 0))
    return None


def _edit(text: Text, source: SourceText, lines: list[str]) -> lsp.TextEdit:
    start, old_end, new_end = differing(source.lines, lines)
    first = source.first_line - 1
    replaced = lsp.Range(lsp.Position(first + start, 0), lsp.Position(first + old_end, 0))
    return lsp.TextEdit(replaced, "".join(new + text.newline for new in lines[start:new_end]))


def _line_to_show(source: SourceText, lines: list[str], asked_at: int) -> int:
    """Among a shader's new lines, the start of the function that the user was in, or else of the first."""
    starts = {text.strip(): at for at, text in reversed(list(enumerate(lines))) if text.startswith("impl ")}
    above = (source.line(number).strip() for number in range(asked_at + 1, source.first_line - 1, -1))
    own = next((text for text in above if text.startswith("impl ")), "")
    return starts.get(own, min(starts.values(), default=0))

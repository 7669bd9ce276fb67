"""Where previews are shown: in files, for any editor, or by the extension for VS Code."""

from __future__ import annotations

import asyncio
import re
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from lsprotocol import types as lsp

from nirkit.lsp.client import Client
from nirkit.lsp.pages import Page, joined


@dataclass(eq=False)
class Preview:
    uri: str  # of the document that it comes from
    title: str
    shader: int | None  # its index in the document; None for them all
    function: str = ""
    pipeline: str = ""  # none for a step of a trace, which is not made again
    has_steps: bool = False
    number: int = 0
    pages: list[Page] = field(default_factory=list)
    task: asyncio.Task[None] | None = None  # which makes it again, or judges it


class Display(Protocol):
    most: int | None  # the previews that are kept up to date, where nothing says when one is closed

    async def show(self, preview: Preview) -> None: ...

    def renew(self, preview: Preview) -> None:
        """It has other pages now."""

    def judged(self, preview: Preview, index: int) -> None:
        """A page has its verdict now."""

    def end(self, preview: Preview) -> None: ...

    def tidy(self) -> None: ...


class Files:
    """A read-only file is the one kind of document that every editor can be asked to show.

    Few notice when it is written again, so each verdict is a message too.
    """

    most: int | None = 4

    def __init__(self, client: Client) -> None:
        self._client = client
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    async def show(self, preview: Preview) -> None:
        path, page = self._write(preview)
        # Helix shows documents without declaring that it can, so every client is asked.
        if not await self._client.show(path.as_uri(), page.focus or 0):
            self._client.tell(f"the diff is in {path}")

    def renew(self, preview: Preview) -> None:
        self._write(preview)
        self._client.tell(f"{preview.title} ran again")

    def judged(self, preview: Preview, index: int) -> None:
        page, is_last = preview.pages[index], index == len(preview.pages) - 1
        if page.status == "differs":
            self._write(preview)
            self._client.tell(f"{page.title} changes what the shader does; see its diff", lsp.MessageType.Warning)
        elif is_last:
            self._write(preview)
            counts = Counter(page.status for page in preview.pages)
            tally = ", ".join(f"{count} {status}" for status, count in counts.items()) if index else page.status
            self._client.tell(f"{preview.title}: {tally}")

    def end(self, preview: Preview) -> None:
        pass  # the editor may still show the file

    def tidy(self) -> None:
        if self._folder:
            self._folder.cleanup()

    def _write(self, preview: Preview) -> tuple[Path, Page]:
        self._folder = self._folder or tempfile.TemporaryDirectory(prefix="nir-lsp-")
        name = re.sub(r"[^A-Za-z0-9_-]+", "+", preview.title)[:60] + ("-steps" if preview.has_steps else "")
        path = Path(self._folder.name, str(preview.number), f"{name}.diff")
        path.parent.mkdir(exist_ok=True)
        page, draft = joined(preview.pages, with_contents=preview.has_steps), path.with_suffix(".new")
        draft.write_text(page.text, encoding="utf-8", errors="replace")
        draft.chmod(0o444)
        return draft.replace(path), page


class Extension:
    """Sends the pages to `editors/vscode/previews.js`."""

    most: int | None = None

    def __init__(self, client: Client) -> None:
        self._client = client

    async def show(self, preview: Preview) -> None:
        about = {
            "uri": preview.uri,
            "title": preview.title,
            "pipeline": preview.pipeline,
            "hasSteps": preview.has_steps,
        }
        self._client.notify("nir/showPreview", {"number": preview.number, "pages": _pages(preview), **about})

    def renew(self, preview: Preview) -> None:
        self._client.notify("nir/renewPreview", {"number": preview.number, "pages": _pages(preview)})

    def judged(self, preview: Preview, index: int) -> None:
        index = index if preview.has_steps else 0
        self._client.notify(
            "nir/judgedPage", {"number": preview.number, "index": index, "page": _pages(preview)[index]}
        )

    def end(self, preview: Preview) -> None:
        self._client.notify("nir/endPreview", {"number": preview.number})

    def tidy(self) -> None:
        pass


def _pages(preview: Preview) -> list[dict[str, object]]:
    pages = preview.pages if preview.has_steps else [joined(preview.pages, with_contents=False)]
    return [page._asdict() for page in pages]

"""The page that `--html-report` writes. It holds each step as its changes, and draws only the lines in sight."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from nirkit import Change, render_template

_FOLDER = Path(__file__).parent
_SCRIPTS = ("history.js", "lines.js", "story.js", "steps.js", "page.js")


@dataclass
class Revision:
    title: str
    script: list[object]  # see `script_of`
    idle: list[str] = field(default_factory=list)  # the passes that ran next and changed nothing
    verdict: str = ""  # one of nir-verify's, or `failed` or `invalid`
    details: str = ""  # shown above the code
    faults: list[tuple[int, str]] = field(default_factory=list)  # messages, each after the index of its `Change`
    commands: list[tuple[str, str]] = field(default_factory=list)  # what each is for, and its line for a shell
    first_line: int = 0  # in its file, if the step's lines are that file's own
    key: str = ""  # by which other steps link to this one
    links: list[tuple[str, str]] = field(default_factory=list)  # how another step is related, and its key
    is_link: bool = False  # whether it was judged together with other stages


@dataclass
class History:
    """What happened to one shader, as plain data that a worker can send. The first step is the input."""

    title: str
    steps: list[Revision]
    group: str = ""  # the heading that it stands under, such as a pipeline
    is_variant: bool = False


def script_of(changes: Sequence[Change], *, is_first: bool = False) -> list[object]:
    """A number for each run of lines that stay as they are, and a list for each other line."""
    if is_first:
        return [["read", change.number, change.after] for change in changes]
    script: list[object] = []
    for stays, run in groupby(changes, lambda change: change.before == change.after and not change.heirs):
        if stays:
            script.append(len(list(run)))
        else:
            script += [[change.kind, change.number, change.after, change.origin, *change.heirs] for change in run]
    return script


def html_page(histories: Sequence[History], title: str) -> str:
    # Packed, the data is a tenth of the size, and no name in it can end the element that holds it.
    data = base64.b64encode(zlib.compress(json.dumps(histories, default=vars).encode())).decode()
    style, *scripts = [(_FOLDER / name).read_text("utf-8") for name in ("report.css", *_SCRIPTS)]
    page = render_template(_FOLDER / "report.html.mako", title=title, data=data, style=style, scripts=scripts)
    return page.encode(errors="replace").decode()  # a file's name need not be UTF-8, but the page must be

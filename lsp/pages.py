"""The text of a preview: a diff under its verdict, with the instruction that goes wrong marked."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from nirkit.core.source import SourceText
from nirkit.lsp.jobs import Diff
from nirkit.semantics.verify.verdict import Verdict
from nirkit.semantics.verify.wording import describe_verdict

_HUNK = re.compile(r"@@ -(\d+),\d+ \+(\d+),")
_TITLE_LINES = 2  # of a diff, before its first hunk


class Page(NamedTuple):
    """Its lines count from 0."""

    title: str
    text: str
    summary: str = ""
    status: str = ""  # of the verdict, once there is one
    focus: int | None = None  # the first change in the function that was asked about
    guilty: int | None = None


def guilty_line(verdict: Verdict) -> int:
    """In the later shader, or 0."""
    return verdict.line_cause or verdict.line_after if verdict.status == "differs" else 0


def gist(verdict: Verdict) -> str:
    """The verdict in one line."""
    return f"differs: {verdict.cause}" if verdict.cause else describe_verdict(verdict).partition("\n")[0]


def in_full(verdict: Verdict, after: SourceText) -> list[str]:
    """The verdict, led by the instruction that goes wrong."""
    lead = []
    if line := guilty_line(verdict):
        claim = "the first instruction that goes wrong" if verdict.line_cause else "the difference shows at"
        lead.append(f"{claim}: {' '.join(after.line(line).split())}")
    if verdict.cause:
        lead.append(f"  {verdict.cause}")
    return [*lead, *describe_verdict(replace(verdict, cause="")).split("\n")]


def commented(lines: Sequence[str]) -> list[str]:
    return [f"# {part}" for line in lines for part in line.splitlines()]


def page_of(diff: Diff, function: str, verdict: Verdict | None, notes: Sequence[str]) -> Page:
    lines, after = diff.text.split("\n"), SourceText("", diff.after.split("\n"))
    guilty = None
    if verdict and (line := guilty_line(verdict)):
        guilty = _show_line(lines, line, after.line(line))
        text = after.line(line)
        lines.insert(guilty + 1, f"#{' ' * (len(text) - len(text.lstrip()))}^^^ {gist(verdict)}")
    focus = _first_change(lines, diff, function)
    heading = [*notes, *(in_full(verdict, after) if verdict else ["checking…"])]
    if function and focus is None:
        heading.append(f"nothing changes in {function}")
    heading = commented(heading)
    focus, guilty = (None if index is None else index + len(heading) for index in (focus, guilty))
    status = verdict.status if verdict else ""
    return Page(diff.title, "\n".join([*heading, *lines]), diff.summary, status, focus, guilty)


def joined(pages: Sequence[Page], *, with_contents: bool) -> Page:
    """Several pages as one, perhaps after a list that gives the line of each."""
    start = len(pages) + 1 if with_contents else 0
    contents, focus, guilty = [], None, None
    for page in pages:
        contents.append(f"# line {start + 1:<6} {page.title:<24} {page.status:<12} {page.summary}".rstrip() + "\n")
        if focus is None and page.focus is not None:
            focus = start + page.focus
        if guilty is None and page.guilty is not None:
            guilty = start + page.guilty
        start += page.text.count("\n")
    text = "".join(page.text for page in pages)
    if with_contents:
        return Page("", "".join([*contents, "\n", text]), guilty=guilty)
    return pages[0]._replace(text=text, focus=focus, guilty=guilty)


def _numbered(lines: Sequence[str]) -> Iterator[tuple[int, str, int, int]]:
    """Each line of the hunks: its index, its first character, and the numbers that it has before and after."""
    old = new = 0
    for index, text in enumerate(lines[_TITLE_LINES:], _TITLE_LINES):
        if hunk := _HUNK.match(text):
            old, new = int(hunk[1]), int(hunk[2])
        yield index, text[:1], old, new
        old += text.startswith((" ", "-"))
        new += text.startswith((" ", "+"))


def _show_line(lines: list[str], line: int, text: str) -> int:
    """The index of a line of the later shader. One that no hunk holds is given a hunk of its own."""
    for index, mark, old, new in _numbered(lines):
        if new == line and mark in (" ", "+"):
            return index
        if not mark or (mark == "@" and new > line):
            lines[index:index] = [f"@@ -{line + old - new},1 +{line},1 @@", f" {text}"]
            return index + 1
    raise AssertionError("a diff ends in a newline")


def _first_change(lines: Sequence[str], diff: Diff, function: str) -> int | None:
    old_lines, new_lines = _lines_of(function, diff.before), _lines_of(function, diff.after)
    for index, mark, old, new in _numbered(lines):
        if (mark == "-" and old in old_lines) or (mark == "+" and new in new_lines):
            return index
    return None


def _lines_of(function: str, shader: str) -> range:
    start = shader.find(f"\nimpl {function} {{\n")
    if start < 0:
        return range(0)
    return range(shader.count("\n", 0, start) + 2, shader.count("\n", 0, shader.index("\n}\n", start)) + 3)

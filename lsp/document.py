"""An open file, read again as little as its edits allow."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lsprotocol import types as lsp

from nirkit.core.pipeline.catalog import Catalog
from nirkit.core.source import SourceText
from nirkit.core.text import syntax
from nirkit.core.text.extract import find_shaders
from nirkit.core.text.parser import parse_line
from nirkit.core.text.reader import Reading, dialects_in, read_shader
from nirkit.lsp.listing import Listing
from nirkit.lsp.modes import with_mode_blamed
from nirkit.lsp.patch import move, patch
from nirkit.lsp.sizes import with_sizes_blamed
from nirkit.lsp.text import Text


class Stale(Exception):
    """The text has changed again, so the work in hand is of no use."""


@dataclass(frozen=True)
class View:
    """One version of a document, and the shaders in it. Features work on this."""

    uri: str
    text: Text
    listings: list[Listing]
    catalog: Catalog
    is_stale: Callable[[], bool]

    def listing_at(self, line: int) -> Listing:
        """The shader that holds a line, or else the one before it, or the first."""
        return self.listings[max(bisect_right(self.listings, line, key=lambda one: one.source.first_line) - 1, 0)]

    def listings_at(self, line: int | None) -> list[Listing]:
        """The shaders that a command's `line` selects. It counts from 0, and None selects them all."""
        return self.listings if line is None else [self.listing_at(line + 1)]

    def locate(self, position: lsp.Position) -> tuple[Listing, int, int]:
        line, column = self.text.place(position)
        return self.listing_at(line), line, column

    def lines(self, within: lsp.Range | None = None) -> Iterator[tuple[Listing, int]]:
        """Each line of each shader, for as long as the text stays as it is."""
        for listing in self.listings:
            numbers = listing.line_numbers
            if within:
                numbers = range(max(numbers.start, within.start.line + 1), min(numbers.stop, within.end.line + 2))
            for line in numbers:
                if self.is_stale():
                    raise Stale
                yield listing, line

    def can_rewrite(self, listing: Listing) -> bool:
        """Whether a shader's lines are in the syntax that nirkit prints, and hold nothing else, such as a log's."""
        numbers = listing.line_numbers
        written = self.text.lines[numbers.start - 1 : numbers.stop - 1]
        pairs = zip(written, listing.source.lines)
        return not listing.source.dialect and all(a.lstrip("\ufeff").strip() == b.strip() for a, b in pairs)


class Document:
    """`text` is the newest version, and belongs to the event loop. All else belongs to the thread that calls `view`."""

    def __init__(self, uri: str, name: str, text: Text, catalog: Catalog) -> None:
        self.uri, self.name, self.text, self.catalog = uri, name, text, catalog
        self._read: Text | None = None
        self._listings: list[Listing] = []
        self._parsed: dict[str, syntax.Line] = {}  # the lines of the shader that was last edited

    def view(self, text: Text, *, droppable: bool = False) -> View:
        """The shaders in a version of the text. If `droppable`, a newer version ends the work with `Stale`."""

        def is_stale() -> bool:
            return droppable and text is not self.text

        if is_stale():
            raise Stale
        if text is not self._read:
            self._read = None
            self._update(text, is_stale)
            self._read = text
        return View(self.uri, text, self._listings, self.catalog, is_stale)

    def _update(self, text: Text, is_stale: Callable[[], bool]) -> None:
        lines = [text.lines[0].replace("\ufeff", " "), *text.lines[1:]]
        sources = list(find_shaders(lines, self.name, dialects_in(self.catalog.readers)))
        unclaimed: dict[tuple[str, ...], list[Listing]] = {}
        for listing in reversed(self._listings):
            unclaimed.setdefault(tuple(listing.source.lines), []).append(listing)
        unchanged = [same.pop() if (same := unclaimed.get(tuple(source.lines))) else None for source in sources]
        edited = {listing.source.first_line: listing for group in unclaimed.values() for listing in group}
        listings: list[Listing] = []
        for source, old in zip(sources, unchanged):
            distance = source.first_line - old.source.first_line if old else 0
            if old and move(old, source, 1, distance):
                if distance:
                    old.refresh(self.catalog.checks)
                listings.append(old)
                continue
            old = old or edited.get(source.first_line)
            if old and not source.dialect and patch(old, source):
                old.refresh(self.catalog.checks)
                listings.append(old)
                continue
            if old:
                self._parsed = dict(zip(old.source.lines, old.parsed))
                self._listings = [listing for listing in self._listings if listing is not old]  # a patch may spoil it
            listings.append(self._read_afresh(source, is_stale))
        self._listings = listings

    def _read_afresh(self, source: SourceText, is_stale: Callable[[], bool]) -> Listing:
        def until_stale(parsed: list[syntax.Line]) -> Iterator[syntax.Line]:
            for line in parsed:
                if is_stale():
                    raise Stale
                yield line

        def read_with_one_line_changed(trial: SourceText) -> Reading:
            lines = zip(trial.lines, source.lines, parsed)
            changed = [known if new == old else parse_line(new) for new, old, known in lines]
            return read_shader(trial, operations, parsed=until_stale(changed))

        operations = self.catalog.operations
        parsed = [] if source.dialect else [self._parsed.get(line) or parse_line(line) for line in source.lines]
        reading = read_shader(source, operations, parsed=until_stale(parsed) if parsed else None)
        if parsed and reading.errors:
            reading = with_mode_blamed(reading, read_with_one_line_changed) or Reading(
                reading.shader, with_sizes_blamed(reading, read_with_one_line_changed)
            )
        listing = Listing(reading, parsed)
        listing.refresh(self.catalog.checks)
        return listing

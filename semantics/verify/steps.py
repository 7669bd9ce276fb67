"""The steps of a pass trace: which dump follows from which, and which pass made it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nirkit.core.source import SourceText

# The dump is read only when its step is judged, perhaps by another process, so these few lines are found by eye.
_IDENTITY = re.compile(r"\s*(shader|name|source_blake3|source_sha1): *(.*)")
_OPERATION = re.compile(r"= (?:\(\w+\))?@?\w+|^\s*(?:@\w+|decl_var .*)")
_FRONT_ENDS = ("spirv_to_nir", "glsl_to_nir", "prog_to_nir", "tgsi_to_nir")  # what they print is a new shader
_HEADER_LINES = 12
_ALIKE = 0.7  # the share of their lines' operations that two dumps have in common if one was made from the other
_MOST_TITLES = 200


class Dump(NamedTuple):
    source: SourceText
    number: int  # in its file, from 1


class Step(NamedTuple):
    before: Dump
    after: Dump
    is_guess: bool = False  # nothing but their likeness says that the two are one shader
    open_titles: tuple[str, ...] = ()  # passes that began earlier and printed no dump: idle, or still running
    pipeline: int = 1  # which of the log's, from 1
    variant: int = 1  # which copy of the shader: a binning variant or a second compile branches from an earlier dump
    partners: tuple[tuple[Dump, Dump], ...] = ()  # in a link, before and after of the stages judged together with it

    @property
    def title(self) -> str:
        return self.after.source.label


class _Identity(NamedTuple):
    stage: str
    digest: str  # of the source, if it has one
    name: str


def _identity(source: SourceText) -> _Identity:
    matches = filter(None, map(_IDENTITY.match, source.lines[:_HEADER_LINES]))
    fields = {found[1]: found[2].strip() for found in matches}
    digest = fields.get("source_blake3") or fields.get("source_sha1") or ""
    is_set = re.search(r"[1-9a-f]", digest)
    return _Identity(fields.get("shader", source.stage), digest if is_set else "", fields.get("name", ""))


def _likeness(one: SourceText, other: SourceText) -> float:
    ours, theirs = (
        Counter(found[0].strip() for line in source.lines if (found := _OPERATION.search(line)))
        for source in (one, other)
    )
    return (ours & theirs).total() / max(ours.total(), theirs.total(), 1)


def _predecessor(identity: _Identity, source: SourceText, latest: dict[_Identity, Dump]) -> _Identity | None:
    """The identity under which this shader was last dumped. `latest` has the most recent last."""
    if source.label in _FRONT_ENDS:
        return None
    if identity in latest:
        return identity
    if not any(map(_OPERATION.search, source.lines)):  # the log ends in its header
        return next((old for old in reversed(latest) if old.stage.startswith(identity.stage)), None)
    # A driver may give a shader another name as it goes.
    renamed = [old for old in reversed(latest) if (old.stage, old.digest) == (identity.stage, identity.digest)]
    if renamed and (identity.digest or _likeness(latest[renamed[0]].source, source) >= _ALIKE):
        return renamed[0]
    return None


def trace_steps(sources: Iterable[SourceText]) -> Iterator[Step]:
    """Each dump with the previous one of the same shader. Only the latest dump of each shader is kept in memory."""
    latest: dict[_Identity, Dump] = {}
    open_titles: list[str] = []
    for number, source in enumerate(sources, 1):
        identity, dump = _identity(source), Dump(source, number)
        open_titles = [*open_titles[-_MOST_TITLES:], *(title for title in source.titles if title != source.label)]
        if earlier := _predecessor(identity, source, latest):
            is_guess = earlier != identity and not identity.digest
            yield Step(latest.pop(earlier), dump, is_guess, tuple(dict.fromkeys(reversed(open_titles))))
        latest.pop(identity, None)
        latest[identity] = dump

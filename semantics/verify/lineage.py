"""Which dump of a log each one was made from. A driver clones shaders, so it is not always the latest of its name.

A dump is read only when its step is judged, perhaps by another process, so all here goes by the look of its lines.
"""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from nirkit.core.source import SourceText
from nirkit.core.values.words import Stage

_IDENTITY = re.compile(r"\s*(shader|name|source_blake3|source_sha1): *(.*)")
_DEFINITION = re.compile(r"(?:%|ssa_)(\d{1,9}) += (\S+)")
_INTRINSIC = re.compile(r"@[a-z]\w+")
_OPERATION = re.compile(r"= (?:\(\w+\))?@?\w+|^\s*(?:@\w+|decl_var .*)")
_INCIDENTAL = re.compile(r"(?:%|ssa_|#|block[ _]b?)\d+|//.*|^\s*(?:con|div) |\s")
_FRONT_ENDS = ("spirv_to_nir", "glsl_to_nir", "prog_to_nir", "tgsi_to_nir")  # what they print is a new shader
_ORDER = (Stage.VERTEX, Stage.TESS_CTRL, Stage.TESS_EVAL, Stage.GEOMETRY, Stage.MESH, Stage.FRAGMENT)
_HEADER_LINES = 12
_ALIKE = 0.7  # the share of their operations that two dumps have in common if one was made from the other
_NEARER = 0.7  # how much nearer than to the latest dump one that starts again is to the first
_OPEN_SHADERS = 32  # that may still go on, as when threads compile at once
_KEPT_DUMPS = 400  # of one shader


class Identity(NamedTuple):
    stage: str
    digest: str  # of the source, if it has one
    name: str


@dataclass(eq=False)
class Node:
    """A dump in the tree."""

    source: SourceText
    number: int
    parent: Node | None = None
    is_guess: bool = False
    variant: int = 1
    has_child: bool = False

    @cached_property
    def intrinsics(self) -> set[str]:
        return set(_INTRINSIC.findall("\n".join(self.source.lines)))

    @cached_property
    def names(self) -> set[tuple[str, str]]:
        return set(_DEFINITION.findall("\n".join(self.source.lines)))

    @cached_property
    def lines(self) -> Counter[int]:
        """Without what a clone changes."""
        return Counter(hash(_INCIDENTAL.sub("", line)) for line in self.source.lines)

    @cached_property
    def operations(self) -> Counter[str]:
        return Counter(found[0].strip() for line in self.source.lines if (found := _OPERATION.search(line)))

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def distance(self, other: Node) -> int:
        return (self.lines - other.lines).total() + (other.lines - self.lines).total()

    def likeness(self, other: Node) -> float:
        common = (self.operations & other.operations).total()
        return common / max(self.operations.total(), other.operations.total(), 1)


@dataclass(eq=False)
class History:
    """The dumps of one shader and of its clones."""

    pipeline: Pipeline
    nodes: list[Node] = field(default_factory=list)
    variants: int = 1


@dataclass(eq=False)
class Pipeline:
    """Shaders of different stages that start one after another."""

    number: int
    stages: dict[str, History] = field(default_factory=dict)
    titles: set[str] = field(default_factory=set)

    def takes(self, stage: str) -> bool:
        return not self.stages or (stage not in self.stages and all(each in _ORDER for each in (stage, *self.stages)))

    def in_order(self) -> list[History]:
        return [self.stages[stage] for stage in _ORDER if stage in self.stages]


def identity_of(source: SourceText) -> Identity:
    matches = filter(None, map(_IDENTITY.match, source.lines[:_HEADER_LINES]))
    fields = {found[1]: found[2].strip() for found in matches}
    digest = fields.get("source_blake3") or fields.get("source_sha1") or ""
    is_set = re.search(r"[1-9a-f]", digest)
    return Identity(fields.get("shader", source.stage), digest if is_set else "", fields.get("name", ""))


class Lineage:
    def __init__(self) -> None:
        self._open: dict[Identity, History] = {}  # the most recent last
        self._pipeline = Pipeline(1)

    def add(self, node: Node) -> History:
        """Gives the node its parent, if it has one."""
        identity = identity_of(node.source)
        known = self._known_as(identity, node)
        history = self._open.pop(known) if known else None
        if history:
            node.parent = _parent(node, history.nodes, is_hashed=bool(identity.digest))
            node.is_guess = known != identity and not identity.digest
        if history is None or node.parent is None:
            if not self._pipeline.takes(identity.stage):
                self._pipeline = Pipeline(self._pipeline.number + 1)
            history = self._pipeline.stages[identity.stage] = History(self._pipeline)
        else:
            is_branch = node.parent.has_child or "binning" in node.source.label
            history.variants += is_branch
            node.variant = history.variants if is_branch else node.parent.variant
            node.parent.has_child = True
        history.nodes.append(node)
        history.pipeline.titles.update(node.source.titles, [node.source.label])
        if len(history.nodes) > _KEPT_DUMPS:
            del history.nodes[1]
            history.nodes[1].parent = history.nodes[0]
        self._open.pop(identity, None)
        self._open[identity] = history
        if len(self._open) > _OPEN_SHADERS:
            del self._open[next(iter(self._open))]
        return history

    def _known_as(self, identity: Identity, node: Node) -> Identity | None:
        """The identity under which this shader was last dumped."""
        if node.source.label in _FRONT_ENDS:
            return None
        if identity in self._open:
            return identity
        recent = list(reversed(self._open))
        if not any(map(_OPERATION.search, node.source.lines)):  # the log ends in its header
            return next((old for old in recent if old.stage.startswith(identity.stage)), None)
        # A driver may give a shader another name as it goes.
        old = next((old for old in recent if (old.stage, old.digest) == (identity.stage, identity.digest)), None)
        return old if old and (old.digest or node.likeness(self._open[old].nodes[-1]) >= _ALIKE) else None


def _numbers(names: set[tuple[str, str]]) -> Iterator[int]:
    return (int(number) for number, _ in names)


def _parent(node: Node, earlier: list[Node], *, is_hashed: bool) -> Node | None:
    """None if the shader starts again."""
    first, latest, title = earlier[0], earlier[-1], node.source.label
    may_restart = title == first.source.label != latest.source.label
    if may_restart and not is_hashed and " " in title:  # a heading, which a driver prints once for each shader
        return None
    if may_restart and node.distance(first) < _NEARER * node.distance(latest):
        return None
    # Lowering goes one way, so the intrinsics of an earlier dump tell of a copy that was made then.
    apart = len(node.intrinsics ^ latest.intrinsics)
    if apart <= 2 and node.intrinsics <= latest.intrinsics:
        return latest
    candidates = [each for each in latest.ancestors() if 2 * len(node.intrinsics ^ each.intrinsics) < apart]
    nearest = min(candidates, key=node.distance, default=latest)
    if nearest is latest or node.distance(nearest) >= node.distance(latest):
        return latest
    fresh = node.names - latest.names
    if min(_numbers(fresh), default=math.inf) > max(_numbers(latest.names), default=0):
        return latest  # a clone would number them anew
    return nearest.parent if nearest.source.label == title else nearest  # the same pass has run on another copy

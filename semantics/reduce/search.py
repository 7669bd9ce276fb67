"""The search for a smaller shader: delta debugging over the sites of each edit."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from nirkit.core.diagnostics import NirError
from nirkit.core.ir.clone import clone_shader
from nirkit.core.ir.instructions import Const
from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline.declare import Pass
from nirkit.core.text.reader import read_text
from nirkit.semantics.reduce.edits import EDITS, Edit

Transform = Callable[[Shader], None]
Sites = Sequence[tuple[Any, ...]]  # each has a site in every shader, or None


class Move(NamedTuple):
    """An `Edit` of all the shaders that shrink together."""

    name: str
    sites: Callable[[Sequence[Shader]], Sites]
    apply: Callable[[Shader, Any], None]
    in_bulk: bool = True


def moves_for_one(shortcuts: Sequence[Transform] = ()) -> list[Move]:
    """`shortcuts` are transformations that may shrink a lot."""
    simplifying = [Edit("simplify", lambda _: [0], _ignoring_site(run), in_bulk=False) for run in shortcuts]
    return [Move(edit.name, partial(_own_sites, edit), edit.apply, edit.in_bulk) for edit in (*simplifying, *EDITS)]


def weight(shader: Shader) -> int:
    """What the search lowers. A constant weighs less than what it replaces, so that such a step counts as one."""
    total = len(shader.fields) + len(shader.variables)
    for function in shader.functions:
        total += 1 + len(function.locals) + 2 * len(function.blocks())
        total += sum(2 if isinstance(instr, Const) else 3 + len(instr.sources) for instr in function.instructions())
    return total


class Reducer:
    """Shrinks `best` while `is_interesting` holds. Whenever it is stopped, `best` is valid and interesting.

    That is one shader, or the two sides of a step, which get each edit together. `is_interesting` gets copies,
    read back from the very text that would be saved.

    `tidy` are function passes to try after each edit.
    """

    def __init__(
        self,
        shaders: Sequence[Shader],
        is_interesting: Callable[..., bool],
        moves: Sequence[Move],
        *,
        tidy: Sequence[Pass] = (),
        on_attempt: Callable[[str], None] = lambda edit: None,
    ) -> None:
        self.best = list(shaders)
        self.attempts = 0
        self._is_interesting = is_interesting
        self._tidy = tidy
        self._moves = moves
        self._on_attempt = on_attempt
        self._weight = sum(map(weight, shaders))
        self._tried: set[int] = set()

    def run(self) -> None:
        """Go on until no single edit helps."""
        while True:
            before = self._weight
            for move in self._moves:
                self._exhaust(move, self._tidy)
            if self._weight < before:
                continue
            # A fault may need the very dead code that tidying removes.
            for move in (*self._moves, _REMOVE_UNUSED):
                self._exhaust(move, [pass_ for pass_ in self._tidy if pass_.repairs_ssa])
            if self._weight == before:
                return

    def _exhaust(self, move: Move, tidy: Sequence[Pass]) -> None:
        count = len(move.sites(self.best))
        size = count if move.in_bulk else 1
        while size:
            start = 0
            while start < count:
                if self._attempt(move, slice(start, start + size), tidy):
                    count = len(move.sites(self.best))
                else:
                    start += size
            size = min(size // 2, count)

    def _attempt(self, move: Move, chosen: slice, tidy: Sequence[Pass]) -> bool:
        edited = [clone_shader(shader) for shader in self.best]
        try:
            for sites in move.sites(edited)[chosen]:
                for shader, site in zip(edited, sites):
                    if site is not None:
                        move.apply(shader, site)
            for pass_, shader in product(tidy, edited):
                for function in shader.defined_functions():
                    pass_(function)
        except (ValueError, NirError):  # the edit does not fit this site
            return False
        if (lighter := sum(map(weight, edited))) >= self._weight:
            return False
        texts = tuple(map(str, edited))
        if hash(texts) in self._tried:
            return False
        self._tried.add(hash(texts))
        readings = [next(read_text(text, old.source.file, old.operations)) for text, old in zip(texts, self.best)]
        if any(reading.errors for reading in readings):
            return False
        self.attempts += 1
        found = self._is_interesting(*[clone_shader(reading.shader) for reading in readings])
        if found:
            self.best, self._weight = [reading.shader for reading in readings], lighter
        self._on_attempt(move.name)
        return found


def _own_sites(edit: Edit, shaders: Sequence[Shader]) -> Sites:
    return [(site,) for site in edit.sites(shaders[0])]


def _ignoring_site(run: Transform) -> Callable[[Shader, object], None]:
    return lambda shader, _: run(shader)


def _unused_values(shaders: Sequence[Shader]) -> Sites:
    """Each side loses its own."""
    sites = []
    for shader in shaders:
        for function in shader.functions:
            unused = (instr for instr in function.instructions() if instr.can_eliminate and not instr.uses)
            sites += [tuple(instr if other is shader else None for other in shaders) for instr in unused]
    return sites


_REMOVE_UNUSED = Move("remove unused values", _unused_values, lambda shader, instr: instr.remove())

"""The search for a smaller shader: delta debugging over the sites of each edit."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from nirkit.core.diagnostics import NirError
from nirkit.core.ir.clone import clone_shader
from nirkit.core.ir.instructions import Const
from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline.declare import Pass
from nirkit.core.text.reader import read_text
from nirkit.semantics.reduce.edits import EDITS, Edit
from nirkit.semantics.reduce.pairs import paired_sites

Transform = Callable[[Shader], None]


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

    `tidy` are function passes to try after each edit, and `shortcuts` are transformations that may shrink a lot.
    """

    def __init__(
        self,
        shaders: Sequence[Shader],
        is_interesting: Callable[..., bool],
        *,
        tidy: Sequence[Pass] = (),
        shortcuts: Sequence[Transform] = (),
        on_attempt: Callable[[str], None] = lambda edit: None,
    ) -> None:
        self.best = list(shaders)
        self.attempts = 0
        self._is_interesting = is_interesting
        self._tidy = tidy
        self._shortcuts = [Edit("simplify", lambda _: [0], _ignoring_site(run), False) for run in shortcuts]
        self._on_attempt = on_attempt
        self._weight = sum(map(weight, shaders))
        self._tried: set[int] = set()

    def run(self) -> None:
        """Go on until no single edit helps."""
        while True:
            before = self._weight
            for edit in (*self._shortcuts, *EDITS):
                self._exhaust(edit, self._tidy)
            if self._weight < before:
                continue
            # A fault may need the very dead code that tidying removes.
            for edit in (*EDITS, _REMOVE_UNUSED):
                self._exhaust(edit, [pass_ for pass_ in self._tidy if pass_.repairs_ssa])
            if self._weight == before:
                return

    def _exhaust(self, edit: Edit, tidy: Sequence[Pass]) -> None:
        count = len(_sites(edit, self.best))
        size = count if edit.in_bulk else 1
        while size:
            start = 0
            while start < count:
                if self._attempt(edit, slice(start, start + size), tidy):
                    count = len(_sites(edit, self.best))
                else:
                    start += size
            size = min(size // 2, count)

    def _attempt(self, edit: Edit, chosen: slice, tidy: Sequence[Pass]) -> bool:
        edited = [clone_shader(shader) for shader in self.best]
        try:
            for sites in _sites(edit, edited)[chosen]:
                for shader, site in zip(edited, sites):
                    if site is not None:
                        edit.apply(shader, site)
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
        self._on_attempt(edit.name)
        return found


def _sites(edit: Edit, shaders: Sequence[Shader]) -> list[tuple[Any, ...]]:
    """Each has a site in every shader, or None."""
    sites = [edit.sites(shader) for shader in shaders]
    return list(paired_sites(*sites)) if len(sites) == 2 else list(zip(*sites))


def _ignoring_site(run: Transform) -> Callable[[Shader, object], None]:
    return lambda shader, _: run(shader)


_REMOVE_UNUSED = Edit(
    "remove unused values",
    lambda shader: [i for f in shader.functions for i in f.instructions() if i.can_eliminate and not i.uses],
    lambda shader, instr: instr.remove(),
)

"""What each instruction came from. A shader keeps this only while somebody follows its changes."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    from nirkit.core.ir.instr import Instr

# How the second instruction came of the first: as its copy, put in its place, or by taking over its uses.
Link: TypeAlias = tuple[Literal["copy", "place", "replacement"], "Instr", "Instr"]


class Lineage:
    """Relates the instructions of a shader before and after some edits, also by way of ones that came and went."""

    def __init__(self, links: Iterable[Link], before: Collection[Instr], after: Collection[Instr]) -> None:
        self._before, self._after = before, after
        self._originals: dict[Instr, Instr] = {}
        self._places: dict[Instr, Instr] = {}
        self._heirs: dict[Instr, list[Instr]] = {}
        for kind, old, new in links:
            if kind == "place":
                self._places.setdefault(new, old)
                continue
            self._heirs.setdefault(old, []).append(new)
            if kind == "copy":
                self._originals[new] = old

    def original(self, instr: Instr) -> Instr | None:
        """The earlier instruction that a new one is a copy of."""
        return self._trace_back(instr, self._originals)

    def place(self, instr: Instr) -> Instr | None:
        """The earlier instruction that a new one was built beside, or pasted in front of."""
        return self._trace_back(instr, self._places)

    def _trace_back(self, instr: Instr, parents: dict[Instr, Instr]) -> Instr | None:
        seen = set()
        while instr in parents and instr not in self._before and instr not in seen:
            seen.add(instr)
            instr = parents[instr]
        return instr if instr in self._before else None

    def heirs(self, instr: Instr) -> list[Instr]:
        """The copies and replacements of an instruction that are there in the end."""
        found: list[Instr] = []
        seen, pending = {instr}, [instr]
        for ancestor in pending:
            for heir in self._heirs.get(ancestor, ()):
                if heir not in seen:
                    seen.add(heir)
                    (found if heir in self._after else pending).append(heir)
        return found

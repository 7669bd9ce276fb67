"""What a caller supplies for the operations that a case cannot describe."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.tex import Tex

Answer = float | Sequence[float] | None


class Environment:
    """Subclass it and override either method.

    Each returns a number for every component of the result, or one for them all. A `float` is rounded to the result's
    size and an `int` wraps. None means that the environment does not know.
    """

    def texture(self, instr: Tex, sources: Mapping[str, tuple[float, ...] | str]) -> Answer:
        """A texture operation. `sources` holds numbers by kind (`coord`, `lod`), and names for the `*_deref` kinds."""
        return None

    def operation(self, instr: Instr, sources: Sequence[tuple[int, ...] | str]) -> Answer:
        """Any other operation that the interpreter lacks. A source is its unsigned bits, or the name of a place."""
        return None

"""How a shader asks for its floats to be computed."""

from __future__ import annotations

from typing import NamedTuple


class FloatControls(NamedTuple):
    """Each field holds the bit sizes that it applies to. The default keeps denormals and rounds to nearest even."""

    flush_denormals: frozenset[int] = frozenset()
    round_toward_zero: frozenset[int] = frozenset()


PLAIN = FloatControls()

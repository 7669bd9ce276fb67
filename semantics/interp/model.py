"""Made-up surroundings, in which every input is a function of a seed and of its own name.

Nothing depends on the order of reads, so two versions of a shader see the same world. Saved cases hold only the
seed and the constants: a change to any formula here changes what they replay.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from nirkit.core.numbers import pattern_of
from nirkit.core.ops.alu import BaseType
from nirkit.semantics.interp.values import digest


class _Style(NamedTuple):
    """What the numbers of one run are like. Each kind is as likely as it is frequent in its list."""

    integers: str
    floats: str
    untyped_floats: int  # how many in four of the words that have no type hold a float


# Most runs are tame, as wild values soon lead to NaN, to an index out of bounds or to a loop without end.
_STYLES = (
    _Style("tiny", "unit", 0),
    _Style("tiny small", "positive", 4),
    _Style("small constant", "signed", 0),
    _Style("tiny constant near", "constant near signed", 2),
    _Style("tiny small constant near edge any", "signed signed constant whole edge", 1),
    _Style("bit", "signed large", 4),
    _Style("small medium", "unit whole constant", 0),
    _Style("constant near edge any", "large signed near", 0),
)
_INTEGER_RANGES = {"bit": 2, "tiny": 4, "small": 16, "medium": 256}
_FLOAT_RANGES = {"unit": (0, 1), "positive": (0.25, 4), "signed": (-2, 2), "large": (-100, 100)}
_FLOAT_EDGES = (0.0, -0.0, 1.0, -1.0, math.inf, -math.inf, math.nan, 1e-40, 6e-8, 65504.0, 3e38, 2.0**31)


class Model:
    """`integers` and `floats` are constants worth trying, such as those that a shader compares with."""

    def __init__(self, seed: int, integers: Sequence[int] = (), floats: Sequence[float] = ()) -> None:
        self.seed = seed
        self.undefined = digest(seed, "undefined") if seed % 2 else 0  # the bits of every undefined value
        self._integers, self._floats = integers or (0, 1), floats or (0.0, 1.0)
        self._style = _STYLES[seed % len(_STYLES)]
        self._known: dict[Hashable, int] = {}

    def value(self, name: Hashable, base: BaseType | None, bits: int) -> int:
        """The bits of the number called `name`."""
        key = (name, base, bits)
        if key not in self._known:
            self._known[key] = pattern_of(self._number(digest(self.seed, name), base, bits), bits)
        return self._known[key]

    def smooth(self, name: Hashable, operands: Sequence[float], bits: int) -> int:
        """A float that depends on every operand, but barely moves when one of them is rounded differently."""
        total = _fraction(digest(self.seed, name))
        for position, operand in enumerate(operands):
            weight = 0.1 + _fraction(digest(name, position)) / 4
            total += weight * (math.asinh(operand) if math.isfinite(operand) else 1.0)
        return pattern_of(total, bits)

    def _number(self, dice: int, base: BaseType | None, bits: int) -> float:
        if base == "bool" or bits == 1:
            return -(dice & 1)
        if bits >= 16 and (base == "float" or (base is None and dice % 4 < self._style.untyped_floats)):
            return self._float(dice >> 2)
        return self._integer(dice >> 2, bits)

    def _integer(self, dice: int, bits: int) -> int:
        kind, dice = _pick(self._style.integers.split(), dice), dice >> 8
        if kind in _INTEGER_RANGES:
            return dice % _INTEGER_RANGES[kind]
        if kind == "edge":
            sign = 1 << bits - 1
            return (0, 1, -1, -2, sign, sign - 1, bits, bits - 1)[dice % 8]
        if kind == "any":
            return digest(dice)
        return self._integers[(dice >> 1) % len(self._integers)] + (kind == "near") * (1 if dice & 1 else -1)

    def _float(self, dice: int) -> float:
        kind, dice = _pick(self._style.floats.split(), dice), dice >> 8
        if kind in _FLOAT_RANGES:
            low, high = _FLOAT_RANGES[kind]
            return low + (high - low) * _fraction(dice)
        if kind == "edge":
            return _FLOAT_EDGES[dice % len(_FLOAT_EDGES)]
        if kind == "whole":
            return float(dice % 7 - 2)
        constant = self._floats[(dice >> 24) % len(self._floats)]
        return constant + (kind == "near") * (_fraction(dice) - 0.5) * (abs(constant) or 1) / 4


def _pick(kinds: Sequence[str], dice: int) -> str:
    return kinds[dice % 256 % len(kinds)]


def _fraction(dice: int) -> float:
    return dice % (1 << 24) / (1 << 24)

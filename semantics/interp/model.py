"""Made-up surroundings, in which every input is a function of a seed and of its own name.

Two versions of a shader so see the same world, whatever the order of their reads. Saved cases hold the seed and the
constants: a change to any formula here changes what they replay.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from nirkit.core.numbers import pattern_of
from nirkit.core.ops.machine_math import mask
from nirkit.semantics.kernel.digest import digest, fraction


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
    # A seed alone picks one of those above. A case can name these too.
    _Style("zero any", "zero signed", 2),
    _Style("any", "any", 0),
    _Style("zero zero tiny negative", "zero whole signed", 1),
    _Style("edge", "edge", 2),
    _Style("high negative any", "huge large", 0),
    _Style("zero bit constant", "zero zero edge unit", 2),
)
STYLES, _STYLES_BY_SEED = len(_STYLES), 8
_INTEGER_RANGES = {"zero": 1, "bit": 2, "tiny": 4, "small": 16, "medium": 256}
_FLOAT_RANGES = {
    "unit": (0, 1),
    "positive": (0.25, 4),
    "signed": (-2, 2),
    "large": (-100, 100),
    "zero": (0, 0),
    "huge": (-5e9, 5e9),
}
_FLOAT_EDGES = (0.0, -0.0, 1.0, -1.0, math.inf, -math.inf, math.nan, 1e-40, 6e-8, 65504.0, 3e38, 2.0**31)


class Model:
    """`integers` and `floats` are constants worth trying, such as those that a shader compares with.

    `given` fixes the bits of some inputs, by the name of their place.
    """

    def __init__(
        self,
        seed: int,
        integers: Sequence[int] = (),
        floats: Sequence[float] = (),
        style: int | None = None,
        given: Mapping[str, int] | None = None,
    ) -> None:
        self.seed = seed
        self.undefined = digest(seed, "undefined") if seed % 2 else 0  # the bits of every undefined value
        self.floats = floats or (0.0, 1.0)
        self.inputs: dict[str, int] = {}
        # What has been read of each memory that never changes, by offset and size. All runs of the case share it.
        self.known: defaultdict[Hashable, dict[tuple[int, int], int]] = defaultdict(dict)
        self.last = ""  # the place that was read last
        self.has_values = bool(given)
        self._integers, self._given = integers or (0, 1), given or {}
        self._style = _STYLES[seed % _STYLES_BY_SEED if style is None else style % STYLES]

    def gives(self, place: str) -> bool:
        return place in self._given

    def note(self, place: str, value: int) -> int:
        """An input that follows from others. A shader that runs alone finds it among the values of the case."""
        self.inputs[place] = value
        return value

    def input(self, place: str, base: str | None, bits: int) -> int:
        """What is at a place. The first to read it decides what kind of number it is, as another may see only bits."""
        self.last = place
        if place not in self.inputs:
            self.inputs[place] = self._given[place] if place in self._given else self.value(place, base, bits)
        return self.inputs[place] & mask(bits)

    def word(self, place: str, base: str | None, bits: int, whole: str = "") -> int:
        """A word of memory that is first read as numbers of `bits` each. `whole` is where a 64-bit one starts."""
        if place not in self.inputs and place not in self._given and bits != 32:
            if bits == 64:
                self.inputs[place] = self.value(whole, base, 64) >> 32 * (whole != place) & mask(32)
            else:
                self.inputs[place] = sum(self.value((place, at), base, bits) << at for at in range(0, 32, bits))
        return self.input(place, base if bits == 32 else None, 32)

    def value(self, name: Hashable, base: str | None, bits: int) -> int:
        """The bits of the number called `name`."""
        return pattern_of(self._number(_dice(self.seed, name), base, bits), bits)

    def _number(self, dice: int, base: str | None, bits: int) -> float:
        if base == "address":  # aligned, and not null
            return (1 + dice % 4096) << 12
        if base == "fields" and bits > 1:  # each byte a small count, and all of them together a tame float
            return digest(dice) & 0x013F3F3F | 0x3E010101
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
        if kind == "negative":
            return -1 - dice % 300
        if kind == "high":
            return digest(dice) | 3 << bits - 2
        return self._integers[(dice >> 1) % len(self._integers)] + (kind == "near") * (1 if dice & 1 else -1)

    def _float(self, dice: int) -> float:
        kind, dice = _pick(self._style.floats.split(), dice), dice >> 8
        if kind in _FLOAT_RANGES:
            low, high = _FLOAT_RANGES[kind]
            return low + (high - low) * fraction(dice)
        if kind == "edge":
            return _FLOAT_EDGES[dice % len(_FLOAT_EDGES)]
        if kind == "any":
            return math.ldexp(2 * fraction(dice) - 1, (dice >> 24) % 48 - 16)
        if kind == "whole":
            return float(dice % 7 - 2)
        constant = self.floats[(dice >> 24) % len(self.floats)]
        return constant + (kind == "near") * (fraction(dice) - 0.5) * (abs(constant) or 1) / 4


@lru_cache(maxsize=1 << 14)
def _dice(seed: int, name: Hashable) -> int:
    """The steps of one log read the same places."""
    return digest(seed, name)


def _pick(kinds: Sequence[str], dice: int) -> str:
    return kinds[dice % 256 % len(kinds)]

"""How a shader asks for its floats to be computed."""

from collections.abc import Mapping
from typing import NamedTuple

from nirkit.core.values.literals import Hex


class FloatControls(NamedTuple):
    """Each field holds the bit sizes that it applies to. The default keeps denormals and rounds to nearest even."""

    flush_denormals: frozenset[int] = frozenset()
    round_toward_zero: frozenset[int] = frozenset()
    preserve_specials: frozenset[int] = frozenset()  # the sign of zero, infinities or NaN, in every instruction
    preserve_denormals: frozenset[int] = frozenset()  # any other size may have them flushed or kept
    round_to_nearest: frozenset[int] = frozenset()  # any other size may be rounded either way by a driver

    def alters(self, bits: int) -> bool:
        """Whether results of this size can differ from those of the default."""
        return bits in self.flush_denormals or bits in self.round_toward_zero


PLAIN = FloatControls()

# The header's field has three bits for each request, for 16, 32 and 64 bits. These are where the fields above start.
_UP_TO_23_2 = ((3,), (12,), (6,), (0,), (9,))
_UP_TO_24_1 = ((3,), (18,), (6, 9, 12), (0,), (15,))
_UP_TO_25_3 = ((12,), (18,), (0, 3, 6), (9,), (15,))
_TODAY = ((3,), (9,), (), (0,), (6,))


def float_controls_in(fields: Mapping[str, object]) -> FloatControls:
    """Reads `float_controls_execution_mode`. A dump does not name its release, but its other fields show the era."""
    mode = fields.get("float_controls_execution_mode")
    if not isinstance(mode, int):
        return PLAIN
    layout: tuple[tuple[int, ...], ...]
    if "source_sha1" in fields:
        layout = _UP_TO_23_2 if isinstance(mode, Hex) and mode.digits == 4 else _UP_TO_24_1
    else:
        is_impossible_today = mode >> 12 or mode & mode >> 3 & 7  # too high, or denormals both kept and flushed
        layout = _UP_TO_25_3 if "subgroup_size" in fields or is_impossible_today else _TODAY

    def sizes(starts: tuple[int, ...]) -> frozenset[int]:
        return frozenset(16 << step for start in starts for step in range(3) if mode >> start + step & 1)

    return FloatControls(*map(sizes, layout))


def mode_of(controls: FloatControls) -> Hex:
    """The header's field, in today's layout."""
    places = ((start, sizes) for starts, sizes in zip(_TODAY, controls) for start in starts)
    return Hex(sum(bits // 16 << start for start, sizes in places for bits in sizes), 8)

"""The constants of a texture instruction, which Mesa prints after its sources."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from nirkit.core.values.words import ImageDim

_SWITCHES = {
    "texture non-uniform": "texture_non_uniform",
    "sampler non-uniform": "sampler_non_uniform",
    "sparse": "sparse",
    "skip_helpers": "skip_helpers",
    "implicit lod": "implicit_lod",
}
_NUMBERED = {"gather_component": "gather_component", "texture": "texture_index", "sampler": "sampler_index"}


@dataclass(frozen=True)
class TexSettings:
    """None stands for what is not printed."""

    dim: ImageDim | None = None  # releases before 25.1 leave it out
    texture_index: int | None = None
    sampler_index: int | None = None
    gather_component: int | None = None
    gather_offsets: tuple[tuple[int, int], ...] | None = None
    implicit_lod: bool = False  # of a gather
    texture_non_uniform: bool = False
    sampler_non_uniform: bool = False
    sparse: bool = False  # the result ends in a residency code
    skip_helpers: bool = False
    backend_flags: int = 0
    unknown: tuple[str, ...] = ()  # items that nirkit cannot read
    _items: tuple[str, ...] = field(default=(), init=False, compare=False, repr=False)

    @staticmethod
    def read(items: Iterable[str]) -> TexSettings:
        return _read(tuple(items))

    def items(self) -> tuple[str, ...]:
        """As Mesa prints them."""
        if self._items:
            return self._items
        offsets = ", ".join(f"({x}, {y})" for x, y in self.gather_offsets or ())
        candidates = (
            (self.implicit_lod, "implicit lod"),
            (self.gather_component is not None, f"{self.gather_component} (gather_component)"),
            (offsets, f"{{ {offsets} }} (offsets)"),
            (self.texture_index is not None, f"{self.texture_index} (texture)"),
            (self.sampler_index is not None, f"{self.sampler_index} (sampler)"),
            (self.texture_non_uniform, "texture non-uniform"),
            (self.sampler_non_uniform, "sampler non-uniform"),
            (self.sparse, "sparse"),
            (self.skip_helpers, "skip_helpers"),
            (self.backend_flags, f"backend_flags=0x{self.backend_flags:X}"),
            *((True, item) for item in self.unknown),
            (self.dim, str(self.dim)),
        )
        return tuple([item for is_set, item in candidates if is_set])


@lru_cache(maxsize=512)
def _read(items: tuple[str, ...]) -> TexSettings:
    found: dict[str, Any] = {"unknown": ()}
    for item in items:
        numbered = re.fullmatch(r"(\d{1,10}) \((\w+)\)", item)
        if item in _SWITCHES:
            found[_SWITCHES[item]] = True
        elif ImageDim(item).known:
            found["dim"] = ImageDim(item)
        elif numbered and numbered[2] in _NUMBERED:
            found[_NUMBERED[numbered[2]]] = int(numbered[1])
        elif item.endswith("(offsets)") and len(pairs := re.findall(r"\((-?\d{1,9}), *(-?\d{1,9})\)", item)) == 4:
            found["gather_offsets"] = tuple([(int(x), int(y)) for x, y in pairs])
        elif flags := re.fullmatch(r"backend_flags=0x([0-9a-fA-F]+)", item):
            found["backend_flags"] = int(flags[1], 16)
        else:
            found["unknown"] += (item,)
    settings = TexSettings(**found)
    object.__setattr__(settings, "_items", items)  # an edited copy is spelt afresh
    return settings

"""What Mesa does not print about a declaration. Where nirkit knows it, a comment at the end of the line says it."""

import re
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias
from urllib.parse import quote, unquote

from nirkit.core.values.literals import Misspelt
from nirkit.core.values.slots import Location
from nirkit.core.values.specialization import SpecValue
from nirkit.core.values.words import Access, Interpolation, Precision, VariableFlag

# SPIR-V's decorations that mean nothing in NIR and are only handed on, each with its operand as text.
Decorations: TypeAlias = tuple[tuple[str, str], ...]

_NUMBER = re.compile(r"(set|attachment|index|stream|xfb_buffer|xfb_stride|offset)=(\d{1,10})")
_STRIDES = re.compile(r"stride=((?:\d{1,10}|-)(?:,(?:\d{1,10}|-))*)")
_LOCATION = re.compile(r"location=(\w+(?:\.[a-z]+)?)")
_DECORATION = re.compile(r"spirv:(\w+)(?:=(\S*))?")
_WORDS = (Access, Interpolation, Precision, VariableFlag)


class Facts(NamedTuple):
    """As in `// offset=16 stride=4 readonly`. Each is None or empty where it is not known."""

    set: int | None = None
    attachment: int | None = None
    blend_index: int | None = None
    stream: int | None = None
    xfb_buffer: int | None = None
    xfb_stride: int | None = None
    offset: int | None = None
    strides: tuple[int | None, ...] = ()  # of the arrays in the line's type, outermost first
    lengths: tuple[SpecValue | None, ...] = ()  # of those arrays, where specialization constants give them
    location: Location | None = None
    words: tuple[str, ...] = ()  # `block`, `compact`, and a member's qualifiers
    decorations: Decorations = ()

    def __str__(self) -> str:
        keys = ("set", "attachment", "index", "stream", "xfb_buffer", "xfb_stride", "offset")
        items = [f"{key}={number}" for key, number in zip(keys, self) if number is not None]
        if any(stride is not None for stride in self.strides):
            items.append(f"stride={','.join('-' if stride is None else str(stride) for stride in self.strides)}")
        if any(self.lengths):
            items.append(f"length={'|'.join(str(length or '-') for length in self.lengths)}")
        if self.location:
            items.append(f"location={self.location}")
        decorations = [f"spirv:{name}={quote(text, safe='')}".rstrip("=") for name, text in self.decorations]
        return " ".join([*items, *self.words, *decorations])

    @property
    def comment(self) -> str:
        return f"  // {text}" if (text := str(self)) else ""


@lru_cache(maxsize=1024)
def read_facts(comment: str) -> Facts | None:
    """None for a comment that says anything else, which is somebody's remark."""
    found: dict[str, Any] = {"words": (), "decorations": ()}
    for item in comment.split():
        if number := _NUMBER.fullmatch(item):
            found["blend_index" if number[1] == "index" else number[1]] = int(number[2])
        elif strides := _STRIDES.fullmatch(item):
            found["strides"] = tuple([None if word == "-" else int(word) for word in strides[1].split(",")])
        elif item.startswith("length=") and "spec(" in item:
            found["lengths"] = tuple(map(_length, item.removeprefix("length=").split("|")))
        elif location := _LOCATION.fullmatch(item):
            found["location"] = Location.read(location[1])
        elif decoration := _DECORATION.fullmatch(item):
            found["decorations"] += ((decoration[1], unquote(decoration[2] or "")),)
        elif item in ("block", "compact") or any(kind(item).known for kind in _WORDS):
            found["words"] += (item,)
        else:
            return None
    return Facts(**found) if comment else None


def _length(text: str) -> SpecValue | None:
    try:
        return None if text == "-" else SpecValue.read(text)
    except ValueError as error:
        raise Misspelt(str(error), text) from None

"""Variables."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

from nirkit.core.ir.types import Type
from nirkit.core.values.facts import Decorations
from nirkit.core.values.literals import Scalar, read_scalar
from nirkit.core.values.slots import Location, Slot
from nirkit.core.values.words import Access, Interpolation, Mode, Precision, VariableFlag, words_of

# A braced initializer: a number for each component, and a tuple for each element or member. Matrices are flat.
Constant: TypeAlias = "tuple[Scalar | Constant, ...]"
NULL: Final = "null"  # the initializer that is all zeros
Initializer: TypeAlias = "Constant | str | Variable | None"

_FORMAT = re.compile(r"[a-z]\d+\w*_(unorm|snorm|uint|sint|float|srgb|uscaled|sscaled)")


class Feedback(NamedTuple):
    """Where transform feedback puts an output, in bytes. In a block, each member has its own offset."""

    buffer: int
    stride: int | None = None
    offset: int | None = None


@lru_cache(maxsize=256)
def _read_qualifiers(words: tuple[str, ...]) -> tuple[frozenset[Access], str, Precision | None]:
    access: list[str] = []
    image_format, precision = "", None
    for position, word in enumerate(words):
        if Precision(word).known:
            precision = Precision(word)
        elif _FORMAT.fullmatch(word) or (word == "none" and position):
            image_format = word
        elif word != "none":
            access.append(word)
    return words_of(Access, access), image_format, precision


def _read_numbers(constant: Constant) -> Constant:
    """The same initializer, with a number for each that is given as text."""
    parts: list[Scalar | Constant] = []
    for part in constant:
        if isinstance(part, tuple):
            parts.append(_read_numbers(part))
        else:
            parts.append(read_scalar(part) if isinstance(part, str) else part)
    return tuple(parts)


class Variable:
    """A named piece of memory, which derefs point into.

    The constructor also takes what Mesa prints: `qualifiers` become `access`, `image_format` and `precision`,
    `location` becomes `placement`, and `initializer` becomes `initial`.
    """

    __slots__ = (
        "access", "attachment", "blend_index", "compact", "declared", "decorations", "descriptor_set", "feedback",
        "flags", "image_format", "initial", "interpolation", "line", "mode", "name", "placement", "precision", "stream",
        "type",
    )  # fmt: skip

    def __init__(
        self,
        name: str,
        type: Type,
        mode: str = Mode.FUNCTION_TEMP,
        flags: Iterable[str] = (),
        interpolation: str = Interpolation.NONE,
        qualifiers: Iterable[str] = ("none",),
        location: str | Location | None = None,
        compact: bool = False,
        initializer: Initializer = None,
        declared: bool = True,
        line: int = 0,
        descriptor_set: int | None = None,
        attachment: int | None = None,
        blend_index: int | None = None,
        stream: int | None = None,
        feedback: Feedback | None = None,
        decorations: Decorations = (),
    ) -> None:
        self.name = name
        self.type = type
        self.mode: str = Mode(mode)
        self.flags: tuple[str, ...] = tuple(map(VariableFlag, flags))
        self.interpolation: str = Interpolation(interpolation)
        # `image_format` is that of a storage image: `r32_uint`, or `none`.
        self.access, self.image_format, self.precision = _read_qualifiers(tuple(qualifiers))
        self.placement = Location.read(location) if isinstance(location, str) else location
        self.compact = compact  # an array of scalars that fills the components of its slots
        # Numbers in braces, NULL, or the variable that this one points at.
        self.initial: Initializer = _read_numbers(initializer) if isinstance(initializer, tuple) else initializer
        self.declared = declared  # Mesa lists one input or output to a slot, so a deref can name one that it left out
        self.line = line
        # Mesa prints none of the rest.
        self.descriptor_set = descriptor_set
        self.attachment = attachment  # the input attachment that a subpass input reads
        self.blend_index = blend_index  # 1 for the second source of dual-source blending
        self.stream = stream  # of a geometry shader's output
        self.feedback = feedback
        self.decorations = decorations

    @property
    def slot(self) -> Slot | None:
        """The first slot of an input or output, or which system value this is."""
        return self.placement.slot if self.placement else None

    @property
    def component(self) -> int:
        """The first component that it takes in its slot."""
        return self.placement.component if self.placement else 0

    @property
    def driver_location(self) -> int | None:
        return self.placement.driver_location if self.placement else None

    @property
    def binding(self) -> int | None:
        return self.placement.binding if self.placement else None

    def __repr__(self) -> str:
        return f"<{self.mode} {self.type} {self.name}>"

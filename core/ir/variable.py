"""Variables."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Final, NamedTuple, TypeAlias

from nirkit.core.ir.types import Type
from nirkit.core.ir.views import View
from nirkit.core.patterns import LazyPattern
from nirkit.core.values.facts import Decorations
from nirkit.core.values.literals import Scalar, read_scalar, write_scalar
from nirkit.core.values.slots import Location, Slot
from nirkit.core.values.words import Access, Interpolation, Mode, Precision, VariableFlag, words_of

# A braced initializer: a number for each component, and a tuple for each element or member. Matrices are flat.
Constant: TypeAlias = "tuple[Scalar | Constant, ...]"
NULL: Final = "null"  # the initializer that is all zeros
Initializer: TypeAlias = "Constant | str | Variable | None"

_FORMAT = LazyPattern(r"[a-z]\d+\w*_(unorm|snorm|uint|sint|float|srgb|uscaled|sscaled)")


class Feedback(NamedTuple):
    """Where transform feedback puts an output, in bytes. In a block, each member has its own offset."""

    buffer: int
    stride: int | None = None
    offset: int | None = None


def _show_qualifiers(variable: Variable) -> tuple[str, ...]:
    access: Iterable[str] = words_of(Access, variable.access).order if variable.access else ["none"]
    return tuple([str(word) for word in (*access, variable.image_format, variable.precision) if word])


def _take_qualifiers(variable: Variable, words: Iterable[str]) -> None:
    variable.access, variable.image_format, variable.precision = _read_qualifiers(tuple(words))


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


def _take_location(variable: Variable, given: str | Location | None) -> None:
    variable.placement = Location.read(given) if isinstance(given, str) else given


def _map_numbers(constant: Any, change: Any) -> Any:
    if not isinstance(constant, tuple):
        return constant
    return tuple([_map_numbers(part, change) if isinstance(part, tuple) else change(part) for part in constant])


def _take_initializer(variable: Variable, given: Initializer) -> None:
    variable.initial = _map_numbers(given, lambda part: read_scalar(part) if isinstance(part, str) else part)


class _Meaning:
    """What a variable's views show. These are no fields, since the views set them when it is made."""

    access: frozenset[Access]
    image_format: str  # of a storage image: `r32_uint`, or `none`
    precision: Precision | None = None
    placement: Location | None
    initial: Initializer  # numbers in braces, NULL, or the variable that this one points at


@dataclass(eq=False, repr=False)
class Variable(_Meaning):
    """A named piece of memory, which derefs point into.

    `qualifiers` shows `access`, `image_format` and `precision` as text, `location` shows `placement`, and
    `initializer` shows `initial`. Each can be given either form.
    """

    name: str
    type: Type
    mode: str = Mode.FUNCTION_TEMP
    flags: tuple[str, ...] = ()  # each a `VariableFlag`
    interpolation: str = Interpolation.NONE
    qualifiers: View[tuple[str, ...], Iterable[str]] = View(("none",), _show_qualifiers, _take_qualifiers)
    location: View[str | None, str | Location | None] = View(
        None, lambda variable: variable.placement and str(variable.placement), _take_location
    )
    compact: bool = False  # an array of scalars that fills the components of its slots
    initializer: View[Any, Initializer] = View(
        None, lambda variable: _map_numbers(variable.initial, write_scalar), _take_initializer
    )
    declared: bool = True  # Mesa lists one input or output to a slot, so a deref can name one that it left out
    line: int = 0
    # Mesa prints none of the rest.
    descriptor_set: int | None = None
    attachment: int | None = None  # the input attachment that a subpass input reads
    blend_index: int | None = None  # 1 for the second source of dual-source blending
    stream: int | None = None  # of a geometry shader's output
    feedback: Feedback | None = None
    decorations: Decorations = ()

    def __post_init__(self) -> None:
        self.mode, self.interpolation = Mode(self.mode), Interpolation(self.interpolation)
        self.flags = tuple(map(VariableFlag, self.flags))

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

"""Where inputs and outputs go: slots, a variable's location, and the semantics of a lowered access."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import TypeVar

from nirkit.core.numbers import channel_letters, channels_of
from nirkit.core.values.words import Mode, Stage, Word, Words, words_of

T = TypeVar("T")


class SlotSpace(Word):
    """The prefix of a slot's name, such as `VARYING_SLOT_`. Where Mesa prints a bare number, the space is `NONE`."""

    NONE = ""
    VARYING = "VARYING_SLOT"
    ATTRIBUTE = "VERT_ATTRIB"
    RESULT = "FRAG_RESULT"
    SYSTEM_VALUE = "SYSTEM_VALUE"


# In the order of their numbers. `TEX{}*8` is TEX0 to TEX7, and `/` parts the names that one slot has by stage.
_NAMES = {
    SlotSpace.VARYING: """
        POS COL0 COL1 FOGC TEX{}*8 PSIZ BFC0 BFC1 EDGE CLIP_VERTEX CLIP_DIST{}*2 CULL_DIST{}*2 PRIMITIVE_ID LAYER
        VIEWPORT FACE/PRIMITIVE_SHADING_RATE PNTC TESS_LEVEL_OUTER/PRIMITIVE_COUNT TESS_LEVEL_INNER/PRIMITIVE_INDICES
        BOUNDING_BOX0/TASK_COUNT/CULL_PRIMITIVE BOUNDING_BOX1 VIEW_INDEX VIEWPORT_MASK
        VAR{}*32 PATCH{}*32 VAR{}_16BIT*16""",
    SlotSpace.ATTRIBUTE: "POS NORMAL COLOR0 COLOR1 FOG COLOR_INDEX TEX{}*8 POINT_SIZE GENERIC{}*16 EDGEFLAG",
    SlotSpace.RESULT: "DEPTH STENCIL COLOR SAMPLE_MASK DATA{}*8",
}
# The members of GLSL's own blocks have fixed slots, which a dump does not print.
_BUILT_IN_MEMBERS = {
    "gl_Position": "POS",
    "gl_PointSize": "PSIZ",
    "gl_ClipDistance": "CLIP_DIST0",
    "gl_CullDistance": "CULL_DIST0",
    "gl_PrimitiveID": "PRIMITIVE_ID",
    "gl_Layer": "LAYER",
    "gl_ViewportIndex": "VIEWPORT",
    "gl_CullPrimitiveEXT": "CULL_PRIMITIVE",
    "gl_PrimitiveShadingRateEXT": "PRIMITIVE_SHADING_RATE",
}


@cache
def _names(space: SlotSpace) -> list[list[str]]:
    rows = [word.partition("*") for word in _NAMES.get(space, "").split()]
    return [stem.format(at).split("/") for stem, _, count in rows for at in range(int(count or 1))]


@dataclass(frozen=True, eq=False)
class Slot:
    """Room for four 32-bit components, or a system value. Adding a number gives a later slot.

    Get one from `Slot.named("VARYING_SLOT_VAR0")` or `Slot.numbered(SlotSpace.VARYING, 32)`.
    """

    space: SlotSpace
    number: int | None  # None for a system value, and for a name that nirkit does not know
    name: str  # after the space's prefix, as in `VAR0`; empty if the slot has only its number

    @staticmethod
    @lru_cache(maxsize=1024)
    def named(text: str) -> Slot:
        if text.isdecimal() and len(text) < 20:
            return Slot(SlotSpace.NONE, int(text), "")
        space = next((space for space in SlotSpace if space and text.startswith(f"{space}_")), SlotSpace.NONE)
        name = text[len(space) + 1 :] if space else text
        return Slot(space, next((at for at, names in enumerate(_names(space)) if name in names), None), name)

    @staticmethod
    def numbered(space: SlotSpace, number: int) -> Slot:
        names = _names(space)
        return Slot(space, number, names[number][0] if 0 <= number < len(names) else "")

    @staticmethod
    def of_member(name: str) -> Slot | None:
        """The slot of a member with a name that GLSL reserves, such as `gl_Position`."""
        return Slot.named(f"VARYING_SLOT_{_BUILT_IN_MEMBERS[name]}") if name in _BUILT_IN_MEMBERS else None

    def resolved(self, stage: str, mode: str) -> Slot:
        """The slot that a bare number means for an input or output of this stage. Any other is itself."""
        if self.space or self.number is None or mode not in (Mode.SHADER_IN, Mode.SHADER_OUT):
            return self
        if (stage, mode) == (Stage.VERTEX, Mode.SHADER_IN):
            return Slot.numbered(SlotSpace.ATTRIBUTE, self.number)
        is_result = (stage, mode) == (Stage.FRAGMENT, Mode.SHADER_OUT)
        return Slot.numbered(SlotSpace.RESULT if is_result else SlotSpace.VARYING, self.number)

    def __add__(self, count: int) -> Slot:
        if not count:
            return self
        if self.number is None:
            raise ValueError(f"the number of the slot {self} is not known")
        return Slot.numbered(self.space, self.number + count)

    def _key(self) -> tuple[str, int | str]:
        return self.space, self.name if self.number is None else self.number

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Slot) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> str:
        if not self.name:
            return str(self.number)
        return f"{self.space}_{self.name}" if self.space else self.name


def as_it_came(value: T, text: str) -> T:
    """Make a value that was just read print as `text`, if it would not. An edited copy is spelt afresh."""
    if str(value) != text:
        object.__setattr__(value, "_text", text)
    return value


_LOCATION = re.compile(r"([^.,]*)(?:\.([^,]*))?(?:, *(-?\d{1,20}))?(?:, *(-?\d{1,20}))?")


@dataclass(frozen=True)
class Location:
    """A variable's slot, driver location and binding, as printed after its name. A system value has only its slot."""

    slot: Slot | None = None
    component: int = 0  # the first that it takes in the slot
    components: int = 0  # how many it takes; 0 where Mesa does not say
    driver_location: int | None = None
    binding: int | None = None
    _text: str = field(default="", init=False, compare=False, repr=False)

    @staticmethod
    @lru_cache(maxsize=4096)
    def read(text: str) -> Location:
        found = _LOCATION.match(text)
        assert found
        slot, letters, *numbers = found.groups()
        channels = channels_of(letters or "") or ()
        driver_location, binding = (int(number) if number else None for number in numbers)
        place = None if slot == "~0" else Slot.named(slot)
        return as_it_came(Location(place, min(channels, default=0), len(channels), driver_location, binding), text)

    def __str__(self) -> str:
        letters = channel_letters(self.components)[self.component : self.component + self.components]
        place = f"{self.slot or '~0'}.{letters}" if letters else str(self.slot or "~0")
        has_numbers = (self.driver_location, self.binding) != (None, None) or not self.slot
        return self._text or (f"{place}, {self.driver_location or 0}, {self.binding or 0}" if has_numbers else place)


class IoFlag(Word):
    EXPLICIT_STRICT = "explicit_strict"
    DUAL_SOURCE = "dualsrc"
    FB_FETCH = "fbfetch"
    COHERENT = "coherent"
    PER_VIEW = "perview"
    PER_PRIMITIVE = "per_primitive"
    MEDIUM_PRECISION = "mediump"
    HIGH_16BITS = "high_16bits"
    INVARIANT = "invariant"
    HIGH_DVEC2 = "high_dvec2"
    NO_VARYING = "no_varying"
    NO_SYSVAL_OUTPUT = "no_sysval_output"
    NO_VALIDATE = "no_validate"
    NO_SIGNED_ZERO = "no_signed_zero"


_SEMANTICS = re.compile(r"location=(\S+)(?: slots=(\d{1,9}))?(.*)")
_STREAMS = re.compile(r"gs_streams\(x=(\d) y=(\d) z=(\d) w=(\d)\)")
_AFTER_STREAMS = (IoFlag.NO_VALIDATE, IoFlag.NO_SIGNED_ZERO)


@dataclass(frozen=True)
class IoSemantics:
    """Which input or output a lowered access reaches. Its offset source counts slots from `slot`."""

    slot: Slot
    slots: int = 1  # that the offset may range over
    flags: frozenset[IoFlag] = field(default_factory=Words)
    streams: tuple[int, ...] | None = None  # of a geometry shader's store: the vertex stream of each component
    _text: str = field(default="", init=False, compare=False, repr=False)

    @staticmethod
    def read(text: str) -> IoSemantics:
        """Raises ValueError."""
        found = _SEMANTICS.fullmatch(text)
        if not found:
            raise ValueError(f"'{text}' names no location")
        streams = _STREAMS.search(found[3])
        flags = words_of(IoFlag, _STREAMS.sub("", found[3]).split())
        numbers = tuple(map(int, streams.groups())) if streams else None
        return as_it_came(IoSemantics(Slot.named(found[1]), int(found[2] or 1), flags, numbers), text)

    def __str__(self) -> str:
        flags = words_of(IoFlag, self.flags).order
        words = [f"location={self.slot}", f"slots={self.slots}"]
        words += [flag for flag in flags if flag not in _AFTER_STREAMS]
        if self.streams:
            words.append("gs_streams(x={} y={} z={} w={})".format(*self.streams))
        words += [flag for flag in flags if flag in _AFTER_STREAMS]
        return self._text or " ".join(words)

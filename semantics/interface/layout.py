"""From the steps of a deref to an offset in bytes. An input or output takes 16 for each slot.

An offset or a stride comes from the type if that tells, else from a table of those that were inferred. Failing both it
is made up from the path, far from any other, so that two shaders that name the same members still agree.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from nirkit.core.ir.types import Type
from nirkit.core.values.slots import Slot
from nirkit.semantics.interface.digest import digest

SLOT_BYTES, WORD_BYTES = 16, 4
ACROSS = "[][]"  # the step from one component of a matrix's column to the next
# "addresses" is bytes behind a pointer that is a number. "apart" is for memory that has no layout: its strides are
# odd, so that no two indices give one offset even though offsets wrap around.
Packing = Literal["bytes", "addresses", "slots", "compact", "apart"]

_FAR = 1 << 20  # past every real slot


class Measure(NamedTuple):
    """An offset or a stride. It has a `key` if it is made up: the name under which a table could give it."""

    size: int
    key: str = ""


def is_stride(key: str) -> bool:
    return key.endswith("[]")


def made_up_offset(name: str) -> int:
    return _FAR + SLOT_BYTES * (digest(name) % (1 << 23))


def slot_offset(slot: Slot, component: int = 0) -> int:
    start = made_up_offset(str(slot)) if slot.number is None else slot.number * SLOT_BYTES
    return start + component * WORD_BYTES


def scalar_bytes(bits: int, packing: Packing) -> int:
    """A Boolean takes a word, and so does any small number in a slot."""
    return max(bits // 8, WORD_BYTES) if bits == 1 or packing in ("slots", "compact") else bits // 8


def _slots(type: Type) -> int | None:
    if type.is_value:
        return 2 if type.bits * type.components > 128 else 1
    counts = [_slots(member.type) for member in type.members or ()]
    counts = [_slots(type.element)] * type.length if type.element else counts
    return sum(count or 0 for count in counts) if counts and None not in counts else None


def _packed_bytes(type: Type, odd: bool) -> int | None:
    if type.is_value:
        return scalar_bytes(type.bits, "bytes") * type.components | odd
    inner = _packed_bytes(type.element, odd) if type.element else None
    return inner and inner * type.length | odd


class Shape:
    """What a pointer points at. Its `path` has the members that lead there from the root, and `[]` for any index."""

    __slots__ = ("_inner", "across", "origin", "packing", "path", "root", "root_type", "stride", "table", "type")

    def __init__(self, table: Mapping[str, int], root: str, type: Type, packing: Packing, origin: int = 0) -> None:
        self.table, self.root, self.type, self.packing = table, root, type, packing
        self.origin = origin  # the root's own offset
        self.root_type, self.path = type.innermost.plain_name, ""
        self.stride = Measure(0)  # to the next one of its kind, for `deref_ptr_as_array`
        declared = type.stride if type.is_value and packing != "apart" else None
        self.across = Measure(declared or scalar_bytes(type.bits, packing))  # from one component to the next
        self._inner: dict[object, tuple[Shape, Measure]] = {}

    @property
    def spacing(self) -> int:
        return self.across.size

    def keys(self, step: str) -> tuple[str, str]:
        """The names of a step's measure: with the root's type, as one binding can have several, and without."""
        return f"{self.root} {self.root_type}{self.path}{step}", f"{self.root} {self.path}{step}"

    def member(self, name: str, type: Type) -> tuple[Shape, Measure]:
        if (name, type.name) not in self._inner:
            inner, offset = self._step(f".{name}", type), self._declared_offset(name)
            declared = self.type.member(name)
            is_compact = declared.compact if declared else bool(Slot.of_member(name)) and type.kind == "array"
            inner.packing = "compact" if is_compact and self.packing == "slots" else inner.packing
            guess = made_up_offset(f"{self.path}.{name} {type.kind}")
            self._inner[name, type.name] = inner, self._measure(f".{name}", offset, guess)
        return self._inner[name, type.name]

    def element(self, type: Type) -> tuple[Shape, Measure]:
        if type.name not in self._inner:
            inner = self._step("[]", type)
            is_apart = self.packing == "apart"
            natural = None if self.packing in ("slots", "compact") else _packed_bytes(type, is_apart)
            guess = natural or made_up_offset(f"{self.path}[]") // 64 * SLOT_BYTES | is_apart
            inner.stride = self._measure("[]", self._declared_stride(type), guess)
            if self.type.is_value:
                inner.stride = self.across
            elif self.type.kind == "matrix" and natural and not is_apart:  # its rows may be what lies together
                declared = self.type.stride and (self.type.stride if self.type.row_major else inner.spacing)
                inner.across = self._measure(ACROSS, declared, inner.spacing)
            self._inner[type.name] = inner, inner.stride
        return self._inner[type.name]

    def cast(self, type: Type, stride: int) -> Shape:
        if (type.name, stride) not in self._inner:
            is_same = type.plain_name == self.type.plain_name
            inner = self._step("" if is_same else f"({type.plain_name})", type)
            inner.stride = Measure(stride) if stride and self.packing != "apart" else self.stride
            inner.across = self.across if is_same else inner.across
            self._inner[type.name, stride] = inner, Measure(0)
        return self._inner[type.name, stride][0]

    def declared_measures(self) -> Iterator[tuple[str, int]]:
        """Every offset and stride that the type tells, by both of its keys."""
        steps = [(f".{m.name}", self.member(m.name, m.type)) for m in self.type.members or ()]
        if self.type.element and not self.type.is_value:
            inner, stride = self.element(self.type.element)
            steps = [("[]", (inner, stride)), *[(ACROSS, (inner, inner.across))] * (self.type.kind == "matrix")]
        for step, (inner, measure) in steps:
            yield from ((key, measure.size) for key in self.keys(step) if not measure.key)
            yield from inner.declared_measures()

    def _step(self, step: str, type: Type) -> Shape:
        inner = Shape(self.table, self.root, type, self.packing, self.origin)
        # A pointer to a struct can be stored and cast again, and then only its type tells what it points at.
        if not (self.packing == "addresses" and type.kind == "struct"):
            inner.root_type, inner.path = self.root_type, self.path + step
        return inner

    def _measure(self, step: str, declared: int | None, guess: int) -> Measure:
        if declared is not None:
            return Measure(declared)
        keys = self.keys(step)
        return next((Measure(self.table[key]) for key in keys if key in self.table), Measure(guess, keys[0]))

    def _declared_offset(self, name: str) -> int | None:
        member = self.type.member(name)
        if self.packing != "slots":
            return member.offset if member and self.packing != "apart" else None
        if member and member.location and member.location.slot:
            return slot_offset(member.location.slot, member.location.component) - self.origin
        if slot := Slot.of_member(name):
            return slot_offset(slot) - self.origin
        members = self.type.members or ()
        earlier = [_slots(other.type) for other in members[: members.index(member)]] if member else [None]
        return None if None in earlier else SLOT_BYTES * sum(count or 0 for count in earlier)

    def _declared_stride(self, element: Type) -> int | None:
        if self.packing == "apart":
            return None
        if self.packing == "compact":
            return WORD_BYTES
        if self.packing == "slots":
            slots = _slots(element)
            # A dump puts any block whose members have their own slots at slot 0.
            may_be_compact = element.kind == "scalar" and self.root.endswith(" 0") and "." in self.path
            return None if may_be_compact else slots and slots * SLOT_BYTES
        return scalar_bytes(self.type.bits, self.packing) if self.type.row_major else self.type.stride

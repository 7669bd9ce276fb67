"""From the steps of a deref to an offset in bytes. An input or output takes 16 for each slot.

An offset or a stride comes from the type if that tells, else from a table of those that were inferred. Failing both it
is made up from the path, far from any other, so that two shaders that name the same members still agree.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from nirkit.core.ir.layout import element_strides, member_slot, slot_count
from nirkit.core.ir.types import Type
from nirkit.core.values.slots import Slot
from nirkit.semantics.kernel.digest import digest
from nirkit.semantics.kernel.spaces import SLOT_BYTES, WORD_BYTES

ACROSS = "[][]"  # the step from one component of a matrix's column to the next
# "addresses" is bytes behind a pointer that is a number. "own" is for variables whose layout nothing outside sees.
Packing = Literal["bytes", "addresses", "slots", "patch slots", "compact", "own"]

FAR = 1 << 20  # past every real slot


class Measure(NamedTuple):
    """An offset or a stride. It has a `key` if it is made up: the name under which a table could give it."""

    size: int
    key: str = ""


def is_stride(key: str) -> bool:
    return key.endswith("[]")


def made_up_offset(name: str) -> int:
    return FAR + SLOT_BYTES * (digest(name) % (1 << 23))


def slot_offset(slot: Slot, component: int = 0) -> int:
    start = made_up_offset(str(slot)) if slot.number is None else slot.number * SLOT_BYTES
    return start + component * WORD_BYTES


def scalar_bytes(bits: int, *, in_slot: bool = False) -> int:
    """A Boolean takes a word, and so does any small number in a slot."""
    return max(bits // 8, WORD_BYTES) if bits == 1 or in_slot else bits // 8


def packed_bytes(type: Type) -> int | None:
    """With no padding at all. None if it holds a struct."""
    if type.is_value:
        return scalar_bytes(type.bits) * type.components
    inner = packed_bytes(type.element) if type.element else None
    return inner and inner * type.length


class Shape:
    """What a pointer points at. Its `path` has the members that lead there from the root, and `[]` for any index."""

    __slots__ = ("_inner", "across", "origin", "packing", "path", "root", "root_type", "stride", "table", "type")

    def __init__(self, table: Mapping[str, int], root: str, type: Type, packing: Packing, origin: int = 0) -> None:
        self.table, self.root, self.type, self.packing = table, root, type, packing
        self.origin = origin  # the root's own offset
        self.root_type, self.path = type.innermost.plain_name, ""
        self.stride = Measure(0)  # to the next one of its kind, for `deref_ptr_as_array`
        declared = type.stride if type.is_value and packing != "own" else None
        self.across = Measure(declared or scalar_bytes(type.bits, in_slot=self.in_slots))  # between components
        self._inner: dict[object, tuple[Shape, Measure]] = {}

    @property
    def in_slots(self) -> bool:
        return self.packing in ("slots", "patch slots", "compact")

    def keys(self, step: str) -> tuple[str, ...]:
        """The names of a step's measure: by the root and its type, as one binding can have several, and by either."""
        path = self.path + step
        return f"{self.root} {self.root_type}{path}", f"{self.root} {path}", f"* {self.root_type}{path}"

    def member(self, name: str, type: Type) -> tuple[Shape, Measure]:
        if (name, type) not in self._inner:
            inner, declared = self._step(f".{name}", type), self.type.member(name)
            is_compact = declared.compact if declared else bool(Slot.of_member(name)) and type.kind == "array"
            inner.packing = "compact" if is_compact and self.in_slots else inner.packing
            guess = made_up_offset(f"{self.path}.{name} {type.kind}")
            self._inner[name, type] = inner, self._measure(f".{name}", self._declared_offset(name), guess)
        return self._inner[name, type]

    def element(self, type: Type) -> tuple[Shape, Measure]:
        if type not in self._inner:
            inner = self._step("[]", type)
            natural = None if self.in_slots else packed_bytes(type)
            guess = natural or made_up_offset(f"{self.path}[]") // 64 * SLOT_BYTES
            inner.stride = self._measure("[]", self._declared_stride(type), guess)
            if self.type.is_value:
                inner.stride = self.across
            elif self.type.kind == "matrix" and self.packing in ("bytes", "addresses"):
                inner.across = self._measure(ACROSS, element_strides(self.type)[1], inner.across.size)
            self._inner[type] = inner, inner.stride
        return self._inner[type]

    def cast(self, type: Type, stride: int) -> Shape:
        if (type, stride) not in self._inner:
            is_same = type.plain_name == self.type.plain_name
            inner = self._step("" if is_same else f"({type.plain_name})", type)
            inner.stride = Measure(stride) if stride and not (is_same and self.packing == "own") else self.stride
            inner.across = self.across if is_same else inner.across
            self._inner[type, stride] = inner, Measure(0)
        return self._inner[type, stride][0]

    def declared_measures(self) -> Iterator[tuple[str, int]]:
        """Every offset and stride that the type tells, by each of its keys."""
        steps = [(f".{member.name}", self.member(member.name, member.type)) for member in self.type.members or ()]
        if self.type.element and not self.type.is_value:
            inner, stride = self.element(self.type.element)
            steps = [("[]", (inner, stride))]
            if self.type.kind == "matrix":
                steps.append((ACROSS, (inner, inner.across)))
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
        if self.packing == "own":
            return Measure(guess)
        keys = self.keys(step)
        return next((Measure(self.table[key]) for key in keys if key in self.table), Measure(guess, keys[0]))

    def _declared_offset(self, name: str) -> int | None:
        if not self.in_slots:
            member = self.type.member(name)
            return member.offset if member and self.packing != "own" else None
        first = self.origin // SLOT_BYTES
        place = member_slot(self.type, name, first, is_patch=self.packing == "patch slots")
        return None if place is None else place[0] * SLOT_BYTES + place[1] * WORD_BYTES - first * SLOT_BYTES

    def _declared_stride(self, element: Type) -> int | None:
        if self.packing == "compact":
            return WORD_BYTES
        if not self.in_slots:
            return None if self.packing == "own" else element_strides(self.type)[0]
        # A dump puts any block whose members have their own slots at slot 0.
        may_be_compact = element.kind == "scalar" and self.root.endswith(" 0") and "." in self.path
        with suppress(ValueError):
            return None if may_be_compact else slot_count(element) * SLOT_BYTES
        return None

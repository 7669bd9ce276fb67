"""What a deref gives: a path into a variable, or an offset into memory that is laid out."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from nirkit.core.ir.types import Type
from nirkit.core.ops.alu import BaseType
from nirkit.core.ops.machine_math import mask
from nirkit.semantics.interface.digest import digest
from nirkit.semantics.interface.layout import Measure, Shape
from nirkit.semantics.interp.byte_memory import ByteMemory
from nirkit.semantics.interp.memory import Memory, Via, spelled
from nirkit.semantics.interp.values import Path, Value

_SCATTER = 0x9E3779B97F4A7C15  # any large odd number keeps the numbers of different paths apart
_salt = lru_cache(maxsize=4096)(digest)

# Finds the memory and offset of an element of an arrayed variable, or of a plain address.
Finder = Callable[[int], tuple[ByteMemory, int]]


class Pointer(int):
    """The first component of a deref's value. As a number it is made up, but the same for the same place."""

    memory: Memory
    path: Path
    type: Type
    fault: str  # why it must not be followed, if it must not

    def __str__(self) -> str:
        return self.memory.place(self.path)

    def step(self, key: int | str, type: Type, ones: int, fault: str) -> Pointer:
        """A member or an element. `ones` masks the number."""
        number = self * _SCATTER + (_salt(key) if isinstance(key, str) else key + 1)
        return pointer(number & ones, self.memory, (*self.path, key), type, fault)

    def neighbour(self, count: int, ones: int, fault: str) -> Pointer:
        path, number = self.path, int(self)
        if path and isinstance(path[-1], int):
            path, number = (*path[:-1], path[-1] + count), number + count
        elif count:
            fault = f"'{self}' is not an element of an array"
        return pointer(number & ones, self.memory, path, self.type, fault)

    def cast(self, type: Type, stride: int) -> Pointer:
        return pointer(self, self.memory, self.path, type, self.fault)

    def _cell(self, channel: int) -> Path:
        return (*self.path, channel) if channel or self.type.components > 1 else self.path

    def load(self, components: int, bits: int, hint: BaseType | None = None) -> Value:
        """`hint` is what the value is used as, for memory whose contents are made up."""
        read, base = self.memory.read, self.type.base
        if components == 1:
            value: Value = (read(self._cell(0), base, bits),)
        else:
            value = tuple([read((*self.path, channel), base, bits) for channel in range(components)])
        if base == "bool" and bits > 1:  # it may have been stored as one bit
            return tuple([type(cell)(mask(bits)) if cell == 1 else cell for cell in value])
        return value

    def store(self, channel: int, value: int, bits: int, line: int) -> None:
        self.memory.write(self._cell(channel), value, self.type.base, bits, line)


def pointer(number: int, memory: Memory, path: Path, type: Type, fault: str = "") -> Pointer:
    made = Pointer(number)
    made.memory, made.path, made.type, made.fault = memory, path, type, fault
    return made


class LaidOut(Pointer):
    """Points into memory that lowered accesses reach too. Its `path` is only for people to read."""

    memory: ByteMemory
    title: str
    offset: int
    shape: Shape
    is_made_up: bool  # whether any part of the offset is
    is_address: bool  # whether its number is the address, and moves with the offset
    elements: Finder | None  # of an arrayed variable, whose first index picks the memory

    def __str__(self) -> str:
        return self.title + spelled(self.path)

    def step(self, key: int | str, type: Type, ones: int, fault: str) -> Pointer:
        if self.elements and isinstance(key, int):
            inner = self._moved(self.shape, Measure(0), 0, (*self.path, key), ones, fault)
            inner.memory, shift = self.elements(key)
            inner.offset += shift
            return inner
        if isinstance(key, str):
            return self._moved(*self.shape.member(key, type), 1, (*self.path, key), ones, fault)
        return self._moved(*self.shape.element(type), key, (*self.path, key), ones, fault)

    def neighbour(self, count: int, ones: int, fault: str) -> Pointer:
        return self._moved(self.shape, self.shape.stride, count, (*self.path, count), ones, fault)

    def cast(self, type: Type, stride: int) -> Pointer:
        if self.elements:
            return self
        return self._moved(self.shape.cast(type, stride), Measure(0), 0, self.path, -1, self.fault)

    def _moved(self, shape: Shape, measure: Measure, count: int, path: Path, ones: int, fault: str) -> LaidOut:
        distance = measure.size * count
        made = LaidOut(self + distance & ones if self.is_address else self)
        made.__dict__.update(self.__dict__, shape=shape, type=shape.type, path=path, fault=fault, elements=None)
        made.offset = self.offset + distance & mask(64 if self.is_address else 32)
        if measure.key and count:
            made.is_made_up = True
            if self.memory.size is not None:
                advice = 'a dump shows no byte layout, so give the buffer a "value" in place of "type" and "data"'
                made.fault = f"the buffer '{self.memory.name}' is read through derefs; {advice}"
        return made

    def _via(self, channel: int) -> Via:
        return Via(self, channel if self.type.components > 1 else None, self.is_made_up)

    def load(self, components: int, bits: int, hint: BaseType | None = None) -> Value:
        load, offset, spacing = self.memory.load, self.offset, self.shape.spacing
        if self.type.base == "bool":
            flags = [load(offset + n * spacing, 1, "bool", self._via(n)) for n in range(components)]
            return tuple([type(flag)(flag * mask(bits)) for flag in flags])
        return tuple([load(offset + n * spacing, bits, hint, self._via(n)) for n in range(components)])

    def store(self, channel: int, value: int, bits: int, line: int) -> None:
        offset = self.offset + channel * self.shape.spacing
        self.memory.store(offset, value, bits, line, self.type.base, self._via(channel))


def laid_out(number: int, memory: ByteMemory, offset: Measure, shape: Shape, title: str) -> LaidOut:
    made = LaidOut(number)
    made.memory, made.path, made.type, made.fault = memory, (), shape.type, ""
    made.title, made.offset, made.shape, made.is_made_up = title, offset.size, shape, bool(offset.key)
    made.is_address, made.elements = False, None
    return made

"""Memory that is addressed in bytes, kept as a cell for each 32-bit word."""

from __future__ import annotations

from collections.abc import Callable

from nirkit.core.ops.alu import BaseType
from nirkit.core.ops.machine_math import mask
from nirkit.semantics.interp.memory import Memory, Origin, Via, Write, undefined_origin
from nirkit.semantics.interp.model import Model
from nirkit.semantics.interp.values import Path, Trap, Undefined

_WORD = mask(32)


class ByteMemory(Memory):
    """Its first contents come from `model` if it has one, and else from its origin."""

    def __init__(self, name: str, mode: str, origin: Origin | Model, *, observed: bool = False) -> None:
        self.model = origin if isinstance(origin, Model) else None
        super().__init__(name, mode, origin if isinstance(origin, Origin) else undefined_origin(0), observed=observed)
        self.size: int | None = None  # None where any address will do
        self.base: BaseType | None = None  # how to show a word
        self.slot_name: Callable[[int], str] | None = None  # if it holds inputs or outputs
        self._defined: dict[int, int] = {}  # the bits that are known of a word that is not wholly defined
        self._changes = ""

    def place(self, path: Path) -> str:
        offset = int(path[0]) * 4
        return self.slot_name(offset) if self.slot_name else f"{self.name} at byte {offset}"

    def change(self, count: int) -> None:
        """Another invocation writes all that this one has left as it was."""
        self._changes = f", after change {count}"
        for path in [path for path, write in self.writes.items() if write.value == write.prior]:
            for table in (self.cells, self.writes, self.unseen):
                table.pop(path, None)

    def load(self, offset: int, bits: int, base: BaseType | None = None, via: Via | None = None) -> int:
        index, shift = offset >> 2, (offset & 3) * 8
        self._check(offset, bits)
        if bits <= 32 - shift:
            word = self._word(index, base, bits, via)
            value = word if bits == 32 else int(word != 0) if bits == 1 else word >> shift & mask(bits)
            is_known = type(word) is not Undefined or not mask(bits) << shift & ~self._defined.get(index, 0)
            return int(value) if is_known else Undefined(value)
        words = [self._word(index + n, base, bits, via, index) for n in range((shift + bits + 31) // 32)]
        value = sum(word << 32 * n for n, word in enumerate(words)) >> shift & mask(bits)
        return Undefined(value) if Undefined in map(type, words) else value

    def store(
        self, offset: int, value: int, bits: int, line: int, base: BaseType | None = None, via: Via | None = None
    ) -> None:
        self._check(offset, bits)
        is_undefined, shift = type(value) is Undefined, (offset & 3) * 8
        if bits == 1 and self.slot_name:
            value *= _WORD
        size = 32 if bits == 1 or (self.slot_name and bits < 32) else bits
        for n in range((shift + size + 31) // 32):
            index = (offset >> 2) + n
            written = mask(size) << shift >> 32 * n & _WORD
            old = self._word(index, base, bits, None, offset >> 2) if self.observed or written != _WORD else 0
            word = old & ~written | value << shift >> 32 * n & _WORD
            defined = (self._defined.get(index, 0) if type(old) is Undefined else _WORD) & ~written
            defined |= 0 if is_undefined else written
            if defined != _WORD:
                word, self._defined[index] = Undefined(word), defined
            self.cells[index,] = word
            if self.observed:
                earlier, shown_as = self.unseen.get((index,)), self.base or (base if bits == 32 else None)
                write = Write(word, earlier.prior if earlier else old, shown_as, 32, line, via, bits, value)
                self.writes[index,] = self.unseen[index,] = write

    def _word(self, index: int, base: BaseType | None, bits: int, via: Via | None, first: int = 0) -> int:
        word = self.cells.get((index,))
        if word is not None:
            return word
        if self.model is None:
            return self.origins[()].read((index,), None, 32)
        place = self.place((index,)) + self._changes
        if known := self.model.inputs.get(place):
            return known.value
        word = self.model.word(place, base, bits, self.place((first,)) + self._changes if bits == 64 else "")
        if via:
            self.model.inputs[place] = self.model.inputs[place]._replace(title=str(via))
        return word

    def _check(self, offset: int, bits: int) -> None:
        if self.size is not None and (end := offset + (bits // 8 or 4)) > self.size:
            raise Trap(f"bytes {offset} to {end - 1} are outside '{self.name}', which has {self.size}")


def bytes_origin(data: bytes) -> Origin:
    return Origin(1, lambda path, base, bits: int.from_bytes(data[int(path[0]) * 4 : int(path[0]) * 4 + 4], "little"))

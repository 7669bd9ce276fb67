"""The one model of memory: the words that have been written, over whatever was there at the start."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from nirkit.core.ops.alu import BaseType
from nirkit.core.ops.machine_math import mask
from nirkit.semantics.kernel.ops import Op
from nirkit.semantics.kernel.spaces import WORD_BYTES, Space, word_name
from nirkit.semantics.kernel.values import Path, Undefined, marked_as

WHOLE = mask(32)


class Word(NamedTuple):
    value: int
    written: int  # a mask of its bits
    defined: int  # of those
    op: Op  # the last to write it
    number: int  # which that stored, and which may be wider or narrower than the word
    steps: Path = ()  # of its deref

    @property
    def bits(self) -> int:
        return self.op.args[-1].bits

    @property
    def base(self) -> BaseType | None:
        base: BaseType | None = self.op.detail.base
        return None if base == "bool" else base


class Memory:
    """One region of a space. `suffix` tells apart those that each invocation has for itself."""

    def __init__(self, stage: str, space: Space, region: int, name: str, suffix: str = "") -> None:
        self.stage, self.space, self.region, self.name, self.suffix = stage, space, region, name, suffix
        self.words: dict[int, Word] = {}  # by offset
        self.data: bytes | None = None  # what the case gives, which also limits it
        self.known: dict[tuple[int, int], int] | None = None  # see `Model.known`
        self.constant: dict[int, Op] = {}  # the words that a load has promised nothing writes
        self.racing: dict[int, list[int]] = {}  # the numbers that stores have raced to put in a word
        self.is_named = False  # whether a result shows its writes by their derefs

    @property
    def is_observed(self) -> bool:
        return self.space.seen_by in ("next stage", "device") or self.space.mode == "shader_out"

    def place(self, offset: int) -> str:
        if self.space.regions == "vertex":
            return word_name(self.stage, self.space, self.region, offset) + self.suffix
        return f"{self.name} at byte {offset}{self.suffix}"

    def read(self, offset: int, bits: int, initial: Callable[[], int]) -> int:
        """`initial` gives what was there at the start."""
        if not self.words:
            return initial()
        start, ones = offset & -WORD_BYTES, mask(bits)
        value = written = defined = 0
        parts = []
        for at in range(start, offset + bits // 8, WORD_BYTES):
            if word := self.words.get(at):
                shift = 8 * (at - start)
                value |= word.value << shift
                written |= word.written << shift
                defined |= word.defined << shift
                parts.append(word.value)
        shift = 8 * (offset - start)
        value, rest = value >> shift & ones, ones & ~(written >> shift)
        if rest == ones:
            return initial()
        if rest:
            parts.append(old := initial())
            value |= old & rest
            defined |= 0 if isinstance(old, Undefined) else rest << shift
        return value if defined >> shift & ones == ones else marked_as(value, parts)

    def write(self, offset: int, bits: int, number: int, op: Op, steps: Path = ()) -> None:
        is_defined = not isinstance(number, Undefined)
        if bits == 32 and not offset % WORD_BYTES:
            self.words[offset] = Word(number, WHOLE, WHOLE * is_defined, op, number, steps)
            return
        start, shift = offset & -WORD_BYTES, 8 * (offset % WORD_BYTES)
        for at in range(start, offset + bits // 8, WORD_BYTES):
            own, value = (each << shift >> 8 * (at - start) & WHOLE for each in (mask(bits), number))
            old, written, defined = self.words[at][:3] if at in self.words else (0, 0, 0)
            value, written, defined = value | old & ~own, written | own, defined & ~own | own * is_defined
            value = value if defined == written else marked_as(value, (old, number))
            self.words[at] = Word(value, written, defined, op, number, steps)

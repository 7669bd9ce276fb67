"""From bytes to instructions."""

from __future__ import annotations

import struct
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nirkit.plugins.spirv import grammar

_HEADER_WORDS = 5
_GLSLANG = 8  # in Khronos's register of generators


class Refusal(Exception):
    """The module is faulty, or needs what is not supported. `offset` is the word where the instruction starts."""

    def __init__(self, cause: str, offset: int = 0) -> None:
        super().__init__(cause)
        self.offset = offset


class Instruction(NamedTuple):
    name: str
    offset: int
    type: int  # 0 if it has none, and so for the result
    result: int
    operands: tuple[int, ...]


def words_of(data: bytes) -> tuple[int, ...]:
    for order in "<>":
        if data.startswith(struct.pack(f"{order}I", grammar.MAGIC)):
            return struct.unpack_from(f"{order}{len(data) // 4}I", data)
    raise Refusal(f"this is no SPIR-V module: it does not start with the magic number {grammar.MAGIC:#010x}")


def is_from_early_glslang(data: bytes) -> bool:
    """Before its generator's version 3, glslang wrote GLSL's `barrier()` with no memory semantics."""
    tool, version = divmod(words_of(data)[2], 0x10000) if len(data) >= 4 * _HEADER_WORDS else (0, 0)
    return tool == _GLSLANG and version < 3


def version_of(data: bytes) -> str:
    word = words_of(data)[1]
    return f"{word >> 16}.{word >> 8 & 0xFF}"


def place_of(data: bytes, offset: int) -> str:
    """A word's offset, with the instruction that starts there."""
    is_inside = _HEADER_WORDS <= offset < len(data) // 4
    name = grammar.names("Op").get(words_of(data)[offset] & 0xFFFF) if is_inside else None
    return f"word {offset}, {name}" if name else f"word {offset}"


def decode(data: bytes) -> Iterator[Instruction]:
    words = words_of(data)
    if len(words) < _HEADER_WORDS:
        raise Refusal("the module is cut off in its header", len(words))
    major, minor = words[1] >> 16, words[1] >> 8 & 0xFF
    if major != 1 or minor > 6:
        raise Refusal(f"this is SPIR-V {major}.{minor}, and versions 1.0 to 1.6 are supported", 1)
    names, bound, offset = grammar.names("Op"), words[3], _HEADER_WORDS
    defined: set[int] = set()
    while offset < len(words):
        count, number = divmod(words[offset], 0x10000)
        if count == 0:
            raise Refusal("an instruction cannot have a length of 0 words", offset)
        if offset + count > len(words):
            raise Refusal(f"the module is cut off: this needs {count} words, and {len(words) - offset} remain", offset)
        if number not in names:
            raise Refusal(f"there is no instruction with the opcode {number}", offset)
        op = grammar.opcode(names[number])
        if not op.fewest < count <= op.most + 1:
            raise Refusal(f"this instruction cannot have {count - 1} operand words", offset)
        start = offset + 1 + op.has_type + op.has_result
        result = words[start - 1] if op.has_result else 0
        if op.has_result and not 0 < result < bound:
            raise Refusal(f"the id %{result} is outside the module's bound of {bound}", offset)
        if result and result in defined:
            raise Refusal(f"%{result} is defined twice", offset)
        defined.add(result)
        type = words[offset + 1] if op.has_type else 0
        yield Instruction(op.name, offset, type, result, words[start : offset + count])
        offset += count
    if len(data) % 4:
        raise Refusal("the module is cut off in the middle of a word", offset)


def split_string(words: Sequence[int]) -> tuple[str, Sequence[int]]:
    """The string that these words start with, and the words after it."""
    text, terminator, _ = struct.pack(f"<{len(words)}I", *words).partition(b"\0")
    if not terminator:
        raise Refusal("a string has no end")
    return text.decode(errors="replace"), words[len(text) // 4 + 1 :]


def named(kind: str, number: int) -> str:
    try:
        return grammar.names(kind)[number]
    except KeyError:
        raise Refusal(f"there is no {kind} with the number {number}") from None


def named_bits(kind: str, mask: int) -> list[str]:
    """From the lowest bit up, which is the order of their parameters."""
    return [named(kind, 1 << bit) for bit in range(mask.bit_length()) if mask >> bit & 1]


def split_mask(kind: str, words: Sequence[int]) -> tuple[dict[str, Sequence[int]], Sequence[int]]:
    """The optional mask that these words start with, as the parameters of each of its bits, and the words after."""
    found, rest = {}, words[1:]
    if words:
        for name in named_bits(kind, words[0]):
            count = grammar.enumerant(kind, name).parameters
            if len(rest) < count:
                raise Refusal(f"{name} lacks its operand")
            found[name], rest = rest[:count], rest[count:]
    return found, rest

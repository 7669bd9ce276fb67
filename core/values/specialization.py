"""Specialization constants, which an application sets when it makes a pipeline, and numbers that depend on them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(r"spec\((\d+),(\d+)\)|(\d+)|([a-z]\w*)\(|([,)])|:(\d+)|(.)")


class SpecConstant(NamedTuple):
    """The declaration of one, as the header has it: `spec_constant[3]: float 0x3f800000 SCALE`."""

    type: str  # the name of a scalar type
    default: int  # its bits
    name: str = ""

    def __str__(self) -> str:
        return f"{self.type} {self.default:#x} {self.name}".rstrip()

    @staticmethod
    def read(text: str) -> SpecConstant:
        """Raises ValueError."""
        type, default, *name = text.split()
        return SpecConstant(type, int(default, 0), " ".join(name))


class SpecValue(NamedTuple):
    """A scalar outside any function, such as an array's length: `iadd(spec(3,16),1)` is one more than constant 3.

    It is a specialization constant if it has a `spec_id`, an ALU operation if it has an `opcode`, and else a number.
    A size other than 32 bits follows a colon.
    """

    bits: int = 32
    number: int = 0  # its bits; of a specialization constant, the default
    spec_id: int | None = None
    opcode: str = ""
    operands: tuple[SpecValue, ...] = ()

    def walk(self) -> Iterator[SpecValue]:
        pending = [self]
        while pending:
            yield (value := pending.pop())
            pending += value.operands

    @property
    def spec_ids(self) -> list[int]:
        """The constants that it depends on."""
        return sorted({value.spec_id for value in self.walk() if value.spec_id is not None})

    def __str__(self) -> str:
        if self.opcode:
            text = f"{self.opcode}({','.join(map(str, self.operands))})"
        else:
            text = str(self.number) if self.spec_id is None else f"spec({self.spec_id},{self.number})"
        return text if self.bits == 32 else f"{text}:{self.bits}"

    @staticmethod
    @lru_cache(maxsize=256)
    def read(text: str) -> SpecValue:
        """Raises ValueError."""
        calls: list[tuple[str, list[SpecValue]]] = [("", [])]  # those that are open, with their operands so far
        for spec_id, default, number, opcode, mark, bits, _ in _TOKEN.findall(text):
            operands = calls[-1][1]
            if spec_id or number:
                operands.append(SpecValue(32, int(default or number), int(spec_id) if spec_id else None))
            elif opcode:
                calls.append((opcode, []))
            elif bits and operands:
                operands[-1] = operands[-1]._replace(bits=int(bits))
            elif mark == ")" and operands and len(calls) > 1:
                finished = SpecValue(opcode=calls.pop()[0], operands=tuple(operands))
                calls[-1][1].append(finished)
            elif mark != ",":
                break
        else:
            if len(calls) == len(calls[0][1]) == 1:
                return calls[0][1][0]
        raise ValueError(f"expected a value such as iadd(spec(3,16),1), found '{text[:40]}'")

"""Showing each value that one invocation computes, beside its source line."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.value_types import ValueTypes
from nirkit.core.ops.alu import BaseType
from nirkit.semantics.interp.case import Triple
from nirkit.semantics.interp.machine import Frame
from nirkit.semantics.interp.pointers import Pointer
from nirkit.semantics.interp.values import Undefined, Value, decode

_TEXT_WIDTH = 72


class Tracer(NamedTuple):
    """Writes a line for each instruction that the invocation with this global id runs."""

    invocation: Triple
    write: Callable[[str], object]

    def show(self, instr: Instr, value: Value, frame: Frame) -> None:
        if not instr.components and instr.opcode == "call":  # its instructions have been shown by now
            return
        text = " ".join(frame.machine.shader.source.line(instr.line).partition("//")[0].split()) or instr.opcode
        line = f"{instr.line or '':>5} | {'  ' * frame.depth}{text}"
        if value:
            types = instr.function.analysis(ValueTypes).of(instr)
            base = next(iter(types)) if len(types) == 1 else None
            parts = value[:1] if isinstance(value[0], Pointer) else value
            line = f"{line:<{_TEXT_WIDTH}}  => {', '.join(shown(part, base, instr.bits) for part in parts)}"
        self.write(line + "\n")


def shown(pattern: int, base: BaseType | None, bits: int) -> str:
    """A scalar for people to read. Large bits of no known type are given in hexadecimal and as a float."""
    if isinstance(pattern, Pointer):
        return f"&{pattern}"
    if isinstance(pattern, Undefined):
        return "undefined"
    number = decode(pattern, base, bits)
    if isinstance(number, float):
        return repr(number) if bits == 64 else repr(float(f"{number:.9g}"))
    if base is None and bits > 16 and pattern >> bits - 9:
        return f"{pattern:#x} ({shown(pattern, 'float', bits)})"
    return str(number).lower()

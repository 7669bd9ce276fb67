"""Showing each value that one invocation computes, beside its source line."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from nirkit.core.ir.value_types import ValueTypes
from nirkit.core.ops.alu import BaseType
from nirkit.semantics.interp.accesses import steps_of
from nirkit.semantics.interp.machine import Registers
from nirkit.semantics.kernel.ops import Op
from nirkit.semantics.kernel.values import Undefined, decode, spelled
from nirkit.semantics.lowering.interface import Triple

_TEXT_WIDTH = 72


class Tracer(NamedTuple):
    """Is told of each instruction that the invocation with this global id runs, or with None that any does."""

    invocation: Triple | None
    show: Callable[[Op, Registers], None]


def writing_lines(invocation: Triple, write: Callable[[str], object]) -> Tracer:
    def show(op: Op, r: Registers) -> None:
        instr, (depth, path) = op.instr, op.detail
        assert instr
        text = " ".join(instr.function.shader.source.line(instr.line).partition("//")[0].split()) or instr.opcode
        line = f"{instr.line or '':>5} | {'  ' * depth}{text}"
        types = instr.function.analysis(ValueTypes).of(instr)
        parts = [shown(r[arg.number], next(iter(types)) if len(types) == 1 else None, arg.bits) for arg in op.args]
        if path:
            parts = [f"&{path.names[0] if path.names else hex(r[path.start.number])}{spelled(steps_of(r, path))}"]
        write(f"{line:<{_TEXT_WIDTH}}  => {', '.join(parts)}\n" if parts else f"{line}\n")

    return Tracer(invocation, show)


def shown(pattern: int, base: BaseType | None, bits: int) -> str:
    """A scalar for people to read. Large bits of no known type are given in hexadecimal and as a float."""
    if isinstance(pattern, Undefined):
        return "undefined"
    number = decode(pattern, base, bits)
    if isinstance(number, float):
        return repr(number) if bits == 64 else repr(float(f"{number:.9g}"))
    if base is None and bits > 16 and pattern >> bits - 9:
        return f"{pattern:#x} ({shown(pattern, 'float', bits)})"
    return str(number).lower()

"""Emitting the kernel's operations."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.shader import Shader
from nirkit.core.numbers import pattern_of
from nirkit.core.ops.alu import AluOp, BaseType
from nirkit.core.ops.evaluate import scalar_function
from nirkit.core.ops.machine_math import mask
from nirkit.core.values.alu_flags import NO_FLAGS
from nirkit.semantics.kernel.ops import (
    Kernel,
    Kind,
    Local,
    Op,
    Opaque,
    Ops,
    PipelineInput,
    Promise,
    Vector,
    operation_of,
)


class Emitter:
    """Adds to the end of a body. Any opcode is a method: `k.fmul(a, 2.0)`."""

    def __init__(self, shader: Shader) -> None:
        self.shader, self.kernel = shader, Kernel(shader)
        self.body = self.kernel.body
        self.source: Instr | None = None
        self.controls = shader.float_controls
        self._constants: dict[tuple[int, int], Op] = {}
        self.zero = self.const(0)

    def emit(self, kind: Kind, bits: int = 0, args: Vector = (), detail: Any = None) -> Op:
        op = Op(self, kind, bits, args, detail)
        self.body.append(op)
        return op

    # Values

    def const(self, value: float, bits: int = 32) -> Op:
        """A `float` gives its bits at that size, and an `int` is the bits."""
        key = (value & mask(bits) if isinstance(value, int) else pattern_of(value, bits), bits)
        found = self._constants.get(key)
        if found is None:
            found = self._constants[key] = Op(self, "constant", bits, (), key[0])
        return found

    def undefined(self, bits: int = 32) -> Op:
        return self.emit("undefined", bits)

    def alu(self, opcode: str | AluOp, *operands: Op | float, flags: frozenset[str] = NO_FLAGS, channel: int = 0) -> Op:
        """One component of the result. A source of a fixed width takes that many operands."""
        op = self.shader.operations.alu[opcode] if isinstance(opcode, str) else opcode
        kinds = [kind for kind in op.inputs for _ in range(kind.components or 1)]
        if len(kinds) != len(operands):
            raise ValueError(f"{op.name} takes {len(kinds)} operands, not {len(operands)}")
        bits = next((each.bits for kind, each in zip(kinds, operands) if isinstance(each, Op) and not kind.bits), 32)
        args = []
        for kind, each in zip(kinds, operands):
            if not isinstance(each, Op):
                each = self.const(float(each) if kind.base == "float" else each, kind.bits or bits)
            if each.bits != (kind.bits or bits):
                raise ValueError(f"{op.name} needs an operand of {kind.bits or bits} bits, not {each.bits}")
            args.append(each)
        operation = operation_of(op, bits, self.controls, flags)
        return self.emit("alu", op.output.bits or bits, tuple(args), operation._replace(channel=channel))

    def __getattr__(self, opcode: str) -> Callable[..., Op]:
        if opcode.startswith("_") or self.shader.operations.alu.get(opcode) is None:
            raise AttributeError(f"'{opcode}' is neither a method of the builder nor an opcode")
        return partial(self.alu, opcode)

    def integer(self, opcode: str, a: Op, b: Op | int, neutral: int) -> Op:
        """As `alu`, but folded where that is plain, so that a place that is known stays a constant."""
        known = b if isinstance(b, int) else b.constant
        if known == neutral:
            return a
        if a.kind == "constant" and known is not None:
            fold = scalar_function(self.shader.operations.alu[opcode], a.bits)
            assert fold
            return self.const(fold(a.detail, known & mask(a.bits)), a.bits)
        if opcode == "iadd" and a.constant == 0 and isinstance(b, Op):
            return b
        return self.alu(opcode, a, b)

    def resize(self, value: Op, bits: int, base: BaseType | None = "uint") -> Op:
        """A number at another size. A Boolean that is wider than a bit is all ones if true."""
        if value.bits == bits:
            return value
        if base == "bool":
            truth = value if value.bits == 1 else self.ine(value, 0)
            return truth if bits == 1 else self.bcsel(truth, self.const(-1, bits), self.const(0, bits))
        if value.kind == "constant" and base != "float":
            sign = 1 << value.bits - 1 if base == "int" else 0
            return self.const((value.detail ^ sign) - sign, bits)
        letter = {"float": "f", "int": "i"}.get(base or "", "u")
        return self.alu(f"{letter}2{letter}{bits}", value)

    def input(self, name: str, channel: int = 0, bits: int = 32, *args: Op, **traits: Any) -> Op:
        """A value that the pipeline supplies. The traits are the fields of `PipelineInput`."""
        return self.emit("input", bits, args, PipelineInput(name, channel, **traits))

    def opaque(self, detail: Opaque, *operands: Op) -> Vector:
        whole = self.emit("opaque", 64, operands, detail)
        return tuple([self.emit("pick", bits, (whole,), at) for at, (bits, _) in enumerate(detail.results)])

    def assume(self, condition: Op, broken: str, spoiled: Sequence[Op] = (), *shown: Op, **traits: Any) -> None:
        """The shader promises this. `broken` says what it is if not, and `spoiled` is undefined then."""
        if condition.constant != 1:
            values = tuple([value for value in spoiled if value.kind != "constant"])
            self.emit("assume", 0, (condition, *shown), Promise(broken, values, **traits))

    def tagged(self, value: Op, name: object) -> Op:
        """The value as it is in a run, but one that a proof knows only as a function of it."""
        return self.opaque(Opaque(str(name), name, ((value.bits, None),), model=_unchanged), value)[0]

    def local(self, bits: int, *, is_phi: bool = False) -> Local:
        self.kernel.locals.append(Local(bits, len(self.kernel.locals), is_phi))
        return self.kernel.locals[-1]

    def get(self, local: Local) -> Op:
        return self.emit("get", local.bits, (), local)

    def set(self, local: Local, value: Op) -> None:
        self.emit("set", 0, (value,), local)

    # Control flow

    @contextmanager
    def inside(self, body: Ops) -> Iterator[None]:
        outer, self.body = self.body, body
        try:
            yield
        finally:
            self.body = outer

    @contextmanager
    def if_(self, condition: Op) -> Iterator[Op]:
        """Emit an `if`, and its first arm in the `with` block."""
        op = self.emit("if", 0, (condition,), ([], []))
        with self.inside(op.detail[0]):
            yield op

    @contextmanager
    def nested(self, kind: Kind) -> Iterator[Op]:
        """Emit a `loop` or a `scope`, and its body in the `with` block."""
        op = self.emit(kind, 0, (), [])
        with self.inside(op.detail):
            yield op

    def leave(self, scope: Op) -> None:
        self.emit("leave", 0, (), scope)

    @contextmanager
    def counting(self, count: Op) -> Iterator[Op]:
        """A loop whose body runs with each index below `count`."""
        index = self.local(count.bits)
        self.set(index, self.const(0, count.bits))
        with self.nested("scope") as whole, self.nested("loop"):
            current = self.get(index)
            with self.if_(self.uge(current, count)):
                self.leave(whole)
            self.emit("block", detail=(None, 1))
            yield current
            self.set(index, current + 1)


def _unchanged(seed: int, value: int) -> tuple[int]:
    return (value,)

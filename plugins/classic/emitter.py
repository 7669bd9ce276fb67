"""Adding the instructions that a classic line implies."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from nirkit import Alu, Const, Deref, Instr, IntrinsicCall, Operations, Swizzled, Type, Variable, unknown_alu_op
from nirkit.core.ir.instr import IDENTITY
from nirkit.core.ir.instructions import DerefKind
from nirkit.core.ops.intrinsic import IndexValue
from nirkit.core.values.alu_flags import NO_FLAGS

AnyInstr = TypeVar("AnyInstr", bound=Instr)


def whole(value: Instr) -> Swizzled:
    return Swizzled(value, IDENTITY[value.components])


class Emitter:
    """Unlike a `Builder` it checks nothing, so that a fault in the text is left for the validator to place."""

    def __init__(self, operations: Operations, append: Callable[[Instr], None]) -> None:
        self.operations = operations
        self._append = append

    def add(self, instr: AnyInstr) -> AnyInstr:
        instr.divergent = any(use.value.divergent for use in instr.sources)
        self._append(instr)
        return instr

    def const(self, *values: int, bits: int = 32) -> Const:
        return self.add(Const(bits, tuple(value % (1 << bits) for value in values)))

    def alu(
        self, name: str, bits: int, components: int, sources: Iterable[Swizzled], flags: frozenset[str] = NO_FLAGS
    ) -> Alu:
        return self.add(Alu(self.operations.alu.get(name) or unknown_alu_op(name), bits, components, sources, flags))

    def value(self, source: Swizzled) -> Instr:
        """Swizzled components as a value of their own."""
        value, channels = source
        return value if source == whole(value) else self.alu("mov", value.bits, len(channels), [source])

    def plus(self, value: Instr, number: int) -> Instr:
        if not number:
            return value
        return self.alu("iadd", value.bits, 1, [whole(value), whole(self.const(number, bits=value.bits))])

    def intrinsic(
        self, name: str, sources: Sequence[Instr], size: tuple[int, int] = (0, 0), **indices: IndexValue
    ) -> IntrinsicCall:
        op = self.operations.intrinsics[name]
        defaults = {index.name: index.default for index in op.indices if index.default is not None}
        return self.add(IntrinsicCall(op, *size, sources, defaults | indices))

    def variable(self, variable: Variable) -> Deref:
        deref = Deref("var", 32, 1, (variable.mode,), variable.type)
        deref.variable = variable
        return self.add(deref)

    def step(self, kind: DerefKind, parent: Deref, type: Type, *index: Instr) -> Deref:
        return self.add(Deref(kind, 32, 1, parent.modes, type, [parent, *index]))

    def element(self, parent: Deref, base: int, indirect: Instr | None) -> Deref:
        type = parent.type.element or parent.type
        if indirect:
            return self.step("array", parent, type, self.plus(indirect, base))
        deref = self.step("array", parent, type)
        deref.literal = base
        return deref

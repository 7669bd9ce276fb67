"""Saying what an instruction's floating-point flags demand, with as old a feature as will do."""

from __future__ import annotations

from nirkit import Alu, AluFlag, Function
from nirkit.plugins.spirv.vocabulary import words
from nirkit.plugins.spirv.writer.assembly import Decoration, word
from nirkit.plugins.spirv.writer.header import sizes_that_preserve_specials

_ASSUMPTIONS = {AluFlag.PRESERVE_NAN: "NotNaN", AluFlag.PRESERVE_INF: "NotInf", AluFlag.PRESERVE_SIGNED_ZERO: "NSZ"}
_LIBERTIES = ("AllowRecip", "AllowContract", "AllowReassoc", "AllowTransform")
# Mesa flags these, and comparisons, of its own accord, and does so again when it reads the module.
_FLAGGED_ANYWAY = words("fmin fmax fabs fneg fsat")


def _asks_for_more(alu: Alu, preserving_sizes: set[int]) -> bool:
    is_arithmetic = all(operand.base == "float" for operand in (alu.op.output, *alu.op.inputs))
    is_implied = alu.opcode in _FLAGGED_ANYWAY or alu.operation_bits in preserving_sizes
    return is_arithmetic and not is_implied and not alu.flags.isdisjoint(_ASSUMPTIONS)


class FloatFlags:
    """`FPFastMathMode` needs VK_KHR_shader_float_controls2, so it is used only if an execution mode does not do."""

    def __init__(self, function: Function) -> None:
        sizes = sizes_that_preserve_specials(function.shader)
        self._is_detailed = any(_asks_for_more(alu, sizes) for alu in function.instructions_of(Alu) if alu.flags)

    def decorations(self, alu: Alu) -> list[Decoration]:
        if not alu.flags or not alu.op.on_floats:
            return []
        if self._is_detailed:
            allowed = [name for flag, name in _ASSUMPTIONS.items() if flag not in alu.flags]
            allowed += [] if alu.exact else _LIBERTIES
            return [Decoration("FPFastMathMode", (word("FPFastMathMode", *allowed),))]
        return [Decoration("NoContraction")] if alu.exact else []

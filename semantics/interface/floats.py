"""What a float instruction must keep."""

from __future__ import annotations

from functools import cache

from nirkit.core.ops.alu import EXACTNESS, SPECIALS, AluOp
from nirkit.core.ops.definition import definition_of
from nirkit.core.ops.float_controls import FloatControls
from nirkit.core.ops.formula import ROUNDED, Formula
from nirkit.core.values.alu_flags import AluFlag


@cache
def demands(op: AluOp, bits: int, flags: frozenset[str], controls: FloatControls) -> frozenset[str]:
    """Its own flags, and those that follow from them and from the header."""
    if not op.on_floats:
        return frozenset()
    sizes = {operand.bits or bits for operand in (op.output, *op.inputs) if operand.base == "float"}
    keeps_specials = AluFlag.EXACT in flags or not sizes.isdisjoint(controls.preserve_specials)
    implied = EXACTNESS if AluFlag.EXACT in flags else frozenset()
    return flags & (EXACTNESS | SPECIALS) | implied | (SPECIALS if keeps_specials else frozenset())


@cache
def rounds(op: AluOp, bits: int) -> bool:
    """Whether its float result can come out otherwise in the last place, when it is regrouped or fused."""
    if op.approximate or op.inexact_associative:
        return True
    if op.output.base != "float" or not any(operand.base == "float" for operand in op.inputs):
        return False
    definition = definition_of(op, bits)
    return definition is None or any(_rounds(value, bits) for value in definition.values)


def _rounds(formula: Formula, bits: int) -> bool:
    is_widening = formula.kind == "rounded" and formula.float_bits >= bits
    is_rounded = formula.kind in ROUNDED and formula.float_bits > 0 and formula.detail is None and not is_widening
    return is_rounded or any(_rounds(argument, bits) for argument in formula.arguments)

"""Compute what needs no inputs."""

from __future__ import annotations

from nirkit.core.ir.function import Function
from nirkit.core.ir.graph import CONTROL_FLOW
from nirkit.core.ir.instructions import Alu, Const
from nirkit.core.ops.evaluate import evaluate
from nirkit.core.pipeline.declare import function_pass


@function_pass("constant-fold", preserves=CONTROL_FLOW)
def constant_fold(func: Function) -> None:
    """Replace each ALU instruction whose sources are all constant by its result, bit for bit as Mesa would.

        %a = load_const (2, 5)
        %b = iadd %a.y, %a.x      =>    %b = load_const (7)

    An opcode without semantics is left alone.
    """
    for alu in func.instructions_of(Alu):
        for use in alu.sources:
            if type(use.value) is not Const:
                break
        else:
            fold(alu)


def fold(alu: Alu) -> None:
    """For an instruction whose sources are all constant."""
    values = evaluate(alu.op, alu.operation_bits, [use.constant or () for use in alu.sources], alu.components)
    # An older release's signature can give another size than the semantics do.
    if values is not None and alu.op.output.bits in (0, alu.bits):
        result = alu.block.insert(Const(alu.bits, values), alu)
        result.line, result.name = alu.line, alu.name
        alu.replace_with(result)

"""Compute what needs no inputs."""

from __future__ import annotations

from nirkit import CONTROL_FLOW, Alu, AluFlag, Const, FloatControls, Function, evaluate, function_pass


@function_pass("constant-fold", preserves=CONTROL_FLOW)
def constant_fold(func: Function) -> None:
    """Replace each ALU instruction whose sources are all constant by its result, bit for bit as Mesa would.

        %a = load_const (2, 5)
        %b = iadd %a.y, %a.x      =>    %b = load_const (7)

    The shader's float controls apply. An opcode without semantics is left alone, as is one marked `no-rewrite`.
    """
    controls = func.shader.float_controls
    for alu in func.instructions_of(Alu):
        for use in alu.sources:
            if type(use.value) is not Const:
                break
        else:
            if AluFlag.NO_REWRITE not in alu.flags:
                fold(alu, controls)


def fold(alu: Alu, controls: FloatControls) -> None:
    """For an instruction whose sources are all constant."""
    sources = [use.constant or () for use in alu.sources]
    values = evaluate(alu.op, alu.operation_bits, sources, alu.components, controls)
    # An older release's signature can give another size than the semantics do.
    if values is not None and alu.op.output.bits in (0, alu.bits):
        result = alu.block.insert(Const(alu.bits, values), alu)
        result.line, result.name = alu.line, alu.name
        alu.replace_with(result)

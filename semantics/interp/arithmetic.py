"""ALU instructions, and intrinsics whose declaration gives their meaning."""

from __future__ import annotations

from collections.abc import Callable
from operator import itemgetter

from nirkit.core.diagnostics import describe_raise
from nirkit.core.ir.instr import IDENTITY, Use
from nirkit.core.ir.instructions import Alu
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ops.evaluate import scalar_function, vector_function
from nirkit.core.ops.float_controls import PLAIN
from nirkit.semantics.interp.machine import Frame, Step
from nirkit.semantics.interp.opaque import compile_opaque, fitted
from nirkit.semantics.interp.values import Trap, Value, decode


def reader(use: Use) -> Step:
    """Reads a source through its swizzle."""
    value, channels = use.value, use.channels
    if channels == IDENTITY[value.components]:
        return itemgetter(value)
    if len(channels) == 1:
        start, end = channels[0], channels[0] + 1
        return lambda frame: frame[value][start:end]
    pick: Callable[[Value], Value] = itemgetter(*channels)
    return lambda frame: pick(frame[value])


def compile_alu(instr: Alu) -> Step:
    """Moves and selections hand on the very objects that they get, so that pointers and marks are kept."""
    if instr.op.is_move and len(instr.sources) == 1:
        return reader(instr.sources[0])
    firsts = [(use.value, use.channels[0]) for use in instr.sources]
    if instr.op.is_move:
        return lambda frame: tuple([frame[value][channel] for value, channel in firsts])
    if instr.op.is_boolean_select:
        condition, yes, no = map(reader, instr.sources)
        return lambda frame: tuple([a if c else b for c, a, b in zip(condition(frame), yes(frame), no(frame))])
    controls = instr.function.shader.float_controls if instr.op.on_floats else PLAIN
    if instr.components == 1 and (scalar := scalar_function(instr.op, instr.operation_bits, controls)):
        match firsts:
            case [(a, i)]:
                return lambda frame: (scalar(frame[a][i]),)
            case [(a, i), (b, j)]:
                return lambda frame: (scalar(frame[a][i], frame[b][j]),)
    function = vector_function(instr.op, instr.operation_bits, instr.components, controls)
    if function is None:
        return compile_opaque(instr)
    readers = [reader(use) for use in instr.sources]
    return lambda frame: function(*[read(frame) for read in readers])


def compile_declared(instr: IntrinsicCall, run: Callable[..., object]) -> Step:
    """An intrinsic that a plugin gave a meaning. If it has side effects, they are still recorded."""
    record = None if instr.can_eliminate else compile_opaque(instr, answered=True)

    def step(frame: Frame) -> Value:
        arguments: list[object] = []
        for declared, use in zip(instr.op.sources, instr.sources):
            numbers = tuple(decode(pattern, declared.type, use.value.bits) for pattern in frame[use.value])
            arguments.append(numbers[0] if declared.components == 1 else numbers)
        if record:
            record(frame)
        try:
            answer = run(instr, *arguments)
        except Exception as exception:
            raise Trap(f"the run of the intrinsic '{instr.opcode}' {describe_raise(exception, run)}") from exception
        return fitted(answer, instr)

    return step

"""The size of a result, worked out from the operation and its sources, for the builder and for hand-written text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Deref
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ops.alu import AluOp
from nirkit.core.ops.intrinsic import VARIABLE, Intrinsic

Size = tuple[int, int]  # bits and components


def alu_result_size(op: AluOp, sources: Sequence[Size]) -> Size:
    pairs = list(zip(op.inputs, sources))
    bits = op.output.bits or next((bits for expected, (bits, _) in pairs if not expected.bits), 32)
    widths = [components for expected, (_, components) in pairs if not expected.components]
    return bits, op.output.components or max(widths, default=1)


def declared_size(
    op: Intrinsic, sources: Sequence[Instr], indices: Mapping[str, Any], function: Function
) -> Size | None:
    """The size of the variable, register or parameter that an intrinsic loads or stores, if it is such a one."""
    shape = op.access_shape
    if shape is None:
        index = indices.get("param_idx", 0) if op.name == "load_param" else None
        is_parameter = isinstance(index, int) and 0 <= index < len(function.parameters)
        return function.parameters[index or 0][:2] if is_parameter else None
    position = op.position_of("deref" if shape.addressing == "deref" else "register")
    if position is None or position >= len(sources) or shape.kind not in ("load", "store"):
        return None
    holder = sources[position]
    if isinstance(holder, Deref) and holder.type.is_value:
        return holder.type.bits, holder.type.components
    if isinstance(holder, IntrinsicCall) and holder.opcode == "decl_reg":
        return holder.number("bit_size", 32), holder.number("num_components", 1)
    return None


def intrinsic_result_size(
    op: Intrinsic, sources: Sequence[Instr], indices: Mapping[str, Any], function: Function
) -> Size:
    """The result's bits and components: (32, 1) if nothing decides them, and (0, 0) if there is no result."""
    result = op.result
    if result is None:
        return 0, 0
    if size := declared_size(op, sources, indices, function):
        return size
    moved = [value for declared, value in zip(op.sources, sources) if declared.components == VARIABLE]
    if result.bits_of_source is not None and result.bits_of_source < len(sources):
        bits = sources[result.bits_of_source].bits
    elif result.bits:
        # Mesa allows booleans of 32 bits as well as of one, for drivers that lower them.
        bits = 1 if 1 in result.bits else 32 if 32 in result.bits else result.bits[0]
    elif result.type == "bool":
        bits = 1
    else:
        bits = moved[0].bits if moved else 32
    return bits, result.components if result.components > 0 else moved[0].components if moved else 1

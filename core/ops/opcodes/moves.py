"""Copying values, and building vectors of them."""

from nirkit.core.ops.alu import UINT, AluOp
from nirkit.core.ops.opcodes.shapes import VECTOR_SIZES, same, unary


def _vector(size: int) -> AluOp:
    inputs, doc = (UINT.vec(1),) * size, f"A vector of {size} scalars."
    return AluOp(f"vec{size}", inputs, UINT.vec(size), doc, meaning=lambda *scalars: scalars, is_move=True)


MOVES = (unary("mov", UINT, "Copies a value, usually to swizzle it.", same, is_move=True), *map(_vector, VECTOR_SIZES))

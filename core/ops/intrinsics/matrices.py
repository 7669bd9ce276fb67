"""Cooperative matrices, which a subgroup holds together. They live in variables, so operands are derefs."""

from nirkit.core.ops import indices as ix
from nirkit.core.ops.intrinsic import ANY, NO_MEMORY, Index, Intrinsic, Source
from nirkit.core.ops.intrinsics.shapes import SCALAR, WORD, Sources, action, memory

_DST, _SRC, _A, _B, _C = (Source(name, ANY) for name in ("dst", "src", "a", "b", "c"))
_ELEMENTWISE = (ix.ALU_OP, ix.FP_MATH_CTRL)
_CLAMPING = (ix.SATURATE, ix.CMAT_SIGNED_MASK)


def _into_dst(name: str, sources: Sources, derefs: tuple[int, ...], doc: str, *indices: Index) -> Intrinsic:
    """`derefs` are the positions of the sources that are read, counting the destination as 0."""
    return action(
        f"cmat_{name}", [_DST, *sources], doc, indices, reads=memory(*derefs), writes=memory(0), convergent=True
    )


MATRICES = (
    _into_dst("construct", ["value"], (), "Fills a matrix with one value."),
    _into_dst("load", [_SRC, "stride"], (1,), "Reads a matrix from memory.", ix.MATRIX_LAYOUT),
    _into_dst("store", [_SRC, "stride"], (1,), "Writes a matrix to memory.", ix.MATRIX_LAYOUT),
    _into_dst("copy", [_SRC], (1,), "Copies a matrix."),
    _into_dst("bitcast", [_SRC], (1,), "Copies a matrix's bits into one of another element type."),
    _into_dst("convert", [_SRC], (1,), "Converts a matrix to another type.", *_CLAMPING, ix.FP_MATH_CTRL),
    _into_dst("transpose", [_SRC], (1,), "Swaps a matrix's rows and columns.", ix.FP_MATH_CTRL),
    _into_dst("unary_op", [_SRC], (1,), "Applies an opcode to each element.", *_ELEMENTWISE),
    _into_dst("binary_op", [_A, _B], (1, 2), "Applies an opcode to each pair of elements.", *_ELEMENTWISE),
    _into_dst("scalar_op", [_SRC, Source("scalar", ANY)], (1,), "Combines each element with a scalar.", *_ELEMENTWISE),
    _into_dst("muladd", [_A, _B, _C], (1, 2, 3), "The matrix product of a and b, plus c.", *_CLAMPING),
    _into_dst(
        "insert", ["value", _SRC, "element"], (2,), "Copies a matrix, replacing one of this invocation's elements."
    ),
    action(
        "cmat_extract",
        [_SRC, "element"],
        "One of this invocation's elements.",
        (),
        SCALAR,
        reads=memory(0),
        writes=NO_MEMORY,
    ),
    action(
        "cmat_length",
        [],
        "How many elements each invocation holds.",
        (ix.CMAT_DESC,),
        WORD,
        reads=NO_MEMORY,
        writes=NO_MEMORY,
        diverges="never",
    ),
)

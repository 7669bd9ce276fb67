"""Opcodes on bfloat16 and 8-bit floats, which NIR carries as integers. They have no semantics here."""

from __future__ import annotations

from dataclasses import replace

from nirkit.core.ops.alu import EXACTNESS, FLOAT32, INT16, SPECIALS, UINT8, UINT16, UINT32, AluOp
from nirkit.core.ops.opcodes.shapes import VECTOR_SIZES, commutative, ternary

_PAIR = INT16.vec(2)
_SINGLE = FLOAT32.vec(1)


def _byte_dot(name: str, lanes: str, *, symmetric: bool) -> AluOp:
    doc = f"Adds c to the dot product of four packed {lanes} floats."
    return AluOp(name, (UINT32.vec(1), UINT32.vec(1), _SINGLE), _SINGLE, doc, symmetric)


def _byte_float(kind: str) -> tuple[AluOp, ...]:
    return (
        AluOp(f"{kind}2f", (UINT8,), FLOAT32, f"Widens an {kind} float."),
        AluOp(f"f2{kind}", (FLOAT32,), UINT8, f"Rounds to an {kind} float."),
        AluOp(f"f2{kind}_sat", (FLOAT32,), UINT8, f"Rounds to an {kind} float, saturating."),
        _byte_dot(f"{kind}_dot4_fadd", kind, symmetric=True),
    )


_OPCODES = (
    AluOp("bf2f", (UINT16,), FLOAT32, "Widens a bfloat16."),
    AluOp("f2bf", (FLOAT32,), UINT16, "Rounds to a bfloat16."),
    commutative("bfmul", UINT16, "a * b in bfloat16.", None, inexact_associative=True),
    ternary("bffma", UINT16, "a * b + c in bfloat16, fused.", None, commutative=True),
    *(
        AluOp(f"bfdot{n}", (UINT16.vec(n),) * 2, UINT16.vec(1), f"The bfloat16 dot product of two {n}-vectors.", True)
        for n in VECTOR_SIZES
    ),
    AluOp("bfdot2_bfadd", (_PAIR, _PAIR, INT16.vec(1)), INT16.vec(1), "bfdot2 plus a bfloat16.", commutative=True),
    AluOp("bfdot2_fadd", (_PAIR, _PAIR, _SINGLE), _SINGLE, "bfdot2 plus a 32-bit float.", commutative=True),
    *_byte_float("e4m3fn"),
    *_byte_float("e5m2"),
    AluOp("f2e4m3fn_satfn", (FLOAT32,), UINT8, "Rounds to an e4m3fn float, saturating only finite values."),
    _byte_dot("e4m3fn_e5m2_dot4_fadd", "e4m3fn by e5m2", symmetric=False),
)

SMALL_FLOATS = tuple(replace(op, float_flags=EXACTNESS | SPECIALS) for op in _OPCODES)

"""Opcodes that were gone before Mesa 23.3 and that no single opcode of today stands for."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from nirkit.core.ops.alu import BOOL32, FLOAT, FLOAT32, INT, UINT, AluOp
from nirkit.core.ops.formula import Number, maximum, minimum
from nirkit.core.ops.opcodes.shapes import commutative, ternary, unary


def _median(a: Number, b: Number, c: Number) -> Number:
    return maximum(minimum(maximum(a, b), c), minimum(a, b))


def _all(values: Sequence[Number]) -> Number:
    return reduce(operator.and_, [value != 0 for value in values])


def _any(values: Sequence[Number]) -> Number:
    return reduce(operator.or_, [value != 0 for value in values])


_OPCODES = (
    unary("fnot", FLOAT, "1.0 if a is zero, else 0.0.", lambda a: a == 0),
    *(
        commutative(name, FLOAT32, f"1.0 if {when} not zero, else 0.0.", lambda a, b, op=op: op(a != 0, b != 0))
        for name, when, op in (
            ("fand", "both are", operator.and_),
            ("for", "either is", operator.or_),
            ("fxor", "just one is", operator.xor),
        )
    ),
    *(
        op
        for letter, kind in (("f", FLOAT), ("i", INT), ("u", UINT))
        for op in (
            ternary(f"{letter}min3", kind, "The least of three.", lambda a, b, c: minimum(a, minimum(b, c))),
            ternary(f"{letter}max3", kind, "The greatest of three.", lambda a, b, c: maximum(a, maximum(b, c))),
            ternary(f"{letter}med3", kind, "The middle one of three.", _median),
        )
    ),
    *(
        op
        for n in (2, 3, 4)
        for word, meaning in (("all", _all), ("any", _any))
        for op in (
            AluOp(f"b{word}{n}", (BOOL32.vec(n),), BOOL32.vec(1), f"Whether {word} of {n} are true.", meaning=meaning),
            AluOp(
                f"f{word}{n}",
                (FLOAT32.vec(n),),
                FLOAT32.vec(1),
                f"1.0 if {word} of {n} are not zero, else 0.0.",
                meaning=meaning,
            ),
        )
    ),
)

CLASSIC = tuple(replace(op, retired=True) for op in _OPCODES)

"""Shorthand for the opcodes whose inputs and output all have one type."""

from __future__ import annotations

from typing import TypedDict, Unpack

from nirkit.core.ops.alu import AluOp, AluType, Fold
from nirkit.core.ops.formula import Number

VECTOR_SIZES = (2, 3, 4, 5, 8, 16)


class Traits(TypedDict, total=False):
    commutative: bool
    associative: bool
    inexact_associative: bool
    selection: bool
    is_move: bool
    widens: bool
    divides: bool
    unspecified: Fold
    approximate: bool
    convergent: bool
    undefined: str
    float_flags: frozenset[str]


def same(a: Number) -> Number:
    """The meaning of a move, and of most conversions, since a result is rounded or wrapped to fit anyway."""
    return a


def unary(name: str, kind: AluType, doc: str, meaning: Fold | None, **traits: Unpack[Traits]) -> AluOp:
    return AluOp(name, (kind,), kind, doc, meaning=meaning, **traits)


def binary(name: str, kind: AluType, doc: str, meaning: Fold | None, **traits: Unpack[Traits]) -> AluOp:
    return AluOp(name, (kind, kind), kind, doc, meaning=meaning, **traits)


def ternary(name: str, kind: AluType, doc: str, meaning: Fold | None, **traits: Unpack[Traits]) -> AluOp:
    return AluOp(name, (kind, kind, kind), kind, doc, meaning=meaning, **traits)


def commutative(name: str, kind: AluType, doc: str, meaning: Fold | None, **traits: Unpack[Traits]) -> AluOp:
    traits["commutative"] = True
    return binary(name, kind, doc, meaning, **traits)

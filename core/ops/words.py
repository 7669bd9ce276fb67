"""Formulas as operations on words of fixed sizes, which is what a solver and a range analysis reason about.

Each integer is computed in as few bits as its user needs, so the sum in `iadd` is one plain addition that wraps.
"""

from __future__ import annotations

from functools import cache
from typing import Any

from nirkit.core.ops.formula import COMPARISONS, Formula, width_of
from nirkit.core.ops.machine_math import mask

_WRAPPING = frozenset({"+", "-", "*", "&", "|", "^", "~"})  # the low bits follow from the low bits alone


class Word:
    """`kind` is the formula's, after "signed " or "float " where that matters, or else "resize" or "signed resize"."""

    __slots__ = ("arguments", "bits", "detail", "kind")

    def __init__(self, kind: str, bits: int, *arguments: Word, detail: Any = None) -> None:
        self.kind, self.bits, self.arguments, self.detail = kind, bits, arguments, detail


@cache
def word_of(formula: Formula, bits: int) -> Word:
    """The low `bits` bits of an integer, or a float as it is."""
    kind, arguments, detail = formula.kind, formula.arguments, formula.detail
    if formula.float_bits:
        return _on_floats(formula, formula.float_bits)
    if kind == "constant":
        return Word(kind, bits, detail=detail & mask(bits))
    width, is_signed = width_of(formula)
    if bits > width or (bits < width and kind in ("input", "truncated", "float_to_bits")):
        return _resized(word_of(formula, width), bits, is_signed)
    if kind == "input":
        return Word(kind, bits, detail=detail)
    if kind == "signed":
        return word_of(arguments[0], bits)
    if kind == "select":
        return Word(kind, bits, word_of(arguments[0], 1), *(word_of(side, bits) for side in arguments[1:]))
    if arguments[0].float_bits:
        return _on_floats(formula, bits)
    if kind in _WRAPPING:
        return Word(kind, bits, *(word_of(argument, bits) for argument in arguments))
    width, is_signed = width_of(*arguments[1:] if kind == "<<" else arguments)
    width = max(width, bits)
    kind = f"signed {kind}" if is_signed and kind not in ("==", "!=") else kind
    words = [word_of(argument, width) for argument in arguments]
    return _resized(Word(kind, 1 if formula.kind in COMPARISONS else width, *words), bits, False)


def _resized(word: Word, bits: int, is_signed: bool) -> Word:
    if bits == word.bits:
        return word
    return Word("signed resize" if is_signed and bits > word.bits else "resize", bits, word)


def _on_floats(formula: Formula, bits: int) -> Word:
    kind, sizes = formula.kind, [each.float_bits or width_of(each)[0] for each in formula.arguments]
    if kind == "float_from_bits":
        sizes = [bits]
    elif kind == "rounded" and not formula.arguments[0].float_bits:
        kind = "from signed" if formula.arguments[0].low < 0 else "from unsigned"
    return Word(f"float {kind}", bits, *map(word_of, formula.arguments, sizes), detail=formula.detail)

"""The opcodes of Mesa's rule files, under the names of every release since 2019."""

from __future__ import annotations

import inspect
import math
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from nirkit import AluOp, Operations, Term, UnsupportedRule, op, primitives

TO_MEDIUM_FLOAT = ("f2fmp", "i2fmp", "u2fmp")  # which may be skipped, so a shader cannot count on their rounding

_RENAMED = {
    "fmov": "mov",
    "imov": "mov",
    "u2ump": "i2imp",
    **{f"fne{bits}": f"fneu{bits}" for bits in ("", 8, 16, 32)},
    **{f"fdot_replicated{n}": f"fdot{n}_replicated" for n in (2, 3, 4, 8, 16)},
    **{f"{name}_4x8": f"{name}_4x8_vc4" for name in ("usadd", "ussub", "umin", "umax", "umul_unorm")},
}
_OPEN_CONVERSIONS = ("i2f", "u2f", "f2f", "f2u", "f2i", "u2u", "i2i", "b2f", "b2i")
_TO_BOOLEAN = re.compile(r"([fi])2b(1|8|16|32)?")
# NIR has arithmetic on 1-bit integers only in name: no front end makes it, and Mesa's rules are not meant for it.
_ON_ONE_BIT = re.compile(r"i(and|or|xor|not|eq|ne)\d*|b\d*csel|mov|vec\d+|b\d*a(ll_i|ny_in)equal\d+|b2\w+|i2b\d*")
_EXPONENTS = {16: 16, 32: 128, 64: 1024}
_WIDER = (8, 16, 32, 64)
# These were for 32 bits alone until 25.2, or count from bit 31 at any size. A rule for another size says so.
_ON_32_BITS = ("bitfield_reverse", "bitfield_insert", "ubitfield_extract", "ibitfield_extract", "ufind_msb_rev")


class Opcode(NamedTuple):
    name: str
    declaration: AluOp
    make: Callable[..., Term]

    def apply(self, arguments: list[Term], *, usual_sizes: bool) -> Term:
        if usual_sizes and not _ON_ONE_BIT.fullmatch(self.name):
            inputs, sizes = self.declaration.inputs, (32,) if self.name in _ON_32_BITS else _WIDER
            arguments = [each if kind.bits else each.sized(*sizes) for kind, each in zip(inputs, arguments)]
        term = self.make(*arguments)
        return term.sized(*_WIDER) if usual_sizes and self.name in _OPEN_CONVERSIONS else term


def _divides_badly(bits: int, a: Any, b: Any) -> Any:
    return (b == 0) | ((b == -1) & (a == -(1 << bits - 1)))


def _is_far_outside(bits: int, *sources: Any) -> Any:
    offset, width = sources[-2:]
    return (width != 0) & ((offset > 64) | (width > 64))


def _is_no_address(bits: int, a: Any, b: Any) -> Any:
    return (a < 0) | (b < 0) | (a * b >= 1 << bits - 1)


# The folder gives these and any division a result, but no shader may count on it, so a rule may give another.
_OPEN_RESULTS: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("bitfield_insert", "ubitfield_extract", "ibitfield_extract"), _is_far_outside),
    "amul": _is_no_address,
    "i2imp": lambda bits, a: (a < 0) | (a >= 0x8000),  # it may be skipped, whether it is widened with a sign or not
    "fsign": lambda bits, a: a != a,
    "ldexp": lambda bits, a, exponent: not math.isfinite(a) or math.frexp(a)[1] + exponent > _EXPONENTS[bits],
}


@cache
def _with_open_results(declared: AluOp) -> AluOp:
    is_open, fold = _divides_badly if declared.divides else _OPEN_RESULTS[declared.name], declared.fold
    assert fold
    takes_bits = "bits" in inspect.signature(fold).parameters

    def result(bits: int, *sources: Any) -> Any:
        return primitives.undefined_if(is_open(bits, *sources), fold(*[bits] * takes_bits, *sources))

    undefined = declared.undefined or "a shader may not count on it"
    return replace(declared, fold=result, meaning=declared.meaning and result, undefined=undefined)


def named(name: str, operations: Operations, *, in_pattern: bool = True) -> Opcode:
    if name in _OPEN_CONVERSIONS:
        return Opcode(name, operations.alu[f"{name}32"], getattr(op, name))
    if found := _TO_BOOLEAN.fullmatch(name):  # gone since 23.1, for a comparison with zero
        size = "" if found[2] in (None, "1") else found[2]
        comparison = operations.alu[f"fneu{size}" if found[1] == "f" else f"ine{size}"]
        return Opcode(name, replace(comparison, inputs=comparison.inputs[:1]), lambda a: op(comparison)(a, 0))
    name = _RENAMED.get(name, name)
    if (declared := operations.alu.get(name)) is None:
        nearest = operations.alu.nearest(name)
        raise UnsupportedRule(f"unknown opcode '{name}'" + (f"; did you mean '{nearest}'?" if nearest else ""))
    if in_pattern and (declared.divides or name in _OPEN_RESULTS):
        declared = _with_open_results(declared)
    return Opcode(name, declared, op(declared))

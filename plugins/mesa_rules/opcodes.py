"""The opcodes of Mesa's rule files, under the names of every release since 2019."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from nirkit import AluOp, Operations, RuleError, Term, op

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
_WIDER = (8, 16, 32, 64)
# These were for 32 bits alone until 25.2, or count from bit 31 at any size. A rule for another size says so.
_ON_32_BITS: tuple[str, ...] = (
    "bitfield_reverse",
    "bitfield_insert",
    "ubitfield_extract",
    "ibitfield_extract",
    "ufind_msb_rev",
)
# Shading languages pack only floats of 32 bits.
_ON_32_BITS += ("pack_unorm_2x16", "pack_snorm_2x16", "pack_unorm_4x8", "pack_snorm_4x8")
_RESIZING = re.compile(r"(?:i2i|u2u|f2f)(8|16|32|64)")  # Mesa's builder leaves out one that keeps the size


class Opcode(NamedTuple):
    name: str
    declaration: AluOp
    make: Callable[..., Term]

    def apply(self, arguments: list[Term], *, usual_sizes: bool) -> Term:
        if usual_sizes and not _ON_ONE_BIT.fullmatch(self.name):
            inputs, sizes = self.declaration.inputs, [32] if self.name in _ON_32_BITS else list(_WIDER)
            if resizing := _RESIZING.fullmatch(self.name):
                sizes.remove(int(resizing[1]))
            arguments = [each if kind.bits else each.sized(*sizes) for kind, each in zip(inputs, arguments)]
        term = self.make(*arguments)
        return term.sized(*_WIDER) if usual_sizes and self.name in _OPEN_CONVERSIONS else term


def named(name: str, operations: Operations) -> Opcode:
    if name in _OPEN_CONVERSIONS:
        return Opcode(name, operations.alu[f"{name}32"], getattr(op, name))
    if found := _TO_BOOLEAN.fullmatch(name):  # gone since 23.1, for a comparison with zero
        size = "" if found[2] in (None, "1") else found[2]
        comparison = operations.alu[f"fneu{size}" if found[1] == "f" else f"ine{size}"]
        return Opcode(name, replace(comparison, inputs=comparison.inputs[:1]), lambda a: op(comparison)(a, 0))
    name = _RENAMED.get(name, name)
    if (declared := operations.alu.get(name)) is None:
        nearest = operations.alu.nearest(name)
        raise RuleError(f"unknown opcode '{name}'" + (f"; did you mean '{nearest}'?" if nearest else ""))
    return Opcode(name, declared, op(declared))

"""Replacing the opcodes that SPIR-V lacks."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from nirkit import CONTROL_FLOW, Alu, Builder, Function, Input, Instr, IntrinsicCall, Use, function_pass
from nirkit.plugins.spirv import vocabulary
from nirkit.plugins.spirv.lowering.formulas import expand
from nirkit.plugins.spirv.writer.alu import handler_of
from nirkit.plugins.spirv.writer.assembly import Unwritable

_ROUNDS = 8  # a replacement may use what needs one itself


def _lacking(function: Function) -> list[Instr]:
    alus: list[Instr] = [alu for alu in function.instructions_of(Alu) if handler_of(alu) is None]
    return alus + [call for call in function.instructions_of(IntrinsicCall) if call.op.portable]


def is_done(function: Function) -> bool:
    return not _lacking(function)


@function_pass("spirv-opcodes", preserves=CONTROL_FLOW)
def spirv_opcodes(function: Function) -> None:
    """Replace each opcode that SPIR-V lacks, a plugin's too, by what its meaning says in opcodes that it has.

        %d = usub_sat %a, %b    =>    %d = isub %a, (umin %a, %b)

    An intrinsic with a portable form is replaced by that.
    """
    for _ in range(_ROUNDS):
        for instr in _lacking(function):
            if isinstance(instr, IntrinsicCall) and instr.op.portable:
                instr.replace_with(instr.op.portable(instr))
            elif isinstance(instr, Alu):
                try:
                    instr.replace_with(_replacement(Builder(before=instr), instr))
                except Unwritable as cause:
                    raise cause.error(function.shader, instr) from None


def _replacement(b: Builder, alu: Alu) -> Instr:
    name, bits = alu.opcode, alu.operation_bits
    if name == "fmad":  # which the late rules fuse
        x, y, z = alu.sources
        return b.alu("fadd", b.alu("fmul", x, y, flags=alu.flags), z, flags=alu.flags)
    if name in _SHORT and bits > 1:
        return b.value(_SHORT[name](b, *alu.sources))
    if name in _COUNTS and bits < 32:
        return b.alu(name, b.u2u32(alu.sources[0]))
    if name in _COUNTS:
        x = alu.sources[0]
        return _COUNTS[name](b, b.alu(name, b.u2u32(x)), b.alu(name, b.u2u32(b.ushr(x, 32))))
    return expand(b, alu)


def _halves(b: Builder, low: Use, high: Use) -> Instr:
    lanes = [[use.value.swizzled([channel]) for channel in use.channels] for use in (low, high)]
    return b.vec(*(b.pack_64_2x32(b.vec(*pair)) for pair in zip(*lanes)))


def _half(position: int, b: Builder, x: Use) -> Instr:
    return b.vec(*(b.unpack_64_2x32(x.value.swizzled([channel])).swizzled([position]) for channel in x.channels))


def _lowest(x: Use) -> int:
    return 1 << x.value.bits - 1


def _signed_saturation(b: Builder, x: Use, result: Instr, overflow: Instr) -> Instr:
    """An overflow, which shows in the sign bit, gives the limit on the side of `x`."""
    return b.bcsel(b.ilt(overflow, 0), b.ixor(b.ishr(x, x.value.bits - 1), _lowest(x) - 1), result)


def _add_saturating(b: Builder, x: Use, y: Use) -> Instr:
    total = b.iadd(x, y)
    return _signed_saturation(b, x, total, b.iand(b.ixor(total, x), b.ixor(total, y)))


def _subtract_saturating(b: Builder, x: Use, y: Use) -> Instr:
    rest = b.isub(x, y)
    return _signed_saturation(b, x, rest, b.iand(b.ixor(rest, x), b.ixor(x, y)))


def _average(sign: str, rounds_up: bool, b: Builder, x: Use, y: Use) -> Instr:
    half = b.alu(f"{sign}shr", b.ixor(x, y), 1)
    return b.isub(b.ior(x, y), half) if rounds_up else b.iadd(b.iand(x, y), half)


def _distance(sign: str, b: Builder, x: Use, y: Use) -> Instr:
    return b.isub(b.alu(f"{sign}max", x, y), b.alu(f"{sign}min", x, y))


def _derivative(name: str, b: Builder, x: Use) -> Instr:
    return b.intrinsic(name, x)


# Those whose meaning passes through wider numbers than they need, or that have none.
_SHORT: dict[str, Callable[..., Input]] = {
    "uadd_sat": lambda b, x, y: b.iadd(x, b.umin(y, b.inot(x))),
    "usub_sat": lambda b, x, y: b.isub(x, b.umin(x, y)),
    "iadd_sat": _add_saturating,
    "isub_sat": _subtract_saturating,
    **{f"{sign}hadd": partial(_average, sign, False) for sign in "iu"},
    **{f"{sign}rhadd": partial(_average, sign, True) for sign in "iu"},
    **{f"uabs_{sign}sub": partial(_distance, sign) for sign in "iu"},
    "urol": lambda b, x, count: b.ior(b.ishl(x, count), b.ushr(x, b.ineg(count))),
    "uror": lambda b, x, count: b.ior(b.ushr(x, count), b.ishl(x, b.ineg(count))),
    "pack_64_2x32_split": _halves,
    "unpack_64_2x32_split_x": partial(_half, 0),
    "unpack_64_2x32_split_y": partial(_half, 1),
    "fsin_normalized_2_pi": lambda b, x: b.fsin(b.fmul(x, math.tau)),
    "fcos_normalized_2_pi": lambda b, x: b.fcos(b.fmul(x, math.tau)),
    **{f"f{name}": partial(_derivative, name) for name in vocabulary.DERIVATIVES.values()},
}
# From the counts in the low and the high half of 64 bits.
_COUNTS: dict[str, Callable[[Builder, Instr, Instr], Instr]] = {
    "bit_count": lambda b, low, high: b.iadd(low, high),
    "find_lsb": lambda b, low, high: b.umin(low, b.ior(high, 32)),  # -1 stays -1
    "ufind_msb": lambda b, low, high: b.imax(low, b.ior(high, 32)),
}

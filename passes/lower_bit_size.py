"""Lower narrow arithmetic for hardware that lacks it."""

from __future__ import annotations

from collections.abc import Callable

from nirkit import CONTROL_FLOW, WRAP_FLAGS, Alu, Builder, Function, Instr, Operand, function_pass

_WIDEN = {"int": "i2i32", "uint": "u2u32", "float": "f2f32"}


def _shift(opcode: str) -> Callable[[Builder, int, Operand, Operand], Instr]:
    return lambda b, bits, value, count: b.alu(opcode, value, b.alu("iand", count, bits - 1))


def _rotate(forward: str, back: str) -> Callable[[Builder, int, Operand, Operand], Instr]:
    def rotate(b: Builder, bits: int, value: Operand, count: Operand) -> Instr:
        count = b.alu("iand", count, bits - 1)
        return b.alu("ior", b.alu(forward, value, count), b.alu(back, value, b.alu("isub", bits, count)))

    return rotate


def _clamped(opcode: str) -> Callable[[Builder, int, Operand, Operand], Instr]:
    return lambda b, bits, x, y: b.alu(
        "imin", b.alu("imax", b.alu(opcode, x, y), -(1 << bits - 1)), (1 << bits - 1) - 1
    )


def _divide(b: Builder, bits: int, x: Operand, y: Operand) -> Instr:
    """The one quotient that overflows, the least integer over -1, is 0 in NIR."""
    quotient = b.alu("idiv", x, y)
    return b.alu("bcsel", b.alu("ieq", quotient, 1 << bits - 1), 0, quotient)


# Opcodes whose meaning involves their size: each builds the wide result from that size and the widened sources.
_BY_SIZE: dict[str, Callable[..., Instr]] = {
    "ishl": _shift("ishl"),
    "ishr": _shift("ishr"),
    "ushr": _shift("ushr"),
    "idiv": _divide,
    "urol": _rotate("ishl", "ushr"),
    "uror": _rotate("ushr", "ishl"),
    "iadd_sat": _clamped("iadd"),
    "isub_sat": _clamped("isub"),
    "uadd_sat": lambda b, bits, x, y: b.alu("umin", b.alu("iadd", x, y), (1 << bits) - 1),
    "uadd_carry": lambda b, bits, x, y: b.alu("ushr", b.alu("iadd", x, y), bits),
    "imul_high": lambda b, bits, x, y: b.alu("ishr", b.alu("imul", x, y), bits),
    "umul_high": lambda b, bits, x, y: b.alu("ushr", b.alu("imul", x, y), bits),
    "bitfield_reverse": lambda b, bits, x: b.alu("ushr", b.alu("bitfield_reverse", x), 32 - bits),
    # Rounding to 32 bits and then to 16 can round twice. A double is exact enough.
    "ffma": lambda b, bits, *sources: b.alu("ffma", *(b.alu("f2f64", source) for source in sources)),
    "fmad": lambda b, bits, x, y, z: b.alu("fadd", b.alu("f2f32", b.alu("f2f16", b.alu("fmul", x, y))), z),
}


@function_pass("lower-bit-size", preserves=CONTROL_FLOW)
def lower_bit_size(func: Function, *, int8: bool = True, int16: bool = True, float16: bool = True) -> None:
    """Do 8- and 16-bit arithmetic at 32 bits. Each option names a type to lower.

                                      %wide = iadd (i2i32 %a), (i2i32 %b)
        8 %c = iadd %a, %b     =>   8 %c = u2u8 %wide

    Moves, selections, phis, conversions and memory accesses keep their size, as do bit-field and vendor opcodes.
    """
    wanted = {(False, 8): int8, (False, 16): int16, (True, 16): float16}
    for alu in func.instructions_of(Alu):
        if alu.op.widens or alu.opcode in _BY_SIZE:
            is_float = alu.op.inputs[0].base == "float"
            if wanted.get((is_float, alu.operation_bits)):
                _widen(alu)


def _widen(alu: Alu) -> None:
    build, op, bits = Builder(before=alu), alu.op, alu.operation_bits
    sources = [use if type.bits else build.alu(_WIDEN[type.base], use) for type, use in zip(op.inputs, alu.sources)]
    if alu.opcode in _BY_SIZE:
        wide = _BY_SIZE[alu.opcode](build, bits, *sources)
    else:
        wide = build.alu(op, *sources, flags=alu.flags - WRAP_FLAGS)
    narrowing = "f2f16" if op.output.base == "float" else f"u2u{bits}"
    alu.replace_with(wide if op.output.bits else build.alu(narrowing, wide))

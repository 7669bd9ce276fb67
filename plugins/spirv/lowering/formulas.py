"""Building an opcode's meaning out of plain opcodes.

A formula's integers are exact. Each is computed in 32 or 64 bits: modulo that where only its low bits matter, and
otherwise in a size that holds all that it can be.
"""

from __future__ import annotations

from functools import cache

from nirkit import Alu, AluFlag, Builder, Formula, Instr, definition_of
from nirkit.plugins.spirv.writer.assembly import Unwritable

_MODULAR = {"+": "iadd", "-": "isub", "*": "imul", "&": "iand", "|": "ior", "^": "ixor", "~": "inot"}
# For signed and for unsigned numbers.
_EXACT = {
    "minimum": ("imin", "umin"),
    "maximum": ("imax", "umax"),
    "quotient": ("idiv", "udiv"),
    "remainder": ("irem", "umod"),
    "modulo": ("imod", "umod"),
    "abs": ("iabs", "mov"),
}
_ON_FLOATS = {
    "+": "fadd", "-": "fsub", "*": "fmul", "divide": "fdiv", "fused_multiply_add": "ffma", "square_root": "fsqrt",
    "minimum": "fmin", "maximum": "fmax", "abs": "fabs", "negate": "fneg",
}  # fmt: skip
_WHOLE = {"up": "fceil", "down": "ffloor", "zero": "ftrunc", "even": "fround_even"}
_COMPARISONS = ("<", "<=", "==", "!=")


def expand(b: Builder, alu: Alu) -> Instr:
    definition = definition_of(alu.op, alu.operation_bits) if alu.op.known else None
    if definition is None:
        raise Unwritable(f"SPIR-V has no such operation on {alu.operation_bits} bits, and it declares no meaning")
    if not alu.op.approximate:
        b.float_flags |= {AluFlag.EXACT}  # the steps are no arithmetic of the user's, to be fused or simplified
    results = []
    for component in range(1 if alu.op.output.components else alu.components):
        expansion = _Expansion(b, alu, component)
        for value in definition.values:
            if value.float_bits:
                results.append(expansion.real(value))
            elif alu.bits == 1:
                is_truth = alu.op.output.base == "bool"
                results.append(expansion.truth(value if is_truth else value & 1))
            else:
                results.append(b.resize(expansion.integer(value, max(alu.bits, 32)), alu.bits))
    return b.vec(*results)


def _holding(*integers: Formula) -> tuple[int, bool]:
    """The size that holds them all, and whether it must be signed."""
    low, high = min(each.low for each in integers), max(each.high for each in integers)
    needed = max(~low, high).bit_length() + 1 if low < 0 else high.bit_length()
    if needed > 64:
        raise Unwritable("SPIR-V has no such operation, and its meaning needs integers of more than 64 bits")
    return 32 if needed <= 32 else 64, low < 0


class _Expansion:
    def __init__(self, b: Builder, alu: Alu, component: int) -> None:
        self._b, self._alu, self._component = b, alu, component
        self.integer, self.real, self.truth = cache(self._integer), cache(self._real), cache(self._truth)

    def _input(self, formula: Formula) -> Instr:
        position, at = formula.detail
        use, expected = self._alu.sources[position], self._alu.op.inputs[position]
        return self._b.value(use.value.swizzled([use.channels[at if expected.components else self._component]]))

    def _exact(self, *integers: Formula) -> tuple[list[Instr], bool]:
        bits, is_signed = _holding(*integers)
        return [self.integer(each, bits) for each in integers], is_signed

    def _truth(self, formula: Formula) -> Instr:
        b, kind, arguments = self._b, formula.kind, formula.arguments
        if kind == "input" and self._input(formula).bits == 1:
            return self._input(formula)
        if kind in ("&", "|", "^") and all(0 <= each.low <= each.high <= 1 for each in arguments):
            return b.alu(_MODULAR[kind], *map(self.truth, arguments))
        if kind not in _COMPARISONS:
            return b.ine(self._exact(formula)[0][0], 0)
        if arguments[0].float_bits:
            (x, y), letter = map(self.real, arguments), "f"
        else:
            (x, y), is_signed = self._exact(*arguments)
            letter = "i" if is_signed or kind in ("==", "!=") else "u"
        name = {"<": "lt", "<=": "ge", "==": "eq", "!=": "neu" if letter == "f" else "ne"}[kind]
        return b.alu(letter + name, *((y, x) if kind == "<=" else (x, y)))

    def _integer(self, formula: Formula, bits: int) -> Instr:
        """Its low bits."""
        b, kind, arguments = self._b, formula.kind, formula.arguments
        if kind in _MODULAR:
            return b.alu(_MODULAR[kind], *(self.integer(each, bits) for each in arguments))
        if kind in _COMPARISONS:
            return b.alu(f"b2i{bits}", self.truth(formula))
        if kind in _EXACT:
            operands, is_signed = self._exact(*arguments)
            return b.resize(b.alu(_EXACT[kind][not is_signed], *operands), bits, signed=formula.low < 0)
        match kind:
            case "constant":
                return b.const(formula.detail % (1 << bits), bits=bits)
            case "input" if self._input(formula).bits == 1:
                return b.bcsel(self._input(formula), b.const(formula.low or 1, bits=bits), 0)
            case "input":
                return b.resize(self._input(formula), bits, signed=formula.low < 0)
            case "select":
                return b.bcsel(self.truth(arguments[0]), *(self.integer(each, bits) for each in arguments[1:]))
            case "<<":
                return self._shift("ishl", self.integer(arguments[0], bits), arguments[1])
            case ">>":
                (x,), is_signed = self._exact(arguments[0])
                return b.resize(self._shift("ishr" if is_signed else "ushr", x, arguments[1]), bits, signed=is_signed)
            case "signed":
                x, spare = self.integer(arguments[0], bits), bits - formula.detail
                return b.ishr(b.ishl(x, spare), spare) if spare > 0 else x
            case "bit_length":
                return b.resize(b.iadd(b.ufind_msb(self._exact(arguments[0])[0][0]), 1), bits)
            case "bit_count":
                return b.resize(b.bit_count(self._exact(arguments[0])[0][0]), bits)
            case "float_to_bits":
                return b.resize(self.real(arguments[0]), bits)
        return self._truncated(self.real(arguments[0]), formula.detail, bits)

    def _shift(self, opcode: str, x: Instr, count: Formula) -> Instr:
        b, steps = self._b, self.integer(count, 32)
        if count.high < x.bits:
            return b.alu(opcode, x, steps)
        if opcode == "ishr":
            return b.ishr(x, b.umin(steps, x.bits - 1))
        return b.bcsel(b.ult(steps, x.bits), b.alu(opcode, x, steps), 0)

    def _truncated(self, x: Instr, limit_bits: int, bits: int) -> Instr:
        b = self._b
        x = b.f2f32(x) if x.bits == 16 else x
        size = b.fabs(x)
        size = b.bcsel(b.flt(size, float(1 << limit_bits)), size, 0)
        whole = b.resize(b.f2u32(size) if limit_bits <= 32 else b.f2u64(size), bits)
        return b.bcsel(b.flt(x, 0.0), b.ineg(whole), whole)

    def _real(self, formula: Formula) -> Instr:
        b, kind, arguments, bits = self._b, formula.kind, formula.arguments, formula.float_bits
        if kind in _ON_FLOATS:
            is_loose = kind == "fused_multiply_add" and self._alu.op.approximate
            return b.alu("ffma_weak" if is_loose else _ON_FLOATS[kind], *map(self.real, arguments))
        match kind:
            case "constant":
                return b.const(float(formula.detail), bits=bits)
            case "input":
                return self._input(formula)
            case "select":
                return b.bcsel(self.truth(arguments[0]), *map(self.real, arguments[1:]))
            case "whole":
                return b.alu(_WHOLE[formula.detail], self.real(arguments[0]))
            case "float_from_bits":
                return b.resize(self.integer(arguments[0], max(bits, 32)), bits)
            case "copysign":
                size, sign = map(self.real, arguments)
                return b.ior(b.iand(size, (1 << bits - 1) - 1), b.iand(sign, 1 << bits - 1))
        return self._rounded(arguments[0], bits, formula.detail)

    def _rounded(self, source: Formula, bits: int, toward: str | None) -> Instr:
        b = self._b
        if not source.float_bits:
            if toward not in (None, "even"):
                raise Unwritable("SPIR-V for Vulkan cannot choose how an integer is rounded")
            (x,), is_signed = self._exact(source)
            return b.alu(f"{'i' if is_signed else 'u'}2f{bits}", x)
        x = self.real(source)
        if (toward, bits) == ("even", 16) and self._alu.opcode != "f2f16_rtne":
            return b.f2f16_rtne(x)
        near = b.alu(f"f2f{bits}", x)
        if bits > x.bits or toward is None or (toward, bits) == ("even", 32):
            return near
        if toward == "even":
            raise Unwritable("the shader rounds halves toward zero, and SPIR-V has one mode for all its conversions")
        # A driver may round either way. Where that was the wrong one, the next pattern is right.
        back = b.alu(f"f2f{x.bits}", near)
        if toward == "zero":
            return b.bcsel(b.flt(b.fabs(x), b.fabs(back)), b.isub(near, 1), near)
        is_short = b.flt(back, x) if toward == "up" else b.flt(x, back)
        return b.bcsel(is_short, b.bcsel(b.flt(b.fabs(back), b.fabs(x)), b.iadd(near, 1), b.isub(near, 1)), near)

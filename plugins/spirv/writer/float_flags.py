"""Saying what an instruction's flags demand and allow, with as old a feature as will do."""

from __future__ import annotations

from nirkit import Alu, AluFlag, Function, Shader
from nirkit.plugins.spirv import grammar
from nirkit.plugins.spirv.envelope import envelope_of
from nirkit.plugins.spirv.vocabulary import FLOAT_SIZES, words
from nirkit.plugins.spirv.writer.assembly import Assembly, Decoration, word

RELAXED = Decoration("RelaxedPrecision")
_ASSUMPTIONS = {AluFlag.PRESERVE_NAN: "NotNaN", AluFlag.PRESERVE_INF: "NotInf", AluFlag.PRESERVE_SIGNED_ZERO: "NSZ"}
_LIBERTIES = ("AllowRecip", "AllowContract", "AllowReassoc", "AllowTransform")
_EXACTNESS = {AluFlag.EXACT, AluFlag.NO_CONTRACT, AluFlag.NO_REASSOC, AluFlag.NO_TRANSFORM}
_WRAPS = {AluFlag.NO_SIGNED_WRAP: "NoSignedWrap", AluFlag.NO_UNSIGNED_WRAP: "NoUnsignedWrap"}
# Mesa flags these, and comparisons, of its own accord, and does so again when it reads the module.
_FLAGGED_ANYWAY = words("fmin fmax fabs fneg fsat")


def sizes_that_preserve_specials(shader: Shader) -> set[int]:
    own = {bits for bits in FLOAT_SIZES if shader.fields.get(f"signed_zero_inf_nan_preserve_fp{bits}")}
    return own | shader.float_controls.preserve_specials


def _asks_for_more(alu: Alu, preserving_sizes: set[int]) -> bool:
    is_arithmetic = all(operand.base == "float" for operand in (alu.op.output, *alu.op.inputs))
    is_implied = alu.opcode in _FLAGGED_ANYWAY or alu.operation_bits in preserving_sizes
    return is_arithmetic and not is_implied and not alu.flags.isdisjoint(_ASSUMPTIONS)


class FloatFlags:
    """`FPFastMathMode` needs VK_KHR_shader_float_controls2, so it is used only where nothing else will do."""

    def __init__(self, assembly: Assembly, function: Function) -> None:
        sizes = sizes_that_preserve_specials(function.shader)
        flagged = (alu for alu in function.instructions_of(Alu) if alu.flags)
        self._has_feature = "FloatControls2" in assembly.capabilities
        self._is_detailed = self._has_feature or any(_asks_for_more(alu, sizes) for alu in flagged)
        self._defaults = envelope_of(function.shader).fast_math
        self._preserving_sizes = sizes
        self._has_wraps = (
            assembly.version >= "1.4" or "SPV_KHR_no_integer_wrap_decoration" in assembly.envelope.extensions
        )

    def decorations(self, alu: Alu, flags: frozenset[str], *, is_on_floats: bool) -> list[Decoration]:
        """`flags` are the instruction's own, or those of the operation that it is the last step of."""
        found = [RELAXED] if AluFlag.RELAXED_PRECISION in flags and alu.bits == 32 else []
        if self._has_wraps and alu.opcode in ("iadd", "isub", "imul", "ishl"):
            found += [Decoration(name) for flag, name in _WRAPS.items() if flag in flags]
        if is_on_floats:
            found += self._of_floats(alu.operation_bits, flags)
        return found

    def _of_floats(self, bits: int, flags: frozenset[str]) -> list[Decoration]:
        is_exact, preserved = not flags.isdisjoint(_EXACTNESS), flags & _ASSUMPTIONS.keys()
        if not self._defaults:
            needs_mask = self._is_detailed and preserved and bits not in self._preserving_sizes
            if not needs_mask:
                return [Decoration("NoContraction")] if is_exact else []
        allowed = [name for flag, name in _ASSUMPTIONS.items() if flag not in flags]
        if not is_exact:
            allowed += _LIBERTIES
        if sum(grammar.enumerant("FPFastMathMode", name).number for name in allowed) == self._defaults.get(bits):
            return []
        return [Decoration("FPFastMathMode", (word("FPFastMathMode", *allowed),))]

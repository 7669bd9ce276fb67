# Written by `nir-gen builder`. Change the operation's declaration, not this file.
# fmt: off
# ruff: noqa
"""A builder with a typed method for each opcode and intrinsic."""

from __future__ import annotations

from collections.abc import Iterable

from nirkit import Input
from nirkit.core.ir.builder import Builder as _Base
from nirkit import Alu
from nirkit import IntrinsicCall


class Builder(_Base):
    """Makes instructions and control flow: `Builder(before=instr).fadd(x, 1.0)`.

    Give it a function, to add to its end; `before` or `after` an instruction, `if` or loop; or `at` a cursor.
    """

    def alignbyte_amd(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to AMD GPUs: alignbyte."""
        return self.alu('alignbyte_amd', a, b, c, bits=bits, components=components, flags=flags)

    def amul(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a * b for an address, which a driver may compute in fewer bits."""
        return self.alu('amul', a, b, bits=bits, components=components, flags=flags)

    def andg_ir3(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Qualcomm Adreno: andg."""
        return self.alu('andg_ir3', a, b, c, bits=bits, components=components, flags=flags)

    def arshift_and_pan(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: arshift and."""
        return self.alu('arshift_and_pan', a, b, c, bits=bits, components=components, flags=flags)

    def arshift_or_pan(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: arshift or."""
        return self.alu('arshift_or_pan', a, b, c, bits=bits, components=components, flags=flags)

    def arshift_xor_pan(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: arshift xor."""
        return self.alu('arshift_xor_pan', a, b, c, bits=bits, components=components, flags=flags)

    def b16all_fequal16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 16 pairs of floats are equal: 16 ones or zeros."""
        return self.alu('b16all_fequal16', a, b, bits=bits, components=components, flags=flags)

    def b16all_fequal2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 2 pairs of floats are equal: 16 ones or zeros."""
        return self.alu('b16all_fequal2', a, b, bits=bits, components=components, flags=flags)

    def b16all_fequal3(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 3 pairs of floats are equal: 16 ones or zeros."""
        return self.alu('b16all_fequal3', a, b, bits=bits, components=components, flags=flags)

    def b16all_fequal4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 4 pairs of floats are equal: 16 ones or zeros."""
        return self.alu('b16all_fequal4', a, b, bits=bits, components=components, flags=flags)

    def b16all_fequal5(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 5 pairs of floats are equal: 16 ones or zeros."""
        return self.alu('b16all_fequal5', a, b, bits=bits, components=components, flags=flags)

    def b16all_fequal8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 8 pairs of floats are equal: 16 ones or zeros."""
        return self.alu('b16all_fequal8', a, b, bits=bits, components=components, flags=flags)

    def b16all_iequal16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 16 pairs of integers are equal: 16 ones or zeros."""
        return self.alu('b16all_iequal16', a, b, bits=bits, components=components, flags=flags)

    def b16all_iequal2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 2 pairs of integers are equal: 16 ones or zeros."""
        return self.alu('b16all_iequal2', a, b, bits=bits, components=components, flags=flags)

    def b16all_iequal3(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 3 pairs of integers are equal: 16 ones or zeros."""
        return self.alu('b16all_iequal3', a, b, bits=bits, components=components, flags=flags)

    def b16all_iequal4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 4 pairs of integers are equal: 16 ones or zeros."""
        return self.alu('b16all_iequal4', a, b, bits=bits, components=components, flags=flags)

    def b16all_iequal5(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 5 pairs of integers are equal: 16 ones or zeros."""
        return self.alu('b16all_iequal5', a, b, bits=bits, components=components, flags=flags)

    def b16all_iequal8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 8 pairs of integers are equal: 16 ones or zeros."""
        return self.alu('b16all_iequal8', a, b, bits=bits, components=components, flags=flags)

    def b16any_fnequal16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 16 pairs of floats differ: 16 ones or zeros."""
        return self.alu('b16any_fnequal16', a, b, bits=bits, components=components, flags=flags)

    def b16any_fnequal2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 2 pairs of floats differ: 16 ones or zeros."""
        return self.alu('b16any_fnequal2', a, b, bits=bits, components=components, flags=flags)

    def b16any_fnequal3(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 3 pairs of floats differ: 16 ones or zeros."""
        return self.alu('b16any_fnequal3', a, b, bits=bits, components=components, flags=flags)

    def b16any_fnequal4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 4 pairs of floats differ: 16 ones or zeros."""
        return self.alu('b16any_fnequal4', a, b, bits=bits, components=components, flags=flags)

    def b16any_fnequal5(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 5 pairs of floats differ: 16 ones or zeros."""
        return self.alu('b16any_fnequal5', a, b, bits=bits, components=components, flags=flags)

    def b16any_fnequal8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 8 pairs of floats differ: 16 ones or zeros."""
        return self.alu('b16any_fnequal8', a, b, bits=bits, components=components, flags=flags)

    def b16any_inequal16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 16 pairs of integers differ: 16 ones or zeros."""
        return self.alu('b16any_inequal16', a, b, bits=bits, components=components, flags=flags)

    def b16any_inequal2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 2 pairs of integers differ: 16 ones or zeros."""
        return self.alu('b16any_inequal2', a, b, bits=bits, components=components, flags=flags)

    def b16any_inequal3(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 3 pairs of integers differ: 16 ones or zeros."""
        return self.alu('b16any_inequal3', a, b, bits=bits, components=components, flags=flags)

    def b16any_inequal4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 4 pairs of integers differ: 16 ones or zeros."""
        return self.alu('b16any_inequal4', a, b, bits=bits, components=components, flags=flags)

    def b16any_inequal5(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 5 pairs of integers differ: 16 ones or zeros."""
        return self.alu('b16any_inequal5', a, b, bits=bits, components=components, flags=flags)

    def b16any_inequal8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 8 pairs of integers differ: 16 ones or zeros."""
        return self.alu('b16any_inequal8', a, b, bits=bits, components=components, flags=flags)

    def b16csel(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """b if the 16-bit boolean a is true, else c."""
        return self.alu('b16csel', a, b, c, bits=bits, components=components, flags=flags)

    def b2b1(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From boolean to 1-bit boolean."""
        return self.alu('b2b1', a, bits=bits, components=components, flags=flags)

    def b2b16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From boolean to 16-bit boolean."""
        return self.alu('b2b16', a, bits=bits, components=components, flags=flags)

    def b2b32(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From boolean to 32-bit boolean."""
        return self.alu('b2b32', a, bits=bits, components=components, flags=flags)

    def b2b8(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From boolean to 8-bit boolean."""
        return self.alu('b2b8', a, bits=bits, components=components, flags=flags)

    def b2f16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From boolean to 16-bit float: 1.0 or 0.0."""
        return self.alu('b2f16', a, bits=bits, components=components, flags=flags)

    def b2f32(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From boolean to 32-bit float: 1.0 or 0.0."""
        return self.alu('b2f32', a, bits=bits, components=components, flags=flags)

    def b2f64(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From boolean to 64-bit float: 1.0 or 0.0."""
        return self.alu('b2f64', a, bits=bits, components=components, flags=flags)

    def b2i1(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From boolean to 1-bit signed integer: 1 or 0."""
        return self.alu('b2i1', a, bits=bits, components=components, flags=flags)

    def b2i16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From boolean to 16-bit signed integer: 1 or 0."""
        return self.alu('b2i16', a, bits=bits, components=components, flags=flags)

    def b2i32(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From boolean to 32-bit signed integer: 1 or 0."""
        return self.alu('b2i32', a, bits=bits, components=components, flags=flags)

    def b2i64(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From boolean to 64-bit signed integer: 1 or 0."""
        return self.alu('b2i64', a, bits=bits, components=components, flags=flags)

    def b2i8(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From boolean to 8-bit signed integer: 1 or 0."""
        return self.alu('b2i8', a, bits=bits, components=components, flags=flags)

    def b32all_fequal16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 16 pairs of floats are equal: 32 ones or zeros."""
        return self.alu('b32all_fequal16', a, b, bits=bits, components=components, flags=flags)

    def b32all_fequal2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 2 pairs of floats are equal: 32 ones or zeros."""
        return self.alu('b32all_fequal2', a, b, bits=bits, components=components, flags=flags)

    def b32all_fequal3(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 3 pairs of floats are equal: 32 ones or zeros."""
        return self.alu('b32all_fequal3', a, b, bits=bits, components=components, flags=flags)

    def b32all_fequal4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 4 pairs of floats are equal: 32 ones or zeros."""
        return self.alu('b32all_fequal4', a, b, bits=bits, components=components, flags=flags)

    def b32all_fequal5(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 5 pairs of floats are equal: 32 ones or zeros."""
        return self.alu('b32all_fequal5', a, b, bits=bits, components=components, flags=flags)

    def b32all_fequal8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 8 pairs of floats are equal: 32 ones or zeros."""
        return self.alu('b32all_fequal8', a, b, bits=bits, components=components, flags=flags)

    def b32all_iequal16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 16 pairs of integers are equal: 32 ones or zeros."""
        return self.alu('b32all_iequal16', a, b, bits=bits, components=components, flags=flags)

    def b32all_iequal2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 2 pairs of integers are equal: 32 ones or zeros."""
        return self.alu('b32all_iequal2', a, b, bits=bits, components=components, flags=flags)

    def b32all_iequal3(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 3 pairs of integers are equal: 32 ones or zeros."""
        return self.alu('b32all_iequal3', a, b, bits=bits, components=components, flags=flags)

    def b32all_iequal4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 4 pairs of integers are equal: 32 ones or zeros."""
        return self.alu('b32all_iequal4', a, b, bits=bits, components=components, flags=flags)

    def b32all_iequal5(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 5 pairs of integers are equal: 32 ones or zeros."""
        return self.alu('b32all_iequal5', a, b, bits=bits, components=components, flags=flags)

    def b32all_iequal8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 8 pairs of integers are equal: 32 ones or zeros."""
        return self.alu('b32all_iequal8', a, b, bits=bits, components=components, flags=flags)

    def b32any_fnequal16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 16 pairs of floats differ: 32 ones or zeros."""
        return self.alu('b32any_fnequal16', a, b, bits=bits, components=components, flags=flags)

    def b32any_fnequal2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 2 pairs of floats differ: 32 ones or zeros."""
        return self.alu('b32any_fnequal2', a, b, bits=bits, components=components, flags=flags)

    def b32any_fnequal3(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 3 pairs of floats differ: 32 ones or zeros."""
        return self.alu('b32any_fnequal3', a, b, bits=bits, components=components, flags=flags)

    def b32any_fnequal4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 4 pairs of floats differ: 32 ones or zeros."""
        return self.alu('b32any_fnequal4', a, b, bits=bits, components=components, flags=flags)

    def b32any_fnequal5(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 5 pairs of floats differ: 32 ones or zeros."""
        return self.alu('b32any_fnequal5', a, b, bits=bits, components=components, flags=flags)

    def b32any_fnequal8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 8 pairs of floats differ: 32 ones or zeros."""
        return self.alu('b32any_fnequal8', a, b, bits=bits, components=components, flags=flags)

    def b32any_inequal16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 16 pairs of integers differ: 32 ones or zeros."""
        return self.alu('b32any_inequal16', a, b, bits=bits, components=components, flags=flags)

    def b32any_inequal2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 2 pairs of integers differ: 32 ones or zeros."""
        return self.alu('b32any_inequal2', a, b, bits=bits, components=components, flags=flags)

    def b32any_inequal3(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 3 pairs of integers differ: 32 ones or zeros."""
        return self.alu('b32any_inequal3', a, b, bits=bits, components=components, flags=flags)

    def b32any_inequal4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 4 pairs of integers differ: 32 ones or zeros."""
        return self.alu('b32any_inequal4', a, b, bits=bits, components=components, flags=flags)

    def b32any_inequal5(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 5 pairs of integers differ: 32 ones or zeros."""
        return self.alu('b32any_inequal5', a, b, bits=bits, components=components, flags=flags)

    def b32any_inequal8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 8 pairs of integers differ: 32 ones or zeros."""
        return self.alu('b32any_inequal8', a, b, bits=bits, components=components, flags=flags)

    def b32csel(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """b if the 32-bit boolean a is true, else c."""
        return self.alu('b32csel', a, b, c, bits=bits, components=components, flags=flags)

    def b32fcsel_mdg(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali Midgard: b32fcsel."""
        return self.alu('b32fcsel_mdg', a, b, c, bits=bits, components=components, flags=flags)

    def b8all_fequal16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 16 pairs of floats are equal: 8 ones or zeros."""
        return self.alu('b8all_fequal16', a, b, bits=bits, components=components, flags=flags)

    def b8all_fequal2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 2 pairs of floats are equal: 8 ones or zeros."""
        return self.alu('b8all_fequal2', a, b, bits=bits, components=components, flags=flags)

    def b8all_fequal3(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 3 pairs of floats are equal: 8 ones or zeros."""
        return self.alu('b8all_fequal3', a, b, bits=bits, components=components, flags=flags)

    def b8all_fequal4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 4 pairs of floats are equal: 8 ones or zeros."""
        return self.alu('b8all_fequal4', a, b, bits=bits, components=components, flags=flags)

    def b8all_fequal5(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 5 pairs of floats are equal: 8 ones or zeros."""
        return self.alu('b8all_fequal5', a, b, bits=bits, components=components, flags=flags)

    def b8all_fequal8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 8 pairs of floats are equal: 8 ones or zeros."""
        return self.alu('b8all_fequal8', a, b, bits=bits, components=components, flags=flags)

    def b8all_iequal16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 16 pairs of integers are equal: 8 ones or zeros."""
        return self.alu('b8all_iequal16', a, b, bits=bits, components=components, flags=flags)

    def b8all_iequal2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 2 pairs of integers are equal: 8 ones or zeros."""
        return self.alu('b8all_iequal2', a, b, bits=bits, components=components, flags=flags)

    def b8all_iequal3(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 3 pairs of integers are equal: 8 ones or zeros."""
        return self.alu('b8all_iequal3', a, b, bits=bits, components=components, flags=flags)

    def b8all_iequal4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 4 pairs of integers are equal: 8 ones or zeros."""
        return self.alu('b8all_iequal4', a, b, bits=bits, components=components, flags=flags)

    def b8all_iequal5(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 5 pairs of integers are equal: 8 ones or zeros."""
        return self.alu('b8all_iequal5', a, b, bits=bits, components=components, flags=flags)

    def b8all_iequal8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 8 pairs of integers are equal: 8 ones or zeros."""
        return self.alu('b8all_iequal8', a, b, bits=bits, components=components, flags=flags)

    def b8any_fnequal16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 16 pairs of floats differ: 8 ones or zeros."""
        return self.alu('b8any_fnequal16', a, b, bits=bits, components=components, flags=flags)

    def b8any_fnequal2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 2 pairs of floats differ: 8 ones or zeros."""
        return self.alu('b8any_fnequal2', a, b, bits=bits, components=components, flags=flags)

    def b8any_fnequal3(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 3 pairs of floats differ: 8 ones or zeros."""
        return self.alu('b8any_fnequal3', a, b, bits=bits, components=components, flags=flags)

    def b8any_fnequal4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 4 pairs of floats differ: 8 ones or zeros."""
        return self.alu('b8any_fnequal4', a, b, bits=bits, components=components, flags=flags)

    def b8any_fnequal5(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 5 pairs of floats differ: 8 ones or zeros."""
        return self.alu('b8any_fnequal5', a, b, bits=bits, components=components, flags=flags)

    def b8any_fnequal8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 8 pairs of floats differ: 8 ones or zeros."""
        return self.alu('b8any_fnequal8', a, b, bits=bits, components=components, flags=flags)

    def b8any_inequal16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 16 pairs of integers differ: 8 ones or zeros."""
        return self.alu('b8any_inequal16', a, b, bits=bits, components=components, flags=flags)

    def b8any_inequal2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 2 pairs of integers differ: 8 ones or zeros."""
        return self.alu('b8any_inequal2', a, b, bits=bits, components=components, flags=flags)

    def b8any_inequal3(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 3 pairs of integers differ: 8 ones or zeros."""
        return self.alu('b8any_inequal3', a, b, bits=bits, components=components, flags=flags)

    def b8any_inequal4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 4 pairs of integers differ: 8 ones or zeros."""
        return self.alu('b8any_inequal4', a, b, bits=bits, components=components, flags=flags)

    def b8any_inequal5(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 5 pairs of integers differ: 8 ones or zeros."""
        return self.alu('b8any_inequal5', a, b, bits=bits, components=components, flags=flags)

    def b8any_inequal8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 8 pairs of integers differ: 8 ones or zeros."""
        return self.alu('b8any_inequal8', a, b, bits=bits, components=components, flags=flags)

    def b8csel(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """b if the 8-bit boolean a is true, else c."""
        return self.alu('b8csel', a, b, c, bits=bits, components=components, flags=flags)

    def ball2(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all of 2 are true."""
        return self.alu('ball2', a, bits=bits, components=components, flags=flags)

    def ball3(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all of 3 are true."""
        return self.alu('ball3', a, bits=bits, components=components, flags=flags)

    def ball4(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all of 4 are true."""
        return self.alu('ball4', a, bits=bits, components=components, flags=flags)

    def ball_fequal16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 16 pairs of floats are equal."""
        return self.alu('ball_fequal16', a, b, bits=bits, components=components, flags=flags)

    def ball_fequal2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 2 pairs of floats are equal."""
        return self.alu('ball_fequal2', a, b, bits=bits, components=components, flags=flags)

    def ball_fequal3(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 3 pairs of floats are equal."""
        return self.alu('ball_fequal3', a, b, bits=bits, components=components, flags=flags)

    def ball_fequal4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 4 pairs of floats are equal."""
        return self.alu('ball_fequal4', a, b, bits=bits, components=components, flags=flags)

    def ball_fequal5(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 5 pairs of floats are equal."""
        return self.alu('ball_fequal5', a, b, bits=bits, components=components, flags=flags)

    def ball_fequal8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 8 pairs of floats are equal."""
        return self.alu('ball_fequal8', a, b, bits=bits, components=components, flags=flags)

    def ball_iequal16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 16 pairs of integers are equal."""
        return self.alu('ball_iequal16', a, b, bits=bits, components=components, flags=flags)

    def ball_iequal2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 2 pairs of integers are equal."""
        return self.alu('ball_iequal2', a, b, bits=bits, components=components, flags=flags)

    def ball_iequal3(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 3 pairs of integers are equal."""
        return self.alu('ball_iequal3', a, b, bits=bits, components=components, flags=flags)

    def ball_iequal4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 4 pairs of integers are equal."""
        return self.alu('ball_iequal4', a, b, bits=bits, components=components, flags=flags)

    def ball_iequal5(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 5 pairs of integers are equal."""
        return self.alu('ball_iequal5', a, b, bits=bits, components=components, flags=flags)

    def ball_iequal8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether all 8 pairs of integers are equal."""
        return self.alu('ball_iequal8', a, b, bits=bits, components=components, flags=flags)

    def bany2(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 2 are true."""
        return self.alu('bany2', a, bits=bits, components=components, flags=flags)

    def bany3(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 3 are true."""
        return self.alu('bany3', a, bits=bits, components=components, flags=flags)

    def bany4(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 4 are true."""
        return self.alu('bany4', a, bits=bits, components=components, flags=flags)

    def bany_fnequal16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 16 pairs of floats differ."""
        return self.alu('bany_fnequal16', a, b, bits=bits, components=components, flags=flags)

    def bany_fnequal2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 2 pairs of floats differ."""
        return self.alu('bany_fnequal2', a, b, bits=bits, components=components, flags=flags)

    def bany_fnequal3(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 3 pairs of floats differ."""
        return self.alu('bany_fnequal3', a, b, bits=bits, components=components, flags=flags)

    def bany_fnequal4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 4 pairs of floats differ."""
        return self.alu('bany_fnequal4', a, b, bits=bits, components=components, flags=flags)

    def bany_fnequal5(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 5 pairs of floats differ."""
        return self.alu('bany_fnequal5', a, b, bits=bits, components=components, flags=flags)

    def bany_fnequal8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 8 pairs of floats differ."""
        return self.alu('bany_fnequal8', a, b, bits=bits, components=components, flags=flags)

    def bany_inequal16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 16 pairs of integers differ."""
        return self.alu('bany_inequal16', a, b, bits=bits, components=components, flags=flags)

    def bany_inequal2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 2 pairs of integers differ."""
        return self.alu('bany_inequal2', a, b, bits=bits, components=components, flags=flags)

    def bany_inequal3(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 3 pairs of integers differ."""
        return self.alu('bany_inequal3', a, b, bits=bits, components=components, flags=flags)

    def bany_inequal4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 4 pairs of integers differ."""
        return self.alu('bany_inequal4', a, b, bits=bits, components=components, flags=flags)

    def bany_inequal5(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 5 pairs of integers differ."""
        return self.alu('bany_inequal5', a, b, bits=bits, components=components, flags=flags)

    def bany_inequal8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether any of 8 pairs of integers differ."""
        return self.alu('bany_inequal8', a, b, bits=bits, components=components, flags=flags)

    def bcsel(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """b if the 1-bit boolean a is true, else c."""
        return self.alu('bcsel', a, b, c, bits=bits, components=components, flags=flags)

    def bcsel_pan(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: bcsel."""
        return self.alu('bcsel_pan', a, b, c, bits=bits, components=components, flags=flags)

    def bf2f(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Widens a bfloat16."""
        return self.alu('bf2f', a, bits=bits, components=components, flags=flags)

    def bfdot16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The bfloat16 dot product of two 16-vectors."""
        return self.alu('bfdot16', a, b, bits=bits, components=components, flags=flags)

    def bfdot2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The bfloat16 dot product of two 2-vectors."""
        return self.alu('bfdot2', a, b, bits=bits, components=components, flags=flags)

    def bfdot2_bfadd(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """bfdot2 plus a bfloat16."""
        return self.alu('bfdot2_bfadd', a, b, c, bits=bits, components=components, flags=flags)

    def bfdot2_fadd(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """bfdot2 plus a 32-bit float."""
        return self.alu('bfdot2_fadd', a, b, c, bits=bits, components=components, flags=flags)

    def bfdot3(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The bfloat16 dot product of two 3-vectors."""
        return self.alu('bfdot3', a, b, bits=bits, components=components, flags=flags)

    def bfdot4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The bfloat16 dot product of two 4-vectors."""
        return self.alu('bfdot4', a, b, bits=bits, components=components, flags=flags)

    def bfdot5(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The bfloat16 dot product of two 5-vectors."""
        return self.alu('bfdot5', a, b, bits=bits, components=components, flags=flags)

    def bfdot8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The bfloat16 dot product of two 8-vectors."""
        return self.alu('bfdot8', a, b, bits=bits, components=components, flags=flags)

    def bffma(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a * b + c in bfloat16, fused."""
        return self.alu('bffma', a, b, c, bits=bits, components=components, flags=flags)

    def bffma_mixed_intel(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Intel GPUs: bffma mixed."""
        return self.alu('bffma_mixed_intel', a, b, c, bits=bits, components=components, flags=flags)

    def bfi(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """c, with b moved into the bits that mask a selects."""
        return self.alu('bfi', a, b, c, bits=bits, components=components, flags=flags)

    def bfm(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """A run of a ones that starts at bit b, both modulo 32."""
        return self.alu('bfm', a, b, bits=bits, components=components, flags=flags)

    def bfmul(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a * b in bfloat16."""
        return self.alu('bfmul', a, b, bits=bits, components=components, flags=flags)

    def bfmul_mixed_intel(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Intel GPUs: bfmul mixed."""
        return self.alu('bfmul_mixed_intel', a, b, bits=bits, components=components, flags=flags)

    def bit_count(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The number of set bits."""
        return self.alu('bit_count', a, bits=bits, components=components, flags=flags)

    def bitfield_insert(self, a: Input, b: Input, c: Input, d: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a, with b written into the field at offset c with width d."""
        return self.alu('bitfield_insert', a, b, c, d, bits=bits, components=components, flags=flags)

    def bitfield_insert_etna(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Vivante GPUs: bitfield insert."""
        return self.alu('bitfield_insert_etna', a, b, c, bits=bits, components=components, flags=flags)

    def bitfield_reverse(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The bits in reverse order."""
        return self.alu('bitfield_reverse', a, bits=bits, components=components, flags=flags)

    def bitfield_select(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Bits of b where a is set, and of c elsewhere."""
        return self.alu('bitfield_select', a, b, c, bits=bits, components=components, flags=flags)

    def bitnz(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether bit b of a is 1, b taken modulo the size."""
        return self.alu('bitnz', a, b, bits=bits, components=components, flags=flags)

    def bitnz16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether bit b of a is 1, b taken modulo the size: 16 ones or zeros."""
        return self.alu('bitnz16', a, b, bits=bits, components=components, flags=flags)

    def bitnz32(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether bit b of a is 1, b taken modulo the size: 32 ones or zeros."""
        return self.alu('bitnz32', a, b, bits=bits, components=components, flags=flags)

    def bitnz8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether bit b of a is 1, b taken modulo the size: 8 ones or zeros."""
        return self.alu('bitnz8', a, b, bits=bits, components=components, flags=flags)

    def bitz(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether bit b of a is 0, b taken modulo the size."""
        return self.alu('bitz', a, b, bits=bits, components=components, flags=flags)

    def bitz16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether bit b of a is 0, b taken modulo the size: 16 ones or zeros."""
        return self.alu('bitz16', a, b, bits=bits, components=components, flags=flags)

    def bitz32(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether bit b of a is 0, b taken modulo the size: 32 ones or zeros."""
        return self.alu('bitz32', a, b, bits=bits, components=components, flags=flags)

    def bitz8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether bit b of a is 0, b taken modulo the size: 8 ones or zeros."""
        return self.alu('bitz8', a, b, bits=bits, components=components, flags=flags)

    def bounds_agx(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Apple GPUs: bounds."""
        return self.alu('bounds_agx', a, b, c, bits=bits, components=components, flags=flags)

    def byte_perm_amd(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to AMD GPUs: byte perm."""
        return self.alu('byte_perm_amd', a, b, c, bits=bits, components=components, flags=flags)

    def cube_amd(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to AMD GPUs: cube."""
        return self.alu('cube_amd', a, bits=bits, components=components, flags=flags)

    def e4m3fn2f(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Widens an e4m3fn float."""
        return self.alu('e4m3fn2f', a, bits=bits, components=components, flags=flags)

    def e4m3fn_dot4_fadd(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Adds c to the dot product of four packed e4m3fn floats."""
        return self.alu('e4m3fn_dot4_fadd', a, b, c, bits=bits, components=components, flags=flags)

    def e4m3fn_e5m2_dot4_fadd(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Adds c to the dot product of four packed e4m3fn by e5m2 floats."""
        return self.alu('e4m3fn_e5m2_dot4_fadd', a, b, c, bits=bits, components=components, flags=flags)

    def e5m22f(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Widens an e5m2 float."""
        return self.alu('e5m22f', a, bits=bits, components=components, flags=flags)

    def e5m2_dot4_fadd(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Adds c to the dot product of four packed e5m2 floats."""
        return self.alu('e5m2_dot4_fadd', a, b, c, bits=bits, components=components, flags=flags)

    def extr_agx(self, a: Input, b: Input, c: Input, d: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Apple GPUs: extr."""
        return self.alu('extr_agx', a, b, c, d, bits=bits, components=components, flags=flags)

    def extract_i16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The b-th 16-bit word of a, sign-extended."""
        return self.alu('extract_i16', a, b, bits=bits, components=components, flags=flags)

    def extract_i8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The b-th byte of a, sign-extended."""
        return self.alu('extract_i8', a, b, bits=bits, components=components, flags=flags)

    def extract_u16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The b-th 16-bit word of a, zero-extended."""
        return self.alu('extract_u16', a, b, bits=bits, components=components, flags=flags)

    def extract_u8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The b-th byte of a, zero-extended."""
        return self.alu('extract_u8', a, b, bits=bits, components=components, flags=flags)

    def f16dot2_fadd(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Adds c to the dot product of two pairs of halves."""
        return self.alu('f16dot2_fadd', a, b, c, bits=bits, components=components, flags=flags)

    def f2bf(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Rounds to a bfloat16."""
        return self.alu('f2bf', a, bits=bits, components=components, flags=flags)

    def f2e4m3fn(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Rounds to an e4m3fn float."""
        return self.alu('f2e4m3fn', a, bits=bits, components=components, flags=flags)

    def f2e4m3fn_sat(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Rounds to an e4m3fn float, saturating."""
        return self.alu('f2e4m3fn_sat', a, bits=bits, components=components, flags=flags)

    def f2e4m3fn_satfn(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Rounds to an e4m3fn float, saturating only finite values."""
        return self.alu('f2e4m3fn_satfn', a, bits=bits, components=components, flags=flags)

    def f2e5m2(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Rounds to an e5m2 float."""
        return self.alu('f2e5m2', a, bits=bits, components=components, flags=flags)

    def f2e5m2_sat(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Rounds to an e5m2 float, saturating."""
        return self.alu('f2e5m2_sat', a, bits=bits, components=components, flags=flags)

    def f2f16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 16-bit float."""
        return self.alu('f2f16', a, bits=bits, components=components, flags=flags)

    def f2f16_rd(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 16-bit float, rounding down."""
        return self.alu('f2f16_rd', a, bits=bits, components=components, flags=flags)

    def f2f16_rtne(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 16-bit float, rounding to nearest even."""
        return self.alu('f2f16_rtne', a, bits=bits, components=components, flags=flags)

    def f2f16_rtz(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 16-bit float, rounding toward zero."""
        return self.alu('f2f16_rtz', a, bits=bits, components=components, flags=flags)

    def f2f16_ru(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 16-bit float, rounding up."""
        return self.alu('f2f16_ru', a, bits=bits, components=components, flags=flags)

    def f2f32(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 32-bit float."""
        return self.alu('f2f32', a, bits=bits, components=components, flags=flags)

    def f2f64(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 64-bit float."""
        return self.alu('f2f64', a, bits=bits, components=components, flags=flags)

    def f2fmp(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """As f2f16, but may be skipped if the result is only widened again."""
        return self.alu('f2fmp', a, bits=bits, components=components, flags=flags)

    def f2i1(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 1-bit signed integer, rounding toward zero."""
        return self.alu('f2i1', a, bits=bits, components=components, flags=flags)

    def f2i16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 16-bit signed integer, rounding toward zero."""
        return self.alu('f2i16', a, bits=bits, components=components, flags=flags)

    def f2i16_sat(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 16-bit signed integer, saturating; NaN gives 0."""
        return self.alu('f2i16_sat', a, bits=bits, components=components, flags=flags)

    def f2i32(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 32-bit signed integer, rounding toward zero."""
        return self.alu('f2i32', a, bits=bits, components=components, flags=flags)

    def f2i32_rtne(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 32-bit signed integer, rounding to nearest even."""
        return self.alu('f2i32_rtne', a, bits=bits, components=components, flags=flags)

    def f2i32_sat(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 32-bit signed integer, saturating; NaN gives 0."""
        return self.alu('f2i32_sat', a, bits=bits, components=components, flags=flags)

    def f2i64(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 64-bit signed integer, rounding toward zero."""
        return self.alu('f2i64', a, bits=bits, components=components, flags=flags)

    def f2i8(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 8-bit signed integer, rounding toward zero."""
        return self.alu('f2i8', a, bits=bits, components=components, flags=flags)

    def f2i8_sat(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 8-bit signed integer, saturating; NaN gives 0."""
        return self.alu('f2i8_sat', a, bits=bits, components=components, flags=flags)

    def f2imp(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """As f2i16, but may be skipped if the result is only widened again."""
        return self.alu('f2imp', a, bits=bits, components=components, flags=flags)

    def f2snorm_16_v3d(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Broadcom V3D: f2snorm 16."""
        return self.alu('f2snorm_16_v3d', a, bits=bits, components=components, flags=flags)

    def f2u1(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 1-bit unsigned integer, rounding toward zero."""
        return self.alu('f2u1', a, bits=bits, components=components, flags=flags)

    def f2u16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 16-bit unsigned integer, rounding toward zero."""
        return self.alu('f2u16', a, bits=bits, components=components, flags=flags)

    def f2u16_sat(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 16-bit unsigned integer, saturating; NaN gives 0."""
        return self.alu('f2u16_sat', a, bits=bits, components=components, flags=flags)

    def f2u32(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 32-bit unsigned integer, rounding toward zero."""
        return self.alu('f2u32', a, bits=bits, components=components, flags=flags)

    def f2u32_rtne(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 32-bit unsigned integer, rounding to nearest even."""
        return self.alu('f2u32_rtne', a, bits=bits, components=components, flags=flags)

    def f2u32_sat(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 32-bit unsigned integer, saturating; NaN gives 0."""
        return self.alu('f2u32_sat', a, bits=bits, components=components, flags=flags)

    def f2u64(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 64-bit unsigned integer, rounding toward zero."""
        return self.alu('f2u64', a, bits=bits, components=components, flags=flags)

    def f2u8(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 8-bit unsigned integer, rounding toward zero."""
        return self.alu('f2u8', a, bits=bits, components=components, flags=flags)

    def f2u8_sat(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From float to 8-bit unsigned integer, saturating; NaN gives 0."""
        return self.alu('f2u8_sat', a, bits=bits, components=components, flags=flags)

    def f2ump(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """As f2u16, but may be skipped if the result is only widened again."""
        return self.alu('f2ump', a, bits=bits, components=components, flags=flags)

    def f2unorm_16_v3d(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Broadcom V3D: f2unorm 16."""
        return self.alu('f2unorm_16_v3d', a, bits=bits, components=components, flags=flags)

    def fabs(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Clears the sign."""
        return self.alu('fabs', a, bits=bits, components=components, flags=flags)

    def fadd(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a + b."""
        return self.alu('fadd', a, b, bits=bits, components=components, flags=flags)

    def fall2(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if all of 2 are not zero, else 0.0."""
        return self.alu('fall2', a, bits=bits, components=components, flags=flags)

    def fall3(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if all of 3 are not zero, else 0.0."""
        return self.alu('fall3', a, bits=bits, components=components, flags=flags)

    def fall4(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if all of 4 are not zero, else 0.0."""
        return self.alu('fall4', a, bits=bits, components=components, flags=flags)

    def fall_equal16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if all 16 pairs are equal, else 0.0."""
        return self.alu('fall_equal16', a, b, bits=bits, components=components, flags=flags)

    def fall_equal2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if all 2 pairs are equal, else 0.0."""
        return self.alu('fall_equal2', a, b, bits=bits, components=components, flags=flags)

    def fall_equal3(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if all 3 pairs are equal, else 0.0."""
        return self.alu('fall_equal3', a, b, bits=bits, components=components, flags=flags)

    def fall_equal4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if all 4 pairs are equal, else 0.0."""
        return self.alu('fall_equal4', a, b, bits=bits, components=components, flags=flags)

    def fall_equal5(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if all 5 pairs are equal, else 0.0."""
        return self.alu('fall_equal5', a, b, bits=bits, components=components, flags=flags)

    def fall_equal8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if all 8 pairs are equal, else 0.0."""
        return self.alu('fall_equal8', a, b, bits=bits, components=components, flags=flags)

    def fand(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if both are not zero, else 0.0."""
        return self.alu('fand', a, b, bits=bits, components=components, flags=flags)

    def fany2(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if any of 2 are not zero, else 0.0."""
        return self.alu('fany2', a, bits=bits, components=components, flags=flags)

    def fany3(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if any of 3 are not zero, else 0.0."""
        return self.alu('fany3', a, bits=bits, components=components, flags=flags)

    def fany4(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if any of 4 are not zero, else 0.0."""
        return self.alu('fany4', a, bits=bits, components=components, flags=flags)

    def fany_nequal16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if any of 16 pairs differ, else 0.0."""
        return self.alu('fany_nequal16', a, b, bits=bits, components=components, flags=flags)

    def fany_nequal2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if any of 2 pairs differ, else 0.0."""
        return self.alu('fany_nequal2', a, b, bits=bits, components=components, flags=flags)

    def fany_nequal3(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if any of 3 pairs differ, else 0.0."""
        return self.alu('fany_nequal3', a, b, bits=bits, components=components, flags=flags)

    def fany_nequal4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if any of 4 pairs differ, else 0.0."""
        return self.alu('fany_nequal4', a, b, bits=bits, components=components, flags=flags)

    def fany_nequal5(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if any of 5 pairs differ, else 0.0."""
        return self.alu('fany_nequal5', a, b, bits=bits, components=components, flags=flags)

    def fany_nequal8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if any of 8 pairs differ, else 0.0."""
        return self.alu('fany_nequal8', a, b, bits=bits, components=components, flags=flags)

    def fcanonicalize(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The same number, flushed if the shader's mode flushes denormals."""
        return self.alu('fcanonicalize', a, bits=bits, components=components, flags=flags)

    def fceil(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Rounds up to a whole number."""
        return self.alu('fceil', a, bits=bits, components=components, flags=flags)

    def fclamp_pos(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Replaces a negative number or NaN with 0."""
        return self.alu('fclamp_pos', a, bits=bits, components=components, flags=flags)

    def fclamp_pos_mali(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: fclamp pos."""
        return self.alu('fclamp_pos_mali', a, bits=bits, components=components, flags=flags)

    def fcopysign_pco(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Imagination PowerVR: fcopysign."""
        return self.alu('fcopysign_pco', a, b, bits=bits, components=components, flags=flags)

    def fcos(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The cosine of an angle in radians."""
        return self.alu('fcos', a, bits=bits, components=components, flags=flags)

    def fcos_amd(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to AMD GPUs: fcos."""
        return self.alu('fcos_amd', a, bits=bits, components=components, flags=flags)

    def fcos_mdg(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali Midgard: fcos."""
        return self.alu('fcos_mdg', a, bits=bits, components=components, flags=flags)

    def fcos_normalized_2_pi(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The cosine of an angle in whole turns."""
        return self.alu('fcos_normalized_2_pi', a, bits=bits, components=components, flags=flags)

    def fcsel(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """b if the float a is not zero, else c."""
        return self.alu('fcsel', a, b, c, bits=bits, components=components, flags=flags)

    def fcsel_ge(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """b if the float a is at least zero, else c."""
        return self.alu('fcsel_ge', a, b, c, bits=bits, components=components, flags=flags)

    def fcsel_gt(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """b if the float a is above zero, else c."""
        return self.alu('fcsel_gt', a, b, c, bits=bits, components=components, flags=flags)

    def fddx(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The rate of change along screen x; now @ddx."""
        return self.alu('fddx', a, bits=bits, components=components, flags=flags)

    def fddx_coarse(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The rate of change along screen x; now @ddx_coarse."""
        return self.alu('fddx_coarse', a, bits=bits, components=components, flags=flags)

    def fddx_fine(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The rate of change along screen x; now @ddx_fine."""
        return self.alu('fddx_fine', a, bits=bits, components=components, flags=flags)

    def fddx_must_abs_mali(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: fddx must abs."""
        return self.alu('fddx_must_abs_mali', a, bits=bits, components=components, flags=flags)

    def fddy(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The rate of change along screen y; now @ddy."""
        return self.alu('fddy', a, bits=bits, components=components, flags=flags)

    def fddy_coarse(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The rate of change along screen y; now @ddy_coarse."""
        return self.alu('fddy_coarse', a, bits=bits, components=components, flags=flags)

    def fddy_fine(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The rate of change along screen y; now @ddy_fine."""
        return self.alu('fddy_fine', a, bits=bits, components=components, flags=flags)

    def fddy_must_abs_mali(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: fddy must abs."""
        return self.alu('fddy_must_abs_mali', a, bits=bits, components=components, flags=flags)

    def fdiv(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a / b."""
        return self.alu('fdiv', a, b, bits=bits, components=components, flags=flags)

    def fdot16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The dot product of two 16-vectors."""
        return self.alu('fdot16', a, b, bits=bits, components=components, flags=flags)

    def fdot16_replicated(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The dot product of two 16-vectors, in every component."""
        return self.alu('fdot16_replicated', a, b, bits=bits, components=components, flags=flags)

    def fdot2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The dot product of two 2-vectors."""
        return self.alu('fdot2', a, b, bits=bits, components=components, flags=flags)

    def fdot2_replicated(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The dot product of two 2-vectors, in every component."""
        return self.alu('fdot2_replicated', a, b, bits=bits, components=components, flags=flags)

    def fdot3(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The dot product of two 3-vectors."""
        return self.alu('fdot3', a, b, bits=bits, components=components, flags=flags)

    def fdot3_replicated(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The dot product of two 3-vectors, in every component."""
        return self.alu('fdot3_replicated', a, b, bits=bits, components=components, flags=flags)

    def fdot4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The dot product of two 4-vectors."""
        return self.alu('fdot4', a, b, bits=bits, components=components, flags=flags)

    def fdot4_replicated(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The dot product of two 4-vectors, in every component."""
        return self.alu('fdot4_replicated', a, b, bits=bits, components=components, flags=flags)

    def fdot5(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The dot product of two 5-vectors."""
        return self.alu('fdot5', a, b, bits=bits, components=components, flags=flags)

    def fdot5_replicated(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The dot product of two 5-vectors, in every component."""
        return self.alu('fdot5_replicated', a, b, bits=bits, components=components, flags=flags)

    def fdot8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The dot product of two 8-vectors."""
        return self.alu('fdot8', a, b, bits=bits, components=components, flags=flags)

    def fdot8_replicated(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The dot product of two 8-vectors, in every component."""
        return self.alu('fdot8_replicated', a, b, bits=bits, components=components, flags=flags)

    def fdph(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """dot(a, b.xyz) + b.w."""
        return self.alu('fdph', a, b, bits=bits, components=components, flags=flags)

    def fdph_replicated(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """dot(a, b.xyz) + b.w, in every component."""
        return self.alu('fdph_replicated', a, b, bits=bits, components=components, flags=flags)

    def feq(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a == b."""
        return self.alu('feq', a, b, bits=bits, components=components, flags=flags)

    def feq16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a == b: 16 ones or zeros."""
        return self.alu('feq16', a, b, bits=bits, components=components, flags=flags)

    def feq32(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a == b: 32 ones or zeros."""
        return self.alu('feq32', a, b, bits=bits, components=components, flags=flags)

    def feq8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a == b: 8 ones or zeros."""
        return self.alu('feq8', a, b, bits=bits, components=components, flags=flags)

    def feq_pan(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: feq."""
        return self.alu('feq_pan', a, b, bits=bits, components=components, flags=flags)

    def fequ(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a == b, or either is NaN."""
        return self.alu('fequ', a, b, bits=bits, components=components, flags=flags)

    def fequ16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a == b, or either is NaN: 16 ones or zeros."""
        return self.alu('fequ16', a, b, bits=bits, components=components, flags=flags)

    def fequ32(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a == b, or either is NaN: 32 ones or zeros."""
        return self.alu('fequ32', a, b, bits=bits, components=components, flags=flags)

    def fequ8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a == b, or either is NaN: 8 ones or zeros."""
        return self.alu('fequ8', a, b, bits=bits, components=components, flags=flags)

    def fequ_pan(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: fequ."""
        return self.alu('fequ_pan', a, b, bits=bits, components=components, flags=flags)

    def fexp2(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """2**a, in at most single precision."""
        return self.alu('fexp2', a, bits=bits, components=components, flags=flags)

    def ffloor(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Rounds down to a whole number."""
        return self.alu('ffloor', a, bits=bits, components=components, flags=flags)

    def ffma(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a * b + c, rounded once."""
        return self.alu('ffma', a, b, c, bits=bits, components=components, flags=flags)

    def ffma_weak(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a * b + c, fused or not as the driver likes."""
        return self.alu('ffma_weak', a, b, c, bits=bits, components=components, flags=flags)

    def ffmaz(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """As ffma, but a zero factor makes the product +0."""
        return self.alu('ffmaz', a, b, c, bits=bits, components=components, flags=flags)

    def ffract(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a - floor(a)."""
        return self.alu('ffract', a, bits=bits, components=components, flags=flags)

    def fge(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a >= b."""
        return self.alu('fge', a, b, bits=bits, components=components, flags=flags)

    def fge16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a >= b: 16 ones or zeros."""
        return self.alu('fge16', a, b, bits=bits, components=components, flags=flags)

    def fge32(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a >= b: 32 ones or zeros."""
        return self.alu('fge32', a, b, bits=bits, components=components, flags=flags)

    def fge8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a >= b: 8 ones or zeros."""
        return self.alu('fge8', a, b, bits=bits, components=components, flags=flags)

    def fge_pan(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: fge."""
        return self.alu('fge_pan', a, b, bits=bits, components=components, flags=flags)

    def fgeu(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a >= b, or either is NaN."""
        return self.alu('fgeu', a, b, bits=bits, components=components, flags=flags)

    def fgeu16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a >= b, or either is NaN: 16 ones or zeros."""
        return self.alu('fgeu16', a, b, bits=bits, components=components, flags=flags)

    def fgeu32(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a >= b, or either is NaN: 32 ones or zeros."""
        return self.alu('fgeu32', a, b, bits=bits, components=components, flags=flags)

    def fgeu8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a >= b, or either is NaN: 8 ones or zeros."""
        return self.alu('fgeu8', a, b, bits=bits, components=components, flags=flags)

    def fgeu_pan(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: fgeu."""
        return self.alu('fgeu_pan', a, b, bits=bits, components=components, flags=flags)

    def find_lsb(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The position of the lowest set bit, or -1."""
        return self.alu('find_lsb', a, bits=bits, components=components, flags=flags)

    def fisfinite(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a is neither infinite nor NaN."""
        return self.alu('fisfinite', a, bits=bits, components=components, flags=flags)

    def fisfinite32(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a is neither infinite nor NaN: 32 ones or zeros."""
        return self.alu('fisfinite32', a, bits=bits, components=components, flags=flags)

    def fisnormal(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a is finite, and neither zero nor denormal."""
        return self.alu('fisnormal', a, bits=bits, components=components, flags=flags)

    def flog2(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The logarithm to base 2, in at most single precision."""
        return self.alu('flog2', a, bits=bits, components=components, flags=flags)

    def flrp(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Blends from a to b as c goes from 0 to 1."""
        return self.alu('flrp', a, b, c, bits=bits, components=components, flags=flags)

    def flt(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a < b."""
        return self.alu('flt', a, b, bits=bits, components=components, flags=flags)

    def flt16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a < b: 16 ones or zeros."""
        return self.alu('flt16', a, b, bits=bits, components=components, flags=flags)

    def flt32(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a < b: 32 ones or zeros."""
        return self.alu('flt32', a, b, bits=bits, components=components, flags=flags)

    def flt8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a < b: 8 ones or zeros."""
        return self.alu('flt8', a, b, bits=bits, components=components, flags=flags)

    def flt_pan(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: flt."""
        return self.alu('flt_pan', a, b, bits=bits, components=components, flags=flags)

    def fltu(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a < b, or either is NaN."""
        return self.alu('fltu', a, b, bits=bits, components=components, flags=flags)

    def fltu16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a < b, or either is NaN: 16 ones or zeros."""
        return self.alu('fltu16', a, b, bits=bits, components=components, flags=flags)

    def fltu32(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a < b, or either is NaN: 32 ones or zeros."""
        return self.alu('fltu32', a, b, bits=bits, components=components, flags=flags)

    def fltu8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a < b, or either is NaN: 8 ones or zeros."""
        return self.alu('fltu8', a, b, bits=bits, components=components, flags=flags)

    def fltu_pan(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: fltu."""
        return self.alu('fltu_pan', a, b, bits=bits, components=components, flags=flags)

    def fmad(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a * b + c, with the product rounded first."""
        return self.alu('fmad', a, b, c, bits=bits, components=components, flags=flags)

    def fmadz(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """As fmad, but a zero factor makes the product +0."""
        return self.alu('fmadz', a, b, c, bits=bits, components=components, flags=flags)

    def fmax(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The larger; a number beats NaN, and +0 is above -0."""
        return self.alu('fmax', a, b, bits=bits, components=components, flags=flags)

    def fmax3(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The greatest of three."""
        return self.alu('fmax3', a, b, c, bits=bits, components=components, flags=flags)

    def fmax_agx(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Apple GPUs: fmax."""
        return self.alu('fmax_agx', a, b, bits=bits, components=components, flags=flags)

    def fmed3(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The middle one of three."""
        return self.alu('fmed3', a, b, c, bits=bits, components=components, flags=flags)

    def fmin(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The smaller; a number beats NaN, and -0 is below +0."""
        return self.alu('fmin', a, b, bits=bits, components=components, flags=flags)

    def fmin3(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The least of three."""
        return self.alu('fmin3', a, b, c, bits=bits, components=components, flags=flags)

    def fmin_agx(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Apple GPUs: fmin."""
        return self.alu('fmin_agx', a, b, bits=bits, components=components, flags=flags)

    def fmod(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a - b * floor(a / b), which has the sign of b."""
        return self.alu('fmod', a, b, bits=bits, components=components, flags=flags)

    def fmul(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a * b."""
        return self.alu('fmul', a, b, bits=bits, components=components, flags=flags)

    def fmul_rtz(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a * b, rounded toward zero."""
        return self.alu('fmul_rtz', a, b, bits=bits, components=components, flags=flags)

    def fmulz(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a * b, but +0 if either is zero."""
        return self.alu('fmulz', a, b, bits=bits, components=components, flags=flags)

    def fneg(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Flips the sign."""
        return self.alu('fneg', a, bits=bits, components=components, flags=flags)

    def fneo(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a != b, and neither is NaN."""
        return self.alu('fneo', a, b, bits=bits, components=components, flags=flags)

    def fneo16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a != b, and neither is NaN: 16 ones or zeros."""
        return self.alu('fneo16', a, b, bits=bits, components=components, flags=flags)

    def fneo32(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a != b, and neither is NaN: 32 ones or zeros."""
        return self.alu('fneo32', a, b, bits=bits, components=components, flags=flags)

    def fneo8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a != b, and neither is NaN: 8 ones or zeros."""
        return self.alu('fneo8', a, b, bits=bits, components=components, flags=flags)

    def fneo_pan(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: fneo."""
        return self.alu('fneo_pan', a, b, bits=bits, components=components, flags=flags)

    def fneu(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a != b, or either is NaN."""
        return self.alu('fneu', a, b, bits=bits, components=components, flags=flags)

    def fneu16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a != b, or either is NaN: 16 ones or zeros."""
        return self.alu('fneu16', a, b, bits=bits, components=components, flags=flags)

    def fneu32(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a != b, or either is NaN: 32 ones or zeros."""
        return self.alu('fneu32', a, b, bits=bits, components=components, flags=flags)

    def fneu8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a != b, or either is NaN: 8 ones or zeros."""
        return self.alu('fneu8', a, b, bits=bits, components=components, flags=flags)

    def fneu_pan(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: fneu."""
        return self.alu('fneu_pan', a, b, bits=bits, components=components, flags=flags)

    def fnot(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if a is zero, else 0.0."""
        return self.alu('fnot', a, bits=bits, components=components, flags=flags)

    def for_(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if either is not zero, else 0.0."""
        return self.alu('for', a, b, bits=bits, components=components, flags=flags)

    def ford(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether neither is NaN."""
        return self.alu('ford', a, b, bits=bits, components=components, flags=flags)

    def ford16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether neither is NaN: 16 ones or zeros."""
        return self.alu('ford16', a, b, bits=bits, components=components, flags=flags)

    def ford32(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether neither is NaN: 32 ones or zeros."""
        return self.alu('ford32', a, b, bits=bits, components=components, flags=flags)

    def ford8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether neither is NaN: 8 ones or zeros."""
        return self.alu('ford8', a, b, bits=bits, components=components, flags=flags)

    def ford_pan(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: ford."""
        return self.alu('ford_pan', a, b, bits=bits, components=components, flags=flags)

    def fpow(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a**b."""
        return self.alu('fpow', a, b, bits=bits, components=components, flags=flags)

    def fquantize2f16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Rounds to what a half can hold, with its denormals flushed."""
        return self.alu('fquantize2f16', a, bits=bits, components=components, flags=flags)

    def frcp(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1 / a."""
        return self.alu('frcp', a, bits=bits, components=components, flags=flags)

    def frem(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a - b * trunc(a / b), which has the sign of a."""
        return self.alu('frem', a, b, bits=bits, components=components, flags=flags)

    def frexp_exp(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The power of two that goes with frexp_sig."""
        return self.alu('frexp_exp', a, bits=bits, components=components, flags=flags)

    def frexp_sig(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The significand, scaled to a magnitude in [0.5, 1)."""
        return self.alu('frexp_sig', a, bits=bits, components=components, flags=flags)

    def fround_even(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Rounds to the nearest whole number, ties to even."""
        return self.alu('fround_even', a, bits=bits, components=components, flags=flags)

    def frsq(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1 / sqrt(a)."""
        return self.alu('frsq', a, bits=bits, components=components, flags=flags)

    def fsat(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Clamps to [0, 1]; NaN gives 0."""
        return self.alu('fsat', a, bits=bits, components=components, flags=flags)

    def fsat_signed(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Clamps to [-1, 1]; NaN gives -1."""
        return self.alu('fsat_signed', a, bits=bits, components=components, flags=flags)

    def fsat_signed_mali(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: fsat signed."""
        return self.alu('fsat_signed_mali', a, bits=bits, components=components, flags=flags)

    def fsign(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1 or -1 by the sign; a zero stays as it is and NaN gives 0."""
        return self.alu('fsign', a, bits=bits, components=components, flags=flags)

    def fsin(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The sine of an angle in radians."""
        return self.alu('fsin', a, bits=bits, components=components, flags=flags)

    def fsin_agx(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Apple GPUs: fsin."""
        return self.alu('fsin_agx', a, bits=bits, components=components, flags=flags)

    def fsin_amd(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to AMD GPUs: fsin."""
        return self.alu('fsin_amd', a, bits=bits, components=components, flags=flags)

    def fsin_mdg(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali Midgard: fsin."""
        return self.alu('fsin_mdg', a, bits=bits, components=components, flags=flags)

    def fsin_normalized_2_pi(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The sine of an angle in whole turns."""
        return self.alu('fsin_normalized_2_pi', a, bits=bits, components=components, flags=flags)

    def fsqrt(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The square root."""
        return self.alu('fsqrt', a, bits=bits, components=components, flags=flags)

    def fsub(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a - b."""
        return self.alu('fsub', a, b, bits=bits, components=components, flags=flags)

    def fsum2(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The sum of 2 components."""
        return self.alu('fsum2', a, bits=bits, components=components, flags=flags)

    def fsum3(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The sum of 3 components."""
        return self.alu('fsum3', a, bits=bits, components=components, flags=flags)

    def fsum4(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The sum of 4 components."""
        return self.alu('fsum4', a, bits=bits, components=components, flags=flags)

    def ftrunc(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Rounds toward zero to a whole number."""
        return self.alu('ftrunc', a, bits=bits, components=components, flags=flags)

    def funord(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether either is NaN."""
        return self.alu('funord', a, b, bits=bits, components=components, flags=flags)

    def funord16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether either is NaN: 16 ones or zeros."""
        return self.alu('funord16', a, b, bits=bits, components=components, flags=flags)

    def funord32(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether either is NaN: 32 ones or zeros."""
        return self.alu('funord32', a, b, bits=bits, components=components, flags=flags)

    def funord8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether either is NaN: 8 ones or zeros."""
        return self.alu('funord8', a, b, bits=bits, components=components, flags=flags)

    def funord_pan(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: funord."""
        return self.alu('funord_pan', a, b, bits=bits, components=components, flags=flags)

    def fxor(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if just one is not zero, else 0.0."""
        return self.alu('fxor', a, b, bits=bits, components=components, flags=flags)

    def i2f16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From signed integer to 16-bit float."""
        return self.alu('i2f16', a, bits=bits, components=components, flags=flags)

    def i2f32(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From signed integer to 32-bit float."""
        return self.alu('i2f32', a, bits=bits, components=components, flags=flags)

    def i2f64(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From signed integer to 64-bit float."""
        return self.alu('i2f64', a, bits=bits, components=components, flags=flags)

    def i2fmp(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """As i2f16, but may be skipped if the result is only widened again."""
        return self.alu('i2fmp', a, bits=bits, components=components, flags=flags)

    def i2i1(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From signed integer to 1-bit signed integer, cut short or sign-extended."""
        return self.alu('i2i1', a, bits=bits, components=components, flags=flags)

    def i2i16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From signed integer to 16-bit signed integer, cut short or sign-extended."""
        return self.alu('i2i16', a, bits=bits, components=components, flags=flags)

    def i2i32(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From signed integer to 32-bit signed integer, cut short or sign-extended."""
        return self.alu('i2i32', a, bits=bits, components=components, flags=flags)

    def i2i64(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From signed integer to 64-bit signed integer, cut short or sign-extended."""
        return self.alu('i2i64', a, bits=bits, components=components, flags=flags)

    def i2i8(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From signed integer to 8-bit signed integer, cut short or sign-extended."""
        return self.alu('i2i8', a, bits=bits, components=components, flags=flags)

    def i2imp(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """As i2i16, but may be skipped if the result is only widened again."""
        return self.alu('i2imp', a, bits=bits, components=components, flags=flags)

    def i32csel_ge(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """b if the integer a is at least zero, else c."""
        return self.alu('i32csel_ge', a, b, c, bits=bits, components=components, flags=flags)

    def i32csel_gt(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """b if the integer a is above zero, else c."""
        return self.alu('i32csel_gt', a, b, c, bits=bits, components=components, flags=flags)

    def iabs(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The magnitude; the most negative number stays as it is."""
        return self.alu('iabs', a, bits=bits, components=components, flags=flags)

    def iadd(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a + b."""
        return self.alu('iadd', a, b, bits=bits, components=components, flags=flags)

    def iadd3(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a + b + c."""
        return self.alu('iadd3', a, b, c, bits=bits, components=components, flags=flags)

    def iadd_sat(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a + b, held in the signed range."""
        return self.alu('iadd_sat', a, b, bits=bits, components=components, flags=flags)

    def iand(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Bitwise and; the logical and of booleans."""
        return self.alu('iand', a, b, bits=bits, components=components, flags=flags)

    def ibfe(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """As ubfe, but sign-extended."""
        return self.alu('ibfe', a, b, c, bits=bits, components=components, flags=flags)

    def ibitfield_extract(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The field of a at offset b with width c, sign-extended."""
        return self.alu('ibitfield_extract', a, b, c, bits=bits, components=components, flags=flags)

    def icsel_eqz(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """b if the integer a is zero, else c."""
        return self.alu('icsel_eqz', a, b, c, bits=bits, components=components, flags=flags)

    def idiv(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a / b, rounded toward zero; 0 if b is 0 or the quotient overflows."""
        return self.alu('idiv', a, b, bits=bits, components=components, flags=flags)

    def ieq(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a == b."""
        return self.alu('ieq', a, b, bits=bits, components=components, flags=flags)

    def ieq16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a == b: 16 ones or zeros."""
        return self.alu('ieq16', a, b, bits=bits, components=components, flags=flags)

    def ieq32(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a == b: 32 ones or zeros."""
        return self.alu('ieq32', a, b, bits=bits, components=components, flags=flags)

    def ieq8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a == b: 8 ones or zeros."""
        return self.alu('ieq8', a, b, bits=bits, components=components, flags=flags)

    def ieq_pan(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: ieq."""
        return self.alu('ieq_pan', a, b, bits=bits, components=components, flags=flags)

    def ifind_msb(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The position of the highest bit unlike the sign, or -1."""
        return self.alu('ifind_msb', a, bits=bits, components=components, flags=flags)

    def ifind_msb_rev(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """As ifind_msb, counting down from bit 31."""
        return self.alu('ifind_msb_rev', a, bits=bits, components=components, flags=flags)

    def ige(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a >= b, as signed numbers."""
        return self.alu('ige', a, b, bits=bits, components=components, flags=flags)

    def ige16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a >= b, as signed numbers: 16 ones or zeros."""
        return self.alu('ige16', a, b, bits=bits, components=components, flags=flags)

    def ige32(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a >= b, as signed numbers: 32 ones or zeros."""
        return self.alu('ige32', a, b, bits=bits, components=components, flags=flags)

    def ige8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a >= b, as signed numbers: 8 ones or zeros."""
        return self.alu('ige8', a, b, bits=bits, components=components, flags=flags)

    def ige_pan(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: ige."""
        return self.alu('ige_pan', a, b, bits=bits, components=components, flags=flags)

    def ihadd(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The signed average, rounded down."""
        return self.alu('ihadd', a, b, bits=bits, components=components, flags=flags)

    def ilea_agx(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Apple GPUs: ilea."""
        return self.alu('ilea_agx', a, b, c, bits=bits, components=components, flags=flags)

    def ilt(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a < b, as signed numbers."""
        return self.alu('ilt', a, b, bits=bits, components=components, flags=flags)

    def ilt16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a < b, as signed numbers: 16 ones or zeros."""
        return self.alu('ilt16', a, b, bits=bits, components=components, flags=flags)

    def ilt32(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a < b, as signed numbers: 32 ones or zeros."""
        return self.alu('ilt32', a, b, bits=bits, components=components, flags=flags)

    def ilt8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a < b, as signed numbers: 8 ones or zeros."""
        return self.alu('ilt8', a, b, bits=bits, components=components, flags=flags)

    def ilt_pan(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: ilt."""
        return self.alu('ilt_pan', a, b, bits=bits, components=components, flags=flags)

    def imad(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a * b + c."""
        return self.alu('imad', a, b, c, bits=bits, components=components, flags=flags)

    def imad24_ir3(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Qualcomm Adreno: imad24."""
        return self.alu('imad24_ir3', a, b, c, bits=bits, components=components, flags=flags)

    def imadsh_mix16(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The low half of a times the high half of b, moved up 16, plus c."""
        return self.alu('imadsh_mix16', a, b, c, bits=bits, components=components, flags=flags)

    def imadshl_agx(self, a: Input, b: Input, c: Input, d: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Apple GPUs: imadshl."""
        return self.alu('imadshl_agx', a, b, c, d, bits=bits, components=components, flags=flags)

    def imax(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The larger, as signed numbers."""
        return self.alu('imax', a, b, bits=bits, components=components, flags=flags)

    def imax3(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The greatest of three."""
        return self.alu('imax3', a, b, c, bits=bits, components=components, flags=flags)

    def imed3(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The middle one of three."""
        return self.alu('imed3', a, b, c, bits=bits, components=components, flags=flags)

    def imin(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The smaller, as signed numbers."""
        return self.alu('imin', a, b, bits=bits, components=components, flags=flags)

    def imin3(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The least of three."""
        return self.alu('imin3', a, b, c, bits=bits, components=components, flags=flags)

    def imod(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The remainder with the sign of b; 0 if b is 0."""
        return self.alu('imod', a, b, bits=bits, components=components, flags=flags)

    def imsubshl_agx(self, a: Input, b: Input, c: Input, d: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Apple GPUs: imsubshl."""
        return self.alu('imsubshl_agx', a, b, c, d, bits=bits, components=components, flags=flags)

    def imul(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a * b."""
        return self.alu('imul', a, b, bits=bits, components=components, flags=flags)

    def imul24(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The product of the signed low 24 bits."""
        return self.alu('imul24', a, b, bits=bits, components=components, flags=flags)

    def imul24_relaxed(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a * b, both signed and short."""
        return self.alu('imul24_relaxed', a, b, bits=bits, components=components, flags=flags)

    def imul_2x32_64(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The full signed product."""
        return self.alu('imul_2x32_64', a, b, bits=bits, components=components, flags=flags)

    def imul_32x16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a times the signed low half of b."""
        return self.alu('imul_32x16', a, b, bits=bits, components=components, flags=flags)

    def imul_high(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The upper half of the signed double-width product."""
        return self.alu('imul_high', a, b, bits=bits, components=components, flags=flags)

    def ine(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a != b."""
        return self.alu('ine', a, b, bits=bits, components=components, flags=flags)

    def ine16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a != b: 16 ones or zeros."""
        return self.alu('ine16', a, b, bits=bits, components=components, flags=flags)

    def ine32(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a != b: 32 ones or zeros."""
        return self.alu('ine32', a, b, bits=bits, components=components, flags=flags)

    def ine8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a != b: 8 ones or zeros."""
        return self.alu('ine8', a, b, bits=bits, components=components, flags=flags)

    def ine_pan(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: ine."""
        return self.alu('ine_pan', a, b, bits=bits, components=components, flags=flags)

    def ineg(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """-a."""
        return self.alu('ineg', a, bits=bits, components=components, flags=flags)

    def inot(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Flips every bit; the logical not of a boolean."""
        return self.alu('inot', a, bits=bits, components=components, flags=flags)

    def insert_u16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Zeros, with a as the b-th 16-bit word."""
        return self.alu('insert_u16', a, b, bits=bits, components=components, flags=flags)

    def insert_u8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Zeros, with a as the b-th byte."""
        return self.alu('insert_u8', a, b, bits=bits, components=components, flags=flags)

    def interleave(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Alternates the low 16 bits of a and b, a's first."""
        return self.alu('interleave', a, b, bits=bits, components=components, flags=flags)

    def interleave_agx(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Apple GPUs: interleave."""
        return self.alu('interleave_agx', a, b, bits=bits, components=components, flags=flags)

    def ior(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Bitwise or; the logical or of booleans."""
        return self.alu('ior', a, b, bits=bits, components=components, flags=flags)

    def irem(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The remainder with the sign of a; 0 if b is 0."""
        return self.alu('irem', a, b, bits=bits, components=components, flags=flags)

    def irhadd(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The signed average, rounded up."""
        return self.alu('irhadd', a, b, bits=bits, components=components, flags=flags)

    def ishl(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Shifts left by b modulo the bit size."""
        return self.alu('ishl', a, b, bits=bits, components=components, flags=flags)

    def ishr(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Shifts right by b modulo the bit size, keeping the sign."""
        return self.alu('ishr', a, b, bits=bits, components=components, flags=flags)

    def isign(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1, 0 or -1 by the sign."""
        return self.alu('isign', a, bits=bits, components=components, flags=flags)

    def isub(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a - b."""
        return self.alu('isub', a, b, bits=bits, components=components, flags=flags)

    def isub_sat(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a - b, held in the signed range."""
        return self.alu('isub_sat', a, b, bits=bits, components=components, flags=flags)

    def ixor(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Bitwise exclusive or."""
        return self.alu('ixor', a, b, bits=bits, components=components, flags=flags)

    def ldexp(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a * 2**b; Mesa folds a result that is not normal to zero."""
        return self.alu('ldexp', a, b, bits=bits, components=components, flags=flags)

    def ldexp16_pan(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: ldexp16."""
        return self.alu('ldexp16_pan', a, b, bits=bits, components=components, flags=flags)

    def lea_nv(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to NVIDIA GPUs: lea."""
        return self.alu('lea_nv', a, b, c, bits=bits, components=components, flags=flags)

    def lrot_and_pan(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: lrot and."""
        return self.alu('lrot_and_pan', a, b, c, bits=bits, components=components, flags=flags)

    def lrot_or_pan(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: lrot or."""
        return self.alu('lrot_or_pan', a, b, c, bits=bits, components=components, flags=flags)

    def lrot_xor_pan(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: lrot xor."""
        return self.alu('lrot_xor_pan', a, b, c, bits=bits, components=components, flags=flags)

    def lshift_and_pan(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: lshift and."""
        return self.alu('lshift_and_pan', a, b, c, bits=bits, components=components, flags=flags)

    def lshift_or_pan(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: lshift or."""
        return self.alu('lshift_or_pan', a, b, c, bits=bits, components=components, flags=flags)

    def lshift_xor_pan(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: lshift xor."""
        return self.alu('lshift_xor_pan', a, b, c, bits=bits, components=components, flags=flags)

    def mov(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Copies a value, usually to swizzle it."""
        return self.alu('mov', a, bits=bits, components=components, flags=flags)

    def mqsad_4x8(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Four msad_4x8, each starting one byte further into b."""
        return self.alu('mqsad_4x8', a, b, c, bits=bits, components=components, flags=flags)

    def msad_4x8(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Adds to c the distances between bytes, skipping a's zero bytes."""
        return self.alu('msad_4x8', a, b, c, bits=bits, components=components, flags=flags)

    def pack_2x16_to_snorm_2x8_v3d(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Broadcom V3D: pack 2x16 to snorm 2x8."""
        return self.alu('pack_2x16_to_snorm_2x8_v3d', a, bits=bits, components=components, flags=flags)

    def pack_2x16_to_unorm_10_2_v3d(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Broadcom V3D: pack 2x16 to unorm 10 2."""
        return self.alu('pack_2x16_to_unorm_10_2_v3d', a, bits=bits, components=components, flags=flags)

    def pack_2x16_to_unorm_2x10_v3d(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Broadcom V3D: pack 2x16 to unorm 2x10."""
        return self.alu('pack_2x16_to_unorm_2x10_v3d', a, bits=bits, components=components, flags=flags)

    def pack_2x16_to_unorm_2x8_v3d(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Broadcom V3D: pack 2x16 to unorm 2x8."""
        return self.alu('pack_2x16_to_unorm_2x8_v3d', a, bits=bits, components=components, flags=flags)

    def pack_2x32_to_2x16_v3d(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Broadcom V3D: pack 2x32 to 2x16."""
        return self.alu('pack_2x32_to_2x16_v3d', a, b, bits=bits, components=components, flags=flags)

    def pack_32_2x16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Joins 2 16-bit values, lowest first."""
        return self.alu('pack_32_2x16', a, bits=bits, components=components, flags=flags)

    def pack_32_2x16_split(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Joins 2 16-bit values, lowest first."""
        return self.alu('pack_32_2x16_split', a, b, bits=bits, components=components, flags=flags)

    def pack_32_4x8(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Joins 4 8-bit values, lowest first."""
        return self.alu('pack_32_4x8', a, bits=bits, components=components, flags=flags)

    def pack_32_4x8_split(self, a: Input, b: Input, c: Input, d: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Joins 4 8-bit values, lowest first."""
        return self.alu('pack_32_4x8_split', a, b, c, d, bits=bits, components=components, flags=flags)

    def pack_32_to_r11g11b10_v3d(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Broadcom V3D: pack 32 to r11g11b10."""
        return self.alu('pack_32_to_r11g11b10_v3d', a, b, bits=bits, components=components, flags=flags)

    def pack_4x16_to_4x8_v3d(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Broadcom V3D: pack 4x16 to 4x8."""
        return self.alu('pack_4x16_to_4x8_v3d', a, b, bits=bits, components=components, flags=flags)

    def pack_64_2x32(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Joins 2 32-bit values, lowest first."""
        return self.alu('pack_64_2x32', a, bits=bits, components=components, flags=flags)

    def pack_64_2x32_split(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Joins 2 32-bit values, lowest first."""
        return self.alu('pack_64_2x32_split', a, b, bits=bits, components=components, flags=flags)

    def pack_64_4x16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Joins 4 16-bit values, lowest first."""
        return self.alu('pack_64_4x16', a, bits=bits, components=components, flags=flags)

    def pack_double_2x32_dxil(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Direct3D 12: pack double 2x32."""
        return self.alu('pack_double_2x32_dxil', a, bits=bits, components=components, flags=flags)

    def pack_half_2x16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Rounds two floats to halves and packs them."""
        return self.alu('pack_half_2x16', a, bits=bits, components=components, flags=flags)

    def pack_half_2x16_rtz_split(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Packs two scalars as halves, rounded toward zero."""
        return self.alu('pack_half_2x16_rtz_split', a, b, bits=bits, components=components, flags=flags)

    def pack_half_2x16_split(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """As pack_half_2x16, from two scalars."""
        return self.alu('pack_half_2x16_split', a, b, bits=bits, components=components, flags=flags)

    def pack_sint_2x16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Packs two signed integers, saturated."""
        return self.alu('pack_sint_2x16', a, bits=bits, components=components, flags=flags)

    def pack_snorm_2x16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Clamps 2 floats and packs them as 16-bit fractions in [-1, 1]."""
        return self.alu('pack_snorm_2x16', a, bits=bits, components=components, flags=flags)

    def pack_snorm_4x8(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Clamps 4 floats and packs them as 8-bit fractions in [-1, 1]."""
        return self.alu('pack_snorm_4x8', a, bits=bits, components=components, flags=flags)

    def pack_uint_2x16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Packs two unsigned integers, saturated."""
        return self.alu('pack_uint_2x16', a, bits=bits, components=components, flags=flags)

    def pack_uint_32_to_r10g10b10a2_v3d(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Broadcom V3D: pack uint 32 to r10g10b10a2."""
        return self.alu('pack_uint_32_to_r10g10b10a2_v3d', a, b, bits=bits, components=components, flags=flags)

    def pack_unorm_2x16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Clamps 2 floats and packs them as 16-bit fractions in [0, 1]."""
        return self.alu('pack_unorm_2x16', a, bits=bits, components=components, flags=flags)

    def pack_unorm_4x8(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Clamps 4 floats and packs them as 8-bit fractions in [0, 1]."""
        return self.alu('pack_unorm_4x8', a, bits=bits, components=components, flags=flags)

    def pack_uvec2_to_uint(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Packs the low 16 bits of two integers."""
        return self.alu('pack_uvec2_to_uint', a, bits=bits, components=components, flags=flags)

    def pack_uvec4_to_uint(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Packs the low 8 bits of four integers."""
        return self.alu('pack_uvec4_to_uint', a, bits=bits, components=components, flags=flags)

    def prmt_nv(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to NVIDIA GPUs: prmt."""
        return self.alu('prmt_nv', a, b, c, bits=bits, components=components, flags=flags)

    def rrot_and_pan(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: rrot and."""
        return self.alu('rrot_and_pan', a, b, c, bits=bits, components=components, flags=flags)

    def rrot_or_pan(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: rrot or."""
        return self.alu('rrot_or_pan', a, b, c, bits=bits, components=components, flags=flags)

    def rrot_xor_pan(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: rrot xor."""
        return self.alu('rrot_xor_pan', a, b, c, bits=bits, components=components, flags=flags)

    def rshift_and_pan(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: rshift and."""
        return self.alu('rshift_and_pan', a, b, c, bits=bits, components=components, flags=flags)

    def rshift_or_pan(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: rshift or."""
        return self.alu('rshift_or_pan', a, b, c, bits=bits, components=components, flags=flags)

    def rshift_xor_pan(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: rshift xor."""
        return self.alu('rshift_xor_pan', a, b, c, bits=bits, components=components, flags=flags)

    def sad_u8x4(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Adds to c the distances between the four bytes of a and b."""
        return self.alu('sad_u8x4', a, b, c, bits=bits, components=components, flags=flags)

    def sdot_2x16_iadd(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Adds c to the dot product of packed 16-bit lanes, signed."""
        return self.alu('sdot_2x16_iadd', a, b, c, bits=bits, components=components, flags=flags)

    def sdot_2x16_iadd_sat(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Adds c to the dot product of packed 16-bit lanes, signed, and saturates."""
        return self.alu('sdot_2x16_iadd_sat', a, b, c, bits=bits, components=components, flags=flags)

    def sdot_4x8_iadd(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Adds c to the dot product of packed 8-bit lanes, signed."""
        return self.alu('sdot_4x8_iadd', a, b, c, bits=bits, components=components, flags=flags)

    def sdot_4x8_iadd_sat(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Adds c to the dot product of packed 8-bit lanes, signed, and saturates."""
        return self.alu('sdot_4x8_iadd_sat', a, b, c, bits=bits, components=components, flags=flags)

    def seq(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if a == b, else 0.0."""
        return self.alu('seq', a, b, bits=bits, components=components, flags=flags)

    def sge(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if a >= b, else 0.0."""
        return self.alu('sge', a, b, bits=bits, components=components, flags=flags)

    def shfr(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The low word of a:b shifted right by c mod 32."""
        return self.alu('shfr', a, b, c, bits=bits, components=components, flags=flags)

    def shlg_ir3(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Qualcomm Adreno: shlg."""
        return self.alu('shlg_ir3', a, b, c, bits=bits, components=components, flags=flags)

    def shlm_ir3(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Qualcomm Adreno: shlm."""
        return self.alu('shlm_ir3', a, b, c, bits=bits, components=components, flags=flags)

    def shrg_ir3(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Qualcomm Adreno: shrg."""
        return self.alu('shrg_ir3', a, b, c, bits=bits, components=components, flags=flags)

    def shrm_ir3(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Qualcomm Adreno: shrm."""
        return self.alu('shrm_ir3', a, b, c, bits=bits, components=components, flags=flags)

    def slt(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if a < b, else 0.0."""
        return self.alu('slt', a, b, bits=bits, components=components, flags=flags)

    def sne(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1.0 if a != b or either is NaN, else 0.0."""
        return self.alu('sne', a, b, bits=bits, components=components, flags=flags)

    def snorm2f_16_v3d(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Broadcom V3D: snorm2f 16."""
        return self.alu('snorm2f_16_v3d', a, bits=bits, components=components, flags=flags)

    def sudot_4x8_iadd(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Adds c to the dot product of packed 8-bit lanes, signed by unsigned."""
        return self.alu('sudot_4x8_iadd', a, b, c, bits=bits, components=components, flags=flags)

    def sudot_4x8_iadd_sat(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Adds c to the dot product of packed 8-bit lanes, signed by unsigned, and saturates."""
        return self.alu('sudot_4x8_iadd_sat', a, b, c, bits=bits, components=components, flags=flags)

    def u2f16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From unsigned integer to 16-bit float."""
        return self.alu('u2f16', a, bits=bits, components=components, flags=flags)

    def u2f32(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From unsigned integer to 32-bit float."""
        return self.alu('u2f32', a, bits=bits, components=components, flags=flags)

    def u2f64(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From unsigned integer to 64-bit float."""
        return self.alu('u2f64', a, bits=bits, components=components, flags=flags)

    def u2fmp(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """As u2f16, but may be skipped if the result is only widened again."""
        return self.alu('u2fmp', a, bits=bits, components=components, flags=flags)

    def u2u1(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From unsigned integer to 1-bit unsigned integer, cut short or zero-extended."""
        return self.alu('u2u1', a, bits=bits, components=components, flags=flags)

    def u2u16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From unsigned integer to 16-bit unsigned integer, cut short or zero-extended."""
        return self.alu('u2u16', a, bits=bits, components=components, flags=flags)

    def u2u32(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From unsigned integer to 32-bit unsigned integer, cut short or zero-extended."""
        return self.alu('u2u32', a, bits=bits, components=components, flags=flags)

    def u2u64(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From unsigned integer to 64-bit unsigned integer, cut short or zero-extended."""
        return self.alu('u2u64', a, bits=bits, components=components, flags=flags)

    def u2u8(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """From unsigned integer to 8-bit unsigned integer, cut short or zero-extended."""
        return self.alu('u2u8', a, bits=bits, components=components, flags=flags)

    def uabs_isub(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The distance between two signed numbers."""
        return self.alu('uabs_isub', a, b, bits=bits, components=components, flags=flags)

    def uabs_usub(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The distance between two unsigned numbers."""
        return self.alu('uabs_usub', a, b, bits=bits, components=components, flags=flags)

    def uadd64_32(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Adds c to the 64-bit number with low word a and high word b."""
        return self.alu('uadd64_32', a, b, c, bits=bits, components=components, flags=flags)

    def uadd_carry(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1 if a + b overflows, else 0."""
        return self.alu('uadd_carry', a, b, bits=bits, components=components, flags=flags)

    def uadd_sat(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a + b, held in the unsigned range."""
        return self.alu('uadd_sat', a, b, bits=bits, components=components, flags=flags)

    def ubfe(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The unsigned field of a at offset b with width c, both mod 32."""
        return self.alu('ubfe', a, b, c, bits=bits, components=components, flags=flags)

    def ubitfield_extract(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The field of a at offset b with width c, zero-extended."""
        return self.alu('ubitfield_extract', a, b, c, bits=bits, components=components, flags=flags)

    def uclz(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The number of leading zeros."""
        return self.alu('uclz', a, bits=bits, components=components, flags=flags)

    def udiv(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a / b, rounded down; 0 if b is 0."""
        return self.alu('udiv', a, b, bits=bits, components=components, flags=flags)

    def udiv_aligned_4(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a / 4."""
        return self.alu('udiv_aligned_4', a, bits=bits, components=components, flags=flags)

    def udot_2x16_uadd(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Adds c to the dot product of packed 16-bit lanes, unsigned."""
        return self.alu('udot_2x16_uadd', a, b, c, bits=bits, components=components, flags=flags)

    def udot_2x16_uadd_sat(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Adds c to the dot product of packed 16-bit lanes, unsigned, and saturates."""
        return self.alu('udot_2x16_uadd_sat', a, b, c, bits=bits, components=components, flags=flags)

    def udot_4x8_uadd(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Adds c to the dot product of packed 8-bit lanes, unsigned."""
        return self.alu('udot_4x8_uadd', a, b, c, bits=bits, components=components, flags=flags)

    def udot_4x8_uadd_sat(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Adds c to the dot product of packed 8-bit lanes, unsigned, and saturates."""
        return self.alu('udot_4x8_uadd_sat', a, b, c, bits=bits, components=components, flags=flags)

    def ufind_msb(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The position of the highest set bit, or -1."""
        return self.alu('ufind_msb', a, bits=bits, components=components, flags=flags)

    def ufind_msb_rev(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """As ufind_msb, counting down from bit 31."""
        return self.alu('ufind_msb_rev', a, bits=bits, components=components, flags=flags)

    def uge(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a >= b, as unsigned numbers."""
        return self.alu('uge', a, b, bits=bits, components=components, flags=flags)

    def uge16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a >= b, as unsigned numbers: 16 ones or zeros."""
        return self.alu('uge16', a, b, bits=bits, components=components, flags=flags)

    def uge32(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a >= b, as unsigned numbers: 32 ones or zeros."""
        return self.alu('uge32', a, b, bits=bits, components=components, flags=flags)

    def uge8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a >= b, as unsigned numbers: 8 ones or zeros."""
        return self.alu('uge8', a, b, bits=bits, components=components, flags=flags)

    def uge_pan(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: uge."""
        return self.alu('uge_pan', a, b, bits=bits, components=components, flags=flags)

    def uhadd(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The unsigned average, rounded down."""
        return self.alu('uhadd', a, b, bits=bits, components=components, flags=flags)

    def ulea_agx(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Apple GPUs: ulea."""
        return self.alu('ulea_agx', a, b, c, bits=bits, components=components, flags=flags)

    def ult(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a < b, as unsigned numbers."""
        return self.alu('ult', a, b, bits=bits, components=components, flags=flags)

    def ult16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a < b, as unsigned numbers: 16 ones or zeros."""
        return self.alu('ult16', a, b, bits=bits, components=components, flags=flags)

    def ult32(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a < b, as unsigned numbers: 32 ones or zeros."""
        return self.alu('ult32', a, b, bits=bits, components=components, flags=flags)

    def ult8(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Whether a < b, as unsigned numbers: 8 ones or zeros."""
        return self.alu('ult8', a, b, bits=bits, components=components, flags=flags)

    def ult_pan(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Arm Mali: ult."""
        return self.alu('ult_pan', a, b, bits=bits, components=components, flags=flags)

    def umad24(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The product of the unsigned low 24 bits, plus c."""
        return self.alu('umad24', a, b, c, bits=bits, components=components, flags=flags)

    def umad24_relaxed(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a * b + c, with short factors."""
        return self.alu('umad24_relaxed', a, b, c, bits=bits, components=components, flags=flags)

    def umad64_32(self, a: Input, b: Input, c: Input, d: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Adds a * b to the 64-bit number with low word c and high word d."""
        return self.alu('umad64_32', a, b, c, d, bits=bits, components=components, flags=flags)

    def umax(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The larger, as unsigned numbers."""
        return self.alu('umax', a, b, bits=bits, components=components, flags=flags)

    def umax3(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The greatest of three."""
        return self.alu('umax3', a, b, c, bits=bits, components=components, flags=flags)

    def umax_4x8_vc4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Broadcom VideoCore IV: umax 4x8."""
        return self.alu('umax_4x8_vc4', a, b, bits=bits, components=components, flags=flags)

    def umed3(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The middle one of three."""
        return self.alu('umed3', a, b, c, bits=bits, components=components, flags=flags)

    def umin(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The smaller, as unsigned numbers."""
        return self.alu('umin', a, b, bits=bits, components=components, flags=flags)

    def umin3(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The least of three."""
        return self.alu('umin3', a, b, c, bits=bits, components=components, flags=flags)

    def umin_4x8_vc4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Broadcom VideoCore IV: umin 4x8."""
        return self.alu('umin_4x8_vc4', a, b, bits=bits, components=components, flags=flags)

    def umod(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The unsigned remainder; 0 if b is 0."""
        return self.alu('umod', a, b, bits=bits, components=components, flags=flags)

    def umul24(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The product of the unsigned low 24 bits."""
        return self.alu('umul24', a, b, bits=bits, components=components, flags=flags)

    def umul24_relaxed(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a * b, both short."""
        return self.alu('umul24_relaxed', a, b, bits=bits, components=components, flags=flags)

    def umul_16x16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The product of the unsigned low halves."""
        return self.alu('umul_16x16', a, b, bits=bits, components=components, flags=flags)

    def umul_2x32_64(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The full unsigned product."""
        return self.alu('umul_2x32_64', a, b, bits=bits, components=components, flags=flags)

    def umul_32x16(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a times the unsigned low half of b."""
        return self.alu('umul_32x16', a, b, bits=bits, components=components, flags=flags)

    def umul_high(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The upper half of the unsigned double-width product."""
        return self.alu('umul_high', a, b, bits=bits, components=components, flags=flags)

    def umul_low(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The product of the low halves; now umul_16x16."""
        return self.alu('umul_low', a, b, bits=bits, components=components, flags=flags)

    def umul_unorm_4x8_vc4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Broadcom VideoCore IV: umul unorm 4x8."""
        return self.alu('umul_unorm_4x8_vc4', a, b, bits=bits, components=components, flags=flags)

    def unorm2f_16_v3d(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Broadcom V3D: unorm2f 16."""
        return self.alu('unorm2f_16_v3d', a, bits=bits, components=components, flags=flags)

    def unpack_32_2x16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Cuts a value into 2 of 16 bits, lowest first."""
        return self.alu('unpack_32_2x16', a, bits=bits, components=components, flags=flags)

    def unpack_32_2x16_split_x(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The low 16 bits."""
        return self.alu('unpack_32_2x16_split_x', a, bits=bits, components=components, flags=flags)

    def unpack_32_2x16_split_y(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The high 16 bits."""
        return self.alu('unpack_32_2x16_split_y', a, bits=bits, components=components, flags=flags)

    def unpack_32_4x8(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Cuts a value into 4 of 8 bits, lowest first."""
        return self.alu('unpack_32_4x8', a, bits=bits, components=components, flags=flags)

    def unpack_64_2x32(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Cuts a value into 2 of 32 bits, lowest first."""
        return self.alu('unpack_64_2x32', a, bits=bits, components=components, flags=flags)

    def unpack_64_2x32_split_x(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The low 32 bits."""
        return self.alu('unpack_64_2x32_split_x', a, bits=bits, components=components, flags=flags)

    def unpack_64_2x32_split_y(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The high 32 bits."""
        return self.alu('unpack_64_2x32_split_y', a, bits=bits, components=components, flags=flags)

    def unpack_64_4x16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Cuts a value into 4 of 16 bits, lowest first."""
        return self.alu('unpack_64_4x16', a, bits=bits, components=components, flags=flags)

    def unpack_double_2x32_dxil(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Direct3D 12: unpack double 2x32."""
        return self.alu('unpack_double_2x32_dxil', a, bits=bits, components=components, flags=flags)

    def unpack_half_2x16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Widens two packed halves."""
        return self.alu('unpack_half_2x16', a, bits=bits, components=components, flags=flags)

    def unpack_half_2x16_flush_to_zero(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Widens two halves, flushing denormals."""
        return self.alu('unpack_half_2x16_flush_to_zero', a, bits=bits, components=components, flags=flags)

    def unpack_half_2x16_split_x(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Widens the low half."""
        return self.alu('unpack_half_2x16_split_x', a, bits=bits, components=components, flags=flags)

    def unpack_half_2x16_split_x_flush_to_zero(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Widens the low half, flushing a denormal."""
        return self.alu('unpack_half_2x16_split_x_flush_to_zero', a, bits=bits, components=components, flags=flags)

    def unpack_half_2x16_split_y(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Widens the high half."""
        return self.alu('unpack_half_2x16_split_y', a, bits=bits, components=components, flags=flags)

    def unpack_half_2x16_split_y_flush_to_zero(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Widens the high half, flushing a denormal."""
        return self.alu('unpack_half_2x16_split_y_flush_to_zero', a, bits=bits, components=components, flags=flags)

    def unpack_half_x_dxil(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Direct3D 12: unpack half x."""
        return self.alu('unpack_half_x_dxil', a, bits=bits, components=components, flags=flags)

    def unpack_snorm_2x16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Turns 2 packed 16-bit fractions in [-1, 1] into floats."""
        return self.alu('unpack_snorm_2x16', a, bits=bits, components=components, flags=flags)

    def unpack_snorm_4x8(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Turns 4 packed 8-bit fractions in [-1, 1] into floats."""
        return self.alu('unpack_snorm_4x8', a, bits=bits, components=components, flags=flags)

    def unpack_unorm_2x16(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Turns 2 packed 16-bit fractions in [0, 1] into floats."""
        return self.alu('unpack_unorm_2x16', a, bits=bits, components=components, flags=flags)

    def unpack_unorm_4x8(self, a: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Turns 4 packed 8-bit fractions in [0, 1] into floats."""
        return self.alu('unpack_unorm_4x8', a, bits=bits, components=components, flags=flags)

    def urhadd(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """The unsigned average, rounded up."""
        return self.alu('urhadd', a, b, bits=bits, components=components, flags=flags)

    def urol(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Rotates left by b."""
        return self.alu('urol', a, b, bits=bits, components=components, flags=flags)

    def uror(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Rotates right by b."""
        return self.alu('uror', a, b, bits=bits, components=components, flags=flags)

    def usadd_4x8_vc4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Broadcom VideoCore IV: usadd 4x8."""
        return self.alu('usadd_4x8_vc4', a, b, bits=bits, components=components, flags=flags)

    def ushr(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Shifts right by b modulo the bit size, filling with 0."""
        return self.alu('ushr', a, b, bits=bits, components=components, flags=flags)

    def ussub_4x8_vc4(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """Specific to Broadcom VideoCore IV: ussub 4x8."""
        return self.alu('ussub_4x8_vc4', a, b, bits=bits, components=components, flags=flags)

    def usub_borrow(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """1 if a - b underflows, else 0."""
        return self.alu('usub_borrow', a, b, bits=bits, components=components, flags=flags)

    def usub_sat(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """a - b, or 0 if b is larger."""
        return self.alu('usub_sat', a, b, bits=bits, components=components, flags=flags)

    def vec16(self, a: Input, b: Input, c: Input, d: Input, e: Input, f: Input, g: Input, h: Input, i: Input, j: Input, k: Input, l: Input, m: Input, n: Input, o: Input, p: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """A vector of 16 scalars."""
        return self.alu('vec16', a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, bits=bits, components=components, flags=flags)

    def vec2(self, a: Input, b: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """A vector of 2 scalars."""
        return self.alu('vec2', a, b, bits=bits, components=components, flags=flags)

    def vec3(self, a: Input, b: Input, c: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """A vector of 3 scalars."""
        return self.alu('vec3', a, b, c, bits=bits, components=components, flags=flags)

    def vec4(self, a: Input, b: Input, c: Input, d: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """A vector of 4 scalars."""
        return self.alu('vec4', a, b, c, d, bits=bits, components=components, flags=flags)

    def vec5(self, a: Input, b: Input, c: Input, d: Input, e: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """A vector of 5 scalars."""
        return self.alu('vec5', a, b, c, d, e, bits=bits, components=components, flags=flags)

    def vec8(self, a: Input, b: Input, c: Input, d: Input, e: Input, f: Input, g: Input, h: Input, *, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """A vector of 8 scalars."""
        return self.alu('vec8', a, b, c, d, e, f, g, h, bits=bits, components=components, flags=flags)

    def abort(self, deref: Input) -> IntrinsicCall:
        """Stops the device, with a message."""
        return self.intrinsic('abort', deref)

    def accept_ray_intersection(self) -> IntrinsicCall:
        """Ends an any-hit shader and keeps the hit."""
        return self.intrinsic('accept_ray_intersection')

    def addr_mode_is(self, address: Input, *, bits: int | None = None, components: int | None = None, memory_modes: object = '0') -> IntrinsicCall:
        """Whether a generic address lies in these modes."""
        return self.intrinsic('addr_mode_is', address, bits=bits, components=components, memory_modes=memory_modes)

    def al2p_nv(self, src0: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, flags: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: al2p."""
        return self.intrinsic('al2p_nv', src0, bits=bits, components=components, base=base, flags=flags)

    def ald_nv(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range_base: int = 0, range: int = 0, flags: int = 0, access: object = 'none') -> IntrinsicCall:
        """Specific to NVIDIA GPUs: ald."""
        return self.intrinsic('ald_nv', src0, src1, bits=bits, components=components, base=base, range_base=range_base, range=range, flags=flags, access=access)

    def alpha_to_coverage(self, alpha: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The sample mask that an alpha value stands for."""
        return self.intrinsic('alpha_to_coverage', alpha, bits=bits, components=components)

    def alphatst_pco(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Imagination PowerVR: alphatst."""
        return self.intrinsic('alphatst_pco', src0, src1, src2, bits=bits, components=components)

    def as_uniform(self, value: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Passes a value on, promising that the active invocations agree on it."""
        return self.intrinsic('as_uniform', value, bits=bits, components=components)

    def ast_nv(self, src0: Input, src1: Input, src2: Input, *, base: int = 0, range_base: int = 0, range: int = 0, flags: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: ast."""
        return self.intrinsic('ast_nv', src0, src1, src2, base=base, range_base=range_base, range=range, flags=flags)

    def atest_pan(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Arm Mali: atest."""
        return self.intrinsic('atest_pan', src0, src1, bits=bits, components=components)

    def atomic_add_gen_prim_count_amd(self, src0: Input, *, stream_id: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: atomic add gen prim count."""
        return self.intrinsic('atomic_add_gen_prim_count_amd', src0, stream_id=stream_id)

    def atomic_add_gs_emit_prim_count_amd(self, src0: Input) -> IntrinsicCall:
        """Specific to AMD GPUs: atomic add gs emit prim count."""
        return self.intrinsic('atomic_add_gs_emit_prim_count_amd', src0)

    def atomic_add_shader_invocation_count_amd(self, src0: Input) -> IntrinsicCall:
        """Specific to AMD GPUs: atomic add shader invocation count."""
        return self.intrinsic('atomic_add_shader_invocation_count_amd', src0)

    def atomic_add_xfb_prim_count_amd(self, src0: Input, *, stream_id: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: atomic add xfb prim count."""
        return self.intrinsic('atomic_add_xfb_prim_count_amd', src0, stream_id=stream_id)

    def atomic_counter_add(self, offset: Input, value: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range_base: int = 0) -> IntrinsicCall:
        """Applies 'add' to an atomic counter, and gives the old value."""
        return self.intrinsic('atomic_counter_add', offset, value, bits=bits, components=components, base=base, range_base=range_base)

    def atomic_counter_add_deref(self, deref: Input, value: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Applies 'add' to an atomic counter, and gives the old value."""
        return self.intrinsic('atomic_counter_add_deref', deref, value, bits=bits, components=components)

    def atomic_counter_and(self, offset: Input, value: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range_base: int = 0) -> IntrinsicCall:
        """Applies 'and' to an atomic counter, and gives the old value."""
        return self.intrinsic('atomic_counter_and', offset, value, bits=bits, components=components, base=base, range_base=range_base)

    def atomic_counter_and_deref(self, deref: Input, value: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Applies 'and' to an atomic counter, and gives the old value."""
        return self.intrinsic('atomic_counter_and_deref', deref, value, bits=bits, components=components)

    def atomic_counter_comp_swap(self, offset: Input, expected: Input, value: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range_base: int = 0) -> IntrinsicCall:
        """Compares and swaps an atomic counter, and gives the old value."""
        return self.intrinsic('atomic_counter_comp_swap', offset, expected, value, bits=bits, components=components, base=base, range_base=range_base)

    def atomic_counter_comp_swap_deref(self, deref: Input, expected: Input, value: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Compares and swaps an atomic counter, and gives the old value."""
        return self.intrinsic('atomic_counter_comp_swap_deref', deref, expected, value, bits=bits, components=components)

    def atomic_counter_exchange(self, offset: Input, value: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range_base: int = 0) -> IntrinsicCall:
        """Replaces an atomic counter, and gives the old value."""
        return self.intrinsic('atomic_counter_exchange', offset, value, bits=bits, components=components, base=base, range_base=range_base)

    def atomic_counter_exchange_deref(self, deref: Input, value: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Replaces an atomic counter, and gives the old value."""
        return self.intrinsic('atomic_counter_exchange_deref', deref, value, bits=bits, components=components)

    def atomic_counter_inc(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range_base: int = 0) -> IntrinsicCall:
        """Adds 1 to an atomic counter, and gives the old value."""
        return self.intrinsic('atomic_counter_inc', offset, bits=bits, components=components, base=base, range_base=range_base)

    def atomic_counter_inc_deref(self, deref: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Adds 1 to an atomic counter, and gives the old value."""
        return self.intrinsic('atomic_counter_inc_deref', deref, bits=bits, components=components)

    def atomic_counter_max(self, offset: Input, value: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range_base: int = 0) -> IntrinsicCall:
        """Applies 'max' to an atomic counter, and gives the old value."""
        return self.intrinsic('atomic_counter_max', offset, value, bits=bits, components=components, base=base, range_base=range_base)

    def atomic_counter_max_deref(self, deref: Input, value: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Applies 'max' to an atomic counter, and gives the old value."""
        return self.intrinsic('atomic_counter_max_deref', deref, value, bits=bits, components=components)

    def atomic_counter_min(self, offset: Input, value: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range_base: int = 0) -> IntrinsicCall:
        """Applies 'min' to an atomic counter, and gives the old value."""
        return self.intrinsic('atomic_counter_min', offset, value, bits=bits, components=components, base=base, range_base=range_base)

    def atomic_counter_min_deref(self, deref: Input, value: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Applies 'min' to an atomic counter, and gives the old value."""
        return self.intrinsic('atomic_counter_min_deref', deref, value, bits=bits, components=components)

    def atomic_counter_or(self, offset: Input, value: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range_base: int = 0) -> IntrinsicCall:
        """Applies 'or' to an atomic counter, and gives the old value."""
        return self.intrinsic('atomic_counter_or', offset, value, bits=bits, components=components, base=base, range_base=range_base)

    def atomic_counter_or_deref(self, deref: Input, value: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Applies 'or' to an atomic counter, and gives the old value."""
        return self.intrinsic('atomic_counter_or_deref', deref, value, bits=bits, components=components)

    def atomic_counter_post_dec(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range_base: int = 0) -> IntrinsicCall:
        """Takes 1 from an atomic counter, and gives the old value."""
        return self.intrinsic('atomic_counter_post_dec', offset, bits=bits, components=components, base=base, range_base=range_base)

    def atomic_counter_post_dec_deref(self, deref: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Takes 1 from an atomic counter, and gives the old value."""
        return self.intrinsic('atomic_counter_post_dec_deref', deref, bits=bits, components=components)

    def atomic_counter_pre_dec(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range_base: int = 0) -> IntrinsicCall:
        """Takes 1 from an atomic counter, and gives the new value."""
        return self.intrinsic('atomic_counter_pre_dec', offset, bits=bits, components=components, base=base, range_base=range_base)

    def atomic_counter_pre_dec_deref(self, deref: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Takes 1 from an atomic counter, and gives the new value."""
        return self.intrinsic('atomic_counter_pre_dec_deref', deref, bits=bits, components=components)

    def atomic_counter_read(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range_base: int = 0) -> IntrinsicCall:
        """Reads an atomic counter."""
        return self.intrinsic('atomic_counter_read', offset, bits=bits, components=components, base=base, range_base=range_base)

    def atomic_counter_read_deref(self, deref: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Reads an atomic counter."""
        return self.intrinsic('atomic_counter_read_deref', deref, bits=bits, components=components)

    def atomic_counter_xor(self, offset: Input, value: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range_base: int = 0) -> IntrinsicCall:
        """Applies 'xor' to an atomic counter, and gives the old value."""
        return self.intrinsic('atomic_counter_xor', offset, value, bits=bits, components=components, base=base, range_base=range_base)

    def atomic_counter_xor_deref(self, deref: Input, value: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Applies 'xor' to an atomic counter, and gives the old value."""
        return self.intrinsic('atomic_counter_xor_deref', deref, value, bits=bits, components=components)

    def ballot(self, condition: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """One bit for each active invocation where the condition holds."""
        return self.intrinsic('ballot', condition, bits=bits, components=components)

    def ballot_bit_count_exclusive(self, ballot: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of set bits below this invocation's."""
        return self.intrinsic('ballot_bit_count_exclusive', ballot, bits=bits, components=components)

    def ballot_bit_count_inclusive(self, ballot: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of set bits up to and with this invocation's."""
        return self.intrinsic('ballot_bit_count_inclusive', ballot, bits=bits, components=components)

    def ballot_bit_count_reduce(self, ballot: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of set bits in a ballot."""
        return self.intrinsic('ballot_bit_count_reduce', ballot, bits=bits, components=components)

    def ballot_bitfield_extract(self, ballot: Input, invocation: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """A chosen invocation's bit of a ballot."""
        return self.intrinsic('ballot_bitfield_extract', ballot, invocation, bits=bits, components=components)

    def ballot_find_lsb(self, ballot: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The lowest invocation in a ballot."""
        return self.intrinsic('ballot_find_lsb', ballot, bits=bits, components=components)

    def ballot_find_msb(self, ballot: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The highest invocation in a ballot."""
        return self.intrinsic('ballot_find_msb', ballot, bits=bits, components=components)

    def ballot_relaxed(self, condition: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """As ballot, with the bits of inactive invocations undefined."""
        return self.intrinsic('ballot_relaxed', condition, bits=bits, components=components)

    def bar_break_nv(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: bar break."""
        return self.intrinsic('bar_break_nv', src0, src1, bits=bits, components=components)

    def bar_set_nv(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: bar set."""
        return self.intrinsic('bar_set_nv', bits=bits, components=components)

    def bar_sync_nv(self, src0: Input, src1: Input) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: bar sync."""
        return self.intrinsic('bar_sync_nv', src0, src1)

    def barrier(self, *, execution_scope: object = 'NONE', memory_scope: object = 'NONE', memory_semantics: object = 'NONE', memory_modes: object = '0') -> IntrinsicCall:
        """Waits for other invocations, orders memory accesses, or both."""
        return self.intrinsic('barrier', execution_scope=execution_scope, memory_scope=memory_scope, memory_semantics=memory_semantics, memory_modes=memory_modes)

    def begin_invocation_interlock(self) -> IntrinsicCall:
        """Starts a section that overlapping fragments run one at a time."""
        return self.intrinsic('begin_invocation_interlock')

    def bindgen_return(self, value: Input) -> IntrinsicCall:
        """The result of a library function that is turned into builder code."""
        return self.intrinsic('bindgen_return', value)

    def bindless_image_agx(self, src0: Input, *, bits: int | None = None, components: int | None = None, desc_set: int = 0) -> IntrinsicCall:
        """Specific to Apple GPUs: bindless image."""
        return self.intrinsic('bindless_image_agx', src0, bits=bits, components=components, desc_set=desc_set)

    def bindless_image_atomic(self, handle: Input, coord: Input, sample: Input, value: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', atomic_op: object = 'iadd') -> IntrinsicCall:
        """Atomically updates a texel of a bindless image, and gives the old value."""
        return self.intrinsic('bindless_image_atomic', handle, coord, sample, value, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, atomic_op=atomic_op)

    def bindless_image_atomic_swap(self, handle: Input, coord: Input, sample: Input, expected: Input, value: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', atomic_op: object = 'iadd') -> IntrinsicCall:
        """Compares and swaps a texel of a bindless image, and gives the old value."""
        return self.intrinsic('bindless_image_atomic_swap', handle, coord, sample, expected, value, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, atomic_op=atomic_op)

    def bindless_image_descriptor_amd(self, src0: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """Specific to AMD GPUs: bindless image descriptor."""
        return self.intrinsic('bindless_image_descriptor_amd', src0, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def bindless_image_fence_kk(self, src0: Input, *, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """Specific to Apple's Metal: bindless image fence."""
        return self.intrinsic('bindless_image_fence_kk', src0, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def bindless_image_format(self, handle: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """The OpenCL channel type of a bindless image."""
        return self.intrinsic('bindless_image_format', handle, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def bindless_image_fragment_mask_load_amd(self, src0: Input, offset: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """Specific to AMD GPUs: bindless image fragment mask load."""
        return self.intrinsic('bindless_image_fragment_mask_load_amd', src0, offset, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def bindless_image_levels(self, handle: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """The number of mipmap levels of a bindless image."""
        return self.intrinsic('bindless_image_levels', handle, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def bindless_image_load(self, handle: Input, coord: Input, sample: Input, lod: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', dest_type: object = 'invalid') -> IntrinsicCall:
        """Reads a texel of a bindless image."""
        return self.intrinsic('bindless_image_load', handle, coord, sample, lod, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, dest_type=dest_type)

    def bindless_image_load_raw_intel(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """Specific to Intel GPUs: bindless image load raw."""
        return self.intrinsic('bindless_image_load_raw_intel', src0, src1, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def bindless_image_order(self, handle: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """The OpenCL channel order of a bindless image."""
        return self.intrinsic('bindless_image_order', handle, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def bindless_image_samples(self, handle: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """The number of samples per pixel of a bindless image."""
        return self.intrinsic('bindless_image_samples', handle, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def bindless_image_samples_identical(self, handle: Input, coord: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """Whether a pixel of a bindless image has equal samples."""
        return self.intrinsic('bindless_image_samples_identical', handle, coord, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def bindless_image_size(self, handle: Input, lod: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """The dimensions of a bindless image."""
        return self.intrinsic('bindless_image_size', handle, lod, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def bindless_image_sparse_load(self, handle: Input, coord: Input, sample: Input, lod: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', dest_type: object = 'invalid') -> IntrinsicCall:
        """Reads a texel of a bindless image, then a residency code."""
        return self.intrinsic('bindless_image_sparse_load', handle, coord, sample, lod, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, dest_type=dest_type)

    def bindless_image_store(self, handle: Input, coord: Input, sample: Input, value: Input, lod: Input, *, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', src_type: object = 'invalid') -> IntrinsicCall:
        """Writes a texel of a bindless image."""
        return self.intrinsic('bindless_image_store', handle, coord, sample, value, lod, image_dim=image_dim, image_array=image_array, format=format, access=access, src_type=src_type)

    def bindless_image_store_block_agx(self, src0: Input, src1: Input, src2: Input, *, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', explicit_coord: int = 0) -> IntrinsicCall:
        """Specific to Apple GPUs: bindless image store block."""
        return self.intrinsic('bindless_image_store_block_agx', src0, src1, src2, image_dim=image_dim, image_array=image_array, format=format, access=access, explicit_coord=explicit_coord)

    def bindless_image_store_raw_intel(self, src0: Input, src1: Input, src2: Input, *, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """Specific to Intel GPUs: bindless image store raw."""
        return self.intrinsic('bindless_image_store_raw_intel', src0, src1, src2, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def bindless_image_texel_address(self, handle: Input, coord: Input, sample: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """The address of a texel of a bindless image."""
        return self.intrinsic('bindless_image_texel_address', handle, coord, sample, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def bindless_resource_ir3(self, src0: Input, *, bits: int | None = None, components: int | None = None, desc_set: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: bindless resource."""
        return self.intrinsic('bindless_resource_ir3', src0, bits=bits, components=components, desc_set=desc_set)

    def bindless_sampler_agx(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, desc_set: int = 0) -> IntrinsicCall:
        """Specific to Apple GPUs: bindless sampler."""
        return self.intrinsic('bindless_sampler_agx', src0, src1, bits=bits, components=components, desc_set=desc_set)

    def blend2_pan(self, src0: Input, src1: Input, src2: Input, src3: Input, *, io_semantics: object = 'location=0 slots=1', src_type: object = 'invalid', dest_type: object = 'invalid') -> IntrinsicCall:
        """Specific to Arm Mali: blend2."""
        return self.intrinsic('blend2_pan', src0, src1, src2, src3, io_semantics=io_semantics, src_type=src_type, dest_type=dest_type)

    def blend_pan(self, src0: Input, src1: Input, src2: Input, *, io_semantics: object = 'location=0 slots=1', src_type: object = 'invalid') -> IntrinsicCall:
        """Specific to Arm Mali: blend."""
        return self.intrinsic('blend_pan', src0, src1, src2, io_semantics=io_semantics, src_type=src_type)

    def blend_return_pan(self) -> IntrinsicCall:
        """Specific to Arm Mali: blend return."""
        return self.intrinsic('blend_return_pan')

    def block_image_store_agx(self, src0: Input, src1: Input, src2: Input, *, format: object = 'none', image_dim: object = '1D', image_array: object = 'false') -> IntrinsicCall:
        """Specific to Apple GPUs: block image store."""
        return self.intrinsic('block_image_store_agx', src0, src1, src2, format=format, image_dim=image_dim, image_array=image_array)

    def brcst_active_ir3(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, cluster_size: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: brcst active."""
        return self.intrinsic('brcst_active_ir3', src0, src1, bits=bits, components=components, cluster_size=cluster_size)

    def btd_retire_intel(self) -> IntrinsicCall:
        """Specific to Intel GPUs: btd retire."""
        return self.intrinsic('btd_retire_intel')

    def btd_spawn_intel(self, src0: Input, src1: Input) -> IntrinsicCall:
        """Specific to Intel GPUs: btd spawn."""
        return self.intrinsic('btd_spawn_intel', src0, src1)

    def btd_stack_push_intel(self, *, stack_size: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: btd stack push."""
        return self.intrinsic('btd_stack_push_intel', stack_size=stack_size)

    def bvh64_intersect_ray_amd(self, src0: Input, src1: Input, src2: Input, src3: Input, src4: Input, src5: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: bvh64 intersect ray."""
        return self.intrinsic('bvh64_intersect_ray_amd', src0, src1, src2, src3, src4, src5, bits=bits, components=components)

    def bvh8_intersect_ray_amd(self, src0: Input, src1: Input, src2: Input, src3: Input, src4: Input, src5: Input, src6: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: bvh8 intersect ray."""
        return self.intrinsic('bvh8_intersect_ray_amd', src0, src1, src2, src3, src4, src5, src6, bits=bits, components=components)

    def bvh_stack_rtn_amd(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, stack_size: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: bvh stack rtn."""
        return self.intrinsic('bvh_stack_rtn_amd', src0, src1, src2, bits=bits, components=components, stack_size=stack_size)

    def cmat_binary_op(self, dst: Input, a: Input, b: Input, *, alu_op: object = 'mov', fp_math_ctrl: object = 'fp-fast-math') -> IntrinsicCall:
        """Applies an opcode to each pair of elements."""
        return self.intrinsic('cmat_binary_op', dst, a, b, alu_op=alu_op, fp_math_ctrl=fp_math_ctrl)

    def cmat_bitcast(self, dst: Input, src: Input) -> IntrinsicCall:
        """Copies a matrix's bits into one of another element type."""
        return self.intrinsic('cmat_bitcast', dst, src)

    def cmat_construct(self, dst: Input, value: Input) -> IntrinsicCall:
        """Fills a matrix with one value."""
        return self.intrinsic('cmat_construct', dst, value)

    def cmat_convert(self, dst: Input, src: Input, *, saturate: int = 0, cmat_signed_mask: object = '0', fp_math_ctrl: object = 'fp-fast-math') -> IntrinsicCall:
        """Converts a matrix to another type."""
        return self.intrinsic('cmat_convert', dst, src, saturate=saturate, cmat_signed_mask=cmat_signed_mask, fp_math_ctrl=fp_math_ctrl)

    def cmat_copy(self, dst: Input, src: Input) -> IntrinsicCall:
        """Copies a matrix."""
        return self.intrinsic('cmat_copy', dst, src)

    def cmat_extract(self, src: Input, element: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """One of this invocation's elements."""
        return self.intrinsic('cmat_extract', src, element, bits=bits, components=components)

    def cmat_insert(self, dst: Input, value: Input, src: Input, element: Input) -> IntrinsicCall:
        """Copies a matrix, replacing one of this invocation's elements."""
        return self.intrinsic('cmat_insert', dst, value, src, element)

    def cmat_length(self, *, bits: int | None = None, components: int | None = None, cmat_desc: object = None) -> IntrinsicCall:
        """How many elements each invocation holds."""
        return self.intrinsic('cmat_length', bits=bits, components=components, cmat_desc=cmat_desc)

    def cmat_load(self, dst: Input, src: Input, stride: Input, *, matrix_layout: object = 'unknown') -> IntrinsicCall:
        """Reads a matrix from memory."""
        return self.intrinsic('cmat_load', dst, src, stride, matrix_layout=matrix_layout)

    def cmat_load_shared_nv(self, offset: Input, src1: Input, *, bits: int | None = None, components: int | None = None, num_matrices: int = 0, matrix_layout: object = 'unknown', base: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: cmat load shared."""
        return self.intrinsic('cmat_load_shared_nv', offset, src1, bits=bits, components=components, num_matrices=num_matrices, matrix_layout=matrix_layout, base=base)

    def cmat_mov_transpose_nv(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: cmat mov transpose."""
        return self.intrinsic('cmat_mov_transpose_nv', src0, bits=bits, components=components)

    def cmat_muladd(self, dst: Input, a: Input, b: Input, c: Input, *, saturate: int = 0, cmat_signed_mask: object = '0') -> IntrinsicCall:
        """The matrix product of a and b, plus c."""
        return self.intrinsic('cmat_muladd', dst, a, b, c, saturate=saturate, cmat_signed_mask=cmat_signed_mask)

    def cmat_muladd_amd(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, saturate: int = 0, neg_lo_amd: int = 0, neg_hi_amd: int = 0, src_base_type: int = 0, src_base_type2: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: cmat muladd."""
        return self.intrinsic('cmat_muladd_amd', src0, src1, src2, bits=bits, components=components, saturate=saturate, neg_lo_amd=neg_lo_amd, neg_hi_amd=neg_hi_amd, src_base_type=src_base_type, src_base_type2=src_base_type2)

    def cmat_muladd_nv(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, flags: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: cmat muladd."""
        return self.intrinsic('cmat_muladd_nv', src0, src1, src2, bits=bits, components=components, flags=flags)

    def cmat_scalar_op(self, dst: Input, src: Input, scalar: Input, *, alu_op: object = 'mov', fp_math_ctrl: object = 'fp-fast-math') -> IntrinsicCall:
        """Combines each element with a scalar."""
        return self.intrinsic('cmat_scalar_op', dst, src, scalar, alu_op=alu_op, fp_math_ctrl=fp_math_ctrl)

    def cmat_store(self, dst: Input, src: Input, stride: Input, *, matrix_layout: object = 'unknown') -> IntrinsicCall:
        """Writes a matrix to memory."""
        return self.intrinsic('cmat_store', dst, src, stride, matrix_layout=matrix_layout)

    def cmat_transpose(self, dst: Input, src: Input, *, fp_math_ctrl: object = 'fp-fast-math') -> IntrinsicCall:
        """Swaps a matrix's rows and columns."""
        return self.intrinsic('cmat_transpose', dst, src, fp_math_ctrl=fp_math_ctrl)

    def cmat_unary_op(self, dst: Input, src: Input, *, alu_op: object = 'mov', fp_math_ctrl: object = 'fp-fast-math') -> IntrinsicCall:
        """Applies an opcode to each element."""
        return self.intrinsic('cmat_unary_op', dst, src, alu_op=alu_op, fp_math_ctrl=fp_math_ctrl)

    def cond_end_ir3(self, src0: Input) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: cond end."""
        return self.intrinsic('cond_end_ir3', src0)

    def convert_alu_types(self, value: Input, *, bits: int | None = None, components: int | None = None, src_type: object = 'invalid', dest_type: object = 'invalid', rounding_mode: object = 'undef', saturate: int = 0, fp_math_ctrl: object = 'fp-fast-math') -> IntrinsicCall:
        """Converts a number, with a choice of rounding and saturation."""
        return self.intrinsic('convert_alu_types', value, bits=bits, components=components, src_type=src_type, dest_type=dest_type, rounding_mode=rounding_mode, saturate=saturate, fp_math_ctrl=fp_math_ctrl)

    def convert_cmat_intel(self, src0: Input, *, bits: int | None = None, components: int | None = None, dst_cmat_desc: object = None, src_cmat_desc: object = None) -> IntrinsicCall:
        """Specific to Intel GPUs: convert cmat."""
        return self.intrinsic('convert_cmat_intel', src0, bits=bits, components=components, dst_cmat_desc=dst_cmat_desc, src_cmat_desc=src_cmat_desc)

    def copy_deref(self, dst: Input, src: Input, *, dst_access: object = 0, src_access: object = 0) -> IntrinsicCall:
        """Copies a whole value of any type."""
        return self.intrinsic('copy_deref', dst, src, dst_access=dst_access, src_access=src_access)

    def copy_fs_outputs_nv(self) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: copy fs outputs."""
        return self.intrinsic('copy_fs_outputs_nv')

    def copy_global_to_uniform_ir3(self, src0: Input, *, base: int = 0, range_base: int = 0, range: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: copy global to uniform."""
        return self.intrinsic('copy_global_to_uniform_ir3', src0, base=base, range_base=range_base, range=range)

    def copy_push_const_to_uniform_ir3(self, src0: Input, *, base: int = 0, range: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: copy push const to uniform."""
        return self.intrinsic('copy_push_const_to_uniform_ir3', src0, base=base, range=range)

    def copy_ubo_to_uniform_ir3(self, src0: Input, src1: Input, *, base: int = 0, range: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: copy ubo to uniform."""
        return self.intrinsic('copy_ubo_to_uniform_ir3', src0, src1, base=base, range=range)

    def cube_ssel_pan(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Arm Mali: cube ssel."""
        return self.intrinsic('cube_ssel_pan', src0, src1, src2, bits=bits, components=components)

    def cube_tsel_pan(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Arm Mali: cube tsel."""
        return self.intrinsic('cube_tsel_pan', src0, src1, src2, bits=bits, components=components)

    def cubeface_pan(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Arm Mali: cubeface."""
        return self.intrinsic('cubeface_pan', src0, src1, src2, bits=bits, components=components)

    def ddx(self, value: Input, *, bits: int | None = None, components: int | None = None, fp_math_ctrl: object = 'fp-fast-math') -> IntrinsicCall:
        """The rate of change along screen x."""
        return self.intrinsic('ddx', value, bits=bits, components=components, fp_math_ctrl=fp_math_ctrl)

    def ddx_coarse(self, value: Input, *, bits: int | None = None, components: int | None = None, fp_math_ctrl: object = 'fp-fast-math') -> IntrinsicCall:
        """The rate of change along screen x, for the whole quad."""
        return self.intrinsic('ddx_coarse', value, bits=bits, components=components, fp_math_ctrl=fp_math_ctrl)

    def ddx_fine(self, value: Input, *, bits: int | None = None, components: int | None = None, fp_math_ctrl: object = 'fp-fast-math') -> IntrinsicCall:
        """The rate of change along screen x, for this pixel."""
        return self.intrinsic('ddx_fine', value, bits=bits, components=components, fp_math_ctrl=fp_math_ctrl)

    def ddy(self, value: Input, *, bits: int | None = None, components: int | None = None, fp_math_ctrl: object = 'fp-fast-math') -> IntrinsicCall:
        """The rate of change along screen y."""
        return self.intrinsic('ddy', value, bits=bits, components=components, fp_math_ctrl=fp_math_ctrl)

    def ddy_coarse(self, value: Input, *, bits: int | None = None, components: int | None = None, fp_math_ctrl: object = 'fp-fast-math') -> IntrinsicCall:
        """The rate of change along screen y, for the whole quad."""
        return self.intrinsic('ddy_coarse', value, bits=bits, components=components, fp_math_ctrl=fp_math_ctrl)

    def ddy_fine(self, value: Input, *, bits: int | None = None, components: int | None = None, fp_math_ctrl: object = 'fp-fast-math') -> IntrinsicCall:
        """The rate of change along screen y, for this pixel."""
        return self.intrinsic('ddy_fine', value, bits=bits, components=components, fp_math_ctrl=fp_math_ctrl)

    def debug_break(self) -> IntrinsicCall:
        """Stops in a debugger."""
        return self.intrinsic('debug_break')

    def decl_reg(self, *, bits: int | None = None, components: int | None = None, num_components: int = 0, num_array_elems: int = 0, bit_size: int = 0, divergent: int = 1) -> IntrinsicCall:
        """Declares a register, and gives the handle that names it."""
        return self.intrinsic('decl_reg', bits=bits, components=components, num_components=num_components, num_array_elems=num_array_elems, bit_size=bit_size, divergent=divergent)

    def demote(self) -> IntrinsicCall:
        """Drops the fragment, but runs on as a helper."""
        return self.intrinsic('demote')

    def demote_if(self, condition: Input) -> IntrinsicCall:
        """Drops the fragment but runs on as a helper, if the condition holds."""
        return self.intrinsic('demote_if', condition)

    def demote_samples(self, mask: Input) -> IntrinsicCall:
        """Drops some of the fragment's samples."""
        return self.intrinsic('demote_samples', mask)

    def deref_atomic(self, deref: Input, value: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', atomic_op: object = 'iadd') -> IntrinsicCall:
        """Atomically updates what a deref points at, and gives the old value."""
        return self.intrinsic('deref_atomic', deref, value, bits=bits, components=components, access=access, atomic_op=atomic_op)

    def deref_atomic_swap(self, deref: Input, expected: Input, value: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', atomic_op: object = 'iadd') -> IntrinsicCall:
        """Compares and swaps what a deref points at, and gives the old value."""
        return self.intrinsic('deref_atomic_swap', deref, expected, value, bits=bits, components=components, access=access, atomic_op=atomic_op)

    def deref_buffer_address(self, deref: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none') -> IntrinsicCall:
        """The address of the buffer memory behind a deref."""
        return self.intrinsic('deref_buffer_address', deref, bits=bits, components=components, access=access)

    def deref_buffer_array_length(self, deref: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none') -> IntrinsicCall:
        """The length of a buffer's unsized array."""
        return self.intrinsic('deref_buffer_array_length', deref, bits=bits, components=components, access=access)

    def deref_implicit_array_length(self, deref: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The length of an array that the linker will size."""
        return self.intrinsic('deref_implicit_array_length', deref, bits=bits, components=components)

    def deref_mode_is(self, deref: Input, *, bits: int | None = None, components: int | None = None, memory_modes: object = '0') -> IntrinsicCall:
        """Whether a generic pointer points into these modes."""
        return self.intrinsic('deref_mode_is', deref, bits=bits, components=components, memory_modes=memory_modes)

    def deref_texture_src(self, deref: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Passes a texture or sampler deref on to a texture instruction."""
        return self.intrinsic('deref_texture_src', deref, bits=bits, components=components)

    def discard(self) -> IntrinsicCall:
        """Drops the fragment, as terminate or demote."""
        return self.intrinsic('discard')

    def discard_agx(self, src0: Input) -> IntrinsicCall:
        """Specific to Apple GPUs: discard."""
        return self.intrinsic('discard_agx', src0)

    def discard_if(self, condition: Input) -> IntrinsicCall:
        """Drops the fragment if the condition holds."""
        return self.intrinsic('discard_if', condition)

    def dma_flush_pco(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Imagination PowerVR: dma flush."""
        return self.intrinsic('dma_flush_pco', src0, bits=bits, components=components)

    def dma_ld_pco(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Imagination PowerVR: dma ld."""
        return self.intrinsic('dma_ld_pco', src0, bits=bits, components=components)

    def dma_ld_shregs_pco(self, src0: Input, src1: Input, src2: Input) -> IntrinsicCall:
        """Specific to Imagination PowerVR: dma ld shregs."""
        return self.intrinsic('dma_ld_shregs_pco', src0, src1, src2)

    def dma_st_pco(self, src0: Input, *, flags: int = 0) -> IntrinsicCall:
        """Specific to Imagination PowerVR: dma st."""
        return self.intrinsic('dma_st_pco', src0, flags=flags)

    def dma_st_shregs_pco(self, src0: Input, src1: Input, src2: Input, *, flags: int = 0) -> IntrinsicCall:
        """Specific to Imagination PowerVR: dma st shregs."""
        return self.intrinsic('dma_st_shregs_pco', src0, src1, src2, flags=flags)

    def dma_st_tiled_pco(self, src0: Input, src1: Input) -> IntrinsicCall:
        """Specific to Imagination PowerVR: dma st tiled."""
        return self.intrinsic('dma_st_tiled_pco', src0, src1)

    def doorbell_agx(self, src0: Input) -> IntrinsicCall:
        """Specific to Apple GPUs: doorbell."""
        return self.intrinsic('doorbell_agx', src0)

    def dpas_intel(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, dest_base_type: int = 0, src_base_type: int = 0, saturate: int = 0, systolic_depth: int = 0, repeat_count: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: dpas."""
        return self.intrinsic('dpas_intel', src0, src1, src2, bits=bits, components=components, dest_base_type=dest_base_type, src_base_type=src_base_type, saturate=saturate, systolic_depth=systolic_depth, repeat_count=repeat_count)

    def dpp16_shift_amd(self, src0: Input, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: dpp16 shift."""
        return self.intrinsic('dpp16_shift_amd', src0, bits=bits, components=components, base=base)

    def dummy_load_store_pco(self, *, base: int = 0) -> IntrinsicCall:
        """Specific to Imagination PowerVR: dummy load store."""
        return self.intrinsic('dummy_load_store_pco', base=base)

    def elect(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """True in exactly one active invocation."""
        return self.intrinsic('elect', bits=bits, components=components)

    def elect_any_ir3(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: elect any."""
        return self.intrinsic('elect_any_ir3', bits=bits, components=components)

    def emit_primitive_poly(self, index_offset: Input, first_vertex: Input, vertex_count: Input, earlier_primitives: Input, *, stream_id: int = 0) -> IntrinsicCall:
        """Emits a strip from an emulated geometry shader."""
        return self.intrinsic('emit_primitive_poly', index_offset, first_vertex, vertex_count, earlier_primitives, stream_id=stream_id)

    def emit_vertex(self, *, stream_id: int = 0) -> IntrinsicCall:
        """Makes a vertex of the current outputs."""
        return self.intrinsic('emit_vertex', stream_id=stream_id)

    def emit_vertex_nv(self, src0: Input, *, bits: int | None = None, components: int | None = None, stream_id: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: emit vertex."""
        return self.intrinsic('emit_vertex_nv', src0, bits=bits, components=components, stream_id=stream_id)

    def emit_vertex_with_counter(self, vertex_count: Input, vertices_in_primitive: Input, *, stream_id: int = 0) -> IntrinsicCall:
        """As emit_vertex, with the counts so far."""
        return self.intrinsic('emit_vertex_with_counter', vertex_count, vertices_in_primitive, stream_id=stream_id)

    def emitpix_pco(self, src0: Input, src1: Input, *, freep: int = 0) -> IntrinsicCall:
        """Specific to Imagination PowerVR: emitpix."""
        return self.intrinsic('emitpix_pco', src0, src1, freep=freep)

    def end_invocation_interlock(self) -> IntrinsicCall:
        """Ends the section that overlapping fragments run one at a time."""
        return self.intrinsic('end_invocation_interlock')

    def end_patch_ir3(self) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: end patch."""
        return self.intrinsic('end_patch_ir3')

    def end_primitive(self, *, stream_id: int = 0) -> IntrinsicCall:
        """Ends the current strip."""
        return self.intrinsic('end_primitive', stream_id=stream_id)

    def end_primitive_nv(self, src0: Input, *, bits: int | None = None, components: int | None = None, stream_id: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: end primitive."""
        return self.intrinsic('end_primitive_nv', src0, bits=bits, components=components, stream_id=stream_id)

    def end_primitive_with_counter(self, vertex_count: Input, vertices_in_primitive: Input, *, stream_id: int = 0) -> IntrinsicCall:
        """As end_primitive, with the counts so far."""
        return self.intrinsic('end_primitive_with_counter', vertex_count, vertices_in_primitive, stream_id=stream_id)

    def enqueue_node_payloads(self, deref: Input) -> IntrinsicCall:
        """Sends payloads to their node."""
        return self.intrinsic('enqueue_node_payloads', deref)

    def exclusive_scan(self, value: Input, *, bits: int | None = None, components: int | None = None, reduction_op: object = 'iadd') -> IntrinsicCall:
        """Combines the values below this invocation's."""
        return self.intrinsic('exclusive_scan', value, bits=bits, components=components, reduction_op=reduction_op)

    def exclusive_scan_clusters_ir3(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, reduction_op: object = 'iadd') -> IntrinsicCall:
        """Specific to Qualcomm Adreno: exclusive scan clusters."""
        return self.intrinsic('exclusive_scan_clusters_ir3', src0, src1, bits=bits, components=components, reduction_op=reduction_op)

    def execute_callable(self, sbt_index: Input, payload: Input) -> IntrinsicCall:
        """Runs a callable shader."""
        return self.intrinsic('execute_callable', sbt_index, payload)

    def execute_closest_hit_amd(self, src0: Input, src1: Input, src2: Input, src3: Input, src4: Input, src5: Input, src6: Input) -> IntrinsicCall:
        """Specific to AMD GPUs: execute closest hit."""
        return self.intrinsic('execute_closest_hit_amd', src0, src1, src2, src3, src4, src5, src6)

    def execute_miss_amd(self, src0: Input) -> IntrinsicCall:
        """Specific to AMD GPUs: execute miss."""
        return self.intrinsic('execute_miss_amd', src0)

    def export_agx(self, src0: Input, *, base: int = 0) -> IntrinsicCall:
        """Specific to Apple GPUs: export."""
        return self.intrinsic('export_agx', src0, base=base)

    def export_amd(self, src0: Input, *, target: int = 0, enabled_channels: int = 0, flags: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: export."""
        return self.intrinsic('export_amd', src0, target=target, enabled_channels=enabled_channels, flags=flags)

    def export_dual_src_blend_amd(self, src0: Input, src1: Input, *, enabled_channels: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: export dual src blend."""
        return self.intrinsic('export_dual_src_blend_amd', src0, src1, enabled_channels=enabled_channels)

    def export_row_amd(self, src0: Input, src1: Input, *, target: int = 0, enabled_channels: int = 0, flags: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: export row."""
        return self.intrinsic('export_row_amd', src0, src1, target=target, enabled_channels=enabled_channels, flags=flags)

    def fence_helper_exit_agx(self) -> IntrinsicCall:
        """Specific to Apple GPUs: fence helper exit."""
        return self.intrinsic('fence_helper_exit_agx')

    def fence_mem_to_tex_agx(self) -> IntrinsicCall:
        """Specific to Apple GPUs: fence mem to tex."""
        return self.intrinsic('fence_mem_to_tex_agx')

    def fence_pbe_to_tex_agx(self) -> IntrinsicCall:
        """Specific to Apple GPUs: fence pbe to tex."""
        return self.intrinsic('fence_pbe_to_tex_agx')

    def fence_pbe_to_tex_pixel_agx(self) -> IntrinsicCall:
        """Specific to Apple GPUs: fence pbe to tex pixel."""
        return self.intrinsic('fence_pbe_to_tex_pixel_agx')

    def final_primitive_nv(self, src0: Input) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: final primitive."""
        return self.intrinsic('final_primitive_nv', src0)

    def finalize_incoming_node_payload(self, deref: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Finishes writing the incoming payload; true for the last workgroup to do so."""
        return self.intrinsic('finalize_incoming_node_payload', deref, bits=bits, components=components)

    def first_invocation(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of the lowest active invocation."""
        return self.intrinsic('first_invocation', bits=bits, components=components)

    def flush_tile_buffer_pco(self, src0: Input, src1: Input, *, base: int = 0, range: int = 0) -> IntrinsicCall:
        """Specific to Imagination PowerVR: flush tile buffer."""
        return self.intrinsic('flush_tile_buffer_pco', src0, src1, base=base, range=range)

    def frag_store_pco(self, src0: Input, *, base: int = 0) -> IntrinsicCall:
        """Specific to Imagination PowerVR: frag store."""
        return self.intrinsic('frag_store_pco', src0, base=base)

    def fs_out_nv(self, src0: Input, *, base: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: fs out."""
        return self.intrinsic('fs_out_nv', src0, base=base)

    def gds_atomic_add_amd(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: gds atomic add."""
        return self.intrinsic('gds_atomic_add_amd', src0, src1, src2, bits=bits, components=components, base=base)

    def get_ssbo_size(self, buffer: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none') -> IntrinsicCall:
        """The size of a storage buffer in bytes."""
        return self.intrinsic('get_ssbo_size', buffer, bits=bits, components=components, access=access)

    def get_ubo_size(self, buffer: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none') -> IntrinsicCall:
        """The size of a uniform buffer in bytes."""
        return self.intrinsic('get_ubo_size', buffer, bits=bits, components=components, access=access)

    def global_atomic(self, address: Input, value: Input, *, bits: int | None = None, components: int | None = None, atomic_op: object = 'iadd') -> IntrinsicCall:
        """Atomically updates global memory, and gives the old value."""
        return self.intrinsic('global_atomic', address, value, bits=bits, components=components, atomic_op=atomic_op)

    def global_atomic_2x32(self, address: Input, value: Input, *, bits: int | None = None, components: int | None = None, atomic_op: object = 'iadd') -> IntrinsicCall:
        """Atomically updates global memory at an address in two words, and gives the old value."""
        return self.intrinsic('global_atomic_2x32', address, value, bits=bits, components=components, atomic_op=atomic_op)

    def global_atomic_agx(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, atomic_op: object = 'iadd', sign_extend: int = 0) -> IntrinsicCall:
        """Specific to Apple GPUs: global atomic."""
        return self.intrinsic('global_atomic_agx', src0, src1, src2, bits=bits, components=components, atomic_op=atomic_op, sign_extend=sign_extend)

    def global_atomic_amd(self, src0: Input, src1: Input, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, atomic_op: object = 'iadd') -> IntrinsicCall:
        """Specific to AMD GPUs: global atomic."""
        return self.intrinsic('global_atomic_amd', src0, src1, offset, bits=bits, components=components, base=base, atomic_op=atomic_op)

    def global_atomic_ir3(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, atomic_op: object = 'iadd') -> IntrinsicCall:
        """Specific to Qualcomm Adreno: global atomic."""
        return self.intrinsic('global_atomic_ir3', src0, src1, bits=bits, components=components, base=base, atomic_op=atomic_op)

    def global_atomic_nv(self, offset: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, atomic_op: object = 'iadd') -> IntrinsicCall:
        """Specific to NVIDIA GPUs: global atomic."""
        return self.intrinsic('global_atomic_nv', offset, src1, src2, bits=bits, components=components, base=base, atomic_op=atomic_op)

    def global_atomic_pco(self, src0: Input, *, bits: int | None = None, components: int | None = None, atomic_op: object = 'iadd') -> IntrinsicCall:
        """Specific to Imagination PowerVR: global atomic."""
        return self.intrinsic('global_atomic_pco', src0, bits=bits, components=components, atomic_op=atomic_op)

    def global_atomic_swap(self, address: Input, expected: Input, value: Input, *, bits: int | None = None, components: int | None = None, atomic_op: object = 'iadd') -> IntrinsicCall:
        """Compares and swaps global memory, and gives the old value."""
        return self.intrinsic('global_atomic_swap', address, expected, value, bits=bits, components=components, atomic_op=atomic_op)

    def global_atomic_swap_2x32(self, address: Input, expected: Input, value: Input, *, bits: int | None = None, components: int | None = None, atomic_op: object = 'iadd') -> IntrinsicCall:
        """Compares and swaps global memory at an address in two words, and gives the old value."""
        return self.intrinsic('global_atomic_swap_2x32', address, expected, value, bits=bits, components=components, atomic_op=atomic_op)

    def global_atomic_swap_agx(self, src0: Input, src1: Input, src2: Input, src3: Input, *, bits: int | None = None, components: int | None = None, atomic_op: object = 'iadd', sign_extend: int = 0) -> IntrinsicCall:
        """Specific to Apple GPUs: global atomic swap."""
        return self.intrinsic('global_atomic_swap_agx', src0, src1, src2, src3, bits=bits, components=components, atomic_op=atomic_op, sign_extend=sign_extend)

    def global_atomic_swap_amd(self, src0: Input, src1: Input, src2: Input, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, atomic_op: object = 'iadd') -> IntrinsicCall:
        """Specific to AMD GPUs: global atomic swap."""
        return self.intrinsic('global_atomic_swap_amd', src0, src1, src2, offset, bits=bits, components=components, base=base, atomic_op=atomic_op)

    def global_atomic_swap_ir3(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, atomic_op: object = 'iadd') -> IntrinsicCall:
        """Specific to Qualcomm Adreno: global atomic swap."""
        return self.intrinsic('global_atomic_swap_ir3', src0, src1, src2, bits=bits, components=components, base=base, atomic_op=atomic_op)

    def global_atomic_swap_nv(self, offset: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, atomic_op: object = 'iadd') -> IntrinsicCall:
        """Specific to NVIDIA GPUs: global atomic swap."""
        return self.intrinsic('global_atomic_swap_nv', offset, src1, src2, bits=bits, components=components, base=base, atomic_op=atomic_op)

    def global_atomic_swap_pco(self, src0: Input, *, bits: int | None = None, components: int | None = None, atomic_op: object = 'iadd') -> IntrinsicCall:
        """Specific to Imagination PowerVR: global atomic swap."""
        return self.intrinsic('global_atomic_swap_pco', src0, bits=bits, components=components, atomic_op=atomic_op)

    def ignore_ray_intersection(self) -> IntrinsicCall:
        """Ends an any-hit shader and drops the hit."""
        return self.intrinsic('ignore_ray_intersection')

    def imadsp_nv(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, flags: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: imadsp."""
        return self.intrinsic('imadsp_nv', src0, src1, src2, bits=bits, components=components, flags=flags)

    def image_atomic(self, image: Input, coord: Input, sample: Input, value: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', range_base: int = 0, atomic_op: object = 'iadd') -> IntrinsicCall:
        """Atomically updates a texel of a numbered image, and gives the old value."""
        return self.intrinsic('image_atomic', image, coord, sample, value, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, range_base=range_base, atomic_op=atomic_op)

    def image_atomic_swap(self, image: Input, coord: Input, sample: Input, expected: Input, value: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', range_base: int = 0, atomic_op: object = 'iadd') -> IntrinsicCall:
        """Compares and swaps a texel of a numbered image, and gives the old value."""
        return self.intrinsic('image_atomic_swap', image, coord, sample, expected, value, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, range_base=range_base, atomic_op=atomic_op)

    def image_deref_atomic(self, deref: Input, coord: Input, sample: Input, value: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', atomic_op: object = 'iadd') -> IntrinsicCall:
        """Atomically updates a texel of an image variable, and gives the old value."""
        return self.intrinsic('image_deref_atomic', deref, coord, sample, value, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, atomic_op=atomic_op)

    def image_deref_atomic_swap(self, deref: Input, coord: Input, sample: Input, expected: Input, value: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', atomic_op: object = 'iadd') -> IntrinsicCall:
        """Compares and swaps a texel of an image variable, and gives the old value."""
        return self.intrinsic('image_deref_atomic_swap', deref, coord, sample, expected, value, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, atomic_op=atomic_op)

    def image_deref_descriptor_amd(self, deref: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """Specific to AMD GPUs: image deref descriptor."""
        return self.intrinsic('image_deref_descriptor_amd', deref, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_deref_fence_kk(self, deref: Input, *, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """Specific to Apple's Metal: image deref fence."""
        return self.intrinsic('image_deref_fence_kk', deref, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_deref_format(self, deref: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """The OpenCL channel type of an image variable."""
        return self.intrinsic('image_deref_format', deref, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_deref_fragment_mask_load_amd(self, deref: Input, offset: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """Specific to AMD GPUs: image deref fragment mask load."""
        return self.intrinsic('image_deref_fragment_mask_load_amd', deref, offset, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_deref_levels(self, deref: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """The number of mipmap levels of an image variable."""
        return self.intrinsic('image_deref_levels', deref, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_deref_load(self, deref: Input, coord: Input, sample: Input, lod: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', dest_type: object = 'invalid') -> IntrinsicCall:
        """Reads a texel of an image variable."""
        return self.intrinsic('image_deref_load', deref, coord, sample, lod, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, dest_type=dest_type)

    def image_deref_load_info_nv(self, deref: Input, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: image deref load info."""
        return self.intrinsic('image_deref_load_info_nv', deref, bits=bits, components=components, base=base)

    def image_deref_load_param_intel(self, deref: Input, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: image deref load param."""
        return self.intrinsic('image_deref_load_param_intel', deref, bits=bits, components=components, base=base)

    def image_deref_load_raw_intel(self, deref: Input, src1: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """Specific to Intel GPUs: image deref load raw."""
        return self.intrinsic('image_deref_load_raw_intel', deref, src1, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_deref_order(self, deref: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """The OpenCL channel order of an image variable."""
        return self.intrinsic('image_deref_order', deref, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_deref_samples(self, deref: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """The number of samples per pixel of an image variable."""
        return self.intrinsic('image_deref_samples', deref, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_deref_samples_identical(self, deref: Input, coord: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """Whether a pixel of an image variable has equal samples."""
        return self.intrinsic('image_deref_samples_identical', deref, coord, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_deref_size(self, deref: Input, lod: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """The dimensions of an image variable."""
        return self.intrinsic('image_deref_size', deref, lod, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_deref_sparse_load(self, deref: Input, coord: Input, sample: Input, lod: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', dest_type: object = 'invalid') -> IntrinsicCall:
        """Reads a texel of an image variable, then a residency code."""
        return self.intrinsic('image_deref_sparse_load', deref, coord, sample, lod, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, dest_type=dest_type)

    def image_deref_store(self, deref: Input, coord: Input, sample: Input, value: Input, lod: Input, *, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', src_type: object = 'invalid') -> IntrinsicCall:
        """Writes a texel of an image variable."""
        return self.intrinsic('image_deref_store', deref, coord, sample, value, lod, image_dim=image_dim, image_array=image_array, format=format, access=access, src_type=src_type)

    def image_deref_store_block_agx(self, deref: Input, src1: Input, src2: Input, *, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', explicit_coord: int = 0) -> IntrinsicCall:
        """Specific to Apple GPUs: image deref store block."""
        return self.intrinsic('image_deref_store_block_agx', deref, src1, src2, image_dim=image_dim, image_array=image_array, format=format, access=access, explicit_coord=explicit_coord)

    def image_deref_store_raw_intel(self, deref: Input, src1: Input, src2: Input, *, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """Specific to Intel GPUs: image deref store raw."""
        return self.intrinsic('image_deref_store_raw_intel', deref, src1, src2, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_deref_texel_address(self, deref: Input, coord: Input, sample: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """The address of a texel of an image variable."""
        return self.intrinsic('image_deref_texel_address', deref, coord, sample, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_descriptor_amd(self, src0: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', range_base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: image descriptor."""
        return self.intrinsic('image_descriptor_amd', src0, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, range_base=range_base)

    def image_fence_kk(self, src0: Input, *, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', range_base: int = 0) -> IntrinsicCall:
        """Specific to Apple's Metal: image fence."""
        return self.intrinsic('image_fence_kk', src0, image_dim=image_dim, image_array=image_array, format=format, access=access, range_base=range_base)

    def image_format(self, image: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', range_base: int = 0) -> IntrinsicCall:
        """The OpenCL channel type of a numbered image."""
        return self.intrinsic('image_format', image, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, range_base=range_base)

    def image_fragment_mask_load_amd(self, src0: Input, offset: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', range_base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: image fragment mask load."""
        return self.intrinsic('image_fragment_mask_load_amd', src0, offset, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, range_base=range_base)

    def image_heap_atomic(self, heap_offset: Input, coord: Input, sample: Input, value: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', atomic_op: object = 'iadd') -> IntrinsicCall:
        """Atomically updates a texel of an image in a descriptor heap, and gives the old value."""
        return self.intrinsic('image_heap_atomic', heap_offset, coord, sample, value, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, atomic_op=atomic_op)

    def image_heap_atomic_swap(self, heap_offset: Input, coord: Input, sample: Input, expected: Input, value: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', atomic_op: object = 'iadd') -> IntrinsicCall:
        """Compares and swaps a texel of an image in a descriptor heap, and gives the old value."""
        return self.intrinsic('image_heap_atomic_swap', heap_offset, coord, sample, expected, value, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, atomic_op=atomic_op)

    def image_heap_descriptor_amd(self, src0: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """Specific to AMD GPUs: image heap descriptor."""
        return self.intrinsic('image_heap_descriptor_amd', src0, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_heap_fence_kk(self, src0: Input, *, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """Specific to Apple's Metal: image heap fence."""
        return self.intrinsic('image_heap_fence_kk', src0, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_heap_format(self, heap_offset: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """The OpenCL channel type of an image in a descriptor heap."""
        return self.intrinsic('image_heap_format', heap_offset, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_heap_fragment_mask_load_amd(self, src0: Input, offset: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """Specific to AMD GPUs: image heap fragment mask load."""
        return self.intrinsic('image_heap_fragment_mask_load_amd', src0, offset, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_heap_levels(self, heap_offset: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """The number of mipmap levels of an image in a descriptor heap."""
        return self.intrinsic('image_heap_levels', heap_offset, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_heap_load(self, heap_offset: Input, coord: Input, sample: Input, lod: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', dest_type: object = 'invalid') -> IntrinsicCall:
        """Reads a texel of an image in a descriptor heap."""
        return self.intrinsic('image_heap_load', heap_offset, coord, sample, lod, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, dest_type=dest_type)

    def image_heap_load_param_intel(self, src0: Input, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: image heap load param."""
        return self.intrinsic('image_heap_load_param_intel', src0, bits=bits, components=components, base=base)

    def image_heap_load_raw_intel(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """Specific to Intel GPUs: image heap load raw."""
        return self.intrinsic('image_heap_load_raw_intel', src0, src1, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_heap_order(self, heap_offset: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """The OpenCL channel order of an image in a descriptor heap."""
        return self.intrinsic('image_heap_order', heap_offset, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_heap_samples(self, heap_offset: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """The number of samples per pixel of an image in a descriptor heap."""
        return self.intrinsic('image_heap_samples', heap_offset, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_heap_samples_identical(self, heap_offset: Input, coord: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """Whether a pixel of an image in a descriptor heap has equal samples."""
        return self.intrinsic('image_heap_samples_identical', heap_offset, coord, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_heap_size(self, heap_offset: Input, lod: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """The dimensions of an image in a descriptor heap."""
        return self.intrinsic('image_heap_size', heap_offset, lod, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_heap_sparse_load(self, heap_offset: Input, coord: Input, sample: Input, lod: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', dest_type: object = 'invalid') -> IntrinsicCall:
        """Reads a texel of an image in a descriptor heap, then a residency code."""
        return self.intrinsic('image_heap_sparse_load', heap_offset, coord, sample, lod, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, dest_type=dest_type)

    def image_heap_store(self, heap_offset: Input, coord: Input, sample: Input, value: Input, lod: Input, *, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', src_type: object = 'invalid') -> IntrinsicCall:
        """Writes a texel of an image in a descriptor heap."""
        return self.intrinsic('image_heap_store', heap_offset, coord, sample, value, lod, image_dim=image_dim, image_array=image_array, format=format, access=access, src_type=src_type)

    def image_heap_store_block_agx(self, src0: Input, src1: Input, src2: Input, *, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', explicit_coord: int = 0) -> IntrinsicCall:
        """Specific to Apple GPUs: image heap store block."""
        return self.intrinsic('image_heap_store_block_agx', src0, src1, src2, image_dim=image_dim, image_array=image_array, format=format, access=access, explicit_coord=explicit_coord)

    def image_heap_store_raw_intel(self, src0: Input, src1: Input, src2: Input, *, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """Specific to Intel GPUs: image heap store raw."""
        return self.intrinsic('image_heap_store_raw_intel', src0, src1, src2, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_heap_texel_address(self, heap_offset: Input, coord: Input, sample: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none') -> IntrinsicCall:
        """The address of a texel of an image in a descriptor heap."""
        return self.intrinsic('image_heap_texel_address', heap_offset, coord, sample, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access)

    def image_levels(self, image: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', range_base: int = 0) -> IntrinsicCall:
        """The number of mipmap levels of a numbered image."""
        return self.intrinsic('image_levels', image, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, range_base=range_base)

    def image_load(self, image: Input, coord: Input, sample: Input, lod: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', range_base: int = 0, dest_type: object = 'invalid') -> IntrinsicCall:
        """Reads a texel of a numbered image."""
        return self.intrinsic('image_load', image, coord, sample, lod, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, range_base=range_base, dest_type=dest_type)

    def image_load_raw_intel(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', range_base: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: image load raw."""
        return self.intrinsic('image_load_raw_intel', src0, src1, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, range_base=range_base)

    def image_order(self, image: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', range_base: int = 0) -> IntrinsicCall:
        """The OpenCL channel order of a numbered image."""
        return self.intrinsic('image_order', image, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, range_base=range_base)

    def image_samples(self, image: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', range_base: int = 0) -> IntrinsicCall:
        """The number of samples per pixel of a numbered image."""
        return self.intrinsic('image_samples', image, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, range_base=range_base)

    def image_samples_identical(self, image: Input, coord: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', range_base: int = 0) -> IntrinsicCall:
        """Whether a pixel of a numbered image has equal samples."""
        return self.intrinsic('image_samples_identical', image, coord, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, range_base=range_base)

    def image_size(self, image: Input, lod: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', range_base: int = 0) -> IntrinsicCall:
        """The dimensions of a numbered image."""
        return self.intrinsic('image_size', image, lod, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, range_base=range_base)

    def image_sparse_load(self, image: Input, coord: Input, sample: Input, lod: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', range_base: int = 0, dest_type: object = 'invalid') -> IntrinsicCall:
        """Reads a texel of a numbered image, then a residency code."""
        return self.intrinsic('image_sparse_load', image, coord, sample, lod, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, range_base=range_base, dest_type=dest_type)

    def image_store(self, image: Input, coord: Input, sample: Input, value: Input, lod: Input, *, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', range_base: int = 0, src_type: object = 'invalid') -> IntrinsicCall:
        """Writes a texel of a numbered image."""
        return self.intrinsic('image_store', image, coord, sample, value, lod, image_dim=image_dim, image_array=image_array, format=format, access=access, range_base=range_base, src_type=src_type)

    def image_store_block_agx(self, src0: Input, src1: Input, src2: Input, *, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', range_base: int = 0, explicit_coord: int = 0) -> IntrinsicCall:
        """Specific to Apple GPUs: image store block."""
        return self.intrinsic('image_store_block_agx', src0, src1, src2, image_dim=image_dim, image_array=image_array, format=format, access=access, range_base=range_base, explicit_coord=explicit_coord)

    def image_store_raw_intel(self, src0: Input, src1: Input, src2: Input, *, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', range_base: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: image store raw."""
        return self.intrinsic('image_store_raw_intel', src0, src1, src2, image_dim=image_dim, image_array=image_array, format=format, access=access, range_base=range_base)

    def image_texel_address(self, image: Input, coord: Input, sample: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false', format: object = 'none', access: object = 'none', range_base: int = 0) -> IntrinsicCall:
        """The address of a texel of a numbered image."""
        return self.intrinsic('image_texel_address', image, coord, sample, bits=bits, components=components, image_dim=image_dim, image_array=image_array, format=format, access=access, range_base=range_base)

    def inclusive_scan(self, value: Input, *, bits: int | None = None, components: int | None = None, reduction_op: object = 'iadd') -> IntrinsicCall:
        """Combines the values up to and with this invocation's."""
        return self.intrinsic('inclusive_scan', value, bits=bits, components=components, reduction_op=reduction_op)

    def inclusive_scan_clusters_ir3(self, src0: Input, *, bits: int | None = None, components: int | None = None, reduction_op: object = 'iadd') -> IntrinsicCall:
        """Specific to Qualcomm Adreno: inclusive scan clusters."""
        return self.intrinsic('inclusive_scan_clusters_ir3', src0, bits=bits, components=components, reduction_op=reduction_op)

    def initialize_node_payloads(self, deref: Input, count: Input, node: Input, *, execution_scope: object = 'NONE') -> IntrinsicCall:
        """Allocates payloads for a node of a work graph."""
        return self.intrinsic('initialize_node_payloads', deref, count, node, execution_scope=execution_scope)

    def interp_deref_at_centroid(self, deref: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """An input's value at a covered point of the pixel."""
        return self.intrinsic('interp_deref_at_centroid', deref, bits=bits, components=components)

    def interp_deref_at_offset(self, deref: Input, offset: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """An input's value at an offset from the pixel's centre."""
        return self.intrinsic('interp_deref_at_offset', deref, offset, bits=bits, components=components)

    def interp_deref_at_sample(self, deref: Input, sample: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """An input's value at a chosen sample."""
        return self.intrinsic('interp_deref_at_sample', deref, sample, bits=bits, components=components)

    def interp_deref_at_vertex(self, deref: Input, vertex: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """An input's value at one vertex of the primitive."""
        return self.intrinsic('interp_deref_at_vertex', deref, vertex, bits=bits, components=components)

    def inverse_ballot(self, ballot: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """This invocation's bit of a ballot."""
        return self.intrinsic('inverse_ballot', ballot, bits=bits, components=components)

    def ipa_nv(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, flags: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: ipa."""
        return self.intrinsic('ipa_nv', src0, src1, bits=bits, components=components, base=base, flags=flags)

    def is_helper_invocation(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Whether this is a helper now, demotion included."""
        return self.intrinsic('is_helper_invocation', bits=bits, components=components)

    def is_null_descriptor(self, descriptor: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Whether nothing is bound to a descriptor."""
        return self.intrinsic('is_null_descriptor', descriptor, bits=bits, components=components)

    def is_sparse_resident_zink(self, fetched: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Zink's test of whether a sparse fetch found its texels."""
        return self.intrinsic('is_sparse_resident_zink', fetched, bits=bits, components=components)

    def is_sparse_texels_resident(self, code: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Whether a residency code says that all was in memory."""
        return self.intrinsic('is_sparse_texels_resident', code, bits=bits, components=components)

    def is_subgroup_invocation_lt_amd(self, src0: Input, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: is subgroup invocation lt."""
        return self.intrinsic('is_subgroup_invocation_lt_amd', src0, bits=bits, components=components, base=base)

    def isberd_nv(self, src0: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range_base: int = 0, range: int = 0, flags: int = 0, access: object = 'none') -> IntrinsicCall:
        """Specific to NVIDIA GPUs: isberd."""
        return self.intrinsic('isberd_nv', src0, bits=bits, components=components, base=base, range_base=range_base, range=range, flags=flags, access=access)

    def isbewr_nv(self, src0: Input, src1: Input, *, base: int = 0, range_base: int = 0, range: int = 0, flags: int = 0, access: object = 'none') -> IntrinsicCall:
        """Specific to NVIDIA GPUs: isbewr."""
        return self.intrinsic('isbewr_nv', src0, src1, base=base, range_base=range_base, range=range, flags=flags, access=access)

    def isp_feedback_pco(self, src0: Input, src1: Input) -> IntrinsicCall:
        """Specific to Imagination PowerVR: isp feedback."""
        return self.intrinsic('isp_feedback_pco', src0, src1)

    def lane_permute_16_amd(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: lane permute 16."""
        return self.intrinsic('lane_permute_16_amd', src0, src1, src2, bits=bits, components=components)

    def last_invocation(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of the highest active invocation."""
        return self.intrinsic('last_invocation', bits=bits, components=components)

    def launch_mesh_workgroups(self, workgroups: Input, *, base: int = 0, range: int = 0) -> IntrinsicCall:
        """Ends a task shader and starts its mesh shaders."""
        return self.intrinsic('launch_mesh_workgroups', workgroups, base=base, range=range)

    def launch_mesh_workgroups_with_payload_deref(self, workgroups: Input, deref: Input) -> IntrinsicCall:
        """As launch_mesh_workgroups, naming the payload variable."""
        return self.intrinsic('launch_mesh_workgroups_with_payload_deref', workgroups, deref)

    def ldc_nv(self, src0: Input, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: ldc."""
        return self.intrinsic('ldc_nv', src0, offset, bits=bits, components=components, base=base, access=access, align_mul=align_mul, align_offset=align_offset)

    def ldcx_nv(self, src0: Input, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: ldcx."""
        return self.intrinsic('ldcx_nv', src0, offset, bits=bits, components=components, base=base, access=access, align_mul=align_mul, align_offset=align_offset)

    def ldtram_nv(self, *, bits: int | None = None, components: int | None = None, base: int = 0, flags: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: ldtram."""
        return self.intrinsic('ldtram_nv', bits=bits, components=components, base=base, flags=flags)

    def lea_attr_pan(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, src_type: object = 'invalid', desc_set: int = 0) -> IntrinsicCall:
        """Specific to Arm Mali: lea attr."""
        return self.intrinsic('lea_attr_pan', src0, src1, src2, bits=bits, components=components, src_type=src_type, desc_set=desc_set)

    def lea_buf_pan(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Arm Mali: lea buf."""
        return self.intrinsic('lea_buf_pan', src0, src1, bits=bits, components=components)

    def lea_tex_pan(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, src_type: object = 'invalid') -> IntrinsicCall:
        """Specific to Arm Mali: lea tex."""
        return self.intrinsic('lea_tex_pan', src0, src1, bits=bits, components=components, src_type=src_type)

    def load_aa_line_width(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The width at which smooth lines are really drawn."""
        return self.intrinsic('load_aa_line_width', bits=bits, components=components)

    def load_abort_buffer_address(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The address of the buffer for abort messages."""
        return self.intrinsic('load_abort_buffer_address', bits=bits, components=components)

    def load_abort_buffer_size(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The size of the buffer for abort messages."""
        return self.intrinsic('load_abort_buffer_size', bits=bits, components=components)

    def load_accel_struct_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load accel struct."""
        return self.intrinsic('load_accel_struct_amd', bits=bits, components=components)

    def load_active_samples_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load active samples."""
        return self.intrinsic('load_active_samples_agx', bits=bits, components=components)

    def load_active_subgroup_count_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load active subgroup count."""
        return self.intrinsic('load_active_subgroup_count_agx', bits=bits, components=components)

    def load_active_subgroup_invocation_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load active subgroup invocation."""
        return self.intrinsic('load_active_subgroup_invocation_agx', bits=bits, components=components)

    def load_agx(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', base: int = 0, format: object = 'none', sign_extend: int = 0) -> IntrinsicCall:
        """Specific to Apple GPUs: load."""
        return self.intrinsic('load_agx', src0, src1, bits=bits, components=components, access=access, base=base, format=format, sign_extend=sign_extend)

    def load_alpha_reference_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load alpha reference."""
        return self.intrinsic('load_alpha_reference_amd', bits=bits, components=components)

    def load_alpha_to_coverage_enable_ir3(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load alpha to coverage enable."""
        return self.intrinsic('load_alpha_to_coverage_enable_ir3', bits=bits, components=components)

    def load_amplification_id_kk(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple's Metal: load amplification id."""
        return self.intrinsic('load_amplification_id_kk', bits=bits, components=components)

    def load_api_sample_mask_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load api sample mask."""
        return self.intrinsic('load_api_sample_mask_agx', bits=bits, components=components)

    def load_attrib_clamp_agx(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load attrib clamp."""
        return self.intrinsic('load_attrib_clamp_agx', src0, bits=bits, components=components)

    def load_attribute_pan(self, src0: Input, src1: Input, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, component: int = 0, dest_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Specific to Arm Mali: load attribute."""
        return self.intrinsic('load_attribute_pan', src0, src1, offset, bits=bits, components=components, base=base, component=component, dest_type=dest_type, io_semantics=io_semantics)

    def load_attribute_payload_intel(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load attribute payload."""
        return self.intrinsic('load_attribute_payload_intel', src0, bits=bits, components=components)

    def load_back_face_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load back face."""
        return self.intrinsic('load_back_face_agx', bits=bits, components=components)

    def load_barycentric_at_offset(self, offset: Input, *, bits: int | None = None, components: int | None = None, interp_mode: object = 'INTERP_MODE_NONE') -> IntrinsicCall:
        """The two interpolation weights at an offset from the pixel's centre."""
        return self.intrinsic('load_barycentric_at_offset', offset, bits=bits, components=components, interp_mode=interp_mode)

    def load_barycentric_at_offset_nv(self, src0: Input, *, bits: int | None = None, components: int | None = None, interp_mode: object = 'INTERP_MODE_NONE') -> IntrinsicCall:
        """Specific to NVIDIA GPUs: load barycentric at offset."""
        return self.intrinsic('load_barycentric_at_offset_nv', src0, bits=bits, components=components, interp_mode=interp_mode)

    def load_barycentric_at_sample(self, sample: Input, *, bits: int | None = None, components: int | None = None, interp_mode: object = 'INTERP_MODE_NONE') -> IntrinsicCall:
        """The two interpolation weights at a chosen sample."""
        return self.intrinsic('load_barycentric_at_sample', sample, bits=bits, components=components, interp_mode=interp_mode)

    def load_barycentric_centroid(self, *, bits: int | None = None, components: int | None = None, interp_mode: object = 'INTERP_MODE_NONE') -> IntrinsicCall:
        """The two interpolation weights at a covered point of the pixel."""
        return self.intrinsic('load_barycentric_centroid', bits=bits, components=components, interp_mode=interp_mode)

    def load_barycentric_coord_at_offset(self, offset: Input, *, bits: int | None = None, components: int | None = None, interp_mode: object = 'INTERP_MODE_NONE') -> IntrinsicCall:
        """The weights of the three vertices at an offset from the pixel's centre."""
        return self.intrinsic('load_barycentric_coord_at_offset', offset, bits=bits, components=components, interp_mode=interp_mode)

    def load_barycentric_coord_at_sample(self, sample: Input, *, bits: int | None = None, components: int | None = None, interp_mode: object = 'INTERP_MODE_NONE') -> IntrinsicCall:
        """The weights of the three vertices at a chosen sample."""
        return self.intrinsic('load_barycentric_coord_at_sample', sample, bits=bits, components=components, interp_mode=interp_mode)

    def load_barycentric_coord_centroid(self, *, bits: int | None = None, components: int | None = None, interp_mode: object = 'INTERP_MODE_NONE') -> IntrinsicCall:
        """The weights of the three vertices at a covered point of the pixel."""
        return self.intrinsic('load_barycentric_coord_centroid', bits=bits, components=components, interp_mode=interp_mode)

    def load_barycentric_coord_pixel(self, *, bits: int | None = None, components: int | None = None, interp_mode: object = 'INTERP_MODE_NONE') -> IntrinsicCall:
        """The weights of the three vertices at the pixel's centre."""
        return self.intrinsic('load_barycentric_coord_pixel', bits=bits, components=components, interp_mode=interp_mode)

    def load_barycentric_coord_sample(self, *, bits: int | None = None, components: int | None = None, interp_mode: object = 'INTERP_MODE_NONE') -> IntrinsicCall:
        """The weights of the three vertices at the current sample."""
        return self.intrinsic('load_barycentric_coord_sample', bits=bits, components=components, interp_mode=interp_mode)

    def load_barycentric_model(self, *, bits: int | None = None, components: int | None = None, interp_mode: object = 'INTERP_MODE_NONE') -> IntrinsicCall:
        """The three terms from which weights are derived."""
        return self.intrinsic('load_barycentric_model', bits=bits, components=components, interp_mode=interp_mode)

    def load_barycentric_optimize_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load barycentric optimize."""
        return self.intrinsic('load_barycentric_optimize_amd', bits=bits, components=components)

    def load_barycentric_pixel(self, *, bits: int | None = None, components: int | None = None, interp_mode: object = 'INTERP_MODE_NONE') -> IntrinsicCall:
        """The two interpolation weights at the pixel's centre."""
        return self.intrinsic('load_barycentric_pixel', bits=bits, components=components, interp_mode=interp_mode)

    def load_barycentric_sample(self, *, bits: int | None = None, components: int | None = None, interp_mode: object = 'INTERP_MODE_NONE') -> IntrinsicCall:
        """The two interpolation weights at the current sample."""
        return self.intrinsic('load_barycentric_sample', bits=bits, components=components, interp_mode=interp_mode)

    def load_base_global_invocation_id(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The position of the dispatch's first invocation."""
        return self.intrinsic('load_base_global_invocation_id', bits=bits, components=components)

    def load_base_instance(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The draw's first instance."""
        return self.intrinsic('load_base_instance', bits=bits, components=components)

    def load_base_vertex(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The draw's base vertex if it is indexed, else 0."""
        return self.intrinsic('load_base_vertex', bits=bits, components=components)

    def load_base_workgroup_id(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The position of the dispatch's first workgroup."""
        return self.intrinsic('load_base_workgroup_id', bits=bits, components=components)

    def load_blend_const_color_a_float(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Channel a of the blend constant."""
        return self.intrinsic('load_blend_const_color_a_float', bits=bits, components=components)

    def load_blend_const_color_aaaa8888_unorm(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The blend constant's alpha, in all four bytes."""
        return self.intrinsic('load_blend_const_color_aaaa8888_unorm', bits=bits, components=components)

    def load_blend_const_color_b_float(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Channel b of the blend constant."""
        return self.intrinsic('load_blend_const_color_b_float', bits=bits, components=components)

    def load_blend_const_color_g_float(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Channel g of the blend constant."""
        return self.intrinsic('load_blend_const_color_g_float', bits=bits, components=components)

    def load_blend_const_color_r_float(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Channel r of the blend constant."""
        return self.intrinsic('load_blend_const_color_r_float', bits=bits, components=components)

    def load_blend_const_color_rgba(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The blend constant."""
        return self.intrinsic('load_blend_const_color_rgba', bits=bits, components=components)

    def load_blend_const_color_rgba8888_unorm(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The blend constant, packed into bytes."""
        return self.intrinsic('load_blend_const_color_rgba8888_unorm', bits=bits, components=components)

    def load_blend_descriptor_pan(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to Arm Mali: load blend descriptor."""
        return self.intrinsic('load_blend_descriptor_pan', bits=bits, components=components, base=base)

    def load_blend_input_pan(self, *, bits: int | None = None, components: int | None = None, io_semantics: object = 'location=0 slots=1', dest_type: object = 'invalid') -> IntrinsicCall:
        """Specific to Arm Mali: load blend input."""
        return self.intrinsic('load_blend_input_pan', bits=bits, components=components, io_semantics=io_semantics, dest_type=dest_type)

    def load_btd_global_arg_addr_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load btd global arg addr."""
        return self.intrinsic('load_btd_global_arg_addr_intel', bits=bits, components=components)

    def load_btd_local_arg_addr_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load btd local arg addr."""
        return self.intrinsic('load_btd_local_arg_addr_intel', bits=bits, components=components)

    def load_btd_resume_sbt_addr_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load btd resume sbt addr."""
        return self.intrinsic('load_btd_resume_sbt_addr_intel', bits=bits, components=components)

    def load_btd_shader_type_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load btd shader type."""
        return self.intrinsic('load_btd_shader_type_intel', bits=bits, components=components)

    def load_btd_stack_id_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load btd stack id."""
        return self.intrinsic('load_btd_stack_id_intel', bits=bits, components=components)

    def load_buffer_amd(self, src0: Input, offset: Input, src2: Input, src3: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, memory_modes: object = '0', access: object = 'none', align_mul: int = 0, align_offset: int = 0, dest_type: object = 'invalid') -> IntrinsicCall:
        """Specific to AMD GPUs: load buffer."""
        return self.intrinsic('load_buffer_amd', src0, offset, src2, src3, bits=bits, components=components, base=base, memory_modes=memory_modes, access=access, align_mul=align_mul, align_offset=align_offset, dest_type=dest_type)

    def load_buffer_ptr_deref(self, deref: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', resource_type: object = 'unknown') -> IntrinsicCall:
        """The pointer to a buffer whose descriptor a deref names."""
        return self.intrinsic('load_buffer_ptr_deref', deref, bits=bits, components=components, access=access, resource_type=resource_type)

    def load_buffer_ptr_kk(self, *, bits: int | None = None, components: int | None = None, binding: int = 0) -> IntrinsicCall:
        """Specific to Apple's Metal: load buffer ptr."""
        return self.intrinsic('load_buffer_ptr_kk', bits=bits, components=components, binding=binding)

    def load_call_return_address_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load call return address."""
        return self.intrinsic('load_call_return_address_amd', bits=bits, components=components)

    def load_callable_sbt_addr_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load callable sbt addr."""
        return self.intrinsic('load_callable_sbt_addr_intel', bits=bits, components=components)

    def load_callable_sbt_stride_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load callable sbt stride."""
        return self.intrinsic('load_callable_sbt_stride_intel', bits=bits, components=components)

    def load_clamp_vertex_color_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load clamp vertex color."""
        return self.intrinsic('load_clamp_vertex_color_amd', bits=bits, components=components)

    def load_clear_value_pan(self, *, bits: int | None = None, components: int | None = None, io_semantics: object = 'location=0 slots=1', dest_type: object = 'invalid') -> IntrinsicCall:
        """Specific to Arm Mali: load clear value."""
        return self.intrinsic('load_clear_value_pan', bits=bits, components=components, io_semantics=io_semantics, dest_type=dest_type)

    def load_clip_half_line_width_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load clip half line width."""
        return self.intrinsic('load_clip_half_line_width_amd', bits=bits, components=components)

    def load_clip_z_coeff(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The factor that adapts clip-space z to the depth convention."""
        return self.intrinsic('load_clip_z_coeff', bits=bits, components=components)

    def load_clip_z_coeff_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load clip z coeff."""
        return self.intrinsic('load_clip_z_coeff_agx', bits=bits, components=components)

    def load_cluster_num_pco(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Imagination PowerVR: load cluster num."""
        return self.intrinsic('load_cluster_num_pco', bits=bits, components=components)

    def load_coalesced_input_count(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of payloads that this work graph node was given."""
        return self.intrinsic('load_coalesced_input_count', bits=bits, components=components)

    def load_coeff_pco(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Imagination PowerVR: load coeff."""
        return self.intrinsic('load_coeff_pco', src0, bits=bits, components=components)

    def load_coefficients_agx(self, offset: Input, *, bits: int | None = None, components: int | None = None, component: int = 0, io_semantics: object = 'location=0 slots=1', interp_mode: object = 'INTERP_MODE_NONE') -> IntrinsicCall:
        """Specific to Apple GPUs: load coefficients."""
        return self.intrinsic('load_coefficients_agx', offset, bits=bits, components=components, component=component, io_semantics=io_semantics, interp_mode=interp_mode)

    def load_color0(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The primary colour input."""
        return self.intrinsic('load_color0', bits=bits, components=components)

    def load_color0_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load color0."""
        return self.intrinsic('load_color0_amd', bits=bits, components=components)

    def load_color1(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The secondary colour input."""
        return self.intrinsic('load_color1', bits=bits, components=components)

    def load_color1_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load color1."""
        return self.intrinsic('load_color1_amd', bits=bits, components=components)

    def load_const_buf_base_addr_lvp(self, buffer: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The address of one of lavapipe's constant buffers."""
        return self.intrinsic('load_const_buf_base_addr_lvp', buffer, bits=bits, components=components)

    def load_const_ir3(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load const."""
        return self.intrinsic('load_const_ir3', offset, bits=bits, components=components, base=base)

    def load_constant(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range: int = 0, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Reads the shader's own constant data."""
        return self.intrinsic('load_constant', offset, bits=bits, components=components, base=base, range=range, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_constant_agx(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', base: int = 0, format: object = 'none', sign_extend: int = 0) -> IntrinsicCall:
        """Specific to Apple GPUs: load constant."""
        return self.intrinsic('load_constant_agx', src0, src1, bits=bits, components=components, access=access, base=base, format=format, sign_extend=sign_extend)

    def load_constant_base_ptr(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The address at which constant memory starts."""
        return self.intrinsic('load_constant_base_ptr', bits=bits, components=components)

    def load_converted_output_pan(self, src0: Input, *, bits: int | None = None, components: int | None = None, dest_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Specific to Arm Mali: load converted output."""
        return self.intrinsic('load_converted_output_pan', src0, bits=bits, components=components, dest_type=dest_type, io_semantics=io_semantics)

    def load_core_count_arm(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of GPU cores."""
        return self.intrinsic('load_core_count_arm', bits=bits, components=components)

    def load_core_id(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of the GPU core that runs this."""
        return self.intrinsic('load_core_id', bits=bits, components=components)

    def load_core_id_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load core id."""
        return self.intrinsic('load_core_id_agx', bits=bits, components=components)

    def load_core_max_id_arm(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The highest number of a GPU core."""
        return self.intrinsic('load_core_max_id_arm', bits=bits, components=components)

    def load_coverage_mask_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load coverage mask."""
        return self.intrinsic('load_coverage_mask_intel', bits=bits, components=components)

    def load_cull_any_enabled_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load cull any enabled."""
        return self.intrinsic('load_cull_any_enabled_amd', bits=bits, components=components)

    def load_cull_back_face_enabled_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load cull back face enabled."""
        return self.intrinsic('load_cull_back_face_enabled_amd', bits=bits, components=components)

    def load_cull_ccw_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load cull ccw."""
        return self.intrinsic('load_cull_ccw_amd', bits=bits, components=components)

    def load_cull_front_face_enabled_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load cull front face enabled."""
        return self.intrinsic('load_cull_front_face_enabled_amd', bits=bits, components=components)

    def load_cull_line_viewport_xy_scale_and_offset_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load cull line viewport xy scale and offset."""
        return self.intrinsic('load_cull_line_viewport_xy_scale_and_offset_amd', bits=bits, components=components)

    def load_cull_mask(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The cull mask that the ray was traced with."""
        return self.intrinsic('load_cull_mask', bits=bits, components=components)

    def load_cull_mask_and_flags_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load cull mask and flags."""
        return self.intrinsic('load_cull_mask_and_flags_amd', bits=bits, components=components)

    def load_cull_small_line_precision_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load cull small line precision."""
        return self.intrinsic('load_cull_small_line_precision_amd', bits=bits, components=components)

    def load_cull_small_lines_enabled_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load cull small lines enabled."""
        return self.intrinsic('load_cull_small_lines_enabled_amd', bits=bits, components=components)

    def load_cull_small_prim_precision_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load cull small prim precision."""
        return self.intrinsic('load_cull_small_prim_precision_amd', bits=bits, components=components)

    def load_cull_small_primitives_enabled_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load cull small primitives enabled."""
        return self.intrinsic('load_cull_small_primitives_enabled_amd', bits=bits, components=components)

    def load_cull_small_triangle_precision_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load cull small triangle precision."""
        return self.intrinsic('load_cull_small_triangle_precision_amd', bits=bits, components=components)

    def load_cull_small_triangles_enabled_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load cull small triangles enabled."""
        return self.intrinsic('load_cull_small_triangles_enabled_amd', bits=bits, components=components)

    def load_cull_triangle_viewport_xy_scale_and_offset_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load cull triangle viewport xy scale and offset."""
        return self.intrinsic('load_cull_triangle_viewport_xy_scale_and_offset_amd', bits=bits, components=components)

    def load_cumulative_coverage_pan(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Arm Mali: load cumulative coverage."""
        return self.intrinsic('load_cumulative_coverage_pan', bits=bits, components=components)

    def load_debug_log_desc_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load debug log desc."""
        return self.intrinsic('load_debug_log_desc_amd', bits=bits, components=components)

    def load_depth_never_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load depth never."""
        return self.intrinsic('load_depth_never_agx', bits=bits, components=components)

    def load_depth_texture_kk(self, src0: Input, *, bits: int | None = None, components: int | None = None, image_dim: object = '1D', image_array: object = 'false') -> IntrinsicCall:
        """Specific to Apple's Metal: load depth texture."""
        return self.intrinsic('load_depth_texture_kk', src0, bits=bits, components=components, image_dim=image_dim, image_array=image_array)

    def load_deref(self, deref: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none') -> IntrinsicCall:
        """Reads a scalar or vector through a deref."""
        return self.intrinsic('load_deref', deref, bits=bits, components=components, access=access)

    def load_deref_block_intel(self, deref: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none') -> IntrinsicCall:
        """Specific to Intel GPUs: load deref block."""
        return self.intrinsic('load_deref_block_intel', deref, bits=bits, components=components, access=access)

    def load_deref_transpose_amd(self, deref: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none') -> IntrinsicCall:
        """Specific to AMD GPUs: load deref transpose."""
        return self.intrinsic('load_deref_transpose_amd', deref, bits=bits, components=components, access=access)

    def load_desc_set_address_intel(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load desc set address."""
        return self.intrinsic('load_desc_set_address_intel', src0, bits=bits, components=components)

    def load_desc_set_dynamic_index_intel(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load desc set dynamic index."""
        return self.intrinsic('load_desc_set_dynamic_index_intel', src0, bits=bits, components=components)

    def load_descriptor_set_agx(self, *, bits: int | None = None, components: int | None = None, desc_set: int = 0) -> IntrinsicCall:
        """Specific to Apple GPUs: load descriptor set."""
        return self.intrinsic('load_descriptor_set_agx', bits=bits, components=components, desc_set=desc_set)

    def load_draw_id(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of this draw within a multi-draw."""
        return self.intrinsic('load_draw_id', bits=bits, components=components)

    def load_esgs_vertex_stride_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load esgs vertex stride."""
        return self.intrinsic('load_esgs_vertex_stride_amd', bits=bits, components=components)

    def load_exported_agx(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to Apple GPUs: load exported."""
        return self.intrinsic('load_exported_agx', bits=bits, components=components, base=base)

    def load_face_ccw_pco(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Imagination PowerVR: load face ccw."""
        return self.intrinsic('load_face_ccw_pco', bits=bits, components=components)

    def load_fb_layers_v3d(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Broadcom V3D: load fb layers."""
        return self.intrinsic('load_fb_layers_v3d', bits=bits, components=components)

    def load_fb_render_area_pan(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Arm Mali: load fb render area."""
        return self.intrinsic('load_fb_render_area_pan', bits=bits, components=components)

    def load_fbfetch_image_desc_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load fbfetch image desc."""
        return self.intrinsic('load_fbfetch_image_desc_amd', bits=bits, components=components)

    def load_fbfetch_image_fmask_desc_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load fbfetch image fmask desc."""
        return self.intrinsic('load_fbfetch_image_fmask_desc_amd', bits=bits, components=components)

    def load_fep_w_v3d(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Broadcom V3D: load fep w."""
        return self.intrinsic('load_fep_w_v3d', bits=bits, components=components)

    def load_first_vertex(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The draw's base vertex if it is indexed, else its first vertex."""
        return self.intrinsic('load_first_vertex', bits=bits, components=components)

    def load_fixed_point_size_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load fixed point size."""
        return self.intrinsic('load_fixed_point_size_agx', bits=bits, components=components)

    def load_flat_mask(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """One bit for each output that is flat shaded."""
        return self.intrinsic('load_flat_mask', bits=bits, components=components)

    def load_force_vrs_rates_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load force vrs rates."""
        return self.intrinsic('load_force_vrs_rates_amd', bits=bits, components=components)

    def load_frag_coord(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The fragment's window position, depth and 1/w."""
        return self.intrinsic('load_frag_coord', bits=bits, components=components)

    def load_frag_coord_gmem_ir3(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load frag coord gmem."""
        return self.intrinsic('load_frag_coord_gmem_ir3', bits=bits, components=components)

    def load_frag_coord_unscaled_ir3(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load frag coord unscaled."""
        return self.intrinsic('load_frag_coord_unscaled_ir3', bits=bits, components=components)

    def load_frag_coord_w(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The last component of frag_coord."""
        return self.intrinsic('load_frag_coord_w', bits=bits, components=components)

    def load_frag_coord_w_rcp(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The reciprocal of frag_coord_w."""
        return self.intrinsic('load_frag_coord_w_rcp', bits=bits, components=components)

    def load_frag_coord_xy(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The fragment's window position."""
        return self.intrinsic('load_frag_coord_xy', bits=bits, components=components)

    def load_frag_coord_z(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The fragment's depth."""
        return self.intrinsic('load_frag_coord_z', bits=bits, components=components)

    def load_frag_coord_zw(self, *, bits: int | None = None, components: int | None = None, component: int = 0) -> IntrinsicCall:
        """Component z or w of frag_coord."""
        return self.intrinsic('load_frag_coord_zw', bits=bits, components=components, component=component)

    def load_frag_coord_zw_pan(self, src0: Input, *, bits: int | None = None, components: int | None = None, component: int = 0) -> IntrinsicCall:
        """Specific to Arm Mali: load frag coord zw."""
        return self.intrinsic('load_frag_coord_zw_pan', src0, bits=bits, components=components, component=component)

    def load_frag_invocation_count(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The most invocations that a fragment gets under a density map."""
        return self.intrinsic('load_frag_invocation_count', bits=bits, components=components)

    def load_frag_offset_ir3(self, src0: Input, *, bits: int | None = None, components: int | None = None, range: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load frag offset."""
        return self.intrinsic('load_frag_offset_ir3', src0, bits=bits, components=components, range=range)

    def load_frag_shading_rate(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The encoded size of the area that one invocation shades."""
        return self.intrinsic('load_frag_shading_rate', bits=bits, components=components)

    def load_frag_shading_rate_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load frag shading rate."""
        return self.intrinsic('load_frag_shading_rate_intel', bits=bits, components=components)

    def load_frag_size(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The fragment's size in pixels under a density map."""
        return self.intrinsic('load_frag_size', bits=bits, components=components)

    def load_frag_size_ir3(self, src0: Input, *, bits: int | None = None, components: int | None = None, range: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load frag size."""
        return self.intrinsic('load_frag_size_ir3', src0, bits=bits, components=components, range=range)

    def load_from_texture_handle_agx(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load from texture handle."""
        return self.intrinsic('load_from_texture_handle_agx', src0, bits=bits, components=components)

    def load_front_face(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Whether the primitive faces the viewer."""
        return self.intrinsic('load_front_face', bits=bits, components=components)

    def load_front_face_fsign(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """1.0 if the primitive faces the viewer, else -1.0."""
        return self.intrinsic('load_front_face_fsign', bits=bits, components=components)

    def load_front_face_op_pco(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Imagination PowerVR: load front face op."""
        return self.intrinsic('load_front_face_op_pco', bits=bits, components=components)

    def load_fs_coeffs_pco(self, *, bits: int | None = None, components: int | None = None, component: int = 0, io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Specific to Imagination PowerVR: load fs coeffs."""
        return self.intrinsic('load_fs_coeffs_pco', bits=bits, components=components, component=component, io_semantics=io_semantics)

    def load_fs_config_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load fs config."""
        return self.intrinsic('load_fs_config_intel', bits=bits, components=components)

    def load_fs_input_interp_deltas(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, component: int = 0, io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """An input at one vertex, and its differences to the other two."""
        return self.intrinsic('load_fs_input_interp_deltas', offset, bits=bits, components=components, base=base, component=component, io_semantics=io_semantics)

    def load_fs_meta_pco(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Imagination PowerVR: load fs meta."""
        return self.intrinsic('load_fs_meta_pco', bits=bits, components=components)

    def load_fs_start_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load fs start."""
        return self.intrinsic('load_fs_start_intel', bits=bits, components=components)

    def load_fs_z_c0_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load fs z c0."""
        return self.intrinsic('load_fs_z_c0_intel', bits=bits, components=components)

    def load_fs_z_c_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load fs z c."""
        return self.intrinsic('load_fs_z_c_intel', bits=bits, components=components)

    def load_fully_covered(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Whether the primitive covers the whole pixel."""
        return self.intrinsic('load_fully_covered', bits=bits, components=components)

    def load_geometry_param_buffer_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load geometry param buffer."""
        return self.intrinsic('load_geometry_param_buffer_agx', bits=bits, components=components)

    def load_geometry_param_buffer_poly(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The address of the geometry stage's parameters."""
        return self.intrinsic('load_geometry_param_buffer_poly', bits=bits, components=components)

    def load_global(self, address: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Reads global memory."""
        return self.intrinsic('load_global', address, bits=bits, components=components, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_global_2x32(self, address: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Reads global memory at an address in two words."""
        return self.intrinsic('load_global_2x32', address, bits=bits, components=components, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_global_amd(self, src0: Input, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load global."""
        return self.intrinsic('load_global_amd', src0, offset, bits=bits, components=components, base=base, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_global_base_ptr(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The address at which global memory starts."""
        return self.intrinsic('load_global_base_ptr', bits=bits, components=components)

    def load_global_block_intel(self, offset: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: load global block."""
        return self.intrinsic('load_global_block_intel', offset, bits=bits, components=components, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_global_bounded(self, address: Input, offset: Input, bound: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Reads global memory, with the offset checked against a bound."""
        return self.intrinsic('load_global_bounded', address, offset, bound, bits=bits, components=components, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_global_const_block_intel(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: load global const block."""
        return self.intrinsic('load_global_const_block_intel', src0, src1, bits=bits, components=components, base=base)

    def load_global_constant(self, address: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Reads global memory that never changes."""
        return self.intrinsic('load_global_constant', address, bits=bits, components=components, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_global_constant_bounded(self, address: Input, offset: Input, bound: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """As load_global_constant, with a checked offset."""
        return self.intrinsic('load_global_constant_bounded', address, offset, bound, bits=bits, components=components, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_global_constant_offset(self, address: Input, offset: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """As load_global_constant, with an offset."""
        return self.intrinsic('load_global_constant_offset', address, offset, bits=bits, components=components, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_global_constant_uniform_block_intel(self, offset: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0, base: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: load global constant uniform block."""
        return self.intrinsic('load_global_constant_uniform_block_intel', offset, bits=bits, components=components, access=access, align_mul=align_mul, align_offset=align_offset, base=base)

    def load_global_cvt_pan(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, dest_type: object = 'invalid', access: object = 'none') -> IntrinsicCall:
        """Specific to Arm Mali: load global cvt."""
        return self.intrinsic('load_global_cvt_pan', src0, src1, bits=bits, components=components, dest_type=dest_type, access=access)

    def load_global_etna(self, offset: Input, src1: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to Vivante GPUs: load global."""
        return self.intrinsic('load_global_etna', offset, src1, bits=bits, components=components, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_global_intel(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: load global."""
        return self.intrinsic('load_global_intel', offset, bits=bits, components=components, base=base, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_global_invocation_id(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The position of this invocation in the dispatch."""
        return self.intrinsic('load_global_invocation_id', bits=bits, components=components)

    def load_global_invocation_id_zero_base(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """global_invocation_id, less its base."""
        return self.intrinsic('load_global_invocation_id_zero_base', bits=bits, components=components)

    def load_global_invocation_index(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """global_invocation_id as one number."""
        return self.intrinsic('load_global_invocation_index', bits=bits, components=components)

    def load_global_ir3(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0, range_base: int = 0, range: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load global."""
        return self.intrinsic('load_global_ir3', src0, src1, bits=bits, components=components, access=access, align_mul=align_mul, align_offset=align_offset, range_base=range_base, range=range)

    def load_global_nv(self, offset: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: load global."""
        return self.intrinsic('load_global_nv', offset, src1, src2, bits=bits, components=components, base=base, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_global_offset(self, address: Input, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, access: object = 'none', align_mul: int = 0, align_offset: int = 0, offset_shift: int = 0, range: int = 0) -> IntrinsicCall:
        """Reads global memory at an offset from an address."""
        return self.intrinsic('load_global_offset', address, offset, bits=bits, components=components, base=base, access=access, align_mul=align_mul, align_offset=align_offset, offset_shift=offset_shift, range=range)

    def load_global_size(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The dimensions of the dispatch, in invocations."""
        return self.intrinsic('load_global_size', bits=bits, components=components)

    def load_global_tr_amd(self, src0: Input, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load global tr."""
        return self.intrinsic('load_global_tr_amd', src0, offset, bits=bits, components=components, base=base, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_global_transpose_amd(self, offset: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load global transpose."""
        return self.intrinsic('load_global_transpose_amd', offset, bits=bits, components=components, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_gmem_frag_offset_ir3(self, src0: Input, *, bits: int | None = None, components: int | None = None, range: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load gmem frag offset."""
        return self.intrinsic('load_gmem_frag_offset_ir3', src0, bits=bits, components=components, range=range)

    def load_gmem_frag_scale_ir3(self, src0: Input, *, bits: int | None = None, components: int | None = None, range: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load gmem frag scale."""
        return self.intrinsic('load_gmem_frag_scale_ir3', src0, bits=bits, components=components, range=range)

    def load_gs_header_ir3(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load gs header."""
        return self.intrinsic('load_gs_header_ir3', bits=bits, components=components)

    def load_gs_vertex_offset_amd(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load gs vertex offset."""
        return self.intrinsic('load_gs_vertex_offset_amd', bits=bits, components=components, base=base)

    def load_gs_wave_id_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load gs wave id."""
        return self.intrinsic('load_gs_wave_id_amd', bits=bits, components=components)

    def load_heap_descriptor(self, offset: Input, *, bits: int | None = None, components: int | None = None, resource_type: object = 'unknown') -> IntrinsicCall:
        """Reads a descriptor from a descriptor heap."""
        return self.intrinsic('load_heap_descriptor', offset, bits=bits, components=components, resource_type=resource_type)

    def load_helper_arg_hi_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load helper arg hi."""
        return self.intrinsic('load_helper_arg_hi_agx', bits=bits, components=components)

    def load_helper_arg_lo_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load helper arg lo."""
        return self.intrinsic('load_helper_arg_lo_agx', bits=bits, components=components)

    def load_helper_invocation(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Whether this invocation runs only to feed derivatives."""
        return self.intrinsic('load_helper_invocation', bits=bits, components=components)

    def load_helper_op_id_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load helper op id."""
        return self.intrinsic('load_helper_op_id_agx', bits=bits, components=components)

    def load_hit_attrib_amd(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load hit attrib."""
        return self.intrinsic('load_hit_attrib_amd', bits=bits, components=components, base=base)

    def load_hs_out_patch_data_offset_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load hs out patch data offset."""
        return self.intrinsic('load_hs_out_patch_data_offset_amd', bits=bits, components=components)

    def load_hs_patch_stride_ir3(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load hs patch stride."""
        return self.intrinsic('load_hs_patch_stride_ir3', bits=bits, components=components)

    def load_idvs_output_buf_index_pan(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Arm Mali: load idvs output buf index."""
        return self.intrinsic('load_idvs_output_buf_index_pan', bits=bits, components=components)

    def load_incoming_ray_payload_amd(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load incoming ray payload."""
        return self.intrinsic('load_incoming_ray_payload_amd', bits=bits, components=components, base=base)

    def load_index_size_poly(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The size of an index in bytes."""
        return self.intrinsic('load_index_size_poly', bits=bits, components=components)

    def load_indirect_address_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load indirect address."""
        return self.intrinsic('load_indirect_address_intel', bits=bits, components=components)

    def load_initial_edgeflags_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load initial edgeflags."""
        return self.intrinsic('load_initial_edgeflags_amd', bits=bits, components=components)

    def load_inline_data_intel(self, src0: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: load inline data."""
        return self.intrinsic('load_inline_data_intel', src0, bits=bits, components=components, base=base, range=range)

    def load_input(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range: int = 0, component: int = 0, dest_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Reads an input without interpolating it."""
        return self.intrinsic('load_input', offset, bits=bits, components=components, base=base, range=range, component=component, dest_type=dest_type, io_semantics=io_semantics)

    def load_input_assembly_buffer_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load input assembly buffer."""
        return self.intrinsic('load_input_assembly_buffer_agx', bits=bits, components=components)

    def load_input_attachment_conv_pan(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Arm Mali: load input attachment conv."""
        return self.intrinsic('load_input_attachment_conv_pan', src0, bits=bits, components=components)

    def load_input_attachment_coord(self, attachment: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Where this fragment lies in an input attachment."""
        return self.intrinsic('load_input_attachment_coord', attachment, bits=bits, components=components)

    def load_input_attachment_target_pan(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Arm Mali: load input attachment target."""
        return self.intrinsic('load_input_attachment_target_pan', src0, bits=bits, components=components)

    def load_input_topology_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load input topology."""
        return self.intrinsic('load_input_topology_agx', bits=bits, components=components)

    def load_input_topology_poly(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The kind of primitive that is drawn."""
        return self.intrinsic('load_input_topology_poly', bits=bits, components=components)

    def load_input_vertex(self, vertex: Input, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, component: int = 0, dest_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Reads a fragment input as one vertex wrote it."""
        return self.intrinsic('load_input_vertex', vertex, offset, bits=bits, components=components, base=base, component=component, dest_type=dest_type, io_semantics=io_semantics)

    def load_instance_id(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of this instance, from 0."""
        return self.intrinsic('load_instance_id', bits=bits, components=components)

    def load_instance_num_pco(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Imagination PowerVR: load instance num."""
        return self.intrinsic('load_instance_num_pco', bits=bits, components=components)

    def load_interpolated_input(self, barycentrics: Input, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, component: int = 0, dest_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Interpolates a fragment input."""
        return self.intrinsic('load_interpolated_input', barycentrics, offset, bits=bits, components=components, base=base, component=component, dest_type=dest_type, io_semantics=io_semantics)

    def load_intersection_opaque_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load intersection opaque."""
        return self.intrinsic('load_intersection_opaque_amd', bits=bits, components=components)

    def load_invocation_id(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of this geometry or tessellation control invocation."""
        return self.intrinsic('load_invocation_id', bits=bits, components=components)

    def load_is_first_fan_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load is first fan."""
        return self.intrinsic('load_is_first_fan_agx', bits=bits, components=components)

    def load_is_indexed_draw(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """All ones if the draw has an index buffer, else 0."""
        return self.intrinsic('load_is_indexed_draw', bits=bits, components=components)

    def load_kernel_input(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range: int = 0, align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Reads the arguments of an OpenCL kernel."""
        return self.intrinsic('load_kernel_input', offset, bits=bits, components=components, base=base, range=range, align_mul=align_mul, align_offset=align_offset)

    def load_layer_id(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The framebuffer layer being rendered."""
        return self.intrinsic('load_layer_id', bits=bits, components=components)

    def load_layer_id_written_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load layer id written."""
        return self.intrinsic('load_layer_id_written_agx', bits=bits, components=components)

    def load_lds_ngg_gs_out_vertex_base_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load lds ngg gs out vertex base."""
        return self.intrinsic('load_lds_ngg_gs_out_vertex_base_amd', bits=bits, components=components)

    def load_lds_ngg_scratch_base_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load lds ngg scratch base."""
        return self.intrinsic('load_lds_ngg_scratch_base_amd', bits=bits, components=components)

    def load_leaf_opaque_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load leaf opaque."""
        return self.intrinsic('load_leaf_opaque_intel', bits=bits, components=components)

    def load_leaf_procedural_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load leaf procedural."""
        return self.intrinsic('load_leaf_procedural_intel', bits=bits, components=components)

    def load_line_coord(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The position across a smooth line."""
        return self.intrinsic('load_line_coord', bits=bits, components=components)

    def load_line_width(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The width of lines."""
        return self.intrinsic('load_line_width', bits=bits, components=components)

    def load_local_invocation_id(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The position of this invocation in its workgroup."""
        return self.intrinsic('load_local_invocation_id', bits=bits, components=components)

    def load_local_invocation_index(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """local_invocation_id as one number."""
        return self.intrinsic('load_local_invocation_index', bits=bits, components=components)

    def load_local_invocation_index_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load local invocation index."""
        return self.intrinsic('load_local_invocation_index_intel', bits=bits, components=components)

    def load_local_pixel_agx(self, src0: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, format: object = 'none') -> IntrinsicCall:
        """Specific to Apple GPUs: load local pixel."""
        return self.intrinsic('load_local_pixel_agx', src0, bits=bits, components=components, base=base, format=format)

    def load_local_shared_r600(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD TeraScale: load local shared."""
        return self.intrinsic('load_local_shared_r600', src0, bits=bits, components=components)

    def load_lshs_vertex_stride_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load lshs vertex stride."""
        return self.intrinsic('load_lshs_vertex_stride_amd', bits=bits, components=components)

    def load_max_polygon_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load max polygon."""
        return self.intrinsic('load_max_polygon_intel', bits=bits, components=components)

    def load_merged_wave_info_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load merged wave info."""
        return self.intrinsic('load_merged_wave_info_amd', bits=bits, components=components)

    def load_mesh_inline_data_intel(self, *, bits: int | None = None, components: int | None = None, align_offset: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: load mesh inline data."""
        return self.intrinsic('load_mesh_inline_data_intel', bits=bits, components=components, align_offset=align_offset)

    def load_mesh_view_count(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of views that a mesh shader writes."""
        return self.intrinsic('load_mesh_view_count', bits=bits, components=components)

    def load_mesh_view_indices(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range: int = 0) -> IntrinsicCall:
        """The views that a mesh shader writes."""
        return self.intrinsic('load_mesh_view_indices', offset, bits=bits, components=components, base=base, range=range)

    def load_msaa_rate_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load msaa rate."""
        return self.intrinsic('load_msaa_rate_intel', bits=bits, components=components)

    def load_multisampled_pan(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Arm Mali: load multisampled."""
        return self.intrinsic('load_multisampled_pan', bits=bits, components=components)

    def load_noperspective_varyings_pan(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Arm Mali: load noperspective varyings."""
        return self.intrinsic('load_noperspective_varyings_pan', bits=bits, components=components)

    def load_num_subgroups(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of subgroups in a workgroup."""
        return self.intrinsic('load_num_subgroups', bits=bits, components=components)

    def load_num_vertices(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of vertices in the draw."""
        return self.intrinsic('load_num_vertices', bits=bits, components=components)

    def load_num_vertices_per_primitive_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load num vertices per primitive."""
        return self.intrinsic('load_num_vertices_per_primitive_amd', bits=bits, components=components)

    def load_num_workgroups(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The dimensions of the dispatch, in workgroups."""
        return self.intrinsic('load_num_workgroups', bits=bits, components=components)

    def load_ordered_id_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load ordered id."""
        return self.intrinsic('load_ordered_id_amd', bits=bits, components=components)

    def load_outgoing_ray_payload_amd(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load outgoing ray payload."""
        return self.intrinsic('load_outgoing_ray_payload_amd', bits=bits, components=components, base=base)

    def load_output(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range: int = 0, component: int = 0, dest_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Reads an output back, or the framebuffer."""
        return self.intrinsic('load_output', offset, bits=bits, components=components, base=base, range=range, component=component, dest_type=dest_type, io_semantics=io_semantics)

    def load_packed_passthrough_primitive_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load packed passthrough primitive."""
        return self.intrinsic('load_packed_passthrough_primitive_amd', bits=bits, components=components)

    def load_packed_sample_location_pco(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Imagination PowerVR: load packed sample location."""
        return self.intrinsic('load_packed_sample_location_pco', src0, bits=bits, components=components)

    def load_param(self, *, bits: int | None = None, components: int | None = None, param_idx: int = 0, arg_num_lsb_zero: int = 0) -> IntrinsicCall:
        """A parameter of this function."""
        return self.intrinsic('load_param', bits=bits, components=components, param_idx=param_idx, arg_num_lsb_zero=arg_num_lsb_zero)

    def load_patch_vertices_in(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of vertices in the input patch."""
        return self.intrinsic('load_patch_vertices_in', bits=bits, components=components)

    def load_per_draw_ptr_kk(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple's Metal: load per draw ptr."""
        return self.intrinsic('load_per_draw_ptr_kk', bits=bits, components=components)

    def load_per_primitive_input(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, component: int = 0, dest_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Reads an input that the whole primitive shares."""
        return self.intrinsic('load_per_primitive_input', offset, bits=bits, components=components, base=base, component=component, dest_type=dest_type, io_semantics=io_semantics)

    def load_per_primitive_output(self, primitive: Input, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, component: int = 0, dest_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Reads an output of one primitive."""
        return self.intrinsic('load_per_primitive_output', primitive, offset, bits=bits, components=components, base=base, component=component, dest_type=dest_type, io_semantics=io_semantics)

    def load_per_vertex_input(self, vertex: Input, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range: int = 0, component: int = 0, dest_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Reads an input of one vertex."""
        return self.intrinsic('load_per_vertex_input', vertex, offset, bits=bits, components=components, base=base, range=range, component=component, dest_type=dest_type, io_semantics=io_semantics)

    def load_per_vertex_output(self, vertex: Input, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range: int = 0, component: int = 0, dest_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Reads an output of one vertex."""
        return self.intrinsic('load_per_vertex_output', vertex, offset, bits=bits, components=components, base=base, range=range, component=component, dest_type=dest_type, io_semantics=io_semantics)

    def load_per_view_output(self, view: Input, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range: int = 0, component: int = 0, dest_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Reads an output of one view."""
        return self.intrinsic('load_per_view_output', view, offset, bits=bits, components=components, base=base, range=range, component=component, dest_type=dest_type, io_semantics=io_semantics)

    def load_persp_center_rhw_ir3(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load persp center rhw."""
        return self.intrinsic('load_persp_center_rhw_ir3', bits=bits, components=components)

    def load_pipeline_stat_query_enabled_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load pipeline stat query enabled."""
        return self.intrinsic('load_pipeline_stat_query_enabled_amd', bits=bits, components=components)

    def load_pixel_coord(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The pixel's position as integers."""
        return self.intrinsic('load_pixel_coord', bits=bits, components=components)

    def load_pixel_coord_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load pixel coord."""
        return self.intrinsic('load_pixel_coord_intel', bits=bits, components=components)

    def load_pixel_local(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range: int = 0, component: int = 0, dest_type: object = 'invalid', format: object = 'none', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Reads pixel local storage."""
        return self.intrinsic('load_pixel_local', offset, bits=bits, components=components, base=base, range=range, component=component, dest_type=dest_type, format=format, io_semantics=io_semantics)

    def load_point_coord(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The position within a point sprite."""
        return self.intrinsic('load_point_coord', bits=bits, components=components)

    def load_point_coord_maybe_flipped(self, barycentrics: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The position within a point sprite, with y running either way."""
        return self.intrinsic('load_point_coord_maybe_flipped', barycentrics, bits=bits, components=components)

    def load_poly_line_smooth_enabled(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Whether polygons and lines are smoothed."""
        return self.intrinsic('load_poly_line_smooth_enabled', bits=bits, components=components)

    def load_polygon_stipple_agx(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load polygon stipple."""
        return self.intrinsic('load_polygon_stipple_agx', src0, bits=bits, components=components)

    def load_polygon_stipple_buffer_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load polygon stipple buffer."""
        return self.intrinsic('load_polygon_stipple_buffer_amd', bits=bits, components=components)

    def load_preamble(self, *, bits: int | None = None, components: int | None = None, base: int = 0, preamble_class: object = None) -> IntrinsicCall:
        """A value that the preamble computed."""
        return self.intrinsic('load_preamble', bits=bits, components=components, base=base, preamble_class=preamble_class)

    def load_prim_gen_query_enabled_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load prim gen query enabled."""
        return self.intrinsic('load_prim_gen_query_enabled_amd', bits=bits, components=components)

    def load_prim_xfb_query_enabled_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load prim xfb query enabled."""
        return self.intrinsic('load_prim_xfb_query_enabled_amd', bits=bits, components=components)

    def load_primitive_id(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of this primitive within the draw."""
        return self.intrinsic('load_primitive_id', bits=bits, components=components)

    def load_primitive_id_modulo_r600(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD TeraScale: load primitive id modulo."""
        return self.intrinsic('load_primitive_id_modulo_r600', bits=bits, components=components)

    def load_primitive_id_raw_r600(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD TeraScale: load primitive id raw."""
        return self.intrinsic('load_primitive_id_raw_r600', bits=bits, components=components)

    def load_primitive_location_ir3(self, *, bits: int | None = None, components: int | None = None, driver_location: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load primitive location."""
        return self.intrinsic('load_primitive_location_ir3', bits=bits, components=components, driver_location=driver_location)

    def load_printf_base_identifier(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of this shader's first format string."""
        return self.intrinsic('load_printf_base_identifier', bits=bits, components=components)

    def load_printf_buffer_address(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The address of the buffer that printf fills."""
        return self.intrinsic('load_printf_buffer_address', bits=bits, components=components)

    def load_printf_buffer_size(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The size of the buffer that printf fills."""
        return self.intrinsic('load_printf_buffer_size', bits=bits, components=components)

    def load_provoking_last(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Whether flat inputs come from a primitive's last vertex."""
        return self.intrinsic('load_provoking_last', bits=bits, components=components)

    def load_provoking_vtx_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load provoking vtx."""
        return self.intrinsic('load_provoking_vtx_amd', bits=bits, components=components)

    def load_provoking_vtx_in_prim_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load provoking vtx in prim."""
        return self.intrinsic('load_provoking_vtx_in_prim_amd', bits=bits, components=components)

    def load_ps_iter_mask_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load ps iter mask."""
        return self.intrinsic('load_ps_iter_mask_amd', bits=bits, components=components)

    def load_push_constant(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range: int = 0, align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Reads push constants."""
        return self.intrinsic('load_push_constant', offset, bits=bits, components=components, base=base, range=range, align_mul=align_mul, align_offset=align_offset)

    def load_push_constant_zink(self, member: Input, *, bits: int | None = None, components: int | None = None, component: int = 0) -> IntrinsicCall:
        """Reads one of Zink's own push constants."""
        return self.intrinsic('load_push_constant_zink', member, bits=bits, components=components, component=component)

    def load_push_data_intel(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range: int = 0, access: object = 'none') -> IntrinsicCall:
        """Specific to Intel GPUs: load push data."""
        return self.intrinsic('load_push_data_intel', offset, bits=bits, components=components, base=base, range=range, access=access)

    def load_r600_per_vertex_input(self, src0: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range: int = 0, component: int = 0, dest_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Specific to AMD TeraScale: load per vertex input."""
        return self.intrinsic('load_r600_per_vertex_input', src0, bits=bits, components=components, base=base, range=range, component=component, dest_type=dest_type, io_semantics=io_semantics)

    def load_rasterization_primitive_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load rasterization primitive."""
        return self.intrinsic('load_rasterization_primitive_amd', bits=bits, components=components)

    def load_rasterization_samples_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load rasterization samples."""
        return self.intrinsic('load_rasterization_samples_amd', bits=bits, components=components)

    def load_rasterization_stream(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The vertex stream that is rasterized."""
        return self.intrinsic('load_rasterization_stream', bits=bits, components=components)

    def load_raw_output_pan(self, src0: Input, *, bits: int | None = None, components: int | None = None, io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Specific to Arm Mali: load raw output."""
        return self.intrinsic('load_raw_output_pan', src0, bits=bits, components=components, io_semantics=io_semantics)

    def load_raw_vertex_id_pan(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Arm Mali: load raw vertex id."""
        return self.intrinsic('load_raw_vertex_id_pan', bits=bits, components=components)

    def load_raw_vertex_offset_pan(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Arm Mali: load raw vertex offset."""
        return self.intrinsic('load_raw_vertex_offset_pan', bits=bits, components=components)

    def load_ray_base_mem_addr_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load ray base mem addr."""
        return self.intrinsic('load_ray_base_mem_addr_intel', bits=bits, components=components)

    def load_ray_flags(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The flags that the ray was traced with."""
        return self.intrinsic('load_ray_flags', bits=bits, components=components)

    def load_ray_geometry_index(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of the geometry that was hit."""
        return self.intrinsic('load_ray_geometry_index', bits=bits, components=components)

    def load_ray_hit_kind(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The kind of hit, such as a front or back face."""
        return self.intrinsic('load_ray_hit_kind', bits=bits, components=components)

    def load_ray_hit_sbt_addr_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load ray hit sbt addr."""
        return self.intrinsic('load_ray_hit_sbt_addr_intel', bits=bits, components=components)

    def load_ray_hit_sbt_stride_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load ray hit sbt stride."""
        return self.intrinsic('load_ray_hit_sbt_stride_intel', bits=bits, components=components)

    def load_ray_hw_stack_size_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load ray hw stack size."""
        return self.intrinsic('load_ray_hw_stack_size_intel', bits=bits, components=components)

    def load_ray_instance_custom_index(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The application's number for the instance that was hit."""
        return self.intrinsic('load_ray_instance_custom_index', bits=bits, components=components)

    def load_ray_launch_id(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The position of this invocation in the ray launch."""
        return self.intrinsic('load_ray_launch_id', bits=bits, components=components)

    def load_ray_launch_size(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The dimensions of the ray launch."""
        return self.intrinsic('load_ray_launch_size', bits=bits, components=components)

    def load_ray_launch_size_addr_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load ray launch size addr."""
        return self.intrinsic('load_ray_launch_size_addr_amd', bits=bits, components=components)

    def load_ray_miss_sbt_addr_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load ray miss sbt addr."""
        return self.intrinsic('load_ray_miss_sbt_addr_intel', bits=bits, components=components)

    def load_ray_miss_sbt_stride_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load ray miss sbt stride."""
        return self.intrinsic('load_ray_miss_sbt_stride_intel', bits=bits, components=components)

    def load_ray_num_dss_rt_stacks_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load ray num dss rt stacks."""
        return self.intrinsic('load_ray_num_dss_rt_stacks_intel', bits=bits, components=components)

    def load_ray_object_direction(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The ray's direction in object space."""
        return self.intrinsic('load_ray_object_direction', bits=bits, components=components)

    def load_ray_object_origin(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The ray's origin in object space."""
        return self.intrinsic('load_ray_object_origin', bits=bits, components=components)

    def load_ray_object_to_world(self, *, bits: int | None = None, components: int | None = None, column: int = 0) -> IntrinsicCall:
        """A column of the instance's transform."""
        return self.intrinsic('load_ray_object_to_world', bits=bits, components=components, column=column)

    def load_ray_payload_ptr_amd(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load ray payload ptr."""
        return self.intrinsic('load_ray_payload_ptr_amd', bits=bits, components=components, base=base)

    def load_ray_query_global_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load ray query global."""
        return self.intrinsic('load_ray_query_global_intel', bits=bits, components=components)

    def load_ray_sw_stack_size_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load ray sw stack size."""
        return self.intrinsic('load_ray_sw_stack_size_intel', bits=bits, components=components)

    def load_ray_t_max(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The distance at which the ray ends, or that of the hit."""
        return self.intrinsic('load_ray_t_max', bits=bits, components=components)

    def load_ray_t_min(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The distance at which the ray starts."""
        return self.intrinsic('load_ray_t_min', bits=bits, components=components)

    def load_ray_tracing_stack_base_lvp(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Where lavapipe's ray-tracing stack starts."""
        return self.intrinsic('load_ray_tracing_stack_base_lvp', bits=bits, components=components)

    def load_ray_triangle_vertex_positions(self, *, bits: int | None = None, components: int | None = None, column: int = 0) -> IntrinsicCall:
        """A vertex of the triangle that was hit."""
        return self.intrinsic('load_ray_triangle_vertex_positions', bits=bits, components=components, column=column)

    def load_ray_world_direction(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The ray's direction in world space."""
        return self.intrinsic('load_ray_world_direction', bits=bits, components=components)

    def load_ray_world_origin(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The ray's origin in world space."""
        return self.intrinsic('load_ray_world_origin', bits=bits, components=components)

    def load_ray_world_to_object(self, *, bits: int | None = None, components: int | None = None, column: int = 0) -> IntrinsicCall:
        """A column of the instance's inverse transform."""
        return self.intrinsic('load_ray_world_to_object', bits=bits, components=components, column=column)

    def load_reg(self, register: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, legacy_fabs: int = 0, legacy_fneg: int = 0) -> IntrinsicCall:
        """Reads a register, or its element at base."""
        return self.intrinsic('load_reg', register, bits=bits, components=components, base=base, legacy_fabs=legacy_fabs, legacy_fneg=legacy_fneg)

    def load_reg_indirect(self, register: Input, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, legacy_fabs: int = 0, legacy_fneg: int = 0) -> IntrinsicCall:
        """Reads a register's element at base + offset."""
        return self.intrinsic('load_reg_indirect', register, offset, bits=bits, components=components, base=base, legacy_fabs=legacy_fabs, legacy_fneg=legacy_fneg)

    def load_rel_patch_id_ir3(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load rel patch id."""
        return self.intrinsic('load_rel_patch_id_ir3', bits=bits, components=components)

    def load_reloc_const_intel(self, *, bits: int | None = None, components: int | None = None, param_idx: int = 0, base: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: load reloc const."""
        return self.intrinsic('load_reloc_const_intel', bits=bits, components=components, param_idx=param_idx, base=base)

    def load_resource_heap_data(self, offset: Input, *, bits: int | None = None, components: int | None = None, align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Reads plain data from the resource heap."""
        return self.intrinsic('load_resource_heap_data', offset, bits=bits, components=components, align_mul=align_mul, align_offset=align_offset)

    def load_resume_shader_address_amd(self, *, bits: int | None = None, components: int | None = None, call_idx: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load resume shader address."""
        return self.intrinsic('load_resume_shader_address_amd', bits=bits, components=components, call_idx=call_idx)

    def load_return_param_amd(self, *, bits: int | None = None, components: int | None = None, call_idx: int = 0, param_idx: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load return param."""
        return self.intrinsic('load_return_param_amd', bits=bits, components=components, call_idx=call_idx, param_idx=param_idx)

    def load_ring_attr_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load ring attr."""
        return self.intrinsic('load_ring_attr_amd', bits=bits, components=components)

    def load_ring_attr_offset_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load ring attr offset."""
        return self.intrinsic('load_ring_attr_offset_amd', bits=bits, components=components)

    def load_ring_es2gs_offset_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load ring es2gs offset."""
        return self.intrinsic('load_ring_es2gs_offset_amd', bits=bits, components=components)

    def load_ring_esgs_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load ring esgs."""
        return self.intrinsic('load_ring_esgs_amd', bits=bits, components=components)

    def load_ring_gs2vs_offset_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load ring gs2vs offset."""
        return self.intrinsic('load_ring_gs2vs_offset_amd', bits=bits, components=components)

    def load_ring_gsvs_amd(self, *, bits: int | None = None, components: int | None = None, stream_id: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load ring gsvs."""
        return self.intrinsic('load_ring_gsvs_amd', bits=bits, components=components, stream_id=stream_id)

    def load_ring_mesh_scratch_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load ring mesh scratch."""
        return self.intrinsic('load_ring_mesh_scratch_amd', bits=bits, components=components)

    def load_ring_mesh_scratch_offset_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load ring mesh scratch offset."""
        return self.intrinsic('load_ring_mesh_scratch_offset_amd', bits=bits, components=components)

    def load_ring_task_draw_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load ring task draw."""
        return self.intrinsic('load_ring_task_draw_amd', bits=bits, components=components)

    def load_ring_task_payload_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load ring task payload."""
        return self.intrinsic('load_ring_task_payload_amd', bits=bits, components=components)

    def load_ring_tess_factors_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load ring tess factors."""
        return self.intrinsic('load_ring_tess_factors_amd', bits=bits, components=components)

    def load_ring_tess_factors_offset_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load ring tess factors offset."""
        return self.intrinsic('load_ring_tess_factors_offset_amd', bits=bits, components=components)

    def load_ring_tess_offchip_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load ring tess offchip."""
        return self.intrinsic('load_ring_tess_offchip_amd', bits=bits, components=components)

    def load_ring_tess_offchip_offset_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load ring tess offchip offset."""
        return self.intrinsic('load_ring_tess_offchip_offset_amd', bits=bits, components=components)

    def load_ro_sink_address_poly(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """A read-only address that stands in for an absent buffer."""
        return self.intrinsic('load_ro_sink_address_poly', bits=bits, components=components)

    def load_root_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load root."""
        return self.intrinsic('load_root_agx', bits=bits, components=components)

    def load_rt_arg_scratch_offset_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load rt arg scratch offset."""
        return self.intrinsic('load_rt_arg_scratch_offset_amd', bits=bits, components=components)

    def load_rt_conversion_pan(self, *, bits: int | None = None, components: int | None = None, base: int = 0, src_type: object = 'invalid') -> IntrinsicCall:
        """Specific to Arm Mali: load rt conversion."""
        return self.intrinsic('load_rt_conversion_pan', bits=bits, components=components, base=base, src_type=src_type)

    def load_rt_descriptors_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load rt descriptors."""
        return self.intrinsic('load_rt_descriptors_amd', bits=bits, components=components)

    def load_rt_dynamic_callable_stack_base_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load rt dynamic callable stack base."""
        return self.intrinsic('load_rt_dynamic_callable_stack_base_amd', bits=bits, components=components)

    def load_rt_dynamic_descriptors_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load rt dynamic descriptors."""
        return self.intrinsic('load_rt_dynamic_descriptors_amd', bits=bits, components=components)

    def load_rt_heap_resource_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load rt heap resource."""
        return self.intrinsic('load_rt_heap_resource_amd', bits=bits, components=components)

    def load_rt_heap_sampler_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load rt heap sampler."""
        return self.intrinsic('load_rt_heap_sampler_amd', bits=bits, components=components)

    def load_rt_push_constants_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load rt push constants."""
        return self.intrinsic('load_rt_push_constants_amd', bits=bits, components=components)

    def load_sample_id(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of the sample being shaded."""
        return self.intrinsic('load_sample_id', bits=bits, components=components)

    def load_sample_id_no_per_sample(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """As sample_id, without forcing shading by sample."""
        return self.intrinsic('load_sample_id_no_per_sample', bits=bits, components=components)

    def load_sample_mask(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The samples that are alive now."""
        return self.intrinsic('load_sample_mask', bits=bits, components=components)

    def load_sample_mask_in(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The samples that the primitive covers."""
        return self.intrinsic('load_sample_mask_in', bits=bits, components=components)

    def load_sample_pos(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The current sample's position within the pixel."""
        return self.intrinsic('load_sample_pos', bits=bits, components=components)

    def load_sample_pos_from_id(self, sample: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """A chosen sample's position within the pixel."""
        return self.intrinsic('load_sample_pos_from_id', sample, bits=bits, components=components)

    def load_sample_pos_or_center(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """sample_pos when shading by sample, else the pixel's centre."""
        return self.intrinsic('load_sample_pos_or_center', bits=bits, components=components)

    def load_sample_positions_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load sample positions."""
        return self.intrinsic('load_sample_positions_agx', bits=bits, components=components)

    def load_sample_positions_amd(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load sample positions."""
        return self.intrinsic('load_sample_positions_amd', src0, src1, bits=bits, components=components)

    def load_sample_positions_pan(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Arm Mali: load sample positions."""
        return self.intrinsic('load_sample_positions_pan', bits=bits, components=components)

    def load_sampler_handle_agx(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load sampler handle."""
        return self.intrinsic('load_sampler_handle_agx', src0, bits=bits, components=components)

    def load_sampler_handle_kk(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple's Metal: load sampler handle."""
        return self.intrinsic('load_sampler_handle_kk', src0, bits=bits, components=components)

    def load_sampler_lod_parameters(self, sampler: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """A sampler's lowest and highest level of detail, and its bias."""
        return self.intrinsic('load_sampler_lod_parameters', sampler, bits=bits, components=components)

    def load_sampler_lod_parameters_pan(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Arm Mali: load sampler lod parameters."""
        return self.intrinsic('load_sampler_lod_parameters_pan', src0, bits=bits, components=components)

    def load_samples_log2_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load samples log2."""
        return self.intrinsic('load_samples_log2_agx', bits=bits, components=components)

    def load_savmsk_vm_pco(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Imagination PowerVR: load savmsk vm."""
        return self.intrinsic('load_savmsk_vm_pco', bits=bits, components=components)

    def load_sbt_base_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load sbt base."""
        return self.intrinsic('load_sbt_base_amd', bits=bits, components=components)

    def load_sbt_offset_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load sbt offset."""
        return self.intrinsic('load_sbt_offset_amd', bits=bits, components=components)

    def load_sbt_stride_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load sbt stride."""
        return self.intrinsic('load_sbt_stride_amd', bits=bits, components=components)

    def load_scalar_arg_amd(self, *, bits: int | None = None, components: int | None = None, base: int = 0, arg_upper_bound_u32_amd: int = 0, arg_num_lsb_zero: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load scalar arg."""
        return self.intrinsic('load_scalar_arg_amd', bits=bits, components=components, base=base, arg_upper_bound_u32_amd=arg_upper_bound_u32_amd, arg_num_lsb_zero=arg_num_lsb_zero)

    def load_scalar_arg_wg_div_amd(self, *, bits: int | None = None, components: int | None = None, base: int = 0, arg_upper_bound_u32_amd: int = 0, arg_num_lsb_zero: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load scalar arg wg div."""
        return self.intrinsic('load_scalar_arg_wg_div_amd', bits=bits, components=components, base=base, arg_upper_bound_u32_amd=arg_upper_bound_u32_amd, arg_num_lsb_zero=arg_num_lsb_zero)

    def load_scratch(self, offset: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Reads the invocation's private memory."""
        return self.intrinsic('load_scratch', offset, bits=bits, components=components, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_scratch_base_ptr(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """The address at which scratch memory starts."""
        return self.intrinsic('load_scratch_base_ptr', bits=bits, components=components, base=base)

    def load_scratch_intel(self, offset: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none') -> IntrinsicCall:
        """Specific to Intel GPUs: load scratch."""
        return self.intrinsic('load_scratch_intel', offset, bits=bits, components=components, access=access)

    def load_scratch_nv(self, offset: Input, src1: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: load scratch."""
        return self.intrinsic('load_scratch_nv', offset, src1, bits=bits, components=components, base=base, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_shader_call_data_offset_lvp(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Where lavapipe keeps the incoming payload."""
        return self.intrinsic('load_shader_call_data_offset_lvp', bits=bits, components=components)

    def load_shader_index(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of this node in a work graph."""
        return self.intrinsic('load_shader_index', bits=bits, components=components)

    def load_shader_indirect_data_intel(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, range: int = 0, align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: load shader indirect data."""
        return self.intrinsic('load_shader_indirect_data_intel', offset, bits=bits, components=components, base=base, range=range, align_mul=align_mul, align_offset=align_offset)

    def load_shader_output_pan(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Arm Mali: load shader output."""
        return self.intrinsic('load_shader_output_pan', bits=bits, components=components)

    def load_shader_part_tests_zs_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load shader part tests zs."""
        return self.intrinsic('load_shader_part_tests_zs_agx', bits=bits, components=components)

    def load_shader_record_ptr(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The address of this shader's data in the binding table."""
        return self.intrinsic('load_shader_record_ptr', bits=bits, components=components)

    def load_shared(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Reads the workgroup's shared memory."""
        return self.intrinsic('load_shared', offset, bits=bits, components=components, base=base, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_shared2_amd(self, offset: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', offset0: int = 0, offset1: int = 0, st64: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load shared2."""
        return self.intrinsic('load_shared2_amd', offset, bits=bits, components=components, access=access, offset0=offset0, offset1=offset1, st64=st64)

    def load_shared_base_ptr(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The address at which shared memory starts."""
        return self.intrinsic('load_shared_base_ptr', bits=bits, components=components)

    def load_shared_block_intel(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: load shared block."""
        return self.intrinsic('load_shared_block_intel', offset, bits=bits, components=components, base=base, align_mul=align_mul, align_offset=align_offset)

    def load_shared_ir3(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load shared."""
        return self.intrinsic('load_shared_ir3', offset, bits=bits, components=components, base=base, align_mul=align_mul, align_offset=align_offset)

    def load_shared_lock_nv(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: load shared lock."""
        return self.intrinsic('load_shared_lock_nv', offset, bits=bits, components=components, base=base)

    def load_shared_nv(self, offset: Input, src1: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, offset_shift_nv: int = 0, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: load shared."""
        return self.intrinsic('load_shared_nv', offset, src1, bits=bits, components=components, base=base, offset_shift_nv=offset_shift_nv, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_shared_reg_alloc_size_pco(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Imagination PowerVR: load shared reg alloc size."""
        return self.intrinsic('load_shared_reg_alloc_size_pco', bits=bits, components=components)

    def load_shared_uniform_block_intel(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: load shared uniform block."""
        return self.intrinsic('load_shared_uniform_block_intel', offset, bits=bits, components=components, base=base, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_simd_width_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load simd width."""
        return self.intrinsic('load_simd_width_intel', bits=bits, components=components)

    def load_slot_num_pco(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Imagination PowerVR: load slot num."""
        return self.intrinsic('load_slot_num_pco', bits=bits, components=components)

    def load_sm_count_nv(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: load sm count."""
        return self.intrinsic('load_sm_count_nv', bits=bits, components=components)

    def load_sm_id_nv(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: load sm id."""
        return self.intrinsic('load_sm_id_nv', bits=bits, components=components)

    def load_smem_amd(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load smem."""
        return self.intrinsic('load_smem_amd', src0, src1, bits=bits, components=components, align_mul=align_mul, align_offset=align_offset)

    def load_smp_meta_pco(self, src0: Input, *, bits: int | None = None, components: int | None = None, desc_set: int = 0, binding: int = 0, component: int = 0) -> IntrinsicCall:
        """Specific to Imagination PowerVR: load smp meta."""
        return self.intrinsic('load_smp_meta_pco', src0, bits=bits, components=components, desc_set=desc_set, binding=binding, component=component)

    def load_smp_state_pco(self, src0: Input, *, bits: int | None = None, components: int | None = None, desc_set: int = 0, binding: int = 0, component: int = 0, flags: int = 0) -> IntrinsicCall:
        """Specific to Imagination PowerVR: load smp state."""
        return self.intrinsic('load_smp_state_pco', src0, bits=bits, components=components, desc_set=desc_set, binding=binding, component=component, flags=flags)

    def load_spec_constant(self, *, bits: int | None = None, components: int | None = None, spec_id: int = 0, spec_default: int = 0) -> IntrinsicCall:
        """A specialization constant that the application has yet to set. Mesa has no such intrinsic."""
        return self.intrinsic('load_spec_constant', bits=bits, components=components, spec_id=spec_id, spec_default=spec_default)

    def load_ssbo(self, buffer: Input, offset: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0, offset_shift: int = 0) -> IntrinsicCall:
        """Reads a storage buffer."""
        return self.intrinsic('load_ssbo', buffer, offset, bits=bits, components=components, access=access, align_mul=align_mul, align_offset=align_offset, offset_shift=offset_shift)

    def load_ssbo_address(self, buffer: Input, offset: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none') -> IntrinsicCall:
        """The global address of a place in a storage buffer."""
        return self.intrinsic('load_ssbo_address', buffer, offset, bits=bits, components=components, access=access)

    def load_ssbo_block_intel(self, src0: Input, offset: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: load ssbo block."""
        return self.intrinsic('load_ssbo_block_intel', src0, offset, bits=bits, components=components, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_ssbo_intel(self, src0: Input, offset: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', base: int = 0, align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: load ssbo."""
        return self.intrinsic('load_ssbo_intel', src0, offset, bits=bits, components=components, access=access, base=base, align_mul=align_mul, align_offset=align_offset)

    def load_ssbo_ir3(self, src0: Input, src1: Input, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, access: object = 'none', align_mul: int = 0, align_offset: int = 0, offset_shift: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load ssbo."""
        return self.intrinsic('load_ssbo_ir3', src0, src1, offset, bits=bits, components=components, base=base, access=access, align_mul=align_mul, align_offset=align_offset, offset_shift=offset_shift)

    def load_ssbo_uniform_block_intel(self, src0: Input, offset: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0, base: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: load ssbo uniform block."""
        return self.intrinsic('load_ssbo_uniform_block_intel', src0, offset, bits=bits, components=components, access=access, align_mul=align_mul, align_offset=align_offset, base=base)

    def load_stack(self, *, bits: int | None = None, components: int | None = None, base: int = 0, align_mul: int = 0, align_offset: int = 0, call_idx: int = 0, value_id: int = 0) -> IntrinsicCall:
        """Restores a value after a shader call."""
        return self.intrinsic('load_stack', bits=bits, components=components, base=base, align_mul=align_mul, align_offset=align_offset, call_idx=call_idx, value_id=value_id)

    def load_stat_query_address_agx(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to Apple GPUs: load stat query address."""
        return self.intrinsic('load_stat_query_address_agx', bits=bits, components=components, base=base)

    def load_stat_query_address_poly(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """The address of a pipeline statistics counter."""
        return self.intrinsic('load_stat_query_address_poly', bits=bits, components=components, base=base)

    def load_streamout_buffer_amd(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load streamout buffer."""
        return self.intrinsic('load_streamout_buffer_amd', bits=bits, components=components, base=base)

    def load_streamout_config_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load streamout config."""
        return self.intrinsic('load_streamout_config_amd', bits=bits, components=components)

    def load_streamout_offset_amd(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load streamout offset."""
        return self.intrinsic('load_streamout_offset_amd', bits=bits, components=components, base=base)

    def load_streamout_write_index_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load streamout write index."""
        return self.intrinsic('load_streamout_write_index_amd', bits=bits, components=components)

    def load_subgroup_eq_mask(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The invocations whose number is == this one's."""
        return self.intrinsic('load_subgroup_eq_mask', bits=bits, components=components)

    def load_subgroup_ge_mask(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The invocations whose number is >= this one's."""
        return self.intrinsic('load_subgroup_ge_mask', bits=bits, components=components)

    def load_subgroup_gt_mask(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The invocations whose number is > this one's."""
        return self.intrinsic('load_subgroup_gt_mask', bits=bits, components=components)

    def load_subgroup_id(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of this subgroup in its workgroup."""
        return self.intrinsic('load_subgroup_id', bits=bits, components=components)

    def load_subgroup_id_shift_ir3(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load subgroup id shift."""
        return self.intrinsic('load_subgroup_id_shift_ir3', bits=bits, components=components)

    def load_subgroup_invocation(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of this invocation in its subgroup."""
        return self.intrinsic('load_subgroup_invocation', bits=bits, components=components)

    def load_subgroup_le_mask(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The invocations whose number is <= this one's."""
        return self.intrinsic('load_subgroup_le_mask', bits=bits, components=components)

    def load_subgroup_lt_mask(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The invocations whose number is < this one's."""
        return self.intrinsic('load_subgroup_lt_mask', bits=bits, components=components)

    def load_subgroup_size(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of invocations in a subgroup."""
        return self.intrinsic('load_subgroup_size', bits=bits, components=components)

    def load_sysval_agx(self, *, bits: int | None = None, components: int | None = None, desc_set: int = 0, binding: int = 0, flags: int = 0) -> IntrinsicCall:
        """Specific to Apple GPUs: load sysval."""
        return self.intrinsic('load_sysval_agx', bits=bits, components=components, desc_set=desc_set, binding=binding, flags=flags)

    def load_sysval_nv(self, *, bits: int | None = None, components: int | None = None, access: object = 'none', base: int = 0, divergent: int = 1) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: load sysval."""
        return self.intrinsic('load_sysval_nv', bits=bits, components=components, access=access, base=base, divergent=divergent)

    def load_task_payload(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Reads the payload from a task shader to its mesh shaders."""
        return self.intrinsic('load_task_payload', offset, bits=bits, components=components, base=base, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_task_ring_entry_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load task ring entry."""
        return self.intrinsic('load_task_ring_entry_amd', bits=bits, components=components)

    def load_tcs_header_ir3(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load tcs header."""
        return self.intrinsic('load_tcs_header_ir3', bits=bits, components=components)

    def load_tcs_in_param_base_r600(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD TeraScale: load tcs in param base."""
        return self.intrinsic('load_tcs_in_param_base_r600', bits=bits, components=components)

    def load_tcs_mem_attrib_stride(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The distance in memory between a control shader's outputs."""
        return self.intrinsic('load_tcs_mem_attrib_stride', bits=bits, components=components)

    def load_tcs_num_patches_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load tcs num patches."""
        return self.intrinsic('load_tcs_num_patches_amd', bits=bits, components=components)

    def load_tcs_out_param_base_r600(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD TeraScale: load tcs out param base."""
        return self.intrinsic('load_tcs_out_param_base_r600', bits=bits, components=components)

    def load_tcs_primitive_mode_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load tcs primitive mode."""
        return self.intrinsic('load_tcs_primitive_mode_amd', bits=bits, components=components)

    def load_tcs_rel_patch_id_r600(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD TeraScale: load tcs rel patch id."""
        return self.intrinsic('load_tcs_rel_patch_id_r600', bits=bits, components=components)

    def load_tcs_tess_factor_base_r600(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD TeraScale: load tcs tess factor base."""
        return self.intrinsic('load_tcs_tess_factor_base_r600', bits=bits, components=components)

    def load_tcs_tess_levels_to_tes_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load tcs tess levels to tes."""
        return self.intrinsic('load_tcs_tess_levels_to_tes_amd', bits=bits, components=components)

    def load_tess_config_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load tess config."""
        return self.intrinsic('load_tess_config_intel', bits=bits, components=components)

    def load_tess_coord(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The position of this vertex within the patch."""
        return self.intrinsic('load_tess_coord', bits=bits, components=components)

    def load_tess_coord_xy(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The first two components of tess_coord."""
        return self.intrinsic('load_tess_coord_xy', bits=bits, components=components)

    def load_tess_factor_base_ir3(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load tess factor base."""
        return self.intrinsic('load_tess_factor_base_ir3', bits=bits, components=components)

    def load_tess_level_inner(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The tessellation levels of the patch's inside."""
        return self.intrinsic('load_tess_level_inner', bits=bits, components=components)

    def load_tess_level_inner_default(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The inside levels used without a control shader."""
        return self.intrinsic('load_tess_level_inner_default', bits=bits, components=components)

    def load_tess_level_outer(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The tessellation levels of the patch's edges."""
        return self.intrinsic('load_tess_level_outer', bits=bits, components=components)

    def load_tess_level_outer_default(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The edge levels used without a control shader."""
        return self.intrinsic('load_tess_level_outer_default', bits=bits, components=components)

    def load_tess_param_base_ir3(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load tess param base."""
        return self.intrinsic('load_tess_param_base_ir3', bits=bits, components=components)

    def load_tess_param_buffer_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load tess param buffer."""
        return self.intrinsic('load_tess_param_buffer_agx', bits=bits, components=components)

    def load_tess_param_buffer_poly(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The address of the tessellator's parameters."""
        return self.intrinsic('load_tess_param_buffer_poly', bits=bits, components=components)

    def load_tess_rel_patch_id_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load tess rel patch id."""
        return self.intrinsic('load_tess_rel_patch_id_amd', bits=bits, components=components)

    def load_tex_meta_pco(self, src0: Input, *, bits: int | None = None, components: int | None = None, desc_set: int = 0, binding: int = 0, component: int = 0) -> IntrinsicCall:
        """Specific to Imagination PowerVR: load tex meta."""
        return self.intrinsic('load_tex_meta_pco', src0, bits=bits, components=components, desc_set=desc_set, binding=binding, component=component)

    def load_tex_pan(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', dest_type: object = 'invalid') -> IntrinsicCall:
        """Specific to Arm Mali: load tex."""
        return self.intrinsic('load_tex_pan', src0, src1, bits=bits, components=components, access=access, dest_type=dest_type)

    def load_tex_sprite_mask_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load tex sprite mask."""
        return self.intrinsic('load_tex_sprite_mask_agx', bits=bits, components=components)

    def load_tex_state_pco(self, src0: Input, *, bits: int | None = None, components: int | None = None, desc_set: int = 0, binding: int = 0, component: int = 0) -> IntrinsicCall:
        """Specific to Imagination PowerVR: load tex state."""
        return self.intrinsic('load_tex_state_pco', src0, bits=bits, components=components, desc_set=desc_set, binding=binding, component=component)

    def load_texture_handle_agx(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load texture handle."""
        return self.intrinsic('load_texture_handle_agx', src0, bits=bits, components=components)

    def load_texture_handle_kk(self, src0: Input, *, bits: int | None = None, components: int | None = None, dest_type: object = 'invalid', image_dim: object = '1D', image_array: object = 'false', access: object = 'none', flags: int = 0) -> IntrinsicCall:
        """Specific to Apple's Metal: load texture handle."""
        return self.intrinsic('load_texture_handle_kk', src0, bits=bits, components=components, dest_type=dest_type, image_dim=image_dim, image_array=image_array, access=access, flags=flags)

    def load_texture_scale(self, sampler: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The factors that normalize a rectangle texture's coordinates."""
        return self.intrinsic('load_texture_scale', sampler, bits=bits, components=components)

    def load_texture_size_etna(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Vivante GPUs: load texture size."""
        return self.intrinsic('load_texture_size_etna', src0, bits=bits, components=components)

    def load_tile_coord_pco(self, *, bits: int | None = None, components: int | None = None, component: int = 0) -> IntrinsicCall:
        """Specific to Imagination PowerVR: load tile coord."""
        return self.intrinsic('load_tile_coord_pco', bits=bits, components=components, component=component)

    def load_tile_image(self, offset: Input, sample: Input, *, bits: int | None = None, components: int | None = None, component: int = 0, dest_type: object = 'invalid', io_semantics: object = 'location=0 slots=1', access: object = 'none') -> IntrinsicCall:
        """Reads an attachment at this fragment."""
        return self.intrinsic('load_tile_image', offset, sample, bits=bits, components=components, component=component, dest_type=dest_type, io_semantics=io_semantics, access=access)

    def load_tile_pan(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', dest_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Specific to Arm Mali: load tile."""
        return self.intrinsic('load_tile_pan', src0, src1, src2, bits=bits, components=components, access=access, dest_type=dest_type, io_semantics=io_semantics)

    def load_tile_res_pan(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', dest_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Specific to Arm Mali: load tile res."""
        return self.intrinsic('load_tile_res_pan', src0, src1, src2, bits=bits, components=components, access=access, dest_type=dest_type, io_semantics=io_semantics)

    def load_tiled_offset_pco(self, *, bits: int | None = None, components: int | None = None, component: int = 0, flags: int = 0) -> IntrinsicCall:
        """Specific to Imagination PowerVR: load tiled offset."""
        return self.intrinsic('load_tiled_offset_pco', bits=bits, components=components, component=component, flags=flags)

    def load_tlb_color_brcm(self, target: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, component: int = 0) -> IntrinsicCall:
        """Reads a colour from Broadcom's tile buffer."""
        return self.intrinsic('load_tlb_color_brcm', target, bits=bits, components=components, base=base, component=component)

    def load_tlb_color_v3d(self, src0: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, component: int = 0) -> IntrinsicCall:
        """Specific to Broadcom V3D: load tlb color."""
        return self.intrinsic('load_tlb_color_v3d', src0, bits=bits, components=components, base=base, component=component)

    def load_topology_id_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load topology id."""
        return self.intrinsic('load_topology_id_intel', bits=bits, components=components)

    def load_ttmp_register_amd(self, *, bits: int | None = None, components: int | None = None, base: int = 0, arg_upper_bound_u32_amd: int = 0, arg_num_lsb_zero: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load ttmp register."""
        return self.intrinsic('load_ttmp_register_amd', bits=bits, components=components, base=base, arg_upper_bound_u32_amd=arg_upper_bound_u32_amd, arg_num_lsb_zero=arg_num_lsb_zero)

    def load_ttmp_register_wg_div_amd(self, *, bits: int | None = None, components: int | None = None, base: int = 0, arg_upper_bound_u32_amd: int = 0, arg_num_lsb_zero: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load ttmp register wg div."""
        return self.intrinsic('load_ttmp_register_wg_div_amd', bits=bits, components=components, base=base, arg_upper_bound_u32_amd=arg_upper_bound_u32_amd, arg_num_lsb_zero=arg_num_lsb_zero)

    def load_typed_buffer_amd(self, src0: Input, src1: Input, src2: Input, src3: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, memory_modes: object = '0', access: object = 'none', format: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load typed buffer."""
        return self.intrinsic('load_typed_buffer_amd', src0, src1, src2, src3, bits=bits, components=components, base=base, memory_modes=memory_modes, access=access, format=format, align_mul=align_mul, align_offset=align_offset)

    def load_uav_ir3(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load uav."""
        return self.intrinsic('load_uav_ir3', src0, src1, bits=bits, components=components, access=access, align_mul=align_mul, align_offset=align_offset)

    def load_ubo(self, buffer: Input, offset: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0, range_base: int = 0, range: int = 0) -> IntrinsicCall:
        """Reads a uniform buffer at a byte offset."""
        return self.intrinsic('load_ubo', buffer, offset, bits=bits, components=components, access=access, align_mul=align_mul, align_offset=align_offset, range_base=range_base, range=range)

    def load_ubo_uniform_block_intel(self, src0: Input, offset: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0, base: int = 0, range: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: load ubo uniform block."""
        return self.intrinsic('load_ubo_uniform_block_intel', src0, offset, bits=bits, components=components, access=access, align_mul=align_mul, align_offset=align_offset, base=base, range=range)

    def load_ubo_vec4(self, buffer: Input, offset: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', base: int = 0, component: int = 0) -> IntrinsicCall:
        """Reads a uniform buffer at an offset counted in 16 bytes."""
        return self.intrinsic('load_ubo_vec4', buffer, offset, bits=bits, components=components, access=access, base=base, component=component)

    def load_uniform(self, offset: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', base: int = 0, range: int = 0, dest_type: object = 'invalid') -> IntrinsicCall:
        """Reads a uniform that is in no block."""
        return self.intrinsic('load_uniform', offset, bits=bits, components=components, access=access, base=base, range=range, dest_type=dest_type)

    def load_urb_input_handle_indexed_intel(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load urb input handle indexed."""
        return self.intrinsic('load_urb_input_handle_indexed_intel', src0, bits=bits, components=components)

    def load_urb_input_handle_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load urb input handle."""
        return self.intrinsic('load_urb_input_handle_intel', bits=bits, components=components)

    def load_urb_lsc_intel(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, access: object = 'none', memory_modes: object = '0') -> IntrinsicCall:
        """Specific to Intel GPUs: load urb lsc."""
        return self.intrinsic('load_urb_lsc_intel', offset, bits=bits, components=components, base=base, access=access, memory_modes=memory_modes)

    def load_urb_output_handle_intel(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: load urb output handle."""
        return self.intrinsic('load_urb_output_handle_intel', bits=bits, components=components)

    def load_urb_vec4_intel(self, src0: Input, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, access: object = 'none', memory_modes: object = '0') -> IntrinsicCall:
        """Specific to Intel GPUs: load urb vec4."""
        return self.intrinsic('load_urb_vec4_intel', src0, offset, bits=bits, components=components, base=base, access=access, memory_modes=memory_modes)

    def load_use_float_frag_coord_xy_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load use float frag coord xy."""
        return self.intrinsic('load_use_float_frag_coord_xy_amd', bits=bits, components=components)

    def load_use_quad_pos_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load use quad pos."""
        return self.intrinsic('load_use_quad_pos_amd', bits=bits, components=components)

    def load_use_sample_mask_in_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load use sample mask in."""
        return self.intrinsic('load_use_sample_mask_in_amd', bits=bits, components=components)

    def load_user_clip_plane(self, *, bits: int | None = None, components: int | None = None, ucp_id: int = 0) -> IntrinsicCall:
        """The equation of a user clip plane."""
        return self.intrinsic('load_user_clip_plane', bits=bits, components=components, ucp_id=ucp_id)

    def load_user_data_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load user data."""
        return self.intrinsic('load_user_data_amd', bits=bits, components=components)

    def load_uvs_index_agx(self, *, bits: int | None = None, components: int | None = None, io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Specific to Apple GPUs: load uvs index."""
        return self.intrinsic('load_uvs_index_agx', bits=bits, components=components, io_semantics=io_semantics)

    def load_var_buf_flat_pan(self, src0: Input, *, bits: int | None = None, components: int | None = None, src_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Specific to Arm Mali: load var buf flat."""
        return self.intrinsic('load_var_buf_flat_pan', src0, bits=bits, components=components, src_type=src_type, io_semantics=io_semantics)

    def load_var_buf_pan(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, src_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Specific to Arm Mali: load var buf."""
        return self.intrinsic('load_var_buf_pan', src0, src1, bits=bits, components=components, src_type=src_type, io_semantics=io_semantics)

    def load_var_flat_pan(self, src0: Input, *, bits: int | None = None, components: int | None = None, dest_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Specific to Arm Mali: load var flat."""
        return self.intrinsic('load_var_flat_pan', src0, bits=bits, components=components, dest_type=dest_type, io_semantics=io_semantics)

    def load_var_pan(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, dest_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Specific to Arm Mali: load var."""
        return self.intrinsic('load_var_pan', src0, src1, bits=bits, components=components, dest_type=dest_type, io_semantics=io_semantics)

    def load_var_special_pan(self, src0: Input, *, bits: int | None = None, components: int | None = None, flags: int = 0) -> IntrinsicCall:
        """Specific to Arm Mali: load var special."""
        return self.intrinsic('load_var_special_pan', src0, bits=bits, components=components, flags=flags)

    def load_vbo_base_agx(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load vbo base."""
        return self.intrinsic('load_vbo_base_agx', src0, bits=bits, components=components)

    def load_vbo_stride_agx(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load vbo stride."""
        return self.intrinsic('load_vbo_stride_agx', src0, bits=bits, components=components)

    def load_vector_arg_amd(self, *, bits: int | None = None, components: int | None = None, base: int = 0, arg_upper_bound_u32_amd: int = 0, arg_num_lsb_zero: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: load vector arg."""
        return self.intrinsic('load_vector_arg_amd', bits=bits, components=components, base=base, arg_upper_bound_u32_amd=arg_upper_bound_u32_amd, arg_num_lsb_zero=arg_num_lsb_zero)

    def load_vertex_id(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of this vertex, first_vertex included."""
        return self.intrinsic('load_vertex_id', bits=bits, components=components)

    def load_vertex_id_zero_base(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of this vertex, less first_vertex."""
        return self.intrinsic('load_vertex_id_zero_base', bits=bits, components=components)

    def load_vertex_param_buffer_poly(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The address of the vertex stage's parameters."""
        return self.intrinsic('load_vertex_param_buffer_poly', bits=bits, components=components)

    def load_view_index(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The view being rendered."""
        return self.intrinsic('load_view_index', bits=bits, components=components)

    def load_viewport_offset(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The offset of the viewport transform."""
        return self.intrinsic('load_viewport_offset', bits=bits, components=components)

    def load_viewport_scale(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The scale of the viewport transform."""
        return self.intrinsic('load_viewport_scale', bits=bits, components=components)

    def load_viewport_x_offset(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The offset of the viewport transform along x."""
        return self.intrinsic('load_viewport_x_offset', bits=bits, components=components)

    def load_viewport_x_scale(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The scale of the viewport transform along x."""
        return self.intrinsic('load_viewport_x_scale', bits=bits, components=components)

    def load_viewport_xy_scale_and_offset(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The viewport's scale and offset along x and y."""
        return self.intrinsic('load_viewport_xy_scale_and_offset', bits=bits, components=components)

    def load_viewport_y_offset(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The offset of the viewport transform along y."""
        return self.intrinsic('load_viewport_y_offset', bits=bits, components=components)

    def load_viewport_y_scale(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The scale of the viewport transform along y."""
        return self.intrinsic('load_viewport_y_scale', bits=bits, components=components)

    def load_viewport_z_offset(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The offset of the viewport transform along z."""
        return self.intrinsic('load_viewport_z_offset', bits=bits, components=components)

    def load_viewport_z_scale(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The scale of the viewport transform along z."""
        return self.intrinsic('load_viewport_z_scale', bits=bits, components=components)

    def load_vs_output_buffer_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load vs output buffer."""
        return self.intrinsic('load_vs_output_buffer_agx', bits=bits, components=components)

    def load_vs_outputs_agx(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: load vs outputs."""
        return self.intrinsic('load_vs_outputs_agx', bits=bits, components=components)

    def load_vs_outputs_poly(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """One bit for each output of the vertex shader."""
        return self.intrinsic('load_vs_outputs_poly', bits=bits, components=components)

    def load_vs_primitive_stride_ir3(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load vs primitive stride."""
        return self.intrinsic('load_vs_primitive_stride_ir3', bits=bits, components=components)

    def load_vs_vertex_stride_ir3(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: load vs vertex stride."""
        return self.intrinsic('load_vs_vertex_stride_ir3', bits=bits, components=components)

    def load_vtxin_pco(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Imagination PowerVR: load vtxin."""
        return self.intrinsic('load_vtxin_pco', src0, bits=bits, components=components)

    def load_vulkan_descriptor(self, resource: Input, *, bits: int | None = None, components: int | None = None, desc_type: object = 'UBO') -> IntrinsicCall:
        """Turns a resource index into a pointer to the resource."""
        return self.intrinsic('load_vulkan_descriptor', resource, bits=bits, components=components, desc_type=desc_type)

    def load_warp_id_arm(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The number of this warp on its core."""
        return self.intrinsic('load_warp_id_arm', bits=bits, components=components)

    def load_warp_id_nv(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: load warp id."""
        return self.intrinsic('load_warp_id_nv', bits=bits, components=components)

    def load_warp_max_id_arm(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The highest number of a warp."""
        return self.intrinsic('load_warp_max_id_arm', bits=bits, components=components)

    def load_warps_per_sm_nv(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: load warps per sm."""
        return self.intrinsic('load_warps_per_sm_nv', bits=bits, components=components)

    def load_work_dim(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """How many dimensions an OpenCL dispatch has."""
        return self.intrinsic('load_work_dim', bits=bits, components=components)

    def load_workgroup_id(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The position of this workgroup in the dispatch."""
        return self.intrinsic('load_workgroup_id', bits=bits, components=components)

    def load_workgroup_id_zero_base(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """workgroup_id, less base_workgroup_id."""
        return self.intrinsic('load_workgroup_id_zero_base', bits=bits, components=components)

    def load_workgroup_index(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """workgroup_id as one number."""
        return self.intrinsic('load_workgroup_index', bits=bits, components=components)

    def load_workgroup_num_input_primitives_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load workgroup num input primitives."""
        return self.intrinsic('load_workgroup_num_input_primitives_amd', bits=bits, components=components)

    def load_workgroup_num_input_vertices_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load workgroup num input vertices."""
        return self.intrinsic('load_workgroup_num_input_vertices_amd', bits=bits, components=components)

    def load_workgroup_size(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The dimensions of a workgroup."""
        return self.intrinsic('load_workgroup_size', bits=bits, components=components)

    def load_xfb_address(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """The address of a transform feedback buffer."""
        return self.intrinsic('load_xfb_address', bits=bits, components=components, base=base)

    def load_xfb_index_buffer(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The address of the index buffer, for transform feedback."""
        return self.intrinsic('load_xfb_index_buffer', bits=bits, components=components)

    def load_xfb_size(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """The size of a transform feedback buffer."""
        return self.intrinsic('load_xfb_size', bits=bits, components=components, base=base)

    def load_xfb_state_address_gfx12_amd(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: load xfb state address gfx12."""
        return self.intrinsic('load_xfb_state_address_gfx12_amd', bits=bits, components=components)

    def masked_swizzle_amd(self, src0: Input, *, bits: int | None = None, components: int | None = None, swizzle_mask: object = 0, fetch_inactive: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: masked swizzle."""
        return self.intrinsic('masked_swizzle_amd', src0, bits=bits, components=components, swizzle_mask=swizzle_mask, fetch_inactive=fetch_inactive)

    def match_any_nv(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: match any."""
        return self.intrinsic('match_any_nv', src0, bits=bits, components=components)

    def mbcnt_amd(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: mbcnt."""
        return self.intrinsic('mbcnt_amd', src0, src1, bits=bits, components=components)

    def memcpy_deref(self, dst: Input, src: Input, size: Input, *, dst_access: object = 0, src_access: object = 0) -> IntrinsicCall:
        """Copies bytes."""
        return self.intrinsic('memcpy_deref', dst, src, size, dst_access=dst_access, src_access=src_access)

    def mutex_pco(self, *, mutex_id_pco: int = 0, mutex_op_pco: int = 0) -> IntrinsicCall:
        """Specific to Imagination PowerVR: mutex."""
        return self.intrinsic('mutex_pco', mutex_id_pco=mutex_id_pco, mutex_op_pco=mutex_op_pco)

    def nop(self) -> IntrinsicCall:
        """Does nothing."""
        return self.intrinsic('nop')

    def nop_amd(self, *, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: nop."""
        return self.intrinsic('nop_amd', base=base)

    def optimization_barrier_sgpr_amd(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: optimization barrier sgpr."""
        return self.intrinsic('optimization_barrier_sgpr_amd', src0, bits=bits, components=components)

    def optimization_barrier_vgpr_amd(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: optimization barrier vgpr."""
        return self.intrinsic('optimization_barrier_vgpr_amd', src0, bits=bits, components=components)

    def ordered_add_loop_gfx12_amd(self, src0: Input, src1: Input, src2: Input, src3: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: ordered add loop gfx12."""
        return self.intrinsic('ordered_add_loop_gfx12_amd', src0, src1, src2, src3, bits=bits, components=components)

    def ordered_xfb_counter_add_amd(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, write_mask: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: ordered xfb counter add."""
        return self.intrinsic('ordered_xfb_counter_add_amd', src0, src1, bits=bits, components=components, write_mask=write_mask)

    def ordered_xfb_counter_add_gfx11_amd(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, write_mask: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: ordered xfb counter add gfx11."""
        return self.intrinsic('ordered_xfb_counter_add_gfx11_amd', src0, src1, bits=bits, components=components, write_mask=write_mask)

    def overwrite_tes_arguments_amd(self, src0: Input, src1: Input, src2: Input, src3: Input) -> IntrinsicCall:
        """Specific to AMD GPUs: overwrite tes arguments."""
        return self.intrinsic('overwrite_tes_arguments_amd', src0, src1, src2, src3)

    def overwrite_vs_arguments_amd(self, src0: Input, src1: Input) -> IntrinsicCall:
        """Specific to AMD GPUs: overwrite vs arguments."""
        return self.intrinsic('overwrite_vs_arguments_amd', src0, src1)

    def pack_pco(self, src0: Input, *, bits: int | None = None, components: int | None = None, format: object = 'none') -> IntrinsicCall:
        """Specific to Imagination PowerVR: pack."""
        return self.intrinsic('pack_pco', src0, bits=bits, components=components, format=format)

    def parallel_copy(self, value: Input, register: Input, *, bits: int | None = None, components: int | None = None, src_is_reg: int = 0, dst_is_reg: int = 0) -> IntrinsicCall:
        """One of a run of copies that happen at once, on the way out of SSA."""
        return self.intrinsic('parallel_copy', value, register, bits=bits, components=components, src_is_reg=src_is_reg, dst_is_reg=dst_is_reg)

    def pck_prog_pco(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, scale: int = 0, roundzero: int = 0) -> IntrinsicCall:
        """Specific to Imagination PowerVR: pck prog."""
        return self.intrinsic('pck_prog_pco', src0, src1, bits=bits, components=components, scale=scale, roundzero=roundzero)

    def pin_cx_handle_nv(self, src0: Input) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: pin cx handle."""
        return self.intrinsic('pin_cx_handle_nv', src0)

    def preamble_end_ir3(self) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: preamble end."""
        return self.intrinsic('preamble_end_ir3')

    def preamble_start_ir3(self, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: preamble start."""
        return self.intrinsic('preamble_start_ir3', bits=bits, components=components)

    def prefetch_sam_ir3(self, src0: Input, src1: Input) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: prefetch sam."""
        return self.intrinsic('prefetch_sam_ir3', src0, src1)

    def prefetch_tex_ir3(self, src0: Input) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: prefetch tex."""
        return self.intrinsic('prefetch_tex_ir3', src0)

    def prefetch_ubo_ir3(self, src0: Input) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: prefetch ubo."""
        return self.intrinsic('prefetch_ubo_ir3', src0)

    def printf(self, deref: Input, *, bits: int | None = None, components: int | None = None, fmt_idx: int = 0) -> IntrinsicCall:
        """Prints a struct of arguments by a format string."""
        return self.intrinsic('printf', deref, bits=bits, components=components, fmt_idx=fmt_idx)

    def printf_abort(self) -> IntrinsicCall:
        """Stops the program, after a printf that says why."""
        return self.intrinsic('printf_abort')

    def quad_ballot_agx(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: quad ballot."""
        return self.intrinsic('quad_ballot_agx', src0, bits=bits, components=components)

    def quad_broadcast(self, value: Input, invocation: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The value in one invocation of the quad."""
        return self.intrinsic('quad_broadcast', value, invocation, bits=bits, components=components)

    def quad_swap_diagonal(self, value: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The value in the diagonal neighbour within the quad."""
        return self.intrinsic('quad_swap_diagonal', value, bits=bits, components=components)

    def quad_swap_horizontal(self, value: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The value in the horizontal neighbour within the quad."""
        return self.intrinsic('quad_swap_horizontal', value, bits=bits, components=components)

    def quad_swap_vertical(self, value: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The value in the vertical neighbour within the quad."""
        return self.intrinsic('quad_swap_vertical', value, bits=bits, components=components)

    def quad_swizzle_amd(self, src0: Input, *, bits: int | None = None, components: int | None = None, swizzle_mask: object = 0, fetch_inactive: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: quad swizzle."""
        return self.intrinsic('quad_swizzle_amd', src0, bits=bits, components=components, swizzle_mask=swizzle_mask, fetch_inactive=fetch_inactive)

    def quad_vote_all(self, condition: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Whether the condition holds in the whole quad."""
        return self.intrinsic('quad_vote_all', condition, bits=bits, components=components)

    def quad_vote_any(self, condition: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Whether the condition holds somewhere in the quad."""
        return self.intrinsic('quad_vote_any', condition, bits=bits, components=components)

    def r600_indirect_vertex_at_index(self, vertex: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The r600 driver's lookup of an input vertex by a computed index."""
        return self.intrinsic('r600_indirect_vertex_at_index', vertex, bits=bits, components=components)

    def ray_intersection_ir3(self, src0: Input, src1: Input, src2: Input, src3: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: ray intersection."""
        return self.intrinsic('ray_intersection_ir3', src0, src1, src2, src3, bits=bits, components=components)

    def read_first_invocation(self, value: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The value in the lowest active invocation."""
        return self.intrinsic('read_first_invocation', value, bits=bits, components=components)

    def read_getlast_ir3(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: read getlast."""
        return self.intrinsic('read_getlast_ir3', src0, bits=bits, components=components)

    def read_invocation(self, value: Input, invocation: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The value in one invocation, which all must agree on."""
        return self.intrinsic('read_invocation', value, invocation, bits=bits, components=components)

    def read_invocation_cond_ir3(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: read invocation cond."""
        return self.intrinsic('read_invocation_cond_ir3', src0, src1, bits=bits, components=components)

    def reduce(self, value: Input, *, bits: int | None = None, components: int | None = None, reduction_op: object = 'iadd', cluster_size: int = 0) -> IntrinsicCall:
        """Combines the values of the cluster."""
        return self.intrinsic('reduce', value, bits=bits, components=components, reduction_op=reduction_op, cluster_size=cluster_size)

    def reduce_clusters_ir3(self, src0: Input, *, bits: int | None = None, components: int | None = None, reduction_op: object = 'iadd') -> IntrinsicCall:
        """Specific to Qualcomm Adreno: reduce clusters."""
        return self.intrinsic('reduce_clusters_ir3', src0, bits=bits, components=components, reduction_op=reduction_op)

    def report_ray_intersection(self, t: Input, hit_kind: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Offers a hit; true if it is accepted."""
        return self.intrinsic('report_ray_intersection', t, hit_kind, bits=bits, components=components)

    def resbase_ir3(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: resbase."""
        return self.intrinsic('resbase_ir3', src0, bits=bits, components=components)

    def resource_intel(self, src0: Input, src1: Input, src2: Input, src3: Input, *, bits: int | None = None, components: int | None = None, desc_set: int = 0, binding: int = 0, resource_access_intel: object = '0', resource_block_intel: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: resource."""
        return self.intrinsic('resource_intel', src0, src1, src2, src3, bits=bits, components=components, desc_set=desc_set, binding=binding, resource_access_intel=resource_access_intel, resource_block_intel=resource_block_intel)

    def ro_to_rw_poly(self, address: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """An address that can be written, even if given the read-only sink."""
        return self.intrinsic('ro_to_rw_poly', address, bits=bits, components=components)

    def rotate(self, value: Input, delta: Input, *, bits: int | None = None, components: int | None = None, cluster_size: int = 0) -> IntrinsicCall:
        """As shuffle_down, wrapping around within the cluster."""
        return self.intrinsic('rotate', value, delta, bits=bits, components=components, cluster_size=cluster_size)

    def rq_confirm_intersection(self, query: Input) -> IntrinsicCall:
        """Accepts the candidate triangle."""
        return self.intrinsic('rq_confirm_intersection', query)

    def rq_generate_intersection(self, query: Input, t: Input) -> IntrinsicCall:
        """Accepts a hit within the candidate box."""
        return self.intrinsic('rq_generate_intersection', query, t)

    def rq_initialize(self, query: Input, acceleration_structure: Input, flags: Input, cull_mask: Input, origin: Input, t_min: Input, direction: Input, t_max: Input) -> IntrinsicCall:
        """Starts a ray query."""
        return self.intrinsic('rq_initialize', query, acceleration_structure, flags, cull_mask, origin, t_min, direction, t_max)

    def rq_load(self, query: Input, *, bits: int | None = None, components: int | None = None, ray_query_value: object = 'intersection_type', committed: int = 0, column: int = 0) -> IntrinsicCall:
        """Reads a property of a ray query."""
        return self.intrinsic('rq_load', query, bits=bits, components=components, ray_query_value=ray_query_value, committed=committed, column=column)

    def rq_proceed(self, query: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Searches on; true if there is a candidate to look at."""
        return self.intrinsic('rq_proceed', query, bits=bits, components=components)

    def rq_terminate(self, query: Input) -> IntrinsicCall:
        """Stops a ray query."""
        return self.intrinsic('rq_terminate', query)

    def rt_execute_callable(self, sbt_index: Input, payload: Input, *, call_idx: int = 0, stack_size: int = 0) -> IntrinsicCall:
        """As execute_callable, in a shader that is split at its calls."""
        return self.intrinsic('rt_execute_callable', sbt_index, payload, call_idx=call_idx, stack_size=stack_size)

    def rt_resume(self, *, call_idx: int = 0, stack_size: int = 0) -> IntrinsicCall:
        """Marks where a split shader goes on after a call."""
        return self.intrinsic('rt_resume', call_idx=call_idx, stack_size=stack_size)

    def rt_return_amd(self) -> IntrinsicCall:
        """Specific to AMD GPUs: rt return."""
        return self.intrinsic('rt_return_amd')

    def rt_trace_ray(self, acceleration_structure: Input, flags: Input, cull_mask: Input, sbt_offset: Input, sbt_stride: Input, miss_index: Input, origin: Input, t_min: Input, direction: Input, t_max: Input, payload: Input, *, call_idx: int = 0, stack_size: int = 0) -> IntrinsicCall:
        """As trace_ray, in a shader that is split at its calls."""
        return self.intrinsic('rt_trace_ray', acceleration_structure, flags, cull_mask, sbt_offset, sbt_stride, miss_index, origin, t_min, direction, t_max, payload, call_idx=call_idx, stack_size=stack_size)

    def sample_mask_agx(self, src0: Input, src1: Input) -> IntrinsicCall:
        """Specific to Apple GPUs: sample mask."""
        return self.intrinsic('sample_mask_agx', src0, src1)

    def select_vertex_poly(self, vertex: Input, *, stream_id: int = 0) -> IntrinsicCall:
        """Picks an output vertex of an emulated geometry shader."""
        return self.intrinsic('select_vertex_poly', vertex, stream_id=stream_id)

    def sendmsg_amd(self, src0: Input, *, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: sendmsg."""
        return self.intrinsic('sendmsg_amd', src0, base=base)

    def set_next_call_pc_amd(self, src0: Input, src1: Input) -> IntrinsicCall:
        """Specific to AMD GPUs: set next call pc."""
        return self.intrinsic('set_next_call_pc_amd', src0, src1)

    def set_vertex_and_primitive_count(self, vertex_count: Input, primitive_count: Input, decomposed_count: Input, *, stream_id: int = 0) -> IntrinsicCall:
        """Says how much the shader emits in all."""
        return self.intrinsic('set_vertex_and_primitive_count', vertex_count, primitive_count, decomposed_count, stream_id=stream_id)

    def shader_clock(self, *, bits: int | None = None, components: int | None = None, memory_scope: object = 'NONE') -> IntrinsicCall:
        """A 64-bit time stamp, low word first."""
        return self.intrinsic('shader_clock', bits=bits, components=components, memory_scope=memory_scope)

    def shared_append_amd(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: shared append."""
        return self.intrinsic('shared_append_amd', bits=bits, components=components, base=base)

    def shared_atomic(self, offset: Input, value: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, atomic_op: object = 'iadd') -> IntrinsicCall:
        """Atomically updates the workgroup's shared memory, and gives the old value."""
        return self.intrinsic('shared_atomic', offset, value, bits=bits, components=components, base=base, atomic_op=atomic_op)

    def shared_atomic_nv(self, offset: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, atomic_op: object = 'iadd', offset_shift_nv: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: shared atomic."""
        return self.intrinsic('shared_atomic_nv', offset, src1, src2, bits=bits, components=components, base=base, atomic_op=atomic_op, offset_shift_nv=offset_shift_nv)

    def shared_atomic_swap(self, offset: Input, expected: Input, value: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, atomic_op: object = 'iadd') -> IntrinsicCall:
        """Compares and swaps the workgroup's shared memory, and gives the old value."""
        return self.intrinsic('shared_atomic_swap', offset, expected, value, bits=bits, components=components, base=base, atomic_op=atomic_op)

    def shared_atomic_swap_nv(self, offset: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, atomic_op: object = 'iadd', offset_shift_nv: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: shared atomic swap."""
        return self.intrinsic('shared_atomic_swap_nv', offset, src1, src2, bits=bits, components=components, base=base, atomic_op=atomic_op, offset_shift_nv=offset_shift_nv)

    def shared_consume_amd(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: shared consume."""
        return self.intrinsic('shared_consume_amd', bits=bits, components=components, base=base)

    def shuffle(self, value: Input, invocation: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The value in an invocation that each chooses for itself."""
        return self.intrinsic('shuffle', value, invocation, bits=bits, components=components)

    def shuffle_down(self, value: Input, delta: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The value in the invocation that is delta higher."""
        return self.intrinsic('shuffle_down', value, delta, bits=bits, components=components)

    def shuffle_down_intel(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: shuffle down."""
        return self.intrinsic('shuffle_down_intel', src0, src1, src2, bits=bits, components=components)

    def shuffle_down_uniform_ir3(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: shuffle down uniform."""
        return self.intrinsic('shuffle_down_uniform_ir3', src0, src1, bits=bits, components=components)

    def shuffle_intel(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: shuffle."""
        return self.intrinsic('shuffle_intel', src0, src1, bits=bits, components=components)

    def shuffle_up(self, value: Input, delta: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The value in the invocation that is delta lower."""
        return self.intrinsic('shuffle_up', value, delta, bits=bits, components=components)

    def shuffle_up_intel(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Intel GPUs: shuffle up."""
        return self.intrinsic('shuffle_up_intel', src0, src1, src2, bits=bits, components=components)

    def shuffle_up_uniform_ir3(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: shuffle up uniform."""
        return self.intrinsic('shuffle_up_uniform_ir3', src0, src1, bits=bits, components=components)

    def shuffle_xor(self, value: Input, mask: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """The value in the invocation whose number differs by these bits."""
        return self.intrinsic('shuffle_xor', value, mask, bits=bits, components=components)

    def shuffle_xor_uniform_ir3(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: shuffle xor uniform."""
        return self.intrinsic('shuffle_xor_uniform_ir3', src0, src1, bits=bits, components=components)

    def sleep_amd(self, *, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: sleep."""
        return self.intrinsic('sleep_amd', base=base)

    def smp_coeffs_pco(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, smp_flags_pco: int = 0, range: int = 0, access: object = 'none') -> IntrinsicCall:
        """Specific to Imagination PowerVR: smp coeffs."""
        return self.intrinsic('smp_coeffs_pco', src0, src1, src2, bits=bits, components=components, smp_flags_pco=smp_flags_pco, range=range, access=access)

    def smp_pco(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, smp_flags_pco: int = 0, range: int = 0, access: object = 'none') -> IntrinsicCall:
        """Specific to Imagination PowerVR: smp."""
        return self.intrinsic('smp_pco', src0, src1, src2, bits=bits, components=components, smp_flags_pco=smp_flags_pco, range=range, access=access)

    def smp_raw_pco(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, smp_flags_pco: int = 0, range: int = 0, enabled_channels: int = 0, access: object = 'none') -> IntrinsicCall:
        """Specific to Imagination PowerVR: smp raw."""
        return self.intrinsic('smp_raw_pco', src0, src1, src2, bits=bits, components=components, smp_flags_pco=smp_flags_pco, range=range, enabled_channels=enabled_channels, access=access)

    def smp_write_pco(self, src0: Input, src1: Input, src2: Input, *, smp_flags_pco: int = 0, range: int = 0, access: object = 'none') -> IntrinsicCall:
        """Specific to Imagination PowerVR: smp write."""
        return self.intrinsic('smp_write_pco', src0, src1, src2, smp_flags_pco=smp_flags_pco, range=range, access=access)

    def sparse_residency_code_and(self, first: Input, second: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Merges two residency codes."""
        return self.intrinsic('sparse_residency_code_and', first, second, bits=bits, components=components)

    def ssa_bar_nv(self, src0: Input) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: ssa bar."""
        return self.intrinsic('ssa_bar_nv', src0)

    def ssbo_atomic(self, buffer: Input, offset: Input, value: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', atomic_op: object = 'iadd', offset_shift: int = 0) -> IntrinsicCall:
        """Atomically updates a storage buffer, and gives the old value."""
        return self.intrinsic('ssbo_atomic', buffer, offset, value, bits=bits, components=components, access=access, atomic_op=atomic_op, offset_shift=offset_shift)

    def ssbo_atomic_ir3(self, src0: Input, src1: Input, src2: Input, src3: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', atomic_op: object = 'iadd', offset_shift: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: ssbo atomic."""
        return self.intrinsic('ssbo_atomic_ir3', src0, src1, src2, src3, bits=bits, components=components, access=access, atomic_op=atomic_op, offset_shift=offset_shift)

    def ssbo_atomic_swap(self, buffer: Input, offset: Input, expected: Input, value: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', atomic_op: object = 'iadd', offset_shift: int = 0) -> IntrinsicCall:
        """Compares and swaps a storage buffer, and gives the old value."""
        return self.intrinsic('ssbo_atomic_swap', buffer, offset, expected, value, bits=bits, components=components, access=access, atomic_op=atomic_op, offset_shift=offset_shift)

    def ssbo_atomic_swap_ir3(self, src0: Input, src1: Input, src2: Input, src3: Input, src4: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none', atomic_op: object = 'iadd', offset_shift: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: ssbo atomic swap."""
        return self.intrinsic('ssbo_atomic_swap_ir3', src0, src1, src2, src3, src4, bits=bits, components=components, access=access, atomic_op=atomic_op, offset_shift=offset_shift)

    def ssbo_descriptor_amd(self, src0: Input, *, bits: int | None = None, components: int | None = None, access: object = 'none') -> IntrinsicCall:
        """Specific to AMD GPUs: ssbo descriptor."""
        return self.intrinsic('ssbo_descriptor_amd', src0, bits=bits, components=components, access=access)

    def stack_map_agx(self, src0: Input, src1: Input) -> IntrinsicCall:
        """Specific to Apple GPUs: stack map."""
        return self.intrinsic('stack_map_agx', src0, src1)

    def stack_unmap_agx(self, src0: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to Apple GPUs: stack unmap."""
        return self.intrinsic('stack_unmap_agx', src0, bits=bits, components=components)

    def store_agx(self, src0: Input, src1: Input, src2: Input, *, access: object = 'none', base: int = 0, format: object = 'none', sign_extend: int = 0) -> IntrinsicCall:
        """Specific to Apple GPUs: store."""
        return self.intrinsic('store_agx', src0, src1, src2, access=access, base=base, format=format, sign_extend=sign_extend)

    def store_buffer_amd(self, src0: Input, src1: Input, offset: Input, src3: Input, src4: Input, *, base: int = 0, write_mask: int | None = None, memory_modes: object = '0', access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: store buffer."""
        return self.intrinsic('store_buffer_amd', src0, src1, offset, src3, src4, base=base, write_mask=write_mask, memory_modes=memory_modes, access=access, align_mul=align_mul, align_offset=align_offset)

    def store_clip_distance_kk(self, src0: Input, *, base: int = 0) -> IntrinsicCall:
        """Specific to Apple's Metal: store clip distance."""
        return self.intrinsic('store_clip_distance_kk', src0, base=base)

    def store_combined_output_pan(self, src0: Input, src1: Input, src2: Input, src3: Input, src4: Input, *, io_semantics: object = 'location=0 slots=1', component: int = 0, src_type: object = 'invalid', dest_type: object = 'invalid') -> IntrinsicCall:
        """Specific to Arm Mali: store combined output."""
        return self.intrinsic('store_combined_output_pan', src0, src1, src2, src3, src4, io_semantics=io_semantics, component=component, src_type=src_type, dest_type=dest_type)

    def store_const_ir3(self, src0: Input, *, base: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: store const."""
        return self.intrinsic('store_const_ir3', src0, base=base)

    def store_deref(self, deref: Input, value: Input, *, write_mask: int | None = None, access: object = 'none') -> IntrinsicCall:
        """Writes the masked components through a deref."""
        return self.intrinsic('store_deref', deref, value, write_mask=write_mask, access=access)

    def store_deref_block_intel(self, deref: Input, src1: Input, *, access: object = 'none') -> IntrinsicCall:
        """Specific to Intel GPUs: store deref block."""
        return self.intrinsic('store_deref_block_intel', deref, src1, access=access)

    def store_global(self, value: Input, address: Input, *, write_mask: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Writes global memory."""
        return self.intrinsic('store_global', value, address, write_mask=write_mask, access=access, align_mul=align_mul, align_offset=align_offset)

    def store_global_2x32(self, value: Input, address: Input, *, write_mask: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Writes global memory at an address in two words."""
        return self.intrinsic('store_global_2x32', value, address, write_mask=write_mask, access=access, align_mul=align_mul, align_offset=align_offset)

    def store_global_amd(self, src0: Input, src1: Input, offset: Input, *, base: int = 0, access: object = 'none', align_mul: int = 0, align_offset: int = 0, write_mask: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: store global."""
        return self.intrinsic('store_global_amd', src0, src1, offset, base=base, access=access, align_mul=align_mul, align_offset=align_offset, write_mask=write_mask)

    def store_global_block_intel(self, src0: Input, offset: Input, *, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: store global block."""
        return self.intrinsic('store_global_block_intel', src0, offset, access=access, align_mul=align_mul, align_offset=align_offset)

    def store_global_cvt_pan(self, src0: Input, src1: Input, src2: Input, *, src_type: object = 'invalid', access: object = 'none') -> IntrinsicCall:
        """Specific to Arm Mali: store global cvt."""
        return self.intrinsic('store_global_cvt_pan', src0, src1, src2, src_type=src_type, access=access)

    def store_global_etna(self, src0: Input, offset: Input, src2: Input, *, write_mask: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to Vivante GPUs: store global."""
        return self.intrinsic('store_global_etna', src0, offset, src2, write_mask=write_mask, access=access, align_mul=align_mul, align_offset=align_offset)

    def store_global_intel(self, src0: Input, offset: Input, *, base: int = 0, write_mask: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: store global."""
        return self.intrinsic('store_global_intel', src0, offset, base=base, write_mask=write_mask, access=access, align_mul=align_mul, align_offset=align_offset)

    def store_global_ir3(self, src0: Input, src1: Input, src2: Input, *, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: store global."""
        return self.intrinsic('store_global_ir3', src0, src1, src2, access=access, align_mul=align_mul, align_offset=align_offset)

    def store_global_nv(self, src0: Input, offset: Input, src2: Input, *, base: int = 0, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: store global."""
        return self.intrinsic('store_global_nv', src0, offset, src2, base=base, access=access, align_mul=align_mul, align_offset=align_offset)

    def store_global_offset(self, value: Input, address: Input, offset: Input, *, base: int = 0, write_mask: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0, offset_shift: int = 0) -> IntrinsicCall:
        """Writes global memory at an offset from an address."""
        return self.intrinsic('store_global_offset', value, address, offset, base=base, write_mask=write_mask, access=access, align_mul=align_mul, align_offset=align_offset, offset_shift=offset_shift)

    def store_global_psiz_pan(self, src0: Input, src1: Input, *, write_mask: int | None = None, access: object = 'none') -> IntrinsicCall:
        """Specific to Arm Mali: store global psiz."""
        return self.intrinsic('store_global_psiz_pan', src0, src1, write_mask=write_mask, access=access)

    def store_hit_attrib_amd(self, src0: Input, *, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: store hit attrib."""
        return self.intrinsic('store_hit_attrib_amd', src0, base=base)

    def store_incoming_ray_payload_amd(self, src0: Input, *, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: store incoming ray payload."""
        return self.intrinsic('store_incoming_ray_payload_amd', src0, base=base)

    def store_local_pixel_agx(self, src0: Input, src1: Input, src2: Input, *, base: int = 0, write_mask: int | None = None, format: object = 'none', explicit_coord: int = 0) -> IntrinsicCall:
        """Specific to Apple GPUs: store local pixel."""
        return self.intrinsic('store_local_pixel_agx', src0, src1, src2, base=base, write_mask=write_mask, format=format, explicit_coord=explicit_coord)

    def store_local_shared_r600(self, src0: Input, src1: Input, *, write_mask: int | None = None) -> IntrinsicCall:
        """Specific to AMD TeraScale: store local shared."""
        return self.intrinsic('store_local_shared_r600', src0, src1, write_mask=write_mask)

    def store_outgoing_ray_payload_amd(self, src0: Input, *, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: store outgoing ray payload."""
        return self.intrinsic('store_outgoing_ray_payload_amd', src0, base=base)

    def store_output(self, value: Input, offset: Input, *, base: int = 0, range: int = 0, write_mask: int | None = None, component: int = 0, src_type: object = 'invalid', io_semantics: object = 'location=0 slots=1', io_xfb: object = '()') -> IntrinsicCall:
        """Writes an output."""
        return self.intrinsic('store_output', value, offset, base=base, range=range, write_mask=write_mask, component=component, src_type=src_type, io_semantics=io_semantics, io_xfb=io_xfb)

    def store_param_amd(self, src0: Input, *, param_idx: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: store param."""
        return self.intrinsic('store_param_amd', src0, param_idx=param_idx)

    def store_per_primitive_output(self, value: Input, primitive: Input, offset: Input, *, base: int = 0, range: int = 0, write_mask: int | None = None, component: int = 0, src_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Writes an output of one primitive."""
        return self.intrinsic('store_per_primitive_output', value, primitive, offset, base=base, range=range, write_mask=write_mask, component=component, src_type=src_type, io_semantics=io_semantics)

    def store_per_primitive_payload_intel(self, src0: Input, *, base: int = 0, component: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: store per primitive payload."""
        return self.intrinsic('store_per_primitive_payload_intel', src0, base=base, component=component)

    def store_per_vertex_output(self, value: Input, vertex: Input, offset: Input, *, base: int = 0, range: int = 0, write_mask: int | None = None, component: int = 0, src_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Writes an output of one vertex."""
        return self.intrinsic('store_per_vertex_output', value, vertex, offset, base=base, range=range, write_mask=write_mask, component=component, src_type=src_type, io_semantics=io_semantics)

    def store_per_view_output(self, value: Input, view: Input, offset: Input, *, base: int = 0, range: int = 0, write_mask: int | None = None, component: int = 0, src_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Writes an output of one view."""
        return self.intrinsic('store_per_view_output', value, view, offset, base=base, range=range, write_mask=write_mask, component=component, src_type=src_type, io_semantics=io_semantics)

    def store_pixel_local(self, value: Input, offset: Input, *, base: int = 0, range: int = 0, write_mask: int | None = None, component: int = 0, format: object = 'none', src_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Writes pixel local storage."""
        return self.intrinsic('store_pixel_local', value, offset, base=base, range=range, write_mask=write_mask, component=component, format=format, src_type=src_type, io_semantics=io_semantics)

    def store_preamble(self, value: Input, *, base: int = 0, preamble_class: object = None) -> IntrinsicCall:
        """Hands a value from the preamble to the shader."""
        return self.intrinsic('store_preamble', value, base=base, preamble_class=preamble_class)

    def store_preamble_dynamic(self, value: Input, offset: Input, *, preamble_class: object = None) -> IntrinsicCall:
        """As store_preamble, at a computed place."""
        return self.intrinsic('store_preamble_dynamic', value, offset, preamble_class=preamble_class)

    def store_raw_output_pan(self, src0: Input, *, io_semantics: object = 'location=0 slots=1', base: int = 0) -> IntrinsicCall:
        """Specific to Arm Mali: store raw output."""
        return self.intrinsic('store_raw_output_pan', src0, io_semantics=io_semantics, base=base)

    def store_reg(self, value: Input, register: Input, *, base: int = 0, write_mask: int | None = None, legacy_fsat: int = 0) -> IntrinsicCall:
        """Writes a register, or its element at base."""
        return self.intrinsic('store_reg', value, register, base=base, write_mask=write_mask, legacy_fsat=legacy_fsat)

    def store_reg_indirect(self, value: Input, register: Input, offset: Input, *, base: int = 0, write_mask: int | None = None, legacy_fsat: int = 0) -> IntrinsicCall:
        """Writes a register's element at base + offset."""
        return self.intrinsic('store_reg_indirect', value, register, offset, base=base, write_mask=write_mask, legacy_fsat=legacy_fsat)

    def store_render_target_intel(self, src0: Input, src1: Input, src2: Input, src3: Input, src4: Input, src5: Input, *, target: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: store render target."""
        return self.intrinsic('store_render_target_intel', src0, src1, src2, src3, src4, src5, target=target)

    def store_scalar_arg_amd(self, src0: Input, *, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: store scalar arg."""
        return self.intrinsic('store_scalar_arg_amd', src0, base=base)

    def store_scratch(self, value: Input, offset: Input, *, align_mul: int = 0, align_offset: int = 0, write_mask: int | None = None) -> IntrinsicCall:
        """Writes the invocation's private memory."""
        return self.intrinsic('store_scratch', value, offset, align_mul=align_mul, align_offset=align_offset, write_mask=write_mask)

    def store_scratch_intel(self, src0: Input, offset: Input) -> IntrinsicCall:
        """Specific to Intel GPUs: store scratch."""
        return self.intrinsic('store_scratch_intel', src0, offset)

    def store_scratch_nv(self, src0: Input, offset: Input, src2: Input, *, base: int = 0, align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: store scratch."""
        return self.intrinsic('store_scratch_nv', src0, offset, src2, base=base, align_mul=align_mul, align_offset=align_offset)

    def store_shared(self, value: Input, offset: Input, *, base: int = 0, access: object = 'none', write_mask: int | None = None, align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Writes the workgroup's shared memory."""
        return self.intrinsic('store_shared', value, offset, base=base, access=access, write_mask=write_mask, align_mul=align_mul, align_offset=align_offset)

    def store_shared2_amd(self, src0: Input, offset: Input, *, access: object = 'none', offset0: int = 0, offset1: int = 0, st64: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: store shared2."""
        return self.intrinsic('store_shared2_amd', src0, offset, access=access, offset0=offset0, offset1=offset1, st64=st64)

    def store_shared_block_intel(self, src0: Input, offset: Input, *, base: int = 0, align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: store shared block."""
        return self.intrinsic('store_shared_block_intel', src0, offset, base=base, align_mul=align_mul, align_offset=align_offset)

    def store_shared_ir3(self, src0: Input, offset: Input, *, base: int = 0, align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: store shared."""
        return self.intrinsic('store_shared_ir3', src0, offset, base=base, align_mul=align_mul, align_offset=align_offset)

    def store_shared_nv(self, src0: Input, offset: Input, src2: Input, *, base: int = 0, offset_shift_nv: int = 0, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: store shared."""
        return self.intrinsic('store_shared_nv', src0, offset, src2, base=base, offset_shift_nv=offset_shift_nv, access=access, align_mul=align_mul, align_offset=align_offset)

    def store_shared_unlock_nv(self, src0: Input, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: store shared unlock."""
        return self.intrinsic('store_shared_unlock_nv', src0, offset, bits=bits, components=components, base=base)

    def store_ssbo(self, value: Input, buffer: Input, offset: Input, *, write_mask: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0, offset_shift: int = 0) -> IntrinsicCall:
        """Writes a storage buffer."""
        return self.intrinsic('store_ssbo', value, buffer, offset, write_mask=write_mask, access=access, align_mul=align_mul, align_offset=align_offset, offset_shift=offset_shift)

    def store_ssbo_block_intel(self, src0: Input, src1: Input, offset: Input, *, access: object = 'none', align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: store ssbo block."""
        return self.intrinsic('store_ssbo_block_intel', src0, src1, offset, access=access, align_mul=align_mul, align_offset=align_offset)

    def store_ssbo_intel(self, src0: Input, src1: Input, offset: Input, *, access: object = 'none', base: int = 0, align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: store ssbo."""
        return self.intrinsic('store_ssbo_intel', src0, src1, offset, access=access, base=base, align_mul=align_mul, align_offset=align_offset)

    def store_ssbo_ir3(self, src0: Input, src1: Input, src2: Input, offset: Input, *, base: int = 0, write_mask: int | None = None, access: object = 'none', align_mul: int = 0, align_offset: int = 0, offset_shift: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: store ssbo."""
        return self.intrinsic('store_ssbo_ir3', src0, src1, src2, offset, base=base, write_mask=write_mask, access=access, align_mul=align_mul, align_offset=align_offset, offset_shift=offset_shift)

    def store_stack(self, value: Input, *, base: int = 0, align_mul: int = 0, align_offset: int = 0, write_mask: int | None = None, call_idx: int = 0, value_id: int = 0) -> IntrinsicCall:
        """Saves a value before a shader call."""
        return self.intrinsic('store_stack', value, base=base, align_mul=align_mul, align_offset=align_offset, write_mask=write_mask, call_idx=call_idx, value_id=value_id)

    def store_task_payload(self, value: Input, offset: Input, *, base: int = 0, access: object = 'none', write_mask: int | None = None, align_mul: int = 0, align_offset: int = 0) -> IntrinsicCall:
        """Writes the payload from a task shader to its mesh shaders."""
        return self.intrinsic('store_task_payload', value, offset, base=base, access=access, write_mask=write_mask, align_mul=align_mul, align_offset=align_offset)

    def store_tf_r600(self, src0: Input) -> IntrinsicCall:
        """Specific to AMD TeraScale: store tf."""
        return self.intrinsic('store_tf_r600', src0)

    def store_tile_pan(self, src0: Input, src1: Input, src2: Input, src3: Input, *, access: object = 'none', src_type: object = 'invalid', io_semantics: object = 'location=0 slots=1') -> IntrinsicCall:
        """Specific to Arm Mali: store tile."""
        return self.intrinsic('store_tile_pan', src0, src1, src2, src3, access=access, src_type=src_type, io_semantics=io_semantics)

    def store_tlb_sample_color_v3d(self, src0: Input, src1: Input, *, base: int = 0, component: int = 0, src_type: object = 'invalid') -> IntrinsicCall:
        """Specific to Broadcom V3D: store tlb sample color."""
        return self.intrinsic('store_tlb_sample_color_v3d', src0, src1, base=base, component=component, src_type=src_type)

    def store_uniform_ir3(self, src0: Input, *, base: int = 0) -> IntrinsicCall:
        """Specific to Qualcomm Adreno: store uniform."""
        return self.intrinsic('store_uniform_ir3', src0, base=base)

    def store_urb_lsc_intel(self, src0: Input, offset: Input, *, base: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: store urb lsc."""
        return self.intrinsic('store_urb_lsc_intel', src0, offset, base=base)

    def store_urb_vec4_intel(self, src0: Input, src1: Input, offset: Input, src3: Input, *, base: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: store urb vec4."""
        return self.intrinsic('store_urb_vec4_intel', src0, src1, offset, src3, base=base)

    def store_uvs_agx(self, src0: Input, src1: Input) -> IntrinsicCall:
        """Specific to Apple GPUs: store uvs."""
        return self.intrinsic('store_uvs_agx', src0, src1)

    def store_vector_arg_amd(self, src0: Input, *, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: store vector arg."""
        return self.intrinsic('store_vector_arg_amd', src0, base=base)

    def store_zs_agx(self, src0: Input, src1: Input, src2: Input, *, base: int = 0) -> IntrinsicCall:
        """Specific to Apple GPUs: store zs."""
        return self.intrinsic('store_zs_agx', src0, src1, src2, base=base)

    def strict_wqm_coord_amd(self, src0: Input, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: strict wqm coord."""
        return self.intrinsic('strict_wqm_coord_amd', src0, bits=bits, components=components, base=base)

    def subfm_nv(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, flags: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: subfm."""
        return self.intrinsic('subfm_nv', src0, src1, src2, bits=bits, components=components, flags=flags)

    def suclamp_nv(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, flags: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: suclamp."""
        return self.intrinsic('suclamp_nv', src0, src1, bits=bits, components=components, flags=flags)

    def sueau_nv(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: sueau."""
        return self.intrinsic('sueau_nv', src0, src1, src2, bits=bits, components=components)

    def suldga_nv(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, format: object = 'none', access: object = 'none', flags: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: suldga."""
        return self.intrinsic('suldga_nv', src0, src1, src2, bits=bits, components=components, format=format, access=access, flags=flags)

    def sustga_nv(self, src0: Input, src1: Input, src2: Input, src3: Input, *, access: object = 'none', flags: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: sustga."""
        return self.intrinsic('sustga_nv', src0, src1, src2, src3, access=access, flags=flags)

    def task_payload_atomic(self, offset: Input, value: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, atomic_op: object = 'iadd') -> IntrinsicCall:
        """Atomically updates the payload from a task shader to its mesh shaders, and gives the old value."""
        return self.intrinsic('task_payload_atomic', offset, value, bits=bits, components=components, base=base, atomic_op=atomic_op)

    def task_payload_atomic_swap(self, offset: Input, expected: Input, value: Input, *, bits: int | None = None, components: int | None = None, base: int = 0, atomic_op: object = 'iadd') -> IntrinsicCall:
        """Compares and swaps the payload from a task shader to its mesh shaders, and gives the old value."""
        return self.intrinsic('task_payload_atomic_swap', offset, expected, value, bits=bits, components=components, base=base, atomic_op=atomic_op)

    def terminate(self) -> IntrinsicCall:
        """Drops the fragment and stops the invocation."""
        return self.intrinsic('terminate')

    def terminate_if(self, condition: Input) -> IntrinsicCall:
        """Drops the fragment and stops, if the condition holds."""
        return self.intrinsic('terminate_if', condition)

    def terminate_ray(self) -> IntrinsicCall:
        """Ends an any-hit shader, keeps the hit and stops the search."""
        return self.intrinsic('terminate_ray')

    def test_fs_config_intel(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: test fs config."""
        return self.intrinsic('test_fs_config_intel', bits=bits, components=components, base=base)

    def texc0_pan(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, dest_type: object = 'invalid', flags: int = 0) -> IntrinsicCall:
        """Specific to Arm Mali: texc0."""
        return self.intrinsic('texc0_pan', src0, src1, src2, bits=bits, components=components, dest_type=dest_type, flags=flags)

    def texc1_pan(self, src0: Input, src1: Input, src2: Input, src3: Input, *, bits: int | None = None, components: int | None = None, dest_type: object = 'invalid', flags: int = 0) -> IntrinsicCall:
        """Specific to Arm Mali: texc1."""
        return self.intrinsic('texc1_pan', src0, src1, src2, src3, bits=bits, components=components, dest_type=dest_type, flags=flags)

    def texc2_pan(self, src0: Input, src1: Input, src2: Input, src3: Input, src4: Input, *, bits: int | None = None, components: int | None = None, dest_type: object = 'invalid', flags: int = 0) -> IntrinsicCall:
        """Specific to Arm Mali: texc2."""
        return self.intrinsic('texc2_pan', src0, src1, src2, src3, src4, bits=bits, components=components, dest_type=dest_type, flags=flags)

    def texs_2d_pan(self, src0: Input, src1: Input, *, bits: int | None = None, components: int | None = None, dest_type: object = 'invalid', flags: int = 0) -> IntrinsicCall:
        """Specific to Arm Mali: texs 2d."""
        return self.intrinsic('texs_2d_pan', src0, src1, bits=bits, components=components, dest_type=dest_type, flags=flags)

    def texs_cube_pan(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, dest_type: object = 'invalid', flags: int = 0) -> IntrinsicCall:
        """Specific to Arm Mali: texs cube."""
        return self.intrinsic('texs_cube_pan', src0, src1, src2, bits=bits, components=components, dest_type=dest_type, flags=flags)

    def trace_ray(self, acceleration_structure: Input, flags: Input, cull_mask: Input, sbt_offset: Input, sbt_stride: Input, miss_index: Input, origin: Input, t_min: Input, direction: Input, t_max: Input, payload: Input) -> IntrinsicCall:
        """Traces a ray and runs the shaders that it meets."""
        return self.intrinsic('trace_ray', acceleration_structure, flags, cull_mask, sbt_offset, sbt_stride, miss_index, origin, t_min, direction, t_max, payload)

    def trace_ray_intel(self, src0: Input, src1: Input, *, synchronous: int = 0) -> IntrinsicCall:
        """Specific to Intel GPUs: trace ray."""
        return self.intrinsic('trace_ray_intel', src0, src1, synchronous=synchronous)

    def unit_test_amd(self, src0: Input, *, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: unit test."""
        return self.intrinsic('unit_test_amd', src0, base=base)

    def unit_test_assert_eq(self, first: Input, second: Input) -> IntrinsicCall:
        """A test's claim that two values are equal."""
        return self.intrinsic('unit_test_assert_eq', first, second)

    def unit_test_divergent_amd(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: unit test divergent."""
        return self.intrinsic('unit_test_divergent_amd', bits=bits, components=components, base=base)

    def unit_test_divergent_input(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """A test's input that differs by invocation."""
        return self.intrinsic('unit_test_divergent_input', bits=bits, components=components, base=base)

    def unit_test_output(self, value: Input, *, base: int = 0) -> IntrinsicCall:
        """A test's output."""
        return self.intrinsic('unit_test_output', value, base=base)

    def unit_test_uniform_amd(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to AMD GPUs: unit test uniform."""
        return self.intrinsic('unit_test_uniform_amd', bits=bits, components=components, base=base)

    def unit_test_uniform_input(self, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """A test's input that all invocations share."""
        return self.intrinsic('unit_test_uniform_input', bits=bits, components=components, base=base)

    def unpack_pco(self, src0: Input, *, bits: int | None = None, components: int | None = None, format: object = 'none') -> IntrinsicCall:
        """Specific to Imagination PowerVR: unpack."""
        return self.intrinsic('unpack_pco', src0, bits=bits, components=components, format=format)

    def unpin_cx_handle_nv(self, src0: Input) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: unpin cx handle."""
        return self.intrinsic('unpin_cx_handle_nv', src0)

    def use(self, value: Input) -> IntrinsicCall:
        """Keeps a value alive, and does nothing else."""
        return self.intrinsic('use', value)

    def uvsw_write_pco(self, src0: Input, src1: Input) -> IntrinsicCall:
        """Specific to Imagination PowerVR: uvsw write."""
        return self.intrinsic('uvsw_write_pco', src0, src1)

    def vild_nv(self, offset: Input, *, bits: int | None = None, components: int | None = None, base: int = 0) -> IntrinsicCall:
        """Specific to NVIDIA GPUs: vild."""
        return self.intrinsic('vild_nv', offset, bits=bits, components=components, base=base)

    def vote_all(self, condition: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Whether the condition holds in every active invocation."""
        return self.intrinsic('vote_all', condition, bits=bits, components=components)

    def vote_any(self, condition: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Whether the condition holds in some active invocation."""
        return self.intrinsic('vote_any', condition, bits=bits, components=components)

    def vote_feq(self, value: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Whether all active invocations have equal floats."""
        return self.intrinsic('vote_feq', value, bits=bits, components=components)

    def vote_ieq(self, value: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Whether all active invocations have equal integers."""
        return self.intrinsic('vote_ieq', value, bits=bits, components=components)

    def vulkan_resource_index(self, array_index: Input, *, bits: int | None = None, components: int | None = None, desc_set: int = 0, binding: int = 0, desc_type: object = 'UBO', resource_type: object = 'unknown') -> IntrinsicCall:
        """Names one descriptor of a binding."""
        return self.intrinsic('vulkan_resource_index', array_index, bits=bits, components=components, desc_set=desc_set, binding=binding, desc_type=desc_type, resource_type=resource_type)

    def vulkan_resource_reindex(self, resource: Input, delta: Input, *, bits: int | None = None, components: int | None = None, desc_type: object = 'UBO') -> IntrinsicCall:
        """Steps to another descriptor of the same binding."""
        return self.intrinsic('vulkan_resource_reindex', resource, delta, bits=bits, components=components, desc_type=desc_type)

    def wop_pco(self) -> IntrinsicCall:
        """Specific to Imagination PowerVR: wop."""
        return self.intrinsic('wop_pco')

    def write_invocation_amd(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: write invocation."""
        return self.intrinsic('write_invocation_amd', src0, src1, src2, bits=bits, components=components)

    def xfb_counter_sub_amd(self, src0: Input, *, write_mask: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: xfb counter sub."""
        return self.intrinsic('xfb_counter_sub_amd', src0, write_mask=write_mask)

    def xfb_counter_sub_gfx11_amd(self, src0: Input, *, write_mask: int | None = None) -> IntrinsicCall:
        """Specific to AMD GPUs: xfb counter sub gfx11."""
        return self.intrinsic('xfb_counter_sub_gfx11_amd', src0, write_mask=write_mask)

    def zs_emit_pan(self, src0: Input, src1: Input, src2: Input, *, bits: int | None = None, components: int | None = None, flags: int = 0) -> IntrinsicCall:
        """Specific to Arm Mali: zs emit."""
        return self.intrinsic('zs_emit_pan', src0, src1, src2, bits=bits, components=components, flags=flags)

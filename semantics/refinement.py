"""What a step may change. Matching, the solver, testing and the prover of rules all go by this.

A result *refines* the original if it does only what the original may do. An instruction may give

- anything, where its result is *undefined*: see `undefined_when` and `undefined_float`;
- any NaN for a NaN, and a zero of either sign unless it preserves that: see `same_float`;
- a result that is rounded otherwise: see `may_round_otherwise`.

So the result must be undefined only where the original is. Each test here is an opcode with a meaning, so the one
text gives both a function on numbers and a formula for Z3.
"""

from __future__ import annotations

import math
from functools import cache

from nirkit.core.ops.alu import BOOL1, EXACTNESS, SPECIALS, AluOp, AluType, Fold
from nirkit.core.ops.definition import definition_of, leading_arguments
from nirkit.core.ops.evaluate import evaluate, is_undefined
from nirkit.core.ops.float_controls import FloatControls
from nirkit.core.ops.formula import ROUNDED, Formula, Number, float_to_bits
from nirkit.core.ops.machine_math import SMALLEST_NORMAL
from nirkit.core.values.alu_flags import AluFlag

Flags = frozenset[str]


def float_sizes(op: AluOp, bits: int) -> frozenset[int]:
    return frozenset(operand.bits or bits for operand in (op.output, *op.inputs) if operand.base == "float")


@cache
def demands(op: AluOp, bits: int, flags: Flags, controls: FloatControls) -> Flags:
    """What a float instruction must keep: its own flags, and those that follow from them and from the header."""
    if not op.on_floats:
        return frozenset()
    kept = flags & (EXACTNESS | SPECIALS)
    if AluFlag.EXACT in flags:
        kept |= EXACTNESS
    if float_sizes(op, bits) & controls.preserve_specials:
        kept |= SPECIALS
    return kept


def may_stay_wide(op: AluOp) -> bool:
    """Whether it converts to a mediump float, which may keep all its bits."""
    return op.name.endswith("2fmp")


@cache
def rounds(op: AluOp, bits: int) -> bool:
    """Whether it rounds a float that it computes from others."""
    if op.approximate or op.inexact_associative or may_stay_wide(op):
        return True
    if not any(operand.base == "float" for operand in op.inputs):
        return False
    definition = definition_of(op, bits)
    if definition is None:
        return op.output.base == "float"
    return any(_rounds(value) for value in definition.values)


def _rounds(formula: Formula) -> bool:
    is_widening = formula.kind == "rounded" and formula.float_bits >= formula.arguments[0].float_bits
    is_rounded = formula.kind in ROUNDED and formula.float_bits > 0 and formula.detail is None and not is_widening
    return is_rounded or any(map(_rounds, formula.arguments))


def may_round_otherwise(op: AluOp, bits: int, flags: Flags) -> bool:
    """Whether it may be regrouped or fused, or hardware only approximates it. `flags` are its demands."""
    return op.approximate or (AluFlag.EXACT not in flags and rounds(op, bits))


def _test(name: str, inputs: tuple[AluType, ...], meaning: Fold) -> AluOp:
    return AluOp(name, inputs, BOOL1, "", meaning=meaning)


def _divides_badly(bits: int, a: Number, b: Number) -> Number:
    """Mesa folds these to 0, but its own lowerings give other values."""
    return (b == 0) | ((b == -1) & (a == -(1 << bits - 1)))


@cache
def undefined_when(op: AluOp) -> AluOp | None:
    """A test of the opcode's own inputs, for those that its folder takes but on which drivers differ.

    The inputs that `op.undefined` describes come on top: `is_undefined` and `alu_terms` tell those.
    """
    test = _divides_badly if op.divides else op.unspecified
    if test is None:
        return None
    name = f"undefined {op.name}"
    return _test(name, op.inputs, test) if op.meaning else AluOp(name, op.inputs, BOOL1, "", fold=test)


@cache
def undefined_float(op: AluOp, bits: int, size: int, flags: Flags, controls: FloatControls) -> AluOp | None:
    """A test of one operand or result of `size` bits: whether the instruction promises nothing for a float like it.

    That is a NaN, or in arithmetic an infinity, unless the flags preserve it; or a denormal, unless the header
    decides what becomes of those. A minimum, a maximum or a comparison keeps its meaning on an infinity.
    """
    ignores_nan = AluFlag.PRESERVE_NAN not in flags
    ignores_infinity = AluFlag.PRESERVE_INF not in flags and rounds(op, bits)
    ignores_denormals = size not in controls.preserve_denormals | controls.flush_denormals
    return _float_test(size, ignores_nan, ignores_infinity, ignores_denormals)


@cache
def _float_test(size: int, nan: bool, infinity: bool, denormal: bool) -> AluOp | None:
    def test(x: Number) -> Number:
        is_denormal = (x != 0) & (abs(x) < SMALLEST_NORMAL[size])
        return (x != x) & nan | (abs(x) == math.inf) & infinity | is_denormal & denormal

    name = f"undefined float{size} {nan} {infinity} {denormal}"
    return _test(name, (AluType("float", size),), test) if nan or infinity or denormal else None


def is_undefined_on(op: AluOp, bits: int, sources: list[tuple[int, ...]], controls: FloatControls) -> bool:
    """Whether the opcode's result is undefined on these bits, whatever the instruction's flags."""
    from_drivers = undefined_when(op)
    if from_drivers and any(evaluate(from_drivers, bits, sources) or ()):
        return True
    return bool(op.undefined) and is_undefined(op, bits, sources, controls)


@cache
def same_float(size: int, keeps_signed_zero: bool) -> AluOp:
    """A test of two results of a float instruction: whether one may stand for the other."""

    def test(a: Number, b: Number) -> Number:
        same = float_to_bits(a, size) == float_to_bits(b, size) if keeps_signed_zero else a == b
        return same | (a != a) & (b != b)

    return _test(f"same float{size} {keeps_signed_zero}", (AluType("float", size),) * 2, test)


@cache
def wraps(op: AluOp, flag: str) -> AluOp:
    """A test of the inputs of an instruction with `nsw` or `nuw`: whether they break that promise."""
    is_signed, exact = flag == AluFlag.NO_SIGNED_WRAP, op.meaning

    def test(bits: int, a: Number, b: Number) -> Number:
        assert exact
        result = a << b % bits if op.inputs[1].bits else exact(a, b)  # only a shift has a sized second input
        low, end = (-(1 << bits - 1), 1 << bits - 1) if is_signed else (0, 1 << bits)
        return (result < low) | (result >= end)

    inputs = tuple(operand._replace(base="int" if is_signed else "uint") for operand in op.inputs)
    return AluOp(f"{op.name} breaks {flag}", inputs, BOOL1, "", commutative=op.commutative, meaning=test)


@cache
def undefined_tests(op: AluOp) -> tuple[AluOp, ...]:
    """`is_undefined_on` as opcodes: the result is undefined where any of these holds of the inputs."""
    fold = op.fold

    def test(bits: int, *sources: Number) -> Number:
        assert fold
        result = fold(*leading_arguments(op, bits), *sources)
        is_recorded = isinstance(result, Formula) and result.kind == "undefined_if"
        return result.arguments[0] if is_recorded else result is None

    meaning = test if fold is op.meaning else None
    own = AluOp(f"{op.name} has no result", op.inputs, BOOL1, "", fold=test, meaning=meaning)
    return tuple(filter(None, (own if fold and op.undefined else None, undefined_when(op))))


def lost_float(size: int, losses: Flags) -> AluOp | None:
    """A test of a float in a rule's pattern: whether it is a NaN or an infinity that the rule says it ignores."""
    return _float_test(size, "nan" in losses, "inf" in losses, False)

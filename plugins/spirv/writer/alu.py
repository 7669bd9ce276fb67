"""Arithmetic that SPIR-V has an instruction for. Where it leaves undefined what NIR defines, a guard is added.

An instruction that has an origin needs none, since it was SPIR-V's to begin with.
"""

from __future__ import annotations

import math
import re
from functools import partial

from nirkit import Alu, AluFlag, IntrinsicCall, Mode, Range, Ranges, Swizzled, Use, pattern_of
from nirkit.plugins.spirv import vocabulary
from nirkit.plugins.spirv.writer.assembly import Decoration, Op, Shape, word
from nirkit.plugins.spirv.writer.emitter import Emitter, Handler
from nirkit.plugins.spirv.writer.float_flags import RELAXED
from nirkit.plugins.spirv.writer.kinds import (
    ANY,
    BITCASTS,
    INTEGER,
    NARROWED_FLOATS,
    UNSIGNED_ONLY,
    WIDENED_FLOATS,
)

_CORE = vocabulary.inverted(vocabulary.OPCODES) | {
    "fltu": "OpFUnordLessThan",
    "fgeu": "OpFUnordGreaterThanEqual",
    "fequ": "OpFUnordEqual",
    "fneo": "OpFOrdNotEqual",
}
_LOGICAL = vocabulary.inverted(vocabulary.LOGICAL_OPCODES) | {"ixor": "OpLogicalNotEqual"}
_GLSL = vocabulary.inverted(vocabulary.GLSL_OPCODES)
_CONVERSIONS = {letters: name for name, letters in vocabulary.CONVERSIONS.items()}
_ROUNDINGS = vocabulary.inverted(vocabulary.ROUNDED_TO_HALF)
_ONLY_32_BITS = vocabulary.words("""
    bit_count bitfield_reverse bitfield_insert ibitfield_extract ubitfield_extract find_lsb ifind_msb ufind_msb
    pack_snorm_2x16 pack_unorm_2x16""")
_UP_TO_32_BITS = vocabulary.words("fsin fcos fpow fexp2 flog2")
_CONVERSION = re.compile(r"[fiub]2[fiu](8|16|32|64)")
_REDUCTION = re.compile(r"(ball_[fi]equal|bany_[fi]nequal|b?fdot)[234]")


def handler_of(alu: Alu) -> Handler | None:
    """None for an instruction that must be rewritten first."""
    name, bits = alu.opcode, alu.operation_bits
    if alu.is_move:
        return _move
    if max(alu.components, *(len(use.channels) for use in alu.sources)) > 4:
        return None
    if _CONVERSION.fullmatch(name):
        return _convert if (name[0] == "b") == (alu.sources[0].value.bits == 1) else None
    if _REDUCTION.fullmatch(name):
        return _dot if "dot" in name else _compare_vectors
    if bits == 1 and name != "bcsel":
        return _logical if name in _LOGICAL else None
    if (name in _ONLY_32_BITS and bits != 32) or (name in _UP_TO_32_BITS and bits > 32):
        return None
    if name in _ROUNDINGS and bits > 16 and not _is_only_stored(alu):
        is_mode = 16 in alu.function.shader.float_controls.round_toward_zero
        return _round_by_mode if name == ("f2f16_rtz" if is_mode else "f2f16_rtne") else None
    return _HANDLERS.get(name)


def _is_only_stored(alu: Alu) -> bool:
    """SPIR-V takes a rounding mode only on the way to a buffer."""
    stores = [use.user for use in alu.uses]
    return all(
        isinstance(store, IntrinsicCall)
        and store.opcode == "store_deref"
        and store.deref is not None
        and store.deref.modes in ((Mode.SSBO,), (Mode.GLOBAL,))
        and store.deref.type.base == "float"
        and store.write_mask == (1 << alu.components) - 1
        for store in stores
    )


def _kind(alu: Alu, base: str) -> str:
    return "uint" if alu.opcode in UNSIGNED_ONLY else INTEGER if base in ("int", "uint") else base


def _result(e: Emitter, alu: Alu) -> Shape:
    return e.shape(alu, _kind(alu, alu.op.output.base))


def _operands(e: Emitter, alu: Alu) -> list[Op]:
    return [e.value(use, _kind(alu, expected.base)) for expected, use in zip(alu.op.inputs, alu.sources)]


def _core(e: Emitter, alu: Alu) -> Op:
    return e.pure(_CORE[alu.opcode], _result(e, alu), *_operands(e, alu), decorations=e.float_decorations)


def _glsl(e: Emitter, alu: Alu) -> Op:
    return e.glsl(_GLSL[alu.opcode], _result(e, alu), *_operands(e, alu))


def _logical(e: Emitter, alu: Alu) -> Op:
    return e.pure(_LOGICAL[alu.opcode], e.shape(alu), *map(e.value, alu.sources))


def _move(e: Emitter, alu: Alu) -> Op:
    return e.gather([(alu, channel) for channel in range(alu.components)], e.kinds.of(alu))


def _select(e: Emitter, alu: Alu) -> Op:
    condition, yes, no = alu.sources
    is_shared = len(set(condition.channels)) == 1
    chooser = e.value(Swizzled(condition.value, condition.channels[:1]) if is_shared else condition)
    return e.select(chooser, e.value(yes, e.kinds.of(alu)), e.value(no, e.kinds.of(alu)))


def _bitcast(e: Emitter, alu: Alu) -> Op:
    return e.pure("OpBitcast", e.shape(alu), e.value(alu.sources[0], ANY))


# Floats


def _float(e: Emitter, alu: Alu, number: float) -> Op:
    return e.types.constant(e.shape(alu, "float"), pattern_of(number, alu.bits))


def _multiply(e: Emitter, alu: Alu) -> Op:
    for vector, scalar in (alu.sources, alu.sources[::-1]):
        if (
            alu.components > 1
            and len(set(scalar.channels)) == 1
            and (scalar.value.components == 1 or not scalar.constant)
        ):
            operands = e.value(vector, "float"), e.value(Swizzled(scalar.value, scalar.channels[:1]), "float")
            return e.pure("OpVectorTimesScalar", _result(e, alu), *operands, decorations=e.float_decorations)
    return _core(e, alu)


def _reciprocal(e: Emitter, alu: Alu) -> Op:
    return e.pure("OpFDiv", _result(e, alu), _float(e, alu, 1.0), *_operands(e, alu), decorations=e.float_decorations)


def _saturate(e: Emitter, alu: Alu) -> Op:
    limits = _float(e, alu, 0.0), _float(e, alu, 1.0)
    return e.glsl(f"{_nan_letter(e, alu)}Clamp", _result(e, alu), *_operands(e, alu), *limits)


def _bound(name: str, e: Emitter, alu: Alu) -> Op:
    return e.glsl(_nan_letter(e, alu) + name, _result(e, alu), *_operands(e, alu))


def _nan_letter(e: Emitter, alu: Alu) -> str:
    """In NIR a number beats NaN, which SPIR-V promises only with an N. A module has said where that matters."""
    if not e.assembly.envelope.version:
        return "N"
    was_plain = alu.origins and all(origin.startswith("F") for origin in alu.origins)
    return "N" if AluFlag.PRESERVE_NAN in alu.flags and not was_plain else "F"


def _compare_floats(e: Emitter, alu: Alu) -> Op:
    """A driver may assume that a comparison meets no NaN or infinity, but not that a test for them does."""
    x, y = alu.sources
    if alu.opcode == "fneu" and (x.value, x.channels) == (y.value, y.channels):
        return e.pure("OpIsNan", e.shape(alu), e.value(x, "float"))
    for size, other in ((x, y), (y, x)):
        is_infinite = set(other.constant or ()) == {pattern_of(math.inf, other.value.bits)}
        if alu.opcode == "feq" and size.value.opcode == "fabs" and is_infinite:
            inner = size.value.sources[0]
            tested = Swizzled(inner.value, tuple([inner.channels[channel] for channel in size.channels]))
            return e.pure("OpIsInf", e.shape(alu), e.value(tested, "float"))
    return _core(e, alu)


def _compare_vectors(e: Emitter, alu: Alu) -> Op:
    assert alu.op.reduction
    each, join = alu.op.reduction
    x, y = _operands(e, alu)
    if x.shape.bits == 1 and y.constant and set(y.constant) == {each == "ieq"}:
        compared = x
    else:
        names = _LOGICAL if x.shape.bits == 1 else _CORE
        compared = e.pure(names[each], Shape("bool", 1, x.shape.components), x, y)
    return e.pure("OpAll" if join == "iand" else "OpAny", e.shape(alu), compared)


def _dot(e: Emitter, alu: Alu) -> Op:
    kind = "bf" if alu.opcode.startswith("bf") else "float"
    operands = [e.value(use, kind) for use in alu.sources]
    made = e.pure("OpDot", e.shape(alu, kind), *operands, decorations=e.float_decorations)
    if kind == "bf":
        made.needs |= {"BFloat16DotProductKHR"}
    return made


def _part_of_pair(e: Emitter, pair: Op, position: int) -> Op:
    assert pair.type
    return e.pure("OpCompositeExtract", pair.type.part(position), pair, position)


def _frexp(position: int, e: Emitter, alu: Alu) -> Op:
    x = e.value(alu.sources[0], "float")
    parts = map(e.types.numeric, (x.shape, Shape("int", 32, alu.components)))
    return _part_of_pair(e, e.glsl("FrexpStruct", e.types.plain("OpTypeStruct", *parts), x), position)


# Conversions


def _convert(e: Emitter, alu: Alu) -> Op:
    letters, (x,) = alu.opcode[0] + alu.opcode[2], _operands(e, alu)
    shape = e.shape(alu, "uint") if letters[1] == "u" else _result(e, alu)
    if letters[0] == "b":
        one = pattern_of(1.0 if letters[1] == "f" else 1, alu.bits)
        return e.select(x, e.types.constant(shape, one), e.types.constant(shape, 0))
    if letters[0] == letters[1] and x.shape.bits == alu.bits:
        return x
    decorations = e.float_decorations if letters[0] == "f" else [d for d in e.float_decorations if d == RELAXED]
    return e.pure(_CONVERSIONS[letters], shape, x, decorations=decorations)


def _round_to_half(e: Emitter, alu: Alu) -> Op:
    (x,), mode = _operands(e, alu), Decoration("FPRoundingMode", (word("FPRoundingMode", _ROUNDINGS[alu.opcode]),))
    return x if x.shape.bits == 16 else e.pure("OpFConvert", _result(e, alu), x, decorations=[mode])


def _round_by_mode(e: Emitter, alu: Alu) -> Op:
    e.execution_modes.append((f"RoundingMode{_ROUNDINGS[alu.opcode]}", (16,)))
    return e.pure("OpFConvert", _result(e, alu), *_operands(e, alu), decorations=e.float_decorations)


def _widen_small_float(e: Emitter, alu: Alu) -> Op:
    return e.pure("OpFConvert", _result(e, alu), e.value(alu.sources[0], WIDENED_FLOATS[alu.opcode]))


def _narrow_to_small_float(e: Emitter, alu: Alu) -> Op:
    decorations = [Decoration("SaturatedToLargestFloat8NormalConversionEXT")] if alu.opcode.endswith("_sat") else []
    return e.pure("OpFConvert", e.shape(alu, NARROWED_FLOATS[alu.opcode]), *_operands(e, alu), decorations=decorations)


# Integers


def _ranges(e: Emitter, use: Use) -> tuple[Range, ...]:
    return e.function.analysis(Ranges).of(use)


def _wrapped(e: Emitter, use: Use | Swizzled, bits: int) -> Op:
    """A count modulo a number of bits."""
    count = e.value(use, INTEGER)
    if count.constant:
        return e.types.constant(count.shape, *(number % bits for number in count.constant))
    if all(known.high < bits for known in e.function.analysis(Ranges).of(use)):
        return count
    return e.pure("OpBitwiseAnd", count.shape, count, e.types.constant(count.shape, bits - 1))


def _add(e: Emitter, alu: Alu) -> Op:
    """Byte offsets are full of additions of zero."""
    for x, y in (alu.sources, alu.sources[::-1]):
        if y.constant and not any(y.constant):
            return e.value(x, INTEGER)
    return _core(e, alu)


def _shift(e: Emitter, alu: Alu) -> Op:
    x, count = alu.sources
    amount = e.value(count, INTEGER) if alu.origins and not count.constant else _wrapped(e, count, alu.bits)
    return e.pure(_CORE[alu.opcode], _result(e, alu), e.value(x, INTEGER), amount, decorations=e.float_decorations)


def _divide(e: Emitter, alu: Alu) -> Op:
    """NIR gives 0 where the quotient has no value. Vulkan leaves the remainder of negative numbers undefined too."""
    if alu.origins and all(alu.sources[1].constant or [1]):
        return _core(e, alu)
    shape, (x, y), is_signed = _result(e, alu), _operands(e, alu), alu.opcode.startswith("i")
    if alu.opcode == "idiv" and x.name == "OpIMul" and x.values[0].name == "OpPtrDiff" and x.values[1] is y:
        return x.values[0]  # NIR counts the distance in bytes
    truths, constant = Shape("bool", 1, alu.components), partial(e.types.constant, shape)
    dividends, divisors = (_ranges(e, use) for use in alu.sources)
    lowest, minus_one = 1 << alu.bits - 1, (1 << alu.bits) - 1
    faults = [e.pure("OpIEqual", truths, y, constant(0))] if any(known.allows(0) for known in divisors) else []
    if is_signed and any(a.allows(lowest) and b.allows(minus_one) for a, b in zip(dividends, divisors)):
        both = e.pure("OpIEqual", truths, x, constant(lowest)), e.pure("OpIEqual", truths, y, constant(minus_one))
        faults.append(e.pure("OpLogicalAnd", truths, *both))
    if faults:
        fault = e.pure("OpLogicalOr", truths, *faults) if len(faults) > 1 else faults[0]
        y = e.select(fault, constant(1), e.cast(y, shape.kind))  # which leaves a remainder of 0
        if alu.opcode.endswith("div"):
            x = e.select(fault, constant(0), e.cast(x, shape.kind))
    if alu.opcode in ("irem", "imod") and any(known.signed_low < 0 for known in (*dividends, *divisors)):
        return _signed_remainder(e, shape, x, y, follows_divisor=alu.opcode == "imod")
    return e.pure(_CORE[alu.opcode], shape, x, y)


def _signed_remainder(e: Emitter, shape: Shape, x: Op, y: Op, *, follows_divisor: bool) -> Op:
    rest = e.pure("OpISub", shape, x, e.pure("OpIMul", shape, e.pure("OpSDiv", shape, x, y), y))
    if not follows_divisor:
        return rest
    truths, zero = Shape("bool", 1, shape.components), e.types.constant(shape, 0)
    signs_differ = e.pure("OpSLessThan", truths, e.pure("OpBitwiseXor", shape, rest, y), zero)
    is_off = e.pure("OpLogicalAnd", truths, signs_differ, e.pure("OpINotEqual", truths, rest, zero))
    return e.select(is_off, e.pure("OpIAdd", shape, rest, y), rest)


def _upper_half(name: str, e: Emitter, alu: Alu) -> Op:
    shape = _result(e, alu)
    pair = e.types.plain("OpTypeStruct", *[e.types.numeric(shape)] * 2)
    return _part_of_pair(e, e.pure(name, pair, *(e.value(use, shape.kind) for use in alu.sources)), 1)


def _same_type(e: Emitter, alu: Alu) -> Op:
    shape = _result(e, alu)
    return e.pure(_CORE[alu.opcode], shape, e.value(alu.sources[0], shape.kind))


def _bitfield(e: Emitter, alu: Alu) -> Op:
    """SPIR-V has one offset and width for all components. In NIR an empty field may be anywhere."""
    shape, (*values, offset, width) = _result(e, alu), alu.sources

    def field(channels: range) -> Op:
        def picked(use: Use, count: int = len(channels)) -> Swizzled:
            return Swizzled(use.value, use.channels[channels[0] :][:count])

        start = e.value(picked(offset, 1), INTEGER) if alu.origins else _wrapped(e, picked(offset, 1), 32)
        place = start, e.value(picked(width, 1), INTEGER)
        operands = [e.value(picked(use), shape.kind) for use in values]
        return e.pure(_CORE[alu.opcode], shape._replace(components=len(channels)), *operands, *place)

    if all(len(set(use.constant or use.channels)) == 1 for use in (offset, width)):
        return field(range(alu.components))
    return e.pure("OpCompositeConstruct", shape, *(field(range(at, at + 1)) for at in range(alu.components)))


_HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(_CORE, _core),
    **dict.fromkeys(_GLSL, _glsl),
    **dict.fromkeys(BITCASTS, _bitcast),
    **dict.fromkeys(_ROUNDINGS, _round_to_half),
    **dict.fromkeys(WIDENED_FLOATS, _widen_small_float),
    **dict.fromkeys(NARROWED_FLOATS, _narrow_to_small_float),
    **dict.fromkeys(("ishl", "ishr", "ushr"), _shift),
    **dict.fromkeys(("udiv", "umod", "idiv", "irem", "imod"), _divide),
    **dict.fromkeys(("bitfield_insert", "ibitfield_extract", "ubitfield_extract"), _bitfield),
    **dict.fromkeys(("feq", "fneu"), _compare_floats),
    "bcsel": _select,
    "bitfield_reverse": _same_type,
    "iadd": _add,
    "fmul": _multiply,
    "frcp": _reciprocal,
    "fsat": _saturate,
    "fmin": partial(_bound, "Min"),
    "fmax": partial(_bound, "Max"),
    "frexp_sig": partial(_frexp, 0),
    "frexp_exp": partial(_frexp, 1),
    "umul_high": partial(_upper_half, "OpUMulExtended"),
    "imul_high": partial(_upper_half, "OpSMulExtended"),
    "uadd_carry": partial(_upper_half, "OpIAddCarry"),
    "usub_borrow": partial(_upper_half, "OpISubBorrow"),
}

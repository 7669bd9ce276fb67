"""The extended instructions: `GLSL.std.450`, by the formulas of its specification where NIR has no opcode."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial

from nirkit import Builder, Input, Instr
from nirkit.plugins.spirv import grammar, vocabulary
from nirkit.plugins.spirv.reader import matrices, memory
from nirkit.plugins.spirv.reader.arithmetic import dot, formula, opcode
from nirkit.plugins.spirv.reader.binary import Refusal
from nirkit.plugins.spirv.reader.translator import SEES_NAN, Handler, Translator
from nirkit.plugins.spirv.reader.values import Operand, SpirvType, Value, bits_of, picked, width_of

# Abramowitz and Stegun, Handbook of Mathematical Functions, 4.4.49: arctan(x) / x in powers of x squared, up to 1.
_ARCTANGENT = (
    1.0, -0.3333314528, 0.1999355085, -0.1420889944, 0.1065626393, -0.0752896400, 0.0429096138, -0.0161657367,
    0.0028662257,
)  # fmt: skip


def _polynomial(b: Builder, x: Operand, coefficients: Sequence[float]) -> Input:
    total: Input = coefficients[-1]
    for coefficient in reversed(coefficients[:-1]):
        total = b.ffma_weak(x, total, coefficient)
    return total


def _with_sign_of(b: Builder, magnitude: Operand, x: Operand) -> Instr:
    return b.ior(magnitude, b.iand(x, 1 << (bits_of(x) - 1)))


def _atan2(b: Builder, y: Operand, x: Operand) -> Instr:
    """The angle is found in the first octant, and then mirrored."""
    rise, run = b.fabs(y), b.fabs(x)
    larger = b.fmax(rise, run)
    slope = b.bcsel(b.feq(rise, run), b.fsign(larger), b.fdiv(b.fmin(rise, run), larger))  # not 0/0, nor inf/inf
    angle = b.fmul(slope, _polynomial(b, b.fmul(slope, slope), _ARCTANGENT))
    angle = b.bcsel(b.flt(run, rise), b.fsub(math.pi / 2, angle), angle)
    return _with_sign_of(b, b.bcsel(b.flt(x, 0.0), b.fsub(math.pi, angle), angle), y)


def _other_leg(b: Builder, x: Operand) -> Instr:
    """Of a right triangle whose hypotenuse is 1."""
    return b.fsqrt(b.fmul(b.fsub(1.0, x), b.fadd(1.0, x)))


def _exp(b: Builder, x: Operand) -> Instr:
    return b.fexp2(b.fmul(x, math.log2(math.e)))


def _log(b: Builder, x: Operand) -> Instr:
    return b.fmul(b.flog2(x), math.log(2))


def _tanh(b: Builder, x: Operand) -> Instr:
    """Past the limit the result is 1 to the last bit, and the exponentials would overflow."""
    limit = 4.2 if bits_of(x) == 16 else 10.0
    near = b.fmin(b.fmax(x, -limit), limit)
    up, down = _exp(b, near), _exp(b, b.fneg(near))
    return b.bcsel(b.flt(0.0, b.fabs(x)), b.fdiv(b.fsub(up, down), b.fadd(up, down)), x)  # NaN and -0 stay


def _length(b: Builder, x: Operand) -> Instr:
    return b.fsqrt(dot(b, x, x))


def _cross(b: Builder, x: Operand, y: Operand) -> Instr:
    following, preceding = [1, 2, 0], [2, 0, 1]
    backward = b.fmul(picked(x, preceding), picked(y, following))
    return b.ffma_weak(picked(x, following), picked(y, preceding), b.fneg(backward))


def _smooth_step(b: Builder, low: Operand, high: Operand, x: Operand) -> Instr:
    share = b.fsat(b.fdiv(b.fsub(x, low), b.fsub(high, low)))
    return b.fmul(share, b.fmul(share, b.ffma_weak(-2.0, share, 3.0)))


def _reflect(b: Builder, incident: Operand, normal: Operand) -> Instr:
    return b.ffma_weak(b.fneg(normal), b.fmul(dot(b, incident, normal), 2.0), incident)


def _refract(b: Builder, incident: Operand, normal: Operand, ratio: Operand) -> Instr:
    if bits_of(ratio) != bits_of(incident):
        ratio = b.alu(f"f2f{bits_of(incident)}", ratio)
    cosine = dot(b, normal, incident)
    k = b.ffma_weak(b.fneg(ratio), b.fmul(ratio, b.ffma_weak(b.fneg(cosine), cosine, 1.0)), 1.0)
    bent = b.ffma_weak(b.fneg(b.ffma_weak(ratio, cosine, b.fsqrt(k))), normal, b.fmul(ratio, incident))
    return b.bcsel(b.flt(k, 0.0), 0, bent)


def _clamp(kind: str, b: Builder, x: Operand, low: Operand, high: Operand) -> Instr:
    return b.alu(f"{kind}min", b.alu(f"{kind}max", x, low), high)


def _of_three(name: str, b: Builder, x: Operand, y: Operand, z: Operand) -> Instr:
    return b.alu(name, b.alu(name, x, y), z)


def _median(kind: str, b: Builder, x: Operand, y: Operand, z: Operand) -> Instr:
    return _clamp(kind, b, z, b.alu(f"{kind}min", x, y), b.alu(f"{kind}max", x, y))


def _modf(t: Translator, x: Operand, _: SpirvType) -> list[Value]:
    b, size = t.b, t.b.fabs(x)
    fraction = b.bcsel(b.feq(size, math.inf), 0, b.ffract(size))
    return [_with_sign_of(b, fraction, x), b.ftrunc(x)]


def _frexp(t: Translator, x: Operand, exponent: SpirvType) -> list[Value]:
    return [t.b.frexp_sig(x), t.resized(t.b.frexp_exp(x), exponent.bits, "int")]


def _two_results(split: Callable[..., list[Value]], t: Translator, type: SpirvType, x: int, out: int = 0) -> Value:
    """The second is stored through `out`, or else both are returned as a struct."""
    pointer = memory.pointer_at(t, out) if out else None
    first, second = (type, pointer.type) if pointer else (type.part(0), type.part(1))
    operand = t.operand(t.value(x, first), first)
    if not (first.is_numeric and second.is_numeric and second.components == width_of(operand)):
        raise Refusal("the operand and the results differ in shape")
    t.follow_float_controls(first.bits)
    parts = split(t, operand, second)
    if pointer:
        memory.store(t, pointer, parts[1])
    return parts[0] if pointer else parts


def _interpolate(name: str, t: Translator, _: SpirvType, source: int, *where: int) -> Value:
    """Only a whole vector can be interpolated."""
    pointer = memory.pointer_at(t, source)
    whole = pointer.parent if pointer.parent and pointer.parent.type.kind == "vector" else pointer
    if not whole.type.is_numeric:
        raise Refusal(f"{whole.type} cannot be interpolated")
    size = {"bits": whole.type.bits, "components": whole.type.components}
    result = t.b.intrinsic(name, memory.deref_of(t, whole), *map(t.numeric, where), **size)
    return result if whole is pointer else memory.component(t, result, pointer.index)


_GLSL: dict[str, Handler] = {
    **{spirv: partial(opcode, nir) for spirv, nir in vocabulary.GLSL_OPCODES.items()},
    **{spirv: partial(_interpolate, nir) for spirv, nir in vocabulary.INTERPOLATIONS.items()},
    "Radians": formula(lambda b, x: b.fmul(x, math.pi / 180)),
    "Degrees": formula(lambda b, x: b.fmul(x, 180 / math.pi)),
    "Tan": formula(lambda b, x: b.fdiv(b.fsin(x), b.fcos(x))),
    "Asin": formula(lambda b, x: _atan2(b, x, _other_leg(b, x))),
    "Acos": formula(lambda b, x: _atan2(b, _other_leg(b, x), x)),
    "Atan": formula(lambda b, x: _atan2(b, x, b.const(1.0, bits=bits_of(x)))),
    "Atan2": formula(_atan2),
    "Sinh": formula(lambda b, x: b.fmul(b.fsub(_exp(b, x), _exp(b, b.fneg(x))), 0.5)),
    "Cosh": formula(lambda b, x: b.fmul(b.fadd(_exp(b, x), _exp(b, b.fneg(x))), 0.5)),
    "Tanh": formula(_tanh),
    "Asinh": formula(lambda b, x: b.fmul(b.fsign(x), _log(b, b.fadd(b.fabs(x), b.fsqrt(b.ffma_weak(x, x, 1.0)))))),
    "Acosh": formula(lambda b, x: _log(b, b.fadd(x, b.fsqrt(b.ffma_weak(x, x, -1.0))))),
    "Atanh": formula(lambda b, x: b.fmul(_log(b, b.fdiv(b.fadd(x, 1.0), b.fsub(1.0, x))), 0.5)),
    "Exp": formula(_exp),
    "Log": formula(_log),
    "Determinant": matrices.determinant,
    "MatrixInverse": matrices.inverse,
    "Modf": partial(_two_results, _modf),
    "ModfStruct": partial(_two_results, _modf),
    "Frexp": partial(_two_results, _frexp),
    "FrexpStruct": partial(_two_results, _frexp),
    "FClamp": formula(partial(_clamp, "f")),
    "UClamp": formula(partial(_clamp, "u")),
    "SClamp": formula(partial(_clamp, "i")),
    "NMin": formula(Builder.fmin, SEES_NAN),
    "NMax": formula(Builder.fmax, SEES_NAN),
    "NClamp": formula(partial(_clamp, "f"), SEES_NAN),
    "Step": formula(lambda b, edge, x: b.alu(f"b2f{bits_of(x)}", b.inot(b.flt(x, edge))), SEES_NAN),
    "SmoothStep": formula(_smooth_step),
    "PackDouble2x32": formula(Builder.pack_64_2x32),
    "UnpackDouble2x32": formula(Builder.unpack_64_2x32),
    "Length": formula(_length),
    "Distance": formula(lambda b, x, y: _length(b, b.fsub(x, y))),
    "Cross": formula(_cross),
    "Normalize": formula(lambda b, x: b.fdiv(x, _length(b, x))),
    "FaceForward": formula(
        lambda b, n, incident, reference: b.bcsel(b.flt(dot(b, reference, incident), 0.0), n, b.fneg(n))
    ),
    "Reflect": formula(_reflect),
    "Refract": formula(_refract),
}
_TRINARY: dict[str, Handler] = {
    f"{letter}{name}3AMD": formula(function)
    for letter, kind in (("F", "f"), ("U", "u"), ("S", "i"))
    for name, function in (
        ("Min", partial(_of_three, f"{kind}min")),
        ("Max", partial(_of_three, f"{kind}max")),
        ("Mid", partial(_median, kind)),
    )
}
_SETS = {"GLSL.std.450": _GLSL, "SPV_AMD_shader_trinary_minmax": _TRINARY}


def _extended(t: Translator, type: SpirvType, set_id: int, number: int, *ids: int) -> Value | None:
    instruction_set = t.context.module.instruction_sets.get(set_id)
    if instruction_set is None:
        raise Refusal(f"%{set_id} is no set of instructions")
    if instruction_set not in _SETS:
        raise Refusal(f"the instruction set {instruction_set!r} is not supported")
    name = grammar.names(instruction_set).get(number, "")
    if name not in _SETS[instruction_set]:
        raise Refusal(f"the instruction {name or number} of {instruction_set} is not supported")
    if len(ids) != (count := grammar.opcode(name, instruction_set).fewest):
        raise Refusal(f"{name} takes {count} operands, not {len(ids)}")
    return _SETS[instruction_set][name](t, type, *ids)


HANDLERS: dict[str, Handler] = {"OpExtInst": _extended}

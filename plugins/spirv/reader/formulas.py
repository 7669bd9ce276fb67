"""The operations that NIR has no opcode for, by the formulas of their specifications.

The writer matches these same formulas to find each operation again. So they are in a form that the bundled rules keep.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from nirkit import Builder, Input, Instr
from nirkit.plugins.spirv.reader.binary import Refusal
from nirkit.plugins.spirv.reader.translator import SEES_NAN, Translator
from nirkit.plugins.spirv.reader.values import Operand, bits_of, channels_of, picked, width_of


class Formula(NamedTuple):
    """`operands` has a letter for each: `e` is taken a component at a time, `v` is a vector, `s` a scalar, `i` an index
    and `m` stands for the columns of a square matrix.
    """

    build: Callable[..., Operand | list[Operand]]
    operands: str
    kind: str = "float"  # of the operands, or empty for any
    sees_nan: bool = False


def expanded(name: str, t: Translator, *operands: Operand) -> Operand:
    formula = FORMULAS[name]
    t.follow_float_controls(bits_of(operands[0]), SEES_NAN if formula.sees_nan else frozenset())
    result = formula.build(t.b, *operands)
    assert not isinstance(result, list)
    t.mark_origin(name)
    return result


def dot(b: Builder, x: Operand, y: Operand) -> Instr:
    return b.alu(f"fdot{width_of(x)}" if width_of(x) > 1 else "fmul", x, y)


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


def _first_quadrant(b: Builder, slope: Operand, is_steep: Operand) -> Instr:
    """The angle of a slope of at most 1, or of its reciprocal."""
    angle = b.fmul(slope, _polynomial(b, b.fmul(slope, slope), _ARCTANGENT))
    return b.bcsel(is_steep, b.fsub(math.pi / 2, angle), angle)


def _atan(b: Builder, x: Operand) -> Instr:
    size = b.fabs(x)
    return _with_sign_of(b, _first_quadrant(b, b.fmin(size, b.frcp(size)), b.flt(1.0, size)), x)


def _atan2(b: Builder, y: Operand, x: Operand) -> Instr:
    """The angle is found in the first octant, and then mirrored."""
    rise, run = b.fabs(y), b.fabs(x)
    larger = b.fmax(rise, run)
    slope = b.bcsel(b.feq(rise, run), b.fsign(larger), b.fdiv(b.fmin(rise, run), larger))  # not 0/0, nor inf/inf
    angle = _first_quadrant(b, slope, b.flt(run, rise))
    return _with_sign_of(b, b.bcsel(b.flt(x, 0.0), b.fsub(math.pi, angle), angle), y)


def _other_leg(b: Builder, x: Operand) -> Instr:
    """Of a right triangle whose hypotenuse is 1."""
    return b.fsqrt(b.fmul(b.fsub(1.0, x), b.fadd(1.0, x)))


def _exp(b: Builder, x: Operand) -> Instr:
    return b.fexp2(b.fmul(x, math.log2(math.e)))


def _exp_of_negative(b: Builder, x: Operand) -> Instr:
    return b.fexp2(b.fmul(x, -math.log2(math.e)))


def _log(b: Builder, x: Operand) -> Instr:
    return b.fmul(b.flog2(x), math.log(2))


def _tanh(b: Builder, x: Operand) -> Instr:
    """Past the limit the result is 1 to the last bit, and the exponentials would overflow."""
    limit = 4.2 if bits_of(x) == 16 else 10.0
    near = b.fmin(b.fmax(x, -limit), limit)
    up, down = _exp(b, near), _exp_of_negative(b, near)
    return b.bcsel(b.flt(2.0**-24, b.fabs(x)), b.fdiv(b.fsub(up, down), b.fadd(up, down)), x)  # NaN stays


def _length(b: Builder, x: Operand) -> Instr:
    return b.fsqrt(dot(b, x, x))


def _cross(b: Builder, x: Operand, y: Operand) -> Instr:
    following, preceding = [1, 2, 0], [2, 0, 1]
    backward = b.fmul(picked(x, preceding), picked(y, following))
    return b.ffma_weak(picked(x, following), picked(y, preceding), b.fneg(backward))


def unit_step(b: Builder, x: Operand) -> Instr:
    """A smooth step from 0 to 1."""
    share = b.fsat(x)
    return b.fmul(share, b.fmul(share, b.ffma_weak(-2.0, share, 3.0)))


def _smooth_step(b: Builder, low: Operand, high: Operand, x: Operand) -> Instr:
    return unit_step(b, b.fdiv(b.fsub(x, low), b.fsub(high, low)))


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


def _fraction(b: Builder, x: Operand) -> Instr:
    size = b.fabs(x)
    return _with_sign_of(b, b.bcsel(b.feq(size, math.inf), 0, b.ffract(size)), x)


def _width(kind: str, b: Builder, x: Operand) -> Instr:
    return b.fadd(b.fabs(b.intrinsic(f"ddx{kind}", x)), b.fabs(b.intrinsic(f"ddy{kind}", x)))


def _ordered_unequal(b: Builder, x: Operand, y: Operand) -> Instr:
    return b.ior(b.flt(x, y), b.flt(y, x))


def _component(b: Builder, vector: Operand, index: Operand) -> Operand:
    """An index that is out of range gives the nearest component."""
    channels = channels_of(vector)
    result: Operand = channels[-1]
    for position in reversed(range(len(channels) - 1)):
        result = b.bcsel(b.ilt(index, position + 1), channels[position], result)
    return result


def _with_component(b: Builder, vector: Operand, value: Operand, index: Operand) -> Instr:
    return b.bcsel(b.ieq(index, b.const(*range(width_of(vector)))), value, vector)


class _Minors:
    """Determinants of a square matrix's parts, by Laplace's expansion. Each is computed once."""

    def __init__(self, b: Builder, columns: Sequence[Operand]) -> None:
        if len(columns) != width_of(columns[0]):
            raise Refusal("the matrix is not square")
        self._b, self._entries = b, [channels_of(column) for column in columns]
        self._known: dict[tuple[tuple[int, ...], tuple[int, ...]], Operand] = {}
        self.all = tuple(range(len(columns)))

    def determinant(self, columns: tuple[int, ...], rows: tuple[int, ...]) -> Operand:
        if len(columns) == 1:
            return self._entries[columns[0]][rows[0]]
        if (columns, rows) not in self._known:
            total, *terms = (
                self._b.fmul(self._entries[columns[0]][row], self.minor(columns, rows, 0, position))
                for position, row in enumerate(rows)
            )
            for position, term in enumerate(terms):
                total = self._b.fadd(total, term) if position % 2 else self._b.fsub(total, term)
            self._known[columns, rows] = total
        return self._known[columns, rows]

    def minor(self, columns: tuple[int, ...], rows: tuple[int, ...], column: int, row: int) -> Operand:
        return self.determinant(columns[:column] + columns[column + 1 :], rows[:row] + rows[row + 1 :])


def _determinant(b: Builder, *columns: Operand) -> Operand:
    minors = _Minors(b, columns)
    return minors.determinant(minors.all, minors.all)


def inverse(b: Builder, *columns: Operand) -> list[Operand]:
    minors = _Minors(b, columns)
    every = minors.all
    scale = b.frcp(minors.determinant(every, every))
    scales = scale, b.fneg(scale)
    return [
        b.fmul(
            b.vec(*(minors.minor(every, every, row, column) for row in every)),
            b.vec(*(scales[(row + column) % 2] for row in every)),
        )
        for column in every
    ]


def _asinh(b: Builder, x: Operand) -> Instr:
    return b.fmul(b.fsign(x), _log(b, b.fadd(b.fabs(x), b.fsqrt(b.ffma_weak(x, x, 1.0)))))


def _face_forward(b: Builder, normal: Operand, incident: Operand, reference: Operand) -> Instr:
    return b.bcsel(b.flt(dot(b, reference, incident), 0.0), normal, b.fneg(normal))


_KINDS = (("F", "f", "float"), ("U", "u", "uint"), ("S", "i", "int"))
# By the name of an instruction of the core, of `GLSL.std.450`, or of AMD's set for three operands.
FORMULAS = {
    "Radians": Formula(lambda b, x: b.fmul(x, math.pi / 180), "e"),
    "Degrees": Formula(lambda b, x: b.fmul(x, 180 / math.pi), "e"),
    "Tan": Formula(lambda b, x: b.fdiv(b.fsin(x), b.fcos(x)), "e"),
    "Asin": Formula(lambda b, x: _atan2(b, x, _other_leg(b, x)), "e"),
    "Acos": Formula(lambda b, x: _atan2(b, _other_leg(b, x), x), "e"),
    "Atan": Formula(_atan, "e"),
    "Atan2": Formula(_atan2, "ee"),
    "Sinh": Formula(lambda b, x: b.fmul(b.fsub(_exp(b, x), _exp_of_negative(b, x)), 0.5), "e"),
    "Cosh": Formula(lambda b, x: b.fmul(b.fadd(_exp(b, x), _exp_of_negative(b, x)), 0.5), "e"),
    "Tanh": Formula(_tanh, "e"),
    "Asinh": Formula(_asinh, "e"),
    "Acosh": Formula(lambda b, x: _log(b, b.fadd(x, b.fsqrt(b.ffma_weak(x, x, -1.0)))), "e"),
    "Atanh": Formula(lambda b, x: b.fmul(b.flog2(b.fdiv(b.fadd(x, 1.0), b.fsub(1.0, x))), math.log(2) / 2), "e"),
    "Exp": Formula(_exp, "e"),
    "Log": Formula(_log, "e"),
    "ModfStruct": Formula(_fraction, "e"),
    "Round": Formula(Builder.fround_even, "e"),
    "NMin": Formula(Builder.fmin, "ee", sees_nan=True),
    "NMax": Formula(Builder.fmax, "ee", sees_nan=True),
    "NClamp": Formula(partial(_clamp, "f"), "eee", sees_nan=True),
    "Step": Formula(lambda b, edge, x: b.bcsel(b.flt(x, edge), 0, b.const(1.0, bits=bits_of(x))), "ee", sees_nan=True),
    "SmoothStep": Formula(_smooth_step, "eee"),
    "Length": Formula(_length, "v"),
    "Distance": Formula(lambda b, x, y: _length(b, b.fsub(x, y)), "vv"),
    "Cross": Formula(_cross, "vv"),
    "Normalize": Formula(lambda b, x: b.fdiv(x, _length(b, x)), "v"),
    "FaceForward": Formula(_face_forward, "vvv"),
    "Reflect": Formula(_reflect, "vv"),
    "Refract": Formula(_refract, "vvs"),
    "Determinant": Formula(_determinant, "m"),
    "MatrixInverse": Formula(inverse, "m"),
    **{f"{letter}Clamp": Formula(partial(_clamp, stem), "eee", kind) for letter, stem, kind in _KINDS},
    **{f"{letter}Min3AMD": Formula(partial(_of_three, f"{stem}min"), "eee", kind) for letter, stem, kind in _KINDS},
    **{f"{letter}Max3AMD": Formula(partial(_of_three, f"{stem}max"), "eee", kind) for letter, stem, kind in _KINDS},
    **{f"{letter}Mid3AMD": Formula(partial(_median, stem), "eee", kind) for letter, stem, kind in _KINDS},
    "OpFwidth": Formula(partial(_width, ""), "e"),
    "OpFwidthFine": Formula(partial(_width, "_fine"), "e"),
    "OpFwidthCoarse": Formula(partial(_width, "_coarse"), "e"),
    "OpFOrdNotEqual": Formula(_ordered_unequal, "ee", sees_nan=True),
    "OpFUnordEqual": Formula(lambda b, x, y: b.inot(_ordered_unequal(b, x, y)), "ee", sees_nan=True),
    "OpFUnordLessThan": Formula(lambda b, x, y: b.inot(b.fge(x, y)), "ee", sees_nan=True),
    "OpFUnordGreaterThan": Formula(lambda b, x, y: b.inot(b.fge(y, x)), "ee", sees_nan=True),
    "OpFUnordLessThanEqual": Formula(lambda b, x, y: b.inot(b.flt(y, x)), "ee", sees_nan=True),
    "OpFUnordGreaterThanEqual": Formula(lambda b, x, y: b.inot(b.flt(x, y)), "ee", sees_nan=True),
    "OpVectorExtractDynamic": Formula(_component, "vi", ""),
    "OpVectorInsertDynamic": Formula(_with_component, "vsi", ""),
}

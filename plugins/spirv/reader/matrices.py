"""Matrices, which NIR knows only as columns."""

from __future__ import annotations

from collections.abc import Sequence

from nirkit import Builder
from nirkit.plugins.spirv.reader import formulas
from nirkit.plugins.spirv.reader.binary import Refusal
from nirkit.plugins.spirv.reader.formulas import expanded
from nirkit.plugins.spirv.reader.translator import Handler, Translator
from nirkit.plugins.spirv.reader.values import Operand, SpirvType, Value, bits_of, channels_of, width_of


def _columns(t: Translator, id: int) -> list[Operand]:
    value, type = t.typed(id)
    if type.kind != "matrix":
        raise Refusal(f"%{id} is no matrix")
    t.follow_float_controls(type.bits)
    return [t.operand(column, type.part()) for column in t.parts(value, type)]


def _matrix(type: SpirvType, columns: Sequence[Operand]) -> Value:
    if type.kind != "matrix" or (bits_of(columns[0]), width_of(columns[0])) != (type.bits, type.part().length):
        raise Refusal(f"the operands do not give {type}")
    return list(columns)


def _transposed(b: Builder, columns: Sequence[Operand]) -> list[Operand]:
    return [b.vec(*row) for row in zip(*map(channels_of, columns))]


def _product(t: Translator, columns: Sequence[Operand], vector: Operand) -> Operand:
    """Summed from the last column, which rounds as Mesa's reading does."""
    if len(columns) != width_of(vector):
        raise Refusal("the sizes of the operands do not agree")
    *others, last = zip(columns, channels_of(vector))
    total = t.b.fmul(*last)
    for column, factor in reversed(others):
        total = t.b.ffma_weak(column, factor, total)
    t.mark_origin(t.instruction.name)
    return total


def _times_matrix(t: Translator, type: SpirvType, left: int, right: int) -> Value:
    columns = _columns(t, left)
    return _matrix(type, [_product(t, columns, column) for column in _columns(t, right)])


def _times_scalar(t: Translator, type: SpirvType, matrix: int, scalar: int) -> Value:
    factor = t.scalar(scalar, "float")
    return _matrix(type, [t.b.fmul(column, factor) for column in _columns(t, matrix)])


def _outer_product(t: Translator, type: SpirvType, column: int, row: int) -> Value:
    t.follow_float_controls(type.bits)
    left = t.numeric(column)
    return _matrix(type, [t.b.fmul(left, factor) for factor in channels_of(t.numeric(row))])


def determinant(t: Translator, _: SpirvType, matrix: int) -> Value:
    return expanded("Determinant", t, *_columns(t, matrix))


def inverse(t: Translator, type: SpirvType, matrix: int) -> Value:
    columns = formulas.inverse(t.b, *_columns(t, matrix))
    t.mark_origin("MatrixInverse")
    return _matrix(type, columns)


HANDLERS: dict[str, Handler] = {
    "OpTranspose": lambda t, type, matrix: _matrix(type, _transposed(t.b, _columns(t, matrix))),
    "OpMatrixTimesScalar": _times_scalar,
    "OpMatrixTimesVector": lambda t, _, matrix, vector: _product(t, _columns(t, matrix), t.numeric(vector)),
    "OpVectorTimesMatrix": lambda t, _, vector, matrix: _product(
        t, _transposed(t.b, _columns(t, matrix)), t.numeric(vector)
    ),
    "OpMatrixTimesMatrix": _times_matrix,
    "OpOuterProduct": _outer_product,
}

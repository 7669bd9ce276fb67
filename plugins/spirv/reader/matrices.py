"""Matrices, which NIR knows only as columns."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from nirkit import Builder
from nirkit.plugins.spirv.reader.binary import Refusal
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


def _product(b: Builder, columns: Sequence[Operand], vector: Operand) -> Operand:
    """Summed from the last column, which rounds as Mesa's reading does."""
    if len(columns) != width_of(vector):
        raise Refusal("the sizes of the operands do not agree")
    *others, last = zip(columns, channels_of(vector))
    total = b.fmul(*last)
    for column, factor in reversed(others):
        total = b.ffma_weak(column, factor, total)
    return total


def _times_matrix(t: Translator, type: SpirvType, left: int, right: int) -> Value:
    columns = _columns(t, left)
    return _matrix(type, [_product(t.b, columns, column) for column in _columns(t, right)])


def _times_scalar(t: Translator, type: SpirvType, matrix: int, scalar: int) -> Value:
    factor = t.scalar(scalar, "float")
    return _matrix(type, [t.b.fmul(column, factor) for column in _columns(t, matrix)])


def _outer_product(t: Translator, type: SpirvType, column: int, row: int) -> Value:
    t.follow_float_controls(type.bits)
    left = t.numeric(column)
    return _matrix(type, [t.b.fmul(left, factor) for factor in channels_of(t.numeric(row))])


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
            terms: list[Operand] = [
                self._b.fmul(self._entries[columns[0]][row], self.cofactor(columns, rows, 0, position))
                for position, row in enumerate(rows)
            ]
            self._known[columns, rows] = reduce(self._b.fadd, terms)
        return self._known[columns, rows]

    def cofactor(self, columns: tuple[int, ...], rows: tuple[int, ...], column: int, row: int) -> Operand:
        minor = self.determinant(columns[:column] + columns[column + 1 :], rows[:row] + rows[row + 1 :])
        return self._b.fneg(minor) if (column + row) % 2 else minor


def determinant(t: Translator, _: SpirvType, matrix: int) -> Value:
    minors = _Minors(t.b, _columns(t, matrix))
    return minors.determinant(minors.all, minors.all)


def inverse(t: Translator, type: SpirvType, matrix: int) -> Value:
    minors = _Minors(t.b, _columns(t, matrix))
    every = minors.all
    scale = t.b.frcp(minors.determinant(every, every))
    adjugate = [t.b.vec(*(minors.cofactor(every, every, row, column) for row in every)) for column in every]
    return _matrix(type, [t.b.fmul(column, scale) for column in adjugate])


HANDLERS: dict[str, Handler] = {
    "OpTranspose": lambda t, type, matrix: _matrix(type, _transposed(t.b, _columns(t, matrix))),
    "OpMatrixTimesScalar": _times_scalar,
    "OpMatrixTimesVector": lambda t, _, matrix, vector: _product(t.b, _columns(t, matrix), t.numeric(vector)),
    "OpVectorTimesMatrix": lambda t, _, vector, matrix: _product(
        t.b, _transposed(t.b, _columns(t, matrix)), t.numeric(vector)
    ),
    "OpMatrixTimesMatrix": _times_matrix,
    "OpOuterProduct": _outer_product,
}

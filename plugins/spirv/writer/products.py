"""Finding the products of a matrix and a vector again, in the chains of multiply-adds that the reader made of them."""

from __future__ import annotations

from collections.abc import Sequence

from nirkit import Alu, AluFlag, Const, pattern_of
from nirkit.plugins.spirv.writer.assembly import Op, Shape
from nirkit.plugins.spirv.writer.composites import matrix_of
from nirkit.plugins.spirv.writer.emitter import Emitter, Scalar, traced

PRODUCTS = ("OpMatrixTimesVector", "OpVectorTimesMatrix", "OpMatrixTimesMatrix")


def product(e: Emitter, alu: Alu, origin: str) -> Op | None:
    columns, factors = _terms(alu, origin)
    if len(columns) < 2:
        return None
    vector, rows = e.gather(factors, "float"), [list(row) for row in zip(*columns)]
    if AluFlag.NO_REWRITE in alu.flags and alu.components > 1:
        is_turned = origin == "OpVectorTimesMatrix"
        made = _times(e, vector, _matrix(e, rows if is_turned else columns), is_turned=is_turned)
        made.origin = origin
        return made
    if _scatter(rows) < _scatter(columns):
        return _by_rows(e, vector, rows)
    return _by_columns(e, vector, columns)


def _terms(alu: Alu, origin: str) -> tuple[list[list[Scalar]], list[Scalar]]:
    """The columns and their factors. The rules have dropped a factor of 1, and a whole term whose factor is 0."""
    columns: list[list[Scalar]] = []
    factors: list[Scalar] = []
    rest: list[Scalar] = [(alu, channel) for channel in range(alu.components)]
    while rest:
        uses = rest[0][0].sources if _is_step(rest, origin) else []
        sources = [[traced(use.value, use.channels[at]) for _, at in rest] for use in uses]
        is_last = len(columns) == 3
        if not sources or len(set(sources[1])) > 1 or (is_last and len(sources) > 2):
            return [*columns, rest], [*factors, (Const(alu.bits, (pattern_of(1.0, alu.bits),)), 0)]
        columns.append(sources[0])
        factors.append(sources[1][0])
        rest = sources[2] if len(sources) > 2 else []
    return columns, factors


def _is_step(scalars: Sequence[Scalar], origin: str) -> bool:
    step = scalars[0][0]
    is_own = isinstance(step, Alu) and step.opcode in ("ffma_weak", "fmul") and origin in step.origins
    return is_own and all(value is step for value, _ in scalars)


def _scatter(vectors: Sequence[Sequence[Scalar]]) -> int:
    """A measure of the work that gathering them takes."""
    return sum(len({value for value, _ in vector if not value.constant}) - 1 for vector in vectors)


def _matrix(e: Emitter, columns: Sequence[Sequence[Scalar]]) -> Op:
    return matrix_of(e, [e.gather(column, "float") for column in columns])


def _times(e: Emitter, vector: Op, matrix: Op, *, is_turned: bool) -> Op:
    assert matrix.type
    if is_turned:
        shape = vector.shape._replace(components=matrix.type.length)
        return e.pure("OpVectorTimesMatrix", shape, vector, matrix, decorations=e.float_decorations)
    return e.pure("OpMatrixTimesVector", matrix.type.part(), matrix, vector, decorations=e.float_decorations)


def _by_columns(e: Emitter, vector: Op, columns: Sequence[Sequence[Scalar]]) -> Op | None:
    """Where only some rows are wanted, it takes fewer instructions to compute them all."""
    values, channels = [column[0][0] for column in columns], [channel for _, channel in columns[0]]
    are_alike = all(list(column) == [(value, at) for at in channels] for value, column in zip(values, columns))
    if are_alike and {value.components for value in values} in ({2}, {3}, {4}):
        matrix = matrix_of(e, [e.value(value, "float") for value in values])
        return e.pick(_times(e, vector, matrix, is_turned=False), channels)
    return _times(e, vector, _matrix(e, columns), is_turned=False) if len(channels) > 1 else None


def _by_rows(e: Emitter, vector: Op, rows: Sequence[Sequence[Scalar]]) -> Op:
    made = [e.gather(row, "float") for row in rows]
    if len(made) == 1:
        return e.pure("OpDot", Shape("float", vector.shape.bits), *made, vector, decorations=e.float_decorations)
    parts = [row.part_of for row in made if row.part_of]
    whole = parts[0][0] if len(parts) == len(made) and len({whole for whole, _ in parts}) == 1 else None
    if whole and whole.type and whole.type.name == "OpTypeMatrix":
        return e.pick(_times(e, vector, whole, is_turned=True), [at for _, at in parts])
    return _times(e, vector, matrix_of(e, made), is_turned=True)

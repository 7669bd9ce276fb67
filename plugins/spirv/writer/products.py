"""Finding the products of a matrix and a vector again, in the chains of multiply-adds that the reader made of them."""

from __future__ import annotations

from collections.abc import Sequence

from nirkit import Alu, AluFlag, Const, pattern_of
from nirkit.plugins.spirv.writer.assembly import Op, Shape
from nirkit.plugins.spirv.writer.composites import matrix_of
from nirkit.plugins.spirv.writer.emitter import Emitter, Scalar, traced

PRODUCTS = ("OpMatrixTimesVector", "OpVectorTimesMatrix", "OpMatrixTimesMatrix")
_MOST_COLUMNS = 4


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
    """The columns and their factors. The rules have dropped each factor of 1, and each term whose factor is 0."""
    one: Scalar = Const(alu.bits, (pattern_of(1.0, alu.bits),)), 0
    terms: list[tuple[list[Scalar], Scalar]] = []
    rest: list[Scalar] = [(alu, channel) for channel in range(alu.components)]
    while rest:
        step, has_room = rest[0][0], len(terms) < _MOST_COLUMNS - 1
        uses = step.sources if isinstance(step, Alu) and all(value is step for value, _ in rest) else []
        sources = [[traced(use.value, use.channels[at]) for _, at in rest] for use in uses]
        is_scaled = len(sources) > 1 and len(set(sources[1])) == 1
        is_own = isinstance(step, Alu) and origin in step.origins
        if step.opcode == "ffma_weak" and is_own and is_scaled and has_room:
            term, rest = (sources[0], sources[1][0]), sources[2]
        elif step.opcode == "fmul" and is_scaled:
            term, rest = (sources[0], sources[1][0]), []
        elif step.opcode == "fadd" and sources and has_room and all(value.is_load for value, _ in sources[0]):
            term, rest = (sources[0], one), sources[1]
        else:
            term, rest = (rest, one), []
        terms.append(term)
    return [column for column, _ in terms], [factor for _, factor in terms]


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

"""Making matrices, arrays and structs. NIR has only their parts, so this looks for the whole that those came from."""

from __future__ import annotations

from collections.abc import Sequence

from nirkit.plugins.spirv.writer.assembly import Op
from nirkit.plugins.spirv.writer.emitter import Emitter


def whole_of(parts: Sequence[Op]) -> Op | None:
    """The composite that has just these parts, in this order."""
    whole = parts[0].part_of and parts[0].part_of[0]
    if whole is None or whole.type is None or whole.type.length != len(parts):
        return None
    return whole if all(part.part_of == (whole, at) for at, part in enumerate(parts)) else None


def construct(e: Emitter, type: Op, parts: Sequence[Op]) -> Op:
    whole = whole_of(parts)
    if whole and whole.type is type:
        return whole
    if whole and whole.type and whole.type.name == type.name and e.assembly.version >= "1.4":  # of another layout
        copy = e.pure("OpCopyLogical", type, whole)
        copy.part_of = whole.part_of
        return copy
    if type.name == "OpTypeMatrix":
        for recognize in (_transposed, _product, _scaled):
            if made := recognize(e, type, parts):
                return made
    return e.pure("OpCompositeConstruct", type, *parts)


def matrix_of(e: Emitter, columns: Sequence[Op]) -> Op:
    assert columns[0].type
    return construct(e, e.types.plain("OpTypeMatrix", columns[0].type, len(columns)), columns)


def _components(vector: Op) -> list[tuple[Op, int] | None]:
    """The source of each component, if a vector is put together from the components of others."""
    if vector.name == "OpCompositeConstruct":
        return [part.part_of if part.name == "OpCompositeExtract" else None for part in vector.values]
    if vector.name != "OpVectorShuffle":
        return [None]
    choices = [(source, at) for source in vector.values for at in range(source.shape.components)]
    return [choices[pick] for pick in vector.operands if isinstance(pick, int)]


def _transposed(e: Emitter, type: Op, columns: Sequence[Op]) -> Op | None:
    rows = [found[0] for found in _components(columns[0]) if found]
    if len(rows) != type.part().length or any(row.shape.components != len(columns) for row in rows):
        return None
    if len(set(rows)) < len(rows):
        return None
    if any(_components(column) != [(row, at) for row in rows] for at, column in enumerate(columns)):
        return None
    return e.pure("OpTranspose", type, matrix_of(e, rows))


def _are_alike(columns: Sequence[Op], name: str, position: int) -> bool:
    """Whether they are one kind of instruction, with one and the same operand at this position."""
    first = columns[0]
    return all(
        (column.name, column.decorations) == (name, first.decorations)
        and column.operands[position] is first.operands[position]
        for column in columns
    )


def _product(e: Emitter, type: Op, columns: Sequence[Op]) -> Op | None:
    if any(column.origin not in ("", "OpMatrixTimesMatrix") for column in columns):
        return None
    if _are_alike(columns, "OpMatrixTimesVector", 0):
        left, right = columns[0].values[0], [column.values[1] for column in columns]
    elif _are_alike(columns, "OpVectorTimesMatrix", 1):
        right = [column.values[0] for column in columns]
        turned = e.types.plain("OpTypeMatrix", type.part(), right[0].shape.components)
        left = e.pure("OpTranspose", turned, columns[0].values[1])
    else:
        return None
    return e.pure("OpMatrixTimesMatrix", type, left, matrix_of(e, right), decorations=columns[0].decorations)


def _scaled(e: Emitter, type: Op, columns: Sequence[Op]) -> Op | None:
    decorations = columns[0].decorations
    if _are_alike(columns, "OpVectorTimesScalar", 1):
        matrix = matrix_of(e, [column.values[0] for column in columns])
        return e.pure("OpMatrixTimesScalar", type, matrix, columns[0].values[1], decorations=decorations)
    if _are_alike(columns, "OpVectorTimesScalar", 0):
        row = whole_of([column.values[1] for column in columns])
        if row and row.shape.components:
            return e.pure("OpOuterProduct", type, columns[0].values[0], row, decorations=decorations)
    return None

"""The numbers that follow from a choice of specialization constants."""

from collections.abc import Mapping

from nirkit.core.ops.evaluate import evaluate
from nirkit.core.ops.operations import portable_operations
from nirkit.core.values.specialization import SpecValue


def specialized(value: SpecValue, chosen: Mapping[int, int]) -> int:
    """The bits of a value. `chosen` has those of constants by id, and any other has its default.

    Raises ValueError for an operation that is unknown or has no result.
    """
    if not value.opcode:
        number = value.number if value.spec_id is None else chosen.get(value.spec_id, value.number)
        return number % (1 << value.bits)
    op = portable_operations().alu.get(value.opcode)
    if op is None or not op.per_component or len(op.inputs) != len(value.operands):
        raise ValueError(f"'{value.opcode}' is no operation on {len(value.operands)} scalars")
    unsized = [operand.bits for expected, operand in zip(op.inputs, value.operands) if not expected.bits]
    sources = [[specialized(operand, chosen)] for operand in value.operands]
    result = evaluate(op, unsized[0] if unsized else 32, sources, 1)
    if result is None:
        raise ValueError(f"{value} has no value")
    return result[0]

"""An opcode's meaning at one size and under one shader's float controls, as formulas."""

from __future__ import annotations

import inspect
from functools import cache
from typing import Any, NamedTuple

from nirkit.core.diagnostics import Diagnostic, NirError, describe_raise
from nirkit.core.ops.alu import AluOp, AluType, Fold
from nirkit.core.ops.float_controls import PLAIN, FloatControls
from nirkit.core.ops.formula import ROUNDED, Formula, as_formula, bounds_of, flushed, select, truth


class Definition(NamedTuple):
    values: tuple[Formula, ...]  # one, or one for each component of a result of fixed width
    undefined: Formula | None
    still_folds: bool = False  # to the `values` where it is undefined, and not to 0


def exists_at(op: AluOp, bits: int) -> bool:
    return bits in op.bit_sizes or all(operand.bits for operand in (op.output, *op.inputs))


def leading_arguments(op: AluOp, bits: int) -> tuple[int, ...]:
    """The bit size, for a fold whose first parameter is named `bits`."""
    return (bits if op.bit_sizes else op.inputs[0].bits,) if _takes_bits(op.fold) else ()


@cache
def _takes_bits(fold: Fold) -> bool:
    try:  # the signature of a built-in function is slow to read
        return not inspect.isbuiltin(fold) and next(iter(inspect.signature(fold).parameters), None) == "bits"
    except ValueError:  # a built-in type may publish none
        return False


@cache
def definition_of(op: AluOp, bits: int, controls: FloatControls = PLAIN) -> Definition | None:
    """None for an opcode that has only a `fold`, or does not exist at this size."""
    if op.meaning is None or op.meaning is not op.fold or not exists_at(op, bits):
        return None
    try:
        definition = _record(op, op.meaning, bits)
    except Exception as exception:
        message = f"the meaning of the opcode '{op.name}' {describe_raise(exception, op.meaning)}"
        raise NirError(Diagnostic(message, code="plugin", file="plugins")) from exception
    return definition if controls == PLAIN else _under(controls, op, definition)


def _record(op: AluOp, meaning: Fold, bits: int) -> Definition:
    arguments: list[Any] = []
    for position, operand in enumerate(op.inputs):
        inputs = tuple(_input(operand, bits, (position, at)) for at in range(operand.components or 1))
        arguments.append(inputs if len(inputs) > 1 else inputs[0])
    result, undefined, still_folds = meaning(*leading_arguments(op, bits), *arguments), None, False
    if isinstance(result, Formula) and result.kind == "undefined_if":
        (result, still_folds), undefined = result.detail, result.arguments[0]
    values = tuple(result) if op.output.components > 1 else (result,)
    if len(values) != (op.output.components or 1):
        raise ValueError(f"expected {op.output.components} components, found {len(values)}")
    return Definition(tuple(_output(op.output, bits, value) for value in values), undefined, still_folds)


def _input(operand: AluType, bits: int, place: tuple[int, int]) -> Formula:
    bits = operand.bits or bits
    if operand.base == "float":
        return Formula("input", (), place, float_bits=bits)
    value = Formula("input", (), place, bounds=bounds_of(bits, operand.base == "int"))
    return truth(value) if operand.base == "bool" else value


def _output(operand: AluType, bits: int, value: object) -> Formula:
    bits = operand.bits or bits
    if operand.base == "bool":
        return truth(value) if bits == 1 else as_formula(select(truth(value), -1, 0))
    formula = as_formula(value, bits if operand.base == "float" else 0)
    if formula.float_bits and operand.base != "float":
        raise TypeError(f"the result is a float, but the output is {operand}")
    return formula


def _under(controls: FloatControls, op: AluOp, definition: Definition) -> Definition:
    def flush(formula: Formula) -> Formula:
        return flushed(formula, formula.float_bits) if formula.float_bits in controls.flush_denormals else formula

    @cache
    def rebuild(old: Formula) -> Formula:
        arguments, bounds = tuple(map(rebuild, old.arguments)), (old.low, old.high)
        new = Formula(old.kind, arguments, old.detail, float_bits=old.float_bits, bounds=bounds)
        follows_mode = old.kind in ROUNDED and old.detail is None
        if follows_mode and old.float_bits in controls.round_toward_zero and _can_round_toward_zero(op, old):
            new.detail = "zero"
        return flush(new) if follows_mode or old.kind in ("input", "float_from_bits") else new

    values = tuple(flush(rebuild(value)) for value in definition.values)
    undefined = None if definition.undefined is None else rebuild(definition.undefined)
    return definition._replace(values=values, undefined=undefined)


def _can_round_toward_zero(op: AluOp, step: Formula) -> bool:
    """Above 16 bits, Mesa's folder does so only for plain sums and products, and for narrowing a float."""
    from_floats = bool(step.arguments[0].float_bits)
    return step.float_bits == 16 or (from_floats and not op.approximate and step.kind not in ("divide", "square_root"))

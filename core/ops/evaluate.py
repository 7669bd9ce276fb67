"""Running an opcode's semantics on raw bit patterns.

Every value here is an unsigned integer that fits its operand's size. `bits` is the size that the unsized operands
share, and is ignored if there are none. A result that Mesa leaves undefined is 0.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from nirkit.core.diagnostics import Diagnostic, NirError, describe_raise
from nirkit.core.ops.alu import AluOp, AluType
from nirkit.core.ops.compile import compile_condition, compile_result
from nirkit.core.ops.definition import definition_of, exists_at, leading_arguments
from nirkit.core.ops.float_controls import PLAIN, FloatControls
from nirkit.core.ops.formula import flushed
from nirkit.core.ops.machine_math import FLOAT_DECODERS, FLOAT_ENCODERS, mask, rounded_toward

ScalarFunction = Callable[..., int]
VectorFunction = Callable[..., tuple[int, ...]]
Sources = Sequence[Sequence[int]]


def evaluate(
    op: AluOp, bits: int, sources: Sources, components: int = 1, controls: FloatControls = PLAIN
) -> tuple[int, ...] | None:
    """The result for these already swizzled sources, or None if `op` has no semantics at this size.

    `components` matters only to opcodes such as `fdot3_replicated`, whose sources do not tell the result's width.
    """
    function = vector_function(op, bits, components, controls)
    return None if function is None else function(*sources)


def is_undefined(op: AluOp, bits: int, sources: Sources, controls: FloatControls = PLAIN) -> bool:
    """Whether Mesa leaves any component of this result undefined."""
    test = _undefined_test(op, bits, controls)
    return test is not None and any(test(*arguments) for arguments in _calls(op, sources, 1))


def scalar_function(op: AluOp, bits: int, controls: FloatControls = PLAIN) -> ScalarFunction | None:
    """A function from one component of each source to one of the result.

    None if `op` has no semantics at this size or does not work per component.
    """
    return _function(op, bits, controls) if op.per_component else None


@cache
def vector_function(
    op: AluOp, bits: int, components: int = 1, controls: FloatControls = PLAIN
) -> VectorFunction | None:
    """A function from whole sources, one argument each, to the whole result. It is `evaluate`, prepared once."""
    function = _function(op, bits, controls)
    if function is None:
        return None
    if op.per_component:
        return lambda *sources: tuple(map(function, *sources))
    if op.output.components > 1:
        return lambda *sources: function(*_calls(op, sources, 1)[0])
    return lambda *sources: tuple([function(*arguments) for arguments in _calls(op, sources, components)])


def _calls(op: AluOp, sources: Sources, components: int) -> list[list[Any]]:
    """The arguments of each call of the opcode's function that one instruction needs."""
    widths = (len(source) for operand, source in zip(op.inputs, sources) if not operand.components)
    return [
        [xs if kind.components > 1 else xs[0 if kind.components else at] for kind, xs in zip(op.inputs, sources)]
        for at in range(1 if op.output.components else next(widths, components))
    ]


@cache
def _function(op: AluOp, bits: int, controls: FloatControls) -> Callable[..., Any] | None:
    if definition := definition_of(op, bits, controls):
        return compile_result(op, bits, definition)
    fold = _fold_on_patterns(op, bits, controls)
    if fold is None:
        return None
    encode = _encoder(op.output, bits, controls)
    if op.output.components > 1:
        return lambda *patterns: tuple(map(encode, fold(*patterns) or [None] * op.output.components))
    return lambda *patterns: encode(fold(*patterns))


@cache
def _undefined_test(op: AluOp, bits: int, controls: FloatControls) -> Callable[..., Any] | None:
    if definition := definition_of(op, bits, controls):
        return None if definition.undefined is None else compile_condition(op, definition.undefined)
    fold = _fold_on_patterns(op, bits, controls) if op.undefined else None
    return None if fold is None else lambda *patterns: fold(*patterns) is None


def _fold_on_patterns(op: AluOp, bits: int, controls: FloatControls) -> Callable[..., Any] | None:
    fold = op.fold
    if fold is None or not exists_at(op, bits):
        return None
    leading, decoders = leading_arguments(op, bits), [_decoder(operand, bits, controls) for operand in op.inputs]

    def run(*patterns: Any) -> Any:
        try:
            return fold(*leading, *map(operator.call, decoders, patterns))
        except Exception as exception:  # the plugin's fault, whichever pass or command met it
            given = tuple(map(operator.call, decoders, patterns))
            message = f"the fold of the opcode '{op.name}', given {given}, {describe_raise(exception, fold)}"
            raise NirError(Diagnostic(message, code="plugin", file="plugins")) from exception

    return run


def _decoder(operand: AluType, bits: int, controls: FloatControls) -> Callable[[Any], Any]:
    bits = operand.bits or bits
    if operand.components > 1:
        decode = _decoder(operand.vec(1), bits, controls)
        return lambda patterns: tuple(map(decode, patterns))
    if operand.base == "float":
        decode = FLOAT_DECODERS[bits]
        return (lambda pattern: flushed(decode(pattern), bits)) if bits in controls.flush_denormals else decode
    if operand.base == "int":
        sign = 1 << bits - 1
        return lambda pattern: (pattern ^ sign) - sign
    return bool if operand.base == "bool" else int


def _encoder(operand: AluType, bits: int, controls: FloatControls) -> Callable[[Any], int]:
    bits = operand.bits or bits
    ones = mask(bits)
    if operand.base != "float":
        return (lambda value: ones if value else 0) if operand.base == "bool" else lambda value: (value or 0) & ones
    encode = FLOAT_ENCODERS[bits]

    rounds_toward_zero = bits == 16 and bits in controls.round_toward_zero  # a fold is taken to be approximate

    def encode_in_mode(value: float | None) -> int:
        value = rounded_toward(0.0 if value is None else value, bits, "zero" if rounds_toward_zero else "even")
        return encode(flushed(value, bits) if bits in controls.flush_denormals else value)

    return encode_in_mode if controls.alters(bits) else lambda value: 0 if value is None else encode(value)

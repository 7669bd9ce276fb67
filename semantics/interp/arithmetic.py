"""ALU operations, plainly or so that a run shows how much freedom the shader leaves to a compiler.

A lenient run marks a result that could be anything, and all that is computed from it. It can also nudge a result that
may be rounded another way by a few units in the last place: how far an output then strays over several runs is how far
a correct rewrite may move it. What the other shader computed in just the same way is not nudged.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from functools import cache

from nirkit.core.numbers import as_float, pattern_of
from nirkit.core.ops.evaluate import scalar_function, vector_function
from nirkit.core.ops.machine_math import SMALLEST_NORMAL, mask
from nirkit.core.ops.operations import portable_operations
from nirkit.core.values.alu_flags import AluFlag
from nirkit.semantics.interp.machine import Machine, Registers, Run
from nirkit.semantics.kernel.ops import EITHER, Op, Operation
from nirkit.semantics.kernel.values import Excused, Undefined, any_undefined, marked_as
from nirkit.semantics.refinement import (
    is_undefined_on,
    may_round_otherwise,
    may_stay_wide,
    undefined_float,
    undefined_when,
)

Function = Callable[..., int]

_ABSORBING: dict[object, int] = {operator.and_: 0, operator.mul: 0, operator.or_: -1}  # such an integer decides
_PACK_HALVES = ("pack_half_2x16", "pack_half_2x16_split")  # which way these round is open
_INFINITY = {bits: pattern_of(math.inf, bits) for bits in (16, 32, 64)}  # all the bits of the exponent
_NUDGES = (-3, -2, -1, 1, 2, 3)
_PRODUCTS = (operator.mul, operator.truediv)


@cache
def function_of(operation: Operation) -> Function:
    """From all the components of its sources to the one of its result."""
    op, bits, controls, _, channel = operation
    if op.is_boolean_select:  # hands on the very object that it gets, so that a mark is kept
        return lambda condition, yes, no: yes if condition else no
    if scalar := scalar_function(op, bits, controls):
        return scalar
    whole = vector_function(op, bits, 1, controls)
    assert whole
    return lambda *patterns: whole(*operation.sources(patterns))[channel]


def compile_alu(op: Op) -> Run:
    number, compute, arguments = op.number, function_of(op.detail), [arg.number for arg in op.args]
    if len(arguments) == 2:
        a, b = arguments

        def binary(r: Registers) -> None:
            r[number] = compute(r[a], r[b])

        return binary

    def run(r: Registers) -> None:
        r[number] = compute(*[r[argument] for argument in arguments])

    return run


def compile_lenient(op: Op) -> Run:
    number, compute, arguments = op.number, lenient_function(op.detail), [arg.number for arg in op.args]

    def run(r: Registers) -> None:
        r[number] = compute(r[-1].machine, *[r[argument] for argument in arguments])

    return run


@cache
def lenient_function(operation: Operation) -> Function:
    """As `function_of`, with the machine first."""
    op, bits, controls, flags, _ = operation
    compute, size, gives_float = function_of(operation), op.output.bits or bits, op.output.base == "float"
    kinds = [kind for kind in op.inputs for _ in range(kind.components or 1)]
    floats = {at: kind.bits or bits for at, kind in enumerate([*kinds, op.output]) if kind.base == "float"}
    tests = [(at, undefined_float(op, bits, each, flags, controls)) for at, each in floats.items()]
    on_floats = [(at, function) for at, test in tests if test and (function := scalar_function(test, 32))]
    exponents = [(at, _INFINITY[each]) for at, each in floats.items()]
    is_partial, strays = bool(op.undefined or undefined_when(op)), may_round_otherwise(op, bits, flags)
    truncates = _toward_zero() if op.name in _PACK_HALVES else None
    decisive = _ABSORBING[op.meaning] & mask(size) if op.meaning in _ABSORBING and not floats else None

    def lenient(machine: Machine, *patterns: int) -> int:
        result = compute(*patterns)
        if op.is_boolean_select:
            return marked_as(result, patterns[:1]) if isinstance(patterns[0], Undefined) else result
        if any_undefined(patterns):
            is_decided = any(each == decisive and not isinstance(each, Undefined) for each in patterns)
            return result if is_decided else marked_as(result, patterns)
        numbers = (*patterns, result)
        if _has_extreme(numbers, exponents):
            if strays and gives_float and _leaves_range(operation, floats, numbers):
                return Excused(result)
            if any(test(numbers[at]) for at, test in on_floats):
                return Undefined(result)
        if is_partial and is_undefined_on(op, bits, operation.sources(patterns), controls):
            return Undefined(result)
        if not machine.options.nudges:
            if strays:
                machine.rounded.add((op, *sorted(patterns)))
            return result
        if truncates and _flips(machine):
            return truncates(*patterns)
        if op is EITHER:
            return patterns[_flips(machine)]
        if strays and (op, *sorted(patterns)) not in machine.options.kept:
            # Nudging the sources too stands for the rounding inside an operation that cancels.
            sources = [nudged(machine, each, floats[at]) if at in floats else each for at, each in enumerate(patterns)]
            result = nudged(machine, compute(*sources), size) if gives_float else compute(*sources)
        return _other_sign(machine, result, size, flags) if gives_float else result

    return lenient


def _has_extreme(patterns: tuple[int, ...], exponents: list[tuple[int, int]]) -> bool:
    """Whether one of the floats is a zero, a denormal, an infinity or a NaN. Each comes with its exponent's mask."""
    for at, ones in exponents:  # noqa: SIM110, as this runs for every operation
        if patterns[at] & ones in (0, ones):
            return True
    return False


def _toward_zero() -> Function:
    return function_of(Operation(portable_operations().alu["pack_half_2x16_rtz_split"], 32))


def _leaves_range(operation: Operation, floats: dict[int, int], patterns: tuple[int, ...]) -> bool:
    """Whether it overflows or underflows, as it might not if it were regrouped."""
    *operands, result = (abs(as_float(patterns[at], bits)) for at, bits in floats.items())
    if result == math.inf:
        return AluFlag.PRESERVE_INF not in operation.flags and all(0 < each < math.inf for each in operands)
    may_underflow = operation.op.meaning in _PRODUCTS or (bool(operands) and may_stay_wide(operation.op))
    is_nonzero = may_underflow and all(0 < each < math.inf for each in operands)
    return is_nonzero and result < SMALLEST_NORMAL[floats[len(patterns) - 1]]


def _flips(machine: Machine) -> bool:
    return (machine.random.random() < 0.5) == bool(machine.options.nudges % 2)


def nudged(machine: Machine, pattern: int, bits: int, unit: int = 1) -> int:
    """A finite float stays finite and keeps its sign. Zero stays zero."""
    distance = machine.random.choice(_NUDGES) * (unit if machine.options.nudges % 2 else -unit)
    magnitude, infinity = pattern & mask(bits - 1), _INFINITY[bits]
    may_move = 0 < magnitude < infinity and 0 <= magnitude + distance < infinity
    return pattern + distance if may_move else pattern


def _other_sign(machine: Machine, pattern: int, bits: int, flags: frozenset[str]) -> int:
    """No instruction promises which NaN it gives, and only some promise the sign of a zero."""
    magnitude, flips = pattern & mask(bits - 1), _flips(machine)
    is_open = magnitude > _INFINITY[bits] or (magnitude == 0 and AluFlag.PRESERVE_SIGNED_ZERO not in flags)
    return pattern ^ 1 << bits - 1 if is_open and flips else pattern

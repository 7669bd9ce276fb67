"""What the active invocations of a subgroup compute together."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import partial, reduce
from itertools import accumulate, groupby

from nirkit.core.numbers import pattern_of
from nirkit.semantics.interp.arithmetic import Function, function_of, lenient_function
from nirkit.semantics.interp.machine import QUAD, Machine, Registers
from nirkit.semantics.kernel.ops import Lanes, Op, Operation
from nirkit.semantics.kernel.values import Undefined, marked_as

_IDENTITIES = {"imul": 1, "fmul": 1.0, "iand": -1, "umin": -1, "fmin": math.inf, "fmax": -math.inf}


def _identity(operation: Operation) -> int:
    sign = 1 << operation.bits - 1
    return pattern_of({"imin": sign - 1, "imax": sign, **_IDENTITIES}.get(operation.op.name, 0), operation.bits)


def run_together(machine: Machine, op: Op, active: Mapping[int, Registers]) -> None:
    """`active` has the registers of each lane, in order."""
    detail: Lanes = op.detail
    values = {lane: r[op.args[0].number] for lane, r in active.items()}
    if detail.kind == "uniform":  # a helper's value may be anything
        kept = (value for lane, value in values.items() if not active[lane][-1].is_helper)
        results = dict.fromkeys(values, int(len({each for each in kept if not isinstance(each, Undefined)}) <= 1))
    elif detail.kind == "shuffle":
        results = {lane: _shuffled(machine, op, values, r[op.args[1].number]) for lane, r in active.items()}
    else:
        assert detail.operation
        is_lenient = machine.options.is_lenient
        combine = partial(lenient_function(detail.operation), machine) if is_lenient else function_of(detail.operation)
        if detail.kind == "derivative":
            results = {lane: _derivative(machine, op, values, lane, combine) for lane in values}
        else:
            results = _combined(detail, values, combine)
    for lane, r in active.items():
        r[op.number] = results[lane]


def _shuffled(machine: Machine, op: Op, values: Mapping[int, int], lane: int) -> int:
    value = values[lane] if lane in values else machine.undefined(op.bits)
    return marked_as(value, [lane]) if isinstance(lane, Undefined) else value


def _derivative(machine: Machine, op: Op, values: Mapping[int, int], lane: int, subtract: Function) -> int:
    if len(machine.invocations) == 1:  # its neighbours are taken to do just as it does
        return marked_as(0, [values[lane]]) if isinstance(values[lane], Undefined) else 0
    first = lane - lane % QUAD if op.detail.is_coarse else lane & ~op.detail.size
    if first not in values or first + op.detail.size not in values:
        return Undefined(pattern_of(1.5, op.bits))
    return subtract(values[first + op.detail.size], values[first])


def _combined(detail: Lanes, values: Mapping[int, int], combine: Function) -> dict[int, int]:
    assert detail.operation
    results: dict[int, int] = {}
    for _, group in groupby(values, lambda lane: lane // detail.size if detail.size else 0):
        lanes = list(group)
        own = [values[lane] for lane in lanes]
        if detail.kind == "reduce":
            results |= dict.fromkeys(lanes, reduce(combine, own))
        else:
            first = [_identity(detail.operation)] if detail.kind == "exclusive" else []
            results |= zip(lanes, [*first, *accumulate(own, combine)])
    return results

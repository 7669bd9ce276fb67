"""What a dump leaves out about functions: which of several with one name a call means, and their parameters."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from nirkit.core.ir.function import Function, Parameter
from nirkit.core.ir.instructions import Call, Deref
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.types import Type


def link_calls(calls: list[tuple[Call, str]], functions: list[Function], unsized: Collection[Function]) -> list[Call]:
    """Give each call its callee, and return the calls for which that took a guess."""
    by_name: dict[str, list[Function]] = {}
    for function in functions:
        by_name.setdefault(function.name, []).append(function)
    pointees = {function: _pointees(function) for group in by_name.values() if len(group) > 1 for function in group}
    guessed, called = [], set()
    for call, name in calls:
        candidates = by_name.get(name, [])
        if len(candidates) > 1:
            scores = {f: _fit(call, f, pointees[f], sized=f not in unsized) for f in candidates}
            candidates = [function for function in candidates if scores[function] == max(scores.values())]
        if len(candidates) > 1:
            guessed.append(call)
            # Mesa prints only functions that something calls, so one without a caller yet is the likeliest.
            candidates = [function for function in candidates if function not in called] or candidates
        call.callee = candidates[0] if candidates else None
        called.add(call.callee)
    return guessed


def _parameter_loads(function: Function) -> list[tuple[int, IntrinsicCall]]:
    loads = [instr for instr in function.instructions_of(IntrinsicCall) if instr.opcode == "load_param"]
    return [(load.number("param_idx"), load) for load in loads]


def _pointees(function: Function) -> dict[int, Type]:
    """The type that the body casts each parameter to."""
    loads = _parameter_loads(function)
    return {index: use.user.type for index, load in loads for use in load.uses if isinstance(use.user, Deref)}


def _fit(call: Call, callee: Function, pointees: dict[int, Type], *, sized: bool) -> tuple[bool, bool, bool, int]:
    values = [use.value for use in call.arguments]
    sizes = not sized or [(v.bits, v.components) for v in values] == [p[:2] for p in callee.parameters]
    clashes = sum(
        isinstance(value, Deref) and index in pointees and value.type != pointees[index]
        for index, value in enumerate(values)
    )
    return len(values) == len(callee.parameters), sizes, callee is not call.function, -clashes


def infer_parameters(functions: Sequence[Function], calls: list[Call]) -> None:
    """Fill in parameters that were not declared, or only counted, from the calls and the loads."""
    sizes: dict[Function, dict[int, Parameter]] = {function: {} for function in functions}
    for call in reversed(calls):
        if call.callee in sizes:
            arguments = [Parameter(use.value.bits, use.value.components) for use in call.arguments]
            sizes[call.callee] |= dict(enumerate(arguments))
    for function, known in sizes.items():
        known |= {index: Parameter(load.bits, load.components) for index, load in _parameter_loads(function)}
        is_declared = function.line != function.body_lines[0]
        count = len(function.parameters) if is_declared else min(max(known, default=-1) + 1, len(known) + 256)
        function.parameters = [known.get(index, Parameter()) for index in range(count)]

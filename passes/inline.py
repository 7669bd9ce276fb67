"""Replace calls by the bodies of their callees."""

from __future__ import annotations

from collections import Counter
from graphlib import CycleError, TopologicalSorter

from nirkit import (
    Call,
    Cloner,
    Cursor,
    Deref,
    Function,
    Instr,
    IntrinsicCall,
    NirError,
    Shader,
    current_limits,
    over_limit,
    shader_pass,
)
from nirkit.passes.lower_initializers import lower_local_initializers
from nirkit.passes.lower_returns import lower_returns


@shader_pass("inline")
def inline(shader: Shader) -> None:
    """Inline every direct call to a function that has a body, and drop the callees unless they are exported.

        call twice %p          =>    %v = @load_deref (%p)
                                     ...

    Returns and the initializers of callees' locals are lowered first, so a local starts afresh on each call.
    Recursion is an error. A `noinline` mark is ignored, as Mesa does unless the driver supports calls.
    """
    graph = {function: [callee for _, callee in _inlinable_calls(function)] for function in shader.defined_functions()}
    order = _callees_first(shader, graph)
    callees = {callee for called in graph.values() for callee in called}
    for function in order:
        lower_returns(function)
        if function in callees:
            lower_local_initializers(function)
    if not callees:
        return
    needed = {function for function in order if function not in callees or _is_used_otherwise(function)}
    for function in order:
        needed |= {call.callee for call in function.instructions_of(Call) if call.callee and not call.is_direct}
        if function.preamble:
            needed.add(function.preamble)
    _check_growth(shader, order, needed)
    instances = Counter(needed)  # how many times each body will be there in the end
    for function in reversed(order):
        for callee in graph[function]:
            instances[callee] += instances[function]
    # Working from the top down copies each instruction once, however deep the calls go.
    for function in order:
        pending = _inlinable_calls(function)[::-1] if function in needed else []
        while pending:
            call, callee = pending.pop()
            pending += reversed(_inline_call(call, callee, is_only_use=instances[callee] == 1))
    shader.remove_functions(callees - needed)


def _is_used_otherwise(function: Function) -> bool:
    return "exported" in function.attributes or "entrypoint" in function.attributes


def _inlinable(instr: Instr) -> Function | None:
    callee = instr.callee if isinstance(instr, Call) and instr.is_direct else None
    return callee if callee and callee.has_body else None


def _inlinable_calls(function: Function) -> list[tuple[Instr, Function]]:
    return [(call, callee) for call in function.instructions_of(Call) if (callee := _inlinable(call))]


def _callees_first(shader: Shader, graph: dict[Function, list[Function]]) -> list[Function]:
    try:
        return list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        cycle: list[Function] = error.args[1][::-1]
        call = next(call for call, callee in _inlinable_calls(cycle[0]) if callee is cycle[1])
        message = f"recursion cannot be inlined: {' -> '.join(function.name for function in cycle)}"
        raise NirError(shader.source.diagnostic(message, shader.span(call))) from None


def _check_growth(shader: Shader, callees_first: list[Function], needed: set[Function]) -> None:
    """Sizes can double with each level of calls, so they are worked out before anything is copied."""
    limits = current_limits()
    sizes: dict[Function, int] = {}
    depths: dict[Function, int] = {}
    total = 0
    for function in callees_first:
        calls = _inlinable_calls(function)
        added = min(sum(sizes[callee] for _, callee in calls), limits.instructions + 1)
        sizes[function] = len(function.body.instructions()) + len(function.blocks()) - 1 + added
        nesting = function.body.depths()
        depths[function] = max([*nesting.values(), *(nesting[call.block] + depths[callee] for call, callee in calls)])
        total += added if function in needed else 0
        if total > limits.instructions:
            message = over_limit("inlining would produce more than {} instructions", "instructions")
        elif depths[function] > limits.nesting:
            message = over_limit("inlining would nest control flow more than {} deep", "nesting")
        else:
            continue
        raise NirError(shader.source.diagnostic(message, shader.span(function), code="limit"))


def _inline_call(call: Instr, callee: Function, *, is_only_use: bool) -> list[tuple[Instr, Function]]:
    """Returns the calls that came along with the callee's body."""
    caller = call.function
    cloner = Cloner(caller)
    caller.locals += callee.locals if is_only_use else cloner.copy_variables(callee.locals)
    loads = [load for load in callee.instructions_of(IntrinsicCall) if load.opcode == "load_param"]
    cloner.values |= {load: call.sources[load.number("param_idx")].value for load in loads}
    casts = [(use.user, cloner.values[load]) for load in loads for use in load.uses if isinstance(use.user, Deref)]
    fragment = cloner.take_body(callee.body) if is_only_use else cloner.copy_body(callee.body)
    for cast, argument in casts:
        _correct_modes(cloner.values.get(cast, cast), argument)
    copies = fragment.body.instructions()
    fragment.insert(Cursor.before(call))
    call.remove()
    for register in copies:
        if register.opcode == "decl_reg":  # Mesa wants these at the very start
            Cursor.start_of(caller.body).move_here(register)
    return [(copy, inner) for copy in copies if (inner := _inlinable(copy))]


def _correct_modes(cast: Instr, argument: Instr) -> None:
    """A callee takes any pointer to be `function_temp`, or one of several modes. The argument knows better."""
    if not (isinstance(cast, Deref) and isinstance(argument, Deref) and cast.parent is argument):
        return
    if cast.modes != ("function_temp",) and not set(argument.modes) < set(cast.modes):
        return
    assumed, pending = cast.modes, [cast] if cast.modes != argument.modes else []
    while pending:
        deref = pending.pop()
        deref.modes = argument.modes
        users = [use.user for use in deref.uses]
        pending += [
            user for user in users if isinstance(user, Deref) and user.parent is deref and user.modes == assumed
        ]

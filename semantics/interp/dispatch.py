"""Running all the invocations of a case.

Workgroups run one after another. Within one, each invocation runs until it must wait for others, in order of index.
"""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

from nirkit.core.diagnostics import NirError
from nirkit.core.ir.control import Loop, Node
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.variable import Variable
from nirkit.core.limits import current_limits, over_limit
from nirkit.core.pipeline.options import UsageError
from nirkit.core.values.words import Mode, Scope
from nirkit.semantics.interp.case import Case, Triple
from nirkit.semantics.interp.environment import Environment
from nirkit.semantics.interp.machine import Frame, Invocation, Machine
from nirkit.semantics.interp.memory import Memory, Structs, initializer_origin, members_of
from nirkit.semantics.interp.pointers import Pointer
from nirkit.semantics.interp.program import Execution, Program, StepLimit, Wait
from nirkit.semantics.interp.stage import Halt
from nirkit.semantics.interp.subgroups import COLLECTIVES
from nirkit.semantics.interp.trace import Tracer
from nirkit.semantics.interp.values import TooMuchWork, Trap, Undefined, Value


def run_case(
    program: Program,
    case: Case,
    environment: Environment | None = None,
    tracer: Tracer | None = None,
    steps: int | None = None,
) -> Machine:
    """Run a shader, and return the state that it leaves. Raises `NirError`."""
    shader = program.shader
    entrypoint = shader.entrypoint
    if entrypoint is None:
        span = shader.source.whole(shader.source.first_line)
        raise NirError(shader.source.diagnostic("this shader has no function to run", span))
    machine = Machine(shader, case, environment, steps or current_limits().steps)
    machine.reads_past_arrays &= not program.is_instrumented
    extent = tuple(count * size for count, size in zip(case.workgroups, machine.workgroup_size))
    for wanted in [*(case.invocations or ()), *([tracer.invocation] if tracer else ())]:
        if any(place >= limit for place, limit in zip(wanted, extent)):
            shown, size = ",".join(map(str, wanted)), " x ".join(map(str, extent))
            raise UsageError(f"there is no invocation {shown} in a dispatch of {size}")
    if case.invocations is None:
        _check_size(machine)
    for workgroup, members in _workgroups(machine):
        shared: dict[object, Memory] = {}
        invocations = [Invocation(machine, workgroup, local, shared) for local in members]
        for invocation in invocations:
            invocation.trace = tracer.show if tracer and invocation.id == tracer.invocation else None
        _initialize_outputs(invocations[0])
        _run_workgroup({invocation: _invoke(program, entrypoint, invocation) for invocation in invocations})
    return machine


def _check_size(machine: Machine) -> None:
    limits, source = current_limits(), machine.shader.source
    members, groups = math.prod(machine.workgroup_size), math.prod(machine.case.workgroups)
    if groups and members > limits.workgroup:
        message = over_limit(f"a workgroup has {members:,} invocations, more than {{}}", "workgroup")
    elif groups * members > limits.invocations:
        message = over_limit(f"the dispatch has {groups * members:,} invocations, more than {{}}", "invocations")
    else:
        return
    raise NirError(source.diagnostic(message, source.whole(source.first_line), code="limit"))


def _grid(extent: Triple) -> Iterator[Triple]:
    if 0 in extent:
        return iter(())
    return ((x, y, z) for z in range(extent[2]) for y in range(extent[1]) for x in range(extent[0]))


def _workgroups(machine: Machine) -> Iterable[tuple[Triple, Iterable[Triple]]]:
    size = machine.workgroup_size
    if machine.case.invocations is None:
        return ((workgroup, _grid(size)) for workgroup in _grid(machine.case.workgroups))
    chosen: defaultdict[Triple, list[Triple]] = defaultdict(list)
    for x, y, z in sorted(set(machine.case.invocations), key=lambda place: place[::-1]):
        chosen[x // size[0], y // size[1], z // size[2]].append((x % size[0], y % size[1], z % size[2]))
    return chosen.items()


def _initialize_outputs(invocation: Invocation) -> None:
    """An output's initializer counts as a write."""
    machine = invocation.machine
    shader = machine.shader
    for variable in [*shader.variables, *(local for function in shader.functions for local in function.locals)]:
        initial = variable.initial
        if variable.mode != Mode.SHADER_OUT or initial is None or isinstance(initial, Variable):
            continue
        try:
            invocation.charge(variable.type)
        except TooMuchWork as trap:
            message = f"'{variable.name}' has an initializer, and {trap}"
            raise StepLimit(shader.source.diagnostic(message, shader.span(variable), code="limit")) from None
        target = Frame(invocation, [], None).variable(variable, 32)
        origin = initializer_origin(initial, variable.type, shader.structs, None)
        for place in _scalars(target, machine.structs):
            with suppress(Trap):
                for channel in range(place.type.components):
                    path = (*place.path, channel) if place.type.components > 1 else place.path
                    place.store(
                        channel, origin.read(path, place.type.base, place.type.bits), place.type.bits, variable.line
                    )
        unseen = target.memory.unseen
        unseen.update((path, write._replace(prior=Undefined())) for path, write in unseen.items())


def _scalars(place: Pointer, structs: Structs) -> Iterator[Pointer]:
    """The scalars and vectors in a variable, as far as its members are known."""
    type = place.type
    if type.is_value:
        yield place
        return
    elements = [(index, type.element) for index in range(type.length)] if type.element else []
    for key, inner in elements or members_of(type, structs):
        yield from _scalars(place.step(key, inner, -1, ""), structs)


def _invoke(program: Program, entrypoint: Function, invocation: Invocation) -> Execution:
    with suppress(Halt):
        for function in filter(None, (entrypoint.preamble, entrypoint)):
            yield from program.execute(function, Frame(invocation, [], None))


def _run_workgroup(executions: dict[Invocation, Execution]) -> None:
    waiting: dict[Invocation, Wait] = {}
    ready: dict[Invocation, Value | None] = dict.fromkeys(executions)
    while ready:
        for invocation, value in ready.items():
            try:
                waiting[invocation] = executions[invocation].send(value)  # type: ignore[arg-type]
            except StopIteration:
                waiting.pop(invocation, None)
        ready = {}
        for _, members in itertools.groupby(waiting.items(), lambda item: item[0].subgroup):
            ready |= _meet([wait for _, wait in members])
        # With no subgroup left to move, all who have not ended are at a barrier.
        ready = ready or dict.fromkeys(waiting, ())


def _meet(waits: list[Wait]) -> dict[Invocation, Value | None]:
    """Serve those invocations of a subgroup that are least far along, so that the others are joined again."""
    waits = [wait for wait in waits if wait.instr.opcode in COLLECTIVES or _is_subgroup_barrier(wait)]
    if not waits:
        return {}
    positions = [_position(*wait) for wait in waits]
    earliest = min(positions)
    active = [wait for wait, position in zip(waits, positions) if position == earliest]
    instr, machine = active[0].instr, active[0].frame.machine
    if instr.opcode not in COLLECTIVES:
        return {frame.invocation: () for frame, _ in active}
    lanes = {frame.invocation.lane: frame.sources(instr) for frame, _ in active}
    collective, size = COLLECTIVES[instr.opcode], machine.case.subgroup_size
    try:
        return {frame.invocation: collective(instr, lanes, frame.invocation.lane, size) for frame, _ in active}
    except Trap as trap:
        raise NirError(machine.shader.source.diagnostic(str(trap), machine.shader.span(instr))) from None


def _is_subgroup_barrier(wait: Wait) -> bool:
    return bool(wait.instr.index("execution_scope") == Scope.SUBGROUP)


def _program_order(function: Function) -> dict[Node, int]:
    return {node: order for order, node in enumerate(function.body.walk())}


def _position(frame: Frame, instr: Instr) -> list[int]:
    """How far an invocation has got, in a form that sorts: by call, then by round of each loop, then by instruction."""
    position = _position(*frame.caller) if frame.caller else []
    order = instr.function.analysis(_program_order)
    for loop in reversed([node for node in instr.block.ancestors() if isinstance(node, Loop)]):
        position += (order[loop], frame.rounds[loop])
    instr.block.number_instructions()
    return [*position, order[instr.block], instr.order]

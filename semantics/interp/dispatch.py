"""Running all the invocations of a case.

Workgroups run one after another. Within one, each invocation runs until it must wait for others, in order of index.
"""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace

from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.ir.shader import Shader
from nirkit.core.limits import current_limits, over_limit
from nirkit.core.ops.specialize import specialized
from nirkit.core.pipeline.options import UsageError
from nirkit.core.values.words import Scope
from nirkit.semantics.interp.case import Case
from nirkit.semantics.interp.inputs import starts_as_helper
from nirkit.semantics.interp.lanes import run_together
from nirkit.semantics.interp.machine import Fault, Invocation, Machine, Options, Registers
from nirkit.semantics.interp.memory import Memory
from nirkit.semantics.interp.program import Code, Program
from nirkit.semantics.interp.races import History, meet
from nirkit.semantics.interp.trace import Tracer
from nirkit.semantics.kernel.ops import Op
from nirkit.semantics.kernel.values import Trap, Undefined
from nirkit.semantics.lowering.interface import Interface, Triple
from nirkit.semantics.lowering.specialization import names_of_constant
from nirkit.semantics.lowering.system_values import ANYTHING
from nirkit.semantics.lowering.translate import lower

Execution = Generator[Code, None, None]  # gives the code at whose end it waits

_MOST_CHANGES = 16


class StepLimit(NirError):
    """An invocation ran for longer than it may."""


def program_for(shader: Shader, case: Case, *, asks: bool = False, shows: bool = False) -> Program:
    """What the shader is lowered to depends on what the case gives."""
    interface = case.interface or Interface(
        structs={type.plain_name: of for type, of in shader.struct_members().items()}
    )
    given = frozenset(case.named if case.model else [*case.named, ANYTHING])
    interface = replace(interface, workgroup_size=case.workgroup_size, subgroup_size=case.subgroup_size)
    return Program(lower(shader, replace(interface, given=given, asks=asks or not case.interface), shows=shows))


def _specialized_size(shader: Shader, case: Case) -> Triple:
    """The workgroup's size, by the specialization constants that the case sets."""
    extents = shader.spec_workgroup_size or ()
    chosen = {}
    for spec_id in {spec_id for extent in extents for spec_id in extent.spec_ids}:
        for name in case.named.keys() & names_of_constant(shader, spec_id):
            key, value = case.named[name]
            if not isinstance(value, int) or value < 0:
                raise NirError(Diagnostic(f"{key}: expected a whole number, since it sizes the workgroup"))
            chosen[spec_id] = value
    try:
        x, y, z = (specialized(extent, chosen) for extent in extents)
    except ValueError as error:
        raise NirError(Diagnostic(f"the workgroup's size cannot be worked out: {error}")) from None
    if not x * y * z:
        raise NirError(Diagnostic(f"with these constants the workgroup is empty: its size is {x}, {y}, {z}"))
    return x, y, z


def run_shader(shader: Shader, case: Case, options: Options, tracer: Tracer | None = None) -> Machine:
    """Returns the state that the run leaves. Raises `NirError`."""
    if not case.workgroup_size and shader.spec_workgroup_size:
        case = replace(case, workgroup_size=_specialized_size(shader, case))
    program = program_for(shader, case, asks=bool(options.environment), shows=bool(tracer))
    return run_case(program, case, options, tracer)


def run_case(program: Program, case: Case, options: Options, tracer: Tracer | None = None) -> Machine:
    machine = Machine(program.kernel, case, options)
    extent = tuple(count * size for count, size in zip(case.workgroups, machine.workgroup_size))
    for wanted in [*(case.invocations or ()), tracer.invocation if tracer else None]:
        if wanted and any(place >= limit for place, limit in zip(wanted, extent)):
            shown, size = ",".join(map(str, wanted)), " x ".join(map(str, extent))
            raise UsageError(f"there is no invocation {shown} in a dispatch of {size}")
    if case.invocations is None:
        _check_size(machine)
    for workgroup, members in _workgroups(machine):
        shared: dict[object, Memory] = {}
        histories: dict[tuple[Memory, int], History] = {}
        machine.invocations = [Invocation(machine, workgroup, local, shared, histories) for local in members]
        machine.invocations.sort(key=lambda it: (it.subgroup, it.lane))
        machine.is_whole = len(machine.invocations) == math.prod(machine.workgroup_size)
        for it in machine.invocations:
            it.show = tracer.show if tracer and tracer.invocation in (it.id, None) else None
            it.is_helper = starts_as_helper(it)
        _run_workgroup(machine, {it: [*program.blank, it] for it in machine.invocations}, program)
        for it in machine.invocations:
            del it.machine  # without this cycle a run is freed at once, and not by the collector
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


def _execute(program: Program, r: Registers) -> Execution:
    it: Invocation = r[-1]
    machine, code = it.machine, program.start
    is_lenient, limit = machine.options.is_lenient, machine.options.steps or current_limits().steps
    is_alone, standstills = len(machine.invocations) == 1, dict[Op, Registers]()
    while True:
        runs = code.runs[is_lenient]
        it.steps += code.cost
        if it.steps > limit:
            raise _too_long(machine.shader, code)
        runs = program.compiled(code, is_lenient) if runs is None else runs
        try:
            for run in runs:
                run(r)
        except Trap as trap:
            raise _stopped(it, trap, code.ops[runs.index(run)]) from None
        following = code.following
        if code.condition:
            taken = r[code.condition.args[0].number]
            if isinstance(taken, Undefined) and not it.is_helper:
                machine.note_doubt("branches on an undefined value", code.condition, taken)
            following = following if taken else code.otherwise
        elif code.repeats:
            r[code.repeats.number] += 1
            # A loop that does the same twice running waits for another invocation.
            if (watched := program.polling(code.repeats)) and standstills.get(code.repeats) == r[watched]:
                yield code
            standstills[code.repeats] = r[watched] if watched else []
        elif code.wait and not is_alone:
            yield code
        elif code.wait and code.wait.kind == "lanes":
            run_together(machine, code.wait, {it.lane: r})
        if following is None:
            return
        code = following


def _stopped(it: Invocation, trap: Trap, op: Op) -> NirError:
    machine, shader = it.machine, it.machine.shader
    is_only = machine.workgroup_size == machine.case.workgroups == (1, 1, 1)
    message = str(trap) + ("" if is_only else f" (invocation {','.join(map(str, it.id))})")
    return NirError(shader.source.diagnostic(message, shader.span(op.instr) if op.instr else None))


def _too_long(shader: Shader, code: Code) -> StepLimit:
    blocks = (op.detail[0] for loop in code.loops[-1:] for op in shader_blocks(loop))
    loop = next((block.enclosing_loop for block in blocks if block), None)
    subject = "this loop is still running" if loop else "an invocation is still running"
    message = over_limit(subject + " after {} instructions", "steps")
    return StepLimit(shader.source.diagnostic(message, shader.span(loop or shader.functions[0]), code="limit"))


def shader_blocks(loop: Op) -> Iterator[Op]:
    return (op for op in loop.emitter.kernel.ops[loop.number :] if op.kind == "block")


def _run_workgroup(machine: Machine, registers: dict[Invocation, Registers], program: Program) -> None:
    executions = {it: _execute(program, r) for it, r in registers.items()}
    waiting: dict[Invocation, Code] = {}
    ready = list(executions)
    while ready:
        for it in ready:
            if code := next(executions[it], None):
                waiting[it] = code
            else:
                waiting.pop(it, None)
        ready = []
        for _, group in itertools.groupby(waiting, lambda it: it.subgroup):
            ready += _meet_in_subgroup(machine, {it: (waiting[it], registers[it]) for it in group})
        polling = [it for it, code in waiting.items() if code.repeats]
        if polling and not ready and machine.case.interface and machine.changes < _MOST_CHANGES:
            machine.changes += 1  # stands for an invocation that does not run
        ready = ready + polling or _meet_in_workgroup(machine, waiting)


def _meet_in_subgroup(machine: Machine, waits: dict[Invocation, tuple[Code, Registers]]) -> list[Invocation]:
    """Serve those that are least far along, so that the others are joined again."""
    positions = {
        it: [*(at for loop in code.loops for at in (loop.number, r[loop.number])), code.wait.number]
        for it, (code, r) in waits.items()
        if code.wait and (code.wait.kind == "lanes" or code.wait.detail.execution == Scope.SUBGROUP)
    }
    earliest = min(positions.values(), default=None)
    active = [it for it, position in positions.items() if position == earliest]
    op = waits[active[0]][0].wait if active else None
    if op and op.kind == "lanes":
        run_together(machine, op, {it.lane: waits[it][1] for it in active})
    elif op:
        meet([it.clock for it in active], as_workgroup=False)
    return active


def _meet_in_workgroup(machine: Machine, waiting: dict[Invocation, Code]) -> list[Invocation]:
    """With no subgroup left to move, all who have not ended are at a barrier."""
    barriers = list(dict.fromkeys(code.wait for code in waiting.values() if code.wait))
    if len(barriers) > 1 or 0 < len(waiting) < len(machine.invocations):
        message = "only some invocations of the workgroup reach this barrier"
        machine.faults.setdefault(barriers[0], Fault(message, barriers[0], other=barriers[-1]))
    meet([it.clock for it in waiting], as_workgroup=True)
    for _, group in itertools.groupby(waiting, lambda it: it.subgroup):
        meet([it.clock for it in group], as_workgroup=False)
    return list(waiting)

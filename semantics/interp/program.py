"""A shader made ready to run. Each block becomes a list of closures when control first reaches it."""

from __future__ import annotations

from collections.abc import Callable, Generator
from functools import cached_property
from typing import NamedTuple

from nirkit.core.diagnostics import NirError
from nirkit.core.ir.control import Block, If, Loop
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Call, Const, Deref, Jump, Phi, Undef
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.tex import Tex
from nirkit.core.limits import current_limits, over_limit
from nirkit.core.ops.intrinsic import ANY_MODE, REGISTERS
from nirkit.core.values.words import TEMPORARY_MODES, Mode, Ordering
from nirkit.semantics.interface.accesses import is_barrier, polls, synchronizes
from nirkit.semantics.interface.places import SLOT_MODES, lowered_access
from nirkit.semantics.interface.portable import in_portable_form
from nirkit.semantics.interface.uniformity import divergent_picks
from nirkit.semantics.interp.arithmetic import compile_alu, compile_declared
from nirkit.semantics.interp.buffers import DESCRIPTORS, compile_access
from nirkit.semantics.interp.machine import Effect, Frame, Machine, Step
from nirkit.semantics.interp.opaque import BARRIERS, compile_opaque
from nirkit.semantics.interp.registers import compile_register_access
from nirkit.semantics.interp.stage import STAGE, Halt, compile_discard, compile_slot_access
from nirkit.semantics.interp.subgroups import BALLOTS, COLLECTIVES
from nirkit.semantics.interp.system_values import compile_system_value
from nirkit.semantics.interp.textures import compile_texture
from nirkit.semantics.interp.values import TooMuchWork, Trap, Undefined, Value
from nirkit.semantics.interp.variables import VARIABLES, compile_deref, compile_deref_access

INTRINSICS = {**VARIABLES, **DESCRIPTORS, **STAGE, **BALLOTS}  # those whose meaning their declaration does not give
BARRIER = "@barrier"
_WATCHED_ROUNDS = 8  # how often to look whether a loop has come to a standstill
_MOST_CHANGES = 16


class Wait(NamedTuple):
    """An invocation that needs others to get to the same barrier or subgroup operation."""

    frame: Frame
    instr: IntrinsicCall


Execution = Generator[Wait, Value, None]  # is sent the value of the instruction that it waits at


class StepLimit(NirError):
    """An invocation ran for longer than it may."""


class _Code(NamedTuple):
    steps: list[tuple[Instr, Step]]
    plain: bool  # whether no step calls or waits
    condition: Instr | None
    exits: list[tuple[Block, list[tuple[Phi, Instr]], Loop | None]]  # each with its phis, and the loop that it starts


class Program:
    """The shader must not change while this is in use. `instrument` may wrap the step of each instruction."""

    def __init__(self, shader: Shader, instrument: Callable[[Instr, Step], Step] | None = None) -> None:
        self.shader = in_portable_form(shader)
        self._instrument = instrument
        self.is_instrumented = instrument is not None
        self._code: dict[Block, _Code] = {}
        # The instructions of each loop that may come to a standstill, and whether nothing else could end that.
        self._watched: dict[Loop, tuple[list[Instr], bool]] = {}

    @cached_property
    def _unmarked(self) -> dict[Instr, str]:
        return {pick.instr: pick.resource for pick in divergent_picks(self.shader) if not pick.is_marked}

    @property
    def blocks_reached(self) -> int:
        """How many blocks have run, in all runs so far."""
        return len(self._code)

    def execute(self, function: Function, frame: Frame) -> Execution:
        invocation, limit = frame.invocation, frame.machine.steps
        block, trace = function.entry, invocation.trace
        is_watched = bool(trace or frame.machine.interface.non_uniform)
        while block is not function.end:
            steps, plain, condition, exits = self._code.get(block) or self._compile(block)
            invocation.steps += len(steps) + 1
            if invocation.steps > limit:
                raise self._too_long(block)
            try:
                if plain and not is_watched:
                    for instr, step in steps:
                        frame[instr] = step(frame)
                else:
                    for instr, step in steps:
                        frame[instr] = yield from self._suspending(instr, step, frame)
            except Trap as trap:
                error = self._error(f"{trap}{_in_invocation(frame)}", instr)
                raise StepLimit(*error.diagnostics) if isinstance(trap, TooMuchWork) else error from None
            taken = frame[condition][0] if condition else 1
            if type(taken) is Undefined:
                frame.machine.note_doubt("branches on an undefined value", (block.next or block).line)
            if not exits:
                raise Halt
            source, (block, phis, loop) = block, exits[not taken]
            if phis:
                frame.update([(phi, frame[value]) for phi, value in phis])
                for phi, _ in phis if trace else ():
                    trace(phi, frame[phi], frame)  # type: ignore[misc]
            if loop:
                rounds = frame.rounds[loop] = 0 if source is loop.prev else frame.rounds[loop] + 1
                if rounds % _WATCHED_ROUNDS >= _WATCHED_ROUNDS - 2 and frame.machine.case.interface:
                    self._watch(loop, frame)

    def _watch(self, loop: Loop, frame: Frame) -> None:
        """A loop that did the same in two rounds running waits for another invocation, or else will never end."""
        if loop not in self._watched:
            instructions = loop.instructions()
            is_polling = any(map(polls, instructions))
            is_closed = _is_closed(loop)
            self._watched[loop] = (instructions if is_polling or is_closed else [], is_closed)
        instructions, is_closed = self._watched[loop]
        values = [frame.get(instr) for instr in instructions]
        if frame.standstills.get(loop) == values:
            if is_closed and frame.rounds[loop] % _WATCHED_ROUNDS == _WATCHED_ROUNDS - 1:  # the second of a pair
                raise self._too_long(loop.header)
            if values and not is_closed and frame.machine.changes < _MOST_CHANGES:
                frame.machine.let_others_write()
        frame.standstills[loop] = values

    def _suspending(self, instr: Instr, step: Step, frame: Frame) -> Generator[Wait, Value, Value]:
        """Run an instruction of any kind, even one that calls or waits."""
        value: Value = ()
        machine = frame.machine
        if machine.interface.non_uniform and (resource := self._unmarked.get(instr)) in machine.interface.non_uniform:
            machine.effects.append(Effect(f"an access to {resource} that lacks the non-uniform mark", instr.line, {}))
        if callee := _callee(instr):
            if frame.depth >= current_limits().nesting:
                raise Trap(over_limit("calls are nested more than {} deep", "nesting"))
            yield from self.execute(callee, Frame(frame.invocation, frame.sources(instr), (frame, instr)))
        elif isinstance(instr, IntrinsicCall) and instr.opcode in COLLECTIVES and _really_meets(instr, machine):
            machine.meetings += 1
            value = yield Wait(frame, instr)
        elif instr.opcode == "read_first_invocation" and machine.model and machine.model.seed % 3:
            value = frame.sources(instr)[0]  # or a loop that waits for its turn to be first would never end
        else:
            value = step(frame)
            if isinstance(instr, IntrinsicCall) and synchronizes(instr):
                yield Wait(frame, instr)
        if frame.invocation.trace:
            frame.invocation.trace(instr, value, frame)
        return value

    def _compile(self, block: Block) -> _Code:
        instructions = [instr for instr in block.snapshot() if not isinstance(instr, Phi | Jump)]
        steps = [(instr, _step(instr)) for instr in instructions]
        if self._instrument:
            steps = [(instr, self._instrument(instr, step)) for instr, step in steps]
        plain = not any(_callee(i) or i.opcode in COLLECTIVES or synchronizes(i) for i in instructions)
        jump, condition = block.jump, None
        if jump and jump.sources:
            condition = jump.sources[0].value
        elif not jump and isinstance(block.next, If):
            condition = block.next.condition.value
        exits = []
        for target in () if jump and jump.opcode in ("halt", "abort") else block.successors():
            phis = [(phi, phi.source_from(block).value) for phi in target.phis()]
            owner = target.parent.owner
            exits.append((target, phis, owner if isinstance(owner, Loop) and owner.header is target else None))
        code = self._code[block] = _Code(steps, plain, condition, exits)
        return code

    def _error(self, message: str, instr: Instr) -> NirError:
        return NirError(self.shader.source.diagnostic(message, self.shader.span(instr)))

    def _too_long(self, block: Block) -> StepLimit:
        loop = block.enclosing_loop
        subject = "this loop is still running" if loop else "an invocation is still running"
        span = self.shader.span(loop or block.first or block.function)
        message = over_limit(subject + " after {} instructions", "steps")
        return StepLimit(self.shader.source.diagnostic(message, span, code="limit"))


def _in_invocation(frame: Frame) -> str:
    machine = frame.machine
    alone = machine.workgroup_size == machine.case.workgroups == (1, 1, 1)
    return "" if alone else f" (invocation {','.join(map(str, frame.invocation.id))})"


def _callee(instr: Instr) -> Function | None:
    callee = instr.callee if isinstance(instr, Call) and instr.is_direct else None
    return callee if callee and callee.has_body else None


def _is_closed(loop: Loop) -> bool:
    """Whether two rounds with the same values mean that all later ones have them too."""
    # When a round is looked at, the header's phis have moved on, so what it did must show in other values.
    if any(isinstance(use.user, If | IntrinsicCall) for phi in loop.header.phis() for use in phi.uses):
        return False
    return loop.blocks() == loop.own_blocks() and all(map(_is_private, loop.instructions()))


def _is_private(instr: Instr) -> bool:
    """Whether it depends on nothing but its sources and the invocation's own variables."""
    if isinstance(instr, IntrinsicCall) and instr.access_shape and instr.deref:
        return instr.access_shape.kind in ("load", "store") and TEMPORARY_MODES.issuperset(instr.deref.modes)
    return isinstance(instr, Const | Deref | Phi | Jump) or (isinstance(instr, Alu) and not instr.is_convergent)


def _really_meets(instr: IntrinsicCall, machine: Machine) -> bool:
    """If not, the model makes up the result of this subgroup operation."""
    return not machine.model or (bool(machine.case.interface) and not instr.op.derivative)


def _barrier(instr: IntrinsicCall) -> Step:
    """What a barrier releases, others may see. What it acquires, others may have changed."""
    modes, semantics = instr.words("memory_modes"), instr.words("memory_semantics")
    released = modes if semantics & {Ordering.RELEASE, "ACQ_REL"} else ()
    acquired = modes if semantics & {Ordering.ACQUIRE, "ACQ_REL"} else ()
    continues = is_barrier(instr.prev)  # barriers in a row are one

    def step(frame: Frame) -> Value:
        machine = frame.machine
        if machine.model and not machine.case.interface:  # only a comparison of runs has a use for the record
            machine.effects.append(Effect(BARRIER, instr.line, machine.publish(released)))
            machine.epochs.update(mode for mode in acquired if mode != ANY_MODE)
        elif machine.model:
            machine.epochs[BARRIERS] += not continues
            # Where several invocations run, what each reads shows what a barrier is for.
            if len(machine.case.invocations or [()]) == 1 and (values := machine.publish(released)):
                if continues and machine.effects and machine.effects[-1].name == BARRIER:
                    values = machine.effects.pop().values | values
                machine.effects.append(Effect(BARRIER, instr.line, values))
        return ()

    return step


def _texture(instr: Tex) -> Step:
    canonical, opaque = compile_texture(instr), compile_opaque(instr)

    def step(frame: Frame) -> Value:
        machine = frame.machine
        return (canonical if machine.case.interface and machine.model and not machine.environment else opaque)(frame)

    return step if instr.op.known else opaque


def is_understood(instr: IntrinsicCall) -> bool:
    """Whether it has a meaning here. If not, its result is made up and its effect only recorded."""
    op, shape = instr.op, instr.access_shape
    is_access = bool(shape and (shape.addressing == "deref" or shape.mode == REGISTERS or lowered_access(instr)))
    is_listed = instr.opcode in INTRINSICS or instr.opcode in COLLECTIVES
    return bool(op.run or op.ends or is_access or is_listed or is_barrier(instr))


def _intrinsic(instr: IntrinsicCall) -> Step:
    op, shape = instr.op, instr.access_shape
    if op.run:
        return compile_declared(instr, op.run)
    if instr.opcode in INTRINSICS:
        return INTRINSICS[instr.opcode](instr)
    if shape and shape.addressing == "deref":
        return compile_deref_access(instr)
    if shape and shape.mode == REGISTERS:
        return compile_register_access(instr)
    if access := lowered_access(instr):
        is_named = access.mode in SLOT_MODES or access.memory == Mode.UNIFORM
        return (compile_slot_access if is_named else compile_access)(instr, access)
    if is_barrier(instr):
        return _barrier(instr)
    if op.ends:
        return compile_discard(instr)
    return compile_system_value(instr) if op.system_value else compile_opaque(instr)


def _step(instr: Instr) -> Step:
    if isinstance(instr, Alu):
        return compile_alu(instr)
    if isinstance(instr, Const):
        values = instr.values
        return lambda frame: values
    if isinstance(instr, Deref):
        return compile_deref(instr)
    if isinstance(instr, Undef):
        return lambda frame: frame.machine.undefined(instr.bits, instr.components)
    if isinstance(instr, IntrinsicCall):
        return _intrinsic(instr)
    return _texture(instr) if isinstance(instr, Tex) else compile_opaque(instr)

"""The loops of a function: their exits, their counters and how often they run."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from nirkit.core.ir.control import Block, If, Loop
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr, Use
from nirkit.core.ir.instructions import Alu, Jump, Phi
from nirkit.core.ops.evaluate import evaluate, is_undefined
from nirkit.core.ops.float_controls import FloatControls

MAX_TRIPS = 4096  # that are counted, unless a caller asks for more
_MAX_TERMS = 256  # instructions that an exit's condition may depend on

Bits = tuple[int, ...]


class ExitTest(NamedTuple):
    """An `if` that every iteration comes to, and that breaks when its condition equals `leaves_when`."""

    node: If
    leaves_when: bool


class Induction(NamedTuple):
    """A phi of the header that starts as `start`, and to which each iteration adds the invariant `step`."""

    phi: Phi
    start: Instr
    step: Use


class TripCount(NamedTuple):
    """The loop goes round at most `trips` times, and then `test` ends it. With no other way out, that is `exact`."""

    trips: int
    test: ExitTest
    exact: bool


class LoopInfo:
    """What is known about one loop. Each fact is worked out when it is first asked for."""

    def __init__(self, loop: Loop) -> None:
        self.loop = loop

    @cached_property
    def depth(self) -> int:
        """1 for a loop that is in no other."""
        return 1 + sum(isinstance(node, Loop) for node in self.loop.ancestors())

    @cached_property
    def blocks(self) -> frozenset[Block]:
        return frozenset(self.loop.blocks())

    @cached_property
    def exits(self) -> list[Jump]:
        """Its own breaks, and the jumps at any depth that leave the function."""
        own = set(self.loop.own_blocks())
        jumps = [jump for block in self.loop.blocks() if (jump := block.jump) and jump.opcode != "continue"]
        return [jump for jump in jumps if jump.opcode != "break" or jump.block in own]

    @cached_property
    def exit_tests(self) -> list[ExitTest]:
        tests = []
        for node in self.loop.body:
            if not isinstance(node, If):
                continue
            inner = [found for arm in node.bodies for found in arm.walk(into_loops=False) if isinstance(found, Block)]
            skipping = [block for block in inner if block.jump and block.jump.opcode == "continue"]
            for arm in node.bodies:
                if (
                    arm.last.jump
                    and arm.last.jump.opcode == "break"
                    and set(skipping).isdisjoint(skipping and arm.blocks())
                ):
                    tests.append(ExitTest(node, arm is node.then_body))
            if skipping:
                break
        return tests

    @cached_property
    def inductions(self) -> list[Induction]:
        found = []
        for phi in self.loop.header.phis():
            update = self._update(phi)
            if update and update.opcode in ("iadd", "fadd"):
                for own, step in (update.sources, update.sources[::-1]):
                    if (
                        own.value is phi
                        and own.channels == tuple(range(phi.components))
                        and self.is_invariant(step.value)
                    ):
                        found.append(Induction(phi, phi.source_from(self.loop.before).value, step))
        return found

    def is_invariant(self, value: Instr) -> bool:
        """Whether a value is a constant or comes from outside the loop."""
        return value.constant is not None or value.block not in self.blocks

    def trip_count(self, limit: int = MAX_TRIPS) -> TripCount | None:
        """The bound that the exit tests set, if it follows from constants and is at most `limit`.

        The counters are run rather than solved for, so any arithmetic, bit size, swizzle or overflow is right.
        """
        best = None
        for test in self.exit_tests:
            for trips, holds in zip(range(limit + 1), self._outcomes(test.node.condition.value)):
                if holds == test.leaves_when:
                    best, limit = TripCount(trips, test, len(self.exits) == 1), trips - 1
                    break
        return best

    def _update(self, phi: Phi) -> Instr | None:
        """The value that a header phi takes next, if that is the same whichever way the loop goes round."""
        latches = [source for source in phi.sources if source.block is not self.loop.before]
        values = {source.value.constant or source.value: source.value for source in latches if _can_run(source.block)}
        return values.popitem()[1] if len(values) == 1 and phi in self.loop.before.outgoing else None

    def _outcomes(self, condition: Instr) -> Iterator[bool]:
        """A condition's value in each iteration, for as long as that can be told."""
        counters = self._counters(condition)
        if counters is None:
            return
        controls = condition.function.shader.float_controls
        state = {phi: _value(phi.source_from(self.loop.before).value, {}, controls) for phi in counters}
        while True:
            known: dict[Instr, Bits | None] = dict(state.items())
            if (outcome := _value(condition, known, controls)) is None:
                return
            yield bool(outcome[0])
            previous, state = state, {phi: _value(update, known, controls) for phi, update in counters.items()}
            if state == previous:
                return

    def _counters(self, condition: Instr) -> dict[Phi, Instr] | None:
        """The header phis that a condition depends on, with their updates; None if it depends on too much."""
        counters: dict[Phi, Instr] = {}
        seen, pending = set(), [condition]
        while pending:
            if (value := pending.pop()) in seen:
                continue
            seen.add(value)
            if len(seen) > _MAX_TERMS:
                return None
            if _is_computed(value):
                pending += [use.value for use in value.sources]
            elif isinstance(value, Phi) and value.block is self.loop.header and (update := self._update(value)):
                counters[value] = update
                pending += (update, value.source_from(self.loop.before).value)
        return counters


def _can_run(block: Block) -> bool:
    """False for the block after an `if` whose arms both end in a jump."""
    return not (isinstance(block.prev, If) and all(arm.last.jump for arm in block.prev.bodies))


def _is_computed(value: Instr) -> bool:
    """Whether it follows from its sources alone, as a phi does if it has only one."""
    return isinstance(value, Alu) or (isinstance(value, Phi) and len(value.sources) == 1)


def _value(instr: Instr, known: dict[Instr, Bits | None], controls: FloatControls) -> Bits | None:
    """`known` gives the counters, and gains all that is computed from them."""
    pending, waiting = [instr], set()
    while pending:
        value = pending.pop()
        if value in known:
            continue
        if not _is_computed(value):
            known[value] = value.constant
        elif missing := [use.value for use in value.sources if use.value not in known]:
            if value in waiting:  # it depends on itself, as only unreachable code can
                return None
            waiting.add(value)
            pending += (value, *missing)
        else:
            values = [known[use.value] for use in value.sources]
            known[value] = _compute(value, values, controls) if isinstance(value, Alu) else values[0]
    return known[instr]


def _compute(alu: Alu, values: list[Bits | None], controls: FloatControls) -> Bits | None:
    sources = [[bits[channel] for channel in use.channels] for use, bits in zip(alu.sources, values) if bits]
    if len(sources) < len(values):
        # One operand can settle a condition, as in `i < 4 && more`.
        settled = {"iand": 0, "ior": 1}.get(alu.opcode, -1)
        return (settled,) if alu.bits == 1 and [settled] in sources else None
    if alu.op.approximate or alu.op.convergent or is_undefined(alu.op, alu.operation_bits, sources, controls):
        return None
    return evaluate(alu.op, alu.operation_bits, sources, alu.components, controls)


class Loops:
    """A `LoopInfo` for each loop: `func.analysis(Loops)[loop].trip_count()`. Iterating gives outer before inner."""

    def __init__(self, function: Function) -> None:
        self._infos = {loop: LoopInfo(loop) for loop in function.loops()}

    def __getitem__(self, loop: Loop) -> LoopInfo:
        return self._infos[loop]

    def __iter__(self) -> Iterator[LoopInfo]:
        return iter(self._infos.values())

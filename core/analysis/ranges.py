"""Which bits of each integer are known, and between which bounds it lies."""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict

from nirkit.core.analysis.range_arithmetic import Range, exactly, is_mixing, transfer, unknown, unsigned_between
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr, Operand, swizzled
from nirkit.core.ir.instructions import Alu, Const, Phi
from nirkit.core.ir.intrinsic_call import IntrinsicCall

# Bounds that hold on all hardware, whatever size of workgroup a driver settles on.
_SYSTEM_VALUES = {
    "load_local_invocation_index": (0, 0xFFFF),
    "load_local_invocation_id": (0, 0xFFFF),
    "load_subgroup_id": (0, 0xFFFF),
    "load_subgroup_invocation": (0, 127),
    "load_subgroup_size": (1, 128),
    "load_sample_id": (0, 63),
}
_WIDEN_AFTER, _GIVE_UP_AFTER = 3, 8  # changes to one value, around a loop


class Ranges:
    """`func.analysis(Ranges).of(value)` gives a `Range` for each component.

    A value is worked out when it is first asked for, with all that it depends on. What is found holds wherever the
    value is used: conditions on the way there, and `nsw` and `nuw`, are not taken into account.
    """

    def __init__(self, function: Function) -> None:
        self._found: dict[Instr, tuple[Range, ...]] = {}

    def of(self, operand: Operand) -> tuple[Range, ...]:
        value, channels = swizzled(operand)
        if not channels:
            return ()
        whole = self._found.get(value) or self._solve(value)
        return tuple([whole[channel] for channel in channels])

    def knows(self, value: Instr) -> bool:
        """Whether anything is known of any component."""
        whole = self._found.get(value) or self._solve(value)
        return whole.count(unknown(value.bits)) < len(whole)

    def _solve(self, wanted: Instr) -> tuple[Range, ...]:
        if self._inherits_nothing(wanted):
            return self._found[wanted]
        order, cyclic = self._missing(wanted)
        if cyclic:
            self._iterate(order)
        # After iterating, this wins back some of what widening gave away.
        for value in order:
            self._found[value] = self._derive(value) or (unknown(value.bits),) * value.components
        return self._found[wanted]

    def _inherits_nothing(self, value: Instr) -> bool:
        """A shortcut for the usual case: one unknown term makes a whole chain of sums unknown, whatever the rest."""
        chain: dict[Instr, None] = {}
        while value not in self._found and value not in chain and _is_mixing(value):
            chain[value] = None
            value = value.sources[0].value
        if not chain or value not in self._found or self.knows(value):
            return False
        for link in chain:
            self._found[link] = (unknown(link.bits),) * link.components
        return True

    def _missing(self, wanted: Instr) -> tuple[list[Instr], bool]:
        """The values to work out, sources first, and whether any of them depends on itself."""
        order, cyclic = [], False
        finished: dict[Instr, bool] = {}
        stack = [(wanted, False)]
        while stack:
            value, leaving = stack.pop()
            if leaving:
                finished[value] = True
                order.append(value)
            elif value in finished:
                cyclic |= not finished[value]
            else:
                finished[value] = False
                stack.append((value, True))
                if _follows_sources(value):
                    stack += [(use.value, False) for use in value.sources if use.value not in self._found]
        return order, cyclic

    def _iterate(self, order: list[Instr]) -> None:
        """Start from what enters the loops, and let each value grow until it covers all that its sources allow."""
        users = defaultdict(list)
        for position, value in enumerate(order):
            for use in value.sources:
                users[use.value].append(position)
        changes: Counter[Instr] = Counter()
        pending = list(range(len(order)))
        queued = set(pending)
        while pending:
            queued.remove(position := heapq.heappop(pending))
            value = order[position]
            old, new = self._found.get(value), self._derive(value)
            if old and new:
                new = tuple(map(Range.union, old, new))
            if new is None or new == old:
                continue
            changes[value] += 1
            if changes[value] > _GIVE_UP_AFTER:
                new = (unknown(value.bits),) * value.components
            elif changes[value] > _WIDEN_AFTER:
                new = tuple(map(Range.low_bits, new))
            self._found[value] = new
            for user in users[value]:
                if user not in queued:
                    queued.add(user)
                    heapq.heappush(pending, user)

    def _derive(self, value: Instr) -> tuple[Range, ...] | None:
        """What follows from the sources, or None if too few of them have been reached yet."""
        if not _follows_sources(value):
            return _given(value)
        sources = []
        for use in value.sources:
            if whole := self._found.get(use.value):
                sources.append(whole if use.swizzle is None else [whole[channel] for channel in use.swizzle])
            elif not isinstance(value, Phi):
                return None
        if isinstance(value, Phi):
            return tuple(map(Range.union, *sources)) if sources else None
        assert isinstance(value, Alu)
        if carry := transfer(value.op, value.operation_bits):
            return tuple(map(carry, *sources))
        return tuple([known for source in sources for known in source])  # a vector of scalars


def _is_mixing(value: Instr) -> bool:
    return isinstance(value, Alu) and is_mixing(value.op, value.bits)


def _follows_sources(value: Instr) -> bool:
    if isinstance(value, Alu):
        op = value.op
        # An older release's signature can give another size than the semantics do.
        return (op.is_move or transfer(op, value.operation_bits) is not None) and op.output.bits in (0, value.bits)
    return isinstance(value, Phi)


def _given(value: Instr) -> tuple[Range, ...]:
    if isinstance(value, Const):
        return tuple([exactly(value.bits, pattern) for pattern in value.values])
    if isinstance(value, IntrinsicCall) and (bounds := _SYSTEM_VALUES.get(value.opcode)):
        return (unsigned_between(value.bits, *bounds),) * value.components
    return (unknown(value.bits),) * value.components

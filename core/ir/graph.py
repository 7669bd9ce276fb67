"""The control-flow graph, and dominance in it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from nirkit.core.ir.control import Block
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr, Use
from nirkit.core.ir.instructions import PhiSource


class ControlFlow:
    """Every block's edges, and its `position` in program order. The function's `end` is the last block."""

    control_flow_only = True

    def __init__(self, function: Function) -> None:
        self.blocks = [*function.blocks(), function.end]
        self.position = {block: position for position, block in enumerate(self.blocks)}
        self.successors = {block: block.successors() for block in self.blocks}
        self.predecessors: dict[Block, list[Block]] = {block: [] for block in self.blocks}
        for block, successors in self.successors.items():
            for successor in dict.fromkeys(successors):
                self.predecessors[successor].append(block)


class Dominance:
    """The dominator tree, and the dominance frontiers.

    No path reaches an unreachable block, so everything dominates it; it has no immediate dominator, and it is in
    no frontier. The algorithm is Cooper, Harvey and Kennedy's, "A Simple, Fast Dominance Algorithm".
    """

    control_flow_only = True

    def __init__(self, function: Function) -> None:
        self._flow = function.analysis(ControlFlow)
        self.reachable_blocks = _reverse_postorder(function.entry, self._flow)
        self._parent = _immediate_dominators(self.reachable_blocks, self._flow)
        self.children: dict[Block, list[Block]] = {block: [] for block in self._flow.blocks}
        for block in self._flow.blocks:
            if block in self._parent:
                self.children[self._parent[block]].append(block)
        # A block dominates exactly those whose preorder number is in its interval.
        self.preorder: list[Block] = []
        pending = [function.entry]
        while pending:
            self.preorder.append(pending.pop())
            pending += reversed(self.children[self.preorder[-1]])
        self.interval: dict[Block, tuple[int, int]] = {}
        for number, block in reversed(list(enumerate(self.preorder))):
            children = self.children[block]
            self.interval[block] = (number, self.interval[children[-1]][1] if children else number)

    def is_reachable(self, block: Block) -> bool:
        return block in self.interval

    def immediate_dominator(self, block: Block) -> Block | None:
        return self._parent.get(block)

    def dominates(self, first: Block | Instr, second: Block | Instr) -> bool:
        """Whether every path to `second` goes through `first`. Each thing dominates itself."""
        upper = first.block if isinstance(first, Instr) else first
        lower = second.block if isinstance(second, Instr) else second
        if upper is lower:
            return not (isinstance(first, Instr) and isinstance(second, Instr) and second.precedes(first))
        inner, outer = self.interval.get(lower), self.interval.get(upper)
        return inner is None or (outer is not None and outer[0] <= inner[0] <= outer[1])

    def reaches(self, value: Instr, use: Use) -> bool:
        """Whether `value` has always been computed by the time that `use` is read."""
        user = use.user
        if isinstance(user, Instr) and not isinstance(use, PhiSource):
            return value is not user and self.dominates(value, user)
        return self.dominates(value, use.block)

    def frontier(self, block: Block) -> list[Block]:
        """The blocks where this one's dominance ends."""
        return list(self._frontiers.get(block, ()))

    def iterated_frontier(self, blocks: Iterable[Block]) -> list[Block]:
        """The iterated dominance frontier of these blocks, in program order: where their definitions need phis."""
        found: set[Block] = set()
        pending = list(blocks)
        while pending:
            for block in self._frontiers.get(pending.pop(), ()):
                if block not in found:
                    found.add(block)
                    pending.append(block)
        return sorted(found, key=self._flow.position.__getitem__)

    @cached_property
    def _frontiers(self) -> dict[Block, dict[Block, None]]:
        frontiers: dict[Block, dict[Block, None]] = {block: {} for block in self.reachable_blocks}
        for block in filter(self.is_reachable, self._flow.blocks):
            runner: Block | None
            for runner in filter(self.is_reachable, self._flow.predecessors[block]):
                while runner and runner is not self._parent.get(block) and block not in frontiers[runner]:
                    frontiers[runner][block] = None
                    runner = self._parent.get(runner)
        return frontiers


# What a pass preserves if it adds, removes and moves no block, `if`, loop or jump.
CONTROL_FLOW = (ControlFlow, Dominance)


def _reverse_postorder(entry: Block, flow: ControlFlow) -> list[Block]:
    finished, seen = [], {entry}
    stack = [(entry, list(flow.successors[entry]))]
    while stack:
        block, unvisited = stack[-1]
        if not unvisited:
            finished.append(block)
            stack.pop()
        elif (successor := unvisited.pop()) not in seen:
            seen.add(successor)
            stack.append((successor, list(flow.successors[successor])))
    return finished[::-1]


def _immediate_dominators(order: list[Block], flow: ControlFlow) -> dict[Block, Block]:
    number = {block: position for position, block in enumerate(order)}
    # Taking the latest predecessor first keeps the walks short where many exits meet.
    incoming = [sorted((number[p] for p in flow.predecessors[block] if p in number), reverse=True) for block in order]
    parent = [0] + [-1] * (len(order) - 1)
    changed = True
    while changed:
        changed = False
        for block in range(1, len(order)):
            common = -1
            for other in incoming[block]:
                if parent[other] < 0:
                    continue
                common = other if common < 0 else common
                while common != other:
                    if common > other:
                        common = parent[common]
                    else:
                        other = parent[other]
            if parent[block] != common:
                parent[block] = common
                # With structured control flow one sweep settles everything.
                changed = not order[0].function.structured
    return {block: order[parent[position]] for position, block in enumerate(order) if position}

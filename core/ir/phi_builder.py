"""Placing phis for something that is defined in several blocks. Every pass that needs phis uses this."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable

from nirkit.core.ir.control import Block
from nirkit.core.ir.function import Function
from nirkit.core.ir.graph import ControlFlow, Dominance
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Phi


class PhiBuilder:
    """Turns definitions and reads into SSA. Only phis that some read needs are made.

    1. Call `track` for each thing, naming every block that defines it.
    2. Go through the function in program order, calling `define` and `current` on what `track` returned.
    3. Call `finish`. The control flow must not change before then.
    """

    def __init__(self, function: Function) -> None:
        self.function = function
        self.dominance = function.analysis(Dominance)
        self._flow = function.analysis(ControlFlow)
        self._unfilled: list[tuple[Phi, Tracked]] = []
        self._undefined: dict[tuple[int, int], Instr] = {}

    def track(self, bits: int, components: int, defining_blocks: Iterable[Block]) -> Tracked:
        return Tracked(self, bits, components, set(defining_blocks))

    def finish(self) -> None:
        """Give the phis their sources, which may call for more phis."""
        while self._unfilled:
            phi, tracked = self._unfilled.pop()
            for predecessor in self._flow.predecessors[phi.block]:
                phi.set_source(predecessor, tracked.current(predecessor))

    def new_phi(self, block: Block, tracked: Tracked) -> Phi:
        phi = block.insert(Phi(*tracked.size), block.first)
        self._unfilled.append((phi, tracked))
        return phi

    def undefined(self, size: tuple[int, int]) -> Instr:
        if size not in self._undefined:
            self._undefined[size] = self.function.undefined(*size)
        return self._undefined[size]


class Tracked:
    """One thing whose definitions a `PhiBuilder` follows."""

    def __init__(self, builder: PhiBuilder, bits: int, components: int, defining: set[Block]) -> None:
        self.size = (bits, components)
        self._builder = builder
        self._latest: dict[Block, Instr] = {}
        self._merges = set(builder.dominance.iterated_frontier(defining))
        # Only blocks that define or merge matter. Each owns a run of preorder numbers in the dominator tree, so
        # the nearest one above any block is found by bisection, however deep the tree is.
        interval = builder.dominance.interval
        self._above: dict[Block, Block | None] = {}
        self._starts = [0]
        self._owners: list[Block | None] = [None]
        enclosing: list[Block] = []
        marked = sorted((block for block in defining | self._merges if block in interval), key=interval.__getitem__)
        for block in (*marked, None):
            while enclosing and (block is None or interval[enclosing[-1]][1] < interval[block][0]):
                self._starts.append(interval[enclosing.pop()][1] + 1)
                self._owners.append(enclosing[-1] if enclosing else None)
            if block:
                self._above[block] = enclosing[-1] if enclosing else None
                enclosing.append(block)
                self._starts.append(interval[block][0])
                self._owners.append(block)

    def define(self, block: Block, value: Instr) -> None:
        self._latest[block] = value

    def current(self, block: Block) -> Instr:
        """The value in a block, given the definitions so far. A path without any gives an undefined value."""
        if block in self._latest:
            return self._latest[block]
        interval = self._builder.dominance.interval.get(block)
        owner = self._owners[bisect_right(self._starts, interval[0]) - 1] if interval else None
        while owner is not None:
            if owner not in self._latest and owner in self._merges:
                self._latest[owner] = self._builder.new_phi(owner, self)
            if owner in self._latest:
                return self._latest[owner]
            owner = self._above[owner]
        return self._builder.undefined(self.size)

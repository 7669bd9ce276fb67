"""Which values are still needed where, and how many registers that takes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from nirkit.core.ir.control import Block, If
from nirkit.core.ir.function import Function
from nirkit.core.ir.graph import ControlFlow
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Const, Deref, Phi, Undef
from nirkit.core.ir.intrinsic_call import IntrinsicCall


def _words(bits: int, components: int) -> int:
    return components * (2 if bits == 64 else 1)


def registers_for(value: Instr) -> int:
    """The 32-bit registers that a value takes. Constants, undefined values and derefs end up inside their users."""
    is_free = isinstance(value, Const | Undef | Deref) or value.opcode == "decl_reg"
    return 0 if is_free else _words(value.bits, value.components)


class Liveness:
    """A phi's source is live out of its predecessor, not into the phi's block. The phi is not live into it either.

    Sets are integers, with a bit for each phi and for each value that leaves its block.
    """

    def __init__(self, function: Function) -> None:
        self._function = function
        flow = function.analysis(ControlFlow)
        self._values = [
            value
            for value in function.instructions()
            if isinstance(value, Phi)
            or any(use.block is not value.block or isinstance(use.user, Phi) for use in value.uses)
        ]
        self._bit = {value: bit for bit, value in enumerate(self._values)}
        defined = {block: self.bits_of(block.snapshot()) for block in flow.blocks}
        passed_on = {block: self.bits_of(source.value for source in block.outgoing.values()) for block in flow.blocks}
        read = {block: self.bits_of(_read_in(block)) for block in flow.blocks}
        self.live_in_bits = dict.fromkeys(flow.blocks, 0)
        self.live_out_bits = dict.fromkeys(flow.blocks, 0)
        pending = dict.fromkeys(flow.blocks)  # taken from the end, so successors mostly come first
        while pending:
            block, _ = pending.popitem()
            live = passed_on[block]
            for successor in flow.successors[block]:
                live |= self.live_in_bits[successor]
            self.live_out_bits[block] = live
            live = (live | read[block]) & ~defined[block]
            if live != self.live_in_bits[block]:
                self.live_in_bits[block] = live
                pending |= dict.fromkeys(flow.predecessors[block])

    def bits_of(self, values: Iterable[Instr]) -> int:
        bits = 0
        for value in values:
            if value in self._bit:
                bits |= 1 << self._bit[value]
        return bits

    def _decode(self, bits: int) -> list[Instr]:
        return [value for value, digit in zip(self._values, bin(bits)[:1:-1]) if digit == "1"]

    def live_in(self, block: Block) -> list[Instr]:
        """In program order."""
        return self._decode(self.live_in_bits[block])

    def live_out(self, block: Block) -> list[Instr]:
        """In program order."""
        return self._decode(self.live_out_bits[block])

    def pressure(self, block: Block) -> int:
        """The most 32-bit registers that live values take at any point of a block."""
        return max(live for _, live in self._pressures(block))

    def pressures(self, block: Block) -> dict[Instr, int]:
        """The 32-bit registers that live values take just after each instruction. Phis count as one, the last."""
        return {instr: live for instr, live in reversed(list(self._pressures(block))) if instr}

    def _pressures(self, block: Block) -> Iterator[tuple[Instr | None, int]]:
        """From the end backwards. None stands for the start of a block without phis."""
        leaving = self.live_out_bits[block]
        current = sum(weight * (leaving & bits).bit_count() for weight, bits in self._by_weight.items())
        local: set[Instr] = set()  # live at the point reached, but not at the block's end

        def is_live(value: Instr) -> bool:
            return value in local or (value in self._bit and bool(leaving >> self._bit[value] & 1))

        def revive(values: Iterable[Instr]) -> int:
            born = {value for value in values if not is_live(value)}
            local.update(born)
            return sum(map(registers_for, born))

        current += revive([block.next.condition.value] if isinstance(block.next, If) else [])
        for instr in reversed(block.snapshot()):
            yield instr, current
            if isinstance(instr, Phi):
                return
            current -= registers_for(instr) if is_live(instr) else 0
            current += revive(use.value for use in instr.sources)
        yield None, current

    @cached_property
    def max_pressure(self) -> int:
        """The highest pressure in the function. What `@decl_reg` declares counts as live throughout."""
        declared = sum(
            _words(instr.number("bit_size", 32), instr.number("num_components", 1))
            * (instr.number("num_array_elems") or 1)
            for instr in self._function.instructions_of(IntrinsicCall)
            if instr.opcode == "decl_reg"
        )
        return declared + max(map(self.pressure, self._function.blocks()))

    @cached_property
    def _by_weight(self) -> dict[int, int]:
        weights = set(map(registers_for, self._values))
        return {w: self.bits_of(value for value in self._values if registers_for(value) == w) for w in weights}


def _read_in(block: Block) -> list[Instr]:
    values = [use.value for instr in block.snapshot() if not isinstance(instr, Phi) for use in instr.sources]
    return [*values, block.next.condition.value] if isinstance(block.next, If) else values

"""Places between instructions."""

from __future__ import annotations

from functools import total_ordering
from typing import Final

from nirkit.core.ir.control import Block, Body, Construct
from nirkit.core.ir.graph import ControlFlow
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Phi


@total_ordering
class Cursor:
    """The place just before an instruction, or at the end of a block.

    Every way to name one place gives an equal cursor, and cursors of one function sort in program order.
    A cursor holds while its anchor stays in the function.
    """

    __slots__ = ("anchor",)

    def __init__(self, anchor: Instr | Block) -> None:
        self.anchor: Final = anchor

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cursor) and self.anchor is other.anchor

    def __hash__(self) -> int:
        return hash(self.anchor)

    def __repr__(self) -> str:
        return f"<{'before' if self.next else 'end of'} {self.anchor!r}>"

    @staticmethod
    def before(item: Instr | Construct) -> Cursor:
        return Cursor(item if isinstance(item, Instr) else item.before)

    @staticmethod
    def after(item: Instr | Construct) -> Cursor:
        """After an `if` or a loop, this is ahead of any phis there."""
        return Cursor(item.next or item.block) if isinstance(item, Instr) else Cursor.start_of(item.after)

    @staticmethod
    def start_of(item: Block | Body) -> Cursor:
        block = item.first if isinstance(item, Body) else item
        return Cursor(block.first or block)

    @staticmethod
    def end_of(item: Block | Body) -> Cursor:
        return Cursor(item.last if isinstance(item, Body) else item)

    @staticmethod
    def after_phis(block: Block) -> Cursor:
        return Cursor.start_of(block).past_phis()

    @staticmethod
    def before_jump(block: Block) -> Cursor:
        """The last place in a block where an instruction can go."""
        return Cursor(block.jump or block)

    def past_phis(self) -> Cursor:
        cursor = self
        while isinstance(cursor.anchor, Phi):
            cursor = Cursor.after(cursor.anchor)
        return cursor

    @property
    def block(self) -> Block:
        return self.anchor.block if isinstance(self.anchor, Instr) else self.anchor

    @property
    def next(self) -> Instr | None:
        """The instruction after this place, within the block."""
        return self.anchor if isinstance(self.anchor, Instr) else None

    @property
    def prev(self) -> Instr | None:
        """The instruction before this place, within the block."""
        return self.anchor.prev if isinstance(self.anchor, Instr) else self.anchor.last

    def move_here(self, instr: Instr) -> None:
        """Move an instruction, which is neither a phi nor a jump, to this place."""
        if instr is not self.anchor:
            instr.block.unlink(instr)
            self.block.insert(instr, self.next)

    def __lt__(self, other: Cursor) -> bool:
        if self.block is not other.block:
            position = self.block.function.analysis(ControlFlow).position
            return position[self.block] < position[other.block]
        return self.next is not None and (other.next is None or self.next.precedes(other.next))

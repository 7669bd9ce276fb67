"""Cutting control flow out of a function and pasting it in, with phis kept in step with the edges.

When a block is split, it lives on as the second half, so cursors and phi sources hold.
When two blocks join, the longer lives on, and the other is left empty and outside the function.
"""

from __future__ import annotations

from collections.abc import Iterable

from nirkit.core.ir.control import Block, Body, Construct, If, Node
from nirkit.core.ir.cursor import Cursor
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Const, Jump


class Fragment:
    """Instructions and control flow that are in no function's body for now. Insert it or delete it."""

    def __init__(self, body: Body) -> None:
        self.body = body

    def insert(self, cursor: Cursor) -> Cursor:
        """Paste the fragment, and return the place after it.

        A jump that still reaches the same phis keeps its sources there; any other gives them undefined ones.
        If the fragment ends in a jump and instructions would follow, it goes inside an `if (true)`.
        """
        cursor = cursor.past_phis()
        if self.body.is_empty:
            return cursor
        if isinstance(cursor.prev, Jump):
            raise ValueError("nothing can be inserted after a jump")
        if cursor.next and (lineage := cursor.block.function.shader._lineage) is not None:
            lineage += [("place", cursor.next, instr) for instr in self.body.instructions()]
        if self.body.last.jump and cursor.next:
            wrapper = If(cursor.block.function, cursor.block.insert(Const(1, (1,)), cursor.next))
            insert_construct(cursor, wrapper)
            self.insert(Cursor.end_of(wrapper.then_body))
            return cursor
        jumps = [block.jump for block in self.body.blocks() if block.jump]
        if self.body.is_single_block and not jumps:
            _move(self.body.first.snapshot(), cursor.block, cursor.next)
            return cursor
        head, tail = _split(cursor)
        _relink(head, list(self.body), tail)
        following = cursor.next
        head = _join(head)
        assert isinstance(tail.prev, Block)
        tail = _join(tail.prev)
        for jump in jumps:
            jump.block.reconcile_phis()
        return Cursor(following or tail)

    def delete(self) -> None:
        """Drop the fragment. Uses of its values that remain elsewhere become undefined."""
        function = self.body.first.function
        instructions = self.body.instructions()
        for instr in instructions:
            instr.release()
        for node in self.body.walk():
            if isinstance(node, If):
                node.condition.drop()
            elif isinstance(node, Block):
                for phi in list(node.outgoing):
                    phi.remove_source(node)
        for instr in instructions:
            if instr.uses:
                instr.replace_uses(function.undefined(instr.bits, instr.components))


def extract(start: Cursor, end: Cursor) -> Fragment:
    """Cut out what lies between two places in the same body. The range may be empty.

    Phis at `start` stay. Phis right after the last `if` or loop of the range go with it.
    """
    start, end = start.past_phis(), end.past_phis()
    body, function = start.block.parent, start.block.function
    if end.block.parent is not body:
        raise ValueError("a range must start and end in the same body")
    if not _in_order(start, end):
        raise ValueError("a range must not end before it starts")
    taken = Body(function)
    if start == end:
        return Fragment(taken)
    if isinstance(start.prev, Jump) and end.next:
        raise ValueError("the instructions after this range would come to follow a jump")
    head, _ = _split(start)
    last, tail = _split(end)
    nodes: list[Node] = []
    while not nodes or nodes[-1] is not last:
        following = (nodes[-1] if nodes else head).next
        assert following is not None
        following.parent = taken
        nodes.append(following)
    assert isinstance(nodes[0], Block)
    taken.first, taken.last = nodes[0], last
    taken.first.prev = last.next = None
    _relink(head, [], tail)
    joined = _join(head)
    if last.jump or joined.jump:
        joined.reconcile_phis()
    return Fragment(taken)


def extract_body(body: Body) -> Fragment:
    """Cut out all of a body but the phis at its start."""
    return extract(Cursor.start_of(body), Cursor.end_of(body))


def remove_construct(node: Construct) -> Cursor:
    """Delete an `if` or a loop with the phis after it, and return the place where it was."""
    following = Cursor.after_phis(node.after).next
    later, body = node.after.next, node.parent
    extract(Cursor.before(node), Cursor.after(node)).delete()
    if following:
        return Cursor(following)
    return Cursor.before(later) if isinstance(later, Construct) else Cursor.end_of(body)


def insert_construct(cursor: Cursor, node: Construct) -> None:
    """Put a new `if` or loop at a place. The cursor then points after it."""
    if isinstance(cursor.prev, Jump):
        raise ValueError("nothing can be inserted after a jump")
    head, tail = _split(cursor.past_phis())
    _relink(head, [node], tail)


def _in_order(start: Cursor, end: Cursor) -> bool:
    if start.block is end.block:
        return start.next is end.next or start < end
    node: Node | None = start.block
    while node is not None and node is not end.block:
        node = node.next
    return node is not None


def _split(cursor: Cursor) -> tuple[Block, Block]:
    """Move what precedes the cursor into a new block, just before the cursor's own."""
    tail = cursor.block
    head = Block(tail.function)
    head.parent, head.prev, head.next = tail.parent, tail.prev, tail
    head.line, head.label, head.divergent = tail.line, tail.label, tail.divergent
    tail.line, tail.label = 0, None
    if tail.prev:
        tail.prev.next = head
    else:
        tail.parent.first = head
    tail.prev = head
    while tail.first is not cursor.next:
        assert tail.first is not None
        _move([tail.first], head, None)
    if head.jump:
        _hand_over_edges(tail, head)
    tail.function.reshaped()
    return head, tail


def _join(head: Block) -> Block:
    """Make one block of two adjacent ones, moving the shorter's instructions, and return it."""
    tail = head.next
    assert isinstance(tail, Block)
    if head.jump:
        # The jump decides where the joined block goes, so the edges of the empty tail lapse.
        for phi in list(tail.outgoing):
            phi.remove_source(tail)
    left, right = head.first, tail.first
    while left and right:
        left, right = left.next, right.next
    kept, gone = (head, tail) if left else (tail, head)
    _move(gone.snapshot(), kept, kept.first if kept is tail else None)
    _hand_over_edges(gone, kept)
    kept.line, kept.label = head.line, head.label
    body = kept.parent
    kept.prev, kept.next = head.prev, tail.next
    if kept.prev:
        kept.prev.next = kept
    else:
        body.first = kept
    if kept.next:
        kept.next.prev = kept
    else:
        body.last = kept
    gone.prev = gone.next = None
    return kept


def _move(instructions: Iterable[Instr], block: Block, before: Instr | None) -> None:
    for instr in instructions:
        instr.block.unlink(instr)
        block.insert(instr, before)


def _hand_over_edges(old: Block, new: Block) -> None:
    for source in old.outgoing.values():
        source.predecessor = new
    new.outgoing |= old.outgoing
    old.outgoing = {}


def _relink(head: Block, nodes: list[Node], tail: Block) -> None:
    """Make `nodes` all that lies between two blocks of one body."""
    previous: Node = head
    for node in (*nodes, tail):
        node.parent, node.prev, previous.next = head.parent, previous, node
        previous = node
    head.function.reshaped()

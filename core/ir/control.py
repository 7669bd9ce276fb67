"""Structured control flow: blocks, `if` and `loop`.

A body starts and ends with a block, and has a block between any two other nodes.
Edges are never stored. They follow from the structure and the jumps, so no edit can leave them stale.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeVar, cast

from nirkit.core.ir.instr import Instr, Swizzled, Use
from nirkit.core.ir.instructions import Alu, Jump, Phi, PhiSource
from nirkit.core.values.words import Hint

if TYPE_CHECKING:
    from nirkit.core.ir.function import Function

AnyInstr = TypeVar("AnyInstr", bound=Instr)

_ORDER_GAP, _ORDER_STEP = 1 << 40, 1 << 20


class Node:
    """A member of a body."""

    __slots__ = ("divergent", "function", "line", "next", "parent", "prev")

    parent: Body

    def __init__(self, function: Function) -> None:
        self.function = function
        self.prev: Node | None = None
        self.next: Node | None = None
        self.line = 0
        self.divergent = True

    def ancestors(self) -> Iterator[If | Loop]:
        """The nodes that enclose this one, innermost first."""
        owner = self.parent.owner
        while owner is not None:
            yield owner
            owner = owner.parent.owner

    @property
    def enclosing_loop(self) -> Loop | None:
        owner = self.parent.owner
        while isinstance(owner, If):
            owner = owner.parent.owner
        return owner


class Block(Node):
    """Instructions that run in order: phis first, and at most one jump, last. It is safe to edit while iterating."""

    __slots__ = ("_numbered", "first", "label", "last", "outgoing")

    def __init__(self, function: Function) -> None:
        Node.__init__(self, function)
        self.first: Instr | None = None
        self.last: Instr | None = None
        self.label: str | None = None  # in the text it was read from
        self.outgoing: dict[Phi, PhiSource] = {}  # the phi sources that name this block as their predecessor
        self._numbered = False

    def __iter__(self) -> Iterator[Instr]:
        """The instructions that are here now, less any that are removed before their turn."""
        return (instr for instr in self.snapshot() if not instr.removed)

    def snapshot(self) -> list[Instr]:
        found = []
        instr = self.first
        while instr is not None:
            found.append(instr)
            instr = instr.next
        return found

    def phis(self) -> list[Phi]:
        found = []
        instr = self.first
        while isinstance(instr, Phi):
            found.append(instr)
            instr = instr.next
        return found

    @property
    def is_empty(self) -> bool:
        return self.first is None

    @property
    def jump(self) -> Jump | None:
        return self.last if isinstance(self.last, Jump) else None

    def insert(self, instr: AnyInstr, before: Instr | None = None) -> AnyInstr:
        """Link in an instruction, at the end unless `before` is given. A `Builder` also looks after phis and jumps."""
        previous = before.prev if before else self.last
        instr.block, instr.prev, instr.next = self, previous, before
        if previous:
            previous.next = instr
        else:
            self.first = instr
        if before:
            before.prev = instr
        else:
            self.last = instr
        if self._numbered:
            # Taking a number from the gap spares a pass that mixes edits and `precedes` a renumbering each time.
            low = previous.order if previous else 0
            instr.order = low + (min((before.order - low) // 2, _ORDER_STEP) if before else _ORDER_GAP)
            self._numbered = instr.order != low
        self.function.revision += 1
        return instr

    def _move(self, source: Swizzled, before: Instr | None, line: int) -> Instr:
        move = Alu(self.function.shader.operations.alu["mov"], source.value.bits, len(source.channels), [source])
        move.line = line
        return self.insert(move, before)

    def _move_after(self, instr: Instr, source: Swizzled) -> Instr:
        following = instr.next
        while isinstance(following, Phi):
            following = following.next
        return self._move(source, following, instr.line)

    def _move_for(self, use: Use, source: Swizzled) -> Instr:
        user = use.user
        return self._move(source, self.jump if isinstance(user, If | Phi) else user, user.line)

    def unlink(self, instr: Instr) -> None:
        """Take out an instruction that keeps its sources, so that it can be inserted elsewhere."""
        if instr.prev:
            instr.prev.next = instr.next
        else:
            self.first = instr.next
        if instr.next:
            instr.next.prev = instr.prev
        else:
            self.last = instr.prev
        instr.prev = instr.next = None
        self.function.revision += 1

    def number_instructions(self) -> None:
        if not self._numbered:
            for order, instr in enumerate(self.snapshot(), 1):
                instr.order = order * _ORDER_GAP
            self._numbered = True

    def successors(self) -> tuple[Block, ...]:
        if isinstance(self.last, Jump):
            return self._jump_targets(self.last)
        following, owner = self.next, self.parent.owner
        if isinstance(following, If):
            return (following.then_body.first, following.else_body.first)
        if following is not None:
            return (following.header if isinstance(following, Loop) else cast(Block, following),)
        if isinstance(owner, If):
            return (owner.after,)
        if isinstance(owner, Loop):
            return (owner.continue_target if self.parent is owner.body else owner.header,)
        return () if self is self.function.end else (self.function.end,)

    def _jump_targets(self, jump: Jump) -> tuple[Block, ...]:
        if jump.opcode not in ("break", "continue"):
            return jump.targets or (self.function.end,)
        loop = self.enclosing_loop
        if loop is None:
            return ()
        return (loop.after if jump.opcode == "break" else loop.continue_target,)

    def predecessors(self) -> list[Block]:
        """In program order. Around a loop this walks its body; `ControlFlow` has the answer for every block."""
        earlier, owner = self.prev, self.parent.owner
        candidates: list[Block]
        if self is self.function.end or not self.function.structured:
            candidates = self.function.blocks()
        elif isinstance(earlier, If):
            candidates = [earlier.then_body.last, earlier.else_body.last]
        elif isinstance(earlier, Loop):
            candidates = earlier.own_blocks()
        elif isinstance(owner, Loop):
            candidates = [owner.before, *owner.own_blocks()]
        else:
            candidates = [owner.before] if owner else []
        return [block for block in candidates if self in block.successors()]

    def reconcile_phis(self) -> None:
        """After this block's way out has changed: drop its sources from phis that it no longer reaches,
        and give an undefined one to each phi that it now does."""
        self.function.reshaped()
        successors = self.successors()
        for phi in [phi for phi in self.outgoing if phi.block not in successors]:
            phi.remove_source(self)
        for phi in [phi for successor in successors for phi in successor.phis() if phi not in self.outgoing]:
            phi.set_source(self, self.function.undefined(phi.bits, phi.components))

    def __repr__(self) -> str:
        return f"<block {self.label or hex(id(self))}>"


class Body:
    """A list of nodes: an arm of an `if`, a loop's body or continue construct, a function's body, or a fragment."""

    __slots__ = ("first", "last", "owner")

    def __init__(self, function: Function, owner: If | Loop | None = None) -> None:
        self.owner = owner
        self.first = self.last = Block(function)
        self.first.parent = self

    def __iter__(self) -> Iterator[Node]:
        """The nodes that are here now."""
        nodes = []
        node: Node | None = self.first
        while node is not None:
            nodes.append(node)
            node = node.next
        return iter(nodes)

    @property
    def is_single_block(self) -> bool:
        return self.first is self.last

    @property
    def is_empty(self) -> bool:
        return self.first is self.last and self.first.first is None

    def append(self, node: Construct | None) -> Block:
        """Add a node and a new block after it, and return the block. For building in order: phis are not updated.

        With no node, the blocks are adjacent, as only those of an unstructured function are.
        """
        block = Block(self.last.function)
        previous: Node = self.last
        for added in (node, block) if node else (block,):
            added.parent, added.prev, previous.next = self, previous, added
            previous = added
        self.last = block
        block.function.reshaped()
        return block

    def walk(self, *, into_loops: bool = True) -> list[Node]:
        """Every node at any depth, in program order: an `if` or loop comes before what it holds."""
        found = []
        pending: list[Node] = [self.first]
        while pending:
            node = pending.pop()
            found.append(node)
            if node.next is not None:
                pending.append(node.next)
            if isinstance(node, Construct) and (into_loops or isinstance(node, If)):
                pending += [body.first for body in reversed(node.bodies)]
        return found

    def depths(self) -> dict[Node, int]:
        """How many `if`s and loops within this body enclose each node."""
        depths: dict[Node, int] = {}
        for node in self.walk():
            owner = node.parent.owner
            depths[node] = depths[owner] + 1 if owner in depths else 0
        return depths

    def blocks(self) -> list[Block]:
        if self.first is self.last:
            return [self.first]
        return [node for node in self.walk() if isinstance(node, Block)]

    def instructions(self) -> list[Instr]:
        found = []
        for block in self.blocks():
            found += block.snapshot()
        return found


class Construct(Node):
    """An `if` or a loop. `hint` is what Mesa prints before the brace: `flatten`, `don't unroll`, ..."""

    __slots__ = ("hint",)

    def __init__(self, function: Function, hint: str = "") -> None:
        Node.__init__(self, function)
        self.hint: str = Hint(hint)

    @property
    def bodies(self) -> tuple[Body, ...]:
        return ()

    @property
    def before(self) -> Block:
        return cast(Block, self.prev)

    @property
    def after(self) -> Block:
        return cast(Block, self.next)

    def blocks(self) -> list[Block]:
        return [block for body in self.bodies for block in body.blocks()]

    def instructions(self) -> list[Instr]:
        return [instr for body in self.bodies for instr in body.instructions()]


class If(Construct):
    __slots__ = ("condition", "else_body", "then_body")

    def __init__(self, function: Function, condition: Instr, hint: str = "") -> None:
        Construct.__init__(self, function, hint)
        self.condition = Use(self, condition)
        self.then_body = Body(function, self)
        self.else_body = Body(function, self)

    @property
    def bodies(self) -> tuple[Body, Body]:
        return (self.then_body, self.else_body)

    def swap_arms(self) -> None:
        """Exchange the arms. Phis name blocks, so they need no change; the condition is the caller's to invert."""
        self.then_body, self.else_body = self.else_body, self.then_body
        self.function.reshaped()


class Loop(Construct):
    """Repeats until a `break`. The continue construct, if there is one, runs between iterations."""

    __slots__ = ("body", "continue_body")

    def __init__(self, function: Function, hint: str = "") -> None:
        Construct.__init__(self, function, hint)
        self.body = Body(function, self)
        self.continue_body: Body | None = None

    @property
    def bodies(self) -> tuple[Body, ...]:
        return (self.body, self.continue_body) if self.continue_body else (self.body,)

    @property
    def header(self) -> Block:
        return self.body.first

    @property
    def continue_target(self) -> Block:
        return (self.continue_body or self.body).first

    def own_blocks(self) -> list[Block]:
        """The blocks that are in this loop and in no loop inside it."""
        return [node for body in self.bodies for node in body.walk(into_loops=False) if isinstance(node, Block)]

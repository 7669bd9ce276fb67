"""Edits to control flow that several passes make."""

from __future__ import annotations

from nirkit import (
    Block,
    Body,
    Builder,
    Const,
    Cursor,
    Deref,
    Function,
    If,
    Instr,
    Jump,
    Loop,
    Undef,
    Variable,
    clone_instr,
    extract,
    extract_body,
    remove_construct,
    vector_type,
)
from nirkit.passes.vars_to_ssa import promote


def resolve_phis(block: Block, predecessor: Block) -> None:
    """Replace the phis of a block that control now enters only from `predecessor`."""
    for phi in block.phis():
        value = phi.source_from(predecessor).value
        phi.replace_with(block.function.undefined(phi.bits, phi.components) if value is phi else value)


def delete_from(cursor: Cursor) -> None:
    """Delete the rest of a body, which nothing reaches."""
    block = cursor.block
    if cursor == Cursor.start_of(block):
        for phi in block.phis():
            phi.replace_with(block.function.undefined(phi.bits, phi.components))
        cursor = Cursor.start_of(block)
    extract(cursor, Cursor.end_of(block.parent)).delete()


def keep_arm(node: If, arm: Body) -> None:
    """Replace an `if` by the one arm that runs."""
    resolve_phis(arm.first, node.before)
    if arm.last.jump:
        delete_from(Cursor.after(node))
    else:
        resolve_phis(node.after, arm.last)
    content = extract_body(arm)
    content.insert(remove_construct(node))


def own_jumps(loop: Loop, kind: str) -> list[Jump]:
    return [jump for block in loop.own_blocks() if (jump := block.jump) and jump.opcode == kind]


def falls_through(body: Body) -> bool:
    """False if the body plainly ends in a jump on every path."""
    pending = [body]
    while pending:
        last = pending.pop().last
        if last.jump:
            continue
        if not isinstance(last.prev, If):
            return True
        pending += last.prev.bodies
    return False


def _holders(jumps: list[Jump], body: Body) -> set[Body]:
    """The bodies within `body` that hold one of the jumps, at any depth."""
    found = {body}
    for jump in jumps:
        inner = jump.block.parent
        while inner not in found and inner.owner:
            found.add(inner)
            inner = inner.owner.parent
    return found


def can_dissolve(jumps: list[Jump], body: Body, *, will_grow: bool = False) -> bool:
    """Whether `dissolve` can do without these jumps, with no flag and no copy of any code.

    With `will_grow`, it must still be able to once instructions have been added at the end of the body.
    """
    holders = _holders(jumps, body)
    for inner in holders:
        if any(isinstance(node, Block) and node.jump and node.next for node in inner):
            return False
        for node in inner:
            if not isinstance(node, If) or holders.isdisjoint(node.bodies):
                continue
            open_arms = [arm for arm in node.bodies if falls_through(arm)]
            if _is_last(node) and not (will_grow and inner is body and open_arms):
                continue
            if len(open_arms) != 1 or not _has_one_way_on(open_arms[0], holders):
                return False
    return True


def _has_one_way_on(arm: Body, holders: set[Body]) -> bool:
    """Whether what follows an arm can go into it, and from there into the arms that it holds."""
    last = arm.last.prev
    if not isinstance(last, If) or holders.isdisjoint(last.bodies):
        return True
    open_arms = [inner for inner in last.bodies if falls_through(inner)]
    return len(open_arms) == 1 and _has_one_way_on(open_arms[0], holders)


def _is_last(node: If) -> bool:
    return node.after.is_empty and node.after.next is None


def dissolve(jumps: list[Jump], body: Body) -> None:
    """Remove jumps that all go to where the end of `body` leads, by moving what they skip into the other arms.

    The block that they go to must have no phis.
    """
    holders, pending = _holders(jumps, body), [body]
    while pending:
        inner = pending.pop()
        node = next((n for n in inner if isinstance(n, If) and not holders.isdisjoint(n.bodies)), None)
        if node is None:
            continue
        home = next((arm for arm in node.bodies if falls_through(arm)), None)
        if home is None:
            delete_from(Cursor.after(node))
        elif not _is_last(node):
            resolve_phis(node.after, home.last)
            extract(Cursor.after(node), Cursor.end_of(inner)).insert(Cursor.end_of(home))
            holders.add(home)
        pending += node.bodies
    for jump in jumps:
        jump.remove()


class Spill:
    """Holds values in locals while control flow is rearranged, so that no phi has to be kept in step."""

    def __init__(self, func: Function) -> None:
        self._func = func
        self._variables: list[Variable] = []
        self._closed: set[Loop] = set()  # those that `results` has dealt with

    def _variable(self, value: Instr) -> Variable:
        self._variables.append(self._func.add_local("spill", vector_type("uint", value.bits, value.components)))
        return self._variables[-1]

    def phis(self, block: Block) -> None:
        variables = {phi: self._variable(phi) for phi in block.phis()}
        build = Builder(at=Cursor.after_phis(block))
        for phi, variable in variables.items():
            phi.replace_uses(build.load(variable))
        for phi, variable in variables.items():
            for source in phi.sources:
                Builder(at=Cursor.before_jump(source.block)).store(variable, source.value)
            phi.remove()

    def results(self, loop: Loop) -> None:
        """Leave no value of a loop in use outside it."""
        self.phis(loop.after)
        inside = set(loop.blocks())
        open_blocks = self._open_blocks(loop)
        self._closed.add(loop)
        for value in reversed([instr for block in open_blocks for instr in block.snapshot()]):
            if uses := [use for use in value.uses if use.block not in inside]:
                build = Builder(at=Cursor.start_of(loop.after))
                if isinstance(value, Deref | Const | Undef):  # in a phi, a deref would hide what it points into
                    copy = build.insert(clone_instr(value))
                else:
                    variable = self._variable(value)
                    Builder(after=value).store(variable, value)
                    copy = build.load(variable)
                for use in uses:
                    use.set(copy)

    def _open_blocks(self, loop: Loop) -> list[Block]:
        """Leaves out the closed loops within, or a deep nest would cost its size times its depth."""
        blocks = []
        for node in (node for body in loop.bodies for node in body.walk(into_loops=False)):
            if isinstance(node, Block):
                blocks.append(node)
            elif isinstance(node, Loop) and node not in self._closed:
                blocks += node.blocks()
        return blocks

    def restore(self) -> None:
        """Bring the values back into SSA."""
        self._closed.clear()
        promote(self._func, self._variables)
        self._func.remove_locals(self._variables)
        self._variables = []

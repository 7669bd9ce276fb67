"""Remove control flow that never runs or has no effect."""

from __future__ import annotations

from nirkit import (
    TEMPORARY_MODES,
    Alu,
    Block,
    Body,
    Construct,
    ControlFlow,
    Cursor,
    Dominance,
    Function,
    If,
    Instr,
    IntrinsicCall,
    Jump,
    Loop,
    Undef,
    delete_from,
    function_pass,
    keep_arm,
    remove_construct,
    resolve_phis,
)
from nirkit.passes.constant_fold import fold


@function_pass("dead-cf")
def dead_cf(func: Function) -> None:
    """Remove unreachable code, the untaken arm of a constant `if`, and each `if` or loop that has no effect.

        %c = load_const (true)
        if %c { @work } else { @other }    =>    @work

    A loop stays if it has no way out, or if it reads memory that another invocation could be about to change.
    """
    if func.body.is_single_block:
        return
    remove_unreachable(func)
    if fold_constant_ifs(func):
        remove_unreachable(func)
    for node in reversed(_without_effect(func)):
        remove_construct(node)


def fold_constant_ifs(func: Function) -> bool:
    """Returns whether there were any."""
    revision = func.revision
    ifs = func.ifs()
    if not any(map(_only_arm, ifs)):
        return False
    # Going forwards, a condition that follows from the outcome of an earlier `if` is settled in the same sweep.
    for block in func.blocks():
        if isinstance(block.prev, If) and (taken := _only_arm(block.prev)) and not taken.last.jump:
            resolve_phis(block, taken.last)
        if func.revision == revision:
            continue
        for instr in block.snapshot():
            if isinstance(instr, Alu) and all(use.value.constant for use in instr.sources):
                fold(instr, instr.function.shader.float_controls)
    # Last first: blocks are then joined at little cost, and an edit deletes only what has been dealt with.
    for node in reversed(ifs):
        if arm := _only_arm(node):
            keep_arm(node, arm)
    return func.revision != revision


def _only_arm(node: If) -> Body | None:
    condition = node.condition.value
    if node.before.jump or not (condition.constant or isinstance(condition, Undef)):
        return None
    return node.then_body if any(condition.constant or ()) else node.else_body


def remove_unreachable(func: Function) -> None:
    reachable = func.analysis(Dominance).is_reachable
    starts, pending = [], [func.body]
    while pending:
        for node in pending.pop():
            if isinstance(node, Construct):
                pending += node.bodies
            elif isinstance(node, Block) and not reachable(node):
                starts.append((node, False))
                break
            elif isinstance(node, Block) and node.jump and node.next:
                starts.append((node, True))
                break
    for block, keeps_content in starts:
        body = block.parent
        if block.next or not (keeps_content or block.is_empty):
            delete_from(Cursor.end_of(block) if keeps_content else Cursor.start_of(block))
        if not keeps_content:
            for source in list(body.last.outgoing.values()):
                if not isinstance(source.value, Undef):
                    source.set(func.undefined(source.value.bits, source.value.components))


class _Summary:
    """The effects of a stretch of code that the code around it can observe."""

    def __init__(self) -> None:
        self.acts = False
        self.polls = False  # reads what another invocation may write
        self.jumps: set[str] = set()  # `break` and `continue`, for a loop around it
        self.last_use = 0  # the position of the last block that uses one of its values

    def add(self, other: _Summary) -> None:
        self.acts |= other.acts
        self.polls |= other.polls
        self.jumps |= other.jumps
        self.last_use = max(self.last_use, other.last_use)


def _without_effect(func: Function) -> list[Construct]:
    """In program order, and none inside another."""
    position = func.analysis(ControlFlow).position
    found: list[Construct] = []

    def summarize(body: Body, total: _Summary) -> None:
        for node in body:
            if isinstance(node, Block):
                _add_block(node, total, position)
                continue
            assert isinstance(node, If | Loop)
            inner, known = _Summary(), len(found)
            for part in node.bodies:
                summarize(part, inner)
            if isinstance(node, Loop):
                inner.acts |= inner.polls or "break" not in inner.jumps
                inner.jumps = set()
            if not (inner.acts or inner.jumps or node.after.phis()) and inner.last_use < position[node.after]:
                found[known:] = [node]
            total.add(inner)

    summarize(func.body, _Summary())
    return found


def _add_block(block: Block, summary: _Summary, position: dict[Block, int]) -> None:
    for instr in block.snapshot():
        if isinstance(instr, Jump) and instr.opcode in ("break", "continue"):
            summary.jumps.add(instr.opcode)
        elif not summary.acts:
            summary.acts = not instr.can_eliminate
            summary.polls |= _polls(instr)
            summary.last_use = max([summary.last_use, *[position[use.block] for use in instr.uses]])


def _polls(instr: Instr) -> bool:
    if not isinstance(instr, IntrinsicCall) or not instr.op.reads or instr.can_reorder:
        return False
    return not (instr.deref and TEMPORARY_MODES.issuperset(instr.deref.modes))

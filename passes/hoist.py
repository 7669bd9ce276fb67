"""Compute once what several branches compute."""

from __future__ import annotations

from collections.abc import Hashable

from nirkit import (
    CONTROL_FLOW,
    Alu,
    Block,
    Const,
    Cursor,
    Deref,
    Dominance,
    Function,
    If,
    Instr,
    IntrinsicCall,
    Tex,
    can_move,
    can_speculate,
    function_pass,
)


@function_pass("hoist", requires=(Dominance,), preserves=CONTROL_FLOW)
def hoist(func: Function) -> None:
    """Move an instruction that both arms of an `if` start with to before the `if`.

        if %c { %x = fmul %a, %b ... }      =>    %x = fmul %a, %b
        else { %y = fmul %a, %b ... }             if %c { ... } else { ... }

    No path does more work than before, except for constants and derefs, which cost nothing: equal ones are
    shared wherever they are. Derivatives and subgroup operations never move, nor does an access to a
    texture or buffer that is picked by a value.
    """
    if func.body.is_single_block:
        return
    _share_free_instructions(func)
    for node in reversed(func.ifs()):
        if not node.before.jump:
            _hoist_from_arms(node)


def _share_free_instructions(func: Function) -> None:
    dominance = func.analysis(Dominance)
    seen: dict[Hashable, Instr] = {}
    for block in dominance.preorder:
        for instr in block.snapshot():
            if not (isinstance(instr, Const | Deref) or (_is_descriptor(instr) and can_speculate(instr))):
                continue
            twin = seen.setdefault(instr.value_key(), instr)
            if twin is instr:
                continue
            home: Block | None = twin.block
            while home and not dominance.dominates(home, block):
                home = dominance.immediate_dominator(home)
            if home and home is not twin.block:
                # A constant index is no part of the key, and need not reach where the twin goes.
                if not all(dominance.dominates(use.value.block, home) for use in twin.sources):
                    continue
                Cursor.before_jump(home).move_here(twin)
            instr.replace_with(twin)


def _hoist_from_arms(node: If) -> None:
    first, second = node.then_body.first, node.else_body.first
    offered = {_key(instr): instr for instr in _movable(first) if _is_ready(instr, first)}
    if not offered:
        return
    allowed = set(_movable(first))
    for instr in _movable(second):
        if twin := offered.pop(_key(instr), None):
            Cursor.before(node).move_here(twin)
            users = [use.user for use in twin.uses if isinstance(use.user, Instr) and use.user in allowed]
            offered |= {_key(user): user for user in users if _is_ready(user, first)}
            allowed.discard(twin)
            instr.replace_with(twin)


def _key(instr: Instr) -> Hashable:
    return (instr.value_key(), instr.flags if isinstance(instr, Alu) else None)


def _is_ready(instr: Instr, block: Block) -> bool:
    return all(use.value.block is not block for use in instr.sources)


def _movable(block: Block) -> list[Instr]:
    """After an effect, which could end the invocation, only what is harmless anywhere."""
    found, is_certain = [], True
    for instr in block.snapshot():
        may_lead = is_certain and can_move(instr) and not _picks_resource(instr)
        if instr.components and (may_lead or can_speculate(instr)):
            found.append(instr)
        is_certain &= instr.can_eliminate
    return found


def _picks_resource(instr: Instr) -> bool:
    """Whether it computes which resource to use. Invocations may agree on that within each arm, and not before."""
    handles = []
    if isinstance(instr, Tex):
        handles = [use.value for use in instr.resource_sources()]
    elif isinstance(instr, IntrinsicCall):
        declared = zip(instr.op.sources, instr.sources)
        handles = [use.value for source, use in declared if source.role in ("resource", "deref")]
    return not all(map(_is_fixed, handles))


def _is_descriptor(instr: Instr) -> bool:
    return isinstance(instr, IntrinsicCall) and instr.op.descriptor


def _is_fixed(handle: Instr) -> bool:
    while isinstance(handle, Deref) or _is_descriptor(handle) or handle.is_move:
        if not handle.sources:
            return True
        if not isinstance(handle, Deref) and len(handle.sources) > 1:
            return False
        if isinstance(handle, Deref) and handle.type.kind == "opaque" and handle.index and not handle.index.constant:
            return False
        handle = handle.sources[0].value
    return bool(handle.constant)

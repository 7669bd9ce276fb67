"""Turn small `if`s into selections."""

from __future__ import annotations

from nirkit import (
    Builder,
    Const,
    Cursor,
    Deref,
    Function,
    Hint,
    If,
    Instr,
    Undef,
    can_speculate,
    function_pass,
    remove_construct,
)


@function_pass("peephole-select")
def peephole_select(func: Function, *, limit: int = 8) -> None:
    """Run both arms of an `if` that are cheap and harmless, and pick the result with `bcsel`.

        if %c { %x = fneg %a }               %x = fneg %a
        %y = phi b1: %x, b2: %a        =>    %y = bcsel %c, %x, %a

    `limit` is how many instructions each arm may have, not counting constants, derefs and moves.
    The hint `flatten` lifts the limit, and `don't flatten` makes it 0. The cases of a `switch` stay branches.
    Derivatives, subgroup operations, textures and loads that could fault are never moved out of an arm.
    """
    for node in reversed(func.ifs()):
        if node.before.jump or node.hint == Hint.CASE:
            continue
        if node.condition.value.bits in (1, 32) and _is_flat_enough(node, limit):
            _flatten(node)


def _is_flat_enough(node: If, limit: int) -> bool:
    for arm in node.bodies:
        if not arm.is_single_block:
            return False
        instructions = arm.first.snapshot()
        cost = sum(not _is_free(instr) for instr in instructions)
        if node.hint != Hint.FLATTEN and cost > (0 if node.hint == Hint.DONT_FLATTEN else limit):
            return False
        if not all(map(can_speculate, instructions)):
            return False
    return True


def _is_free(instr: Instr) -> bool:
    return isinstance(instr, Const | Undef | Deref) or instr.is_move


def _flatten(node: If) -> None:
    for instr in node.instructions():
        Cursor.before(node).move_here(instr)
    build, condition = Builder(before=node), node.condition.value
    for phi in node.after.phis():
        build.line = phi.line or node.line
        choices = [phi.source_from(arm.last).value for arm in node.bodies]
        phi.replace_with(build.alu("bcsel" if condition.bits == 1 else "b32csel", condition, *choices))
    remove_construct(node)

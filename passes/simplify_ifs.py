"""Bring `if`s into their plainest form."""

from __future__ import annotations

from nirkit import (
    Block,
    Body,
    Builder,
    Cursor,
    Function,
    Hint,
    If,
    Instr,
    Loop,
    Use,
    extract_body,
    function_pass,
    resolve_phis,
)

_MAX_IMPLIED = 16  # facts drawn from one condition


@function_pass("simplify-ifs")
def simplify_ifs(func: Function) -> None:
    """Use what a condition tells inside its arms, drop negations, and move code out of an `if` that only exits.

        %n = inot %c                           if %c { } else { break }
        if %n { break } else {           =>    @use (true)
            @use (%c)
        }

    A phi that only repeats the condition becomes the condition.
    """
    if func.body.is_single_block:
        return
    for node in reversed(func.ifs()):
        if not node.before.jump:
            _drop_negations(node)
            _replace_boolean_phis(node)
            if node.hint != Hint.CASE:  # which must stay nested to be written as one switch
                _unnest(node)
    _propagate(func.body, {})


def _drop_negations(node: If) -> None:
    while (value := node.condition.value).opcode == "inot" and value.bits == value.sources[0].value.components == 1:
        node.condition.set(value.sources[0].value)
        node.swap_arms()


def _replace_boolean_phis(node: If) -> None:
    condition = node.condition.value
    if condition.bits != 1:
        return
    for phi in node.after.phis():
        if phi.bits == 1 and len(phi.sources) == 2:
            values = [phi.source_from(arm.last).constant for arm in node.bodies]
            if values == [(1,), (0,)]:
                phi.replace_with(condition)
            elif values == [(0,), (1,)]:
                phi.replace_with(Builder(before=node).alu("inot", condition))


def _staying_arm(node: If) -> Body | None:
    """The arm that leads on to what follows, if the other ends in a jump."""
    staying = [arm for arm in node.bodies if not arm.last.jump]
    return staying[0] if len(staying) == 1 else None


def _unnest(node: If) -> None:
    arm = _staying_arm(node)
    if arm and not arm.is_empty:
        resolve_phis(arm.first, node.before)
        resolve_phis(node.after, arm.last)
        extract_body(arm).insert(Cursor.after(node))


def _propagate(body: Body, known: dict[Instr, bool]) -> None:
    """Replace the booleans that are known here by constants. `known` is left as it was."""
    learnt: list[Instr] = []
    for node in body:
        if isinstance(node, Block):
            if known:
                _substitute(node, known)
        elif isinstance(node, If):
            for arm in node.bodies:
                implied = _learn(node.condition.value, arm is node.then_body, known)
                _propagate(arm, known)
                _forget(implied, known)
            if staying := _staying_arm(node):
                learnt += _learn(node.condition.value, staying is node.then_body, known)
        elif isinstance(node, Loop):
            for part in node.bodies:
                _propagate(part, known)
    _forget(learnt, known)


def _learn(condition: Instr, truth: bool, known: dict[Instr, bool]) -> list[Instr]:
    learnt: list[Instr] = []
    pending = [(condition, truth)]
    while pending and len(learnt) < _MAX_IMPLIED:
        value, truth = pending.pop()
        if value.bits == value.components == 1 and value not in known and not value.constant:
            known[value] = truth
            learnt.append(value)
            if value.opcode in ("inot", "iand" if truth else "ior"):
                pending += [(use.value, truth != (value.opcode == "inot")) for use in value.sources]
    return learnt


def _forget(values: list[Instr], known: dict[Instr, bool]) -> None:
    for value in values:
        del known[value]


def _substitute(block: Block, known: dict[Instr, bool]) -> None:
    for instr in block.snapshot():
        if instr.opcode != "phi":
            for use in instr.sources:
                if use.value in known:
                    use.set(Builder(before=instr).const(known[use.value]))
    # A phi whose sources are all one value is better removed than given constants.
    leaving: list[Use] = [
        source
        for phi, source in block.outgoing.items()
        if source.value in known and any(other.value is not source.value for other in phi.sources)
    ]
    if isinstance(block.next, If) and block.next.condition.value in known:
        leaving.append(block.next.condition)
    for use in leaving:
        use.set(Builder(at=Cursor.before_jump(block)).const(known[use.value]))

"""Express `return` with structured control flow alone."""

from __future__ import annotations

from enum import Enum

import nirkit  # whose names load when they are used: most runs of this pass build nothing
from nirkit import (
    Block,
    Body,
    Cursor,
    Function,
    If,
    Instr,
    Jump,
    Loop,
    Variable,
    extract,
    extract_body,
    function_pass,
)
from nirkit.passes.repair_ssa import repair_ssa

# Each early return nests the rest of the function one level deeper. Past this many, they become breaks instead.
_MAX_NESTED_RETURNS = 32


class _Returns(Enum):
    NEVER = 0
    SOMETIMES = 1
    ALWAYS = 2


@function_pass("lower-returns")
def lower_returns(func: Function) -> None:
    """Remove every `return`, so that the function ends only by reaching its end.

        if %c { return }          if %c { } else {
        @work              =>         @work
                                  }

    Where the structure alone cannot say whether the function has returned, a local called `return` does.
    A return inside a loop sets it and breaks, and the code after the loop tests it.
    """
    returns = _returns_in(func.blocks())
    if returns == [func.body.last.jump]:  # Mesa's front end ends every function so
        returns.pop().remove()
    if not returns:
        return
    flag = _Flag(func)
    for jump in returns:
        flag.mark(jump)
    for loop in reversed(func.loops()):
        _leave_by_break(loop, flag)
    if len(_returns_in(func.blocks())) > _MAX_NESTED_RETURNS:
        _wrap_in_loop(func)
    else:
        _lower(func.body, flag)
    flag.finish()
    repair_ssa(func)
    for undefined in func.instructions("undefined"):  # made for edges that did not last
        if not undefined.uses and not undefined.line:
            undefined.remove()


def _returns_in(blocks: list[Block]) -> list[Jump]:
    return [jump for block in blocks if (jump := block.jump) and jump.opcode == "return"]


class _Flag:
    """The local that says whether the function has returned. It comes to exist only if something tests it."""

    def __init__(self, func: Function) -> None:
        self._func = func
        self._variable: Variable | None = None
        self._marks: list[Instr] = []

    def mark(self, jump: Jump) -> None:
        self._marks.append(nirkit.Builder(before=jump).const(True))

    def load(self, build: nirkit.Builder) -> Instr:
        self._variable = self._variable or self._func.add_local("return", "bool")
        return build.load(self._variable)

    def finish(self) -> None:
        if self._variable:
            nirkit.Builder(at=Cursor.start_of(self._func.body)).store(self._variable, False)
        for mark in self._marks:
            if self._variable:
                nirkit.Builder(after=mark).store(self._variable, mark)
            else:
                mark.remove()


def _leave_by_break(loop: Loop, flag: _Flag) -> None:
    """Turn the loop's own returns into breaks, and return after it instead."""
    returns = _returns_in(loop.own_blocks())
    for jump in returns:
        jump.change("break")
    if returns and Cursor.after_phis(loop.after) != Cursor.end_of(loop.function.body):
        build = nirkit.Builder(after=loop)
        with build.if_(flag.load(build)):
            build.jump("return")


def _wrap_in_loop(func: Function) -> None:
    content = extract_body(func.body)
    with nirkit.Builder(func).loop() as loop:
        content.insert(Cursor.end_of(loop.body))
    for jump in _returns_in(loop.own_blocks()):
        jump.change("break")
    if not loop.body.last.jump:
        nirkit.Builder(at=Cursor.end_of(loop.body)).jump("break")


def _lower(body: Body, flag: _Flag) -> _Returns:
    """Remove the returns of a body that is in no loop, last first."""
    outcome = _Returns.NEVER
    for jump in _returns_in([node for node in body if isinstance(node, Block)])[:1]:
        extract(Cursor.after(jump), Cursor.end_of(body)).delete()
        jump.remove()
        outcome = _Returns.ALWAYS
    for node in reversed([node for node in body if isinstance(node, If)]):
        arms = {arm: _lower(arm, flag) for arm in node.bodies}
        if set(arms.values()) == {_Returns.NEVER}:
            continue
        _skip_rest_once_returned(node, arms, flag)
        always = outcome is _Returns.ALWAYS or set(arms.values()) == {_Returns.ALWAYS}
        outcome = _Returns.ALWAYS if always else _Returns.SOMETIMES
    return outcome


def _skip_rest_once_returned(node: If, arms: dict[Body, _Returns], flag: _Flag) -> None:
    start, end = Cursor.after_phis(node.after), Cursor.end_of(node.parent)
    if start == end:
        return
    rest = extract(start, end)
    surviving = [arm for arm, outcome in arms.items() if outcome is not _Returns.ALWAYS]
    if len(surviving) == 1 and arms[home := surviving[0]] is _Returns.NEVER and not home.last.jump:
        for phi in node.after.phis():
            phi.replace_with(phi.source_from(home.last))
    else:
        build = nirkit.Builder(after=node)
        with build.if_(flag.load(build)) as guard:
            home = guard.else_body
    rest.insert(Cursor.end_of(home))

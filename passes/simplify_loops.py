"""Bring loops into their plainest form."""

from __future__ import annotations

from nirkit import (
    Alu,
    Builder,
    ControlFlow,
    Cursor,
    Dominance,
    Function,
    If,
    Instr,
    Loop,
    Phi,
    Spill,
    can_dissolve,
    can_speculate,
    clone_instr,
    current_limits,
    dissolve,
    extract_body,
    function_pass,
    own_jumps,
    remove_construct,
    resolve_phis,
)

_MAX_NESTED_BREAKS = 32  # each nests the rest of the body one level deeper


@function_pass("simplify-loops")
def simplify_loops(func: Function) -> None:
    """Unwrap loops that never repeat, such as those made for a `switch`, and drop needless `continue`s.

        loop {
            if %c { @first; break }    =>    if %c { @first } else { @second }
            @second
            break
        }

    A continue construct that only the end of the body leads to becomes part of the body.
    A counter that is stepped at the top of every iteration but the first, as older front ends wrote a `for`,
    is stepped at the bottom instead.
    """
    loops = func.loops()
    if not loops:
        return
    flow, reachable = func.analysis(ControlFlow), func.analysis(Dominance).is_reachable
    once = {loop for loop in loops if [*filter(reachable, flow.predecessors[loop.header])] == [loop.before]}
    room = current_limits().nesting - max(func.body.depths().values())
    spill, plain = Spill(func), []
    for loop in reversed(loops):
        _drop_last_continue(loop)
        _drop_first_time_selects(loop)
        if loop.continue_body and not own_jumps(loop, "continue"):
            merge_continue_construct(loop)
        if loop in once and not loop.continue_body and not own_jumps(loop, "continue"):
            breaks = own_jumps(loop, "break")
            if len(breaks) <= min(_MAX_NESTED_BREAKS, room + 2) and can_dissolve(breaks, loop.body):
                room -= max(len(breaks) - 2, 0)
                resolve_phis(loop.header, loop.before)
                spill.phis(loop.after)
                dissolve(breaks, loop.body)
                plain.append(loop)
    while plain:
        # Every second one first. In a deep nest, blocks are then joined in pairs, not one by one to a long one.
        for loop in plain[::2]:
            extract_body(loop.body).insert(remove_construct(loop))
        plain = plain[1::2]
    spill.restore()


def _drop_last_continue(loop: Loop) -> None:
    end = loop.body.last
    if end.jump and end.jump.opcode == "continue":
        end.jump.remove()
    elif end.is_empty and isinstance(end.prev, If) and all(arm.last.jump for arm in end.prev.bodies):
        jumps = [jump for arm in end.prev.bodies if (jump := arm.last.jump) and jump.opcode == "continue"]
        if len(jumps) == 1:
            carried = {phi: source.value for phi, source in jumps[0].block.outgoing.items()}
            jumps[0].remove()
            for phi, value in carried.items():
                phi.set_source(end, value)


def _is_scalar_select(instr: Instr) -> bool:
    return isinstance(instr, Alu) and instr.op.is_boolean_select and instr.components == 1


def _drop_first_time_selects(loop: Loop) -> None:
    """Replace `bcsel(not_first, f(phi), phi)` by a phi, with `f` moved to the end of the iteration before."""
    header = loop.header
    for select in header.snapshot():
        flag = select.sources[0].value if _is_scalar_select(select) else None
        if not isinstance(flag, Phi) or flag.block is not header or flag.components != 1 or loop.before.jump:
            continue
        latches = [source.block for source in flag.sources if source.block is not loop.before]
        if flag.source_from(loop.before).constant != (0,) or len(latches) != 1:
            continue
        (latch,), (_, step, start) = latches, [use.value for use in select.sources]
        if (
            flag.source_from(latch).constant != ((1 << flag.bits) - 1,)
            or not isinstance(start, Phi)
            or start.block is not header
        ):
            continue
        if not isinstance(step, Alu) or not can_speculate(step) or not start.components == step.components == 1:
            continue
        # Anything but a phi would have the value of the wrong iteration.
        inputs = [use.value for use in step.sources]
        if step.block is header and all(value.block is not header or isinstance(value, Phi) for value in inputs):
            stepped = Builder(at=Cursor.before_jump(latch)).insert(clone_instr(step))
            for use in stepped.sources:
                if isinstance(use.value, Phi) and use.value.block is header:
                    use.set(use.value.source_from(latch).value)
            sources = {loop.before: start.source_from(loop.before).value, latch: stepped}
            select.replace_with(Builder(at=Cursor.after_phis(header)).phi(sources))


def merge_continue_construct(loop: Loop) -> None:
    """For a loop with no `continue`."""
    assert loop.continue_body is not None
    start, end, func = loop.continue_body.first, loop.body.last, loop.function
    latch = loop.continue_body.last
    if end.jump:  # nothing reaches the construct
        for phi in start.phis():
            phi.replace_with(func.undefined(phi.bits, phi.components))
    else:
        resolve_phis(start, end)
    carried = {phi: source.value for phi, source in latch.outgoing.items() if not latch.jump}
    content = extract_body(loop.continue_body)
    for phi in list(loop.continue_target.outgoing):
        phi.remove_source(loop.continue_target)
    loop.continue_body = None
    func.reshaped()
    if end.jump:
        content.delete()
        return
    content.insert(Cursor.end_of(loop.body))
    for phi, value in carried.items():
        phi.set_source(loop.body.last, value)

"""Loop-invariant code motion."""

from __future__ import annotations

from nirkit import (
    CONTROL_FLOW,
    Block,
    Cursor,
    Function,
    Instr,
    Loop,
    MemoryAccesses,
    can_move,
    can_speculate,
    function_pass,
)


@function_pass("licm", preserves=CONTROL_FLOW)
def licm(func: Function) -> None:
    """Compute before a loop what is the same in every iteration.

        loop {                          %k = imul %a, %b
            %k = imul %a, %b      =>    loop {
            @use (%k)                       @use (%k)

    Code inside an `if` stays there. A load that could fault moves only from the very start of the loop, where it is
    sure to run, and only if the loop cannot write what it reads. Derivatives and subgroup operations never move.
    """
    loops = func.loops()
    if not loops:
        return
    memory = func.analysis(MemoryAccesses)
    extent = memory.timeline.extent
    home = dict(memory.timeline.position)  # for what has moved, a position just before its last loop

    def is_invariant(instr: Instr, loop: Loop, is_certain: bool) -> bool:
        span = extent[loop]
        if any(home[use.value] >= span.start for use in instr.sources):
            return False
        if can_speculate(instr) or (is_certain and can_move(instr)):
            return True
        place = memory.targets.get(instr) if is_certain and instr.components else None
        return place is not None and not memory.writes.touches(place, span.start - 1, span.stop)

    for loop in reversed(loops):
        if loop.before.jump:
            continue
        for block in loop.body:
            if not isinstance(block, Block):
                continue
            is_certain = block is loop.header
            for instr in block.snapshot():
                if is_invariant(instr, loop, is_certain):
                    Cursor.before(loop).move_here(instr)
                    home[instr] = extent[loop].start - 1
                is_certain &= instr.can_eliminate

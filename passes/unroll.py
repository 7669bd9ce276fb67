"""Replace loops by copies of their bodies."""

from __future__ import annotations

from nirkit import (
    Builder,
    Cloner,
    Cursor,
    Function,
    Hint,
    Loop,
    LoopInfo,
    NirError,
    Spill,
    TripCount,
    can_dissolve,
    current_limits,
    dissolve,
    extract_body,
    function_pass,
    over_limit,
    own_jumps,
)
from nirkit.passes.dead_cf import fold_constant_ifs, remove_unreachable
from nirkit.passes.simplify_loops import merge_continue_construct, simplify_loops

_MAX_HINTED_TRIPS = 65_536


@function_pass("unroll")
def unroll(func: Function, *, max_trips: int = 32, max_size: int = 4096) -> None:
    """Write out each iteration of a loop whose number of iterations has a constant bound.

        loop {
            %i = phi b0: 0, b4: %i + 1           @use (0)
            if %i >= 2 { break }           =>    @use (1)
            @use (%i)
        }

    A loop is left alone if it goes round more than max-trips times or would grow to more than max-size instructions.
    The hint `unroll` lifts both bounds, and `don't unroll` is obeyed. A loop that can also end early becomes nested
    `if`s, or a loop that never repeats. Run `default` afterwards to fold the counters.
    """
    budget = current_limits().instructions
    done: set[Loop] = set()
    while True:
        spill, changed = Spill(func), set[Loop]()
        for loop in reversed(func.loops()):
            # A loop around one that has just been unrolled waits until the values are back in SSA.
            if loop not in changed and loop not in done and (count := _plan(loop, max_trips, max_size)):
                if (budget := budget - count.trips * _size(loop)) < 0:
                    message = over_limit("unrolling would produce more than {} instructions", "instructions")
                    raise NirError(func.shader.source.diagnostic(message, func.shader.span(loop), code="limit"))
                _write_out(loop, count, spill)
                done.add(loop)
                changed.add(loop)
            if loop in changed and (outer := loop.enclosing_loop):
                changed.add(outer)
        if not changed:
            return
        fold_constant_ifs(func)
        remove_unreachable(func)
        spill.restore()
        simplify_loops(func)


def _size(loop: Loop) -> int:
    return len(loop.instructions()) + len(loop.blocks())


def _plan(loop: Loop, max_trips: int, max_size: int) -> TripCount | None:
    if loop.hint == Hint.DONT_UNROLL or loop.before.jump:
        return None
    continues = own_jumps(loop, "continue")
    if (loop.body.last.jump and not continues) or not can_dissolve(continues, loop.body, will_grow=True):
        return None
    is_hinted = loop.hint == Hint.UNROLL
    count = LoopInfo(loop).trip_count(_MAX_HINTED_TRIPS if is_hinted else max_trips)
    return count if count and (is_hinted or count.trips * _size(loop) <= max_size) else None


def _write_out(loop: Loop, count: TripCount, spill: Spill) -> None:
    """Make the loop's body a row of all its iterations, ending in a break."""
    func = loop.function
    spill.results(loop)
    for body in loop.bodies:
        spill.phis(body.first)
    dissolve(own_jumps(loop, "continue"), loop.body)
    if loop.continue_body:
        merge_continue_construct(loop)
    if loop.body.last.jump:
        return
    # Copies are added from the last iteration to the first, since adding at the front splits no long block.
    decided = Builder(before=count.test.node).const(not count.test.leaves_when)
    count.test.node.condition.set(decided)
    template = extract_body(loop.body)
    Builder(at=Cursor.end_of(loop.body)).jump("break")
    for trip in range(count.trips, -1, -1):
        cloner = Cloner(func)
        if trip == count.trips:
            cloner.values[decided] = Builder(before=loop).const(count.test.leaves_when)
        cloner.copy_body(template.body).insert(Cursor.start_of(loop.body))
    template.delete()

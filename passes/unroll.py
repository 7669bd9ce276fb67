"""Replace loops by copies of their bodies."""

from __future__ import annotations

from itertools import takewhile
from typing import cast

from nirkit import (
    Block,
    Body,
    Builder,
    Cloner,
    Construct,
    Cursor,
    Fragment,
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
    extract,
    function_pass,
    over_limit,
    own_jumps,
    resolve_phis,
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
        counts = {loop: _trip_count(loop, max_trips) for loop in func.loops() if loop not in done}
        for loop in reversed(func.loops()):
            if count := counts.get(loop):
                copied = _copied_blocks(loop, count)
                size = count.trips * sum(len(block.snapshot()) + 1 for block in copied)
                # A loop that has just been unrolled is not copied until it is folded and back in SSA.
                waits = loop in changed and any(block.enclosing_loop is not loop for block in copied)
                if not waits and (size <= max_size or loop.hint == Hint.UNROLL):
                    if (budget := budget - size) < 0:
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


def _trip_count(loop: Loop, max_trips: int) -> TripCount | None:
    if loop.hint == Hint.DONT_UNROLL or loop.before.jump:
        return None
    continues = own_jumps(loop, "continue")
    if (loop.body.last.jump and not continues) or not can_dissolve(continues, loop.body, will_grow=True):
        return None
    return LoopInfo(loop).trip_count(_MAX_HINTED_TRIPS if loop.hint == Hint.UNROLL else max_trips)


def _leaving_arm(count: TripCount) -> Body:
    test = count.test
    return test.node.then_body if test.leaves_when else test.node.else_body


def _copied_blocks(loop: Loop, count: TripCount) -> list[Block]:
    """One trip stays where it is, so a loop that goes round once has only its way out copied."""
    if count.trips != 1:
        return loop.blocks() if count.trips else []
    blocks = _leaving_arm(count).blocks()
    for node in takewhile(lambda node: node is not count.test.node, loop.body):
        blocks += node.blocks() if isinstance(node, Construct) else [cast(Block, node)]
    return blocks


def _write_out(loop: Loop, count: TripCount, spill: Spill) -> None:
    """Make the loop's body a row of all its iterations, ending in a break."""
    spill.results(loop)
    resolve_phis(_leaving_arm(count).first, count.test.node.before)
    for body in loop.bodies:
        spill.phis(body.first)
    dissolve(own_jumps(loop, "continue"), loop.body)
    if loop.continue_body:
        merge_continue_construct(loop)
    if loop.body.last.jump:
        return
    test = count.test
    outcome = not test.leaves_when if count.trips else test.leaves_when
    test.node.condition.set(Builder(before=test.node).const(outcome))
    if not count.trips:
        Builder(at=Cursor.end_of(loop.body)).jump("break")
        return
    trips = [Cloner(loop.function).copy_body(loop.body) for _ in range(count.trips - 1)]
    for part in _copy_way_out(loop, count):
        part.insert(Cursor.end_of(loop.body))
    for trip in trips:
        trip.insert(Cursor.start_of(loop.body))  # adding at the front splits no long block


def _copy_way_out(loop: Loop, count: TripCount) -> list[Fragment]:
    """Copy the last iteration: the body as far as the test, and then the arm that breaks."""
    cloner = Cloner(loop.function)
    head = extract(Cursor.start_of(loop.body), Cursor.before(count.test.node))
    copies = [cloner.copy_body(head.body), cloner.copy_body(_leaving_arm(count))]
    head.insert(Cursor.start_of(loop.body))
    return copies

"""Operations across the invocations of a subgroup."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial, reduce
from math import inf

from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.numbers import as_float, pattern_of
from nirkit.core.ops.evaluate import vector_function
from nirkit.core.ops.machine_math import mask
from nirkit.core.values.words import Stage
from nirkit.semantics.interp.machine import Frame, Step
from nirkit.semantics.interp.values import Trap, Value, any_undefined, marked_undefined

DISPATCHED = frozenset({Stage.COMPUTE, Stage.KERNEL, Stage.TASK, Stage.MESH})
Lanes = Mapping[int, list[Value]]  # the sources in each active invocation, in order
Collective = Callable[[IntrinsicCall, Lanes, int, int], Value]  # also gets this lane and the subgroup's size


def _flag(instr: IntrinsicCall, holds: object) -> Value:
    return (mask(instr.bits) if holds else 0,)


def _from_lane(choose: Callable[[int, int], int]) -> Collective:
    """`choose` gets this lane and the second source."""

    def read(instr: IntrinsicCall, lanes: Lanes, lane: int, size: int) -> Value:
        other = choose(lane, lanes[lane][-1][0])
        if other in lanes:
            return lanes[other][0]
        # The lone invocation of a stage that is not dispatched stands for a subgroup in which all are alike.
        return marked_undefined(lanes[lane][0]) if instr.function.shader.stage in DISPATCHED else lanes[lane][0]

    return read


def _rotate(instr: IntrinsicCall, lanes: Lanes, lane: int, size: int) -> Value:
    cluster = instr.number("cluster_size") or size
    return _from_lane(lambda own, delta: own - own % cluster + (own + delta) % cluster)(instr, lanes, lane, size)


def _identity(name: str, bits: int) -> int:
    sign = 1 << bits - 1
    identities = {"imul": 1, "iand": -1, "umin": -1, "imin": sign - 1, "imax": sign}
    return pattern_of({**identities, "fadd": 0.0, "fmul": 1.0, "fmin": inf, "fmax": -inf}.get(name, 0), bits)


def _combine(takes: Callable[[int, int], bool], instr: IntrinsicCall, lanes: Lanes, lane: int, size: int) -> Value:
    name, cluster = str(instr.index("reduction_op")), instr.number("cluster_size") or size
    op = instr.function.shader.operations.alu.get(name)
    function = op and vector_function(op, instr.bits)
    if not function:
        raise Trap(f"the reduction '{name}' is unknown")
    values = [lanes[other][0] for other in lanes if other // cluster == lane // cluster and takes(other, lane)]
    result = reduce(function, values) if values else (_identity(name, instr.bits),) * instr.components
    return marked_undefined(result) if any_undefined(*values) else result


def _vote(
    judge: Callable[[list[int]], bool], reach: int, instr: IntrinsicCall, lanes: Lanes, lane: int, _: int
) -> Value:
    return _flag(instr, judge([lanes[other][0][0] for other in lanes if other // reach == lane // reach]))


def _vote_equal(as_floats: bool, instr: IntrinsicCall, lanes: Lanes, lane: int, size: int) -> Value:
    read = partial(as_float, bits=instr.sources[0].value.bits) if as_floats else int
    return _flag(instr, all(read(a) == read(b) for other in lanes.values() for a, b in zip(other[0], lanes[lane][0])))


def _ballot(instr: IntrinsicCall, lanes: Lanes, lane: int, size: int) -> Value:
    bits = sum(1 << other for other in lanes if lanes[other][0][0])
    return tuple(bits >> instr.bits * channel & mask(instr.bits) for channel in range(instr.components))


def _derivative(axis: int, is_coarse: bool, instr: IntrinsicCall, lanes: Lanes, lane: int, size: int) -> Value:
    """Zero where there is no neighbour, as for the lone invocation of a fragment shader."""
    first = lane & ~3 if is_coarse else lane & ~axis
    if first not in lanes or first + axis not in lanes:
        return (0,) * instr.components
    pairs = zip(lanes[first + axis][0], lanes[first][0])
    return tuple(pattern_of(as_float(a, instr.bits) - as_float(b, instr.bits), instr.bits) for a, b in pairs)


COLLECTIVES: dict[str, Collective] = {
    "elect": lambda instr, lanes, lane, size: _flag(instr, lane == min(lanes)),
    "first_invocation": lambda instr, lanes, lane, size: (min(lanes),),
    "last_invocation": lambda instr, lanes, lane, size: (max(lanes),),
    "read_first_invocation": lambda instr, lanes, lane, size: lanes[min(lanes)][0],
    "as_uniform": lambda instr, lanes, lane, size: lanes[lane][0],
    "vote_all": partial(_vote, all, 128),
    "vote_any": partial(_vote, any, 128),
    "quad_vote_all": partial(_vote, all, 4),
    "quad_vote_any": partial(_vote, any, 4),
    "vote_ieq": partial(_vote_equal, False),
    "vote_feq": partial(_vote_equal, True),
    "ballot": _ballot,
    "ballot_relaxed": _ballot,
    "read_invocation": _from_lane(lambda own, other: other),
    "shuffle": _from_lane(lambda own, other: other),
    "shuffle_up": _from_lane(lambda own, delta: own - delta),
    "shuffle_down": _from_lane(lambda own, delta: own + delta),
    "shuffle_xor": _from_lane(lambda own, bits: own ^ bits),
    "rotate": _rotate,
    "quad_broadcast": _from_lane(lambda own, other: own & ~3 | other & 3),
    "quad_swap_horizontal": _from_lane(lambda own, _: own ^ 1),
    "quad_swap_vertical": _from_lane(lambda own, _: own ^ 2),
    "quad_swap_diagonal": _from_lane(lambda own, _: own ^ 3),
    "reduce": partial(_combine, lambda other, own: True),
    "inclusive_scan": partial(_combine, lambda other, own: other <= own),
    "exclusive_scan": partial(_combine, lambda other, own: other < own),
    **{
        f"dd{name}{grain}": partial(_derivative, axis, grain == "_coarse")
        for name, axis in (("x", 1), ("y", 2))
        for grain in ("", "_fine", "_coarse")
    },
}


def _on_ballot(function: Callable[[int, int], int], instr: IntrinsicCall) -> Step:
    """`function` gets the ballot as one number, and the lane that the second source names or else this one."""
    bits = instr.sources[0].value.bits

    def step(frame: Frame) -> Value:
        words, *chosen = frame.sources(instr)
        ballot = sum(word << bits * n for n, word in enumerate(words)) & mask(frame.machine.case.subgroup_size)
        return (function(ballot, chosen[0][0] if chosen else frame.invocation.lane) & mask(instr.bits),)

    return step


BALLOTS: dict[str, Callable[[IntrinsicCall], Step]] = {
    "inverse_ballot": partial(_on_ballot, lambda ballot, lane: -(ballot >> lane & 1)),
    "ballot_bitfield_extract": partial(_on_ballot, lambda ballot, lane: -(ballot >> lane & 1)),
    "ballot_bit_count_reduce": partial(_on_ballot, lambda ballot, lane: ballot.bit_count()),
    "ballot_bit_count_inclusive": partial(_on_ballot, lambda ballot, lane: (ballot & mask(lane + 1)).bit_count()),
    "ballot_bit_count_exclusive": partial(_on_ballot, lambda ballot, lane: (ballot & mask(lane)).bit_count()),
    "ballot_find_lsb": partial(_on_ballot, lambda ballot, lane: (ballot & -ballot).bit_length() - 1),
    "ballot_find_msb": partial(_on_ballot, lambda ballot, lane: ballot.bit_length() - 1),
}

"""Operations across a subgroup or a quad, all made of shuffles, reductions and derivatives."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import reduce

from nirkit.semantics.kernel.ops import Op, Vector
from nirkit.semantics.lowering.builder import KernelBuilder
from nirkit.semantics.lowering.meaning import meaning
from nirkit.semantics.lowering.system_values import lanes_below, system_value

_QUAD = 4
_SHUFFLES: dict[str, Callable[..., Op]] = {
    "read_invocation": lambda k, own, other: other,
    "shuffle": lambda k, own, other: other,
    "shuffle_up": lambda k, own, delta: own - delta,
    "shuffle_down": lambda k, own, delta: own + delta,
    "shuffle_xor": lambda k, own, bits: k.ixor(own, bits),
    "quad_broadcast": lambda k, own, other: (own & -_QUAD) | (other & _QUAD - 1),
    "quad_swap_horizontal": lambda k, own: k.ixor(own, 1),
    "quad_swap_vertical": lambda k, own: k.ixor(own, 2),
    "quad_swap_diagonal": lambda k, own: k.ixor(own, 3),
}


def own_lane(k: KernelBuilder) -> Op:
    return system_value(k, "subgroup_invocation")[0]


def _size(k: KernelBuilder) -> Op:
    return system_value(k, "subgroup_size")[0]


def _answer(k: KernelBuilder, truth: Op) -> Op:
    return k.resize(truth, k.instr.bits, "bool")


@meaning(*_SHUFFLES)
def shuffle(k: KernelBuilder, value: Vector, *operands: Op) -> list[Op]:
    lane = _SHUFFLES[k.lowering](k, own_lane(k), *[k.resize(operand, 32) for operand in operands])
    values = [k.shuffle(part, lane) for part in value]
    if k.lowering == "read_invocation":
        k.promise_uniform(lane, "the invocation to read", values)
    return values


@meaning("rotate")
def rotate(k: KernelBuilder, value: Vector, delta: Op, *, cluster_size: int = 0) -> list[Op]:
    own, within = own_lane(k), (k.const(cluster_size) if cluster_size else _size(k)) - 1
    lane = (own & k.inot(within)) | (own + delta & within)
    return [k.shuffle(part, lane) for part in value]


@meaning("first_invocation", "last_invocation")
def first(k: KernelBuilder) -> Op:
    return k.reduce("umax" if k.lowering == "last_invocation" else "umin", own_lane(k))


@meaning("elect")
def elect(k: KernelBuilder) -> Op:
    return _answer(k, k.ieq(k.reduce("umin", own_lane(k)), own_lane(k)))


@meaning("read_first_invocation")
def read_first(k: KernelBuilder, value: Vector) -> list[Op]:
    lane = k.reduce("umin", own_lane(k))
    return [k.shuffle(part, lane) for part in value]


@meaning("as_uniform")
def as_uniform(k: KernelBuilder, value: Vector) -> Vector:
    for part in value:
        k.promise_uniform(part, "the operand of @as_uniform", [part])
    return value


@meaning("vote_all", "vote_any", "quad_vote_all", "quad_vote_any")
def vote(k: KernelBuilder, condition: Op) -> Op:
    opcode = "iand" if k.lowering.endswith("all") else "ior"
    return _answer(k, k.reduce(opcode, k.resize(condition, 1, "bool"), _QUAD if "quad" in k.lowering else 0))


@meaning("vote_ieq", "vote_feq")
def vote_equal(k: KernelBuilder, value: Vector) -> Op:
    firsts = k.lower("read_first_invocation", [value], {})
    test, flags = k.lowering.removeprefix("vote_"), frozenset({"preserve:nan"})
    tests = [k.alu(test, part, other, flags=flags) for part, other in zip(value, firsts)]
    return _answer(k, k.reduce("iand", reduce(operator.and_, tests)))


@meaning("reduce", "inclusive_scan", "exclusive_scan")
def combine(k: KernelBuilder, value: Vector, *, reduction_op: str = "iadd", cluster_size: int = 0) -> list[Op]:
    return [k.reduce(reduction_op, part, cluster_size, k.lowering.removesuffix("_scan")) for part in value]


@meaning("ballot", "ballot_relaxed")
def ballot(k: KernelBuilder, condition: Op) -> list[Op]:
    own, bits, holds = own_lane(k), k.instr.bits, k.resize(condition, 1, "bool")
    words = []
    for word in range(k.instr.components):
        is_here = holds & k.ieq(own >> (bits - 1).bit_length(), word)
        words.append(k.reduce("ior", k.bcsel(is_here, k.const(1, bits) << own, k.const(0, bits))))
    return words


def _below(k: KernelBuilder, words: Vector, end: Op) -> list[Op]:
    return [word & lanes_below(k, end, at, word.bits) for at, word in enumerate(words)]


@meaning("inverse_ballot", "ballot_bitfield_extract")
def bit_of(k: KernelBuilder, words: Vector, lane: Op | None = None) -> Op:
    lane, chosen = lane or own_lane(k), k.const(0, words[0].bits)
    for at, word in enumerate(words):
        chosen = k.bcsel(k.ieq(lane >> (word.bits - 1).bit_length(), at), word, chosen)
    truth = k.ine((chosen >> lane) & 1, 0)
    if k.lowering == "inverse_ballot":
        for word in words:
            k.promise_uniform(word, "the operand of @inverse_ballot", [truth])
    else:
        k.assume(k.ult(lane, _size(k)), "the invocation {} is outside the subgroup", [truth], lane)
    return _answer(k, truth)


@meaning("ballot_bit_count_reduce", "ballot_bit_count_inclusive", "ballot_bit_count_exclusive")
def count_bits(k: KernelBuilder, words: Vector) -> Op:
    kind = k.lowering.rpartition("_")[2]
    end = _size(k) if kind == "reduce" else own_lane(k) + (kind == "inclusive")
    return reduce(operator.add, [k.bit_count(word) for word in _below(k, words, end)])


@meaning("ballot_find_lsb", "ballot_find_msb")
def find_bit(k: KernelBuilder, words: Vector) -> Op:
    is_lowest, found = k.lowering.endswith("lsb"), k.const(-1)
    numbered = list(enumerate(_below(k, words, _size(k))))
    for at, word in reversed(numbered) if is_lowest else numbered:
        position = k.alu("find_lsb" if is_lowest else "ufind_msb", word) + at * word.bits
        found = k.bcsel(k.ine(word, 0), position, found)
    k.assume(k.ine(found, -1), "the ballot is empty", [found], strength="advisory")
    return found


@meaning(*(f"{form}dd{axis}{grain}" for form in ("", "f") for axis in "xy" for grain in ("", "_fine", "_coarse")))
def derivative(k: KernelBuilder, value: Vector, *, fp_math_ctrl: frozenset[str] = frozenset()) -> list[Op]:
    name, _, grain = k.lowering.partition("_")
    axis = "xy".index(name[-1])
    if grain:
        return [k.derivative(part, axis, coarse=grain == "coarse", flags=fp_math_ctrl) for part in value]
    slopes = [[k.derivative(part, axis, coarse=way, flags=fp_math_ctrl) for way in (False, True)] for part in value]
    return [k.either(*pair) for pair in slopes]

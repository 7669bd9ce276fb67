"""Operations across a subgroup."""

from __future__ import annotations

from functools import partial

from nirkit import IntrinsicCall, Scope, Use
from nirkit.plugins.spirv import vocabulary
from nirkit.plugins.spirv.writer.assembly import Op, Operand, Shape, Unwritable, word
from nirkit.plugins.spirv.writer.emitter import Emitter, Handler
from nirkit.plugins.spirv.writer.kinds import INTEGER, SHUFFLES
from nirkit.plugins.spirv.writer.types import UINT

_BALLOT = Shape("uint", 32, 4)
_NAMES = vocabulary.inverted(vocabulary.SUBGROUP_OPERATIONS)
_REDUCTIONS = vocabulary.inverted(vocabulary.REDUCTIONS)
_LOGICAL_REDUCTIONS = vocabulary.inverted(vocabulary.LOGICAL_REDUCTIONS)


def _in_subgroup(e: Emitter, name: str, shape: Shape, *operands: Operand) -> Op:
    return e.emit(name, shape, e.types.scope(Scope.SUBGROUP), *operands, is_pure=True)


def _ballot(e: Emitter, call: IntrinsicCall) -> Op:
    """A driver may have narrowed a ballot to the size of its subgroups."""
    whole = _in_subgroup(e, "OpGroupNonUniformBallot", _BALLOT, e.truth(call.sources[0]))
    words = e.pick(whole, range(call.bits * call.components // 32))
    return words if call.bits == 32 else e.pure("OpBitcast", e.shape(call, "uint"), words)


def _source(e: Emitter, call: IntrinsicCall, use: Use) -> Op:
    name = call.op.sources[call.sources.index(use)].name
    if name != "ballot":
        return e.truth(use) if name == "condition" else e.value(use, "uint")
    given = e.value(use, "uint")
    count = given.shape.bits * given.shape.components // 32
    words = given if given.shape.bits == 32 else e.pure("OpBitcast", _BALLOT._replace(components=count), given)
    return words if count == 4 else e.pure("OpCompositeConstruct", _BALLOT, words, *[e.types.uint(0)] * (4 - count))


def _plain(e: Emitter, call: IntrinsicCall) -> Op:
    return _in_subgroup(e, _NAMES[call.opcode], e.shape(call, "uint"), *(_source(e, call, use) for use in call.sources))


def _shuffle(e: Emitter, call: IntrinsicCall) -> Op:
    value, rest = e.value(call.sources[0], e.kinds.of(call)), [e.value(use, "uint") for use in call.sources[1:]]
    if call.opcode in vocabulary.QUAD_SWAPS:
        direction = e.types.uint(vocabulary.QUAD_SWAPS.index(call.opcode))
        return _in_subgroup(e, "OpGroupNonUniformQuadSwap", value.shape, value, direction)
    if call.opcode == "rotate" and call.number("cluster_size"):
        rest.append(e.types.uint(call.number("cluster_size")))
    if call.opcode in ("read_invocation", "quad_broadcast") and not rest[0].is_constant:
        e.assembly.require("1.5", "a broadcast from an invocation that is no constant")
    return _in_subgroup(e, _NAMES.get(call.opcode, "OpGroupNonUniformRotateKHR"), value.shape, value, *rest)


def _all_equal(kind: str, e: Emitter, call: IntrinsicCall) -> Op:
    return _in_subgroup(e, "OpGroupNonUniformAllEqual", e.shape(call), e.value(call.sources[0], kind))


def _scan(operation: str, e: Emitter, call: IntrinsicCall) -> Op:
    reduction, cluster = call.index("reduction_op"), call.number("cluster_size")
    name = (_LOGICAL_REDUCTIONS if call.bits == 1 else _REDUCTIONS).get(reduction)
    if name is None:
        raise Unwritable(f"SPIR-V has no {reduction} of {call.bits} bits across a subgroup")
    shape = e.shape(call, {"F": "float", "U": "uint"}.get(name[0], INTEGER))
    how, size = ("ClusteredReduce", [e.types.uint(cluster)]) if cluster else (operation, [])
    operands: list[Operand] = [word("GroupOperation", how), e.value(call.sources[0], shape.kind), *size]
    made = _in_subgroup(e, f"OpGroupNonUniform{name}", shape, *operands)
    made.needs.add("GroupNonUniformClustered" if cluster else "GroupNonUniformArithmetic")
    return made


def _count(operation: str, e: Emitter, call: IntrinsicCall) -> Op:
    ballot = _source(e, call, call.sources[0])
    return _in_subgroup(e, "OpGroupNonUniformBallotBitCount", UINT, word("GroupOperation", operation), ballot)


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(_NAMES, _plain),
    **dict.fromkeys(SHUFFLES, _shuffle),
    **{nir: partial(_scan, spirv) for nir, spirv in vocabulary.inverted(vocabulary.SCANS).items()},
    **{nir: partial(_count, spirv) for spirv, nir in vocabulary.BALLOT_COUNTS.items()},
    "ballot": _ballot,
    "vote_feq": partial(_all_equal, "float"),
    "vote_ieq": partial(_all_equal, INTEGER),
}

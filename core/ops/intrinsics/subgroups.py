"""Operations across the invocations of a subgroup or a quad, derivatives included."""

from functools import partial
from typing import Unpack

from nirkit.core.ops import indices as ix
from nirkit.core.ops.intrinsic import VARIABLE, Index, Intrinsic, Result, Source
from nirkit.core.ops.intrinsics.shapes import (
    ANSWER,
    LIKE_FIRST_SOURCE,
    VALUE,
    VECTOR,
    WORD,
    Sources,
    Traits,
    pure,
    query,
)

_BALLOT = Source("ballot", 4)
_FLAG = Result(1, (1,), type="bool")


def _subgroup(
    name: str, sources: Sources, result: Result, doc: str, *indices: Index, **traits: Unpack[Traits]
) -> Intrinsic:
    traits["convergent"] = True
    return query(name, sources, result, doc, indices, **traits)


def _exchange(name: str, sources: Sources, doc: str, *indices: Index, **traits: Unpack[Traits]) -> Intrinsic:
    return _subgroup(name, [VALUE, *sources], LIKE_FIRST_SOURCE, doc, *indices, **traits)


_on_ballot = partial(pure, older_sizes=True)
_quad = partial(_subgroup, uses_quad=True, diverges="sources")

SUBGROUPS = (
    _subgroup("elect", [], ANSWER, "True in exactly one active invocation."),
    _subgroup("first_invocation", [], WORD, "The number of the lowest active invocation.", diverges="never"),
    _subgroup("last_invocation", [], WORD, "The number of the highest active invocation.", diverges="never"),
    _subgroup(
        "vote_all", ["condition"], ANSWER, "Whether the condition holds in every active invocation.", diverges="never"
    ),
    _subgroup(
        "vote_any", ["condition"], ANSWER, "Whether the condition holds in some active invocation.", diverges="never"
    ),
    _subgroup("vote_feq", [VALUE], ANSWER, "Whether all active invocations have equal floats.", diverges="never"),
    _subgroup("vote_ieq", [VALUE], ANSWER, "Whether all active invocations have equal integers.", diverges="never"),
    _subgroup(
        "ballot",
        ["condition"],
        VECTOR,
        "One bit for each active invocation where the condition holds.",
        diverges="never",
    ),
    _subgroup(
        "ballot_relaxed",
        ["condition"],
        VECTOR,
        "As ballot, with the bits of inactive invocations undefined.",
        diverges="never",
    ),
    _on_ballot("inverse_ballot", [Source("ballot", VARIABLE)], _FLAG, "This invocation's bit of a ballot."),
    _on_ballot(
        "ballot_bitfield_extract",
        [_BALLOT, "invocation"],
        _FLAG,
        "A chosen invocation's bit of a ballot.",
        diverges="sources",
    ),
    _on_ballot("ballot_bit_count_reduce", [_BALLOT], WORD, "The number of set bits in a ballot.", diverges="sources"),
    _on_ballot(
        "ballot_bit_count_inclusive", [_BALLOT], WORD, "The number of set bits up to and with this invocation's."
    ),
    _on_ballot("ballot_bit_count_exclusive", [_BALLOT], WORD, "The number of set bits below this invocation's."),
    _on_ballot("ballot_find_lsb", [_BALLOT], WORD, "The lowest invocation in a ballot.", diverges="sources"),
    _on_ballot("ballot_find_msb", [_BALLOT], WORD, "The highest invocation in a ballot.", diverges="sources"),
    _exchange(
        "as_uniform", [], "Passes a value on, promising that the active invocations agree on it.", diverges="never"
    ),
    _exchange("read_first_invocation", [], "The value in the lowest active invocation.", diverges="never"),
    _exchange(
        "read_invocation", ["invocation"], "The value in one invocation, which all must agree on.", diverges="never"
    ),
    _exchange(
        "shuffle", ["invocation"], "The value in an invocation that each chooses for itself.", diverges="all sources"
    ),
    _exchange("shuffle_up", ["delta"], "The value in the invocation that is delta lower.", diverges="sources"),
    _exchange("shuffle_down", ["delta"], "The value in the invocation that is delta higher.", diverges="sources"),
    _exchange(
        "shuffle_xor", ["mask"], "The value in the invocation whose number differs by these bits.", diverges="sources"
    ),
    _exchange(
        "rotate", ["delta"], "As shuffle_down, wrapping around within the cluster.", ix.CLUSTER_SIZE, diverges="sources"
    ),
    _exchange(
        "reduce", [], "Combines the values of the cluster.", ix.REDUCTION_OP, ix.CLUSTER_SIZE, reduction="reduce"
    ),
    _exchange(
        "inclusive_scan",
        [],
        "Combines the values up to and with this invocation's.",
        ix.REDUCTION_OP,
        reduction="inclusive",
    ),
    _exchange(
        "exclusive_scan", [], "Combines the values below this invocation's.", ix.REDUCTION_OP, reduction="exclusive"
    ),
    _quad("quad_broadcast", [VALUE, "invocation"], LIKE_FIRST_SOURCE, "The value in one invocation of the quad."),
    *(
        _quad(f"quad_swap_{way}", [VALUE], LIKE_FIRST_SOURCE, f"The value in the {way} neighbour within the quad.")
        for way in ("horizontal", "vertical", "diagonal")
    ),
    _quad("quad_vote_all", ["condition"], ANSWER, "Whether the condition holds in the whole quad."),
    _quad("quad_vote_any", ["condition"], ANSWER, "Whether the condition holds somewhere in the quad."),
    *(
        _quad(
            f"dd{axis}{grain}",
            [VALUE],
            Result(VARIABLE, (16, 32)),
            f"The rate of change along screen {axis}{how}.",
            ix.FP_MATH_CTRL,
            derivative=True,
        )
        for axis in "xy"
        for grain, how in (("", ""), ("_fine", ", for this pixel"), ("_coarse", ", for the whole quad"))
    ),
)

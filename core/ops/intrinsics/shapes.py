"""Shorthand for declaring intrinsics. A source given as a bare name is a scalar, and has the role of that name."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Literal, TypedDict, Unpack, get_args

from nirkit.core.ops.intrinsic import (
    ANY,
    NO_MEMORY,
    VARIABLE,
    AccessShape,
    DivergesWith,
    Index,
    Intrinsic,
    Memory,
    Result,
    Role,
    Source,
)
from nirkit.core.values.words import Stage

_ROLES: dict[str, Role] = {role: role for role in get_args(Role)}
Addressing = Literal["deref", "bytes", "slots", "elements", "texel"]
Sources = Sequence[Source | str]

VALUE = Source("value", VARIABLE, role="value")
DEREF = Source("deref", ANY, role="deref")
BUFFER = Source("buffer", ANY, role="resource")
OFFSET = Source("offset", 1, "int", "offset")

VECTOR = Result()
SCALAR = Result(1)
ANSWER = Result(1, type="bool")  # of whatever size the driver gives booleans
WORD = Result(1, (32,))
LIKE_FIRST_SOURCE = Result(VARIABLE, bits_of_source=0)


class Traits(TypedDict, total=False):
    system_value: bool
    convergent: bool
    uses_quad: bool
    older_source_counts: tuple[int, ...]
    older_sizes: bool
    retired: bool
    access_shape: AccessShape | None
    speculatable: bool
    barrier: bool
    needs_alignment: bool
    diverges: DivergesWith
    diverges_in: tuple[Stage, ...]
    reduction: Literal["reduce", "inclusive", "exclusive"]
    derivative: bool
    descriptor: bool
    ends: Literal["terminate", "demote"] | None


def memory(*modes: str | int) -> Memory:
    return frozenset(modes)


def _sources(sources: Sources) -> tuple[Source, ...]:
    return tuple([Source(s, role=_ROLES.get(s, "")) if isinstance(s, str) else s for s in sources])


def pure(
    name: str,
    sources: Sources,
    result: Result,
    doc: str,
    indices: tuple[Index, ...] = (),
    reads: Memory = NO_MEMORY,
    **traits: Unpack[Traits],
) -> Intrinsic:
    """An intrinsic that gives the same result wherever it runs. Whatever it `reads` never changes."""
    return Intrinsic(name, _sources(sources), result, doc, indices, True, True, True, reads, NO_MEMORY, **traits)


def query(
    name: str,
    sources: Sources,
    result: Result | None,
    doc: str,
    indices: tuple[Index, ...] = (),
    reads: Memory = NO_MEMORY,
    **traits: Unpack[Traits],
) -> Intrinsic:
    """An intrinsic that changes nothing, but whose result depends on when or where it runs."""
    return Intrinsic(name, _sources(sources), result, doc, indices, True, False, True, reads, NO_MEMORY, **traits)


def action(
    name: str,
    sources: Sources,
    doc: str,
    indices: tuple[Index, ...] = (),
    result: Result | None = None,
    *,
    reads: Memory,
    writes: Memory,
    **traits: Unpack[Traits],
) -> Intrinsic:
    """An intrinsic that must run even if nothing uses its result."""
    return Intrinsic(name, _sources(sources), result, doc, indices, reads=reads, writes=writes, **traits)


def _shape(kind: Literal["load", "store", "atomic"], by: Addressing, touches: Memory) -> AccessShape:
    modes = [mode for mode in touches if isinstance(mode, str)]
    # Of several modes, the one that is wanted is the shortest: global before constant, pixel_local before its halves.
    return AccessShape(kind, by, min(modes, key=len, default=""))


def load(
    name: str,
    sources: Sources,
    doc: str,
    indices: tuple[Index, ...],
    reads: Memory,
    by: Addressing = "bytes",
    *,
    constant: bool = False,
    **traits: Unpack[Traits],
) -> Intrinsic:
    """With `constant`, what it reads never changes."""
    traits["access_shape"] = _shape("load", by, reads)
    return (pure if constant else query)(name, sources, VECTOR, doc, indices, reads, **traits)


def store(
    name: str,
    sources: Sources,
    doc: str,
    indices: tuple[Index, ...],
    writes: Memory,
    by: Addressing = "bytes",
    **traits: Unpack[Traits],
) -> Intrinsic:
    traits["access_shape"] = _shape("store", by, writes)
    return action(name, sources, doc, indices, reads=NO_MEMORY, writes=writes, **traits)


def atomics(
    stem: str,
    place: Sources,
    where: str,
    indices: tuple[Index, ...],
    touches: Memory,
    by: Addressing = "bytes",
    suffix: str = "",
) -> tuple[Intrinsic, ...]:
    """The two atomic operations on one kind of memory. `place` is the sources that say where."""
    expected, shape = Source("expected", VARIABLE, role="expected"), _shape("atomic", by, touches)
    forms = (
        (f"{stem}_atomic{suffix}", (*place, VALUE), f"Atomically updates {where}, and gives the old value."),
        (
            f"{stem}_atomic_swap{suffix}",
            (*place, expected, VALUE),
            f"Compares and swaps {where}, and gives the old value.",
        ),
    )
    return tuple(action(*form, indices, VECTOR, reads=touches, writes=touches, access_shape=shape) for form in forms)


def system_value(
    name: str, doc: str, result: Result = WORD, indices: tuple[Index, ...] = (), **traits: Unpack[Traits]
) -> Intrinsic:
    traits["system_value"] = traits["speculatable"] = True
    return pure(f"load_{name}", (), result, doc, indices, **traits)


uniform_value = partial(system_value, diverges="never")  # one that a whole subgroup shares

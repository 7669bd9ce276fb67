"""What the symbolic evaluator keeps as it goes: the memories, and the effects and risks that it has met."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from typing import Any, NamedTuple

from nirkit.core.ops.intrinsic import ANY_MODE, Memory
from nirkit.core.values.words import READ_ONLY_MODES, Mode
from nirkit.semantics.symbolic.arithmetic import Vector
from nirkit.semantics.symbolic.memories import Space
from nirkit.semantics.symbolic.places import Places
from nirkit.semantics.symbolic.terms import MEMORY, Term, Unsupported

# By `Space`: a memory. By mode: when others last changed it. By instruction and channel: a value on its way to a phi.
State = dict[Any, Term]
COUNT = "effects so far"  # a key of the state


class Event(NamedTuple):
    """A side effect. Whatever it gives or changes is a function of how many came before it."""

    name: Hashable
    guard: Term
    operands: Vector  # the first is that count
    state: State
    modes: Collection[str]  # of the memory that it lets the outside see


class Hazard(NamedTuple):
    """A kind of operation that is undefined on some operands, though its term does not show that."""

    name: str
    bits: int
    commutes: bool = False


class Risk(NamedTuple):
    hazard: Hazard
    guard: Term
    operands: Vector


def initial(places: Places, state: State, space: Space) -> Term:
    """What a memory holds if the state has no entry for it."""
    terms, epoch = places.terms, state.get(space.mode) or state.get(ANY_MODE)
    if space.is_private or space.mode in READ_ONLY_MODES or epoch is None or epoch is places.zero:
        return places.initial.get(space) or (
            terms.undefined(MEMORY) if space.is_private else terms.function(space, MEMORY)
        )
    if space in places.initial:
        raise Unsupported("memory that others write has an initializer")
    return terms.function(space, MEMORY, epoch)


def modes_of(touched: Memory) -> frozenset[str]:
    """Global memory is one of the buffers."""
    return frozenset(Mode.SSBO if mode == Mode.GLOBAL else mode for mode in touched if isinstance(mode, str))


def is_seen(key: object, modes: Collection[str]) -> bool:
    return isinstance(key, Space) and not key.is_private and (key.mode in modes or ANY_MODE in modes)


def seen_spaces(event: Event) -> list[Space]:
    return [key for key in event.state if is_seen(key, event.modes)]

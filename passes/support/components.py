"""Working with the single components of values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from nirkit import Builder, Instr, IntrinsicCall, Swizzled, Undef

Scalar: TypeAlias = tuple[Instr, int]  # a value and one of its components
VECTOR_WIDTHS = (2, 3, 4, 5, 8, 16)


def origin(value: Instr, channel: int) -> Scalar:
    """Where a component comes from, looking through one `mov` or `vec`."""
    if not value.is_move:
        return value, channel
    if len(value.sources) == 1:
        return value.sources[0].value, value.sources[0].channels[channel]
    return value.sources[channel].value, value.sources[channel].channels[0]


def is_vec(instr: Instr) -> bool:
    return instr.is_move and len(instr.sources) > 1


def is_plain_access(instr: Instr) -> bool:
    """Whether it loads or stores one scalar or vector through a deref."""
    shape = instr.access_shape
    return shape is not None and shape.addressing == "deref" and shape.kind in ("load", "store")


def gather(build: Builder, scalars: Sequence[Scalar | None]) -> Swizzled:
    """A vector of these components, made with as little as will do. None stands for one that does not matter."""
    known = [scalar for scalar in scalars if scalar]
    first = next((scalar for scalar in known if not isinstance(scalar[0], Undef)), known[0])
    value = first[0]
    if all(scalar[0] is value for scalar in known):
        spare = range(len(scalars)) if len(scalars) == value.components else [first[1]] * len(scalars)
        return Swizzled(value, tuple([scalar[1] if scalar else other for scalar, other in zip(scalars, spare)]))
    filled = [scalar or first for scalar in scalars]
    if all(part.constant for part, _ in filled):
        value = build.const(*[(part.constant or ())[channel] for part, channel in filled], bits=value.bits)
    else:
        value = build.vec(*[Swizzled(part, (channel,)) for part, channel in filled])
    return Swizzled(value, tuple(range(len(scalars))))


def stored_scalars(store: IntrinsicCall) -> list[Scalar | None]:
    """What a store writes to each component, or None where it is masked."""
    value, mask = store.moved, store.write_mask
    return [origin(value, channel) if mask >> channel & 1 else None for channel in range(value.components)]


def channels_read(value: Instr) -> set[int]:
    """The components of a value that something reads."""
    channels: set[int] = set()
    for use in value.uses:
        user = use.user
        if isinstance(user, IntrinsicCall) and is_plain_access(user) and use is user.source_for("value"):
            channels.update(channel for channel in use.channels if user.write_mask >> channel & 1)
        else:
            channels.update(use.channels)
    return channels

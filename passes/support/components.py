"""Working with the single components of values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from nirkit.core.ir.builder import Builder
from nirkit.core.ir.instr import Instr, Swizzled, Use
from nirkit.core.ir.instructions import Undef
from nirkit.core.ir.intrinsic_call import IntrinsicCall

Scalar: TypeAlias = tuple[Instr, int]  # a value and one of its components
VECTOR_WIDTHS = (2, 3, 4, 5, 8, 16)
VECS = frozenset(f"vec{width}" for width in VECTOR_WIDTHS)


def origin(value: Instr, channel: int) -> Scalar:
    """Where a component comes from, looking through one `mov` or `vec`."""
    if value.opcode == "mov":
        return value.sources[0].value, value.sources[0].channels[channel]
    if value.opcode in VECS:
        return value.sources[channel].value, value.sources[channel].channels[0]
    return value, channel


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


def stored_use(store: Instr) -> Use:
    """The source that holds what a store writes."""
    return store.sources[store.opcode == "store_deref"]


def stored_scalars(store: IntrinsicCall) -> list[Scalar | None]:
    """What a store writes to each component, or None where it is masked."""
    value, mask = stored_use(store).value, store.write_mask
    return [origin(value, channel) if mask >> channel & 1 else None for channel in range(value.components)]


def channels_read(value: Instr) -> set[int]:
    """The components of a value that something reads."""
    channels: set[int] = set()
    for use in value.uses:
        user = use.user
        if isinstance(user, IntrinsicCall) and user.opcode == "store_deref" and use is user.sources[1]:
            channels.update(channel for channel in use.channels if user.write_mask >> channel & 1)
        else:
            channels.update(use.channels)
    return channels

"""Whether a value is one that the original shader could have given, if it had rounded differently."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Literal

from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.value_types import ValueTypes
from nirkit.core.numbers import as_float
from nirkit.semantics.verify.outcomes import Seen

Status = Literal["equal", "differs", "inconclusive"]

_MARGIN = 8  # how many times the spread of the nudged runs a correct value may be off
_STABLE = {16: 0.1, 32: 0.01, 64: 0.01}  # a value that strays by more than this share has no digits to compare
_NOISE = {16: 0.02, 32: 1e-4, 64: 1e-10}  # unless it is this close to zero, as after a cancellation


def judge_halves(found: int, wanted: int, nudged: Sequence[int], bits: int) -> Status:
    """As `judge_value`, for a word that holds two."""
    halves = [
        judge_value(found >> at & 0xFFFF, wanted >> at & 0xFFFF, [n >> at & 0xFFFF for n in nudged], 16)
        for at in (0, 16)
    ]
    return "differs" if "differs" in halves else "inconclusive" if "inconclusive" in halves else "equal"


def judge_value(found: int, wanted: int, nudged: Sequence[int], bits: int) -> Status:
    """`nudged` is what the original gave in place of `wanted` in other runs. The bits may be a float's or not."""
    if found == wanted or (found in nudged and bits < 16):
        return "equal"
    if all(other == wanted for other in nudged):
        return "differs"
    if bits < 16:
        return "inconclusive"
    value, reference, *others = (as_float(pattern, bits) for pattern in (found, wanted, *nudged))
    if math.isnan(reference) and all(map(math.isnan, others)):
        return "equal" if math.isnan(value) else "differs"
    spread = max(abs(other - reference) for other in others)
    if not all(map(math.isfinite, (reference, *others))):
        return "inconclusive"
    is_small_integer = 0 < wanted | max(nudged) < 1 << bits * 5 // 8
    if is_small_integer or spread > max(_STABLE[bits] * abs(reference), _NOISE[bits]):
        return "equal" if found in nudged else "inconclusive"
    if abs(value - reference) <= _MARGIN * spread:
        return "equal"
    return "differs"


def is_tolerated(new: Seen, old: Seen, tolerance: float) -> bool:
    """Whether both are floats, and apart by at most this share of the original, or of 1 if that is smaller."""
    if not (old.op and new.op and old.bits == new.bits and old.bits in _STABLE and _is_float(old)):
        return False
    if old.bits == 16 and old.op.kind == "write":  # the word holds two
        pairs = [(new.value >> at & 0xFFFF, old.value >> at & 0xFFFF) for at in (0, 16) if old.defined >> at & 0xFFFF]
    else:
        pairs = [(new.number, old.number)]
    numbers = [(as_float(found, old.bits), as_float(wanted, old.bits)) for found, wanted in pairs if found != wanted]
    return all(math.isclose(found, wanted, rel_tol=tolerance, abs_tol=tolerance) for found, wanted in numbers)


def _is_float(seen: Seen) -> bool:
    """A store to a buffer has no type, but what made its value may."""
    store = seen.op and seen.op.instr
    if seen.base or not (isinstance(store, IntrinsicCall) and (stored := store.source_for("value"))):
        return seen.base == "float"
    return set(store.function.analysis(ValueTypes).of(stored.value)) == {"float"}

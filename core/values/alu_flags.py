"""What an ALU instruction promises and forbids, and how Mesa spells that."""

from __future__ import annotations

import re
from functools import lru_cache

from nirkit.core.values.words import Word


class AluFlag(Word):
    """One that is not `known` and starts with a dot is an unknown suffix of the opcode."""

    NO_SIGNED_WRAP = "nsw"
    NO_UNSIGNED_WRAP = "nuw"
    EXACT = "exact"
    NO_CONTRACT = "no-contract"
    NO_REASSOC = "no-reassoc"
    NO_TRANSFORM = "no-transform"
    PRESERVE_SIGNED_ZERO = "preserve:sz"
    PRESERVE_INF = "preserve:inf"
    PRESERVE_NAN = "preserve:nan"
    # Mesa has neither of these.
    NO_REWRITE = "no-rewrite"  # it should reach the driver as it is: not even an exact rule or folding touches it
    RELAXED_PRECISION = "relaxed-precision"  # the driver may compute it in 16 bits


NO_FLAGS: frozenset[str] = frozenset()
WRAP_FLAGS: frozenset[str] = frozenset({AluFlag.NO_SIGNED_WRAP, AluFlag.NO_UNSIGNED_WRAP})
# As in `from:Normalize`: the instruction is part of what a reader made of that operation, and no pass has rewritten it.
ORIGIN = "from:"

_PROMISES = WRAP_FLAGS | {AluFlag.RELAXED_PRECISION}
_PRESERVED = ("sz", "inf", "nan")
_FLOAT_FLAGS = re.compile(r"(exact|no-[\w-]+|preserve:[\w,]+|relaxed-precision|from:\w+)(, [\w:,-]+)*")


def origins_in(flags: frozenset[str]) -> list[str]:
    return sorted(flag.removeprefix(ORIGIN) for flag in flags if flag.startswith(ORIGIN))


def merged_flags(first: frozenset[str], second: frozenset[str]) -> frozenset[str]:
    """For one instruction in place of two: what either forbids stays forbidden, and only what both promise stays."""
    merged = ((first | second) - _PROMISES) | (first & second)
    if origins_in(first) and origins_in(second):
        return merged
    return frozenset(flag for flag in merged if not flag.startswith(ORIGIN))


def read_float_flags(text: str) -> frozenset[str]:
    """The flags in `exact, preserve:inf,nan`. Any other text has none."""
    if not _FLOAT_FLAGS.fullmatch(text):
        return NO_FLAGS
    flags = []
    for item in text.split(", "):
        kind, _, names = item.partition(":")
        flags += [f"{kind}:{name}" for name in names.split(",")] if kind == "preserve" else [item]
    return frozenset(map(AluFlag, flags))


@lru_cache(maxsize=256)
def write_alu_flags(flags: frozenset[str]) -> tuple[str, str]:
    """The opcode's suffixes, and the text of the float flags."""
    suffixes = {flag for flag in flags if flag in WRAP_FLAGS or flag.startswith(".")}
    preserved = {flag.removeprefix("preserve:") for flag in flags if flag.startswith("preserve:")}
    others = sorted(flag for flag in flags - suffixes if not flag.startswith("preserve:"))
    # Flags that mark the comment as flags must lead.
    items = [flag for flag in others if _FLOAT_FLAGS.fullmatch(flag)]
    if preserved:
        ordered = [name for name in _PRESERVED if name in preserved] + sorted(preserved - set(_PRESERVED))
        items.append(f"preserve:{','.join(ordered)}")
    items += [flag for flag in others if flag not in items]
    return "".join(f".{flag.lstrip('.')}" for flag in sorted(suffixes)), ", ".join(items)

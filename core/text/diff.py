"""The one diff: lining up two sequences, and writing what differs between two states of a shader."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeVar

T = TypeVar("T")
Kind = Literal["kept", "changed", "made", "copied", "removed", "left", "arrived"]

_CONTEXT = 3  # lines around each change
# The longest common subsequence takes a bit for each pair of items. Past this many, a banded search takes over.
_EXACT_PAIRS = 200_000_000
_WORDS = {"made": "made", "copied": "copied", "changed": "changed", "arrived": "moved", "removed": "removed"}


class Change(NamedTuple):
    """What became of one line. An instruction has the same `number` for as long as it lives; other lines have 0.

    A `kept` line may still differ in what the printer derives, such as spacing. An instruction that moves has `left`
    one place and `arrived` at another. One that is gone but lives on in copies, as after inlining, has only `left`.
    """

    kind: Kind
    number: int
    before: str | None
    after: str | None
    line: int = 0  # in the text that it was read from, if it has one
    origin: int = 0  # the instruction that this one is `copied` from, or was `made` at
    heirs: tuple[int, ...] = ()  # the instructions that took its place or its uses


def matches(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int]]:
    """The positions of equal items, in order in both. None matches nothing."""
    # Leaving out what only one side has costs no match, and after most passes leaves two equal sequences.
    shared = set(new)
    codes = {key: code for code, key in enumerate(dict.fromkeys(old)) if key in shared and key is not None}
    old_at, new_at = ([at for at, key in enumerate(keys) if key in codes] for keys in (old, new))
    first, second = [codes[old[at]] for at in old_at], [codes[new[at]] for at in new_at]
    if first == second:
        return list(zip(old_at, new_at))
    from rapidfuzz.distance import Indel, Levenshtein  # would add a tenth to a short run

    is_small = len(first) * len(second) <= _EXACT_PAIRS
    edits = Indel.editops(first, second) if is_small else Levenshtein.editops(first, second, score_hint=64)
    return [(old_at[run.a + n], new_at[run.b + n]) for run in edits.as_matching_blocks() for n in range(run.size)]


def aligned(
    old: Sequence[T], new: Sequence[T], keys: Sequence[Callable[[T], Hashable]]
) -> Iterator[tuple[T, T] | tuple[T, None] | tuple[None, T]]:
    """Every item, with its match if it has one: by the first key, then between those matches by the next."""
    if not (old and new and keys):
        yield from ((item, None) for item in old)
        yield from ((None, item) for item in new)
        return
    old_from = new_from = 0
    for old_at, new_at in matches([*map(keys[0], old)], [*map(keys[0], new)]):
        if old_from < old_at or new_from < new_at:
            yield from aligned(old[old_from:old_at], new[new_from:new_at], keys[1:])
        yield old[old_at], new[new_at]
        old_from, new_from = old_at + 1, new_at + 1
    yield from aligned(old[old_from:], new[new_from:], keys[1:])


def summary(changes: Iterable[Change]) -> str:
    """What became of the instructions, as in `2 changed, 1 removed`."""
    counts = Counter[str](change.kind for change in changes if change.number)
    return ", ".join(f"{counts[kind]:,} {word}" for kind, word in _WORDS.items() if counts[kind])


def unified_diff(changes: Sequence[Change], before_title: str, after_title: str) -> str:
    """Empty if every line is kept. A hunk's heading tells a changed or moved instruction from a removed one."""
    lines = []
    old_line = new_line = 1
    done = 0
    for start, end in _hunks(changes):
        old_line, new_line, done = old_line + start - done, new_line + start - done, end
        hunk = changes[start:end]
        old_size = sum(change.before is not None for change in hunk)
        new_size = sum(change.after is not None for change in hunk)
        lines.append(f"@@ -{old_line},{old_size} +{new_line},{new_size} @@ {_heading(hunk)}".rstrip())
        for change in hunk:
            if change.before is not None:
                lines.append(f"{' ' if change.kind == 'kept' else '-'}{change.before}")
            if change.after is not None and change.kind != "kept":
                lines.append(f"+{change.after}")
        old_line, new_line = old_line + old_size, new_line + new_size
    return "\n".join([f"--- {before_title}", f"+++ {after_title}", *lines, ""]) if lines else ""


def _heading(hunk: Sequence[Change]) -> str:
    elsewhere = sum(change.kind == "left" for change in hunk) - sum(change.kind == "arrived" for change in hunk)
    return ", ".join(filter(None, [summary(hunk), f"{elsewhere:,} now elsewhere" if elsewhere > 0 else ""]))


def _hunks(changes: Sequence[Change]) -> list[tuple[int, int]]:
    hunks: list[tuple[int, int]] = []
    for at, change in enumerate(changes):
        if change.kind != "kept":
            start = max(at - _CONTEXT, 0)
            if hunks and start <= hunks[-1][1]:
                start = hunks.pop()[0]
            hunks.append((start, at + _CONTEXT + 1))
    return hunks

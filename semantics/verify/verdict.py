"""What a comparison of two shaders finds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Status = Literal["proved", "equal", "differs", "inconclusive"]
STATUSES: tuple[Status, ...] = ("proved", "equal", "differs", "inconclusive")
SOUND: tuple[Status, ...] = ("proved", "equal")

RUNS = 16  # seeded cases at least; three times as many while blocks remain that have not run
UNSEEN = "which no run shows"  # in the note on a declaration that has changed
WITHOUT_Z3 = "Z3 is not installed, so rare inputs were not looked for; the extra 'prove' has it"


@dataclass(frozen=True)
class Verdict:
    """`reason` says what differs, or why nothing can be said. A line is 0 where there is none to point at."""

    status: Status
    reason: str = ""
    line: int = 0  # in the original's text
    case: Mapping[str, Any] | None = None  # one that shows the difference, for `nirkit.run` and `nir-run`
    blocks_run: float = 0.0  # the share of the original's blocks that the proof or some case covers
    line_after: int = 0  # in the result's text
    place: str = ""  # where the difference shows, such as `0.1 at byte 8`
    value_before: str = ""
    value_after: str = ""
    notes: tuple[str, ...] = ()  # what the verdict rests on, such as an inferred layout, and what was left out
    line_cause: int = 0  # in the result's text: the first instruction that goes wrong
    cause: str = ""  # that instruction's operands and both results, in words
    lacking: tuple[str, ...] = ()  # the operations and inputs whose meaning would have let it be judged
    linked: tuple[tuple[int, int], ...] = ()  # of a link: the numbers of each stage's two dumps, the producer first
    is_alone: bool = field(default=False, compare=False)  # of a step: it rests on no dump but its own two

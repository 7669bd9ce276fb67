"""A verdict in full, for a page or an editor: what differs, the values, and the inputs that show it."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping

from nirkit.semantics.verify.verdict import Verdict

_MEANINGS = {"proved": "it does the same for all inputs", "equal": "it does the same on the inputs tried"}


def describe_verdict(verdict: Verdict) -> str:
    lines = [f"{verdict.status}: {verdict.reason or _MEANINGS.get(verdict.status, '')}"]
    if verdict.value_before or verdict.value_after:
        lines += [f"  place:  {verdict.place}", f"  before: {verdict.value_before}", f"  after:  {verdict.value_after}"]
    lines += [f"note: {note}" for note in verdict.notes]
    if verdict.case:
        lines += ["inputs:", *(f"  {line}" for line in _entries(verdict.case, ""))]
    return "\n".join(lines)


def _entries(part: Mapping[str, object], path: str) -> Iterator[str]:
    for key, value in part.items():
        if isinstance(value, Mapping):
            yield from _entries(value, "" if key in ("model", "values") else f"{path}{key} ")
        elif key != "version":
            yield f"{path}{key} = {value if isinstance(value, str) else json.dumps(value)}"

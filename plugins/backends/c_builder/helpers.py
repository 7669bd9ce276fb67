"""The small C++ functions of helpers.h, of which an output gets those that it calls."""

from __future__ import annotations

import re
from pathlib import Path

_STRINGS = re.compile(r'"[^"\n]*"')


def helpers_for(code: str | None) -> list[str]:
    """The helpers that the code calls, or all. Each has a guard, so that several outputs can share a file."""
    text = Path(__file__).with_name("helpers.h").read_text(encoding="utf-8")
    # A helper calls only those above it.
    helpers = [(re.findall(r"(?m)^(\w+)\(", helper)[0], helper.strip()) for helper in text.split("\n\n")]
    calls = set(re.findall(r"(\w+)\(", _STRINGS.sub("", code or "")))
    chosen = []
    for name, helper in reversed(helpers):
        if code is None or name in calls:
            calls.update(re.findall(r"(\w+)\(", helper))
            chosen.append(f"#ifndef NIRKIT_{name.upper()}\n#define NIRKIT_{name.upper()}\n{helper}\n#endif")
    return chosen[::-1]

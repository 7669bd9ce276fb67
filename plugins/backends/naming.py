"""What the backends that write programs share: identifiers, and readable numbers."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable

from nirkit import Construct, Function, If, Instr, as_float, pattern_of


class Identifiers:
    """Turns any text into an identifier that has not been given before."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._taken = set(reserved)
        self._repeats: Counter[str] = Counter()

    def new(self, text: str, suffix: str = "") -> str:
        """Names that end in `suffix` cannot be keywords, or clash with those that `local_names` gives."""
        stem = "_".join(re.findall(r"[A-Za-z0-9]+", text))[:40]
        name = stem = f"{stem if stem[:1].isalpha() else f'anon{stem}'}{suffix}"
        while name in self._taken:
            self._repeats[stem] += 1
            name = f"{stem}{self._repeats[stem] + 1}"
        self._taken.add(name)
        return name


def local_names(function: Function) -> dict[Instr | Construct, str]:
    """`v3` for the value that is printed as `%3`, and `if1` or `loop1` for a construct."""
    values = [instr for instr in function.instructions() if instr.components]
    names: dict[Instr | Construct, str] = {value: f"v{number}" for number, value in enumerate(values)}
    for nodes in (function.ifs(), function.loops()):
        names |= {node: f"{'if' if isinstance(node, If) else 'loop'}{n}" for n, node in enumerate(nodes, 1)}
    return names


def shortest_float(pattern: int, bits: int) -> str | None:
    """The shortest decimal that has exactly these bits, or None for an infinity or a NaN."""
    number = as_float(pattern, bits)
    if not math.isfinite(number):
        return None
    rounded = (float(f"{number:.{digits}g}") for digits in range(1, 18))
    return repr(next(near for near in rounded if pattern_of(near, bits) == pattern))

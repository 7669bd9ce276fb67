"""Diffs between states of one shader that show the change, and not a renumbering."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, TypeVar

from nirkit.core.ir.control import Block
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.printer import kept_names, print_shader
from nirkit.core.ir.shader import Shader
from nirkit.core.patterns import LazyPattern

if TYPE_CHECKING:
    from difflib import SequenceMatcher

Item = TypeVar("Item", bound=Instr | Block)
# What the printer derives: spacing, edges, deref chains, and the readings of a constant after its bits.
_DERIVED = LazyPattern(r"//\s*(preds:|succs:|&).*|(?<=[0-9a-f)]) = (?:\(?[-+\d]|\(?nan|\(?inf\b).*|\s+")


class NameKeeper:
    """Prints a shader again and again as it changes. A value or block keeps its name, and no name is used again.

    The names are written into the IR, where they affect nothing but printing with `keep_names`.
    """

    def __init__(self) -> None:
        self._known: set[Instr | Block] = set()
        self._highest = {"": -1, "b": -1}

    def print(self, shader: Shader) -> str:
        for function in shader.defined_functions():
            values = {value: value.name for value in function.instructions() if value.components}
            for value, name in self._named(values, "").items():
                value.name = name
            blocks = {block: block.label for block in (*function.blocks(), function.end)}
            for block, label in self._named(blocks, "b").items():
                block.label = label
        return print_shader(shader, keep_names=True)

    def _named(self, wanted: dict[Item, str | None], prefix: str) -> dict[Item, str]:
        # A copy has the name of its original, so what was here before chooses first.
        ordered = {item: wanted[item] for item in sorted(wanted, key=lambda item: item not in self._known)}
        names = kept_names(ordered, prefix, self._highest[prefix])
        endings = [name.removeprefix(prefix) for name in names.values()]
        used = [int(ending) for ending in endings if re.fullmatch(r"\d{1,18}", ending)]
        self._highest[prefix] = max([self._highest[prefix], *used])
        self._known.update(names)
        return names


def _essence(line: str) -> str:
    return _DERIVED.sub("", line).rstrip(")")


def match_lines(old: list[str], new: list[str]) -> SequenceMatcher[str]:
    from difflib import SequenceMatcher  # only diffs need it

    return SequenceMatcher(None, [_essence(line) for line in old], [_essence(line) for line in new])


def unified_diff(before: str, after: str, before_title: str = "before", after_title: str = "after") -> str:
    """A unified diff in which lines that differ only in what the printer derives count as equal."""
    old, new = before.split("\n")[:-1], after.split("\n")[:-1]
    lines = []
    for hunk in match_lines(old, new).get_grouped_opcodes():
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = hunk[0], hunk[-1]
        lines.append(f"@@ -{old_start + 1},{old_end - old_start} +{new_start + 1},{new_end - new_start} @@")
        for tag, old_from, old_to, new_from, new_to in hunk:
            lines += [f"{' ' if tag == 'equal' else '-'}{line}" for line in old[old_from:old_to]]
            lines += [f"+{line}" for line in new[new_from:new_to] if tag != "equal"]
    return "\n".join([f"--- {before_title}", f"+++ {after_title}", *lines, ""]) if lines else ""

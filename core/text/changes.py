"""Following a shader from one state to the next: what became of each line, and where each instruction came from."""

from __future__ import annotations

import re
from collections.abc import Hashable, Mapping, Sequence
from itertools import count

from nirkit.core.ir.control import Construct, If
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.lineage import Lineage, Link
from nirkit.core.ir.shader import Shader
from nirkit.core.text.diff import Change, Kind, aligned
from nirkit.core.text.rows import NameKeeper, Row, Subject

# What the printer derives: spacing, edges, deref chains, and the readings of a constant after its bits.
_DERIVED = re.compile(r"//\s*(preds:|succs:|&).*|(?<=[0-9a-f)]) = (?:\(?[-+\d]|\(?nan|\(?inf\b).*|\s+")
_ECHO = re.compile(r"(%[\w.]+) \((?:[-\d]|true|false|nan|inf)[^()%]*\)")  # a constant, repeated where it is used
_MARKS = ("con ", "div ")


class ChangeTracker:
    """Follows a shader, which records the lineage of its instructions from now on.

    `changes` holds a `Change` for each line. At first every line is `kept`; `update` brings them up to date.
    """

    def __init__(self, shader: Shader) -> None:
        if shader._lineage is None:
            shader._lineage = []
        self._shader, self._links_read = shader, len(shader._lineage)
        self._names = NameKeeper()
        self._fresh = count(1)
        self._numbers: dict[Subject, int] = {}
        self._look({})
        self.changes = [Change("kept", self._number(row), row.text, row.text, row.line) for row in self._rows]

    @property
    def text(self) -> str:
        """The shader at the last update, with the names that it was read with."""
        return "".join(f"{row.text}\n" for row in self._rows)

    def update(self) -> list[Change]:
        """What has happened since the last update."""
        links = (self._shader._lineage or [])[self._links_read :]
        self._links_read += len(links)
        return self._move_on(self._shader, {}, links)

    def _print(self) -> list[Row]:
        return self._names.rows(self._shader)

    def _look(self, counterparts: Mapping[Subject, Subject]) -> None:
        self._rows = self._print()
        subjects = dict.fromkeys(row.subject for row in self._rows if row.subject)
        known = self._numbers
        self._numbers = {item: known.get(counterparts.get(item, item)) or next(self._fresh) for item in subjects}
        self._operands = {self._numbers[item]: self._operands_of(item) for item in subjects}

    def _operands_of(self, item: Subject) -> list[int]:
        uses = item.sources if isinstance(item, Instr) else [item.condition] if isinstance(item, If) else []
        return [self._numbers.get(use.value, 0) for use in uses]

    def _number(self, row: Row) -> int:
        return self._numbers[row.subject] if isinstance(row.subject, Instr) else 0

    def _move_on(self, shader: Shader, counterparts: Mapping[Subject, Subject], links: Sequence[Link]) -> list[Change]:
        """`shader` is the same one, or else another dump whose parts stand for their `counterparts`."""
        old_rows, old_numbers, old_operands = self._rows, self._numbers, self._operands
        self._shader = shader
        self._look(counterparts)
        before = {item: number for item, number in old_numbers.items() if isinstance(item, Instr)}
        after = {item: number for item, number in self._numbers.items() if isinstance(item, Instr)}
        story = _Story(Lineage(links, before, after), before, after, _taken_over(old_operands, self._operands))
        numbers = old_numbers | self._numbers

        def identity(row: Row) -> Hashable:
            return row.subject and (numbers[row.subject], row.part)

        # With the braces lined up first, it is an instruction that moves out of a loop, and not the loop that moves.
        def frame(row: Row) -> Hashable:
            return identity(row) if isinstance(row.subject, Construct | Function) else None

        def wording(row: Row) -> Hashable:
            return None if isinstance(row.subject, Instr) else _essence(row.text)

        self.changes = [story.of(*pair) for pair in aligned(old_rows, self._rows, (frame, identity, wording))]
        return self.changes


def _taken_over(before: dict[int, list[int]], after: dict[int, list[int]]) -> dict[int, dict[int, None]]:
    """For each value that has lost its last use, what its users read now. A pass may have set each use by itself."""
    used = {operand for operands in after.values() for operand in operands}
    found: dict[int, dict[int, None]] = {}
    for user, operands in after.items():
        earlier = before.get(user, operands)
        if earlier != operands and len(earlier) == len(operands):
            for old, new in zip(earlier, operands):
                if old not in used and new and new not in earlier:
                    found.setdefault(old, {})[new] = None
    return found


class _Story:
    """Says what a pair of rows means, given the numbers of the instructions before and after."""

    def __init__(
        self, lineage: Lineage, before: dict[Instr, int], after: dict[Instr, int], taken: dict[int, dict[int, None]]
    ) -> None:
        self.lineage, self.before, self.after, self.taken = lineage, before, after, taken
        self.old_numbers, self.new_numbers = set(before.values()), set(after.values())
        self.copied: set[Instr | None] = set()
        self.in_place_of: dict[Instr | None, list[int]] = {}
        for instr, number in after.items():
            if number not in self.old_numbers:
                self.copied.add(lineage.original(instr))
                self.in_place_of.setdefault(lineage.place(instr), []).append(number)

    def of(self, old: Row | None, new: Row | None) -> Change:
        if old and new:
            number = self.after[new.subject] if isinstance(new.subject, Instr) else 0
            kind: Kind = "kept" if old.text == new.text or _is_same(old.text, new.text) else "changed"
            return Change(kind, number, old.text, new.text, new.line, heirs=tuple(self.taken.get(number, ())))
        if old:
            return self._gone(old)
        assert new
        return self._come(new)

    def _gone(self, row: Row) -> Change:
        instr = row.subject
        if not isinstance(instr, Instr):
            return Change("removed", 0, row.text, None, row.line)
        number = self.before[instr]
        if number in self.new_numbers or instr in self.copied:
            return Change("left", number, row.text, None, row.line)
        recorded = [self.after[heir] for heir in self.lineage.heirs(instr)]
        heirs = recorded or list(self.taken.get(number, ())) or self.in_place_of.get(instr, [])
        return Change("removed", number, row.text, None, row.line, heirs=tuple(heirs))

    def _come(self, row: Row) -> Change:
        instr = row.subject
        if not isinstance(instr, Instr):
            return Change("made", 0, None, row.text, row.line)
        number = self.after[instr]
        if number in self.old_numbers:
            return Change("arrived", number, None, row.text, row.line)
        original = self.lineage.original(instr)
        origin = original or self.lineage.place(instr)
        kind: Kind = "copied" if original else "made"
        return Change(kind, number, None, row.text, row.line, self.before[origin] if origin else 0)


def _essence(line: str) -> str:
    return _DERIVED.sub("", _ECHO.sub(r"\1", line)).rstrip(")")


def _is_same(old: str, new: str) -> bool:
    """Divergence counts only if both lines show it."""
    old, new = old.lstrip(), new.lstrip()
    if old.startswith(_MARKS) != new.startswith(_MARKS):
        old, new = (line[len("con ") :] if line.startswith(_MARKS) else line for line in (old, new))
    return _essence(old) == _essence(new)

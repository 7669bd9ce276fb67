"""One shader of a document: its text, its IR, its faults, and what stands on each line."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

from nirkit.core.analysis.validator import Check, validate
from nirkit.core.diagnostics import Diagnostic, errors_in
from nirkit.core.ir.control import Block, Construct, Node
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.variable import Variable
from nirkit.core.source import SourceText
from nirkit.core.text import syntax
from nirkit.core.text.reader import Reading

Item = Instr | Node | Variable | Function


def items_of(shader: Shader) -> Iterator[Item]:
    """Everything that can have a line of its own, in the order that it is printed."""
    yield from (variable for variable in shader.variables if variable.declared)
    for function in shader.functions:
        yield function
        yield from function.locals
        if function.has_body:
            for node in (*function.body.walk(), function.end):
                yield node
                if isinstance(node, Block):
                    yield from node.snapshot()


def braces(line: str) -> tuple[bool, bool]:
    """Whether a line closes a construct, and whether it opens one. A hint puts the brace inside a comment."""
    code = line.partition("//")[0].strip()
    is_hinted = code.startswith(("if ", "loop", "con loop", "div loop")) and line.rstrip().endswith("{")
    return code.startswith("}"), code.endswith("{") or is_hinted


class Listing:
    """A shader as read from a document. `patch` keeps one up to date through small edits."""

    def __init__(self, reading: Reading, parsed: list[syntax.Line]) -> None:
        self.shader, self.faults = reading  # the reader's and the validator's
        self._checked: list[Diagnostic] = []  # the plugins'
        self.notes: dict[tuple[str, Function], dict[Instr, str]] = {}  # by the name of the analysis
        self.parsed = parsed  # one for each line; none for a dialect
        self.patched_line = 0  # the line whose diagnostics came from a patch, if there is one

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return sorted(self.faults + self._checked, key=lambda found: found.span or (0,))

    def refresh(self, checks: Sequence[Check]) -> None:
        """After any edit: plugins' checks and analyses may look at anything. Checks see only valid shaders."""
        self.notes = {}
        self._checked = validate(self.shader, checks, functions=()) if checks and not errors_in(self.faults) else []

    @property
    def source(self) -> SourceText:
        return self.shader.source

    @property
    def line_numbers(self) -> range:
        return range(self.source.first_line, self.source.first_line + len(self.source.lines))

    def statement(self, line: int) -> syntax.Statement | None:
        return self.parsed[line - self.source.first_line][0] if self.parsed and line in self.line_numbers else None

    @cached_property
    def items(self) -> dict[int, list[Item]]:
        """What each line declares or does. A line of a dialect can stand for several instructions."""
        found: dict[int, list[Item]] = {}
        for item in items_of(self.shader):
            found.setdefault(item.line, []).append(item)
        found.pop(0, None)
        return found

    def instruction(self, line: int) -> Instr | None:
        """The instruction that a line names, rather than one that its translation added."""
        found = [item for item in self.items.get(line, ()) if isinstance(item, Instr)]
        return max(reversed(found), key=lambda instr: instr.opcode in self.source.line(line), default=None)

    @cached_property
    def values(self) -> dict[Function, dict[str, Instr]]:
        """Each function's values by name. Of two with one name, the first counts."""
        return {
            function: {value.name: value for value in reversed(function.body.instructions()) if value.name}
            for function in self.bodies
        }

    @cached_property
    def blocks(self) -> dict[Function, dict[str, Block]]:
        return {f: {block.label: block for block in (*f.blocks(), f.end) if block.label} for f in self.bodies}

    @cached_property
    def bodies(self) -> list[Function]:
        return sorted(self.shader.defined_functions(), key=lambda function: function.body_lines)

    def function_at(self, line: int) -> Function | None:
        """The function whose body holds a line."""
        at = bisect_right(self.bodies, line, key=lambda function: function.body_lines[0])
        return self.bodies[at - 1] if at and line <= self.bodies[at - 1].body_lines[1] else None

    def block_at(self, function: Function, line: int) -> Block:
        """The block that an instruction on this line is in, or would be."""
        block = function.entry
        for number in range(function.body_lines[0], line):
            closes, opens = braces(self.source.line(number))
            if closes and (owner := block.parent.owner):
                block = owner.bodies[-1].first if opens else owner.after
            for item in self.items.get(number, ()):
                if isinstance(item, Construct):
                    block = item.bodies[0].first
                elif isinstance(item, Block) and item is not function.end:
                    block = item
        return block

"""A shader's printed lines, each with what it stands for, under names that hold while the shader changes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias, TypeVar

from nirkit.core.ir.control import Block, Body, Construct, Node
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.printer import kept_names, shader_lines
from nirkit.core.ir.shader import Shader

Item = TypeVar("Item", bound=Instr | Block)
Subject: TypeAlias = Instr | Node | Function


class Row(NamedTuple):
    text: str
    subject: Subject | None = None  # none for the header, declarations and comments
    part: int = 0  # which of the subject's lines this is: an `if` has three

    @property
    def line(self) -> int:
        """The line of the input that the subject came from. Any row of the subject but the first has 0."""
        return self.subject.line if self.subject and not self.part else 0


class NameKeeper:
    """Prints a shader again and again as it changes. A value or block keeps its name, and no name is used again.

    The names are written into the IR, where they affect nothing but messages and printing with `keep_names`.
    """

    def __init__(self) -> None:
        self._known: set[Instr | Block] = set()
        self._spent: dict[Function, set[tuple[str, str | None]]] = {}
        self._highest = {"": -1, "b": -1}

    def rows(self, shader: Shader) -> list[Row]:
        self._name(shader)
        functions = iter(shader.defined_functions())
        subjects: Iterator[tuple[Subject | None, int]] = iter(())
        rows = []
        for text in shader_lines(shader, keep_names=True):
            if text.startswith("impl ") and (function := next(functions, None)):
                subjects = _subjects(function)
            rows.append(Row(text, *next(subjects, (None, 0))))
        return rows

    def _name(self, shader: Shader) -> None:
        self._spent = {function: self._spent.get(function, set()) for function in shader.defined_functions()}
        present: set[Instr | Block] = set()
        for function in self._spent:
            values = {value: value.name for value in function.instructions() if value.components}
            for value, name in self._named(function, values, "").items():
                value.name = name
            blocks = {block: block.label for block in (*function.blocks(), function.end)}
            for block, label in self._named(function, blocks, "b").items():
                block.label = label
            present.update(values, blocks)
        self._known = present

    def _named(self, function: Function, wanted: dict[Item, str | None], prefix: str) -> dict[Item, str]:
        # A copy has the name of its original, so what was here before chooses first.
        spent = self._spent[function]
        old = {item: name for item, name in wanted.items() if item in self._known}
        new = {item: None if (prefix, name) in spent else name for item, name in wanted.items() if item not in old}
        names = kept_names(old | new, prefix, self._highest[prefix])
        endings = [name.removeprefix(prefix) for name in names.values()]
        numbers = [int(ending) for ending in endings if ending.isdecimal() and len(ending) < 19]
        self._highest[prefix] = max([self._highest[prefix], *numbers])
        spent.update((prefix, name) for name in names.values())
        return names


def _subjects(function: Function) -> Iterator[tuple[Subject | None, int]]:
    """For each printed line of a function, the instruction, block or construct that it shows."""
    yield function, 0
    yield from [(None, 0)] * (bool(function.preamble) + len(function.locals))
    pending: list[Body | Node | tuple[Subject, int]] = [(function, 1), (function.end, 0), function.body]
    while pending:
        match item := pending.pop():
            case tuple():
                yield item
            case Body():
                pending += reversed(list(item))
            case Construct():
                pending.append((item, -1))
                for part, body in reversed(list(enumerate(item.bodies))):
                    pending += [body, (item, part)]
            case Block():
                yield item, 0
                for instr in item.snapshot():
                    if instr.debug and instr.debug.position:
                        yield None, 0
                    yield instr, 0
                if not item.is_empty:
                    yield item, 1

"""Variables and buffers, kept as one cell per scalar.

A dump shows neither the members of a struct nor any byte layout, so a cell is named by the path that leads to it.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from nirkit.core.ir.initializers import constant_patterns, element_constant
from nirkit.core.ir.types import Type
from nirkit.core.ir.variable import Constant
from nirkit.core.ops.alu import BaseType
from nirkit.core.ops.machine_math import mask
from nirkit.semantics.interface.digest import digest
from nirkit.semantics.interp.model import Model
from nirkit.semantics.interp.values import Path, Trap, Undefined, from_json

Structs = Mapping[str, list[tuple[str, Type]]]


class Origin(NamedTuple):
    """Where the cells that nothing has written get their values."""

    identity: int  # equal for origins that give the same values
    read: Callable[[Path, BaseType | None, int], int]

    def within(self, prefix: Path) -> Origin:
        if not prefix:
            return self
        return Origin(digest(self.identity, prefix), lambda path, base, bits: self.read(prefix + path, base, bits))


class Via(NamedTuple):
    """The deref through which a word of memory was reached."""

    pointer: object
    channel: int | None
    is_made_up: bool  # its offset is, so that only the deref tells a reader anything

    def __str__(self) -> str:
        return f"{self.pointer}{'' if self.channel is None else f'[{self.channel}]'}"


class Write(NamedTuple):
    """What a cell was set to."""

    value: int
    prior: int  # what it held when the memory was last looked at
    base: BaseType | None
    bits: int
    line: int
    via: Via | None = None
    width: int = 0  # of the number that was stored, where the cell is a word of memory
    whole: int = 0  # that number


class Memory:
    """A variable or a buffer. If it is `observed`, the world outside the shader sees what is written to it."""

    def __init__(self, name: str, mode: str, origin: Origin, *, observed: bool = False) -> None:
        self.name, self.mode, self.observed = name, mode, observed
        self.cells: dict[Path, int] = {}
        self.origins: dict[Path, Origin] = {(): origin}
        self.writes: dict[Path, Write] = {}  # the last to each cell, if observed
        self.unseen: dict[Path, Write] = {}  # those since the last call of `publish`
        self.hidden_steps = 0  # how many steps at the start of a path mean nothing to a reader

    def place(self, path: Path) -> str:
        """A path as source code would spell it."""
        shown = path[self.hidden_steps :] if path[: self.hidden_steps] == (0,) else path
        return self.name + spelled(shown)

    def read(self, path: Path, base: BaseType | None, bits: int) -> int:
        value = self.cells.get(path)
        if value is None:
            depth = self._origin_depth(path)
            return self.origins[path[:depth]].read(path[depth:], base, bits)
        return value & mask(bits) if value >> bits else value

    def write(self, path: Path, value: int, base: BaseType | None, bits: int, line: int) -> None:
        if self.observed:
            earlier = self.unseen.get(path)
            try:
                prior = earlier.prior if earlier else self.read(path, base, bits)
            except Trap:  # a case need not give what is only written
                prior = Undefined()
            self.writes[path] = self.unseen[path] = Write(value, prior, base, bits, line)
        self.cells[path] = value

    def publish(self) -> dict[str, Write]:
        """The writes that the outside has not seen yet."""
        unseen, self.unseen = self.unseen, {}
        return {self.place(path): write for path, write in unseen.items()}

    def take_all(self) -> dict[str, Write]:
        """All that has ever been written, as it is now. What is left behind is undefined."""
        taken = {
            self.place(p): write._replace(value=self.cells[p], prior=Undefined()) for p, write in self.writes.items()
        }
        self.cells.update((path, Undefined(self.cells[path])) for path in self.writes)
        self.unseen = {}
        return taken

    def origin_at(self, path: Path) -> Origin:
        depth = self._origin_depth(path)
        return self.origins[path[:depth]].within(path[depth:])

    def _origin_depth(self, path: Path) -> int:
        if len(self.origins) == 1:
            return 0
        return next(depth for depth in range(len(path), -1, -1) if path[:depth] in self.origins)

    def part(self, prefix: Path) -> tuple[dict[Path, int], dict[Path, Origin]]:
        """The cells and origins under a path, relative to it."""
        depth = len(prefix)
        cells = {path[depth:]: value for path, value in self.cells.items() if path[:depth] == prefix}
        origins = {path[depth:]: origin for path, origin in self.origins.items() if path[:depth] == prefix}
        return cells, origins | {(): self.origin_at(prefix)}

    def replace_part(self, prefix: Path, cells: Mapping[Path, int], origins: Mapping[Path, Origin], line: int) -> None:
        """Overwrite everything under a path, whatever members there may be."""
        depth = len(prefix)
        for table in (self.cells, self.origins, self.writes, self.unseen):
            for path in [path for path in table if path[:depth] == prefix]:
                del table[path]
        for path, origin in origins.items():
            self.origins[prefix + path] = origin
            if self.observed:  # the members that no deref names are seen as one number
                identity = origin.identity or Undefined()
                self.unseen[(*prefix, *path, "*")] = Write(identity, 0, None, 64, line)
        for path, value in cells.items():
            self.write(prefix + path, value, None, 64 if value >> 32 else 32, line)


def spelled(path: Path) -> str:
    return "".join(f".{step}" if isinstance(step, str) else f"[{step}]" for step in path)


def leaves(type: Type, structs: Structs, path: Path = ()) -> Iterator[tuple[Path, Type]]:
    """The scalars of a type, and the parts that cannot be taken apart because their members or length are unknown."""
    if type.length and type.element:
        for index in range(type.length):
            yield from leaves(type.element, structs, (*path, index))
    elif members := members_of(type, structs):
        for member, inner in members:
            yield from leaves(inner, structs, (*path, member))
    else:
        yield path, type


def leaf_count(type: Type, structs: Structs) -> int:
    """How many `leaves` there are, without listing them."""
    if type.length and type.element:
        return type.length * leaf_count(type.element, structs)
    return sum(leaf_count(inner, structs) for _, inner in members_of(type, structs)) or 1


def members_of(type: Type, structs: Structs) -> list[tuple[str, Type]]:
    if type.members:
        return [(member.name, member.type) for member in type.members]
    return structs.get(type.name) or structs.get(type.plain_name) or []


def undefined_origin(pattern: int) -> Origin:
    return Origin(0, lambda path, base, bits: Undefined(pattern & mask(bits)))


def modelled_origin(model: Model, name: str | int) -> Origin:
    return Origin(digest(name), lambda path, base, bits: model.value((name, path), base, bits))


def input_origin(model: Model, name: str) -> Origin:
    """As `modelled_origin`, but a case can fix each value, and lists those that were read."""
    return Origin(digest(name), lambda path, base, bits: model.input(name + spelled(path), base, bits))


def missing_origin(complaint: Callable[[Path], str]) -> Origin:
    def read(path: Path, base: BaseType | None, bits: int) -> int:
        raise Trap(complaint(path))

    return Origin(0, read)


def json_at(item: object, path: Path) -> object:
    """The part of some JSON that a path leads to, or None. An array may be an object keyed by index."""
    for step in path:
        if isinstance(item, Mapping):
            item = item.get(str(step))
        elif isinstance(item, list | tuple):
            item = item[step] if isinstance(step, int) and 0 <= step < len(item) else None
        elif step != 0:  # a lone number will do for a first component
            return None
    return item


def json_origin(key: str, given: object, otherwise: Origin | None) -> Origin:
    def read(path: Path, base: BaseType | None, bits: int) -> int:
        item = json_at(given, path)
        if item is None:
            if otherwise:
                return otherwise.read(path, base, bits)
            raise Trap(f"the case has no {key}{spelled(path)}")
        try:
            return from_json(item, base, bits)
        except ValueError:
            found = json.dumps(item, default=repr)[:60]
            raise Trap(f"{key}{spelled(path)}: expected a {bits}-bit {base or 'number'}, found {found}") from None

    return Origin(digest(key), read)


def initializer_origin(initializer: Constant | str, type: Type, structs: Structs, model: Model | None) -> Origin:
    identity = digest(initializer)

    def read(path: Path, base: BaseType | None, bits: int) -> int:
        pattern = _initial(initializer, type, path, structs)
        if pattern is not None:
            return mask(bits) if base == "bool" and pattern else pattern & mask(bits)
        if model is None:
            raise Trap("the dump does not show which part of the variable's initializer this reads")
        return model.value((identity, path), base, bits)

    return Origin(identity, read)


def _initial(constant: Constant | str, type: Type, path: Path, structs: Structs) -> int | None:
    steps = list(path)
    try:
        while constant != "null" and not type.is_value:
            step = steps.pop(0)
            if isinstance(step, int) and type.element:
                constant, type = element_constant(constant, type, step), type.element
            else:
                members = members_of(type, structs)
                position = [name for name, _ in members].index(str(step))
                constant, type = element_constant(constant, type, position), members[position][1]
        if constant == "null":
            return 0
        return (constant_patterns(constant, type) or ())[int(steps[0]) if steps else 0]
    except (LookupError, ValueError):
        return None

"""What two shaders must agree on beyond their text, and the names by which the outside knows their variables."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from nirkit.core.ir.shader import Shader
from nirkit.core.ir.types import Type
from nirkit.core.ir.variable import Variable
from nirkit.semantics.kernel.digest import digest

_MARK = re.compile(r"[#@]\d+$|^\(null\)$")

Triple = tuple[int, int, int]


@dataclass(frozen=True)
class Interface:
    """A case holds this as JSON: see docs/running.md."""

    layouts: Mapping[str, int] = field(default_factory=dict)
    aliases: Mapping[str, tuple[str, int]] = field(default_factory=dict)  # a name: another, and an offset
    structs: Mapping[str, Mapping[str, Type]] = field(default_factory=dict)
    driver: str = ""
    conventions: Mapping[str, list[str]] = field(default_factory=dict)  # by `identity`: each with "before" or "after"
    interpolates: bool = False  # whether `@load_input` is flat, since there is `@load_interpolated_input` too
    hides_dims: bool = False  # whether the shape of some texture is not shown, so that of none may count
    member_arrays: frozenset[str] = frozenset()  # the variables that look like arrays of blocks, but lie in one
    workgroup_size: Triple | None = None  # these two, in place of the header's
    subgroup_size: int | None = None
    asks: bool = False  # whether a caller's environment may answer for textures and unknown operations
    given: frozenset[str] = frozenset()  # the names that the case gives values for

    def as_json(self) -> dict[str, Any]:
        parts = {
            "layouts": dict(self.layouts),
            "aliases": {name: list(target) for name, target in self.aliases.items()},
            "structs": {name: {member: type.name for member, type in of.items()} for name, of in self.structs.items()},
            "driver": self.driver,
            "conventions": dict(self.conventions),
            "interpolates": self.interpolates,
            "hides_dims": self.hides_dims,
            "member_arrays": sorted(self.member_arrays),
        }
        return {key: part for key, part in parts.items() if part}

    def resolve(self, name: str) -> tuple[str, int]:
        """What a name stands for, and the offset into that. `0.1[*]` stands for every element."""
        shift = 0
        for _ in range(2):  # a driver's name for a binding, which in turn shares its buffer
            alias = self.aliases.get(name) or self.aliases.get(f"{name.partition('[')[0]}[*]")
            if alias is None or alias[0] == name:
                break
            name, shift = alias[0], shift + alias[1]
        return name, shift


def identity(shader: Shader) -> str:
    """Tells the two shaders of a step apart, in a case that both replay."""
    return f"{digest(str(shader)):016x}"


def plain_name(variable: Variable) -> str:
    """The name without the number that Mesa adds to tell variables apart. It is empty for a nameless one."""
    return _MARK.sub("", variable.name)


def resource_name(variable: Variable, shader: Shader) -> str:
    """What a variable is known by: its name, or for a nameless one its type and binding."""
    name = plain_name(variable) or f"{variable.type.plain_name} at binding {variable.binding or 0}"
    twins = [other for other in shader.variables if _likeness(other) == _likeness(variable)]
    return f"{name}#{twins.index(variable)}" if variable in twins[1:] else name


def _likeness(variable: Variable) -> tuple[object, ...]:
    name = plain_name(variable)
    return (variable.mode, name) if name else (variable.mode, variable.type.plain_name, variable.binding or 0)


def declared_workgroup_size(shader: Shader) -> Triple:
    """An extent is 0 if it is left to the dispatch."""
    given = shader.fields.get("workgroup_size") or shader.fields.get("local_size") or ""
    x, y, z, *_ = *map(int, re.findall(r"\d+", str(given))), 1, 1, 1
    return x, y, z


def open_axes(shader: Shader) -> list[int]:
    """The axes along which specialization constants give the workgroup's size."""
    return [axis for axis, extent in enumerate(shader.spec_workgroup_size or ()) if extent.spec_ids]


def declared_subgroup_size(shader: Shader) -> int | None:
    fields = shader.fields
    least, most = fields.get("min_subgroup_size"), fields.get("max_subgroup_size")
    size = fields.get("api_subgroup_size") or (least if least == most else None)
    if isinstance(older := fields.get("subgroup_size"), int) and older >= 4:  # below that, it names a policy
        size = older
    return size if isinstance(size, int) and size in [1 << power for power in range(8)] else None

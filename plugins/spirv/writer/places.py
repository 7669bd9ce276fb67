"""A place in memory: a pointer, and the indices of an access chain that has yet to be written."""

from __future__ import annotations

from typing import NamedTuple

from nirkit import Variable
from nirkit.plugins.spirv.writer.assembly import Op, Words


class Destination(NamedTuple):
    base: Op  # a pointer
    type: Op  # of what the place holds
    indices: tuple[Op, ...] = ()
    variable: Variable | None = None
    access: frozenset[str] = frozenset()  # as declared, of the variable and of the members on the way
    holder: Destination | None = None  # the place that this is a part of
    view: Op | None = None  # the type that the base is taken to point at, where its own type does not say so
    alignment: int = 0  # of a device address, where more is known than that it suits a scalar
    is_relaxed: bool = False

    @property
    def storage(self) -> str:
        assert self.base.type
        return storage_name(self.base.type)

    def part(self, index: Op) -> Destination:
        is_struct = self.type.name == "OpTypeStruct" and index.constant
        part = self.type.part(index.constant[0] if is_struct and index.constant else 0)
        return self._replace(type=part, indices=(*self.indices, index), holder=self, alignment=0)


def storage_name(pointer_type: Op) -> str:
    assert isinstance(pointer_type.operands[0], Words)
    return pointer_type.operands[0].names[0]

"""The instruction that runs an intrinsic."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from nirkit.core.ir.instr import Instr, Use
from nirkit.core.ir.instructions import Deref
from nirkit.core.ops.index_values import Indices
from nirkit.core.ops.intrinsic import AccessShape, Intrinsic, Role
from nirkit.core.values.slots import IoSemantics
from nirkit.core.values.words import READ_ONLY_MODES, Access, Mode, Words

_NO_ACCESS: Words[Access] = Words()


class IntrinsicCall(Instr):
    """An intrinsic. `index(name)` gives one of its named constants as a typed value, and `set_index` changes it."""

    __slots__ = ("_indices", "comment", "op")

    def __init__(
        self, op: Intrinsic, bits: int, components: int, sources: Iterable[Instr], indices: Mapping[str, Any]
    ) -> None:
        Instr.__init__(self, op.name, bits, components)
        self.op = op
        for value in sources:
            self.sources.append(Use(self, value))
        self._indices = indices if type(indices) is Indices else Indices(op, indices)
        self.comment = ""  # the variable that Mesa names after an input or output access

    # Indices

    @property
    def typed_indices(self) -> Indices:
        """All the indices that it has, by Mesa's names. The mapping is immutable, but can be replaced."""
        return self._indices

    @typed_indices.setter
    def typed_indices(self, given: Mapping[str, Any]) -> None:
        self._indices = Indices(self.op, given)
        if hasattr(self, "block"):
            self.function.revision += 1

    def index(self, name: str) -> Any:
        """An index as its typed value. One that is left out has its default, or is None if the intrinsic lacks it."""
        if name in self._indices:
            return self._indices[name]
        declared = next((index for index in self.op.indices if index.name == name), None)
        return None if declared is None or declared.default is None else declared.notation.read(declared.default)

    def set_index(self, index: str, value: Any) -> None:
        """`value` is typed, or else the text that Mesa would print."""
        self.typed_indices = {**self._indices, index: value}

    def number(self, index: str, default: int = 0) -> int:
        """An index that is a number."""
        value = self._indices.get(index)
        if value is not None and not isinstance(value, int):
            value = self._indices.spelt(index)
        return value if isinstance(value, int) else default

    @property
    def access(self) -> frozenset[Access]:
        """The access qualifiers: `volatile`, `readonly`, `reorderable`, ..."""
        access: frozenset[Access] = self._indices.get("access", _NO_ACCESS)
        return access

    @property
    def io_semantics(self) -> IoSemantics | None:
        """The slot of a lowered input or output, where the dump gives it."""
        semantics = self._indices.get("io_semantics")
        return semantics if isinstance(semantics, IoSemantics) else None

    @property
    def write_mask(self) -> int:
        """The components that a store writes: all of them, if it has no mask."""
        mask: int | None = self._indices.get("write_mask")
        return (1 << self.moved_components) - 1 if mask is None else mask

    # Sources

    def source(self, name: str) -> Use:
        """The source that the intrinsic's declaration calls `name`."""
        return self.sources[[source.name for source in self.op.sources].index(name)]

    def source_for(self, role: Role) -> Use | None:
        """The source that has a role. In the forms of older releases, which have other sources, none has."""
        position = self.op.position_of(role)
        return None if position is None or len(self.sources) != len(self.op.sources) else self.sources[position]

    @property
    def deref(self) -> Deref | None:
        """The deref that it accesses, if any. For a copy, the target."""
        use = self.source_for("deref")
        return use.value if use and type(use.value) is Deref else None

    @property
    def moved(self) -> Instr:
        """The value that a store writes, or else this instruction's own."""
        use = None if self.components else self.source_for("value")
        return use.value if use else self

    @property
    def moved_components(self) -> int:
        """The number of components in those sources and results whose width the declaration leaves open."""
        for declared, use in zip(self.op.sources, self.sources):
            if declared.components == 0:
                return use.value.components
        return self.components

    # What it does

    @property
    def access_shape(self) -> AccessShape | None:
        is_understood = len(self.sources) == len(self.op.sources) and not self._indices.unreadable
        return self.op.access_shape if is_understood else None

    @property
    def can_eliminate(self) -> bool:
        return self.op.can_eliminate and "volatile" not in self._indices.get("access", ())

    @property
    def can_reorder(self) -> bool:
        if not self.op.can_eliminate:
            return False
        access = self.access
        if "volatile" in access:
            return False
        if self.op.can_reorder or "reorderable" in access:
            return True
        shape = self.op.access_shape
        deref = self.deref if shape and shape.addressing == "deref" else None
        return deref is not None and READ_ONLY_MODES.issuperset(deref.modes) and not may_be_helper_flag(deref)

    @property
    def is_load(self) -> bool:
        shape = self.op.access_shape
        return shape.kind == "load" if shape else self.op.system_value or bool(self.op.reads and self.op.can_eliminate)

    @property
    def is_convergent(self) -> bool:
        return self.op.convergent

    def value_key(self) -> Hashable:
        sources = tuple([use.value for use in self.sources])
        return (self.op, self.bits, self.components, sources, self._indices)


def may_be_helper_flag(deref: Deref) -> bool:
    """Whether it may point at `gl_HelperInvocation`, the one system value that changes: a demotion sets it."""
    if Mode.SYSTEM not in deref.modes or deref.type.base != "bool":
        return False
    variable = deref.root_variable
    slot = variable and variable.slot
    return not slot or slot.name in ("HELPER_INVOCATION", "UNKNOWN", "")

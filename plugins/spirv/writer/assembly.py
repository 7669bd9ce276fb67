"""A module under construction. An instruction is its own id, and gets a number only when it is written."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from nirkit import Instr, IntrinsicCall, NirError, Shader, Variable
from nirkit.plugins.spirv import grammar


class Unwritable(Exception):
    """The shader lacks a fact, or needs what SPIR-V for Vulkan cannot say."""

    culprit: Instr | Variable | None = None

    def error(self, shader: Shader, otherwise: Instr | None = None) -> NirError:
        culprit = self.culprit or otherwise
        if isinstance(culprit, Instr):
            subject = "@" * isinstance(culprit, IntrinsicCall) + culprit.opcode
        else:
            subject = f"the variable '{culprit.name}'" if culprit else "the shader"
        place = culprit or shader.entrypoint
        span = shader.span(place) if place else None
        return NirError(shader.source.diagnostic(f"cannot write {subject} as SPIR-V: {self}", span))


@contextmanager
def blaming(culprit: Instr | Variable) -> Iterator[None]:
    try:
        yield
    except Unwritable as cause:
        cause.culprit = cause.culprit or culprit
        raise


class Words(NamedTuple):
    """An enumerant, or the bits of a mask. They are kept by name, since each may need a capability."""

    kind: str
    names: tuple[str, ...]

    @property
    def enumerants(self) -> list[grammar.Enumerant]:
        return [grammar.enumerant(self.kind, name) for name in self.names]


def word(kind: str, *names: str) -> Words:
    return Words(kind, names)


class Shape(NamedTuple):
    """A scalar or vector type. `kind` is bool, float, int or uint, or the stem of a small float's conversions."""

    kind: str
    bits: int
    components: int = 1

    @property
    def scalar(self) -> Shape:
        return self._replace(components=1)


NO_SHAPE = Shape("", 0, 0)
Operand: TypeAlias = "Op | Words | int | str"


class Decoration(NamedTuple):
    name: str
    operands: tuple[Operand, ...] = ()
    member: int | None = None


@dataclass(eq=False, repr=False)
class Op:
    name: str
    type: Op | None = None
    operands: list[Operand] = field(default_factory=list)
    decorations: list[Decoration] = field(default_factory=list)
    is_pure: bool = False  # it is left out unless something uses it
    label: str = ""  # for OpName
    needs: set[str] = field(default_factory=set)  # capabilities that the grammar does not tell of
    shape: Shape = NO_SHAPE  # of a numeric type, and of a value of one
    members: Sequence[str] = ()  # the names in a struct type
    constant: tuple[int, ...] | None = None  # the bits of a numeric constant

    def __post_init__(self) -> None:
        if self.type:
            self.shape = self.type.shape

    def part(self, index: int = 0) -> Op:
        """Of a type: a member, element, column or component. Of a pointer type, what it points at."""
        part = self.operands[1 if self.name == "OpTypePointer" else index if self.name == "OpTypeStruct" else 0]
        assert isinstance(part, Op)
        return part

    @property
    def innermost(self) -> Op:
        return self.part().innermost if self.name in ("OpTypeArray", "OpTypeRuntimeArray") else self

    def has(self, decoration: str, member: int | None = None) -> bool:
        return any((given.name, given.member) == (decoration, member) for given in self.decorations)

    def decorate(self, name: str, *operands: Operand) -> None:
        if not self.has(name):
            self.decorations.append(Decoration(name, operands))


class NeedsVersion(Exception):
    def __init__(self, version: str, feature: str) -> None:
        super().__init__(feature)
        self.version = version


def masked(kind: str, bits: dict[str, Sequence[Operand]]) -> list[Operand]:
    """An optional mask, followed by the parameters of its bits."""
    names = sorted(bits, key=lambda name: grammar.enumerant(kind, name).number)
    return [word(kind, *names), *(operand for name in names for operand in bits[name])] if bits else []


class Assembly:
    def __init__(self, version: str, has_vulkan_memory_model: bool) -> None:
        self.version = version
        self.has_vulkan_memory_model = has_vulkan_memory_model
        self.entry_points: list[Op] = []
        self.execution_modes: list[Op] = []
        self.declarations: list[Op] = []  # each after those that it uses
        self.code: list[Op] = []
        self.needs: set[str] = set()  # capabilities that no one instruction tells of
        self.glsl = Op("OpExtInstImport", None, ["GLSL.std.450"], is_pure=True)
        self._shared: dict[Hashable, Op] = {}

    def require(self, version: str, feature: str) -> None:
        if self.version < version:
            raise NeedsVersion(version, feature)

    def declare(
        self,
        name: str,
        type: Op | None,
        *operands: Operand,
        decorations: Iterable[Decoration] = (),
        label: str = "",
        members: tuple[str, ...] = (),
    ) -> Op:
        """A type or constant. Equal ones are the same."""
        key = (name, type, operands, tuple(decorations), label, members)
        if key not in self._shared:
            made = Op(name, type, list(operands), list(key[3]), is_pure=True, label=label, members=members)
            self._shared[key] = made
            self.declarations.append(made)
        return self._shared[key]

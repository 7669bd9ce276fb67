"""A module under construction. An instruction is its own id, and gets a number only when it is written."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from nirkit import Instr, IntrinsicCall, NirError, Shader, Variable
from nirkit.plugins.spirv import grammar
from nirkit.plugins.spirv.envelope import Envelope


class Unwritable(Exception):
    """The shader lacks a fact, or needs what SPIR-V for Vulkan cannot say."""

    culprit: Instr | Variable | None = None

    def error(self, shader: Shader, otherwise: Instr | None = None) -> NirError:
        culprit = self.culprit or otherwise
        if isinstance(culprit, Instr):
            subject = f"@{culprit.opcode}" if isinstance(culprit, IntrinsicCall) else culprit.opcode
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
    """A scalar or vector type. `kind` is bool, float, int, uint, address, or a small float's stem."""

    kind: str
    bits: int
    components: int = 1

    @property
    def scalar(self) -> Shape:
        return self._replace(components=1)


NO_SHAPE = Shape("", 0, 0)
ADDRESS = Shape("address", 64)  # a pointer to anything in device memory
ARITHMETIC = {("float", 16): "Float16", ("float", 64): "Float64"} | {
    (kind, bits): f"Int{bits}" for kind in ("int", "uint") for bits in (8, 16, 64)
}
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
    part_of: tuple[Op, int] | None = None  # a composite that has this value as a part, and which part
    position: str = ""  # in the source, as `file:line:column`
    origin: str = ""  # of a product that must stay what it was: the instruction that it was read from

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

    @property
    def is_constant(self) -> bool:
        """A specialization constant is one too."""
        return self.name.startswith(("OpConstant", "OpSpecConstant"))

    @property
    def length(self) -> int:
        """Of a type: how many parts it has, or 0 if that is not fixed."""
        if self.name == "OpTypeStruct":
            return len(self.operands)
        count = self.operands[1] if self.name in ("OpTypeVector", "OpTypeMatrix", "OpTypeArray") else 0
        if isinstance(count, Op):
            return count.constant[0] if count.constant else 0
        assert isinstance(count, int)
        return count

    @property
    def values(self) -> list[Op]:
        """The operands that are ids."""
        return [operand for operand in self.operands if isinstance(operand, Op)]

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


def with_implied(capabilities: Iterable[str]) -> set[str]:
    found = set(capabilities)
    direct = {name for given in found for name in grammar.enumerant("Capability", given).capabilities}
    return found if direct <= found else with_implied(found | direct)


def used_by(roots: Iterable[Op]) -> set[Op]:
    pending = list(roots)
    used = set(pending)
    while pending:
        op = pending.pop()
        for operand in (op.type, *op.operands, *(operand for given in op.decorations for operand in given.operands)):
            if isinstance(operand, Op) and operand not in used:
                used.add(operand)
                pending.append(operand)
    return used


class Assembly:
    """`envelope` is that of the module which the shaders came from, and is empty if they came from none."""

    def __init__(self, version: str, envelope: Envelope, *, has_vulkan_memory_model: bool, avoids_int64: bool) -> None:
        self.version, self.envelope = version, envelope
        self.has_vulkan_memory_model = has_vulkan_memory_model
        self.avoids_int64 = avoids_int64  # so every integer of 64 bits is taken for a device address
        self.capabilities = with_implied(envelope.capabilities)  # that the input had
        self.entry_points: list[Op] = []
        self.execution_modes: list[Op] = []
        self.declarations: list[Op] = []  # each after those that it uses
        self.code: list[Op] = []
        self.needs: set[str] = set()  # capabilities that no one instruction tells of
        self.excused: set[str] = set()  # capabilities that the input needed too, and did not declare
        self.trailer: list[Op] = []  # non-semantic instructions, which may name functions
        self.imports: dict[str, Op] = {}
        self.strings: dict[str, Op] = {}
        self.resources: dict[Hashable, tuple[Shader, Op]] = {}  # so that entry points share their descriptors
        self._shared: dict[Hashable, Op] = {}

    def lacks(self, capability: str) -> bool:
        """Whether using it would ask more of a device than the input did."""
        return bool(self.envelope.version) and capability not in self.capabilities

    def lacks_arithmetic(self, shape: Shape) -> bool:
        return shape[:2] in ARITHMETIC and self.lacks(ARITHMETIC[shape[:2]])

    def imported(self, name: str) -> Op:
        return self.imports.setdefault(name, Op("OpExtInstImport", None, [name], is_pure=True))

    def string(self, text: str) -> Op:
        return self.strings.setdefault(text, Op("OpString", None, [text], is_pure=True))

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

"""The kinds of instruction. A `Builder` is the easy way to make them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Literal, get_args

from nirkit.core.ir.instr import Instr, Swizzle, Use
from nirkit.core.ir.types import Type
from nirkit.core.ir.variable import Variable
from nirkit.core.numbers import as_signed
from nirkit.core.ops.alu import AluOp
from nirkit.core.values.alu_flags import NO_FLAGS, origins_in

if TYPE_CHECKING:
    from nirkit.core.ir.control import Block
    from nirkit.core.ir.function import Function

DerefKind = Literal["var", "array", "wildcard", "struct", "cast", "ptr_as_array"]
JumpKind = Literal["break", "continue", "return", "halt", "abort", "goto"]
_DEREF_OPCODES = {kind: f"deref_{kind}" for kind in get_args(DerefKind)} | {"wildcard": "deref_array"}


class Alu(Instr):
    """Arithmetic. Each source has a swizzle with one entry for each component read.

    `flags` holds `nsw`, `nuw`, `exact`, `no-contract` and the like, and `preserve:sz`, `preserve:inf`, `preserve:nan`.
    """

    __slots__ = ("flags", "op")

    def __init__(
        self,
        op: AluOp,
        bits: int,
        components: int,
        sources: Iterable[tuple[Instr, Swizzle]],
        flags: frozenset[str] = NO_FLAGS,
    ) -> None:
        Instr.__init__(self, op.name, bits, components)
        self.op = op
        self.flags = flags
        for value, swizzle in sources:
            self.sources.append(Use(self, value, swizzle))

    @property
    def operation_bits(self) -> int:
        """The size that the opcode's unsized operands have here, or 32 if it has none."""
        if not self.op.output.bits:
            return self.bits
        for expected, use in zip(self.op.inputs, self.sources):
            if not expected.bits:
                return use.value.bits
        return 32

    @property
    def exact(self) -> bool:
        """Whether any flag forbids rewrites that change the rounding."""
        return any(flag == "exact" or flag.startswith("no-") for flag in self.flags)

    @property
    def origins(self) -> list[str]:
        """The operations of the input's format that this is an untouched part of."""
        return origins_in(self.flags) if self.flags else []

    @property
    def can_eliminate(self) -> bool:
        return self.op.known

    @property
    def can_reorder(self) -> bool:
        return self.op.known

    @property
    def is_move(self) -> bool:
        return self.op.is_move

    @property
    def is_convergent(self) -> bool:
        return self.op.convergent

    def set_flags(self, flags: Iterable[str]) -> None:
        if (wanted := frozenset(flags)) != self.flags:
            self.flags = wanted
            self.function.revision += 1

    def value_key(self) -> Hashable:
        """Flags are left out, so whoever merges two instructions must merge their flags."""
        if len(self.sources) == 2:  # by far the most common
            first, second = self.sources
            # Any fixed order makes a+b equal b+a, and a flat key takes a quarter of the memory of a set.
            if self.op.commutative and (id(first.value), first.swizzle) > (id(second.value), second.swizzle):
                first, second = second, first
            return (self.opcode, self.bits, self.components, first.value, first.swizzle, second.value, second.swizzle)
        sources: list[Hashable] = [(use.value, use.swizzle) for use in self.sources]
        if self.op.commutative:
            sources[:2] = [frozenset(sources[:2])]
        return (self.opcode, self.bits, self.components, *sources)


class Const(Instr):
    """A `load_const`. `values` holds the unsigned bits of each component."""

    __slots__ = ("values",)

    def __init__(self, bits: int, values: tuple[int, ...]) -> None:
        Instr.__init__(self, "load_const", bits, len(values))
        self.values = values

    can_eliminate = can_reorder = True

    @property
    def constant(self) -> tuple[int, ...]:
        return self.values

    def value_key(self) -> Hashable:
        return (self.bits, self.values)


class Undef(Instr):
    """A value that may be anything."""

    __slots__ = ()

    def __init__(self, bits: int, components: int) -> None:
        Instr.__init__(self, "undefined", bits, components)

    can_eliminate = can_reorder = True

    def value_key(self) -> Hashable:
        return (self.opcode, self.bits, self.components)


class Unreadable(Instr):
    """Stands for a value whose line had a fault, so that its uses raise no more of them."""

    __slots__ = ()

    def __init__(self, bits: int = 32, components: int = 1) -> None:
        Instr.__init__(self, "unreadable", bits, components)


class PhiSource(Use):
    """What a phi takes when control comes from `predecessor`."""

    __slots__ = ("predecessor",)
    user: Phi

    def __init__(self, phi: Phi, predecessor: Block, value: Instr) -> None:
        Use.__init__(self, phi, value)
        self.predecessor = predecessor
        predecessor.outgoing[phi] = self

    @property
    def block(self) -> Block:
        return self.predecessor

    def drop(self) -> None:
        Use.drop(self)
        self.predecessor.outgoing.pop(self.user, None)


class Phi(Instr):
    __slots__ = ()
    sources: list[PhiSource]  # type: ignore[assignment]

    def __init__(self, bits: int, components: int) -> None:
        Instr.__init__(self, "phi", bits, components)

    can_eliminate = True

    def source_from(self, predecessor: Block) -> PhiSource:
        return predecessor.outgoing[self]

    def set_source(self, predecessor: Block, value: Instr) -> None:
        """Add the source for a predecessor, or change it."""
        if source := predecessor.outgoing.get(self):
            source.set(value)
        else:
            self.sources.append(PhiSource(self, predecessor, value))
            self.function.revision += 1

    def remove_source(self, predecessor: Block) -> None:
        source = predecessor.outgoing[self]
        self.sources.remove(source)
        source.drop()
        self.function.revision += 1

    def value_key(self) -> Hashable:
        return (self.block, self.bits, self.components, frozenset((s.predecessor, s.value) for s in self.sources))


class Deref(Instr):
    """A pointer to a variable or a part of one. The sources are the parent, then the index if that is a value.

    A dump does not say which value a constant index came from, so such an index may be a plain `literal`.
    """

    __slots__ = ("cast", "in_bounds", "kind", "literal", "member", "modes", "type", "variable")

    def __init__(
        self,
        kind: DerefKind,
        bits: int,
        components: int,
        modes: tuple[str, ...],
        type: Type,
        sources: Iterable[Instr] = (),
    ) -> None:
        Instr.__init__(self, _DEREF_OPCODES[kind], bits, components)
        self.kind = kind
        self.modes = modes  # the kinds of memory it may point into; nearly always one
        self.type = type
        for value in sources:
            self.sources.append(Use(self, value))
        self.variable: Variable | None = None  # of a `var`
        self.member = ""  # of a `struct`
        self.literal: int | None = None  # of an `array` or `ptr_as_array` that has no index source
        self.in_bounds = False
        self.cast = (0, 0, 0)  # of a `cast`: its pointer stride, alignment multiple and alignment offset

    can_eliminate = can_reorder = True

    @property
    def parent(self) -> Deref | None:
        """The deref that this one refines. A variable has none, and neither has a cast of a plain address."""
        value = self.sources[0].value if self.sources else None
        return value if isinstance(value, Deref) else None

    @property
    def index(self) -> Instr | None:
        """The value that indexes an array, unless that is a literal."""
        return self.sources[1].value if len(self.sources) > 1 else None

    @property
    def constant_index(self) -> int | None:
        """The index, if it is a literal or a constant."""
        index = self.index
        return as_signed(index.values[0], index.bits) if isinstance(index, Const) else self.literal

    @property
    def step(self) -> str | int | Instr | None:
        """What it picks from its parent: a member's name, a constant index, a computed one, or None for a wildcard."""
        if self.kind == "struct":
            return self.member
        constant = self.constant_index
        return self.index if constant is None else constant

    def path(self) -> list[Deref]:
        """The chain that ends here, starting from the variable or the nearest cast."""
        steps = [self]
        while steps[-1].kind != "cast" and (parent := steps[-1].parent):
            steps.append(parent)
        return steps[::-1]

    @property
    def root_variable(self) -> Variable | None:
        """The variable that the chain starts from, unless a cast is in the way."""
        return self.path()[0].variable

    def value_key(self) -> Hashable:
        step = self.variable or self.step
        parent = self.sources[0].value if self.sources else None
        return (self.kind, parent, step, self.modes, self.type, self.cast, self.in_bounds, self.bits, self.components)


class Call(Instr):
    """A call. Results come back through pointer arguments.

    An indirect call has the address as its last source, and `callee` gives only the signature.
    An `opcode` other than `call` applies the callee to a cooperative matrix, and may lack one.
    """

    __slots__ = ("callee", "indirect")

    def __init__(
        self, callee: Function | None, arguments: Iterable[Instr], address: Instr | None = None, opcode: str = "call"
    ) -> None:
        Instr.__init__(self, opcode)
        self.callee = callee
        self.indirect = address is not None
        self.sources = [Use(self, value) for value in (*arguments, *([address] if address else []))]

    @property
    def arguments(self) -> list[Use]:
        return self.sources[:-1] if self.indirect else self.sources

    @property
    def is_direct(self) -> bool:
        """Whether this runs the callee's body, once, with these arguments."""
        return self.opcode == "call" and not self.indirect


class Jump(Instr):
    """Ends a block. A `goto` has one target, or a condition as its source and two."""

    __slots__ = ("targets",)

    def __init__(self, kind: JumpKind, targets: Sequence[Block] = (), condition: Instr | None = None) -> None:
        Instr.__init__(self, kind)
        self.targets = tuple(targets)
        self.sources = [Use(self, condition)] if condition else []

    def change(self, kind: JumpKind) -> None:
        """Make this another kind of jump. Phis at the new target get an undefined source."""
        self.opcode = kind
        self.block.reconcile_phis()

    def remove(self) -> None:
        """Remove the jump. Phis where control now arrives get an undefined source."""
        targets = self.block.successors()
        Instr.remove(self)
        if self.block.successors() == targets:  # as for the `return` that ends nearly every function
            self.function.shape_revision += 1
        else:
            self.block.reconcile_phis()

"""The kernel's operations. Every value is one scalar, and is assigned in one place; calls are inlined.

| Kind | Arguments | Detail |
|---|---|---|
| `constant`, `undefined` | | The bits |
| `input` | What it is a function of | `PipelineInput` |
| `alu` | Every component of every source | `Operation` |
| `get`, `set` | The value to set | `Local` |
| `read`, `write`, `update` | Region, offset, and any values | `MemoryAccess` |
| `clear` | | The `Space` that goes back to how it starts |
| `barrier` | | `Barrier` |
| `lanes` | A value, and for a shuffle the lane | `Lanes` |
| `opaque` | Its operands | `Opaque` |
| `pick` | An `opaque` | Which of its results |
| `assume` | A condition | `Promise` |
| `if` | The condition | The two arms |
| `loop`, `scope` | | The body. A loop repeats for ever. |
| `leave` | | The `scope` to jump out of |
| `block`, `show` | What to show | For counting and tracing the shader's own instructions |
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.shader import Shader
from nirkit.core.ops.alu import BOOL1, UINT, AluOp, BaseType
from nirkit.core.ops.float_controls import PLAIN, FloatControls
from nirkit.core.values.words import Access, Scope
from nirkit.semantics.kernel.digest import digest
from nirkit.semantics.kernel.spaces import ELEMENT_SHIFT, Space
from nirkit.semantics.refinement import demands, float_sizes

if TYPE_CHECKING:
    from nirkit.semantics.kernel.builder import Emitter

Kind = Literal[
    "constant", "undefined", "input", "alu", "get", "set", "read", "write", "update", "clear", "barrier", "lanes",
    "opaque", "pick", "assume", "if", "loop", "scope", "leave", "block", "show",
]  # fmt: skip


class Op:
    """An operation, and its value. `+ - * & | << >>` build integer arithmetic on it."""

    __slots__ = ("args", "bits", "defined_as", "detail", "emitter", "instr", "kind", "number")

    def __init__(self, emitter: Emitter, kind: Kind, bits: int, args: tuple[Op, ...], detail: Any) -> None:
        self.emitter, self.kind, self.bits, self.args, self.detail = emitter, kind, bits, args, detail
        self.instr: Instr | None = emitter.source  # what it was lowered from
        self.number = len(emitter.kernel.ops)
        self.defined_as: Op | None = None  # of an input that the other shader computes from its own inputs
        emitter.kernel.ops.append(self)

    @property
    def line(self) -> int:
        return self.instr.line if self.instr else 0

    @property
    def opcode(self) -> str:
        """Empty unless it is arithmetic."""
        return self.detail.op.name if self.kind == "alu" else ""

    @property
    def constant(self) -> int | None:
        return self.detail if self.kind == "constant" else None

    def __add__(self, other: Op | int) -> Op:
        return self.emitter.integer("iadd", self, other, 0)

    def __sub__(self, other: Op | int) -> Op:
        return self.emitter.integer("isub", self, other, 0)

    def __mul__(self, other: Op | int) -> Op:
        return self.emitter.integer("imul", self, other, 1)

    def __and__(self, other: Op | int) -> Op:
        return self.emitter.integer("iand", self, other, (1 << self.bits) - 1)

    def __or__(self, other: Op | int) -> Op:
        return self.emitter.integer("ior", self, other, 0)

    def __lshift__(self, count: Op | int) -> Op:
        return self.emitter.integer("ishl", self, count, 0)

    def __rshift__(self, count: Op | int) -> Op:
        return self.emitter.integer("ushr", self, count, 0)

    def __repr__(self) -> str:
        return f"<{self.kind} {self.number} of {[arg.number for arg in self.args]}>"


Vector = tuple[Op, ...]
Ops = list[Op]

EITHER = AluOp("either", (UINT, UINT), UINT, "Whichever the compiler likes.", fold=lambda usual, other: usual)
ALIGNMENT_TESTS = {
    AluOp(f"is aligned to {power}", (UINT,), BOOL1, "", meaning=lambda a, low=power - 1: a & low == 0): power
    for power in (1 << exponent for exponent in range(32))
}
_NAMED_DESCRIPTORS = 1 << 17  # where their numbers start
SIZE = "the size of "  # begins the name of the input that gives a region's bytes


class Operation(NamedTuple):
    """One component of an ALU instruction."""

    op: AluOp
    bits: int
    controls: FloatControls = PLAIN
    flags: frozenset[str] = frozenset()  # what it must keep, if it works on floats
    channel: int = 0  # of a result that has a fixed width

    def sources(self, arguments: Sequence[Any]) -> list[tuple[Any, ...]]:
        rest = iter(arguments)
        return [tuple([next(rest) for _ in range(operand.components or 1)]) for operand in self.op.inputs]


@cache
def operation_of(op: AluOp, bits: int, controls: FloatControls, flags: frozenset[str]) -> Operation:
    """With only those of the controls and flags that matter to the opcode."""
    if not op.on_floats:
        return Operation(op, bits)
    sizes = float_sizes(op, bits)
    relevant = FloatControls(*(part & sizes for part in controls._replace(preserve_specials=frozenset())))
    return Operation(op, bits, relevant, demands(op, bits, flags, controls))


class PipelineInput(NamedTuple):
    """A value that the pipeline supplies.

    Its `origin` says what else may take its place: nothing for a "system" value, a constant for pipeline "state",
    and anything that the driver computes for a "descriptor". Of an "unknown" one nirkit knows only the name.
    """

    name: str
    channel: int = 0  # -1 for a word of memory, which its name places
    origin: Literal["system", "state", "descriptor", "unknown"] = "system"
    base: BaseType | None = "uint"
    is_uniform: bool = True  # the same in the invocations that run together
    limit: int = 0  # what it is below, if that is known
    usual: int | None = None  # what a run gives it. A proof that needs this rests on a guess.
    default: int | None = None  # in a run without a model, if the case leaves it out
    number: int | None = None  # of a descriptor: what a run gives its first element
    alike: str = ""  # the input whose value a run gives it, since a pipeline may well make them one
    changes: bool = False  # with side effects
    other_names: tuple[str, ...] = ()  # by which a case may give it
    path: DerefPath | None = None  # of the array whose length it is

    def in_a_run(self, indices: Sequence[Any]) -> Any:
        """A descriptor's number, which is made up from its name if it has none."""
        element = 0
        for index in indices:
            element = element * 61 + index
        first = _NAMED_DESCRIPTORS + digest(self.name) % _NAMED_DESCRIPTORS if self.number is None else self.number
        return first + (element << ELEMENT_SHIFT)


class Local:
    """A scalar that is assigned in several places. One that carries a value to a phi is read only once."""

    __slots__ = ("bits", "is_phi", "number")

    def __init__(self, bits: int, number: int, is_phi: bool) -> None:
        self.bits, self.number, self.is_phi = bits, number, is_phi


class DerefPath(NamedTuple):
    """The deref through which an access goes, for cases that give variables by name, and for messages."""

    names: tuple[str, ...] = ()
    steps: tuple[str | int | Op, ...] = ()
    start: Op | None = None  # the offset of a cast or of a lowered access, whose place gives it one more name
    is_made_up: bool = False  # its offset is, since the dump shows no layout
    default: Callable[[Sequence[str | int]], int | None] | None = None  # a uniform's initializer


class MemoryAccess(NamedTuple):
    space: Space
    qualifiers: frozenset[str] = frozenset()
    base: BaseType | None = None
    path: DerefPath | None = None
    is_relaxed: bool = False  # mediump: only 16 bits of it need be kept
    update: AluOp | None = None  # of an atomic: the new value, from the old one and the operands
    layout: Any = None  # how the offset came about, for inferring what is made up

    @property
    def is_coherent(self) -> bool:
        return not self.qualifiers.isdisjoint((Access.COHERENT, Access.VOLATILE, Access.ATOMIC))


class Barrier(NamedTuple):
    execution: Scope
    memory: Scope
    semantics: frozenset[str]
    modes: frozenset[str]


class Lanes(NamedTuple):
    """A value from the active invocations of a subgroup. `uniform` asks whether they all have the same one."""

    kind: Literal["shuffle", "reduce", "inclusive", "exclusive", "derivative", "uniform"]
    operation: Operation | None = None  # that combines or subtracts
    size: int = 0  # of a cluster; for a derivative, 1 along x and 2 along y
    is_coarse: bool = False


@dataclass(frozen=True, eq=False)
class Opaque:
    """An uninterpreted function, or a side effect. Proofs know only its `name`, and what it reads and writes."""

    title: str  # for people
    name: Hashable
    results: tuple[tuple[int, BaseType | None], ...] = ()  # the bits and the type of each
    labels: tuple[tuple[str, BaseType | None], ...] = ()  # of the operands
    reads: frozenset[str] = frozenset()  # modes
    writes: frozenset[str] = frozenset()
    is_effect: bool = False
    is_optional: bool = False  # an effect that only proofs count
    is_convergent: bool = False
    diverges: bool = False  # even where its operands are uniform
    may_fault: int = 0  # how many of its first operands must be valid, so that it may not run where it did not
    is_made_up: bool = False  # its `model` is, so that a run on given inputs has no use for it
    is_unknown: bool = False  # nothing says how it relates to other operations
    ends: Literal["terminate", "demote"] | None = None
    model: Callable[..., Sequence[int]] | None = None  # its results in a run, from the seed and the operands
    ask: Callable[..., Any] | None = None  # the same, from the caller's environment


class Promise(NamedTuple):
    """If it is broken, the `spoiled` values are undefined; where there are none, anything may happen.

    Any promise of the original may be counted on. A new one that is "binding" must hold. So must one that is
    "advisory" for a proof, but no run holds it against the result. One that is "implied" is never asked of it.
    """

    broken: str  # as in "the index {} is outside 'table'", where the second argument fills the braces
    spoiled: Vector = ()
    is_fatal: bool = False  # an error in a run on given inputs
    strength: Literal["binding", "advisory", "implied"] = "binding"


@dataclass(eq=False)
class Kernel:
    """A lowered shader."""

    shader: Shader
    body: Ops = field(default_factory=list)
    ops: list[Op] = field(default_factory=list)  # by number; constants are in no body
    locals: list[Local] = field(default_factory=list)
    # What the shader tells the pipeline around it, which no run shows.
    declarations: defaultdict[str, set[Hashable]] = field(default_factory=lambda: defaultdict(set))
    guesses: set[str] = field(default_factory=set)  # what the lowering took to be so, as in "the dump shows all of T"
    is_structured: bool = True  # whether no function has gotos

    def forget_facts(self) -> None:
        """After its operations have been changed."""
        for name, member in vars(Kernel).items():
            if isinstance(member, cached_property):
                vars(self).pop(name, None)

    @cached_property
    def by_kind(self) -> defaultdict[str, list[Op]]:
        found: defaultdict[str, list[Op]] = defaultdict(list)
        for op in self.ops:
            found[op.kind].append(op)
        return found

    @cached_property
    def used(self) -> set[Op]:
        return {arg for op in self.ops for arg in op.args}

    @cached_property
    def live(self) -> set[Op]:
        """The operations that lead to a write, a branch or an effect."""
        sets: defaultdict[Local, Ops] = defaultdict(list)
        for op in self.by_kind["set"]:
            sets[op.detail].append(op)
        pending = [op for kind in ("write", "update", "if") for op in self.by_kind[kind]]
        pending += [op for op in self.by_kind["opaque"] if op.detail.is_effect]
        found: set[Op] = set()
        while pending:
            op = pending.pop()
            if op not in found:
                found.add(op)
                pending += sets[op.detail] if op.kind == "get" else op.args
        return found

    @cached_property
    def accesses(self) -> list[Op]:
        return [op for op in self.ops if op.kind in ("read", "write", "update")]

    @cached_property
    def written(self) -> set[Space]:
        return {op.detail.space for op in self.accesses if op.kind != "read"}

    @cached_property
    def addresses(self) -> set[Op]:
        """The values that serve as a pointer or as half of one, for which only some numbers are worth trying."""

        def is_part(op: Op) -> bool:
            return op.kind == "alu" and op.bits == 64 and op.detail.op.name.startswith(("iadd", "pack_64"))

        places = [op.args[1] for op in self.accesses if op.args[1].bits == 64]
        places = [op.args[0] if op.opcode == "u2u64" else op for op in places]
        return set(sources_of(places, lambda op: not is_part(op)))

    @cached_property
    def has_floats(self) -> bool:
        """Whether it may round in more than one way."""
        is_relaxed = any(op.detail.is_relaxed for op in self.accesses)
        return is_relaxed or bool(self.by_kind["lanes"]) or any(op.detail.op.on_floats for op in self.by_kind["alu"])

    @cached_property
    def grain(self) -> int:
        """In bytes: of the smallest access to memory that invocations share, and no more than a word."""
        shared = (op for op in self.accesses if op.detail.space.is_concurrent)
        return min([4, *((op.bits or op.args[2].bits) // 8 for op in shared)])


def bodies_of(op: Op) -> Sequence[Ops]:
    if op.kind == "if":
        arms: Sequence[Ops] = op.detail
        return arms
    return (op.detail,) if op.kind in ("loop", "scope") else ()


def walk(body: Ops) -> Iterator[tuple[Op, Ops]]:
    """Every operation in order, with the body that holds it."""
    pending = [(iter(body), body)]
    while pending:
        rest, holder = pending[-1]
        op = next(rest, None)
        if op is None:
            pending.pop()
            continue
        yield op, holder
        pending += [(iter(inner), inner) for inner in reversed(bodies_of(op))]


def sources_of(roots: Sequence[Op], stops: Callable[[Op], bool] = lambda op: False) -> list[Op]:
    """The roots and all that they are computed from, in order. The walk does not go past an op at which it `stops`."""
    seen, pending = set(roots), list(roots)
    while pending:
        op = pending.pop()
        if not stops(op):
            fresh = [arg for arg in op.args if arg not in seen]
            seen.update(fresh)
            pending += fresh
    return sorted(seen, key=lambda op: op.number)

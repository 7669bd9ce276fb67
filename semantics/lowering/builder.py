"""What a meaning builds with."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple, TypeVar

from nirkit.core.diagnostics import NirError
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.types import Type
from nirkit.core.limits import current_limits, over_limit
from nirkit.core.numbers import as_float
from nirkit.core.ops.alu import UINT, AluOp, BaseType
from nirkit.core.ops.formula import select
from nirkit.core.ops.machine_math import mask
from nirkit.core.values.words import Access, AtomicOp, Mode, Stage
from nirkit.semantics.kernel.builder import Emitter
from nirkit.semantics.kernel.digest import digest
from nirkit.semantics.kernel.ops import (
    ALIGNMENT_TESTS,
    EITHER,
    SIZE,
    Lanes,
    Local,
    MemoryAccess,
    Op,
    Opaque,
    Vector,
    operation_of,
)
from nirkit.semantics.kernel.spaces import BUFFERS, BY_ADDRESS, SET_SHIFT, SHARED, SPACES, UNIFORM_BUFFERS, Space
from nirkit.semantics.lowering.classes import QUALIFIERS
from nirkit.semantics.lowering.interface import Interface
from nirkit.semantics.lowering.layout import scalar_bytes
from nirkit.semantics.lowering.meaning import ACCESS, Meaning, NoMeaning

T = TypeVar("T")

DISPATCHED = frozenset({Stage.COMPUTE, Stage.KERNEL, Stage.TASK, Stage.MESH})
_DEFAULT_BLOCK = Space("default uniforms", Mode.UBO, is_internal=True)
_DESCRIPTOR = Opaque("a descriptor", "descriptor", ((32, None),), model=lambda seed, *words: (digest(words) >> 33,))
_ALIGNED = {power: op for op, power in ALIGNMENT_TESTS.items()}

_ATOMICS: dict[AtomicOp, tuple[int, Callable[..., Any]]] = {
    AtomicOp.XCHG: (2, lambda old, new: new),
    AtomicOp.CMPXCHG: (3, lambda old, expected, new: select(old == expected, new, old)),
    AtomicOp.INC_WRAP: (2, lambda old, limit: select(old >= limit, 0, old + 1)),
    AtomicOp.DEC_WRAP: (2, lambda old, limit: select((old == 0) | (old > limit), limit, old - 1)),
}


@cache
def _own_atomic(name: AtomicOp) -> AluOp | None:
    """Any other does what the opcode of its name does."""

    def swap_floats(bits: int, old: int, expected: int, new: int) -> int:
        return new if as_float(old, bits) == as_float(expected, bits) else old

    if name == AtomicOp.FCMPXCHG:
        return AluOp(name, (UINT,) * 3, UINT, "", fold=swap_floats)
    count, update = _ATOMICS.get(name, (0, None))
    return AluOp(name, (UINT,) * count, UINT, "", meaning=update) if count else None


class Place(NamedTuple):
    """Where an access goes."""

    space: Space
    region: Op
    offset: Op  # in bytes

    def moved(self, distance: Op | int) -> Place:
        return Place(self.space, self.region, self.offset + distance)


class KernelBuilder(Emitter):
    """Lowers `instr`. Loads and stores take their sizes, qualifiers and promises from that instruction."""

    instr: Instr
    whole: Op  # the scope around all else

    def __init__(self, shader: Shader, interface: Interface, meanings: Sequence[Mapping[str, Meaning]]) -> None:
        super().__init__(shader)
        self.interface, self.stage, self.fields = interface, shader.stage, shader.fields
        self.indices: Mapping[str, Any] = {}  # of the instruction
        self.operands: list[Any] = []  # its sources, as its meaning gets them
        self.lowering = ""  # the name whose meaning is building
        self.taken: set[str] = set()  # the indices that the instruction's meanings have asked for
        self._meanings = meanings  # the first that has a name goes ahead of the rest
        self._depth = 0  # among those, of the meaning that is building
        self._flags: dict[str, Local] = {}
        self._static: dict[Op, bool] = {}
        self._facts: dict[object, Any] = {}

    # Other meanings

    def find(self, name: str, start: int = 0) -> tuple[int, Meaning] | None:
        return next(((at, each[name]) for at, each in enumerate(self._meanings) if at >= start and name in each), None)

    def lower(self, name: str, sources: Sequence[Any], indices: Mapping[str, Any], start: int = 0) -> Any:
        """Gives a vector, unless the meaning gives a pointer or a register. Raises `NoMeaning`."""
        depth, meaning = self.find(name, start) or (len(self._meanings), self._meanings[-1][ACCESS])
        if len(sources) not in meaning.source_counts:
            raise NoMeaning
        outer, self._depth, self.lowering = (self._depth, self.lowering), depth, name
        self.taken.update(meaning.indices)
        try:
            taken = {index: indices.get(index, default) for index, default in meaning.indices.items()}
            result = meaning.lower(self, *sources, **taken)
        finally:
            self._depth, self.lowering = outer
        if isinstance(result, Op):
            return (result,)
        return tuple(result) if isinstance(result, list) else () if result is None else result

    def intrinsic(self, name: str, /, *sources: Any, **indices: Any) -> Any:
        """What another intrinsic does, at this one's size. Indices that are not given are this one's."""
        return self._lower_as(name, sources, indices, 0)

    def as_usual(self, name: str, /, *sources: Any, **indices: Any) -> Any:
        """As `intrinsic`, by the meaning that the present one takes the place of."""
        return self._lower_as(name, sources, indices, self._depth + 1)

    def _lower_as(self, name: str, sources: Sequence[Any], given: Mapping[str, Any], start: int) -> Any:
        own, self.indices = self.indices, {**self.indices, **given}
        self.taken.update(given)
        try:
            return self.lower(name, sources, self.indices, start)
        finally:
            self.indices = own

    def declare(self, what: str, value: Hashable) -> None:
        """Something that no run shows. If both shaders declare it, but not alike, there is no proof."""
        self.kernel.declarations[what].add(value)

    def register(self, name: str, bits: int = 32) -> Local:
        """A local that all the meanings of a shader share. It starts at 0."""
        if name not in self._flags:
            self._flags[name] = self.local(bits)
            with self.at_start():
                self.set(self._flags[name], self.const(0, bits))
        return self._flags[name]

    @contextmanager
    def at_start(self) -> Iterator[None]:
        """What is built in the `with` block runs before all else."""
        start: list[Op] = []
        with self.inside(start):
            yield
        self.kernel.body[:0] = start

    def once(self, find: Callable[[Shader], T]) -> T:
        """A fact of the whole shader, which is worked out only the first time."""
        if find not in self._facts:
            self._facts[find] = find(self.shader)
        fact: T = self._facts[find]
        return fact

    def either(self, usual: Op, other: Op) -> Op:
        """One of two values, as the compiler likes."""
        return self.alu(EITHER, usual, other)

    def optional(self, title: str, *operands: Op) -> None:
        """A side effect that no run shows, so that only a proof needs it to stay."""
        self.opaque(Opaque(title, title, is_effect=True, is_optional=True), *operands)

    def check_size(self, type: Type) -> None:
        """Before each element of a type gets operations of its own. Raises `NirError`."""
        count, inner = 1, type
        while inner.element and not inner.is_value:
            count, inner = count * inner.length, inner.element
        if count > current_limits().instructions:
            message = over_limit(f"'{type.name}' takes more than {{}} instructions to go through", "instructions")
            span = self.shader.span(self.source) if self.source else None
            raise NirError(self.shader.source.diagnostic(message, span, code="limit"))

    def asked_operands(self) -> list[Op]:
        """All that a caller's environment is told of the instruction's sources."""
        if not self.interface.asks:
            return []
        parts = ((each.path.steps if hasattr(each, "path") else each) for each in self.operands)
        return [op for part in parts for op in part if isinstance(op, Op)]

    # Places

    def resource(self, words: Op | Sequence[Op]) -> Op:
        """The region that a buffer's index, a handle or a hardware descriptor picks."""
        words = [words] if isinstance(words, Op) else words
        if len(words) > 2 or words[0].bits > 32:
            return self.opaque(_DESCRIPTOR, *words)[0]
        *desc_set, number = (self.resize(word, 32) for word in words)
        return (desc_set[0] << SET_SHIFT) + number if desc_set else number

    def in_buffer(self, mode: str, buffer: Op | Sequence[Op], offset: Op | int = 0) -> Place:
        """A place in a uniform or storage buffer."""
        region, offset = self.resource(buffer), self._offset(offset)
        if mode != Mode.UBO:
            return Place(BUFFERS, region, offset)
        if self.fields.get("first_ubo_is_default_ubo"):  # OpenGL's loose uniforms, which move the others up by one
            if region.constant == 0:
                return Place(_DEFAULT_BLOCK, self.zero, offset)
            region -= 1
        return Place(UNIFORM_BUFFERS, region, offset)

    def at_address(self, address: Op | Sequence[Op]) -> Place:
        """A place in global memory. An address may come as two words, the low one first."""
        words = [address] if isinstance(address, Op) else address
        if len(words) > 1 and (parts := _added_with_carry(*words[:2])):  # so that its constant offset shows
            return self.at_address(parts[:2]).moved(self.resize(parts[2], 64))
        whole = self.pack_64_2x32_split(*words[:2]) if len(words) > 1 else self.resize(words[0], 64)
        return Place(BUFFERS, self.const(BY_ADDRESS), whole)

    def in_memory(self, space: Space | str, offset: Op | int, region: Op | None = None) -> Place:
        """A place in a `Space`, or in the one memory of a mode such as "shared"."""
        space = SPACES[space] if isinstance(space, str) else space
        if space is SHARED and self.fields.get("zero_initialize_shared_memory"):
            space = replace(space, starts="zero")
        return Place(space, region or self.zero, self._offset(offset))

    def size_of(self, place: Place) -> Op:
        """Of the buffer, in bytes."""
        return self.input(f"{SIZE}{place.space.name}", 0, 32, place.region, origin="descriptor", limit=1 << 31)

    def _offset(self, offset: Op | int) -> Op:
        return self.const(offset) if isinstance(offset, int) else self.resize(offset, 32)

    # Accesses

    def access_to(self, space: Space, **traits: Any) -> MemoryAccess:
        """With the instruction's qualifiers and any `qualifiers` that are given, less the harmless ones."""
        words = {*self.indices.get("access", ()), *traits.pop("qualifiers", ())}
        if words and not space.is_private:
            words = {word for word in words if QUALIFIERS.get(word) != "harmless"} - {Access.NON_UNIFORM}
            traits["qualifiers"] = frozenset(words)
        return MemoryAccess(space, **traits)

    def read(self, place: Place, bits: int, access: MemoryAccess | None = None) -> Op:
        """One scalar. A Boolean is a word that is not zero."""
        access = access or self.access_to(place.space)
        if bits == 1 or access.base == "bool":
            word = self.emit("read", 32, (place.region, place.offset), access._replace(base="bool"))
            return self.resize(self.ine(word, 0), bits, "bool")
        return self.emit("read", bits, (place.region, place.offset), access)

    def write(self, place: Place, value: Op, access: MemoryAccess | None = None) -> None:
        """One scalar. True is 1 in a buffer, and all ones elsewhere."""
        access = access or self.access_to(place.space)
        if value.bits == 1:
            value = self.bcsel(value, self.const(1 if place.space.seen_by == "device" else -1), self.zero)
            access = access._replace(base="bool")
        self.emit("write", 0, (place.region, place.offset, value), access)

    def load(self, place: Place, *, spacing: int = 0) -> Vector:
        """The instruction's result, from components that lie `spacing` bytes apart, or else side by side."""
        bits, access = self.instr.bits, self.access_to(place.space)
        distances = [channel * (spacing or scalar_bytes(bits)) for channel in range(self.instr.components)]
        values = tuple([self.read(place.moved(distance), bits, access) for distance in distances])
        self.promise_place(place, values)
        return values

    def store(self, place: Place, value: Op | Sequence[Op], *, spacing: int = 0) -> None:
        """Those components of the value that the instruction's write mask has."""
        self.promise_place(place)
        access, write_mask = self.access_to(place.space), self.indices.get("write_mask", -1)
        for channel, part in enumerate([value] if isinstance(value, Op) else value):
            if write_mask >> channel & 1:
                self.write(place.moved(channel * (spacing or scalar_bytes(part.bits))), part, access)

    def atomic(self, place: Place, *operands: Op | Sequence[Op], name: str = "", **traits: Any) -> Vector:
        """Gives the old value. The operands are any expected value and the new one; `name` is an `atomic_op`."""
        kind = AtomicOp(name or self.indices.get("atomic_op") or ("cmpxchg" if len(operands) > 1 else "iadd"))
        update = _own_atomic(kind) or self.shader.operations.alu.get(kind)
        if update is None or len(update.inputs) != 1 + len(operands):
            raise NoMeaning
        self.promise_place(place)
        traits["base"] = traits.get("base") or ("float" if kind.on_floats else "uint")
        access, olds = self.access_to(place.space, update=update, **traits), []
        for channel, parts in enumerate(zip(*[[each] if isinstance(each, Op) else each for each in operands])):
            cell = place.moved(channel * scalar_bytes(parts[0].bits))
            olds.append(self.emit("update", parts[0].bits, (cell.region, cell.offset, *parts), access))
        return tuple(olds)

    # Promises

    def promise_place(self, place: Place, loaded: Sequence[Op] = ()) -> None:
        """What the instruction says of where it goes: its alignment, and that the resource is uniform."""
        self.promise_alignment(place.offset, self.indices.get("align_mul"), self.indices.get("align_offset"), loaded)
        if Access.SMEM_AMD in self.indices.get("access", ()):
            self.promise_uniform(place.offset, "the offset of a scalar load", loaded)
        if place.space.regions == "descriptor" and Access.NON_UNIFORM not in self.indices.get("access", ()):
            self.promise_uniform(place.region, "the index of a resource that lacks the non-uniform mark", loaded)

    def promise_alignment(
        self, offset: Op, multiple: int | None, rest: int | None = 0, spoiled: Sequence[Op] = (), **traits: Any
    ) -> None:
        if not multiple or multiple not in _ALIGNED or multiple == 1:
            return
        if offset.kind != "constant" or (offset.detail - (rest or 0)) % multiple:
            broken = f"the offset {{}} is not a multiple of {multiple}" + (f", plus {rest}" if rest else "")
            self.assume(self.alu(_ALIGNED[multiple], offset - (rest or 0)), broken, spoiled, offset, **traits)

    def promise_below(self, value: Op, end: int, broken: str, spoiled: Sequence[Op] = (), **traits: Any) -> None:
        """An `end` of 0, or of all ones, promises nothing."""
        if 0 < end < mask(min(value.bits, 32)) and (value.kind != "constant" or value.detail >= end):
            self.assume(self.ult(value, end), broken, spoiled, value, **traits)

    def promise_uniform(self, value: Op, what: str, spoiled: Sequence[Op] = ()) -> None:
        if not self.is_static(value):
            same = self.emit("lanes", 1, (value,), Lanes("uniform"))
            self.assume(same, f"{what} differs between invocations", spoiled)

    def is_static(self, root: Op) -> bool:
        """Whether it plainly follows from what all invocations share."""
        pending = [root]
        while pending:
            op = pending[-1]
            if op in self._static:
                pending.pop()
            elif not _passes_on_uniformity(op):
                self._static[op] = False
            elif unknown := [arg for arg in op.args if arg not in self._static]:
                pending += unknown
            else:
                self._static[op] = all(self._static[arg] for arg in op.args)
        return self._static[root]

    # Other invocations

    def shuffle(self, value: Op, lane: Op) -> Op:
        """The value in another invocation of the subgroup. It is undefined if that one is not active."""
        return self.emit("lanes", value.bits, (value, self.resize(lane, 32)), Lanes("shuffle"))

    def reduce(self, opcode: str, value: Op, cluster: int = 0, kind: Any = "reduce") -> Op:
        """Combines the values of the active invocations. `kind` may also be "inclusive" or "exclusive"."""
        op = self.shader.operations.alu.get(opcode)
        if op is None:
            raise NoMeaning
        operation = operation_of(op, value.bits, self.controls, frozenset())
        return self.emit("lanes", value.bits, (value,), Lanes(kind, operation, cluster))

    def derivative(self, value: Op, axis: int, *, coarse: bool, flags: frozenset[str] = frozenset()) -> Op:
        operation = operation_of(self.shader.operations.alu["fsub"], value.bits, self.controls, flags)
        return self.emit("lanes", value.bits, (value,), Lanes("derivative", operation, 1 << axis, coarse))

    # Results

    def fitted(self, values: Sequence[Op], base: BaseType | None = "uint") -> Vector:
        """As many of the values as the instruction gives, at its size."""
        return tuple([self.resize(value, self.instr.bits, base) for value in values[: self.instr.components]])

    def begin(self, instr: Instr) -> None:
        self.instr = self.source = instr
        self.indices = instr.typed_indices if isinstance(instr, IntrinsicCall) else {}


def _added_with_carry(low: Op, high: Op) -> Vector:
    """The two words of an address and the offset that was added to it, if that is how these came about."""

    def operands(op: Op, opcode: str) -> Vector:
        return op.args if op.opcode == opcode else ()

    if not (operands(low, "iadd") and operands(high, "iadd")):
        return ()
    (start, offset), (upper, carry) = low.args, high.args
    has_carry = any(operands(test, "ult") == (low, start) for test in operands(carry, "b2i32"))
    return (start, upper, offset) if has_carry else ()


def _passes_on_uniformity(op: Op) -> bool:
    if op.kind == "input":
        return bool(op.detail.is_uniform or op.detail.limit == 1)
    if op.kind == "read":
        return bool(op.detail.space.is_uniform)
    return op.kind in ("constant", "alu", "pick") or (op.kind == "opaque" and op.detail is _DESCRIPTOR)

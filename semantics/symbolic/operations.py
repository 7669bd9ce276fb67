"""What each of the kernel's operations gives as a term, and does to the state. `flow.py` decides which run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping
from functools import cache
from typing import Any

from nirkit.core.ops.intrinsic import ANY_MODE
from nirkit.core.values.words import Access, Mode, Scope
from nirkit.semantics.kernel.ops import (
    Barrier,
    Kernel,
    MemoryAccess,
    Op,
    Opaque,
    Operation,
    PipelineInput,
    sources_of,
)
from nirkit.semantics.kernel.spaces import BUFFERS, Space
from nirkit.semantics.symbolic.arithmetic import apply, as_address
from nirkit.semantics.symbolic.memories import ZEROS, Address, Layer, load, may_overlap, store
from nirkit.semantics.symbolic.summary import AccessKind, Event, Obligation
from nirkit.semantics.symbolic.terms import MEMORY, Term, Terms, Unsupported

# By `Space`: a memory. By mode: when others last changed it. By `Local`: its value. By `Op`: one that leaves a loop.
State = dict[Any, Term]
Modes = Collection[str]
COUNT = "effects so far"  # a key of the state
SEEN = "as others left it"  # the name of the function from what a load would give in a quiet memory to what it does
OPERAND = "operand"  # marks an undefined value that is computed with, and not only handed on
UNIFORM = "uniform"  # the name of the test whether a value is, and the kind of that obligation

_INVOCATION = PipelineInput("the invocation", is_uniform=False)  # an operand of what may differ between any two
_OF_A_WORKGROUP = frozenset({Mode.SHARED, Mode.SHADER_OUT, Mode.TASK_PAYLOAD})


def initial(terms: Terms, epochs: Mapping[Any, Term], space: Space) -> Term:
    """What a memory holds if the shader has not written it since others could."""
    epoch, zero = epochs.get(space.mode) or epochs.get(ANY_MODE), terms.constant(0, 32)
    if space.seen_by not in ("nobody", "readers") and epoch is not None and epoch is not zero:
        return terms.function(space, MEMORY, epoch)
    if space.starts != "undefined":
        return terms.function(ZEROS if space.starts == "zero" else space, MEMORY)
    cells = {cell: terms.constant(pattern, cell[1]) for cell, pattern in (space.initial or {}).items()}
    return Layer(terms.undefined(MEMORY, space.name), zero, zero, cells).term()


@cache
def _named(detail: PipelineInput) -> PipelineInput:
    """Without what only a run has a use for."""
    return detail._replace(base=None, default=None, other_names=())


class Operations:
    """`apart` has the space of its own that some accesses go to, whose buffer is `restrict`."""

    def __init__(self, terms: Terms, kernel: Kernel, apart: Mapping[Op, Space]) -> None:
        self.terms, self.kernel, self.apart = terms, kernel, apart
        self.zero = terms.constant(0, 32)
        self.values: list[Any] = [
            terms.constant(op.detail, op.bits) if op.kind == "constant" else None for op in kernel.ops
        ]
        self.state: State = {COUNT: self.zero}
        self.guard = terms.true  # whether this point is reached
        self.iterations: tuple[Term, ...] = ()  # of each loop around this point
        self.events: list[Event] = []
        self.obligations: list[Obligation] = []
        self._invocation = terms.make("input", 32, (), _INVOCATION)
        self._undefined: Counter[Hashable] = Counter()  # how many there have been in each series
        self._initial: dict[Space, Term] = {}

    def arguments(self, op: Op) -> list[Term]:
        found = [self.values[arg.number] for arg in op.args]
        if None in found:
            raise Unsupported("a value is used before it is defined")
        return found

    def fresh(self, bits: int, user: Op | None = None, role: str = "") -> Term:
        """An undefined value that is like no other of this shader's, since each use may see another.

        They are counted by what uses them, so that a pass leaves most with the names that they had.
        """
        series = (role, user.opcode or user.kind) if user and user in self.kernel.live else (role, "")
        self._undefined[series, bits] += 1
        return self.terms.undefined(bits, (*series, self._undefined[series, bits]))

    def undefined(self, op: Op) -> Term:
        return self.fresh(op.bits, op)

    def alu(self, op: Op) -> Term:
        arguments = self.arguments(op)
        for at, argument in enumerate(arguments):
            if argument.kind == "undefined":
                is_handed_on = at > 0 and op.detail.op.selection
                arguments[at] = self.fresh(argument.bits, op, "" if is_handed_on else OPERAND)
        return apply(self.terms, op.detail, arguments, op.bits)

    def input(self, op: Op) -> Term:
        if op.defined_as:
            for part in sources_of([op.defined_as], lambda each: each.number <= op.number):
                if part.number > op.number and part.kind != "constant":
                    self.values[part.number] = getattr(self, part.kind)(part)
            defined: Term = self.values[op.defined_as.number]
            return defined
        if op.detail.limit == 1:
            return self.terms.constant(0, op.bits)
        arguments = self.arguments(op)
        if op.detail.changes:
            arguments.append(self.state[COUNT])
        detail = op.detail._replace(path=None) if op.detail.path else op.detail
        return self.terms.make("input", op.bits, tuple(arguments), _named(detail))

    def get(self, op: Op) -> Term:
        value = self.state.pop(op.detail, None) if op.detail.is_phi else self.state.get(op.detail)
        return value or self.undefined(op)

    def set(self, op: Op) -> None:
        (value,) = self.arguments(op)
        self.state[op.detail] = self.fresh(value.bits, op) if value.kind == "undefined" else value

    def assume(self, op: Op) -> None:
        condition = self.arguments(op)[0]
        is_uniformity = condition.kind == "function" and condition.detail == UNIFORM
        kind, operand = (UNIFORM, condition.arguments[0]) if is_uniformity else ("promise", condition)
        is_asked = op.detail.strength != "implied"
        self.obligations.append(Obligation(kind, self.guard, (operand,), self.iterations, is_asked=is_asked))

    # Memory

    def held(self, state: State, space: Space) -> Term:
        if space in state:
            return state[space]
        if space.initial is None or space.is_concurrent:
            return initial(self.terms, state, space)
        return self._initial.get(space) or self._initial.setdefault(space, initial(self.terms, state, space))

    def reach(self, op: Op) -> tuple[Space, Address, list[Term]]:
        access: MemoryAccess = op.detail
        region, offset, *operands = self.arguments(op)
        space, address = self.apart.get(op, access.space), Address(region, as_address(offset))
        is_read, is_bound = op.kind == "read", space.regions == "descriptor"
        if access.qualifiers or is_bound or not (is_read or space.is_private):
            kind = AccessKind(op.kind, space, op.bits or op.args[-1].bits)
            is_asked = is_bound and (not is_read or self._may_fault(op, address))
            # Between two other barriers, another invocation may be using the word.
            where = (*address, self._epoch(Mode.SHARED)) if space.mode == Mode.SHARED else address
            self.obligations.append(Obligation(kind, self.guard, where, self.iterations, access.qualifiers, is_asked))
        is_atomic = Access.VOLATILE in access.qualifiers or Access.ATOMIC in access.qualifiers
        if op.kind == "update" or (is_atomic and space.is_concurrent):
            self.perform((op.kind, access.update, op.bits, space), (*address, *operands), (), ())
        return space, address, operands

    def _epoch(self, mode: str) -> Term:
        return self.state.get(mode) or self.state.get(ANY_MODE, self.zero)

    def _may_fault(self, op: Op, address: Address) -> bool:
        is_fixed = address.offset.kind == "constant" and is_fixed_descriptor(address.region)
        return op in self.kernel.used and not (is_fixed and op.detail.space.mode == Mode.UBO)

    def _load(self, op: Op, space: Space, address: Address) -> Term:
        is_constant = Access.REORDERABLE in op.detail.qualifiers and space.starts == "input"
        value = load(self.held({} if is_constant else self.state, space), address, op.bits, may_overlap(space))
        if op.kind == "update":
            return self.terms.function(SEEN, op.bits, value, self.state[COUNT], *self.iterations, self._invocation)
        if space.is_concurrent and op.detail.is_coherent:
            return self.terms.function(SEEN, op.bits, value, self.state[COUNT], *self.iterations)
        return value

    def read(self, op: Op) -> Term:
        return self._load(op, *self.reach(op)[:2])

    def write(self, op: Op) -> None:
        space, address, (value,) = self.reach(op)
        if space.seen_by == "readers":
            raise Unsupported("it writes memory that is read-only")
        self.state[space] = store(self.held(self.state, space), address, value)

    def update(self, op: Op) -> Term:
        space, address, operands = self.reach(op)
        old = self._load(op, space, address)
        new = apply(self.terms, Operation(op.detail.update, op.bits), [old, *operands], op.bits)
        self.state[space] = store(self.held(self.state, space), address, new)
        return old

    def clear(self, op: Op) -> None:
        self.state.pop(op.detail, None)

    # Other invocations, and the unknown

    def barrier(self, op: Op) -> None:
        detail: Barrier = op.detail
        modes = detail.modes if detail.execution == Scope.NONE else detail.modes | _OF_A_WORKGROUP
        self.perform(detail, self.iterations, modes, modes)

    def lanes(self, op: Op) -> Term:
        if op.detail.kind == UNIFORM:
            return self.terms.function(UNIFORM, 1, *self.arguments(op))
        # An effect, such as a demotion, can change who takes part in all but a derivative.
        when = self.iterations if op.detail.kind == "derivative" else (self.state[COUNT], *self.iterations)
        return self.terms.make("convergent", op.bits, (self.guard, *self.arguments(op), *when), op.detail)

    def opaque(self, op: Op) -> Term:
        detail: Opaque = op.detail
        name, operands, terms = detail.name, self.arguments(op), self.terms
        if detail.is_effect:
            iterations = self.iterations if detail.is_convergent else ()
            self.perform(name, (*operands, *iterations), detail.reads, detail.writes)
            return terms.function("the result of an effect", op.bits, self.state[COUNT])
        risky = tuple(operands[: detail.may_fault])
        if not all(map(is_fixed_descriptor, risky)):
            kind = detail.title if detail.is_unknown else "descriptor"
            self.obligations.append(Obligation(f"{kind} of {len(risky)}", self.guard, risky, self.iterations))
        if detail.diverges:
            operands.append(self._invocation)
        if detail.reads:
            memories = dict(sorted(self._seen(detail.reads).items(), key=lambda item: item[0].name))
            name, operands = (name, *memories), [*operands, *memories.values(), self.state[COUNT], *self.iterations]
        if detail.is_convergent:
            return terms.make("convergent", op.bits, (self.guard, *operands, self.state[COUNT], *self.iterations), name)
        return terms.function(name, op.bits, *operands)

    def pick(self, op: Op) -> Term:
        return self.terms.function(op.detail, op.bits, *self.arguments(op))

    def _seen(self, modes: Modes) -> dict[Space, Term]:
        spaces = (key for key in self.state if isinstance(key, Space) and not key.is_private)
        return {space: self.state[space] for space in spaces if space.mode in modes or ANY_MODE in modes}

    def perform(self, name: Hashable, operands: Iterable[Term], reads: Modes, writes: Modes) -> None:
        state = self.state
        epochs = {key: term for key, term in state.items() if isinstance(key, str) and key != COUNT}
        self.events.append(Event(name, self.guard, (state[COUNT], *operands), self._seen({*reads, *writes}), epochs))
        state[COUNT] += 1
        for space in self._seen(writes):
            del state[space]
        changed = [*epochs, ANY_MODE] if ANY_MODE in writes else writes
        state.update(dict.fromkeys(changed, state[COUNT]))


def is_fixed_descriptor(region: Term) -> bool:
    return region.kind in ("constant", "input") and all(each.kind == "constant" for each in region.arguments)


def kept_apart(kernel: Kernel, restricted: Collection[str | int]) -> dict[Op, Space]:
    """The accesses to these descriptors, each in a space of its own."""
    spaces = {name: Space(str(name), Mode.SSBO, "device", regions="descriptor") for name in restricted}
    names = {op: descriptor_of(op.args[0]) for op in kernel.accesses if spaces and op.detail.space == BUFFERS}
    return {op: spaces[name] for op, name in names.items() if name in spaces}


def descriptor_of(region: Op) -> str | int | None:
    """The name or the number by which a region is plainly picked."""
    is_named = region.kind == "input" and region.detail.origin == "descriptor" and not region.defined_as
    return region.detail.name if is_named else region.constant

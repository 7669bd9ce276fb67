"""What each instruction gives as terms, and does to the state. `flow.py` decides which run, and when."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable
from typing import Any

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Call, Const, Deref, Undef
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.tex import Tex
from nirkit.core.ops.intrinsic import ANY_MEMORY, ANY_MODE, NO_MEMORY, REGISTERS, Memory
from nirkit.core.values.alu_flags import WRAP_FLAGS
from nirkit.core.values.words import READ_ONLY_MODES, Access, AtomicOp, Mode
from nirkit.semantics.interface.accesses import HINTS, access_of, is_barrier, is_coherent, synchronizes
from nirkit.semantics.interface.descriptors import ELEMENT_SHIFT, SET_SHIFT, TABLE_SHIFT
from nirkit.semantics.interface.layout import WORD_BYTES
from nirkit.semantics.interface.places import GLOBAL, MEMORY_NAMES, SLOT_MODES, Interface, lowered_access
from nirkit.semantics.interface.system_values import (
    DERIVED,
    HELPER,
    declared_subgroup_size,
    declared_workgroup_size,
    input_offset,
    name_of_intrinsic,
)
from nirkit.semantics.symbolic.arithmetic import Vector, alu
from nirkit.semantics.symbolic.memories import Space, load, store
from nirkit.semantics.symbolic.places import HEAP_MODES, Place, Places
from nirkit.semantics.symbolic.state import COUNT, Event, Hazard, Risk, State, initial, is_seen, modes_of
from nirkit.semantics.symbolic.terms import MEMORY, Term, Terms, Unsupported, reachable

Outcome = Callable[[Hashable, int], Term]  # of an operation: from a part of what it gives, and its bits, to the term
SEEN = "as others left it"  # the name of the function from what a load would give in a quiet memory to what it does
SYSTEM = "system value"

_REGISTER_BYTES, _CHANNEL_BYTES = 128, 8
_WORKGROUP_MODES = frozenset({Mode.SHARED, Mode.SHADER_OUT, Mode.TASK_PAYLOAD})


class Values(dict[Any, Vector]):
    """By instruction, in the function that is running."""

    def __missing__(self, instr: Instr) -> Vector:
        raise Unsupported("a value is used before it is defined")


class Instructions:
    """With `picks_zero`, an undefined operand of arithmetic is 0: the terms then show one way that a run may go."""

    def __init__(
        self, terms: Terms, shader: Shader, interface: Interface, restricted: frozenset[int], picks_zero: bool
    ) -> None:
        self.terms, self.shader, self.controls = terms, shader, shader.float_controls
        self.places = Places(terms, shader, interface, restricted)
        self.values = Values()
        self.arguments: list[Vector] = []
        self.state: State = {COUNT: self.places.zero}
        self.guard = terms.true  # whether this point is reached
        self.rounds: Vector = ()  # of each loop around this point
        self.events: list[Event] = []
        self.risks: list[Risk] = []
        self.bounds: dict[Term, int] = {}  # what some inputs are below
        self.indices: list[tuple[Term, Term, int]] = []  # each with its guard and its array's length
        self.stores: set[tuple[Space, bool]] = set()  # with whether it is coherent
        self.computes_on_undefined = False
        self._picks_zero = picks_zero
        self._derefs: dict[Instr, Place] = {}
        self._pointers: dict[Hashable, Place] = {}

    def value_of(self, instr: Instr) -> Vector:
        if isinstance(instr, Deref):
            return self._deref(instr)
        if isinstance(instr, IntrinsicCall):
            return self._intrinsic(instr)
        if isinstance(instr, Const):
            return tuple([self.terms.constant(value, instr.bits) for value in instr.values])
        if isinstance(instr, Alu) and instr.op.known and not instr.op.convergent:
            return self._alu(instr)
        if isinstance(instr, Undef):
            return (self.terms.undefined(instr.bits),) * instr.components
        return self._texture(instr) if isinstance(instr, Tex) else self.opaque(instr)

    def sources(self, instr: Instr) -> list[Vector]:
        values = self.values
        return [
            values[use.value] if use.swizzle is None else tuple([values[use.value][at] for at in use.swizzle])
            for use in instr.sources
        ]

    def _alu(self, instr: Alu) -> Vector:
        sources, bits = self.sources(instr), instr.operation_bits
        if not (instr.op.is_move or instr.op.selection):
            sources = [tuple(map(self._operand, source)) for source in sources]
        for flag in sorted(instr.flags & WRAP_FLAGS):
            hazard = Hazard(f"{instr.opcode}.{flag}", bits, instr.op.commutative)
            self.risks += [Risk(hazard, self.guard, lane) for lane in zip(*sources)]
        return alu(self.terms, instr.op, bits, sources, instr.components, self.controls, instr.flags)

    def _operand(self, term: Term) -> Term:
        if term.kind != "undefined":
            return term
        self.computes_on_undefined = True
        return self.terms.constant(0, term.bits) if self._picks_zero else term

    # Derefs

    def _deref(self, instr: Deref) -> Vector:
        places, parent = self.places, instr.sources[0].value if instr.sources else instr
        if instr.variable:
            place = places.of_variable(instr.variable)
        elif instr.kind == "cast":
            known = self.pointed_at(parent, instr.type.plain_name)
            place = places.recast(known, instr) if known else places.cast(self.values[parent], instr)
        elif instr.kind == "struct":
            place = places.member(self.place_of(parent), instr.member, instr.type)
        elif instr.kind == "wildcard":
            raise Unsupported("a copy has a wildcard")
        else:
            outer = self.place_of(parent)
            index = self.values[instr.index][0] if instr.index else self.terms.constant(instr.literal or 0, 64)
            place = (
                places.element(outer, index, instr.type) if instr.kind == "array" else places.neighbour(outer, index)
            )
            if instr.kind == "array" and index.kind != "constant" and isinstance(parent, Deref):
                self.indices.append((self.guard, index, parent.type.length))
        self._derefs[instr] = place
        value = self._number(place, instr)
        if any(not _follows(use.user, instr) for use in instr.uses):
            self._pointers[value] = self._pointers[value, instr.type.plain_name] = place
        return value

    def _number(self, place: Place, instr: Deref) -> Vector:
        """A pointer as the numbers that can be stored, compared or passed on."""
        if place.offset.bits == instr.bits == 64:
            return (place.offset,)
        if instr.components > 1 and instr.sources and place.space.mode not in HEAP_MODES:
            return (*self.values[instr.sources[0].value][:-1], self.places.resized(place.offset, instr.bits))
        number = self.terms.function(("address", place.space), instr.bits, place.region, place.offset)
        return (number,) * instr.components

    def pointed_at(self, value: Instr, type_name: str = "") -> Place | None:
        if isinstance(value, Deref):
            return self.place_of(value)
        return self._pointers.get((self.values[value], type_name)) or self._pointers.get(self.values[value])

    def place_of(self, value: Instr) -> Place:
        if value not in self._derefs:
            raise Unsupported("a pointer is chosen as the shader runs")
        return self._derefs[value]

    def forget_pointer(self, value: Instr) -> None:
        self._derefs.pop(value, None)

    # Memory

    def memory(self, space: Space) -> Term:
        return self.state.get(space) or initial(self.places, self.state, space)

    def load(self, place: Place, bits: int) -> Term:
        space = place.space
        if bits == 1 and not space.is_private:
            return self.terms.nonzero(self.load(place, 32))
        return load(self.memory(space), place.address, bits, space.regions_overlap)

    def _read(self, place: Place, bits: int, access: Collection[Access] = ()) -> Term:
        """No bound is checked at an address, so reading there can fault."""
        if place.memory == GLOBAL and Access.SPECULATABLE not in access:
            self.risks.append(Risk(Hazard(GLOBAL, bits), self.guard, (place.offset,)))
        return self.load(place, bits)

    def store(self, place: Place, value: Term) -> None:
        space = place.space
        if value.bits == 1 and not space.is_private:
            true = self.terms.constant(-1 if space.mode in (*SLOT_MODES, Mode.SHARED) else 1, 32)
            value = self.terms.choose(value, true, self.places.zero)
        if space.mode in READ_ONLY_MODES:
            raise Unsupported("it writes memory that is read-only")
        self.state[space] = store(self.memory(space), place.address, value)

    def access(self, instr: IntrinsicCall, place: Place, spacing: int) -> Vector:
        assert instr.op.access_shape
        kind, moved = instr.op.access_shape.kind, instr.moved
        if place.picks:
            raise Unsupported("a whole array of vertices is accessed")
        cells = [place.moved(channel * spacing) for channel in range(moved.components)]
        is_shared = place.space.is_concurrent
        if kind == "atomic" or (is_shared and Access.VOLATILE in access_of(instr)):
            uses = (instr.source_for("expected"), instr.source_for("value"))
            operands = [term for use in uses if use for term in self.values[use.value]]
            name = (kind, instr.index("atomic_op"), moved.shape, place.space)
            self.happen(name, (place.region, place.offset, *operands), NO_MEMORY, NO_MEMORY)
        if kind == "store":
            self.stores.add((place.space, is_shared and is_coherent(instr)))
            for channel, (cell, value) in enumerate(zip(cells, self.values[moved])):
                if instr.write_mask >> channel & 1:
                    self.store(cell, value)
            return ()
        old = tuple([self._read(cell, instr.bits, instr.access) for cell in cells])
        if kind == "atomic" or (is_shared and is_coherent(instr)):
            old = tuple([self.terms.function(SEEN, instr.bits, term, self.state[COUNT], *self.rounds) for term in old])
        if kind == "atomic":
            self.stores.add((place.space, True))
            for cell, value in zip(cells, self._updated(instr, old)):
                self.store(cell, value)
        return old

    def _updated(self, instr: IntrinsicCall, old: Vector) -> Vector:
        terms, name, new = self.terms, instr.index("atomic_op"), self.values[instr.source("value").value]
        expected = self.values[use.value] if (use := instr.source_for("expected")) else new
        if name == AtomicOp.XCHG:
            return new
        if name == AtomicOp.CMPXCHG:
            return tuple([terms.choose(terms.equal(a, b), c, a) for a, b, c in zip(old, expected, new)])
        if op := self.shader.operations.alu.get(name):
            return alu(terms, op, instr.bits, [old, new], instr.components)
        return tuple([terms.function(name, instr.bits, *lane) for lane in zip(old, expected, new)])

    def _copy(self, target: Place, source: Place) -> None:
        assert target.shape and source.shape
        type = target.shape.type
        if not type.is_value or target.picks or source.picks:
            for inner in zip(self.places.inside(target), self.places.inside(source)):
                self._copy(*inner)
            return
        if type.base == "bool" or Mode.SYSTEM in (source.space.mode, target.space.mode):
            raise Unsupported("a copy moves Booleans, whose size is not known, or a system value")
        self.stores.add((target.space, False))
        for channel in range(type.components):
            value = self._read(source.moved(channel * source.shape.spacing), type.bits)
            self.store(target.moved(channel * target.shape.spacing), value)

    def _register(self, instr: IntrinsicCall) -> Vector:
        if any(instr.index(f"legacy_{name}") for name in ("fabs", "fneg", "fsat")):
            raise Unsupported("a register access has a modifier")
        element, indirect = self.terms.constant(instr.number("base"), 32), instr.source_for("offset")
        element += self.places.resized(self.values[indirect.value][0], 32) if indirect else 0
        space = Space(instr.source("register").value, REGISTERS, is_private=True)
        return self.access(instr, Place(space, self.places.zero, element * _REGISTER_BYTES), _CHANNEL_BYTES)

    # Intrinsics

    def _intrinsic(self, instr: IntrinsicCall) -> Vector:
        op, shape = instr.op, instr.access_shape
        if op.run or (op.access_shape and not shape):
            return self.opaque(instr)
        if shape and shape.addressing == "deref":
            place = self.place_of(instr.sources[0].value)
            if shape.kind == "copy":
                if any(
                    not access.isdisjoint((Access.COHERENT, Access.VOLATILE))
                    for access in map(instr.words, ("dst_access", "src_access"))
                ):
                    raise Unsupported("a copy is coherent")
                self._copy(place, self.place_of(instr.sources[1].value))
                return ()
            if place.space.mode == Mode.SYSTEM:
                if place.offset.kind != "constant":
                    raise Unsupported("a system value has a computed index")
                is_flag = bool(instr.deref and instr.deref.type.base == "bool")
                return self._system_value(instr, str(place.space.name), place.offset.detail // WORD_BYTES, is_flag)
            assert place.shape
            return self.access(instr, place, place.shape.spacing)
        if shape and shape.mode == REGISTERS:
            return self._register(instr)
        if access := lowered_access(instr):
            value = self.access(instr, self.places.of_access(access, self.values), access.spacing)
            weights = instr.source_for("barycentrics")
            if weights:
                return tuple(
                    [self.terms.function("interpolated", t.bits, t, *self.values[weights.value]) for t in value]
                )
            return value
        if op.system_value and not instr.sources:
            return self._system_value(instr, *name_of_intrinsic(instr), bool(op.result and op.result.type == "bool"))
        meaning = _INTRINSICS.get(instr.opcode)
        known = meaning(self, instr) if meaning else None
        return self.opaque(instr) if known is None else known

    def _system_value(self, instr: IntrinsicCall, name: str, first: int, is_flag: bool) -> Vector:
        channels = range(first, first + instr.components)
        if is_flag:
            return tuple([self.terms.widened(self.system_value(name, at, 1), instr.bits) for at in channels])
        if name in DERIVED:
            return tuple([self.places.resized(self.system_value(name, at), instr.bits) for at in channels])
        return tuple([self.system_value(name, at, instr.bits) for at in channels])

    def system_value(self, name: str, channel: int, bits: int = 32) -> Term:
        terms = self.terms
        if derive := DERIVED.get(name):
            derived: Term | int = derive(self.system_value, channel)
            return self.places.zero + derived
        if (offset := input_offset(self.shader.stage, name)) is not None:
            space = Space(MEMORY_NAMES[Mode.SHADER_IN], Mode.SHADER_IN)
            start = terms.constant(offset + channel * WORD_BYTES, 32)
            return self.load(Place(space, self.places.zero, start, str(space.name)), bits)
        extent = (*declared_workgroup_size(self.shader), 0)[min(channel, 3)] if name in _BY_WORKGROUP_SIZE else 0
        fixed = {
            "workgroup_size": extent,
            "subgroup_size": name == "subgroup_size" and declared_subgroup_size(self.shader),
        }
        if size := fixed.get(name):
            return terms.constant(size, bits)
        if extent == 1:
            return terms.constant(0, bits)
        changes = name == HELPER or not getattr(
            self.shader.operations.intrinsics.get(f"load_{name}"), "can_reorder", True
        )
        value = terms.function((SYSTEM, name, channel), bits, *[self.state[COUNT]] * changes)
        if extent:
            self.bounds[value] = extent
        return value

    def _descriptor(self, instr: IntrinsicCall) -> Vector | None:
        if instr.bits != 32 or instr.components not in (2, 3):
            return None
        zero, desc_set = self.places.zero, instr.number("desc_set")
        element = self.places.resized(self.sources(instr)[0][0], 32) * (1 << ELEMENT_SHIFT) + instr.number("binding")
        return (zero + desc_set, element, zero) if instr.components == 3 else (element + (desc_set << SET_SHIFT), zero)

    def _reindexed(self, instr: IntrinsicCall) -> Vector | None:
        (*index, offset), (delta,) = self.sources(instr)
        if instr.bits != 32 or instr.components not in (2, 3):
            return None
        return (*index[:-1], index[-1] + self.places.resized(delta, 32) * (1 << ELEMENT_SHIFT), offset)

    def _parameter(self, instr: IntrinsicCall) -> Vector | None:
        position = instr.number("param_idx")
        return self.arguments[position] if position < len(self.arguments) else None

    def _texture(self, instr: Tex) -> Vector:
        sources = sorted(zip(instr.kinds, self.sources(instr)), key=lambda item: item[0])
        settings = [item for item in instr.attributes if "non-uniform" not in item]
        name = (instr.opcode, instr.result_type, *settings, *[(kind, len(source)) for kind, source in sources])
        operands = [term for _, source in sources for term in source]
        outcome = self._outcome(instr, name, operands, NO_MEMORY, NO_MEMORY, is_effect=not instr.can_eliminate)
        return self._result(instr, outcome)

    # What has no meaning here

    def opaque(self, instr: Instr) -> Vector:
        name: Hashable = instr.opcode
        reads = writes = NO_MEMORY if instr.can_eliminate else ANY_MEMORY
        if isinstance(instr, IntrinsicCall):
            name = (instr.opcode, *[item for item in sorted(instr.indices.items()) if item[0] not in HINTS])
            reads, writes = instr.op.reads, instr.op.writes
            target = self.pointed_at(instr.deref) if instr.deref else None
            name = (name, is_coherent(instr) or bool(target and target.space in self.places.coherent))
            if is_barrier(instr):
                reads = writes = instr.words("memory_modes") | (_WORKGROUP_MODES if synchronizes(instr) else NO_MEMORY)
        elif isinstance(instr, Call):
            name = (instr.opcode, instr.callee and instr.callee.name)
        operands: list[Term] = []
        changed: list[Space] = []
        for position, (use, source) in enumerate(zip(instr.sources, self.sources(instr))):
            place = self.pointed_at(use.value) if isinstance(use.value, Deref) or source[0].kind == "function" else None
            if place is None or place.space.mode in _RESOURCE_MODES:
                self._refuse_pointers(source)
                operands += source
                continue
            operands += (self.memory(place.space), place.region, place.offset)
            name = (name, place.shape and place.shape.type.plain_name, None if place.space.is_private else place.space)
            changed += [place.space] * (position in writes or ANY_MODE in writes)
        # One that writes only this invocation's own variables, as a ray query does, is seen through those.
        is_inward = 0 < len(changed) == len(writes) and not modes_of(writes) and all(s.is_private for s in changed)
        name = (name, *[len(use.channels) for use in instr.sources])
        outcome = self._outcome(instr, name, operands, reads, writes, is_effect=not (instr.can_eliminate or is_inward))
        for position, space in enumerate(changed):
            self.stores.add((space, False))
            self.state[space] = outcome(("memory", position), MEMORY)
        return self._result(instr, outcome)

    def _refuse_pointers(self, source: Vector) -> None:
        """What an operation does through a pointer that was chosen by a branch cannot be followed."""
        if source[0].kind in ("choice", "select", "variable") and self._pointers:
            leaves = reachable(source, lambda term: term.kind not in ("choice", "select"))
            if any((place := self._pointers.get((leaf,))) and place.space.is_private for leaf in leaves):
                raise Unsupported("a pointer is chosen as the shader runs")

    def _outcome(
        self, instr: Instr, name: Hashable, operands: list[Term], reads: Memory, writes: Memory, *, is_effect: bool
    ) -> Outcome:
        terms = self.terms
        if is_effect:
            self.happen(name, (*operands, *self.rounds * instr.is_convergent), reads, writes)
            count = self.state[COUNT]
            return lambda part, bits: terms.function(("result", part), bits, count)
        if not instr.can_reorder:
            modes = modes_of(reads)
            spaces = sorted((key for key in self.state if is_seen(key, modes)), key=str)
            name, operands = (name, *spaces), [*operands, *map(self.memory, spaces), self.state[COUNT], *self.rounds]
        if instr.is_convergent:  # it matters which invocations come here together
            arguments = (*operands, self.guard, self.state[COUNT], *self.rounds)
            return lambda part, bits: terms.make("sealed", bits, arguments, (name, part))
        return lambda part, bits: terms.function((name, part), bits, *operands)

    def _result(self, instr: Instr, outcome: Outcome) -> Vector:
        channels = range(instr.components)
        if isinstance(instr, IntrinsicCall) and instr.op.result and instr.op.result.type == "bool":
            return tuple([self.terms.widened(outcome(at, 1), instr.bits) for at in channels])
        return tuple([outcome(at, instr.bits) for at in channels])

    def happen(self, name: Hashable, operands: Vector, reads: Memory, writes: Memory) -> None:
        state, changed = self.state, modes_of(writes)
        self.events.append(Event(name, self.guard, (state[COUNT], *operands), dict(state), modes_of(reads) | changed))
        state[COUNT] += 1
        for key in [key for key in state if is_seen(key, changed)]:
            del state[key]
        for mode in [key for key in state if isinstance(key, str) and key != COUNT] if ANY_MODE in changed else ():
            del state[mode]
        state.update((mode, state[COUNT]) for mode in changed)


_RESOURCE_MODES = HEAP_MODES | {Mode.IMAGE, Mode.UNIFORM}
_BY_WORKGROUP_SIZE = ("workgroup_size", "local_invocation_id")


def _follows(user: object, pointer: Deref) -> bool:
    """Whether a user only goes where the pointer leads, and does not treat it as a number."""
    if isinstance(user, IntrinsicCall) and user.op.access_shape:
        return user.moved is not pointer
    return isinstance(user, Deref)


def _same_shape(self: Instructions, instr: IntrinsicCall) -> Vector | None:
    return self.sources(instr)[0] if instr.sources[0].value.shape == instr.shape else None


# None from one of these leaves the intrinsic opaque.
_INTRINSICS: dict[str, Callable[[Instructions, IntrinsicCall], Vector | None]] = {
    "vulkan_resource_index": Instructions._descriptor,
    "vulkan_resource_reindex": Instructions._reindexed,
    "load_vulkan_descriptor": _same_shape,
    "deref_texture_src": _same_shape,
    "load_const_buf_base_addr_lvp": lambda self, instr: (
        self.places.resized(self.sources(instr)[0][0], 64) * (1 << TABLE_SHIFT),
    ),
    "load_param": Instructions._parameter,
    "decl_reg": lambda self, instr: (self.terms.undefined(instr.bits),),
    "is_helper_invocation": lambda self, instr: (self.terms.widened(self.system_value(HELPER, 0, 1), instr.bits),),
    "nop": lambda self, instr: (),
}

"""Which memory a deref or a lowered access reaches, and where in it, as terms."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from nirkit.core.ir.initializers import constant_patterns, element_constant
from nirkit.core.ir.instructions import Deref
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.types import Type
from nirkit.core.ir.variable import NULL, Constant, Variable
from nirkit.core.numbers import as_signed
from nirkit.core.ops.intrinsic import PREAMBLE, SCRATCH, STACK
from nirkit.core.ops.machine_math import mask
from nirkit.core.values.words import TEMPORARY_MODES, Mode, Stage
from nirkit.semantics.interface.accesses import is_coherent_variable
from nirkit.semantics.interface.descriptors import ELEMENT_SHIFT, SET_SHIFT, binding_name, buffer_of, element_name
from nirkit.semantics.interface.layout import Measure, Packing, Shape
from nirkit.semantics.interface.places import BUFFER_MODES, GLOBAL, Interface, Lowered, in_mode, resource_name
from nirkit.semantics.interface.system_values import name_of_variable
from nirkit.semantics.symbolic.arithmetic import Vector, alu
from nirkit.semantics.symbolic.memories import ZEROS, Address, Layer, Space
from nirkit.semantics.symbolic.terms import MEMORY, Term, Terms, Unsupported

BUFFERS = Space("buffers", Mode.SSBO, is_concurrent=True, regions_overlap=True)
UNIFORM_BUFFERS = Space("uniform buffers", Mode.UBO)
_SHARED_BLOCKS = Space("shared blocks", Mode.SHARED, is_concurrent=True, regions_overlap=True)
HEAP_MODES = frozenset({Mode.RESOURCE_HEAP, Mode.SAMPLER_HEAP})
_MOST_CELLS = 4096  # of an initializer or a copy


class UnknownBuffer(Unsupported):
    """Buffers were kept apart as `restrict`, and then one turned up that may be any of them."""


class Part(NamedTuple):
    """One part of an offset: a measure, how many times, and below what bound that count is."""

    measure: Measure
    times: Term
    length: int = 0


class Place(NamedTuple):
    space: Space
    region: Term
    offset: Term
    memory: str = ""  # its name in a case, without any element
    form: str = ""  # how a buffer was picked: by "variable", "binding", "number" or "table"
    shape: Shape | None = None  # none for a lowered access
    parts: tuple[Part, ...] = ()
    picks: int = 0  # if the next index picks a region, how far apart two regions are

    @property
    def address(self) -> Address:
        return Address(self.region, self.offset)

    def moved(self, distance: int) -> Place:
        return self._replace(offset=self.offset + distance) if distance else self


def memory_name(space: Space, region: int, bits: int) -> str:
    """What a case calls a region of a memory. `bits` is the size of the number that picks it."""
    if space.mode not in BUFFER_MODES:
        return element_name(str(space.name), region)
    return GLOBAL if bits == 64 and not region else in_mode(buffer_of((region,), bits), space.mode)


class Places:
    def __init__(self, terms: Terms, shader: Shader, interface: Interface, restricted: frozenset[int]) -> None:
        self.terms, self.shader, self.interface, self.restricted = terms, shader, interface, restricted
        self.zero, self._one = terms.constant(0, 32), terms.constant(1, 32)
        self.initial: dict[Space, Term] = {}  # of the variables that have an initializer
        self.coherent: set[Space] = set()  # of the variables that say so, however they are reached
        self._variables: dict[Variable, Place] = {}
        self._restricted_spaces: set[Space] = set()
        self._has_unknown_buffer = False
        self._roots: dict[tuple[Space, Term], str] = {}
        self._overlaid: set[Space] = set()

    def check(self, written: set[Space]) -> None:
        """Raises `Unsupported` if places that were taken to lie apart may not."""
        if self._has_unknown_buffer and self._restricted_spaces:
            raise UnknownBuffer("a buffer that is picked in an unknown way may be any other")
        if BUFFERS in self._overlaid & written:
            raise Unsupported("a buffer is seen as two types whose layouts are not known")

    def of_variable(self, variable: Variable) -> Place:
        if variable not in self._variables:
            self._variables[variable] = self._laid_out(variable) or self._on_its_own(variable)
        return self._variables[variable]

    def _laid_out(self, variable: Variable) -> Place | None:
        root = self.interface.root_of(variable, self.shader)
        if root is None:
            return None
        offset, parts = self.terms.constant(root.offset.size, 32), (Part(root.offset, self._one),)
        if variable.mode not in BUFFER_MODES:
            space = self._space(root.memory, variable.mode)
            return Place(space, self.zero, offset, root.memory, "", root.shape, parts, int(root.arrayed))
        handle = self.terms.constant(((variable.descriptor_set or 0) << SET_SHIFT) + (variable.binding or 0), 32)
        place = self.buffer((handle,), variable.mode)._replace(offset=offset, form="variable", parts=parts)
        return self._rooted(place._replace(picks=root.arrayed << ELEMENT_SHIFT), root.shape)

    def _on_its_own(self, variable: Variable) -> Place:
        mode, type, region = variable.mode, variable.type, self.zero
        if mode in TEMPORARY_MODES:
            space = Space(variable, mode, is_private=True)
        elif mode == Mode.SYSTEM:
            space = Space(self.interface.resolve(name_of_variable(variable))[0], mode)
        elif mode == Mode.SHARED and self.shader.fields.get("shared_memory_explicit_layout"):
            space, region = _SHARED_BLOCKS, self.terms.function(resource_name(variable, self.shader), 32)
        else:
            name, _ = self.interface.resolve(resource_name(variable, self.shader))
            space = self._space(f"variable {name}", mode)
        if is_coherent_variable(variable):
            self.coherent.add(space)
        is_compact = type.kind == "array" and type.innermost.kind == "scalar"
        packing: Packing = "bytes" if mode == Mode.SHARED else "apart"  # as shared memory is most often lowered
        if mode == Mode.SYSTEM:
            packing = "compact" if is_compact else "slots"
        shape = Shape({}, "", type, packing)
        place = Place(space, region, self.zero, shape=shape)
        if variable.initial is not None:
            self.initial[space] = self._initializer(variable, place)
        return place

    def _initializer(self, variable: Variable, place: Place) -> Term:
        initial = variable.initial
        if initial is None or isinstance(initial, Variable):
            raise Unsupported("a variable starts as a pointer")
        if initial == NULL:
            return self.terms.function(ZEROS, MEMORY)
        try:
            cells = {(at.offset.detail, value.bits): value for at, value in self.constants(place, initial)}
        except Unsupported:
            return self.terms.function(("initializer", repr(initial), variable.type.plain_name), MEMORY)
        return Layer(self.terms.undefined(MEMORY), place.region, self.zero, cells).term()

    def constants(self, place: Place, constant: Constant | str) -> Iterator[tuple[Place, Term]]:
        """Each scalar of an initializer."""
        assert place.shape
        type = place.shape.type
        if type.is_value and not place.picks and (patterns := constant_patterns(constant, type)):
            for channel, pattern in enumerate(patterns):
                yield place.moved(channel * place.shape.spacing), self.terms.constant(pattern, type.bits)
        elif type.is_value or place.picks:
            raise Unsupported("the dump does not show all of an initializer")
        else:
            for index, inner in enumerate(self.inside(place)):
                yield from self.constants(inner, element_constant(constant, type, index))

    def inside(self, place: Place) -> list[Place]:
        """The elements or members."""
        assert place.shape
        type = place.shape.type
        if type.element and 0 < type.length <= _MOST_CELLS and not place.picks:
            return [self.element(place, self.terms.constant(at, 32), type.element) for at in range(type.length)]
        if not type.members or place.picks:
            raise Unsupported(f"the dump does not show all that a {type} holds")
        return [self.member(place, member.name, member.type) for member in type.members]

    def member(self, place: Place, name: str, type: Type) -> Place:
        assert place.shape
        return self._stepped(place, *place.shape.member(name, type), self._one, 0)

    def element(self, place: Place, index: Term, type: Type) -> Place:
        assert place.shape
        if place.picks:
            return place._replace(region=place.region + self.resized(index, 32) * place.picks, picks=0)
        return self._stepped(place, *place.shape.element(type), index, place.shape.type.length)

    def neighbour(self, place: Place, index: Term) -> Place:
        assert place.shape
        if place.shape.packing == "apart" and place.shape.path.endswith(")"):
            raise Unsupported("it steps through a variable as another type")
        return self._stepped(place, place.shape, place.shape.stride, index, 0)

    def _stepped(self, place: Place, shape: Shape, measure: Measure, times: Term, length: int) -> Place:
        times = self.resized(times, place.offset.bits, "i")
        if times.kind == "constant":
            offset = place.offset + times.detail * measure.size
        else:
            offset = self.terms.linear(times.bits, ((place.offset, 1), (times, measure.size)))
        parts = place.parts if place.space.is_private else (*place.parts, Part(measure, times, length))
        return Place(place.space, place.region, offset, place.memory, place.form, shape, parts)

    def resized(self, term: Term, bits: int, sign: str = "u") -> Term:
        if term.bits == bits:
            return term
        if term.kind == "constant":
            return self.terms.constant(as_signed(term.detail, term.bits) if sign == "i" else term.detail, bits)
        return alu(self.terms, self.shader.operations.alu[f"{sign}2{sign}{bits}"], term.bits, [(term,)], 1)[0]

    def recast(self, place: Place, instr: Deref) -> Place:
        assert place.shape
        shape = place.shape
        old, new = shape.type, instr.type
        if old.plain_name != new.plain_name and not (old.is_value and new.is_value) and new.kind != "opaque":
            if place.space.mode in HEAP_MODES:  # how two views of a heap overlap is not known
                view = self.terms.function(("view", new, instr.cast[0]), 32, place.region, place.offset)
                place = place._replace(region=view, offset=self.zero)
            elif not place.space.is_concurrent or place.space.mode == Mode.SHARED:
                raise Unsupported("a variable is cast to another type")
            else:
                self._overlaid.add(place.space)
        return place if place.picks else place._replace(shape=shape.cast(new, instr.cast[0]))

    def cast(self, pointer: Vector, instr: Deref) -> Place:
        """What a descriptor or an address points at."""
        mode = instr.modes[0] if len(instr.modes) == 1 else ""
        if mode in (*BUFFER_MODES, Mode.GLOBAL, Mode.CONSTANT) and (instr.bits, len(pointer)) == (64, 1):
            place = self.at_address(pointer[0])
            self._has_unknown_buffer |= mode == Mode.SSBO and pointer[0].kind != "load"
        elif mode in BUFFER_MODES and instr.bits == 32 and len(pointer) in (2, 3):
            place = self.buffer(pointer[:-1], mode)._replace(offset=pointer[-1])
        else:
            raise Unsupported("a pointer comes from neither a variable nor a descriptor")
        return self._rooted(place, self.interface.shape_at(place.memory, instr.type, instr.cast[0]))

    def _rooted(self, place: Place, shape: Shape) -> Place:
        is_unknown = shape.type.innermost.kind == "struct" and not shape.type.innermost.members
        key = (place.space, place.offset if place.memory == GLOBAL else place.region)
        if is_unknown and self._roots.setdefault(key, shape.root_type) != shape.root_type:
            self._overlaid.add(place.space)
        return place._replace(shape=shape)

    def at_address(self, address: Term) -> Place:
        return Place(BUFFERS, self.terms.constant(0, 64), address, GLOBAL)

    def buffer(self, index: Vector, mode: str) -> Place:
        handle = index[0] * (1 << SET_SHIFT) + index[1] if len(index) > 1 else index[0]
        _, constant = self.terms.split(handle)
        binding, space = constant & mask(ELEMENT_SHIFT), UNIFORM_BUFFERS if mode == Mode.UBO else BUFFERS
        if handle.bits != 32 or any(factor & mask(ELEMENT_SHIFT) for _, factor in self.terms.parts(handle)):
            self._has_unknown_buffer |= space is BUFFERS
            name = buffer_of((constant,), handle.bits) if handle.kind == "constant" else "a computed descriptor"
            return Place(space, handle, self.zero, in_mode(name, mode), "table" if handle.bits == 64 else "number")
        if space is BUFFERS and binding & mask(SET_SHIFT) in self.restricted:
            space = Space(binding, Mode.SSBO, is_concurrent=True)
            self._restricted_spaces.add(space)
        form = "binding" if len(index) > 1 else "number"
        return Place(space, handle, self.zero, in_mode(binding_name(binding), mode), form)

    def of_access(self, access: Lowered, values: dict[object, Vector]) -> Place:
        offset = values[access.offset][0] if access.offset else self.zero
        distance = self.resized(offset, 64 if access.address else 32) * access.scale + access.start
        if access.address:
            words = [self.resized(word, 64) * (1 << 32 * at) for at, word in enumerate(values[access.address])]
            return self.at_address(sum(words, distance))
        if access.resource:
            return self.buffer(values[access.resource], access.mode)._replace(offset=distance)
        region = self.resized(values[access.vertex][0], 32) if access.vertex else self.zero
        return Place(self._space(access.memory, access.mode), region, distance, access.memory)

    def _space(self, name: str, mode: str) -> Space:
        cooperates = mode == Mode.SHADER_OUT and self.shader.stage in (Stage.TESS_CTRL, Stage.MESH)
        is_concurrent = cooperates or mode in (Mode.SHARED, Mode.TASK_PAYLOAD)
        return Space(name, mode, mode in (SCRATCH, STACK, PREAMBLE), is_concurrent)

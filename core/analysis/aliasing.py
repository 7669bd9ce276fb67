"""Which memory an instruction touches, and whether two places can be the same."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr, Use
from nirkit.core.ir.instructions import Alu, Call, Deref
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.tex import Tex
from nirkit.core.ir.variable import Variable
from nirkit.core.ops.intrinsic import ANY_MODE, COVERAGE, Memory
from nirkit.core.values.words import Access, Mode

# Modes that can name the same bytes share a space. Any other mode is a space of its own.
_SPACES = {
    **dict.fromkeys(("ssbo", "global", "image"), "device"),
    **dict.fromkeys(("function_temp", "shader_temp", "scratch"), "private"),
    **dict.fromkeys(("pixel_local", "pixel_local_in", "pixel_local_out"), "pixel_local"),
    COVERAGE: "system",  # a demotion changes gl_HelperInvocation
    "generic": ANY_MODE,
}
_FIRST_SOURCE = frozenset({0})
_ORDERED = frozenset({Access.VOLATILE, Access.COHERENT, Access.ATOMIC})


class Bytes(NamedTuple):
    """`size` bytes, `start` bytes on from the address in `base`: one component of a value, or nothing."""

    base: tuple[Instr, int] | None
    start: int
    size: int


# A member, a constant index, a computed index, a wildcard (None) or a run of bytes.
Step: TypeAlias = "str | int | Instr | Bytes | None"


class Place(NamedTuple):
    """Some memory. Equal places that have a `root` are the very same memory."""

    spaces: tuple[Hashable, ...]
    owner: Hashable = None  # places with different owners are apart; one with none may lie in any
    root: Hashable = None  # the variable, pointer or buffer that `steps` start from; none for a whole space
    steps: tuple[Step, ...] = ()

    @property
    def is_confined(self) -> bool:
        """Whether this is in a local that only its own derefs can reach. Such a local is a space of its own."""
        return isinstance(self.spaces[0], Variable)

    def overlaps(self, other: Place) -> bool:
        """False only if the two can have no byte in common."""
        if self.root is not None and self.root == other.root:
            return not any(map(_apart, self.steps, other.steps))
        if self.is_confined or other.is_confined:
            return False
        if ANY_MODE in self.spaces or ANY_MODE in other.spaces:
            return True
        if self.owner is not None and other.owner is not None and self.owner != other.owner:
            return False
        return any(space in other.spaces for space in self.spaces)


EVERYWHERE = Place((ANY_MODE,))


def _apart(first: Step, second: Step) -> bool:
    if isinstance(first, Bytes) and isinstance(second, Bytes):
        distance = (second.start - first.start) % 2**32  # offsets wrap around
        return first.base == second.base and first.size <= distance <= 2**32 - second.size
    return isinstance(first, str | int) and isinstance(second, str | int) and first != second


def derefs_under(root: Deref) -> list[Deref]:
    """A deref and all that pick a member or an element from it, parents first."""
    found = [root]
    for deref in found:
        found += [use.user for use in deref.uses if isinstance(use.user, Deref) and _refines(use)]
    return found


def _refines(use: Use) -> bool:
    user = use.user
    return isinstance(user, Deref) and user.kind in ("struct", "array", "wildcard") and user.sources[0] is use


def _only_aligns(deref: Deref) -> bool:
    """Whether this is a cast of a scalar or vector to what it is already."""
    parent = deref.parent if deref.kind == "cast" and deref.type.is_value else None
    return parent is not None and (parent.type, parent.modes) == (deref.type, deref.modes)


def escapes(use: Use) -> bool:
    """Whether this use of a deref lets its address go where it cannot be followed."""
    user = use.user
    if not isinstance(user, IntrinsicCall):
        return not _refines(use)
    position, shape = user.sources.index(use), user.op.access_shape
    if shape and shape.addressing == "bytes":  # which says nothing of the parts that it covers
        return True
    return position not in user.op.reads and position not in user.op.writes


def derefs_by_variable(function: Function) -> dict[Variable, list[Deref]]:
    """The derefs into each variable that a function names, parents first."""
    found: dict[Variable, list[Deref]] = {}
    for deref in function.instructions_of(Deref):
        if deref.variable:
            found.setdefault(deref.variable, []).extend(derefs_under(deref))
    return found


def confined_variables(function: Function) -> dict[Variable, list[Deref]]:
    """As `derefs_by_variable`, without the variables whose address this function or an initializer gives away."""
    pointed_at = pointer_targets([*function.locals, *function.shader.variables])
    return {
        variable: derefs
        for variable, derefs in function.analysis(derefs_by_variable).items()
        if variable not in pointed_at and not any(escapes(use) for deref in derefs for use in deref.uses)
    }


def pointer_targets(variables: Iterable[Variable]) -> set[Variable]:
    return {variable.initial for variable in variables if isinstance(variable.initial, Variable)}


def is_ordered(instr: IntrinsicCall) -> bool:
    """Whether an access must happen just as it is written: it is volatile, coherent or atomic, or may be."""
    indices = instr.typed_indices
    for name in ("access", "dst_access", "src_access"):
        if (words := indices.get(name)) and _orders(words):
            return True
    for use in instr.sources:
        if type(use.value) is Deref and _is_ordered_memory(use.value):
            return True
    return bool(indices.unreadable)


def _orders(qualifiers: frozenset[Access]) -> bool:
    return any(word in _ORDERED or not word.known for word in qualifiers)


def _is_ordered_memory(deref: Deref) -> bool:
    while deref.kind != "cast" and (parent := deref.parent):
        if parent.type.members and (member := parent.type.member(deref.member)) and _orders(member.access):
            return True
        deref = parent
    return deref.variable is not None and not _ORDERED.isdisjoint(deref.variable.access)


class Aliasing:
    """The places that a function's instructions read and write."""

    def __init__(self, function: Function) -> None:
        self._confined = function.analysis(confined_variables).keys() & function.locals
        self._places: dict[Instr, Place] = {}
        # A dump gives a buffer's binding but not its set, so every buffer with that number must be restrict.
        self._restrict: dict[int | None, bool] = {}
        for variable in function.shader.variables:
            if variable.mode == Mode.SSBO:
                is_restrict = Access.RESTRICT in variable.access
                self._restrict[variable.binding] = self._restrict.get(variable.binding, True) and is_restrict

    def pointee(self, pointer: Instr) -> Place:
        """What a deref points at."""
        chain = []
        while pointer not in self._places:
            if (
                isinstance(pointer, Deref)
                and pointer.sources
                and (_refines(pointer.sources[0]) or _only_aligns(pointer))
            ):
                chain.append(pointer)
                pointer = pointer.sources[0].value
            else:
                self._places[pointer] = self._root(pointer)
        place = self._places[pointer]
        for deref in reversed(chain):
            if _picks_buffer(deref):
                place = Place(place.spaces, None, (place.root, deref.step))
            elif deref.kind != "cast":
                place = Place(place.spaces, place.owner, place.root, (*place.steps, deref.step))
            self._places[deref] = place
        return place

    def target(self, instr: Instr) -> Place | None:
        """The exact place of a plain load or store, unless it is volatile, coherent or atomic."""
        shape = instr.access_shape
        if shape is None or shape.kind not in ("load", "store") or not isinstance(instr, IntrinsicCall):
            return None
        if is_ordered(instr):
            return None
        return self.pointee(instr.sources[0].value) if shape.addressing == "deref" else self._bytes(instr)

    def effects(self, instr: Instr) -> tuple[list[Place], list[Place]]:
        """All that an instruction may read, and all that it may write."""
        if not isinstance(instr, IntrinsicCall):
            opaque = isinstance(instr, Call) or (isinstance(instr, Alu | Tex) and not instr.op.known)
            return ([EVERYWHERE], [EVERYWHERE]) if opaque else ([], [])
        reads, writes = self._resolve(instr, instr.op.reads), self._resolve(instr, instr.op.writes)
        if (reads or writes) and is_ordered(instr):
            reads = writes = as_signal([*reads, *writes])
        return reads, writes

    def _effects_at(self, instr: Instr, target: Place | None) -> tuple[list[Place], list[Place]]:
        """As `effects`, and quicker for the usual instruction, which touches only its `target`."""
        if target and isinstance(instr, IntrinsicCall):
            if instr.op.reads == _FIRST_SOURCE and not instr.op.writes:
                return [target], []
            if instr.op.writes == _FIRST_SOURCE and not instr.op.reads:
                return [], [target]
        return self.effects(instr)

    def _resolve(self, instr: IntrinsicCall, memory: Memory) -> list[Place]:
        if memory and (place := self._bytes(instr)):
            return [place]
        places = []
        for item in memory:
            if isinstance(item, str):
                places.append(Place(_spaces((item,))))
            elif item >= len(instr.sources):
                places.append(EVERYWHERE)
            else:
                place = self.pointee(instr.sources[item].value)
                # Block operations run on past the element that they are given.
                exact = instr.op.access_shape is not None and instr.op.access_shape.addressing == "deref"
                places.append(place if exact else place._replace(steps=()))
        return places

    def _root(self, pointer: Instr) -> Place:
        if not isinstance(pointer, Deref):
            return Place((ANY_MODE,), None, pointer)
        if variable := pointer.variable:
            if variable in self._confined:
                return Place((variable,), variable, variable)
            return Place(_spaces(pointer.modes), variable if _stands_alone(variable) else None, variable)
        # A function calls every pointer parameter function_temp, whatever it is given.
        spaces = (ANY_MODE,) if "function_temp" in pointer.modes else _spaces(pointer.modes)
        return Place(spaces, self._restrict_binding(pointer.sources[0].value), pointer.value_key())

    def _bytes(self, instr: IntrinsicCall) -> Place | None:
        """The place of a load or store that changing memory takes at one offset or address, in at most one buffer."""
        shape, moved = instr.access_shape, instr.moved
        if shape is None or shape.addressing != "bytes" or shape.kind not in ("load", "store") or instr.op.can_reorder:
            return None
        place = {source.role: use.value for source, use in zip(instr.op.sources, instr.sources)}
        place.pop("value", None)
        buffer = place.pop("resource", None)
        if list(place) not in (["offset"], ["address"]) or moved.bits < 8 or instr.number("offset_shift"):
            return None
        (offset,) = place.values()
        if offset.components != 1:
            return None
        base, start = _split_offset(offset)
        run = Bytes(base, start + instr.number("base"), moved.components * moved.bits // 8)
        owner = self._restrict_binding(buffer) if buffer else None
        return Place(_spaces((shape.mode,)), owner, (shape.mode, buffer and (buffer.constant or buffer)), (run,))

    def _restrict_binding(self, buffer: Instr) -> Hashable:
        """The set and binding that a descriptor comes from, if no other reaches that buffer."""
        if buffer.is_move and len(buffer.sources) == 1:
            buffer = buffer.sources[0].value
        while isinstance(buffer, IntrinsicCall) and buffer.op.descriptor and buffer.sources:
            if (binding := buffer.typed_indices.get("binding")) is not None:
                return (buffer.number("desc_set"), binding) if self._restrict.get(binding) else None
            buffer = buffer.sources[0].value
        return None


def as_signal(places: Iterable[Place]) -> list[Place]:
    """The places, widened to their whole memory spaces, for an access that may synchronize with other invocations."""
    return [place if place.is_confined else Place(place.spaces) for place in places]


def _picks_buffer(deref: Deref) -> bool:
    """Whether this is an element of an array of storage blocks, two of which may be bound to one buffer."""
    if deref.kind != "array" or Mode.SSBO not in deref.modes or deref.type.innermost.kind != "struct":
        return False
    root, *steps = deref.path()
    is_shared = root.variable is not None and Access.RESTRICT not in root.variable.access
    return is_shared and all(step.kind == "array" for step in steps)


@lru_cache(maxsize=256)
def _spaces(modes: tuple[str, ...]) -> tuple[Hashable, ...]:
    return tuple(dict.fromkeys(_SPACES.get(mode, mode) for mode in modes)) or (ANY_MODE,)


def _stands_alone(variable: Variable) -> bool:
    """Whether no other variable can share its memory, as buffers and explicitly laid out shared blocks can."""
    if _SPACES.get(variable.mode) in ("device", "pixel_local"):
        return False
    return variable.mode != Mode.SHARED or variable.type.innermost.kind != "struct"


def _split_offset(offset: Instr) -> tuple[tuple[Instr, int] | None, int]:
    """An offset as a variable part and a constant."""
    if constant := offset.constant:
        return None, constant[0]
    if offset.opcode == "iadd" and offset.bits >= 32:
        for fixed, varying in (offset.sources, offset.sources[::-1]):
            if constant := fixed.constant:
                return (varying.value, varying.channels[0]), constant[0]
    if offset.is_move:
        return (offset.sources[0].value, offset.sources[0].channels[0]), 0
    return (offset, 0), 0

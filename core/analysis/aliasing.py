"""Which memory an instruction touches, and whether two places can be the same."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import NamedTuple, TypeAlias

from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr, Use
from nirkit.core.ir.instructions import Alu, Call, Deref
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.variable import Variable
from nirkit.core.ops.intrinsic import ANY_MODE, Memory

# Modes that can name the same bytes share a space. Any other mode is a space of its own.
_SPACES = {
    **dict.fromkeys(("ssbo", "global", "image"), "device"),
    **dict.fromkeys(("function_temp", "shader_temp", "scratch"), "private"),
    **dict.fromkeys(("pixel_local", "pixel_local_in", "pixel_local_out"), "pixel_local"),
    "generic": ANY_MODE,
}
_BYTE_ADDRESSED = {
    f"{verb}_{mode}": mode
    for verb in ("load", "store")
    for mode in ("ssbo", "shared", "global", "scratch", "task_payload")
}
PLAIN_ACCESSES = frozenset({"load_deref", "store_deref", *_BYTE_ADDRESSED})
_ORDERED = frozenset({"volatile", "coherent", "atomic"})
_ORDERED_BITS = 0b101  # coherent and volatile, where the qualifiers are printed as a number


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


def step_of(deref: Deref) -> Step:
    if deref.kind == "struct":
        return deref.member
    constant = deref.constant_index
    return deref.index if constant is None else constant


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


def leaks(use: Use) -> bool:
    """Whether this use of a deref lets its address go where it cannot be followed."""
    user = use.user
    if not isinstance(user, IntrinsicCall):
        return not _refines(use)
    position = user.sources.index(use)
    return user.opcode == "memcpy_deref" or (position not in user.op.reads and position not in user.op.writes)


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
        if variable not in pointed_at and not any(leaks(use) for deref in derefs for use in deref.uses)
    }


def pointer_targets(variables: Iterable[Variable]) -> set[Variable]:
    return {variable.initializer for variable in variables if isinstance(variable.initializer, Variable)}


def is_ordered(instr: IntrinsicCall) -> bool:
    """Whether an access is volatile, coherent or atomic, and so must happen just as it is written."""
    for index in ("access", "dst_access", "src_access"):
        if instr.number(index) & _ORDERED_BITS or not _ORDERED.isdisjoint(instr.words(index)):
            return True
    variables = (use.value.root_variable for use in instr.sources if isinstance(use.value, Deref))
    return any(variable and not _ORDERED.isdisjoint(variable.qualifiers) for variable in variables)


class Aliasing:
    """The places that a function's instructions read and write."""

    def __init__(self, function: Function) -> None:
        self._confined = function.analysis(confined_variables).keys() & function.locals
        self._places: dict[Instr, Place] = {}
        # A dump gives a buffer's binding but not its set, so every buffer with that number must be restrict.
        self._restrict: dict[str, bool] = {}
        for variable in function.shader.variables:
            if variable.mode == "ssbo" and variable.location:
                binding = variable.location.rpartition(" ")[2]
                self._restrict[binding] = self._restrict.get(binding, True) and "restrict" in variable.qualifiers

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
            if deref.kind != "cast":
                place = Place(*place[:3], (*place.steps, step_of(deref)))
            self._places[deref] = place
        return place

    def target(self, instr: Instr) -> Place | None:
        """The exact place of a plain load or store, unless it is volatile, coherent or atomic."""
        if instr.opcode not in PLAIN_ACCESSES or not isinstance(instr, IntrinsicCall) or is_ordered(instr):
            return None
        return self._bytes(instr) if instr.opcode in _BYTE_ADDRESSED else self.pointee(instr.sources[0].value)

    def effects(self, instr: Instr) -> tuple[list[Place], list[Place]]:
        """All that an instruction may read, and all that it may write."""
        if not isinstance(instr, IntrinsicCall):
            opaque = isinstance(instr, Call) or (isinstance(instr, Alu) and not instr.op.known)
            return ([EVERYWHERE], [EVERYWHERE]) if opaque else ([], [])
        reads, writes = self._resolve(instr, instr.op.reads), self._resolve(instr, instr.op.writes)
        if (reads or writes) and is_ordered(instr):
            # It may be how invocations signal each other, so nothing in its spaces is taken to stay as it was.
            reads = writes = [place if place.is_confined else Place(place.spaces) for place in (*reads, *writes)]
        return reads, writes

    def _resolve(self, instr: IntrinsicCall, memory: Memory) -> list[Place]:
        if memory and instr.opcode in _BYTE_ADDRESSED and (place := self._bytes(instr)):
            return [place]
        places = []
        for item in memory:
            if isinstance(item, str):
                places.append(Place(_spaces([item])))
            elif item >= len(instr.sources):
                places.append(EVERYWHERE)
            else:
                place = self.pointee(instr.sources[item].value)
                # Block operations run on past the element that they are given.
                exact = instr.opcode in ("load_deref", "store_deref", "copy_deref", "deref_atomic", "deref_atomic_swap")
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
        is_store = not instr.components
        moved = instr.sources[0].value if is_store else instr
        if moved.bits < 8 or instr.number("offset_shift") or len(instr.sources) != len(instr.op.sources):
            return None
        *buffer, offset = [use.value for use in instr.sources[is_store:]]
        base, start = _split_offset(offset)
        mode = _BYTE_ADDRESSED[instr.opcode]
        owner = self._restrict_binding(buffer[0]) if buffer else None
        run = Bytes(base, start + instr.number("base"), moved.components * moved.bits // 8)
        return Place(_spaces([mode]), owner, (mode, *[value.constant or value for value in buffer]), (run,))

    def _restrict_binding(self, buffer: Instr) -> Hashable:
        """The set and binding that a descriptor comes from, if no other reaches that buffer."""
        for opcode in ("mov", "load_vulkan_descriptor"):
            if buffer.opcode == opcode:
                buffer = buffer.sources[0].value
        if isinstance(buffer, IntrinsicCall) and buffer.opcode == "vulkan_resource_index":
            binding = buffer.number("binding")
            return (buffer.number("desc_set"), binding) if self._restrict.get(str(binding)) else None
        return None


def _spaces(modes: Iterable[str]) -> tuple[Hashable, ...]:
    return tuple(dict.fromkeys(_SPACES.get(mode, mode) for mode in modes)) or (ANY_MODE,)


def _stands_alone(variable: Variable) -> bool:
    """Whether no other variable can share its memory, as buffers and explicitly laid out shared blocks can."""
    if _SPACES.get(variable.mode) in ("device", "pixel_local"):
        return False
    innermost = variable.type
    while innermost.element:
        innermost = innermost.element
    return variable.mode != "shared" or innermost.kind != "struct"


def _split_offset(offset: Instr) -> tuple[tuple[Instr, int] | None, int]:
    """An offset as a variable part and a constant."""
    if constant := offset.constant:
        return None, constant[0]
    if offset.opcode == "iadd" and offset.bits >= 32:
        for fixed, varying in (offset.sources, offset.sources[::-1]):
            if constant := fixed.constant:
                return (varying.value, varying.channels[0]), constant[0]
    if offset.opcode == "mov":
        return (offset.sources[0].value, offset.sources[0].channels[0]), 0
    return (offset, 0), 0

"""What a deref points at. Nearly every one is followed as the shader is lowered, and leaves only an offset."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from nirkit.core.ir.initializers import constant_patterns, element_constant
from nirkit.core.ir.instructions import Deref
from nirkit.core.ir.layout import is_arrayed_io
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.types import Type, type_named
from nirkit.core.ir.variable import NULL, Constant, Variable
from nirkit.core.numbers import as_signed
from nirkit.core.values.slots import IoFlag
from nirkit.core.values.words import READ_ONLY_MODES, TEMPORARY_MODES, Mode, Precision, Stage, VariableFlag
from nirkit.semantics.kernel.digest import digest
from nirkit.semantics.kernel.ops import DerefPath, Op, Opaque, Vector
from nirkit.semantics.kernel.spaces import (
    ATTRIBUTES,
    BY_ADDRESS,
    GROUP_OUTPUTS,
    INPUTS,
    OUTPUTS,
    SHARED,
    SLOT_BYTES,
    SPACES,
    Cells,
    Space,
    binding_number,
    region_name,
)
from nirkit.semantics.lowering.builder import KernelBuilder, Place
from nirkit.semantics.lowering.interface import Interface, plain_name, resource_name
from nirkit.semantics.lowering.layout import Measure, Packing, Shape, made_up_offset, slot_offset

BUFFER_MODES = frozenset({Mode.SSBO, Mode.UBO})
SLOT_MODES = frozenset({Mode.SHADER_IN, Mode.SHADER_OUT})
PAYLOADS = frozenset({Mode.SHADER_CALL_DATA, Mode.RAY_HIT_ATTRIB})  # each ray has its own
OWN_MODES = TEMPORARY_MODES | {Mode.SHARED}  # the outside never sees how these are laid out
UNNAMED_MEMBERS = "*", type_named("uint")  # stands for the members of a struct that no deref names


class Part(NamedTuple):
    """One part of an offset: a measure, how many times, and below what bound that count is."""

    measure: Measure
    times: Op | int = 1
    length: int = 0


class Pointer(NamedTuple):
    place: Place
    shape: Shape
    path: DerefPath
    variable: Variable | None = None
    parts: tuple[Part, ...] = ()
    pick: Callable[[Op], Op] | None = None  # if the next index picks a vertex or a buffer: from that to the region
    bounds: tuple[tuple[Op, int], ...] = ()  # each index that may lie outside, with its array's length
    outer: Type | None = None  # its type, while an index has yet to pick

    @property
    def type(self) -> Type:
        return self.outer or self.shape.type

    @property
    def mode(self) -> str:
        return self.place.space.mode


class Escapes(Exception):
    """A pointer into this variable is used as a number, so the variable must share a memory with the other such."""


def slots_of(k: KernelBuilder, mode: str) -> Space:
    if mode == Mode.SHADER_IN:
        return ATTRIBUTES if k.stage == Stage.VERTEX else INPUTS
    return GROUP_OUTPUTS if k.stage in (Stage.TESS_CTRL, Stage.MESH) else OUTPUTS


def slot_root(variable: Variable) -> str:
    """The key of an input's or an output's offset, for one that has no slot yet."""
    return f"{'inputs' if variable.mode == Mode.SHADER_IN else 'outputs'} {plain_name(variable)}"


def hides_slot(variable: Variable) -> bool:
    """Mesa prints a block of inputs or outputs at slot 0, wherever its members are."""
    block = variable.type.innermost
    return bool(variable.slot and variable.slot.number == 0 and block.kind == "struct" and block.members is None)


def heap_of(mode: str) -> Space:
    return SHARED if mode == Mode.SHARED else Space("the variables that pointers reach", mode, "nobody", "undefined")


# Variables


def of_variable(k: KernelBuilder, variable: Variable, owner: object, *, escapes: bool) -> Pointer:
    """`owner` tells apart the calls of a function."""
    mode, type = variable.mode, variable.type
    if mode in SLOT_MODES:
        return _in_slots(k, variable)
    path = DerefPath((variable.name,))
    if variable.name == plain_name(variable):
        k.declare(f"the precision of '{variable.name}'", variable.precision in (Precision.MEDIUM, Precision.LOW))
    if mode in BUFFER_MODES or (mode in (Mode.PUSH_CONST, Mode.TASK_PAYLOAD) and variable.initial is None):
        return _in_block(k, variable, path)
    if mode == Mode.SHARED and k.fields.get("shared_memory_explicit_layout"):  # all blocks share their bytes
        return Pointer(Place(SHARED, k.zero, k.zero), Shape(k.interface.layouts, mode, type, "bytes"), path, variable)
    shape = Shape({}, "", type, "addresses" if escapes else "own")
    if escapes:
        start = k.const(made_up_offset(f"{owner} {variable.name}") * 16)
        return Pointer(Place(heap_of(mode), k.zero, start), shape, path, variable)
    if mode == Mode.SYSTEM:
        shape = Shape({}, "", type, "compact" if type.kind == "array" and type.innermost.kind == "scalar" else "slots")
    if _has_default(variable):
        path = path._replace(default=partial(_initial_at, variable))
    return Pointer(Place(_own_space(k, variable, shape, owner), k.zero, k.zero), shape, path, variable)


def _has_default(variable: Variable) -> bool:
    """The application may replace a uniform's initializer, unless Mesa has made the uniform of a constant array."""
    is_own = variable.name.startswith("constarray_")
    return variable.mode == Mode.UNIFORM and variable.initial is not None and not is_own


def _own_space(k: KernelBuilder, variable: Variable, shape: Shape, owner: object) -> Space:
    mode, initial = variable.mode, variable.initial
    if mode in TEMPORARY_MODES:
        space = Space(variable.name, mode, "nobody", "undefined", owner=(variable, owner))
    else:
        name, _ = k.interface.resolve(resource_name(variable, k.shader))
        if mode in READ_ONLY_MODES or mode in (Mode.IMAGE, Mode.RESOURCE_HEAP, Mode.SAMPLER_HEAP):
            space = Space(name, mode, owner=mode)
            k.declare(f"the binding of '{name}'", variable.binding)
            if variable.descriptor_set is not None:
                k.declare(f"the descriptor set of '{name}'", variable.descriptor_set)
            k.declare(f"the flags of '{name}'", frozenset(variable.flags) - {VariableFlag.RAY_QUERY})
        elif mode == Mode.SHARED:
            space = Space(name, mode, "workgroup", "undefined", owner=mode)
        else:
            space = Space(name, mode, "next stage" if mode in PAYLOADS else "device", owner=mode)
    if initial is None or isinstance(initial, Variable) or _has_default(variable):
        return space
    if initial == NULL:
        return Space(space.name, mode, space.seen_by, "zero", owner=space.owner)
    try:
        cells = dict(initial_cells(k, shape, initial))
    except LookupError:  # the same unknown contents wherever the same text stands
        name = f"the initializer {digest(repr(initial)) >> 32:x}"
        return Space(name, mode, space.seen_by, is_internal=True, owner=space.owner)
    # Shared and constant variables are compared across shaders, so their contents are part of what they are.
    owner = space.owner if space.is_private else (mode, digest(tuple(cells.items())))
    return Space(space.name, mode, space.seen_by, "undefined", owner=owner, initial=cells)


def initial_cells(k: KernelBuilder, shape: Shape, constant: Constant | str) -> Iterator[tuple[tuple[int, int], int]]:
    """The `Cells` of an initializer. Raises `LookupError` if the dump does not show them all."""
    type = shape.type
    if type.is_value:
        if (patterns := constant_patterns(constant, type)) is None:
            raise LookupError(type)
        for channel, pattern in enumerate(patterns):
            cell = (channel * shape.across.size, 32 if type.bits == 1 else type.bits)
            yield cell, pattern * 0xFFFFFFFF if type.bits == 1 else pattern
        return
    if type.element and type.length:
        inner, stride = shape.element(type.element)
        parts = [(inner, stride.size * index) for index in range(type.length)]
    else:
        members = members_of(k, type)
        if members is None:
            raise LookupError(type)
        parts = [(inner, offset.size) for inner, offset in (shape.member(*member) for member in members)]
    for index, (inner, start) in enumerate(parts):
        cells: Cells = dict(initial_cells(k, inner, element_constant(constant, type, index)))
        yield from (((start + offset & 0xFFFFFFFF, bits), pattern) for (offset, bits), pattern in cells.items())


def _initial_at(variable: Variable, steps: Sequence[str | int]) -> int | None:
    constant, type, rest = variable.initial, variable.type, list(steps)
    assert isinstance(constant, tuple | str)
    with suppress(LookupError):
        while not type.is_value:
            if not (type.element and isinstance(index := rest.pop(0), int)):
                return 0 if constant == NULL else None
            constant, type = element_constant(constant, type, index), type.element
        return (constant_patterns(constant, type) or ())[int(rest[0]) if rest else 0]
    return None


def _in_slots(k: KernelBuilder, variable: Variable) -> Pointer:
    space, type, names = slots_of(k, variable.mode), variable.type, [variable.name]
    is_arrayed = is_arrayed_io(variable, k.stage)
    if variable.slot and not ("CULL_DIST" in variable.slot.name and slot_root(variable) in k.interface.layouts):
        slot = variable.slot.resolved(k.stage, variable.mode)
        second_source = made_up_offset(str(IoFlag.DUAL_SOURCE)) if variable.blend_index else 0
        start, root = Measure(slot_offset(slot, variable.component) + second_source), f"{space.name} {slot.number}"
        if hides_slot(variable) and (offset := k.interface.layouts.get(slot_root(variable))):
            start, root = Measure(offset), f"{space.name} {offset // SLOT_BYTES}"
        assert variable.placement
        letters = "xyzw"[variable.component : variable.component + variable.placement.components]
        names.insert(bool(plain_name(variable)), f"{slot}.{letters}" if variable.component else str(slot))
    else:
        root = slot_root(variable)
        start = _named_offset(k, root)
    packing: Packing = "patch slots" if VariableFlag.PATCH in variable.flags else "slots"
    inner = type.element if is_arrayed and type.element else type
    # OpenGL marks the arrays of distances only once it has linked the stages.
    is_distances = bool(variable.slot and "_DIST" in variable.slot.name and inner.innermost.kind == "scalar")
    is_compact = variable.compact or is_distances
    shape = Shape(k.interface.layouts, root, inner, "compact" if is_compact else packing, start.size)
    path = DerefPath(tuple(names), is_made_up=bool(start.key))
    pointer = Pointer(Place(space, k.zero, k.const(start.size)), shape, path, variable, (Part(start),))
    return pointer._replace(pick=lambda vertex: vertex, outer=type) if is_arrayed else pointer


def _in_block(k: KernelBuilder, variable: Variable, path: DerefPath) -> Pointer:
    mode, type, space = variable.mode, variable.type, SPACES[variable.mode]
    region, root, pick = k.zero, space.name, None
    if mode in BUFFER_MODES:
        # A dump does not show the set, so two blocks with one binding number need not be one buffer.
        name = resource_name(variable, k.shader)
        number = binding_number(variable.descriptor_set or 0, variable.binding or 0)
        k.declare(f"the binding of '{name}'", number)
        root = region_name(space, number)
        pick = partial(descriptor, k, name, number)
        is_member = plain_name(variable) in k.interface.member_arrays
        if type.kind == "array" and type.innermost.kind == "struct" and type.element and not is_member:
            type = type.element
        else:
            region, pick = pick(k.zero), None
        path = DerefPath((variable.name, root.removeprefix("ubo "), root))
    pointer = Pointer(Place(space, region, k.zero), Shape(k.interface.layouts, root, type, "bytes"), path, variable)
    if type.kind != "struct":  # OpenGL makes a variable of each member of a nameless block
        root = f"{space.mode} {plain_name(variable)}"
        shape = Shape(k.interface.layouts, root, type, "bytes")
        pointer = _moved(k, pointer._replace(shape=shape), shape, Part(_named_offset(k, root)), ())
    return pointer._replace(pick=pick, outer=variable.type) if pick else pointer


def declared_layouts(shader: Shader, casts: Sequence[Deref]) -> Iterator[tuple[str, int]]:
    """What a shader from SPIR-V knows, for the sake of a dump that it is compared with."""
    k = KernelBuilder(shader, Interface(), [])
    for variable in shader.variables:
        if variable.type.innermost.members and variable.mode not in OWN_MODES | {Mode.UNIFORM, Mode.SYSTEM}:
            yield from of_variable(k, variable, 0, escapes=False).shape.declared_measures()
    for type in dict.fromkeys(cast.type for cast in casts if {Mode.GLOBAL, Mode.CONSTANT} & set(cast.modes)):
        yield from Shape({}, "global", type, "addresses").declared_measures()


def _named_offset(k: KernelBuilder, key: str) -> Measure:
    """One that is made up goes by the name alone, so that an output meets the next stage's input."""
    layouts = k.interface.layouts
    return Measure(layouts[key]) if key in layouts else Measure(made_up_offset(key.partition(" ")[2]), key)


def descriptor(k: KernelBuilder, name: str, number: int | None, *indices: Op) -> Op:
    """The number of a resource, which a driver may later compute in its own way."""
    return k.input(name, 0, 32, *indices, origin="descriptor", number=number)


# Steps


def member(k: KernelBuilder, pointer: Pointer, name: str, type: Type) -> Pointer:
    shape, offset = pointer.shape.member(name, type)
    return _moved(k, pointer, shape, Part(offset), (name,))


def element(k: KernelBuilder, pointer: Pointer, index: Op | int, type: Type) -> Pointer:
    length, index = pointer.type.length, _plain(index)
    if length and (isinstance(index, Op) or not 0 <= index < length):
        checked = index if isinstance(index, Op) else k.const(index)
        pointer = pointer._replace(bounds=(*pointer.bounds, (checked, length)))
    if pointer.pick:
        region = pointer.pick(k.resize(index, 32) if isinstance(index, Op) else k.const(index))
        path = pointer.path._replace(steps=(*pointer.path.steps, index))
        return pointer._replace(place=pointer.place._replace(region=region), path=path, pick=None, outer=None)
    shape, stride = pointer.shape.element(type)
    return _moved(k, pointer, shape, Part(stride, index, length), (index,))


def neighbour(k: KernelBuilder, pointer: Pointer, index: Op | int) -> Pointer:
    index = _plain(index)
    return _moved(k, pointer, pointer.shape, Part(pointer.shape.stride, index), (index,))


def _plain(index: Op | int) -> Op | int:
    return as_signed(index.detail, index.bits) if isinstance(index, Op) and index.kind == "constant" else index


def _moved(k: KernelBuilder, pointer: Pointer, shape: Shape, part: Part, steps: tuple[str | int | Op, ...]) -> Pointer:
    (space, region, offset), path, (measure, times, _) = pointer.place, pointer.path, part
    is_made_up = path.is_made_up or bool(measure.key)
    if is_made_up and not path.is_made_up and not shape.in_slots:
        offset = _viewed(k, offset, f"{pointer.shape.root_type} {pointer.variable and plain_name(pointer.variable)}")
    offset += times * measure.size if isinstance(times, int) else k.resize(times, offset.bits, "int") * measure.size
    path = DerefPath(path.names, path.steps + steps, path.start, is_made_up, path.default)
    parts = pointer.parts if shape.packing == "own" else (*pointer.parts, part)
    return Pointer(Place(space, region, offset), shape, path, pointer.variable, parts, None, pointer.bounds)


def _viewed(k: KernelBuilder, offset: Op, name: object) -> Op:
    """Offsets that are made up say nothing of any other way into that memory, so a proof must not compare them."""
    view = Opaque("a layout", ("layout", name), ((offset.bits, None),), model=lambda seed, start: (0,))
    return offset + k.opaque(view, offset)[0]


def recast(k: KernelBuilder, pointer: Pointer, instr: Deref) -> Pointer:
    old, new, stride = pointer.type, instr.type, instr.cast[0]
    if pointer.pick or new.kind == "opaque" == old.kind:
        return pointer
    if pointer.variable is None and not pointer.path.steps and old.plain_name != new.plain_name:  # as if cast at once
        pointer = pointer._replace(shape=Shape(pointer.shape.table, pointer.shape.root, new, pointer.shape.packing))
    elif old.plain_name != new.plain_name and not (old.is_value and new.is_value):
        if pointer.mode in OWN_MODES and pointer.shape.packing != "bytes":
            k.kernel.guesses.add(f"'{pointer.path.names[0]}', which is cast to another type, is tightly packed")
        else:
            offset = _viewed(k, pointer.place.offset, (new.plain_name, stride))
            pointer = pointer._replace(place=pointer.place._replace(offset=offset))
    if pointer.mode not in OWN_MODES and not pointer.path.is_made_up:
        k.promise_alignment(pointer.place.offset, *instr.cast[1:], strength="advisory")
    return pointer._replace(shape=pointer.shape.cast(new, stride))


def cast(k: KernelBuilder, words: Vector, instr: Deref) -> Pointer:
    """What a descriptor, an address or a stored pointer points at."""
    mode, first = instr.modes[0] if len(instr.modes) == 1 else Mode.GLOBAL, words[0]
    packing: Packing = "addresses"
    if instr.type.innermost.kind == "opaque" and mode not in {*OWN_MODES, *BUFFER_MODES, Mode.GLOBAL}:  # a handle
        place = Place(Space("handles", mode), k.resource(words), k.zero)
    elif mode in OWN_MODES:
        place = Place(heap_of(mode), k.zero, k.resize(first, 32))
    elif first.bits == 64 or len(words) == 4 or mode == Mode.GLOBAL:
        place = k.at_address(first if first.bits == 64 else words[:2])
        place = place.moved(k.resize(words[3], 64)) if len(words) == 4 else place
    elif mode in BUFFER_MODES:
        place, packing = k.in_buffer(mode, words[:-1] or words, words[-1] if len(words) > 1 else 0), "bytes"
    else:
        place = k.in_memory(SPACES.get(mode) or Space(mode, mode, "device"), first)
    shape = Shape(k.interface.layouts, _root_name(place), instr.type, packing)
    shape.stride = Measure(instr.cast[0])
    if mode not in OWN_MODES:
        k.promise_alignment(place.offset, *instr.cast[1:], strength="advisory")
    return Pointer(place, shape, DerefPath(start=place.offset))


def _root_name(place: Place) -> str:
    region = place.region
    number = region.detail.number if region.kind == "input" else region.constant
    return "a buffer" if number is None else region_name(place.space, number).partition("[")[0]


def as_number(k: KernelBuilder, pointer: Pointer, count: int, bits: int) -> Vector:
    """A pointer as the numbers that can be stored, compared or cast again. Raises `Escapes`."""
    space, region, offset = pointer.place
    if space.mode in OWN_MODES and space != heap_of(space.mode):
        raise Escapes(pointer.variable)
    if pointer.type.innermost.kind == "opaque" and space.mode not in OWN_MODES:
        words = [handle_of(k, pointer), *[k.zero] * 3]
    elif region.constant == BY_ADDRESS and bits == 32:
        words = [k.resize(offset, 32), k.resize(offset >> 32, 32), k.const(-1), k.zero]
    elif space.regions == "descriptor" and region.constant != BY_ADDRESS:
        words = [k.zero, region, offset][-max(count, 2) :]
    else:
        words = [offset, *[k.zero] * 3]
        if pointer.variable and space.mode not in OWN_MODES:
            k.kernel.guesses.add(f"nothing goes through the stored pointer to '{pointer.variable.name}'")
    return tuple([k.resize(word, bits) for word in words[:count]])


def handle_of(k: KernelBuilder, pointer: Pointer, role: str = "") -> Op:
    """The number of the texture, sampler or image that a pointer leads to."""
    space, region, offset = pointer.place
    if space.mode in OWN_MODES:
        return k.resize(k.read(pointer.place, 64), 32)
    if pointer.variable is None:
        return region
    if space.mode in (Mode.RESOURCE_HEAP, Mode.SAMPLER_HEAP):
        return descriptor(k, space.mode, None, offset)
    steps = pointer.path.steps
    name = "".join([role, space.name, *(f".{step}" for step in steps if isinstance(step, str))])
    indices = [
        k.resize(step, 32) if isinstance(step, Op) else k.const(step) for step in steps if not isinstance(step, str)
    ]
    return descriptor(k, name, None, *indices)


def members_of(k: KernelBuilder, *types: Type) -> list[tuple[str, Type]] | None:
    """All the members of the first of these structs that declares them. Otherwise None."""
    for type in types:
        struct = type if type.members else k.shader.declared_structs.get(type.name)
        if struct:
            return [(member.name, member.type) for member in struct.members or ()]
    return None


def inside(k: KernelBuilder, pointer: Pointer) -> Iterator[Pointer]:
    """The scalars, vectors and opaque values in it, as far as its members are known."""
    type = pointer.type
    if type.is_value or type.kind == "opaque":
        yield pointer
    elif type.element:
        k.check_size(type)
        for index in range(type.length):
            yield from inside(k, element(k, pointer, index, type.element))
    else:
        named = k.interface.structs.get(type.plain_name, {})
        for name, inner in members_of(k, type) or [*named.items(), UNNAMED_MEMBERS]:
            yield from inside(k, member(k, pointer, name, inner))

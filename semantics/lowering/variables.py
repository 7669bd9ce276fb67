"""Loads, stores and copies through derefs, and registers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.types import Type
from nirkit.core.ir.variable import NULL, Variable
from nirkit.core.ops.intrinsic import REGISTERS
from nirkit.core.values.words import Access, Mode, Precision, Stage
from nirkit.semantics.kernel.ops import Local, MemoryAccess, Op, Vector
from nirkit.semantics.kernel.spaces import BY_ADDRESS, WORD_BYTES, Space
from nirkit.semantics.lowering import varyings
from nirkit.semantics.lowering.builder import KernelBuilder, Place
from nirkit.semantics.lowering.layout import packed_bytes, scalar_bytes
from nirkit.semantics.lowering.meaning import NoMeaning, meaning
from nirkit.semantics.lowering.pointers import (
    BUFFER_MODES,
    OWN_MODES,
    SLOT_MODES,
    UNNAMED_MEMBERS,
    Part,
    Pointer,
    element,
    handle_of,
    initial_cells,
    inside,
    member,
    members_of,
)
from nirkit.semantics.lowering.specialization import computed
from nirkit.semantics.lowering.system_values import of_system_variable

_UNROLLED = 256  # bytes times four, above which a copy is a loop
_CHANNEL_BYTES = 8  # of a register that is an array


def _cells(k: KernelBuilder, pointer: Pointer, count: int, words: Iterable[str]) -> list[tuple[Place, MemoryAccess]]:
    """Each component's place, and how it is reached."""
    variable, shape, path = pointer.variable, pointer.shape, pointer.path
    is_relaxed = bool(variable and variable.precision in (Precision.MEDIUM, Precision.LOW))
    qualifiers = {*words, *(variable.access if variable else ())}
    access = k.access_to(pointer.place.space, qualifiers=qualifiers, base=shape.type.base, is_relaxed=is_relaxed)
    if pointer.mode in OWN_MODES and shape.packing == "own":
        return [(pointer.place.moved(channel * shape.across.size), access) for channel in range(count)]
    cells = []
    for channel in range(count):
        inner = path._replace(steps=(*path.steps, channel)) if shape.type.components > 1 else path
        layout = (shape, (*pointer.parts, Part(shape.across, channel)))
        cells.append((pointer.place.moved(channel * shape.across.size), access._replace(path=inner, layout=layout)))
    return cells


def promise_bounds(k: KernelBuilder, pointer: Pointer, loaded: Sequence[Op] = ()) -> None:
    """An index stays within its array. In a buffer, one that does not reaches the bytes beyond, as it would lowered."""
    strength = "implied" if pointer.mode in (*BUFFER_MODES, Mode.PUSH_CONST) else "binding"
    name = pointer.path.names[0] if pointer.path.names else pointer.shape.root_type
    for index, length in pointer.bounds:
        broken = f"the index {{}} is outside '{name}', whose array has {length} elements"
        k.promise_below(index, length, broken, loaded, is_fatal=True, strength=strength)
    if pointer.place.region.constant == BY_ADDRESS and pointer.type.is_value:
        k.promise_alignment(pointer.place.offset, scalar_bytes(pointer.type.bits), strength="implied")


def load(k: KernelBuilder, pointer: Pointer, count: int, bits: int, words: Iterable[str] = ()) -> Vector:
    if pointer.type.kind == "opaque" and pointer.mode not in OWN_MODES:
        values: Vector = (k.resize(handle_of(k, pointer), bits),) * count
    elif pointer.mode == Mode.SYSTEM:
        values = of_system_variable(k, pointer, count, bits, Access.VOLATILE in words)
    elif pointer.mode in SLOT_MODES and pointer.variable:
        cells = _cells(k, pointer, count, words)
        values = tuple([varyings.read_variable(k, pointer, place, bits, access) for place, access in cells])
    else:
        values = tuple([k.read(place, bits, access) for place, access in _cells(k, pointer, count, words)])
    promise_bounds(k, pointer, values)
    return values


def store(k: KernelBuilder, pointer: Pointer, value: Sequence[Op], write_mask: int, words: Iterable[str] = ()) -> None:
    promise_bounds(k, pointer)
    for channel, (place, access) in enumerate(_cells(k, pointer, len(value), words)):
        if write_mask >> channel & 1:
            if pointer.mode == Mode.SHADER_OUT and pointer.variable:
                varyings.declare_variable(k, pointer.variable, place)
            k.write(place, value[channel], access)


@meaning("load_deref")
def load_deref(k: KernelBuilder, pointer: Pointer, *, access: Iterable[str] = ()) -> Vector:
    values = load(k, pointer, k.instr.components, k.instr.bits, access)
    k.promise_place(pointer.place, values)
    return values


@meaning("store_deref")
def store_deref(k: KernelBuilder, pointer: Pointer, value: Vector, *, write_mask: int = -1) -> None:
    k.promise_place(pointer.place)
    store(k, pointer, value, write_mask)


@meaning("deref_atomic", "deref_atomic_swap")
def deref_atomic(k: KernelBuilder, pointer: Pointer, *operands: Vector, atomic_op: str = "") -> Vector:
    promise_bounds(k, pointer)
    _, access = _cells(k, pointer, 1, ())[0]
    traits = {"path": access.path, "layout": access.layout, "base": access.base, "qualifiers": access.qualifiers}
    return k.atomic(pointer.place, *operands, name=atomic_op, **traits)


@meaning("copy_deref")
def copy_deref(
    k: KernelBuilder,
    target: Pointer | list[Pointer],
    source: Pointer | list[Pointer],
    *,
    dst_access: Iterable[str] = (),
    src_access: Iterable[str] = (),
) -> None:
    """A deref with wildcards comes as all the places that it stands for."""

    def copy(to: Pointer, of: Pointer) -> None:
        type = to.type
        if type.is_value or type.kind == "opaque":
            count, bits = type.components or 1, type.bits or 64
            values = load(k, of, count, bits, src_access)
            for pointer, words in ((of, src_access), (to, dst_access)):
                if pointer.place.space.regions == "descriptor" and Access.NON_UNIFORM not in words:
                    k.promise_uniform(pointer.place.region, "the index of a resource that lacks the non-uniform mark")
            store(k, to, values, -1, dst_access)
        elif type.element and type.spec_length:
            with k.counting(k.resize(computed(k, type.spec_length), 32)) as index:
                copy(element(k, to, index, type.element), element(k, of, index, of.type.element or type.element))
        elif type.element and type.length * (packed_bytes(type.element) or WORD_BYTES) > _UNROLLED * WORD_BYTES:
            k.check_size(type)
            with k.counting(k.const(type.length)) as index:
                copy(element(k, to, index, type.element), element(k, of, index, of.type.element or type.element))
        elif type.element:
            for at in range(type.length):
                copy(element(k, to, at, type.element), element(k, of, at, of.type.element or type.element))
        else:
            ours, theirs = dict(_members(k, to, of.type)), dict(_members(k, of, type))
            for name in ours:
                copy(member(k, to, name, ours[name]), member(k, of, name, theirs.get(name, ours[name])))

    for pair in zip(*[each if isinstance(each, list) else [each] for each in (target, source)]):
        copy(*pair)


def _members(k: KernelBuilder, pointer: Pointer, other: Type) -> list[tuple[str, Type]]:
    type, known = pointer.type, k.interface.structs
    if declared := members_of(k, type, other):
        return declared
    named = {**known.get(other.plain_name, {}), **known.get(type.plain_name, {})}
    if pointer.place.space.seen_by not in ("nobody", "readers") and pointer.mode not in OWN_MODES:
        k.declare("the whole structs that it copies, whose members the dump does not list,", type.plain_name)
    return list(named.items()) or [UNNAMED_MEMBERS]


def initialize(k: KernelBuilder, pointer: Pointer, variable: Variable) -> None:
    """For a variable whose memory does not start with its initializer by itself."""
    if variable.initial == NULL:
        for part in inside(k, pointer):
            store(k, part, [k.const(0, part.type.bits or 32)] * (part.type.components or 1), -1)
        return
    assert isinstance(variable.initial, tuple)
    try:
        if pointer.pick:
            raise LookupError
        cells = dict(initial_cells(k, pointer.shape, variable.initial))
    except LookupError:
        k.kernel.guesses.add(f"the initializer of '{variable.name}', which the dump does not show in full, is unused")
        return
    for (offset, bits), pattern in cells.items():
        k.write(pointer.place.moved(offset), k.const(pattern, bits))


@meaning("interp_deref_at_centroid", "interp_deref_at_sample", "interp_deref_at_offset", "interp_deref_at_vertex")
def interp_deref(k: KernelBuilder, pointer: Pointer, *where: Op | Vector) -> Vector:
    if pointer.mode != Mode.SHADER_IN or pointer.variable is None or k.stage != Stage.FRAGMENT:
        raise NoMeaning
    kind, bits = k.instr.opcode.removeprefix("interp_deref_"), k.instr.bits
    values = []
    for place, access in _cells(k, pointer, k.instr.components, ()):
        if kind == "at_vertex" and isinstance(where[0], Op):
            values.append(k.read(place._replace(region=where[0]), bits, access))
        else:
            name = "centroid" if kind == "at_centroid" else kind
            values.append(varyings.read_variable(k, pointer, place, bits, access, (name, *where)))
    promise_bounds(k, pointer, values)
    return tuple(values)


@meaning("deref_buffer_array_length")
def array_length(k: KernelBuilder, pointer: Pointer) -> Op:
    if pointer.type.element is None:
        raise NoMeaning
    (_, region, offset), (_, stride) = pointer.place, pointer.shape.element(pointer.type.element)
    if pointer.path.is_made_up or stride.key:
        name = f"the length of {pointer.shape.root}{pointer.shape.path}"
        return k.input(name, 0, 32, region, origin="unknown", limit=1 << 16, path=pointer.path)
    k.promise_place(pointer.place)
    return k.udiv(k.usub_sat(k.size_of(pointer.place), k.resize(offset, 32)), max(stride.size, 1))


@meaning("deref_mode_is")
def mode_is(k: KernelBuilder, pointer: Pointer, *, memory_modes: Iterable[str] = ()) -> Op:
    if pointer.variable is None:
        raise NoMeaning
    return k.resize(k.const(pointer.mode in memory_modes, 1), k.instr.bits, "bool")


@meaning("deref_texture_src")
def texture_src(k: KernelBuilder, pointer: Pointer) -> Pointer:
    return pointer


@meaning("rq_initialize")
def start_query(k: KernelBuilder, query: Pointer, *ray: Op | Vector) -> None:
    """What the query held before does not count."""
    k.write(query.place, k.const(0, 64))
    raise NoMeaning


# Registers


def _knows_divergence(shader: Shader) -> bool:
    """Where Mesa has not worked that out, it marks no value, and yet declares every register uniform."""
    if shader.fields.keys().isdisjoint(("source_blake3", "source_sha1")):
        return True
    return any(not instr.divergent for function in shader.defined_functions() for instr in function.instructions())


class Register:
    """A local for each component, or a memory of its own if it is an array."""

    def __init__(self, k: KernelBuilder, declaration: IntrinsicCall) -> None:
        self.length = declaration.number("num_array_elems")
        self.is_uniform = not declaration.number("divergent", 1) and k.once(_knows_divergence)
        bits, self.width = declaration.number("bit_size", 32), declaration.number("num_components", 1)
        self.locals: list[Local] = [k.local(bits) for _ in range(self.width)]
        self.space = Space("a register", REGISTERS, "nobody", "undefined", owner=self)

    def place(self, k: KernelBuilder, index: Op, channel: int) -> Place:
        return Place(self.space, k.zero, index * (self.width * _CHANNEL_BYTES) + channel * _CHANNEL_BYTES)

    def promise_index(self, k: KernelBuilder, index: Op, loaded: Sequence[Op] = ()) -> None:
        broken = f"the index {{}} is outside this register, which has {self.length} elements"
        k.promise_below(index, self.length, broken, loaded, is_fatal=True)


@meaning("decl_reg")
def decl_reg(k: KernelBuilder, *, num_components: int, num_array_elems: int, bit_size: int, divergent: int) -> Register:
    assert isinstance(k.instr, IntrinsicCall)
    return Register(k, k.instr)


@meaning("load_reg", "load_reg_indirect")
def load_reg(
    k: KernelBuilder, register: Register, index: Op | None = None, *, base: int = 0, legacy_fabs: int, legacy_fneg: int
) -> list[Op]:
    if register.length:
        index = k.resize(index or k.zero, 32) + base
        values = [k.read(register.place(k, index, channel), k.instr.bits) for channel in range(k.instr.components)]
        register.promise_index(k, index, values)
    else:
        values = [k.get(local) for local in register.locals[: k.instr.components]]
    values = [k.fabs(value) for value in values] if legacy_fabs else values
    return [k.fneg(value) for value in values] if legacy_fneg else values


@meaning("store_reg", "store_reg_indirect")
def store_reg(
    k: KernelBuilder,
    value: Vector,
    register: Register,
    index: Op | None = None,
    *,
    base: int = 0,
    write_mask: int = -1,
    legacy_fsat: int,
) -> None:
    index = k.resize(index or k.zero, 32) + base
    register.promise_index(k, index)
    for channel, part in enumerate(value):
        if write_mask >> channel & 1:
            part = k.fsat(part) if legacy_fsat else part
            if register.is_uniform:
                k.promise_uniform(part, "what is stored in a uniform register", [part])
            if register.length:
                k.write(register.place(k, index, channel), part)
            else:
                k.set(register.locals[channel], part)

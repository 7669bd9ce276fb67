"""Inputs and outputs by slot, and interpolation. A fragment's input is a value at each of three vertices."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.variable import Variable
from nirkit.core.ops.alu import FLOAT, FLOAT32, AluOp
from nirkit.core.values.notations import Capture
from nirkit.core.values.slots import IoFlag, IoSemantics
from nirkit.core.values.words import Interpolation, Mode, Precision, ScalarType, Stage, VariableFlag
from nirkit.semantics.kernel.ops import DerefPath, MemoryAccess, Op, Vector
from nirkit.semantics.kernel.spaces import SLOT_BYTES, WORD_BYTES, Space, slot_at
from nirkit.semantics.lowering.builder import KernelBuilder, Place
from nirkit.semantics.lowering.classes import IO_FLAGS
from nirkit.semantics.lowering.layout import made_up_offset, scalar_bytes, slot_offset
from nirkit.semantics.lowering.meaning import meaning
from nirkit.semantics.lowering.pointers import Pointer, slots_of
from nirkit.semantics.lowering.system_values import system_value

# Where a dump gives only the driver's own number for a slot.
NUMBERED: dict[str, Space] = {
    Mode.SHADER_IN: Space("inputs by number", Mode.SHADER_IN, per_invocation=True, is_internal=True),
    Mode.SHADER_OUT: Space("outputs by number", Mode.SHADER_OUT, "next stage", "undefined", is_internal=True),
}
_FRAMEBUFFER = Space("framebuffer", Mode.SHADER_IN, per_invocation=True)
# Some drivers take these as inputs, and others as system values.
_SYSTEM_VALUES = {
    (Stage.FRAGMENT, "POS"): "frag_coord",
    (Stage.FRAGMENT, "FACE"): "front_face",
    (Stage.FRAGMENT, "PNTC"): "point_coord",
    (Stage.FRAGMENT, "PRIMITIVE_ID"): "primitive_id",
    (Stage.FRAGMENT, "LAYER"): "layer_id",
    (Stage.FRAGMENT, "VIEW_INDEX"): "view_index",
    (Stage.GEOMETRY, "PRIMITIVE_ID"): "primitive_id",
}
_SAME_FLAGS = {
    VariableFlag.PER_VIEW: IoFlag.PER_VIEW,
    VariableFlag.PER_PRIMITIVE: IoFlag.PER_PRIMITIVE,
    VariableFlag.FB_FETCH_OUTPUT: IoFlag.FB_FETCH,
    VariableFlag.INVARIANT: IoFlag.INVARIANT,
}
# These decide the place or the value, so they need no declaration of their own.
_FOLLOWED = frozenset({IoFlag.DUAL_SOURCE, IoFlag.HIGH_16BITS, IoFlag.HIGH_DVEC2})
_FOLLOWED_OF_VARIABLES = frozenset({VariableFlag.PATCH, VariableFlag.PER_VERTEX})


def _between(a: float, b: float, c: float, i: float, j: float) -> float:
    return a if a == b == c or i == j == 0 else a + i * (b - a) + j * (c - a)


INTERPOLATE = AluOp("interpolate", (FLOAT, FLOAT, FLOAT, FLOAT32, FLOAT32), FLOAT, "", fold=_between, approximate=True)


def _read(k: KernelBuilder, place: Place, bits: int, access: MemoryAccess, weights: Sequence[Op] = ()) -> Op:
    offset, names = place.offset.constant, access.path.names if access.path else ()
    slot = None if offset is None or place.space.mode != Mode.SHADER_IN else slot_at(k.stage, place.space, offset)
    if slot and offset is not None and (name := _SYSTEM_VALUES.get((Stage(k.stage), slot.name))):
        channel, base = offset % SLOT_BYTES // WORD_BYTES, "bool" if name == "front_face" else access.base
        if k.interface.given.isdisjoint((str(slot), *names)) and (name != "front_face" or access.base != "float"):
            return k.resize(system_value(k, name, channel + 1, base)[channel], bits, base)
    if not weights or bits == 64:
        return k.read(place, bits, access)
    corners = [k.read(place._replace(region=k.const(vertex)), bits, access) for vertex in range(3)]
    return k.alu(INTERPOLATE, *corners, *weights)


def _weights_of(k: KernelBuilder, variable: Variable, where: tuple[Any, ...] = ()) -> Vector:
    """None for an input that is not interpolated."""
    if k.stage != Stage.FRAGMENT or variable.interpolation in (Interpolation.FLAT, Interpolation.EXPLICIT):
        return ()
    if VariableFlag.PER_PRIMITIVE in variable.flags or VariableFlag.PER_VERTEX in variable.flags:
        return ()
    qualified = [str(flag) for flag in (VariableFlag.SAMPLE, VariableFlag.CENTROID) if flag in variable.flags]
    name, *operands = where or qualified or ["pixel"]
    return tuple(k.lower(f"load_barycentric_{name}", operands, {"interp_mode": variable.interpolation}))


def read_variable(
    k: KernelBuilder, pointer: Pointer, place: Place, bits: int, access: MemoryAccess, where: tuple[Any, ...] = ()
) -> Op:
    variable = pointer.variable
    assert variable
    declare_variable(k, variable, place)
    if variable.mode == Mode.SHADER_OUT:
        _fetch(k, place, bits, VariableFlag.FB_FETCH_OUTPUT in variable.flags)
        return k.read(place, bits, access)
    steps = pointer.path.steps
    own = next((each for each in variable.type.innermost.members or () if each.name in steps[:2]), None)
    if own:
        flags = (*variable.flags, *own.flags)
        mode = variable.interpolation if own.interpolation is Interpolation.NONE else own.interpolation
        variable = Variable(variable.name, own.type, variable.mode, flags, mode)
    return _read(k, place, bits, access, _weights_of(k, variable, where) if access.base == "float" else ())


def _fetch(k: KernelBuilder, place: Place, bits: int, fetches: bool) -> None:
    """An output that fetches from the framebuffer starts with what is there."""
    if fetches and place.offset.kind == place.region.kind == "constant":
        with k.at_start():
            k.write(place, k.read(place._replace(space=_FRAMEBUFFER), max(bits, 32) if bits == 1 else bits))


def _place_name(k: KernelBuilder, place: Place, start: int | None = None) -> str:
    offset = place.offset.constant if start is None else start
    slot = None if offset is None else slot_at(k.stage, place.space, offset)
    where = f"{slot}.{'xyzw'[(offset or 0) % SLOT_BYTES // WORD_BYTES]}" if slot else f"byte {offset}"
    return f"the {'input' if place.space.mode == Mode.SHADER_IN else 'output'} {where}"


def declare_variable(k: KernelBuilder, variable: Variable, place: Place) -> None:
    if place.offset.kind != "constant" or variable.type.innermost.kind == "struct":
        name = f"'{variable.name}'"
    else:
        name = _place_name(k, place)
    flags = {_SAME_FLAGS[flag] for flag in _SAME_FLAGS if flag in variable.flags}
    if variable.precision in (Precision.MEDIUM, Precision.LOW):
        flags.add(IoFlag.MEDIUM_PRECISION)
    k.declare(f"the flags of {name}", frozenset(flags))
    rest = frozenset(variable.flags).difference(_SAME_FLAGS, _FOLLOWED_OF_VARIABLES)
    k.declare(f"the interpolation of {name}", (variable.interpolation, rest))
    if variable.stream is not None:
        k.declare(f"the vertex stream of {name}", variable.stream)
    if variable.feedback:
        k.declare(f"the transform feedback of {name}", variable.feedback)


def _goes_by_number(shader: Shader) -> bool:
    """Whether stores that name one slot and component have several bases, so that the slot no longer says where."""
    bases: dict[object, int] = {}
    for function in shader.defined_functions():
        for call in function.instructions_of(IntrinsicCall):
            if call.io_semantics and not call.components:
                key = (call.opcode, call.io_semantics, call.number("component"), call.write_mask)
                if bases.setdefault(key, call.number("base")) != call.number("base"):
                    return True
    return False


class _Slot:
    """Where a lowered access goes."""

    def __init__(
        self, k: KernelBuilder, mode: str, vertex: Op | None, offset: Op, bits: int, type: ScalarType | None
    ) -> None:
        semantics: IoSemantics | None = k.indices.get("io_semantics")
        base, self.component = k.indices.get("base", 0), k.indices.get("component", 0)
        self.k, self.vertex, self.bits, self.base = k, vertex, bits, type.base if type else None
        is_own = isinstance(k.instr, IntrinsicCall) and semantics is k.instr.io_semantics
        if semantics is None or (mode == Mode.SHADER_OUT and is_own and k.once(_goes_by_number)):
            space, self.start, self.flags = NUMBERED[mode], base * SLOT_BYTES, frozenset[IoFlag]()
        else:
            space, self.flags = slots_of(k, mode), semantics.flags
            self.start = slot_offset(semantics.slot.resolved(k.stage, mode))
        self.is_relaxed = IoFlag.MEDIUM_PRECISION in self.flags
        # The hardware widens a mediump value, where any other half lies in its word as it is.
        self.is_widened = self.is_relaxed and bits == 16
        self.start += SLOT_BYTES * (IoFlag.HIGH_DVEC2 in self.flags)
        if IoFlag.DUAL_SOURCE in self.flags:
            self.start += made_up_offset(str(IoFlag.DUAL_SOURCE))
        if IoFlag.HIGH_16BITS in self.flags:
            self.start += made_up_offset(str(IoFlag.HIGH_16BITS)) if self.is_widened else 2
        self.place = Place(space, k.resize(vertex or k.zero, 32), k.resize(offset, 32) * SLOT_BYTES + self.start)
        k.taken.add("range")
        k.promise_below(offset, k.indices.get("range", 0), "the slot {} is outside its range", strength="advisory")
        self.names = (k.instr.comment,) if isinstance(k.instr, IntrinsicCall) and offset.constant == 0 else ()

    def cell(self, channel: int) -> tuple[Place, MemoryAccess]:
        k, distance = self.k, self.component * WORD_BYTES + channel * scalar_bytes(self.bits, in_slot=True)
        steps = (self.vertex, self.component + channel) if self.vertex else (self.component + channel,)
        path = DerefPath(self.names, steps, self.place.offset)
        name = self.name(channel)
        k.declare(f"the flags of {name}", frozenset(f for f in self.flags - _FOLLOWED if IO_FLAGS.get(f) != "harmless"))
        k.declare(f"the driver's number for {name}", k.indices.get("base", 0))
        if self.bits < 32:
            k.declare(f"the type of {name}", self.base)
        access = k.access_to(self.place.space, base=self.base, path=path, is_relaxed=self.is_relaxed)
        return self.place.moved(distance), access

    def name(self, channel: int) -> str:
        distance = self.component * WORD_BYTES + channel * scalar_bytes(self.bits, in_slot=True)
        return _place_name(self.k, self.place, self.start + distance) + (", high half" if self.start % 4 else "")

    def load(self, weights: Sequence[Op] = ()) -> Vector:
        k, values = self.k, []
        for channel in range(k.instr.components):
            place, access = self.cell(channel)
            if place.space.mode == Mode.SHADER_OUT:
                _fetch(k, place, self.bits, IoFlag.FB_FETCH in self.flags)
            value = _read(k, place, 32 if self.is_widened else self.bits, access, weights)
            values.append(k.resize(value, self.bits, self.base))
        return tuple(values)


def _unstated_weights(k: KernelBuilder, slot: _Slot) -> Vector:
    """Some drivers read every input with `@load_input`, and interpolate as its variable says."""
    if k.stage != Stage.FRAGMENT or k.interface.interpolates or slot.base != "float":
        return ()
    start = slot.start + slot.component * WORD_BYTES
    inputs = [(slot_offset(v.slot, v.component), v) for v in k.shader.variables if v.mode == Mode.SHADER_IN and v.slot]
    earlier = [(offset, variable) for offset, variable in inputs if offset <= start]
    if earlier:
        return _weights_of(k, max(earlier, key=lambda item: item[0])[1])
    is_dump = "source_blake3" in k.fields or "inputs_read" in k.fields
    return () if is_dump else k.lower("load_barycentric_pixel", (), {})


@meaning("load_input", "load_per_primitive_input")
def load_input(
    k: KernelBuilder, offset: Op, *, base: int, component: int, dest_type: ScalarType, io_semantics: IoSemantics
) -> Vector:
    slot = _Slot(k, Mode.SHADER_IN, None, offset, k.instr.bits, dest_type)
    return slot.load(_unstated_weights(k, slot) if k.instr.opcode == "load_input" else ())


@meaning("load_interpolated_input")
def load_interpolated_input(
    k: KernelBuilder,
    weights: Vector,
    offset: Op,
    *,
    base: int,
    component: int,
    dest_type: ScalarType,
    io_semantics: IoSemantics,
) -> Vector:
    weights = tuple([k.resize(weight, 32, "float") for weight in weights])
    return _Slot(k, Mode.SHADER_IN, None, offset, k.instr.bits, dest_type or ScalarType.FLOAT).load(weights)


@meaning(
    "load_per_vertex_input",
    "load_input_vertex",
    "load_output",
    *(f"load_per_{unit}_output" for unit in ("vertex", "view", "primitive")),
)
def load_slot(
    k: KernelBuilder, *place: Op, base: int, component: int, dest_type: ScalarType, io_semantics: IoSemantics
) -> Vector:
    mode = Mode.SHADER_IN if "input" in k.instr.opcode else Mode.SHADER_OUT
    return _Slot(k, mode, place[0] if len(place) > 1 else None, place[-1], k.instr.bits, dest_type).load()


@meaning("store_output", *(f"store_per_{unit}_output" for unit in ("vertex", "view", "primitive")))
def store_output(
    k: KernelBuilder,
    value: Vector,
    *place: Op,
    base: int,
    component: int,
    write_mask: int = -1,
    src_type: ScalarType,
    io_semantics: IoSemantics | None,
    io_xfb: Iterable[object] = (),
    io_xfb2: Iterable[object] = (),
) -> None:
    slot = _Slot(k, Mode.SHADER_OUT, place[0] if len(place) > 1 else None, place[-1], value[0].bits, src_type)
    captures = [capture for capture in (*io_xfb, *io_xfb2) if isinstance(capture, Capture)]
    streams = io_semantics.streams if io_semantics else None
    for channel, part in enumerate(value):
        if write_mask >> channel & 1:
            cell, access = slot.cell(channel)
            k.write(cell, k.resize(part, 32, slot.base) if slot.is_widened else part, access)
            k.declare(f"the vertex stream of {slot.name(channel)}", streams[channel] if streams else 0)
            k.declare(f"the capture of {slot.name(channel)}", capture_of(slot.component + channel, captures))


def capture_of(component: int, captures: list[Capture]) -> tuple[int, int] | None:
    """The buffer of transform feedback, and the byte in it."""
    for capture in captures:
        if 0 <= (position := component - capture.component) < capture.components:
            return capture.buffer, capture.offset + WORD_BYTES * position
    return None


def _weights(k: KernelBuilder, where: str, mode: str | None) -> Vector:
    """With one sample to a pixel, its centre, its centroid and its sample are one."""
    kind = "linear" if mode == Interpolation.NOPERSPECTIVE else "perspective"
    name, alike = f"barycentric_{where} {kind}", f"barycentric_pixel {kind}"
    return tuple([k.input(name, at, base="float", is_uniform=False, default=0, alike=alike) for at in range(2)])


@meaning("load_barycentric_pixel")
def at_centre(k: KernelBuilder, *, interp_mode: str) -> Vector:
    return _weights(k, "pixel", interp_mode)


@meaning("load_barycentric_centroid")
def at_centroid(k: KernelBuilder, *, interp_mode: str) -> Vector:
    return _weights(k, "centroid", interp_mode)


@meaning("load_barycentric_sample")
def at_own_sample(k: KernelBuilder, *, interp_mode: str) -> Vector:
    return _weights(k, "sample", interp_mode)


@meaning("load_barycentric_at_offset")
def at_offset(k: KernelBuilder, offset: Vector, *, interp_mode: str) -> list[Op]:
    x, y = (k.resize(part, 32, "float") for part in offset)
    weights = []
    for weight in _weights(k, "pixel", interp_mode):
        slopes = [k.derivative(weight, axis, coarse=False) for axis in range(2)]
        weights.append(k.tagged(k.ffma(slopes[1], y, k.ffma(slopes[0], x, weight)), "an offset"))
    return weights


@meaning("load_barycentric_at_sample")
def at_sample(k: KernelBuilder, sample: Op, *, interp_mode: str) -> Vector:
    position = k.lower("load_sample_pos_from_id", [sample], {})
    offset = tuple([k.fsub(part, 0.5) for part in position])
    return tuple(k.lower("load_barycentric_at_offset", [offset], {"interp_mode": interp_mode}))


@meaning("load_tess_level_outer", "load_tess_level_inner")
def tess_levels(k: KernelBuilder) -> list[Op]:
    is_outer = "inner" not in k.lowering
    start = 24 * SLOT_BYTES if is_outer else 25 * SLOT_BYTES
    access = MemoryAccess(slots_of(k, Mode.SHADER_IN), base="float")
    return [
        k.read(k.in_memory(access.space, start + WORD_BYTES * at), 32, access) for at in range(4 if is_outer else 2)
    ]

"""Reach inputs and outputs by slot, not through variables."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from nirkit import (
    Builder,
    Deref,
    Function,
    Input,
    Instr,
    Interpolation,
    IntrinsicCall,
    IoFlag,
    IoSemantics,
    Mode,
    Precision,
    Stage,
    VariableFlag,
    function_pass,
)
from nirkit.passes.support.copies import without_copies
from nirkit.passes.support.interface import IoPlace, place_of

_MODES = frozenset({Mode.SHADER_IN, Mode.SHADER_OUT})
_FLAGS: dict[str, IoFlag] = {
    VariableFlag.PER_VERTEX: IoFlag.EXPLICIT_STRICT,
    VariableFlag.FB_FETCH_OUTPUT: IoFlag.FB_FETCH,
    VariableFlag.PER_VIEW: IoFlag.PER_VIEW,
}
_BARYCENTRICS = {
    "interp_deref_at_centroid": "load_barycentric_centroid",
    "interp_deref_at_sample": "load_barycentric_at_sample",
    "interp_deref_at_offset": "load_barycentric_at_offset",
}


@function_pass("lower-io", requires=(without_copies(_MODES, "inputs and outputs"),))
def lower_io(func: Function, *, barycentrics: bool = False) -> None:
    """Replace each access to an input or output variable with one to its slot.

        %v = @load_deref (&color[%i])    =>    %v = @load_input (%i) (io location=VARYING_SLOT_VAR2 slots=4)

    With barycentrics, a fragment input that is not flat is read by `@load_interpolated_input`. `base` counts from
    the variable's driver location, or is the slot's number where none were assigned. The variables stay declared.
    A dump shows neither the members of a user's struct nor a second variable in one slot: those accesses stay.
    """
    variables = [variable for variable in func.shader.variables if variable.mode in _MODES]
    has_driver_locations = any(variable.driver_location for variable in variables)
    # Two colours in one slot are the two sources of blending, and a dump does not say which is which.
    is_blended = func.shader.stage == Stage.FRAGMENT and any(
        variable.mode == Mode.SHADER_OUT and not variable.declared for variable in variables
    )
    for access in func.instructions_of(IntrinsicCall):
        deref = access.deref
        if deref is None or not _MODES.issuperset(deref.modes) or not deref.type.is_value:
            continue
        is_plain = access.opcode in ("load_deref", "store_deref", "interp_deref_at_vertex", *_BARYCENTRICS)
        place = place_of(deref) if is_plain else None
        if place and not (is_blended and place.variable.mode == Mode.SHADER_OUT):
            _Lowering(access, has_driver_locations, barycentrics).run(place)


class _Lowering:
    def __init__(self, access: IntrinsicCall, has_driver_locations: bool, barycentrics: bool) -> None:
        self.access, self.build = access, Builder(before=access)
        self.has_driver_locations, self.barycentrics = has_driver_locations, barycentrics

    def run(self, place: IoPlace) -> None:
        build, pick = self.build, place.pick
        result: Instr | None
        if pick is None:
            result = self._emit(place)
        elif pick.constant_index is not None:
            result = self._emit(_scalar(place, pick.constant_index))
        else:  # the component is a constant of the instruction, so each one needs its own
            assert pick.index
            result = self._emit(_scalar(place, 0)) if self.access.components else None
            for number in range(bool(result), place.type.length):
                is_chosen = build.ieq(pick.index, number)
                if result:
                    result = build.bcsel(is_chosen, self._emit(_scalar(place, number)), result)
                else:
                    with build.if_(is_chosen):
                        self._emit(_scalar(place, number))
        if result and self.access.components:
            self.access.replace_uses(result)
        self.access.remove()

    def _emit(self, place: IoPlace) -> Instr:
        access, build, type = self.access, self.build, place.type
        bits, is_output = 32 if type.base == "bool" else type.bits, place.variable.mode == Mode.SHADER_OUT
        sources: list[Input] = [_index(build, place.vertex)] if place.vertex else []
        sources.append(_offset(build, place))
        name = f"{_unit(place)}{'output' if is_output else 'input'}"
        if not access.components:
            value = build.b2b32(access.moved) if type.base == "bool" else access.moved
            indices = {"write_mask": access.write_mask, "src_type": f"{type.base}{bits}"}
            return self._call(f"store_{name}", [value, *sources], place, indices)
        if access.opcode == "interp_deref_at_vertex":
            name, sources = "input_vertex", [access.sources[1], *sources]
        elif not is_output and (weights := self._weights(place)):
            name, sources = "interpolated_input", [weights, *sources]
        sizes = {"bits": bits, "components": type.components, "dest_type": f"{type.base}{bits}"}
        loaded = self._call(f"load_{name}", sources, place, sizes)
        return build.b2b1(loaded) if type.base == "bool" else loaded

    def _call(self, name: str, sources: list[Input], place: IoPlace, indices: dict[str, Any]) -> IntrinsicCall:
        variable, semantics = place.variable, _semantics(place)
        op = self.access.function.shader.operations.intrinsics[name]
        base = semantics.slot.number or 0
        if self.has_driver_locations and variable.slot and variable.slot.number is not None:
            base += (variable.driver_location or 0) - variable.slot.number
        if any(index.name == "range" for index in op.indices):
            indices["range"] = semantics.slots
        indices |= {"base": base, "component": place.component, "io_semantics": semantics}
        return self.build.intrinsic(op, *sources, **indices)

    def _weights(self, place: IoPlace) -> Instr | None:
        """The barycentrics of an input that is to be interpolated."""
        access, flags = self.access, place.flags
        is_constant = place.interpolation in (Interpolation.FLAT, Interpolation.EXPLICIT) or place.type.base != "float"
        if access.function.shader.stage != Stage.FRAGMENT or is_constant or _unit(place):
            return None
        where = next((flag for flag in (VariableFlag.SAMPLE, VariableFlag.CENTROID) if flag in flags), "pixel")
        name = _BARYCENTRICS.get(access.opcode, f"load_barycentric_{where}" if self.barycentrics else None)
        return self.build.intrinsic(name, *access.sources[1:], interp_mode=place.interpolation) if name else None


def _scalar(place: IoPlace, number: int) -> IoPlace:
    """One scalar of a vector or a compact array. Components count 32 bits."""
    assert place.pick
    type = place.pick.type
    slots, component = divmod(place.component + number * (2 if type.bits == 64 else 1), 4)
    return replace(place, type=type, offset=place.offset + slots, component=component, pick=None)


def _unit(place: IoPlace) -> str:
    is_per_primitive = VariableFlag.PER_PRIMITIVE in place.flags
    if place.vertex is None:
        return "per_primitive_" if is_per_primitive and place.variable.mode == Mode.SHADER_IN else ""
    if VariableFlag.PER_VIEW in place.flags:
        return "per_view_"
    return "per_primitive_" if is_per_primitive else "per_vertex_"


def _index(build: Builder, step: Deref) -> Input:
    return build.resize(step.index, 32) if step.index else step.literal or 0


def _offset(build: Builder, place: IoPlace) -> Input:
    """A constant offset goes into the slot instead."""
    total: Input = place.offset if place.indices else 0
    for index, stride in place.indices:
        index = build.resize(index, 32, signed=True)
        scaled = build.imul(index, stride) if stride > 1 else index
        total = build.iadd(scaled, total) if total else scaled
    return total


def _semantics(place: IoPlace) -> IoSemantics:
    variable, type = place.variable, place.type
    assert place.first
    flags = {_FLAGS[flag] for flag in place.flags if flag in _FLAGS}
    if variable.blend_index:
        flags.add(IoFlag.DUAL_SOURCE)
    if variable.precision in (Precision.MEDIUM, Precision.LOW):
        flags.add(IoFlag.MEDIUM_PRECISION)
    streams = (variable.stream,) * 4 if variable.stream else None
    if place.indices:
        return IoSemantics(place.first, place.slots, frozenset(flags), streams)
    return IoSemantics(place.first + place.offset, 1 + (type.bits * type.components > 128), frozenset(flags), streams)

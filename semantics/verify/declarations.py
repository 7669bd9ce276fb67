"""What a shader tells the pipeline around it. No term and no run shows this, so a change in it rules out a proof."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import cast

from nirkit.core.ir.instructions import Deref
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.variable import Variable
from nirkit.core.values.notations import Capture
from nirkit.core.values.slots import IoFlag
from nirkit.core.values.words import TEMPORARY_MODES, Mode, Stage, VariableFlag
from nirkit.semantics.interface.places import BUFFER_MODES, SLOT_MODES, resource_name

_SAMPLING_FLAGS = frozenset({VariableFlag.CENTROID, VariableFlag.SAMPLE})
_KNOWN_BY_PLACE = BUFFER_MODES | SLOT_MODES | TEMPORARY_MODES | {Mode.SYSTEM}
_SOURCE_HASHES = ("source_blake3", "source_sha1")
# The header's other fields are gathered from the code, or are hints.
_EXECUTION_MODES = (
    *("input_primitive", "output_primitive", "vertices_out", "invocations"),
    *("tcs_vertices_out", "primitive_mode", "spacing", "ccw", "point_mode"),
    *("max_vertices_out", "max_primitives_out", "primitive_type", "derivative_group"),
    *("origin_upper_left", "pixel_center_integer", "early_fragment_tests", "post_depth_coverage"),
    *(f"{unit}_interlock_{order}" for unit in ("pixel", "sample") for order in ("ordered", "unordered")),
)


def changed_declaration(
    before: Shader, ours: Collection[Variable], after: Shader, theirs: Collection[Variable]
) -> str | None:
    """The first thing that both shaders declare, but not alike. The variables are those that each uses."""
    old, new = before.fields, after.fields
    # A flag is printed only if it is set, and older releases print none.
    is_one_format = any(key in old and old[key] == new.get(key) for key in _SOURCE_HASHES)
    for key in _EXECUTION_MODES:
        if old.get(key) != new.get(key) and (is_one_format or (key in old and key in new)):
            return f"the header's {key}"
    if _hides_an_output(before) and not _hides_an_output(after):
        return "the way to an output that the dump leaves undeclared"
    was, now = _declared(before, ours), _declared(after, theirs)
    return next((what for what, values in was.items() if now.get(what, values) != values), None)


def _hides_an_output(shader: Shader) -> bool:
    """Mesa prints one variable for each slot, and so leaves out one of the two sources of blending."""
    if shader.stage != Stage.FRAGMENT:
        return False
    derefs = (deref for function in shader.defined_functions() for deref in function.instructions_of(Deref))
    reached = [deref.variable for deref in derefs if deref.variable and deref.uses]
    slots = [variable.slot for variable in reached if variable.mode == Mode.SHADER_OUT]
    return None in slots and any(slots)


def _declared(shader: Shader, variables: Collection[Variable]) -> dict[str, set[object]]:
    found: defaultdict[str, set[object]] = defaultdict(set)
    for what, value in (*_of_variables(shader, variables), *_of_output_stores(shader)):
        found[what].add(value)
    return dict(found)


def _of_variables(shader: Shader, variables: Collection[Variable]) -> Iterator[tuple[str, object]]:
    for variable in variables:
        if variable.mode in SLOT_MODES and variable.slot:
            slot = variable.slot.resolved(shader.stage, variable.mode)
            place = f"{variable.mode} {slot}"
            sampling = _SAMPLING_FLAGS.intersection(variable.flags)
            yield f"the interpolation of {place}, component {variable.component}", (variable.interpolation, sampling)
        elif variable.mode not in _KNOWN_BY_PLACE:
            yield f"the binding of '{resource_name(variable, shader)}'", variable.binding


def _of_output_stores(shader: Shader) -> Iterator[tuple[str, object]]:
    calls = (call for function in shader.defined_functions() for call in function.instructions_of(IntrinsicCall))
    for store in calls:
        semantics = store.io_semantics
        if not (semantics and store.access_shape and store.access_shape.kind == "store"):
            continue
        captures = [
            capture
            for name in ("io_xfb", "io_xfb2")
            for capture in cast("tuple[Capture, ...]", store.typed_indices.get(name, ()))
            if isinstance(capture, Capture)
        ]
        for channel in (channel for channel in range(4) if store.write_mask >> channel & 1):
            component = store.number("component") + channel
            half = ", high half" * (IoFlag.HIGH_16BITS in semantics.flags)
            place = f"{semantics.slot}, component {component}{half}"
            yield f"the vertex stream of {place}", semantics.streams[channel] if semantics.streams else 0
            yield f"the transform feedback of {place}", _capture_of(component, captures)


def _capture_of(component: int, captures: list[Capture]) -> tuple[int, int] | None:
    """The buffer, and the byte in it."""
    for capture in captures:
        if 0 <= (position := component - capture.component) < capture.components:
            return capture.buffer, capture.offset + 4 * position
    return None

"""From the shader's header to execution modes."""

from __future__ import annotations

from collections.abc import Iterator

from nirkit import Function, Mode, Shader, Slot, Stage
from nirkit.plugins.spirv import vocabulary
from nirkit.plugins.spirv.writer.assembly import Unwritable

ExecutionMode = tuple[str, tuple[int, ...]]

_FLAGS = vocabulary.MODE_FLAGS | {"VertexOrderCw": "cw"}
_VALUES = vocabulary.MODE_VALUES | {
    name: ("primitive_mode", at) for name, at in vocabulary.TESSELLATION_DOMAINS.items()
}
_COUNTS: dict[str, dict[str, str]] = {
    Stage.TESS_CTRL: {"tcs_vertices_out": "OutputVertices"},
    Stage.TESS_EVAL: {"tcs_vertices_out": "OutputVertices"},
    Stage.GEOMETRY: {"invocations": "Invocations", "vertices_out": "OutputVertices"},
    Stage.MESH: {"max_vertices_out": "OutputVertices", "max_primitives_out": "OutputPrimitivesEXT"},
}
_PRIMITIVES = {
    "input_primitive": vocabulary.inverted(vocabulary.GEOMETRY_INPUTS),
    "output_primitive": vocabulary.inverted(vocabulary.GEOMETRY_OUTPUTS),
    "primitive_type": vocabulary.inverted(vocabulary.MESH_OUTPUTS),
}


def workgroup_size(shader: Shader) -> tuple[int, ...]:
    size = shader.fields.get("workgroup_size", (1, 1, 1))  # as `nir-run` takes a shader with no header
    if not isinstance(size, tuple) or len(size) != 3 or min(size) < 1 or shader.fields.get("workgroup_size_variable"):
        raise Unwritable("the header gives no fixed workgroup_size")
    return size


def sizes_that_preserve_specials(shader: Shader) -> set[int]:
    own = {bits for bits in vocabulary.FLOAT_SIZES if shader.fields.get(f"signed_zero_inf_nan_preserve_fp{bits}")}
    return own | shader.float_controls.preserve_specials


def _float_modes(shader: Shader) -> Iterator[ExecutionMode]:
    controls = shader.float_controls
    sizes = {
        "DenormPreserve": controls.preserve_denormals,
        "DenormFlushToZero": controls.flush_denormals,
        "RoundingModeRTE": controls.round_to_nearest,
        "RoundingModeRTZ": controls.round_toward_zero,
        "SignedZeroInfNanPreserve": sizes_that_preserve_specials(shader),
    }
    return ((name, (bits,)) for name, given in sizes.items() for bits in sorted(given))


def execution_modes(main: Function) -> Iterator[ExecutionMode]:
    shader = main.shader
    fields, stage = shader.fields, shader.stage
    if stage in vocabulary.WORKGROUP_STAGES:
        yield "LocalSize", workgroup_size(shader)
    if stage == Stage.FRAGMENT:
        yield "OriginUpperLeft", ()
        if fields.get("pixel_center_integer"):
            raise Unwritable("Vulkan has no pixel_center_integer")
        depth = Slot.named("FRAG_RESULT_DEPTH")
        if fields.get("depth_layout") or any(v.mode == Mode.SHADER_OUT and v.slot == depth for v in shader.variables):
            yield "DepthReplacing", ()
    yield from ((name, ()) for name, key in _FLAGS.items() if fields.get(key))
    yield from ((name, ()) for name, (key, value) in _VALUES.items() if fields.get(key) == value)
    for key, name in _COUNTS.get(stage, {}).items():
        if isinstance(count := fields.get(key), int) and (count or key != "tcs_vertices_out"):
            yield name, (count,)
    for key, names in _PRIMITIVES.items():
        if key in fields:
            if fields[key] not in names:
                raise Unwritable(f"the header's {key} is {fields[key]}, which Vulkan does not have")
            yield names[str(fields[key])], ()
    yield from _float_modes(shader)

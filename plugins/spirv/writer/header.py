"""From the shader's header to execution modes."""

from __future__ import annotations

from collections.abc import Iterator

from nirkit import Deref, Mode, Shader, Slot, Stage
from nirkit.plugins.spirv import vocabulary
from nirkit.plugins.spirv.envelope import Envelope, envelope_of
from nirkit.plugins.spirv.writer.assembly import Decoration, Operand, Shape, Unwritable, word
from nirkit.plugins.spirv.writer.emitter import Emitter
from nirkit.plugins.spirv.writer.float_flags import sizes_that_preserve_specials

ExecutionMode = tuple[str, tuple[Operand, ...]]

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


def _size_mode(e: Emitter, envelope: Envelope, is_alone: bool) -> ExecutionMode:
    """The built-in needs no feature, unlike `LocalSizeId`, but it holds for every entry point of the module."""
    extents = e.shader.spec_workgroup_size
    if extents is None and "LocalSizeId" not in envelope.uses:
        return "LocalSize", workgroup_size(e.shader)
    if extents is None:
        return "LocalSizeId", tuple(map(e.types.uint, workgroup_size(e.shader)))
    parts = tuple([e.types.spec_value(extent) for extent in extents])
    if "LocalSizeId" in envelope.uses or not (is_alone or envelope.version):
        return "LocalSizeId", parts
    type, built_in = e.types.numeric(Shape("uint", 32, 3)), Decoration("BuiltIn", (word("BuiltIn", "WorkgroupSize"),))
    e.assembly.declare("OpSpecConstantComposite", type, *parts, decorations=[built_in]).is_pure = False
    return "LocalSize", workgroup_size(e.shader)


def _replaces_depth(e: Emitter, envelope: Envelope) -> bool:
    """A dump says so in its header, or only declares the output."""
    depth = Slot.named("FRAG_RESULT_DEPTH")
    outputs = [v for v in e.shader.variables if v.mode == Mode.SHADER_OUT and v.slot == depth]
    if not envelope.version:
        return bool(outputs or e.shader.fields.get("depth_layout"))
    is_written = any(deref.variable in outputs and deref.uses for deref in e.function.instructions_of(Deref))
    return is_written or "DepthReplacing" in envelope.uses


def execution_modes(e: Emitter, *, is_alone: bool) -> Iterator[ExecutionMode]:
    shader = e.shader
    fields, stage, envelope = shader.fields, shader.stage, envelope_of(shader)
    if stage in vocabulary.WORKGROUP_STAGES:
        yield _size_mode(e, envelope, is_alone)
    if fields.get("pixel_center_integer"):
        raise Unwritable("Vulkan has no PixelCenterInteger")
    if stage == Stage.FRAGMENT:
        yield "OriginUpperLeft", ()
        if _replaces_depth(e, envelope):
            yield "DepthReplacing", ()
    for bits, mask in envelope.fast_math.items():
        yield "FPFastMathDefault", (e.types.numeric(Shape("float", bits)), e.types.uint(mask))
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

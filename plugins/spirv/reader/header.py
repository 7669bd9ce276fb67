"""From an entry point's execution modes to the shader's header."""

from __future__ import annotations

import re
from collections.abc import Sequence

from nirkit import FieldValue, Hex, SpecValue, Stage, specialized
from nirkit.plugins.spirv import grammar, vocabulary
from nirkit.plugins.spirv.envelope import Envelope
from nirkit.plugins.spirv.reader.binary import Refusal, named
from nirkit.plugins.spirv.reader.module import EntryPoint
from nirkit.plugins.spirv.reader.placement import built_in
from nirkit.plugins.spirv.reader.reflection import reflection_of
from nirkit.plugins.spirv.reader.translator import PRESERVE_ALL, Translator, fast_math_flags
from nirkit.plugins.spirv.reader.values import Constant, as_spec_value

Fields = dict[str, FieldValue]

# What Mesa prints for a stage even where it is zero.
_TESSELLATION: Fields = {"primitive_mode": 0, "tcs_vertices_out": 0, "spacing": 0}
_DEFAULTS: dict[str, Fields] = {
    Stage.TESS_CTRL: _TESSELLATION,
    Stage.TESS_EVAL: _TESSELLATION,
    Stage.GEOMETRY: {"invocations": 1},
}
_VERTEX_COUNTS: dict[str, str] = {Stage.GEOMETRY: "vertices_out", Stage.MESH: "max_vertices_out"}
_VERTICES_IN = {"POINTS": 1, "LINES": 2, "TRIANGLES": 3, "LINES_ADJACENCY": 4, "TRIANGLES_ADJACENCY": 6}


def read_header(t: Translator, entry: EntryPoint) -> None:
    module, shader = t.context.module, t.context.shader
    fields = dict(_DEFAULTS.get(shader.stage, {}))
    names: list[str] = []
    size: Sequence[int | SpecValue] = ()
    fast_math: dict[int, int] = {}
    for instruction in module.execution_modes:
        if instruction.operands[0] != entry.function:
            continue
        t.start(instruction)
        name, operands = named("ExecutionMode", instruction.operands[1]), instruction.operands[2:]
        if len(operands) != grammar.enumerant("ExecutionMode", name).parameters:
            raise Refusal(f"the execution mode {name} cannot have {len(operands)} operands")
        names.append(name)
        if name in ("LocalSize", "LocalSizeId"):
            size = operands if name == "LocalSize" else [t.extent(id) for id in operands]
        elif name == "FPFastMathDefault":
            fast_math[t.type(operands[0]).bits] = t.literal(operands[1]) & 0xFFFFFFFF
        else:
            fields |= _mode(t, name, operands, fields)
    if fast_math:  # then a size that has no default is allowed nothing
        t.context.float_defaults = {bits: fast_math_flags(fast_math.get(bits, 0)) for bits in vocabulary.FLOAT_SIZES}
    t.context.offset = entry.offset
    if shader.stage in vocabulary.WORKGROUP_STAGES:
        fields = _workgroup_size(t, size) | fields
    if module.memory_model == "Vulkan":
        fields["vulkan_memory_model"] = True
    fields |= {f"spec_constant[{id}]": str(constant) for id, constant in sorted(t.context.spec_constants.items())}
    for key, field in (fields | _envelope(t, entry, names, fast_math).fields()).items():
        shader.set_field(key, field)


def _workgroup_size(t: Translator, size: Sequence[int | SpecValue]) -> Fields:
    """A constant that is the built-in overrides the execution mode."""
    for id, (value, *_) in t.definitions.items():
        if isinstance(value, Constant) and built_in(t.context.module.decorations_of(id)) == "WorkgroupSize":
            size = value.values
    extents = [as_spec_value(extent, 32) for extent in size]
    if len(extents) != 3 or 0 in size:
        raise Refusal("the entry point has no valid workgroup size")
    fields: Fields = {"workgroup_size": tuple([specialized(extent, {}) for extent in extents])}
    if any(extent.spec_ids for extent in extents):
        fields["spec_workgroup_size"] = " ".join(map(str, extents))
    return fields


def _envelope(t: Translator, entry: EntryPoint, modes: Sequence[str], fast_math: dict[int, int]) -> Envelope:
    module = t.context.module
    uses = [name for name in ("DepthReplacing", "LocalSizeId") if name in modes]
    if "OpKill" in module.terminators and "OpTerminateInvocation" not in module.terminators:
        uses.append("OpKill")
    reflection = reflection_of(t.context, entry)
    return Envelope(
        module.version,
        tuple(module.capabilities),
        _as_words(module.extensions),
        (module.addressing_model, module.memory_model),
        module.source,
        tuple(uses),
        _as_words(sorted(t.context.unkept | _misplaced(t))),
        fast_math,
        tuple(reflection),
    )


def _as_words(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(re.sub(r"[^\w.]", "_", name) for name in names)


def _misplaced(t: Translator) -> set[str]:
    """Reflection's decorations are kept only on global variables and on members."""
    module = t.context.module
    variables = {found.result for found in module.declarations if "Variable" in found.name}
    others = [said for id, said in module.decorations.items() if isinstance(id, int) and id not in variables]
    return {name for said in others for name in ("UserSemantic", "UserTypeGOOGLE", "CounterBuffer") if name in said}


def _mode(t: Translator, name: str, operands: Sequence[int], fields: Fields) -> Fields:
    stage = t.context.shader.stage
    if name in vocabulary.MODE_FLAGS:
        return {vocabulary.MODE_FLAGS[name]: True}
    if name in vocabulary.MODE_VALUES:
        key, value = vocabulary.MODE_VALUES[name]
        return {} if name == "DepthReplacing" and key in fields else {key: value}
    if name in (*vocabulary.FLOAT_MODES, "SignedZeroInfNanPreserve"):
        return _float_mode(t, name, operands[0], fields)
    if stage == Stage.GEOMETRY and name in vocabulary.GEOMETRY_INPUTS:
        primitive = vocabulary.GEOMETRY_INPUTS[name]
        return {"input_primitive": primitive, "vertices_in": _VERTICES_IN[primitive]}
    if stage == Stage.GEOMETRY and name in vocabulary.GEOMETRY_OUTPUTS:
        return {"output_primitive": vocabulary.GEOMETRY_OUTPUTS[name]}
    if stage == Stage.MESH and name in vocabulary.MESH_OUTPUTS:
        return {"primitive_type": vocabulary.MESH_OUTPUTS[name]}
    if name in vocabulary.TESSELLATION_DOMAINS:
        return {"primitive_mode": vocabulary.TESSELLATION_DOMAINS[name]}
    match name:
        case "Invocations":
            return {"invocations": max(operands[0], 1)}
        case "OutputVertices":
            return {_VERTEX_COUNTS.get(stage, "tcs_vertices_out"): operands[0]}
        case "OutputPrimitivesEXT":
            return {"max_primitives_out": operands[0]}
        case "VertexOrderCw":
            return {"cw": True}  # not the same as saying nothing, since the other stage may say it
    raise Refusal(f"the execution mode {name} is not supported")


def _float_mode(t: Translator, name: str, bits: int, fields: Fields) -> Fields:
    if bits not in vocabulary.FLOAT_SIZES:
        raise Refusal(f"there are no floats of {bits} bits")
    if name == "SignedZeroInfNanPreserve":  # NIR says this of each instruction
        t.context.float_defaults[bits] = PRESERVE_ALL
        return {f"signed_zero_inf_nan_preserve_fp{bits}": True}
    mask = fields.get("float_controls_execution_mode", 0)
    assert isinstance(mask, int)
    bit = 3 * vocabulary.FLOAT_MODES.index(name) + vocabulary.FLOAT_SIZES.index(bits)
    return {"float_controls_execution_mode": Hex(mask | 1 << bit, 8)}

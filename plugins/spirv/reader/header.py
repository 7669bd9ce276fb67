"""From an entry point's execution modes to the shader's header."""

from __future__ import annotations

from collections.abc import Sequence

from nirkit import FieldValue, Hex, Stage
from nirkit.plugins.spirv import grammar, vocabulary
from nirkit.plugins.spirv.reader.binary import Refusal, named
from nirkit.plugins.spirv.reader.module import EntryPoint
from nirkit.plugins.spirv.reader.placement import built_in
from nirkit.plugins.spirv.reader.translator import PRESERVE_ALL, Translator, fast_math_flags
from nirkit.plugins.spirv.reader.values import Constant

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
    for instruction in module.execution_modes:
        if instruction.operands[0] == entry.function:
            t.start(instruction)
            name, operands = named("ExecutionMode", instruction.operands[1]), instruction.operands[2:]
            if len(operands) != grammar.enumerant("ExecutionMode", name).parameters:
                raise Refusal(f"the execution mode {name} cannot have {len(operands)} operands")
            fields |= _mode(t, name, operands, fields)
    if shader.stage in vocabulary.WORKGROUP_STAGES:
        t.context.offset = entry.offset
        for id, (value, *_) in t.definitions.items():
            if isinstance(value, Constant) and built_in(module.decorations_of(id)) == "WorkgroupSize":
                fields["workgroup_size"] = value.values
        size = fields.pop("workgroup_size", ())
        if not isinstance(size, tuple) or len(size) != 3 or min(size) < 1:
            raise Refusal("the entry point has no valid workgroup size")
        fields = {"workgroup_size": size, **fields}
    if module.memory_model == "Vulkan":
        fields["vulkan_memory_model"] = True
    for key, field in fields.items():
        shader.set_field(key, field)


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
        case "LocalSize":
            return {"workgroup_size": tuple(operands)}
        case "LocalSizeId":
            return {"workgroup_size": tuple(map(t.literal, operands))}
        case "Invocations":
            return {"invocations": max(operands[0], 1)}
        case "OutputVertices":
            return {_VERTEX_COUNTS.get(stage, "tcs_vertices_out"): operands[0]}
        case "OutputPrimitivesEXT":
            return {"max_primitives_out": operands[0]}
        case "VertexOrderCw":
            return {"cw": True}  # not the same as saying nothing, since the other stage may say it
        case "FPFastMathDefault":
            t.context.float_defaults[t.type(operands[0]).bits] = fast_math_flags(t.literal(operands[1]) & 0xFFFFFFFF)
            return {}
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

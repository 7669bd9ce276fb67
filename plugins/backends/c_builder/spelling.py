"""From the words that Mesa prints to the C names that they stand for, as of Mesa 26.2."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from nirkit import AtomicOp, Slot


class Untranslatable(ValueError):
    """A word of the dump has no C name that is known here. The output gets a mark in its place."""


def c_string(text: str) -> str:
    """A string literal that is safe inside a comment too. `?` could start a trigraph."""
    data = text.encode(errors="surrogateescape")
    return '"' + "".join(chr(b) if 32 <= b < 127 and chr(b) not in '"\\?*' else f"\\{b:03o}" for b in data) + '"'


def truth(value: object) -> str:
    return "true" if value else "false"


def bare_name(name: str) -> str:
    """Without the `#3` that the printer adds to tell names apart."""
    return re.sub(r"#\d+$", "", name)


def mark(what: str, printed: object = None) -> str:
    """A comment on something that the reader has to supply."""
    return f"// FIXME: {what}" + ("" if printed is None else f": {c_string(str(printed))}")


def identifier(text: str, prefix: str = "") -> str:
    if not re.fullmatch(r"[A-Za-z_]\w*", prefix + text, re.ASCII):
        raise Untranslatable(text)
    return prefix + text


def look_up(table: Mapping[str, str], word: str) -> str:
    if word not in table:
        raise Untranslatable(word)
    return table[word]


def _names(prefix: str, same: str, **others: str) -> dict[str, str]:
    """A table of the words that are spelt alike in C, and of those that are not."""
    case = str.upper if prefix.isupper() else str
    return {word: prefix + case(word.replace("-", "_")) for word in same.split()} | {
        word.replace("_", "-"): prefix + name for word, name in others.items()
    }


MODES = {
    **_names("nir_var_", "shader_in shader_out uniform image shader_temp function_temp", system="system_value"),
    **_names("nir_var_", "shader_call_data ray_hit_attrib resource_heap sampler_heap"),
    **_names("nir_var_mem_", "ubo ssbo shared global generic push_const constant task_payload node_payload"),
    **_names("nir_var_mem_", "node_payload_in pixel_local_in pixel_local_out"),
    "pixel_local": "nir_var_mem_pixel_local_inout",
}
ACCESS = _names(
    "ACCESS_",
    "coherent restrict volatile non-uniform non-temporal include-helpers in-bounds keep-scalar skip-helpers atomic "
    "sparse is-swizzled-amd uses-format-amd fmask-lowered-amd cp-ge-coherent-amd smem-amd fused-eu-disable-intel "
    "istream-pan estream-pan",
    readonly="NON_WRITEABLE",
    writeonly="NON_READABLE",
    reorderable="CAN_REORDER",
    speculatable="CAN_SPECULATE",
)
DIMENSIONS = _names(
    "GLSL_SAMPLER_DIM_", "1D 2D 3D Cube Rect Buf External Subpass", Subpass_MSAA="SUBPASS_MS", **{"2D_MSAA": "MS"}
)
PRECISIONS = _names("GLSL_PRECISION_", "", highp="HIGH", mediump="MEDIUM", lowp="LOW")
FLOAT_CONTROLS = {
    **_names("nir_fp_", "exact no-contract no-reassoc no-transform"),
    "preserve:sz": "nir_fp_preserve_signed_zero",
    "preserve:inf": "nir_fp_preserve_inf",
    "preserve:nan": "nir_fp_preserve_nan",
}
# Mesa 25.2 has a mask of what to preserve, and one `exact` for all that forbids a rewrite.
OLDER_FLOAT_CONTROLS = {
    "preserve:sz": "FLOAT_CONTROLS_SIGNED_ZERO_PRESERVE",
    "preserve:inf": "FLOAT_CONTROLS_INF_PRESERVE",
    "preserve:nan": "FLOAT_CONTROLS_NAN_PRESERVE",
}
HINTS = {
    "flatten": "nir_selection_control_flatten",
    "don't flatten": "nir_selection_control_dont_flatten",
    "divergent always taken": "nir_selection_control_divergent_always_taken",
    "unroll": "nir_loop_control_unroll",
    "don't unroll": "nir_loop_control_dont_unroll",
}
_SEMANTICS = _names(
    "NIR_MEMORY_",
    "",
    ACQ="ACQUIRE",
    REL="RELEASE",
    AVAILABLE="MAKE_AVAILABLE",
    VISIBLE="MAKE_VISIBLE",
    ARRIVE="CONTROL_ARRIVE",
    WAIT="CONTROL_WAIT",
)
_BUFFERS = {"UBO": "uniform_buffer", "accel_struct": "acceleration_structure"}
_DESCRIPTORS = _names("nir_descriptor_type_", "", SSBO="storage_buffer", **_BUFFERS)
VULKAN_DESCRIPTORS = {"UBO": "6", "SSBO": "7", "accel-struct": "1000150000"}  # VkDescriptorType, as Mesa 25.2 has it
_ATOMICS: dict[str, str] = {op: f"nir_atomic_op_{op.name.lower()}" for op in AtomicOp}
_RESOURCES = _names(
    "nir_resource_type_",
    "sampler",
    texture="sampled_image",
    RO_image="read_only_image",
    RW_image="read_write_image",
    RO_SSBO="read_only_storage_buffer",
    RW_SSBO="read_write_storage_buffer",
    **{"texture+sampler": "combined_sampled_image"},
    **_BUFFERS,
)
_LAYOUTS = {"row_major": "GLSL_MATRIX_LAYOUT_ROW_MAJOR", "col_major": "GLSL_MATRIX_LAYOUT_COLUMN_MAJOR"}
_SIGNED = {word: f"NIR_CMAT_{word.upper()}_SIGNED" for word in ("A", "B", "C", "Result")}
_INTEL = _names("nir_resource_intel_", "bindless pushable sampler non-uniform sampler-embedded internal")
IO_FLAGS = {
    **{word: word for word in ("high_16bits", "high_dvec2", "no_varying", "no_sysval_output")},
    **{word: word for word in ("no_validate", "no_signed_zero", "invariant")},
    "explicit_strict": "interp_explicit_strict",
    "dualsrc": "dual_source_blend_index",
    "fbfetch": "fb_fetch_output",
    "coherent": "fb_fetch_output_coherent",
    "perview": "per_view",
    "mediump": "medium_precision",
}


def joined(table: Mapping[str, str], words: Iterable[str], type: str) -> str:
    """Flags of an enum. C++ makes an integer of two, so they need a cast."""
    names = [look_up(table, word) for word in words if word not in ("none", "NONE")]
    return names[0] if len(names) == 1 else f"({type})({' | '.join(names) or 0})"


def pixel_format(word: str) -> str:
    return identifier(word.upper(), "PIPE_FORMAT_")


def location(slot: Slot | None) -> str:
    """A slot is printed by its C name, or as a number."""
    if slot is None:
        return "-1"
    if slot.name == "UNKNOWN":
        raise Untranslatable(slot.name)
    return str(slot) if re.fullmatch(r"-?\d+", str(slot)) else identifier(str(slot))


def _flags(type: str, table: Mapping[str, str]) -> tuple[str, Callable[[Sequence[str]], str]]:
    return type, lambda words: joined(table, words, type)


def _prefixed(type: str, prefix: str) -> tuple[str, Callable[[Sequence[str]], str]]:
    return type, lambda words: identifier("|".join(words), prefix)


# The indices that are no plain numbers: their C type, and how their words are written.
ENUM_INDICES = {
    **dict.fromkeys(("access", "dst_access", "src_access"), _flags("gl_access_qualifier", ACCESS)),
    **dict.fromkeys(("src_type", "dest_type"), _prefixed("nir_alu_type", "nir_type_")),
    **dict.fromkeys(("execution_scope", "memory_scope"), _prefixed("mesa_scope", "SCOPE_")),
    **dict.fromkeys(("reduction_op", "alu_op"), _prefixed("nir_op", "nir_op_")),
    **dict.fromkeys(("dest_base_type", "src_base_type", "src_base_type2"), _flags("glsl_base_type", {})),
    "memory_semantics": _flags("nir_memory_semantics", _SEMANTICS),
    "memory_modes": _flags("nir_variable_mode", MODES),
    "image_dim": _flags("glsl_sampler_dim", DIMENSIONS),
    "format": ("pipe_format", lambda words: pixel_format(words[0])),
    "desc_type": _flags("nir_descriptor_type", _DESCRIPTORS),
    "resource_type": _flags("nir_resource_type", _RESOURCES),
    "matrix_layout": _flags("glsl_matrix_layout", _LAYOUTS),
    "cmat_signed_mask": _flags("nir_cmat_signed", _SIGNED),
    "resource_access_intel": _flags("nir_resource_data_intel", _INTEL),
    "atomic_op": _flags("nir_atomic_op", _ATOMICS),
    "interp_mode": _prefixed("glsl_interp_mode", ""),
    "rounding_mode": _prefixed("nir_rounding_mode", "nir_rounding_mode_"),
    "ray_query_value": _prefixed("nir_ray_query_value", "nir_ray_query_value_"),
    "preamble_class": _prefixed("nir_preamble_class", "nir_preamble_class_"),
}

"""A shader's header, as C++ statements."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nirkit import FieldValue, Shader, Stage
from nirkit.core.ir.printer import header_lines
from nirkit.core.values.header import read_field
from nirkit.plugins.backends.c_builder.releases import Release
from nirkit.plugins.backends.c_builder.spelling import Untranslatable, c_string, identifier, mark


def _members(owner: str, names: str) -> dict[str, str]:
    return {name: f"{owner}.{name}" for name in names.split()}


# By the header's key, the member of nir_shader.
_COMMON = {
    "inputs": "num_inputs",
    "outputs": "num_outputs",
    "uniforms": "num_uniforms",
    "shared": "info.shared_size",  # as older releases print these two
    "ubos": "info.num_ubos",
    "scratch": "scratch_size",
    "constants": "constant_data_size",
    **_members(
        "info",
        """name label next_stage num_textures num_ubos num_abos num_ssbos num_images shared_size task_payload_size
        ray_queries workgroup_size float_controls_execution_mode derivative_group xfb_stride
        subgroup_size api_subgroup_size max_subgroup_size min_subgroup_size api_subgroup_size_draw_uniform
        inputs_read outputs_written outputs_read patch_inputs_read patch_outputs_written patch_outputs_read
        inputs_read_indirectly dual_slot_inputs per_primitive_inputs per_primitive_outputs per_view_outputs
        clip_distance_array_size cull_distance_array_size bit_sizes_float bit_sizes_int
        uses_wide_subgroup_intrinsics uses_texture_gather uses_resource_info_query first_ubo_is_default_ubo
        separate_shader known_interpolation_qualifiers has_transform_feedback_varyings flrp_lowered io_lowered
        writes_memory""",
    ),
}
_BITSETS = _members(
    "info", "system_values_read textures_used textures_used_by_txf samplers_used images_used image_buffers msaa_images"
)
_COMPUTE = _members("info.cs", "ptr_size workgroup_size_hint user_data_components_amd")
_TESSELLATION = {
    "primitive_mode": "info.tess._primitive_mode",
    **_members("info.tess", "tcs_vertices_out spacing ccw point_mode tcs_cross_invocation_inputs_read"),
}
_BY_STAGE: dict[str, dict[str, str]] = {
    Stage.COMPUTE: _COMPUTE,
    Stage.KERNEL: _COMPUTE,
    Stage.TESS_CTRL: _TESSELLATION,
    Stage.TESS_EVAL: _TESSELLATION,
    Stage.VERTEX: _members("info.vs", "double_inputs blit_sgprs_amd window_space_position needs_edge_flag"),
    Stage.MESH: _members("info.mesh", "max_vertices_out max_primitives_out primitive_type nv"),
    Stage.GEOMETRY: _members(
        "info.gs",
        "output_primitive input_primitive vertices_out invocations vertices_in uses_end_primitive active_stream_mask",
    ),
    Stage.FRAGMENT: _members(
        "info.fs",
        """uses_discard uses_fbfetch_output color_is_dual_source require_full_quads uses_sample_qualifier
        needs_coarse_quad_helper_invocations needs_full_quad_helper_invocations uses_sample_shading
        early_fragment_tests inner_coverage post_depth_coverage pixel_center_integer origin_upper_left depth_layout
        pixel_interlock_ordered pixel_interlock_unordered sample_interlock_ordered sample_interlock_unordered""",
    ),
}
_PRIMITIVES = ("output_primitive", "input_primitive", "primitive_type")
_ENUMS = ("primitive_mode", "spacing", "depth_layout", "derivative_group", "subgroup_size")  # printed as numbers
_DEFAULTS = {"name": "", "max_subgroup_size": 128, "min_subgroup_size": 1}  # all others start as 0
_NOT_FOR_PASSES = ("source_blake3", "source_sha1", "stage", "internal", "entry_point")


def header_statements(shader: Shader, release: Release) -> Iterator[str]:
    yield f"b->shader->info.stage = {identifier(shader.stage)};"
    # nir_builder_init_simple_shader makes a shader internal, which hides it from NIR_DEBUG=print.
    yield f"b->shader->info.internal = {'true' if shader.fields.get('internal') else 'false'};"
    members = _COMMON | _BITSETS | _BY_STAGE.get(shader.stage, {})
    printed = {field.key: field.line.partition(":")[2].strip() for field in map(read_field, header_lines(shader))}
    left = []
    for key, value in shader.fields.items():
        if key in _NOT_FOR_PASSES or _DEFAULTS.get(key, 0) == value:
            continue
        try:
            if key not in members or key in release.lacks:
                raise Untranslatable(key)
            yield from list(_assignments(key, f"b->shader->{members[key]}", value))
        except Untranslatable:
            left.append(f"{key}: {printed[key]}")
    if shader.fields.get("constants"):
        yield mark("the dump gives the size of the constant data, but not its bytes")
        yield "b->shader->constant_data = rzalloc_size(b->shader, b->shader->constant_data_size);"
    if left:
        yield mark("these fields are not set")
        yield from (f"//    {c_string(line)}" for line in left)


def _assignments(key: str, member: str, value: FieldValue) -> Iterator[str]:
    if isinstance(value, str):
        yield from _from_text(key, member, value)
    elif isinstance(value, tuple):
        yield from (f"{member}[{at}] = {number};" for at, number in enumerate(value[: 4 if key == "xfb_stride" else 3]))
    elif isinstance(value, frozenset):
        yield f"{member} = {sum(1 << slot for slot in value):#x};"
    elif key in _BITSETS:
        yield from (f"BITSET_SET({member}, {bit});" for bit in range(value.bit_length()) if value >> bit & 1)
    elif key in _ENUMS:
        yield f"{member} = (decltype({member})){int(value)};"
    else:
        yield f"{member} = {str(value).lower()};"


def _from_text(key: str, member: str, text: str) -> Iterator[str]:
    if key in ("name", "label"):
        yield f"{member} = {c_string(text)};"
    elif key in _PRIMITIVES:
        yield f"{member} = {identifier(text, 'MESA_PRIM_')};"
    elif key == "next_stage":
        yield f"{member} = {identifier(text)};"
    elif key == "workgroup_size" and (size := re.fullmatch(r"(\d+), (\d+), (\d+) \(variable\)", text)):
        yield from _assignments(key, member, tuple(map(int, size.groups())))
        yield "b->shader->info.workgroup_size_variable = true;"
    else:
        raise Untranslatable(text)

"""What each index, flag, qualifier and header field is to a verdict.

A "meaning" is part of what the shader does. A "promise" of the original may be counted on, and a new one must hold.
What is "harmless" may change freely. Anything that is not listed counts as a meaning that nirkit does not know, so a
change in it rules out a proof.
"""

from __future__ import annotations

from typing import Literal

from nirkit.core.values.alu_flags import AluFlag
from nirkit.core.values.slots import IoFlag
from nirkit.core.values.words import Access, VariableFlag

Class = Literal["meaning", "promise", "harmless"]


def _classes(*, meaning: str = "", promise: str = "", harmless: str = "") -> dict[str, Class]:
    groups: dict[Class, str] = {"meaning": meaning, "promise": promise, "harmless": harmless}
    return {name: kind for kind, names in groups.items() for name in names.split()}


INDICES = _classes(
    meaning="""
        base offset_shift write_mask access dst_access src_access atomic_op execution_scope memory_scope
        memory_semantics memory_modes reduction_op cluster_size component io_semantics io_xfb io_xfb2 interp_mode
        stream_id ucp_id column src_type dest_type rounding_mode saturate fp_math_ctrl image_dim image_array format
        desc_set binding desc_type num_components num_array_elems bit_size legacy_fabs legacy_fneg legacy_fsat
        src_is_reg dst_is_reg param_idx fmt_idx preamble_class call_idx stack_size ray_query_value committed cmat_desc
        dst_cmat_desc src_cmat_desc cmat_signed_mask matrix_layout alu_op dest_base_type src_base_type src_base_type2
        driver_location enabled_channels explicit_coord fetch_inactive flags freep mutex_id_pco mutex_op_pco
        neg_hi_amd neg_lo_amd num_matrices offset0 offset1 st64 offset_shift_nv repeat_count systolic_depth
        resource_access_intel resource_block_intel roundzero scale sign_extend smp_flags_pco swizzle_mask synchronous
        target include_helpers spec_id spec_default""",
    promise="range range_base align_mul align_offset divergent arg_num_lsb_zero arg_upper_bound_u32_amd",
    # The first repeats the descriptor's type; the second only names a value for the pass that made it.
    harmless="resource_type value_id",
)

QUALIFIERS = _classes(
    meaning=f"""
        {Access.COHERENT} {Access.VOLATILE} {Access.ATOMIC} {Access.INCLUDE_HELPERS} {Access.SKIP_HELPERS}
        {Access.NON_UNIFORM} {Access.SPARSE} {Access.IS_SWIZZLED_AMD} {Access.USES_FORMAT_AMD}
        {Access.FMASK_LOWERED_AMD} {Access.CP_GE_COHERENT_AMD} {Access.FUSED_EU_DISABLE_INTEL}""",
    promise=f"""
        {Access.RESTRICT} {Access.READONLY} {Access.REORDERABLE} {Access.SPECULATABLE} {Access.IN_BOUNDS}
        {Access.SMEM_AMD}""",
    # The first says what the accesses themselves show, and the others are hints to caches and later passes.
    harmless=f"""
        {Access.WRITEONLY} {Access.NON_TEMPORAL} {Access.KEEP_SCALAR} {Access.ISTREAM_PAN}
        {Access.ESTREAM_PAN}""",
)

ALU_FLAGS = _classes(
    meaning=f"""
        {AluFlag.EXACT} {AluFlag.NO_CONTRACT} {AluFlag.NO_REASSOC} {AluFlag.NO_TRANSFORM}
        {AluFlag.PRESERVE_SIGNED_ZERO} {AluFlag.PRESERVE_INF} {AluFlag.PRESERVE_NAN} {AluFlag.RELAXED_PRECISION}""",
    promise=f"{AluFlag.NO_SIGNED_WRAP} {AluFlag.NO_UNSIGNED_WRAP}",
    harmless=AluFlag.NO_REWRITE,
)

IO_FLAGS = _classes(
    meaning=f"""
        {IoFlag.EXPLICIT_STRICT} {IoFlag.DUAL_SOURCE} {IoFlag.FB_FETCH} {IoFlag.COHERENT} {IoFlag.PER_VIEW}
        {IoFlag.PER_PRIMITIVE} {IoFlag.MEDIUM_PRECISION} {IoFlag.HIGH_16BITS} {IoFlag.INVARIANT} {IoFlag.HIGH_DVEC2}
        {IoFlag.NO_VARYING} {IoFlag.NO_SYSVAL_OUTPUT} {IoFlag.NO_SIGNED_ZERO}""",
    harmless=IoFlag.NO_VALIDATE,
)

VARIABLE_FLAGS = _classes(
    meaning=f"""
        {VariableFlag.BINDLESS} {VariableFlag.CENTROID} {VariableFlag.SAMPLE} {VariableFlag.PATCH}
        {VariableFlag.INVARIANT} {VariableFlag.PER_VIEW} {VariableFlag.PER_PRIMITIVE} {VariableFlag.PER_VERTEX}
        {VariableFlag.FB_FETCH_OUTPUT}""",
    harmless=VariableFlag.RAY_QUERY,
)

TEXTURE_SETTINGS = _classes(
    meaning="""
        dim texture_index sampler_index gather_component gather_offsets implicit_lod texture_non_uniform
        sampler_non_uniform sparse skip_helpers backend_flags unknown""",
)

HEADER = _classes(
    meaning="""
        workgroup_size local_size float_controls_execution_mode api_subgroup_size api_subgroup_size_draw_uniform
        subgroup_size min_subgroup_size max_subgroup_size derivative_group zero_initialize_shared_memory
        shared_memory_explicit_layout input_primitive output_primitive vertices_in vertices_out invocations
        tcs_vertices_out primitive_mode spacing ccw point_mode max_vertices_out max_primitives_out primitive_type nv
        origin_upper_left pixel_center_integer early_fragment_tests post_depth_coverage inner_coverage depth_layout
        pixel_interlock_ordered pixel_interlock_unordered sample_interlock_ordered sample_interlock_unordered
        require_full_quads untyped_color_outputs advanced_blend_modes color0_interp color0_sample color0_centroid
        color1_interp color1_sample color1_centroid xfb_stride window_space_position blit_sgprs_amd
        user_data_components_amd ptr_size first_ubo_is_default_ubo clip_distance_array_size cull_distance_array_size
        per_primitive_inputs per_primitive_outputs per_view_outputs dual_slot_inputs spirv_memory_model""",
    promise="shared_size shared task_payload_size scratch",
    # Names, hints, and what `nir_shader_gather_info` or a pass's own bookkeeping works out afresh from the code.
    harmless="""
        name label internal source_blake3 source_sha1 stage next_stage prev_stage separate_shader flrp_lowered
        io_lowered workgroup_size_hint inputs outputs uniforms ubos constants ray_queries num_textures num_ubos
        num_abos num_ssbos num_images inputs_read outputs_written outputs_read system_values_read inputs_read_16bit
        outputs_written_16bit outputs_read_16bit inputs_read_indirectly outputs_read_indirectly
        outputs_written_indirectly outputs_accessed_indirectly inputs_read_indirectly_16bit
        outputs_read_indirectly_16bit outputs_written_indirectly_16bit patch_inputs_read patch_outputs_written
        patch_outputs_read patch_inputs_read_indirectly patch_outputs_read_indirectly patch_outputs_written_indirectly
        textures_used textures_used_by_txf samplers_used images_used image_buffers msaa_images bit_sizes_float
        bit_sizes_int writes_memory uses_discard uses_demote uses_fbfetch_output color_is_dual_source
        needs_quad_helper_invocations needs_coarse_quad_helper_invocations needs_full_quad_helper_invocations
        uses_sample_qualifier uses_sample_shading uses_texture_gather uses_resource_info_query
        uses_wide_subgroup_intrinsics uses_end_primitive active_stream_mask has_transform_feedback_varyings
        double_inputs needs_edge_flag known_interpolation_qualifiers tcs_same_invocation_inputs_read
        tcs_cross_invocation_inputs_read tcs_cross_invocation_outputs_read ms_cross_invocation_output_access
        inlinable_uniform_dw_offsets num_inlinable_uniforms spirv_capabilities spirv_source spirv_version""",
)

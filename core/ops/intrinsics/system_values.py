"""Values that the pipeline supplies. Each is declared without the `load_` that begins its name."""

from nirkit.core.ops import indices as ix
from nirkit.core.ops.intrinsic import COVERAGE, NO_MEMORY, VARIABLE, Result, Source
from nirkit.core.ops.intrinsics.shapes import VECTOR, WORD, action, memory, pure, query, system_value, uniform_value

VEC2, VEC3 = (Result(components, (32,)) for components in (2, 3))
_FLOAT, _FLOAT2, _FLOAT3, FLOAT4 = (Result(components, (32,), type="float") for components in (1, 2, 3, 4))
WIDE_SCALAR, WIDE_VEC3, _WIDE_VECTOR = (Result(components, (32, 64)) for components in (1, 3, VARIABLE))
_FLAG = Result(1, (1,), type="bool")
_BOOLEAN = Result(1, (1, 32), type="bool")
_QUADWORD = Result(1, (64,))
_BASE = (ix.BASE,)
_COLUMN = (ix.COLUMN,)

_VERTEX = (
    system_value("vertex_id", "The number of this vertex, first_vertex included."),
    system_value("vertex_id_zero_base", "The number of this vertex, less first_vertex."),
    uniform_value("first_vertex", "The draw's base vertex if it is indexed, else its first vertex."),
    uniform_value("base_vertex", "The draw's base vertex if it is indexed, else 0."),
    uniform_value("is_indexed_draw", "All ones if the draw has an index buffer, else 0."),
    system_value("instance_id", "The number of this instance, from 0."),
    uniform_value("base_instance", "The draw's first instance."),
    uniform_value("draw_id", "The number of this draw within a multi-draw."),
    uniform_value("num_vertices", "The number of vertices in the draw."),
    system_value("view_index", "The view being rendered."),
    uniform_value("user_clip_plane", "The equation of a user clip plane.", FLOAT4, (ix.UCP_ID,)),
    uniform_value("clip_z_coeff", "The factor that adapts clip-space z to the depth convention.", _FLOAT),
    uniform_value("viewport_scale", "The scale of the viewport transform.", _FLOAT3),
    uniform_value("viewport_offset", "The offset of the viewport transform.", _FLOAT3),
    *(
        uniform_value(f"viewport_{axis}_{term}", f"The {term} of the viewport transform along {axis}.", _FLOAT)
        for axis in "xyz"
        for term in ("scale", "offset")
    ),
    uniform_value("xfb_address", "The address of a transform feedback buffer.", WIDE_SCALAR, _BASE),
    uniform_value("xfb_size", "The size of a transform feedback buffer.", WORD, _BASE),
    system_value("xfb_index_buffer", "The address of the index buffer, for transform feedback.", WIDE_SCALAR),
)

_PRIMITIVE = (
    system_value("primitive_id", "The number of this primitive within the draw."),
    system_value("invocation_id", "The number of this geometry or tessellation control invocation."),
    uniform_value("patch_vertices_in", "The number of vertices in the input patch."),
    system_value("tess_coord", "The position of this vertex within the patch.", _FLOAT3),
    system_value("tess_coord_xy", "The first two components of tess_coord.", _FLOAT2),
    system_value("tess_level_outer", "The tessellation levels of the patch's edges.", FLOAT4),
    system_value("tess_level_inner", "The tessellation levels of the patch's inside.", _FLOAT2),
    uniform_value("tess_level_outer_default", "The edge levels used without a control shader.", FLOAT4),
    uniform_value("tess_level_inner_default", "The inside levels used without a control shader.", _FLOAT2),
    system_value("tcs_mem_attrib_stride", "The distance in memory between a control shader's outputs."),
    uniform_value("provoking_last", "Whether flat inputs come from a primitive's last vertex."),
    uniform_value("rasterization_stream", "The vertex stream that is rasterized."),
    uniform_value("flat_mask", "One bit for each output that is flat shaded.", _QUADWORD, older_sizes=True),
    uniform_value("mesh_view_count", "The number of views that a mesh shader writes."),
    pure("load_mesh_view_indices", ["offset"], VECTOR, "The views that a mesh shader writes.", (ix.BASE, ix.RANGE)),
)

# "poly" is Mesa's library that runs geometry and tessellation shaders as compute shaders.
_EMULATED_GEOMETRY = (
    system_value("index_size_poly", "The size of an index in bytes."),
    system_value("input_topology_poly", "The kind of primitive that is drawn."),
    system_value("vs_outputs_poly", "One bit for each output of the vertex shader.", _QUADWORD),
    system_value("vertex_param_buffer_poly", "The address of the vertex stage's parameters.", _QUADWORD),
    system_value("tess_param_buffer_poly", "The address of the tessellator's parameters.", _QUADWORD),
    system_value("geometry_param_buffer_poly", "The address of the geometry stage's parameters.", _QUADWORD),
    system_value("stat_query_address_poly", "The address of a pipeline statistics counter.", _QUADWORD, _BASE),
    system_value("ro_sink_address_poly", "A read-only address that stands in for an absent buffer.", _QUADWORD),
    pure("ro_to_rw_poly", ["address"], _QUADWORD, "An address that can be written, even if given the read-only sink."),
)

_FRAGMENT = (
    system_value("frag_coord", "The fragment's window position, depth and 1/w.", FLOAT4),
    system_value("frag_coord_xy", "The fragment's window position.", _FLOAT2),
    system_value("frag_coord_z", "The fragment's depth.", _FLOAT),
    system_value("frag_coord_w", "The last component of frag_coord.", _FLOAT),
    system_value("frag_coord_w_rcp", "The reciprocal of frag_coord_w.", _FLOAT),
    system_value("pixel_coord", "The pixel's position as integers.", Result(2, (16,))),
    system_value("front_face", "Whether the primitive faces the viewer.", _BOOLEAN),
    system_value("front_face_fsign", "1.0 if the primitive faces the viewer, else -1.0.", _FLOAT),
    system_value("layer_id", "The framebuffer layer being rendered."),
    system_value("point_coord", "The position within a point sprite.", _FLOAT2),
    action(
        "load_point_coord_maybe_flipped",
        [Source("barycentrics", 2)],
        "The position within a point sprite, with y running either way.",
        (),
        VEC2,
        reads=NO_MEMORY,
        writes=NO_MEMORY,
        older_source_counts=(0,),
    ),
    system_value("line_coord", "The position across a smooth line.", _FLOAT),
    uniform_value("line_width", "The width of lines.", _FLOAT),
    uniform_value("aa_line_width", "The width at which smooth lines are really drawn.", _FLOAT),
    uniform_value("poly_line_smooth_enabled", "Whether polygons and lines are smoothed.", _FLAG),
    system_value("sample_id", "The number of the sample being shaded."),
    system_value("sample_pos", "The current sample's position within the pixel.", _FLOAT2),
    system_value("sample_pos_or_center", "sample_pos when shading by sample, else the pixel's centre.", _FLOAT2),
    pure("load_sample_pos_from_id", ["sample"], Result(2), "A chosen sample's position within the pixel."),
    system_value("sample_mask_in", "The samples that the primitive covers."),
    query("load_sample_mask", [], WORD, "The samples that are alive now.", (), memory(COVERAGE), system_value=True),
    query(
        "load_helper_invocation",
        [],
        _BOOLEAN,
        "Whether this invocation runs only to feed derivatives.",
        (),
        memory(COVERAGE),
        system_value=True,
    ),
    system_value("fully_covered", "Whether the primitive covers the whole pixel.", _FLAG),
    system_value("frag_shading_rate", "The encoded size of the area that one invocation shades."),
    system_value("frag_size", "The fragment's size in pixels under a density map.", VEC2),
    system_value("frag_invocation_count", "The most invocations that a fragment gets under a density map."),
    uniform_value("blend_const_color_rgba", "The blend constant.", FLOAT4),
    *(uniform_value(f"blend_const_color_{c}_float", f"Channel {c} of the blend constant.", _FLOAT) for c in "rgba"),
    uniform_value("blend_const_color_rgba8888_unorm", "The blend constant, packed into bytes."),
    uniform_value("blend_const_color_aaaa8888_unorm", "The blend constant's alpha, in all four bytes."),
)

_COMPUTE = (
    system_value("local_invocation_id", "The position of this invocation in its workgroup.", VEC3),
    system_value("local_invocation_index", "local_invocation_id as one number."),
    uniform_value("workgroup_id", "The position of this workgroup in the dispatch.", VEC3, older_sizes=True),
    uniform_value("workgroup_index", "workgroup_id as one number."),
    uniform_value("base_workgroup_id", "The position of the dispatch's first workgroup.", WIDE_VEC3),
    uniform_value("workgroup_size", "The dimensions of a workgroup.", VEC3),
    uniform_value("num_workgroups", "The dimensions of the dispatch, in workgroups.", VEC3, older_sizes=True),
    system_value("global_invocation_id", "The position of this invocation in the dispatch.", WIDE_VEC3),
    system_value("global_invocation_index", "global_invocation_id as one number.", WIDE_SCALAR),
    uniform_value("base_global_invocation_id", "The position of the dispatch's first invocation.", WIDE_VEC3),
    uniform_value("global_size", "The dimensions of the dispatch, in invocations.", WIDE_VEC3),
    uniform_value("work_dim", "How many dimensions an OpenCL dispatch has."),
    system_value("shader_index", "The number of this node in a work graph."),
    system_value("coalesced_input_count", "The number of payloads that this work graph node was given."),
    uniform_value("subgroup_size", "The number of invocations in a subgroup."),
    system_value("subgroup_invocation", "The number of this invocation in its subgroup."),
    uniform_value("subgroup_id", "The number of this subgroup in its workgroup."),
    uniform_value("num_subgroups", "The number of subgroups in a workgroup."),
    *(
        system_value(f"subgroup_{name}_mask", f"The invocations whose number is {relation} this one's.", _WIDE_VECTOR)
        for name, relation in (("eq", "=="), ("ge", ">="), ("gt", ">"), ("le", "<="), ("lt", "<"))
    ),
    uniform_value("core_id", "The number of the GPU core that runs this."),
    uniform_value("core_count_arm", "The number of GPU cores."),
    uniform_value("core_max_id_arm", "The highest number of a GPU core."),
    uniform_value("warp_id_arm", "The number of this warp on its core."),
    uniform_value("warp_max_id_arm", "The highest number of a warp."),
)

_ADDRESSES = (
    *(
        system_value(f"{mode}_base_ptr", f"The address at which {mode} memory starts.", _WIDE_VECTOR)
        for mode in ("constant", "global", "shared")
    ),
    system_value("scratch_base_ptr", "The address at which scratch memory starts.", _WIDE_VECTOR, _BASE),
    uniform_value("printf_buffer_address", "The address of the buffer that printf fills.", WIDE_SCALAR),
    uniform_value("printf_buffer_size", "The size of the buffer that printf fills."),
    uniform_value("abort_buffer_address", "The address of the buffer for abort messages.", WIDE_SCALAR),
    uniform_value("abort_buffer_size", "The size of the buffer for abort messages."),
)

_RAYS = (
    system_value("ray_launch_id", "The position of this invocation in the ray launch.", VEC3),
    uniform_value("ray_launch_size", "The dimensions of the ray launch.", VEC3),
    *(
        system_value(f"ray_{space}_{part}", f"The ray's {part} in {space} space.", _FLOAT3)
        for space in ("world", "object")
        for part in ("origin", "direction")
    ),
    system_value("ray_t_min", "The distance at which the ray starts.", _FLOAT),
    system_value("ray_t_max", "The distance at which the ray ends, or that of the hit.", _FLOAT),
    system_value("ray_flags", "The flags that the ray was traced with."),
    system_value("cull_mask", "The cull mask that the ray was traced with."),
    system_value("ray_hit_kind", "The kind of hit, such as a front or back face."),
    system_value("ray_geometry_index", "The number of the geometry that was hit."),
    system_value("ray_instance_custom_index", "The application's number for the instance that was hit."),
    system_value("ray_object_to_world", "A column of the instance's transform.", _FLOAT3, _COLUMN),
    system_value("ray_world_to_object", "A column of the instance's inverse transform.", _FLOAT3, _COLUMN),
    system_value("ray_triangle_vertex_positions", "A vertex of the triangle that was hit.", _FLOAT3, _COLUMN),
    system_value("shader_record_ptr", "The address of this shader's data in the binding table.", _QUADWORD),
    system_value("ray_tracing_stack_base_lvp", "Where lavapipe's ray-tracing stack starts."),
    system_value("shader_call_data_offset_lvp", "Where lavapipe keeps the incoming payload."),
)

_SPEC_CONSTANT = pure(
    "load_spec_constant",
    (),
    Result(1),
    "A specialization constant that the application has yet to set. Mesa has no such intrinsic.",
    (ix.SPEC_ID, ix.SPEC_DEFAULT),
    speculatable=True,
    diverges="never",
)

SYSTEM_VALUES = (*_VERTEX, *_PRIMITIVE, *_EMULATED_GEOMETRY, *_FRAGMENT, *_COMPUTE, *_ADDRESSES, *_RAYS, _SPEC_CONSTANT)

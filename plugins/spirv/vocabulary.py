"""What SPIR-V and NIR call the same things. The reader and the writer use these tables in opposite directions."""

from __future__ import annotations

from nirkit import Access, ImageDim, Interpolation, Mode, Scope, Stage, VariableFlag


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _pairs(text: str) -> dict[str, str]:
    """From `SpirvName:nir_name`, separated by spaces. Where several mean one thing in NIR, the first is written."""
    return {spirv: nir for spirv, _, nir in (pair.partition(":") for pair in text.split())}


def inverted(table: dict[str, str]) -> dict[str, str]:
    return {nir: spirv for spirv, nir in reversed(table.items())}


STAGES: dict[str, str] = {
    "Vertex": Stage.VERTEX,
    "TessellationControl": Stage.TESS_CTRL,
    "TessellationEvaluation": Stage.TESS_EVAL,
    "Geometry": Stage.GEOMETRY,
    "Fragment": Stage.FRAGMENT,
    "GLCompute": Stage.COMPUTE,
    "TaskEXT": Stage.TASK,
    "MeshEXT": Stage.MESH,
    "RayGenerationKHR": Stage.RAYGEN,
    "IntersectionKHR": Stage.INTERSECTION,
    "AnyHitKHR": Stage.ANY_HIT,
    "ClosestHitKHR": Stage.CLOSEST_HIT,
    "MissKHR": Stage.MISS,
    "CallableKHR": Stage.CALLABLE,
}
WORKGROUP_STAGES = (Stage.COMPUTE, Stage.TASK, Stage.MESH)

# Variables

MODES = _pairs("""
    Function:function_temp Private:shader_temp Workgroup:shared Input:shader_in Output:shader_out Uniform:ubo
    StorageBuffer:ssbo PushConstant:push_const UniformConstant:uniform Image:image PhysicalStorageBuffer:global
    TaskPayloadWorkgroupEXT:task_payload HitAttributeKHR:ray_hit_attrib ShaderRecordBufferKHR:constant
    IncomingRayPayloadKHR:shader_call_data IncomingCallableDataKHR:shader_call_data
    RayPayloadKHR:shader_temp CallableDataKHR:shader_temp""")
ACCESS: dict[str, str] = {
    "Coherent": Access.COHERENT,
    "Volatile": Access.VOLATILE,
    "NonWritable": Access.READONLY,
    "NonReadable": Access.WRITEONLY,
}
# Decorations of a variable or a member that mean nothing in NIR, and go from reader to writer as they are.
HANDED_ON = words("""
    UserSemantic UserTypeGOOGLE CounterBuffer Restrict Aliased RestrictPointer WeightTextureQCOM
    BlockMatchTextureQCOM""")
INTERPOLATION: dict[str, str] = {"Flat": Interpolation.FLAT, "NoPerspective": Interpolation.NOPERSPECTIVE}
VARIABLE_FLAGS: dict[str, str] = {
    "Centroid": VariableFlag.CENTROID,
    "Sample": VariableFlag.SAMPLE,
    "Patch": VariableFlag.PATCH,
    "Invariant": VariableFlag.INVARIANT,
    "PerPrimitiveEXT": VariableFlag.PER_PRIMITIVE,
    "PerVertexKHR": VariableFlag.PER_VERTEX,
}
# Built-ins, by the names of their slots. As an input, one that is in both of the first two is a system value.
SYSTEM_VALUES = _pairs("""
    VertexIndex:VERTEX_ID InstanceIndex:INSTANCE_INDEX InstanceId:INSTANCE_ID BaseVertex:FIRST_VERTEX
    BaseInstance:BASE_INSTANCE DrawIndex:DRAW_ID DeviceIndex:DEVICE_INDEX ViewIndex:VIEW_INDEX PrimitiveId:PRIMITIVE_ID
    InvocationId:INVOCATION_ID TessCoord:TESS_COORD PatchVertices:VERTICES_IN Layer:LAYER_ID FragCoord:FRAG_COORD
    PointCoord:POINT_COORD FrontFacing:FRONT_FACE SampleId:SAMPLE_ID SamplePosition:SAMPLE_POS SampleMask:SAMPLE_MASK_IN
    HelperInvocation:HELPER_INVOCATION FullyCoveredEXT:FULLY_COVERED ShadingRateKHR:FRAG_SHADING_RATE
    FragSizeEXT:FRAG_SIZE FragInvocationCountEXT:FRAG_INVOCATION_COUNT BaryCoordKHR:BARYCENTRIC_PERSP_COORD
    BaryCoordNoPerspKHR:BARYCENTRIC_LINEAR_COORD NumWorkgroups:NUM_WORKGROUPS WorkgroupSize:WORKGROUP_SIZE
    WorkgroupId:WORKGROUP_ID LocalInvocationId:LOCAL_INVOCATION_ID LocalInvocationIndex:LOCAL_INVOCATION_INDEX
    GlobalInvocationId:GLOBAL_INVOCATION_ID SubgroupSize:SUBGROUP_SIZE SubgroupId:SUBGROUP_ID NumSubgroups:NUM_SUBGROUPS
    SubgroupLocalInvocationId:SUBGROUP_INVOCATION SubgroupEqMask:SUBGROUP_EQ_MASK SubgroupGeMask:SUBGROUP_GE_MASK
    SubgroupGtMask:SUBGROUP_GT_MASK SubgroupLeMask:SUBGROUP_LE_MASK SubgroupLtMask:SUBGROUP_LT_MASK
    LaunchIdKHR:RAY_LAUNCH_ID LaunchSizeKHR:RAY_LAUNCH_SIZE WorldRayOriginKHR:RAY_WORLD_ORIGIN
    WorldRayDirectionKHR:RAY_WORLD_DIRECTION ObjectRayOriginKHR:RAY_OBJECT_ORIGIN
    ObjectRayDirectionKHR:RAY_OBJECT_DIRECTION ObjectToWorldKHR:RAY_OBJECT_TO_WORLD WorldToObjectKHR:RAY_WORLD_TO_OBJECT
    RayTminKHR:RAY_T_MIN RayTmaxKHR:RAY_T_MAX InstanceCustomIndexKHR:RAY_INSTANCE_CUSTOM_INDEX HitKindKHR:RAY_HIT_KIND
    IncomingRayFlagsKHR:RAY_FLAGS RayGeometryIndexKHR:RAY_GEOMETRY_INDEX CullMaskKHR:CULL_MASK
    HitTriangleVertexPositionsKHR:RAY_TRIANGLE_VERTEX_POSITIONS""")
VARYINGS = _pairs("""
    Position:POS PointSize:PSIZ ClipDistance:CLIP_DIST0 CullDistance:CULL_DIST0 PrimitiveId:PRIMITIVE_ID Layer:LAYER
    ViewportIndex:VIEWPORT TessLevelOuter:TESS_LEVEL_OUTER TessLevelInner:TESS_LEVEL_INNER
    PrimitiveShadingRateKHR:PRIMITIVE_SHADING_RATE CullPrimitiveEXT:CULL_PRIMITIVE
    PrimitivePointIndicesEXT:PRIMITIVE_INDICES PrimitiveLineIndicesEXT:PRIMITIVE_INDICES
    PrimitiveTriangleIndicesEXT:PRIMITIVE_INDICES""")
FRAGMENT_RESULTS = _pairs("FragDepth:DEPTH FragStencilRefEXT:STENCIL SampleMask:SAMPLE_MASK")

HEAPS: dict[str, str] = {"ResourceHeapEXT": Mode.RESOURCE_HEAP, "SamplerHeapEXT": Mode.SAMPLER_HEAP}
# The device sets the size of each kind of descriptor, so it is a specialization constant, past any id that SPIR-V has.
DESCRIPTOR_SIZES = {"image": 1 << 32, "buffer": (1 << 32) + 1, "sampler": (1 << 32) + 2}

# Execution modes

# Those that are a flag in the header. Mesa prints the first rows; the others have the names of its fields.
MODE_FLAGS = _pairs("""
    Xfb:has_transform_feedback_varyings VertexOrderCcw:ccw PointMode:point_mode RequireFullQuadsKHR:require_full_quads
    EarlyFragmentTests:early_fragment_tests PostDepthCoverage:post_depth_coverage OriginUpperLeft:origin_upper_left
    PixelCenterInteger:pixel_center_integer PixelInterlockOrderedEXT:pixel_interlock_ordered
    PixelInterlockUnorderedEXT:pixel_interlock_unordered SampleInterlockOrderedEXT:sample_interlock_ordered
    SampleInterlockUnorderedEXT:sample_interlock_unordered

    MaximallyReconvergesKHR:maximally_reconverges SubgroupUniformControlFlowKHR:subgroup_uniform_control_flow
    QuadDerivativesKHR:quad_derivatives EarlyAndLateFragmentTestsAMD:early_and_late_fragment_tests
    StencilRefReplacingEXT:stencil_replacing""")
# Those that are one value of a field, by stage where that matters.
MODE_VALUES: dict[str, tuple[str, int]] = {
    "SpacingEqual": ("spacing", 1),
    "SpacingFractionalOdd": ("spacing", 2),
    "SpacingFractionalEven": ("spacing", 3),
    "DepthReplacing": ("depth_layout", 1),
    "DepthGreater": ("depth_layout", 2),
    "DepthLess": ("depth_layout", 3),
    "DepthUnchanged": ("depth_layout", 4),
    "DerivativeGroupQuadsKHR": ("derivative_group", 1),
    "DerivativeGroupLinearKHR": ("derivative_group", 2),
}
TESSELLATION_DOMAINS = {"Triangles": 1, "Quads": 2, "Isolines": 3}
GEOMETRY_INPUTS = _pairs("""
    InputPoints:POINTS InputLines:LINES Triangles:TRIANGLES InputLinesAdjacency:LINES_ADJACENCY
    InputTrianglesAdjacency:TRIANGLES_ADJACENCY""")
GEOMETRY_OUTPUTS = _pairs("OutputPoints:POINTS OutputLineStrip:LINE_STRIP OutputTriangleStrip:TRIANGLE_STRIP")
MESH_OUTPUTS = _pairs("OutputPoints:POINTS OutputLinesEXT:LINES OutputTrianglesEXT:TRIANGLES")
# `float_controls_execution_mode` has three bits for each of these, one for each size.
FLOAT_MODES = ("DenormPreserve", "DenormFlushToZero", "RoundingModeRTE", "RoundingModeRTZ")
FLOAT_SIZES = (16, 32, 64)

# Images

DIMS: dict[str, str] = {
    "1D": ImageDim.D1,
    "2D": ImageDim.D2,
    "3D": ImageDim.D3,
    "Cube": ImageDim.CUBE,
    "Rect": ImageDim.RECT,
    "Buffer": ImageDim.BUFFER,
    "SubpassData": ImageDim.SUBPASS,
}
MULTISAMPLED: dict[str, str] = {ImageDim.D2: ImageDim.MULTISAMPLE, ImageDim.SUBPASS: ImageDim.SUBPASS_MULTISAMPLE}
FORMATS = {
    f"{spirv}{bits}{suffix}": "".join(f"{channel}{bits}" for channel in channels) + f"_{kind}"
    for spirv, channels in (("R", "r"), ("Rg", "rg"), ("Rgba", "rgba"))
    for bits in (8, 16, 32, 64)
    for suffix, kind in (("", "unorm"), ("Snorm", "snorm"), ("f", "float"), ("i", "sint"), ("ui", "uint"))
} | _pairs("Unknown:none R11fG11fB10f:r11g11b10_float Rgb10A2:r10g10b10a2_unorm Rgb10a2ui:r10g10b10a2_uint")

# Arithmetic: the instructions that are one opcode, with the same operands

OPCODES = _pairs("""
    OpFNegate:fneg OpFAdd:fadd OpFSub:fsub OpFMul:fmul OpFDiv:fdiv OpFRem:frem OpFMod:fmod OpFmaKHR:ffma
    OpQuantizeToF16:fquantize2f16 OpSNegate:ineg OpIAdd:iadd OpISub:isub OpIMul:imul OpSDiv:idiv OpUDiv:udiv OpSRem:irem
    OpSMod:imod OpUMod:umod OpNot:inot OpBitwiseAnd:iand OpBitwiseOr:ior OpBitwiseXor:ixor OpShiftLeftLogical:ishl
    OpShiftRightLogical:ushr OpShiftRightArithmetic:ishr OpBitReverse:bitfield_reverse OpBitCount:bit_count
    OpBitFieldInsert:bitfield_insert OpBitFieldSExtract:ibitfield_extract OpBitFieldUExtract:ubitfield_extract
    OpIEqual:ieq OpINotEqual:ine OpSLessThan:ilt OpSGreaterThanEqual:ige OpULessThan:ult OpUGreaterThanEqual:uge
    OpFOrdEqual:feq OpFUnordNotEqual:fneu OpFOrdLessThan:flt OpFOrdGreaterThanEqual:fge""")
# From the source's kind of number, to the result's.
CONVERSIONS = _pairs("""
    OpConvertFToU:fu OpConvertFToS:fi OpConvertSToF:if OpConvertUToF:uf OpUConvert:uu OpSConvert:ii OpFConvert:ff""")
ROUNDED_TO_HALF = _pairs("RTE:f2f16_rtne RTZ:f2f16_rtz RTP:f2f16_ru RTN:f2f16_rd")
LOGICAL_OPCODES = _pairs("OpLogicalNot:inot OpLogicalAnd:iand OpLogicalOr:ior OpLogicalEqual:ieq OpLogicalNotEqual:ine")
GLSL_OPCODES = _pairs("""
    RoundEven:fround_even Trunc:ftrunc FAbs:fabs SAbs:iabs FSign:fsign SSign:isign Floor:ffloor
    Ceil:fceil Fract:ffract Sin:fsin Cos:fcos Pow:fpow Exp2:fexp2 Log2:flog2 Sqrt:fsqrt InverseSqrt:frsq FMin:fmin
    UMin:umin SMin:imin FMax:fmax UMax:umax SMax:imax FMix:flrp Fma:ffma_weak Ldexp:ldexp FindILsb:find_lsb
    FindSMsb:ifind_msb FindUMsb:ufind_msb PackSnorm4x8:pack_snorm_4x8 PackUnorm4x8:pack_unorm_4x8
    PackSnorm2x16:pack_snorm_2x16 PackUnorm2x16:pack_unorm_2x16 PackHalf2x16:pack_half_2x16
    UnpackSnorm4x8:unpack_snorm_4x8 UnpackUnorm4x8:unpack_unorm_4x8 UnpackSnorm2x16:unpack_snorm_2x16
    UnpackUnorm2x16:unpack_unorm_2x16 UnpackHalf2x16:unpack_half_2x16""")
INTEL_OPCODES = _pairs("""
    OpUCountLeadingZerosINTEL:uclz OpAbsISubINTEL:uabs_isub OpAbsUSubINTEL:uabs_usub OpIAddSatINTEL:iadd_sat
    OpUAddSatINTEL:uadd_sat OpISubSatINTEL:isub_sat OpUSubSatINTEL:usub_sat OpIAverageINTEL:ihadd OpUAverageINTEL:uhadd
    OpIAverageRoundedINTEL:irhadd OpUAverageRoundedINTEL:urhadd OpIMul32x16INTEL:imul_32x16
    OpUMul32x16INTEL:umul_32x16""")
# The floats that NIR moves about as plain bits: the encoding, the type's name, and the stem of its conversions.
SMALL_FLOATS = {
    "BFloat16KHR": ("bfloat16_t", "bf"),
    "Float8E4M3EXT": ("e4m3fn_t", "e4m3fn"),
    "Float8E5M2EXT": ("e5m2_t", "e5m2"),
}

# Intrinsics

DERIVATIVES = _pairs("""
    OpDPdx:ddx OpDPdy:ddy OpDPdxFine:ddx_fine OpDPdyFine:ddy_fine OpDPdxCoarse:ddx_coarse OpDPdyCoarse:ddy_coarse""")
INTERPOLATIONS = _pairs("""
    InterpolateAtCentroid:interp_deref_at_centroid InterpolateAtSample:interp_deref_at_sample
    InterpolateAtOffset:interp_deref_at_offset""")
ATOMICS = _pairs("""
    OpAtomicIAdd:iadd OpAtomicISub:isub OpAtomicSMin:imin OpAtomicUMin:umin OpAtomicSMax:imax OpAtomicUMax:umax
    OpAtomicAnd:iand OpAtomicOr:ior OpAtomicXor:ixor OpAtomicExchange:xchg OpAtomicCompareExchange:cmpxchg
    OpAtomicFAddEXT:fadd OpAtomicFMinEXT:fmin OpAtomicFMaxEXT:fmax""")
SCOPES: dict[str, str] = {
    "Device": Scope.DEVICE,
    "QueueFamily": Scope.QUEUE_FAMILY,
    "Workgroup": Scope.WORKGROUP,
    "ShaderCallKHR": Scope.SHADER_CALL,
    "Subgroup": Scope.SUBGROUP,
    "Invocation": Scope.INVOCATION,
}
MEMORY_CLASSES = {
    "OutputMemory": ("shader_out",),
    "ImageMemory": ("image",),
    "UniformMemory": ("ssbo", "global"),
    "WorkgroupMemory": ("shared",),
}
# These take a scope first, and then the intrinsic's sources.
SUBGROUP_OPERATIONS = _pairs("""
    OpGroupNonUniformElect:elect OpGroupNonUniformAll:vote_all OpGroupNonUniformAny:vote_any
    OpGroupNonUniformBallot:ballot OpGroupNonUniformInverseBallot:inverse_ballot
    OpGroupNonUniformBallotBitExtract:ballot_bitfield_extract OpGroupNonUniformBallotFindLSB:ballot_find_lsb
    OpGroupNonUniformBallotFindMSB:ballot_find_msb OpGroupNonUniformBroadcastFirst:read_first_invocation
    OpGroupNonUniformBroadcast:read_invocation OpGroupNonUniformShuffle:shuffle OpGroupNonUniformShuffleXor:shuffle_xor
    OpGroupNonUniformShuffleUp:shuffle_up OpGroupNonUniformShuffleDown:shuffle_down
    OpGroupNonUniformQuadBroadcast:quad_broadcast""")
QUAD_SWAPS = ("quad_swap_horizontal", "quad_swap_vertical", "quad_swap_diagonal")
SCANS = _pairs("Reduce:reduce ClusteredReduce:reduce InclusiveScan:inclusive_scan ExclusiveScan:exclusive_scan")
BALLOT_COUNTS = _pairs("""
    Reduce:ballot_bit_count_reduce InclusiveScan:ballot_bit_count_inclusive ExclusiveScan:ballot_bit_count_exclusive""")
REDUCTIONS = _pairs("""
    IAdd:iadd FAdd:fadd IMul:imul FMul:fmul SMin:imin UMin:umin FMin:fmin SMax:imax UMax:umax FMax:fmax
    BitwiseAnd:iand BitwiseOr:ior BitwiseXor:ixor""")
LOGICAL_REDUCTIONS = _pairs("LogicalAnd:iand LogicalOr:ior LogicalXor:ixor")
# These take the intrinsic's sources as they are.
PLAIN_INTRINSICS = _pairs("""
    OpTerminateInvocation:terminate OpKill:terminate OpDemoteToHelperInvocation:demote
    OpIsHelperInvocationEXT:is_helper_invocation OpBeginInvocationInterlockEXT:begin_invocation_interlock
    OpEndInvocationInterlockEXT:end_invocation_interlock OpImageSparseTexelsResident:is_sparse_texels_resident
    OpGroupNonUniformQuadAllKHR:quad_vote_all OpGroupNonUniformQuadAnyKHR:quad_vote_any OpTraceRayKHR:trace_ray
    OpExecuteCallableKHR:execute_callable OpReportIntersectionKHR:report_ray_intersection
    OpIgnoreIntersectionKHR:ignore_ray_intersection OpTerminateRayKHR:terminate_ray
    OpRayQueryInitializeKHR:rq_initialize OpRayQueryProceedKHR:rq_proceed OpRayQueryTerminateKHR:rq_terminate
    OpRayQueryConfirmIntersectionKHR:rq_confirm_intersection OpRayQueryGenerateIntersectionKHR:rq_generate_intersection
    """)
RAY_QUERY_VALUES = {
    f"OpRayQueryGet{spirv}KHR": nir
    for spirv, nir in _pairs("""
        RayTMin:tmin RayFlags:flags WorldRayOrigin:world_ray_origin WorldRayDirection:world_ray_direction
        IntersectionType:intersection_type IntersectionT:intersection_t IntersectionFrontFace:intersection_front_face
        IntersectionInstanceCustomIndex:intersection_instance_custom_index
        IntersectionInstanceId:intersection_instance_id IntersectionGeometryIndex:intersection_geometry_index
        IntersectionInstanceShaderBindingTableRecordOffset:intersection_instance_sbt_index
        IntersectionPrimitiveIndex:intersection_primitive_index IntersectionBarycentrics:intersection_barycentrics
        IntersectionCandidateAABBOpaque:intersection_candidate_aabb_opaque
        IntersectionObjectRayOrigin:intersection_object_ray_origin
        IntersectionObjectRayDirection:intersection_object_ray_direction
        IntersectionObjectToWorld:intersection_object_to_world IntersectionWorldToObject:intersection_world_to_object
        IntersectionTriangleVertexPositions:unknown""").items()  # the last is the one value that Mesa has no name for
}
MATRIX_USES = _pairs("MatrixAKHR:A MatrixBKHR:B MatrixAccumulatorKHR:ACCUMULATOR")
MATRIX_LAYOUTS = _pairs("RowMajorKHR:row_major ColumnMajorKHR:col_major")
MATRIX_SIGNS = _pairs("""
    MatrixASignedComponentsKHR:A MatrixBSignedComponentsKHR:B MatrixCSignedComponentsKHR:C
    MatrixResultSignedComponentsKHR:Result""")
SELECTION_HINTS = {"Flatten": "flatten", "DontFlatten": "don't flatten"}
LOOP_HINTS = {"Unroll": "unroll", "DontUnroll": "don't unroll"}

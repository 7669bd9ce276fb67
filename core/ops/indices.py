"""The named constants of intrinsics. A default is the value as Mesa prints it, or a number."""

from functools import partial

from nirkit.core.ops.intrinsic import Index, IndexValue
from nirkit.core.registry import Registry
from nirkit.core.values import notations as spelt
from nirkit.core.values import words
from nirkit.core.values.notations import Notation, one_of, set_of


def _index(
    notation: Notation, name: str, doc: str, default: IndexValue | None = 0, prefix: str = "", *, bare: bool = False
) -> Index:
    return Index(name, doc, default, prefix, bare, notation)


_number = partial(_index, spelt.NUMBER)
_TYPE, _SCOPE, _MATRIX = one_of(words.ScalarType), one_of(words.Scope), spelt.MATRIX_TYPE

# Addresses
BASE = _number("base", "A constant added to the offset, or the driver's number for the thing accessed.")
RANGE = _number("range", "The size of the region that the access stays within.")
RANGE_BASE = _number("range_base", "The start of the region that the access stays within.")
ALIGN_MUL = _number("align_mul", "The address is a multiple of this, plus align_offset.")
ALIGN_OFFSET = _number("align_offset", "The address modulo align_mul.")
OFFSET_SHIFT = _number("offset_shift", "How far the offset is shifted left to count bytes.")
WRITE_MASK = _index(spelt.MASK, "write_mask", "The components that are written.", prefix="wrmask=")
ACCESS = _index(spelt.ACCESS, "access", "Qualifiers of the access, such as coherent or readonly.", "none")
DST_ACCESS = _index(spelt.ACCESS_NUMBER, "dst_access", "The access qualifiers of the destination, as a bit mask.")
SRC_ACCESS = _index(spelt.ACCESS_NUMBER, "src_access", "The access qualifiers of the source, as a bit mask.")
ATOMIC_OP = _index(one_of(words.AtomicOp), "atomic_op", "How the value in memory is combined with the operand.", "iadd")

# Barriers and subgroups
EXECUTION_SCOPE = _index(_SCOPE, "execution_scope", "The invocations that take part.", "NONE")
MEMORY_SCOPE = _index(_SCOPE, "memory_scope", "The invocations that see the effect.", "NONE")
MEMORY_SEMANTICS = _index(
    spelt.ORDERINGS,
    "memory_semantics",
    "The ordering: acquire, release or both.",
    "NONE",
    "mem_semantics=",
)
MEMORY_MODES = _index(set_of(words.Mode, "0"), "memory_modes", "The kinds of memory concerned.", "0", "mem_modes=")
REDUCTION_OP = _index(
    one_of(words.ReductionOp), "reduction_op", "The opcode that combines the invocations' values.", "iadd"
)
CLUSTER_SIZE = _number("cluster_size", "How many neighbouring invocations act together; 0 for all.")

# Inputs and outputs
COMPONENT = _number("component", "The first component within the slot.")
IO_SEMANTICS = _index(
    spelt.SEMANTICS, "io_semantics", "The location, slot count and qualifiers.", "location=0 slots=1", "io "
)
IO_XFB = _index(spelt.CAPTURES, "io_xfb", "Where transform feedback captures the components.", "()", "xfb")
INTERP_MODE = _index(one_of(words.Interpolation), "interp_mode", "The kind of interpolation.", "INTERP_MODE_NONE")
STREAM_ID = _number("stream_id", "The geometry shader's vertex stream.")
UCP_ID = _number("ucp_id", "The number of the user clip plane.")
COLUMN = _number("column", "The column of a matrix, or the vertex of a triangle.")

# Types and arithmetic
SRC_TYPE = _index(_TYPE, "src_type", "The type of the value given.", "invalid")
DEST_TYPE = _index(_TYPE, "dest_type", "The type of the result.", "invalid")
ROUNDING_MODE = _index(one_of(words.Rounding), "rounding_mode", "The direction of rounding.", "undef")
SATURATE = _number("saturate", "Whether the result is clamped to its type's range.")
FP_MATH_CTRL = _index(
    spelt.FLOAT_FLAGS, "fp_math_ctrl", "The floating-point behaviour that must be kept.", "fp-fast-math", bare=True
)

# Images and descriptors
IMAGE_DIM = _index(one_of(words.ImageDim), "image_dim", "The shape of the image.", "1D")
IMAGE_ARRAY = _index(spelt.BOOLEAN, "image_array", "Whether the image has layers.", "false")
FORMAT = Index("format", "The format of a texel.", "none")
DESC_SET = _number("desc_set", "The number of the descriptor set.")
BINDING = _number("binding", "The binding within the descriptor set.")
DESC_TYPE = _index(one_of(words.DescriptorType), "desc_type", "The kind of descriptor.", "UBO")
RESOURCE_TYPE = _index(
    one_of(words.ResourceType), "resource_type", "The kind of resource, and whether it can be written.", "unknown"
)

# Specialization constants, which Mesa fixes before it has any NIR
SPEC_ID = _number("spec_id", "The number by which the application sets the constant.")
SPEC_DEFAULT = _number("spec_default", "The bits that the constant has unless the application sets it.")

# Registers, calls and preambles
NUM_COMPONENTS = _number("num_components", "The register's component count.")
NUM_ARRAY_ELEMS = _number("num_array_elems", "The register's array length; 0 if it is no array.")
BIT_SIZE = _number("bit_size", "The register's bit size.")
DIVERGENT = _number("divergent", "Whether the value may differ between invocations.", 1)
LEGACY_FABS = _number("legacy_fabs", "Whether the load applies fabs.")
LEGACY_FNEG = _number("legacy_fneg", "Whether the load applies fneg, after any fabs.")
LEGACY_FSAT = _number("legacy_fsat", "Whether the store applies fsat.")
SRC_IS_REG = _number("src_is_reg", "Whether the source is a register.")
DST_IS_REG = _number("dst_is_reg", "Whether the destination is a register.")
PARAM_IDX = _number("param_idx", "The position of the parameter.")
ARG_NUM_LSB_ZERO = _number("arg_num_lsb_zero", "How many low bits of the argument are known to be zero.")
FMT_IDX = _number("fmt_idx", "The number of the format string.")
PREAMBLE_CLASS = Index("preamble_class", "The storage used, if it is that for images or samplers.", None, "class=")

# Ray tracing
CALL_IDX = _number("call_idx", "The number of the shader call that this belongs to.")
STACK_SIZE = _number("stack_size", "The bytes of stack kept across the call.")
VALUE_ID = _number("value_id", "The number of the value that is kept on the stack.")
RAY_QUERY_VALUE = Index("ray_query_value", "The property of the ray query to read.", "intersection_type")
COMMITTED = _number("committed", "Whether the committed intersection is meant, not the candidate.")

# Cooperative matrices
CMAT_DESC = _index(_MATRIX, "cmat_desc", "The type of the matrix.", None, bare=True)
DST_CMAT_DESC = _index(_MATRIX, "dst_cmat_desc", "The type of the resulting matrix.", None, bare=True)
SRC_CMAT_DESC = _index(_MATRIX, "src_cmat_desc", "The type of the matrix given.", None, bare=True)
CMAT_SIGNED_MASK = Index("cmat_signed_mask", "The operands that hold signed integers.", "0", "cmat_signed=")
MATRIX_LAYOUT = _index(
    one_of(words.MatrixLayout), "matrix_layout", "Whether memory holds rows or columns together.", "unknown"
)
ALU_OP = Index("alu_op", "The opcode applied to each element.", "mov")

# Used only by vendors' intrinsics
ARG_UPPER_BOUND_U32_AMD = _number("arg_upper_bound_u32_amd", "The largest value that the argument can have.")
DEST_BASE_TYPE = _number("dest_base_type", "The element type of the result, as a number.")
SRC_BASE_TYPE = _number("src_base_type", "The element type of the first operand, as a number.")
SRC_BASE_TYPE2 = _number("src_base_type2", "The element type of the second operand, as a number.")
DRIVER_LOCATION = _number("driver_location", "The driver's number for the input or output.")
ENABLED_CHANNELS = _number("enabled_channels", "The channels in use, as a bit mask.")
EXPLICIT_COORD = _number("explicit_coord", "Whether a source gives the coordinates.")
FETCH_INACTIVE = _number("fetch_inactive", "Whether inactive invocations can be read.")
FLAGS = _number("flags", "Bits whose meaning the driver defines.")
FREEP = _number("freep", "A flag of PowerVR's pixel output instruction.")
MUTEX_ID_PCO = _number("mutex_id_pco", "The number of the hardware mutex.")
MUTEX_OP_PCO = _number("mutex_op_pco", "What is done to the hardware mutex.")
NEG_HI_AMD = _number("neg_hi_amd", "The neg_hi modifier bits of the instruction.")
NEG_LO_AMD = _number("neg_lo_amd", "The neg_lo modifier bits of the instruction.")
NUM_MATRICES = _number("num_matrices", "How many matrices are moved.")
OFFSET0 = _number("offset0", "The offset of the first of two accesses.")
OFFSET1 = _number("offset1", "The offset of the second of two accesses.")
ST64 = _number("st64", "Whether the two offsets count in steps of 64 elements.")
OFFSET_SHIFT_NV = _number("offset_shift_nv", "How far the hardware shifts the offset left.")
REPEAT_COUNT = _number("repeat_count", "How often the systolic operation repeats.")
SYSTOLIC_DEPTH = _number("systolic_depth", "The depth of the systolic array.")
RESOURCE_ACCESS_INTEL = Index("resource_access_intel", "How the resource is reached.", "0", "resource_intel=")
RESOURCE_BLOCK_INTEL = _number("resource_block_intel", "The driver's number for the resource's block.")
ROUNDZERO = _number("roundzero", "Whether packing rounds toward zero.")
SCALE = _number("scale", "Whether packing scales the value to the format's range.")
SIGN_EXTEND = _number("sign_extend", "Whether the offset is signed.")
SMP_FLAGS_PCO = _number("smp_flags_pco", "Options of PowerVR's sampling instruction.")
SWIZZLE_MASK = _index(spelt.LANES, "swizzle_mask", "The invocation that each invocation reads.")
SYNCHRONOUS = _number("synchronous", "Whether the shader waits for the ray.")
TARGET = _number("target", "Where the value is sent.")

# Printed only by releases before Mesa 26.2
IO_XFB2 = _index(spelt.CAPTURES, "io_xfb2", "Where transform feedback captures components z and w.", "()", "xfb2")
INCLUDE_HELPERS = _number("include_helpers", "Whether helper invocations take part.")

INDICES: Registry[Index] = Registry("index", [value for value in globals().values() if isinstance(value, Index)])

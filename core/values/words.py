"""Mesa's enumerations. A member equals its printed text, so `mode == "ssbo"` holds as well as `mode is Mode.SSBO`."""

from __future__ import annotations

from collections.abc import Iterable, Set
from enum import StrEnum
from typing import Any, Literal, Self, TypeVar, cast


class Word(StrEnum):
    """An open enumeration: Mesa keeps adding words, so any text makes one, which is then not `known`."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not isinstance(value, str):
            return None
        word = str.__new__(cls, value)
        word._name_, word._value_ = "", str(value)
        return word

    @property
    def known(self) -> bool:
        return bool(self._name_)

    def __repr__(self) -> str:
        return str.__repr__(self)

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return type(self), (str(self),)


W = TypeVar("W", bound=Word)


class Words(frozenset[W]):
    """A set of words that remembers their `order`, for printing."""

    __slots__ = ("order",)
    order: tuple[W, ...]

    def __new__(cls, words: Iterable[W] = ()) -> Self:
        order = tuple(dict.fromkeys(words))
        self = super().__new__(cls, order)
        self.order = order
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.order,)


def words_of(kind: type[W], words: Iterable[str]) -> Words[W]:
    """A sequence keeps its order. A plain set has none, and gets Mesa's."""
    if isinstance(words, Words):
        words = words.order
    elif isinstance(words, Set):
        words = [word for word in kind if word in words] + sorted(word for word in words if not kind(word).known)
    return Words(map(kind, words))


class Stage(Word):
    VERTEX = "MESA_SHADER_VERTEX"
    TESS_CTRL = "MESA_SHADER_TESS_CTRL"
    TESS_EVAL = "MESA_SHADER_TESS_EVAL"
    GEOMETRY = "MESA_SHADER_GEOMETRY"
    FRAGMENT = "MESA_SHADER_FRAGMENT"
    COMPUTE = "MESA_SHADER_COMPUTE"
    TASK = "MESA_SHADER_TASK"
    MESH = "MESA_SHADER_MESH"
    RAYGEN = "MESA_SHADER_RAYGEN"
    ANY_HIT = "MESA_SHADER_ANY_HIT"
    CLOSEST_HIT = "MESA_SHADER_CLOSEST_HIT"
    MISS = "MESA_SHADER_MISS"
    INTERSECTION = "MESA_SHADER_INTERSECTION"
    CALLABLE = "MESA_SHADER_CALLABLE"
    KERNEL = "MESA_SHADER_KERNEL"


class Mode(Word):
    """The kind of memory that a variable lives in."""

    SYSTEM = "system"
    UNIFORM = "uniform"
    SHADER_IN = "shader_in"
    SHADER_OUT = "shader_out"
    IMAGE = "image"
    SHADER_CALL_DATA = "shader_call_data"
    RAY_HIT_ATTRIB = "ray_hit_attrib"
    UBO = "ubo"
    PUSH_CONST = "push_const"
    SSBO = "ssbo"
    CONSTANT = "constant"
    TASK_PAYLOAD = "task_payload"
    NODE_PAYLOAD = "node_payload"
    NODE_PAYLOAD_IN = "node_payload_in"
    PIXEL_LOCAL_IN = "pixel_local_in"
    PIXEL_LOCAL_OUT = "pixel_local_out"
    PIXEL_LOCAL = "pixel_local"
    RESOURCE_HEAP = "resource_heap"
    SAMPLER_HEAP = "sampler_heap"
    SHADER_TEMP = "shader_temp"
    FUNCTION_TEMP = "function_temp"
    SHARED = "shared"
    GLOBAL = "global"
    GENERIC = "generic"


TEMPORARY_MODES = frozenset({Mode.FUNCTION_TEMP, Mode.SHADER_TEMP})
# Memory that a shader cannot write.
READ_ONLY_MODES = frozenset({Mode.SHADER_IN, Mode.UNIFORM, Mode.SYSTEM, Mode.UBO, Mode.PUSH_CONST, Mode.CONSTANT})
# Where Mesa lets a deref pick one component of a vector.
VECTOR_INDEXING_MODES = TEMPORARY_MODES | {
    Mode.UBO, Mode.SSBO, Mode.SHARED, Mode.GLOBAL, Mode.PUSH_CONST, Mode.TASK_PAYLOAD, Mode.SHADER_OUT, Mode.SYSTEM,
}  # fmt: skip


class Access(Word):
    """A qualifier of a variable or of one access to memory."""

    COHERENT = "coherent"
    RESTRICT = "restrict"
    VOLATILE = "volatile"
    READONLY = "readonly"
    WRITEONLY = "writeonly"
    NON_UNIFORM = "non-uniform"
    REORDERABLE = "reorderable"
    NON_TEMPORAL = "non-temporal"
    INCLUDE_HELPERS = "include-helpers"
    IS_SWIZZLED_AMD = "is-swizzled-amd"
    USES_FORMAT_AMD = "uses-format-amd"
    FMASK_LOWERED_AMD = "fmask-lowered-amd"
    SPECULATABLE = "speculatable"
    CP_GE_COHERENT_AMD = "cp-ge-coherent-amd"
    IN_BOUNDS = "in-bounds"
    KEEP_SCALAR = "keep-scalar"
    SMEM_AMD = "smem-amd"
    SKIP_HELPERS = "skip-helpers"
    ATOMIC = "atomic"
    FUSED_EU_DISABLE_INTEL = "fused-eu-disable-intel"
    SPARSE = "sparse"
    ISTREAM_PAN = "istream-pan"
    ESTREAM_PAN = "estream-pan"


class VariableFlag(Word):
    BINDLESS = "bindless"
    CENTROID = "centroid"
    SAMPLE = "sample"
    PATCH = "patch"
    INVARIANT = "invariant"
    PER_VIEW = "per_view"
    PER_PRIMITIVE = "per_primitive"
    PER_VERTEX = "per_vertex"
    RAY_QUERY = "ray_query"
    FB_FETCH_OUTPUT = "fb_fetch_output"


class Interpolation(Word):
    NONE = "INTERP_MODE_NONE"
    SMOOTH = "INTERP_MODE_SMOOTH"
    FLAT = "INTERP_MODE_FLAT"
    NOPERSPECTIVE = "INTERP_MODE_NOPERSPECTIVE"
    EXPLICIT = "INTERP_MODE_EXPLICIT"
    COLOR = "INTERP_MODE_COLOR"


class Precision(Word):
    HIGH = "highp"
    MEDIUM = "mediump"
    LOW = "lowp"


class Scope(Word):
    """A set of invocations. They are listed from the narrowest to the widest."""

    NONE = "NONE"
    INVOCATION = "INVOCATION"
    SUBGROUP = "SUBGROUP"
    SHADER_CALL = "SHADER_CALL"
    WORKGROUP = "WORKGROUP"
    QUEUE_FAMILY = "QUEUE_FAMILY"
    DEVICE = "DEVICE"


class Ordering(Word):
    """One of a barrier's memory semantics."""

    ACQUIRE = "ACQ"
    RELEASE = "REL"
    MAKE_AVAILABLE = "AVAILABLE"
    MAKE_VISIBLE = "VISIBLE"
    ARRIVE = "ARRIVE"
    WAIT = "WAIT"


class AtomicOp(Word):
    IADD = "iadd"
    ISUB = "isub"
    IMIN = "imin"
    UMIN = "umin"
    IMAX = "imax"
    UMAX = "umax"
    IAND = "iand"
    IOR = "ior"
    IXOR = "ixor"
    XCHG = "xchg"
    FADD = "fadd"
    FMIN = "fmin"
    FMAX = "fmax"
    CMPXCHG = "cmpxchg"
    FCMPXCHG = "fcmpxchg"
    INC_WRAP = "inc_wrap"
    DEC_WRAP = "dec_wrap"
    ORDERED_ADD_GFX12_AMD = "ordered_add"

    @property
    def compares(self) -> bool:
        """Whether it takes the expected value as well as the new one."""
        return self in (AtomicOp.CMPXCHG, AtomicOp.FCMPXCHG)

    @property
    def on_floats(self) -> bool:
        return self in (AtomicOp.FADD, AtomicOp.FMIN, AtomicOp.FMAX, AtomicOp.FCMPXCHG)


class ReductionOp(Word):
    """The opcode, of the same name, with which a subgroup combines its values."""

    IADD = "iadd"
    IMUL = "imul"
    IMIN = "imin"
    UMIN = "umin"
    IMAX = "imax"
    UMAX = "umax"
    IAND = "iand"
    IOR = "ior"
    IXOR = "ixor"
    FADD = "fadd"
    FMUL = "fmul"
    FMIN = "fmin"
    FMAX = "fmax"


class ImageDim(Word):
    D1 = "1D"
    D2 = "2D"
    D3 = "3D"
    CUBE = "Cube"
    RECT = "Rect"
    BUFFER = "Buf"
    EXTERNAL = "External"
    MULTISAMPLE = "2D-MSAA"
    SUBPASS = "Subpass"
    SUBPASS_MULTISAMPLE = "Subpass-MSAA"

    @property
    def coordinates(self) -> int:
        """How many numbers give a point, before any layer. A cube takes a direction."""
        if self in (ImageDim.D1, ImageDim.BUFFER):
            return 1
        return 3 if self in (ImageDim.D3, ImageDim.CUBE) else 2

    @property
    def extents(self) -> int:
        """How many numbers give its size, before the count of layers."""
        return 2 if self is ImageDim.CUBE else self.coordinates


class ScalarType(Word):
    """How an operation takes or gives a value's bits. Older releases leave out the size."""

    INVALID = "invalid"
    FLOAT, FLOAT16, FLOAT32, FLOAT64 = "float", "float16", "float32", "float64"
    INT, INT1, INT8, INT16, INT32, INT64 = "int", "int1", "int8", "int16", "int32", "int64"
    UINT, UINT1, UINT8, UINT16, UINT32, UINT64 = "uint", "uint1", "uint8", "uint16", "uint32", "uint64"
    BOOL, BOOL1, BOOL8, BOOL16, BOOL32 = "bool", "bool1", "bool8", "bool16", "bool32"

    @property
    def base(self) -> Literal["float", "int", "uint", "bool"] | None:
        return cast(Any, self.rstrip("0123456789")) if self.known and self is not ScalarType.INVALID else None

    @property
    def bits(self) -> int:
        """0 if it has no size."""
        return int(self[len(self.rstrip("0123456789")) :] or 0)


class Rounding(Word):
    UNDEFINED = "undef"
    NEAREST_EVEN = "rtne"
    UP = "ru"
    DOWN = "rd"
    TOWARD_ZERO = "rtz"


class DescriptorType(Word):
    UNIFORM_BUFFER = "UBO"
    STORAGE_BUFFER = "SSBO"
    ACCELERATION_STRUCTURE = "accel-struct"
    UNKNOWN = "unknown"


class ResourceType(Word):
    SAMPLER = "sampler"
    SAMPLED_IMAGE = "texture"
    READ_ONLY_IMAGE = "RO-image"
    READ_WRITE_IMAGE = "RW-image"
    COMBINED_SAMPLED_IMAGE = "texture+sampler"
    UNIFORM_BUFFER = "UBO"
    READ_ONLY_STORAGE_BUFFER = "RO-SSBO"
    READ_WRITE_STORAGE_BUFFER = "RW-SSBO"
    ACCELERATION_STRUCTURE = "accel-struct"
    UNKNOWN = "unknown"


class MatrixLayout(Word):
    ROW_MAJOR = "row_major"
    COLUMN_MAJOR = "col_major"
    UNKNOWN = "unknown"


class Hint(Word):
    """A hint from the source on an `if` or a loop, such as to unroll it."""

    NONE = ""
    FLATTEN = "flatten"
    DONT_FLATTEN = "don't flatten"
    DIVERGENT_ALWAYS_TAKEN = "divergent always taken"
    UNROLL = "unroll"
    DONT_UNROLL = "don't unroll"
    CASE = "case"  # the `if` picks among the cases of a switch; Mesa has no such hint


class FunctionAttribute(Word):
    """A workgroup size such as `8x8x1` is one too, though not `known`."""

    ENTRYPOINT = "entrypoint"
    EXPORTED = "exported"
    PREAMBLE = "preamble"
    INLINE = "inline"
    NOINLINE = "noinline"
    SUBROUTINE = "subroutine"

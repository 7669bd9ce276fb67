"""Memory addressed by offsets, the descriptors that lead to it, and atomic counters."""

from nirkit.core.ops import indices as ix
from nirkit.core.ops.intrinsic import ANY, SCRATCH, VARIABLE, Index, Intrinsic, Result, Source
from nirkit.core.ops.intrinsics.shapes import (
    BUFFER,
    DEREF,
    OFFSET,
    SCALAR,
    VALUE,
    VECTOR,
    Sources,
    action,
    atomics,
    load,
    memory,
    pure,
    query,
    store,
)

_ALIGN = (ix.ALIGN_MUL, ix.ALIGN_OFFSET)
_LOAD = (ix.ACCESS, *_ALIGN)
_STORE = (ix.WRITE_MASK, *_LOAD)
_WINDOW = (ix.BASE, ix.RANGE, *_ALIGN)
_BOUNDED = ("address", OFFSET, "bound")
_UBO, _SSBO, _GLOBAL = memory("ubo"), memory("ssbo"), memory("global")
_CONSTANT = memory("global", "constant")
_COUNTERS = memory("uniform", "ssbo")  # declared as uniforms, kept in buffers


def _workgroup_memory(mode: str, where: str) -> tuple[Intrinsic, ...]:
    touches = memory(mode)
    return (
        load(
            f"load_{mode}",
            [OFFSET],
            f"Reads {where}.",
            (ix.BASE, *_LOAD),
            touches,
            diverges="sources",
            needs_alignment=mode == "shared",
        ),
        store(
            f"store_{mode}",
            [VALUE, OFFSET],
            f"Writes {where}.",
            (ix.BASE, ix.ACCESS, ix.WRITE_MASK, *_ALIGN),
            touches,
            needs_alignment=mode == "shared",
        ),
        *atomics(mode, [OFFSET], where, (ix.BASE, ix.ATOMIC_OP), touches),
    )


def _global_memory(suffix: str, components: int, where: str) -> tuple[Intrinsic, ...]:
    address = Source("address", components, "int", "address")
    return (
        load(
            f"load_global{suffix}",
            [address],
            f"Reads {where}.",
            _LOAD,
            _GLOBAL,
            diverges="sources",
            needs_alignment=not suffix,
        ),
        store(
            f"store_global{suffix}", [VALUE, address], f"Writes {where}.", _STORE, _GLOBAL, needs_alignment=not suffix
        ),
        *atomics("global", [address], where, (ix.ATOMIC_OP,), _GLOBAL, suffix=suffix),
    )


_COUNTER_UPDATES: tuple[tuple[str, Sources, str], ...] = (
    ("inc", (), "Adds 1 to an atomic counter, and gives the old value."),
    ("pre_dec", (), "Takes 1 from an atomic counter, and gives the new value."),
    ("post_dec", (), "Takes 1 from an atomic counter, and gives the old value."),
    ("exchange", ("value",), "Replaces an atomic counter, and gives the old value."),
    ("comp_swap", ("expected", "value"), "Compares and swaps an atomic counter, and gives the old value."),
    *(
        (name, ("value",), f"Applies '{name}' to an atomic counter, and gives the old value.")
        for name in ("add", "min", "max", "and", "or", "xor")
    ),
)


def _counters(suffix: str, place: Source, *indices: Index) -> tuple[Intrinsic, ...]:
    return (
        query(
            f"atomic_counter_read{suffix}",
            [place],
            SCALAR,
            "Reads an atomic counter.",
            indices,
            _COUNTERS,
            diverges="sources",
        ),
        *(
            action(
                f"atomic_counter_{name}{suffix}",
                [place, *operands],
                doc,
                indices,
                SCALAR,
                reads=_COUNTERS,
                writes=_COUNTERS,
            )
            for name, operands, doc in _COUNTER_UPDATES
        ),
    )


BUFFERS = (
    load(
        "load_uniform",
        [OFFSET],
        "Reads a uniform that is in no block.",
        (ix.ACCESS, ix.BASE, ix.RANGE, ix.DEST_TYPE),
        memory("uniform"),
        "elements",
        speculatable=True,
        constant=True,
        diverges="sources",
    ),
    load(
        "load_ubo",
        [BUFFER, OFFSET],
        "Reads a uniform buffer at a byte offset.",
        (*_LOAD, ix.RANGE_BASE, ix.RANGE),
        _UBO,
        constant=True,
        diverges="marked resource",
        needs_alignment=True,
    ),
    load(
        "load_ubo_vec4",
        [BUFFER, OFFSET],
        "Reads a uniform buffer at an offset counted in 16 bytes.",
        (ix.ACCESS, ix.BASE, ix.COMPONENT),
        _UBO,
        "slots",
        constant=True,
        diverges="marked resource",
    ),
    pure("get_ubo_size", [BUFFER], SCALAR, "The size of a uniform buffer in bytes.", (ix.ACCESS,), diverges="sources"),
    load(
        "load_push_constant",
        [OFFSET],
        "Reads push constants.",
        _WINDOW,
        memory("push_const"),
        speculatable=True,
        constant=True,
        diverges="never",
    ),
    pure(
        "load_push_constant_zink",
        ["member"],
        VECTOR,
        "Reads one of Zink's own push constants.",
        (ix.COMPONENT,),
        memory("push_const"),
        diverges="never",
    ),
    load(
        "load_kernel_input",
        [OFFSET],
        "Reads the arguments of an OpenCL kernel.",
        _WINDOW,
        memory("uniform"),
        constant=True,
        diverges="sources",
    ),
    load(
        "load_constant",
        [OFFSET],
        "Reads the shader's own constant data.",
        (ix.BASE, ix.RANGE, *_LOAD),
        memory("constant"),
        constant=True,
        diverges="sources",
        needs_alignment=True,
    ),
    load(
        "load_ssbo",
        [BUFFER, OFFSET],
        "Reads a storage buffer.",
        (*_LOAD, ix.OFFSET_SHIFT),
        _SSBO,
        diverges="marked resource",
        needs_alignment=True,
    ),
    store(
        "store_ssbo",
        [VALUE, BUFFER, OFFSET],
        "Writes a storage buffer.",
        (*_STORE, ix.OFFSET_SHIFT),
        _SSBO,
        needs_alignment=True,
    ),
    *atomics("ssbo", [BUFFER, OFFSET], "a storage buffer", (ix.ACCESS, ix.ATOMIC_OP, ix.OFFSET_SHIFT), _SSBO),
    pure(
        "get_ssbo_size",
        [BUFFER],
        SCALAR,
        "The size of a storage buffer in bytes.",
        (ix.ACCESS,),
        diverges="marked resource",
    ),
    pure(
        "load_ssbo_address",
        [BUFFER, "offset"],
        VECTOR,
        "The global address of a place in a storage buffer.",
        (ix.ACCESS,),
        older_source_counts=(1,),
        diverges="sources",
    ),
    *_workgroup_memory("shared", "the workgroup's shared memory"),
    *_workgroup_memory("task_payload", "the payload from a task shader to its mesh shaders"),
    *_global_memory("", 1, "global memory"),
    *_global_memory("_2x32", 2, "global memory at an address in two words"),
    load(
        "load_global_offset",
        ["address", OFFSET],
        "Reads global memory at an offset from an address.",
        (ix.BASE, *_LOAD, ix.OFFSET_SHIFT, ix.RANGE),
        _GLOBAL,
        diverges="sources",
    ),
    store(
        "store_global_offset",
        [VALUE, "address", OFFSET],
        "Writes global memory at an offset from an address.",
        (ix.BASE, *_STORE, ix.OFFSET_SHIFT),
        _GLOBAL,
    ),
    load(
        "load_global_bounded",
        _BOUNDED,
        "Reads global memory, with the offset checked against a bound.",
        _LOAD,
        _GLOBAL,
        diverges="sources",
    ),
    load(
        "load_global_constant",
        [Source("address", 1, "int", "address")],
        "Reads global memory that never changes.",
        _LOAD,
        _CONSTANT,
        constant=True,
        diverges="sources",
        needs_alignment=True,
    ),
    load(
        "load_global_constant_offset",
        ["address", OFFSET],
        "As load_global_constant, with an offset.",
        _LOAD,
        _CONSTANT,
        constant=True,
        diverges="sources",
    ),
    load(
        "load_global_constant_bounded",
        _BOUNDED,
        "As load_global_constant, with a checked offset.",
        _LOAD,
        _CONSTANT,
        constant=True,
        diverges="sources",
    ),
    load(
        "load_scratch", [OFFSET], "Reads the invocation's private memory.", _LOAD, memory(SCRATCH), needs_alignment=True
    ),
    store(
        "store_scratch",
        [VALUE, OFFSET],
        "Writes the invocation's private memory.",
        (*_ALIGN, ix.WRITE_MASK),
        memory(SCRATCH),
        needs_alignment=True,
    ),
    pure(
        "vulkan_resource_index",
        ["array_index"],
        VECTOR,
        "Names one descriptor of a binding.",
        (ix.DESC_SET, ix.BINDING, ix.DESC_TYPE, ix.RESOURCE_TYPE),
        descriptor=True,
        speculatable=True,
        diverges="sources",
    ),
    pure(
        "vulkan_resource_reindex",
        [Source("resource", VARIABLE), "delta"],
        VECTOR,
        "Steps to another descriptor of the same binding.",
        (ix.DESC_TYPE,),
        descriptor=True,
        speculatable=True,
        diverges="sources",
    ),
    pure(
        "load_vulkan_descriptor",
        [Source("resource", ANY)],
        VECTOR,
        "Turns a resource index into a pointer to the resource.",
        (ix.DESC_TYPE,),
        descriptor=True,
        diverges="sources",
    ),
    pure(
        "is_null_descriptor",
        [Source("descriptor", ANY)],
        Result(1, (1,), type="bool"),
        "Whether nothing is bound to a descriptor.",
        diverges="sources",
    ),
    pure(
        "load_heap_descriptor",
        ["offset"],
        VECTOR,
        "Reads a descriptor from a descriptor heap.",
        (ix.RESOURCE_TYPE,),
        diverges="sources",
    ),
    load(
        "load_resource_heap_data",
        ["offset"],
        "Reads plain data from the resource heap.",
        _ALIGN,
        memory("resource_heap"),
        constant=True,
        diverges="sources",
    ),
    pure(
        "load_buffer_ptr_deref",
        [DEREF],
        VECTOR,
        "The pointer to a buffer whose descriptor a deref names.",
        (ix.ACCESS, ix.RESOURCE_TYPE),
        diverges="sources",
    ),
    pure(
        "load_const_buf_base_addr_lvp",
        ["buffer"],
        Result(1, (64,)),
        "The address of one of lavapipe's constant buffers.",
        diverges="never",
    ),
    *_counters("", Source("offset"), ix.BASE, ix.RANGE_BASE),
    *_counters("_deref", DEREF),
)

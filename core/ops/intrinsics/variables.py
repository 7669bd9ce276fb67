"""Variables reached through derefs, registers, parameters and preamble storage."""

from nirkit.core.ops import indices as ix
from nirkit.core.ops.intrinsic import ANY, NO_MEMORY, PREAMBLE, REGISTERS, AccessShape, Source
from nirkit.core.ops.intrinsics.shapes import (
    ANSWER,
    DEREF,
    SCALAR,
    VALUE,
    VECTOR,
    action,
    atomics,
    load,
    memory,
    pure,
    query,
    store,
)

_DST_AND_SRC = (Source("dst", ANY, role="deref"), Source("src", ANY, role="from"))
_COPY = (ix.DST_ACCESS, ix.SRC_ACCESS)
_REGISTERS = memory(REGISTERS)
_LOAD_REG = (ix.BASE, ix.LEGACY_FABS, ix.LEGACY_FNEG)
_STORE_REG = (ix.BASE, ix.WRITE_MASK, ix.LEGACY_FSAT)

VARIABLES = (
    load("load_deref", [DEREF], "Reads a scalar or vector through a deref.", (ix.ACCESS,), memory(0), "deref"),
    store(
        "store_deref",
        [DEREF, VALUE],
        "Writes the masked components through a deref.",
        (ix.WRITE_MASK, ix.ACCESS),
        memory(0),
        "deref",
    ),
    action(
        "copy_deref",
        _DST_AND_SRC,
        "Copies a whole value of any type.",
        _COPY,
        reads=memory(1),
        writes=memory(0),
        access_shape=AccessShape("copy", "deref"),
    ),
    action(
        "memcpy_deref",
        [*_DST_AND_SRC, "size"],
        "Copies bytes.",
        _COPY,
        reads=memory(1),
        writes=memory(0),
        access_shape=AccessShape("copy", "bytes"),
    ),
    *atomics("deref", [DEREF], "what a deref points at", (ix.ACCESS, ix.ATOMIC_OP), memory(0), "deref"),
    pure("deref_mode_is", [DEREF], ANSWER, "Whether a generic pointer points into these modes.", (ix.MEMORY_MODES,)),
    pure(
        "addr_mode_is",
        [Source("address", ANY)],
        ANSWER,
        "Whether a generic address lies in these modes.",
        (ix.MEMORY_MODES,),
    ),
    pure("deref_buffer_address", [DEREF], VECTOR, "The address of the buffer memory behind a deref.", (ix.ACCESS,)),
    pure("deref_buffer_array_length", [DEREF], SCALAR, "The length of a buffer's unsized array.", (ix.ACCESS,)),
    pure("deref_implicit_array_length", [DEREF], SCALAR, "The length of an array that the linker will size."),
    pure("deref_texture_src", ["deref"], SCALAR, "Passes a texture or sampler deref on to a texture instruction."),
    query(
        "decl_reg",
        [],
        SCALAR,
        "Declares a register, and gives the handle that names it.",
        (ix.NUM_COMPONENTS, ix.NUM_ARRAY_ELEMS, ix.BIT_SIZE, ix.DIVERGENT),
    ),
    load("load_reg", ["register"], "Reads a register, or its element at base.", _LOAD_REG, _REGISTERS, "elements"),
    load(
        "load_reg_indirect",
        ["register", "offset"],
        "Reads a register's element at base + offset.",
        _LOAD_REG,
        _REGISTERS,
        "elements",
    ),
    store(
        "store_reg",
        [VALUE, "register"],
        "Writes a register, or its element at base.",
        _STORE_REG,
        _REGISTERS,
        "elements",
    ),
    store(
        "store_reg_indirect",
        [VALUE, "register", "offset"],
        "Writes a register's element at base + offset.",
        _STORE_REG,
        _REGISTERS,
        "elements",
    ),
    action(
        "parallel_copy",
        [Source("value", ANY), Source("register", ANY)],
        "One of a run of copies that happen at once, on the way out of SSA.",
        (ix.SRC_IS_REG, ix.DST_IS_REG),
        VECTOR,
        reads=_REGISTERS,
        writes=_REGISTERS,
    ),
    query("load_param", [], VECTOR, "A parameter of this function.", (ix.PARAM_IDX, ix.ARG_NUM_LSB_ZERO)),
    action(
        "bindgen_return",
        [VALUE],
        "The result of a library function that is turned into builder code.",
        reads=NO_MEMORY,
        writes=NO_MEMORY,
    ),
    load(
        "load_preamble",
        [],
        "A value that the preamble computed.",
        (ix.BASE, ix.PREAMBLE_CLASS),
        memory(PREAMBLE),
        "elements",
        constant=True,
    ),
    store(
        "store_preamble",
        [VALUE],
        "Hands a value from the preamble to the shader.",
        (ix.BASE, ix.PREAMBLE_CLASS),
        memory(PREAMBLE),
        "elements",
    ),
    store(
        "store_preamble_dynamic",
        [VALUE, "offset"],
        "As store_preamble, at a computed place.",
        (ix.PREAMBLE_CLASS,),
        memory(PREAMBLE),
        "elements",
    ),
)

"""Mesa's rules for intrinsics."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from nirkit import (
    READ_ONLY_MODES,
    Access,
    AccessShape,
    AtomicOp,
    Interpolation,
    IntrinsicCall,
    IoFlag,
    IoSemantics,
    Mode,
    Ordering,
    Phi,
    ScalarType,
    Scope,
    Stage,
)
from nirkit.plugins.strict.instructions import alignment

_NOT_WRITABLE = READ_ONLY_MODES - {Mode.PUSH_CONST}  # which Mesa leaves out of its own list
_BYTE_SIZED = (Mode.UNIFORM, Mode.PUSH_CONST, Mode.SHADER_IN, Mode.SHADER_OUT)
# Each flag, with the stage and the mode that it is confined to.
_CONFINED_FLAGS = {
    **dict.fromkeys((IoFlag.DUAL_SOURCE, IoFlag.FB_FETCH, IoFlag.COHERENT), (Stage.FRAGMENT, Mode.SHADER_OUT)),
    IoFlag.HIGH_DVEC2: (Stage.VERTEX, Mode.SHADER_IN),
    IoFlag.EXPLICIT_STRICT: (Stage.FRAGMENT, Mode.SHADER_IN),
    IoFlag.NO_VARYING: (None, Mode.SHADER_OUT),
    IoFlag.NO_SYSVAL_OUTPUT: (None, Mode.SHADER_OUT),
}


def check(instr: IntrinsicCall) -> Iterator[str]:
    op = instr.op
    if len(instr.sources) != len(op.sources):
        yield f"in Mesa 26.2 @{op.name} takes {len(op.sources)} sources"
        return
    if op.older_sizes and op.result and instr.bits not in (op.result.bits or (instr.bits,)):
        yield f"in Mesa 26.2 @{op.name} gives {' or '.join(map(str, op.result.bits))} bits"
    if shape := instr.access_shape:
        yield from _access(instr, shape)
    if op.barrier:
        yield from _barrier(instr)
    for index in op.indices:
        if index.name in _RULES_OF_INDEX:
            yield from _RULES_OF_INDEX[index.name](instr)
    if op.name in _RULES_OF_ONE:
        yield from _RULES_OF_ONE[op.name](instr)


def _access(instr: IntrinsicCall, shape: AccessShape) -> Iterator[str]:
    moved, name = instr.moved, f"@{instr.opcode}"
    if shape.addressing == "deref":
        yield from _through_deref(instr, shape)
    elif register := instr.source_for("register"):
        if isinstance(register.value, IntrinsicCall) and register.value.number("bit_size", 32) != moved.bits:
            yield f"the register has {register.value.number('bit_size', 32)} bits, but this moves {moved.bits}"
    elif shape.addressing == "texel":
        yield from _image_atomic(instr) if shape.kind == "atomic" else ()
    elif shape.kind in ("load", "store"):
        if moved.bits < 8 and (instr.op.needs_alignment or shape.mode in _BYTE_SIZED):
            yield f"{name} moves at least a byte, but this has {moved.bits} bit"
        if instr.op.needs_alignment:
            yield from alignment(instr.number("align_mul"), instr.number("align_offset"))
        if shape.mode in (Mode.SHADER_IN, Mode.SHADER_OUT):
            yield from _slot_access(instr, shape)


def _through_deref(instr: IntrinsicCall, shape: AccessShape) -> Iterator[str]:
    deref, bits = instr.deref, instr.moved.bits
    if deref is None:
        return
    if shape.kind in ("store", "copy") and not _NOT_WRITABLE.isdisjoint(deref.modes):
        yield f"{'|'.join(deref.modes)} memory cannot be written"
    if shape.kind in ("load", "store"):
        # A subroutine's type has only its name, and so looks like a struct.
        if not deref.type.is_value and (deref.type.kind, deref.modes) != ("struct", (Mode.UNIFORM,)):
            yield f"@{instr.opcode} moves a scalar or a vector, but this is a {deref.type}"
        elif deref.type.base == "bool" and bits not in (1, 32):
            yield f"a boolean has 1 or 32 bits, but this has {bits}"


def _slot_access(instr: IntrinsicCall, shape: AccessShape) -> Iterator[str]:
    moved, semantics = instr.moved, instr.io_semantics
    type = instr.typed_indices.get("src_type", ScalarType.INVALID)
    if shape.kind == "store" and type.bits != moved.bits:
        yield f"src_type={type} does not fit a value of {moved.bits} bits"
    if semantics is None or IoFlag.NO_VALIDATE in semantics.flags:
        return
    # RADV counts the high halves of a slot as components 4 to 7.
    if instr.number("component") + moved.components > (8 if IoFlag.HIGH_16BITS in semantics.flags else 4):
        yield "this runs past the four components of its slot"
    offset = instr.source_for("offset")
    if semantics.slots == 1 and offset and offset.constant is None and not isinstance(offset.value, Phi):
        yield "with slots=1 the offset must be a constant"
    yield from _semantics(instr, semantics, shape.mode)


def _semantics(instr: IntrinsicCall, semantics: IoSemantics, mode: str) -> Iterator[str]:
    stage = instr.function.shader.stage
    for flag, (its_stage, its_mode) in _CONFINED_FLAGS.items():
        if flag in semantics.flags and (its_mode != mode or its_stage not in (None, stage)):
            yield f"{flag} is only for a {its_mode}{f' of a {its_stage} shader' if its_stage else ''}"
    if any(semantics.streams or ()) and (stage, mode) != (Stage.GEOMETRY, Mode.SHADER_OUT):
        yield "only the outputs of a geometry shader have streams"
    is_generic = semantics.slot.name.startswith(("VAR", "PATCH"))
    is_unread = IoFlag.NO_VARYING in semantics.flags and (is_generic or IoFlag.NO_SYSVAL_OUTPUT in semantics.flags)
    is_captured = instr.typed_indices.get("io_xfb") or instr.typed_indices.get("io_xfb2")
    if mode == Mode.SHADER_OUT and is_unread and not is_captured and stage != Stage.TESS_CTRL:
        yield "nothing reads this output: not the next stage, the hardware or transform feedback"


def _image_atomic(instr: IntrinsicCall) -> Iterator[str]:
    format, operation = instr.index("format"), instr.index("atomic_op")
    if format == "none" and instr.source_for("deref"):
        variable = instr.deref and instr.deref.root_variable
        if not variable:
            return
        format = variable.image_format or "none"
    channels, _, kind = str(format).partition("_")
    if kind == "float" and channels in ("r32", "r16g16", "r16g16b16a16"):
        allowed = operation.on_floats or operation == AtomicOp.XCHG
    elif kind == "float" and channels in ("r16", "r64"):
        allowed = operation in (AtomicOp.FMIN, AtomicOp.FMAX)
    else:
        allowed = kind in ("uint", "sint") and channels in ("r32", "r64") and not operation.on_floats
    if not allowed:
        yield f"an image of the format {format} has no atomic {operation}"
    elif instr.bits != int(re.findall(r"\d+", channels)[0]) or instr.components > 4:
        yield f"an atomic on the format {format} cannot give a {instr.shape} value"


def _barrier(instr: IntrinsicCall) -> Iterator[str]:
    semantics = instr.index("memory_semantics")
    arrives, waits = Ordering.ARRIVE in semantics, Ordering.WAIT in semantics
    if (arrives or waits) and instr.index("execution_scope") == Scope.NONE:
        yield "ARRIVE and WAIT need an execution scope"
    elif waits and not arrives and Ordering.RELEASE in semantics:
        yield "a barrier that only waits cannot release"
    elif arrives and not waits and Ordering.ACQUIRE in semantics:
        yield "a barrier that only arrives cannot acquire"


def _captures(instr: IntrinsicCall) -> Iterator[str]:
    runs = instr.index("io_xfb") if "io_xfb" not in instr.typed_indices.unreadable else ()
    components = [run.component + at for run in runs for at in range(run.components)]
    if len(set(components)) < len(components):
        yield "transform feedback can capture a component only once"


def _offset_shift(instr: IntrinsicCall) -> Iterator[str]:
    multiple, offset, shift = (instr.number(name) for name in ("align_mul", "align_offset", "offset_shift"))
    aligned_to = offset & -offset or multiple
    if shift and instr.index("align_mul") is not None and aligned_to.bit_length() <= shift:
        yield f"offset_shift={shift} needs an alignment of at least 2**{shift}"


def _hardware_shift(instr: IntrinsicCall) -> Iterator[str]:
    if instr.number("offset_shift_nv") not in (0, 2, 3, 4):
        yield "offset_shift_nv is 0, 2, 3 or 4"


def _weights(instr: IntrinsicCall) -> Iterator[str]:
    mode, allowed = instr.index("interp_mode"), (Interpolation.NONE, Interpolation.SMOOTH, Interpolation.NOPERSPECTIVE)
    if instr.op.result and instr.op.result.components == 2 and mode not in allowed:
        yield f"there are no interpolation weights for {mode}"


def _one_mode(instr: IntrinsicCall) -> Iterator[str]:
    if instr.op.result and instr.op.result.type == "bool" and len(instr.index("memory_modes")) != 1:
        yield f"@{instr.opcode} asks about exactly one mode"


def _register(instr: IntrinsicCall) -> Iterator[str]:
    if instr.block is not instr.function.entry:
        yield "@decl_reg must be in the function's first block"


def _conversion(instr: IntrinsicCall) -> Iterator[str]:
    for name, value in (("src_type", instr.sources[0].value), ("dest_type", instr)):
        if instr.index(name).bits != value.bits:
            yield f"{name}={instr.index(name)} does not fit a value of {value.bits} bits"


def _uniform_range(instr: IntrinsicCall) -> Iterator[str]:
    if not instr.number("range"):
        yield "@load_ubo needs a range other than 0; -1 is the whole buffer"


def _uniform_slot(instr: IntrinsicCall) -> Iterator[str]:
    if (instr.number("component") + instr.components) * instr.bits > 128:
        yield "this runs past the 16 bytes of its slot"


def _formatted_load(instr: IntrinsicCall) -> Iterator[str]:
    if Access.USES_FORMAT_AMD in instr.access and instr.index("dest_type").bits != instr.bits:
        yield f"dest_type={instr.index('dest_type')} does not fit a value of {instr.bits} bits"


def _formatted_store(instr: IntrinsicCall) -> Iterator[str]:
    if Access.USES_FORMAT_AMD in instr.access and instr.write_mask != (1 << instr.moved_components) - 1:
        yield "a store that converts to a format writes every component"


_Rule = Callable[[IntrinsicCall], Iterator[str]]
_RULES_OF_INDEX: dict[str, _Rule] = {
    "io_xfb": _captures,
    "offset_shift": _offset_shift,
    "offset_shift_nv": _hardware_shift,
    "interp_mode": _weights,
    "memory_modes": _one_mode,
}
# Mesa has these rules for one intrinsic each.
_RULES_OF_ONE: dict[str, _Rule] = {
    "decl_reg": _register,
    "convert_alu_types": _conversion,
    "load_ubo": _uniform_range,
    "load_ubo_vec4": _uniform_slot,
    "load_buffer_amd": _formatted_load,
    "store_buffer_amd": _formatted_store,
}

"""One instruction of a function, given to its handler."""

from __future__ import annotations

from nirkit import Alu, Const, Deref, Instr, IntrinsicCall, Mode, Tex, Undef
from nirkit.plugins.spirv.writer import (
    addresses,
    alu,
    cooperative,
    images,
    intrinsics,
    memory,
    pointers,
    raising,
    subgroups,
)
from nirkit.plugins.spirv.writer.assembly import Op, Unwritable
from nirkit.plugins.spirv.writer.emitter import Emitter, Handler

_INTRINSICS: dict[str, Handler] = {
    **cooperative.HANDLERS,
    **images.HANDLERS,
    **intrinsics.HANDLERS,
    **memory.HANDLERS,
    **subgroups.HANDLERS,
}


def position_of(instr: Instr) -> str:
    """Without the offset that Mesa puts first."""
    return instr.debug.position.partition(" ")[2] if instr.debug else ""


def translate(e: Emitter, instr: Instr) -> None:
    """Constants and derefs are written where they are used."""
    if isinstance(instr, Const | Undef) or (isinstance(instr, Deref) and instr.modes != (Mode.GLOBAL,)):
        return
    e.position = position_of(instr)
    try:
        if result := _result(e, instr):
            e.results[instr] = result
    except Unwritable as cause:
        cause.culprit = cause.culprit or instr
        if not instr.can_eliminate:
            raise
        e.results[instr] = cause


def _result(e: Emitter, instr: Instr) -> Op | None:
    e.float_decorations = ()
    if isinstance(instr, Deref):
        return pointers.address_of(e, pointers.place_of(e, instr))
    if isinstance(instr, Tex):
        return images.tex(e, instr)
    if isinstance(instr, Alu):
        if not instr.is_move and any(use.value in e.pointers for use in instr.sources):
            return pointers.compute(e, instr)
        if addresses.is_on_addresses(e, instr):
            return addresses.compute(e, instr)
        own = e.float_decorations = e.float_flags.decorations(instr, instr.flags, is_on_floats=instr.op.on_floats)
        if instr.flags and (whole := raising.raised(e, instr)):
            return whole
        e.float_decorations, handler = own, alu.handler_of(instr)
    elif isinstance(instr, IntrinsicCall):
        if len(instr.sources) != len(instr.op.sources) and instr.op.known:
            raise Unwritable("it has the sources of an older release")
        handler = _INTRINSICS.get(instr.opcode)
    else:
        raise Unwritable("Vulkan has only calls of functions that the module defines, and no other jumps")
    if handler is None:
        raise Unwritable(_why_not(instr))
    return handler(e, instr)


def _why_not(instr: Instr) -> str:
    shape = instr.access_shape
    if shape and shape.addressing == "slots":
        return "a lowered input or output does not tell its variable's type; write the shader before `lower-io`"
    if shape and shape.addressing == "texel":
        return "its image is a number or a handle, which tells no set and binding"
    return "SPIR-V for Vulkan has no such operation"

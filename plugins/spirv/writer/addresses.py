"""Arithmetic on device addresses without 64-bit integers, which the input did not need. Each is then a pointer."""

from __future__ import annotations

from nirkit import Alu
from nirkit.plugins.spirv.writer.assembly import ADDRESS, Op, Shape, Unwritable
from nirkit.plugins.spirv.writer.emitter import Emitter

_HALVES = Shape("uint", 32, 2)
_MOVES_BITS = ("bcsel", "pack_64_2x32", "unpack_64_2x32")  # which the usual handlers do for any type


def is_on_addresses(e: Emitter, alu: Alu) -> bool:
    if not e.assembly.avoids_int64 or alu.is_move or alu.opcode in _MOVES_BITS:
        return False
    sizes = [(alu.op.output, alu), *zip(alu.op.inputs, (use.value for use in alu.sources))]
    return any(value.bits == 64 and declared.base != "float" for declared, value in sizes)


def compute(e: Emitter, alu: Alu) -> Op:
    operands = [e.value(use, "uint") for use in alu.sources]
    if alu.components == 1 and alu.opcode == "u2u64":
        return e.pure("OpConvertUToPtr", ADDRESS, *operands)
    if alu.components == 1 and alu.opcode == "u2u32":
        return e.pure("OpConvertPtrToU", _HALVES.scalar, *operands)
    if alu.components == 1 and alu.opcode in ("ieq", "ine"):
        each, join = ("OpIEqual", "OpAll") if alu.opcode == "ieq" else ("OpINotEqual", "OpAny")
        halves = [halves_of(e, operand) for operand in operands]
        return e.pure(join, e.shape(alu), e.pure(each, Shape("bool", 1, 2), *halves))
    raise Unwritable("it needs integers of 64 bits")


def halves_of(e: Emitter, address: Op) -> Op:
    if address.name == "OpBitcast" and address.values[0].shape[1:] == _HALVES[1:]:
        return e.cast(address.values[0], "uint")
    return e.pure("OpBitcast", _HALVES, address)

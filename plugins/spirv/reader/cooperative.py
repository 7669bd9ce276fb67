"""Cooperative matrices. NIR has no values of such types, so each result is a temporary variable."""

from __future__ import annotations

from typing import Any

from nirkit import Deref, Input
from nirkit.plugins.spirv import vocabulary
from nirkit.plugins.spirv.reader import memory
from nirkit.plugins.spirv.reader.binary import Refusal, named, named_bits
from nirkit.plugins.spirv.reader.translator import Handler, Translator
from nirkit.plugins.spirv.reader.values import SpirvType, Value


def _matrix(t: Translator, id: int) -> Deref:
    value, type = t.typed(id)
    if type.kind != "cooperative matrix":
        raise Refusal(f"%{id} is no cooperative matrix")
    return memory.matrix_at(t, value, type)


def _made_by(t: Translator, name: str, type: SpirvType, *sources: Input, **indices: Any) -> Value:
    if type.kind != "cooperative matrix":
        raise Refusal("the result's type is no cooperative matrix")
    result = t.temporary(name, type)
    t.b.intrinsic(name, memory.deref_of(t, result), *sources, **indices)
    return result


def _in_memory(t: Translator, pointer: int, layout_id: int, rest: tuple[int, ...]) -> tuple[Deref, Input, str]:
    """Where the matrix starts, its stride and its layout."""
    layout = named("CooperativeMatrixLayout", t.literal(layout_id))
    if layout not in vocabulary.MATRIX_LAYOUTS:
        raise Refusal(f"the layout {layout} is not supported")
    if t.type_of(pointer).is_untyped:
        raise Refusal("a cooperative matrix at an untyped pointer is not supported")
    stride = t.resized(t.numeric(rest[0]), 32) if rest else 0
    return memory.deref_of(t, memory.pointer_at(t, pointer)), stride, vocabulary.MATRIX_LAYOUTS[layout]


def _load(t: Translator, type: SpirvType, pointer: int, layout_id: int, *rest: int) -> Value:
    start, stride, layout = _in_memory(t, pointer, layout_id, rest)
    return _made_by(t, "cmat_load", type, start, stride, matrix_layout=layout)


def _store(t: Translator, pointer: int, matrix: int, layout_id: int, *rest: int) -> None:
    start, stride, layout = _in_memory(t, pointer, layout_id, rest)
    t.b.intrinsic("cmat_store", start, _matrix(t, matrix), stride, matrix_layout=layout)


def _multiply_add(t: Translator, type: SpirvType, a: int, b: int, c: int, mask: int = 0, *_: int) -> Value:
    given = named_bits("CooperativeMatrixOperands", mask)
    signed = "|".join(nir for spirv, nir in vocabulary.MATRIX_SIGNS.items() if spirv in given) or "0"
    indices = {"saturate": int("SaturatingAccumulationKHR" in given), "cmat_signed_mask": signed}
    return _made_by(t, "cmat_muladd", type, *(_matrix(t, id) for id in (a, b, c)), **indices)


def _convert(t: Translator, type: SpirvType, id: int) -> Value:
    letters = vocabulary.CONVERSIONS.get(t.instruction.name, "")
    signed = "|".join(side for side, letter in zip(("A", "Result"), letters) if letter == "i") or "0"
    saturates = int("SaturatedToLargestFloat8NormalConversionEXT" in t.decorations)
    return _made_by(t, "cmat_convert", type, _matrix(t, id), saturate=saturates, cmat_signed_mask=signed)


def elementwise(t: Translator, type: SpirvType, *ids: int) -> Value:
    """The handler of ordinary arithmetic whose result is a cooperative matrix."""
    name = t.instruction.name
    if name in vocabulary.CONVERSIONS:
        return _convert(t, type, *ids)
    if name == "OpBitcast":
        return _made_by(t, "cmat_bitcast", type, _matrix(t, ids[0]))
    if name == "OpMatrixTimesScalar":
        opcode = "fmul" if type.part().base == "float" or type.part().encoding else "imul"
        return _made_by(t, "cmat_scalar_op", type, _matrix(t, ids[0]), t.numeric(ids[1]), alu_op=opcode)
    intrinsic = "cmat_unary_op" if len(ids) == 1 else "cmat_binary_op"
    return _made_by(t, intrinsic, type, *(_matrix(t, id) for id in ids), alu_op=vocabulary.OPCODES[name])


ELEMENTWISE = {*vocabulary.CONVERSIONS, *vocabulary.OPCODES, "OpBitcast", "OpMatrixTimesScalar"}
HANDLERS: dict[str, Handler] = {
    "OpCooperativeMatrixLoadKHR": _load,
    "OpCooperativeMatrixStoreKHR": _store,
    "OpCooperativeMatrixMulAddKHR": _multiply_add,
    "OpCooperativeMatrixLengthKHR": lambda t, _, type: t.b.intrinsic("cmat_length", cmat_desc=t.type(type).stored.name),
    "OpCooperativeMatrixConvertNV": _convert,
    "OpCooperativeMatrixTransposeNV": lambda t, type, id: _made_by(t, "cmat_transpose", type, _matrix(t, id)),
}

"""Cooperative matrices. NIR keeps each in a variable, so an operation loads its operands and stores its result."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from nirkit import IntrinsicCall, type_named
from nirkit.plugins.spirv import grammar, vocabulary
from nirkit.plugins.spirv.writer.assembly import Op, Operand, Unwritable, masked, word
from nirkit.plugins.spirv.writer.emitter import Emitter, Handler
from nirkit.plugins.spirv.writer.kinds import INTEGER
from nirkit.plugins.spirv.writer.pointers import place_of, pointer_to
from nirkit.plugins.spirv.writer.types import ADDRESSES, UINT

_OPCODES = vocabulary.inverted(vocabulary.OPCODES)
_CONVERSIONS = vocabulary.inverted(vocabulary.CONVERSIONS)
_LAYOUTS = vocabulary.inverted(vocabulary.MATRIX_LAYOUTS)


def _matrix(e: Emitter, call: IntrinsicCall, name: str) -> Op:
    place = place_of(e, call.source(name).value)
    return e.emit("OpLoad", place.type, pointer_to(e, place), is_pure=True)


def _into_destination(make: Callable[[Emitter, IntrinsicCall, Op], Op], e: Emitter, call: IntrinsicCall) -> None:
    place = place_of(e, call.sources[0].value)
    e.emit("OpStore", None, pointer_to(e, place), make(e, call, place.type))


def _in_memory(e: Emitter, call: IntrinsicCall, name: str) -> tuple[Op, list[Operand]]:
    """Where the matrix starts, and its layout, stride and memory operands."""
    place = place_of(e, call.source(name).value)
    layout = grammar.enumerant("CooperativeMatrixLayout", _LAYOUTS[call.index("matrix_layout")]).number
    aligned = masked("MemoryAccess", {"Aligned": [place.type.shape.bits // 8]} if place.storage == ADDRESSES else {})
    return pointer_to(e, place), [e.types.uint(layout), e.value(call.source("stride"), INTEGER), *aligned]


def _load(e: Emitter, call: IntrinsicCall, type: Op) -> Op:
    start, rest = _in_memory(e, call, "src")
    return e.emit("OpCooperativeMatrixLoadKHR", type, start, *rest)


def _store(e: Emitter, call: IntrinsicCall) -> None:
    start, rest = _in_memory(e, call, "dst")
    e.emit("OpCooperativeMatrixStoreKHR", None, start, _matrix(e, call, "src"), *rest)


def _element(e: Emitter, call: IntrinsicCall, name: str, type: Op) -> Op:
    return e.value(call.source(name), type.part().shape.kind)


def _signed(call: IntrinsicCall) -> list[str]:
    return str(call.index("cmat_signed_mask")).split("|")


def _convert(e: Emitter, call: IntrinsicCall, type: Op) -> Op:
    source = _matrix(e, call, "src")
    assert source.type
    if source.type.part() is type.part():
        return source if source.type is type else e.emit("OpCooperativeMatrixConvertNV", type, source)
    letters = "".join(
        "f" if side.part().name == "OpTypeFloat" else "i" if name in _signed(call) else "u"
        for side, name in ((source.type, "A"), (type, "Result"))
    )
    made = e.emit(_CONVERSIONS.get(letters) or _CONVERSIONS[letters[0] * 2], type, source)
    if source.type.operands[1:] != type.operands[1:]:
        made.needs.add("CooperativeMatrixConversionsNV")
    if call.number("saturate"):
        made.decorate("SaturatedToLargestFloat8NormalConversionEXT")
    return made


def _elementwise(names: tuple[str, ...], e: Emitter, call: IntrinsicCall, type: Op) -> Op:
    opcode = str(call.index("alu_op"))
    if opcode not in _OPCODES:
        raise Unwritable(f"SPIR-V has no {opcode} of matrices")
    return e.emit(_OPCODES[opcode], type, *(_matrix(e, call, name) for name in names))


def _scale(e: Emitter, call: IntrinsicCall, type: Op) -> Op:
    if call.index("alu_op") not in ("fmul", "imul"):
        raise Unwritable("SPIR-V can only multiply a matrix by a scalar")
    return e.emit("OpMatrixTimesScalar", type, _matrix(e, call, "src"), _element(e, call, "scalar", type))


def _multiply_add(e: Emitter, call: IntrinsicCall, type: Op) -> Op:
    names = [spirv for spirv, nir in vocabulary.MATRIX_SIGNS.items() if nir in _signed(call)]
    if call.number("saturate"):
        names.append("SaturatingAccumulationKHR")
    operands = [_matrix(e, call, name) for name in "abc"]
    return e.emit("OpCooperativeMatrixMulAddKHR", type, *operands, word("CooperativeMatrixOperands", *names))


def _insert(e: Emitter, call: IntrinsicCall) -> None:
    place = place_of(e, call.sources[0].value)
    e.emit("OpStore", None, pointer_to(e, place), _matrix(e, call, "src"))
    element = pointer_to(e, place.part(e.value(call.source("element"), INTEGER)))
    e.emit("OpStore", None, element, _element(e, call, "value", place.type))


def _extract(e: Emitter, call: IntrinsicCall) -> Op:
    element = place_of(e, call.sources[0].value).part(e.value(call.source("element"), INTEGER))
    return e.emit("OpLoad", element.type, pointer_to(e, element), is_pure=True)


def _length(e: Emitter, call: IntrinsicCall) -> Op:
    return e.pure("OpCooperativeMatrixLengthKHR", UINT, e.types.data(type_named(str(call.index("cmat_desc")))))


_MAKERS: dict[str, Callable[[Emitter, IntrinsicCall, Op], Op]] = {
    "cmat_construct": lambda e, call, type: e.emit("OpCompositeConstruct", type, _element(e, call, "value", type)),
    "cmat_copy": lambda e, call, _: _matrix(e, call, "src"),
    "cmat_bitcast": lambda e, call, type: e.emit("OpBitcast", type, _matrix(e, call, "src")),
    "cmat_transpose": lambda e, call, type: e.emit("OpCooperativeMatrixTransposeNV", type, _matrix(e, call, "src")),
    "cmat_load": _load,
    "cmat_convert": _convert,
    "cmat_unary_op": partial(_elementwise, ("src",)),
    "cmat_binary_op": partial(_elementwise, ("a", "b")),
    "cmat_scalar_op": _scale,
    "cmat_muladd": _multiply_add,
}
HANDLERS: dict[str, Handler] = {
    **{name: partial(_into_destination, make) for name, make in _MAKERS.items()},
    "cmat_store": _store,
    "cmat_insert": _insert,
    "cmat_extract": _extract,
    "cmat_length": _length,
}

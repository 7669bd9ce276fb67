"""The extended instructions: `GLSL.std.450`, and AMD's for three operands."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from nirkit import Builder
from nirkit.plugins.spirv import grammar, vocabulary
from nirkit.plugins.spirv.reader import matrices, memory
from nirkit.plugins.spirv.reader.arithmetic import by_formula, formula, opcode
from nirkit.plugins.spirv.reader.binary import Refusal
from nirkit.plugins.spirv.reader.formulas import FORMULAS, expanded
from nirkit.plugins.spirv.reader.translator import Handler, Translator
from nirkit.plugins.spirv.reader.values import Operand, SpirvType, Value, width_of


def _modf(t: Translator, x: Operand, _: SpirvType) -> list[Value]:
    return [expanded("ModfStruct", t, x), t.b.ftrunc(x)]


def _frexp(t: Translator, x: Operand, exponent: SpirvType) -> list[Value]:
    return [t.b.frexp_sig(x), t.resized(t.b.frexp_exp(x), exponent.bits, "int")]


def _two_results(split: Callable[..., list[Value]], t: Translator, type: SpirvType, x: int, out: int = 0) -> Value:
    """The second is stored through `out`, or else both are returned as a struct."""
    pointer = memory.pointer_at(t, out) if out else None
    first, second = (type, pointer.type) if pointer else (type.part(0), type.part(1))
    operand = t.operand(t.value(x, first), first)
    if not (first.is_numeric and second.is_numeric and second.components == width_of(operand)):
        raise Refusal("the operand and the results differ in shape")
    t.follow_float_controls(first.bits)
    parts = split(t, operand, second)
    if pointer:
        memory.store(t, pointer, parts[1])
    return parts[0] if pointer else parts


def _interpolate(name: str, t: Translator, _: SpirvType, source: int, *where: int) -> Value:
    """Only a whole vector can be interpolated."""
    pointer = memory.pointer_at(t, source)
    whole = pointer.parent if pointer.parent and pointer.parent.type.kind == "vector" else pointer
    if not whole.type.is_numeric:
        raise Refusal(f"{whole.type} cannot be interpolated")
    size = {"bits": whole.type.bits, "components": whole.type.components}
    result = t.b.intrinsic(name, memory.deref_of(t, whole), *map(t.numeric, where), **size)
    return result if whole is pointer else memory.component(t, result, pointer.index)


_EXTENDED: dict[str, Handler] = {
    **{spirv: partial(opcode, nir) for spirv, nir in vocabulary.GLSL_OPCODES.items()},
    **{name: partial(by_formula, name) for name in FORMULAS if not name.startswith("Op")},
    **{spirv: partial(_interpolate, nir) for spirv, nir in vocabulary.INTERPOLATIONS.items()},
    "Determinant": matrices.determinant,
    "MatrixInverse": matrices.inverse,
    "Modf": partial(_two_results, _modf),
    "ModfStruct": partial(_two_results, _modf),
    "Frexp": partial(_two_results, _frexp),
    "FrexpStruct": partial(_two_results, _frexp),
    "PackDouble2x32": formula(Builder.pack_64_2x32),
    "UnpackDouble2x32": formula(Builder.unpack_64_2x32),
}
_SETS = ("GLSL.std.450", "SPV_AMD_shader_trinary_minmax")


def _extended(t: Translator, type: SpirvType, set_id: int, number: int, *ids: int) -> Value | None:
    instruction_set = t.context.module.instruction_sets.get(set_id)
    if instruction_set is None:
        raise Refusal(f"%{set_id} is no set of instructions")
    if instruction_set not in _SETS:
        raise Refusal(f"the instruction set {instruction_set!r} is not supported")
    name = grammar.names(instruction_set).get(number, "")
    if name not in _EXTENDED:
        raise Refusal(f"the instruction {name or number} of {instruction_set} is not supported")
    if len(ids) != (count := grammar.opcode(name, instruction_set).fewest):
        raise Refusal(f"{name} takes {count} operands, not {len(ids)}")
    return _EXTENDED[name](t, type, *ids)


HANDLERS: dict[str, Handler] = {"OpExtInst": _extended}

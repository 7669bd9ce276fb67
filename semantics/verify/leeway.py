"""Running a shader so that it shows how much freedom it leaves to a compiler.

A result that could be anything is marked undefined, and so is all that is computed from it. A result that may be
rounded another way is nudged by a few units in the last place: how far an output then strays over several runs is how
far a correct rewrite may move it.
"""

from __future__ import annotations

import math
from random import Random

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu
from nirkit.core.numbers import as_float
from nirkit.core.ops.evaluate import is_undefined, vector_function
from nirkit.core.ops.machine_math import mask
from nirkit.semantics.interp.arithmetic import reader
from nirkit.semantics.interp.machine import Frame, Step
from nirkit.semantics.interp.values import Undefined, Value, any_undefined, marked_undefined

# Besides those that are declared approximate or inexactly associative.
_ROUNDING = frozenset({"fsub", "fdiv", "frcp", "fsqrt", "ffma", "fmad", "ffmaz", "fmadz", "f2f16", "f2fmp", "ldexp"})
_ABSORBING = {"iand": 0, "imul": 0, "ior": -1}  # one such operand decides the result
_NEAR_OVERFLOW = {16: 2.0**14, 32: 2.0**100, 64: 2.0**900}  # from here on, regrouping may well reach infinity
_NUDGES = (-3, -2, -1, 1, 2, 3)


class Leeway:
    """Wraps the steps of a program. Call `start` before each run."""

    def __init__(self) -> None:
        self.has_floats = False  # whether any instruction so far could be nudged
        self._random: Random | None = None
        self._direction = 1

    def start(self, trial: int) -> None:
        """Trial 0 nudges nothing. The others come in pairs that nudge in opposite directions."""
        self._random = Random((trial + 1) // 2) if trial else None
        self._direction = 1 if trial % 2 else -1

    def __call__(self, instr: Instr, step: Step) -> Step:
        if not isinstance(instr, Alu) or instr.op.is_move or not instr.op.fold:
            return step
        readers = [reader(use) for use in instr.sources]
        uses_floats = any(operand.base == "float" for operand in (instr.op.output, *instr.op.inputs))
        self.has_floats |= uses_floats

        def lenient(frame: Frame) -> Value:
            sources, result = [read(frame) for read in readers], step(frame)
            if uses_floats and self._random:
                result = self._nudged_result(instr, sources, result)
            if not (uses_floats or instr.op.undefined or any_undefined(*sources)):
                return result
            if not instr.op.per_component:
                return marked_undefined(result) if _is_free(instr, sources, result) else result
            lanes = zip(result, zip(*sources))
            return tuple(Undefined(n) if _is_free(instr, [(s,) for s in lane], (n,)) else n for n, lane in lanes)

        return lenient

    def _nudged_result(self, instr: Alu, sources: list[Value], result: Value) -> Value:
        op = instr.op
        rounds = op.approximate or (not instr.exact and (op.inexact_associative or op.name in _ROUNDING))
        if rounds and (function := vector_function(op, instr.operation_bits, instr.components)):
            # Nudging the sources too stands for the rounding inside an operation that cancels, as a dot product may.
            result = function(*[
                tuple(self._nudged(n, use.value.bits) for n in source) if operand.base == "float" else source
                for operand, use, source in zip(op.inputs, instr.sources, sources)
            ])  # fmt: skip
        if op.output.base != "float":
            return result
        return tuple(self._other_sign(instr, self._nudged(n, instr.bits) if rounds else n) for n in result)

    def _nudged(self, pattern: int, bits: int) -> int:
        assert self._random
        moved = pattern + self._direction * self._random.choice(_NUDGES)
        number = as_float(pattern, bits)
        same_side = moved >> bits - 1 == pattern >> bits - 1
        return moved if number and same_side and math.isfinite(number + as_float(moved, bits)) else pattern

    def _other_sign(self, instr: Alu, pattern: int) -> int:
        """No instruction promises which NaN it gives, and only some promise the sign of a zero."""
        assert self._random
        number, flip = as_float(pattern, instr.bits), (self._random.random() < 0.5) == (self._direction > 0)
        is_open = math.isnan(number) or (number == 0 and not _preserves(instr, "sz"))
        return pattern ^ 1 << instr.bits - 1 if is_open and flip else pattern


def _preserves(instr: Alu, what: str) -> bool:
    return "exact" in instr.flags or f"preserve:{what}" in instr.flags


def _is_free(instr: Alu, sources: list[Value], result: Value) -> bool:
    """Whether this result could be anything."""
    if instr.op.is_boolean_select:  # which hand on the mark of the operand that they choose
        return any_undefined(sources[0])
    if any_undefined(*sources):
        decisive = _ABSORBING[instr.opcode] & mask(instr.bits) if instr.opcode in _ABSORBING else None
        return not any(source[0] == decisive and not any_undefined(source) for source in sources)
    sizes = [*(use.value.bits for use in instr.sources), instr.bits]
    for operand, bits, value in zip((*instr.op.inputs, instr.op.output), sizes, (*sources, result)):
        for number in (as_float(pattern, bits) for pattern in value) if operand.base == "float" else ():
            if not abs(number) < _NEAR_OVERFLOW[bits] and not _preserves(instr, "nan" if math.isnan(number) else "inf"):
                return True
    return bool(instr.op.undefined) and is_undefined(instr.op, instr.operation_bits, sources)

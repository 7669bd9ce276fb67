"""Running a shader so that it shows how much freedom it leaves to a compiler.

A result that could be anything is marked undefined, and so is all that is computed from it. A result that may be
rounded another way is nudged by a few units in the last place: how far an output then strays over several runs is how
far a correct rewrite may move it.
"""

from __future__ import annotations

import math
import operator
from random import Random
from typing import NamedTuple

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu
from nirkit.core.numbers import as_float
from nirkit.core.ops.evaluate import is_undefined, vector_function
from nirkit.core.ops.float_controls import PLAIN, FloatControls
from nirkit.core.ops.machine_math import SMALLEST_NORMAL, mask
from nirkit.core.values.alu_flags import AluFlag
from nirkit.semantics.interface.floats import demands, rounds
from nirkit.semantics.interp.arithmetic import reader
from nirkit.semantics.interp.machine import Frame, Step
from nirkit.semantics.interp.values import Undefined, Value, any_undefined, marked_undefined

_ABSORBING: dict[object, int] = {operator.and_: 0, operator.mul: 0, operator.or_: -1}  # such an integer decides
_NEAR_OVERFLOW = {16: 2.0**14, 32: 2.0**100, 64: 2.0**900}  # from here on, regrouping may well reach infinity
_NUDGES = (-3, -2, -1, 1, 2, 3)


class _Site(NamedTuple):
    """An ALU instruction, and what it must keep."""

    instr: Alu
    controls: FloatControls
    flags: frozenset[str]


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
        controls = instr.function.shader.float_controls if uses_floats else PLAIN
        site = _Site(instr, controls, demands(instr.op, instr.operation_bits, instr.flags, controls))

        def lenient(frame: Frame) -> Value:
            sources, result = [read(frame) for read in readers], step(frame)
            if uses_floats and self._random:
                result = self._nudged_result(site, sources, result)
            if not (uses_floats or instr.op.undefined or instr.op.divides or any_undefined(*sources)):
                return result
            if not instr.op.per_component:
                return marked_undefined(result) if _is_free(site, sources, result) else result
            lanes = zip(result, zip(*sources))
            return tuple(Undefined(n) if _is_free(site, [(s,) for s in lane], (n,)) else n for n, lane in lanes)

        return lenient

    def _nudged_result(self, site: _Site, sources: list[Value], result: Value) -> Value:
        instr, op, bits = site.instr, site.instr.op, site.instr.operation_bits
        strays = op.approximate or (AluFlag.EXACT not in site.flags and rounds(op, bits))
        if strays and (function := vector_function(op, bits, instr.components, site.controls)):
            # Nudging the sources too stands for the rounding inside an operation that cancels, as a dot product may.
            result = function(*[
                tuple(self._nudged(n, use.value.bits) for n in source) if operand.base == "float" else source
                for operand, use, source in zip(op.inputs, instr.sources, sources)
            ])  # fmt: skip
        if op.output.base != "float":
            return result
        return tuple(self._other_sign(site, self._nudged(n, instr.bits) if strays else n) for n in result)

    def _nudged(self, pattern: int, bits: int) -> int:
        assert self._random
        moved = pattern + self._direction * self._random.choice(_NUDGES)
        number = as_float(pattern, bits)
        same_side = moved >> bits - 1 == pattern >> bits - 1
        return moved if number and same_side and math.isfinite(number + as_float(moved, bits)) else pattern

    def _other_sign(self, site: _Site, pattern: int) -> int:
        """No instruction promises which NaN it gives, and only some promise the sign of a zero."""
        assert self._random
        instr = site.instr
        number, flip = as_float(pattern, instr.bits), (self._random.random() < 0.5) == (self._direction > 0)
        is_open = math.isnan(number) or (number == 0 and AluFlag.PRESERVE_SIGNED_ZERO not in site.flags)
        return pattern ^ 1 << instr.bits - 1 if is_open and flip else pattern


def _is_open(site: _Site, number: float, bits: int) -> bool:
    """Whether the instruction promises nothing for a float like this."""
    if not abs(number) < _NEAR_OVERFLOW[bits]:
        return (AluFlag.PRESERVE_NAN if math.isnan(number) else AluFlag.PRESERVE_INF) not in site.flags
    is_decided = bits in site.controls.preserve_denormals or bits in site.controls.flush_denormals
    return 0 < abs(number) < SMALLEST_NORMAL[bits] and not is_decided


def _is_free(site: _Site, sources: list[Value], result: Value) -> bool:
    """Whether this result could be anything."""
    instr, op = site.instr, site.instr.op
    if op.is_boolean_select:  # which hand on the mark of the operand that they choose
        return any_undefined(sources[0])
    if any_undefined(*sources):
        decisive = _ABSORBING[op.meaning] & mask(instr.bits) if op.meaning in _ABSORBING and not op.on_floats else None
        return not any(source[0] == decisive and not any_undefined(source) for source in sources)
    if op.divides:
        (dividend,), (divisor,) = sources
        is_lowest = op.output.base == "int" and dividend == 1 << instr.bits - 1
        return divisor == 0 or (is_lowest and divisor == mask(instr.bits))
    sizes = [*(use.value.bits for use in instr.sources), instr.bits]
    for operand, bits, value in zip((*op.inputs, op.output), sizes, (*sources, result)):
        if operand.base == "float" and any(_is_open(site, as_float(pattern, bits), bits) for pattern in value):
            return True
    return bool(op.undefined) and is_undefined(op, instr.operation_bits, sources, site.controls)

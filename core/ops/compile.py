"""Turning an opcode's definition into one plain Python function on bit patterns."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from nirkit.core.ops import machine_math
from nirkit.core.ops.alu import AluOp
from nirkit.core.ops.definition import Definition
from nirkit.core.ops.formula import ROUNDED, Formula
from nirkit.core.ops.machine_math import mask

# Any other primitive is a call of the function of its name in `machine_math`.
_SPELLINGS = {
    **{sign: f"({{0}} {sign} {{1}})" for sign in ("+", "-", "*", "&", "|", "^", "<<", ">>", "<", "<=", "==", "!=")},
    "~": "(~{0})",
    "negate": "(-{0})",
    "abs": "abs({0})",
    "copysign": "math.copysign({0}, {1})",
    "select": "({1} if {0} else {2})",
    "bit_length": "int.bit_length({0})",
    "bit_count": "int.bit_count({0})",
    "fused_multiply_add": "fused_multiply_add({bits}, {0}, {1}, {2})",
    "rounded": "{0}",
}
_TOWARD_ZERO = {
    "+": "multiply_add_toward_zero({bits}, {0}, 1.0, {1})",
    "-": "multiply_add_toward_zero({bits}, {1}, -1.0, {0})",
    "*": "multiply_add_toward_zero({bits}, {0}, {1}, -0.0)",
    "fused_multiply_add": "multiply_add_toward_zero({bits}, {0}, {1}, {2})",
}
_NAMES = {
    **vars(machine_math),
    **{f"decode{bits}": decode for bits, decode in machine_math.FLOAT_DECODERS.items()},
    **{f"encode{bits}": encode for bits, encode in machine_math.FLOAT_ENCODERS.items()},
    "inf": math.inf,
    "nan": math.nan,
}
_LONGEST_EXPRESSION = 300  # characters, as Python limits how deep brackets may nest


def compile_result(op: AluOp, bits: int, definition: Definition) -> Callable[..., Any]:
    """It takes a pattern for each input, or a sequence for a fixed width above one, and gives the result likewise."""
    undefined = () if definition.undefined is None or definition.still_folds else (definition.undefined,)
    writer = _Writer((*definition.values, *undefined))
    values = [writer.pattern(value, op.output.bits or bits) for value in definition.values]
    for condition in undefined:
        writer.lines.append(f"if {writer.number(condition)}: return {', '.join('0' for _ in values)}")
    return writer.function(op, ", ".join(values))


def compile_condition(op: AluOp, condition: Formula) -> Callable[..., Any]:
    writer = _Writer((condition,))
    return writer.function(op, writer.number(condition))


class _Writer:
    """Only what is used twice gets a variable, so a selection mostly computes just the side that it takes."""

    def __init__(self, roots: Sequence[Formula]) -> None:
        self.lines: list[str] = []
        self._variables: dict[Formula, str] = {}
        self._uses: Counter[Formula] = Counter()
        pending = list(roots)
        while pending:
            self._uses[formula := pending.pop()] += 1
            if self._uses[formula] == 1:
                pending += formula.arguments

    def function(self, op: AluOp, result: str) -> Callable[..., Any]:
        parameters, unpacking = [], []
        for position, operand in enumerate(op.inputs):
            components = ", ".join(f"x{position}_{at}" for at in range(operand.components or 1))
            parameters.append(f"x{position}" if operand.components > 1 else components)
            if operand.components > 1:
                unpacking.append(f"{components} = x{position}")
        body = "\n    ".join([*unpacking, *self.lines, f"return {result}"])
        defined: dict[str, Callable[..., Any]] = {}
        exec(f"def run({', '.join(parameters)}):\n    {body}", _NAMES, defined)
        return defined["run"]

    def pattern(self, formula: Formula, bits: int) -> str:
        if not formula.float_bits:
            return f"{self.number(formula)} & {mask(bits)}"
        encoding_rounds = formula.kind in ROUNDED and formula.detail in (None, "even") and self._uses[formula] == 1
        return f"encode{bits}({self._unrounded(formula) if encoding_rounds else self.number(formula)})"

    def number(self, formula: Formula) -> str:
        if formula.kind == "constant":
            return f"({formula.detail!r})"
        if formula not in self._variables:
            text = self._rounded(formula)
            if self._uses[formula] == 1 and len(text) < _LONGEST_EXPRESSION:
                return text
            self._variables[formula] = f"v{len(self.lines)}"
            self.lines.append(f"{self._variables[formula]} = {text}")
        return self._variables[formula]

    def _rounded(self, formula: Formula) -> str:
        bits, toward = formula.float_bits, formula.detail
        if not bits or formula.kind not in ROUNDED:
            return self._unrounded(formula)
        if toward == "zero" and formula.kind in _TOWARD_ZERO:
            return _TOWARD_ZERO[formula.kind].format(*map(self.number, formula.arguments), bits=bits)
        if toward not in (None, "even"):
            exact = self.number(formula.arguments[0]) if formula.kind == "rounded" else self._unrounded(formula)
            return f"rounded_toward({exact}, {bits}, {toward!r})"
        is_widened = formula.kind == "rounded" and 0 < formula.arguments[0].float_bits < bits
        text = self._unrounded(formula)
        return text if bits == 64 or is_widened else f"decode{bits}(encode{bits}({text}))"

    def _unrounded(self, formula: Formula) -> str:
        if formula.kind == "input":
            name, sign = "x{}_{}".format(*formula.detail), -formula.low
            if formula.float_bits:
                return f"decode{formula.float_bits}({name})"
            return f"(({name} ^ {sign}) - {sign})" if sign else name
        arguments = [self.number(argument) for argument in formula.arguments]
        if formula.kind == "rounded" and not formula.arguments[0].float_bits:
            return f"integer_to_float({arguments[0]}, {formula.float_bits})"
        if formula.kind in _SPELLINGS:
            return _SPELLINGS[formula.kind].format(*arguments, bits=formula.float_bits)
        if formula.kind in ("minimum", "maximum") and not formula.float_bits:
            return f"{formula.kind[:3]}({', '.join(arguments)})"  # the built-in ones are quicker
        detail = [] if formula.kind in ROUNDED or formula.detail is None else [repr(formula.detail)]
        return f"{formula.kind}({', '.join(arguments + detail)})"

"""A case on which a rule is wrong, made as plain as it can be, and its two sides as shaders."""

from __future__ import annotations

import math
from typing import NamedTuple

from nirkit.core.ir.builder import Builder
from nirkit.core.ir.instr import Instr, Swizzled
from nirkit.core.ir.shader import Shader
from nirkit.core.numbers import as_float, pattern_of
from nirkit.core.ops.alu import SPECIALS
from nirkit.core.ops.float_controls import PLAIN, mode_of
from nirkit.semantics.proofs.cases import Case, Value, unmet_condition
from nirkit.semantics.proofs.instance import Side, Step

_ZEROS = "the sign of a zero"


class Counterexample(NamedTuple):
    kind: str  # what sort of difference it is
    text: str
    sizes: str
    inputs: dict[str, Value]
    before: Value
    after: Value
    shaders: tuple[str, str]  # each computes one side on those inputs, and stores the result


def counterexample_of(case: Case) -> Counterexample:
    case = _simplified(case)
    instance = case.instance
    shaders = _shader(case, instance.before), _shader(case, instance.after)
    return Counterexample(_kind(case), str(case), str(instance), dict(case.inputs), case.before, case.after, shaders)


def _simplified(case: Case) -> Case:
    """Each input that need not be odd becomes a small number, so that what stays odd points at the cause."""
    instance = case.instance
    for name, step in instance.inputs.items():
        numbers = (1.0, -1.0, 2.0, 0.5, -0.5, 0.0) if step in instance.float_inputs else (0, 1, -1, 2)
        is_free = name not in instance.booleans and not any("." in other for other in instance.inputs)
        for at in range(step.width if is_free else 0):
            for number in numbers:
                value = case.inputs[name]
                inputs = {**case.inputs, name: (*value[:at], pattern_of(number, step.bits), *value[at + 1 :])}
                simpler = Case(instance, inputs)
                is_wrong = not unmet_condition(instance, inputs) and simpler.counts and not simpler.agrees
                if is_wrong and (_kind(simpler) != _ZEROS or _kind(case) == _ZEROS):
                    case = simpler
                    break
    return case


def _kind(case: Case) -> str:
    instance = case.instance
    if instance.is_float and case.before != case.after:
        pairs = [[as_float(pattern, instance.bits) for pattern in pair] for pair in zip(case.before, case.after)]
        if all(before == after for before, after in pairs):
            return _ZEROS
    floats = [step for step in instance.inputs.values() if step in instance.float_inputs]
    inputs = [as_float(pattern, step.bits) for step in floats for pattern in case.inputs[step.name]]
    if any(map(math.isnan, inputs)):
        return "on a NaN"
    return "on an infinity" if any(map(math.isinf, inputs)) else "on ordinary values"


def _shader(case: Case, side: Side) -> str:
    shader = Shader()
    if (controls := case.instance.rule.controls) != PLAIN:
        shader.set_field("float_controls_execution_mode", mode_of(controls))
    build = Builder(shader.add_function("main", attributes=["entrypoint"]))
    made: dict[Step, Instr] = {}
    for step in side.steps:
        if step.op:
            sources = [Swizzled(made[source], channels) for source, channels in step.sources]
            flags = step.op.fitting_flags(SPECIALS | {"exact"}) | step.wrap_flags
            made[step] = build.alu(step.op, *sources, components=step.width, flags=flags)
        else:
            made[step] = build.const(*case.inputs.get(step.name, (step.pattern,)), bits=step.bits)
    result: Instr | Swizzled = Swizzled(made[side.result.step], side.result.channels)
    result = build.alu("b2i32" if case.instance.bits == 1 else "mov", result)
    build.intrinsic("store_ssbo", result, 0, 0)
    return str(shader)

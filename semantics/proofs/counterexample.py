"""A case on which a rule is wrong, made as plain as it can be, and its two sides as shaders."""

from __future__ import annotations

from typing import NamedTuple

from nirkit.core.ir.builder import Builder
from nirkit.core.ir.instr import Instr, Swizzled
from nirkit.core.ir.shader import Shader
from nirkit.core.numbers import as_float, as_signed, pattern_of
from nirkit.core.ops.alu import SPECIALS
from nirkit.core.ops.float_controls import PLAIN, mode_of
from nirkit.core.values.alu_flags import WRAP_FLAGS
from nirkit.semantics.proofs.cases import HARMFUL, Components, RuleCase, unmet_condition
from nirkit.semantics.proofs.instance import STAND_IN, Side, Subterm


class Counterexample(NamedTuple):
    kind: str  # what sort of difference it is
    text: str
    sizes: str
    inputs: dict[str, Components]
    before: Components
    after: Components
    shaders: tuple[str, str]  # each computes one side on those inputs, and stores the result


def counterexample_of(case: RuleCase) -> Counterexample:
    case = _simplified(case)
    instance = case.instance
    inputs = {name: value for name, value in case.inputs.items() if not name.startswith(STAND_IN)}
    shaders = _shader(case, instance.before), _shader(case, instance.after)
    return Counterexample(case.fault, _text(case, inputs), str(instance), inputs, case.before, case.after, shaders)


def _simplified(case: RuleCase) -> RuleCase:
    """Each input that need not be odd becomes a small number, so that what stays odd points at the cause."""
    instance = case.instance
    for name, each in instance.inputs.items():
        numbers = (1.0, -1.0, 2.0, 0.5, -0.5, 0.0) if each in instance.float_inputs else (0, 1, -1, 2)
        is_free = name not in instance.booleans and not any("." in other for other in instance.inputs)
        for at in range(each.width if is_free else 0):
            for number in numbers:
                value = case.inputs[name]
                inputs = {**case.inputs, name: (*value[:at], pattern_of(number, each.bits), *value[at + 1 :])}
                simpler = RuleCase(case.obligations, inputs)
                if not unmet_condition(instance, inputs) and simpler.counts and simpler.fault in (case.fault, HARMFUL):
                    case = simpler
                    break
    return case


def _text(case: RuleCase, inputs: dict[str, Components]) -> str:
    instance, lines = case.instance, []
    for name, value in inputs.items():
        each = instance.inputs[name]
        lines.append(f"{name} = {_spell(value, each.bits, each in instance.float_inputs)}")
    before, after = (_spell(value, instance.bits, instance.is_float) for value in (case.before, case.after))
    undefined = [x.op for x in instance.after.subterms if x.op and x.undefined and case.holds(x.undefined[0])]
    if case.holds(case.obligations.wraps):
        after = f"gives {after}, but wraps where it is flagged not to"
    elif case.holds(case.obligations.frees_float):
        after = f"gives {after}, but reads as a float what a GPU may then flush or ignore"
    else:
        after = f"may give {after}, as its {undefined[0].name} is undefined" if undefined else f"gives {after}"
    return "\n".join([*lines, f"the pattern gives {before}", f"the replacement {after}"])


def _spell(value: Components, bits: int, is_float: bool) -> str:
    if bits == 1:
        return ", ".join("true" if pattern else "false" for pattern in value)
    read = as_float if is_float else as_signed
    return ", ".join(f"{read(pattern, bits)} ({pattern:#0{bits // 4 + 2}x})" for pattern in value) + f" at {bits} bits"


def _shader(case: RuleCase, side: Side) -> str:
    shader = Shader()
    if (controls := case.instance.rule.controls) != PLAIN:
        shader.set_field("float_controls_execution_mode", mode_of(controls))
    build = Builder(shader.add_function("main", attributes=["entrypoint"]))
    made: dict[Subterm, Instr] = {}
    for each in side.subterms:
        if each.op:
            sources = [Swizzled(made[source], channels) for source, channels in each.sources]
            flags = each.op.fitting_flags(SPECIALS | {"exact"}) | each.flags & WRAP_FLAGS
            made[each] = build.alu(each.op, *sources, components=each.width, flags=flags)
        else:
            made[each] = build.const(*case.inputs.get(each.name, (each.pattern,)), bits=each.bits)
    result: Instr | Swizzled = Swizzled(made[side.result.subterm], side.result.channels)
    result = build.alu("b2i32" if case.instance.bits == 1 else "mov", result)
    build.intrinsic("store_ssbo", result, 0, 0)
    return str(shader)

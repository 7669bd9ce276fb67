"""What the pipeline supplies: values that follow from an invocation's place among the others, and those of the case."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.numbers import pattern_of
from nirkit.core.ops.machine_math import mask
from nirkit.core.values.words import Stage
from nirkit.semantics.interp.accesses import given_at, json_at, lacking, names_of, steps_of
from nirkit.semantics.interp.machine import QUAD, Invocation, Registers, Run
from nirkit.semantics.interp.model import Model
from nirkit.semantics.kernel.digest import digest, fraction
from nirkit.semantics.kernel.ops import SIZE, Op, PipelineInput
from nirkit.semantics.kernel.spaces import BUFFERS, UNIFORM_BUFFERS
from nirkit.semantics.kernel.values import Unrelated, any_undefined, marked_as
from nirkit.semantics.lowering.system_values import CHANNELS
from nirkit.semantics.lowering.unknown import answer_of

_BUILT_IN: dict[str, Callable[[Invocation], Sequence[int]]] = {
    "local_invocation_id": lambda it: it.local,
    "local_invocation_index": lambda it: [it.index],
    "workgroup_id": lambda it: it.workgroup,
    "num_workgroups": lambda it: it.machine.case.workgroups,
    "workgroup_size": lambda it: it.machine.workgroup_size,
    "subgroup_size": lambda it: [it.machine.subgroup_size],
    "subgroup_id": lambda it: [it.subgroup],
    "subgroup_invocation": lambda it: [it.lane],
    "num_subgroups": lambda it: [-(-math.prod(it.machine.workgroup_size) // it.machine.subgroup_size)],
}
_OF_A_PRIMITIVE = ("primitive_id",)
# Of each barycentric coordinate, along x and along y.
_SLOPES = ((1 / 32, 1 / 128), (-1 / 64, 3 / 64), (-1 / 64, -7 / 128))


def _pixel(it: Invocation) -> tuple[int, int]:
    """From the first quad's corner. Quads lie in a row."""
    quad, corner = divmod(it.index, QUAD)
    return 2 * quad + corner % 2, corner // 2


def starts_as_helper(it: Invocation) -> bool:
    machine = it.machine
    if machine.model is None or machine.shader.stage != Stage.FRAGMENT or not it.index % QUAD:
        return bool(given_at(machine, "helper_invocation", (), "bool", 1))
    return machine.model.seed % 2 == 1 and digest(machine.model.seed, it.index) % 3 == 0


def _among_others(it: Invocation, model: Model, detail: PipelineInput, place: str) -> int | None:
    """The inputs that relate an invocation to its neighbours."""
    name, channel = detail.name, detail.channel
    if name == "invocation_id" and it.machine.shader.stage == Stage.TESS_CTRL:
        return it.index
    if name == "pixel_coord":
        return (model.input(place, "uint", 16) & 0x3FFE) + _pixel(it)[channel]
    if name.startswith("barycentric"):
        if model.seed % 3 != 1:  # steep, so that the pixels of a quad part at a branch
            return pattern_of(fraction(digest(model.seed, detail.alike, channel, it.index)) * 0.7, 32)
        start = fraction(digest(model.seed, detail.alike, channel)) / 2
        return pattern_of(start + sum(at * slope for at, slope in zip(_pixel(it), _SLOPES[channel])), 32)
    return None


def _by_name(r: Registers, op: Op) -> int | None:
    machine, detail = r[-1].machine, op.detail
    if detail.origin == "descriptor":
        return None
    if detail.path:
        memory, _ = machine.memory(r[-1], BUFFERS, r[op.args[0].number])
        names = [name for name in names_of(r, op, memory, detail.path) if name in machine.case.named]
        array = json_at(machine.case.named[names[0]][1], steps_of(r, detail.path)) if names else None
        return len(array) if isinstance(array, list) else None
    for name in (detail.name, *detail.other_names):
        _, given = machine.case.named.get(name, ("", None))
        has_columns = isinstance(json_at(given, (0,)), list)
        path = divmod(detail.channel, CHANNELS) if has_columns else (detail.channel,)
        if given is not None and (value := given_at(machine, name, path, detail.base, op.bits)) is not None:
            return value
    environment, instr = machine.options.environment, op.instr
    if environment and isinstance(instr, IntrinsicCall) and instr.op.system_value and detail.default is None:
        answer = environment.operation(instr, [])
        return None if answer is None else answer_of(answer, instr, op.bits)[detail.channel % instr.components]
    return None


def _value(r: Registers, op: Op, indices: list[int], define: Callable[[Registers], int] | None) -> int:
    it: Invocation = r[-1]
    detail: PipelineInput = op.detail
    machine, model, name = it.machine, it.machine.model, detail.name
    if name in _BUILT_IN:
        supplied = f"{name}[{detail.channel}], as the driver supplies it"
        if model and (define or model.gives(supplied)):
            return model.note(supplied, define(r)) if define else model.input(supplied, "uint", op.bits)
        return _BUILT_IN[name](it)[detail.channel]
    if (machine.case.named or machine.options.environment) and (value := _by_name(r, op)) is not None:
        return value
    if name == "helper_invocation" and not define:
        return int(starts_as_helper(it))
    place = name if detail.channel < 0 else f"{name}[{detail.channel}]"
    for index in indices:
        place += f"({index})"
    if (
        model
        and not define
        and math.prod(machine.workgroup_size) > 1
        and (value := _among_others(it, model, detail, place)) is not None
    ):
        return value
    varies = not detail.is_uniform and (bool(define) or (detail.origin == "system" and name not in _OF_A_PRIMITIVE))
    if varies or name in _OF_A_PRIMITIVE:
        place += it.suffix if varies else it.primitive
    if detail.changes and it.effects:
        place += f" after {len(it.effects)} effects"
    if model and define:
        return model.note(place, define(r))
    if model and (given := next(filter(model.gives, (place, name)), None)):
        return model.input(given, detail.base, op.bits)
    if name.startswith(SIZE):
        memory, _ = machine.memory(it, UNIFORM_BUFFERS if "uniform" in name else BUFFERS, indices[0])
        if memory.data is not None or model:
            return (
                len(memory.data)
                if memory.data is not None
                else 16 * (1 + digest(model and model.seed, memory.name) % 16)
            )
        raise machine.missing(f'buffers["{memory.name}"] with a "type" and "data"')
    if detail.origin == "descriptor":
        return int(detail.in_a_run(indices))
    is_open = model and machine.case.interface and model.seed % 2 and not detail.alike
    if detail.usual is not None or (detail.default is not None and not is_open):
        return (detail.default if detail.usual is None else detail.usual) or 0
    if model is None:
        raise lacking(machine, "inputs", (detail.other_names or (name,))[0], (detail.channel,))
    if op in machine.kernel.addresses:
        value = model.input(place, "address", op.bits)
    elif detail.origin == "unknown" and detail.base in (None, "uint") and model.seed % 2:
        value = model.input(place, "fields", op.bits)  # a driver packs several into a word
    else:
        value = model.input(place, detail.base, op.bits)
    value = value % detail.limit if detail.limit else value
    return Unrelated(value) if name in machine.options.unrelated else value


def compile_input(op: Op, define: Callable[[Registers], int] | None) -> Run:
    """`define` computes it as the other shader does."""
    number, ones, arguments = op.number, mask(op.bits), [arg.number for arg in op.args]

    def run(r: Registers) -> None:
        indices = [r[argument] for argument in arguments]
        value = _value(r, op, indices, define)
        sources = [value, *indices]
        r[number] = marked_as(value & ones, sources) if any_undefined(sources) else value & ones

    return run

"""Operations whose insides the interpreter does not know: textures, images, rays, and whatever nobody declared.

The result comes from the caller's environment, or else from the model, as a function of the operands and of how often
the memory that the operation reads may have changed. One with side effects is recorded.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Call
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.tex import Tex
from nirkit.core.ir.value_types import type_written
from nirkit.core.numbers import as_float, pattern_of
from nirkit.core.ops.alu import BaseType
from nirkit.core.ops.intrinsic import ANY_MEMORY, ANY_MODE, NO_MEMORY
from nirkit.core.ops.intrinsic import Memory as Touched
from nirkit.semantics.interp.machine import PRIVATE_MODES, Effect, Frame, Machine, Step
from nirkit.semantics.interp.memory import Origin, Write, leaves, modelled_origin, spelled, undefined_origin
from nirkit.semantics.interp.model import Model
from nirkit.semantics.interp.values import Pointer, Trap, Undefined, Value, decode, digest, marked_undefined

# Promises and hints, which a pass may refine without changing what is done.
_HINTS = frozenset({"access", "align_mul", "align_offset", "range", "range_base", "fp_math_ctrl", "divergent"})
_DERIVATIVES = ("ddx", "ddy", "fddx", "fddy")


class _Signature(NamedTuple):
    title: str
    details: str  # whatever else tells it from other operations of its name
    operands: list[tuple[str, BaseType | None]]
    result: BaseType | None
    reads: Touched
    writes: Touched
    acts: bool


def _signature(instr: Instr) -> _Signature:
    operands: list[tuple[str, BaseType | None]] = [(f"source {n}", None) for n in range(len(instr.sources))]
    acts, result = not instr.can_eliminate, type_written(instr)
    touched = ANY_MEMORY if acts else NO_MEMORY
    title, details, reads, writes = instr.opcode, "", touched, touched
    if isinstance(instr, Tex):
        operands = [(kind, instr.source_type(kind)) for kind in instr.kinds]
        details = ",".join(instr.attributes)
    elif isinstance(instr, Call):
        title = f"{instr.opcode} {instr.callee.name if instr.callee else ''}".strip()
    elif isinstance(instr, IntrinsicCall):
        title = f"@{instr.opcode}"
        details = ", ".join(f"{key}={value}" for key, value in sorted(instr.indices.items()) if key not in _HINTS)
        reads, writes = NO_MEMORY if instr.can_reorder else instr.op.reads, instr.op.writes
        if len(instr.op.sources) == len(operands):
            operands = [(source.name, None) for source in instr.op.sources]
        if instr.op.result and instr.op.result.bits == (1, 32):
            result = "bool"
        elif "barycentric" in instr.opcode or instr.opcode.startswith("interp_"):
            result = "float"
    reduces_floats = isinstance(instr, IntrinsicCall) and str(instr.indices.get("reduction_op")).startswith("f")
    if instr.opcode.startswith(_DERIVATIVES) or reduces_floats:
        operands, result = [(name, "float") for name, _ in operands], "float"
    return _Signature(title, details, operands, result, reads, writes, acts)


def fitted(answer: object, instr: Instr) -> Value:
    """What a plugin or an environment returned, as the instruction's value."""
    if not instr.components:
        return ()
    numbers: list[Any] = list(answer) if isinstance(answer, Sequence) else [answer] * instr.components
    if len(numbers) != instr.components or not all(isinstance(number, int | float) for number in numbers):
        raise Trap(f"'{instr.opcode}' needs {instr.components} numbers for its result, but was given {answer!r}")
    return tuple(pattern_of(number, instr.bits) for number in numbers)


def compile_opaque(instr: Instr, *, answered: bool = False) -> Step:
    """With `answered`, the caller knows the result, and the step only records the effect."""
    signature = _signature(instr)

    def step(frame: Frame) -> Value:
        machine = frame.machine
        sources = [tuple([frame[use.value][c] for c in use.channels]) for use in instr.sources]
        operands = _operands(instr, signature, sources, machine)
        reads, writes = _modes(signature.reads, sources), _modes(signature.writes, sources)
        epochs = [machine.epochs[mode] for mode in sorted({*reads, ANY_MODE})] if reads else []
        exact = tuple((name, int(seen.value)) for name, seen in operands.items() if seen.base != "float")
        floats = [as_float(seen.value, seen.bits) for seen in operands.values() if seen.base == "float"]
        key = digest(signature.title, signature.details, exact, epochs)
        # One that writes only the shader's own variables, as a ray query does, is seen through those.
        if signature.acts and (writes or not signature.writes):
            key = digest(key, len(machine.effects))
            name = f"{signature.title} ({signature.details})" if signature.details else signature.title
            if not machine.discarded:
                machine.effects.append(Effect(name, instr.line, operands | machine.publish(reads)))
                machine.epochs.update(writes)
        if answered:
            return ()
        undefined = any(type(seen.value) is Undefined for seen in operands.values())
        _overwrite(instr, signature, sources, machine, None if undefined else digest(key, floats))
        if (answer := _ask(machine, instr, sources)) is not None or not instr.components:
            return fitted(answer, instr)
        if machine.model is None:
            raise Trap(
                f"'{signature.title}' has no meaning here; give the case a \"model\", or nirkit.run an environment"
            )
        value = _modelled(machine.model, instr, signature.result, key, floats)
        return marked_undefined(value) if undefined else value

    return step


def _private(source: Value) -> Pointer | None:
    first = source[0]
    return first if isinstance(first, Pointer) and first.memory.mode in PRIVATE_MODES else None


def _modes(touched: Touched, sources: list[Value]) -> set[str]:
    """The modes that the outside sees, of those that an operation touches."""
    modes = {mode for mode in touched if isinstance(mode, str)}
    places = [sources[n][0] for n in touched if isinstance(n, int) and n < len(sources)]
    return (modes | {place.memory.mode for place in places if isinstance(place, Pointer)}) - PRIVATE_MODES


def _operands(instr: Instr, signature: _Signature, sources: list[Value], machine: Machine) -> dict[str, Write]:
    """Each number that goes in. A pointer to one of the shader's own variables stands for what that holds."""
    found: dict[str, Write] = {}
    for position, ((name, base), use, source) in enumerate(zip(signature.operands, instr.sources, sources)):
        if place := _private(source):
            if position in signature.reads or position not in signature.writes:
                found |= _contents(name, place, machine, instr.line)
            continue
        bits, first = use.value.bits, source[0]
        if isinstance(first, Pointer) and first.fault:
            source = marked_undefined(source)
        for channel, pattern in enumerate(source[: _components_read(instr, name)]):
            label = f"{name}[{channel}]" if len(source) > 1 else name
            found[label] = Write(pattern, Undefined(), base if bits >= 16 else None, bits, instr.line)
    return dict(sorted(found.items()))


def _components_read(instr: Instr, source: str) -> int | None:
    """Image operations are handed undefined values for the coordinates and the sample that they do not use."""
    if not isinstance(instr, IntrinsicCall) or "image_dim" not in instr.indices:
        return None
    dimension = str(instr.indices["image_dim"])
    if source == "coord":
        count = {"1D": 1, "Buf": 1, "3D": 3, "Cube": 3}.get(dimension, 2)
        return min(count + (instr.indices.get("image_array") in ("true", 1)), 3)
    return 0 if source == "sample" and "MS" not in dimension else None


def _contents(name: str, place: Pointer, machine: Machine, line: int) -> dict[str, Write]:
    found = {}
    for path, type in leaves(place.type, machine.shader.structs):
        if type.is_value:
            if place.path + path in place.memory.cells or place.memory.origin_at(place.path + path).identity:
                value = place.memory.read(place.path + path, type.base, type.bits)
                found[name + spelled(path)] = Write(value, Undefined(), type.base, type.bits, line)
            continue
        cells, origins = place.memory.part(place.path + path)
        cells |= {(*inner, "*"): origin.identity for inner, origin in origins.items() if origin.identity}
        for inner, value in cells.items():
            found[name + spelled(path + inner)] = Write(value, Undefined(), None, 64 if value >> 32 else 32, line)
    return found


def _overwrite(instr: Instr, signature: _Signature, sources: list[Value], machine: Machine, key: int | None) -> None:
    """Give new contents to the variables that the operation may write: made up from `key`, or undefined."""
    for position, source in enumerate(sources):
        place = _private(source)
        if machine.model and place and (position in signature.writes or ANY_MODE in signature.writes):
            origin = modelled_origin(machine.model, digest(key, position))
            if key is None:
                origin = Origin(Undefined(origin.identity), undefined_origin(machine.fill).read)
            place.memory.replace_part(place.path, {}, {(): origin}, instr.line)


def _ask(machine: Machine, instr: Instr, sources: list[Value]) -> object:
    if machine.environment is None:
        return None
    named = [str(source[0]) if isinstance(source[0], Pointer) else source for source in sources]
    if not isinstance(instr, Tex):
        return machine.environment.operation(instr, named)
    decoded = {
        kind: item if isinstance(item, str) else tuple(decode(n, instr.source_type(kind), use.value.bits) for n in item)
        for kind, use, item in zip(instr.kinds, instr.sources, named)
    }
    return machine.environment.texture(instr, decoded)


def _modelled(model: Model, instr: Instr, base: BaseType | None, key: int, floats: list[float]) -> Value:
    channels = range(instr.components)
    if base == "float" and floats and instr.bits >= 16:
        if isinstance(instr, Alu | IntrinsicCall) and len(floats) == instr.components:  # so that it may be scalarized
            return tuple(model.smooth(instr.opcode, [number], instr.bits) for number in floats)
        return tuple(model.smooth((key, channel), floats, instr.bits) for channel in channels)
    name = digest(key, [number + 0.0 for number in floats])
    return tuple(model.value((name, channel), base, instr.bits) for channel in channels)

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
from nirkit.core.ops.machine_math import mask
from nirkit.core.values.words import ImageDim
from nirkit.semantics.interface.accesses import HINTS, is_coherent
from nirkit.semantics.interface.digest import digest
from nirkit.semantics.interp.machine import PRIVATE_MODES, Effect, Frame, Invocation, Machine, Step
from nirkit.semantics.interp.memory import Origin, Write, leaves, modelled_origin, spelled, undefined_origin
from nirkit.semantics.interp.model import Model
from nirkit.semantics.interp.pointers import LaidOut, Pointer
from nirkit.semantics.interp.values import Trap, Undefined, Value, decode, marked_undefined

# A pass may fill these in from the variable, and releases spell them differently.
_DESCRIPTIONS = frozenset({"format", "src_type", "dest_type", "resource_type"})
BARRIERS = "barriers"  # among a machine's epochs


class _Signature(NamedTuple):
    title: str
    details: str  # whatever else tells it from other operations of its name
    essentials: str  # as much of that as no pass may change
    operands: list[tuple[str, BaseType | None]]
    result: BaseType | None
    reads: Touched
    writes: Touched
    acts: bool


def _signature(instr: Instr) -> _Signature:
    operands: list[tuple[str, BaseType | None]] = [(f"source {n}", None) for n in range(len(instr.sources))]
    acts, result = not instr.can_eliminate, type_written(instr)
    touched = ANY_MEMORY if acts else NO_MEMORY
    title, details, essentials, reads, writes = instr.opcode, "", "", touched, touched
    if isinstance(instr, Tex):
        operands = [(kind, instr.source_type(kind)) for kind in instr.kinds]
        details = ",".join(instr.attributes)
    elif isinstance(instr, Call):
        title = f"{instr.opcode} {instr.callee.name if instr.callee else ''}".strip()
    elif isinstance(instr, IntrinsicCall):
        title = f"@{instr.opcode}"
        indices = [(key, f"{key}={value}") for key, value in sorted(instr.indices.items()) if key not in HINTS]
        details = ", ".join(text for _, text in indices)
        essentials = ", ".join(text for key, text in indices if key not in _DESCRIPTIONS)
        reads, writes = NO_MEMORY if instr.can_reorder else instr.op.reads, instr.op.writes
        if len(instr.op.sources) == len(operands):
            operands = [(source.name, None) for source in instr.op.sources]
        result = result or (instr.op.result.type if instr.op.result else None)
        if getattr(instr.typed_indices.get("src_type"), "base", None) == "float":
            operands = [(name, "float" if name == "value" else base) for name, base in operands]
    if is_derivative(instr) or _reduces_floats(instr):
        operands, result = [(name, "float") for name, _ in operands], "float"
    return _Signature(title, details, essentials, operands, result, reads, writes, acts)


def is_derivative(instr: Instr) -> bool:
    return instr.op.derivative if isinstance(instr, IntrinsicCall) else isinstance(instr, Alu) and instr.op.convergent


def _reduces_floats(instr: Instr) -> bool:
    op = isinstance(instr, IntrinsicCall) and instr.function.shader.operations.alu.get(
        instr.index("reduction_op") or ""
    )
    return bool(op and op.on_floats)


def _image_of(instr: Instr, sources: list[Value]) -> tuple[int, ...] | None:
    shape = instr.op.access_shape if isinstance(instr, IntrinsicCall) else None
    return tuple(map(int, sources[0])) if shape and shape.addressing == "texel" else None


def _age(instr: Instr, sources: list[Value], reads: set[str], machine: Machine) -> object:
    """How often what an operation reads may have changed."""
    epochs = machine.epochs
    if not machine.case.interface:
        return [epochs[mode] for mode in sorted({*reads, ANY_MODE})] if reads else []
    if isinstance(instr, IntrinsicCall) and (image := _image_of(instr, sources)):
        return epochs[image] + (epochs[BARRIERS] + epochs[ANY_MODE] if is_coherent(instr) else 0)
    return sum(epochs[mode] for mode in {*reads, ANY_MODE}) if reads else 0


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
        operands = _operands(instr, signature, sources, frame.invocation)
        reads, writes = _modes(signature.reads, sources), _modes(signature.writes, sources)
        details = signature.essentials if machine.case.interface else signature.details
        exact = tuple((name, int(seen.value)) for name, seen in operands.items() if seen.base != "float")
        floats = [as_float(seen.value, seen.bits) for seen in operands.values() if seen.base == "float"]
        key = digest(signature.title, details, exact, _age(instr, sources, reads, machine))
        # One that writes only the shader's own variables, as a ray query does, is seen through those.
        if signature.acts and (writes or not signature.writes):
            key = digest(key, len(machine.effects))
            name = f"{signature.title} ({details})" if details else signature.title
            if not machine.discarded:
                machine.effects.append(Effect(name, instr.line, operands | machine.publish(reads)))
                machine.epochs.update([*writes, _image_of(instr, sources)])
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
        if machine.case.interface and is_derivative(instr):
            value = _slopes(machine.model, instr, floats)
        else:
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


def _operands(instr: Instr, signature: _Signature, sources: list[Value], invocation: Invocation) -> dict[str, Write]:
    """Each number that goes in. A pointer to one of the shader's own variables stands for what that holds."""
    found: dict[str, Write] = {}
    for position, ((name, base), use, source) in enumerate(zip(signature.operands, instr.sources, sources)):
        if place := _private(source):
            if position in signature.reads or position not in signature.writes:
                invocation.charge(place.type)
                found |= _contents(name, place, invocation.machine, instr.line)
            continue
        bits, first = use.value.bits, source[0]
        if isinstance(first, Pointer) and first.fault:
            source = marked_undefined(source)
        elif isinstance(first, LaidOut):
            source = (digest(first.memory.name, first.offset) & mask(bits),)
        for channel, pattern in enumerate(source[: _components_read(instr, name)]):
            label = f"{name}[{channel}]" if len(source) > 1 else name
            found[label] = Write(pattern, Undefined(), base if bits >= 16 else None, bits, instr.line)
    return dict(sorted(found.items()))


def _components_read(instr: Instr, source: str) -> int | None:
    """Image operations are handed undefined values for the coordinates and the sample that they do not use."""
    if not isinstance(instr, IntrinsicCall) or "image_dim" not in instr.typed_indices:
        return None
    dim = ImageDim(instr.index("image_dim"))
    if source == "coord":
        return min(dim.coordinates + bool(instr.index("image_array")), 3)
    return 0 if source == "sample" and dim not in (ImageDim.MULTISAMPLE, ImageDim.SUBPASS_MULTISAMPLE) else None


def _contents(name: str, place: Pointer, machine: Machine, line: int) -> dict[str, Write]:
    found = {}
    for path, type in leaves(place.type, machine.structs):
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


def _slopes(model: Model, instr: Instr, floats: list[float]) -> Value:
    """A derivative is linear, so that it commutes with negation, and that of a constant is zero."""
    slope = 0.5 if "x" in instr.opcode else -0.25
    return tuple([pattern_of(0.0 if number in model.floats else number * slope, instr.bits) for number in floats])


def _modelled(model: Model, instr: Instr, base: BaseType | None, key: int, floats: list[float]) -> Value:
    channels = range(instr.components)
    if base == "float" and floats and instr.bits >= 16:
        if isinstance(instr, Alu | IntrinsicCall) and len(floats) == instr.components:  # so that it may be scalarized
            return tuple(model.smooth(instr.opcode, [number], instr.bits) for number in floats)
        return tuple(model.smooth((key, channel), floats, instr.bits) for channel in channels)
    name = digest(key, [number + 0.0 for number in floats])
    return tuple(model.value((name, channel), base, instr.bits) for channel in channels)

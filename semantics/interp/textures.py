"""Made-up textures that give the same texels for all the forms of one lookup.

A projector divides the coordinates, an offset moves them, and a level, bias or gradient of zero is as good as none.
A rectangle texture is a plain one whose coordinates count texels.
"""

from __future__ import annotations

import math

from nirkit.core.ir.tex import Tex
from nirkit.core.numbers import as_float, as_signed, pattern_of
from nirkit.core.ops.machine_math import mask
from nirkit.core.ops.texture import TEX_SOURCES
from nirkit.core.values.words import ImageDim, Stage
from nirkit.semantics.interface.digest import digest
from nirkit.semantics.interp.machine import Frame, Step
from nirkit.semantics.interp.model import Model
from nirkit.semantics.interp.pointers import Pointer
from nirkit.semantics.interp.values import Value, any_undefined, marked_undefined

Operands = dict[str, list[float]]

_SAMPLING = {"tex": "implicit", "txb": "implicit", "txl": "explicit", "txd": "gradients"}
_STEPS = 64  # of an integer texture's values for each unit of the made-up function, so that rounding seldom shows


def lookup_kind(instr: Tex) -> str:
    """Where there are no neighbours to take a level from, it is 0."""
    kind, shader = _SAMPLING.get(instr.opcode, instr.opcode), instr.function.shader
    has_quads = shader.stage == Stage.FRAGMENT or any("derivative_group" in key for key in shader.fields)
    return "explicit" if kind == "implicit" and not has_quads else kind


def _extent(texture: int, axis: int) -> int:
    return 64 << digest(texture, axis) % 3


def _single(number: float) -> float:
    return as_float(pattern_of(number, 32), 32)


def _move(instr: Tex, operands: Operands, texture: int, offsets: list[float]) -> Operands:
    coordinates = list(operands.get("coord", ()))
    for axis, offset in enumerate(offsets[: len(coordinates)]):
        moved = coordinates[axis] + (offset if instr.op.integer_coordinates else offset / _extent(texture, axis))
        coordinates[axis] = int(moved) & mask(32) if instr.op.integer_coordinates else _single(moved)
    return operands | {"coord": coordinates}


def _project(instr: Tex, operands: Operands) -> None:
    (projector,) = operands.pop("projector")
    factor = _single(1 / projector) if projector else math.inf
    for kind in operands.keys() & {"coord", "comparator"}:
        count = len(operands[kind]) - (kind == "coord" and bool(instr.is_array))
        operands[kind][:count] = [_single(number * factor) for number in operands[kind][:count]]


def _texel(model: Model, instr: Tex, key: tuple[object, ...], operands: Operands, channel: object) -> int:
    floats = {kind: numbers for kind, numbers in operands.items() if instr.source_type(kind) == "float"}
    integers = [(kind, numbers) for kind, numbers in sorted(operands.items()) if kind not in floats and any(numbers)]
    name = digest(key, integers, channel)
    is_float = instr.result_type.base == "float" and channel != "residency"
    if not floats:
        return model.value(name, "float" if is_float else instr.result_type.base, instr.bits)
    terms = [
        (f"{kind}{axis}", number) for kind, numbers in sorted(floats.items()) for axis, number in enumerate(numbers)
    ]
    level = model.level(name, terms)
    return pattern_of(level, instr.bits) if is_float else model.value((name, round(level * _STEPS)), "uint", instr.bits)


def _size(instr: Tex, texture: int, level: float) -> Value:
    layers = [instr.components - 1] if instr.is_array else []
    extents = (_extent(texture, axis) >> (0 if axis in layers else int(level) % 32) for axis in range(instr.components))
    return tuple([max(extent, 1) for extent in extents])


def compile_texture(instr: Tex) -> Step:
    settings, kind = instr.settings, lookup_kind(instr)
    sources = [
        (name, TEX_SOURCES.get(name), instr.source_type(name), use) for name, use in zip(instr.kinds, instr.sources)
    ]
    channels: list[object] = [*range(instr.components - settings.sparse), *["residency"] * settings.sparse]

    def step(frame: Frame) -> Value:
        model = frame.machine.model
        assert model
        resources = {"texture": settings.texture_index or 0, "sampler": settings.sampler_index or 0}
        operands: Operands = {}
        is_undefined = False
        for name, declared, base, use in sources:
            value = tuple([frame[use.value][channel] for channel in use.channels])
            is_undefined |= any_undefined(value) or (isinstance(value[0], Pointer) and bool(value[0].fault))
            if declared and declared.resource:
                resources[declared.resource] += sum(value)
            else:
                decode = as_float if base == "float" else as_signed
                operands[name] = [decode(pattern, use.value.bits) for pattern in value]
        result = _look_up(model, resources["texture"], resources["sampler"] * instr.op.sampler, operands)
        return marked_undefined(result) if is_undefined else result

    def _look_up(model: Model, texture: int, sampler: int, operands: Operands) -> Value:
        if instr.op.components == "size":
            return _size(instr, texture, operands.get("lod", [0])[0])
        if "projector" in operands:
            _project(instr, operands)
        if instr.dim is ImageDim.RECT and not instr.op.integer_coordinates:
            for name in operands.keys() & {"coord", "ddx", "ddy"}:
                operands[name] = [number / _extent(texture, axis) for axis, number in enumerate(operands[name])]
        operands = _move(instr, operands, texture, operands.pop("offset", [0] * 4))
        is_flat = kind == "gradients" and not any([*operands.get("ddx", ()), *operands.get("ddy", ())])
        key = (
            "explicit" if is_flat else kind,
            texture,
            sampler,
            settings.gather_component or 0,
            "comparator" in operands,
        )
        if not settings.gather_offsets:
            return tuple([_texel(model, instr, key, operands, channel) for channel in channels])
        # Each texel is the last of the four that a gather at its own offset gives.
        moved = [_move(instr, operands, texture, list(offset)) for offset in settings.gather_offsets]
        texels = [_texel(model, instr, key, each, 3) for each in moved]
        return (*texels, *[_texel(model, instr, key, operands, "residency")] * settings.sparse)

    return step

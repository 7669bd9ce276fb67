"""Texture lookups. To a proof each is an unknown function of its operands, once those are brought into one form.

A run gives it made-up texels that barely move when a coordinate is rounded otherwise, and that are the same for all
the forms of one lookup: an offset moves the coordinates, gradients give a level, and a rectangle counts texels.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from nirkit.core.ir.tex import Tex
from nirkit.core.numbers import as_float, as_signed, pattern_of
from nirkit.core.ops.texture import TEX_SOURCES
from nirkit.core.values.sampling import TexSettings
from nirkit.core.values.words import ImageDim, Stage
from nirkit.semantics.kernel.digest import digest, fraction
from nirkit.semantics.kernel.ops import Op, Opaque, Vector
from nirkit.semantics.kernel.values import Undefined
from nirkit.semantics.lowering.builder import KernelBuilder
from nirkit.semantics.lowering.meaning import TEXTURE, NoMeaning, meaning
from nirkit.semantics.lowering.pointers import Pointer, handle_of
from nirkit.semantics.lowering.unknown import asking_for_texels
from nirkit.semantics.lowering.variables import promise_bounds

Numbers = dict[str, list[float]]

_SAMPLING = frozenset({"tex", "txb", "txl", "txd"})
_MODELLED = _SAMPLING | {"txf", "txf_ms", "tg4", "lod", "query_levels", "texture_samples"}
_SOURCES = frozenset({"coord", "comparator", "offset", "bias", "lod", "min_lod", "ms_index", "ddx", "ddy", "plane"})
_STEPS = 64  # of an integer texture's values for each unit of the made-up function, so that rounding seldom shows


def _extent(texture: int, axis: int) -> int:
    return 64 << digest(texture, axis) % 3


def size_of_level(k: KernelBuilder, texture: Op, level: Op, count: int) -> Vector:
    def size(seed: int, texture: int, level: int, *asked: int) -> list[int]:
        return [max(_extent(texture, axis) >> (level % 32 if axis < 2 else 0), 1) for axis in range(count)]

    ask = asking_for_texels(k)
    detail = Opaque("a size", "size", ((32, "uint"),) * count, may_fault=1, is_made_up=True, model=size, ask=ask)
    return k.opaque(detail, texture, k.resize(level, 32), *k.asked_operands())


def _resource(k: KernelBuilder, instr: Tex, role: str, sources: Mapping[str, Any], number: int | None) -> Op:
    handle = k.const(number or 0)
    for kind, source in sources.items():
        declared = TEX_SOURCES.get(kind)
        if declared and declared.resource == role and isinstance(source, Pointer):
            promise_bounds(k, source)
            handle = handle_of(k, source, "the sampler of " if role == "sampler" else "")
        elif declared and declared.resource == role:
            handle += k.resource(source)
    return handle


@meaning(TEXTURE)
def look_up(k: KernelBuilder, sources: Mapping[str, Any], opcode: str = "") -> Vector:
    """`sources` has a tuple or a pointer for each kind."""
    instr = k.instr
    assert isinstance(instr, Tex)
    if not instr.op.known:
        raise NoMeaning
    settings, opcode, base = instr.settings, opcode or instr.opcode, instr.result_type.base
    texture = _resource(k, instr, "texture", sources, settings.texture_index)
    sampler = _resource(k, instr, "sampler", sources, settings.sampler_index) if instr.op.sampler else k.zero
    operands = {
        kind: [k.resize(part, max(part.bits, 32), instr.source_type(kind)) for part in source]
        for kind, source in sources.items()
        if not ((declared := TEX_SOURCES.get(kind)) and declared.resource)
    }
    if instr.op.components == "size":
        values = size_of_level(k, texture, operands.get("lod", [k.zero])[0], instr.components)
    else:
        values = _texels(k, instr, opcode, (texture, sampler), operands)
    if not settings.texture_non_uniform:
        k.promise_uniform(texture, "the index of a texture that lacks the non-uniform mark", values)
    if not settings.sampler_non_uniform:
        k.promise_uniform(sampler, "the index of a sampler that lacks the non-uniform mark", values)
    return k.fitted(values, base)


def _texels(k: KernelBuilder, instr: Tex, opcode: str, handles: Vector, operands: dict[str, list[Op]]) -> Vector:
    settings, dim = instr.settings, None if k.interface.hides_dims else instr.dim
    is_array = bool(dim and instr.is_array)
    if "projector" in operands:
        factor = k.frcp(operands.pop("projector")[0])
        for kind in operands.keys() & {"coord", "comparator"}:
            count = len(operands[kind]) - (kind == "coord" and bool(instr.is_array))
            operands[kind][:count] = [k.fmul(part, factor) for part in operands[kind][:count]]
    is_implicit = instr.uses_derivatives and "coord" in operands and "ddx" not in operands
    if is_implicit and (k.stage == Stage.FRAGMENT or k.fields.get("derivative_group")):
        axes = operands["coord"][: len(operands["coord"]) - is_array]
        for axis, kind in enumerate(("ddx", "ddy")):
            operands[kind] = [k.derivative(part, axis, coarse=True) for part in axes]
    elif opcode in _SAMPLING and "ddx" not in operands:  # with no neighbours to take a level from, it is 0
        is_implicit, (level,) = False, operands.pop("lod", None) or operands.pop("bias", [k.zero])
        operands["lod"] = [k.fmax(level, *operands.pop("min_lod")) if "min_lod" in operands else level]
    elif instr.op.integer_lod and not instr.op.multisampled:
        operands.setdefault("lod", [k.zero])
    operands = dict(sorted(operands.items()))
    kinds = tuple((kind, len(parts), instr.source_type(kind) == "float") for kind, parts in operands.items())
    followed = {
        "texture_non_uniform": False,
        "sampler_non_uniform": False,
        "texture_index": None,
        "sampler_index": None,
    }
    rest = replace(settings, dim=dim, **followed)  # type: ignore[arg-type]
    kind, base = "sample" if opcode in _SAMPLING else opcode, instr.result_type.base
    is_unknown = opcode not in _MODELLED or not _SOURCES.issuperset(operands)
    title = f"'{opcode}'" + "".join(f" with the source '{name}'" for name in operands if name not in _SOURCES)
    results = [(max(instr.bits, 32), base)] * (instr.components - settings.sparse) + [(32, None)] * settings.sparse
    model = partial(_model, kind, kinds, rest, is_array, tuple(each for _, each in results))
    name = (kind, is_implicit, kinds, rest, base == "float", settings.sparse and instr.components)
    detail = Opaque(
        title,
        name,
        tuple(results),
        may_fault=1,
        is_made_up=True,
        is_unknown=is_unknown,
        model=model,
        ask=asking_for_texels(k),
    )
    return k.opaque(detail, *handles, *(part for parts in operands.values() for part in parts), *k.asked_operands())


@lru_cache(maxsize=4096)  # both shaders, and every run of one case, make the same lookups
def _model(
    kind: str,
    kinds: Sequence[tuple[str, int, bool]],
    settings: TexSettings,
    is_array: bool,
    bases: Sequence[str | None],
    seed: int,
    texture: int,
    sampler: int,
    *patterns: int,
) -> list[int]:
    rest = iter(patterns)
    numbers: Numbers = {
        name: [(as_float if is_float else as_signed)(next(rest), 32) for _ in range(count)]
        for name, count, is_float in kinds
    }
    floats = {name for name, _, is_float in kinds if is_float}
    if "ddx" in floats:  # they become a level
        floats.add("lod")
    if settings.dim is ImageDim.CUBE and "coord" in floats and not any(numbers["coord"][:3]):
        return [Undefined()] * len(bases)  # that is no direction
    if "coord" in floats:
        _normalize(numbers, texture, settings.dim, is_array)
    offsets = numbers.pop("offset", [])
    key = (seed, kind, texture, sampler, settings.gather_component or 0, "comparator" in numbers)
    if settings.gather_offsets:  # each texel is the last of the four that a gather at its own offset gives
        lookups = [(_shifted(numbers, offset, texture, floats), 3) for offset in settings.gather_offsets]
        lookups.append((numbers, 4))
    else:
        moved = _shifted(numbers, offsets, texture, floats)
        lookups = [(moved, 4 if base is None else channel) for channel, base in enumerate(bases)]
    return [_texel(key, each, floats, channel, base) for (each, channel), base in zip(lookups, bases)]


def _normalize(numbers: Numbers, texture: int, dim: ImageDim | None, is_array: bool) -> None:
    coordinates = numbers["coord"]
    if is_array and math.isfinite(coordinates[-1]):
        coordinates[-1] = float(round(coordinates[-1]))
    if dim is ImageDim.RECT:
        for name in numbers.keys() & {"coord", "ddx", "ddy"}:
            numbers[name] = [number / _extent(texture, axis) for axis, number in enumerate(numbers[name])]
    if dim is ImageDim.CUBE:  # only the direction counts; how the level follows from it is not modelled
        longest = max(map(abs, coordinates[:3])) or 1.0
        coordinates[:3] = [number / longest for number in coordinates[:3]]
        numbers |= {name: [0.0] for name in numbers.keys() & {"ddx", "ddy"}}
    if "ddx" in numbers or "lod" in numbers:
        level = sum(numbers.pop("lod", [])) + sum(numbers.pop("bias", []))
        if "ddx" in numbers:
            slopes = [numbers.pop(name, []) for name in ("ddx", "ddy")]
            scale = max(math.hypot(*[n * _extent(texture, axis) for axis, n in enumerate(each)]) for each in slopes)
            level += math.log2(scale) if scale > 0 else -math.inf
        numbers["lod"] = [max(level, 0.0, *numbers.pop("min_lod", []))]


def _shifted(numbers: Numbers, offsets: Sequence[float], texture: int, floats: set[str]) -> Numbers:
    coordinates = list(numbers.get("coord", ()))
    for axis, offset in enumerate(offsets[: len(coordinates)]):
        if "coord" in floats:
            coordinates[axis] = as_float(pattern_of(coordinates[axis] + offset / _extent(texture, axis), 32), 32)
        else:
            coordinates[axis] = as_signed(pattern_of(int(coordinates[axis] + offset), 32), 32)
    return numbers | {"coord": coordinates}


def _texel(key: object, numbers: Numbers, floats: set[str], channel: int, base: str | None) -> int:
    exact = [(kind, parts) for kind, parts in sorted(numbers.items()) if kind not in floats and any(parts)]
    name = digest(key, exact, channel)
    total = fraction(name)
    for kind in sorted(floats & numbers.keys()):
        for axis, number in enumerate(numbers[kind]):
            weight = 0.1 + fraction(name >> 3 * axis + len(kind)) / 4
            total += weight * (math.asinh(number) if math.isfinite(number) else 1.0)
    return pattern_of(total, 32) if base == "float" else digest(name, round(total * _STEPS)) % 8

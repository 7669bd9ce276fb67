"""Storage images. A texel is a place in memory, whose offset is an unknown function of its coordinates."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from nirkit.core.values.words import Access, ImageDim, ScalarType
from nirkit.semantics.kernel.digest import digest
from nirkit.semantics.kernel.ops import Op, Opaque, Vector
from nirkit.semantics.kernel.spaces import IMAGES
from nirkit.semantics.lowering.builder import KernelBuilder, Place
from nirkit.semantics.lowering.meaning import NoMeaning, meaning
from nirkit.semantics.lowering.pointers import Pointer, handle_of
from nirkit.semantics.lowering.system_values import system_value
from nirkit.semantics.lowering.textures import size_of_level
from nirkit.semantics.lowering.variables import promise_bounds

Image = Pointer | Op | Vector

_CHANNEL_BYTES = 8
_TEXEL = Opaque("a texel", "texel", ((32, None),), model=lambda seed, *where: (digest(where) >> 40 << 5,))
_CHANNELS = re.compile(r"[rgba]\d+")


def _forms(*operations: str) -> list[str]:
    return [
        f"{stem}_{name}" for stem in ("image_deref", "image", "bindless_image", "image_heap") for name in operations
    ]


def _handle(k: KernelBuilder, image: Image) -> Op:
    if k.interface.asks:  # a case cannot give an image, so a run of one shader leaves it to the caller
        raise NoMeaning
    if not isinstance(image, Pointer):
        k.taken.add("range_base")
        return k.resource(image) + int(k.indices.get("range_base", 0))
    promise_bounds(k, image)
    return handle_of(k, image)


def _qualifiers(image: Image) -> frozenset[Access]:
    return image.variable.access if isinstance(image, Pointer) and image.variable else frozenset()


def format_of(image: Image, given: object) -> str:
    """Empty if it is not known."""
    declared = image.variable.image_format if isinstance(image, Pointer) and image.variable else ""
    return next((str(name) for name in (given, declared) if name and name != "none"), "")


def _channel_count(k: KernelBuilder, image: Image, handle: Op, format: object) -> int:
    name = format_of(image, format)
    if handle.kind in ("input", "constant"):
        k.declare(
            f"the format of the image {handle.constant if handle.kind == 'constant' else handle.detail.name}", name
        )
    return len(_CHANNELS.findall(name.partition("_")[0])) or 4


def _texel(k: KernelBuilder, handle: Op, coordinates: Sequence[Op], sample: Op, level: Op | None, format: str) -> Place:
    """An operation is handed undefined values for the coordinates and the sample that it does not use."""
    dim, is_array = ImageDim(k.indices.get("image_dim", ImageDim.D3)), k.indices.get("image_array", False)
    where = [k.resize(part, 32, "int") for part in coordinates[: min(dim.coordinates + bool(is_array), 3)]]
    is_multisampled = dim in (ImageDim.MULTISAMPLE, ImageDim.SUBPASS_MULTISAMPLE)
    where.append(k.resize(sample if is_multisampled else level or k.zero, 32))
    if dim in (ImageDim.SUBPASS, ImageDim.SUBPASS_MULTISAMPLE):  # these count from the fragment
        where[:2] = [k.resize(pixel, 32) + part for pixel, part in zip(system_value(k, "pixel_coord", 2), where)]
    return Place(IMAGES, handle, k.opaque(replace(_TEXEL, name=(dim, bool(is_array), format)), *where)[0])


@meaning(*_forms("load"))
def load(
    k: KernelBuilder,
    image: Image,
    coordinates: Vector,
    sample: Op,
    level: Op | None = None,
    *,
    image_dim: str,
    image_array: bool,
    format: object,
    dest_type: ScalarType | None,
) -> Vector:
    handle, base = _handle(k, image), dest_type.base if dest_type else None
    if base is None and isinstance(image, Pointer) and image.type.image:
        base = image.type.image.base
    place, bits = _texel(k, handle, coordinates, sample, level, format_of(image, format)), max(k.instr.bits, 32)
    access = k.access_to(IMAGES, base=base, qualifiers=_qualifiers(image))
    count = min(_channel_count(k, image, handle, format), k.instr.components)
    values = [k.read(place.moved(channel * _CHANNEL_BYTES), bits, access) for channel in range(count)]
    k.promise_place(place, values)
    lacking = [*[k.const(0, bits)] * 3, k.const(1.0 if base == "float" else 1, bits)]
    return k.fitted([*values, *lacking[count:]], base)


@meaning(*_forms("store"))
def store(
    k: KernelBuilder,
    image: Image,
    coordinates: Vector,
    sample: Op,
    value: Vector,
    level: Op | None = None,
    *,
    image_dim: str,
    image_array: bool,
    format: object,
    src_type: ScalarType | None,
) -> None:
    handle, base = _handle(k, image), src_type.base if src_type else None
    place = _texel(k, handle, coordinates, sample, level, format_of(image, format))
    k.promise_place(place)
    access = k.access_to(IMAGES, base=base, qualifiers=_qualifiers(image))
    for channel, part in enumerate(value[: _channel_count(k, image, handle, format)]):
        stored = k.tagged(k.resize(part, max(part.bits, 32), base), ("in the image's format", base))
        k.write(place.moved(channel * _CHANNEL_BYTES), stored, access)


@meaning(*_forms("atomic", "atomic_swap"))
def atomic(
    k: KernelBuilder,
    image: Image,
    coordinates: Vector,
    sample: Op,
    *operands: Vector,
    image_dim: str,
    image_array: bool,
    format: object,
    atomic_op: str,
) -> Vector:
    place = _texel(k, _handle(k, image), coordinates, sample, None, format_of(image, format))
    return k.atomic(place, *operands, qualifiers=_qualifiers(image))


@meaning(*_forms("size"))
def size(
    k: KernelBuilder, image: Image, level: Op | None = None, *, image_dim: str, image_array: bool, format: object
) -> Vector:
    return k.fitted(size_of_level(k, _handle(k, image), level or k.zero, k.instr.components))


@meaning(*_forms("samples", "levels"))
def count(k: KernelBuilder, image: Image, *, image_dim: str, image_array: bool, format: object) -> Vector:
    name = f"the {k.lowering.rpartition('_')[2]} of an image"
    return k.fitted([k.input(name, 0, 32, _handle(k, image), origin="unknown", limit=17)])

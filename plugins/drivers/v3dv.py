"""V3DV, the Vulkan driver of the Raspberry Pi."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from nirkit import (
    Convention,
    Driver,
    Instr,
    IoSemantics,
    KernelBuilder,
    Meaning,
    Mode,
    NoMeaning,
    Op,
    Shader,
    Slot,
    Space,
    Stage,
    meaning,
)
from nirkit.plugins.drivers.common import Test, count, is_made_by

Vector = tuple[Op, ...]

_POSITION, _POINT_SIZE = Slot.named("VARYING_SLOT_POS"), Slot.named("VARYING_SLOT_PSIZ")
_HEADER = Space("the vertex's header", Mode.SHADER_OUT, "next stage", "undefined")
_HELD = Space("the position", Mode.SHADER_TEMP, "nobody", "undefined")
_VERTICES = Space("the rows of the vertices", Mode.SHADER_OUT, "device", "undefined")
_GATHERED = (2, 3, 1, 0)  # where the hardware puts each texel
_CHANNEL = re.compile(r"([rgba])(\d+)")


@meaning("load_uniform")
def _load_push_constant(k: KernelBuilder, offset: Op, *, dest_type: object) -> Any:
    return k.intrinsic("load_push_constant", offset)


@meaning(*(f"image_{name}" for name in ("load", "store", "atomic", "atomic_swap", "size")))
def _access_image(k: KernelBuilder, *sources: Any) -> Any:
    """The driver leaves junk in the index that others add to an image's number."""
    return k.as_usual(k.lowering, *sources, range_base=0)


@meaning("load_global_2x32", "store_global_2x32", "global_atomic_2x32", "global_atomic_swap_2x32")
def _access_low_address(k: KernelBuilder, *sources: Any) -> Any:
    at = int(k.lowering.startswith("store"))
    return k.as_usual(k.lowering.removesuffix("_2x32"), *sources[:at], sources[at][0], *sources[at + 1 :])


# A vertex's outputs become a row of words: a header that the hardware reads, and then each varying's components.


def _viewport(k: KernelBuilder, name: str) -> Op:
    return k.input(f"viewport_{name}", base="float", origin="unknown")


def _header_words(k: KernelBuilder, position: Sequence[Op], size: int) -> list[Op]:
    """The variant for binning has the position and the pixel. The other has the pixel, the depth and 1/w."""
    x, y, z, w = position
    inverse = k.frcp(w)
    x, y, z = (k.fmul(k.fmul(part, _viewport(k, f"{axis}_scale")), inverse) for part, axis in zip((x, y, z), "xyz"))
    pixel = [k.f2i32(k.either(k.ffloor(part), k.fround_even(part))) for part in (x, y)]  # by the GPU's version
    return [*position, *pixel] if size == 6 else [*pixel, k.fadd(z, _viewport(k, "z_offset")), inverse]


def _header_size(after: Shader) -> int:
    return 0 if not count(after, "load_viewport_x_scale") else 4 if count(after, "load_viewport_z_scale") else 6


def _before_rows(size: int) -> tuple[Meaning, ...]:
    @meaning("store_output")
    def store(
        k: KernelBuilder, value: Vector, offset: Op, *, component: int = 0, io_semantics: IoSemantics, src_type: str
    ) -> None:
        if io_semantics.slot == _POSITION and size:
            k.store(k.in_memory(_HELD, 4 * component), value)
        elif size != 6 or "CLIP_DIST" not in io_semantics.slot.name:  # the fragment shader clips
            _store_slot(k, io_semantics.slot, component, value, offset)

    @meaning("end")
    def write_header(k: KernelBuilder) -> None:
        position = [k.read(k.in_memory(_HELD, 4 * channel), 32) for channel in range(4)]
        for number, word in enumerate(_header_words(k, position, size)):
            k.write(k.in_memory(_HEADER, 4 * number), word)

    return (store, write_header) if size else (store,)


def _store_slot(k: KernelBuilder, slot: Slot, component: int, value: Vector, offset: Op) -> None:
    k.as_usual("store_output", value, offset, base=0, range=0, component=component, io_semantics=IoSemantics(slot))


def _row(shader: Shader) -> dict[int, tuple[Slot, int]]:
    """The slot and component of each word. The driver notes where it has put each variable."""
    row = {}
    for variable in shader.variables:
        if variable.mode == Mode.SHADER_OUT and variable.slot and variable.placement:
            scalars = variable.type.components or variable.type.length
            for at in range(scalars):
                slot, component = divmod(variable.component + at, 4)
                row[(variable.placement.driver_location or 0) + at] = (variable.slot + slot, component)
    return row


def _after_rows(size: int) -> tuple[Meaning, ...]:
    @meaning("store_output")
    def store(
        k: KernelBuilder, value: Vector, offset: Op, *, base: int = 0, io_semantics: object, src_type: str
    ) -> None:
        if offset.constant is None:
            raise NoMeaning
        number, row = base + offset.constant, k.once(_row)
        if number < size:
            k.write(k.in_memory(_HEADER, 4 * number), value[0])
        elif number in row:
            _store_slot(k, *row[number], value, k.zero)
        elif number == size and value[0].constant != 0:
            _store_slot(k, _POINT_SIZE, 0, value, k.zero)
        elif value[0].constant != 0:  # zeros fill what the consumer reads and the shader does not write
            raise NoMeaning

    return (store,)


@meaning("store_output")
def _store_in_rows(k: KernelBuilder, value: Vector, offset: Op, *, base: int = 0) -> Any:
    """A geometry shader that has been laid out emits nothing, and writes all its vertices itself."""
    if k.stage != Stage.GEOMETRY or not k.once(_has_rows):
        return k.as_usual("store_output", value, offset)
    k.taken.update(("io_semantics", "src_type"))  # these are the same for all
    return k.store(k.in_memory(_VERTICES, (offset + base) * 4), value)


def _has_rows(shader: Shader) -> bool:
    return count(shader, "load_viewport_x_scale") > 0


def _makes_rows(stage: Stage, size: int | None = None) -> Test:
    def applies(before: Shader, after: Shader, titles: tuple[str, ...]) -> bool:
        return titles[-1:] == ("v3d_nir_lower_io",) and after.stage == stage and size in (None, _header_size(after))

    return applies


# A lookup or an image load with 16 bits to a channel gives two channels in each word.


def _unpackers(instr: Instr) -> set[str]:
    users = [use.user for use in instr.uses if isinstance(use.user, Instr)]
    return {name for user in users for name in (_unpackers(user) if user.opcode == "mov" else [user.opcode])}


@meaning("texture", "image_load")
def _give_packed(k: KernelBuilder, *sources: Any) -> Any:
    values, users = k.as_usual(k.lowering, *sources), _unpackers(k.instr)
    if not users or not all(name.startswith("unpack_half") for name in users):
        return values
    padded = [*values, *[k.zero] * 3]
    words = [k.pack_half_2x16_split(*padded[at : at + 2]) for at in (0, 2)]
    return [*words, k.zero, k.zero]


@meaning("texture", "image_load")
def _give_rounded(k: KernelBuilder, *sources: Any) -> Any:
    values = k.as_usual(k.lowering, *sources)
    type = k.indices.get("dest_type") or getattr(k.instr, "result_type", "")
    if not str(type).startswith("float32"):
        return values
    return [k.either(value, k.unpack_half_2x16_split_x(k.pack_half_2x16_split(value, 0.0))) for value in values]


@meaning("image_store")
def _store_packed(k: KernelBuilder, image: Op, where: Vector, sample: Op, value: Vector, *rest: Op) -> Any:
    layout, _, kind = str(k.indices.get("format", "")).partition("_")
    widths = [int(bits) for _, bits in _CHANNEL.findall(layout)]
    if not widths or widths[0] == 32:
        return k.as_usual("image_store", image, where, sample, value, *rest)
    words, start = [k.zero] * -(-sum(widths) // 32), 0
    for part, bits in zip(value, widths):
        words[start // 32] |= (_encoded(k, part, kind, bits) & (1 << bits) - 1) << start % 32
        start += bits
    return k.as_usual("image_store", image, where, sample, tuple(words), *rest)


def _encoded(k: KernelBuilder, value: Op, kind: str, bits: int) -> Op:
    top = (1 << bits - (kind in ("snorm", "sint"))) - 1
    if kind == "unorm":
        return k.f2u32(k.fround_even(k.fmul(k.fsat(value), top)))
    if kind == "snorm":
        return k.f2i32(k.fround_even(k.fmul(k.fmin(k.fmax(value, -1.0), 1.0), top)))
    if kind == "float" and bits == 16:
        return k.pack_half_2x16_split(value, 0.0)
    if kind not in ("uint", "sint"):
        raise NoMeaning
    return k.umin(value, top) if kind == "uint" else k.imin(k.imax(value, -top - 1), top)


@meaning("texture")
def _gather_in_own_order(k: KernelBuilder, sources: Any) -> Any:
    values = k.as_usual("texture", sources)
    return [values[_GATHERED.index(at)] for at in range(4)] if k.instr.opcode == "tg4" else values


def _reorders_gathers(before: Shader, after: Shader, titles: tuple[str, ...]) -> bool:
    def moves(shader: Shader) -> int:
        found = (mov for function in shader.defined_functions() for mov in function.instructions("mov"))
        return sum(tuple(mov.sources[0].channels) == _GATHERED for mov in found)

    return titles[-1:] == ("nir_lower_tex",) and moves(after) > moves(before)


def _unpacks_more(before: Shader, after: Shader, titles: tuple[str, ...]) -> bool:
    is_lowering = titles[-1:] in (("nir_lower_tex",), ("v3d_nir_lower_image_load_store",))
    return is_lowering and count(after, "unpack_half_2x16_split_x") > count(before, "unpack_half_2x16_split_x")


_ROWS = {0: "with no header", 4: "for rendering", 6: "for binning"}

DRIVER = Driver(
    "V3DV",
    r"\bv3d_nir_|\blower_pipeline_layout_info\b",
    meanings=(_load_push_constant, _access_image, _store_in_rows),
    conventions=(
        *(
            Convention(
                f"a vertex is laid out {use}", _makes_rows(Stage.VERTEX, size), _before_rows(size), _after_rows(size)
            )
            for size, use in _ROWS.items()
        ),
        Convention("a geometry shader's vertices become rows of words, with headers", _makes_rows(Stage.GEOMETRY)),
        Convention("an address has 32 bits", is_made_by("v3d_nir_lower_global_2x32"), (_access_low_address,)),
        Convention("texels come as packed halves", _unpacks_more, (_give_rounded,), (_give_packed,)),
        Convention("a gather's texels come in another order", _reorders_gathers, after=(_gather_in_own_order,)),
        Convention(
            "an image takes texels that are packed in its format",
            is_made_by("v3d_nir_lower_image_load_store"),
            (_store_packed,),
        ),
    ),
    subgroup_sizes=(16,),
)

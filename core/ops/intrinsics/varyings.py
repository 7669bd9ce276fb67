"""A stage's inputs and outputs once they are no longer variables, and interpolation."""

from nirkit.core.ops import indices as ix
from nirkit.core.ops.intrinsic import ANY_MEMORY, NO_MEMORY, Intrinsic, Result, Source
from nirkit.core.ops.intrinsics.shapes import (
    OFFSET,
    VALUE,
    VECTOR,
    action,
    load,
    memory,
    pure,
    query,
    store,
    system_value,
)
from nirkit.core.values.words import Stage

_IN, _OUT = memory("shader_in"), memory("shader_out")
_PIXEL_LOCAL = memory("pixel_local", "pixel_local_in", "pixel_local_out")
_SLOT = (ix.COMPONENT, ix.DEST_TYPE, ix.IO_SEMANTICS)
_LOAD = (ix.BASE, *_SLOT)
_RANGED_LOAD = (ix.BASE, ix.RANGE, *_SLOT)
_MASKED = (ix.BASE, ix.RANGE, ix.WRITE_MASK, ix.COMPONENT)
_STORE = (*_MASKED, ix.SRC_TYPE, ix.IO_SEMANTICS)
_PIXEL_OFFSET = Source("offset", 2)


def _of(unit: str) -> Source:
    return Source(unit, role="vertex")


def _barycentrics(stem: str, result: Result, what: str) -> tuple[Intrinsic, ...]:
    mode = (ix.INTERP_MODE,)
    return (
        system_value(f"{stem}_pixel", f"{what} at the pixel's centre.", result, mode),
        system_value(f"{stem}_centroid", f"{what} at a covered point of the pixel.", result, mode),
        system_value(f"{stem}_sample", f"{what} at the current sample.", result, mode),
        pure(f"load_{stem}_at_sample", ["sample"], result, f"{what} at a chosen sample.", mode, convergent=True),
        pure(
            f"load_{stem}_at_offset",
            [_PIXEL_OFFSET],
            result,
            f"{what} at an offset from the pixel's centre.",
            mode,
            convergent=True,
        ),
    )


def _interpolation(place: str, where: str, *sources: Source | str, convergent: bool = False) -> Intrinsic:
    """Away from the centre, hardware may go by derivatives."""
    doc = f"An input's value at {where}."
    return pure(f"interp_deref_at_{place}", ["deref", *sources], VECTOR, doc, reads=_IN, convergent=convergent)


VARYINGS = (
    load(
        "load_input",
        [OFFSET],
        "Reads an input without interpolating it.",
        _RANGED_LOAD,
        _IN,
        "slots",
        speculatable=True,
        constant=True,
    ),
    load(
        "load_per_vertex_input",
        ["vertex", OFFSET],
        "Reads an input of one vertex.",
        _RANGED_LOAD,
        _IN,
        "slots",
        constant=True,
    ),
    load(
        "load_per_primitive_input",
        [OFFSET],
        "Reads an input that the whole primitive shares.",
        _LOAD,
        _IN,
        "slots",
        constant=True,
    ),
    load(
        "load_input_vertex",
        ["vertex", OFFSET],
        "Reads a fragment input as one vertex wrote it.",
        _LOAD,
        _IN,
        "slots",
        constant=True,
    ),
    load(
        "load_interpolated_input",
        [Source("barycentrics", 2, role="barycentrics"), OFFSET],
        "Interpolates a fragment input.",
        _LOAD,
        _IN,
        "slots",
        speculatable=True,
        constant=True,
    ),
    pure(
        "load_fs_input_interp_deltas",
        [OFFSET],
        Result(3),
        "An input at one vertex, and its differences to the other two.",
        (ix.BASE, ix.COMPONENT, ix.IO_SEMANTICS),
        _IN,
    ),
    load(
        "load_output",
        [OFFSET],
        "Reads an output back, or the framebuffer.",
        _RANGED_LOAD,
        _OUT,
        "slots",
        diverges="sources",
        diverges_in=(Stage.TESS_CTRL, Stage.FRAGMENT),
    ),
    load(
        "load_per_vertex_output",
        ["vertex", OFFSET],
        "Reads an output of one vertex.",
        _RANGED_LOAD,
        _OUT,
        "slots",
        diverges="sources",
        diverges_in=(Stage.TESS_CTRL,),
    ),
    load(
        "load_per_view_output",
        [_of("view"), OFFSET],
        "Reads an output of one view.",
        _RANGED_LOAD,
        _OUT,
        "slots",
        diverges="sources",
        diverges_in=(Stage.TESS_CTRL,),
    ),
    load(
        "load_per_primitive_output",
        [_of("primitive"), OFFSET],
        "Reads an output of one primitive.",
        _LOAD,
        _OUT,
        "slots",
        diverges="sources",
    ),
    store("store_output", [VALUE, OFFSET], "Writes an output.", (*_STORE, ix.IO_XFB), _OUT, "slots"),
    *(
        store(
            f"store_per_{unit}_output",
            [VALUE, _of(unit), OFFSET],
            f"Writes an output of one {unit}.",
            _STORE,
            _OUT,
            "slots",
        )
        for unit in ("vertex", "view", "primitive")
    ),
    load(
        "load_pixel_local",
        [OFFSET],
        "Reads pixel local storage.",
        (ix.BASE, ix.RANGE, ix.COMPONENT, ix.DEST_TYPE, ix.FORMAT, ix.IO_SEMANTICS),
        _PIXEL_LOCAL,
        "slots",
    ),
    store(
        "store_pixel_local",
        [VALUE, OFFSET],
        "Writes pixel local storage.",
        (*_MASKED, ix.FORMAT, ix.SRC_TYPE, ix.IO_SEMANTICS),
        _PIXEL_LOCAL,
        "slots",
    ),
    query(
        "load_tile_image",
        ["offset", "sample"],
        VECTOR,
        "Reads an attachment at this fragment.",
        (*_SLOT, ix.ACCESS),
        ANY_MEMORY,
    ),
    action(
        "load_tlb_color_brcm",
        ["target"],
        "Reads a colour from Broadcom's tile buffer.",
        (ix.BASE, ix.COMPONENT),
        VECTOR,
        reads=_OUT,
        writes=NO_MEMORY,
    ),
    pure(
        "load_input_attachment_coord",
        ["attachment"],
        Result(3, (32,)),
        "Where this fragment lies in an input attachment.",
    ),
    pure(
        "r600_indirect_vertex_at_index",
        ["vertex"],
        Result(1),
        "The r600 driver's lookup of an input vertex by a computed index.",
    ),
    _interpolation("centroid", "a covered point of the pixel"),
    _interpolation("sample", "a chosen sample", "sample", convergent=True),
    _interpolation("offset", "an offset from the pixel's centre", _PIXEL_OFFSET, convergent=True),
    _interpolation("vertex", "one vertex of the primitive", "vertex"),
    *_barycentrics("barycentric", Result(2, type="float"), "The two interpolation weights"),
    *_barycentrics("barycentric_coord", Result(3, type="float"), "The weights of the three vertices"),
    system_value("barycentric_model", "The three terms from which weights are derived.", Result(3), (ix.INTERP_MODE,)),
)

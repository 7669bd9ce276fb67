"""Mesa's own passes that move work between a shader and the hardware around it. Any driver may run them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from nirkit import Convention, Driver, ImageDim, IntrinsicCall, IoSemantics, KernelBuilder, Op, Shader, Stage, meaning

Test = Callable[[Shader, Shader, tuple[str, ...]], bool]


def is_made_by(*passes: str) -> Test:
    return lambda before, after, titles: bool(titles) and titles[-1] in passes


def count(shader: Shader, opcode: str) -> int:
    return sum(len([*function.instructions(opcode)]) for function in shader.defined_functions())


def gains(opcode: str) -> Test:
    return lambda before, after, titles: count(after, opcode) > count(before, opcode)


def _moves(old: str, new: str) -> Test:
    """Whether accesses whose names match one pattern have become some that match the other."""

    def test(before: Shader, after: Shader, titles: tuple[str, ...]) -> bool:
        if before.stage in (Stage.FRAGMENT, Stage.COMPUTE):
            return False
        ours, theirs = (" ".join(call.opcode for call in calls_in(shader)) for shader in (before, after))
        fewer = len(re.findall(old, theirs)) < len(re.findall(old, ours))
        return fewer and len(re.findall(new, theirs)) > len(re.findall(new, ours))

    return test


def calls_in(shader: Shader) -> Iterator[IntrinsicCall]:
    for function in shader.defined_functions():
        yield from function.instructions_of(IntrinsicCall)


def _lowers_attachments(before: Shader, after: Shader, titles: tuple[str, ...]) -> bool:
    return _lookups(after) > _lookups(before) and _attachments(after) < _attachments(before)


def _attachments(shader: Shader) -> int:
    dims = (call.typed_indices.get("image_dim") for call in calls_in(shader))
    return sum(dim in (ImageDim.SUBPASS, ImageDim.SUBPASS_MULTISAMPLE) for dim in dims)


def _lookups(shader: Shader) -> int:
    return count(shader, "txf") + count(shader, "txf_ms")


@meaning("load_frag_coord")
def _frag_coord_from_w(k: KernelBuilder) -> list[Op]:
    *position, w = k.as_usual("load_frag_coord")
    return [*position, k.frcp(w)]


@meaning("store_output")
def _store_if_it_clips(k: KernelBuilder, value: tuple[Op, ...], offset: Op, *, io_semantics: IoSemantics) -> None:
    """A distance that is known not to be negative clips nothing."""
    is_positive = all(part.constant is not None and not part.constant >> part.bits - 1 for part in value)
    if not (is_positive and "_DIST" in io_semantics.slot.name):
        k.as_usual("store_output", value, offset)


def _guards_levels(before: Shader, after: Shader, titles: tuple[str, ...]) -> bool:
    return titles[-1:] == ("nir_lower_tex",) and count(after, "lod") > 0 and gains("ddx")(before, after, titles)


_CLIPPING = (_store_if_it_clips,)
_TAKE_OVER = """
    nir_lower_clip_fs nir_lower_clip_vs nir_lower_clip_gs nir_lower_clip_halfz nir_lower_clip_disable
    nir_lower_alpha_test nir_lower_blend nir_lower_two_sided_color nir_lower_flatshade nir_lower_point_size
    nir_lower_point_size_mov nir_lower_point_smooth nir_lower_poly_line_smooth nir_lower_texcoord_replace
    nir_lower_clamp_color_outputs nir_lower_fragcolor nir_lower_passthrough_edgeflags nir_lower_multiview
    nir_lower_viewport_transform nir_lower_wpos_center nir_lower_pntc_ytransform nir_lower_drawpixels nir_lower_bitmap
"""

_CONVENTIONS = (
    Convention("the shader takes over work that the pipeline's state asks for", is_made_by(*_TAKE_OVER.split())),
    Convention("no later stage reads a distance", is_made_by("nir_opt_clip_cull_const"), _CLIPPING, _CLIPPING),
    Convention("it mends the level that the hardware gives for coordinates that do not change", _guards_levels),
    Convention("the hardware gives w, not 1/w", is_made_by("nir_lower_fragcoord_wtrans"), (_frag_coord_from_w,)),
    Convention("an input attachment has become a texture, laid out as the driver likes", _lowers_attachments),
    Convention(
        "its outputs have moved to memory that the driver lays out",
        _moves(r"store_\w*output", r"store_(?:shared|global|buffer)"),
    ),
    Convention(
        "its inputs have moved to memory that the driver lays out",
        _moves(r"load_(?:per_vertex_)?input", r"load_shared\b|load_global"),
    ),
)

DRIVER = Driver("another driver", signs="", conventions=_CONVENTIONS)

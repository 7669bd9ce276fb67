"""Mesa's own passes that move work between a shader and the hardware around it. Any driver may run them."""

from __future__ import annotations

from collections.abc import Callable

from nirkit import Convention, Driver, Shader

Test = Callable[[Shader, Shader, tuple[str, ...]], bool]


def is_made_by(*passes: str) -> Test:
    return lambda before, after, titles: bool(titles) and titles[-1] in passes


def count(shader: Shader, opcode: str) -> int:
    return sum(len([*function.instructions(opcode)]) for function in shader.defined_functions())


def gains(opcode: str) -> Test:
    return lambda before, after, titles: count(after, opcode) > count(before, opcode)


_TAKE_OVER = """
    nir_lower_clip_fs nir_lower_clip_vs nir_lower_clip_gs nir_lower_clip_halfz nir_lower_clip_disable
    nir_lower_alpha_test nir_lower_blend nir_lower_two_sided_color nir_lower_flatshade nir_lower_point_size
    nir_lower_point_size_mov nir_lower_point_smooth nir_lower_poly_line_smooth nir_lower_texcoord_replace
    nir_lower_clamp_color_outputs nir_lower_fragcolor nir_lower_passthrough_edgeflags nir_lower_multiview
    nir_lower_viewport_transform nir_lower_wpos_center nir_lower_pntc_ytransform nir_lower_drawpixels nir_lower_bitmap
"""

CONVENTIONS = (
    Convention("the shader takes over work that the pipeline's state asks for", is_made_by(*_TAKE_OVER.split())),
)

DRIVER = Driver("another driver", "", conventions=CONVENTIONS)

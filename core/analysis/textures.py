"""Checking a texture instruction against its declaration."""

from __future__ import annotations

from nirkit.core.analysis.faults import Reporter, called, counted
from nirkit.core.ir.instructions import Deref
from nirkit.core.ir.tex import Tex
from nirkit.core.ops.texture import TEX_SOURCES, TexSource
from nirkit.core.registry import all_nearest
from nirkit.core.values.words import ImageDim, ScalarType


def check_texture(tex: Tex, report: Reporter) -> None:
    name, type = tex.op.name, tex.result_type
    if not tex.op.known and report.is_new("texture operation", name):
        report.unknown("texture operation", name, tex, all_nearest(name, report.shader.operations.textures.names()))
    if not type.known and report.is_new("type", type):
        report.unknown("type", type, tex, all_nearest(type, ScalarType), "texture")
    for position, (kind, use) in enumerate(zip(tex.kinds, tex.sources)):
        declared, value = TEX_SOURCES.get(kind), use.value
        if kind in tex.kinds[:position]:
            report.error(f"this texture operation has two sources of the kind ({kind})", use)
        elif declared is None:
            if report.is_new(TEX_SOURCES.kind, kind):
                report.unknown(TEX_SOURCES.kind, kind, tex, all_nearest(kind, TEX_SOURCES.names()), "texture")
        elif declared.deref and not isinstance(value, Deref):
            report.error(f"expected a deref as the {kind}, but {called(value)} is a {value.opcode}", use)
        elif tex.op.known and (widths := _widths(tex, declared)) and value.components not in widths:
            expected = " or ".join([*map(str, widths[:-1]), counted(widths[-1], "component")])
            message = f"expected {expected} in the {kind}, but {called(value)} has {value.components}"
            report.doubt(message, use, "texture")


def _widths(tex: Tex, declared: TexSource) -> tuple[int, ...]:
    """The component counts that a source may have; none if any will do."""
    dim, image = tex.dim, tex.image
    if isinstance(declared.components, int):
        return (declared.components,) if declared.components else ()
    if dim is None or not dim.known:
        return ()
    if dim is ImageDim.CUBE:  # drivers lower a direction to a face and a point on it
        return (3, 4) if declared.components == "coordinates" else (2, 3)
    if declared.components == "axes":
        return (dim.coordinates,)
    # The type tells nothing of a lowered texture, nor whether a subpass input has been given its layer.
    if image is None or image.dim is not dim or dim in (ImageDim.SUBPASS, ImageDim.SUBPASS_MULTISAMPLE):
        return dim.coordinates, dim.coordinates + 1
    # A query of the level of detail needs no layer.
    has_optional_layer = image.arrayed and tex.op.components == 2
    return (dim.coordinates, dim.coordinates + 1) if has_optional_layer else (dim.coordinates + image.arrayed,)

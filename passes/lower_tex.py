"""Do in arithmetic what some texture units cannot."""

from __future__ import annotations

from dataclasses import replace

from nirkit import CONTROL_FLOW, Builder, Function, ImageDim, Instr, Operand, Tex, function_pass, texture_size


@function_pass("lower-tex", preserves=CONTROL_FLOW)
def lower_tex(func: Function, *, projectors: bool = True, offsets: bool = False, rectangles: bool = False) -> None:
    """Fold projectors, and on request offsets and the scale of rectangle textures, into the coordinates.

                                                          %scaled = fmul %uv, (frcp %q)
        %t = tex %uv (coord), %q (projector)     =>       %t = tex %scaled (coord)

    An offset counts texels of the level that is read. So it is lowered only where that level is known: in fetches,
    in gathers, and for rectangles. A texture whose dimension the dump does not tell is left alone.
    """
    for tex in func.instructions_of(Tex):
        if not (tex.op.known and tex.dim and tex.dim.known and tex.source("coord")):
            continue
        # The other two must see the coordinates that are used, so they divide first.
        is_rectangle = rectangles and tex.dim is ImageDim.RECT and not tex.op.integer_coordinates
        has_offset = offsets and tex.source("offset") is not None and _has_known_level(tex)
        if projectors or has_offset or is_rectangle:
            _project(tex)
        if has_offset:
            _add_offset(tex)
        if is_rectangle:
            _normalize(tex)


def _has_known_level(tex: Tex) -> bool:
    if tex.op.integer_coordinates or tex.dim is ImageDim.RECT:
        return True
    return tex.op.gathers and not (tex.source("lod") or tex.source("bias") or tex.uses_derivatives)


def _project(tex: Tex) -> None:
    if (projector := tex.remove_source("projector")) is None:
        return
    build = Builder(before=tex)
    scale = build.frcp(projector)
    _change_point(build, tex, "fmul", scale)
    if comparator := tex.source("comparator"):
        comparator.set(build.fmul(comparator, _float_like(build, scale, comparator.value)))


def _add_offset(tex: Tex) -> None:
    build, offset = Builder(before=tex), tex.remove_source("offset")
    assert offset
    if tex.op.integer_coordinates:
        _change_point(build, tex, "iadd", offset)
    elif tex.dim is ImageDim.RECT:
        _change_point(build, tex, "fadd", build.i2f32(offset))
    else:
        _change_point(build, tex, "fadd", build.fmul(build.i2f32(offset), _texel_size(build, tex)))


def _normalize(tex: Tex) -> None:
    build = Builder(before=tex)
    scale = _texel_size(build, tex)
    _change_point(build, tex, "fmul", scale)
    for gradient in filter(None, (tex.source("ddx"), tex.source("ddy"))):
        gradient.set(build.fmul(gradient, _float_like(build, scale, gradient.value)))
    tex.settings = replace(tex.settings, dim=ImageDim.D2)


def _texel_size(build: Builder, tex: Tex) -> Instr:
    assert tex.dim
    return build.frcp(build.i2f32(texture_size(build, tex).swizzled(range(tex.dim.extents))))


def _change_point(build: Builder, tex: Tex, opcode: str, operand: Instr) -> None:
    """Combine the coordinates with an operand. An array's layer, which comes last, stays as it is."""
    use = tex.source("coord")
    assert use and tex.dim
    coord = use.value
    axes = min(tex.dim.coordinates, coord.components)
    if tex.op.integer_coordinates:
        operand = build.resize(operand, coord.bits, signed=True)
    else:
        operand = _float_like(build, operand, coord)
    parts: list[Operand] = [build.alu(opcode, coord.swizzled(range(axes)), operand)]
    if coord.components > axes:
        parts.append(coord.swizzled([axes]))
    use.set(build.vec(*parts) if len(parts) > 1 else parts[0])


def _float_like(build: Builder, value: Instr, model: Instr) -> Instr:
    return value if value.bits == model.bits else build.alu(f"f2f{model.bits}", value)

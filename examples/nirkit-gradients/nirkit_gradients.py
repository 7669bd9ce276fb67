"""A lowering pass for a texture unit that takes a level of detail, but no gradients."""

from nirkit import CONTROL_FLOW, Builder, Function, ImageDim, Instr, Pass, Tex, function_pass, hookimpl, texture_size

FLAT = (ImageDim.D1, ImageDim.D2, ImageDim.D3)


@function_pass("lower-gradients", preserves=CONTROL_FLOW)
def lower_gradients(func: Function) -> None:
    """Replace `txd` with `txl`, at the level where the longer gradient spans one texel.

    Anisotropic filtering is lost. A cube's gradients are not measured on its faces, so cubes are left alone.
    """
    for tex in func.instructions_of(Tex):
        if tex.opcode != "txd" or tex.dim not in FLAT or tex.is_array is None or tex.source("projector"):
            continue
        build = Builder(before=tex)
        size = build.i2f32(texture_size(build, tex).swizzled(range(tex.dim.extents)))
        lengths = [squared_length(build, build.fmul(tex.source(kind), size)) for kind in ("ddx", "ddy")]
        lod = build.fmul(build.flog2(build.fmax(*lengths)), 0.5)
        if floor := tex.source("min_lod"):
            lod = build.fmax(lod, floor)
        kept = {kind: use for kind, use in zip(tex.kinds, tex.sources) if kind not in ("ddx", "ddy", "min_lod")}
        sources = {**kept, "lod": lod}
        tex.replace_with(
            build.tex("txl", sources, tex.settings, result_type=tex.result_type, components=tex.components)
        )


def squared_length(build: Builder, vector: Instr) -> Instr:
    return build.alu("fmul" if vector.components == 1 else f"fdot{vector.components}", vector, vector)


@hookimpl
def nirkit_passes() -> list[Pass]:
    return [lower_gradients]

"""Building texture instructions from what they should do. `Builder.tex` takes their sources as they are."""

from __future__ import annotations

from dataclasses import replace

from nirkit import TEX_SOURCES, Builder, Deref, ImageDim, ImageType, Input, Tex, TexSettings, Variable

_ONE_LEVEL = (ImageDim.BUFFER, ImageDim.RECT, ImageDim.MULTISAMPLE, ImageDim.SUBPASS, ImageDim.SUBPASS_MULTISAMPLE)


def sample_texture(
    build: Builder,
    texture: Deref | Variable,
    coord: Input,
    *,
    sampler: Deref | Variable | None = None,
    lod: Input | None = None,
    bias: Input | None = None,
    gradients: tuple[Input, Input] | None = None,
    comparator: Input | None = None,
    offset: Input | None = None,
) -> Tex:
    """A `tex`, or with `lod`, `bias` or `gradients` a `txl`, `txb` or `txd`. `sampler` is for a separate one."""
    levels = [name for name, given in (("txl", lod), ("txb", bias), ("txd", gradients)) if given is not None]
    if len(levels) > 1:
        raise ValueError("only one of lod, bias and gradients can choose the level of detail")
    deref, image = _texture(build, texture)
    ddx, ddy = gradients or (None, None)
    floats = {"coord": coord, "comparator": comparator, "bias": bias, "lod": lod, "ddx": ddx, "ddy": ddy}
    sources: dict[str, Input] = {"texture_deref": deref, "sampler_deref": _deref(build, sampler or deref)}
    sources |= {kind: float(it) if isinstance(it, int) else it for kind, it in floats.items() if it is not None}
    if offset is not None:
        sources["offset"] = offset
    return build.tex(
        levels[0] if levels else "tex",
        sources,
        TexSettings(image.dim),
        result_type=_texel_type(image),
        components=4 if comparator is None else 1,
    )


def fetch_texel(build: Builder, texture: Deref | Variable, coord: Input, *, lod: Input = 0, sample: Input = 0) -> Tex:
    """A `txf` at integer coordinates, or for a multisampled texture a `txf_ms`."""
    deref, image = _texture(build, texture)
    sources: dict[str, Input] = {"texture_deref": deref, "coord": coord}
    if image.dim in (ImageDim.MULTISAMPLE, ImageDim.SUBPASS_MULTISAMPLE):
        sources["ms_index"] = sample
    elif image.dim not in _ONE_LEVEL:
        sources["lod"] = lod
    opcode = "txf_ms" if "ms_index" in sources else "txf"
    return build.tex(opcode, sources, TexSettings(image.dim), result_type=_texel_type(image))


def texture_size(build: Builder, texture: Deref | Variable | Tex, lod: Input = 0) -> Tex:
    """A `txs`: the extent of a level in texels, then any count of layers. A `Tex` stands for the texture it reads."""
    sources: dict[str, Input]
    if isinstance(texture, Tex):
        dim, is_array = texture.dim, texture.is_array
        sources = {kind: use for kind, use in zip(texture.kinds, texture.sources) if _picks_texture(kind)}
        given = texture.settings
        settings = TexSettings(texture_index=given.texture_index, texture_non_uniform=given.texture_non_uniform)
    else:
        deref, image = _texture(build, texture)
        dim, is_array, sources, settings = image.dim, image.arrayed, {"texture_deref": deref}, TexSettings()
    if dim is None or is_array is None:
        raise ValueError("the texture's dimension is not known")
    if dim not in _ONE_LEVEL:
        sources["lod"] = lod
    return build.tex("txs", sources, replace(settings, dim=dim), result_type="int32", components=dim.extents + is_array)


def _picks_texture(kind: str) -> bool:
    declared = TEX_SOURCES.get(kind)
    return declared is not None and declared.resource == "texture"


def _deref(build: Builder, resource: Deref | Variable) -> Deref:
    return build.deref_var(resource) if isinstance(resource, Variable) else resource


def _texture(build: Builder, texture: Deref | Variable) -> tuple[Deref, ImageType]:
    image = texture.type.image
    if image is None or image.dim is None:
        raise ValueError(f"'{texture.type}' is no texture")
    return _deref(build, texture), image


def _texel_type(image: ImageType) -> str:
    return f"{image.base or 'float'}{image.bits}"

"""Sampling, fetching, and storage images."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from nirkit import Access, ImageDim, ImageType, Input, Instr, TexSettings, as_signed
from nirkit.plugins.spirv.reader import memory
from nirkit.plugins.spirv.reader.binary import Refusal, split_mask
from nirkit.plugins.spirv.reader.translator import Handler, Translator
from nirkit.plugins.spirv.reader.values import (
    Constant,
    Filler,
    Operand,
    Pointer,
    SampledImage,
    SpirvType,
    TexelPointer,
    Value,
    bits_of,
    cannot_stay_open,
    picked,
    width_of,
)

ImageOperands = dict[str, Sequence[int]]

_TEX_SOURCES = {
    "Bias": ("bias",),
    "Lod": ("lod",),
    "Grad": ("ddx", "ddy"),
    "ConstOffset": ("offset",),
    "Offset": ("offset",),
    "Sample": ("ms_index",),
    "MinLod": ("min_lod",),
}
_ACCESS = {
    "MakeTexelAvailable": Access.COHERENT,
    "MakeTexelVisible": Access.COHERENT,
    "VolatileTexel": Access.VOLATILE,
    "Nontemporal": Access.NON_TEMPORAL,
}


def _shape(image: Pointer) -> tuple[ImageType, ImageDim]:
    shape = image.type.resource and image.type.resource.image
    if not (shape and shape.dim):
        raise Refusal("the operand is no image")
    return shape, shape.dim


def _handle(t: Translator, id: int, kind: str = "image") -> Pointer:
    value, type = t.typed(id)
    if isinstance(value, Filler):
        value = memory.unpack(t, t.operand(value, type), type)
    if type.kind != kind or not isinstance(value, Pointer):
        raise Refusal(f"%{id} is no {kind}")
    return value.with_access(t.non_uniform(id))


def _sampled(t: Translator, id: int) -> SampledImage:
    value, access = t.typed(id)[0], t.non_uniform(id)
    if not isinstance(value, SampledImage):
        raise Refusal(f"%{id} is no sampled image")
    return SampledImage(value.image.with_access(access), value.sampler.with_access(access))


def _operands(words: Sequence[int]) -> ImageOperands:
    given, rest = split_mask("ImageOperands", words)
    if rest:
        raise Refusal("there are more operands than the mask announces")
    return given


def _texel_base(type: SpirvType, given: ImageOperands) -> str:
    return "int" if "SignExtend" in given else "uint" if "ZeroExtend" in given else str(type.base)


def _texel_type(type: SpirvType) -> SpirvType:
    """A sparse result is a struct of the residency code and the texel."""
    texel = type.part(1) if type.kind == "struct" else type
    if not texel.is_numeric or texel.components > 4 or (texel is not type and type.part(0).bits != 32):
        raise Refusal(f"{texel} is no type for a texel")
    return texel


def _result(t: Translator, type: SpirvType, loaded: Instr) -> Value:
    texel = _texel_type(type)
    if texel is type:
        return picked(loaded, range(type.components))
    return [t.resized(picked(loaded, [loaded.components - 1]), 32), picked(loaded, range(texel.components))]


# Textures


def _tex(
    t: Translator,
    opcode: str,
    type: SpirvType,
    resource: Pointer | SampledImage,
    sources: dict[str, Input],
    given: ImageOperands,
    **settings: Any,
) -> Value:
    image, sampler = (resource.image, resource.sampler) if isinstance(resource, SampledImage) else (resource, None)
    handles: dict[str, Input] = {"texture_deref": memory.deref_of(t, image)}
    if sampler:
        handles["sampler_deref"] = memory.deref_of(t, sampler)
    for name, ids in given.items():
        sources |= zip(_TEX_SOURCES.get(name, ()), map(t.numeric, ids))
    if offsets := given.get("ConstOffsets") or given.get("Offsets"):
        settings["gather_offsets"] = _gather_offsets(t, offsets[0])
    texel = _texel_type(type)
    all_settings = TexSettings(
        dim=_shape(image)[1],
        sparse=texel is not type,
        texture_non_uniform=Access.NON_UNIFORM in image.access,
        sampler_non_uniform=bool(sampler and Access.NON_UNIFORM in sampler.access),
        **settings,
    )
    op = t.context.shader.operations.textures[opcode]
    is_whole_texel = op.components == "texel" and (opcode == "tg4" or "comparator" not in sources)
    components = (4 if is_whole_texel else texel.components) + all_settings.sparse
    result_type = f"{op.result or _texel_base(texel, given)}{texel.bits}"
    return _result(
        t, type, t.b.tex(op, handles | sources, all_settings, result_type=result_type, components=components)
    )


def _gather_offsets(t: Translator, id: int) -> tuple[tuple[int, int], ...]:
    value, type = t.typed(id)
    if (type.kind, type.length) != ("array", 4) or type.part().components != 2:
        raise Refusal("a gather needs four offsets of two components")
    offsets = []
    for offset in t.parts(value, type):
        if not isinstance(offset, Constant | Filler):
            raise Refusal("four offsets that are not constants are not supported")
        x, y = offset.values if isinstance(offset, Constant) else (0, 0)
        if not (isinstance(x, int) and isinstance(y, int)):
            raise cannot_stay_open("an offset of this gather", x, y)
        offsets.append((as_signed(x, type.part().bits), as_signed(y, type.part().bits)))
    return tuple(offsets)


def _coordinates(
    t: Translator, image: Pointer, id: int, *, projects: bool = False, layer: bool = True
) -> dict[str, Input]:
    """SPIR-V allows spare components."""
    shape, dim = _shape(image)
    count, given = dim.coordinates + (shape.arrayed and layer), t.numeric(id)
    sources: dict[str, Input] = {"coord": picked(given, range(count))}
    return sources | {"projector": picked(given, [count])} if projects else sources


def _sample(projects: bool, compares: bool, t: Translator, type: SpirvType, id: int, at: int, *rest: int) -> Value:
    resource, given = _sampled(t, id), _operands(rest[compares:])
    sources = _coordinates(t, resource.image, at, projects=projects)
    if compares:
        sources["comparator"] = t.numeric(rest[0])
    opcode = "txl" if "Lod" in given else "txd" if "Grad" in given else "txb" if "Bias" in given else "tex"
    return _tex(t, opcode, type, resource, sources, given)


def _gather(compares: bool, t: Translator, type: SpirvType, id: int, at: int, which: int, *rest: int) -> Value:
    resource = _sampled(t, id)
    sources = _coordinates(t, resource.image, at)
    if compares:
        sources["comparator"] = t.numeric(which)
    component = 0 if compares else t.literal(which)
    if not 0 <= component < 4:
        raise Refusal(f"a texel has no component {component}")
    return _tex(t, "tg4", type, resource, sources, _operands(rest), gather_component=component)


def _fetch(t: Translator, type: SpirvType, id: int, at: int, *rest: int) -> Value:
    image, given = _handle(t, id), _operands(rest)
    return _tex(t, "txf_ms" if "Sample" in given else "txf", type, image, _coordinates(t, image, at), given)


def _query_lod(t: Translator, type: SpirvType, id: int, at: int) -> Value:
    resource = _sampled(t, id)
    return _tex(t, "lod", type, resource, _coordinates(t, resource.image, at, layer=False), {})


def _query(opcode: str, intrinsic: str, t: Translator, type: SpirvType, id: int, *level: int) -> Value:
    image = _handle(t, id)
    if _shape(image)[0].kind != "image":
        return _tex(t, opcode, type, image, {"lod": t.numeric(level[0])} if level else {}, {})
    sources: list[Input] = [t.numeric(level[0]) if level else 0] if opcode == "txs" else []
    size = image_intrinsic(t, intrinsic, image, *sources, bits=32, components=type.components)
    return t.resized(size, type.bits)


def _process(opcode: str, kinds: Sequence[str], t: Translator, type: SpirvType, id: int, *ids: int) -> Value:
    """Qualcomm's filters. The second of their resources has no kind."""
    sources: dict[str, Input] = {}
    for kind, operand in zip(kinds, ids):
        if kind:
            sources[kind] = t.numeric(operand)
        else:
            second = _sampled(t, operand)
            sources["texture_2_deref"] = memory.deref_of(t, second.image)
            sources["sampler_2_deref"] = memory.deref_of(t, second.sampler)
    return _tex(t, opcode, type, _sampled(t, id), sources, {})


# Storage images


def image_intrinsic(t: Translator, name: str, image: Pointer, *sources: Input, **more: Any) -> Instr:
    shape, dim = _shape(image)
    access = image.access - {Access.READONLY, Access.WRITEONLY}  # which the variable has
    indices: dict[str, Any] = {
        "image_dim": dim,
        "image_array": shape.arrayed,
        "format": image.type.format,
        "access": access,
    }
    return t.b.intrinsic(f"image_deref_{name}", memory.deref_of(t, image), *sources, **(indices | more))


def padded(t: Translator, vector: Operand) -> Operand:
    """Coordinates and texels always have four components."""
    missing = 4 - width_of(vector)
    return t.b.vec(vector, *[t.b.undefined(bits_of(vector))] * missing) if missing > 0 else vector


def _texel(t: Translator, id: int, at: int, given: ImageOperands) -> tuple[Pointer, Operand, Input, Input]:
    """The image, and the coordinates, sample and level."""
    image = _handle(t, id).with_access(frozenset(_ACCESS[name] for name in given if name in _ACCESS))
    if unsupported := given.keys() & (_TEX_SOURCES.keys() - {"Sample", "Lod"}):
        raise Refusal(f"the operand {min(unsupported)} is not supported on a storage image")
    sample = t.numeric(given["Sample"][0]) if "Sample" in given else t.b.undefined()
    level = t.numeric(given["Lod"][0]) if "Lod" in given else 0
    return image, padded(t, t.resized(t.numeric(at), 32, "int")), sample, level


def _read(t: Translator, type: SpirvType, id: int, at: int, *rest: int) -> Value:
    given, texel = _operands(rest), _texel_type(type)
    name, components = ("load", texel.components) if texel is type else ("sparse_load", texel.components + 1)
    size: dict[str, Any] = {
        "bits": texel.bits,
        "components": components,
        "dest_type": f"{_texel_base(texel, given)}{texel.bits}",
    }
    return _result(t, type, image_intrinsic(t, name, *_texel(t, id, at, given), **size))


def _write(t: Translator, id: int, at: int, value: int, *rest: int) -> None:
    given, type = _operands(rest), t.type_of(value)
    image, coordinates, sample, level = _texel(t, id, at, given)
    texel, source_type = padded(t, t.numeric(value)), f"{_texel_base(type, given)}{type.bits}"
    image_intrinsic(t, "store", image, coordinates, sample, texel, level, src_type=source_type)


def _texel_pointer(t: Translator, _: SpirvType, id: int, at: int, sample: int) -> Value:
    image = memory.pointer_at(t, id).with_access(t.non_uniform(t.instruction.result))
    _shape(image)
    return TexelPointer(image, padded(t, t.resized(t.numeric(at), 32, "int")), t.numeric(sample))


def _combine(t: Translator, _: SpirvType, image: int, sampler: int) -> Value:
    return SampledImage(_handle(t, image), _handle(t, sampler, "sampler"))


_BLOCK_MATCH = ("coord", "", "ref_coord", "block_size")
HANDLERS: dict[str, Handler] = {
    **{
        f"OpImage{sparse}Sample{proj}{dref}{level}Lod": partial(_sample, bool(proj), bool(dref))
        for sparse in ("", "Sparse")
        for proj in ("", "Proj")
        for dref in ("", "Dref")
        for level in ("Implicit", "Explicit")
    },
    **dict.fromkeys(("OpImageGather", "OpImageSparseGather"), partial(_gather, False)),
    **dict.fromkeys(("OpImageDrefGather", "OpImageSparseDrefGather"), partial(_gather, True)),
    **dict.fromkeys(("OpImageFetch", "OpImageSparseFetch"), _fetch),
    **dict.fromkeys(("OpImageRead", "OpImageSparseRead"), _read),
    **dict.fromkeys(("OpImageQuerySize", "OpImageQuerySizeLod"), partial(_query, "txs", "size")),
    "OpImageQueryLevels": partial(_query, "query_levels", "levels"),
    "OpImageQuerySamples": partial(_query, "texture_samples", "samples"),
    "OpImageQueryLod": _query_lod,
    "OpImageWrite": _write,
    "OpImageTexelPointer": _texel_pointer,
    "OpSampledImage": _combine,
    "OpImage": lambda t, _, id: _sampled(t, id).image,
    "OpImageSampleWeightedQCOM": partial(_process, "sample_weighted_qcom", ("coord", "")),
    "OpImageBoxFilterQCOM": partial(_process, "box_filter_qcom", ("coord", "box_size")),
    "OpImageBlockMatchSADQCOM": partial(_process, "block_match_sad_qcom", _BLOCK_MATCH),
    "OpImageBlockMatchSSDQCOM": partial(_process, "block_match_ssd_qcom", _BLOCK_MATCH),
}

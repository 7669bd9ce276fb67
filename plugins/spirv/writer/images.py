"""Sampling, fetching, and storage images."""

from __future__ import annotations

from collections.abc import Sequence

from nirkit import (
    Access,
    ImageDim,
    ImageType,
    Instr,
    IntrinsicCall,
    Mode,
    ScalarType,
    Scope,
    Stage,
    Swizzled,
    Tex,
    Undef,
    Use,
)
from nirkit.plugins.spirv.vocabulary import words
from nirkit.plugins.spirv.writer import memory
from nirkit.plugins.spirv.writer.assembly import Op, Operand, Shape, Unwritable, masked
from nirkit.plugins.spirv.writer.emitter import Emitter, Handler
from nirkit.plugins.spirv.writer.float_flags import RELAXED
from nirkit.plugins.spirv.writer.kinds import INTEGER
from nirkit.plugins.spirv.writer.places import Destination
from nirkit.plugins.spirv.writer.pointers import non_uniform_if, place_of, pointer_to
from nirkit.plugins.spirv.writer.types import INT, UINT

ImageOperands = dict[str, Sequence[Operand]]

_SIMPLE_SOURCES = {"bias": "Bias", "lod": "Lod", "ms_index": "Sample", "min_lod": "MinLod"}
_SOURCES = {*_SIMPLE_SOURCES, *words("texture_deref sampler_deref coord projector comparator offset ddx ddy")}
_WITH_LEVELS = (ImageDim.D1, ImageDim.D2, ImageDim.D3, ImageDim.CUBE)
_SUBPASS = (ImageDim.SUBPASS, ImageDim.SUBPASS_MULTISAMPLE)
# Qualcomm's filters: the instruction, the sources after the texture, and the decorations of the two textures.
_MATCH = ("coord", "texture_2_deref", "ref_coord", "block_size"), ("BlockMatchTextureQCOM",) * 2
_FILTERS = {
    "sample_weighted_qcom": ("OpImageSampleWeightedQCOM", ("coord", "texture_2_deref"), ("", "WeightTextureQCOM")),
    "box_filter_qcom": ("OpImageBoxFilterQCOM", ("coord", "box_size"), ("",)),
    "block_match_sad_qcom": ("OpImageBlockMatchSADQCOM", *_MATCH),
    "block_match_ssd_qcom": ("OpImageBlockMatchSSDQCOM", *_MATCH),
}


class _Resource:
    """An image, a sampler or the two combined."""

    def __init__(self, e: Emitter, use: Use | None, non_uniform: bool) -> None:
        if use is None:
            raise Unwritable("its texture or sampler is a number or a handle, which tells no set and binding")
        self._e, self.non_uniform = e, non_uniform
        self.place: Destination = place_of(e, use.value)
        shape = self.place.variable and self.place.variable.type.innermost.image
        if not shape:
            raise Unwritable("its image cannot be traced to a variable")
        self.shape: ImageType = shape
        self.is_combined = self.place.type.name == "OpTypeSampledImage"
        self.image_type = self.place.type.part() if self.is_combined else self.place.type

    def marked(self, op: Op) -> Op:
        op.decorations += non_uniform_if(self.non_uniform)
        return op

    def pointer(self) -> Op:
        return pointer_to(self._e, self.place, non_uniform=self.non_uniform)

    def load(self) -> Op:
        return self._e.pure("OpLoad", self.place.type, self.pointer(), decorations=non_uniform_if(self.non_uniform))

    def image(self) -> Op:
        if not self.is_combined:
            return self.load()
        return self._e.pure("OpImage", self.image_type, self.load(), decorations=non_uniform_if(self.non_uniform))

    def texel(self, components: int = 4) -> Shape:
        return self.image_type.part().shape._replace(components=components)

    @property
    def coordinates(self) -> int:
        assert self.shape.dim
        is_folded = self.shape.kind == "image" and self.shape.dim == ImageDim.CUBE  # the layer is part of the face
        return self.shape.dim.coordinates + (self.shape.arrayed and not is_folded)


def _converted(e: Emitter, op: Op, bits: int) -> Op:
    """Mesa may narrow a texel or a coordinate to 16 bits, which SPIR-V does by an instruction of its own."""
    name = {"float": "OpFConvert", "int": "OpSConvert", "uint": "OpUConvert"}[op.shape.kind]
    return op if op.shape.bits == bits else e.pure(name, op.shape._replace(bits=bits), op)


def _fitted(e: Emitter, op: Op, instr: Instr, components: int = 0) -> Op:
    """The components that NIR has, at its size. An old-style comparison repeats its one."""
    count = components or instr.components
    if count > op.shape.components > 1:
        raise Unwritable(f"it gives {count} components, where SPIR-V has {op.shape.components}")
    return _converted(e, e.pick(op, range(count) if op.shape.components > 1 else [0] * count), instr.bits)


def _texel(
    e: Emitter, instr: Instr, name: str, image: _Resource, texel: Shape, is_sparse: bool, *operands: Operand
) -> Op | None:
    """A sparse result has the residency code as its last component, which makes five."""
    if not is_sparse:
        made = e.emit(f"OpImage{name}", texel, *operands, is_pure=instr.can_eliminate)
        if image.place.is_relaxed and texel.bits == 32:
            made.decorations.append(RELAXED)
        return _fitted(e, made, instr)
    pair = e.types.plain("OpTypeStruct", e.types.numeric(INT), e.types.numeric(texel))
    both = e.emit(f"OpImageSparse{name}", pair, *operands, is_pure=instr.can_eliminate)
    value = _fitted(e, e.pure("OpCompositeExtract", texel, both, 1), instr, instr.components - 1)
    e.split[instr] = value, _converted(e, e.pure("OpCompositeExtract", INT, both, 0), instr.bits)
    return None


def _extension(e: Emitter, texel: Shape, type: object) -> ImageOperands:
    """The operand that makes a texel signed or unsigned, where the image's type says otherwise."""
    base = type.base if isinstance(type, ScalarType) else None
    if base is None or base == texel.kind:
        return {}
    if "float" in (base, texel.kind):
        raise Unwritable(f"it takes the texels of an image of {texel.kind} for {base}")
    return {"SignExtend" if base == "int" else "ZeroExtend": ()}


def _size(e: Emitter, instr: Instr, resource: _Resource, lod: Use | None) -> Op:
    dim = resource.shape.dim
    assert dim
    shape = UINT._replace(kind=e.shape(instr, INTEGER).kind, components=dim.extents + resource.shape.arrayed)
    level = e.value(lod, INTEGER) if lod and not isinstance(lod.value, Undef) else e.types.uint(0)
    if dim in _WITH_LEVELS and (resource.shape.kind != "image" or level.constant != (0,)):
        return _fitted(e, e.pure("OpImageQuerySizeLod", shape, resource.image(), level), instr)
    return _fitted(e, e.pure("OpImageQuerySize", shape, resource.image()), instr)


def _count(e: Emitter, instr: Instr, resource: _Resource) -> Op:
    name = "OpImageQueryLevels" if instr.opcode.endswith("levels") else "OpImageQuerySamples"
    return _fitted(e, e.pure(name, e.shape(instr, INTEGER)._replace(bits=32), resource.image()), instr)


# Textures


def _sampled(e: Emitter, instr: Tex, texture: _Resource, kind: str = "sampler_deref") -> Op:
    if texture.is_combined:
        sampler = _Resource(e, instr.source(kind), False) if instr.source(kind) else texture
        if (sampler.place.base, sampler.place.indices) == (texture.place.base, texture.place.indices):
            texture.non_uniform |= instr.settings.sampler_non_uniform
            return texture.load()
    sampler = _Resource(e, instr.source(kind), instr.settings.sampler_non_uniform)
    if sampler.is_combined:
        raise Unwritable("SPIR-V cannot take the sampler out of a combined image")
    type = e.types.plain("OpTypeSampledImage", texture.image_type)
    made = e.emit("OpSampledImage", type, texture.image(), sampler.load(), is_pure=True)  # in the block of its use
    return (texture if texture.non_uniform else sampler).marked(made)


def _source(e: Emitter, instr: Tex, kind: str) -> Op:
    use = instr.source(kind)
    if use is None:
        raise Unwritable(f"it has no {kind}")
    base = instr.source_type(kind)
    value = e.value(use, base if base == "float" else INTEGER)
    return value if value.shape.bits == 32 else _converted(e, e.cast(value, base), 32)


def _tex_operands(e: Emitter, instr: Tex, texture: _Resource) -> ImageOperands:
    simple = [kind for kind in instr.kinds if kind in _SIMPLE_SOURCES]
    given: ImageOperands = {_SIMPLE_SOURCES[kind]: [_source(e, instr, kind)] for kind in simple}
    if texture.shape.dim not in _WITH_LEVELS:
        given.pop("Lod", None)
    if "ddx" in instr.kinds:
        given["Grad"] = [_source(e, instr, "ddx"), _source(e, instr, "ddy")]
    if "offset" in instr.kinds:
        offset = e.cast(_source(e, instr, "offset"), "int")
        if not offset.is_constant and instr.opcode != "tg4":
            raise Unwritable("only a gather can have an offset that is no constant; `lower-tex{offsets}` removes it")
        given["ConstOffset" if offset.is_constant else "Offset"] = [offset]
    if offsets := instr.settings.gather_offsets:
        pair = INT._replace(components=2)
        parts = [e.types.constant(pair, *offset) for offset in offsets]
        type = e.types.array(e.types.numeric(pair), 4)
        given["ConstOffsets"] = [e.assembly.declare("OpConstantComposite", type, *parts)]
    return given | _extension(e, texture.texel(), instr.result_type)


def tex(e: Emitter, instr: Tex) -> Op | None:
    texture = _Resource(e, instr.source("texture_deref"), instr.settings.texture_non_uniform)
    opcode, is_sparse = instr.opcode, instr.settings.sparse
    if opcode in _FILTERS:
        return _filter(e, instr, texture)
    if stray := [*(kind for kind in instr.kinds if kind not in _SOURCES), *instr.settings.unknown]:
        raise Unwritable(f"SPIR-V has nothing for its {stray[0]}")
    if texture.shape.dim is None or instr.dim != texture.shape.dim:
        raise Unwritable("it takes its texture for one of another shape")
    if opcode == "txs":
        return _size(e, instr, texture, instr.source("lod"))
    if opcode in ("query_levels", "texture_samples"):
        return _count(e, instr, texture)
    if opcode not in ("lod", "txf", "txf_ms", "tg4", "tex", "txb", "txl", "txd"):
        raise Unwritable("SPIR-V for Vulkan has no such operation")
    at = _source(e, instr, "coord")
    if opcode == "lod":
        levels = e.emit("OpImageQueryLod", Shape("float", 32, 2), _sampled(e, instr, texture), at, is_pure=True)
        return _fitted(e, levels, instr)
    given = _tex_operands(e, instr, texture)
    if opcode in ("txf", "txf_ms"):
        operands = texture.image(), at, *masked("ImageOperands", given)
        return _texel(e, instr, "Fetch", texture, texture.texel(), is_sparse, *operands)
    extra = [_source(e, instr, "comparator")] if "comparator" in instr.kinds else []
    name, texel = "Dref" * len(extra), texture.texel(1 if extra and opcode != "tg4" else 4)
    if "projector" in instr.kinds:
        wider = at.shape._replace(components=at.shape.components + 1)
        name, at = f"Proj{name}", e.pure("OpCompositeConstruct", wider, at, _source(e, instr, "projector"))
    if opcode == "tg4":
        name, extra = f"{name}Gather", extra or [e.types.uint(instr.settings.gather_component or 0)]
        if given.keys() & {"Lod", "Bias"}:
            e.assembly.needs |= {"ImageGatherBiasLodAMD"}
    else:
        has_derivatives = e.shader.stage == Stage.FRAGMENT or e.shader.fields.get("derivative_group")
        if not has_derivatives and not given.keys() & {"Lod", "Grad"}:
            given["Lod"] = given.pop("Bias", [e.types.constant(Shape("float", 32), 0)])
        name = f"Sample{name}{'Explicit' if given.keys() & {'Lod', 'Grad'} else 'Implicit'}Lod"
    operands = _sampled(e, instr, texture), at, *extra, *masked("ImageOperands", given)
    return _texel(e, instr, name, texture, texel, is_sparse, *operands)


def _filter(e: Emitter, instr: Tex, texture: _Resource) -> Op:
    name, kinds, decorations = _FILTERS[instr.opcode]
    textures, operands = [texture], [_sampled(e, instr, texture)]
    for kind in kinds:
        if kind == "texture_2_deref":
            textures.append(_Resource(e, instr.source(kind), False))
            operands.append(_sampled(e, instr, textures[1], "sampler_2_deref"))
        else:
            is_integer = name.startswith("OpImageBlockMatch")
            operands.append(e.cast(_source(e, instr, kind), "uint" if is_integer else "float"))
    for resource, decoration in zip(textures, decorations):
        if decoration:
            resource.place.base.decorate(decoration)
    return _fitted(e, e.emit(name, texture.texel(), *operands, is_pure=True), instr)


# Storage images


def _image(e: Emitter, call: IntrinsicCall) -> _Resource:
    return _Resource(e, call.sources[0], Access.NON_UNIFORM in call.access)


def _at(e: Emitter, call: IntrinsicCall, image: _Resource) -> Op:
    return _converted(e, e.first(call.source("coord"), image.coordinates, INTEGER), 32)


def _is_multisampled(image: _Resource) -> bool:
    return image.shape.dim in (ImageDim.MULTISAMPLE, ImageDim.SUBPASS_MULTISAMPLE)


def _access(e: Emitter, call: IntrinsicCall, image: _Resource, coherence: str, type: object) -> list[Operand]:
    given, access = _extension(e, image.texel(), type), call.access | image.place.access
    if _is_multisampled(image):
        given["Sample"] = [e.value(call.source("sample"), INTEGER)]
    if not isinstance((lod := call.source("lod")).value, Undef) and lod.constant != (0,):
        given["Lod"] = [e.value(lod, INTEGER)]
        e.assembly.needs.add("ImageReadWriteLodAMD")
    is_storage = image.shape.dim not in _SUBPASS
    if is_storage and Mode.IMAGE in e.coherent_modes:
        access |= {Access.COHERENT}
    if not e.assembly.has_vulkan_memory_model:
        for decoration, qualifier in (("Coherent", Access.COHERENT), ("Volatile", Access.VOLATILE)):
            if qualifier in access - image.place.access:
                image.place.base.decorate(decoration)
    elif access & {Access.COHERENT, Access.VOLATILE}:
        given |= {coherence: [e.types.scope(Scope.DEVICE)], "NonPrivateTexel": ()}
        if Access.VOLATILE in access:
            given["VolatileTexel"] = ()
    elif is_storage:
        given["NonPrivateTexel"] = ()
    if Access.NON_TEMPORAL in access:
        given["Nontemporal"] = ()
    return masked("ImageOperands", given)


def _needs_format(e: Emitter, image: _Resource, capability: str) -> None:
    assert image.place.variable
    if image.place.variable.image_format in ("", "none") and image.shape.dim not in _SUBPASS:
        e.assembly.needs.add(capability)


def _texel_pointer(e: Emitter, call: IntrinsicCall, image: _Resource) -> Op:
    sample = e.value(call.source("sample"), INTEGER) if _is_multisampled(image) else e.types.uint(0)
    if image.place.base.name == "OpUntypedAccessChainKHR":  # into a heap
        operands = image.image_type, image.pointer(), _at(e, call, image), sample
        return e.emit("OpUntypedImageTexelPointerEXT", e.types.untyped_pointer("Image"), *operands)
    type = e.types.pointer("Image", image.image_type.part())
    return image.marked(e.emit("OpImageTexelPointer", type, image.pointer(), _at(e, call, image), sample))


def _read(e: Emitter, call: IntrinsicCall) -> Op | None:
    image = _image(e, call)
    if Access.ATOMIC in call.access:
        place = memory.atomically(e, _texel_pointer(e, call, image), image.image_type.part(), call, "Image")
        return _fitted(e, e.emit("OpAtomicLoad", image.texel(1), *place), call)
    _needs_format(e, image, "StorageImageReadWithoutFormat")
    operands = image.image(), _at(e, call, image), *_access(e, call, image, "MakeTexelVisible", call.index("dest_type"))
    return _texel(e, call, "Read", image, image.texel(), "sparse" in call.opcode, *operands)


def _write(e: Emitter, call: IntrinsicCall) -> None:
    image, value = _image(e, call), call.source("value").value
    kind, bits, _ = image.texel()
    if Access.ATOMIC in call.access:
        place = memory.atomically(e, _texel_pointer(e, call, image), image.image_type.part(), call, "Image")
        e.emit("OpAtomicStore", None, *place, e.value(Swizzled(value, (0,)), kind))
        return
    _needs_format(e, image, "StorageImageWriteWithoutFormat")
    texel = _converted(e, e.value(value, kind), bits)
    operands = _access(e, call, image, "MakeTexelAvailable", call.index("src_type"))
    e.emit("OpImageWrite", None, image.image(), _at(e, call, image), texel, *operands)


def _atomic(e: Emitter, call: IntrinsicCall) -> Op:
    image = _image(e, call)
    return memory.update(e, _texel_pointer(e, call, image), image.image_type.part(), call, "Image")


HANDLERS: dict[str, Handler] = {
    "image_deref_load": _read,
    "image_deref_sparse_load": _read,
    "image_deref_store": _write,
    "image_deref_atomic": _atomic,
    "image_deref_atomic_swap": _atomic,
    "image_deref_size": lambda e, call: _size(e, call, _image(e, call), call.source("lod")),
    "image_deref_levels": lambda e, call: _count(e, call, _image(e, call)),
    "image_deref_samples": lambda e, call: _count(e, call, _image(e, call)),
}

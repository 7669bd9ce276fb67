"""Texture operations, and the kinds of source that they take."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from nirkit.core.ops.alu import BaseType
from nirkit.core.registry import Registry, ShownByName


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class TexOp(ShownByName):
    """A texture operation. It only reads, and what it reads does not change while a shader runs."""

    name: str
    doc: str
    allows: tuple[str, ...] = ()  # those that it may have, of the kinds that are `restricted`
    components: int | Literal["texel", "size"] = "texel"  # of the result; 0 if the driver decides
    result: BaseType | None = None  # None if that is the texture's own type
    sampler: bool = True  # it uses a sampler
    derivatives: bool = False  # it takes the level of detail from neighbouring invocations
    integer_coordinates: bool = False
    integer_lod: bool = False
    gathers: bool = False  # it gives one component of four texels, so four results even when it compares
    multisampled: bool | None = None  # whether the texture must be so, or must not
    known: bool = True  # False for a stand-in, which counts as having side effects


def unknown_tex_op(name: str) -> TexOp:
    doc = "A texture operation that no loaded plugin declares."
    return TexOp(name, doc, components=0, derivatives=True, known=False)


class TexSource(NamedTuple):
    """A kind of source."""

    name: str
    doc: str
    type: BaseType = "int"
    # A count, 0 for any, or as many as the texture has coordinates: with its layer, or for "axes" without.
    components: int | Literal["coordinates", "axes"] = 1
    resource: Literal["texture", "sampler"] | None = None  # what it picks, if it picks a resource
    deref: bool = False
    restricted: bool = False  # only the operations that name it take it


def _handles(resource: Literal["texture", "sampler"]) -> tuple[TexSource, ...]:
    forms = (
        ("deref", f"The {resource}'s variable.", 0),
        ("2_deref", f"The variable of a second {resource}.", 0),
        ("deref_intrinsic", f"The {resource}, from @deref_texture_src.", 0),
        ("offset", f"Added to the {resource}'s number.", 1),
        ("handle", f"A bindless {resource}.", 0),
        ("2_handle", f"A second bindless {resource}.", 0),
        ("heap_offset", f"Where the {resource}'s descriptor is in its heap.", 0),
    )
    return tuple(
        TexSource(f"{resource}_{form}", doc, "int", components, resource, deref=form.endswith("deref"))
        for form, doc, components in forms
    )


TEX_SOURCES: Registry[TexSource] = Registry(
    "kind of texture source",
    (
        TexSource("coord", "Where to read, ending in the layer of an array.", "float", "coordinates"),
        TexSource("projector", "Divides the coordinates, but not the layer, and the comparator.", "float"),
        TexSource("comparator", "The depth that a shadow texture's texels are compared with.", "float"),
        TexSource("offset", "Whole texels added to the coordinates.", "int", "axes"),
        TexSource("bias", "Added to the level of detail.", "float", restricted=True),
        TexSource("lod", "The level of detail.", "float", restricted=True),
        TexSource("min_lod", "The lowest level of detail to use.", "float"),
        TexSource("ms_index", "The number of the sample."),
        TexSource("ddx", "How the coordinates change along screen x.", "float", "axes", restricted=True),
        TexSource("ddy", "How the coordinates change along screen y.", "float", "axes", restricted=True),
        TexSource("plane", "The plane of a multi-planar image."),
        *_handles("texture"),
        *_handles("sampler"),
        TexSource("ref_sampler_handle", "A second bindless sampler.", "int", 0, "sampler"),
        TexSource("ref_coord", "Where to read in the second texture.", "int", 0),
        TexSource("block_size", "The size of the blocks that are compared.", "int", 0, restricted=True),
        TexSource("box_size", "The size of the box that is filtered.", "float", 0, restricted=True),
        TexSource("backend1", "Whatever the driver packs here.", "float", 0),
        TexSource("backend2", "Whatever the driver packs here.", "float", 0),
        TexSource("max_lod_kk", "The highest level of detail to use.", "float"),
        TexSource("lod_bias_min_agx", "A bias and a lowest level, packed for Apple GPUs.", "int", 0),
        TexSource("ms_mcs_intel", "Intel's multisample control value.", "int", 0),
        TexSource("ms_mcs", "Intel's multisample control value, under its older name.", "int", 0),
    ),
)

_LEVELS = ("lod", "bias")


def _fetch(
    name: str, doc: str, *allows: str, components: int | Literal["texel"] = "texel", multisampled: bool | None = None
) -> TexOp:
    return TexOp(
        name,
        doc,
        ("lod", *allows),
        components,
        multisampled=multisampled,
        sampler=False,
        integer_coordinates=True,
        integer_lod=True,
    )


def _query(name: str, doc: str, components: int, result: BaseType | None = None, *, sampler: bool = False) -> TexOp:
    return TexOp(name, doc, ("lod",), components, result, sampler)


TEX_OPS = (
    TexOp("tex", "Samples at the level of detail that the neighbours imply.", derivatives=True),
    TexOp("txb", "As tex, with a bias on the level of detail.", ("bias",), derivatives=True),
    TexOp("txl", "Samples at a given level of detail.", ("lod",)),
    TexOp("txd", "Samples with given gradients.", ("ddx", "ddy")),
    TexOp("tg4", "Gathers one component of the four texels that filtering would blend.", _LEVELS, gathers=True),
    TexOp("lod", "The level that tex would use: clamped, then not.", ("bias",), 2, "float", derivatives=True),
    _fetch("txf", "Reads one texel, unfiltered.", multisampled=False),
    _fetch("txf_ms", "Reads one sample of a texel.", multisampled=True),
    TexOp("txs", "The size of a level.", ("lod",), "size", "int", sampler=False, integer_lod=True),
    _query("query_levels", "The number of mipmap levels.", 1, "int"),
    _query("texture_samples", "The number of samples per texel.", 1, "int"),
    TexOp("samples_identical", "Whether a texel's samples are equal.", ("lod",), 1, "bool", False, False, True),
    _query("lod_bias", "The sampler's bias on the level of detail.", 1, "float", sampler=True),
    # Those of one driver
    TexOp("tex (pre-dispatchable)", "A tex that Adreno can start before the shader does.", derivatives=True),
    _fetch("txf_ms_fb", "Reads one sample of the framebuffer."),
    _fetch("txf_ms_mcs_intel", "Reads Intel's multisample control value.", components=0),
    _fetch("txf_ms_mcs", "Reads Intel's multisample control value, under its older name.", components=0),
    _fetch("fragment_fetch_amd", "Reads one stored colour of a compressed texel."),
    _fetch("fragment_mask_fetch_amd", "Reads which stored colour each sample has.", components=1),
    _fetch("sparse_residency_txf_intel", "Whether a txf would find its texel in memory.", components=0),
    _fetch("block_match_sad_qcom", "Sums the absolute differences of two blocks of texels.", "block_size"),
    _fetch("block_match_ssd_qcom", "Sums the squared differences of two blocks of texels.", "block_size"),
    TexOp("sample_weighted_qcom", "Samples with weights from a second texture.", ("lod",)),
    TexOp("box_filter_qcom", "Averages the texels in a box.", ("lod", "box_size")),
    TexOp("resinfo_intel", "A level's size and the count of levels.", ("lod",), 0, "int", False, integer_lod=True),
    TexOp(
        "sparse_residency_intel",
        "Whether sampling would find its texels.",
        (*_LEVELS, "ddx", "ddy"),
        0,
        derivatives=True,
    ),
    TexOp("gradient_pan", "Mali's encoding of gradients.", (*_LEVELS, "ddx", "ddy"), 0, derivatives=True),
    _query("descriptor_amd", "The texture's hardware descriptor.", 0),
    _query("sampler_descriptor_amd", "The sampler's hardware descriptor.", 0, sampler=True),
    _query("lod_bias_agx", "The sampler's bias on the level of detail, under its older name.", 0, sampler=True),
    _query("image_min_lod_agx", "The view's lowest level of detail.", 0),
    _query("has_custom_border_color_agx", "Whether the sampler has a border colour of its own.", 0, sampler=True),
    _query("custom_border_color_agx", "The sampler's own border colour.", 0, sampler=True),
    _query("hdr_dim_nv", "The size as NVIDIA's texture header has it.", 0),
    _query("tex_type_nv", "The type as NVIDIA's texture header has it.", 0),
    _query("sample_pos_nv", "The position of a sample.", 0),
)

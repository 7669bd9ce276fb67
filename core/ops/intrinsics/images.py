"""Storage images, in each of the four ways to name one, and questions about textures."""

from nirkit.core.ops import indices as ix
from nirkit.core.ops.intrinsic import ANY, VARIABLE, Index, Intrinsic, Result, Source
from nirkit.core.ops.intrinsics.shapes import (
    DEREF,
    SCALAR,
    VALUE,
    VECTOR,
    WORD,
    atomics,
    load,
    memory,
    pure,
    query,
    store,
)

_IMAGE = memory("image")


def _image_operations(stem: str, image: Source, what: str, *extra: Index) -> tuple[Intrinsic, ...]:
    shape = (ix.IMAGE_DIM, ix.IMAGE_ARRAY, ix.FORMAT, ix.ACCESS, *extra)
    pixel = (image, Source("coord", 4, "int", "coord"))
    texel = (*pixel, "sample")
    at_level, typed = (*texel, "lod"), (*shape, ix.DEST_TYPE)
    return (
        load(f"{stem}_load", at_level, f"Reads a texel of {what}.", typed, _IMAGE, "texel", diverges="marked resource"),
        load(
            f"{stem}_sparse_load",
            at_level,
            f"Reads a texel of {what}, then a residency code.",
            typed,
            _IMAGE,
            "texel",
            diverges="marked resource",
        ),
        store(
            f"{stem}_store",
            (*texel, VALUE, "lod"),
            f"Writes a texel of {what}.",
            (*shape, ix.SRC_TYPE),
            _IMAGE,
            "texel",
        ),
        *atomics(stem, texel, f"a texel of {what}", (*shape, ix.ATOMIC_OP), _IMAGE, "texel"),
        query(
            f"{stem}_samples_identical",
            pixel,
            SCALAR,
            f"Whether a pixel of {what} has equal samples.",
            shape,
            _IMAGE,
            diverges="marked resource",
        ),
        pure(
            f"{stem}_texel_address",
            texel,
            SCALAR,
            f"The address of a texel of {what}.",
            shape,
            diverges="marked resource",
        ),
        pure(f"{stem}_size", (image, "lod"), VECTOR, f"The dimensions of {what}.", shape, diverges="sources"),
        pure(f"{stem}_levels", (image,), SCALAR, f"The number of mipmap levels of {what}.", shape, diverges="sources"),
        pure(
            f"{stem}_samples",
            (image,),
            SCALAR,
            f"The number of samples per pixel of {what}.",
            shape,
            diverges="sources",
        ),
        pure(f"{stem}_format", (image,), SCALAR, f"The OpenCL channel type of {what}.", shape),
        pure(f"{stem}_order", (image,), SCALAR, f"The OpenCL channel order of {what}.", shape),
    )


IMAGES = (
    *_image_operations("image_deref", DEREF, "an image variable"),
    *_image_operations("image", Source("image", role="resource"), "a numbered image", ix.RANGE_BASE),
    *_image_operations("bindless_image", Source("handle", ANY, role="resource"), "a bindless image"),
    *_image_operations("image_heap", Source("heap_offset", role="resource"), "an image in a descriptor heap"),
    pure(
        "is_sparse_texels_resident",
        ["code"],
        Result(1, (1, 32), type="bool"),
        "Whether a residency code says that all was in memory.",
        diverges="sources",
    ),
    pure(
        "is_sparse_resident_zink",
        [Source("fetched", VARIABLE)],
        Result(1, (1,), type="bool"),
        "Zink's test of whether a sparse fetch found its texels.",
        diverges="sources",
    ),
    pure("sparse_residency_code_and", ["first", "second"], WORD, "Merges two residency codes.", diverges="sources"),
    pure("load_texture_scale", ["sampler"], Result(2), "The factors that normalize a rectangle texture's coordinates."),
    pure(
        "load_sampler_lod_parameters",
        ["sampler"],
        VECTOR,
        "A sampler's lowest and highest level of detail, and its bias.",
    ),
)

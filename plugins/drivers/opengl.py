"""OpenGL's state tracker, and the translation to TGSI that softpipe and some older drivers end with."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from nirkit import Convention, Driver, KernelBuilder, Op, Shader, Tex, meaning

Vector = tuple[Op, ...]

_FLIP = "gl_FbWposYTransform"
_OPCODES = ("tex", "txb", "txl", "txd", "txf", "txf_ms", "tg4", "lod")
# Each of a packed lookup's sources starts at this channel, or after the one before it.
_PACKED = {"coord": 0, "comparator": 2, "bias": 3, "lod": 3, "projector": 3, "ms_index": 3}


@meaning("load_deref")
def _load_without_flip(k: KernelBuilder, pointer: Any) -> Any:
    """The uniform holds a scale and an offset for Y, twice."""
    if pointer.variable and pointer.variable.name.startswith(_FLIP):
        return [k.const(number) for number in (1.0, 0.0, 1.0, 0.0)]
    return k.as_usual("load_deref", pointer)


def _adds_flip(before: Shader, after: Shader, titles: tuple[str, ...]) -> bool:
    old, new = (any(variable.name.startswith(_FLIP) for variable in each.variables) for each in (before, after))
    return new and not old


@meaning("texture")
def _look_up_packed(k: KernelBuilder, sources: Mapping[str, Any]) -> Any:
    """What the channels stand for is no longer shown, so all count as coordinates, with one more for the opcode."""
    if "backend1" not in sources or k.instr.opcode not in _OPCODES:
        return k.as_usual("texture", sources)
    rest = {kind: source for kind, source in sources.items() if not kind.startswith("backend")}
    channels = (*sources["backend1"], *sources.get("backend2", ()), k.const(float(_OPCODES.index(k.instr.opcode))))
    return k.as_usual("texture", rest | {"coord": channels})


@meaning("texture")
def _pack_sources(k: KernelBuilder, sources: Mapping[str, Any]) -> Any:
    if "coord" not in sources:
        return k.as_usual("texture", sources)
    channels: list[Op] = []
    for kind in (kind for kind in _PACKED if kind in sources):
        channels += [sources["coord"][0]] * (_PACKED[kind] - len(channels))
        channels += sources[kind]
    rest = {kind: source for kind, source in sources.items() if kind not in _PACKED}
    return k.as_usual("texture", rest | {"backend1": tuple(channels)})


def _has_packed_lookup(shader: Shader) -> bool:
    return any(tex.source("backend1") for f in shader.defined_functions() for tex in f.instructions_of(Tex))


def _packs_sources(before: Shader, after: Shader, titles: tuple[str, ...]) -> bool:
    return _has_packed_lookup(after) and not _has_packed_lookup(before)


DRIVER = Driver(
    "OpenGL",
    r"\bgl_nir_|\bst_nir_|\bglsl_to_nir\b",
    meanings=(_look_up_packed,),
    conventions=(
        Convention("the framebuffer is not upside down", _adds_flip, after=(_load_without_flip,)),
        Convention("a lookup's sources are packed as for TGSI", _packs_sources, before=(_pack_sources,)),
    ),
)

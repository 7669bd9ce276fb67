"""What a module says beyond its code that NIR has no field for. It travels in the header, as the `spirv_` fields."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from nirkit import FieldValue, Hex, Shader
from nirkit.plugins.spirv.vocabulary import FLOAT_SIZES

_LISTS = ("capabilities", "extensions", "memory_model", "source", "uses", "unkept")


class Envelope(NamedTuple):
    """A shader that did not come from a module has an empty one."""

    version: str = ""
    capabilities: tuple[str, ...] = ()
    extensions: tuple[str, ...] = ()
    memory_model: tuple[str, ...] = ()  # the two operands of OpMemoryModel
    source: tuple[str, ...] = ()  # the language and its version
    uses: tuple[str, ...] = ()  # of DepthReplacing, LocalSizeId and OpKill, which NIR cannot tell from their like
    unkept: tuple[str, ...] = ()  # what was read past, and so cannot be written
    fast_math: Mapping[int, int] = {}  # the mask of FPFastMathDefault, by the size of float
    reflection: tuple[str, ...] = ()  # non-semantic instructions, as `reflection.py` spells them

    def fields(self) -> dict[str, FieldValue]:
        fields: dict[str, FieldValue] = {"spirv_version": self.version}
        fields |= {f"spirv_{name}": " ".join(getattr(self, name)) for name in _LISTS if getattr(self, name)}
        fields |= {f"spirv_fast_math_fp{bits}": Hex(mask, 8) for bits, mask in self.fast_math.items()}
        return fields | {f"spirv_reflection[{at}]": line for at, line in enumerate(self.reflection)}


def envelope_of(shader: Shader) -> Envelope:
    fields = shader.fields
    lists = [tuple(str(fields.get(f"spirv_{name}", "")).split()) for name in _LISTS]
    masks = {bits: fields.get(f"spirv_fast_math_fp{bits}") for bits in FLOAT_SIZES}
    return Envelope(str(fields.get("spirv_version", "")))._replace(
        fast_math={bits: mask for bits, mask in masks.items() if isinstance(mask, int)},
        reflection=tuple(str(value) for key, value in fields.items() if key.startswith("spirv_reflection[")),
        **dict(zip(_LISTS, lists)),  # type: ignore[arg-type]
    )

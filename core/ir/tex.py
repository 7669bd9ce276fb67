"""The instruction that runs a texture operation."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

from nirkit.core.ir.instr import IDENTITY, Instr, Operand, Use, swizzled
from nirkit.core.ir.instructions import Deref
from nirkit.core.ir.types import ImageType
from nirkit.core.ops.alu import BaseType
from nirkit.core.ops.operations import portable_operations
from nirkit.core.ops.texture import TEX_SOURCES, TexOp, unknown_tex_op
from nirkit.core.values.sampling import TexSettings
from nirkit.core.values.words import ImageDim, ScalarType


class Tex(Instr):
    """A texture operation. `kinds` names each source (`coord`, `lod`, ...), and `settings` holds its constants."""

    __slots__ = ("_result_type", "kinds", "op", "settings")

    def __init__(
        self,
        opcode: str | TexOp,
        bits: int,
        components: int,
        result_type: str,
        sources: Sequence[tuple[str, Instr]],
        attributes: Iterable[str] | TexSettings = (),
    ) -> None:
        if isinstance(opcode, str):
            opcode = portable_operations().textures.get(opcode) or unknown_tex_op(opcode)
        Instr.__init__(self, opcode.name, bits, components)
        self.op = opcode
        self.result_type = result_type
        self.kinds = tuple(kind for kind, _ in sources)
        self.sources = [Use(self, value) for _, value in sources]
        self.settings = attributes if isinstance(attributes, TexSettings) else TexSettings.read(attributes)

    @property
    def result_type(self) -> ScalarType:
        return self._result_type

    @result_type.setter
    def result_type(self, type: str) -> None:
        self._result_type = ScalarType(type)

    # Sources

    def source(self, kind: str) -> Use | None:
        """The source of this kind, if there is one."""
        return self.sources[self.kinds.index(kind)] if kind in self.kinds else None

    def set_source(self, kind: str, operand: Operand) -> None:
        """Add a source of this kind, or change it."""
        if kind not in self.kinds:
            self.sources.append(Use(self, swizzled(operand).value))
            self.kinds += (TEX_SOURCES[kind].name,)
        value, channels = swizzled(operand)
        self.sources[self.kinds.index(kind)].set(value, None if channels == IDENTITY[value.components] else channels)

    def remove_source(self, kind: str) -> Instr | None:
        """Returns the value that it had, if there was such a source."""
        if (use := self.source(kind)) is None:
            return None
        position = self.kinds.index(kind)
        self.kinds = self.kinds[:position] + self.kinds[position + 1 :]
        self.sources.pop(position).drop()
        self.function.revision += 1
        return use.value

    def source_type(self, kind: str) -> BaseType:
        """How a source of this kind is read."""
        if (kind == "coord" and self.op.integer_coordinates) or (kind == "lod" and self.op.integer_lod):
            return "int"
        declared = TEX_SOURCES.get(kind)
        return declared.type if declared else "int"

    def resource_sources(self) -> list[Use]:
        """The sources that pick the texture and the sampler."""
        declared = map(TEX_SOURCES.get, self.kinds)
        return [use for kind, use in zip(declared, self.sources) if kind and kind.resource]

    # The texture

    @property
    def image(self) -> ImageType | None:
        """The texture's type, if a deref names the texture."""
        use = self.source("texture_deref")
        return use.value.type.image if use and isinstance(use.value, Deref) else None

    @property
    def dim(self) -> ImageDim | None:
        """None if neither the instruction nor a deref tells."""
        return self.settings.dim or (self.image.dim if self.image else None)

    @property
    def is_array(self) -> bool | None:
        """Mesa does not print this. It follows from the texture's type or from widths; None if nothing tells."""
        dim, coordinate = self.dim, self.source("coord")
        if dim and coordinate:
            # A lowered cube has a face for its third coordinate, and is an array of them.
            gradient = self.source("ddx")
            if dim is ImageDim.CUBE and gradient and gradient.value.components == 2:
                return True
            if coordinate.value.components in (dim.coordinates, dim.coordinates + 1):
                return coordinate.value.components > dim.coordinates
        if dim and self.op.components == "size" and self.components in (dim.extents, dim.extents + 1):
            return self.components > dim.extents
        return self.image.arrayed if self.image else None

    # What it does

    @property
    def can_eliminate(self) -> bool:
        return self.op.known

    @property
    def can_reorder(self) -> bool:
        return self.op.known

    @property
    def uses_derivatives(self) -> bool:
        """Whether it looks at neighbouring invocations, and so must not move into control flow."""
        return self.op.derivatives or self.settings.implicit_lod

    @property
    def is_convergent(self) -> bool:
        return self.uses_derivatives

    def value_key(self) -> Hashable:
        sources = tuple([use.value for use in self.sources])
        return (self.opcode, self.bits, self.components, self.result_type, self.kinds, sources, self.settings)

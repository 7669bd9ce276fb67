"""The set of operations that a shader may use."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache

from nirkit.core.ops.alu import AluOp
from nirkit.core.ops.intrinsic import Intrinsic
from nirkit.core.ops.texture import TEX_OPS, TexOp
from nirkit.core.registry import Registry


class Operations:
    """Opcodes, intrinsics and texture operations by name. Each kind has separate names, as `ddx` and `@ddx` could."""

    def __init__(
        self, declarations: Iterable[AluOp | Intrinsic | TexOp], complete: Callable[[], Operations] | None = None
    ) -> None:
        """`complete` gives a larger set, which is asked for only if this one lacks a name or is listed."""
        declared = tuple(declarations)
        opcodes = (op for op in declared if isinstance(op, AluOp))
        intrinsics = (op for op in declared if isinstance(op, Intrinsic))
        self.alu: Registry[AluOp] = Registry("opcode", opcodes, (lambda: complete().alu) if complete else None)
        self.intrinsics: Registry[Intrinsic] = Registry(
            "intrinsic", intrinsics, (lambda: complete().intrinsics) if complete else None
        )
        textures = {op.name: op for op in (*declared, *TEX_OPS) if isinstance(op, TexOp)}  # every set has Mesa's own
        self.textures: Registry[TexOp] = Registry("texture operation", textures.values())


@cache
def portable_operations() -> Operations:
    """The operations that belong to no vendor."""
    from nirkit.core.ops.intrinsics import INTRINSICS
    from nirkit.core.ops.opcodes import OPCODES

    return Operations((*OPCODES, *INTRINSICS))

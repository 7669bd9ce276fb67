"""The set of operations that a shader may use."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterable
from functools import cache, partial
from types import ModuleType
from typing import Any

from nirkit.core.ops import intrinsics, opcodes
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
        alu_ops = (op for op in declared if isinstance(op, AluOp))
        intrinsic_ops = (op for op in declared if isinstance(op, Intrinsic))
        self.alu: Registry[AluOp] = Registry("opcode", alu_ops, (lambda: complete().alu) if complete else None)
        self.intrinsics: Registry[Intrinsic] = Registry(
            "intrinsic", intrinsic_ops, (lambda: complete().intrinsics) if complete else None
        )
        textures = {op.name: op for op in (*declared, *TEX_OPS) if isinstance(op, TexOp)}  # every set has Mesa's own
        self.textures: Registry[TexOp] = Registry("texture operation", textures.values())
        self.meanings: Callable[[], Iterable[Any]] = tuple  # what plugins say that operations do, and of drivers


def _table(package: ModuleType, group: str) -> Iterable[Any]:
    table: Iterable[Any] = getattr(importlib.import_module(f"{package.__name__}.{group}"), group.upper())
    return table


def portable_and(complete: Callable[[], Operations] | None) -> Operations:
    """The portable operations, each group of which loads when it is first needed, and then those of `complete`."""
    operations = Operations((), complete)
    operations.alu._groups = [partial(_table, opcodes, group) for group in opcodes.GROUPS]
    operations.intrinsics._groups = [partial(_table, intrinsics, group) for group in intrinsics.GROUPS]
    return operations


@cache
def portable_operations() -> Operations:
    """The operations that belong to no vendor."""
    return portable_and(None)

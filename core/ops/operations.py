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

    def __init__(self, declarations: Iterable[AluOp | Intrinsic | TexOp]) -> None:
        declared = tuple(declarations)
        self.alu: Registry[AluOp] = Registry("opcode", [op for op in declared if isinstance(op, AluOp)])
        self.intrinsics: Registry[Intrinsic] = Registry(
            "intrinsic", [op for op in declared if isinstance(op, Intrinsic)]
        )
        textures = {op.name: op for op in (*declared, *TEX_OPS) if isinstance(op, TexOp)}  # every set has Mesa's own
        self.textures: Registry[TexOp] = Registry("texture operation", textures.values())
        self.meanings: Callable[[], Iterable[Any]] = tuple  # what plugins say that operations do, and of drivers


def _table(package: ModuleType, group: str) -> Iterable[Any]:
    table: Iterable[Any] = getattr(importlib.import_module(f"{package.__name__}.{group}"), group.upper())
    return table


def portable_and(complete: Callable[[], Operations] | None) -> Operations:
    """The portable operations, and then those of `complete`.

    Each group loads when a shader first needs it, since all of them would add a tenth to a short run.
    """
    alu_groups: list[Callable[[], Iterable[AluOp]]] = [partial(_table, opcodes, name) for name in opcodes.GROUPS]
    groups: list[Callable[[], Iterable[Intrinsic]]] = [partial(_table, intrinsics, name) for name in intrinsics.GROUPS]
    if complete:
        alu_groups.append(lambda: complete().alu)
        groups.append(lambda: complete().intrinsics)
    operations = Operations(())
    operations.alu = Registry("opcode", (), alu_groups)
    operations.intrinsics = Registry("intrinsic", (), groups)
    return operations


@cache
def portable_operations() -> Operations:
    """The operations that belong to no vendor."""
    return portable_and(None)

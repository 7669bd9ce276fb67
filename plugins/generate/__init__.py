"""What `nir-gen` writes from the operation tables: builder methods, C tables and the reference."""

from __future__ import annotations

import keyword
import re
import string
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from nirkit import TEX_SOURCES, AluOp, Builder, Catalog, Index, Intrinsic, render_template

_HERE = Path(__file__).parent
_BUNDLED_OWNERS = ("core", "vendor")


class Table(NamedTuple):
    """Some of a catalog's operations, sorted by name."""

    opcodes: list[AluOp]
    intrinsics: list[Intrinsic]

    @property
    def indices(self) -> list[Index]:
        by_name = {index.name: index for op in self.intrinsics for index in op.indices}
        return [by_name[name] for name in sorted(by_name)]


def owner_of(op: AluOp | Intrinsic, catalog: Catalog) -> str | None:
    return catalog.owners.get(("opcode" if isinstance(op, AluOp) else "intrinsic", op.name))


def is_bundled(op: AluOp | Intrinsic, catalog: Catalog) -> bool:
    return owner_of(op, catalog) in _BUNDLED_OWNERS


def table_of(catalog: Catalog, wanted: Callable[[AluOp | Intrinsic], bool] = lambda op: True) -> Table:
    return Table(
        sorted(filter(wanted, catalog.operations.alu), key=lambda op: op.name),
        sorted(filter(wanted, catalog.operations.intrinsics), key=lambda op: op.name),
    )


def method_name(op: AluOp | Intrinsic, catalog: Catalog) -> str:
    """The operation's name, with `_` added where Python, the builder or an opcode has a claim on it."""
    (untyped,) = Builder.__bases__
    taken = keyword.iskeyword(op.name) or hasattr(untyped, op.name) or op.name in ("cursor", "function", "line")
    is_also_opcode = isinstance(op, Intrinsic) and op.name in catalog.operations.alu
    return f"{op.name}_" if taken or is_also_opcode else op.name


def source_parameters(op: AluOp | Intrinsic) -> list[str]:
    """Python names for the operands, which differ from each other and from the keyword parameters."""
    if isinstance(op, AluOp):
        return list(string.ascii_lowercase[: len(op.inputs)])
    taken = {"self", "bits", "components", *keyword.kwlist, *(index.name for index in op.indices)}
    names = []
    for position, source in enumerate(op.sources):
        name = re.sub(r"\W|^(?=\d)", "_", source.name) or "source"
        names.append(f"{name}{position}" if name in taken else name)
        taken.add(names[-1])
    return names


def _width(components: int) -> str:
    return {0: "[n]", -1: "[any]", 1: ""}.get(components, f"[{components}]")


def _flags(op: AluOp | Intrinsic, names: Iterable[str]) -> list[str]:
    return [name for name in names if getattr(op, name)]


def builder(catalog: Catalog) -> str:
    """A Python module with a typed builder method for each operation.

    If plugins add operations, it has only theirs, in a subclass of `nirkit.Builder`.
    """
    added = table_of(catalog, lambda op: not is_bundled(op, catalog))
    extends = bool(added.opcodes or added.intrinsics)
    return render_template(
        _HERE / "builder.py.mako",
        table=added if extends else table_of(catalog),
        extends=extends,
        method_name=lambda op: method_name(op, catalog),
        source_parameters=source_parameters,
    )


def c_tables(catalog: Catalog) -> str:
    """A C header with the enums, the info arrays and an accessor for each index."""
    return render_template(_HERE / "tables.h.mako", table=table_of(catalog, lambda op: not op.retired))


def reference(catalog: Catalog) -> str:
    """The reference of every operation, in Markdown."""
    owners = dict.fromkeys(
        owner_of(op, catalog) or "" for op in (*catalog.operations.alu, *catalog.operations.intrinsics)
    )
    owned = {owner: table_of(catalog, lambda op: owner_of(op, catalog) == owner) for owner in sorted(owners, key=_rank)}  # noqa: B023
    return render_template(
        _HERE / "reference.md.mako",
        textures=list(catalog.operations.textures),
        texture_sources=list(TEX_SOURCES),
        owned=owned,
        indices=table_of(catalog).indices,
        width=_width,
        flags=_flags,
    )


def _rank(owner: str) -> tuple[bool, str]:
    return owner not in _BUNDLED_OWNERS, owner


GENERATORS: dict[str, Callable[[Catalog], str]] = {"builder": builder, "c-tables": c_tables, "reference": reference}

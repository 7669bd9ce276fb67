"""SPIR-V, read and written. The reader and the writer would each add a third to a short run, so they load when used."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from importlib import import_module
from typing import Any

from nirkit import Backend, Deferred, Draft, Operations, Pass, Reader, SourceText, hookimpl

_MAGIC = b"\x07\x23\x02\x03"


def _entry_points(source: SourceText) -> Iterable[SourceText]:
    from nirkit.plugins.spirv.reader.shader import entry_points

    return entry_points(source)


def _read(source: SourceText, operations: Operations) -> Draft:
    from nirkit.plugins.spirv.reader.shader import read_entry_point

    return read_entry_point(source, operations)


def _place(source: SourceText, offset: int) -> str:
    from nirkit.plugins.spirv.reader.shader import place_in

    return place_in(source, offset)


def _member(module: str, name: str) -> Any:
    return getattr(import_module(f"{__name__}.{module}"), name)


@hookimpl
def nirkit_readers() -> list[Reader]:
    return [Reader("spirv", ".spv", (_MAGIC, _MAGIC[::-1]), _read, _entry_points, _place)]


@hookimpl
def nirkit_backends() -> list[Deferred[Backend]]:
    return [Deferred("spirv", Backend, partial(_member, "writer.backend", "emit_spirv"))]


@hookimpl
def nirkit_passes() -> list[Deferred[Pass]]:
    names = ("memory", "opcodes")
    return [Deferred(f"spirv-{name}", Pass, partial(_member, f"lowering.{name}", f"spirv_{name}")) for name in names]

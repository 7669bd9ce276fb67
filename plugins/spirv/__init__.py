"""SPIR-V, read and written. The work is in `reader` and `writer`, which only a run that needs them imports."""

from __future__ import annotations

from collections.abc import Iterable

from nirkit import Draft, Operations, Reader, SourceText, hookimpl

_MAGIC = b"\x07\x23\x02\x03"


def _entry_points(source: SourceText) -> Iterable[SourceText]:
    from nirkit.plugins.spirv.reader.shader import entry_points

    return entry_points(source)


def _read(source: SourceText, operations: Operations) -> Draft:
    from nirkit.plugins.spirv.reader.shader import read_entry_point

    return read_entry_point(source, operations)


def _place(source: SourceText, offset: int) -> str:
    from nirkit.plugins.spirv.reader.binary import place_of

    return place_of(source.data, offset)


@hookimpl
def nirkit_readers() -> list[Reader]:
    return [Reader("spirv", ".spv", (_MAGIC, _MAGIC[::-1]), _read, _entry_points, _place)]

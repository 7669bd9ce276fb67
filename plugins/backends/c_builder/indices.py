"""An intrinsic's indices, as C++ statements."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from nirkit import Capture, IntrinsicCall, IoSemantics, type_named
from nirkit.plugins.backends.c_builder import spelling
from nirkit.plugins.backends.c_builder.releases import Release
from nirkit.plugins.backends.c_builder.spelling import Untranslatable, identifier, joined, look_up, mark
from nirkit.plugins.backends.c_builder.types import Types

_ZERO_WORDS = ("0", "none", "NONE", "invalid")
_ZERO_IF_UNKNOWN = ("resource_type", "matrix_layout")  # in any other, `unknown` is a value that Mesa cannot print
_CAPTURES = ("io_xfb", "io_xfb2")


def index_statements(call: IntrinsicCall, name: str, types: Types, release: Release) -> Iterator[str]:
    """Every index starts as 0. `name` is the C variable that holds the instruction."""
    declared = {index.name for index in call.op.indices}
    given = dict(call.typed_indices)
    if "write_mask" in declared:
        given["write_mask"] = call.write_mask
    if not release.is_newest:
        given.pop("resource_type", None)  # it has only desc_type for that
    captures = [capture for index in _CAPTURES if isinstance(given.get(index), tuple) for capture in given.pop(index)]
    for index, value in given.items():
        if not value or value in _ZERO_WORDS or (value == "unknown" and index in _ZERO_IF_UNKNOWN):
            continue
        try:
            is_foreign = index not in declared and call.op.known
            if is_foreign or index in call.typed_indices.unreadable or not release.has_index(call.opcode, index):
                raise Untranslatable(index)
            if isinstance(value, IoSemantics):
                yield from _semantics(name, value, release)
            else:
                yield f"{identifier(index, 'nir_intrinsic_set_')}({name}, {_value(index, value, types, release)});"
        except Untranslatable:
            yield mark("an index", index if value is True else f"{index}={call.typed_indices.spelt(index)}")
    yield from _captures(name, captures, release)


def _value(index: str, value: Any, types: Types, release: Release) -> str:
    if index.endswith("cmat_desc"):
        return f"{types.of(type_named(value))}->cmat_desc"
    if index == "fp_math_ctrl":
        return joined(spelling.FLOAT_CONTROLS, sorted(value), "nir_fp_math_control")
    if index == "desc_type" and not release.is_newest:
        return look_up(spelling.VULKAN_DESCRIPTORS, value)
    if index == "swizzle_mask" and isinstance(value, tuple):
        width = 2 if len(value) == 4 else 5  # a quad's lanes, or three masks of a lane's number
        return hex(sum(part << width * at for at, part in enumerate(value)))
    if index in spelling.ENUM_INDICES:
        type, write = spelling.ENUM_INDICES[index]
        words = sorted(value) if isinstance(value, frozenset) else str(value).split("|")
        if words == ["unknown"]:
            raise Untranslatable(value)
        return f"({type}){int(words[0])}" if len(words) == 1 and words[0].isdecimal() else write(words)
    if not isinstance(value, int) or (value is True and index != "image_array"):
        raise Untranslatable(str(value))
    return hex(value) if index == "write_mask" else str(value).lower()


def _struct(name: str, index: str, type: str, fields: Iterable[tuple[str, object]]) -> list[str]:
    assignments = [f"   io.{field} = {value};" for field, value in fields]
    return ["{", f"   {type} io = {{}};", *assignments, f"   nir_intrinsic_set_{index}({name}, io);", "}"]


def _semantics(name: str, semantics: IoSemantics, release: Release) -> list[str]:
    flags = sorted(semantics.flags)
    foreign = [flag for flag in flags if flag not in spelling.IO_FLAGS or flag in release.lacks]
    fields: list[tuple[str, object]] = [("location", spelling.location(semantics.slot)), ("num_slots", semantics.slots)]
    fields += [(spelling.IO_FLAGS[flag], 1) for flag in flags if flag not in foreign]
    if semantics.streams:
        fields.append(("gs_streams", sum(stream << 2 * at for at, stream in enumerate(semantics.streams))))
    marks = [mark(f"nir_io_semantics of Mesa {release.name} has no such flag", flag) for flag in foreign]
    return marks + _struct(name, "io_semantics", "nir_io_semantics", fields)


def _captures(name: str, captures: Sequence[Capture], release: Release) -> Iterator[str]:
    """Before Mesa 26.2, one index held components x and y, and another z and w."""
    room = 4 if release.is_newest else 2
    for half, index in enumerate(_CAPTURES):
        fields = []
        for capture in captures:
            if capture.component // room == half:
                out = f"out[{capture.component % room}]"
                fields.append((f"{out}.num_components", capture.components))
                fields.append((f"{out}.buffer", capture.buffer))
                fields.append((f"{out}.offset", capture.offset // 4))
        if fields:
            yield from _struct(name, index, "nir_io_xfb", fields)

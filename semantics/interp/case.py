"""A case: the JSON that says what a shader runs on. docs/running.md describes it."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn, cast

from nirkit.core.diagnostics import Diagnostic, NirError, Span
from nirkit.core.ir.types import Type, type_named
from nirkit.core.ops.alu import BaseType
from nirkit.core.registry import did_you_mean, nearest
from nirkit.semantics.interp.model import Model
from nirkit.semantics.kernel.values import from_json
from nirkit.semantics.lowering.interface import Interface, Triple

_KEYS = (
    "workgroups",
    "workgroup_size",
    "subgroup_size",
    "invocations",
    "buffers",
    "inputs",
    "uniforms",
    "model",
    "interface",
)
# A case of version 1 may also list the resources that are `non_uniform`, which a run now finds out.
_INTERFACE_KEYS = (
    "layouts",
    "aliases",
    "structs",
    "driver",
    "conventions",
    "interpolates",
    "hides_dims",
    "member_arrays",
    "non_uniform",
)
_TYPE = re.compile(r"(u?int)(8|16|32|64)|(float)(16|32|64)")


class Buffer(NamedTuple):
    """A buffer that is given as a row of numbers."""

    base: BaseType
    bits: int
    data: bytes
    address: int | None


@dataclass
class Case:
    workgroups: Triple = (1, 1, 1)
    workgroup_size: Triple | None = None
    subgroup_size: int | None = None
    invocations: list[Triple] | None = None  # the global ids of the only ones to run
    buffers: dict[str, Buffer] = field(default_factory=dict)
    named: dict[str, tuple[str, object]] = field(default_factory=dict)  # by name: its key in the file, and its JSON
    model: Model | None = None
    interface: Interface | None = None  # with one, whatever is not given by name goes by its place


class _Malformed(Exception):
    pass


def parse_case(text: str, file: str) -> Case:
    """Raises `NirError`, with the line of a syntax error or the key of any other."""
    try:
        return read_case(json.loads(text), file)
    except json.JSONDecodeError as error:
        span, line = Span(error.lineno, error.colno - 1, error.colno), text.split("\n")[error.lineno - 1]
        raise NirError(Diagnostic(f"this is not JSON: {error.msg}", span, file=file, text=line)) from None


def read_case(data: object, file: str = "<case>") -> Case:
    """Check decoded JSON. Raises `NirError`."""
    try:
        return _case(_object(data, "the case", _KEYS))
    except _Malformed as error:
        raise NirError(Diagnostic(str(error), file=file)) from None


def _case(data: Mapping[str, Any]) -> Case:
    case = Case(_triple(data.get("workgroups", [1]), "workgroups", 0, padding=1))
    if "workgroup_size" in data:
        case.workgroup_size = _triple(data["workgroup_size"], "workgroup_size", 1, padding=1)
    if "subgroup_size" in data:
        case.subgroup_size = data["subgroup_size"]
        if type(case.subgroup_size) is not int or case.subgroup_size not in [1 << power for power in range(8)]:
            _expected("subgroup_size", "a power of two up to 128", case.subgroup_size)
    if "invocations" in data:
        ids = enumerate(_list(data["invocations"], "invocations"))
        case.invocations = [_triple(item, f"invocations[{n}]", 0, padding=0) for n, item in ids]
    for section in ("inputs", "uniforms"):
        for name, value in _object(data.get(section, {}), section).items():
            case.named[name] = (f'{section}["{name}"]', value)
    for name, item in _object(data.get("buffers", {}), "buffers").items():
        key = f'buffers["{name}"]'
        fields = _object(item, key, ("type", "data", "address", "value"))
        if "value" in fields:
            case.named[name] = (f"{key}.value", fields["value"])
        else:
            case.buffers[name] = _buffer(fields, key)
    if "model" in data:
        case.model = _model(_object(data["model"], "model", ("seed", "integers", "floats", "style", "values")))
    if "interface" in data:
        case.interface = _interface(_object(data["interface"], "interface", _INTERFACE_KEYS))
    return case


def _buffer(fields: Mapping[str, Any], key: str) -> Buffer:
    found = _TYPE.fullmatch(str(fields.get("type")))
    if not found:
        _expected(f"{key}.type", "a type such as uint32, int8 or float16", fields.get("type"))
    base, bits = cast(BaseType, found[1] or found[3]), int(found[2] or found[4])
    data = bytearray()
    for position, item in enumerate(_list(fields.get("data"), f"{key}.data")):
        try:
            data += from_json(item, base, bits).to_bytes(bits // 8, "little")
        except ValueError:
            _expected(f"{key}.data[{position}]", f"a number that fits {found[0]}", item)
    address = _integer(fields["address"], f"{key}.address", 0) if "address" in fields else None
    return Buffer(base, bits, bytes(data), address)


def _model(fields: Mapping[str, Any]) -> Model:
    integers, floats = (_list(fields.get(name, []), f"model.{name}") for name in ("integers", "floats"))
    for position, item in enumerate(floats):
        if not isinstance(item, int | float):
            _expected(f"model.floats[{position}]", "a number", item)
    given = {}
    for place, item in _object(fields.get("values", {}), "model.values").items():
        try:
            given[place] = from_json(item, None, 32 if isinstance(item, float) else 64)
        except ValueError:
            _expected(f'model.values["{place}"]', "a number", item)
    return Model(
        _integer(fields.get("seed", 0), "model.seed", 0),
        [_integer(item, f"model.integers[{position}]") for position, item in enumerate(integers)],
        [float(item) for item in floats],
        _integer(fields["style"], "model.style", 0) if "style" in fields else None,
        given,
    )


def _interface(fields: Mapping[str, Any]) -> Interface:
    layouts, aliases, structs, conventions = (
        _object(fields.get(part, {}), f"interface.{part}") for part in ("layouts", "aliases", "structs", "conventions")
    )
    return Interface(
        {key: _integer(size, f'interface.layouts["{key}"]') for key, size in layouts.items()},
        {name: _alias(target, f'interface.aliases["{name}"]') for name, target in aliases.items()},
        {name: _members(members, f'interface.structs["{name}"]') for name, members in structs.items()},
        str(fields.get("driver", "")),
        {key: [*map(str, _list(names, f'interface.conventions["{key}"]'))] for key, names in conventions.items()},
        bool(fields.get("interpolates")),
        bool(fields.get("hides_dims")),
        frozenset(map(str, _list(fields.get("member_arrays", []), "interface.member_arrays"))),
    )


def _alias(item: object, key: str) -> tuple[str, int]:
    match item:
        case [str(name), int(offset)]:
            return name, offset
    return _expected(key, "the name of a buffer and an offset", item)


def _members(item: object, key: str) -> dict[str, Type]:
    return {name: type_named(str(type)) for name, type in _object(item, key).items()}


def _expected(key: str, what: str, found: object) -> NoReturn:
    shown = "nothing" if found is None else json.dumps(found, default=repr)
    raise _Malformed(f"{key}: expected {what}, found {shown[:60]}{'...' * (len(shown) > 60)}")


def _object(item: object, key: str, allowed: Collection[str] = ()) -> Mapping[str, Any]:
    if not isinstance(item, Mapping):
        _expected(key, "an object", item)
    for name in item:
        if allowed and name not in allowed:
            hint = did_you_mean(nearest(str(name), allowed)) or f"; the keys are {', '.join(allowed)}"
            raise _Malformed(f"{key} has the unknown key '{name}'{hint}")
    return item


def _list(item: object, key: str) -> list[Any]:
    return list(item) if isinstance(item, list | tuple) else _expected(key, "a list", item)


def _integer(item: object, key: str, least: int | None = None) -> int:
    if type(item) is not int or (least is not None and item < least):
        _expected(key, "an integer" if least is None else f"an integer of {least} or more", item)
    return item


def _triple(item: object, key: str, least: int, padding: int) -> Triple:
    numbers = [_integer(number, f"{key}[{n}]", least) for n, number in enumerate(_list(item, key))]
    if not 1 <= len(numbers) <= 3:
        _expected(key, "one to three integers", item)
    x, y, z, *_ = *numbers, padding, padding
    return x, y, z

"""A case: the JSON that says what a shader runs on. docs/running.md describes it."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, cast

import msgspec
from msgspec import UNSET, Meta, Struct

from nirkit.core.diagnostics import Diagnostic, NirError, Span
from nirkit.core.ir.types import type_named
from nirkit.core.ops.alu import BaseType
from nirkit.core.registry import did_you_mean, nearest
from nirkit.semantics.interp.model import Model
from nirkit.semantics.kernel.values import from_json
from nirkit.semantics.lowering.interface import Interface, Triple

T = TypeVar("T")
_TYPE = re.compile(r"(u?int)(8|16|32|64)|(float)(16|32|64)")
_Count = Annotated[int, Meta(ge=0)]
_Counts = Annotated[list[_Count], Meta(min_length=1, max_length=3)]
_Sizes = Annotated[list[Annotated[int, Meta(ge=1)]], Meta(min_length=1, max_length=3)]


class _BufferJson(Struct, forbid_unknown_fields=True):
    type: str = ""
    data: list[Any] | None = None
    address: _Count | None = None
    value: Any = UNSET


class _ModelJson(Struct, forbid_unknown_fields=True):
    seed: _Count = 0
    integers: list[int] = []
    floats: list[float] = []
    style: _Count | None = None
    values: dict[str, Any] = {}


class _InterfaceJson(Struct, forbid_unknown_fields=True):
    layouts: dict[str, int] = {}
    aliases: dict[str, tuple[str, int]] = {}
    structs: dict[str, dict[str, str]] = {}
    driver: str = ""
    conventions: dict[str, list[str]] = {}
    interpolates: bool = False
    hides_dims: bool = False
    member_arrays: frozenset[str] = frozenset()
    non_uniform: Any = None  # version 1 lists such resources, which a run now finds out


class _CaseJson(Struct, forbid_unknown_fields=True):
    workgroups: _Counts = msgspec.field(default_factory=lambda: [1])
    workgroup_size: _Sizes | None = None
    subgroup_size: Literal[1, 2, 4, 8, 16, 32, 64, 128] | None = None
    invocations: list[_Counts] | None = None
    buffers: dict[str, Any] = {}  # each is checked by itself, since msgspec's errors name no key of a dictionary
    inputs: dict[str, Any] = {}
    uniforms: dict[str, Any] = {}
    model: Any = None
    interface: Any = None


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
        return _case(_checked(data, _CaseJson, ""))
    except _Malformed as error:
        raise NirError(Diagnostic(str(error), file=file)) from None


def _checked(data: object, shape: type[T], key: str) -> T:
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        message, _, path = str(error).partition(" - at `$")
        if unknown := re.search("unknown field `(.*)`", message):
            keys = list(shape.__annotations__)
            message += did_you_mean(nearest(unknown[1], keys)) or f"; the keys are {', '.join(keys)}"
        if path.startswith(".subgroup_size"):
            message = "expected a power of two up to 128"
        place = (key + path.rstrip("`")).lstrip(".") or "the case"
        raise _Malformed(f"{place}: {message[0].lower()}{message[1:]}") from None


def _case(given: _CaseJson) -> Case:
    case = Case(_padded(given.workgroups, 1), subgroup_size=given.subgroup_size)
    if given.workgroup_size:
        case.workgroup_size = _padded(given.workgroup_size, 1)
    if given.invocations is not None:
        case.invocations = [_padded(each, 0) for each in given.invocations]
    for section, values in (("inputs", given.inputs), ("uniforms", given.uniforms)):
        case.named |= {name: (f'{section}["{name}"]', value) for name, value in values.items()}
    for name, item in given.buffers.items():
        key = f'buffers["{name}"]'
        buffer = _checked(item, _BufferJson, key)
        if buffer.value is UNSET:
            case.buffers[name] = _buffer(buffer, key)
        else:
            case.named[name] = (f"{key}.value", buffer.value)
    if given.model is not None:
        case.model = _model(_checked(given.model, _ModelJson, "model"))
    if given.interface is not None:
        case.interface = _interface(_checked(given.interface, _InterfaceJson, "interface"))
    return case


def _padded(numbers: list[int], padding: int) -> Triple:
    x, y, z, *_ = *numbers, padding, padding
    return x, y, z


def _buffer(given: _BufferJson, key: str) -> Buffer:
    found = _TYPE.fullmatch(given.type)
    if not found:
        raise _Malformed(f"{key}.type: expected a type such as uint32, int8 or float16, found '{given.type}'")
    if given.data is None:
        raise _Malformed(f"{key}.data: expected a list, found nothing")
    base, bits = cast(BaseType, found[1] or found[3]), int(found[2] or found[4])
    data = bytearray()
    for position, item in enumerate(given.data):
        try:
            data += from_json(item, base, bits).to_bytes(bits // 8, "little")
        except ValueError:
            message = f"expected a number that fits {given.type}, found {item!r:.60}"
            raise _Malformed(f"{key}.data[{position}]: {message}") from None
    return Buffer(base, bits, bytes(data), given.address)


def _model(given: _ModelJson) -> Model:
    values = {}
    for place, item in given.values.items():
        try:
            values[place] = from_json(item, None, 32 if isinstance(item, float) else 64)
        except ValueError:
            raise _Malformed(f'model.values["{place}"]: expected a number, found {item!r:.60}') from None
    return Model(given.seed, given.integers, given.floats, given.style, values)


def _interface(given: _InterfaceJson) -> Interface:
    fields = msgspec.structs.asdict(given)
    del fields["non_uniform"]
    fields["structs"] = {
        name: {member: type_named(spelling) for member, spelling in members.items()}
        for name, members in given.structs.items()
    }
    return Interface(**fields)

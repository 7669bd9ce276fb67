"""The fields of a shader's header."""

import re
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from nirkit.core.values.literals import Hex, read_integer, write_scalar
from nirkit.core.values.specialization import SpecConstant, SpecValue

# A flag, a count or mask, a list such as a workgroup's size, a set of slots' numbers, or text.
FieldValue: TypeAlias = bool | int | tuple[int, ...] | frozenset[int] | str

_TEXTS = ("name", "label")
_SLOT_SETS = re.compile(r"(in|out)puts_|_(in|out)puts$")


class Field(NamedTuple):
    """Releases spell one field in many ways, so one that was read keeps its line."""

    key: str  # in today's spelling: lower case, with `_` between words
    value: FieldValue
    line: str


@lru_cache(maxsize=1024)
def read_field(line: str) -> Field:
    label, _, text = line.partition("=" if line.startswith("spec[") and "=" in line else ":")
    key = label.strip().lower().replace("-", "_").replace(" ", "_")
    try:
        return Field(key, _value(key, text.strip()), line)
    except ValueError:
        return Field(key, text.strip(), line)


def _value(key: str, text: str) -> FieldValue:
    if key in _TEXTS:
        return text
    if text in ("true", "false"):
        return text == "true"
    if _SLOT_SETS.search(key) and re.fullmatch(r"\d{1,3}([,-]\d{1,3})*", text):
        runs = [[int(end) for end in run.split("-")] for run in text.split(",")]
        return frozenset(number for run in runs for number in range(run[0], run[-1] + 1))
    if "," in text:
        return tuple([read_integer(item.strip()) for item in text.strip("{}").split(",")])
    return read_integer(text.replace("'", ""))


def make_field(key: str, value: FieldValue) -> Field:
    if key.startswith("spec[") and isinstance(value, int):
        return Field(key, value, f"{key} = {Hex(value, 8)}")
    if isinstance(value, frozenset):
        text = ",".join(map(str, sorted(value)))
    elif isinstance(value, tuple):
        text = ", ".join(map(str, value))
        text = text if key.startswith("workgroup_size") else f"{{{text}}}"
    else:
        text = write_scalar(value)
    return read_field(f"{key}: {text}")


def specialization_fault(field: Field) -> str:
    """What is wrong with a field that tells of specialization constants. Any other field may hold any text."""
    words = str(field.value).split()
    try:
        if field.key.startswith("spec_constant["):
            SpecConstant.read(str(field.value))
        elif field.key == "spec_workgroup_size" and len([SpecValue.read(word) for word in words]) != 3:
            raise ValueError
    except ValueError:
        example = "spec(0,64) 1 1" if field.key == "spec_workgroup_size" else "float 0x3f800000 SCALE"
        return f"expected a value such as '{example}' for {field.key}"
    return ""

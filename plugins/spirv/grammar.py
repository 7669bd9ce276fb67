"""SPIR-V's numbers, and what each needs. The rest of the plugin speaks only of names."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

_TABLES = json.loads(Path(__file__).with_name("grammar.json").read_bytes())
MAGIC: int = _TABLES["about"]["magic"]


class Opcode(NamedTuple):
    name: str
    number: int
    has_type: bool
    has_result: bool
    fewest: int  # words after the first
    most: int
    version: str | None  # the first that has it without an extension
    capabilities: list[str]  # any one allows it
    extensions: list[str]


class Enumerant(NamedTuple):
    name: str
    number: int
    parameters: int
    version: str | None
    capabilities: list[str]
    extensions: list[str]


@cache
def opcode(name: str, instruction_set: str = "Op") -> Opcode:
    return Opcode(name, *_TABLES[instruction_set][name])


@cache
def enumerant(kind: str, name: str) -> Enumerant:
    return Enumerant(name, *_TABLES[kind][name])


@cache
def names(table: str) -> dict[int, str]:
    """Of a kind of operand, of an extended instruction set, or for "Op" of the instructions."""
    return {row[0]: name for name, row in _TABLES[table].items()}

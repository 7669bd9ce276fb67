"""The statements that a line parses to, before any name is looked up.

These records hold no value names. A line is a record and, beside it, the names that it mentions, in order;
so all the lines of one shape share a record.
"""

import re
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from nirkit.core.ir.function import Parameter
from nirkit.core.ir.instr import Swizzle
from nirkit.core.ir.instructions import DerefKind
from nirkit.core.ir.variable import Constant
from nirkit.core.numbers import channels_of
from nirkit.core.values.facts import Facts
from nirkit.core.values.header import Field
from nirkit.core.values.sampling import TexSettings
from nirkit.core.values.slots import Location


class Result(NamedTuple):
    """The part of an instruction before `=`. Sizes of 0 were left out."""

    bits: int
    components: int
    divergent: bool | None
    variable: str  # the source-level name


class Operand(NamedTuple):
    suffix: str  # a source-level name, a swizzle or both, each after a dot
    swizzle: Swizzle | None  # the suffix, if it can be read as a swizzle


@lru_cache(maxsize=4096)
def operand(token: str) -> Operand:
    suffix = re.sub(r"^%\w+| *\(.*\)", "", token)
    return Operand(suffix, channels_of(suffix[1:]) if suffix else None)


class Alu(NamedTuple):
    result: Result
    opcode: str
    operands: tuple[Operand, ...]
    flags: frozenset[str]


class Const(NamedTuple):
    result: Result
    bits: int
    values: tuple[int, ...]


class Undef(NamedTuple):
    result: Result


class Phi(NamedTuple):
    result: Result
    labels: tuple[str | None, ...]
    operands: tuple[Operand, ...]


class Deref(NamedTuple):
    result: Result
    kind: DerefKind
    operands: tuple[Operand, ...]
    step: str | int | None  # the variable, the member or the literal index
    modes: tuple[str, ...] = ()
    precision: str = ""
    type: str | None = None
    cast: tuple[int, int, int] = (0, 0, 0)
    in_bounds: bool = False
    facts: Facts | None = None


class Intrinsic(NamedTuple):
    result: Result | None
    name: str
    operands: tuple[Operand, ...]
    indices: tuple[str, ...]  # each item's text, which only the intrinsic's declaration can read
    comment: str = ""


class Tex(NamedTuple):
    result: Result
    result_type: str
    opcode: str
    kinds: tuple[str, ...]
    operands: tuple[Operand, ...]
    settings: TexSettings


class Call(NamedTuple):
    opcode: str
    callee: str
    indirect: bool  # if so, the first operand is the address
    operands: tuple[Operand, ...]


class Jump(NamedTuple):
    kind: str
    labels: tuple[str, ...] = ()
    operands: tuple[Operand, ...] = ()


class Flagged(NamedTuple):
    """An instruction with `(pass_flags: ...)` after it."""

    instruction: "Statement"
    pass_flags: str


class Position(NamedTuple):
    """A comment that gives the next instruction's place in the SPIR-V and the source."""

    text: str


class Header(NamedTuple):
    field: Field


class Variable(NamedTuple):
    flags: tuple[str, ...]
    mode: str
    interpolation: str
    qualifiers: tuple[str, ...]
    type: str
    name: str
    location: Location | None = None
    compact: bool = False
    initializer: "Constant | str | None" = None  # braces, `null` or `&name`
    facts: Facts | None = None


class Function(NamedTuple):
    name: str
    parameters: tuple[Parameter, ...]
    sized: bool  # up to 24.3 only their number is printed
    attributes: tuple[str, ...]


class Preamble(NamedTuple):
    name: str


class Struct(NamedTuple):
    name: str
    facts: Facts | None = None


class StructMember(NamedTuple):
    type: str
    name: str
    facts: Facts | None = None


class Impl(NamedTuple):
    name: str


class Block(NamedTuple):
    label: str
    divergent: bool | None


class If(NamedTuple):
    operands: tuple[Operand, ...]
    hint: str


class Loop(NamedTuple):
    divergent: bool | None
    hint: str


class Brace(NamedTuple):
    """A closing brace, and the `else` or `continue` that it opens, if any."""

    opens: str


class Blank(NamedTuple):
    """Nothing, or only a comment."""


class Malformed(NamedTuple):
    message: str
    start: int
    end: int
    replacement: str | None = None  # what those columns were probably meant to be


Instruction: TypeAlias = Alu | Const | Undef | Phi | Deref | Intrinsic | Tex | Call | Jump
Declaration: TypeAlias = Header | Variable | Function | Preamble | Struct | StructMember | Impl
Statement: TypeAlias = Instruction | Declaration | Flagged | Position | Block | If | Loop | Brace | Blank | Malformed
Line: TypeAlias = tuple[Statement, list[str]]

"""The statements of the classic syntax that today's has no record for.

A line that today's syntax has too is parsed into today's record, but with a `Source` for each operand and a
`Target` for a result that is a register.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from nirkit.core.ir.instr import Swizzle
from nirkit.core.ops.intrinsic import IndexValue
from nirkit.core.text import syntax


class Element(NamedTuple):
    """A register, or one element of a register array."""

    register: str
    base: int = 0
    indirect: Source | None = None


class Source(NamedTuple):
    """An operand. Unless it is a register, it stands for the next of the line's value names."""

    suffix: str = ""
    swizzle: Swizzle | None = None
    element: Element | None = None
    absolute: bool = False
    negated: bool = False


class Target(NamedTuple):
    element: Element
    mask: Swizzle | None  # the components written, if not all


Destination = syntax.Result | Target


class Register(NamedTuple):
    name: str
    bits: int
    components: int
    length: int  # 0 if it is no array
    packed: bool
    divergent: bool | None


class Signature(NamedTuple):
    """A function whose parameters are variables. Each has a direction and a type; a result comes first, as `return`."""

    name: str
    parameters: tuple[tuple[str, str], ...]


class Impl(NamedTuple):
    """The type, which may be empty, and the name of each parameter variable, in the order of a `Signature`."""

    name: str
    formals: tuple[tuple[str, str], ...]


class Call(NamedTuple):
    callee: str
    result: str | None
    arguments: tuple[str, ...]  # chains


class Intrinsic(NamedTuple):
    result: Destination | None
    name: str
    operands: tuple[Source, ...]
    chains: tuple[str, ...] | None  # None if the group is not printed
    numbers: tuple[int, ...]  # indices that go by position
    indices: Mapping[str, IndexValue]
    comment: str


class Tex(NamedTuple):
    result: Destination
    result_type: str  # may lack the size, or be empty
    opcode: str
    items: tuple[tuple[str, Source | str], ...]  # a kind with its operand or text, or an attribute with no kind


class ParallelCopy(NamedTuple):
    copies: tuple[tuple[Destination, Source], ...]


class Predicated(NamedTuple):
    predicate: Source
    instruction: object


class ConstantArray(NamedTuple):
    """`r0 = load_const {`, which a row for each element and a brace follow."""

    result: Destination


class ConstantRow(NamedTuple):
    bits: int
    values: tuple[int, ...]

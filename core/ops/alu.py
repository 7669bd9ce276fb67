"""What it takes to declare an ALU opcode."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

BaseType = Literal["float", "int", "uint", "bool"]

Fold = Callable[..., Any]

BIT_SIZES: dict[BaseType, tuple[int, ...]] = {
    "float": (16, 32, 64),
    "int": (1, 8, 16, 32, 64),
    "uint": (1, 8, 16, 32, 64),
    "bool": (1, 8, 16, 32),
}


class AluType(NamedTuple):
    """The type of an opcode's input or output.

    With no `bits` it is unsized: all the unsized operands of one instruction share a size.
    With no `components` the opcode works on each component by itself.
    """

    base: BaseType
    bits: int = 0
    components: int = 0

    def __str__(self) -> str:
        return f"{self.base}{self.bits or ''}{f'x{self.components}' if self.components else ''}"

    def vec(self, components: int) -> AluType:
        """This type with a fixed number of components."""
        return AluType(self.base, self.bits, components)


FLOAT, FLOAT16, FLOAT32, FLOAT64 = (AluType("float", bits) for bits in (0, 16, 32, 64))
INT, INT8, INT16, INT32, INT64 = (AluType("int", bits) for bits in (0, 8, 16, 32, 64))
UINT, UINT8, UINT16, UINT32, UINT64 = (AluType("uint", bits) for bits in (0, 8, 16, 32, 64))
BOOL, BOOL1, BOOL8, BOOL16, BOOL32 = (AluType("bool", bits) for bits in (0, 1, 8, 16, 32))


@dataclass(frozen=True, slots=True, eq=False)
class AluOp:
    """A pure operation on values.

        AluOp("fsub_acme", (FLOAT, FLOAT), FLOAT, "Subtracts.", fold=operator.sub)

    `fold` is its meaning. It gets one Python value per input: a float, a signed or unsigned int or a bool, or a tuple
    of them where the input has a fixed count above one. If its first parameter is named `bits`, that gets the size of
    the unsized operands. Its result is rounded to nearest even or wrapped to fit the output, so it need do neither.
    It may return None for the inputs that `undefined` describes.
    """

    name: str
    inputs: tuple[AluType, ...]
    output: AluType
    doc: str
    commutative: bool = False  # in its first two inputs
    associative: bool = False
    known: bool = True  # False for a stand-in, which has no signature and counts as having side effects
    fold: Fold | None = None
    undefined: str = ""  # the inputs for which Mesa promises no result
    approximate: bool = False  # hardware may differ from `fold` in the last bits
    selection: bool = False  # the first input picks one of the other two
    inexact_associative: bool = False  # associative but for rounding
    convergent: bool = False  # reads other invocations, so it must not cross control flow
    retired: bool = False  # only releases before Mesa 26.2 have it
    is_move: bool = False  # a `mov` or a vector constructor: it only gathers its inputs' components, in order

    @property
    def is_boolean_select(self) -> bool:
        """Whether a boolean of any size picks the second input if true and the third if false."""
        return self.selection and self.inputs[0].base == "bool"

    @property
    def per_component(self) -> bool:
        """Whether each component of the result comes from the same component of every input."""
        return not any(operand.components for operand in (self.output, *self.inputs))

    @property
    def bit_sizes(self) -> tuple[int, ...]:
        """The sizes that the unsized operands can share; none if every operand is sized."""
        choices = [BIT_SIZES[operand.base] for operand in (self.output, *self.inputs) if not operand.bits]
        return tuple(bits for bits in choices[0] if all(bits in other for other in choices)) if choices else ()


def unknown_alu_op(name: str) -> AluOp:
    return AluOp(name, (), AluType("uint"), "An opcode that no loaded plugin declares.", known=False)

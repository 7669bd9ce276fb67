"""The declaration of an ALU opcode."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from nirkit.core.registry import ShownByName
from nirkit.core.values.alu_flags import AluFlag

BaseType = Literal["float", "int", "uint", "bool"]

Fold = Callable[..., Any]

BIT_SIZES: dict[BaseType, tuple[int, ...]] = {
    "float": (16, 32, 64),
    "int": (1, 8, 16, 32, 64),
    "uint": (1, 8, 16, 32, 64),
    "bool": (1, 8, 16, 32),
}

EXACTNESS: frozenset[str] = frozenset({AluFlag.EXACT, AluFlag.NO_CONTRACT, AluFlag.NO_REASSOC, AluFlag.NO_TRANSFORM})
SIGNED_ZERO: frozenset[str] = frozenset({AluFlag.PRESERVE_SIGNED_ZERO})
INFINITY: frozenset[str] = frozenset({AluFlag.PRESERVE_INF})
NAN: frozenset[str] = frozenset({AluFlag.PRESERVE_NAN})
SPECIALS = SIGNED_ZERO | INFINITY | NAN
_OWN_FLAGS: frozenset[str] = frozenset({AluFlag.NO_REWRITE, AluFlag.RELAXED_PRECISION})  # which Mesa does not have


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


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class AluOp(ShownByName):
    """A pure operation on values.

        AluOp("fsub_acme", (FLOAT, FLOAT), FLOAT, "Subtracts.", meaning=operator.sub)

    `meaning` says what it computes, with operators and `primitives`, so that folding, proofs and ranges all follow.
    It gets one number per input: a float, a signed or unsigned integer or a truth value, or a tuple of them where the
    input has a fixed count above one. If its first parameter is named `bits`, that gets the size of the unsized
    operands. Its result is rounded or wrapped to fit the output, so it need do neither.

    `fold` is for what the primitives cannot say. It is called in the same way, on plain numbers, and may return None
    for the inputs that `undefined` describes. Proofs and ranges know nothing of its result.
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
    meaning: Fold | None = None
    float_flags: frozenset[str] | None = None  # those that Mesa's validator allows, if its types do not tell
    strict_sizes: tuple[int, ...] = ()  # the only sizes that Mesa's validator allows, where its types allow more
    widens: bool = False  # on widened sources it gives the same result, once that is cut or rounded to size
    reduction: tuple[str, str] | None = None  # the opcode for each component, if any, and the one that joins them
    divides: bool = False  # integers: it always folds, but drivers differ on a zero divisor or an overflow
    unspecified: Fold | None = None  # written as a `meaning` is: true of inputs that fold, but on which drivers differ

    def __post_init__(self) -> None:
        if self.fold is None:  # a meaning takes plain numbers too
            object.__setattr__(self, "fold", self.meaning)

    @property
    def on_floats(self) -> bool:
        """Whether it takes or gives a float."""
        return any(operand.base == "float" for operand in (self.output, *self.inputs))

    @property
    def allowed_flags(self) -> frozenset[str]:
        """The floating-point flags that an instruction of this opcode may have."""
        if self.float_flags is not None:
            return self.float_flags
        return EXACTNESS | SPECIALS if self.on_floats else frozenset()

    def fitting_flags(self, flags: Iterable[str]) -> frozenset[str]:
        """The floating-point flags for an instruction of this opcode that replaces ones with these flags.

        A demand for exactness that this opcode cannot carry becomes one to preserve zeros, infinities and NaN.
        """
        wanted = frozenset(flags)
        allowed = self.allowed_flags | _OWN_FLAGS if self.on_floats else self.allowed_flags
        return (wanted | SPECIALS if wanted & EXACTNESS - allowed else wanted) & allowed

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

"""The expressions that rules are written in: `op.iadd(a, 0)`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, TypeAlias

from nirkit.core.ir.instr import Instr
from nirkit.core.numbers import BIT_SIZES, channel_letters, channels_of
from nirkit.core.ops.alu import EXACTNESS, SPECIALS, AluOp
from nirkit.core.ops.operations import portable_operations
from nirkit.core.registry import did_you_mean
from nirkit.core.values.alu_flags import WRAP_FLAGS

Kind = Literal["variable", "constant", "number", "fact", "apply"]
TermLike: TypeAlias = "Term | float"

# The sizes are all powers of two, so their sum stands for a set of them.
ANY_SIZE = sum(BIT_SIZES)
FLOAT_SIZES = 16 + 32 + 64


class RuleError(ValueError):
    """A rule that makes no sense as written."""


class Term:
    """An expression. `&`, `|`, `^` and `~` stand for `iand`, `ior`, `ixor` and `inot`.

    The properties are constants that say what is known of a variable where a rule is tried: see `Range`.
    """

    __slots__ = ("arguments", "channels", "flags", "is_raw", "kind", "name", "number", "opcode", "sizes", "tests")

    opcode: Opcode  # of an `apply`
    number: float  # of a `number`
    is_raw: bool  # of a `number` that is a bit pattern even where a float is read

    def __init__(self, kind: Kind, name: str, arguments: tuple[Term, ...] = (), sizes: int = ANY_SIZE) -> None:
        self.kind = kind
        self.name = name
        self.arguments = arguments
        self.sizes = sizes
        self.flags: frozenset[str] | None = None
        self.channels: tuple[int, ...] = ()
        self.tests: tuple[Callable[[Instr], object], ...] = ()

    def sized(self, *bits: int) -> Term:
        """This expression, at these bit sizes only."""
        if not bits or not set(bits) <= set(BIT_SIZES):
            raise RuleError(f"the bit sizes are {', '.join(map(str, BIT_SIZES))}, not {bits}")
        twin = self._copy()
        twin.sizes &= sum(set(bits))
        return twin

    def flagged(self, *flags: str) -> Term:
        """In a pattern, an instruction that has these flags. In a replacement, one that gets them."""
        allowed = EXACTNESS | SPECIALS | (WRAP_FLAGS if self.name in ("iadd", "isub", "imul") else frozenset())
        if self.kind != "apply" or not set(flags) <= allowed:
            raise RuleError("an opcode takes floating-point flags, and only iadd, isub and imul take nsw and nuw")
        twin = self._copy()
        twin.flags = frozenset(flags)
        return twin

    def swizzled(self, letters: str) -> Term:
        """These components of a variable outside the pattern, or of an opcode with a result of fixed width."""
        is_vector = self.kind == "apply" and self.opcode.declaration.output.components > 1
        if not (channels := channels_of(letters)) or not (is_vector or self.kind in ("variable", "constant")):
            raise RuleError(f"{self} cannot be swizzled with '{letters}'")
        twin = self._copy()
        twin.channels = channels
        return twin

    def where(self, test: Callable[[Instr], object]) -> Term:
        """In a pattern, only an instruction that passes this test. A proof does not count on the test."""
        twin = self._copy()
        twin.tests += (test,)
        return twin

    def _copy(self) -> Term:
        twin = Term.__new__(Term)
        for slot in self.__slots__:
            if hasattr(self, slot):
                setattr(twin, slot, getattr(self, slot))
        return twin

    def _fact(self, name: str) -> Term:
        if self.kind not in ("variable", "constant"):
            raise RuleError(f"'{name}' is known only of a variable, not of {self}")
        return Term("fact", name, (self,))

    @property
    def bits(self) -> Term:
        """The variable's bit size, as a 32-bit number."""
        return self._fact("bits")

    @property
    def zeros(self) -> Term:
        return self._fact("zeros")

    @property
    def ones(self) -> Term:
        return self._fact("ones")

    @property
    def low(self) -> Term:
        return self._fact("low")

    @property
    def high(self) -> Term:
        return self._fact("high")

    @property
    def signed_low(self) -> Term:
        return self._fact("signed_low")

    @property
    def signed_high(self) -> Term:
        return self._fact("signed_high")

    def __and__(self, other: TermLike) -> Term:
        return op.iand(self, other)

    def __or__(self, other: TermLike) -> Term:
        return op.ior(self, other)

    def __xor__(self, other: TermLike) -> Term:
        return op.ixor(self, other)

    def __invert__(self) -> Term:
        return op.inot(self)

    def __bool__(self) -> bool:
        raise RuleError("an expression has no truth value until a rule is tried: write &, | and ~")

    def __repr__(self) -> str:
        if self.kind == "fact":
            return f"{self.arguments[0]}.{self.name}"
        flags = "".join(f".{flag}" for flag in sorted(self.flags or ()))
        text = f"{self.name}{flags}({', '.join(map(str, self.arguments))})" if self.arguments else self.name
        letters = channel_letters(max(self.channels, default=0) + 1)
        return f"{text}.{''.join(letters[channel] for channel in self.channels)}" if self.channels else text


def as_term(value: TermLike) -> Term:
    """A number takes the size that its place calls for, and so limits a rule to the sizes that can hold it."""
    if isinstance(value, Term):
        return value
    if isinstance(value, float):
        sizes = FLOAT_SIZES
    elif isinstance(value, int):
        sizes = ANY_SIZE if -1 <= value <= 1 else sum(n for n in BIT_SIZES if -(1 << n - 1) <= value < 1 << n)
    else:
        raise RuleError(f"expected an expression or a number, found {value!r}")
    term = Term("number", repr(value), (), sizes)
    term.number, term.is_raw = value, False
    return term


def literal(value: float) -> Term:
    """A float at any size, or an integer as a bit pattern: it is cut to fit, and stays bits where a float is read."""
    term = as_term(value)
    if not isinstance(value, float):
        term.sizes, term.is_raw = ANY_SIZE, True
    return term


class Opcode:
    """Makes expressions of one opcode, or of a conversion whose result size is left open, such as `u2u`."""

    __slots__ = ("by_size", "declaration", "name", "result_sizes", "sizes")

    def __init__(self, name: str, *declarations: AluOp) -> None:
        self.name = name
        self.declaration = declarations[0]  # they differ only in the size of the result
        self.by_size = {declared.output.bits: declared for declared in declarations}
        self.result_sizes = sum(self.by_size)  # 0 if the result is unsized
        self.sizes = sum(self.declaration.bit_sizes) or 32  # of the unsized operands

    def at(self, result_bits: int) -> AluOp:
        return self.by_size.get(result_bits, self.declaration)

    def __call__(self, *arguments: TermLike) -> Term:
        if len(arguments) != len(self.declaration.inputs):
            raise RuleError(f"{self.name} takes {len(self.declaration.inputs)} sources, not {len(arguments)}")
        term = Term("apply", self.name, tuple(map(as_term, arguments)))
        term.opcode = self
        return term


class _Opcodes:
    """`op.fadd` is a portable opcode, and `op(declaration)` is any other."""

    def __call__(self, declaration: AluOp) -> Opcode:
        return Opcode(declaration.name, declaration)

    def __getattr__(self, name: str) -> Opcode:
        declared = portable_operations().alu
        names = [name] if name in declared or name[1:2] != "2" else [f"{name}{bits}" for bits in BIT_SIZES]
        if not (found := [declared[each] for each in names if each in declared]):
            raise AttributeError(f"unknown opcode '{name}'{did_you_mean(declared.nearest(name))}")
        opcode = self.__dict__[name] = Opcode(name, *found)
        return opcode


op = _Opcodes()


def variables(names: str) -> tuple[Term, ...]:
    """Stand-ins for any value: `a, b = variables("a b")`."""
    return tuple(Term("variable", name) for name in names.split())


def constants(names: str) -> tuple[Term, ...]:
    """Stand-ins for any constant. Its components may differ."""
    return tuple(Term("constant", name) for name in names.split())

"""ALU operations on terms."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import cache, reduce
from typing import NamedTuple

from nirkit.core.numbers import pattern_of
from nirkit.core.ops.alu import AluOp
from nirkit.core.ops.evaluate import evaluate, is_undefined, scalar_function
from nirkit.core.ops.float_controls import PLAIN, FloatControls
from nirkit.core.ops.formula import maximum, minimum
from nirkit.core.ops.machine_math import mask
from nirkit.core.ops.operations import portable_operations
from nirkit.semantics.interface.floats import demands, rounds
from nirkit.semantics.symbolic.float_forms import fraction_of, is_alu, without_sign
from nirkit.semantics.symbolic.reals import polynomial_of, real_of, reciprocal
from nirkit.semantics.symbolic.terms import Term, Terms

Vector = tuple[Term, ...]


class Operation(NamedTuple):
    """The detail of an ALU term. Its arguments are the components of all its sources, in a row."""

    op: AluOp
    bits: int
    controls: FloatControls
    channel: int = 0  # of a result that has a fixed width
    flags: frozenset[str] = frozenset()  # what it must keep, if it works on floats

    @property
    def is_free(self) -> bool:
        """Whether it need keep no NaN, infinity, denormal or sign of a zero."""
        return not self.flags and self.controls == PLAIN

    @property
    def is_loose(self) -> bool:
        """Whether it is a polynomial that may be computed in any other way."""
        return self.is_free and polynomial_of(self.op, self.bits) is not None

    def with_op(self, name: str) -> Operation:
        return self._replace(op=portable_operations().alu[name])

    def swapped(self, arguments: Sequence[Term]) -> Vector:
        """With the first two sources in each other's place."""
        width = self.op.inputs[0].components or 1
        return (*arguments[width : 2 * width], *arguments[:width], *arguments[2 * width :])

    def sources(self, arguments: Sequence[Term]) -> list[Vector]:
        rest = iter(arguments)
        return [tuple([next(rest) for _ in range(operand.components or 1)]) for operand in self.op.inputs]


def _with_constant(name: str, a: Term, constant: Term) -> Term:
    return apply(a.terms, Operation(portable_operations().alu[name], a.bits, PLAIN), (a, constant))


def _quotient(a: Term, divisor: int) -> Term | None:
    if divisor.bit_count() != 1:
        return None
    return a if divisor == 1 else _with_constant("ushr", a, a.terms.constant(divisor.bit_length() - 1, 32))


def _remainder(a: Term, divisor: int) -> Term | None:
    return _with_constant("iand", a, a.terms.constant(divisor - 1, a.bits)) if divisor.bit_count() == 1 else None


def _absorbing(zero: int, unit: int) -> Callable[[Term, Term], Term | None]:
    def simplified(a: Term, b: Term) -> Term | None:
        for constant, other in ((a, b), (b, a)):
            if constant.kind == "constant" and constant.detail in (zero & mask(a.bits), unit & mask(a.bits)):
                return other if constant.detail == unit & mask(a.bits) else constant
        return None

    return simplified


# The meanings that the normal form takes apart, where every operand is an integer of one size.
_ON_INTEGERS: dict[object, Callable[..., Term | None]] = {
    operator.add: operator.add,
    operator.sub: operator.sub,
    operator.mul: operator.mul,
    operator.neg: lambda a: a * -1,
    operator.and_: _absorbing(0, -1),
    operator.or_: _absorbing(-1, 0),
}
_BY_A_CONSTANT: dict[str, Callable[[Term, int], Term | None]] = {
    "ishl": lambda a, count: a * (1 << count % a.bits),
    "udiv": _quotient,
    "umod": _remainder,
    "imod": lambda a, divisor: None if divisor >> a.bits - 1 else _remainder(a, divisor),
}
_OPPOSITES: dict[object, object] = {operator.ge: operator.lt, operator.ne: operator.eq}
_comparisons: dict[object, AluOp] = {}  # one opcode for each test, whatever the size of its Boolean


@cache
def _is_integral(op: AluOp) -> bool:
    return op.per_component and not op.on_floats


@cache
def _operation(op: AluOp, bits: int, controls: FloatControls, flags: frozenset[str]) -> Operation:
    if not op.on_floats:
        return Operation(op, bits, PLAIN)
    sizes = {operand.bits or bits for operand in (op.output, *op.inputs)}
    relevant = FloatControls(*(field & sizes for field in controls._replace(preserve_specials=frozenset())))
    return Operation(op, bits, relevant, 0, demands(op, bits, flags, controls))


def alu(
    terms: Terms,
    op: AluOp,
    bits: int,
    sources: Sequence[Vector],
    components: int,
    controls: FloatControls = PLAIN,
    flags: frozenset[str] = frozenset(),
) -> Vector:
    """As `evaluate`, on terms."""
    if op.is_move:
        return sources[0] if len(sources) == 1 else tuple([source[0] for source in sources])
    opcodes = portable_operations().alu
    if op is opcodes["fsat"]:  # as the clamp that it is defined to be, which passes turn into it and back
        zeros, ones = ((terms.constant(pattern_of(end, bits), bits),) * components for end in (0.0, 1.0))
        raised = alu(terms, opcodes["fmax"], bits, [sources[0], zeros], components, controls, flags)
        return alu(terms, opcodes["fmin"], bits, [raised, ones], components, controls, flags)
    operation = _operation(op, bits, controls, flags)
    if op.reduction and op.output.base == "bool":
        each, join = (opcodes[name] for name in op.reduction)
        tests = alu(terms, each, bits, sources, len(sources[0]), controls, flags)
        return (reduce(lambda a, b: apply(terms, Operation(join, a.bits, PLAIN), (a, b)), tests),)
    if op.output.components:
        arguments = [term for source in sources for term in source]
        return tuple([apply(terms, operation._replace(channel=at), arguments) for at in range(op.output.components)])
    if op.per_component:
        return tuple([apply(terms, operation, lane) for lane in zip(*sources)])
    lanes = (
        [term for kind, source in zip(op.inputs, sources) for term in (source if kind.components else [source[at]])]
        for at in range(components)
    )
    return tuple([apply(terms, operation, lane) for lane in lanes])


def apply(terms: Terms, operation: Operation, arguments: Sequence[Term], size: int = 0) -> Term:
    """`size` is that of the result, where a Boolean is wanted as a truth value."""
    op, bits = operation.op, operation.bits
    size = size or op.output.bits or bits
    if op.is_boolean_select:
        return terms.choose(terms.nonzero(arguments[0]), arguments[1], arguments[2])
    if all(argument.is_table for argument in arguments) and (table := _folded(terms, operation, arguments)):
        return table if table.bits == size else terms.nonzero(table)
    if op.output.base == "bool":
        return terms.widened(_test(terms, operation, arguments), size)
    if size > 1 and _is_integral(op) and (simplified := _on_integers(op, size, arguments)):
        return simplified
    if op.meaning in (minimum, maximum) and op.associative and (bound := _bounded_already(operation, *arguments)):
        return bound
    if op.name == "fabs":
        arguments = [without_sign(arguments[0], operation)]
    elif op.name in ("fsub", "fadd") and (number := fraction_of(operation, *arguments)):
        return apply(terms, operation.with_op("ffract"), [number])
    term = terms.make("alu", size, _ordered(operation, arguments), operation)
    if op.name == "frsq" and operation.is_free:
        terms.reals[term] = reciprocal(apply(terms, operation.with_op("fsqrt"), arguments))
    return _one_of_its_kind(term) if op.output.base == "float" and operation.is_loose else term


def _on_integers(op: AluOp, size: int, arguments: Sequence[Term]) -> Term | None:
    if op.name in _BY_A_CONSTANT and op is portable_operations().alu[op.name]:
        a, b = arguments
        return _BY_A_CONSTANT[op.name](a, b.detail) if b.kind == "constant" else None
    rule = _ON_INTEGERS.get(op.meaning)
    return rule(*arguments) if rule and all(argument.bits == size for argument in arguments) else None


def _bounded_already(operation: Operation, a: Term, b: Term) -> Term | None:
    """`max(a, max(a, b))` is the inner one."""
    for operand, inner in ((a, b), (b, a)):
        if inner.kind == "alu" and inner.detail == operation and operand in inner.arguments:
            return inner
    return a if a is b and not operation.op.on_floats else None


def as_one_abs(term: Term) -> Term | None:
    """`|a| * |b|` as `|a * b|`, keeping all that any of the three must keep."""
    if not (is_alu(term, "fmul") and all(is_alu(factor, "fabs") for factor in term.arguments)):
        return None
    flags = term.detail.flags.union(*(factor.detail.flags for factor in term.arguments))
    operation = term.detail._replace(flags=flags)
    product = apply(term.terms, operation, [factor.arguments[0] for factor in term.arguments])
    return apply(term.terms, operation.with_op("fabs"), [product])


def _one_of_its_kind(term: Term) -> Term:
    """The first term that rounds and is the same polynomial."""
    terms, (op, bits, *_) = term.terms, term.detail
    polynomial = polynomial_of(op, bits)
    assert polynomial
    real = terms.reals[term] = polynomial([real_of(argument) for argument in term.arguments])
    return terms.known.setdefault((real, term.bits), term) if rounds(op, bits) else term


def _ordered(operation: Operation, arguments: Sequence[Term]) -> Vector:
    if not operation.op.commutative:
        return tuple(arguments)
    width = operation.op.inputs[0].components or 1
    first, second = arguments[:width], arguments[width : 2 * width]
    is_swapped = [term.number for term in first] > [term.number for term in second]
    return operation.swapped(arguments) if is_swapped else tuple(arguments)


def _folded(terms: Terms, operation: Operation, tables: Sequence[Term]) -> Term | None:
    op, bits, controls, channel, _ = operation
    size = op.output.bits or bits
    if op.fold is None or (op.per_component and not scalar_function(op, bits, controls)):
        return None

    def fold(*patterns: int) -> Term:
        rest = iter(patterns)
        sources = [[next(rest) for _ in range(operand.components or 1)] for operand in op.inputs]
        result = evaluate(op, bits, sources, 1, controls)
        if result is None or (op.undefined and is_undefined(op, bits, sources, controls)):
            return terms.undefined(size)
        return terms.constant(result[channel], size)

    return terms.tabulate(fold, tables)


def _test(terms: Terms, operation: Operation, arguments: Sequence[Term]) -> Term:
    """An operation that gives a Boolean, as a truth value."""
    op = operation.op
    meaning, on_integers = op.meaning, _is_integral(op)
    if on_integers and meaning in (operator.eq, operator.ne):
        same = terms.equal(*arguments)
        return same if meaning is operator.eq else ~same
    has_opposite = meaning is operator.ne or (on_integers and meaning is operator.ge)  # `>=` fails on NaN, as `<` does
    if has_opposite and (opposite := _opposite(op)):
        return ~_test(terms, operation._replace(op=opposite), arguments)
    if meaning and op.output.bits:
        operation = operation._replace(op=_comparisons.setdefault((meaning, op.inputs), op))
    return terms.make("alu", 1, _ordered(operation, arguments), operation)


@cache
def _opposite(op: AluOp) -> AluOp | None:
    wanted = (_OPPOSITES[op.meaning], op.inputs, op.output)
    return next(
        (other for other in portable_operations().alu if (other.meaning, other.inputs, other.output) == wanted), None
    )

"""ALU operations on terms."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import cache

from nirkit.core.ops.alu import AluOp
from nirkit.core.ops.evaluate import evaluate
from nirkit.core.ops.machine_math import mask
from nirkit.core.ops.operations import portable_operations
from nirkit.semantics.kernel.ops import ALIGNMENT_TESTS, Operation
from nirkit.semantics.refinement import is_undefined_on
from nirkit.semantics.symbolic.terms import Term, Terms

# The meanings that the normal form takes apart, where every operand is an integer of one size.
_ON_INTEGERS: dict[object, Callable[..., Term]] = {
    operator.add: operator.add,
    operator.sub: operator.sub,
    operator.mul: operator.mul,
    operator.neg: lambda a: a * -1,
}
_OPPOSITES: dict[object, object] = {operator.ge: operator.lt, operator.ne: operator.eq}

Builder = Callable[[Terms, Sequence[Term], int], Term]


def apply(terms: Terms, operation: Operation, arguments: Sequence[Term], size: int) -> Term:
    """`size` is that of the result, where a Boolean may be wanted as a truth value."""
    if operation.op.is_boolean_select:
        return terms.choose(terms.nonzero(arguments[0]), arguments[1], arguments[2])
    for argument in arguments:
        if not argument.is_table:
            break
    else:
        if table := _folded(terms, operation, arguments):
            return table if table.bits == size else terms.nonzero(table)
    return _builder(operation)(terms, arguments, size)


@cache
def _builder(operation: Operation) -> Builder:
    op = operation.op
    is_integral = op.per_component and not op.on_floats
    if op in ALIGNMENT_TESTS:
        return lambda terms, arguments, size: aligned(arguments[0], ALIGNMENT_TESTS[op])
    if op.output.base == "bool":
        test = _test(operation, is_integral)
        return lambda terms, arguments, size: terms.widened(test(terms, arguments, 1), size)
    is_plain = is_integral and not op.unspecified and not any(each.bits for each in (op.output, *op.inputs))
    if is_plain and operation.bits > 1 and (rule := _ON_INTEGERS.get(op.meaning)):
        return lambda terms, arguments, size: rule(*arguments)
    if op is portable_operations().alu["ishl"]:
        return lambda terms, arguments, size: _shifted(operation, *arguments)
    if op.commutative:
        return lambda terms, arguments, size: terms.make("alu", size, _ordered(operation, arguments), operation)
    return lambda terms, arguments, size: terms.make("alu", size, tuple(arguments), operation)


def _shifted(operation: Operation, a: Term, count: Term) -> Term:
    if count.kind == "constant" and a.bits > 1:
        return a * int(1 << count.detail % a.bits)
    return a.terms.make("alu", a.bits, (a, count), operation)


def swapped(operation: Operation, arguments: Sequence[Term]) -> tuple[Term, ...]:
    """With the first two sources in each other's place."""
    width = operation.op.inputs[0].components or 1
    return (*arguments[width : 2 * width], *arguments[:width], *arguments[2 * width :])


def _ordered(operation: Operation, arguments: Sequence[Term]) -> tuple[Term, ...]:
    if not operation.op.commutative:
        return tuple(arguments)
    width = operation.op.inputs[0].components or 1
    first, second = ([term.number for term in arguments[start : start + width]] for start in (0, width))
    return swapped(operation, arguments) if first > second else tuple(arguments)


def _folded(terms: Terms, operation: Operation, tables: Sequence[Term]) -> Term | None:
    op, bits, controls, _, channel = operation
    size = op.output.bits or bits

    def fold(*patterns: int) -> Term:
        sources = operation.sources(patterns)
        result = evaluate(op, bits, sources, 1, controls)
        if result is None or is_undefined_on(op, bits, sources, controls):
            return terms.fresh(size, "undefined")
        return terms.constant(result[channel], size)

    return terms.tabulate(fold, tables)


def _test(operation: Operation, is_integral: bool) -> Builder:
    """An operation that gives a Boolean, as a truth value."""
    op, meaning = operation.op, operation.op.meaning
    if is_integral and meaning is operator.eq:
        return lambda terms, arguments, size: terms.equal(*arguments)
    has_opposite = meaning is operator.ne or (is_integral and meaning is operator.ge)  # `>=` fails on NaN, as `<` does
    if has_opposite and (opposite := _narrow(_OPPOSITES[meaning], op)):
        test = _test(operation._replace(op=opposite), is_integral)
        return lambda terms, arguments, size: ~test(terms, arguments, 1)
    operation = operation._replace(op=(meaning and _narrow(meaning, op)) or op)
    return lambda terms, arguments, size: terms.make("alu", 1, _ordered(operation, arguments), operation)


def _narrow(meaning: object, op: AluOp) -> AluOp | None:
    """The opcode with this meaning and the inputs of `op` that gives one bit."""
    found = (each for each in portable_operations().alu if each.meaning is meaning and each.inputs == op.inputs)
    return next((each for each in found if each.output.bits == 1), None)


def as_address(term: Term) -> Term:
    """In an address, `amul` is an ordinary product: a driver takes fewer bits only where that is the same."""
    terms = term.terms
    if not any(map(is_address_product, term.arguments if term.kind == "sum" else (term,))):
        return term
    parts = [(exact_product(part, as_address), factor) for part, factor in terms.parts(term)]
    return terms.linear(term.bits, [(terms.split(term)[1], 1), *parts])


def is_address_product(term: Term) -> bool:
    return term.kind == "alu" and term.detail.op.meaning is operator.mul and bool(term.detail.op.unspecified)


def exact_product(term: Term, inner: Callable[[Term], Term] = lambda term: term) -> Term:
    return inner(term.arguments[0]) * inner(term.arguments[1]) if is_address_product(term) else term


def aligned(offset: Term, power: int) -> Term:
    """Whether the offset is a multiple of a power of two. Only its low bits count."""
    terms, offset = offset.terms, as_address(offset)
    parts = [(part, factor % power) for part, factor in terms.parts(offset) if factor << _low_zeros(part) & power - 1]
    rest = terms.linear(offset.bits, [(terms.split(offset)[1] % power, 1), *parts])
    if rest.kind == "constant":
        return terms.constant(not rest.detail, 1)
    test = next(op for op, each in ALIGNMENT_TESTS.items() if each == power)
    return terms.make("alu", 1, (rest,), Operation(test, rest.bits))


def _low_zeros(term: Term, depth: int = 4) -> int:
    """How many of its lowest bits are surely zero."""
    if term.kind in ("constant", "sum"):
        terms = term.terms
        parts = [
            (terms.split(term)[1], 0),
            *((factor, _low_zeros(part, depth - 1)) for part, factor in terms.parts(term)),
        ]
        return min((factor & -factor & mask(64) or 1 << 64).bit_length() - 1 + zeros for factor, zeros in parts)
    if depth <= 0 or term.kind not in ("alu", "choice"):
        return 0
    if term.kind == "choice":
        return min(_low_zeros(term.yes, depth - 1), _low_zeros(term.no, depth - 1))
    if is_address_product(term):
        return _low_zeros(exact_product(term), depth - 1)
    is_resized = term.detail.op.name[:3] in ("u2u", "i2i") and not term.detail.op.unspecified
    if is_resized or term.detail.op.meaning is operator.and_:
        return max(_low_zeros(argument, depth - 1) for argument in term.arguments)
    return 0

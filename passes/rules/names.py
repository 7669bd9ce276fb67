"""The variables and guards that the bundled rules share."""

from nirkit import Term, constants, op, variables

a, b, c, d = variables("a b c d")
p, q = (boolean.sized(1) for boolean in variables("p q"))
K, L, M = constants("K L M")


def is_power_of_two(constant: Term) -> Term:
    return op.ine(constant, 0) & op.ieq(constant & op.isub(constant, 1), 0)


def never_negative(value: Term) -> Term:
    return op.ige(value.signed_low, 0)


def shift(count: Term, value: Term) -> Term:
    """How far `count` really shifts `value`: the count is taken modulo the bit size."""
    return count & op.isub(value.bits, 1)

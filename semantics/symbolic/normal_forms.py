"""Rewrites that both shaders get when they do not match as they are. The tests prove each, in both directions."""

from __future__ import annotations

from nirkit.core.ops.float_controls import PLAIN
from nirkit.core.rules.rule import Node, Rule
from nirkit.core.rules.terms import constants, op, variables
from nirkit.semantics.kernel.ops import Operation, operation_of
from nirkit.semantics.symbolic.arithmetic import apply
from nirkit.semantics.symbolic.terms import Term

(a, b), (K,) = variables("a b"), constants("K")
_IS_POWER = op.ieq(op.bit_count(K), 1)

NORMAL_FORMS = (
    Rule(op.fsat(a), op.fmin(op.fmax(a, 0.0), 1.0)),
    Rule(op.fgeu(a, b), op.inot(op.flt(a, b))),
    Rule(op.fltu(a, b), op.inot(op.fge(a, b))),
    Rule(op.udiv(a, K), op.ushr(a, op.find_lsb(K)), when=_IS_POWER),
    Rule(op.umod(a, K), a & op.isub(K, 1), when=_IS_POWER),
    Rule(op.imod(a, K), a & op.isub(K, 1), when=_IS_POWER & op.ilt(0, K)),
    Rule(a & 0, 0),
    Rule(a & -1, a),
    Rule(a | 0, a),
    Rule(a | -1, -1),
    Rule(op.ushr(a, 0), a),
    Rule(op.ishr(a, 0), a),
)
_BY_OPCODE = {
    name: [rule for rule in NORMAL_FORMS if rule.pattern.term.name == name]
    for name in {rule.pattern.term.name for rule in NORMAL_FORMS}
}


def in_normal_form(term: Term) -> Term:
    """Given that its arguments are. Each pattern is one opcode, on variables and numbers."""
    operation: Operation = term.detail
    if term.kind != "alu" or operation.controls != PLAIN:
        return term
    orders = [term.arguments, term.arguments[::-1]] if operation.op.commutative else [term.arguments]
    for rule in _BY_OPCODE.get(operation.op.name, ()):
        for arguments in orders:
            places = list(zip(rule.pattern.arguments, arguments))
            if term.bits & rule.pattern.size.choices and all(_fits(*place) for place in places):
                bound = {node.term.name: argument for node, argument in places}
                if all(_built(guard, bound, term) is term.terms.true for guard in rule.guards):
                    return _built(rule.replacement, bound, term)
    return term


def _fits(node: Node, term: Term) -> bool:
    if node.term.kind == "number":
        return term.kind == "constant" and term.detail == node.pattern(term.bits)
    return node.term.kind == "variable" or term.kind == "constant"


def _built(node: Node, bound: dict[str, Term], replaced: Term) -> Term:
    """Every size that the rule leaves open is that of the term that it replaces, and so are the flags."""
    terms = replaced.terms
    bits = node.size.choices if node.size.choices.bit_count() == 1 else replaced.bits
    if node.term.kind == "number":
        return terms.constant(node.pattern(bits), bits)
    if node.term.kind != "apply":
        return bound[node.term.name]
    arguments, opcode = [_built(each, bound, replaced) for each in node.arguments], node.term.opcode.declaration
    return apply(terms, operation_of(opcode, arguments[0].bits, PLAIN, replaced.detail.flags), arguments, bits)

"""Making terms anew, with something else in place of some: other variables, normal forms, or a choice."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from nirkit.semantics.symbolic.arithmetic import apply
from nirkit.semantics.symbolic.memories import Address, Layer, load, store
from nirkit.semantics.symbolic.terms import PRODUCT, Term, reachable


class Rewriter:
    """`change` gets each term once its arguments are new. What it `keeps` stays as it is, with all below it.

    `given` has what becomes of some terms, whose arguments are then not looked at.
    """

    def __init__(
        self,
        change: Callable[[Term], Term] = lambda term: term,
        keeps: Callable[[Term], bool] = lambda term: False,
        given: Mapping[Term, Term] | None = None,
    ) -> None:
        self._change, self._keeps, self._new = change, keeps, dict(given or {})

    def __call__(self, root: Term) -> Term:
        new, keeps = self._new, self._keeps
        if root in new or keeps(root):
            return new.get(root, root)
        for term in reachable([root], lambda term: term in new or keeps(term)):
            if term not in new and not keeps(term):
                arguments = tuple([new.get(argument, argument) for argument in term.arguments])
                new[term] = self._change(term if arguments == term.arguments else _rebuilt(term, arguments))
        return new[root]


def renaming(names: Mapping[Term, Term]) -> Rewriter:
    """For the variables of loops."""
    is_idle = all(old is new for old, new in names.items())
    return Rewriter(lambda term: names.get(term, term), lambda term: is_idle or not term.varies)


def _rebuilt(term: Term, arguments: tuple[Term, ...]) -> Term:
    terms = term.terms
    match term.kind:
        case "sum":
            return terms.linear(term.bits, [(term.detail[0], 1), *zip(arguments, term.detail[1])])
        case "alu":
            return apply(terms, term.detail, arguments, term.bits)
        case "equal":
            return terms.equal(*arguments)
        case "choice":
            return terms.diagram(*arguments)
        case "select":
            return terms.choose(*arguments)
        case "load":
            return load(arguments[0], Address(*arguments[1:]), term.bits, term.detail)
        case "written":
            memory, region, anchor, *values = arguments
            layer = Layer(memory, region, anchor, {})
            for cell, value in zip(term.detail, values):
                memory = store(memory, layer.address(cell), value)
            return memory
        case "function" if term.detail == PRODUCT:
            return terms.product(*arguments)
    return terms.make(term.kind, term.bits, arguments, term.detail)

"""Terms for scalars, each made only once, and in a normal form so that most equal values are one object.

Sums and multiples are flattened. Choices form an ordered decision diagram, which makes them independent of how the
branches that led to them were nested. A truth value is such a diagram with 1 and 0 at its leaves.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any, Literal

from nirkit.core.ops.machine_math import mask

Kind = Literal[
    "constant",
    "undefined",  # its detail tells it from others, with which it need not agree
    "input",  # the detail is a `PipelineInput`
    "function",  # of its arguments, about which nothing more is known
    "convergent",  # the same, but of their values in all the invocations in which the first holds
    "variable",  # of a loop
    "sum",  # the detail is a constant and each argument's factor
    "alu",
    "equal",
    "choice",  # a node of a diagram: an atom, and the value if it holds and if not
    "select",  # a choice that was too large for a diagram
    "written",  # a memory: see memories.py
    "load",
]

MEMORY = 0  # the `bits` of a term that stands for a whole memory
PRODUCT = "product"  # the name of the function that multiplies two integers
_TALLEST = 14  # atoms on one path through a diagram
_MOST_TERMS = 300_000
_by_number, _varies = attrgetter("number"), attrgetter("varies")


class Unsupported(Exception):
    """The symbolic evaluator cannot follow a shader, which is then only tested."""


class Term:
    """If it depends on a truth value, `atom` is the first such, and `yes` and `no` are what it is in each case."""

    __slots__ = (
        "arguments", "atom", "bits", "detail", "height", "is_table", "kind", "no", "number", "terms", "varies", "yes",
    )  # fmt: skip

    yes: Term
    no: Term

    def __init__(self, terms: Terms, kind: Kind, bits: int, arguments: tuple[Term, ...], detail: Any) -> None:
        self.terms, self.kind, self.bits, self.arguments, self.detail = terms, kind, bits, arguments, detail
        self.number = len(terms.made)  # larger than those of its arguments
        self.varies: bool = kind == "variable" or any(map(_varies, arguments))  # with the iteration of a loop
        self.atom: Term | None = None
        self.height = 0
        self.is_table = kind == "constant"  # a diagram whose leaves are all constants
        if kind == "choice":
            self.atom, self.yes, self.no = arguments
            self.height = 1 + max(self.yes.height, self.no.height)
            self.is_table = self.yes.is_table and self.no.is_table
        elif bits == 1 and kind != "constant":
            self.atom, self.yes, self.no, self.height, self.is_table = self, terms.true, terms.false, 1, True

    def __add__(self, other: Term | int) -> Term:
        if isinstance(other, int):
            return self.terms.moved(self, other)
        return self.terms.linear(self.bits, ((self, 1), (other, 1)))

    def __sub__(self, other: Term | int) -> Term:
        return self.terms.linear(self.bits, ((self, 1), (other, -1)))

    def __mul__(self, other: Term | int) -> Term:
        if isinstance(other, int):
            return self.terms.linear(self.bits, ((self, other),))
        return self.terms.product(self, other)

    __radd__, __rmul__ = __add__, __mul__

    def __and__(self, other: Term) -> Term:
        return self.terms.choose(self, other, self.terms.false)

    def __or__(self, other: Term) -> Term:
        return self.terms.choose(self, self.terms.true, other)

    def __invert__(self) -> Term:
        return self.terms.choose(self, self.terms.false, self.terms.true)

    def __repr__(self) -> str:
        return f"<{self.kind} {self.number} {self.detail} of {[argument.number for argument in self.arguments]}>"


def reachable(roots: Iterable[Term], stops: Callable[[Term], bool] = lambda term: False) -> list[Term]:
    """Arguments come before their users. The walk takes in a term at which it `stops`, but not its arguments."""
    seen = set(roots)
    pending = list(seen)
    while pending:
        term = pending.pop()
        if stops(term):
            continue
        for argument in term.arguments:
            if argument not in seen:
                seen.add(argument)
                pending.append(argument)
    return sorted(seen, key=_by_number)


class Terms:
    """Makes the terms of the shaders that are compared with each other."""

    def __init__(self) -> None:
        self.made: dict[Hashable, Term] = {}
        self.known: dict[Hashable, Term] = {}  # what the recursive constructors have worked out
        self.reals: dict[Term, Any] = {}  # see reals.py
        self._constants: dict[tuple[int, int], Term] = {}
        self.allow_more()
        self.true, self.false = self.constant(1, 1), self.constant(0, 1)

    def allow_more(self) -> None:
        self._most = len(self.made) + len(self.known) + _MOST_TERMS

    def make(self, kind: Kind, bits: int, arguments: tuple[Term, ...] = (), detail: Hashable = None) -> Term:
        key = (kind, bits, arguments, detail)
        term = self.made.get(key)
        if term is None:
            if len(self.made) + len(self.known) > self._most:
                raise Unsupported("it is too large")
            term = self.made[key] = Term(self, kind, bits, arguments, detail)
        return term

    def constant(self, value: int, bits: int) -> Term:
        found = self._constants.get((value, bits))
        if found is None:
            found = self._constants[value, bits] = self.make("constant", bits, (), value & mask(bits))
        return found

    def undefined(self, bits: int, name: Hashable) -> Term:
        return self.make("undefined", bits, (), name)

    def function(self, name: Hashable, bits: int, *arguments: Term) -> Term:
        return self.make("function", bits, arguments, name)

    def fresh(self, bits: int, kind: Kind = "function") -> Term:
        return self.make(kind, bits, (), len(self.made))

    # Integers

    def linear(self, bits: int, parts: Iterable[tuple[Term | int, int]]) -> Term:
        """The sum of terms, each with a factor."""
        constant, factors, ones = 0, dict[Term, int](), mask(bits)
        for term, factor in parts:
            if isinstance(term, int):
                constant += term * factor
            elif term.kind == "constant":
                constant += term.detail * factor
            elif term.kind == "sum":
                constant += term.detail[0] * factor
                for inner, its_factor in zip(term.arguments, term.detail[1]):
                    factors[inner] = factors.get(inner, 0) + its_factor * factor
            elif term.kind == "undefined" and factor & 1:  # an odd multiple of one is anything, and so is the sum
                return term
            else:
                factors[term] = factors.get(term, 0) + factor
        kept = sorted((term for term, factor in factors.items() if factor & ones), key=_by_number)
        if not kept:
            return self.constant(constant, bits)
        detail = (constant & ones, tuple([factors[term] & ones for term in kept]))
        return kept[0] if detail == (0, (1,)) else self.make("sum", bits, tuple(kept), detail)

    def moved(self, term: Term, distance: int) -> Term:
        """As `linear`, for the commonest sum: an address and a constant."""
        if term.kind == "constant":
            return self.constant(term.detail + distance, term.bits)
        if term.kind == "sum" and (constant := term.detail[0] + distance & mask(term.bits)):
            return self.make("sum", term.bits, term.arguments, (constant, term.detail[1]))
        return self.linear(term.bits, ((term, 1), (distance, 1)))

    def split(self, term: Term) -> tuple[Term, int]:
        """The part that is not constant, and the part that is."""
        if term.kind == "constant":
            return self.constant(0, term.bits), term.detail
        constant = term.detail[0] if term.kind == "sum" else 0
        return (term - constant if constant else term), constant

    def parts(self, term: Term) -> Iterator[tuple[Term, int]]:
        """What a sum adds up besides its constant, each with its factor."""
        if term.kind == "sum":
            yield from zip(term.arguments, term.detail[1])
        elif term.kind != "constant":
            yield term, 1

    def product(self, a: Term, b: Term) -> Term:
        if a.kind == "constant" or b.kind == "constant":
            return b * int(a.detail) if a.kind == "constant" else a * int(b.detail)
        return self.make("function", a.bits, tuple(sorted((a, b), key=_by_number)), PRODUCT)

    def equal(self, a: Term, b: Term) -> Term:
        if a.is_table and b.is_table and (table := self.tabulate(lambda x, y: self.constant(x == y, 1), (a, b))):
            return table
        difference = a - b if a.bits > 1 else None
        if difference and difference.kind == "constant":
            return self.constant(not difference.detail, 1)
        if difference and difference.kind == "sum" and difference.detail[1] in ((1,), (mask(a.bits),)):
            constant, (factor,) = difference.detail
            a, b = difference.arguments[0], self.constant(-constant * factor, a.bits)
        return self.make("equal", 1, tuple(sorted((a, b), key=_by_number)))

    def nonzero(self, term: Term) -> Term:
        return term if term.bits == 1 else ~self.equal(term, self.constant(0, term.bits))

    def widened(self, truth: Term, bits: int) -> Term:
        """A truth value as a Boolean of any size."""
        return truth if bits == 1 else self.choose(truth, self.constant(-1, bits), self.constant(0, bits))

    # Choices

    def choose(self, condition: Term, yes: Term, no: Term) -> Term:
        if condition is self.true or yes is no:
            return yes
        if condition is self.false:
            return no
        if yes.kind == no.kind == "undefined":
            return yes
        yes = self.true if yes is condition else yes
        no = self.false if no is condition else no
        if condition.height + yes.height + no.height > _TALLEST:
            return self.make("select", yes.bits, (condition, yes, no))
        return self.diagram(condition, yes, no)

    def diagram(self, condition: Term, yes: Term, no: Term) -> Term:
        """As `choose`, however tall the result."""
        if condition is self.true or yes is no:
            return yes
        if condition is self.false:
            return no
        found = self.known.get((condition, yes, no))
        if found is None:
            atom, (taken, left) = self.cases((condition, yes, no))
            found = self.known[condition, yes, no] = self._node(atom, self.diagram(*taken), self.diagram(*left))
        return found

    def cases(self, terms: Sequence[Term]) -> tuple[Term, tuple[list[Term], list[Term]]]:
        """The first atom of these diagrams, and what they are if it holds and if not."""
        atom = min([term.atom for term in terms if term.atom], key=_by_number)
        taken = [term.yes if term.atom is atom else term for term in terms]
        return atom, (taken, [term.no if term.atom is atom else term for term in terms])

    def _node(self, atom: Term, yes: Term, no: Term) -> Term:
        if yes is no:
            return yes
        return atom if yes is self.true and no is self.false else self.make("choice", yes.bits, (atom, yes, no))

    def tabulate(self, function: Callable[..., Term], tables: Sequence[Term]) -> Term | None:
        """A function of constants, applied at every leaf. None if that would be too large."""
        if sum(table.height for table in tables) > _TALLEST:
            return None
        return self._at_leaves(function, tuple(tables), {})

    def _at_leaves(
        self, function: Callable[..., Term], tables: tuple[Term, ...], results: dict[tuple[Term, ...], Term]
    ) -> Term:
        if tables not in results:
            if any(table.atom for table in tables):
                atom, arms = self.cases(tables)
                yes, no = (self._at_leaves(function, tuple(arm), results) for arm in arms)
                results[tables] = self._node(atom, yes, no)
            else:
                results[tables] = function(*[table.detail for table in tables])
        return results[tables]

    def assuming(self, term: Term, fact: Term) -> Term:
        """A term that is the same wherever the fact holds, and may be simpler."""
        if term.atom is None or fact.atom is None:
            return term
        found = self.known.get((term, fact))
        if found is None:
            if fact.atom.number < term.atom.number:
                found = self.assuming(term, self.diagram(fact.yes, self.true, fact.no))
            else:
                atom, (taken, left) = self.cases((term, fact))
                if self.false in (taken[1], left[1]):
                    found = self.assuming(*(left if taken[1] is self.false else taken))
                else:
                    found = self._node(atom, self.assuming(*taken), self.assuming(*left))
            self.known[term, fact] = found
        return found

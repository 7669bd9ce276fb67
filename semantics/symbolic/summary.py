"""What a shader does, as terms: its side effects, its loops, and all that must hold for it to be defined."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import NamedTuple

from nirkit.semantics.kernel.spaces import Space
from nirkit.semantics.symbolic.terms import Term


class Event(NamedTuple):
    """A side effect. Whatever it gives or changes is a function of how many came before it."""

    name: Hashable
    guard: Term
    operands: tuple[Term, ...]  # the first is that count
    memories: Mapping[Space, Term]  # those that it lets the outside see, as far as the shader has written them
    epochs: Mapping[str, Term]  # by mode: when others last changed it


class AccessKind(NamedTuple):
    action: str  # "read", "write" or "update"
    space: Space
    bits: int


class Obligation(NamedTuple):
    """Something that is undefined behaviour unless it holds: a promise, or an access that might fault."""

    kind: AccessKind | str  # or "promise", "uniform", or another operation that might fault
    guard: Term
    operands: tuple[Term, ...]
    iterations: tuple[Term, ...]  # of the loops around it
    qualifiers: frozenset[str] = frozenset()
    is_asked: bool = True  # False for one that may be counted on, but that the result need not earn


class LoopVariable(NamedTuple):
    term: Term
    first: Term
    next: Term


class LoopSummary(NamedTuple):
    entered: Term
    repeats: Term
    variables: list[LoopVariable]
    depth: int  # how many loops are around it


class Summary(NamedTuple):
    events: list[Event]  # the last is the end of the shader
    obligations: list[Obligation]
    loops: list[LoopSummary]
    ends: Term  # whether each loop keeps to the bound that it was given
    size: int  # of its kernel

    def roots(self) -> Iterator[Term]:
        for event in self.events:
            yield from (event.guard, *event.operands, *event.memories.values(), *event.epochs.values())
        for obligation in self.obligations:
            yield from (obligation.guard, *obligation.operands, *obligation.iterations)

    def all_roots(self) -> Iterator[Term]:
        yield from self.roots()
        for loop in self.loops:
            yield from (loop.entered, loop.repeats, *(term for variable in loop.variables for term in variable))

    def rewritten(self, new: Callable[[Term], Term]) -> Summary:
        events = [
            Event(
                name,
                new(guard),
                tuple(map(new, operands)),
                {space: new(memory) for space, memory in memories.items()},
                {mode: new(epoch) for mode, epoch in epochs.items()},
            )
            for name, guard, operands, memories, epochs in self.events
        ]
        obligations = [
            Obligation(kind, new(guard), tuple(map(new, operands)), tuple(map(new, iterations)), qualifiers, is_asked)
            for kind, guard, operands, iterations, qualifiers, is_asked in self.obligations
        ]
        loops = [
            LoopSummary(new(entered), new(repeats), [LoopVariable(*map(new, each)) for each in variables], depth)
            for entered, repeats, variables, depth in self.loops
        ]
        return Summary(events, obligations, loops, new(self.ends), self.size)

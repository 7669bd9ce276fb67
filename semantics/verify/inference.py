"""Inferring the layout that a dump does not show, from a shader in which the same accesses are lowered.

Each pair of accesses gives linear equations in the unknown offsets and strides. An equation that contradicts earlier
ones is left out, and so is a measure that would lay two members over each other. The shaders then differ when run.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from nirkit.core.numbers import as_signed
from nirkit.semantics.lowering.layout import Measure, is_stride
from nirkit.semantics.symbolic.survey import OffsetPart, Reached
from nirkit.semantics.symbolic.terms import Term

Pair = tuple[Reached, Reached]
_Equation = dict[str, Fraction]  # the factor of each unknown, in a sum that is zero
_KNOWN = ""  # the key of its constant
_MOST_ELEMENTS = 256  # of an array that are checked against the other members


class Inferred(NamedTuple):
    layouts: dict[str, int]
    odd: list[str]  # the keys of those that no layout rule would give
    is_sure: bool  # whether the accesses paired one for one, so that a difference is not the pairing's fault


def infer(before: Sequence[Reached], after: Sequence[Reached]) -> Inferred:
    is_sure = [_kind(access) for access in before] == [_kind(access) for access in after]
    pairs = list(zip(before, after)) if is_sure else list(_paired_loosely(before, after))
    guesses = {
        part.measure.key: part.measure.size for access in (*before, *after) for part in access.parts if part.measure.key
    }
    equations = [equation for pair in pairs for equation in _equations(pair)]
    # An offset that nothing fixes is 0, unless that lays members over each other, as where both sides hide theirs.
    at_zero = {key: size if is_stride(key) else 0 for key, size in guesses.items()}
    candidates = [_solved(equations, free) for free in (at_zero, guesses)]
    for layouts, side in product(candidates, (before, after)):
        _keep_apart(side, layouts)
    layouts = max(candidates, key=len)
    return Inferred(layouts, list(_odd((*before, *after), layouts)), is_sure or not guesses)


def _kind(access: Reached) -> tuple[str, int, str]:
    return access.op.kind, access.size, access.space.mode


def _memory(access: Reached) -> str:
    return f"{access.space.name} {access.region.detail.name if access.region.kind == 'input' else ''}"


def _first_accesses(accesses: Iterable[Reached]) -> dict[str, list[Reached]]:
    found: defaultdict[str, dict[object, Reached]] = defaultdict(dict)
    for access in accesses:
        found[_memory(access)].setdefault((access.region.number, access.offset), access)
    return {memory: list(first.values()) for memory, first in found.items()}


def _paired_loosely(before: Sequence[Reached], after: Sequence[Reached]) -> Iterator[Pair]:
    """An optimizer drops and merges accesses, but keeps the order in which the places of a memory are first reached."""
    paired: set[tuple[str, str]] = set()
    for kinds in (("read", "write", "update"), ("write",), ("read",)):
        for only_live in (True, False):
            ours, theirs = (
                _first_accesses(t for t in side if t.op.kind in kinds and (t.is_live or not only_live))
                for side in (before, after)
            )
            for memory, accesses in ours.items():
                is_new = (memory, kinds[0]) not in paired
                if is_new and [*map(_kind, accesses)] == [*map(_kind, theirs.get(memory, ()))]:
                    paired.update((memory, kind) for kind in kinds)
                    yield from zip(accesses, theirs[memory])


def _odd(accesses: Iterable[Reached], layouts: dict[str, int]) -> Iterator[str]:
    """Every rule aligns a scalar to its size, and starts a block's first member at 0."""
    for access in accesses:
        for measure, times, _ in access.parts:
            if (
                measure.key in layouts
                and (layouts[measure.key] % access.size or layouts[measure.key] < 0)
                and times.detail != 0
            ):
                yield measure.key


def _affine(term: Term) -> Iterator[tuple[Term | None, int]]:
    yield None, as_signed(term.terms.split(term)[1], term.bits)
    yield from ((inner, as_signed(factor, term.bits)) for inner, factor in term.terms.parts(term))


def _form(access: Reached) -> list[Counter[str]]:
    """The constant part of an offset, and then the factor of each computed index, as sums of unknowns."""
    known = access.offset
    form: defaultdict[Term | None, Counter[str]] = defaultdict(Counter)
    for measure, times, _ in access.parts:
        for index, factor in _affine(times) if measure.key else ():
            form[index][measure.key] += factor
            known -= (index or known.terms.constant(1, known.bits)) * (factor * measure.size)
    for index, factor in _affine(known):
        form[index][_KNOWN] += factor
    return [form[index] for index in sorted(form, key=lambda index: index.number if index else -1)]


def _equations(pair: Pair) -> Iterator[_Equation]:
    ours, theirs = map(_form, pair)
    for a, b in zip(ours, theirs) if len(ours) == len(theirs) else ():
        yield {key: Fraction(a[key] - b[key]) for key in {**a, **b} if a[key] != b[key]}


def _substituted(equation: _Equation, solved: dict[str, _Equation]) -> _Equation:
    result: defaultdict[str, Fraction] = defaultdict(Fraction)
    for key, factor in equation.items():
        for inner, its_factor in solved.get(key, {key: Fraction(1)}).items():
            result[inner] += factor * its_factor
    return {key: factor for key, factor in result.items() if factor}


def _solved(equations: Iterable[_Equation], guesses: dict[str, int]) -> dict[str, int]:
    """An unknown that the accesses leave open can have any value, as no run shows it."""
    solved: dict[str, _Equation] = {}
    free: set[str] = set()
    for given in {tuple(equation.items()): equation for equation in equations}.values():
        equation = _substituted(given, solved)
        unknowns = [key for key in equation if key != _KNOWN]
        if not unknowns:
            continue
        pivot = min(reversed(unknowns), key=lambda key: (abs(equation[key]) != 1, is_stride(key)))
        value = {key: -factor / equation[pivot] for key, factor in equation.items() if key != pivot}
        if pivot in free:
            solved = {key: _substituted(old, {pivot: value}) if pivot in old else old for key, old in solved.items()}
        solved[pivot] = value
        free.update(unknowns)
    sizes = {key: guesses[key] for key in sorted(free - solved.keys())}
    for key, value in solved.items():
        size = sum(factor * (1 if inner == _KNOWN else sizes[inner]) for inner, factor in value.items())
        sizes |= {key: int(size)} if size == int(size) else {}
    return sizes


def _keep_apart(accesses: Sequence[Reached], layouts: dict[str, int]) -> None:
    """Drop each measure that makes two paths into one type meet."""
    owners: dict[object, object] = {}
    tried: set[object] = set()
    for access in accesses:
        parts, shape = access.parts, access.shape
        keys = [part.measure.key for part in parts if part.measure.key]
        if not (shape and keys and all(key in layouts for key in keys)):
            continue
        where = (_memory(access), shape.root, shape.root_type)
        route = (where, access.size, *[(part.measure, _constant_count(part)) for part in parts])
        if route in tried:
            continue
        tried.add(route)
        for stride, path in _paths(parts):
            start = sum(layouts.get(measure.key, measure.size) * count for measure, count in path)
            if any(owners.setdefault((where, start + byte), path) != path for byte in range(access.size)):
                # Without its stride alone, an array would get the natural one, and might lie as it did.
                for key in (keys[0], stride):
                    layouts.pop(key, None)
                break


def _constant_count(part: OffsetPart) -> int | None:
    return int(part.times.detail) if part.times.kind == "constant" else None


def _paths(parts: Sequence[OffsetPart]) -> Iterator[tuple[str, list[tuple[Measure, int]]]]:
    """Where an access can lead, as measures and their counts. Each computed index steps in turn, and names its key."""

    def path(stepped: int, index: int) -> list[tuple[Measure, int]]:
        counts = [index if at == stepped else _constant_count(part) for at, part in enumerate(parts)]
        return [(part.measure, count) for part, count in zip(parts, counts) if count]

    yield "", path(-1, 0)
    for at, part in enumerate(parts):
        if _constant_count(part) is None:
            # A pointer that steps to its neighbours has no length either, but need not reach far.
            is_unsized_array = part.measure.key and not (at and parts[at - 1].measure == part.measure)
            length = part.length or (_MOST_ELEMENTS if is_unsized_array else 2)
            yield from ((part.measure.key, path(at, index)) for index in range(1, min(length, _MOST_ELEMENTS)))

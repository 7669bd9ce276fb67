"""Memories as terms.

A memory is an unknown one, a choice between two, or one with some cells `written` over it. The cells of one layer lie
at constant distances from each other, and do not overlap. So their order does not matter, and they are kept sorted.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from nirkit.core.ops.machine_math import mask
from nirkit.semantics.kernel.spaces import Space
from nirkit.semantics.symbolic.terms import MEMORY, Term

Cell = tuple[int, int]  # its distance in bytes, and its bits
ZEROS = "zeros"  # the name of a memory that holds nothing else


class Address(NamedTuple):
    region: Term  # which buffer or vertex
    offset: Term


class Layer(NamedTuple):
    below: Term
    region: Term
    anchor: Term  # the part of the cells' offsets that is not constant
    cells: dict[Cell, Term]

    def address(self, cell: Cell) -> Address:
        return Address(self.region, self.anchor + cell[0])

    def value(self, cell: Cell, overlap: bool) -> Term:
        return self.cells.get(cell) or load(self.below, self.address(cell), cell[1], overlap)

    def term(self) -> Term:
        if not self.cells:
            return self.below
        order = sorted(self.cells)
        arguments = (self.below, self.region, self.anchor, *[self.cells[cell] for cell in order])
        return self.below.terms.make("written", MEMORY, arguments, tuple(order))


def may_overlap(space: Space) -> bool:
    """Whether two of its regions may be one memory."""
    return space.regions == "descriptor" and space.is_concurrent


def layer_of(memory: Term) -> Layer | None:
    if memory.kind != "written":
        return None
    below, region, anchor, *values = memory.arguments
    return Layer(below, region, anchor, dict(zip(memory.detail, values)))


def size_of(bits: int) -> int:
    return bits // 8


def _overlap(one: Cell, other: Cell, ones: int) -> bool:
    return one[0] - other[0] & ones < size_of(other[1]) or other[0] - one[0] & ones < size_of(one[1])


def _find(cell: Cell, cells: Sequence[Cell], ones: int) -> tuple[int, bool]:
    """Where a cell belongs among a layer's, and whether it overlaps one. Offsets wrap, so the ends are neighbours."""
    position = bisect_left(cells, cell)
    return position, _overlap(cell, cells[position % len(cells)], ones) or _overlap(cell, cells[position - 1], ones)


def load(memory: Term, address: Address, bits: int, regions_overlap: bool) -> Term:
    terms, region = memory.terms, address.region
    anchor, distance = terms.split(address.offset)
    cell, ones = (distance, bits), mask(anchor.bits)
    while memory.kind == "written":
        below, its_region, its_anchor = memory.arguments[:3]
        if its_region is region and its_anchor is anchor:
            position, overlaps = _find(cell, memory.detail, ones)
            if overlaps and cell in memory.detail[position : position + 1]:
                return memory.arguments[3 + position]
            if overlaps:
                break
        elif regions_overlap or its_region is region or not its_region.kind == region.kind == "constant":
            break
        memory = below
    if memory.kind in ("choice", "select"):
        key = ("load", memory, address, bits)
        if key not in terms.known:
            condition, *arms = memory.arguments
            terms.known[key] = terms.choose(condition, *(load(arm, address, bits, regions_overlap) for arm in arms))
        return terms.known[key]
    if memory.kind == "undefined":
        return terms.undefined(bits, (memory, address))
    if memory.detail == ZEROS:
        return terms.constant(0, bits)
    return terms.make("load", bits, (memory, *address), regions_overlap)


def store(memory: Term, address: Address, value: Term) -> Term:
    terms, region = memory.terms, address.region
    anchor, distance = terms.split(address.offset)
    cell = (distance, value.bits)
    if memory.kind == "written" and memory.arguments[1:3] == (region, anchor):
        cells, arguments = memory.detail, memory.arguments
        position, overlaps = _find(cell, cells, mask(anchor.bits))
        end = position + (cell in cells[position : position + 1])  # past the cell that it replaces, if any
        if end > position or not overlaps:
            arguments = (*arguments[: 3 + position], value, *arguments[3 + end :])
            return terms.make("written", MEMORY, arguments, (*cells[:position], cell, *cells[end:]))
    return terms.make("written", MEMORY, (memory, region, anchor, value), (cell,))


def common_layers(one: Term, other: Term) -> tuple[Layer, Layer] | None:
    """Two memories as layers of the same place over the same memory, if they can be seen so. One may be empty."""
    ours, theirs = layer_of(one), layer_of(other)
    if ours and theirs and ours[:3] == theirs[:3]:
        ones = mask(ours.anchor.bits)
        own, foreign = ours.cells.keys() - theirs.cells.keys(), theirs.cells.keys() - ours.cells.keys()
        return None if any(_overlap(a, b, ones) for a in own for b in foreign) else (ours, theirs)
    if ours and ours.below is other:
        return ours, ours._replace(cells={})
    return (theirs._replace(cells={}), theirs) if theirs and theirs.below is one else None


def choose_memory(space: Space, condition: Term, yes: Term, no: Term) -> Term:
    terms = condition.terms
    layers = common_layers(yes, no)
    if layers is None or (space.is_concurrent and layers[0].cells.keys() != layers[1].cells.keys()):
        return terms.choose(condition, yes, no)
    cells = {
        cell: terms.choose(condition, *(layer.value(cell, may_overlap(space)) for layer in layers))
        for cell in layers[0].cells | layers[1].cells
    }
    return layers[0]._replace(cells=cells).term()

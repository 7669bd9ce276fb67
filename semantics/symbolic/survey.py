"""The places outside that a shader reaches, in order, for relating its derefs to another shader's offsets."""

from __future__ import annotations

from typing import NamedTuple

from nirkit.core.values.words import Mode
from nirkit.semantics.kernel.ops import Kernel, Op, Operation
from nirkit.semantics.kernel.spaces import Space
from nirkit.semantics.lowering.layout import Measure, Shape
from nirkit.semantics.symbolic.arithmetic import apply, as_address
from nirkit.semantics.symbolic.flow import Flow
from nirkit.semantics.symbolic.summary import Event
from nirkit.semantics.symbolic.terms import Term, Terms, reachable


class OffsetPart(NamedTuple):
    measure: Measure
    times: Term
    length: int  # of the array


class Reached(NamedTuple):
    """One scalar that is read or written."""

    op: Op
    region: Term
    offset: Term
    shape: Shape | None  # none for a lowered access
    parts: tuple[OffsetPart, ...]
    is_live: bool = True  # False for a load whose value is not used

    @property
    def space(self) -> Space:
        space: Space = self.op.detail.space
        return space

    @property
    def size(self) -> int:
        return (self.op.bits or self.op.args[2].bits) // 8


class _Survey(Flow):
    """Notes each access as an event. A load gives an unknown that depends on its place alone."""

    def _noted(self, op: Op) -> Term | None:
        space = op.detail.space
        if space.is_private or space.mode == Mode.SHARED or space.owner:
            return None
        region, offset, *operands = self.arguments(op)
        shape, parts = op.detail.layout or (None, ())
        counted = [OffsetPart(measure, self._count(times, offset.bits), length) for measure, times, length in parts]
        value = self.terms.function(space, op.bits or 32, region, offset)
        reached = Reached(op, region, as_address(offset), shape, tuple(counted))
        self.events.append(Event(reached, self.guard, (value, *operands), {}, {}))
        return value

    def _count(self, times: Op | int, bits: int) -> Term:
        if isinstance(times, int):
            return self.terms.constant(times, bits)
        term: Term = self.values[times.number]
        resize = self.kernel.shader.operations.alu[f"i2i{bits}"]
        return term if term.bits == bits else apply(self.terms, Operation(resize, term.bits), [term], bits)

    def get(self, op: Op) -> Term:
        return self._as_index(super().get(op))

    def alu(self, op: Op) -> Term:
        return self._as_index(super().alu(op))

    def _as_index(self, term: Term) -> Term:
        """A choice among constants would take its stride into them, where it no longer shows."""
        return self.terms.function("a choice", term.bits, term) if term.atom and term.bits > 1 else term

    def read(self, op: Op) -> Term:
        return self._noted(op) or super().read(op)

    def update(self, op: Op) -> Term:
        return self._noted(op) or super().update(op)

    def write(self, op: Op) -> None:
        if not self._noted(op):
            super().write(op)

    def pick(self, op: Op) -> Term:
        is_view = op.args[0].detail.title == "a layout"
        return self.terms.constant(0, op.bits) if is_view else super().pick(op)


def survey(kernel: Kernel) -> list[Reached]:
    """Raises `Unsupported`."""
    summary = _Survey(Terms(), kernel, {}, unroll=True).summary()
    others = [event for event in summary.events if not _is_load(event)]
    live = set(reachable(summary._replace(events=others, obligations=[]).all_roots()))
    return [
        event.name._replace(is_live=not _is_load(event) or event.operands[0] in live)
        for event in summary.events
        if isinstance(event.name, Reached)
    ]


def _is_load(event: Event) -> bool:
    return isinstance(event.name, Reached) and event.name.op.kind == "read"

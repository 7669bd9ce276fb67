"""The places outside that a shader reaches, in order, for relating its derefs to another shader's offsets."""

from __future__ import annotations

from typing import NamedTuple

from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.values.words import Mode
from nirkit.semantics.interface.places import Interface
from nirkit.semantics.symbolic.arithmetic import Vector
from nirkit.semantics.symbolic.flow import Flow
from nirkit.semantics.symbolic.places import Part, Place
from nirkit.semantics.symbolic.state import Event
from nirkit.semantics.symbolic.terms import Term, Terms, reachable


class Touch(NamedTuple):
    """One scalar that is read or written."""

    kind: str
    size: int  # in bytes
    place: Place
    is_live: bool = True  # False for a load whose value is not used


class _Survey(Flow):
    """Notes each access as an event. A load gives an unknown that depends on its place alone."""

    def access(self, instr: IntrinsicCall, place: Place, spacing: int) -> Vector:
        if not place.memory or place.space.is_private or place.space.mode == Mode.SHARED:
            return super().access(instr, place, spacing)
        assert instr.op.access_shape
        kind, moved, value = instr.op.access_shape.kind, instr.moved, []
        uses = (instr.source_for("expected"), instr.source_for("value"))
        given = [term for use in uses if use for term in self.values[use.value]]
        for channel in range(moved.components):
            cell = place.moved(channel * spacing)
            if place.shape:
                cell = cell._replace(parts=(*place.parts, Part(place.shape.across, self.places.zero + channel)))
            value.append(self.terms.function(cell.space, moved.bits, *cell.address))
            if kind != "store" or instr.write_mask >> channel & 1:
                operands = (value[-1], *given[channel :: moved.components])
                self.events.append(Event(Touch(kind, moved.bits // 8 or 4, cell), self.guard, operands, {}, ()))
        return tuple(value[: instr.components])

    def check(self) -> None:
        """Whether places overlap does not matter here."""


def touches(shader: Shader, interface: Interface) -> list[Touch]:
    """Raises `Unsupported`."""
    survey = _Survey(Terms(), shader, interface, frozenset(), unroll=True)
    roots: list[Term] = [term for loop in survey.loops for term in (loop.repeats, *sum(loop.variables, ()))]
    for event in survey.events:
        if not (isinstance(event.name, Touch) and event.name.kind == "load"):
            roots += (event.guard, *event.operands, *event.state.values())
    live = set(reachable(roots))
    return [
        event.name._replace(is_live=event.operands[0] in live)
        for event in survey.events
        if isinstance(event.name, Touch)
    ]

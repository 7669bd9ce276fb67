"""What the outside sees of a run, and where two runs part."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from nirkit.core.ops.alu import BaseType
from nirkit.core.ops.intrinsic import ANY_MEMORY
from nirkit.core.ops.machine_math import mask
from nirkit.semantics.interp.accesses import initial_word
from nirkit.semantics.interp.machine import Effect, Machine
from nirkit.semantics.interp.memory import WHOLE, Memory
from nirkit.semantics.interp.results import deref_of
from nirkit.semantics.interp.trace import shown
from nirkit.semantics.kernel.ops import Op
from nirkit.semantics.kernel.values import Undefined, marked_as

END = "the end of the shader"


class Spot(NamedTuple):
    """An operand of an effect, a word that it lets be seen, or with neither the effect as a whole."""

    invocation: int  # one past the last stands for the memory that they share
    effect: int
    memory: Memory | None = None
    offset: int | None = None  # or the operand's position


class Seen(NamedTuple):
    value: int
    defined: int  # a mask of its bits
    op: Op | None = None  # that put it there
    number: int = 0  # which that stored
    bits: int = 32  # of that number
    base: BaseType | None = None
    title: str = ""

    def __str__(self) -> str:
        if self.op:
            return shown(
                self.value,
                self.base if self.bits == 32 or self.op.kind == "opaque" else None,
                max(self.bits, 32) if self.op.kind != "opaque" else self.bits,
            )
        return f"left at {shown(self.value, self.base, 32)}" if self.defined else "not written"


class Outcome:
    """The effects of each invocation. The last of each is its end."""

    def __init__(self, machine: Machine) -> None:
        self.machine, unrelated = machine, machine.options.unrelated
        self.effects = [
            [
                *(effect for effect in it.effects if effect.title not in unrelated),
                Effect(END, None, [], machine.written(it, ANY_MEMORY) if machine.has_outputs(it) else {}),
            ]
            for it in machine.invocations
        ]
        self.effects.append([Effect(END, None, [], machine.written(None, ANY_MEMORY))])

    def effect(self, spot: Spot) -> Effect:
        return self.effects[spot.invocation][spot.effect]

    @property
    def titles(self) -> list[list[str]]:
        return [[effect.title for effect in effects] for effects in self.effects]

    def values(self) -> Iterator[int]:
        """All that it shows. An effect counts as one."""
        for effect in (effect for effects in self.effects for effect in effects):
            if effect.op:
                yield 0
            yield from (word.value for _, words in effect.written.values() for word in words.values())

    def at(self, spot: Spot) -> Seen:
        """What a run does not write keeps what it had."""
        effect, memory, offset = self.effect(spot), spot.memory, spot.offset or 0
        if memory is None:
            assert effect.op
            value, bits, (label, base) = (
                effect.operands[offset],
                effect.op.args[offset].bits,
                effect.op.detail.labels[offset],
            )
            return Seen(value, 0 if isinstance(value, Undefined) else mask(bits), effect.op, value, bits, base, label)
        word = effect.written.get(memory.name + memory.suffix, (memory, {}))[1].get(offset)
        value, defined, rest = (word.value, word.defined, WHOLE ^ word.written) if word else (0, 0, WHOLE)
        if rest:
            old = initial_word(self.machine, memory, offset, None)
            merged, defined = value | old & rest, defined | rest * (not isinstance(old, Undefined))
            value = marked_as(merged, [value]) if isinstance(value, Undefined) else merged
        if word is None:
            return Seen(value, defined, title=memory.place(offset))
        made_up, deref = deref_of(word), deref_of(word, always=True) if word.op.detail.layout else ""
        title = made_up or (f"{deref} ({memory.place(offset)})" if deref[:1].isalpha() else memory.place(offset))
        return Seen(value, defined, word.op, word.number, word.bits, word.base, title)


def mismatches(wanted: Outcome, found: Outcome) -> Iterator[Spot]:
    for invocation, effects in enumerate(zip(wanted.effects, found.effects)):
        for position, (ours, theirs) in enumerate(zip(*effects)):
            if ours.title != theirs.title or len(ours.operands) != len(theirs.operands):
                yield Spot(invocation, position)
                break
            for memory, offset in _candidates(ours, theirs):
                spot = Spot(invocation, position, memory, offset)
                old, new = wanted.at(spot), found.at(spot)
                if (old.value ^ new.value) & old.defined or (old.defined and not new.defined and new.op is None):
                    yield spot


def _candidates(ours: Effect, theirs: Effect) -> Iterator[tuple[Memory | None, int]]:
    yield from ((None, at) for at, (a, b) in enumerate(zip(ours.operands, theirs.operands)) if a != b)
    for name, (memory, _) in (theirs.written | ours.written).items():
        old, new = (effect.written.get(name, (memory, {}))[1] for effect in (ours, theirs))
        for offset in old | new:
            if offset not in old or offset not in new or old[offset][:2] != new[offset][:2]:
                yield memory, offset

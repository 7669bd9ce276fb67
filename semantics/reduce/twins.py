"""What the two sides of a step share, and what the pass acted on."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator

from nirkit.core.ir.control import Block, Body, Construct, If
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Const
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.text.counterparts import pair_up
from nirkit.core.text.diff import aligned

_PATTERN_DEPTH = 3  # how far below a changed instruction a rule may have looked
_ADDRESS_DEPTH = 6


class Twins:
    """`of` has each part of `before` that the pass left alone, with its place in `after`."""

    def __init__(self, before: Shader, after: Shader) -> None:
        self.of: dict[object, object] = {}
        self._before = [instr for function in before.defined_functions() for instr in function.instructions()]
        self._after = [instr for function in after.defined_functions() for instr in function.instructions()]
        self._ifs = [node for f in before.defined_functions() for node in f.body.walk() if isinstance(node, If)]
        for old, new in aligned(before.defined_functions(), after.defined_functions(), [lambda f: f.name]):
            if old and new:
                self._pair_instructions(old, new)
                self._pair_constructs(old.body, new.body)

    def _pair_instructions(self, old: Function, new: Function) -> None:
        names = {instr: instr.name for instr in old.instructions()}
        for later, earlier in pair_up(old, new, names).counterparts.items():
            if isinstance(later, Instr) and isinstance(earlier, Instr) and _likeness(later) == _likeness(earlier):
                self.of[earlier] = later
        for instr in old.instructions_of(Alu):
            if isinstance(twin := self.of.get(instr), Instr) and self._has_other_operands(instr, twin):
                del self.of[instr]
        paired = set(self.of.values())
        ours = [instr for instr in old.instructions() if _is_access(instr) and instr not in self.of]
        theirs = [instr for instr in new.instructions() if _is_access(instr) and instr not in paired]
        if [*map(_likeness, ours)] == [*map(_likeness, theirs)]:  # they were lowered
            self.of.update(zip(ours, theirs))

    def _has_other_operands(self, old: Instr, new: Instr) -> bool:
        """Though the ones that it had are still there. Then the two only share an opcode."""
        read_now = [use.value for use in new.sources]
        twins = (self.of.get(use.value) for use in old.sources if not isinstance(use.value, Const))
        return any(twin and twin not in read_now for twin in twins)

    def _pair_constructs(self, old: Body, new: Body) -> None:
        """Where the pass has rearranged a body, only what is the same all through counts as left alone."""
        ours, theirs = ([node for node in body if isinstance(node, Construct)] for body in (old, new))
        is_rearranged = [*map(_outline, ours)] != [*map(_outline, theirs)]
        for earlier, later in aligned(ours, theirs, [_content]) if is_rearranged else zip(ours, theirs):
            if earlier and later:
                self.of[earlier] = later
                for bodies in zip(earlier.bodies, later.bodies):
                    self._pair_constructs(*bodies)

    def is_unchanged(self, node: Construct) -> bool:
        """In its control flow, however deep."""
        inner = (each for body in node.bodies for each in body.walk())
        return all(each in self.of for each in inner if isinstance(each, Construct))

    def reads_alike(self, old: Instr, new: Instr) -> bool:
        """Whether each source of the one stands for that of the other: its twin, or the one that the pass changed."""
        others = [ours for ours, theirs in _sources_of(old, new) if self.of.get(ours) is not theirs]
        return old.opcode == new.opcode and len(others) <= 1 and not any(value in self.of for value in others)

    def wrong_values(self, differ: Callable[[Instr, Instr], bool]) -> list[tuple[Instr, Instr]]:
        """Those that should be equal but differ, from what the shader shows back to the first that the pass made."""
        pending: list[tuple[Instr, Instr]] = []
        for old, new in self.of.items():
            if isinstance(old, If) and isinstance(new, If):
                pending.append((old.condition.value, new.condition.value))
            elif isinstance(old, IntrinsicCall) and isinstance(new, IntrinsicCall) and not old.can_eliminate:
                ours, theirs = old.source_for("value"), new.source_for("value")
                if self.reads_alike(old, new):
                    pending += _sources_of(old, new)
                elif ours and theirs:
                    pending.append((ours.value, theirs.value))
        found: dict[tuple[Instr, Instr], None] = {}
        while pending:
            old, new = pair = pending.pop()
            if pair not in found and old.shape == new.shape and differ(old, new):
                found[pair] = None
                if self.of.get(old) is new and self.reads_alike(old, new):
                    pending += _sources_of(old, new)
        return list(reversed(found))

    def acted_on(self) -> set[Instr]:
        """The twins that `before` must keep as they are, or the pass would find nothing to do there."""
        changed = [instr for instr in self._before if instr not in self.of]
        operands = {use.value for instr in changed for use in instr.sources}
        operands |= {node.condition.value for node in self._ifs if node not in self.of}
        return operands | self._inside_patterns(operands) | set(self._same_places(changed))

    def _inside_patterns(self, operands: set[Instr]) -> set[Instr]:
        """What lies between a changed instruction and the values from which the result is now computed."""
        origins = {new: old for old, new in self.of.items()}
        read_now: set[object] = set()
        for new in self._after:
            old = origins.get(new)
            read_before = [use.value for use in old.sources] if isinstance(old, Instr) else []
            read_now.update(origins.get(use.value) for use in new.sources if origins.get(use.value) not in read_before)
        inside: set[Instr] = set()

        def leads_there(value: Instr, depth: int) -> bool:
            if value in read_now:
                found = not isinstance(value, Const)
            else:
                found = bool(depth and [use for use in value.sources if leads_there(use.value, depth - 1)])
            if found:
                inside.add(value)
            return found

        for value in operands:
            leads_there(value, _PATTERN_DEPTH)
        return inside

    def _same_places(self, changed: list[Instr]) -> Iterator[Instr]:
        """The accesses just before and after a changed one at its address, from which a pass draws its conclusions."""
        by_address: defaultdict[Hashable, list[Instr]] = defaultdict(list)
        for access in filter(_is_access, self._before):
            by_address[_address(access)].append(access)
        has_changed = set(changed)
        for accesses in by_address.values():
            for direction in (accesses, reversed(accesses)):
                nearest: dict[bool, Instr] = {}  # a load, and a store
                for access in direction:
                    if access in has_changed:
                        yield from nearest.values()
                    nearest[access.is_load] = access


def _sources_of(old: Instr, new: Instr) -> list[tuple[Instr, Instr]]:
    return [(ours.value, theirs.value) for ours, theirs in zip(old.sources, new.sources)]


def _is_access(instr: Instr) -> bool:
    return isinstance(instr, IntrinsicCall) and instr.access_shape is not None


def _likeness(instr: Instr) -> Hashable:
    if isinstance(instr, IntrinsicCall) and instr.access_shape:  # a lowered store is still that store
        return instr.access_shape.kind, instr.shape
    return instr.opcode, instr.shape, instr.values if isinstance(instr, Const) else None


def _address(access: Instr) -> Hashable:
    assert isinstance(access, IntrinsicCall)
    stored = access.source_for("value")
    return tuple(_expression(use.value, _ADDRESS_DEPTH) for use in access.sources if use is not stored)


def _expression(value: Instr, depth: int) -> Hashable:
    if not (depth and value.can_reorder):
        return value
    if not value.sources:
        return value.value_key()
    return _likeness(value), *(_expression(use.value, depth - 1) for use in value.sources)


def _outline(node: Construct) -> Hashable:
    """Its kind, and how its arms end. Whether a loop's body ends in `continue` makes no difference."""
    return tuple(_ending(body.last) for body in node.bodies) if isinstance(node, If) else "loop"


def _ending(block: Block) -> str:
    return block.jump.opcode if block.jump else ""


def _content(node: Construct) -> Hashable:
    condition = _likeness(node.condition.value) if isinstance(node, If) else None
    return _outline(node), condition, *map(_likeness, node.instructions())

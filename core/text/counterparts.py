"""Pairing the instructions of two dumps of a function, which record no history and may share no names."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from nirkit.core.ir.control import Block, Construct, If
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Call, Const, Deref, Jump
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.lineage import Link
from nirkit.core.text.diff import aligned
from nirkit.core.text.rows import Subject

_AGREEING = 0.95  # the share of the names in both dumps that keep their operation, if nothing was renumbered


class Pairing(NamedTuple):
    counterparts: dict[Subject, Subject]  # what each part of the later function stands for in the earlier
    links: list[Link]  # as inlining would have recorded them


@dataclass(eq=False, slots=True)
class _Item:
    """An instruction or a block, with ever coarser keys to match it by."""

    subject: Instr | Block
    own: object
    kind: object
    deep: object = None  # of an instruction: itself and all that it is computed from
    call: Call | None = None  # the one through which it is seen, if it belongs to another function
    sources: list[_Item | None] = field(default_factory=list)
    users: list[int] = field(default_factory=list)  # a hash of each one's own key
    twin: _Item | None = None

    @property
    def in_use(self) -> Hashable:
        return self.own, *sorted(self.users)


def pair_up(earlier: Function, later: Function, names: Mapping[Instr, str | None]) -> Pairing:
    """`names` are those that the earlier dump gave its values."""
    # A call that has gone was most likely inlined, so its callee's instructions are looked for in its place.
    still_called = {callee.name for callee in later.callees()}
    new = _Listing(later, still_called, room=0).items
    old = _Listing(earlier, still_called, room=2 * len(new))
    if [item.deep for item in old.items] != [item.deep for item in new]:  # or else only the names differ
        _match_names(old.items, new, names)
    _match(old.items, new, attrgetter("deep"))
    _match_moved(old.items, new, attrgetter("deep"))
    _match_moved(old.items, new, lambda item: (item.own, *(source and _pair(source) for source in item.sources)))
    _match(old.items, new, attrgetter("in_use"), attrgetter("own"))
    replaced = _match_operands(new)
    _match(old.items, new, lambda item: None if item.call or item in replaced else item.kind)

    found = Pairing({later: earlier}, [])
    for item in new:
        if not (twin := item.twin):
            continue
        if not twin.call:
            found.counterparts[item.subject] = twin.subject
        elif isinstance(twin.subject, Instr) and isinstance(item.subject, Instr):
            found.links.extend([("copy", twin.subject, item.subject), ("place", twin.call, item.subject)])
    for parameter, argument in old.arguments:
        if argument.twin and isinstance(argument.twin.subject, Instr):
            found.links.append(("replacement", parameter, argument.twin.subject))
    _pair_constructs(later, found.counterparts)
    return found


class _Listing:
    """A function's items in order, with a callee's in place of each call that has gone, while there is room."""

    def __init__(self, function: Function, still_called: set[str], room: int) -> None:
        self.items: list[_Item] = []
        self.arguments: list[tuple[Instr, _Item]] = []  # what each inlined `load_param` stands for
        self._still_called, self._room = still_called, room
        self._add(function, None, [], ())

    def _add(
        self, function: Function, call: Call | None, arguments: Sequence[_Item | None], callers: tuple[Function, ...]
    ) -> None:
        values: dict[Instr, _Item] = {}
        own_items: list[tuple[Instr, _Item]] = []
        for block in (*function.blocks(), function.end):
            if not call or block not in (function.entry, function.end):  # those merge into the caller's
                self.items.append(_block_item(block, call))
            for instr in block:
                if call and (argument := _argument_read(instr, arguments)):
                    values[instr] = argument
                    self.arguments.append((instr, argument))
                    continue
                item = _Item(instr, (instr.opcode, instr.shape, _details(instr)), (type(instr), instr.shape), call=call)
                sources = [values.get(use.value) for use in instr.sources]
                item.deep = hash((item.own, *(source and source.deep for source in sources)))
                values[instr] = item
                if isinstance(instr, Call) and (callee := instr.callee) and self._opens(callee, (*callers, function)):
                    self._add(callee, call or instr, sources, (*callers, function))
                else:
                    self.items.append(item)
                    own_items.append((instr, item))
        for instr, item in own_items:  # by now a phi's sources are known too
            item.sources = [values.get(use.value) for use in instr.sources]
            for source in filter(None, item.sources):
                source.users.append(hash(item.own))

    def _opens(self, callee: Function, callers: tuple[Function, ...]) -> bool:
        if not callee.has_body or callee.name in self._still_called or callee in callers or self._room <= 0:
            return False
        self._room -= 1 + len(callee.body.instructions())
        return True


def _block_item(block: Block, call: Call | None) -> _Item:
    owner = block.parent.owner
    place = (type(block.prev), type(owner), isinstance(owner, If) and block.parent is owner.else_body)
    return _Item(block, place, Block, (place, type(block.next), block is block.function.end), call)


def _argument_read(instr: Instr, arguments: Sequence[_Item | None]) -> _Item | None:
    if not (isinstance(instr, IntrinsicCall) and instr.opcode == "load_param"):
        return None
    position = instr.typed_indices.get("param_idx")
    return arguments[position] if isinstance(position, int) and 0 <= position < len(arguments) else None


def _details(instr: Instr) -> Hashable:
    match instr:
        case Const():
            return instr.values
        case Alu():
            return tuple(use.swizzle for use in instr.sources)
        case Deref():
            return (instr.variable and instr.variable.name, instr.member, instr.constant_index)
        case IntrinsicCall():
            return frozenset(instr.typed_indices.items())
    return None


def _match_names(old: list[_Item], new: list[_Item], names: Mapping[Instr, str | None]) -> None:
    """Between most of Mesa's passes a value keeps its number. In a dump that counts from 0, numbers say nothing."""
    before = {names.get(item.subject): item for item in old if isinstance(item.subject, Instr) and not item.call}
    after = {item.subject.name: item for item in new if isinstance(item.subject, Instr) and item.subject.name}
    if all(name == str(number) for number, name in enumerate(after)):
        return
    namesakes = [(before[name], item) for name, item in after.items() if name in before]
    alike = [(earlier, later) for earlier, later in namesakes if _operation(earlier) == _operation(later)]
    if len(alike) >= _AGREEING * len(namesakes):
        for earlier, later in alike:
            earlier.twin, later.twin = later, earlier


def _operation(item: _Item) -> Hashable:
    """Passes edit most instructions in place, but not constants."""
    return item.subject.opcode if isinstance(item.subject, Instr) and not isinstance(item.subject, Const) else item.own


def _pair(item: _Item) -> Hashable:
    """A key that an item shares only with its twin."""
    return frozenset((item, item.twin))


def _match(old: list[_Item], new: list[_Item], *keys: Callable[[_Item], Hashable]) -> None:
    """Match what is left between the pairs so far."""

    def if_single(key: Callable[[_Item], Hashable]) -> Callable[[_Item], Hashable]:
        return lambda item: None if item.twin else key(item)

    for earlier, later in list(aligned(old, new, [_pair, *map(if_single, keys)])):
        if earlier and later:
            earlier.twin, later.twin = later, earlier


def _match_moved(old: list[_Item], new: list[_Item], key: Callable[[_Item], object]) -> None:
    """An instruction that is alone with its key on each side is the same one, wherever it stands."""
    alike: dict[object, tuple[list[_Item], list[_Item]]] = {}
    for side, items in enumerate((old, new)):
        for item in items:
            if not (item.twin or item.call or isinstance(item.subject, Block | Jump)):
                alike.setdefault(key(item), ([], []))[side].append(item)
    for earlier, later in alike.values():
        if len(earlier) == len(later) == 1:
            earlier[0].twin, later[0].twin = later[0], earlier[0]


def _match_operands(new: list[_Item]) -> set[_Item]:
    """A value lives on as what its users read now. Returns the earlier ones whose heir is too unlike to be a twin."""
    replaced = set()
    for user in reversed(new):
        if not user.twin or user.twin.own != user.own:  # another operation reads its operands in another way
            continue
        for earlier, later in zip(user.twin.sources, user.sources):
            if not (earlier and later) or earlier.twin or later in user.twin.sources or later.twin in user.twin.sources:
                continue
            if not later.twin and earlier.kind == later.kind:
                earlier.twin, later.twin = later, earlier
            else:
                replaced.add(earlier)
    return replaced


def _pair_constructs(function: Function, counterparts: dict[Subject, Subject]) -> None:
    """An `if` or a loop goes with its first block."""
    for node in function.body.walk():
        first = counterparts.get(node.bodies[0].first) if isinstance(node, Construct) else None
        owner = first.parent.owner if isinstance(first, Block) else None
        if owner and type(owner) is type(node) and owner.bodies[0].first is first:
            counterparts[node] = owner

"""Pairing what the original is given with what the result fetches in a driver's own way.

A driver turns a descriptor, a system value or a uniform into loads from its own tables and arguments, whose layout no
dump shows. Where the two shaders are otherwise alike, the original's input is taken to be what stands in its place.
That goes one to one, and only for what is new in the result, so it explains no change in the shader's own arithmetic.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from difflib import SequenceMatcher
from functools import partial
from typing import NamedTuple

from nirkit.core.ir.instructions import Alu, Const
from nirkit.semantics.kernel.ops import Kernel, Op, PipelineInput, sources_of
from nirkit.semantics.kernel.spaces import word_name

_SAME_NAMES = 0.9  # the share of names that keep their opcode, if the pass has not numbered the values afresh


class Pair(NamedTuple):
    old: Op
    new: Op
    role: Hashable  # what uses it


class Bound(NamedTuple):
    names: list[str]  # of what was paired
    merged: set[str]  # inputs for which the result takes what it also takes for another
    split: list[str]  # descriptors that it reaches in two ways


def _signature(op: Op) -> Hashable:
    detail = op.detail
    if op.kind in ("read", "write", "update"):
        return op.kind, op.bits, detail.space.name if op.kind == "read" else detail.space.mode
    if op.kind == "input":
        return detail.name, detail.channel
    if op.kind == "opaque":
        return detail.title.partition(" (")[0], len(op.args)
    if op.kind == "alu":
        return detail.op, detail.bits, detail.channel
    return op.kind, op.bits, detail if op.kind in ("constant", "pick") else None


def _is_root(op: Op) -> bool:
    return op.kind in ("write", "update", "if", "set", "lanes") or (op.kind == "opaque" and op.detail.is_effect)


def _is_descriptor(op: Op) -> bool:
    return bool(op.kind == "input" and op.detail.origin == "descriptor")


def _is_pure(op: Op) -> bool:
    if op.kind == "read":
        space = op.detail.space
        return bool(space.seen_by == "readers" or (space.is_internal and space not in op.emitter.kernel.written))
    if op.kind == "opaque":
        return not (op.detail.is_effect or op.detail.reads or op.detail.is_convergent)
    return op.kind in ("constant", "undefined", "input", "alu", "pick")


def _given(kernel: Kernel) -> Counter[Hashable]:
    """How often it takes from each input, each read-only memory and each unknown function."""
    ops = (op for kind in ("input", "read", "opaque") for op in kernel.by_kind[kind] if _is_pure(op))
    return Counter(_source_of(op) for op in ops if op.kind != "input" or op in kernel.used)


def _source_of(op: Op) -> Hashable:
    if op.kind == "read":
        space: Hashable = op.detail.space
        return space
    return str(op.detail.name if op.kind == "input" else op.detail.title)


class _Pairing:
    def __init__(self, before: Kernel, after: Kernel) -> None:
        self.before, self.after = before, after
        self._old, self._new = _given(before), _given(after)
        self._seen: set[tuple[Op, Op]] = set()

    def is_gone(self, op: Op) -> bool:
        if op.kind not in ("input", "read") or not _is_pure(op):
            return False
        return self._new[_source_of(op)] < self._old[_source_of(op)]

    def is_drivers_own(self, op: Op) -> bool:
        if op.kind not in ("input", "read", "opaque") or self._new[_source_of(op)] <= self._old[_source_of(op)]:
            return False
        if op.kind == "read":
            return bool(op.detail.space.is_internal or (op.args[0].kind != "input" and self._is_new_region(op)))
        return bool(op.detail.origin == "unknown" if op.kind == "input" else op.detail.is_unknown)

    def _is_new_region(self, read: Op) -> bool:
        """Whether it goes to a buffer that the driver has added."""
        kept = (op for op in self.before.by_kind["read"] if op.detail.space == read.detail.space)
        region = _shape(read.args[0])
        return read.detail.space.regions == "descriptor" and all(_shape(op.args[0]) != region for op in kept)

    def may_stand_for(self, old: Op, new: Op) -> bool:
        if old.instr is None or isinstance(old.instr, Alu | Const) or old.bits != new.bits or not _is_pure(old):
            return False
        own = sources_of([old], lambda op: op.instr is not old.instr or op.kind in ("input", "read"))
        taken = [op for op in own if op.instr is old.instr and op.kind in ("input", "read")]
        if not taken or not all(map(self.is_gone, taken)):
            return False
        if any(map(self.is_drivers_own, sources_of([new], lambda op: not _is_pure(op)))):
            return True
        # A driver numbers its descriptors, and may know the pipeline's state.
        if old.kind != "input" or self._new[old.detail.name]:
            return False
        if new.kind != "constant" and new.instr and new.instr.opcode == old.instr.opcode:  # it only names another
            return False
        return old.detail.origin == "descriptor" or (old.detail.origin != "system" and new.kind == "constant")

    def pairs(self) -> Iterator[Pair]:
        pending = [Pair(old, new, None) for old, new in (*self._by_order(), *self._by_name())][::-1]
        while pending:
            old, new, role = pair = pending.pop()
            if (old, new) in self._seen:
                continue
            self._seen.add((old, new))
            is_alike = _signature(old) == _signature(new) and len(old.args) == len(new.args)
            is_moved = is_alike and old.kind == "read" and self.is_gone(old) and self.is_drivers_own(new)
            if is_alike and not is_moved:
                user = old.detail.space if old.kind in ("read", "write", "update") else old.kind
                pending += [Pair(*args, (user, at)) for at, args in enumerate(zip(old.args, new.args))][::-1]
            elif role and self.may_stand_for(old, new):
                yield pair
            elif old.kind == new.kind == "alu" and len(old.args) == len(new.args):  # only if nothing else pairs them
                pending[:0] = [Pair(*args, ("alu", at)) for at, args in enumerate(zip(old.args, new.args))]

    def _by_order(self) -> Iterator[tuple[Op, Op]]:
        ours, theirs = ([*filter(_is_root, kernel.ops)] for kernel in (self.before, self.after))
        old, new = ([*map(_signature, ops)] for ops in (ours, theirs))
        if old == new:
            yield from zip(ours, theirs)
        elif not self._keeps_names():
            for start, other, count in SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks():
                yield from zip(ours[start : start + count], theirs[other : other + count])
        else:  # what the pass left alone still tells
            kinds = Counter(old)
            for kind in (kind for kind, count in Counter(new).items() if kinds[kind] == count):
                yield from zip(*([op for op in ops if _signature(op) == kind] for ops in (ours, theirs)))

    def _keeps_names(self) -> bool:
        ours, theirs = (dict(_named(kernel).keys()) for kernel in (self.before, self.after))
        common = ours.keys() & theirs.keys()
        return sum(ours[name] == theirs[name] for name in common) >= _SAME_NAMES * len(common)

    def _by_name(self) -> Iterator[tuple[Op, Op]]:
        """A pass leaves the values that it keeps their names."""
        if not self._keeps_names():
            return
        ours, theirs = _named(self.before), _named(self.after)
        for key, ops in ours.items():
            old, new = ([op for op in each if op.kind in ("alu", "read", "opaque")] for each in (ops, theirs[key]))
            if len(old) == len(new):
                yield from zip(old, new)

    def altered(self) -> dict[Op, Op]:
        """For arithmetic that has kept its name, but has another opcode or another of the shader's values: the old."""
        shape, keeps_names = partial(_shape, known={}), self._keeps_names()
        old_shapes = set(map(shape, self.before.by_kind["alu"] + self.before.by_kind["read"]))
        ours, theirs = (_arithmetic_by_name(kernel) for kernel in (self.before, self.after))
        found = {}
        for name in ours.keys() & theirs.keys():
            for old, new in zip(ours[name], theirs[name]):
                old_args, new_args = ([*map(shape, op.args)] for op in (old, new))
                is_known = all(arg.kind == "constant" or shape(arg) in old_shapes for arg in new.args)
                has_other_opcode = old.opcode != new.opcode and old_args == new_args
                has_other_operand = old.opcode == new.opcode and old_args != new_args and is_known
                if (has_other_opcode or (has_other_operand and keeps_names)) and old.bits == new.bits:
                    found[new] = old
        return found


def _arithmetic_by_name(kernel: Kernel) -> dict[str, list[Op]]:
    named = ((name, ops) for (name, _), ops in _named(kernel).items() if isinstance(ops[0].instr, Alu))
    return {name: ops for name, ops in named if all(op.kind == "alu" for op in ops)}


def _named(kernel: Kernel) -> defaultdict[tuple[str, str], list[Op]]:
    found: defaultdict[tuple[str, str], list[Op]] = defaultdict(list)
    for op in kernel.ops:
        if op.instr and op.instr.name and op.instr.components and op.kind != "constant":
            found[op.instr.name, op.instr.opcode].append(op)
    return found


def _shape(root: Op, known: dict[Op, int] | None = None) -> int:
    """The same for values that are computed alike, in either kernel."""
    shapes = {} if known is None else known
    for op in sources_of([root], shapes.__contains__):
        if op not in shapes:
            name = op.instr.name if op.instr and op.kind == "get" else None
            shapes[op] = hash((_signature(op), name, *[shapes[arg] for arg in op.args]))
    return shapes[root]


def _title(op: Op, stage: str) -> str:
    if op.kind == "input":
        return str(op.detail.name.partition(" with")[0])
    if op.kind != "read":
        return f"@{op.instr.opcode}" if op.instr else "a value"
    space, region, offset = op.detail.space, op.args[0].constant, op.args[1].constant
    if region is None or offset is None or op.bits != 32:
        return str(space.name)
    return word_name(stage, space, region, offset)


class _Binder:
    def __init__(self, before: Kernel, altered: dict[Op, Op]) -> None:
        self.kernel, self.result = before, Bound([], set(), [])
        self._altered = altered
        self._shapes: dict[Op, int] = {}
        self._copies: dict[Op, Op] = {}
        self._claims: dict[Hashable, Hashable] = {}
        self._definitions: dict[int, Op] = {}  # by the shape of what they define, if that has no varying part

    def bind(self, old: Op, new: Op, role: Hashable) -> None:
        old_shape, new_shape = self._shape(old), self._shape(new)
        is_descriptor = _is_descriptor(old)
        if first := old.defined_as or self._definitions.get(old_shape):
            if is_descriptor and self._shape(first) != new_shape and (role, new_shape) not in self._claims:
                self.result.split.append(old.detail.name)
            return
        claimant = (self._binding_of(old), *map(_shape, old.args)) if is_descriptor else old_shape
        is_exclusive = is_descriptor or new.kind != "constant"  # two values of the pipeline's state may both be 0
        if is_exclusive and self._claims.setdefault((role, new_shape), claimant) != claimant:
            self.result.merged.add(_title(old, self.kernel.shader.stage))
            return
        self._copy_definition(old, new)

    def _copy_definition(self, old: Op, new: Op) -> None:
        """Only the driver's part of `new` is copied. An index that the shader computes stays the original's."""
        operands = [op for op in sources_of([old]) if op.instr is not old.instr and op.kind != "constant"]
        indices = {self._shape(op): op for op in operands if not _is_fixed(op)}

        def index_for(op: Op) -> Op | None:
            return indices.get(self._shape(self._altered.get(op, op)))

        parts = sources_of([new], lambda op: index_for(op) is not None)
        reached = {op: index for op in parts if (index := index_for(op))}
        if not all(_is_pure(op) or op in reached for op in parts) or (indices and not reached):
            return
        copies = dict(reached) if indices else self._copies
        for op in (op for op in parts if op not in copies):
            copies[op] = Op(old.emitter, op.kind, op.bits, tuple([copies[arg] for arg in op.args]), op.detail)
            copies[op].instr = old.instr
        if indices:
            self.define(old, copies[new])
        else:
            self._definitions[self._shape(old)] = copies[new]

    def _shape(self, op: Op) -> int:
        return _shape(op, self._shapes)

    def _binding_of(self, descriptor: Op) -> Hashable:
        """Two variables may well have one."""
        detail: PipelineInput = descriptor.detail
        declared = self.kernel.declarations.get(f"the binding of '{detail.name.removeprefix('the sampler of ')}'", ())
        numbers = frozenset(declared) - {None, 0}  # OpenGL prints 0 for all that have none
        return (numbers or detail.name) if detail.number is None else detail.number

    def define(self, old: Op, definition: Op) -> None:
        title = _title(old, self.kernel.shader.stage)
        self.result.names.append(title if old.kind != "read" else old.detail.space.name)
        if old.kind != "input":
            is_uniform = old.kind == "read" and not old.detail.space.per_invocation
            old.kind, old.args, old.detail = "input", (), PipelineInput(title, -1, is_uniform=is_uniform)
        old.defined_as, self._shapes[old] = definition, self._shape(definition)

    def define_the_alike(self, ops: list[Op]) -> None:
        for op in ops:
            is_open = op.kind != "constant" and not op.defined_as and _is_pure(op)
            if is_open and (definition := self._definitions.get(self._shape(op))):
                self.define(op, definition)


def _is_fixed(root: Op) -> bool:
    return all(op.kind in ("constant", "alu") or _is_descriptor(op) for op in sources_of([root]))


def may_bind(before: Kernel, after: Kernel) -> bool:
    return any(_Pairing(before, after).pairs())


def bind(before: Kernel, after: Kernel) -> Bound:
    """Changes `before`."""
    pairing = _Pairing(before, after)
    pairs = sorted(pairing.pairs(), key=lambda pair: pair.old.number)
    ops, binder = before.ops[:], _Binder(before, pairing.altered())
    for old, new, role in pairs:
        binder.bind(old, new, role if _is_descriptor(old) else None)
        binder.define_the_alike([old])
    binder.define_the_alike(ops)
    before.forget_facts()
    return binder.result

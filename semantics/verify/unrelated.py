"""What only one of two shaders has, and nirkit has no meaning for. It spoils the values that depend on it, no more."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator

from nirkit.core.values.words import Mode
from nirkit.semantics.kernel.ops import SIZE, Kernel, Op

_UNPLACED = frozenset({Mode.UNIFORM, Mode.CONSTANT})  # their variables have no offsets that a dump shows


def _unknown_operations(kernel: Kernel) -> dict[str, dict[Hashable, Op]]:
    """By opcode, each of its forms."""
    found: defaultdict[str, dict[Hashable, Op]] = defaultdict(dict)
    for op in kernel.by_kind["opaque"]:
        if op.detail.is_unknown:
            found[op.detail.title.partition(" (")[0]][op.detail.title, len(op.args), op.detail.results] = op
    return found


def _operations(before: Kernel, after: Kernel) -> Iterator[tuple[Hashable, str]]:
    ours, theirs = _unknown_operations(before), _unknown_operations(after)
    for opcode in theirs | ours:
        # The result may well have dropped one of its forms, but nothing says what a new one stands for.
        if not theirs[opcode] or theirs[opcode].keys() - ours[opcode].keys():
            yield from ((op.detail.title, opcode) for op in (ours[opcode] | theirs[opcode]).values())


def _handles(kernel: Kernel) -> set[Hashable]:
    """How it picks its buffers, images and textures."""
    picks = [op.args[0] for op in kernel.accesses if op.detail.space.regions == "descriptor"]
    picks += [arg for op in kernel.by_kind["opaque"] if op.detail.is_made_up for arg in op.args[:2]]
    return {op.detail.name if op.kind == "input" else op.constant for op in picks}


def _inputs(before: Kernel, after: Kernel) -> Iterator[tuple[Hashable, str]]:
    ours, theirs = (
        {op.detail.name: op.detail for op in kernel.by_kind["input"] if not op.defined_as} for kernel in (before, after)
    )
    # A driver may know the state, and computes a descriptor in its own way.
    may_go = ("state", "unknown", "descriptor") if _handles(after) - _handles(before) else ("state", "unknown")
    for name, detail in (theirs | ours).items():
        is_size = name.startswith(SIZE)
        if (name not in theirs and (detail.origin in may_go or is_size)) or (
            name not in ours and detail.origin == "unknown"
        ):
            yield (
                name,
                f"the {'descriptor' if detail.origin == 'descriptor' else 'system value'} {name.partition(' with')[0]}",
            )


def _spaces(before: Kernel, after: Kernel) -> Iterator[tuple[Hashable, str]]:
    ours, theirs = ({op.detail.space: None for op in kernel.accesses} for kernel in (before, after))
    old, new = (
        sum(op.detail.space.mode in (Mode.UBO, Mode.PUSH_CONST) for op in each.accesses) for each in (before, after)
    )
    for space in theirs | ours:
        is_moved = space not in theirs and space.owner and space.mode in _UNPLACED and new > old
        if (space.is_internal and (space in ours) != (space in theirs)) or is_moved:
            yield space, f"the memory '{space.name}'"


def unrelated_in(before: Kernel, after: Kernel) -> dict[Hashable, str]:
    """The titles of operations, the names of inputs, and spaces. Each comes with what a message calls it."""
    return {key: name for find in (_operations, _spaces, _inputs) for key, name in find(before, after)}


def hides_writes(kernel: Kernel, unrelated: dict[Hashable, str]) -> bool:
    """Whether what the other shader writes may have gone into something that is unrelated."""
    effects = (op for op in kernel.by_kind["opaque"] if op.detail.is_effect and not op.detail.is_optional)
    writes = (op for op in kernel.accesses if op.kind != "read")
    return any(op.detail.title in unrelated for op in effects) or any(op.detail.space in unrelated for op in writes)

"""The requirement, of passes that lower memory, that no copy is left in it."""

from __future__ import annotations

from nirkit import Deref, Function, IntrinsicCall, Requirement, Type


def without_copies(modes: frozenset[str], what: str) -> Requirement:
    """That no copy reaches these modes, unless it is of a struct that cannot be taken apart."""

    def holds(func: Function) -> bool:
        for copy in func.instructions_of(IntrinsicCall):
            ends = [use.value for use in copy.sources if isinstance(use.value, Deref)]
            is_relevant = copy.opcode == "copy_deref" and any(modes.issuperset(end.modes) for end in ends)
            if is_relevant and all(_has_known_parts(end.type) for end in ends):
                return False
        return True

    return Requirement(f"{what} that are loaded and stored, not copied", holds, "lower-var-copies")


def _has_known_parts(type: Type) -> bool:
    inner = type.innermost
    if inner.kind != "struct":
        return inner.kind != "opaque"
    return inner.members is not None and all(_has_known_parts(member.type) for member in inner.members)

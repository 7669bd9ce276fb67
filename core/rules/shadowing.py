"""Where a rule never gets its turn, because an earlier one matches too."""

from __future__ import annotations

from nirkit.core.rules.rule import Node, Rule, Sizes
from nirkit.core.values.alu_flags import NO_FLAGS


def shadow(earlier: Rule, later: Rule, sizes: Sizes) -> dict[str, int] | None:
    """The bits that some of `later`'s constants must have for `earlier` to match wherever it does, at these sizes.

    So it is empty if `earlier` always does, and None if that is not sure for any constants.
    """
    is_choosy = earlier.guards or earlier.loses - {"rounding"} or earlier.controls != later.controls
    if is_choosy or earlier.pattern.width not in (0, later.pattern.width):
        return None
    bound: dict[str, str] = {}
    constants: dict[str, int] = {}

    def covers(wide: Node, narrow: Node) -> bool:
        ours, theirs, bits = wide.term, narrow.term, narrow.bits(sizes)
        if not bits & wide.size.choices or not set(ours.tests) <= set(theirs.tests):
            return False
        if ours.kind == "apply":
            is_alike = (theirs.kind, theirs.name, theirs.channels) == ("apply", ours.name, ours.channels)
            has_flags = (ours.flags or NO_FLAGS) <= (theirs.flags or NO_FLAGS)
            return is_alike and has_flags and all(map(covers, wide.arguments, narrow.arguments))
        if ours.kind == "number":
            wanted = wide.pattern(bits)
            if theirs.kind == "constant":
                return constants.setdefault(theirs.name, wanted) == wanted
            return theirs.kind == "number" and narrow.pattern(bits) == wanted
        if ours.kind == "constant" and theirs.kind not in ("constant", "number"):
            return False
        if ours.name in bound:  # two expressions that read alike may still be two instructions
            return theirs.kind != "apply" and bound[ours.name] == str(theirs)
        bound[ours.name] = str(theirs)
        return True

    return constants if covers(earlier.pattern, later.pattern) else None

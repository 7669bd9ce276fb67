"""How two shaders meet the same outside, where their texts do not say it alike."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Any

from nirkit.semantics.kernel.ops import Kernel
from nirkit.semantics.lowering.interface import (
    Interface,
)
from nirkit.semantics.lowering.translate import lower
from nirkit.semantics.verify.binding import bind, may_bind
from nirkit.semantics.verify.unrelated import unrelated_in


@dataclass(eq=False)
class Relation:
    before: Kernel
    after: Kernel
    interface: Interface
    guesses: list[str] = field(default_factory=list)  # what it takes to be so, as in "the layout is as inferred"
    gap: str = ""  # why a difference may be no fault
    obstacle: str = ""  # why they are sure to differ in a run, so that none is tried
    changed: list[str] = field(default_factory=list)  # what the two declare otherwise
    dispatch: dict[str, Any] = field(default_factory=dict)  # the keys of a case that both must be given
    values: dict[str, str] = field(default_factory=dict)  # and the inputs
    subgroup_sizes: list[tuple[int, ...]] = field(default_factory=list)  # it must be right at all of any one group
    tolerance: float = 0.0  # which the user allows floats
    merged: set[str] = field(default_factory=set)  # inputs that the result takes for others

    @property
    def unrelated(self) -> dict[Hashable, str]:
        return {key: name for key, name in unrelated_in(self.before, self.after).items() if key not in self.merged}


def with_inputs_bound(relation: Relation) -> Relation | None:
    """None if the result fetches nothing in a driver's own way."""
    if not may_bind(relation.before, relation.after):
        return None
    before = lower(relation.before.shader, relation.interface)  # the one that is kept must stay as it is
    names, merged, split = bind(before, relation.after)
    shown = list(dict.fromkeys(names))
    listed = ", ".join(shown[:3]) + (", ..." if len(shown) > 3 else "")
    guesses = [*relation.guesses, f"the driver supplies {listed} where the result takes it from"]
    gap = relation.gap or next((f"the result reaches the descriptor {name} in two ways" for name in split), "")
    return replace(relation, before=before, guesses=guesses if names else relation.guesses, gap=gap, merged=merged)

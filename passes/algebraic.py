"""Simplifying arithmetic by rule. The bundled rules are in `rules/`."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from nirkit.core.ir.function import Function
from nirkit.core.ir.graph import CONTROL_FLOW
from nirkit.core.pipeline.catalog import Catalog
from nirkit.core.pipeline.declare import function_pass

if TYPE_CHECKING:
    from nirkit.core.rules.index import RuleIndex


@function_pass("algebraic", preserves=CONTROL_FLOW)
def algebraic(func: Function, *, late: bool = False, catalog: Catalog) -> None:
    """Rewrite arithmetic by the bundled rules and those of plugins.

        %1 = imul %0, 8                %2 = ishl %0, 3
        %2 = iadd %1, 0         ->

    With `late`, the rules that fuse instructions run too. They hide patterns from the rest, so they belong at the end.
    """
    from nirkit.core.rules.rewrite import apply_rules  # a run without this pass should not pay for it

    apply_rules(func, _index(catalog, late))


@lru_cache(maxsize=8)
def _index(catalog: Catalog, late: bool) -> RuleIndex:
    from nirkit.core.rules.index import RuleIndex

    rules = [rule for rule in catalog.rules() if late or not rule.late]
    if lowered := {rule.pattern.term.name for rule in rules if rule.is_lowering}:
        rules = [rule for rule in rules if rule.is_lowering or not lowered & rule.introduced_opcodes()]
    return RuleIndex(rules)

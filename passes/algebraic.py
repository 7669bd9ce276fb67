"""Simplifying arithmetic by rule. The bundled rules are in `rules/`."""

from __future__ import annotations

from functools import lru_cache

import nirkit  # whose names load when they are used, so a run without this pass does not pay for the matcher
from nirkit import CONTROL_FLOW, Catalog, Function, function_pass


@function_pass("algebraic", preserves=CONTROL_FLOW)
def algebraic(func: Function, *, late: bool = False, catalog: Catalog) -> None:
    """Rewrite arithmetic by the bundled rules and those of plugins.

        %1 = imul %0, 8                %2 = ishl %0, 3
        %2 = iadd %1, 0         ->

    With `late`, the rules that fuse instructions run too. They hide patterns from the rest, so they belong at the end.
    """
    _rules(catalog, late).apply(func)


@lru_cache(maxsize=8)
def _rules(catalog: Catalog, late: bool) -> nirkit.RuleSet:
    rules = [rule for rule in catalog.rules() if late or not rule.late]
    if lowered := {rule.pattern.term.name for rule in rules if rule.is_lowering}:
        rules = [rule for rule in rules if rule.is_lowering or not lowered & rule.introduced_opcodes()]
    return nirkit.RuleSet(rules)

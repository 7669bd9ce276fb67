"""From a rule file to its rules."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial

from nirkit import Diagnostic, NirError, Operations, RuleFile, WrittenRule
from nirkit.plugins.mesa_rules import options
from nirkit.plugins.mesa_rules.program import Program
from nirkit.plugins.mesa_rules.translate import translate


def read_rule_file(path: str, operations: Operations) -> RuleFile:
    program = Program(path)
    program.run()
    rules = [
        WrittenRule(
            _spelled(rule),
            table,
            program.place_of(rule),
            partial(translate, rule, operations, predates_26=program.predates_26),
            partial(_is_enabled, rule),
        )
        for table, listed in program.tables.items()
        for rule in listed
    ]
    if not program.tables:
        message = "found no rules: the file makes no nir_algebraic.AlgebraicPass, and has no list of rules"
        raise NirError(*program.faults or [Diagnostic(message, file=path)])
    return RuleFile(rules, program.faults)


def _spelled(rule: object) -> str:
    """Without what Mesa's tests expect of it, and without a condition that says nothing."""
    if isinstance(rule, tuple) and len(rule) > 2 and isinstance(rule[2], str):
        rule = rule[:2] if rule[2] == "true" else (*rule[:2], " ".join(rule[2].split()))
    return repr(rule)


def _is_enabled(rule: object, chosen: Collection[str]) -> bool:
    condition = rule[2] if isinstance(rule, tuple | list) and len(rule) > 2 else "true"
    return not isinstance(condition, str) or options.holds(condition, chosen)

"""From a rule file to its rules."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache, partial

from nirkit import Diagnostic, NirError, Operations, Rule, RuleError, RuleFile, WrittenRule
from nirkit.plugins.mesa_rules import options
from nirkit.plugins.mesa_rules.program import Program, TestStatus, When
from nirkit.plugins.mesa_rules.translate import Transform, transform_of, translate


def read_rule_file(path: str, operations: Operations) -> RuleFile:
    program = Program(path)
    program.run()
    if not program.tables:
        message = "found no rules: the file makes no nir_algebraic.AlgebraicPass, and has no list of rules"
        raise NirError(*program.faults or [Diagnostic(message, file=path)])
    # The same text is checked once, so what comes before it in one table must not excuse it in another.
    tables_of = Counter(text for listed in program.tables.values() for text in set(map(_spelled, listed)))
    rules: list[WrittenRule] = []
    known_options: set[str] = set()
    for table, listed in program.tables.items():
        by_opcode: dict[str, list[tuple[Transform, WrittenRule]]] = {}
        for rule in listed:
            readings = cache(partial(translate, rule, operations, predates_26=program.predates_26))
            written = WrittenRule(_spelled(rule), table, program.place_of(rule), readings, lambda chosen: True)
            with suppress(RuleError):  # whoever translates it is told
                transform = transform_of(rule)
                alike = by_opcode.setdefault(_root(transform), [])
                written = written._replace(
                    is_enabled=partial(_is_enabled, transform),
                    is_expected_wrong=transform.status is TestStatus.XFAIL,
                    earlier=partial(_earlier, transform, alike[:] if tables_of[written.text] == 1 else []),
                )
                alike.append((transform, written))
                known_options |= options.options_in(transform.condition, transform.when)
            rules.append(written)
    return RuleFile(rules, program.faults, known_options)


def _spelled(rule: object) -> str:
    """Without what Mesa's tests expect of it, and without a condition that says nothing."""
    with suppress(RuleError):
        search, replace, condition, when, _ = transform_of(rule)
        spelled = [search, replace] if condition == "true" else [search, replace, " ".join(condition.split())]
        rule = (*spelled, When(when)) if when else tuple(spelled)
    return repr(rule)


def _root(transform: Transform) -> str:
    return re.split(r"[@(.]", str(transform.search[:1] and transform.search[0]))[0].lstrip("~!")


def _is_enabled(transform: Transform, chosen: Collection[str]) -> bool:
    return options.holds(transform.condition, chosen, transform.when)


def _earlier(transform: Transform, before: Sequence[tuple[Transform, WrittenRule]]) -> list[Rule]:
    rules = []
    for other, written in before:
        if not other.when and options.implies(transform.condition, other.condition):
            with suppress(RuleError):
                rules.append(written.translate()[0][0])
    return rules

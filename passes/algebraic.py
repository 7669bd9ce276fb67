"""Simplifying arithmetic by rule. The bundled rules are in `rules/`."""

from __future__ import annotations

from functools import lru_cache

import nirkit  # whose names load when they are used, so a run without this pass does not pay for the matcher
from nirkit import CONTROL_FLOW, Catalog, Diagnostic, Function, NirError, UsageError, function_pass


@function_pass("algebraic", preserves=CONTROL_FLOW)
def algebraic(
    func: Function, *, late: bool = False, rules: str = "", table: str = "", options: str = "", catalog: Catalog
) -> None:
    """Rewrite arithmetic by the bundled rules and those of plugins.

        %1 = imul %0, 8                %2 = ishl %0, 3
        %2 = iadd %1, 0         ->

    With `late`, the rules that fuse instructions run too. They hide patterns from the rest, so they belong at the end.

    With `rules`, the rules of that file run instead, such as Mesa's nir_opt_algebraic.py. The file is run as a program.
    `table` names one of its tables other than the first, and `options` the driver options to set, joined by `+`.
    """
    if (table or options) and not rules:
        raise UsageError("the options 'table' and 'options' of the pass 'algebraic' need 'rules=FILE'")
    if rules:
        _rules_in(catalog, rules, table, options).apply(func)
        return
    # Only a late rule can start anything then, and they are few. They must not run alone: some would never end.
    if late and catalog in func.analysis(_settled) and not _late_rules(catalog).applies_to(func):
        return
    revision = func.revision
    _loaded_rules(catalog, late).apply(func)
    if func.revision == revision:
        func.analysis(_settled).add(catalog)


def _settled(func: Function) -> set[Catalog]:
    """The catalogs whose ordinary rules have nothing to do. As an analysis, it is forgotten at the next edit."""
    return set()


@lru_cache(maxsize=8)
def _rules_in(catalog: Catalog, path: str, table: str, options: str) -> nirkit.RuleSet:
    from difflib import get_close_matches  # slow to import

    found = catalog.read_rules(path)
    tables = list(dict.fromkeys(written.table for written in found.rules))
    faults = list(found.diagnostics)
    if table and table not in tables:
        faults.append(Diagnostic(f"there is no table '{table}', only {', '.join(tables)}", file=path))
    for name in (choice.partition(":")[0] for choice in options.split("+") if choice):
        if found.options is not None and name not in found.options:
            advice = "".join(f"; did you mean '{near}'?" for near in get_close_matches(name, found.options, 1))
            faults.append(Diagnostic(f"no rule here asks about the option '{name}'{advice}", file=path))
    rules: list[nirkit.Rule] = []
    for written in found.rules:
        if written.table == (table or tables[0]) and written.is_enabled(options.split("+")):
            try:
                rules.append(written.translate()[-1][0])
            except nirkit.UnsupportedRule:
                continue  # `nir-prove` lists these
            except nirkit.RuleError as error:
                faults.append(written.diagnostic(str(error)))
    if faults:
        raise NirError(*faults)
    return nirkit.RuleSet(rules)


@lru_cache(maxsize=8)
def _loaded_rules(catalog: Catalog, late: bool) -> nirkit.RuleSet:
    return nirkit.RuleSet(_usable(catalog, late))


@lru_cache(maxsize=8)
def _late_rules(catalog: Catalog) -> nirkit.RuleSet:
    return nirkit.RuleSet(rule for rule in _usable(catalog, True) if rule.late)


def _usable(catalog: Catalog, late: bool) -> list[nirkit.Rule]:
    rules = [rule for rule in catalog.rules() if late or not rule.late]
    if lowered := {rule.pattern.term.name for rule in rules if rule.is_lowering}:
        rules = [rule for rule in rules if rule.is_lowering or not lowered & rule.introduced_opcodes()]
    return rules

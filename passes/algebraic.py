"""Simplifying arithmetic by rule. The bundled rules are in `rules/`."""

from __future__ import annotations

from functools import lru_cache

from nirkit import (
    CONTROL_FLOW,
    Catalog,
    Diagnostic,
    Function,
    NirError,
    Rule,
    RuleError,
    RuleSet,
    UnsupportedRule,
    UsageError,
    function_pass,
)
from nirkit.core.registry import did_you_mean, nearest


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
    _loaded_rules(catalog, late).apply(func)


@lru_cache(maxsize=8)
def _rules_in(catalog: Catalog, path: str, table: str, options: str) -> RuleSet:
    found = catalog.read_rules(path)
    tables = list(dict.fromkeys(written.table for written in found.rules))
    faults = list(found.diagnostics)
    if table and table not in tables:
        faults.append(Diagnostic(f"there is no table '{table}', only {', '.join(tables)}", file=path))
    for name in (choice.partition(":")[0] for choice in options.split("+") if choice):
        if found.options is not None and name not in found.options:
            advice = did_you_mean(nearest(name, found.options))
            faults.append(Diagnostic(f"no rule here asks about the option '{name}'{advice}", file=path))
    rules: list[Rule] = []
    for written in found.rules:
        if written.table == (table or tables[0]) and written.is_enabled(options.split("+")):
            try:
                rules.append(written.translate()[-1][0])
            except UnsupportedRule:
                continue  # `nir-prove` lists these
            except RuleError as error:
                faults.append(written.diagnostic(str(error)))
    if faults:
        raise NirError(*faults)
    return RuleSet(rules)


@lru_cache(maxsize=8)
def _loaded_rules(catalog: Catalog, late: bool) -> RuleSet:
    rules = [rule for rule in catalog.rules() if late or not rule.late]
    if lowered := {rule.pattern.term.name for rule in rules if rule.is_lowering}:
        rules = [rule for rule in rules if rule.is_lowering or not lowered & rule.introduced_opcodes()]
    return RuleSet(rules)

"""The rules that a run of `nir-prove` checks, and checking one. A worker lists them again, and is sent positions."""

from __future__ import annotations

import linecache
import os
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from nirkit.core.diagnostics import Diagnostic, NirError, Span
from nirkit.core.rules.files import RuleFile, UnsupportedRule, WrittenRule
from nirkit.core.rules.rule import Rule
from nirkit.core.rules.terms import RuleError
from nirkit.core.time_limits import OutOfTime, time_limit
from nirkit.plugins.host import load_plugins
from nirkit.semantics.proofs.verdicts import RuleVerdict, check_readings

_SECONDS = 60  # of processor time for one rule, at the least effort


class RuleSource(NamedTuple):
    plugins: tuple[str, ...]
    file: str | None = None  # None for the rules of the loaded plugins
    copy: str | None = None  # of a pipe, which can be read only once


class Finding(NamedTuple):
    verdict: RuleVerdict
    fault: str = ""  # what kept it from being checked, if that fails the run


WORKER_DIED = Finding(RuleVerdict("unchecked", "its worker died"), "was not checked: its worker died")


@cache
def rules_in(source: RuleSource) -> RuleFile:
    catalog = load_plugins(*source.plugins).catalog
    if (file := source.file) is None:
        return RuleFile([_written(rule) for rule in catalog.rules()])

    def renamed(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
        return [replace(each, file=file) if each.file == source.copy else each for each in diagnostics]

    try:
        found = catalog.read_rules(source.copy or file)
    except NirError as error:
        raise NirError(*renamed(error.diagnostics)) from None
    rules = [written._replace(place=renamed([written.place])[0]) for written in found.rules]
    return found._replace(rules=rules, diagnostics=renamed(found.diagnostics))


def _written(rule: Rule) -> WrittenRule:
    path, line = rule.origin
    text = linecache.getline(path, line).rstrip()
    span = Span(line, len(text) - len(text.lstrip()), len(text))
    place = Diagnostic("", span, file=path.removeprefix(os.getcwd() + os.sep), text=text)
    return WrittenRule(str(rule), "", place, lambda: [(rule, "")], lambda options: True)


def check(source: RuleSource, effort: int, position: int) -> Finding:
    written = rules_in(source).rules[position]
    try:
        with time_limit(_SECONDS * effort, counts_cpu=True):
            return Finding(check_readings(written.translate(), effort, written.earlier()))
    except UnsupportedRule as error:
        return Finding(RuleVerdict("unchecked", str(error)))
    except (RuleError, NirError) as error:
        return Finding(RuleVerdict("unchecked", "it is malformed"), f"is malformed: {error}")
    except RecursionError:
        return Finding(RuleVerdict("unchecked", "it is nested too deeply"))
    except OutOfTime:
        return Finding(RuleVerdict("unchecked", "it took too long"))

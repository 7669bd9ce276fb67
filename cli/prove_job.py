"""The rules that a run of `nir-prove` checks, and checking one. A worker lists them again, and is sent positions."""

from __future__ import annotations

import linecache
import os
from functools import cache
from typing import NamedTuple

from nirkit.core.diagnostics import Diagnostic, NirError, Span
from nirkit.core.rules.files import RuleFile, UnsupportedRule, WrittenRule
from nirkit.core.rules.rule import Rule
from nirkit.core.rules.terms import RuleError
from nirkit.core.time_limits import OutOfTime, cpu_time_limit
from nirkit.plugins.host import load_plugins
from nirkit.semantics.proofs.verdicts import Verdict, check_readings

_SECONDS = 60  # of processor time for one rule, at the least effort


class Job(NamedTuple):
    file: str | None  # None for the rules of the loaded plugins
    plugins: tuple[str, ...]
    effort: int


class Finding(NamedTuple):
    verdict: Verdict
    fault: str = ""  # why the rule is malformed


@cache
def rules_in(file: str | None, plugins: tuple[str, ...]) -> RuleFile:
    catalog = load_plugins(*plugins).catalog
    return RuleFile([_written(rule) for rule in catalog.rules()]) if file is None else catalog.read_rules(file)


def _written(rule: Rule) -> WrittenRule:
    path, line = rule.origin
    text = linecache.getline(path, line).rstrip()
    span = Span(line, len(text) - len(text.lstrip()), len(text))
    place = Diagnostic("", span, file=path.removeprefix(os.getcwd() + os.sep), text=text)
    return WrittenRule(str(rule), "", place, lambda: [(rule, "")], lambda options: True)


def check(job: Job, position: int) -> Finding:
    written = rules_in(job.file, job.plugins).rules[position]
    try:
        with cpu_time_limit(_SECONDS * job.effort):
            return Finding(check_readings(written.translate(), job.effort))
    except UnsupportedRule as error:
        return Finding(Verdict("unchecked", str(error)))
    except (RuleError, NirError) as error:
        return Finding(Verdict("unchecked", "it is malformed"), str(error))
    except RecursionError:
        return Finding(Verdict("unchecked", "it is nested too deeply"))
    except OutOfTime:
        return Finding(Verdict("unchecked", "it took too long"))

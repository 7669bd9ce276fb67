"""`nir-opt --prove-rules`: check every loaded algebraic rule."""

from __future__ import annotations

import importlib.util
import linecache
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from textwrap import indent
from typing import TYPE_CHECKING

from nirkit.cli.common import FAULT, SUCCESS, show
from nirkit.core.diagnostics import Diagnostic, NirError, Span
from nirkit.core.rules.rule import Rule
from nirkit.plugins.host import load_plugins

if TYPE_CHECKING:
    from nirkit.semantics.proofs.verdicts import Verdict


def _check(plugins: tuple[str, ...], effort: int, position: int) -> Verdict:
    """A worker is sent a rule's position, since a plugin's rule may hold functions that cannot be pickled."""
    from nirkit.semantics.proofs.verdicts import EFFORT, check_rule  # which needs Z3

    return check_rule(load_plugins(*plugins).catalog.rules()[position], EFFORT * effort)


def _error(rule: Rule, verdict: Verdict) -> str:
    path, line = rule.origin
    text = linecache.getline(path, line).rstrip()
    span = Span(line, len(text) - len(text.lstrip()), len(text))
    what = "is wrong" if verdict.status == "wrong" else "cannot be checked"
    heading = Diagnostic(f"the rule {rule} {what}", span, file=path.removeprefix(os.getcwd() + os.sep), text=text)
    return f"{heading}\n{indent(verdict.detail, '  ')}\n"


def prove_rules(plugins: tuple[str, ...], *, workers: int, effort: int, only: str) -> int:
    """Lists the rules that were only tested, reports the wrong ones as errors, and sums up."""
    if not importlib.util.find_spec("z3"):
        raise NirError(Diagnostic("--prove-rules needs Z3: pip install 'nirkit[prove]'", file="nir-opt"))
    rules = load_plugins(*plugins).catalog.rules()
    chosen = [at for at, rule in enumerate(rules) if only in str(rule) or only in os.path.basename(rule.origin[0])]
    if not chosen:
        raise NirError(Diagnostic(f"no rule has '{only}' in its text or in its file's name", file="nir-opt"))
    check, tally = partial(_check, plugins, effort), Counter[str]()
    with ExitStack() as stack:
        if workers > 1:
            pool = ProcessPoolExecutor(workers)
            stack.callback(pool.shutdown, cancel_futures=True)
        for position, verdict in zip(chosen, pool.map(check, chosen) if workers > 1 else map(check, chosen)):
            tally.update({verdict.status: 1, "proofs": verdict.proved_sizes, "tests": verdict.tested_sizes})
            if verdict.status == "tested":
                print(f"tested: {rules[position]}\n  {verdict.detail}")
            elif verdict.status != "proved":
                sys.stdout.flush()
                show(_error(rules[position], verdict))
    print(
        f"{len(chosen)} rules: {tally['proved']} proved at every size, {tally['tested']} tested, {tally['wrong']} wrong"
        + (f", {tally['unchecked']} unchecked" if tally["unchecked"] else "")
    )
    print(f"counting each choice of sizes: {tally['proofs']} proved, {tally['tests']} tested")
    return FAULT if tally["wrong"] or tally["unchecked"] else SUCCESS

"""`nir-prove`: check algebraic rules, from a file of Mesa's or from the loaded plugins."""

from __future__ import annotations

import argparse
import importlib.util
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from nirkit.cli.common import FAULT, SUCCESS, command_parser, positive, run_command, show, with_progress
from nirkit.cli.executors import map_in_order
from nirkit.cli.files import replacing
from nirkit.cli.outputs import STANDARD_OUTPUT, Output, add_force_flag, check_outputs
from nirkit.cli.prove_tally import RuleTally
from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.pipeline.options import UsageError
from nirkit.core.rules.files import RuleFile, WrittenRule
from nirkit.core.stopping import tidying
from nirkit.plugins.host import load_plugins

_EXAMPLES = """A rule file is a Python program, and nir-prove RUNS it, as Mesa's build does, with stand-ins for
nir_algebraic and nir_opcodes. Give it only files that you would run yourself.

examples:
  nir-prove src/compiler/nir/nir_opt_algebraic.py -j8 --report rules.jsonl
  nir-prove nir_opt_algebraic.py --since older.py --fail-on harmful --save wrong/
  nir-prove --load-plugin my_rules.py --only my_rules

verdicts: proved for all inputs, tested on some, wrong on the inputs shown, or unchecked with the reason

exit status: 0 rules were judged and none is wrong, but for those marked XFAIL;
1 a rule is wrong, an input is at fault or nothing was judged; 2 wrong usage"""


def _parser() -> argparse.ArgumentParser:
    parser = command_parser("nir-prove", "Prove algebraic rules, or find inputs on which they are wrong.", _EXAMPLES)
    add = parser.add_argument
    add(
        "file", metavar="RULES.py", nargs="?", help="a rule file of Mesa's; by default, nirkit's and the plugins' rules"
    )
    add("--since", metavar="OLDER.py", help="check only the rules that this other file lacks")
    add("--only", default="", metavar="TEXT", help="only the rules with this in their text, table or file's name")
    add("--fail-on", choices=("wrong", "harmful"), default="wrong", help="harmful: only if wrong on ordinary values")
    add("--require", choices=("proved", "tested"), help="also fail on a rule with a weaker verdict")
    add("-j", "--jobs", type=positive, default=1, metavar="N", help="check N rules at a time")
    add("--effort", type=positive, default=1, metavar="N", help="let the solver work N times as long")
    add("--report", metavar="FILE.jsonl", help="write a line of JSON for each rule")
    add("--save", metavar="DIR", help="write the two sides of each wrong rule as shaders, for nir-verify")
    add("-v", "--verbose", action="store_true", help="also list the rules that were only tested")
    add_force_flag(parser)
    return parser


def _copy_of_pipe(file: str | None, stack: ExitStack) -> str | None:
    """Workers read the file again, which they cannot do with `<(git show ...)`."""
    if file is None or os.path.isfile(file):
        return None
    content = Path(file).read_bytes()
    folder = tempfile.TemporaryDirectory(prefix="nir-prove-")
    stack.enter_context(tidying(folder.cleanup))
    Path(folder.name, "rules.py").write_bytes(content)
    return os.path.join(folder.name, "rules.py")


def _chosen(arguments: argparse.Namespace, rules: Sequence[WrittenRule], older: Iterable[WrittenRule]) -> list[int]:
    """The positions of the rules to check. A file's rule that stands in several tables is checked once."""
    wanted = [
        position
        for position, written in enumerate(rules)
        if any(arguments.only in name for name in (written.text, written.table, os.path.basename(written.place.file)))
    ]
    if not wanted:
        lacking = f"no rule has '{arguments.only}' in its text, table or file's name" if rules else "there is no rule"
        raise NirError(Diagnostic(lacking, file=arguments.file or "nir-prove"))
    if not arguments.file:
        return wanted
    seen, chosen = {(written.text, written.is_expected_wrong) for written in older}, []
    for position in wanted:
        if (key := (rules[position].text, rules[position].is_expected_wrong)) not in seen:
            chosen.append(position)
            seen.add(key)
    return chosen


def _paths_under(folder: str, rules: Sequence[WrittenRule], chosen: Iterable[int]) -> dict[int, list[str]]:
    """Where `--save` puts each rule's two sides. One line can make many rules, so the later ones are numbered."""
    counts, paths = Counter[str](), {}
    for position in chosen:
        place = rules[position].place
        stem = f"{Path(place.file).stem}-{place.span.line if place.span else 0}"
        counts[stem] += 1
        name = f"{stem}-{counts[stem]}.nir" if counts[stem] > 1 else f"{stem}.nir"
        paths[position] = [os.path.join(folder, side, name) for side in ("before", "after")]
    return paths


def _prove(arguments: argparse.Namespace) -> int:
    if arguments.since and not arguments.file:
        raise UsageError("--since needs a rule file to compare with it")
    show("".join(f"{warning}\n" for warning in load_plugins(*arguments.load_plugin).catalog.warnings))
    if not importlib.util.find_spec("z3"):
        raise NirError(Diagnostic("proving rules needs Z3: pip install 'nirkit[prove]'", file="nir-prove"))
    from nirkit.cli.prove_job import WORKER_DIED, RuleSource, check, rules_in  # which need Z3

    plugins = tuple(arguments.load_plugin)
    inputs, outputs = [arguments.file, arguments.since], [STANDARD_OUTPUT, Output("--report", arguments.report)]
    check_outputs(arguments, inputs, outputs)
    with ExitStack() as stack:
        source = RuleSource(plugins, arguments.file, _copy_of_pipe(arguments.file, stack))
        rules, faults, _ = rules_in(source)
        older, older_faults, _ = rules_in(RuleSource(plugins, arguments.since)) if arguments.since else RuleFile([])
        show("".join(f"{fault}\n" for fault in (*faults, *older_faults)))
        chosen = _chosen(arguments, rules, older)
        saved = _paths_under(arguments.save, rules, chosen) if arguments.save else {}
        if saved:  # whose names are known only now
            check_outputs(
                arguments, inputs, outputs + [Output("--save", path) for pair in saved.values() for path in pair]
            )

        report = stack.enter_context(replacing(arguments.report)) if arguments.report else None
        tally = RuleTally(report, fail_on=arguments.fail_on, require=arguments.require, lists_tested=arguments.verbose)
        # Even one job gets a worker, so that a crash costs only one rule.
        findings = map_in_order(partial(check, source, arguments.effort), chosen, arguments.jobs)
        stack.enter_context(closing(findings))
        if sys.stderr.isatty():
            findings = stack.enter_context(closing(with_progress(findings, "rule", len(chosen))))
        for position, finding in findings:
            tally.tell(rules[position], finding or WORKER_DIED, saved.get(position, ()))
    tally.show_the_rest()
    tally.sum_up(by_reason=bool(arguments.file))
    if chosen and tally.rules["unchecked"] == len(chosen):
        raise NirError(Diagnostic("no rule was judged", file=arguments.file or "nir-prove"))
    return FAULT if tally.failed or faults or older_faults else SUCCESS


def main(argv: Sequence[str] | None = None) -> int:
    return run_command(_parser(), _prove, argv)

"""`nir-prove`: check algebraic rules, from a file of Mesa's or from the loaded plugins."""

from __future__ import annotations

import argparse
import dataclasses
import importlib.util
import json
import os
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from textwrap import indent, shorten
from typing import TYPE_CHECKING, NamedTuple, TextIO

from nirkit.cli.common import FAULT, SUCCESS, command_parser, positive, run_command, show
from nirkit.cli.files import replacing
from nirkit.cli.outputs import STANDARD_OUTPUT, Output, add_force_flag, check_outputs
from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.pipeline.options import UsageError
from nirkit.core.rules.files import WrittenRule
from nirkit.plugins.host import load_plugins

if TYPE_CHECKING:
    from nirkit.cli.prove_job import Finding
    from nirkit.semantics.proofs.verdicts import Verdict

_LONGEST_RULE = 1000  # characters in a message; the report has them all
_EXAMPLES = """A rule file is a Python program, and nir-prove RUNS it, as Mesa's build does, with stand-ins for
nir_algebraic and nir_opcodes. Give it only files that you would run yourself.

examples:
  nir-prove src/compiler/nir/nir_opt_algebraic.py -j8 --report rules.jsonl
  nir-prove nir_opt_algebraic.py --since older.py --save wrong/
  nir-prove --load-plugin my_rules.py --only my_rules

verdicts: proved for all inputs, tested on some, wrong on the inputs shown, or unchecked with the reason

exit status: 0 no rule is wrong, 1 a rule is wrong or an input is at fault, 2 wrong usage"""


class Request(NamedTuple):
    plugins: tuple[str, ...]
    workers: int = 1
    effort: int = 1
    only: str = ""
    file: str | None = None
    since: str | None = None
    report: str | None = None
    save: str | None = None
    lists_tested: bool = False


def _parser() -> argparse.ArgumentParser:
    parser = command_parser("nir-prove", "Prove algebraic rules, or find inputs on which they are wrong.", _EXAMPLES)
    add = parser.add_argument
    add(
        "file", metavar="RULES.py", nargs="?", help="a rule file of Mesa's; by default, nirkit's and the plugins' rules"
    )
    add("--since", metavar="OLDER.py", help="check only the rules that this other file lacks")
    add("--only", default="", metavar="TEXT", help="only the rules with this in their text, table or file's name")
    add("-j", "--jobs", type=positive, default=1, metavar="N", help="check N rules at a time")
    add("--effort", type=positive, default=1, metavar="N", help="let the solver work N times as long")
    add("--report", metavar="FILE.jsonl", help="write a line of JSON for each rule")
    add("--save", metavar="DIR", help="write the two sides of each wrong rule as shaders, for nir-verify")
    add("-v", "--verbose", action="store_true", help="also list the rules that were only tested")
    add_force_flag(parser)
    return parser


class _Session:
    """Tells what became of each rule, and sums up."""

    def __init__(self, request: Request, report: TextIO | None) -> None:
        self.request, self.report = request, report
        self.reasons: Counter[tuple[str, str]] = Counter()
        self.rules: Counter[str] = Counter()
        self.sizes: Counter[str] = Counter()
        self.saved: Counter[str] = Counter()
        self.failed = False

    def tell(self, written: WrittenRule, finding: Finding) -> None:
        verdict, text = finding.verdict, shorten(written.text, _LONGEST_RULE, placeholder=" ...")
        self.rules[verdict.status] += 1
        self.reasons[verdict.status, verdict.reason] += 1
        self.sizes.update(status for _, status in verdict.sizes)
        self.failed |= verdict.status == "wrong" or bool(finding.fault)
        row = _row(written, verdict, finding.fault)
        sys.stdout.flush()
        if finding.fault:
            show(f"{written.diagnostic(f'the rule {text} is malformed: {finding.fault}')}\n")
        elif verdict.counterexample:
            lines = [verdict.detail, _sizes(verdict)]
            if self.request.save:
                row["saved"] = paths = self._save(Path(self.request.save), written, verdict.counterexample.shaders)
                lines.append(f"saved for: nir-verify {' '.join(paths)}")
            details = indent("\n".join(lines), "  ")
            show(f"{written.diagnostic(f'the rule {text} is wrong')}\n{details}\n")
        elif verdict.status == "unchecked":
            note = written.diagnostic(f"the rule {text} is unchecked: {verdict.reason}")
            show(f"{dataclasses.replace(note, severity='warning', text='')}\n")
        elif verdict.status == "tested" and self.request.lists_tested:
            print(f"tested: {text}\n  {verdict.detail}; {_sizes(verdict)}")
        if self.report:
            self.report.write(f"{json.dumps(row)}\n")

    def _save(self, folder: Path, written: WrittenRule, shaders: tuple[str, str]) -> list[str]:
        """One line can make many rules, so the later ones are numbered."""
        stem = f"{Path(written.place.file).stem}-{written.place.span.line if written.place.span else 0}"
        self.saved[stem] += 1
        stem += f"-{self.saved[stem]}" if self.saved[stem] > 1 else ""
        paths = [str(folder / side / f"{stem}.nir") for side in ("before", "after")]
        for path, text in zip(paths, shaders):
            with replacing(path) as stream:
                stream.write(text)
        return paths

    def sum_up(self) -> None:
        rules = self.rules
        for status in ("wrong", "unchecked", "tested") if self.request.file else ():
            for (_, reason), count in (item for item in self.reasons.most_common() if item[0][0] == status):
                print(f"{count:6} {status}: {reason}")
        line = f"{rules['proved']} proved at every size, {rules['tested']} tested, {rules['wrong']} wrong"
        line += f", {rules['unchecked']} unchecked" if rules["unchecked"] else ""
        print(f"{rules.total()} {'rule' if rules.total() == 1 else 'rules'}: {line}")
        print(f"counting each choice of sizes: {self.sizes['proved']} proved, {self.sizes['tested']} tested")


def _sizes(verdict: Verdict) -> str:
    """As in `wrong at 64 bits; proved at 8, 16, 32 bits`."""
    statuses = dict.fromkeys((verdict.status, *(status for _, status in verdict.sizes)))
    listed = {status: ", ".join(sizes for sizes, found in verdict.sizes if found == status) for status in statuses}
    return "; ".join(f"{status} at {sizes} bits" for status, sizes in listed.items())


def _row(written: WrittenRule, verdict: Verdict, fault: str) -> dict[str, object]:
    row: dict[str, object] = {
        "file": written.place.file,
        "line": written.place.span.line if written.place.span else None,
        "table": written.table,
        "rule": written.text,
        "verdict": verdict.status,
        "reason": fault or verdict.reason,
        "sizes": dict(verdict.sizes),
    }
    if found := verdict.counterexample:
        inputs = {name: list(map(hex, value)) for name, value in found.inputs.items()}
        results = {"pattern": list(map(hex, found.before)), "replacement": list(map(hex, found.after))}
        row["counterexample"] = {"sizes": found.sizes, "inputs": inputs, **results}
    return row


def _chosen(request: Request, rules: Sequence[WrittenRule], older: Iterable[WrittenRule]) -> list[int]:
    """The positions of the rules to check. A file's rule that stands in several tables is checked once."""
    seen, chosen = {written.text for written in older}, []
    for position, written in enumerate(rules):
        names = (written.text, written.table, os.path.basename(written.place.file))
        if written.text not in seen and any(request.only in name for name in names):
            chosen.append(position)
            seen |= {written.text} if request.file else set()
    return chosen


def _prove(request: Request, command: str) -> _Session:
    if not importlib.util.find_spec("z3"):
        raise NirError(Diagnostic("proving rules needs Z3: pip install 'nirkit[prove]'", file=command))
    from nirkit.cli.prove_job import Finding, Job, check, rules_in  # which need Z3
    from nirkit.semantics.proofs.verdicts import Verdict

    rules, faults = rules_in(request.file, request.plugins)
    older, older_faults = rules_in(request.since, request.plugins) if request.since else ((), ())
    show("".join(f"{fault}\n" for fault in (*faults, *older_faults)))
    chosen = _chosen(request, rules, older)
    if rules and request.only and not chosen and not request.since:
        raise NirError(Diagnostic(f"no rule has '{request.only}' in its text or in its file's name", file=command))
    work = partial(check, Job(request.file, request.plugins, request.effort))
    with ExitStack() as stack:
        session = _Session(request, stack.enter_context(replacing(request.report)) if request.report else None)
        session.failed = bool(faults or older_faults)
        findings: Iterable[tuple[int, Finding | None]] = ((position, work(position)) for position in chosen)
        if request.workers > 1:
            from nirkit.cli import executors  # slow to import

            start = partial(executors.local_workers, request.workers)
            findings = stack.enter_context(closing(executors.map_in_order(start, work, chosen)))
        if sys.stderr.isatty():
            from tqdm import tqdm  # slow to import

            findings = stack.enter_context(tqdm(findings, total=len(chosen), unit=" rules", leave=False))
        for position, finding in findings:
            session.tell(rules[position], finding or Finding(Verdict("unchecked", "the worker that checked it died")))
    session.sum_up()
    return session


def prove_rules(plugins: tuple[str, ...], *, workers: int, effort: int, only: str) -> int:
    """`nir-opt --prove-rules`, which also fails on a rule that is unchecked."""
    session = _prove(Request(plugins, workers, effort, only, lists_tested=True), "nir-opt")
    return FAULT if session.failed or session.rules["unchecked"] else SUCCESS


def _command(arguments: argparse.Namespace) -> int:
    if arguments.since and not arguments.file:
        raise UsageError("--since needs a rule file to compare with it")
    plugins = tuple(arguments.load_plugin)
    show("".join(f"{warning}\n" for warning in load_plugins(*plugins).catalog.warnings))
    check_outputs(arguments, [arguments.file, arguments.since], [STANDARD_OUTPUT, Output("--report", arguments.report)])
    request = Request(
        plugins,
        arguments.jobs,
        arguments.effort,
        arguments.only,
        arguments.file,
        arguments.since,
        arguments.report,
        arguments.save,
        arguments.verbose,
    )
    return FAULT if _prove(request, "nir-prove").failed else SUCCESS


def main(argv: Sequence[str] | None = None) -> int:
    return run_command(_parser(), _command, argv)

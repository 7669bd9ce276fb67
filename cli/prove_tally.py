"""What `nir-prove` says of each rule, and of them all."""

from __future__ import annotations

import dataclasses
import json
import shlex
import sys
from collections import Counter
from collections.abc import Sequence
from textwrap import indent, shorten
from typing import TYPE_CHECKING, TextIO

from nirkit.cli.common import describe, show
from nirkit.cli.files import replacing
from nirkit.core.rules.files import WrittenRule

if TYPE_CHECKING:
    from nirkit.cli.prove_job import Finding
    from nirkit.semantics.proofs.verdicts import RuleVerdict

_LONGEST_RULE = 1000  # characters in a message; the report has them all
_RANKS = ("harmful", "minor", "expected")  # of wrong rules, in the order in which they are shown
_ENOUGH = {None: ("proved", "tested", "unchecked"), "tested": ("proved", "tested"), "proved": ("proved",)}


class RuleTally:
    def __init__(self, report: TextIO | None, *, fail_on: str, require: str | None, lists_tested: bool) -> None:
        self.report, self.require = report, require
        self.lists_tested = lists_tested or require == "proved"
        self.failing_ranks = ("harmful",) if fail_on == "harmful" else ("harmful", "minor")
        self.rules: Counter[str] = Counter()
        self.sizes: Counter[str] = Counter()
        self.reasons: Counter[tuple[str, str]] = Counter()
        self.failed = False
        self._held: dict[str, list[str]] = {rank: [] for rank in (*_RANKS[1:], "other")}

    def tell(self, written: WrittenRule, finding: Finding, saved: Sequence[str]) -> None:
        """A harmful rule is shown at once. All else waits, so as not to bury those."""
        verdict, rank = finding.verdict, _rank(written, finding.verdict)
        self.rules[verdict.status] += 1
        self.reasons[rank or verdict.status, verdict.reason] += 1
        self.sizes.update(status for _, status in verdict.sizes)
        falls_short = verdict.status not in _ENOUGH[self.require] and not written.is_expected_wrong
        fails = bool(finding.fault) or (rank in self.failing_ranks if rank else falls_short)
        self.failed |= fails
        row, message = _row(written, finding, rank), ""
        if finding.fault:
            message = _message(written, finding.fault, is_error=True)
        elif verdict.counterexample:
            lines = [verdict.detail, _sizes(verdict)]
            if rank != "harmful":
                lines.append(f"{rank}: {verdict.reason}")
            if saved and self._save(saved, verdict.counterexample.shaders):
                row["saved"] = saved
                lines.append(f"saved for: {shlex.join(['nir-verify', *saved])}")
            details = indent("\n".join(lines), "  ")
            message = f"{_message(written, 'is wrong', is_error=fails)}{details}\n"
        elif verdict.status == "unchecked":
            message = _message(written, f"is unchecked: {verdict.reason}", is_error=fails)
        elif written.is_expected_wrong:
            outcome = "is proved" if verdict.status == "proved" else "passes all tests"
            message = _message(written, f"is marked XFAIL, but {outcome}", is_error=False)
        elif verdict.status == "tested" and self.lists_tested:
            print(f"tested: {_text(written)}\n  {verdict.detail}; {_sizes(verdict)}", flush=True)
        if rank == "harmful":
            show(message)
        else:
            self._held[rank or "other"].append(message)
        if self.report:
            self.report.write(f"{json.dumps(row)}\n")

    def _save(self, paths: Sequence[str], shaders: tuple[str, str]) -> bool:
        """The report is worth more than these files, so a fault here does not end the run."""
        try:
            for path, text in zip(paths, shaders):
                with replacing(path) as stream:
                    stream.write(text)
        except OSError as error:
            show(describe(error, paths[0]))
            self.failed = True
            return False
        return True

    def show_the_rest(self) -> None:
        show("".join(message for held in self._held.values() for message in held))
        sys.stderr.flush()

    def sum_up(self, *, by_reason: bool) -> None:
        rules = self.rules
        if by_reason:
            for group in (*_RANKS, "unchecked", "tested"):
                title = f"wrong, {group}" if group in _RANKS else group
                for (found, reason), count in self.reasons.most_common():
                    if found == group:
                        print(f"{count:6} {title}: {reason}")
        line = f"{rules['proved']} proved at every size, {rules['tested']} tested, {rules['wrong']} wrong"
        line += f", {rules['unchecked']} unchecked" if rules["unchecked"] else ""
        print(f"{rules.total()} {'rule' if rules.total() == 1 else 'rules'}: {line}")
        print(f"counting each choice of sizes: {self.sizes['proved']} proved, {self.sizes['tested']} tested")


def _rank(written: WrittenRule, verdict: RuleVerdict) -> str:
    """Empty unless it is wrong."""
    if verdict.status != "wrong":
        return ""
    return "expected" if written.is_expected_wrong else "harmful" if verdict.is_harmful else "minor"


def _text(written: WrittenRule) -> str:
    return shorten(written.text, _LONGEST_RULE, placeholder=" ...")


def _message(written: WrittenRule, what: str, *, is_error: bool) -> str:
    found = written.diagnostic(f"the rule {_text(written)} {what}")
    shown = found if is_error else dataclasses.replace(found, severity="warning", text="")
    return f"{shown}\n"


def _sizes(verdict: RuleVerdict) -> str:
    """As in `wrong at 64 bits; proved at 8, 16, 32 bits`."""
    statuses = dict.fromkeys((verdict.status, *(status for _, status in verdict.sizes)))
    listed = {status: ", ".join(sizes for sizes, found in verdict.sizes if found == status) for status in statuses}
    return "; ".join(f"{status} at {sizes} bits" for status, sizes in listed.items())


def _row(written: WrittenRule, finding: Finding, rank: str) -> dict[str, object]:
    verdict = finding.verdict
    row: dict[str, object] = {
        "file": written.place.file,
        "line": written.place.span.line if written.place.span else None,
        "table": written.table,
        "rule": written.text,
        "verdict": verdict.status,
        "reason": f"it {finding.fault}" if finding.fault else verdict.reason,
        "sizes": dict(verdict.sizes),
    }
    if written.is_expected_wrong:
        row["xfail"] = True
    if found := verdict.counterexample:
        inputs = {name: list(map(hex, value)) for name, value in found.inputs.items()}
        results = {"pattern": list(map(hex, found.before)), "replacement": list(map(hex, found.after))}
        row |= {"rank": rank, "counterexample": {"sizes": found.sizes, "inputs": inputs, **results}}
    return row

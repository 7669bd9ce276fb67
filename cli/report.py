"""`nir-report`: compare two `nir-opt --report` files, the way shader-db's report does."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Sequence
from itertools import takewhile
from pathlib import PurePath
from typing import Any

from nirkit.cli.common import FAULT, SUCCESS, command_parser, positive, run_command
from nirkit.cli.files import open_text
from nirkit.cli.measures import MEASURES, REPORT_VERSION
from nirkit.cli.outputs import STANDARD_OUTPUT, check_outputs
from nirkit.cli.tables import table
from nirkit.core.diagnostics import Diagnostic, NirError, Span

Rows = dict[str, dict[str, Any]]
_EXAMPLES = """example:
  nir-opt shaders/ --passes=default --report before.jsonl --output-dir /tmp/a -j8
  nir-opt shaders/ --passes=default,my-pass --report after.jsonl --output-dir /tmp/b -j8
  nir-report before.jsonl after.jsonl

exit status: 0 success, 1 a report is unreadable or the two share no shader, 2 wrong usage"""


def _parser() -> argparse.ArgumentParser:
    description = "Compare two reports of nir-opt: totals, shaders helped and hurt, and the largest changes."
    parser = command_parser("nir-report", description, _EXAMPLES, plugins=False)
    parser.add_argument("before", metavar="BEFORE.jsonl")
    parser.add_argument(
        "after", metavar="AFTER.jsonl", nargs="?", help="without it, compare the run's input and output"
    )
    parser.add_argument("--top", type=positive, default=5, metavar="N", help="list the N largest changes each way")
    return parser


def _row(line: str) -> dict[str, Any]:
    row = json.loads(line)
    if not isinstance(row, dict) or not isinstance(row.get("file"), str) or "status" not in row:
        raise ValueError("expected an object with 'file' and 'status'")
    if row.get("version", REPORT_VERSION) != REPORT_VERSION:
        raise ValueError(f"it is of version {row['version']}, and this nirkit reads version {REPORT_VERSION}")
    for key in (f"{measure}_{moment}" for measure in MEASURES for moment in ("before", "after")):
        if not isinstance(row.get(key), int | None):
            raise ValueError(f"expected a whole number as '{key}'")
    return row


def _read(path: str) -> list[dict[str, Any]]:
    rows = []
    with open_text(path) as stream:
        for number, line in enumerate(stream, 1):
            if not line.strip():
                continue
            try:
                rows.append(_row(line))
            except ValueError as error:
                span = Span(number, 0, len(line.rstrip()))
                reason = error.msg if isinstance(error, json.JSONDecodeError) else error
                raise NirError(
                    Diagnostic(f"this is not a line of a report: {reason}", span, file=path, text=line)
                ) from None
    return rows


def _by_name(rows: list[dict[str, Any]], *, relative: bool = False) -> Rows:
    folders = [PurePath(row["file"]).parent.parts for row in rows]
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*folders))))
    names = ["/".join(PurePath(row["file"]).parts[shared:]) if relative else row["file"] for row in rows]
    return {name if row.get("shader", 1) == 1 else f"{name} #{row['shader']}": row for name, row in zip(names, rows)}


def _change(old: int, new: int) -> str:
    return f"{(new - old) / old:+.2%}" if old else "n/a" if new else "+0.00%"


def _measure(measure: str, pairs: dict[str, tuple[int, int]], top: int) -> str:
    changed = {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}
    rows: list[Sequence[object]] = []
    for title, group in (("all shaders", pairs), ("changed shaders", changed)):
        old, new = sum(pair[0] for pair in group.values()), sum(pair[1] for pair in group.values())
        rows.append((f"  {title}", old, "->", new, _change(old, new)))
    for title, sign in (("helped", -1), ("hurt", 1)):
        group = {name: pair for name, pair in changed.items() if (pair[1] - pair[0]) * sign > 0}
        rows.append((f"  {title}: {len(group)}", "", "", "", ""))
        largest = sorted(group.items(), key=lambda item: (-abs(item[1][1] - item[1][0]), item[0]))[:top]
        rows += [(f"    {name}", old, "->", new, _change(old, new)) for name, (old, new) in largest]
    return f"\n{MEASURES[measure].title}\n{table(rows, numeric=True)}"


def _report(arguments: argparse.Namespace) -> int:
    check_outputs(arguments, [arguments.before, arguments.after], [STANDARD_OUTPUT])
    reports = _read(arguments.before), _read(arguments.after or arguments.before)
    old, new = map(_by_name, reports)
    if not old.keys() & new.keys():  # the same corpus, in two places
        old, new = (_by_name(rows, relative=True) for rows in reports)
    shared = [name for name in old if name in new]
    compared = [name for name in shared if old[name]["status"] == new[name]["status"] == "ok"]
    print(f"{len(compared)} shaders compared")
    left_out = {
        "fail in both": [name for name in shared if "ok" not in (old[name]["status"], new[name]["status"])],
        "fail only before": [name for name in shared if old[name]["status"] != "ok" == new[name]["status"]],
        "fail only after": [name for name in shared if new[name]["status"] != "ok" == old[name]["status"]],
        "are only in the first report": [name for name in old if name not in new],
        "are only in the second report": [name for name in new if name not in old],
    }
    for reason, names in left_out.items():
        if names:
            more = ", ..." if len(names) > arguments.top else ""
            print(f"{len(names)} {reason}: {', '.join(names[: arguments.top])}{more}")
    for measure in MEASURES:
        old_key, new_key = f"{measure}_{'after' if arguments.after else 'before'}", f"{measure}_after"
        pairs = {name: (old[name].get(old_key), new[name].get(new_key)) for name in compared}
        if known := {name: (a, b) for name, (a, b) in pairs.items() if a is not None and b is not None}:
            sys.stdout.write(_measure(measure, known, arguments.top))
    return SUCCESS if shared else FAULT


def main(argv: Sequence[str] | None = None) -> int:
    return run_command(_parser(), _report, argv)

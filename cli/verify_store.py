"""The verdicts that are known: of a step that a log repeats, and under `--cache` of earlier runs."""

from __future__ import annotations

import dataclasses
import json
import os
import sqlite3
import sys
from collections.abc import Iterator
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import nirkit
from nirkit.cli.common import show
from nirkit.cli.verify_job import Finding, Settings
from nirkit.core.source import SourceText
from nirkit.semantics.verify.steps import Dump, Step
from nirkit.semantics.verify.verdict import Verdict

FILE_NAME = "verdicts.sqlite"


class VerdictStore:
    """Without a folder, SQLite keeps them in a temporary file, so that memory stays flat.

    A difference is never kept: it is found again, with its case.
    """

    def __init__(self, settings: Settings, folder: str | None) -> None:
        self._path = os.path.join(folder, FILE_NAME) if folder else ""
        self._salt = repr(settings._replace(plugins=(), debug=False)).encode()
        if folder:
            os.makedirs(folder, exist_ok=True)
            self._salt += _digest_of_code()
        self._database: sqlite3.Connection | None = None
        try:
            self._database = sqlite3.connect(self._path, isolation_level=None, timeout=60)
        except sqlite3.Error as error:
            self._give_up(error)
        self._execute("PRAGMA synchronous = OFF")
        self._execute("CREATE TABLE IF NOT EXISTS verdicts (key BLOB PRIMARY KEY, verdict TEXT) WITHOUT ROWID")

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def key(self, step: Step) -> bytes:
        """Of all that a step is, but for where it stands in its log."""
        digest = blake2b(self._salt, digest_size=20)
        for part in _parts(step._replace(pipeline=0, variant=0, open_titles=())):
            digest.update(b"%d:%b" % (len(part), part))
        return digest.digest()

    def get(self, key: bytes, step: Step) -> Finding | None:
        row = self._execute("SELECT verdict FROM verdicts WHERE key = ?", key)
        if row is None:
            return None
        fields = json.loads(row[0])
        fields |= {name: tuple(value) for name, value in fields.items() if isinstance(value, list)}
        return Finding(_moved(Verdict(**fields), step, 1))

    def put(self, key: bytes, step: Step, finding: Finding) -> None:
        verdict = finding.verdict
        may_point_at_partner = step.partners and (verdict.line or verdict.line_after)
        if not (finding.faults or verdict.status == "differs" or may_point_at_partner):
            fields = dataclasses.asdict(_moved(verdict, step, -1))
            self._execute("INSERT OR REPLACE INTO verdicts VALUES (?, ?)", key, json.dumps(fields))

    def _execute(self, statement: str, *values: object) -> Any:
        try:
            return self._database.execute(statement, values).fetchone() if self._database else None
        except sqlite3.Error as error:
            self._give_up(error)
            return None

    def _give_up(self, error: sqlite3.Error) -> None:
        show(f"{self._path or 'nir-verify'}: warning: verdicts cannot be kept, so each step is judged: {error}\n")
        self.close()


def _moved(verdict: Verdict, step: Step, direction: int) -> Verdict:
    """Lines are kept as counted from their dump's start."""
    starts = {"line": step.before, "line_after": step.after, "line_cause": step.after}
    lines: dict[str, Any] = {
        name: line + direction * (dump.source.first_line - 1)
        for name, dump in starts.items()
        if (line := getattr(verdict, name))
    }
    return dataclasses.replace(verdict, **lines)


def _parts(item: object) -> Iterator[bytes]:
    if isinstance(item, Dump):
        yield from _parts(item.source)
    elif isinstance(item, SourceText):
        yield "\n".join(item.lines).encode(errors="surrogateescape")
        yield item.data
        yield ascii((item.label, item.titles, item.reader and item.reader.name, item.choices, item.part)).encode()
    elif isinstance(item, tuple):
        yield b"%d" % len(item)
        for inner in item:
            yield from _parts(inner)
    else:
        yield ascii(item).encode()


def _digest_of_code() -> bytes:
    """Of nirkit, the plugins, the libraries that those have imported, and Z3. A version number would miss an edit."""
    from importlib.metadata import distributions  # 20 ms, which only `--cache` needs

    walks = (os.walk(root, followlinks=True) for root in nirkit.__path__)
    files = {os.path.join(folder, name) for walk in walks for folder, _, names in walk for name in names}
    files = {file for file in files if file.endswith((".py", ".lark", ".json")) and "node_modules" not in file}
    left_out = {*sys.stdlib_module_names, "__main__", "nirkit"}
    for name, module in list(sys.modules.items()):
        if module and name.partition(".")[0] not in left_out:
            files.add(vars(module).get("__file__") or "")
    digests = sorted(blake2b(Path(file).read_bytes()).digest() for file in files if os.path.isfile(file))
    z3 = [found.version for found in distributions(name="z3-solver")]
    return blake2b(repr((digests, z3, bool(find_spec("z3")))).encode()).digest()

"""The verdicts that are known: of a step that a log repeats, and under `--cache` of earlier runs."""

from __future__ import annotations

import json
import os
import re
import sqlite3
import sys
from dataclasses import asdict, replace
from functools import lru_cache, partial
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import nirkit
from nirkit.cli.common import show
from nirkit.cli.verify_job import Finding, Settings
from nirkit.core.ir.shader import Shader
from nirkit.plugins.host import load_plugins
from nirkit.semantics.lowering.instructions import driver_of
from nirkit.semantics.verify.steps import Dump, Step
from nirkit.semantics.verify.verdict import Verdict

FILE_NAME = "verdicts.sqlite"
_KEPT_DIGESTS = 4000
_LINE = re.compile(r"\bline \d")
_DUMP = re.compile(r"(?<=\bdump )-?\d+")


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
        self._digests: dict[tuple[str, int], str] = {}
        empty = Shader(operations=load_plugins(*settings.plugins).catalog.operations)
        self._driver = lru_cache(64)(partial(_driver_of, empty))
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

    def get(self, step: Step) -> Finding | None:
        for is_alone in (True, False):
            if row := self._execute("SELECT verdict FROM verdicts WHERE key = ?", self._key(step, is_alone)):
                return Finding(_moved(_decoded(row[0]), step, 1))
        return None

    def put(self, step: Step, finding: Finding) -> None:
        verdict = finding.verdict
        names_lines = any(_LINE.search(text) for text in (verdict.reason, *verdict.notes))
        if not (finding.faults or verdict.status == "differs" or names_lines):
            key, kept = self._key(step, verdict.is_alone), json.dumps(asdict(_moved(verdict, step, -1)))
            self._execute("INSERT OR REPLACE INTO verdicts VALUES (?, ?)", key, kept)

    def _key(self, step: Step, is_alone: bool) -> bytes:
        """Of all that the verdict depends on. Where the step stands in its log is no part of that."""
        parts: object
        if is_alone:
            module = step.module and self._digest(step.module)
            parts = self._digest(step.before), self._digest(step.after), step.after.titles, module
        else:
            parts = self._relative(step._replace(pipeline=0, open_titles=(), signs=""), step), step.after.titles
        return blake2b(ascii((self._salt, self._driver(step.signs), parts)).encode(), digest_size=20).digest()

    def _relative(self, item: object, step: Step) -> object:
        if isinstance(item, Dump):
            distance = 0 if item is step.module else item.number - step.after.number
            return self._digest(item), item.source.label, distance
        return [self._relative(part, step) for part in item] if isinstance(item, tuple) else item

    def _digest(self, dump: Dump) -> str:
        source, place = dump.source, (dump.source.file, dump.number)
        if place not in self._digests:
            if len(self._digests) == _KEPT_DIGESTS:
                del self._digests[next(iter(self._digests))]
            how_read = ascii((source.reader and source.reader.name, source.choices, source.part))
            text = "\n".join([how_read, *source.lines]).encode(errors="surrogateescape")
            self._digests[place] = blake2b(text + source.data, digest_size=20).hexdigest()
        return self._digests[place]

    def _execute(self, statement: str, *values: object) -> Any:
        try:
            return self._database.execute(statement, values).fetchone() if self._database else None
        except sqlite3.Error as error:
            self._give_up(error)
            return None

    def _give_up(self, error: sqlite3.Error) -> None:
        show(f"{self._path or 'nir-verify'}: warning: verdicts cannot be kept, so each step is judged: {error}\n")
        self.close()


def _decoded(text: str) -> Verdict:
    fields = json.loads(text)
    fields |= {name: tuple(value) for name, value in fields.items() if isinstance(value, list)}
    return Verdict(**fields)


def _moved(verdict: Verdict, step: Step, direction: int) -> Verdict:
    """A kept verdict counts lines from their dump's start, and dumps from the step's own."""

    def line(number: int, dump: Dump) -> int:
        return number + direction * (dump.source.first_line - 1) if number else 0

    def renumbered(text: str) -> str:
        return _DUMP.sub(lambda found: str(int(found[0]) + shift), text)

    shift = direction * step.after.number
    return replace(
        verdict,
        line=line(verdict.line, step.before),
        line_after=line(verdict.line_after, step.after),
        line_cause=line(verdict.line_cause, step.after),
        reason=renumbered(verdict.reason),
        notes=tuple(map(renumbered, verdict.notes)),
        linked=tuple((old + shift, new + shift) for old, new in verdict.linked),
    )


def _driver_of(shader: Shader, signs: str) -> str:
    driver = driver_of(shader, signs)
    return driver.name if driver else ""


def _digest_of_code() -> bytes:
    """Of nirkit, the plugins, the libraries that those have imported, and Z3. A version number would miss an edit."""
    from importlib.metadata import distributions  # slow to import, and only `--cache` needs it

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

"""The changes between a log's dumps in the log's own lines, so that what is shown can be found there."""

from __future__ import annotations

import re

from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.shader import Shader
from nirkit.core.source import SourceText
from nirkit.core.text.compare import DumpTracker
from nirkit.core.text.diff import Change
from nirkit.core.text.rows import Row

# What Mesa numbers afresh in each dump, on lines that are no instruction: variables of one name, and edges.
_NUMBERING = re.compile(r"[#@]\d+\b|/\* *(preds|succs):.*")


class LogTracker(DumpTracker):
    """Has one `Change` for each line of the two dumps. A line that was only renumbered is `kept`.

    A dump may have errors. A shader that was read from no text is shown as nirkit prints it.
    """

    def __init__(self, first: Shader) -> None:
        super().__init__(first)
        self.changes = _as_written(self.changes, first.source, first.source)

    def follow(self, dump: Shader) -> list[Change]:
        earlier = self._shader.source
        self.changes = _as_written(super().follow(dump), earlier, dump.source)
        return self.changes

    def _print(self) -> list[Row]:
        """A row for each line. They are compared as printed, since there the names hold from dump to dump."""
        rows, source = super()._print(), self._shader.source
        if not source.lines:
            return rows
        printed: dict[int, Row] = {}
        for row in rows:
            line = row.subject.body_lines[row.part] if isinstance(row.subject, Function) else row.line
            # A line in the older syntax can stand for several instructions, of which it names one.
            if line not in printed or (isinstance(row.subject, Instr) and row.subject.opcode in source.line(line)):
                printed[line] = row
        lines = enumerate(source.lines, source.first_line)
        return [printed.get(line) or Row(_NUMBERING.sub("", text)) for line, text in lines]


def _as_written(changes: list[Change], before: SourceText, after: SourceText) -> list[Change]:
    old, new = (enumerate(source.lines, source.first_line) for source in (before, after))
    written = []
    for change in changes:
        line, old_text, new_text = change.line, change.before, change.after
        if old_text is not None and before.lines:
            line, old_text = next(old)
        if new_text is not None and after.lines:
            line, new_text = next(new)
        written.append(change._replace(before=old_text, after=new_text, line=line))
    return written

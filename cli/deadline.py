"""`--timeout`: the time that one shader may take."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager

from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline.manager import Observer
from nirkit.core.pipeline.plan import Step
from nirkit.core.source import SourceText
from nirkit.core.time_limits import OutOfTime, time_limit


class Deadline(Observer):
    """Starts when it is made. It watches the passes, to name the one that was running."""

    def __init__(self, seconds: int | None, source: SourceText) -> None:
        self._seconds, self._source = seconds, source
        self._start = time.monotonic()
        self._running: Step | None = None

    def before_pass(self, step: Step, shader: Shader) -> None:
        self._running = step

    def after_pass(self, step: Step, shader: Shader, changed: bool, seconds: float) -> None:
        self._running = None

    @contextmanager
    def enforced(self) -> Iterator[None]:
        """Raises `NirError` when the time is up."""
        if self._seconds is None:
            yield
            return
        try:
            with time_limit(self._start + self._seconds - time.monotonic()):
                yield
        except OutOfTime:
            where = f", and was stopped in the pass '{self._running}'" if self._running else ""
            message = f"this shader took more than {self._seconds} s{where}; --timeout raises the limit"
            source = self._source
            span = source.whole(source.first_line) if source.lines else None
            raise NirError(Diagnostic(message, span, file=source.file)) from None

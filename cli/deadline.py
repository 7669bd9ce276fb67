"""`--timeout`: the time that one shader may take."""

from __future__ import annotations

import faulthandler
import os
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline.manager import Observer
from nirkit.core.pipeline.plan import Step
from nirkit.core.source import SourceText
from nirkit.core.stopping import OutOfTime, time_limit

_GRACE = 2  # seconds after which a worker that has not heeded the limit is ended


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
        """Raises `NirError` when the time is up. Only for a worker, since a block that will not stop ends it."""
        if self._seconds is None:
            yield
            return
        left = max(self._start + self._seconds - time.monotonic(), 0)
        try:
            with _ending_worker_after(left + _GRACE), time_limit(left):
                yield
        except OutOfTime:
            where = f", and was stopped in the pass '{self._running}'" if self._running else ""
            message = f"this shader took more than {self._seconds} s{where}; --timeout raises the limit"
            source = self._source
            span = source.whole(source.first_line) if source.lines else None
            raise NirError(Diagnostic(message, span, file=source.file)) from None


@contextmanager
def _ending_worker_after(seconds: float) -> Iterator[None]:
    """This watchdog needs no turn in the interpreter. A cluster's worker, which uses threads, is left alive."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            faulthandler.dump_traceback_later(seconds, exit=True, file=stack.enter_context(open(os.devnull, "w")))
            stack.callback(faulthandler.cancel_dump_traceback_later)
        yield

"""What happens in a worker that runs jobs for the server, so that a slow one can be stopped and a crash harms nothing.

Besides its results, it sends notes: `("progress", name of a pass)` and `("code", (file, stamp))`.
"""

from __future__ import annotations

import gc
import pickle
import sys
from multiprocessing.connection import Connection
from typing import Any

from nirkit.core.diagnostics import NirError
from nirkit.core.limits import using_limits
from nirkit.core.pipeline.options import UsageError
from nirkit.lsp.jobs import Bench, Setup
from nirkit.lsp.users_code import report_users_code, stamp_of
from nirkit.plugins.host import load_plugins

_notes: Connection[Any, Any]


def prepare(notes: Connection[Any, Any]) -> None:
    global _notes
    _notes = notes

    def report(file: str) -> None:
        sys.dont_write_bytecode = True  # the cache would miss a quick edit that keeps the size
        notes.send(("code", (file, stamp_of(file))))

    report_users_code(report)
    gc.set_threshold(200_000, 10, 10)


def answer(setup: Setup, job: bytes) -> tuple[str, object]:
    """A `result`, or an `error` in words. The job is still pickled, as it may name something that a plugin defines."""
    try:
        with using_limits(setup.limits):
            bench = Bench(load_plugins(*setup.plugins).catalog, lambda name: _notes.send(("progress", name)))
            return "result", pickle.loads(job)(bench)
    except UsageError as error:
        return "error", str(error)
    except NirError as error:
        first, *others = error.diagnostics
        more = f" (and {len(others)} more)" if others else ""
        cause = f": {others[0].message}" if others and first.code == "pass" else more
        return "error", f"{first.place}: {first.message}{cause}"
    except (Exception, SystemExit) as error:
        return "error", f"nirkit failed with {type(error).__name__}: {error}"

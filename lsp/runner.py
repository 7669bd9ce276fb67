"""The process that runs jobs for the server, so that a slow one can be stopped and a crash harms nothing.

It reads a pickled `Setup`, and then pickled jobs. For each it writes any number of messages of the kinds `progress`
and `code`, then one `result` or `error`. A message is a pickled pair of its kind and content, after its length.
"""

from __future__ import annotations

import contextlib
import gc
import os
import pickle
import struct
import sys
from collections.abc import Callable
from typing import BinaryIO

from nirkit.core.diagnostics import NirError
from nirkit.core.limits import using_limits
from nirkit.core.pipeline.options import UsageError
from nirkit.lsp.jobs import Bench, Setup
from nirkit.lsp.users_code import report_users_code, stamp_of
from nirkit.plugins.host import load_plugins

LENGTH = struct.Struct("Q")


def claim_stdout() -> BinaryIO:
    """Standard output for the caller alone. Whatever a plugin prints goes to standard error from now on."""
    stream = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return stream


def _answer(setup: Setup, job: bytes, progress: Callable[[str], None]) -> tuple[str, object]:
    try:
        with using_limits(setup.limits):
            bench = Bench(load_plugins(*setup.plugins).catalog, progress)
            return "result", pickle.loads(job)(bench)  # the job may name something that a plugin defines
    except UsageError as error:
        return "error", str(error)
    except NirError as error:
        first, *others = error.diagnostics
        more = f" (and {len(others)} more)" if others else ""
        cause = f": {others[0].message}" if others and first.code == "pass" else more
        return "error", f"{first.place}: {first.message}{cause}"
    except Exception as error:
        return "error", f"nirkit failed with {type(error).__name__}: {error}"


def main() -> None:
    output = claim_stdout()

    def send(kind: str, content: object) -> None:
        message = pickle.dumps((kind, content))
        output.write(LENGTH.pack(len(message)) + message)
        output.flush()

    def report(file: str) -> None:
        sys.dont_write_bytecode = True  # the cache would miss a quick edit that keeps the size
        send("code", (file, stamp_of(file)))

    report_users_code(report)
    gc.set_threshold(200_000, 10, 10)
    with contextlib.suppress(EOFError):
        setup = pickle.load(sys.stdin.buffer)
        while True:
            send(*_answer(setup, pickle.load(sys.stdin.buffer), lambda name: send("progress", name)))
            gc.collect()


if __name__ == "__main__":
    main()

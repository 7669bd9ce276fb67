"""`nir-lsp`: the language server, over standard input and output."""

from __future__ import annotations

import argparse
import gc
import logging
import os
from collections.abc import Sequence
from typing import BinaryIO

from nirkit.cli.common import FAULT, SUCCESS, add_limit_flags, command_parser, run_command
from nirkit.core.stopping import tidying


def _claim_stdout() -> BinaryIO:
    """Standard output for the caller alone. Whatever a plugin prints goes to standard error from now on."""
    stream = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return stream


def _serve(arguments: argparse.Namespace) -> int:
    from nirkit.lsp.server import Server  # not at the top, since each runner imports this file again

    # pygls logs a traceback for every request that it refuses or drops.
    logging.basicConfig(level=logging.WARNING if arguments.debug else logging.CRITICAL)
    output = _claim_stdout()
    server = Server(arguments.load_plugin)
    # Each reading leaves the one before as cyclic garbage, so a server must collect sooner than a command does.
    gc.freeze()
    gc.set_threshold(200_000, 1, 1)
    with tidying(server.tidy):
        server.start_io(stdout=output)
    return SUCCESS if server.was_shut_down else FAULT


def main(argv: Sequence[str] | None = None) -> int:
    parser = command_parser("nir-lsp", "Serve NIR to an editor, in the Language Server Protocol.")
    parser.add_argument("--stdio", action="store_true", help="use standard input and output, as it always does")
    add_limit_flags(parser, "lines", "nesting", "instructions", "rounds")
    return run_command(parser, _serve, argv)

"""`nir-lsp`: the language server, over standard input and output."""

from __future__ import annotations

import argparse
import gc
import logging
from collections.abc import Sequence

from nirkit.cli.common import FAULT, SUCCESS, add_limit_flags, command_parser, run_command
from nirkit.core.stopping import tidying
from nirkit.lsp.runner import claim_stdout


def _serve(arguments: argparse.Namespace) -> int:
    from nirkit.lsp.server import Server  # pygls is slow to import, and --help needs none of it

    # pygls logs a traceback for every request that it refuses or drops.
    logging.basicConfig(level=logging.WARNING if arguments.debug else logging.CRITICAL)
    output = claim_stdout()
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

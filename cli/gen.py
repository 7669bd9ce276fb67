"""`nir-gen`: write code and documentation from the operation tables."""

from __future__ import annotations

import argparse
from collections.abc import Sequence

from nirkit.cli.common import SUCCESS, command_parser, run_command, show
from nirkit.cli.files import STANDARD_STREAM, open_text, replacing
from nirkit.cli.outputs import Output, add_force_flag, check_outputs
from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.pipeline.options import UsageError
from nirkit.plugins.generate import GENERATORS
from nirkit.plugins.host import load_plugins

_SUFFIXES = {"builder": ".py", "c-tables": ".h", "reference": ".md"}
_EXAMPLES = """examples:
  nir-gen builder --load-plugin acme.py -o acme_builder.py
  nir-gen c-tables -o nirkit_tables.h
  nir-gen reference -o operations.md --check"""


def _parser() -> argparse.ArgumentParser:
    kinds = [f"  {name:10} {(generate.__doc__ or '').splitlines()[0]}" for name, generate in GENERATORS.items()]
    description = "Write code or documentation from the operation tables, those of plugins included."
    parser = command_parser("nir-gen", description, "\n".join(["kinds:", *kinds, "", _EXAMPLES]))
    parser.add_argument("kind", choices=GENERATORS, metavar="KIND", help="what to write; see below")
    parser.add_argument("-o", "--output", metavar="FILE", help="write to this file")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the file is out of date")
    add_force_flag(parser)
    return parser


def _gen(arguments: argparse.Namespace) -> int:
    if arguments.check and not arguments.output:
        raise UsageError("--check needs -o FILE")
    catalog = load_plugins(*arguments.load_plugin).catalog
    show("".join(f"{warning}\n" for warning in catalog.warnings))
    text = GENERATORS[arguments.kind](catalog)
    if arguments.check:
        with open_text(arguments.output) as stream:
            if stream.read() != text:
                message = "this file is out of date; the same command without --check rewrites it"
                raise NirError(Diagnostic(message, file=arguments.output))
    else:
        output = arguments.output or STANDARD_STREAM
        check_outputs(arguments, [], [Output("-o", output, _SUFFIXES[arguments.kind])])
        with replacing(output) as stream:
            stream.write(text)
    return SUCCESS


def main(argv: Sequence[str] | None = None) -> int:
    return run_command(_parser(), _gen, argv)

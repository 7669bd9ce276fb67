"""What every command shares: common flags, exit statuses, and how faults reach the terminal."""

from __future__ import annotations

import argparse
import atexit
import gc
import io
import os
import re
import sys
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any, TextIO, TypeVar

from nirkit.core.diagnostics import NirError
from nirkit.core.limits import Limits, using_limits
from nirkit.core.pipeline.options import UsageError
from nirkit.core.stopping import tidy_on_signals

T = TypeVar("T")
SUCCESS, FAULT, INTERRUPTED = 0, 1, 130  # argparse gives 2 for wrong usage
_LIMIT_HELP = {
    "columns": "characters in one line",
    "lines": "lines in one shader",
    "nesting": "depth of control flow or of a type",
    "instructions": "instructions that inlining or unrolling may produce",
    "rounds": "rounds of a fixpoint group",
    "steps": "instructions that one interpreted invocation executes",
    "invocations": "invocations in one interpreted dispatch",
    "workgroup": "invocations in one interpreted workgroup",
}
_COLOURS = [
    (r"^(\S.*?: )(error:)", "\x1b[1m\\1\x1b[31m\\2\x1b[0m"),
    (r"^([^\s\x1b].*?: )(warning:)", "\x1b[1m\\1\x1b[35m\\2\x1b[0m"),
    (r"^( *\^~*|\+.*)$", "\x1b[32m\\1\x1b[0m"),
    (r"^(-.*)$", "\x1b[31m\\1\x1b[0m"),
]
# What a terminal would obey: control characters, also as bytes that are not UTF-8, and changes of direction.
_CONTROLS = (*range(9), *range(11, 0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A))
_ESCAPES = {code: ascii(chr(code)).strip("'") for code in (*_CONTROLS, *range(0xDC80, 0xDCA0))}


class _Version(argparse.Action):
    """Looks the version up only when asked, since that reads the disk."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"{parser.prog} (nirkit) {version('nirkit')}")
        parser.exit()


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, found '{text}'")
    return int(text)


def command_parser(name: str, description: str, epilog: str = "", *, plugins: bool = True) -> argparse.ArgumentParser:
    """A parser with the flags that every command has."""
    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(name, description=description, epilog=epilog, formatter_class=formatter)
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    parser.add_argument("--debug", action="store_true", help="show Python's traceback for a failure")
    if plugins:
        parser.add_argument("--load-plugin", action="append", default=[], metavar="FILE.py", help="load a plugin file")
    return parser


def add_limit_flags(parser: argparse.ArgumentParser, *names: str) -> None:
    """Flags for the limits named, and for the one that reading any file has."""
    group = parser.add_argument_group("limits")
    for name in ("columns", *names):
        default = getattr(Limits(), name)
        text = f"{_LIMIT_HELP[name]} (default {default:,})"
        group.add_argument(f"--max-{name}", type=positive, default=default, metavar="N", help=text)


def limits_from(arguments: argparse.Namespace) -> Limits:
    given = {name: getattr(arguments, f"max_{name}", None) for name in _LIMIT_HELP}
    return Limits(**{name: limit for name, limit in given.items() if limit})


def limit_flags(limits: Limits) -> list[str]:
    """Those that another command needs to have the same limits."""
    changed = [name for name in _LIMIT_HELP if getattr(limits, name) != getattr(Limits(), name)]
    return [f"--max-{name}={getattr(limits, name)}" for name in changed]


def uses_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def printable(text: str) -> str:
    """With what a terminal would obey spelt out, as in `\\x1b`. Titles and names come from the input."""
    return text.translate(_ESCAPES)


def show(text: str, stream: TextIO | None = None) -> None:
    """Write diagnostics or diffs, to standard error unless told otherwise, in colour on a terminal."""
    stream, text = stream or sys.stderr, printable(text)
    if text and stream is sys.stderr and stream.isatty():
        stream.write("\r\x1b[K" if "tqdm" in sys.modules else "")  # in place of the progress bar, which comes back
    if uses_colour(stream):
        for pattern, coloured in _COLOURS:
            text = re.sub(pattern, coloured, text, flags=re.MULTILINE)
    stream.write(text)


def with_progress(items: Iterable[T], unit: str, total: int | None = None) -> Generator[T]:
    """Shows a bar on standard error, until this is closed."""
    from tqdm import tqdm  # slow to import

    with tqdm(items, total=total, unit=unit, leave=False) as bar:
        yield from bar


def run_command(
    parser: argparse.ArgumentParser,
    command: Callable[[argparse.Namespace], int],
    argv: Sequence[str] | None,
    fault: int = FAULT,
) -> int:
    """Parse the arguments and run a command, turning whatever goes wrong into a message and an exit status."""
    arguments = parser.parse_intermixed_args(argv)
    tidy_on_signals()
    gc.freeze()  # what has been imported is here to stay
    atexit.register(gc.freeze)  # and what is left at the end need not be taken apart
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        with using_limits(limits_from(arguments)):
            status = command(arguments)
        sys.stdout.flush()
    except UsageError as error:
        parser.exit(2, f"{parser.prog}: error: {error}\n")
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if arguments.debug:
            raise
        if isinstance(error, OSError):
            _abandon_stdout()
        if not isinstance(error, BrokenPipeError):
            show(describe(error, parser.prog))
        return fault
    return status


def _abandon_stdout() -> None:
    """If output cannot be flushed now, keep Python from trying again, noisily, as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def describe(error: Exception, subject: str) -> str:
    """The message for an exception. `subject` is the file or command to blame if it names none."""
    if isinstance(error, NirError):
        return f"{error}\n"
    if isinstance(error, OSError):
        return f"{error.filename or subject}: error: {error.strerror or error}\n"
    return f"{subject}: error: internal fault, {type(error).__name__}: {error}; --debug shows where\n"

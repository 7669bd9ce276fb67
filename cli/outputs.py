"""Deciding, before anything is written, that a run's outputs lose nothing.

An output replaces a file only if that file's name ends as the output's own format does, and the run does not read it.
The one exception is a file of shaders that is rewritten whole, in its place.
"""

import argparse
import errno
import os
import stat
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

from nirkit.cli.files import STANDARD_STREAM, Intake, descriptor_of, open_text, read_sources, status_of
from nirkit.core.diagnostics import NirError
from nirkit.core.pipeline.options import UsageError
from nirkit.core.pipeline.plan import Plan, steps_of

Identity: TypeAlias = tuple[int, int] | str
_SUFFIXES = {"--report": ".jsonl", "--html-report": ".html", "--reproducer": ".nir", "--save": ".nir"}


class Output(NamedTuple):
    flag: str
    path: str | None  # None if the flag is not given
    suffix: str = ""  # of the format that is written, unless the flag decides that
    source: str | None = None  # the one input that it is a rewriting of
    takes_one: bool = False  # whether it gets only one shader of that input

    @property
    def is_mirrored(self) -> bool:
        """Whether it is one of many, each of which may fail alone."""
        return self.flag == "--output-dir"

    @property
    def name(self) -> str:
        return f"the output for {self.source}" if self.is_mirrored else self.flag


STANDARD_OUTPUT = Output("standard output", STANDARD_STREAM)


def add_force_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--force", action="store_true", help="let an output replace an input, or a file of another kind"
    )


def files_named_in(plan: Plan) -> list[str]:
    """Those that its passes may read, as in `algebraic{rules=FILE}`."""
    values = [value for step in steps_of(plan) for value in step.options.values()]
    return [value for value in values if isinstance(value, str) and os.path.isfile(value)]


def check_outputs(arguments: argparse.Namespace, inputs: Iterable[str | None], outputs: Iterable[Output]) -> None:
    """Raises `UsageError` if an output would meet another, be read as input, or replace what it should not."""
    intake = Intake(tuple(getattr(arguments, "load_plugin", ())))
    read = {_identity(0 if path == STANDARD_STREAM else path): path for path in (*inputs, *intake.plugins) if path}
    streams: dict[Identity | None, Output] = {_identity(2): Output("standard error", None)}
    files: dict[Identity, Output] = {}
    flagged: dict[int, Output] = {}
    for output in outputs:
        if not output.path:
            continue
        names_folder = os.path.isdir(output.path) or os.path.basename(output.path) in ("", ".", "..")
        if (descriptor := descriptor_of(output.path)) is not None:
            streams[_identity(descriptor)] = output
            if output is not STANDARD_OUTPUT and (other := flagged.setdefault(descriptor, output)) is not output:
                raise UsageError(f"{other.flag} and {output.flag} would both be written to {output.path}")
        elif names_folder and not output.is_mirrored:
            raise IsADirectoryError(errno.EISDIR, f"{output.flag} takes a file, but this names a folder", output.path)
        elif (identity := _identity(output.path)) and (other := files.setdefault(identity, output)) is not output:
            raise UsageError(f"{other.name} and {output.name} would both be written to {output.path}")
    for identity, output in streams.items():
        if identity and identity in read:
            raise UsageError(f"{output.flag} goes to {_shown(read[identity])}, which this run reads")
        if identity and identity in files:
            raise UsageError(f"{output.flag} and {files[identity].name} would both go to {files[identity].path}")
    _check_folders(list(files.values()))
    for identity, output in files.items():
        is_in_place = bool(output.source and identity == _identity(output.source))
        if output.is_mirrored and identity in read and not is_in_place:
            raise UsageError(f"{output.name} would replace {read[identity]}, which is another input")
        if getattr(arguments, "force", False):
            continue
        if loss := _loss(output, intake, is_read=identity in read, is_in_place=is_in_place):
            raise UsageError(f"{output.flag} would replace {output.path}, which {loss}; --force allows it")


def _identity(file: str | int) -> Identity | None:
    """The same for all the names of a file. None for a device or a pipe, which has nothing to lose."""
    try:
        status = status_of(file) if isinstance(file, str) else os.stat(file)
    except OSError:
        status = None
    if status is None:
        return os.path.realpath(file) if isinstance(file, str) else None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _shown(path: str) -> str:
    return "the file on standard input" if path == STANDARD_STREAM else path


def _check_folders(outputs: Sequence[Output]) -> None:
    """No file, and no output, may stand where an output needs a folder."""
    nearest = {os.path.dirname(output.path or "") for output in outputs}
    folders = {str(folder) for path in nearest for folder in Path(os.path.realpath(path), "file").parents}
    for folder in sorted(filter(os.path.isfile, folders)):
        raise NotADirectoryError(errno.ENOTDIR, "an output needs a folder here, but this is a file", folder)
    for output in outputs:
        if not output.is_mirrored and os.path.realpath(output.path or "") in folders:
            raise UsageError(f"{output.flag} names {output.path}, which another output needs as a folder")


def _loss(output: Output, intake: Intake, *, is_read: bool, is_in_place: bool) -> str | None:
    """Why the file at an output's path must stay, if it must."""
    path, suffix = os.path.realpath(output.path or ""), output.suffix or _SUFFIXES[output.flag]
    if not os.path.isfile(path) or not os.path.getsize(path):
        return None
    if is_read and not is_in_place:
        return "this run reads"
    if output.is_mirrored and not is_in_place:  # its name comes from the input, as `out/a.log` does from `a.log`
        return None
    if not path.endswith(suffix):
        return f"is not a {suffix} file"
    return _left_out(path, intake, takes_one=output.takes_one) if is_in_place else None


def _left_out(path: str, intake: Intake, *, takes_one: bool) -> str | None:
    """What a rewriting of this file would lack."""
    kept = 0
    try:
        for number, source in enumerate(read_sources(path, intake), 1):
            if takes_one and number > 1:
                return "holds other shaders too"
            kept += _lines_of_text(source.lines)
    except NirError:  # a run that reads as far fails too, and then writes nothing
        return "cannot be read whole" if takes_one else None
    if source.data:
        return None
    with open_text(path) as lines:
        return "holds other text too, such as the titles of a trace" if _lines_of_text(lines) > kept else None


def _lines_of_text(lines: Iterable[str]) -> int:
    return sum(bool(text) and not text.startswith("//") for text in map(str.strip, lines))

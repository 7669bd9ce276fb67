"""Deciding, before anything is written, that a run's outputs lose nothing."""

import argparse
import errno
import os
import re
import stat
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeAlias

from nirkit.cli.files import STANDARD_STREAM, Intake, descriptor_of, read_sources, status_of
from nirkit.core.diagnostics import NirError
from nirkit.core.pipeline.options import UsageError
from nirkit.core.readers import Reader

Identity: TypeAlias = tuple[int, int] | str
# Lines as they stand in a dump or a log. Generated files quote them too, but never as lines of their own.
_NIR_LINE = rb"(?m)shader: (?:MESA_SHADER_\w+|GLSL\d+)\r?$|^[ \t]*(?:impl \S+ \{|[\w ]{0,20}(?:%|ssa_)\w+ = [a-z@])"
_IMPORTS_NIRKIT = rb"(?m)^\s*(?:from|import) nirkit\b"
_GENERATED_PYTHON = rb'"""Builds a NIR shader with nirkit|# Written by `nir-gen'
_REPRODUCER = rb"// passes: .*\n// replay: "


class Output(NamedTuple):
    flag: str
    path: str | None  # None if the flag is not given
    suffix: str = ""  # of the format that is written, if that may be one of shaders
    source: str | None = None  # the one input that it is made from, if each has an output
    takes_one: bool = False  # whether it gets only one shader of each input
    is_reproducer: bool = False


STANDARD_OUTPUT = Output("standard output", STANDARD_STREAM)


def add_force_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="let any output replace a shader or a plugin")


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
        if (descriptor := descriptor_of(output.path)) is not None:
            streams[_identity(descriptor)] = output
            if output is not STANDARD_OUTPUT and (other := flagged.setdefault(descriptor, output)) is not output:
                raise UsageError(f"{other.flag} and {output.flag} would both be written to {output.path}")
        elif output.source is None and (os.path.isdir(output.path) or os.path.basename(output.path) in ("", ".", "..")):
            raise IsADirectoryError(errno.EISDIR, f"{output.flag} takes a file, but this names a folder", output.path)
        elif (identity := _identity(output.path)) and (other := files.setdefault(identity, output)) is not output:
            raise UsageError(f"{_name(other)} and {_name(output)} would both be written to {output.path}")
    for identity, output in streams.items():
        if identity and identity in read:
            raise UsageError(f"{output.flag} goes to {_shown(read[identity])}, which this run reads")
        if identity and identity in files:
            raise UsageError(f"{output.flag} and {_name(files[identity])} would both go to {files[identity].path}")
    _check_folders(list(files.values()))
    for identity, output in files.items():
        if output.source and identity in read and identity != _identity(output.source):
            raise UsageError(f"{_name(output)} would replace {read[identity]}, which is another input")
        if not getattr(arguments, "force", False) and (loss := _loss(output, identity in read, intake)):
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


def _name(output: Output) -> str:
    return f"the output for {output.source}" if output.source else output.flag


def _check_folders(outputs: Sequence[Output]) -> None:
    """No file, and no output, may stand where an output needs a folder."""
    nearest = {os.path.dirname(output.path or "") for output in outputs}
    folders = {str(folder) for path in nearest for folder in Path(os.path.realpath(path), "file").parents}
    for folder in sorted(filter(os.path.isfile, folders)):
        raise NotADirectoryError(errno.ENOTDIR, "an output needs a folder here, but this is a file", folder)
    for output in outputs:
        if output.source is None and os.path.realpath(output.path or "") in folders:
            raise UsageError(f"{output.flag} names {output.path}, which another output needs as a folder")


def _loss(output: Output, is_input: bool, intake: Intake) -> str | None:
    """Why the file at an output's path must stay, if it must."""
    path = output.path or ""
    if not os.path.exists(path):
        path = os.path.realpath(path)  # as in `status_of`
    if not (os.access(path, os.R_OK) and os.path.getsize(path)):
        return None
    import mmap  # a log can be larger than memory

    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        if path.endswith(".py") and re.search(_IMPORTS_NIRKIT, content) and not re.match(_GENERATED_PYTHON, content):
            return "is a plugin"
        formats = [reader for reader in intake.readers if isinstance(reader, Reader)]
        suffixes = [reader.suffix for reader in formats if content[:64].startswith(reader.magic)]
        if not (suffixes or path.endswith(".nir")) and re.search(_NIR_LINE, content):
            suffixes.append(".nir")
        suffixes += [suffix for suffix in (".nir", *(reader.suffix for reader in formats)) if path.endswith(suffix)]
        is_out_of_place = output.is_reproducer and not re.match(_REPRODUCER, content)
    if not suffixes:
        return "this run reads" if is_input else None
    if suffixes[0] != output.suffix or is_out_of_place:
        return "is a shader"
    return "holds other shaders too" if is_input and output.takes_one and _holds_several(path, intake) else None


def _holds_several(path: str, intake: Intake) -> bool:
    try:
        return len(list(islice(read_sources(path, intake), 2))) > 1
    except NirError:
        return True

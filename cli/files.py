"""Finding, reading and safely replacing files."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.readers import Dialect, Reader
from nirkit.core.source import Choices, SourceText
from nirkit.core.text.reader import find_sources
from nirkit.plugins.host import load_plugins

STANDARD_STREAM = "-"


class InputFile(NamedTuple):
    path: str
    relative: Path  # its name under an output folder
    content: bytes | None = None  # for a worker that cannot open the path

    @property
    def shown(self) -> str:
        return "<stdin>" if self.path == STANDARD_STREAM else self.path

    def loaded(self) -> InputFile:
        """With its content. If that cannot be read, whoever processes the file meets the fault and reports it."""
        try:
            is_stream = self.path == STANDARD_STREAM
            return self._replace(content=sys.stdin.buffer.read() if is_stream else Path(self.path).read_bytes())
        except OSError:
            return self


def _specialization(text: str) -> tuple[int, str]:
    number, _, value = text.partition("=")
    if not (number.isdecimal() and value):
        raise argparse.ArgumentTypeError(f"expected ID=VALUE, such as 0=16, found '{text}'")
    return int(number), value


def add_intake_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading SPIR-V").add_argument
    add("--entry-point", metavar="NAME", help="take only this entry point; otherwise each is a shader")
    text = "give a specialization constant a value other than its default"
    add("--specialize", type=_specialization, action="append", default=[], metavar="ID=VALUE", help=text)


def intake_from(arguments: argparse.Namespace) -> Intake:
    return Intake(tuple(arguments.load_plugin), Choices(arguments.entry_point, tuple(arguments.specialize)))


class Intake(NamedTuple):
    """The flags that say how files are read, as plain data."""

    plugins: tuple[str, ...] = ()
    choices: Choices = Choices()

    @property
    def readers(self) -> tuple[Reader | Dialect, ...]:
        return load_plugins(*self.plugins).catalog.readers


def find_inputs(arguments: Iterable[str], intake: Intake) -> list[InputFile]:
    """The files named, and under the folders named those with a reader's suffix, in a fixed order."""
    suffixes = (".nir", *(reader.suffix for reader in intake.readers if isinstance(reader, Reader)))
    inputs = []
    for argument in arguments:
        path = Path(argument)
        if argument == STANDARD_STREAM or not path.is_dir():
            inputs.append(InputFile(argument, Path("stdin.nir" if argument == STANDARD_STREAM else path.name)))
        elif found := sorted(file for file in path.rglob("*") if file.name.endswith(suffixes) and not file.is_dir()):
            inputs += [InputFile(str(file), file.relative_to(path)) for file in found]
        else:
            raise NirError(Diagnostic(f"this folder holds no {' or '.join(suffixes)} file", file=argument))
    return inputs


def _open(path: str, content: bytes | None = None) -> io.BufferedReader[Any]:
    if content is not None:
        return io.BufferedReader(io.BytesIO(content))
    is_stream = path == STANDARD_STREAM
    return open(sys.stdin.fileno() if is_stream else path, "rb", closefd=not is_stream)


def open_text(path: str) -> TextIO:
    return io.TextIOWrapper(_open(path), encoding="utf-8-sig", errors="surrogateescape")


def read_sources(path: str, intake: Intake, content: bytes | None = None) -> Iterator[SourceText]:
    """The shaders in a file, one at a time."""
    with _open(path, content) as stream:
        yield from find_sources(stream, InputFile(path, Path()).shown, intake.readers, intake.choices)


class Discard(Exception):
    """Raised inside `replacing` to leave the file as it was."""


@contextmanager
def replacing(path: str | Path) -> Iterator[TextIO]:
    """A stream whose content replaces the file once the block ends well. Until then the file is untouched."""
    if Path(path).exists() and not Path(path).is_file():  # a device or a pipe cannot be replaced
        with open(path, "w", encoding="utf-8", errors="surrogateescape") as stream:
            try:  # noqa: SIM105
                yield stream
            except Discard:
                pass
        return
    target = Path(path).resolve()
    partial = target.with_name(f".{target.name[:200]}.{os.getpid()}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with open(partial, "w", encoding="utf-8", errors="surrogateescape", newline="\n") as stream:
            yield stream
        if target.exists():
            partial.chmod(target.stat().st_mode)
        partial.replace(target)
    except Discard:
        pass
    except OSError as error:
        if error.filename in (None, str(partial)):
            error.filename = str(path)
        raise
    finally:
        if partial.exists():
            partial.unlink()

"""Finding, reading and safely replacing files."""

from __future__ import annotations

import argparse
import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.readers import Dialect, Reader
from nirkit.core.source import Choices, SourceText
from nirkit.core.stopping import tidying
from nirkit.core.text.reader import find_sources, read_shader
from nirkit.plugins.host import load_plugins

STANDARD_STREAM = "-"
COMPRESSED = (".gz", ".xz", ".zst")
_MOST_LINKS = 40  # that the system follows


def _shown(path: str) -> str:
    return "<stdin>" if path == STANDARD_STREAM else path


def unpacked_name(path: Path) -> Path:
    """`a.log` for `a.log.gz`."""
    return path.with_suffix("") if path.suffix in COMPRESSED else path


class InputFile(NamedTuple):
    path: str
    relative: Path  # its name under an output folder
    content: bytes | None = None  # for a worker that cannot open the path

    @property
    def shown(self) -> str:
        return _shown(self.path)

    def loaded(self) -> InputFile:
        """With its content. If that cannot be read, whoever processes the file meets the fault and reports it."""
        try:
            is_stream = self.path == STANDARD_STREAM
            return self._replace(content=sys.stdin.buffer.read() if is_stream else Path(self.path).read_bytes())
        except OSError:
            return self


def _specialization(text: str) -> tuple[int, str] | None:
    """None for `defaults`."""
    if text == "defaults":
        return None
    number, _, value = text.partition("=")
    if not (number.isdecimal() and value):
        raise argparse.ArgumentTypeError(f"expected ID=VALUE, such as 0=16, or 'defaults', found '{text}'")
    return int(number), value


def add_intake_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading SPIR-V").add_argument
    add("--entry-point", metavar="NAME", help="take only this entry point; otherwise each is a shader")
    text = "fix a specialization constant, which otherwise stays open; 'defaults' fixes all the rest at their defaults"
    add("--specialize", type=_specialization, action="append", default=[], metavar="ID=VALUE", help=text)


def intake_from(arguments: argparse.Namespace) -> Intake:
    choices = Choices(arguments.entry_point, tuple(filter(None, arguments.specialize)), None in arguments.specialize)
    return Intake(tuple(arguments.load_plugin), choices)


class Intake(NamedTuple):
    """The flags that say how files are read, as plain data."""

    plugins: tuple[str, ...] = ()
    choices: Choices = Choices()

    @property
    def readers(self) -> tuple[Reader | Dialect, ...]:
        return load_plugins(*self.plugins).catalog.readers

    def flags(self) -> list[str]:
        """Those that another command needs to read the files in the same way."""
        flags = [f"--load-plugin={plugin}" for plugin in self.plugins]
        if self.choices.entry_point:
            flags.append(f"--entry-point={self.choices.entry_point}")
        flags += [f"--specialize={number}={value}" for number, value in self.choices.specialize]
        if self.choices.specialize_defaults:
            flags.append("--specialize=defaults")
        return flags


def find_inputs(arguments: Iterable[str], intake: Intake) -> list[InputFile]:
    """The files named, and under the folders named those with a reader's suffix, in a fixed order."""
    suffixes = (".nir", *(reader.suffix for reader in intake.readers if isinstance(reader, Reader)))
    inputs = []
    for argument in arguments:
        path = Path(argument)
        if argument == STANDARD_STREAM or not path.is_dir():
            name = "stdin.nir" if argument == STANDARD_STREAM else unpacked_name(path).name
            inputs.append(InputFile(argument, Path(name)))
            continue
        named = [file for file in path.rglob("*") if unpacked_name(file).name.endswith(suffixes)]
        found = sorted(file for file in named if not file.is_dir())
        if not found:
            raise NirError(Diagnostic(f"this folder holds no {' or '.join(suffixes)} file", file=argument))
        inputs += [InputFile(str(file), unpacked_name(file.relative_to(path))) for file in found]
    return inputs


class _Unpacked(io.RawIOBase):
    """A compressed file's content. Each format has its own exceptions for a damaged file, and none names the file."""

    def __init__(self, packed: io.BufferedReader[Any], path: str) -> None:
        from xopen import xopen  # slow to import

        self._packed, self._path = packed, path
        self._stream = xopen(packed, "rb", threads=0)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._stream.read(len(buffer))
        except Exception as error:
            raise NirError(Diagnostic(f"this compressed file is damaged: {error}", file=self._path)) from None
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._packed.close()
        super().close()


def _open(path: str, content: bytes | None = None) -> io.BufferedReader[Any]:
    stream: io.BufferedReader[Any]
    if content is not None:
        stream = io.BufferedReader(io.BytesIO(content))
    else:
        is_piped = path == STANDARD_STREAM
        stream = open(sys.stdin.fileno() if is_piped else path, "rb", closefd=not is_piped)  # noqa: SIM115
    return io.BufferedReader(_Unpacked(stream, path)) if path.endswith(COMPRESSED) else stream


def open_text(path: str) -> TextIO:
    return io.TextIOWrapper(_open(path), encoding="utf-8-sig", errors="surrogateescape")


def read_sources(path: str, intake: Intake, content: bytes | None = None) -> Iterator[SourceText]:
    """The shaders in a file, one at a time. Raises `NirError` if it has none, or cannot be read to its end."""
    with _open(path, content) as stream:
        yield from sources_in(stream, _shown(path), intake)


def sources_in(stream: io.BufferedReader[Any], name: str, intake: Intake) -> Iterator[SourceText]:
    for source in find_sources(stream, name, intake.readers, intake.choices):
        if source.is_empty:
            raise NirError(*read_shader(source).errors)
        yield source


class Discard(Exception):
    """Raised inside `replacing` to leave the file as it was."""


class CutShort(NirError):
    """The run cannot go on, but what it has finished is good."""


def descriptor_of(path: str | Path) -> int | None:
    """The open file that a name such as `/dev/stdout` stands for. Opening that name anew would empty the file."""
    if path == STANDARD_STREAM:
        return 1
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(path)
        if name.isdecimal() and _lists_descriptor(os.path.realpath(folder), name):
            return int(name)
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None


def can_be_reread(path: str) -> bool:
    """By this command or a later one, as a pipe cannot."""
    return descriptor_of(path) is None and os.path.isfile(path)


def _lists_descriptor(folder: str, number: str) -> bool:
    if folder == os.path.realpath("/dev/fd"):
        return True
    # In `/proc/$$/fd/1`, a shell names a file that this process has inherited.
    theirs, ours = os.path.realpath(f"{folder}/{number}"), os.path.realpath(f"/dev/fd/{number}")
    return folder.startswith("/proc/") and theirs == ours


def _writer(file: str | Path | int, *, closefd: bool = True) -> TextIO:
    return open(file, "w", encoding="utf-8", errors="surrogateescape", newline="\n", closefd=closefd)


@contextmanager
def replacing(path: str | Path, *, is_report: bool = False) -> Iterator[TextIO]:
    """A stream whose content replaces the file once the block ends well. Until then the file is untouched.

    A report keeps the rows that it has if the run is `CutShort`. A device, a pipe or an open file is just written to.
    """
    descriptor = descriptor_of(path)
    opened: AbstractContextManager[TextIO]
    try:
        if descriptor in (1, 2):
            opened = nullcontext(sys.stdout if descriptor == 1 else sys.stderr)
        elif descriptor is not None:
            opened = _writer(descriptor, closefd=False)
        elif (old := status_of(path)) and not stat.S_ISREG(old.st_mode):
            opened = _writer(path)
        else:
            opened = _partial_copy(os.path.realpath(path) if os.path.islink(path) else path, old, is_report)
        with suppress(Discard), opened as stream:
            yield stream
    except OSError as error:
        if descriptor != 1 and (error.filename is None or str(error.filename).endswith(".partial")):
            error.filename = str(path)
        raise


def status_of(path: str | Path) -> os.stat_result | None:
    """Of the file that an output would replace. `new/../a.nir` leads to one as soon as its folder is made."""
    with suppress(FileNotFoundError):
        return os.stat(path)
    with suppress(FileNotFoundError):
        return os.stat(os.path.realpath(path))
    return None


@contextmanager
def _partial_copy(target: str | Path, old: os.stat_result | None, is_report: bool) -> Iterator[TextIO]:
    folder, name = os.path.split(os.path.join(os.getcwd(), target))  # a plugin may change the working folder
    partial = os.path.join(folder, f".{name[:50]}.{os.urandom(4).hex()}.partial")
    if not os.path.isdir(folder):
        os.makedirs(folder, exist_ok=True)

    def discard() -> None:
        with suppress(FileNotFoundError):
            os.unlink(partial)

    def put_in_place() -> None:
        new = os.fstat(stream.fileno())
        stream.close()
        if old:
            if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
                with suppress(OSError):  # only root can give a file away
                    os.chown(partial, old.st_uid, old.st_gid)
            os.chmod(partial, old.st_mode)
        os.replace(partial, os.path.join(folder, name))

    with tidying(discard):
        mode = 0o600 if old else 0o666  # the old file may be private
        with _writer(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)) as stream:
            try:
                yield stream
            except CutShort:
                if is_report and stream.tell():
                    put_in_place()
                raise
            put_in_place()

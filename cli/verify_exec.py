"""`nir-verify --exec`: the dumps of a program, as it prints them."""

from __future__ import annotations

import errno
import io
import os
import pty
import re
import signal
import tty
from collections.abc import Generator
from typing import Any

from nirkit.cli.files import Intake, sources_in
from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.programs import running, words_of
from nirkit.core.source import SourceText

NAME = "<exec>"
_TITLE = re.compile(rb"^([A-Za-z]\w*_\w+)$", re.MULTILINE)
_TAIL = 1 << 20  # bytes that are kept, in which to find the last title
_NO_DUMP = (
    "printed no dump. Mesa heeds NIR_DEBUG=print only if it is built with assertions (-Db_ndebug=false), "
    "and only for the shaders that it compiles"
)


class _Terminal(io.RawIOBase):
    """What is written to a pseudo-terminal. Into a pipe, C would hold back the title of a pass that then crashes."""

    def __init__(self) -> None:
        self._ours, self.theirs = pty.openpty()
        tty.setraw(self.theirs)
        self.tail = bytearray()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = os.read(self._ours, len(buffer))
        except OSError as error:
            if error.errno != errno.EIO:  # which is how Linux says that the other end has closed
                raise
            return 0
        buffer[: len(data)] = data
        self.tail += data
        del self.tail[:-_TAIL]
        return len(data)

    def close(self) -> None:
        if not self.closed:
            os.close(self._ours)
        super().close()


def _environment() -> dict[str, str]:
    """One who asks for `print_fs` or the like gets just that."""
    flags = [flag for flag in os.environ.get("NIR_DEBUG", "").split(",") if flag]
    if not any(re.fullmatch(r"print(_\w{1,3}s)?", flag) for flag in flags):
        flags.append("print")
    no_cache = {"MESA_SHADER_CACHE_DISABLE": "true", "MESA_GLSL_CACHE_DISABLE": "true"}  # the second, before 22.1
    return {**os.environ, **no_cache, "NIR_DEBUG": ",".join(flags)}


class Program:
    def __init__(self, command: str) -> None:
        self._words = words_of(command)
        self.failure: NirError | None = None  # to be told last, once all that it printed has been judged

    def sources(self, intake: Intake) -> Generator[SourceText]:
        """Runs it. Closing this ends it."""
        with _Terminal() as terminal, running(self._words, stdout=terminal.theirs, env=_environment()) as process:
            os.close(terminal.theirs)
            try:
                yield from sources_in(io.BufferedReader(terminal), NAME, intake)
            except NirError as error:
                if error.diagnostics[0].code != "no-shader":
                    raise
                ending = _ending(process.wait(), terminal.tail)
                raise self._error(f"{ending}, and {_NO_DUMP}" if ending else _NO_DUMP) from None
            if ending := _ending(process.wait(), terminal.tail):
                self.failure = self._error(ending)

    def _error(self, what: str) -> NirError:
        return NirError(Diagnostic(f"'{self._words[0]}' {what}", file=NAME))


def _ending(status: int, output: bytearray) -> str:
    """Empty for a success."""
    if not status:
        return ""
    how = f"was ended by a signal ({signal.strsignal(-status)})" if status < 0 else f"ended with status {status}"
    titles = _TITLE.findall(output)
    return f"{how}; the last pass that began was {titles[-1].decode()}" if titles else how

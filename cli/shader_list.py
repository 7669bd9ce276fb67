"""Listing the shaders in a file, and picking one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from nirkit.cli.common import FAULT, SUCCESS, describe, printable, show
from nirkit.cli.files import InputFile, Intake, read_sources
from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.source import SourceText


def list_shaders(files: Iterable[InputFile], intake: Intake) -> int:
    """Print a line for each shader as it is found. None is parsed, so a long trace is listed quickly."""
    status = SUCCESS
    for file in files:
        try:
            for number, source in enumerate(read_sources(file.path, intake), 1):
                header = re.match(r"\s*shader: +(?:MESA_SHADER_)?(\w+)", source.line(source.first_line))
                place, stage = f"{file.shown}:{source.first_line}", header[1].lower() if header else source.stage or "-"
                print(f"{number:4}  {place:{len(file.shown) + 7}}  {stage:9}  {printable(source.label)}".rstrip())
        except BrokenPipeError:
            raise
        except (NirError, OSError) as error:
            show(describe(error, file.shown))
            status = FAULT
    return status


def pick_shader(sources: Iterable[SourceText], number: int, file: str) -> Iterator[SourceText]:
    """Only the shader with this number, counting from 1. The text after it is not read."""
    count = 0
    for count, source in enumerate(sources, 1):
        if count == number:
            yield source
            return
    raise NirError(Diagnostic(f"there is no shader {number}: this file has {count}; see --list-shaders", file=file))

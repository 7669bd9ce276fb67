"""What a plugin declares so that nirkit reads more than today's text: a file format, or another syntax of NIR."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from nirkit.core.diagnostics import Diagnostic

if TYPE_CHECKING:
    from nirkit.core.ir.function import Function
    from nirkit.core.ir.instr import Instr
    from nirkit.core.ir.shader import Shader
    from nirkit.core.ops.operations import Operations
    from nirkit.core.source import SourceText


class Draft(NamedTuple):
    """A shader before validation, from a reader that goes on after a fault or has warnings to give."""

    shader: Shader
    diagnostics: Sequence[Diagnostic] = ()
    is_whole: bool = True  # if not, there is no use in validating it
    # What the faults have made doubtful, so that each gives one message.
    unsure_of_flow: Collection[Function] = ()
    guessed: Collection[Instr] = ()
    respell: Callable[[Diagnostic], Diagnostic] | None = None  # puts a message in the words of what was read
    stops_at_first_error: bool = False  # later ones may only follow from it


class Reader(NamedTuple):
    """A format of whole files, text or binary. The file's bytes are `source.data`. Faults are raised as `NirError`."""

    name: str
    suffix: str  # files that end so are taken from folders
    magic: tuple[bytes, ...]  # a file that starts with one of these is in this format, whatever its name
    read: Callable[[SourceText, Operations], Shader | Draft]
    split: Callable[[SourceText], Iterable[SourceText]] | None = None  # a source for each of a file's shaders
    # In a binary, a span's `line` and an instruction's are positions as the reader counts. This puts one into words.
    place: Callable[[SourceText, int], str] | None = None


class Dialect(NamedTuple):
    """Another syntax of NIR. Its shaders are found amid logs and prose as today's are, and come as `source.lines`."""

    name: str
    description: str  # completes "names cannot be changed in ..."
    claims: Callable[[list[str]], bool]  # whether the lines of one shader are in this syntax
    read: Callable[[SourceText, Operations], Shader | Draft]
    value_name: re.Pattern[str]  # matches a mention of a value; group 1 is its name
    # Regular expressions for the starts of lines that today's syntax lacks, by which a shader's borders are found.
    declaration: str = ""  # sure to be NIR
    instruction: str = ""  # NIR, though perhaps only a quotation
    other_line: str = ""  # NIR only where a shader has begun
    todays_names: Callable[[str, int], Iterable[str]] | None = None  # of an operation, by its name and bit size

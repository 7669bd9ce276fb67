"""The files that `nir-verify` is given, and whether they are traces or the two sides of a comparison."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from nirkit.cli.common import show
from nirkit.cli.files import STANDARD_STREAM, InputFile, Intake, can_be_reread, read_sources, unpacked_name
from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.pipeline.options import UsageError
from nirkit.core.readers import Reader
from nirkit.semantics.verify.steps import trace_steps

_TEXTS = (".log", ".nir", ".txt")  # these must hold NIR, and any other file may
_OWN_OUTPUTS = (".json", ".jsonl", ".html", ".sqlite")
_MOST_NAMED = 5

Pair = tuple[InputFile | None, InputFile | None]


class Inputs(NamedTuple):
    traces: Sequence[InputFile] = ()
    pairs: Sequence[Pair] = ()  # None stands for a partner that is missing

    @property
    def paths(self) -> list[str]:
        return [file.path for file in (*self.traces, *(side for pair in self.pairs for side in pair)) if file]


def find_traces_or_pairs(arguments: Sequence[str], intake: Intake) -> Inputs:
    """Two arguments are BEFORE and AFTER, unless one has a trace in it."""
    if arguments.count(STANDARD_STREAM) > 1:
        raise UsageError("standard input can be read only once")
    groups = [_files_of(argument, intake) for argument in arguments]
    if len(groups) == 2:
        groups = [[file if can_be_reread(file.path) else file.loaded() for file in group] for group in groups]
        if not any(_is_trace(file, intake) for group in groups for file in group):
            return Inputs(pairs=_paired(arguments, *groups))
    traces = []
    for argument, group in zip(arguments, groups):
        # The modules beside a folder's logs are no traces.
        found = [file for file in group if not (_is_folder(argument) and _is_module(file, intake))]
        if not found:
            raise NirError(Diagnostic("this folder holds no trace", file=argument))
        traces += found
    return Inputs(traces)


def _is_folder(argument: str) -> bool:
    return argument != STANDARD_STREAM and Path(argument).is_dir()


def _is_module(file: InputFile, intake: Intake) -> bool:
    return any(file.relative.name.endswith(reader.suffix) for reader in intake.readers if isinstance(reader, Reader))


def _files_of(argument: str, intake: Intake) -> list[InputFile]:
    """Of a folder, whatever has NIR in it. A log can have any name, so the other files are looked into."""
    if not _is_folder(argument):
        return [InputFile(argument, unpacked_name(Path(Path(argument).name)))]
    taken, passed_over = [], []
    for path in sorted(Path(argument).rglob("*")):
        file = InputFile(str(path), unpacked_name(path.relative_to(argument)))
        suffix = file.relative.suffix.lower()
        if path.is_dir() or suffix in _OWN_OUTPUTS or ".git" in file.relative.parts:
            continue
        if suffix in _TEXTS or _is_module(file, intake) or (path.is_file() and _has_dump(file, intake)):
            taken.append(file)
        else:
            passed_over.append(str(file.relative))
    if passed_over:
        names = ", ".join(passed_over[:_MOST_NAMED])
        more = f" and {len(passed_over) - _MOST_NAMED} more" if len(passed_over) > _MOST_NAMED else ""
        show(f"{argument}: warning: passed over, as no dump was found there: {names}{more}\n")
    if not taken:
        raise NirError(Diagnostic("this folder holds no file with NIR in it", file=argument))
    return taken


def _has_dump(file: InputFile, intake: Intake) -> bool:
    """A file that cannot be read may have one, and gets its error in its turn."""
    try:
        first = next(read_sources(file.path, intake))
    except NirError as error:
        return error.diagnostics[0].code != "no-shader"
    except OSError:
        return True
    return bool(first.data) or any(line.lstrip().startswith(("shader: ", "impl ")) for line in first.lines)


def _is_trace(file: InputFile, intake: Intake) -> bool:
    """Alike shaders in a row are not enough: a pass's title stands between them."""
    with suppress(NirError, OSError):
        return any(step.title for step in trace_steps(read_sources(file.path, intake, file.content)))
    return False


def _paired(arguments: Sequence[str], before: list[InputFile], after: list[InputFile]) -> list[Pair]:
    if _is_folder(arguments[0]) != _is_folder(arguments[1]):
        raise UsageError("BEFORE and AFTER must be two files or two folders")
    if not _is_folder(arguments[0]):
        return [(before[0], after[0])]
    originals, results = _by_stem(before), _by_stem(after)
    return [(originals.get(stem), results.get(stem)) for stem in sorted(originals.keys() | results.keys())]


def _by_stem(files: list[InputFile]) -> dict[Path, InputFile]:
    found: dict[Path, InputFile] = {}
    for file in files:
        if (other := found.setdefault(file.relative.with_suffix(""), file)) is not file:
            raise UsageError(f"{other.path} and {file.path} would both pair with the same file")
    return found

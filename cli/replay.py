"""Saving a case that shows a difference, and the command that replays it."""

from __future__ import annotations

import json
import os
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import blake2b
from pathlib import Path

from nirkit.cli.common import limit_flags
from nirkit.cli.files import Intake, can_be_reread, replacing
from nirkit.core.cache import cache_folder
from nirkit.core.limits import Limits, current_limits
from nirkit.core.readers import Reader
from nirkit.semantics.verify.steps import Dump


def save_case(case: Mapping[str, object], shader_file: str, folder: str | None) -> str:
    return _save(f"{json.dumps(case)}\n".encode(), shader_file, ".json", folder)


def replay_command(dumps: Sequence[Dump], case_file: str, intake: Intake, folder: str | None) -> str:
    """For one dump, or the stages of a link. What came through a pipe is gone, so it is saved as the case is."""
    source, numbers = dumps[0].source, [dump.number for dump in dumps]
    if can_be_reread(source.file):
        file = source.file
    elif isinstance(source.reader, Reader):
        file = _save(source.data, source.file, source.reader.suffix, folder)
    else:
        text = "".join(f"{line}\n" for dump in dumps for line in dump.source.lines)
        file = _save(text.encode(errors="surrogateescape"), source.file, ".nir", folder)
        numbers = list(range(1, len(dumps) + 1))

    words = ["nir-run", _as_argument(file)]
    if numbers != [1]:
        words += [word for number in numbers for word in ("--shader", str(number))]
    words += ["--input", _as_argument(case_file), *intake._replace(choices=source.choices).flags()]
    limits = replace(current_limits(), rounds=Limits().rounds)  # a run has no fixpoint group
    return shlex.join([*words, *limit_flags(limits)])


def _as_argument(path: str) -> str:
    return os.path.join(".", path) if path.startswith("-") else path


def _save(content: bytes, shader_file: str, suffix: str, folder: str | None) -> str:
    """The name follows from the content, so that no file replaces another, whichever worker writes it."""
    name = f"{Path(shader_file).stem.strip('<>')[:100]}.{blake2b(content, digest_size=6).hexdigest()}{suffix}"
    path = Path(folder or (cache_folder() or Path()) / "cases", name)
    with replacing(path) as stream:
        stream.buffer.write(content)
    return str(path)

"""Saving a case that shows a difference, and the command that replays it."""

from __future__ import annotations

import json
import shlex
from collections.abc import Iterable, Mapping
from pathlib import Path

from nirkit.cli.files import replacing
from nirkit.core.cache import cache_folder
from nirkit.semantics.kernel.digest import digest


def save_case(case: Mapping[str, object], shader_file: str, folder: str | None) -> str:
    """The name follows from the content, so that no case replaces another, whichever worker writes it."""
    text = json.dumps(case)
    name = f"{Path(shader_file).stem.strip('<>')[:100]}.{digest(text) >> 32:08x}.json"
    path = Path(folder or (cache_folder() or Path()) / "cases", name)
    with replacing(path) as stream:
        stream.write(f"{text}\n")
    return str(path)


def replay_command(shader_file: str, number: int, case_file: str, plugins: Iterable[str] = ()) -> str:
    which = ["--shader", str(number)] if number != 1 else []
    loading = [f"--load-plugin={plugin}" for plugin in plugins]
    return shlex.join(["nir-run", shader_file, *which, "--input", case_file, *loading])

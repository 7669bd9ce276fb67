"""Running the installed commands as a user would."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def argv_of(name, *arguments):
    return [str(Path(sys.executable).with_name(name)), *map(str, arguments)]


def command(name, *arguments, stdin="", env=None, **options):
    argv, environment = argv_of(name, *arguments), {**os.environ, **(env or {})}
    return subprocess.run(argv, input=stdin, capture_output=True, encoding="utf-8", env=environment, **options)


def write_plugin(folder, name, text):
    (folder / f"{name}.py").write_text(f"from nirkit import *\n{text}")
    return folder / f"{name}.py"


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False

"""Finding commands and timing them, as whole processes."""

import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
_FOLDERS = (Path(sys.executable).parent, ROOT / ".tools/xdsl/bin", ROOT / ".tools/spirv/bin", os.environ["PATH"])


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def find(name: str) -> str | None:
    folders = os.pathsep.join(map(str, _FOLDERS))
    return shutil.which(name, path=folders) or shutil.which(f"{name}-19", path=folders)


def cost(*argv: object) -> Cost:
    """Of one whole process and its children, start-up included."""
    launcher = [sys.executable, "-SI", str(ROOT / "benchmarks/cost.py")]
    done = subprocess.run([*launcher, *map(str, argv)], stdout=subprocess.PIPE, check=False)
    if done.returncode:
        sys.exit(done.returncode)  # the launcher has named the command
    return Cost(*map(float, done.stdout.split()))


def in_turns(commands: Mapping[str, Sequence[object]], turns: int) -> dict[str, list[Cost]]:
    """Commands take turns, so that a busy machine slows all alike. One more turn comes first, to fill the caches."""
    rounds = [{name: cost(*command) for name, command in commands.items()} for _ in range(turns + 1)]
    return {name: [costs[name] for costs in rounds[1:]] for name in commands}


def seconds(costs: Sequence[Cost]) -> float:
    return statistics.median(one.cpu for one in costs)


def ratio(above: Sequence[Cost], below: Sequence[Cost]) -> float:
    return statistics.median(one.cpu / other.cpu for one, other in zip(above, below))

"""How each pass, reader and writer scales: its CPU time on each shape at ten times the size, over its time at one.

    python benchmarks/growth.py [--size N] [--shapes a,b] [--passes a,b]

Linear is 10. A pass is timed both on the shape as written and after `inline,vars-to-ssa`, which gives it phis to
work on, and the worse ratio is kept. Times under 20 ms at the larger size are too short to judge.
"""

import argparse
import gc
import re
import time
from collections.abc import Callable
from functools import partial

from shapes import SHAPES

import nirkit
from nirkit.core.pipeline.manager import PassManager
from nirkit.core.pipeline.plan import parse_pipeline
from nirkit.core.text.compare import compare_shaders
from nirkit.core.time_limits import OutOfTime, time_limit
from nirkit.plugins.host import load_plugins

TOO_SHORT = 0.02
LONGEST = 40  # seconds
SUSPECT = 20  # between linear and quadratic, and above the noise of a busy machine


def seconds(work: Callable[[], object]) -> float:
    gc.collect()
    started = time.process_time()
    work()
    return time.process_time() - started


def _with_stores(shader: nirkit.Shader) -> nirkit.Shader:
    """`@use` is for tests, and has no meaning to a driver or to the interpreter."""
    text = re.sub(r"@use \((%\w+).*", r"@store_shared (\1, \1)", str(shader))
    return nirkit.parse(text.replace("\n", "\nworkgroup_size: 1, 1, 1\nshared_size: 64\n", 1))


def prepared(name: str, shader: nirkit.Shader) -> Callable[[], object]:
    """The work that is to be timed."""
    if name == "read":
        text = re.sub(r"(?m)^ +", "", str(shader))  # with its indentation, deeply nested text is itself quadratic
        return partial(nirkit.parse, text)
    if name == "read-spirv":
        return partial(nirkit.parse, nirkit.emit(_with_stores(shader), "spirv"))
    if name.startswith("emit="):
        return partial(nirkit.emit, _with_stores(shader), name.removeprefix("emit="))
    if name == "diff":
        return partial(compare_shaders, nirkit.clone_shader(shader), nirkit.optimize(shader), ("before", "after"))
    if name == "verify":
        stored = _with_stores(shader)
        return partial(nirkit.compare, stored, nirkit.optimize(stored, "copy-prop,cse,dce"))
    catalog = load_plugins().catalog
    manager = PassManager(parse_pipeline(name, catalog), catalog, validate_each=False)
    return partial(manager.run, nirkit.clone_shader(shader))


def cost(name: str, shader: nirkit.Shader) -> float:
    started = time.process_time()
    try:
        with time_limit(LONGEST):  # on the clock, since a timer on CPU time makes that time coarse
            return seconds(prepared(name, shader))
    except OutOfTime:
        print(f"{name} is stopped after {LONGEST} s, so its ratio is a lower bound")
        return time.process_time() - started
    except nirkit.NirError as refusal:
        print(f"{name} is left out: {refusal.diagnostics[0].message}")
        return 0


def growth(name: str, small: nirkit.Shader, large: nirkit.Shader) -> tuple[float, float]:
    """The ratio and the larger time. A high ratio is measured again, since noise only ever adds time."""
    best = cost(name, large)
    if best < TOO_SHORT:
        return 0.0, best
    base = min(cost(name, small) for _ in range(2))
    if best / base > 14 and best < 2:
        best = min(best, cost(name, large))
    return best / base, best


def report(size: int, shapes: list[str], passes: list[str]) -> None:
    gc.disable()
    for shape in shapes:
        written = [nirkit.parse(SHAPES[shape](count)) for count in (size, 10 * size)]
        forms = [written, [nirkit.optimize(shader, "inline,vars-to-ssa") for shader in written]]
        results = sorted(((*max(growth(name, *form) for form in forms), name) for name in passes), reverse=True)
        shown = [row for position, row in enumerate(results) if position < 2 or row[0] > SUSPECT]
        print(
            f"{shape:15}", ", ".join(f"{name} {ratio:.1f}x ({took:.2f} s)" for ratio, took, name in shown), flush=True
        )


def every_pass() -> list[str]:
    catalog = load_plugins().catalog
    writers = [f"emit={backend.name}" for backend in catalog.backends]
    return ["read", "read-spirv", "diff", "verify", *writers, *(item.name for item in catalog.passes)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--size", type=int, default=900)
    parser.add_argument("--shapes", default=",".join(SHAPES))
    parser.add_argument("--passes", default=",".join(every_pass()))
    arguments = parser.parse_args()
    report(arguments.size, arguments.shapes.split(","), arguments.passes.split(","))

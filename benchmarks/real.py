"""The sections on real shaders: dumps, SPIR-V modules and pass traces."""

import json
import lzma
import shlex
import shutil
import statistics
import struct
import subprocess
import warnings
from collections.abc import Sequence
from pathlib import Path

from measure import ROOT, cost, find, in_turns, ratio, seconds

import nirkit
from nirkit.cli.tables import table
from nirkit.plugins.spirv import grammar

_OWN_LOGS = ROOT / "tests/support/logs"
_WORK = {"read, print": [], "default": ["--passes=default"], "default, --verify": ["--passes=default", "--verify"]}


def large_modules(folder: Path) -> list[Path]:
    """The benchmark's own shaders, or none without glslang."""
    compiler = find("glslangValidator")
    if not compiler:
        print("glslangValidator is not on PATH, so the large shaders are left out")
        return []
    modules = []
    for source in sorted((ROOT / "benchmarks/shaders").iterdir()):
        modules.append(folder / f"{source.name}.spv")
        subprocess.run([compiler, "--quiet", "-V", source, "-o", modules[-1]], check=True)
    return modules


def _dump(module: Path) -> Path:
    path = module.with_suffix(".nir")
    path.write_text(str(nirkit.parse(module.read_bytes())), encoding="utf-8")
    return path


def _lines(paths: Sequence[Path]) -> int:
    return sum(path.read_bytes().count(b"\n") for path in paths)


def dumps(shaders: Path, folder: Path, turns: int) -> None:
    small = sorted(shaders.rglob("*.nir"), key=lambda path: path.stat().st_size)
    middle = small[len(small) // 2]
    jobs = [(f"{len(small)} dumps", shaders, _lines(small), work, flags) for work, flags in _WORK.items()]
    for path in map(_dump, large_modules(folder)):
        jobs += [(path.stem, path, _lines([path]), work, _WORK[work]) for work in ("read, print", "default")]
    jobs.append(("the median dump", middle, _lines([middle]), "inline", ["--passes=inline,repair-ssa"]))
    rows = [("input", "lines", "work", "nirkit s", "MB")]
    for title, path, lines, work, flags in jobs:
        repeats = 10 if path == middle else 1  # so short a run is noisy
        [costs] = in_turns({title: [find("nir-opt"), path, *flags]}, turns * repeats).values()
        rows.append((title, f"{lines:,}", work, f"{seconds(costs):.2f}", f"{costs[-1].megabytes:.0f}"))
    print(table(rows, numeric=True), end="")


def _taken(modules: Sequence[Path], folder: Path) -> list[Path]:
    """Copies of the modules that nirkit both reads and writes."""
    folder.mkdir(exist_ok=True)
    for module in modules:
        try:
            with warnings.catch_warnings(action="ignore"):
                nirkit.emit(nirkit.parse_all(module.read_bytes()), "spirv")
        except nirkit.NirError:
            continue
        shutil.copy(module, folder)
    return sorted(folder.iterdir())


def _module_sets(modules: Path | None, folder: Path) -> list[tuple[str, list[Path]]]:
    sets = [(module.stem, _taken([module], folder / module.stem)) for module in large_modules(folder)]
    if modules:
        given = sorted(modules.rglob("*.spv"))
        taken = _taken(given, folder / "given")
        sets.insert(0, (f"{len(taken)} of {len(given)} modules", taken))
    return sets


def _opcodes(module: bytes) -> list[int]:
    words = struct.unpack(f"<{len(module) // 4}I", module)
    opcodes, at = [], 5  # past the header
    while at < len(words):
        opcodes.append(words[at] & 0xFFFF)
        at += words[at] >> 16
    return opcodes


def _instructions(module: bytes) -> int:
    return len(_opcodes(module))


def _work(module: bytes) -> int:
    """The instructions in functions, without those that only frame them."""
    names = [grammar.names("Op")[number] for number in _opcodes(module)]
    body = names[names.index("OpFunction") :]
    return sum(not name.startswith(("OpFunction", "OpLabel", "OpVariable")) for name in body)


def _against_spirv_opt(modules: Sequence[Path], results: Path) -> list[str]:
    """Ratios of bytes, instructions and those in functions, where `spirv-opt` takes the module. Neither has names."""
    if not (tool := find("spirv-opt")):
        return ["not run", "", ""]
    pairs = []
    for module in modules:
        theirs = subprocess.run([tool, "-O", "--strip-debug", module, "-o", "-"], capture_output=True, check=False)
        ours = subprocess.run(
            [tool, "--strip-debug", results / module.name, "-o", "-"], capture_output=True, check=False
        )
        if not (theirs.returncode or ours.returncode):
            pairs.append((ours.stdout, theirs.stdout))
    measures = (len, _instructions, _work)
    return [f"{sum(of(ours) for ours, _ in pairs) / sum(of(peer) for _, peer in pairs):.2f}" for of in measures]


def spirv(modules: Path | None, folder: Path, turns: int) -> None:
    tool = find("nir-opt")
    rows = [
        ("input", "read s", "module / its dump", "optimize, write s", "bytes / spirv-opt -O", "instructions", "work")
    ]
    for title, taken in _module_sets(modules, folder):
        inputs = taken[0].parent
        printed, written = (inputs.with_name(f"{inputs.name}-{kind}") for kind in ("printed", "written"))
        cost(tool, inputs, "--output-dir", printed)
        commands = {
            "module": [tool, inputs],
            "dump": [tool, printed],
            "write": [tool, inputs, "--passes=default", "--emit=spirv", "--output-dir", written],
        }
        costs = in_turns(commands, turns)
        reading = f"{seconds(costs['module']):.2f}", f"{ratio(costs['module'], costs['dump']):.2f}"
        rows.append((title, *reading, f"{seconds(costs['write']):.2f}", *_against_spirv_opt(taken, written)))
    print(table(rows, numeric=True), end="")


def mesa(command: str | None, modules: Path | None, folder: Path, turns: int) -> None:
    if not command:
        print("not run: it needs --mesa")
        return
    rows = [("input", "Mesa's passes s", "nirkit's passes / Mesa's", "nir-opt as a whole / Mesa's passes")]
    for title, taken in _module_sets(modules, folder):
        ours = [str(find("nir-opt")), str(taken[0].parent), "--passes=default"]
        times = []
        for _ in range(turns):
            theirs = float(subprocess.check_output([*shlex.split(command), *taken]))
            timing = subprocess.run([*ours, "--time-passes"], capture_output=True, check=True).stderr
            times.append((theirs, float(timing.split()[-1]) / theirs, cost(*ours).cpu / theirs))
        theirs, passes, whole = map(statistics.median, zip(*times))
        rows.append((title, f"{theirs:.3f}", f"{passes:.1f}", f"{whole:.1f}"))
    print(table(rows, numeric=True), end="")


def own_logs(folder: Path) -> list[Path]:
    """What Mesa's drivers printed for pipelines of this project's own."""
    logs = []
    for packed in sorted(_OWN_LOGS.glob("*.log.xz")):
        logs.append(folder / packed.stem)
        logs[-1].write_bytes(lzma.decompress(packed.read_bytes()))
    return logs


def traces(logs: Sequence[Path], folder: Path, turns: int) -> None:
    rows = [("log", "lines", "steps", "judged", "proved", "nir-verify s", "MB", "/ reading it", "cached / reading it")]
    report = folder / "steps.jsonl"
    for log in logs:
        commands = {
            "verify": [find("nir-verify"), log, "--report", report],
            "cached": [find("nir-verify"), log, "--cache", folder / "verdicts"],
            "read": [find("nir-opt"), log],
        }
        costs = in_turns(commands, turns)
        verdicts = [json.loads(line)["verdict"] for line in report.read_text(encoding="utf-8").splitlines()]
        counts = _lines([log]), len(verdicts), len(verdicts) - verdicts.count("inconclusive"), verdicts.count("proved")
        spent = f"{seconds(costs['verify']):.2f}", f"{costs['verify'][-1].megabytes:.0f}"
        ratios = (f"{ratio(costs[name], costs['read']):.1f}" for name in ("verify", "cached"))
        rows.append((log.name, *(f"{count:,}" for count in counts), *spent, *ratios))
    print(table(rows, numeric=True), end="")


def long_log(log: Path, folder: Path) -> None:
    """One pipeline, compiled again and again. Memory should not grow, and the repeats should cost little."""
    rows = [("pipelines", "MB of log", "nir-verify s", "MB")]
    for count in (1, 100, 1000):
        long = folder / "long.log"
        with long.open("wb") as stream:
            stream.writelines([log.read_bytes()] * count)
        spent = cost(find("nir-verify"), long)
        rows.append((f"{count:,}", f"{long.stat().st_size / 1e6:.1f}", f"{spent.cpu:.1f}", f"{spent.megabytes:.0f}"))
    print(table(rows, numeric=True), end="")

"""The sections on real shaders: dumps, SPIR-V modules and pass traces."""

import re
import shlex
import shutil
import statistics
import struct
import subprocess
from collections.abc import Sequence
from pathlib import Path

from measure import ROOT, cost, find, in_turns, ratio, seconds

import nirkit
from nirkit.cli.tables import table
from nirkit.plugins.spirv import grammar

RELEASE = ROOT / ".tools/release/bin/nir-opt"
_STRUCT = re.compile(r"^struct .*?^}\n", re.MULTILINE | re.DOTALL)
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
    """Without the members of structs, which Mesa does not print and the first release does not read."""
    path = module.with_suffix(".nir")
    path.write_text(_STRUCT.sub("", str(nirkit.parse(module.read_bytes()))), encoding="utf-8")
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
    rows = [("input", "lines", "work", "nirkit s", "MB", "first release / nirkit", "its MB")]
    for title, path, lines, work, flags in jobs:
        repeats = 10 if path == middle else 1  # so short a run is noisy
        tools = {"ours": find("nir-opt")} | ({"release": RELEASE} if RELEASE.exists() else {})
        costs = in_turns({name: [tool, path, *flags] for name, tool in tools.items()}, turns * repeats)
        ours, old = costs["ours"], costs.get("release")
        against = (f"{ratio(old, ours):.2f}", f"{old[-1].megabytes:.0f}") if old else ("not run", "")
        rows.append((title, f"{lines:,}", work, f"{seconds(ours):.2f}", f"{ours[-1].megabytes:.0f}", *against))
    print(table(rows, numeric=True), end="")


def _taken(modules: Sequence[Path], folder: Path) -> list[Path]:
    """Copies of the modules that nirkit both reads and writes."""
    folder.mkdir(exist_ok=True)
    for module in modules:
        try:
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
    pairs = []
    for module in modules if (tool := find("spirv-opt")) else ():
        theirs = subprocess.run([tool, "-O", "--strip-debug", module, "-o", "-"], capture_output=True, check=False)
        ours = subprocess.run(
            [tool, "--strip-debug", results / module.name, "-o", "-"], capture_output=True, check=False
        )
        if not (theirs.returncode or ours.returncode):
            pairs.append((ours.stdout, theirs.stdout))
    if not pairs:
        return ["not run", "", ""]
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


def own_trace(folder: Path) -> Path:
    """nirkit's own passes on a real dump, for want of a trace from Mesa."""
    shader, log = ROOT / "tests/semantics/interp/recorded/real-bitonic-sort.nir", folder / "default.log"
    command = [str(find("nir-opt")), str(shader), "--passes=default", "--print-after-all"]
    log.write_bytes(subprocess.run(command, capture_output=True, check=True).stderr)
    return log


def traces(logs: Sequence[Path], folder: Path, turns: int) -> None:
    rows = [("trace", "lines", "steps", "proved", "nir-verify s", "nir-verify / reading it")]
    report = folder / "steps.jsonl"
    for log in logs:
        commands = {"verify": [find("nir-verify"), log, "--report", report], "read": [find("nir-opt"), log]}
        costs = in_turns(commands, turns)
        steps = report.read_text(encoding="utf-8")
        counts = (f"{count:,}" for count in (_lines([log]), steps.count("\n"), steps.count('"verdict": "proved"')))
        rows.append((log.name, *counts, f"{seconds(costs['verify']):.2f}", f"{ratio(*costs.values()):.1f}"))
    print(table(rows, numeric=True), end="")

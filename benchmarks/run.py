"""Measure nirkit beside Mesa's passes, xDSL, MLIR and spirv-opt, in one run.

    make bench                                 (installs xDSL first)
    python benchmarks/run.py [SECTION...] [--shaders DIR] [--modules DIR]

A peer that is not on PATH is left out, and the table says so. Debian's mlir-19-tools has both MLIR tools.
Commands take turns, and each ratio is the median over the turns, so that a busy machine slows both sides alike.
"""

import argparse
import json
import os
import statistics
import tempfile
from pathlib import Path

import growth
import real
from editor import CHECK, adding_and_removing, edit_seconds, replacing
from measure import ROOT, Cost, cost, find
from shapes import SHAPES
from twin import Twin

import nirkit
from nirkit.cli.tables import table

RECORDED = ROOT / "tests/semantics/interp/recorded"
SECTIONS = ("dumps", "mesa", "spirv", "traces", "long-log", "peers", "editor", "corpus", "interpreter", "growth")
JOBS = ((20, True), (2000, True), (20000, False), (20000, True), (200000, True))  # size, and whether to optimize
PASSES = {
    "nir-opt": ["--passes=constant-fold,algebraic,cse,dce"],
    "xdsl-opt": ["--passes=canonicalize,cse,dce"],
    "mlir-opt": ["--canonicalize", "--cse"],
}


def twin(size: int, folder: Path) -> tuple[Path, Path]:
    paths = folder / f"{size}.nir", folder / f"{size}.mlir"
    for path, text in zip(paths, Twin(1).build(size)):
        path.write_text(text, encoding="utf-8")
    return paths


def peers(folder: Path, turns: int) -> None:
    tools = {name: path for name in PASSES if (path := find(name))}
    sizes = {size for size, _ in JOBS}
    files = {size: twin(size, folder) for size in sizes}

    def run_each(size: int, optimize: bool) -> dict[str, Cost]:
        nir, mlir = files[size]
        return {
            name: cost(path, nir if name == "nir-opt" else mlir, *(PASSES[name] if optimize else []))
            for name, path in tools.items()
            if size < 200000 or name != "xdsl-opt"
        }

    results = [{job: run_each(*job) for job in JOBS} for _ in range(turns)]
    rows = [("instructions", "work", "nirkit s", "MB", "xdsl-opt / nirkit", "its MB", "nirkit / mlir-opt", "its MB")]
    for size, optimize in JOBS:
        runs = [result[size, optimize] for result in results]
        row = [
            f"{size:,}",
            "optimize" if optimize else "read, print",
            f"{statistics.median(run['nir-opt'].cpu for run in runs):.2f}",
            f"{runs[-1]['nir-opt'].megabytes:.0f}",
        ]
        for name, power in (("xdsl-opt", 1), ("mlir-opt", -1)):
            ratios = [(run[name].cpu / run["nir-opt"].cpu) ** power for run in runs if name in run]
            row += (
                [f"{statistics.median(ratios):.1f}", f"{runs[-1][name].megabytes:.0f}"] if ratios else ["not run", ""]
            )
        rows.append(tuple(row))
    print(table(rows, numeric=True), end="")
    growths = [result[200000, True]["nir-opt"].cpu / result[20000, True]["nir-opt"].cpu for result in results]
    print(f"ten times the size costs {statistics.median(growths):.1f} times the CPU time")


def editor(folder: Path) -> None:
    ours, theirs = find("nir-lsp"), find("mlir-lsp-server")
    (folder / "check.py").write_text(CHECK)
    changing, adding = (
        (replacing("= ixor ", "= iadd "), replacing("arith.xori", "arith.addi")),
        adding_and_removing("xor"),
    )
    kinds = [
        ("change", [], *changing),
        ("add or remove", [], adding, adding),
        ("add or remove, with a check", ["--load-plugin", str(folder / "check.py")], adding, adding),
    ]
    rows = [("edit", "instructions", "nir-lsp ms", "mlir-lsp-server ms", "nirkit / mlir")]
    for size in (2000, 20000):
        nir, mlir = twin(size, folder)
        for name, flags, our_edit, their_edit in kinds:
            mine = edit_seconds([str(ours), *flags], nir, our_edit)
            peer = theirs and edit_seconds([theirs], mlir, their_edit)
            against = (f"{peer * 1000:.1f}", f"{mine / peer:.2f}") if peer else ("not run", "")
            rows.append((name, f"{size:,}", f"{mine * 1000:.1f}", *against))
    print(table(rows, numeric=True), end="")


def corpus(shaders: Path, folder: Path) -> None:
    report = folder / "report.jsonl"
    command = (find("nir-opt"), shaders, "--passes=default", "--output-dir", folder / "out")
    one, two = cost(*command, "-j1", "--report", report), cost(*command, "-j2", "--report", report)
    rows = [json.loads(line) for line in report.read_text(encoding="utf-8").splitlines()]
    before, after = (sum(row[f"instructions_{moment}"] for row in rows) for moment in ("before", "after"))
    print(f"{len(rows)} shaders, {before:,} instructions to {after:,}, in {one.cpu:.1f} s of CPU time")
    print(f"-j2 is {one.wall / two.wall:.2f} times as fast as -j1, with {os.cpu_count()} cores")


def interpreter(shaders: Path, cases: Path) -> None:
    pairs = [(path, case) for path in sorted(shaders.rglob("*.nir")) if (case := cases / f"{path.stem}.json").exists()]
    total = [0.0, 0.0]
    for path, case in pairs:
        shader = nirkit.parse(path.read_text(encoding="utf-8"))
        inputs = json.loads(case.read_text(encoding="utf-8"))
        for position, form in enumerate((shader, nirkit.optimize(shader))):
            total[position] += growth.seconds(lambda: nirkit.run(form, inputs))  # noqa: B023
    print(f"{len(pairs)} compute cases take {total[0]:.2f} s as given, and {total[1]:.2f} s after the default pipeline")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"some of {', '.join(SECTIONS)}")
    parser.add_argument("--shaders", type=Path, default=RECORDED, help="real dumps, for dumps, corpus and interpreter")
    parser.add_argument("--cases", type=Path, default=RECORDED, help="NAME.json for each NAME.nir to run")
    parser.add_argument("--modules", type=Path, help="SPIR-V modules, for mesa and spirv")
    parser.add_argument("--traces", type=Path, nargs="+", default=[], help="drivers' logs in which no step differs")
    parser.add_argument(
        "--mesa", metavar="COMMAND", help="runs Mesa's passes on the modules after it, and prints their CPU seconds"
    )
    parser.add_argument("--turns", type=int, default=3)
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"there is no section {min(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        work = {
            "dumps": lambda: real.dumps(arguments.shaders, folder, arguments.turns),
            "mesa": lambda: real.mesa(arguments.mesa, arguments.modules, folder, arguments.turns),
            "spirv": lambda: real.spirv(arguments.modules, folder, arguments.turns),
            "traces": lambda: real.traces(arguments.traces or real.own_logs(folder), folder, arguments.turns),
            "long-log": lambda: real.long_log((arguments.traces or real.own_logs(folder))[0], folder),
            "peers": lambda: peers(folder, arguments.turns),
            "editor": lambda: editor(folder),
            "corpus": lambda: corpus(arguments.shaders, folder),
            "interpreter": lambda: interpreter(arguments.shaders, arguments.cases),
            "growth": lambda: growth.report(900, list(SHAPES), growth.every_pass()),
        }
        for section in arguments.sections or SECTIONS:
            print(f"\n== {section}", flush=True)
            work[section]()


if __name__ == "__main__":
    main()

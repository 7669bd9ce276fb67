"""nir-verify on logs as drivers write them."""

import json
import re
import shlex
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from blake3 import blake3
from commands import ROOT, command, write_plugin
from modules import ENVIRONMENT, need_tools
from traces import TRACE, dump, real_log

import nirkit

EXAMPLE = ROOT / "examples/trace.log"
FIRST, SECOND, THIRD = (f"{part}}}\n" for part in TRACE.split("}\n")[:3])


def steps(tmp_path, log, *flags):
    (tmp_path / "trace.log").write_text(log)
    done = command("nir-verify", "trace.log", "--report=rows.jsonl", "--cases=.", *flags, cwd=tmp_path)
    rows = map(json.loads, (tmp_path / "rows.jsonl").read_text().splitlines())
    return done, [(row["step"], row["pass"], row["verdict"]) for row in rows]


def test_a_difference_names_the_pass_and_both_sides_replay(tmp_path):
    done, rows = steps(tmp_path, EXAMPLE.read_text(), "-j2")
    assert done.returncode == 1
    assert [row for row in rows if row[2] not in ("proved", "equal")] == [(10, "nir_opt_algebraic", "differs")]
    assert rows[-1][0] > 10
    replays = [line.partition(" with: ")[2] for line in done.stderr.splitlines() if "replay" in line]
    before, after = (command(*shlex.split(replay), cwd=tmp_path).stdout for replay in replays)
    [row] = (row for row in map(json.loads, (tmp_path / "rows.jsonl").read_text().splitlines()) if "case" in row)
    assert row["value_before"] in before and row["value_after"] in after and row["value_after"] not in before


def test_idle_titles_pile_up_and_are_named_as_suspects(tmp_path):
    done, rows = steps(tmp_path, f"{FIRST}{SECOND}nir_opt_idle\nnir_opt_outer\n{THIRD}")
    assert rows == [(2, "nir_opt_algebraic", "proved"), (3, "nir_opt_wrong", "differs")]
    assert "printed no dump: nir_opt_outer, nir_opt_idle" in done.stderr


def test_linked_shaders_may_alternate(tmp_path):
    other = [part.replace("name: scale", "name: other").replace("udiv", "imul") for part in (FIRST, FIRST)]
    other[1] = other[1].replace("spirv_to_nir", "nir_opt_dce")
    _, rows = steps(tmp_path, FIRST + other[0] + SECOND + other[1])
    assert rows == [(3, "nir_opt_algebraic", "proved"), (4, "nir_opt_dce", "proved")]


def test_an_unreadable_or_cut_dump_spoils_only_its_steps(tmp_path):
    done, rows = steps(tmp_path, FIRST + SECOND.replace("ushr %1", "ushr %9") + SECOND + SECOND + SECOND[:-70])
    assert [verdict for *_, verdict in rows] == ["inconclusive", "inconclusive", "proved", "inconclusive"]
    assert (done.returncode, done.stderr.count("error:")) == (1, 2)


def test_verify_without_passes_points_here():
    assert "use nir-verify" in command("nir-opt", "--verify", stdin=FIRST).stderr


def test_a_folder_of_traces_is_its_logs(tmp_path):
    (tmp_path / "app.log").write_text(EXAMPLE.read_text())
    (tmp_path / "app.spv").write_bytes(b"")
    result = command("nir-verify", tmp_path, "--cases", tmp_path / "cases")
    assert "app.log:517: step 10, nir_opt_algebraic: differs" in result.stdout
    assert "app.spv" not in result.stderr


def test_a_fault_in_a_link_replays_on_both_stages_also_from_a_pipe(tmp_path):
    dumps, step = real_log("linked").split("\nshader: "), 58  # the fragment shader's first dump after linking
    dumps[step:] = [part.replace("= fmul ", "= fadd ") if "FRAGMENT" in part[:30] else part for part in dumps[step:]]
    done = command("nir-verify", "-", f"--step={step}", "--cases=.", stdin="\nshader: ".join(dumps), cwd=tmp_path)
    replays = [line.partition(" with: ")[2] for line in done.stderr.splitlines() if "note: replay" in line]
    assert [replay.count("--shader") for replay in replays] == [2, 2]
    before, after = (json.loads(command(*shlex.split(replay), cwd=tmp_path).stdout) for replay in replays)
    assert before["stages"][-1] != after["stages"][-1]


def test_a_module_is_step_0_and_gives_its_layouts(tmp_path):
    need_tools()
    module = tmp_path / "buckets.spv"
    subprocess.run(["glslang", "-V", ROOT / "examples/buckets.comp", "-o", module], env=ENVIRONMENT, check=True)
    words = struct.unpack("<8I", blake3(module.read_bytes()).digest())  # which depend on glslang's version
    log = re.sub(r"(?<=source_blake3: \{)[^}]*", ", ".join(f"{word:#010x}" for word in words), EXAMPLE.read_text())
    assert steps(tmp_path, log, "--step=13")[1] == [(13, "nir_lower_explicit_io", "equal")]
    _, rows = steps(tmp_path, log, "--module", module, "--step=1", "--step=13")
    assert rows == [(1, "spirv_to_nir", "proved"), (13, "nir_lower_explicit_io", "proved")]
    done, rows = steps(tmp_path, log.replace("= udiv ", "= imul ", 1), "--module", module, "--step=1")
    assert rows == [(1, "spirv_to_nir", "differs")]
    assert f"nir-run {module} --input" in done.stderr


def test_a_module_that_the_log_does_not_come_from_is_an_error(tmp_path):
    done, _ = steps(tmp_path, EXAMPLE.read_text(), "--module", ROOT / "examples/center.spv", "--step=2")
    assert done.returncode == 1
    assert "center.spv: error: no shader of the trace was made from this module" in done.stderr


def hard_steps():
    """Each needs Z3: to prove that the two are one, or to find the rare input on which they are not."""
    for shift in range(1, 25):
        sum_ = dump("nir_opt_before", 1 << shift, "iadd").replace("scale", f"shader{shift}")
        carries = "%4 = ixor %1, %2\n32 %5 = iand %1, %2\n32 %6 = iadd %5, %5\n32 %3 = iadd %4, %6"
        if shift % 2:
            carries = (
                "%4 = iadd %1, %2\n32 %5 = load_const (0x9e3779b9)\n32 %6 = ixor %4, %1\n32 %7 = iadd %6, %1\n"
                "1 %8 = ieq %7, %5\n32 %3 = bcsel %8, %1, %4"
            )
        yield sum_, sum_.replace("nir_opt_before", "nir_opt_after").replace("%3 = iadd %1, %2", carries)


def test_eight_threads_get_the_verdicts_of_one():
    def verdict(pair, **options):
        return nirkit.compare(*map(nirkit.parse, pair), **options).status

    pairs = list(hard_steps())
    alone = list(map(verdict, pairs))
    assert {verdict(pair, solve=False) for pair in pairs[1::2]} == {"equal"}
    assert set(alone[1::2]) == {"proved"} and "differs" in alone
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(verdict, pairs * 2)) == alone * 2


def test_a_dask_worker_with_four_threads_gets_the_verdicts_of_one(tmp_path):
    distributed = pytest.importorskip("distributed")
    log = "".join(f"{old}{new}".replace("name: ", f"name: copy{n}") for n in range(5) for old, new in hard_steps())
    with distributed.LocalCluster(n_workers=1, threads_per_worker=4, host="127.0.0.1", dashboard_address=None) as there:
        done, remote = steps(tmp_path, log, "-q", "--scheduler", there.scheduler_address)
    local, rows = steps(tmp_path, log, "-q")
    assert (len(remote), remote, done.stderr) == (120, rows, local.stderr)


def test_ctrl_c_is_never_taken_for_a_verdict(tmp_path):
    (tmp_path / "a.log").write_text("".join(f"{old}{new}" for old, new in hard_steps()))
    plugin = write_plugin(
        tmp_path,
        "impatient",
        "import os, signal, z3\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "check = z3.Solver.check\n"
        "z3.Solver.check = lambda *arguments: os.kill(os.getpid(), signal.SIGINT) or check(*arguments)\n"
        "nirkit_passes = hookimpl(lambda: [])\n",
    )
    done = command("nir-verify", "a.log", "--load-plugin", plugin, "--report=rows.jsonl", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (130, "")
    assert not (tmp_path / "rows.jsonl").exists()

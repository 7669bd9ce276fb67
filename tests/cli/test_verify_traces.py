"""nir-verify on logs as drivers write them."""

import json
import shlex

from commands import ROOT, command
from traces import TRACE

EXAMPLE = ROOT / "examples/trace.log"
FIRST, SECOND, THIRD = (f"{dump}}}\n" for dump in TRACE.split("}\n")[:3])


def steps(tmp_path, log, *flags):
    (tmp_path / "trace.log").write_text(log)
    done = command("nir-verify", "trace.log", "--report=rows", "--cases=.", *flags, cwd=tmp_path)
    rows = map(json.loads, (tmp_path / "rows").read_text().splitlines())
    return done, [(row["step"], row["pass"], row["verdict"]) for row in rows]


def test_a_difference_names_the_pass_and_both_sides_replay(tmp_path):
    done, rows = steps(tmp_path, EXAMPLE.read_text(), "-j2")
    assert done.returncode == 1
    assert [row for row in rows if row[2] not in ("proved", "equal")] == [(10, "nir_opt_algebraic", "differs")]
    assert rows[-1][0] > 10
    replays = [line.partition(" with: ")[2] for line in done.stderr.splitlines() if "replay" in line]
    before, after = (command(*shlex.split(replay), cwd=tmp_path).stdout for replay in replays)
    [row] = (row for row in map(json.loads, (tmp_path / "rows").read_text().splitlines()) if "case" in row)
    assert row["value_before"] in before and row["value_after"] in after and row["value_after"] not in before


def test_idle_titles_pile_up_and_are_named_as_suspects(tmp_path):
    done, rows = steps(tmp_path, f"{FIRST}{SECOND}nir_opt_idle\nnir_opt_outer\n{THIRD}")
    assert rows == [(2, "nir_opt_algebraic", "proved"), (3, "nir_opt_wrong", "differs")]
    assert "printed no dump: nir_opt_outer, nir_opt_idle" in done.stderr


def test_linked_shaders_may_alternate(tmp_path):
    other = [dump.replace("name: scale", "name: other").replace("udiv", "imul") for dump in (FIRST, FIRST)]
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

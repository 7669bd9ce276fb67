"""Status 0 from nir-verify means that all was read, something was judged, and nothing is wrong."""

import gzip
import json
import lzma
import shlex
import subprocess
import sys

import pytest
from commands import ROOT, argv_of, command, write_plugin
from traces import TRACE, dump

from nirkit.cli.verify import main

CLEAN = dump("spirv_to_nir", 4, "udiv") + dump("nir_opt_algebraic")
ONE = dump("").lstrip()
UNKNOWN = dump("nir_opt_cse") + dump("nir_lower_x").replace("ushr %1, %2", "@mystery (%1)")
DECLARED = dump("nir_opt_cse") + dump("nir_lower_x").replace("name: scale", "name: scale\nmystery: 1")


@pytest.fixture
def verify(tmp_path, monkeypatch, capsys):
    """Writes the files and runs the command there. Gives the status, standard error and the report's rows."""
    monkeypatch.chdir(tmp_path)

    def run(files, *arguments):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["--report=rows.jsonl", "--cases=cases", *arguments])
        run.out, err = capsys.readouterr()
        report = tmp_path / "rows.jsonl"
        return status, err, list(map(json.loads, report.read_text().splitlines())) if report.exists() else []

    return run


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({"a.log": CLEAN + dump("nir_bad").replace("%1, %2", "%1, %9")}, "a.log", "step 3, nir_bad, is not judged"),
        ({"a.log": dump("nir_x").replace("%1, %2", "%1, %9").replace("scale", "alone") + CLEAN}, "a.log", "a.log:10:"),
        ({"a.log": CLEAN}, "a.log --max-lines=5", "--max-lines raises the limit"),
        ({"a.log": CLEAN}, "a.log missing.log a.log", "missing.log: error"),
        ({"a.log.gz": gzip.compress((CLEAN * 9).encode())[:-9]}, "a.log.gz", "is damaged"),
        ({"a.log": CLEAN.encode("utf-16")}, "a.log", "UTF-16 must be converted"),
        ({"a/1.nir": ONE, "a/2.nir": ONE, "b/1.nir": ONE}, "a b", "a/2.nir: error: the other folder has no such"),
        ({"1.log": TRACE, "2.log": TRACE}, "1.log 2.log", "2.log:"),
        ({"1.log": CLEAN, "2.log": ONE}, "1.log 2.log", "2.log: error: no shader is dumped twice"),
        ({"a/1.log": CLEAN, "b/1.log": TRACE}, "a b", "nir_opt_wrong, changed what"),
        ({"d/a.log": CLEAN, "d/b.log.xz": lzma.compress(TRACE.encode())}, "d", "b.log.xz:"),
        ({"d/a.log": CLEAN, "d/c.txt": TRACE}, "d", "c.txt:"),
        ({"d/a.log": CLEAN, "d/d.LOG": TRACE}, "d", "d.LOG:"),
        ({"d/a.log": CLEAN, "d/stdout": TRACE}, "d", "d/stdout:"),
        ({"a.log": UNKNOWN}, "a.log", "nothing could be judged"),
        ({"a.log": CLEAN, "b.log": UNKNOWN}, "a.log b.log --require=equal", "error: step 2, nir_lower_x, is inconc"),
        ({"a.log": DECLARED}, "a.log --require=proved", "is equal, but not proved"),
        ({"a.log": CLEAN}, "a.log --step=1", "there is no step 1"),
        ({"a.log": CLEAN}, "a.log --pass=nir_opt_algebriac", "did you mean 'nir_opt_algebraic'"),
    ],
)
def test_what_is_not_read_or_judged_fails(files, arguments, message, verify):
    status, err, _ = verify(files, *arguments.split())
    assert status == 1
    assert message in err


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({"a.log": CLEAN}, "a.log --require=proved", ""),
        ({"a.log": CLEAN, "b.log": UNKNOWN}, "a.log b.log", "warning: step 2, nir_lower_x, is inconclusive"),
        ({"a.log": DECLARED}, "a.log -q --require=equal", "which no run shows"),
        ({"d/a.log": CLEAN, "d/a.comp": "void main() {}"}, "d", "passed over, as no dump was found there: a.comp"),
        ({"a.nir": ONE + ONE, "b.nir": ONE + ONE}, "a.nir b.nir", ""),
        ({"a.log": TRACE}, "a.log --step=2", ""),
        ({"a.log": TRACE}, "a.log --pass=nir_opt_algebraic", ""),
    ],
)
def test_what_is_judged_and_right_passes(files, arguments, message, verify):
    status, err, rows = verify(files, *arguments.split())
    assert (status, bool(rows), bool(err)) == (0, True, bool(message))
    assert message in err


@pytest.mark.parametrize("last", [dump("nir_opt_dce"), dump("spirv_to_nir").replace("scale", "other")])
def test_a_log_that_is_cut_in_any_line_of_a_dump_fails(last, verify):
    lines = last.splitlines(keepends=True)
    for kept in range(2, len(lines)):
        assert verify({"a.log": CLEAN + "".join(lines[:kept])}, "a.log")[0] == 1, lines[kept - 1]


def test_the_run_ends_with_what_lacked_a_meaning(verify):
    _, _, rows = verify({"a.log": UNKNOWN + CLEAN + UNKNOWN.replace("scale", "other")}, "a.log")
    assert verify.out.splitlines()[-1].split() == ["2", *rows[0]["lacking"]]
    assert "mystery" in rows[0]["lacking"][0]


def test_quiet_does_not_hide_that_z3_is_missing(verify, monkeypatch):
    monkeypatch.setitem(sys.modules, "z3", None)
    twice = dump("nir_opt_x", "0x1", "ishl").replace("ishl %1, %2", "bitfield_reverse %1")
    rare = twice.replace("%3 = bitfield_reverse %1", "%4 = iadd %1, %2\n32 %5 = ixor %4, %1\n32 %3 = iand %5, %2")
    _, err, _ = verify({"a.log": rare + dump("nir_opt_y", "0x1").replace("ushr %1, %2", "mov %2")}, "a.log", "-q")
    assert err.count("Z3 is not installed") == 1


def test_a_title_cannot_steer_the_terminal(verify):
    _, err, _ = verify({"a.log": TRACE.replace("nir_opt_wrong", "nir_\x1b]0;owned\x07\x9b2Jwrong")}, "a.log")
    assert not {"\x1b", "\x07", "\x9b"} & set(err + verify.out)
    assert r"nir_\x1b]0;owned\x07" in verify.out


def test_a_case_that_cannot_be_saved_leaves_the_report(verify):
    status, err, rows = verify({"a.log": TRACE, "cases": "a file"}, "a.log")
    assert (status, [row["verdict"] for row in rows]) == (1, ["proved", "differs"])
    assert "the case cannot be saved" in err


def replayed(stderr, folder):
    commands = [line.partition(" with: ")[2] for line in stderr.splitlines() if "note: replay" in line]
    runs = [command(*shlex.split(line), cwd=folder) for line in commands]
    assert [run.returncode for run in runs] == [0] * len(runs), runs
    return commands, [run.stdout for run in runs]


@pytest.mark.parametrize("source", ["-", "/dev/stdin", "./-it's $(a) log"])
def test_the_printed_commands_replay_whatever_the_input(source, tmp_path):
    (tmp_path / "-it's $(a) log").write_text(TRACE)
    done = command("nir-verify", source, "--cases=my cases", stdin=TRACE, cwd=tmp_path)
    _, (before, after) = replayed(done.stderr, tmp_path)
    assert before != after


def test_the_printed_command_carries_the_flags_that_it_needs(tmp_path):
    flags = ["--entry-point=main", "--specialize=defaults", f"--load-plugin={ROOT}/tests/support/planted.py"]
    argv = argv_of("nir-opt", *flags, "--passes=miscompile{old=fadd,new=fmul}", "--verify", "--max-nesting=77")
    module = (ROOT / "examples/center.spv").read_bytes()
    done = subprocess.run([*argv, "--verify-cases=."], input=module, capture_output=True, cwd=tmp_path)
    [line], _ = replayed(done.stderr.decode(), tmp_path)
    assert {*flags, "--max-nesting=77"} <= set(shlex.split(line))


COUNTING = """
import os, pathlib
def check(shader):
    with open(pathlib.Path(__file__).with_name("read"), "a") as file:
        print(shader.source.first_line, file=file)
    if any(any(function.instructions("uhadd")) for function in shader.functions):
        os._exit(9)
    return []
nirkit_checks = hookimpl(lambda: [check])
"""


def test_a_worker_that_dies_costs_the_steps_of_one_dump(tmp_path):
    (tmp_path / "a.log").write_text(CLEAN + dump("nir_a") + dump("nir_b") + dump("nir_fatal", opcode="uhadd"))
    plugin = write_plugin(tmp_path, "fatal", COUNTING)
    done = command("nir-verify", "a.log", "-j2", "--load-plugin", plugin, "--report=-", "-q", cwd=tmp_path)
    verdicts = [json.loads(line)["verdict"] for line in done.stdout.splitlines() if line.startswith("{")]
    assert (done.returncode, verdicts) == (1, ["proved", "proved", "proved", "inconclusive"])


def test_known_steps_are_not_judged_again(tmp_path):
    def run(log, *flags):
        (tmp_path / "a.log").write_text(log)
        (tmp_path / "read").write_text("")
        done = command("nir-verify", "a.log", "--load-plugin=counting.py", "--cases=.", *flags, cwd=tmp_path)
        return len((tmp_path / "read").read_text().split()), done

    write_plugin(tmp_path, "counting", COUNTING)
    assert run(CLEAN * 20)[0] == 2
    log = CLEAN + UNKNOWN.replace("scale", "other")
    count, first = run(f"\n\n{log}", "--cache=kept")
    assert count == 4
    count, again = run(log, "--cache=kept", "-j2")
    assert (count, again.stderr) == (0, run(log)[1].stderr)
    assert again.stderr != first.stderr
    assert run(log, "--cache=kept", "--runs=5")[0] == 4
    write_plugin(tmp_path, "counting", f"{COUNTING}# edited")
    assert run(log, "--cache=kept")[0] == 4
    assert [run(TRACE, "--cache=kept")[1].returncode for _ in range(2)] == [1, 1]
    (tmp_path / "kept/verdicts.sqlite").write_text("damaged " * 100)
    count, done = run(log, "--cache=kept")
    assert (count, done.returncode, "verdicts cannot be kept" in done.stderr) == (4, 0, True)


def program(tmp_path, log, then=""):
    """It prints through C's buffers, as Mesa does, and only under the variables that Mesa needs."""
    (tmp_path / "app.py").write_text(
        "import ctypes, os, time\n"
        "if (os.environ['NIR_DEBUG'], os.environ['MESA_SHADER_CACHE_DISABLE']) == ('print', 'true'):\n"
        f"    ctypes.CDLL(None).printf(b'%s', {log.encode()!r})\n{then}"
    )
    return shlex.join([sys.executable, "-E", str(tmp_path / "app.py")])


def test_a_program_is_judged_and_its_dumps_replay(tmp_path):
    done = command("nir-verify", "--exec", program(tmp_path, TRACE), "--cases=.", cwd=tmp_path)
    assert "<exec>:26: step 3, nir_opt_wrong: differs" in done.stdout
    _, (before, after) = replayed(done.stderr, tmp_path)
    assert before != after


def test_a_program_is_judged_while_it_runs(tmp_path):
    line = program(tmp_path, CLEAN * 3, "time.sleep(600)")
    with subprocess.Popen(argv_of("nir-verify", "--exec", line), stdout=subprocess.PIPE, text=True) as run:
        try:
            assert run.stdout.readline().endswith("step 2, nir_opt_algebraic: proved\n")
        finally:
            run.terminate()


def test_a_program_that_crashes_has_its_last_pass_named(tmp_path):
    done = command("nir-verify", "--exec", program(tmp_path, f"{CLEAN}nir_idle\nnir_opt_fatal\n", "os.kill(0, 9)"))
    assert (done.returncode, done.stdout) == (1, "<exec>:14: step 2, nir_opt_algebraic: proved\n")
    assert "the last pass that began was nir_opt_fatal" in done.stderr


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [("echo $HOME; true", 1, "built with assertions"), ("./missing", 1, "No such file"), ("'", 2, "into words")],
)
def test_a_program_that_prints_no_dump(line, status, message):
    done = command("nir-verify", "--exec", line)
    assert done.returncode == status
    assert message in done.stderr


def test_the_instruction_that_goes_wrong_leads_the_message(verify):
    log = dump("nir_opt_cse", 7, "imul") + dump("nir_opt_wrong", 7, "iadd")
    _, err, [row] = verify({"a.log": log}, "a.log")
    assert "= iadd" in log.splitlines()[row["line_cause"] - 1]
    assert err.startswith(
        f"a.log:{row['line_cause']}:5: error: step 2, nir_opt_wrong, changed what the shader does: 'iadd'"
    )
    assert f"a.log:{row['line_after']}:5: note: as a result, {row['reason']}" in err

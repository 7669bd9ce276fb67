"""A command that is stopped leaves nothing running, and one that hangs or loses its cluster keeps what it has."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import pytest
from commands import ROOT, argv_of, command, is_running

from nirkit.core.workers import DEATHS, Worker

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it looks for processes in /proc")
PLANTED = ("--load-plugin", ROOT / "tests/support/planted.py")
SHADER = "%id = @load_local_invocation_index\n@use (%id)\n"


@pytest.fixture
def corpus(tmp_path):
    folder = tmp_path / "corpus"
    folder.mkdir()
    for name, text in {"a": SHADER, "b": "@demote\n", "c": SHADER}.items():
        (folder / f"{name}.nir").write_text(text)
    return folder


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def statuses(report):
    return [json.loads(line)["status"] for line in report.read_text().splitlines()]


def default_signals():
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
@pytest.mark.parametrize("program", ["nir-opt", "nir-reduce", "nir-verify"])
def test_a_signal_leaves_no_process_and_no_file(program, name, corpus, tmp_path):
    notes, out = tmp_path / "notes", tmp_path / "out"
    out.mkdir()
    arguments = {
        "nir-opt": (
            corpus,
            *PLANTED,
            f"--passes=hang{{notes={notes},stubborn}}",
            "-j2",
            "--report",
            out / "rows.jsonl",
        ),
        "nir-reduce": (corpus / "a.nir", "--test", f"sh -c 'sleep 600 & echo $$ $! >{notes}; wait'"),
        "nir-verify": ("--exec", f"sh -c 'sleep 600 & echo $$ $! >{notes}; wait'"),
    }
    argv = argv_of(program, *arguments[program], "--report" if program == "nir-verify" else "-o", out / "result")
    with subprocess.Popen(argv, env=os.environ | {"TMPDIR": str(out)}, preexec_fn=default_signals) as process:
        until(lambda: notes.exists() and notes.read_text())
        assert list(out.iterdir())
        process.send_signal(signal.Signals[name])
    assert process.returncode == (130 if name == "SIGINT" else -signal.Signals[name])
    until(lambda: not any(map(is_running, notes.read_text().split())))
    assert name == "SIGKILL" or not list(out.iterdir())


def test_a_test_command_that_runs_out_of_time_takes_its_children_with_it(corpus, tmp_path):
    script = f"sh -c 'sleep 600 & echo $! >{tmp_path}/notes; wait'"
    assert "nothing to reduce" in command("nir-reduce", corpus / "a.nir", "--test", script, "--timeout=1").stderr
    until(lambda: not is_running((tmp_path / "notes").read_text().strip()))


@pytest.mark.parametrize(("passes", "message"), [("hang", "in the pass 'hang'"), ("hang{stubborn}", "would not stop")])
def test_a_hanging_pass_costs_only_its_file(passes, message, corpus, tmp_path):
    flags = ("--timeout=2", "--output-dir", tmp_path / "out", "--reproducer", tmp_path / "saved.nir")
    done = command("nir-opt", corpus, *PLANTED, f"--passes={passes}", *flags)
    assert (done.returncode, done.stderr.count("error:")) == (1, 1)
    assert message in done.stderr
    assert {path.stem for path in (tmp_path / "out").iterdir()} == {"a", "c"}
    assert passes != "hang" or "@demote" in (tmp_path / "saved.nir").read_text()


def test_a_pass_that_will_not_stop_costs_only_its_shader(tmp_path):
    header = "shader: MESA_SHADER_FRAGMENT\n"
    flags = (*PLANTED, "--passes=hang{stubborn}", "--timeout=1", "--report", tmp_path / "rows.jsonl")
    done = command("nir-opt", *flags, stdin=f"{header}@terminate\n{header}@demote\n{header}@terminate\n")
    assert "<stdin>:3:1: error: this shader took more than 1 s, and would not stop" in done.stderr
    assert statuses(tmp_path / "rows.jsonl") == ["ok", "error", "ok"]


def test_a_fresh_worker_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    for name in ("multiprocessing", "pickle", "signal"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit(7)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(filter(None, sys.path)))
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    with closing(Worker(fresh=True)) as worker:
        assert worker.submit(partial(os.getenv, "PYTHONSAFEPATH", "unset")).result(60) == "unset"


@pytest.mark.parametrize("status", [0, 3])
def test_a_worker_that_ends_fails_one_job_and_starts_again(status):
    with closing(Worker()) as worker:
        assert isinstance(worker.submit(partial(os._exit, status)).exception(60), DEATHS)
        assert worker.submit(partial(abs, -1)).result(60) == 1


@pytest.fixture
def scheduler(tmp_path):
    """Starts a scheduler on the loopback interface, in one process with so many workers."""
    pytest.importorskip("distributed")
    program = (
        "import distributed, sys\n"
        "cluster = distributed.LocalCluster(n_workers=int(sys.argv[1]), threads_per_worker=1, processes=False,\n"
        "    protocol='tcp', host='127.0.0.1', dashboard_address=None)\n"
        "print(cluster.scheduler_address, flush=True)\n"
        "sys.stdin.read()"
    )
    started = []

    def start(workers):
        argv, pipe = [sys.executable, "-c", program, str(workers)], subprocess.PIPE
        started.append(subprocess.Popen(argv, stdin=pipe, stdout=pipe, text=True, cwd=tmp_path))
        return started[-1], started[-1].stdout.readline().strip()

    yield start
    for process in started:
        process.kill()
        process.communicate()


def test_a_cluster_ends_a_pass_that_will_not_stop(corpus, tmp_path):
    distributed = pytest.importorskip("distributed")
    flags = (corpus, *PLANTED, "--passes=hang{stubborn}", "--timeout=2", "--report", tmp_path / "rows.jsonl")
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as there:
        assert "would not stop" in command("nir-opt", *flags, "--scheduler", there.scheduler_address).stderr
    assert statuses(tmp_path / "rows.jsonl") == ["ok", "error", "ok"]


def test_a_cluster_heeds_the_timeout_and_its_loss_keeps_the_finished_rows(scheduler, corpus, tmp_path):
    (cluster, address), report, out = scheduler(2), tmp_path / "rows.jsonl", tmp_path / "out"
    flags = (corpus, *PLANTED, "--passes=hang", "--scheduler", address, "--report", report)
    assert "in the pass 'hang'" in command("nir-opt", *flags, "--timeout=3").stderr
    assert statuses(report) == ["ok", "error", "ok"]
    with subprocess.Popen(argv_of("nir-opt", *flags, "--output-dir", out), stderr=subprocess.PIPE, text=True) as run:
        until((out / "a.nir").exists)
        cluster.kill()
        assert run.stderr.read() == f"{address}: error: the connection to the Dask scheduler was lost\n"
    assert run.returncode == 1
    assert statuses(report) == ["ok"] * len(list(out.iterdir()))


def test_a_cluster_with_no_workers_gets_one_message_and_replaces_no_report(scheduler, corpus, tmp_path):
    _, address = scheduler(0)
    (tmp_path / "rows.jsonl").write_text("earlier")
    done = command("nir-opt", corpus, "--scheduler", address, "--report", tmp_path / "rows.jsonl")
    assert (done.returncode, done.stderr) == (1, f"{address}: error: this Dask cluster has had no workers for 10 s\n")
    assert (tmp_path / "rows.jsonl").read_text() == "earlier"

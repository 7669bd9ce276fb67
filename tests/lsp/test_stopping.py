"""However the server ends, nothing of it stays."""

import asyncio
import json
import os
import signal
import sys

import pytest
from commands import command, is_running
from editor import running_editor, until

pytestmark = [
    pytest.mark.asyncio(loop_scope="session"),
    pytest.mark.skipif(sys.platform != "linux", reason="it looks for processes in /proc"),
]

PLUGIN = """
import itertools, os, pathlib, subprocess
from nirkit import function_pass, hookimpl

def note(name, *pids):
    with open(pathlib.Path(__file__).with_name(name), "a") as file:
        print(*pids, file=file)

@function_pass("notes")
def notes(func):
    note("runners", os.getpid())

@function_pass("spins")
def spins(func):
    note("busy", os.getppid(), os.getpid(), subprocess.Popen(["sleep", "600"]).pid)
    sum(itertools.repeat(0))  # which lets no other thread run

@hookimpl
def nirkit_passes():
    return notes, spins
"""


@pytest.fixture
def plugin(tmp_path):
    (tmp_path / "plugin.py").write_text(PLUGIN)
    return str(tmp_path / "plugin.py")


async def test_runners_are_few_and_reused(plugin, tmp_path, shader):
    async with running_editor("--load-plugin", plugin) as editor:
        uri = editor.open(shader).uri
        await asyncio.gather(*(editor.execute("nir.previewPipeline", uri, "notes") for _ in range(8)))
    runners = set((tmp_path / "runners").read_text().split())
    assert 1 <= len(runners) <= 2
    await until(lambda: not any(map(is_running, runners)))


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
async def test_a_signal_leaves_no_process_and_no_file(name, plugin, tmp_path, monkeypatch, shader):
    temporary, busy = tmp_path / "temporary", tmp_path / "busy"
    temporary.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    async with running_editor("--load-plugin", plugin, shuts_down=False) as editor:
        uri = editor.open(shader).uri
        await editor.execute("nir.showPipeline", uri, "inline")
        assert list(temporary.rglob("*.diff"))
        spinning = asyncio.ensure_future(editor.execute("nir.showPipeline", uri, "spins"))
        await until(lambda: busy.exists() and busy.read_text())
        server, *others = busy.read_text().split()
        os.kill(int(server), signal.Signals[name])
        await until(lambda: not any(map(is_running, [server, *others])))
        spinning.cancel()
    assert name == "SIGKILL" or not list(temporary.iterdir())


@pytest.mark.parametrize(("methods", "status"), [(["exit"], 1), (["shutdown", "exit"], 0)])
async def test_exit_without_shutdown_gives_status_1(methods, status):
    messages = [{"id": 1, "method": "initialize", "params": {"capabilities": {}}}]
    messages += [{"method": method} | ({"id": 2} if method == "shutdown" else {}) for method in methods]
    bodies = [json.dumps({"jsonrpc": "2.0"} | message) for message in messages]
    stdin = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)
    assert command("nir-lsp", stdin=stdin).returncode == status

"""The least of an LSP client: enough to time an edit in any server."""

import json
import re
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

Edit = Callable[[str], str]
# A plugin whose validation check looks at every instruction.
CHECK = """
from nirkit import Fault, hookimpl

def no_division(shader):
    return [Fault("no division", i) for f in shader.defined_functions() for i in f.instructions("udiv")]

@hookimpl
def nirkit_checks():
    return [no_division]
"""


class Editor:
    def __init__(self, server: Sequence[str]) -> None:
        self._process = subprocess.Popen(
            server, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )

    def send(self, method: str, params: dict[str, Any], **fields: object) -> None:
        assert self._process.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **fields}).encode()
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._process.stdin.flush()

    def wait_for(self, key: str, value: object) -> None:
        stream = self._process.stdout
        assert stream
        while True:
            headers = dict(line.split(b": ") for line in iter(lambda: stream.readline().strip(), b""))
            if json.loads(stream.read(int(headers[b"Content-Length"]))).get(key) == value:
                return

    def close(self) -> None:
        self._process.kill()
        self._process.wait()


def replacing(old: str, new: str) -> Edit:
    def edit(text: str) -> str:
        at = text.index(old, len(text) // 2)
        return text[:at] + new + text[at + len(old) :]

    return edit


def adding_and_removing(model: str) -> Edit:
    """One edit adds a copy of a line that holds `model`, under a new name, and the next removes it."""

    def edit(text: str) -> str:
        lines = text.split("\n")
        at = next(at for at in range(len(lines) // 2 - 1, len(lines)) if model in lines[at])
        if "%added" in text:
            return "\n".join(line for line in lines if "%added" not in line)
        return "\n".join([*lines[:at], re.sub(r"%\w+", "%added", lines[at], count=1), *lines[at:]])

    return edit


def edit_seconds(server: Sequence[str], path: Path, edit: Edit, edits: int = 10) -> float:
    """The median wall time from sending the whole text, with one edit made, to receiving diagnostics."""
    editor, text = Editor(server), path.read_text(encoding="utf-8")
    document = {"uri": path.as_uri()}
    editor.send("initialize", {"processId": None, "rootUri": None, "capabilities": {}}, id=1)
    editor.wait_for("id", 1)
    editor.send("initialized", {})
    opened = {**document, "languageId": path.suffix[1:], "version": 0, "text": text}
    editor.send("textDocument/didOpen", {"textDocument": opened})
    editor.wait_for("method", "textDocument/publishDiagnostics")
    times = []
    for version in range(1, edits + 1):
        text = edit(text)
        started = time.perf_counter()
        change = {"textDocument": {**document, "version": version}, "contentChanges": [{"text": text}]}
        editor.send("textDocument/didChange", change)
        editor.wait_for("method", "textDocument/publishDiagnostics")
        times.append(time.perf_counter() - started)
    editor.close()
    return statistics.median(times)

"""A pass's author saves a file, and sees what the pass does now and whether that is right."""

import asyncio
import re

import pytest
from editor import running_editor, until
from lsprotocol import types as lsp
from own_pass import PASS, SHADER, write_pass

from nirkit.lsp.jobs import Diff
from nirkit.lsp.pages import page_of
from nirkit.semantics.verify.verdict import Verdict

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def shows(path, pattern):
    await until(lambda: re.search(pattern, path.read_text(), re.DOTALL))


async def after(editor, buffer, pipeline):
    return (await editor.execute("nir.previewPipeline", buffer.uri, pipeline))["after"]


async def test_an_open_preview_follows_its_plugin_and_its_shader(tmp_path):
    plugin = write_pass(tmp_path, "ushr")
    async with running_editor("--load-plugin", str(plugin)) as editor:
        buffer = editor.open(SHADER)
        path = await editor.preview(buffer, "halve")
        await shows(path, r"^# proved.*= ushr")
        write_pass(tmp_path, "ishr")
        await shows(path, r"# differs.*# inputs:.*= ishr.*\n# +\^\^\^ differs")
        plugin.write_text("import nothing_of_the_kind")
        await shows(path, r"^# error: unknown pass 'halve'.*halve.py:1:1: .*nothing_of_the_kind")
        assert [error.range.start.line for error in editor.published[plugin.as_uri()].diagnostics] == [0]
        write_pass(tmp_path, "ushr")
        await shows(path, r"^# proved.*= ushr")
        assert not editor.published[plugin.as_uri()].diagnostics

        buffer.replace_all(SHADER.replace("udiv", "imul"))
        editor.client.text_document_did_save(lsp.DidSaveTextDocumentParams(buffer.id))
        await shows(path, r"^# nothing changes\n$")


async def test_a_plugin_that_failed_at_the_start_comes_back_and_stops_no_other(tmp_path):
    other = tmp_path / "other.py"
    other.write_text("def broken(")
    flags = ["--load-plugin", str(other), "--load-plugin", str(write_pass(tmp_path, "ushr"))]
    async with running_editor(*flags) as editor:
        assert "ushr" in await after(editor, editor.open(SHADER), "halve")
        buffer = editor.open(SHADER.replace("udiv", "wobble"))
        assert await buffer.faults()
        other.write_text(
            "from nirkit import *\n@hookimpl\ndef nirkit_operations():\n"
            "    return [AluOp('wobble', (AluType('int'),) * 2, AluType('int'), 'Wobbles.')]"
        )
        await until(lambda: "wobble" not in str(editor.published[buffer.uri]))
        assert await buffer.faults() == []
        assert "other.py has loaded now" in [message.message for message in editor.client.messages]


async def test_a_command_right_after_a_save_runs_the_new_code_wherever_that_is(tmp_path, monkeypatch):
    """The pass is an installed plugin's, and takes its opcode from another module."""
    (tmp_path / "own-1.dist-info").mkdir()
    (tmp_path / "own-1.dist-info/METADATA").write_text("Name: own\nVersion: 1\n")
    (tmp_path / "own-1.dist-info/entry_points.txt").write_text("[nirkit]\nown = own\n")
    (tmp_path / "own.py").write_text(f"from own_opcode import OPCODE\n{PASS}")
    rules = "import nir_algebraic\nnir_algebraic.AlgebraicPass('own', [(('udiv', 'a', 2), ({!r}, 'a', 1))]).render()"
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    (tmp_path / "own_opcode.py").write_text("OPCODE = 'iand'")
    async with running_editor() as editor:
        buffer = editor.open(SHADER)
        for opcode in ("ushr", "ishr"):
            (tmp_path / "own_opcode.py").write_text(f"OPCODE = {opcode!r}")
            assert opcode in await after(editor, buffer, "halve")
        for opcode in ("ushr", "ishr"):
            (tmp_path / "rules.py").write_text(rules.format(opcode))
            assert opcode in await after(editor, buffer, f"algebraic{{rules={tmp_path}/rules.py}}")


async def test_mending_a_pass_that_hangs_finishes_its_preview(tmp_path):
    plugin, started = tmp_path / "halve.py", tmp_path / "started"
    plugin.write_text(PASS.replace("OPCODE", f"open({str(started)!r}, 'w') and __import__('time').sleep(600)"))
    async with running_editor("--load-plugin", str(plugin)) as editor:
        waiting = asyncio.ensure_future(after(editor, editor.open(SHADER), "halve"))
        await until(started.exists)
        write_pass(tmp_path, "ushr")
        assert "ushr" in await asyncio.wait_for(waiting, 60)


async def test_each_step_gets_its_verdict_after_its_diff(tmp_path):
    async with running_editor("--load-plugin", str(write_pass(tmp_path, "ishr"))) as editor:
        path = await editor.preview(editor.open(SHADER), "halve,dce", "nir.showSteps")
        assert editor.first_texts[path.as_uri()].count("# checking…") == 2
        await shows(path, r"^# line \d+ +halve +differs .*\n# line \d+ +dce +proved ")


@pytest.mark.parametrize(
    ("opcode", "answer", "questions", "edits"), [("ushr", None, 0, 1), ("ishr", None, 1, 0), ("ishr", 1, 1, 1)]
)
async def test_apply_asks_first_if_the_result_differs(tmp_path, opcode, answer, questions, edits):
    async with running_editor("--load-plugin", str(write_pass(tmp_path, opcode))) as editor:
        editor.answer = answer
        await editor.execute("nir.applyPipeline", editor.open(SHADER).uri, "halve")
        assert (len(editor.questions), len(editor.edits)) == (questions, edits)


@pytest.mark.parametrize("cause", [1, 6, 12])
async def test_the_cause_leads_and_is_marked_also_outside_the_hunks(cause):
    after = "".join(f"line{number}\n" for number in range(1, 13))
    diff = Diff("own", "", "--- a\n+++ b\n@@ -5,3 +5,2 @@\n line5\n-gone\n-old\n+line6\n", "", after)
    page = page_of(diff, "", Verdict("differs", "a store", line_after=9, line_cause=cause, cause="1 for 2"), [])
    lines = page.text.split("\n")
    assert lines[:2] == [f"# the first instruction that goes wrong: line{cause}", "#   1 for 2"]
    assert [lines[page.guilty][1:], lines[page.guilty + 1]] == [f"line{cause}", "#^^^ differs: 1 for 2"]
    starts = [int(start) for start in re.findall(r"(?m)^@@ \S+ \+(\d+)", page.text)]
    assert starts == sorted(starts)

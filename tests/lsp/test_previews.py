import asyncio
import re
from pathlib import Path

import pytest
import pytest_asyncio
from editor import running_editor, until
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

pytestmark = pytest.mark.asyncio(loop_scope="session")

PLUGIN = """
import os, time
from nirkit import AluOp, AluType, function_pass, hookimpl

print("a plugin may print")

@function_pass("raises")
def raises(func):
    raise ValueError("no good")

@function_pass("dies")
def dies(func):
    os._exit(3)

@function_pass("sleeps")
def sleeps(func):
    time.sleep(600)

@hookimpl
def nirkit_passes():
    return raises, dies, sleeps

@hookimpl
def nirkit_operations():
    return [AluOp("fwobble", (AluType("float"),), AluType("float"), "Wobbles its input.")]
"""


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def extended(tmp_path_factory):
    plugin = tmp_path_factory.mktemp("plugin") / "unruly.py"
    plugin.write_text(PLUGIN)
    async with running_editor("--load-plugin", str(plugin)) as editor:
        yield editor


def changed_lines(diff):
    return [" ".join(line.split()) for line in diff.splitlines() if line.startswith(("+ ", "- "))]


async def shown_by(editor, command):
    await editor.execute(command.command, *command.arguments)
    uri = editor.client.shown_documents.pop().uri
    path = Path(to_fs_path(uri))
    assert path.suffix == ".diff"
    assert not path.stat().st_mode & 0o222
    return editor.first_texts[uri]


async def test_a_preview_shows_only_the_change_under_the_file_s_own_names(editor, shader):
    buffer = editor.open(shader.replace("(%whole, %three", "(%half, %three"))
    preview = await editor.execute("nir.previewPipeline", buffer.uri, "dce")
    assert "- 32 %whole = fadd %half (0.500000), %half (0.500000)" in changed_lines(preview["diff"])
    assert not any("%merged" in line for line in changed_lines(preview["diff"]))
    assert "%merged = phi" in preview["after"]
    assert not editor.edits


async def test_each_function_has_lenses_that_open_diffs(editor, shader):
    buffer = editor.open(shader)
    lenses = [lens for lens in await buffer.ask("codeLens") if lens.range.start == buffer.at("|impl main")]
    commands = {lens.command.title: lens.command for lens in lenses}
    assert {"Preview default", "Preview cse,dce"} < commands.keys()
    assert "- call put x %merged" in changed_lines(await shown_by(editor, commands["Preview inline,repair-ssa"]))
    steps = await shown_by(editor, commands["Step through default"])
    assert steps.index("+++ after inline") < steps.index("+++ after dce")
    for line, name in re.findall(r"(?m)^# line (\d+) +(\S+)", steps):
        assert next(text for text in steps.split("\n")[int(line) :] if text[:1] == "+") == f"+++ after {name}"
    assert steps.startswith("# line")


async def test_the_menu_is_short_and_single_passes_are_a_question_away(editor, shader):
    buffer = editor.open(shader)
    actions = await buffer.actions("%l|ow")
    assert len(actions) == 10
    in_main, in_put = [
        await editor.execute("nir.changingPasses", buffer.uri, buffer.at(at).line) for at in ("|%low", "|%all")
    ]
    assert "constant-fold" in set(in_main) - set(in_put)
    assert "repair-ssa" not in in_main
    diff = await shown_by(editor, actions["Preview one pass…"].command)
    assert f"after {editor.questions[-1].actions[0].title}" in diff
    command = actions["Apply one pass…"].command
    await editor.execute(command.command, *command.arguments)
    assert editor.edits.pop()


async def test_passes_are_listed_with_descriptions(editor):
    listed = {item["name"]: item for item in await editor.execute("nir.listPasses")}
    assert (listed["cse,dce"]["kind"], listed["default"]["kind"], listed["dce"]["kind"]) == ("pipeline",) * 2 + (
        "pass",
    )
    assert listed["inline"]["summary"].startswith("Inline")


async def test_a_preview_tells_a_moved_instruction_from_a_removed_one(editor, shader):
    diff = (await editor.execute("nir.previewPipeline", editor.open(shader).uri, "inline"))["diff"]
    assert "3 now elsewhere" in diff
    assert "3 copied" in diff


async def test_a_lens_opens_the_diff_at_its_own_function(editor, shader):
    buffer = editor.open(shader.replace("    %all =", "    %idle = ineg %x\n    %all =").replace("(%whole", "(%half"))
    for function, removed in (("put", "%idle"), ("main", "%whole")):
        await editor.execute("nir.showPipeline", buffer.uri, "dce", buffer.at(f"|impl {function}").line)
        shown = editor.client.shown_documents.pop()
        line = editor.first_texts[shown.uri].split("\n")[shown.selection.start.line]
        assert re.match(rf"-.*{removed} =", line)
    await editor.execute("nir.showPipeline", buffer.uri, "constant-fold", buffer.at("|impl put").line)
    assert "# nothing changes in put" in editor.first_texts[editor.client.shown_documents.pop().uri]


async def test_an_editor_that_takes_no_edits_is_sent_none(shader):
    async with running_editor(takes_edits=False) as editor:
        buffer = editor.open(shader)
        titles = await buffer.actions("%l|ow")
        assert "Preview default" in titles
        assert not [title for title in titles if "Apply" in title]
        await editor.execute("nir.applyPipeline", buffer.uri, "inline")
        assert "can only be previewed" in editor.client.messages[-1].message
        assert not editor.edits


async def test_applying_is_one_edit_that_keeps_comments_names_and_other_shaders(editor, shader):
    buffer = editor.open((shader * 2).replace("\n", "\r\n"))
    await editor.execute("nir.applyPipeline", buffer.uri, "inline,constant-fold,dce", 0)
    [change] = editor.edits.pop().document_changes
    assert (change.text_document.version, len(change.edits)) == (0, 1)
    buffer.apply(change.edits)
    first = buffer.text.removesuffix(shader.replace("\n", "\r\n"))
    assert "fadd" not in first
    assert "\n" not in first.replace("\r\n", "")
    assert "// The mask keeps the index in range. 32 %three = load_const" in " ".join(first.split())
    assert "// always one" in first
    assert buffer.lines[editor.client.shown_documents.pop().selection.start.line].startswith("impl main")
    assert await buffer.faults() == []


@pytest.mark.parametrize(
    ("fault", "pipeline", "message"), [("%id", "dcee", "did you mean 'dce'"), ("%lost", "dce", "%lost is not defined")]
)
async def test_a_preview_says_why_it_cannot_run(editor, shader, fault, pipeline, message):
    with pytest.raises(JsonRpcException, match=message):
        await editor.execute("nir.previewPipeline", editor.open(shader.replace("g %id", f"g {fault}")).uri, pipeline)


async def test_wrong_arguments_are_refused(editor):
    with pytest.raises(JsonRpcException, match=r"takes the arguments \[uri, pipeline, line\]"):
        await editor.execute("nir.previewPipeline", 1)


async def test_a_plugin_s_operations_are_known(extended, shader):
    buffer = extended.open(shader.replace("ineg", "fwobble"))
    assert await buffer.faults() == []
    assert "Wobbles its input." in await buffer.hover("fwo|bble")


@pytest.mark.parametrize(
    ("name", "message"), [("raises", "ValueError: no good"), ("dies", "status 3 while in the pass 'dies'")]
)
async def test_a_failing_pass_gives_a_message_and_the_server_lives(extended, shader, name, message):
    buffer = extended.open(shader)
    await extended.execute("nir.showPipeline", buffer.uri, name)
    assert message in extended.client.messages[-1].message
    assert "32 bits" in await buffer.hover("%l|ow")


@pytest.mark.parametrize("by_progress", [True, False])
async def test_a_slow_pass_shows_progress_blocks_nothing_and_can_be_cancelled(extended, shader, by_progress):
    buffer, client = extended.open(shader), extended.client
    client.progress_reports.clear()
    command = lsp.ExecuteCommandParams("nir.showPipeline", [buffer.uri, "sleeps"])
    running = asyncio.wrap_future(client.protocol.send_request(lsp.WORKSPACE_EXECUTE_COMMAND, command, msg_id="slow"))
    await until(lambda: "sleeps" in [report.message for all in client.progress_reports.values() for report in all])
    assert "32 bits" in await buffer.hover("%l|ow")
    [(token, reports)] = client.progress_reports.items()
    if by_progress:
        client.window_work_done_progress_cancel(lsp.WorkDoneProgressCancelParams(token))
    else:
        client.cancel_request(lsp.CancelParams("slow"))
    with pytest.raises(JsonRpcException, match="cancel"):
        await asyncio.wait_for(running, 120)
    assert reports[-1].kind == "end"


async def test_nothing_in_the_workspace_is_run(tmp_path, monkeypatch, shader):
    for name in ("plugin", "json", "lark", "nirkit"):
        (tmp_path / f"{name}.py").write_text("open('ran', 'w')")
    monkeypatch.chdir(tmp_path)
    async with running_editor(options={"plugins": ["plugin.py"]}) as editor:
        assert (await editor.execute("nir.previewPipeline", editor.open(shader).uri, "inline"))["diff"]
    assert not (tmp_path / "ran").exists()


async def test_a_plugin_that_does_not_load_is_a_message(tmp_path, shader):
    async with running_editor("--load-plugin", str(tmp_path / "absent.py")) as editor:
        assert await editor.open(shader).diagnostics() == []
        assert "'absent' could not be loaded" in editor.client.messages[0].message
